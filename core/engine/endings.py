"""How runs end."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from attractorlab.core.arrays import Array


class Ending(IntEnum):
    OPEN = 0
    """Out of steps."""
    FIXED = 1
    CYCLE = 2
    LOG_FULL = 3


def periods_of(results: Array) -> Array:
    """From rows that begin with the ending, the steps and the period in sweeps: 1, k or 0 for each run."""
    return np.where(results[:, 0] == Ending.CYCLE, results[:, 2], results[:, 0] == Ending.FIXED)


@dataclass(frozen=True)
class Batch:
    """The ends of many runs: ``final`` is (cues, n), and ``period`` is 1, k or 0 as for one run."""

    final: Array
    period: Array
    steps: Array
    split: int | None = None
    """Where layer Y begins, in a net of two layers."""

    @property
    def x(self) -> Array:
        return self.final[:, : self.split]

    @property
    def y(self) -> Array:
        return self.final[:, self.split :]
