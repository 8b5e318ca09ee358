"""What a state is: a memory, its inverse, a mixture of three, or none of these."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.dynamics.layers import Memories
from attractorlab.core.progress import checkpoint
from attractorlab.core.wording import counted, listed


class Kind(StrEnum):
    STORED = "stored"
    INVERSE = "inverse"
    MIXTURE = "mixture"
    SPURIOUS = "spurious"
    UNNAMED = "fixed point"
    """The net has no stored patterns to compare with."""
    SOLUTION = "solution"
    INVALID = "invalid"
    CYCLE = "cycle"
    CLOSED = "closed set"
    UNSETTLED = "not settled"
    WARM = "warm"


@dataclass(frozen=True)
class Identity:
    kind: Kind
    text: str
    patterns: tuple[int, ...] = ()
    """The memories that it equals, its three parts, or the nearest memory."""
    signs: tuple[int, ...] = ()
    """−1 for each of ``patterns`` that takes part as its inverse."""
    distance: int = 0


def identify(state: Array, memories: Memories) -> Identity:
    if memories.read:
        solved, text = memories.read(state)
        return Identity(Kind.SOLUTION if solved else Kind.INVALID, text)
    if not len(memories):
        return Identity(Kind.UNNAMED, "")
    stored, shown = memories.signs[:, memories.compared], memories.signs_of(state)[memories.compared]
    noun, names = memories.noun, memories.names
    distances = np.count_nonzero((stored != shown) & (stored != 0), axis=1)  # a stored mid-grey has no sign to miss
    if len(equal := np.flatnonzero(distances == 0).tolist()):
        others = f" (the same as {listed(names[index] for index in equal[1:])})" if equal[1:] else ""
        return Identity(Kind.STORED, f"stored {noun} {names[equal[0]]}{others}", tuple(equal), (1,) * len(equal))
    if not memories.output_only:
        if len(inverse := np.flatnonzero((stored == -shown).all(axis=1)).tolist()):
            return Identity(Kind.INVERSE, f"inverse of {noun} {names[inverse[0]]}", (inverse[0],), (-1,))
        if shown.all() and (parts := _mixture_parts(shown, stored)):
            patterns, part_signs = zip(*parts, strict=True)
            words = listed(names[index] + ("" if sign > 0 else " (inverted)") for index, sign in parts)
            return Identity(Kind.MIXTURE, f"mixture of {noun}s {words}", patterns, part_signs)
    nearest = int(distances.argmin())
    what = f"no stored {noun}" if memories.output_only else "spurious state"
    text = f"{what}, {counted(int(distances[nearest]), 'bit')} from {noun} {names[nearest]}"
    return Identity(Kind.SPURIOUS, text, (nearest,), (1,), int(distances[nearest]))


def _mixture_parts(state: Array, stored: Array) -> list[tuple[int, int]]:
    """Three signed memories whose majority is ``state``: that is, no two of which differ from it at the same unit."""
    count = len(stored)
    wrong = np.packbits(np.vstack([stored != state, stored != -state]), axis=1)
    sizes = np.bitwise_count(wrong).sum(axis=1, dtype=np.int64)
    order = np.argsort(sizes, kind="stable")
    wrong, sizes = wrong[order], sizes[order]

    def apart_from(row: int, rows: Array) -> Array:
        for width in (8, None):  # the first bytes rule nearly all out
            rows = rows[~(wrong[rows, :width] & wrong[row, :width]).any(axis=1)]
        return rows

    # Three disjoint sets cannot all hold more than a third of the units.
    for first in np.flatnonzero(3 * sizes <= len(state)).tolist():
        checkpoint()
        candidates = apart_from(first, np.arange(first + 1, len(wrong)))
        for place, second in enumerate(candidates):
            if len(thirds := apart_from(second, candidates[place + 1 :])):
                return sorted(
                    (row % count, 1 if row < count else -1) for row in order[[first, second, thirds[0]]].tolist()
                )
    return []
