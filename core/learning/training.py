"""Takes a rule through its training set, a pattern or an epoch at a time, and knows when to stop."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.learning.rule import Rule, TrainedRule
from attractorlab.core.progress import checkpoint, one_blas_thread, report

_PATIENCE = 1000
"""Epochs without a gain of a thousandth, after which training has stalled."""
_DIVERGED = 100.0
_WORK_BETWEEN_CHECKS = 2**27


class StopReason(Enum):
    GOAL = "goal"
    PLATEAU = "plateau"
    OUT_OF_EPOCHS = "out of epochs"
    DIVERGED = "diverged"


@dataclass(frozen=True, eq=False)
class TrainedState:
    """Where a training stood and the arrays that it gave, so that a saved net need not depend on learning again."""

    presented: int
    halt: StopReason | None
    arrays: Mapping[str, Array]

    def array(self, name: str, shape: tuple[int, ...]) -> Floats:
        values = self.arrays.get(name)
        if values is None or values.shape != shape or not float(np.abs(values).max()) <= 1e100:
            raise ValueError(
                f"The saved weights do not fit the net: “{name}” is missing, too large or of another shape."
            )
        return values.astype(np.float64)


class Training:
    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.presented = 0
        self.errors: list[float] = []
        """One for each epoch of a trained rule. All are finite."""
        self.halt: StopReason | None = None
        self.count = rule.training_set.count
        if isinstance(rule, TrainedRule):
            self._best, self._best_error = rule.parameters.copy(), 1.0
            self._mark, self._mark_epoch = np.inf, 0

    @property
    def epochs(self) -> int:
        return self.presented // self.count

    @property
    def left_in_epoch(self) -> int:
        return self.count - self.presented % self.count

    def advance(self, patterns: int | None = None) -> None:
        """Present this many more patterns, or go on to the end. It may be cancelled, and then taken up again."""
        stop = np.inf if patterns is None else self.presented + patterns
        stride = max(1, _WORK_BETWEEN_CHECKS // math.prod(self.rule.training_set.shape))
        with np.errstate(over="ignore", invalid="ignore"), one_blas_thread():  # a diverging rate is caught below
            while self.halt is None and self.presented < stop:
                checkpoint()
                start = self.presented % self.count
                count = int(
                    min(self.count - start, stop - self.presented, stride if self.rule.divisible else self.count)
                )
                self.rule.present(start, start + count)
                self.presented += count
                if start + count == self.count:
                    self._end_epoch()
            if isinstance(self.rule, TrainedRule) and not np.abs(self.rule.parameters).max() < 1e30:
                self._give_up(self.rule, StopReason.DIVERGED)

    def _end_epoch(self) -> None:
        rule = self.rule
        if not isinstance(rule, TrainedRule):
            self.halt = StopReason.GOAL
            return
        error, reached = rule.end_epoch()
        if not error < _DIVERGED:
            self._give_up(rule, StopReason.DIVERGED)
            return
        self.errors.append(error)
        if error < self._best_error:
            self._best[:], self._best_error = rule.parameters, error
        if error < 0.999 * self._mark:
            self._mark, self._mark_epoch = error, self.epochs
        if reached:
            self.halt = StopReason.GOAL
        elif self.epochs - self._mark_epoch >= _PATIENCE:
            self._give_up(rule, StopReason.PLATEAU)
        elif self.epochs >= (rule.values["epochs"] or rule.default_epochs):
            self.halt = StopReason.OUT_OF_EPOCHS
        elif self.epochs % 16 == 1:
            report(f"Training: epoch {self.epochs:,}, error {error:.2g}")

    def _give_up(self, rule: TrainedRule, halt: StopReason) -> None:
        rule.parameters[:], self.halt = self._best, halt
