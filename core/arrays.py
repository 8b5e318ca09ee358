"""The array types that every layer shares."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from attractorlab.core.progress import abandonable, checkpoint

Array = NDArray[Any]
Floats = NDArray[np.float64]
Shape = tuple[int, int]
"""A grid's rows and columns."""

LARGE = 2**24
"""From this many values on, a set of grey patterns may be held in float32, which halves its memory."""
_BAND = 2**17
"""So many values stay in the processor's cache."""
_QUICK_PRODUCT = 2**30
"""So many multiplications take a few hundredths of a second."""

_A = TypeVar("_A", bound=Array)


def frozen(array: _A) -> _A:
    """Make ``array`` read-only, so that snapshots and threads can share it."""
    array.flags.writeable = False
    return array


def is_large_single(values: Array) -> bool:
    """Whether it is a large array in float32, which is never widened as a whole."""
    return values.dtype == np.float32 and values.size >= LARGE


def bands(rows: Array) -> Iterator[slice]:
    """A few rows at a time, so that arithmetic on them needs no large temporary array."""
    count = max(1, _BAND * len(rows) // max(1, rows.size))
    return (slice(start, start + count) for start in range(0, len(rows), count))


def matrix_product(left: Array, right: Array) -> Array:
    """``left @ right``, for which a cancelled task does not wait."""
    is_quick = left.size * right.shape[-1] < _QUICK_PRODUCT
    return np.asarray(left @ right if is_quick else abandonable(lambda: left @ right))


def as_span(rising: Array) -> Array | slice:
    """Different indices in rising order, as a slice if they leave no gap. NumPy takes that far more quickly."""
    is_whole = len(rising) and rising[-1] - rising[0] == len(rising) - 1
    return slice(int(rising[0]), int(rising[-1]) + 1) if is_whole else rising


def is_ternary(values: Array) -> bool:
    """Whether every value is −1, 0 or 1."""
    return all(((values[band] == 0) | (np.abs(values[band]) == 1)).all() for band in bands(values))


def compact(values: Array, *, copy: bool = True) -> Array:
    """Read-only: int8 where every value is −1, 0 or 1, else floats. Without ``copy`` it may be the same array."""
    floats = np.float32 if is_large_single(values) else np.float64
    kind = np.int8 if is_ternary(values) else floats
    return frozen(np.array(values, dtype=kind, order="C", copy=copy or None))


def stacked(rows: Sequence[Array]) -> Array:
    """Read-only rows as one array. If they are all the rows of a large one, in order, it is not copied."""
    shape = len(rows), len(rows[0])
    if math.prod(shape) < LARGE:
        return frozen(np.array(rows))
    whole, first = rows[0].base, rows[0].ctypes.data
    if (
        isinstance(whole, np.ndarray)
        and (whole.size, whole.dtype, whole.ctypes.data) == (math.prod(shape), rows[0].dtype, first)
        and whole.flags.c_contiguous
        and all(row.base is whole and row.ctypes.data == first + at * row.nbytes for at, row in enumerate(rows))
    ):
        return frozen(whole.reshape(shape))
    stack = np.empty(shape, stacked_type(rows))
    for band in bands(stack):
        checkpoint()  # or quick edits would each be making a copy at the same time
        stack[band] = rows[band]
    return frozen(stack)


def stacked_type(rows: Sequence[Array]) -> np.dtype[Any]:
    """The type of ``stacked(rows)``. One row in float64 does not widen a large set that is in float32."""
    kinds = {row.dtype for row in rows}
    is_single = np.dtype(np.float32) in kinds and len(rows) * len(rows[0]) >= LARGE
    return np.dtype(np.float32) if is_single else np.result_type(*kinds)


def largest(values: Array, count: int) -> Array:
    """The indices of so many of the largest values, largest first and equal ones in order, without sorting the rest."""
    least = np.partition(values, -count)[-count] if 0 < count < len(values) else -np.inf
    chosen = np.flatnonzero(~(values < least))
    return np.asarray(chosen[np.argsort(-values[chosen], kind="stable")[:count]])


def squarest(size: int, longest_row: int) -> Shape:
    """A grid for so many units: one row if they are few, and otherwise as near to a square as it can be."""
    rows = max(side for side in range(1, math.isqrt(size) + 1) if size % side == 0) if size > longest_row else 1
    return rows, size // rows


LANES = 32
"""Rows are padded to a multiple of this, so that the compiled loops have no scalar remainder."""


def padded(length: int) -> int:
    """The next multiple of ``LANES``."""
    return -(-length // LANES) * LANES


def aligned_zeros(count: int, kind: DTypeLike) -> Array:
    """Starting on a cache line: a block that straddles two takes twice as long to load."""
    length = count * np.dtype(kind).itemsize
    memory = np.zeros(length + 64, np.uint8)
    return memory[-memory.ctypes.data % 64 :][:length].view(kind)


def without_diagonal(matrix: Array) -> Array:
    """A copy of a square matrix, with zeros on its diagonal."""
    copy = matrix.copy()
    np.fill_diagonal(copy, 0)
    return copy
