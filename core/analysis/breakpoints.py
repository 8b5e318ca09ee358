"""Conditions on a recorded run, and the steps at which they hold."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.patterns.draws import Draws
from attractorlab.core.progress import checkpoint, slices
from attractorlab.core.runs.run import Run
from attractorlab.core.runs.series import overlaps_at
from attractorlab.core.wording import number

Condition = Literal["flip", "tie", "energy", "overlap", "repeat", "memory"]
CONDITIONS: dict[Condition, str] = {
    "flip": "A chosen unit flips",
    "tie": "A tie is decided",
    "energy": "The energy rises",
    "overlap": "An overlap passes a value",
    "repeat": "A state repeats",
    "memory": "The state equals a memory",
}
_VALUES_AT_ONCE = 2**18


@dataclass(frozen=True)
class Breakpoint:
    condition: Condition
    unit: int = 0
    memory: str = ""
    """A memory's name. Left empty, any memory will do."""
    level: float = 0.0

    def __str__(self) -> str:
        return {
            "flip": f"Unit {self.unit + 1} flips",
            "overlap": f"The overlap with {self.memory or 'a memory'} passes {number(self.level)}",
            "memory": f"The state equals {self.memory or 'a memory'}",
        }.get(self.condition, CONDITIONS[self.condition])


def hits(run: Run, point: Breakpoint) -> Array:
    """The steps at which the condition comes true, in order."""
    log = run.log
    if point.condition == "tie":
        return log.tie_steps()
    steps = np.concatenate([[0], log.changes])
    found = np.zeros(len(steps), np.bool_)
    if point.condition == "flip" and point.unit < len(log.start):
        found[1:] = np.diff(log.products(np.eye(1, len(log.start), point.unit), steps)[0]) != 0
    elif point.condition == "energy" and log.dynamics.has_energy:
        energies = log.energies(steps)
        found[1:] = np.diff(energies) > 1e-11 * np.abs(energies).max()
    elif point.condition == "repeat":
        found = _repeats(run, steps)
    elif point.condition in ("overlap", "memory"):
        found = _overlap_hits(run, point, steps)
    return steps[found]


def _overlap_hits(run: Run, point: Breakpoint, steps: Array) -> Array:
    """Where the state equals one of the point's memories, or else where an overlap with one passes its level."""
    patterns = np.flatnonzero([point.memory in ("", name) for name in run.memories.names])
    found = np.zeros(len(steps), np.bool_)
    for band in slices(len(patterns), max(1, _VALUES_AT_ONCE // max(len(steps), len(run.log.start)))):
        checkpoint()
        overlaps = overlaps_at(run.log, run.memories, steps, patterns[band])
        if point.condition == "memory":
            found |= (overlaps > 1 - 1e-9).any(axis=0)
        else:
            found[1:] |= np.diff(overlaps >= point.level - 1e-12).any(axis=0)
    return found


def _repeats(run: Run, steps: Array) -> Array:
    """Where a state has been seen before. Two sums with random whole weights stand for it, 64 bits and more in all."""
    size = len(run.log.start)
    weights = (Draws(3).bits(2 * size) >> np.uint64(12 + size.bit_length())).reshape(2, size).astype(np.float64)
    first, second = run.log.products(weights, steps)
    found = np.ones(len(steps), np.bool_)
    found[np.unique(first + 1j * second, return_index=True)[1]] = False
    return found


class Stops:
    """Where in one run any of the breakpoints holds."""

    def __init__(self, run: Run, points: Sequence[Breakpoint]) -> None:
        self.hits = [(point, hits(run, point)) for point in points]

    def first(self, after: int, until: int) -> int | None:
        """The first stop on the way from one step to another, forwards or backwards."""
        found = []
        for _, steps in self.hits:
            low, high = np.searchsorted(steps, sorted((after, until)), side="right" if after < until else "left")
            if high > low:
                found.append(int(steps[low if after < until else high - 1]))
        return min(found, key=lambda step: abs(step - after), default=None)

    def at(self, step: int) -> list[Breakpoint]:
        """The breakpoints that hold at this step."""
        return [point for point, steps in self.hits if step in steps[np.searchsorted(steps, step) :][:1]]
