"""Hopfield's continuous net (1984): τ du/dt = −u + vW + x − θ, with v = g(gain × u)."""

from dataclasses import dataclass

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.grey import GreyNet
from attractorlab.core.dynamics.units import sigmoid_integral
from attractorlab.core.patterns.coding import to_bipolar
from attractorlab.core.progress import checkpoint, slices

TOLERANCE = 1e-6
NEAR_THE_EDGE = 0.999
"""A cue's ±1 would need an infinite u, so it starts here."""
_VALUES_AT_ONCE = 2**13


@dataclass(eq=False, kw_only=True)
class ContinuousNet(GreyNet):
    """The inner state is gain × u, which saturation does not erase. Binary units take (1 + g)/2."""

    gain: float
    arctan: bool = False
    time_step: float = 0.1

    def __post_init__(self) -> None:
        super().__post_init__()
        self.tolerance, self.can_cycle = TOLERANCE, False

    def inner(self, states: Array) -> Array:
        signed = np.clip(to_bipolar(states, self.coding), -NEAR_THE_EDGE, NEAR_THE_EDGE)
        drive: Floats = np.tan(np.pi / 2 * signed) * (2 / np.pi) if self.arctan else np.arctanh(signed)
        return drive

    def observed(self, inner: Array) -> Array:
        signed = np.arctan(np.pi / 2 * inner) * (2 / np.pi) if self.arctan else np.tanh(inner)
        return signed if self.coding == "bipolar" else (1 + signed) / 2

    def put(self, inner: Array, units: Array, values: Array) -> None:
        inner[:, units] = self.inner(values)

    def respond(self, states: Array, held: Array | None = None) -> Array:
        """The value that each unit is heading for."""
        return self.observed(self.gain * (self.net_input(states, held) - self.thresholds))

    def velocity(self, states: Array, held: Array | None) -> Floats:
        """dv/dt."""
        drive = self.inner(states)
        slope = (self.observed(drive + 1e-6) - self.observed(drive - 1e-6)) / 2e-6
        velocity: Floats = slope * (self.gain * (self.net_input(states, held) - self.thresholds) - drive)
        return velocity

    def advance(self, inner: Array, units: Array, held: Array | None, step: int) -> None:
        from scipy.integrate import RK45

        free = np.zeros(self.size)
        free[units] = 1
        # Rows that go together share the solver's step sizes, and a chaotic run, which needs asymmetry, would show it.
        for rows in slices(len(inner), max(1, _VALUES_AT_ONCE // self.size) if self.symmetric else 1):
            first, bias = inner[rows], (0 if held is None else held[rows]) - self.thresholds

            def rates(_: float, flat: Floats, bias: Floats = bias) -> Floats:
                drive = flat.reshape(-1, self.size)
                return np.ravel((self.gain * (self.net_input(self.observed(drive)) + bias) - drive) * free)

            # The solver bounds the root mean square of the errors, so many rows must not hide one row's.
            error = 1e-8 / np.sqrt(len(first))
            solver = RK45(
                rates, 0, first.ravel(), self.time_step, first_step=self.time_step, rtol=error, atol=error / 100
            )
            while solver.status == "running":
                checkpoint()
                solver.step()
            if solver.status == "failed":
                raise ValueError("The weights and the gain are too large to integrate. Scale them down.")
            inner[rows] = solver.y.reshape(first.shape)

    def energy(self, states: Array, held: Array | None = None) -> Floats:
        """With the integral of g's inverse, without which it could rise."""
        signed = to_bipolar(states.astype(np.float64), self.coding)
        if self.arctan:
            integral = -np.log(np.maximum(np.cos(np.pi / 2 * signed), 1e-300)) * (4 / np.pi**2)
        else:
            integral = sigmoid_integral(signed, "bipolar")
        share = 1 if self.coding == "bipolar" else 0.5
        energy: Floats = super().energy(states, held) + self.energy_factor * share * integral.sum(axis=-1) / self.gain
        return energy
