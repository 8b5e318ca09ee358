"""The travelling salesman: unit (x, i) is on where city x is visited in position i."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.patterns.cities import Cities
from attractorlab.core.problems.problem import Drawing, Problem
from attractorlab.core.wording import counted, listed, number


@dataclass(frozen=True)
class Tour:
    """What a state says. An invalid tour is never repaired."""

    valid: bool
    order: tuple[int, ...]
    """The city at each position, from 0; or −1 where a position has no city, or several."""
    length: float | None
    fault: str


@dataclass(frozen=True)
class TourProblem(Problem):
    cities: Cities

    picture, grid_caption, cost_name = "map", "cities ↓   positions →", "shortest tour"

    @property
    def side(self) -> int:
        return max(2, len(self.cities))

    @property
    def title(self) -> str:
        return counted(len(self.cities), "city", "cities")

    @property
    def data(self) -> dict[str, Any]:
        return {"cities": self.cities}

    def tour(self, state: Array) -> Tour:
        """A unit counts as on above ½."""
        on = state.reshape(self.side, self.side) > 0.5
        visits, occupants = on.sum(axis=1), on.sum(axis=0)
        order = tuple(np.where(occupants == 1, on.argmax(axis=0), -1).tolist())
        broken = (
            ("city", "cities", visits == 0, "never visited"),
            ("city", "cities", visits > 1, "visited more than once"),
            ("position", "positions", occupants == 0, "empty"),
            ("position", "positions", occupants > 1, "shared"),
        )
        faults = [
            f"{one} {found.argmax() + 1} is {what}"
            if found.sum() == 1
            else f"{many} {listed(np.flatnonzero(found) + 1, most=5)} are {what}"
            for one, many, found, what in broken
            if found.any()
        ]
        return Tour(not faults, order, None if faults else self.cities.length(order), listed(faults))

    def judge(self, state: Array) -> tuple[bool, str]:
        tour = self.tour(state)
        if tour.length is None:
            return False, f"an invalid tour: {tour.fault}"
        return True, f"a valid tour of length {number(tour.length, 5)} through {self.title}"

    def cost(self, state: Array) -> float | None:
        return self.tour(state).length

    def drawing(self, state: Array) -> Drawing:
        grid = state.reshape(self.side, self.side)
        onward = grid @ np.roll(grid, -1, axis=1).T
        return Drawing(self.cities.points, onward + onward.T, self.judge(state)[1])

    def state_of(self, order: Sequence[int]) -> Array:
        self.cities.length(order)  # refuses what is no tour of them
        return np.eye(len(order))[list(order)].T.ravel()
