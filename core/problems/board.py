"""N queens: a unit is on where a queen stands."""

from dataclasses import dataclass

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.problems.problem import Drawing, Problem
from attractorlab.core.wording import counted


@dataclass(frozen=True)
class QueensProblem(Problem):
    queens: int

    picture = "board"

    @property
    def side(self) -> int:
        return self.queens

    @property
    def title(self) -> str:
        return counted(self.queens, "queen")

    def attacks(self, squares: Array) -> Array:
        """For each two of these squares: whether queens there attack each other."""
        down, across = (np.abs(place[:, None] - place) for place in np.divmod(squares, self.side))
        return np.asarray(((down == 0) | (across == 0) | (down == across)) & (down + across > 0))

    def judge(self, state: Array) -> tuple[bool, str]:
        placed, attacks = int(state.sum()), int(self.attacks(np.flatnonzero(state)).sum()) // 2
        if placed == self.side and not attacks:
            return True, f"a solution, with {placed} queens and no attacks"
        return False, f"no solution, with {placed} of {self.side} queens and {counted(attacks, 'attack')}"

    def drawing(self, state: Array) -> Drawing:
        squares = np.flatnonzero(state)
        points = np.stack(np.divmod(squares, self.side)[::-1], axis=1).astype(np.float64)
        return Drawing(points, self.attacks(squares).astype(np.float64), self.judge(state)[1])
