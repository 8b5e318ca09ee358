"""What trials share. A trial is a scene and is run as one, so the Recall page replays exactly what was counted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from math import isqrt
from typing import Any

import numpy as np

from attractorlab.core import limits
from attractorlab.core.arrays import Array, Floats, Shape, frozen
from attractorlab.core.dynamics.packing import padded
from attractorlab.core.experiments.experiment import Measure, share
from attractorlab.core.models.model import Model
from attractorlab.core.patterns.draws import Draws, draw
from attractorlab.core.scene.building import first_state, recall_options
from attractorlab.core.scene.scene import Memory, Scene
from attractorlab.core.settings.kinds import Number, Numbers

_MOST_VALUES = 2**24
"""Patterns × units in one trial."""

UNITS = Number("units", "Units n", "The number of units.", low=2, high=2**16, whole=True)
MATRIX_UNITS = replace(UNITS, high=2000)
"""Where each trial works on a whole weight matrix."""
PATTERNS = Number(
    "patterns", "Patterns P", "How many random patterns are stored.", low=1, high=limits.MAX_PATTERNS, whole=True
)
PATTERN_COUNTS = Numbers(
    "patterns",
    "Patterns P",
    "The numbers of stored patterns to try, such as 12, 24, 48.",
    automatic="automatic",
    low=1,
    high=limits.MAX_PATTERNS,
    whole=True,
)
NOISE = Number("noise", "Cue noise", "The share of the cue's bits that are flipped, from 0 to 1.", low=0, high=1)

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


class Use(IntEnum):
    PATTERNS = 0
    PARTNERS = 1
    CUE = 2
    SCHEDULE = 3
    WEIGHTS = 4


class TrialDraws(Draws):
    """A stream for each trial, side by side: with a row for each trial, a row depends on its own trial alone.

    Streams differ by the number of patterns and by nothing else of a set-up, so that rules meet the same patterns.
    """

    def __init__(self, seed: int, patterns: int, use: Use, trials: range | int) -> None:
        trials = trials if isinstance(trials, range) else range(trials, trials + 1)
        numbers = np.arange(trials.start, trials.stop, dtype=np.uint64)
        self.keys: Array = draw(Draws(seed, patterns, use).bits(1), numbers)
        self._taken = 0

    def bits(self, count: int) -> Array:
        first, self._taken = self._taken, self._taken + count // len(self.keys)
        words: Array = draw(self.keys[:, None], np.arange(first, self._taken, dtype=np.uint64))
        return words.ravel()

    def seeds(self) -> list[int]:
        """For each trial's run, and short enough to read on the Recall page."""
        return [key % 10**9 for key in self.keys.tolist()]

    def patterns(self, count: int, size: int) -> Array:
        """Drawn unit by unit in padded rows, as the engine holds them, so that a kernel can draw the same in place."""
        return np.ascontiguousarray(self.signs(size, padded(count))[:, :count].T)


def _grid(size: int) -> Shape:
    rows = next(rows for rows in range(isqrt(size), 0, -1) if size % rows == 0)
    return rows, size // rows


def shelved(sides: Sequence[Array], **fields: Any) -> Scene:
    """A scene that stores these patterns, a set for each layer, and has the first for its cue."""
    blank = Scene.blank(*(_grid(side.shape[1]) for side in sides))
    shelf = tuple(Memory(str(name), rows) for name, rows in enumerate(zip(*map(frozen, sides), strict=True), 1))
    return cued(replace(blank, shelf=shelf, **fields), sides[0][0])


def cued(scene: Scene, cue: Array) -> Scene:
    """With a state of all the layers for its cue, or with that of the first alone."""
    first, second = cue[: len(scene.cues[0])], cue[len(scene.cues[0]) :]
    return replace(scene, cues=(frozen(first), frozen(second if len(second) else np.zeros_like(scene.cues[1]))))


def rewired(scene: Scene, net: Model, weights: Floats) -> Scene:
    """With these weights in place of the net's learnt ones. Any thresholds that the rule set stay."""
    levels = net.thresholds[net.memories.compared]
    settings = {**scene.settings, "threshold": tuple(levels.tolist())} if levels.any() else scene.settings
    return replace(scene, weights=frozen(weights), settings=settings)


@dataclass(frozen=True)
class Ending:
    """Where the run of a scene ends."""

    net: Model
    final: Array
    period: int
    steps: int

    @classmethod
    def of(cls, scene: Scene, net: Model) -> "Ending":
        state, uncued = first_state(scene, net)
        batch = net.dynamics.settle_many(state[None], net.plan(uncued, **recall_options(scene)))
        return cls(net, batch.final[0], int(batch.period[0]), int(batch.steps[0]))

    def _judged_by(self, patterns: Array | int) -> Array | slice:
        """A sequence moves on through its loop, so any of its patterns may stand for the one that was cued."""
        return slice(None) if self.net.memories.in_sequence else np.atleast_1d(patterns)

    def reaches(self, patterns: Array | int) -> bool:
        """Whether the run settles exactly on one of these memories."""
        memories = self.net.memories
        same = (memories.signs[self._judged_by(patterns)] == memories.signs_of(self.final))[:, memories.compared]
        return self.period == (len(memories) if memories.in_sequence else 1) and bool(same.all(axis=1).any())

    def overlap(self, pattern: int) -> float:
        memories = self.net.memories
        stored = memories.bipolar(memories.states[self._judged_by(pattern)]).astype(np.float64)
        return float((stored * memories.bipolar(self.final))[:, memories.compared].mean(axis=1).max())
