"""N queens on the discrete Hopfield net."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.threshold import ThresholdDynamics
from attractorlab.core.dynamics.weights import Matrix, Projection
from attractorlab.core.engine.plan import TemperatureSchedule
from attractorlab.core.models.problem import ProblemModel
from attractorlab.core.patterns.cities import Cities
from attractorlab.core.problems.board import QueensProblem
from attractorlab.core.problems.problem import Problem
from attractorlab.core.settings.kinds import Number
from attractorlab.core.units.threshold import ThresholdUnits

QUEENS = Number(
    "queens", "Queens", "The side of the board, and the number of queens to place.", low=4, high=40, whole=True
)

REWARD = 0.75
"""For each queen. It is under the cost of one attack, so every fixed point is free of attacks."""


class _Board(ThresholdDynamics):
    def energy_terms(self, states: Array) -> dict[str, Floats]:
        return {"attacks": -self.pair_sum(states) / 2, "queens placed": states @ self.thresholds}


@dataclass(eq=False, repr=False)
class NQueens(ProblemModel):
    """The puzzle of N queens on a discrete Hopfield net, with a unit for each square.

    Squares that attack each other are joined by a weight of −1, so E = attacks − ¾ queens. A run anneals by default.
    At ``temperature=0`` it mostly sticks with too few queens.

    References
    ----------
    Takefuji (1992), Neural Network Parallel Computing, chapter 1.

    Examples
    --------
    >>> NQueens(8).recall(seed=1).verdict.headline
    'fixed point: a solution, with 8 queens and no attacks'
    """

    key, label = "queens", "N queens"
    summary = "The energy counts attacks, less a reward for each queen. Its lowest states solve the puzzle."
    schedules = ("shuffled", "random", "sequential", "sync", "manual")
    usual_temperatures = TemperatureSchedule(0.2, 0.0)

    queens: int = field(default=8, metadata={"setting": QUEENS})  # declared, but it may come first, unnamed

    @classmethod
    def takes_temperature(cls, values: Mapping[str, Any]) -> bool:
        return True

    @classmethod
    def unit_rule(cls, values: Mapping[str, Any]) -> ThresholdUnits:
        return ThresholdUnits("binary", "keep")

    @classmethod
    def problem_of(cls, values: Mapping[str, Any], cities: Cities) -> Problem:
        return QueensProblem(values["queens"])

    @property
    def problem(self) -> QueensProblem:
        return QueensProblem(self.queens)

    def _wire(self) -> None:
        self.blocks = {"W": Matrix(-self.problem.attacks(np.arange(self.size)).astype(np.int8))}
        links = [Projection(self.blocks["W"], slice(0, self.size), slice(0, self.size))]
        self.dynamics = _Board(links, np.full(self.size, -REWARD), self.unit_rule(self.values))
