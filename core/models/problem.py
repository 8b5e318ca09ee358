"""What models share whose energy states a problem, and which store no patterns."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.arrays import Array
from attractorlab.core.dynamics.layers import Layer
from attractorlab.core.engine.endings import Batch
from attractorlab.core.models.model import Model
from attractorlab.core.models.run_options import RunKeywords, RunOptions, takes_run_options
from attractorlab.core.patterns.coding import is_masked
from attractorlab.core.problems.problem import Problem
from attractorlab.core.runs.memories import Memories
from attractorlab.core.runs.run import Run
from attractorlab.core.settings import catalogue
from attractorlab.core.settings.declaring import declared
from attractorlab.core.settings.kinds import Number

RUNS = Number("runs", "Runs", "How many runs to make, each with its own draws.", low=1, high=100_000, whole=True)


@dataclass(eq=False, repr=False, kw_only=True)
class ProblemModel(Model):
    """Its units are binary and form a square grid. A run needs no cue."""

    stores_patterns = False
    public = ("solve_many",)

    coding: str | None = declared(catalogue.CODING.only(["binary"]), "binary")

    @classmethod
    def idle_settings(cls, values: Mapping[str, Any], *, typed_weights: bool) -> set[str]:
        return super().idle_settings(values, typed_weights=typed_weights) | {"coding"}

    @property
    @abstractmethod
    def problem(self) -> Problem: ...

    def _read_memories(self) -> Memories:
        size = self.problem.side**2
        return Memories(np.empty((0, size), np.int8), (Layer("", slice(0, size), "binary"),), (), problem=self.problem)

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
        """Make many runs, with no log. Row k is ``recall(trial=k)``.

        Parameters
        ----------
        runs : int
            How many.

        Returns
        -------
        Batch
            The ``final`` states, and the ``period`` and ``steps`` of each run.
        """
        blank = self.read_states(np.zeros(self.size), "cue")
        return solve_from(self, blank, np.ones(self.size, np.bool_), runs, RunOptions.checked(options, self.size))


def solve_from(net: Model, cue: Array, unknown: Array, runs: int, options: RunOptions) -> Batch:
    """Many runs from one checked cue, each with its own draws and its own start for the ``unknown`` units."""
    runs = RUNS.check(runs)
    if runs * net.size > 2**25:
        raise ValueError(f"A problem of this size allows at most {2**25 // net.size:,} runs at once.")
    starts = [net.completed(cue, unknown, options.seed, options.trial + run) for run in range(runs)]
    return net.engine.settle_many(np.array(starts), net.plan(options))
