"""Feed-forward nets with hidden layers whose thresholded outputs are fed back."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.dynamics import Dynamics, Terms
from attractorlab.core.patterns.coding import to_bipolar
from attractorlab.core.units.unit_rule import UnitRule

Stack = Sequence[tuple[Array, Array]]
"""The weights and biases of each layer of one feed-forward net, from the input on."""


def forward(stack: Stack, inputs: Array) -> list[Array]:
    """The inputs, the tanh activities of each hidden layer, and last the output units' net inputs with their biases."""
    values = [inputs]
    for depth, (weights, biases) in enumerate(stack, 1):
        net = values[-1] @ weights
        net += biases
        values.append(net if depth == len(stack) else np.tanh(net, out=net))
    return values


@dataclass(frozen=True)
class FeedForwardNet:
    name: str
    stack: Stack
    source: slice
    target: slice


class FeedbackDynamics(Dynamics):
    """The nets read their inputs in bipolar form. An output unit's threshold is minus its bias."""

    def __init__(self, paths: Sequence[FeedForwardNet], size: int, units: UnitRule) -> None:
        self.paths, self.size, self.units = paths, size, units
        self.thresholds = np.zeros(size)
        for path in paths:
            self.thresholds[path.target] = -path.stack[-1][1]

    def _hidden(self, path: FeedForwardNet, states: Array) -> list[Array]:
        inputs = to_bipolar(states[..., path.source], self.units.coding).astype(np.float64)
        *layers, last = forward(path.stack[:-1], inputs)
        return [*layers[1:], np.tanh(last)]

    def net_input(self, states: Array, held: Array | None = None) -> Floats:
        net = np.zeros(states.shape) if held is None else np.broadcast_to(held, states.shape).astype(np.float64)
        for path in self.paths:
            net[..., path.target] += self._hidden(path, states)[-1] @ path.stack[-1][0]
        return net

    def terms(self, state: Array, unit: int) -> Terms:
        path = next(path for path in self.paths if path.target.start <= unit < path.target.stop)
        return Terms(self._hidden(path, state)[-1], path.stack[-1][0][:, unit - path.target.start], source="hidden")

    def hidden_activities(self, state: Array) -> dict[str, Floats]:
        return {
            f"{path.name}hidden layer {depth}": activities
            for path in self.paths
            for depth, activities in enumerate(self._hidden(path, state), 1)
        }
