"""The innermost loops of the kernels. Their indices are unsigned, which lets numba vectorise them."""

from typing import Any

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.compiled import inner, outlined, reordering

# An unsigned index spares numba its test for negative ones, and a typed literal spares it a second compilation.
i32: Any = np.int32
i64: Any = np.int64
u64: Any = np.uint64
_TAYLOR = tuple(1 / np.cumprod(np.arange(1.0, 13))[::-1])


@inner
def add_scaled(totals: Array, at: int, rows: Array, start: int, length: int, factor: float) -> None:
    """totals.flat[at : at + length] += factor × rows.flat[start : start + length]"""
    target, source, narrow = totals.flat, rows.flat, totals.dtype.type(factor)
    for index in range(u64(length)):
        target[u64(at) + index] += narrow * source[u64(start) + index]


@inner
def dot(values: Array, at: int, rows: Array, start: int, length: int) -> int:
    """values.flat[at : at + length] · rows.flat[start : start + length], in int32."""
    left, right = values.flat, rows.flat
    total: int = i32(0)
    for index in range(u64(length)):
        total = i32(total + i32(left[u64(at) + index]) * i32(right[u64(start) + index]))
    return total


@inner
def count_bits(word: int) -> int:
    """The ones in a 64-bit word. The compiler knows this loop, and makes one instruction of it."""
    bits, count = u64(word), i64(0)
    while bits:
        bits &= bits - u64(1)
        count += 1
    return int(count)


@reordering
def real_dot(first: Floats, second: Floats) -> float:
    """Over the length of the first."""
    total = 0.0
    for index in range(len(first)):
        total += first[index] * second[index]
    return total


@outlined
def tanh_of_all(values: Floats) -> None:
    """In place, by a series for e^(2x) − 1 at x / 64, doubled six times. The library's takes one value at a time."""
    for index in range(len(values)):
        small, rise = min(abs(values[index]), 20.0) / 32, 0.0
        for coefficient in _TAYLOR:
            rise = (rise + coefficient) * small
        for _ in range(6):
            rise *= rise + 2
        values[index] = np.copysign(rise / (rise + 2), values[index])
