"""The travelling salesman, on the net of Hopfield and Tank."""

import math
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.arrays import Array, Floats, Shape
from attractorlab.core.dynamics.tour import TourNet, TourWeights
from attractorlab.core.dynamics.weights import Projection
from attractorlab.core.models.problem import ProblemModel
from attractorlab.core.patterns.cities import Cities
from attractorlab.core.patterns.draws import Draws
from attractorlab.core.settings import catalogue
from attractorlab.core.wording import counted, listed, number

# The default constants, for costs as ``_costs`` scales them.
PENALTY = 6.4
DECISIVENESS = 0.7
FIRST_GAIN, LAST_GAIN = 1.4, 12.5
RISE_TIME = 21.0
NOISE = 1.4
OFFSET = 0.36
_RISING_STEPS = 150


@dataclass(frozen=True)
class Tour:
    """What a state says. An invalid tour is never repaired."""

    valid: bool
    order: tuple[int, ...]
    """The city at each position, from 0; or −1 where a position has no city, or several."""
    length: float | None
    fault: str


@dataclass(eq=False, repr=False)
class TravellingSalesman(ProblemModel):
    """``cities`` is (N, 2) coordinates at any scale, or the result of ``read_cities``.

    >>> net = TravellingSalesman([[0, 0], [4, 3], [0, 3], [4, 0]])
    >>> net.tour(net.recall(seed=1).final).length
    14.0
    """

    key, label = "salesman", "Travelling salesman"
    summary = "A unit for each city and position. The energy is the length, plus penalties for broken rules."
    schedules = ("sync",)
    run_settings = (catalogue.MAX_STEPS,)

    cities: Cities | ArrayLike
    _: KW_ONLY
    constants: str = "annealed"

    def __post_init__(self) -> None:
        self.places = self.cities if isinstance(self.cities, Cities) else Cities.at(self.cities)
        if len(self.places) < 3:
            raise ValueError(f"A tour needs at least three cities, not {len(self.places)}. Add some.")
        super().__post_init__()

    @classmethod
    def takes_grey(cls, values: Mapping[str, Any]) -> bool:
        return True

    @classmethod
    def problem_shape(cls, values: Mapping[str, Any], cities: int) -> Shape:
        return max(2, cities), max(2, cities)

    @property
    def side(self) -> int:
        return len(self.places)

    def _wire(self) -> None:
        side, units = self.side, slice(0, self.side**2)
        if self.constants == "1985":  # A = B = D = 500, C = 200, n = 1.5 N and u₀ = 0.02, for cities in a unit square
            mean = self.places.distances.sum() / (side * (side - 1)) or 1.0
            weights = TourWeights(500 * self.places.distances * _UNIT_SQUARE_MEAN / mean, 500.0, 200.0, 1000.0)
            bias, gains, rising = 200 * 1.5 * side, (50.0, 50.0), 0
            time_step, substeps = 1e-4, 10 * math.ceil(side / 10) ** 2
        else:
            weights = TourWeights(_costs(self.places.distances), PENALTY, 0.0, DECISIVENESS)
            bias, gains, rising = 2 * PENALTY - DECISIVENESS / 2, (FIRST_GAIN, LAST_GAIN), _RISING_STEPS
            time_step, substeps = RISE_TIME / _RISING_STEPS, 12
        self.blocks = {"W": weights}
        self.dynamics = TourNet(
            [Projection(weights, units, units)],
            np.full(side**2, -bias),
            coding="binary",
            gain=gains[1],
            time_step=time_step,
            weights=weights,
            wanted_on=1.5 * side,
            pairwise=self.constants == "1985",
            first_gain=gains[0],
            rising_steps=rising,
            substeps=substeps,
        )

    def completed(self, state: Array, unknown: Array, seed: int, trial: int = 0) -> Array:
        """Every unit starts near 1/N, with the noise that makes one run differ from another."""
        noise = (0.1 if self.constants == "1985" else NOISE) * (2 * Draws(seed, trial, 6).uniform(self.size) - 1)
        return np.where(unknown, (1 + np.tanh(noise - np.log(self.side - 1) / 2)) / 2, state)

    def tour(self, state: ArrayLike) -> Tour:
        """A unit counts as on above ½."""
        on = self.read_states(state, "state").reshape(self.side, self.side) > 0.5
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
        return Tour(not faults, order, None if faults else self.places.length(order), listed(faults))

    def _judge(self, state: Array) -> tuple[bool, str]:
        tour = self.tour(state)
        if tour.length is None:
            return False, f"an invalid tour: {tour.fault}"
        return True, f"a valid tour of length {number(tour.length, 5)} through {counted(self.side, 'city', 'cities')}"


_UNIT_SQUARE_MEAN = 0.5214
"""The mean distance between two random points of a unit square."""


def _costs(distances: Floats) -> Floats:
    """Distances with the same shortest tour, on which one set of constants works for any map.

    Adding a constant to all of one city's distances changes every tour alike. So each city's mean distance is taken
    out, which tames outlying cities, and what is left is scaled to a fixed largest eigenvalue.
    """
    side = len(distances)
    scaled = distances / (distances.max() or 1)
    means = scaled.sum(axis=1) / (side - 2)
    costs: Floats = scaled - means[:, None] - means + scaled.sum() / ((side - 1) * (side - 2))
    np.fill_diagonal(costs, 0)
    costs /= max(3 * np.abs(np.linalg.eigvalsh(costs)).max() / side, 1e-6)
    costs -= OFFSET * costs.min()
    np.fill_diagonal(costs, 0)
    return costs
