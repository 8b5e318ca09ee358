"""Counter-based random draws: the same on any thread, in any order, and under any NumPy version."""

import math
from typing import Any

import numpy as np

from attractorlab.core.arrays import Array, Floats

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_FIRST, _SECOND = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_ONE = np.uint64(1)
_WORDS_A_BLOCK = 2**14


def draw(key: Any, counter: Any) -> Any:
    """Number ``counter`` of the SplitMix64 stream ``key``. The kernels compile this same function."""
    bits = key + (counter + _ONE) * _GOLDEN
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND
    return bits ^ (bits >> np.uint64(31))


def as_uniform(words: Array) -> Floats:
    """Draws as values from 0 up to 1. The ``words`` are used up."""
    words >>= np.uint64(11)
    return np.asarray(words.view(np.int64) * 2.0**-53)  # signed ones convert far faster


def box_muller(radial: Floats, angular: Floats) -> Floats:
    """Standard normal values, from two arrays of uniform ones."""
    return np.asarray(np.sqrt(-2 * np.log1p(-radial)) * np.cos(2 * np.pi * angular))


class Draws:
    """A stream of draws, named by a seed and any further whole numbers."""

    def __init__(self, *keys: int) -> None:
        key = np.uint64(0)
        with np.errstate(over="ignore"):  # the arithmetic is meant to wrap round
            for part in keys:
                key = draw(key, np.uint64(part))
        self._key = np.array([key])
        self._used = 0

    def bits(self, count: int) -> Array:
        words = np.arange(self._used, self._used + count, dtype=np.uint64)
        self._used += count
        for start in range(0, count, _WORDS_A_BLOCK):  # blocks that fit the cache are far quicker
            block = words[start : start + _WORDS_A_BLOCK]
            block[:] = draw(self._key, block)
        return words

    def uniform(self, *shape: int) -> Floats:
        return as_uniform(self.bits(math.prod(shape))).reshape(shape)

    def normal(self, *shape: int) -> Floats:
        return box_muller(self.uniform(*shape), self.uniform(*shape))

    def signs(self, *shape: int) -> Array:
        """Fair ±1 values, as int8."""
        count = math.prod(shape)
        bits = np.unpackbits(self.bits(-(-count // 64)).astype("<u8").view(np.uint8), count=count)
        return (2 * bits.view(np.int8) - 1).reshape(shape)

    def permutation(self, size: int, first: int | None = None) -> Array:
        """The numbers under ``size`` in a random order, or only the ``first`` so many of that order."""
        ranks = self.bits(size)
        chosen = np.arange(size) if first is None or first >= size else np.argpartition(ranks, first)[:first]
        return np.asarray(chosen[np.argsort(ranks[chosen])])

    def subsets(self, rows: int, size: int, chosen: int) -> Array:
        """A (rows, size) mask with exactly ``chosen`` true entries in each row."""
        if chosen == 0:
            return np.zeros((rows, size), np.bool_)
        ranks = self.bits(rows * size).reshape(rows, size)
        return ranks <= np.partition(ranks, chosen - 1, axis=1)[:, chosen - 1 : chosen]
