"""Seeded sets of bipolar patterns, each (count, size) in int8."""

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.patterns import edits
from attractorlab.core.patterns.draws import Draws
from attractorlab.core.patterns.hadamard import hadamard

_LARGEST_HADAMARD = 4096


def random_patterns(count: int, size: int, draws: Draws) -> Array:
    return draws.signs(count, size)


def sparse_patterns(count: int, size: int, draws: Draws, activity: float = 0.1) -> Array:
    """Each has the share ``activity`` of its units on."""
    return edits.flipped(np.full((count, size), -1, np.int8), activity, draws)


def correlated_patterns(count: int, size: int, draws: Draws, overlap: float = 0.5) -> Array:
    """Noisy copies of one prototype, any two of which have about this ``overlap``."""
    return edits.flipped(np.tile(draws.signs(size), (count, 1)), (1 - overlap**0.5) / 2, draws)


def orthogonal_patterns(count: int, size: int, draws: Draws) -> Array:
    """Rows of Hadamard matrices laid side by side, with the units shuffled and given random signs."""
    most, why = (
        (1, "two ±1 patterns of odd length cannot agree on exactly half their units")
        if size % 2
        else (2, "a third needs a number of units that is a multiple of 4")
        if size % 4
        else (size, "orthogonal vectors cannot outnumber their dimensions")
    )
    if count > most:
        raise ValueError(f"{size:,} units allow at most {most:,} mutually orthogonal patterns, not {count:,}: {why}.")
    for order in range(count, min(size, _LARGEST_HADAMARD) + 1):
        block = hadamard(order)
        last = None if block is None else hadamard(order + size % order)
        if block is not None and last is not None:
            rows = np.hstack([np.tile(block[:count], size // order - 1), last[:count]])
            patterns: Array = rows[:, draws.permutation(size)] * draws.signs(size)
            return patterns
    raise ValueError(
        f"{count:,} orthogonal patterns of {size:,} units may well exist, but the methods of Sylvester and Paley, "
        f"up to order {_LARGEST_HADAMARD:,}, do not give them. Ask for fewer, or change the number of units."
    )
