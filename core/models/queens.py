"""N queens on the discrete Hopfield net."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from attractorlab.core.arrays import Array, Floats, Shape
from attractorlab.core.dynamics.plan import Heat
from attractorlab.core.dynamics.threshold import ThresholdNet
from attractorlab.core.dynamics.units import UnitRule
from attractorlab.core.dynamics.weights import Matrix, Projection
from attractorlab.core.models.problem import ProblemModel
from attractorlab.core.wording import counted

REWARD = 0.75
"""For each queen. It is under the cost of one attack, so every fixed point is free of attacks."""


class _Board(ThresholdNet):
    def energy_terms(self, states: Array) -> dict[str, Floats]:
        return {"attacks": -self.pair_sum(states) / 2, "queens placed": states @ self.thresholds}


@dataclass(eq=False, repr=False)
class NQueens(ProblemModel):
    """A unit for each square, and a weight of −1 between squares that attack each other: E = attacks − ¾ queens.

    A run anneals by default. At ``temperature=0`` it mostly sticks with too few queens.

    >>> NQueens(8).recall(seed=1).verdict.headline
    'fixed point: a solution, with 8 queens and no attacks'
    """

    key, label = "queens", "N queens"
    summary = "The energy counts attacks, less a reward for each queen. Its lowest states solve the puzzle."
    schedules = ("shuffled", "random", "sequential", "sync", "manual")
    usual_heat = Heat(0.2, 0.0)

    queens: int = 8

    @classmethod
    def takes_heat(cls, values: Mapping[str, Any]) -> bool:
        return True

    @classmethod
    def problem_shape(cls, values: Mapping[str, Any], cities: int) -> Shape:
        return values["queens"], values["queens"]

    @property
    def side(self) -> int:
        return self.queens

    def _wire(self) -> None:
        size = self.side**2
        down, across = (np.abs(place[:, None] - place) for place in np.divmod(np.arange(size), self.side))
        attacks = ((down == 0) | (across == 0) | (down == across)) & (down + across > 0)
        self.blocks = {"W": Matrix(-attacks.astype(np.int8))}
        links = [Projection(self.blocks["W"], slice(0, size), slice(0, size))]
        self.dynamics = _Board(links, np.full(size, -REWARD), rule=UnitRule.of("binary", "keep"))

    def _judge(self, state: Array) -> tuple[bool, str]:
        placed, attacks = int(state.sum()), int(self.dynamics.energy_terms(state)["attacks"])
        if placed == self.side and not attacks:
            return True, f"a solution, with {placed} queens and no attacks"
        return False, f"no solution, with {placed} of {self.side} queens and {counted(attacks, 'attack')}"
