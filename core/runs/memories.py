"""The stored memories, with which a state is compared."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from attractorlab.core import display
from attractorlab.core.arrays import LARGE, Array, Floats, bands, is_ternary
from attractorlab.core.dynamics.layers import Layer, bipolar_state, signs
from attractorlab.core.dynamics.pattern_bits import PatternBits
from attractorlab.core.patterns.coding import GreyScale
from attractorlab.core.problems.problem import Problem
from attractorlab.core.progress import checkpoint, slices
from attractorlab.core.recent import Recent

RECALLED = 0.999
"""The overlap from which a state counts as a grey memory."""
_EXACT = 1e-7
"""As a share of the largest stored value."""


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
    exact: bool = False
    """Whether the units take any real values, so that a state is a memory only if it has that memory's very values."""
    scale: GreyScale | None = None
    """That of the user's own values, where it is not from −1 to 1."""
    problem: Problem | None = None
    """In a model that stores nothing: what gives a state its meaning instead."""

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
        return self.bipolar(self.states).astype(np.float64 if self.grey else np.float32, copy=False)

    @cached_property
    def sparse(self) -> bool:
        """Whether under a quarter of their units are on. Most threes of them then vote every unit off."""
        return bool(len(self)) and self.layers[0].coding == "binary" and float(self.states.mean()) < 0.25

    @property
    def pictured(self) -> Layer:
        """The layer whose picture a run gives: a heteroassociator's output, and otherwise the first."""
        return self.layers[-1 if self.output_only else 0]

    def pictures(self, state: Array, layers: Sequence[Layer] = ()) -> str:
        """A state of all the layers as HTML, with an image for each, or for those given."""
        values = self.bipolar(state)
        values = values / max(1, np.abs(values).max())
        return "".join(display.picture(values[layer.span], layer.shape) for layer in layers or self.layers)

    def as_given(self, states: Array) -> Array:
        """On the user's own scale, and in a type in which their dot products cannot overflow."""
        if self.scale:
            return self.scale.outwards(states)
        return states.astype(np.int64 if states.dtype.kind == "i" else np.float64, copy=False)

    def matching(self, ends: Array) -> Array:
        """For rows of the compared units: the index of the first memory that each counts as, or −1."""
        states, found = np.zeros((len(ends), self.states.shape[1]), ends.dtype), np.full(len(ends), -1)
        states[:, self.compared] = ends
        if not self.grey:
            shown = np.ascontiguousarray(self.signs_of(states)[:, self.compared])
            return np.array([self._index_by_signs.get(row.tobytes(), -1) for row in shown], np.int64)
        for rows in slices(len(ends) if len(self) else 0, max(1, 2**22 // max(1, len(self)))):
            checkpoint()
            if self.exact:
                equal = np.array([~self.misses(state, self.states).any(axis=1) for state in states[rows]])
                found[rows] = np.where(equal.any(axis=1), equal.argmax(axis=1), -1)
            else:
                overlaps = self.overlaps(states[rows])
                found[rows] = np.where(overlaps.max(axis=1) >= RECALLED, overlaps.argmax(axis=1), -1)
        return found

    @cached_property
    def _index_by_signs(self) -> dict[bytes, int]:
        rows = self.signs[:, self.compared]
        return {rows[index].tobytes(): index for index in reversed(range(len(rows)))}

    @cached_property
    def _squares(self) -> Floats:
        stored = self._bipolar_states[:, self.compared]
        return np.asarray(np.einsum("ij,ij->i", stored, stored, dtype=np.float64))

    @cached_property
    def _bipolar_states(self) -> Array:
        return self.bipolar(self.states)

    @cached_property
    def _bits(self) -> PatternBits:
        return PatternBits(self.signs)

    def products(self, shown: Array, units: slice = slice(None)) -> Floats:
        """(..., P): the dot product of bipolar states with each memory, over these units."""
        if self.states.size < LARGE:
            own = shown[..., units].astype(np.float32 if shown.dtype == np.int8 else np.float64)
            return np.asarray(own @ self.vectors[:, units].T, np.float64)
        # So many memories are never widened, and are read once for each state that is asked about.
        own = np.zeros_like(shown)
        own[..., units] = shown[..., units]
        if own.ndim > 1:
            return self._products_with_many(own)
        return self._recent_products.result(self._products_with_many, own)

    @cached_property
    def _recent_products(self) -> Recent:
        return Recent()

    def _products_with_many(self, shown: Array) -> Floats:
        stored = self._bipolar_states
        if not self.grey and is_ternary(shown):
            return self._bits.overlaps(shown).astype(np.float64)
        kind = np.result_type(stored, np.float32)
        parts = [slice(None)] if stored.dtype == kind else bands(stored)
        own = shown.astype(kind)
        return np.concatenate([own @ stored[part].astype(kind, copy=False).T for part in parts], -1, dtype=np.float64)

    def disagreements(self, signs: Array) -> Array:
        """(..., P): the units in which ±1 memories have the opposite of these signs, among which a 0 says nothing."""
        return np.asarray((np.count_nonzero(signs, axis=-1, keepdims=True) - self.products(signs)) // 2, np.int64)

    def squared_distances(self, shown: Array) -> Floats:
        """(P,): from a bipolar state to each memory, among the units that are not 0 in the state."""
        stored, known = self._bipolar_states, shown != 0
        if known.all() and not self.output_only:
            squares = self._squares
        else:
            mask = known.astype(np.result_type(stored, np.float32))
            squares = np.concatenate([np.square(stored[band]) @ mask for band in bands(stored)])
        return np.asarray(squares - 2 * self.products(shown) + np.square(shown, dtype=np.float64).sum())

    def equal_to(self, index: int) -> Array:
        """The indices of the memories that are the same as this one, with its own."""
        likeness = self.overlaps(self.states[index]) if not self.grey else self._squares
        alike = np.flatnonzero(np.isclose(likeness, likeness[index], rtol=1e-9))  # a cheap test rules most out
        return np.asarray(alike[(self.states[alike] == self.states[index]).all(axis=1)])

    @property
    def precision(self) -> float:
        """Overlaps that differ by less than this may differ by rounding alone."""
        return 1e-6 if self.states.size >= LARGE and self.states.dtype != np.float64 else 1e-12

    def layer_of(self, unit: int) -> Layer:
        """Units are numbered through all the layers."""
        return next(layer for layer in self.layers if unit < layer.span.stop)

    def unit_label(self, unit: int) -> str:
        """Its number from 1, as on its grid. In a net of two layers its layer's name comes first."""
        layer = self.layer_of(unit)
        return f"{layer.name} {unit - layer.span.start + 1:,}".strip()

    def bipolar(self, states: Array) -> Array:
        return bipolar_state(states, self.layers)

    def overlaps(self, states: Array) -> Floats:
        """(..., P): the mean of state × memory, both in bipolar form.

        For grey memories it is 2 s·y / (s·s + y·y), which is the same for ±1 values, and is 1 only where y = s.
        """
        whole = self.bipolar(states)
        shown, products = whole[..., self.compared], self.products(whole, self.compared)
        if not self.grey:
            return np.asarray(products / shown.shape[-1])
        squares = np.square(shown, dtype=np.float64).sum(axis=-1, keepdims=True) + self._squares
        return np.asarray((2 * products + 1e-12) / (squares + 1e-12))  # a memory may be all mid-grey

    def recalled(self, states: Array, patterns: Array) -> Array:
        """Whether each row of ``states`` counts as the memory whose index stands in the same place of ``patterns``."""
        if self.exact:
            return np.asarray(~self.misses(states, self.states[patterns]).any(axis=1))
        if not self.grey:
            return np.asarray((self.signs_of(states) == self.signs[patterns])[:, self.compared].all(axis=1))
        return np.asarray(self.grey_matches(self.overlaps(states))[np.arange(len(states)), patterns])

    def grey_matches(self, overlaps: Floats) -> Array:
        """From (states, memories) of overlaps: whether each state counts as each grey memory."""
        return np.asarray(overlaps >= np.maximum(RECALLED, overlaps.max(axis=1, keepdims=True) - self.precision))

    def misses(self, states: Array, wanted: Array) -> Array:
        """Where real values differ from the wanted ones by more than rounding error."""
        return np.asarray(np.abs(states - wanted)[..., self.compared] > self._rounding)

    @cached_property
    def _rounding(self) -> float:
        return _EXACT * float(np.abs(self.states[:, self.compared]).max(initial=0) or 1)

    def signs_of(self, states: Array) -> Array:
        return signs(self.bipolar(states))

    @property
    def compared(self) -> slice:
        return self.layers[-1].span if self.output_only else slice(None)
