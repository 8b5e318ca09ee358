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
from attractorlab.core.models.model import Model, RecallOptions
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

    def _blank(self, seed: int, trial: int) -> Array:
        state = self.read_states(np.zeros(self.size), "cue")
        return self.completed(
            state, np.ones(self.size, np.bool_), catalogue.SEED.check(seed), catalogue.TRIAL.check(trial)
        )

    def recall(self, cue: ArrayLike | None = None, **options: Unpack[RecallOptions]) -> Run:
        """Without a cue the run starts with every unit undecided."""
        return super().recall(
            self._blank(options.get("seed", 0), options.get("trial", 0)) if cue is None else cue, **options
        )

    def solve_many(self, runs: int, **options: Unpack[RecallOptions]) -> Batch:
        """Row k is ``recall(trial=k)``."""
        runs = RUNS.check(runs)
        if runs * self.size > 2**25:
            raise ValueError(f"A problem of this size allows at most {2**25 // self.size:,} runs at once.")
        starts = [self._blank(options.get("seed", 0), options.get("trial", 0) + run) for run in range(runs)]
        return self.recall_many(np.array(starts), **options)
