"""One block of weights, as a matrix or as a sum of outer products, with sums that are exact in either form.

Both forms hold *raw* weights and a divisor: W = raw / divisor. Decisions are made on raw sums.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from attractorlab.core import limits
from attractorlab.core.arrays import Array, Floats, frozen, matrix_product
from attractorlab.core.progress import checkpoint, slices

_SMALL_WHOLE = 2**15 - 1
_EXACT_IN_FLOAT32 = 2**24
_WORTH_COMPILING = 2**28
_UNITS_AT_ONCE = 128


def diagonal_of(matrices: Array) -> Array:
    """That of a square matrix, or of each in a stack, as a view that can be written to."""
    return np.asarray(np.einsum("...ii->...i", matrices))


def _bands(units: int) -> Iterator[slice]:
    """Some rows or columns at a time, so that the work on a large matrix can be cancelled."""
    for band in slices(units, _UNITS_AT_ONCE):
        checkpoint()
        yield band


class Weights(ABC):
    divisor: float
    _last_column: tuple[int, Floats] = -1, np.empty(0)

    @property
    @abstractmethod
    def shape(self) -> tuple[int, int]:
        """Sources × targets."""

    @property
    @abstractmethod
    def whole(self) -> bool:
        """Whether the raw weights are small integers."""

    @property
    @abstractmethod
    def symmetric(self) -> bool: ...

    @property
    @abstractmethod
    def slack(self) -> Floats | float:
        """How far from its threshold a target's raw sum may be and still be a tie."""

    @abstractmethod
    def raw_sums(self, states: Array) -> Floats:
        """states · raw, exact in any order of addition for states of −1, 0 and 1."""

    @abstractmethod
    def raw_block(self, sources: slice, targets: slice) -> Array: ...

    @abstractmethod
    def raw_diagonal(self) -> Array: ...

    @abstractmethod
    def transposed(self) -> "Weights": ...

    def members(self, rows: Array | slice | int) -> "Weights":
        """Those of a stack, which has weights for each row of the states."""
        return Matrix(self.raw_block(slice(None), slice(None))[rows], self.divisor)

    def by_pattern(self) -> "OuterProducts | None":
        """These weights as one outer product for each pattern, if they are held so."""
        return None

    def block(self, sources: slice = slice(None), targets: slice = slice(None)) -> Floats:
        """A part of W itself."""
        return np.divide(self.raw_block(sources, targets), self.divisor, dtype=np.float64)

    def raw_column(self, target: int) -> Array:
        """The last one is kept, since the inspector asks for it several times."""
        known, column = self._last_column
        if known != target:
            column = self.raw_block(slice(None), slice(target, target + 1))[:, 0].astype(np.float64)
            self._last_column = target, column
        return column

    def _all(self, kind: type[np.generic], divisor: float) -> Array:
        raw = self.raw_block(slice(None), slice(None))
        return (raw.view() if divisor == 1 else raw / np.float64(divisor)).astype(kind, copy=False)

    def whole_rows(self) -> Array:
        """Raw weights that are integers: as int16 where they are ``whole``, and as float64 where they are larger."""
        return self._all(np.int16 if self.whole else np.float64, 1.0)

    @cached_property
    def summable(self) -> Floats:
        """The raw weights in float64, such that their sums are exact and a running sum cannot drift."""
        return self._all(np.float64, 1.0)

    @cached_property
    def matrix(self) -> Floats:
        limits.require_matrix_fits(*self.shape, "Recall works without it, and net_input gives its products.")
        return frozen(self._all(np.float64, self.divisor))


@dataclass(eq=False)
class Matrix(Weights):
    """``raw`` may be a stack of matrices, each for its own row of the states."""

    raw: Array
    divisor: float = 1.0

    @property
    def shape(self) -> tuple[int, int]:
        return self.raw.shape[-2], self.raw.shape[-1]

    @cached_property
    def whole(self) -> bool:
        parts = self.raw[..., -1, :], self.raw  # one row nearly always settles it
        if self.raw.dtype.kind == "f" and any((part != np.rint(part)).any() for part in parts):
            return False
        return bool(max(self.raw.max(), -self.raw.min()) <= _SMALL_WHOLE and self._term_sizes.max() < 2**30)

    @cached_property
    def symmetric(self) -> bool:
        raw, (sources, targets) = self.raw, self.shape
        return sources == targets and all(np.array_equal(raw[..., at], raw[..., at, :].mT) for at in _bands(sources))

    @cached_property
    def _term_sizes(self) -> Floats:
        parts = (self.raw[..., columns] for columns in _bands(self.shape[1]))
        return np.concatenate([np.abs(part).sum(axis=-2, dtype=np.float64) for part in parts], axis=-1)

    @cached_property
    def slack(self) -> Floats | float:
        return 0.0 if self.whole else self._term_sizes * (2.0**-42 + self.shape[0] * 2.0**-51)

    @cached_property
    def summable(self) -> Floats:
        """Each column is rounded to a grid on which its sums are exact."""
        if self.whole:
            return self.raw.astype(np.float64, copy=False)
        # Adding a number this large rounds away all that is under 2⁻⁵¹ of the column's total size.
        large = np.ldexp(3.0, np.frexp(self._term_sizes)[1])[..., None, :]
        grid = np.empty(self.raw.shape)
        for rows in _bands(self.shape[0]):
            band = np.add(self.raw[..., rows, :], large, out=grid[..., rows, :])
            band -= large
        return grid

    def raw_sums(self, states: Array) -> Floats:
        if states.ndim == 2 < self.raw.ndim:
            return self.raw_sums(states[:, None])[:, 0]
        return matrix_product(states.astype(np.float64), self.summable)

    def raw_block(self, sources: slice, targets: slice) -> Array:
        return self.raw[..., sources, targets]

    def raw_diagonal(self) -> Array:
        return self.raw.diagonal(axis1=-2, axis2=-1)

    def transposed(self) -> "Matrix":
        return Matrix(self.raw.mT, self.divisor)


@dataclass(eq=False)
class OuterProducts(Weights):
    """raw = Σ sᵀt over the rows of two int8 arrays, less the diagonal where that is zeroed. They may be stacks."""

    sources: Array
    targets: Array
    zero_diagonal: bool = False
    divisor: float = 1.0

    @property
    def shape(self) -> tuple[int, int]:
        return self.sources.shape[-1], self.targets.shape[-1]

    @cached_property
    def whole(self) -> bool:
        return bool(self.sources.shape[-2] <= _SMALL_WHOLE)

    @cached_property
    def symmetric(self) -> bool:
        if self.sources is self.targets or np.array_equal(self.sources, self.targets):
            return True
        if self.shape[0] != self.shape[1]:
            return False
        # ‖W − Wᵀ‖² = 2 (‖W‖² − tr W²), from P × P products alone.
        sources, targets = (factor.astype(np.float64) for factor in self._factors)
        crossed = (sources @ targets.T).astype(object)
        return bool(((sources @ sources.T).astype(object) * (targets @ targets.T)).sum() == (crossed * crossed.T).sum())

    @property
    def slack(self) -> float:
        return 0.0

    @cached_property
    def _factors(self) -> tuple[Array, Array]:
        kind = np.float32 if self.sources.ndim == 2 else np.float64  # a stack is small, and its states are often grey
        sources = self.sources.astype(kind)
        return sources, sources if self.targets is self.sources else self.targets.astype(kind)

    @cached_property
    def _learnt_diagonal(self) -> Array:
        diagonal: Array = (self.sources * self.targets).sum(axis=-2, dtype=np.int32)
        return diagonal

    @property
    def removed_diagonal(self) -> Array:
        return self._learnt_diagonal if self.zero_diagonal else np.zeros(self.shape[1], np.int32)

    @cached_property
    def _summed(self) -> Floats | None:
        """The raw matrix, where the patterns are so many that it is far smaller than they are."""
        is_smaller = len(self.sources) > 4 * max(self.shape) and self._is_worth_counting
        return self._counted(np.float64, 1.0) if is_smaller else None

    def raw_sums(self, states: Array) -> Floats:
        if self._summed is not None:
            return states.astype(np.float64) @ self._summed
        if states.ndim == 2 < self.sources.ndim:
            return self.raw_sums(states[:, None])[:, 0]
        sources, targets = self._factors
        overlaps = states.astype(np.float32 if states.dtype.kind == "i" else np.float64) @ sources.mT
        if np.abs(overlaps).sum(axis=-1, dtype=np.float64).max(initial=0) >= _EXACT_IN_FLOAT32:
            overlaps = overlaps.astype(np.float64)
        sums: Floats = (overlaps @ targets).astype(np.float64)
        if self.zero_diagonal:
            sums -= states * (self._learnt_diagonal if sources.ndim == 2 else self._learnt_diagonal[:, None])
        return sums

    def raw_block(self, sources: slice, targets: slice) -> Array:
        if self._summed is not None:
            return self._summed[sources, targets].copy()
        left, right = self._factors
        block: Array = left[..., sources].mT @ right[..., targets]
        if self.zero_diagonal and sources == targets:
            diagonal_of(block)[:] = 0
        elif self.zero_diagonal:
            rows, columns = range(self.shape[0])[sources], range(self.shape[1])[targets]
            for unit in min(rows, columns, key=len):
                if unit in rows and unit in columns:
                    block[..., rows.index(unit), columns.index(unit)] = 0
        return block

    @cached_property
    def _is_worth_counting(self) -> bool:
        is_large = self.sources.ndim == 2 and self.sources.size * self.shape[1] >= _WORTH_COMPILING
        return is_large and all(side.all() or side.min() == 0 for side in (self.sources, self.targets))

    def _all(self, kind: type[np.generic], divisor: float) -> Array:
        if self._is_worth_counting and self._summed is None:
            return self._counted(kind, divisor)
        return super()._all(kind, divisor)

    def _counted(self, kind: type[np.generic], divisor: float) -> Array:
        """A large matrix is counted out on packed bits, several times faster than BLAS multiplies it out."""
        from attractorlab.core.dynamics.bit_products import outer_sums

        matrix = outer_sums(self.sources, self.targets, kind, divisor)
        if self.zero_diagonal:
            np.fill_diagonal(matrix, 0)
        return matrix

    def raw_diagonal(self) -> Array:
        return self._learnt_diagonal - self.removed_diagonal

    def transposed(self) -> "OuterProducts":
        return OuterProducts(self.targets, self.sources, self.zero_diagonal, self.divisor)

    def members(self, rows: Array | slice | int) -> "OuterProducts":
        sources = self.sources[rows]
        return replace(self, sources=sources, targets=sources if self.targets is self.sources else self.targets[rows])

    def by_pattern(self) -> "OuterProducts":
        return self


@dataclass(frozen=True)
class Projection:
    """Weights from one range of a net's units to another, or to the same."""

    weights: Weights
    source: slice
    target: slice


def links_of(projections: Sequence[Projection], size: int) -> Floats:
    """The weights between all of a net's units, of whichever layer, as one square matrix."""
    links = np.zeros((size, size))
    for projection in projections:
        links[projection.source, projection.target] = projection.weights.matrix
    return links
