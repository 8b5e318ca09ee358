"""What trials share. A trial is a scene and is run as one, so the Recall page replays exactly what was counted."""

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from typing import Any

import numpy as np

from attractorlab.core import limits
from attractorlab.core.arrays import Array, Floats, frozen, squarest
from attractorlab.core.experiments.experiment import Measure, share
from attractorlab.core.experiments.kernels import draws_at
from attractorlab.core.patterns.draws import Draws, as_uniform, box_muller, draw
from attractorlab.core.scene.scene import Memory, Scene
from attractorlab.core.settings.kinds import Number, Numbers

MOST_MODELS_A_BATCH = 16
"""Trials that each build a net come in batches of at most this. A larger batch is run by compiled code."""
_WORTH_COMPILING = 2**12
_MOST_VALUES = 2**24
"""Patterns × units in one trial."""

UNITS = Number("units", "Units n", "The number of units.", low=2, high=2**16, whole=True)
MATRIX_UNITS = replace(UNITS, high=2000)
"""Where each trial works on a whole weight matrix."""
PATTERNS = Number(
    "patterns",
    "Patterns P",
    "How many patterns are stored.",
    automatic="the usual number",
    low=1,
    high=limits.MAX_PATTERNS,
    whole=True,
)
PATTERN_COUNTS = Numbers(
    "patterns",
    "Patterns P",
    "The numbers of stored patterns to try, such as 12, 24, 48 or 1:300:10.",
    automatic="automatic",
    low=1,
    high=limits.MAX_PATTERNS,
    whole=True,
)
NOISE = Number("noise", "Cue noise", "The share of the cue's bits that are flipped, from 0 to 1.", low=0, high=1)
HEBB_LOADS = [step / 50 for step in range(1, 16)]
"""The loads around which Hebb's rule fails."""

RECALLED = share("recalled", "exact recall")
OVERLAP = Measure("overlap", "final overlap", low=-1, high=1)


def shares(name: str, label: str, help: str) -> Numbers:
    """The points of a curve that runs from 0 to 1."""
    return Numbers(name, label, help, automatic="automatic", low=0, high=1)


def most_patterns(units: int) -> int:
    return min(limits.MAX_PATTERNS, _MOST_VALUES // units)


def require_room(units: int, patterns: int) -> None:
    if patterns > most_patterns(units):
        raise ValueError(
            f"A trial with {units:,} units holds at most {most_patterns(units):,} patterns, not {patterns:,}. "
            "Use fewer units or patterns."
        )


def counts_at(loads: Sequence[float], units: int, most: int) -> list[int]:
    return [min(max(1, round(load * units)), most) for load in loads]


def drawn_patterns(count: int) -> int:
    """Patterns are drawn 32 at a time. Saved results replay from their seeds, so this must never change."""
    return -(-count // 32) * 32


class Use(IntEnum):
    PATTERNS = 0
    PARTNERS = 1
    CUE = 2
    SCHEDULE = 3
    WEIGHTS = 4
    ONE_BIT = 5


class TrialDraws(Draws):
    """A stream for each trial, side by side: with a row for each trial, a row depends on its own trial alone.

    Streams differ by the number of patterns and by nothing else of a set-up, so that rules meet the same patterns.
    """

    def __init__(self, seed: int, patterns: int, use: Use, trials: range | int) -> None:
        trials = trials if isinstance(trials, range) else range(trials, trials + 1)
        numbers = np.arange(trials.start, trials.stop, dtype=np.uint64)
        self.keys: Array = draw(Draws(seed, patterns, use).bits(1), numbers)
        self._taken = 0

    def _next(self, count: int, places: Array) -> Array:
        """(trials, places): of the next ``count`` draws of each stream, those at these places."""
        counters, self._taken = (self._taken + places).view(np.uint64), self._taken + count
        if len(self.keys) * len(places) >= _WORTH_COMPILING:
            return draws_at(self.keys, counters)
        return np.asarray(draw(self.keys[:, None], counters))

    def bits(self, count: int) -> Array:
        each = count // len(self.keys)
        return self._next(each, np.arange(each)).ravel()

    def normal_above_diagonal(self, size: int) -> Floats:
        """(trials, size, size): what ``normal`` gives above each diagonal, with 0 elsewhere, in half the time."""
        above, values = np.flatnonzero(~np.tri(size, dtype=np.bool_)), np.zeros((len(self.keys), size * size))
        values[:, above] = box_muller(*(as_uniform(self._next(size * size, above)) for _ in range(2)))
        return values.reshape(-1, size, size)

    def seeds(self) -> list[int]:
        """For each trial's run, and short enough to read on the Recall page."""
        return [key % 10**9 for key in self.keys.tolist()]

    def pattern_bits(self, count: int, size: int) -> Array:
        """(trials, size, bytes): for each unit, its value in ``count`` patterns as packed bits, and some to spare."""
        width = drawn_patterns(count) // 8
        words = self.bits(len(self.keys) * -(-size * width // 8)).astype("<u8", copy=False).reshape(len(self.keys), -1)
        return np.ascontiguousarray(words.view(np.uint8)[:, : size * width]).reshape(-1, size, width)

    def patterns(self, count: int, size: int) -> Array:
        """(count, size): the same as ±1, for a single trial."""
        return np.asarray(unpacked(self.pattern_bits(count, size), count)[0])


def unpacked(bits: Array, count: int) -> Array:
    """(trials, count, size): the first patterns of ``pattern_bits``, as ±1."""
    ones = np.unpackbits(bits[..., : -(-count // 8)], axis=2, count=count).view(np.int8)
    return np.ascontiguousarray(2 * ones.transpose(0, 2, 1) - 1)


def shelved(sides: Sequence[Array], **fields: Any) -> Scene:
    """A scene that stores these patterns, a set for each layer, and has the first for its cue."""
    blank = Scene.blank(*(squarest(side.shape[1], 1) for side in sides))
    shelf = tuple(Memory(str(name), rows) for name, rows in enumerate(zip(*map(frozen, sides), strict=True), 1))
    return cued(replace(blank, shelf=shelf, **fields), sides[0][0])


def cued(scene: Scene, cue: Array) -> Scene:
    """With a state of all the layers for its cue, or with that of the first alone."""
    first, second = cue[: len(scene.cues[0])], cue[len(scene.cues[0]) :]
    return replace(scene, pattern_cues=(frozen(first), frozen(second if len(second) else np.zeros_like(scene.cues[1]))))
