"""Nets whose units take grey levels, and update in steps."""

from dataclasses import dataclass

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.stepped import Stepped
from attractorlab.core.dynamics.units import sigmoid, sigmoid_integral
from attractorlab.core.dynamics.weights import OuterProducts, Projection
from attractorlab.core.dynamics.wired import Wired
from attractorlab.core.patterns.coding import off_value
from attractorlab.core.patterns.draws import Draws
from attractorlab.core.progress import checkpoint

TOLERANCE = 1e-9


@dataclass(eq=False, kw_only=True)
class GreyNet(Wired, Stepped):
    """Directly joined units with real values."""

    coding: str

    def __post_init__(self) -> None:
        super().__post_init__()
        self.tolerance = TOLERANCE
        self.has_energy = self.symmetric
        self.off = np.full(self.size, off_value(self.coding))

    def raw_sums(self, states: Array) -> Floats:
        # Row by row: a matrix product rounds differently in a batch, and a chaotic run would show it.
        return super().raw_sums(states[..., None, :])[..., 0, :]

    def net_input(self, states: Array, held: Array | None = None) -> Floats:
        return self.raw_sums(states) / self.divisor + (0 if held is None else held)


@dataclass(eq=False, kw_only=True)
class BoxNet(GreyNet):
    """Brain-state-in-a-box: y ← clip(y + η (yW + x − θ))."""

    eta: float

    def respond(self, states: Array, held: Array | None = None) -> Array:
        return np.clip(states + self.eta * (self.net_input(states, held) - self.thresholds), self.off, 1)


@dataclass(eq=False, kw_only=True)
class SigmoidNet(GreyNet):
    gain: float

    def activation(self, drive: Floats) -> Floats:
        return sigmoid(self.gain * drive, self.coding)

    def respond(self, states: Array, held: Array | None = None) -> Array:
        return self.activation(self.net_input(states, held) - self.thresholds)

    def advance(self, inner: Array, units: Array, held: Array | None, step: int) -> None:
        projection = self.projection_into(units[0]) if len(units) == 1 else None
        if projection is None or not _has_cheap_columns(projection):
            super().advance(inner, units, held, step)
            return
        column = projection.weights.matrix[:, units[0] - projection.target.start]
        net = (inner[:, projection.source] * column).sum(axis=1, keepdims=True)
        inner[:, units] = self.activation(net + (0 if held is None else held[:, units]) - self.thresholds[units])

    def energy(self, states: Array, held: Array | None = None) -> Floats:
        integral = sigmoid_integral(states.astype(np.float64), self.coding).sum(axis=-1)
        energy: Floats = super().energy(states, held) + self.energy_factor * integral / self.gain
        return energy

    def lyapunov_exponent(self, start: Array, held: Array | None, free: Array, transient: int, steps: int) -> float:
        """The mean logarithmic growth of a tangent vector for each synchronous step, after a transient."""
        state, tangent, growth = start.copy(), Draws(1).normal(self.size) * free, 0.0
        for step in range(transient + steps):
            checkpoint()
            drive = self.gain * (self.net_input(state, held) - self.thresholds)
            state = np.where(free, sigmoid(drive, self.coding), state)
            decay = np.exp(-np.abs(drive) * (2 if self.coding == "bipolar" else 1))
            slope = (4 if self.coding == "bipolar" else 1) * self.gain * decay / (1 + decay) ** 2
            tangent = self.net_input(tangent) * slope * free
            length = np.linalg.norm(tangent)
            if length == 0:
                return -np.inf
            tangent /= length
            growth += np.log(length) * (step >= transient)
        return float(growth / steps)


def _has_cheap_columns(projection: Projection) -> bool:
    weights = projection.weights
    return not isinstance(weights, OuterProducts) or weights.shape[0] * weights.shape[1] <= 2**24
