"""A feed-forward net with tanh hidden layers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from attractorlab.core.arrays import Array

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

    def hidden(self, inputs: Array) -> list[Array]:
        """The activities of each hidden layer, for bipolar inputs."""
        *layers, last = forward(self.stack[:-1], inputs.astype(np.float64))
        return [*layers[1:], np.tanh(last)]
