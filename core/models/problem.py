"""What models share whose energy states a problem, and which store no patterns."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.arrays import Array
from attractorlab.core.dynamics.layers import Layer, Memories
from attractorlab.core.dynamics.log import Batch
from attractorlab.core.dynamics.run import Run
from attractorlab.core.models.model import Model
from attractorlab.core.models.run_options import RunKeywords, RunOptions, takes_run_options
from attractorlab.core.patterns.coding import is_masked
from attractorlab.core.settings import catalogue
from attractorlab.core.settings.kinds import Choice, Number, Setting

RUNS = Number("runs", "Runs", "How many runs to make, each with its own draws.", low=1, high=100_000, whole=True)


@dataclass(eq=False, repr=False, kw_only=True)
class ProblemModel(Model):
    """Its units are binary and form a square grid. A run needs no cue."""

    stores_patterns = False

    coding: str | None = "binary"

    @classmethod
    def settings(cls) -> list[Setting]:
        return [
            s.only(["binary"]) if isinstance(s, Choice) and s is catalogue.CODING else s for s in super().settings()
        ]

    @classmethod
    def idle_settings(cls, values: Mapping[str, Any], *, typed_weights: bool) -> set[str]:
        return super().idle_settings(values, typed_weights=typed_weights) | {"coding"}

    @property
    @abstractmethod
    def side(self) -> int: ...

    @abstractmethod
    def _judge(self, state: Array) -> tuple[bool, str]: ...

    def _read_memories(self) -> Memories:
        size = self.side**2
        return Memories(np.empty((0, size), np.int8), (Layer("", slice(0, size), "binary"),), (), read=self._judge)

    def _begin_training(self) -> None:
        return None

    @takes_run_options
    def recall(self, cue: ArrayLike | None = None, **options: Unpack[RunKeywords]) -> Run:
        """Without a cue the run starts with every unit undecided, as masked units do."""
        checked = RunOptions.checked(options, self.size)
        state = self.read_states(np.zeros(self.size) if cue is None else cue, "cue")
        unknown = np.ma.getmaskarray(np.ma.asarray(cue)).ravel() if is_masked(cue) else np.full(self.size, cue is None)
        return self.run_from(self.completed(state, unknown, checked.seed, checked.trial), None, checked)

    @takes_run_options
    def solve_many(self, runs: int, **options: Unpack[RunKeywords]) -> Batch:
        """Row k is ``recall(trial=k)``."""
        blank = self.read_states(np.zeros(self.size), "cue")
        return self.solve_from(blank, np.ones(self.size, np.bool_), runs, RunOptions.checked(options, self.size))

    def solve_from(self, cue: Array, unknown: Array, runs: int, options: RunOptions) -> Batch:
        """Many runs from one checked cue, each with its own draws and its own start for the ``unknown`` units."""
        runs = RUNS.check(runs)
        if runs * self.size > 2**25:
            raise ValueError(f"A problem of this size allows at most {2**25 // self.size:,} runs at once.")
        starts = [self.completed(cue, unknown, options.seed, options.trial + run) for run in range(runs)]
        return self.dynamics.settle_many(np.array(starts), self.plan(options))
