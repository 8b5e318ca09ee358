"""How a flat state divides into layers, and the stored memories that a state is compared with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.patterns.coding import from_bipolar, to_bipolar

FADED = 0.01
"""A state has faded when no unit is further than this from the middle of its range."""
RECALLED = 0.999
"""The overlap from which a state counts as a grey memory."""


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


def coded_state(states: Array, layers: Sequence[Layer], unknown: float = 0.0) -> Array:
    return np.concatenate([from_bipolar(states[..., layer.span], layer.coding, unknown) for layer in layers], axis=-1)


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
    def grey(self) -> bool:
        """Whether any memory has a value between off and on. States are then named by their values, not their signs."""
        return self.states.dtype.kind == "f" or not self.signs.all()

    @cached_property
    def vectors(self) -> Array:
        """The memories in bipolar form. Float32 is exact for products of discrete states."""
        return self.bipolar(self.states).astype(np.float64 if self.grey else np.float32)

    def bipolar(self, states: Array) -> Array:
        return bipolar_state(states, self.layers)

    def overlaps(self, states: Array) -> Floats:
        """(..., P): the mean of state × memory, both in bipolar form.

        For grey memories it is 2 s·y / (s·s + y·y), which is the same for ±1 values, and is 1 only where y = s.
        """
        shown, stored = self.bipolar(states)[..., self.compared], self.vectors[:, self.compared]
        products = (shown.astype(np.float32 if shown.dtype == np.int8 else np.float64) @ stored.T).astype(np.float64)
        if not self.grey:
            return np.asarray(products / shown.shape[-1])
        squares = np.square(shown, dtype=np.float64).sum(axis=-1, keepdims=True) + np.square(stored).sum(axis=1)
        return np.asarray((2 * products + 1e-12) / (squares + 1e-12))  # a memory may be all mid-grey

    def recalled(self, states: Array, patterns: Array) -> Array:
        """Whether each row of ``states`` counts as the memory whose index stands in the same place of ``patterns``."""
        if not self.grey:
            return np.asarray((self.signs_of(states) == self.signs[patterns])[:, self.compared].all(axis=1))
        overlaps = self.overlaps(states)
        least = np.maximum(RECALLED, overlaps.max(axis=1) - 1e-12)
        return np.asarray(overlaps[np.arange(len(states)), patterns] >= least)

    def signs_of(self, states: Array) -> Array:
        """−1, 0 or 1 for each unit. A state that has faded has no signs."""
        bipolar = self.bipolar(states)
        if bipolar.dtype.kind == "f":
            bipolar = np.where(np.abs(bipolar).max(axis=-1, keepdims=True, initial=0) < FADED, 0, bipolar)
        return signs(bipolar)

    @property
    def compared(self) -> slice:
        return self.layers[-1].span if self.output_only else slice(None)
