"""How a flat state divides into layers, and the stored memories that a state is compared with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.patterns.coding import from_bipolar, to_bipolar


@dataclass(frozen=True)
class Layer:
    name: str
    span: slice
    coding: str

    @property
    def size(self) -> int:
        return int(self.span.stop - self.span.start)


def bipolar_state(states: Array, layers: Sequence[Layer]) -> Array:
    if all(layer.coding == "bipolar" for layer in layers):
        return states
    return np.concatenate([to_bipolar(states[..., layer.span], layer.coding) for layer in layers], axis=-1)


def coded_state(states: Array, layers: Sequence[Layer]) -> Array:
    return np.concatenate([from_bipolar(states[..., layer.span], layer.coding) for layer in layers], axis=-1)


def signs(bipolar: Array) -> Array:
    """−1, 0 or 1 for each unit, as int8. A grey level next to the middle counts as undecided."""
    if bipolar.dtype == np.int8:
        return bipolar
    return (np.sign(bipolar) * (np.abs(bipolar) > 1e-6)).astype(np.int8)


@dataclass(frozen=True, eq=False)
class Memories:
    states: Array
    """(P, units), in each layer's coding."""
    layers: tuple[Layer, ...]
    names: Sequence[str]
    noun: str = "pattern"
    in_sequence: bool = False
    output_only: bool = False
    """Whether the last layer is an output, by which alone a result is named."""
    read: Callable[[Array], tuple[bool, str]] | None = None
    """In a model that solves a problem: whether a state is a solution, and what it is in words."""

    def __len__(self) -> int:
        return len(self.states)

    @cached_property
    def signs(self) -> Array:
        return self.signs_of(self.states)

    @cached_property
    def vectors(self) -> Array:
        """The memories in bipolar form, as float32, in which their products with discrete states are exact."""
        return self.bipolar(self.states).astype(np.float32)

    def bipolar(self, states: Array) -> Array:
        return bipolar_state(states, self.layers)

    def overlaps(self, state: Array) -> Floats:
        """The mean of state × memory for each memory, both in bipolar form."""
        shown = self.bipolar(state)[self.compared]
        products = self.vectors[:, self.compared] @ shown.astype(np.float32 if shown.dtype == np.int8 else np.float64)
        overlaps: Floats = products.astype(np.float64) / len(shown)
        return overlaps

    def signs_of(self, states: Array) -> Array:
        return signs(self.bipolar(states))

    @property
    def compared(self) -> slice:
        return self.layers[-1].span if self.output_only else slice(None)
