"""The net of Hopfield and Tank (1985): unit (x, i) is on where city x is visited in position i."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import cast

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.continuous import ContinuousDynamics
from attractorlab.core.dynamics.weights import Weights


@dataclass(eq=False)
class TourWeights(Weights):
    """w = −A within a city's row, −B within a position's column, −C between all, and −cost to the next position."""

    costs: Floats
    city_penalty: float
    position_penalty: float
    count_penalty: float
    self_weight: float
    """What a unit's weight to itself has besides those."""
    divisor: float = 1.0

    @property
    def shape(self) -> tuple[int, int]:
        return self.costs.size, self.costs.size

    whole, symmetric, slack = False, True, 0.0

    @cached_property
    def _neighbours(self) -> Floats:
        """A grid times this has, in each position, the sum of the one before and the one after."""
        same = np.eye(len(self.costs))
        return np.roll(same, 1, axis=0) + np.roll(same, -1, axis=0)

    @cached_property
    def _penalties(self) -> tuple[Floats, Floats]:
        side = len(self.costs)
        return np.full((side, 1), self.city_penalty), np.full((1, side), self.position_penalty)

    def raw_sums(self, states: Array) -> Floats:
        grids, (for_cities, for_positions) = states.reshape(*states.shape[:-1], *self.costs.shape), self._penalties
        sums: Floats = self.self_weight * grids - grids @ for_cities
        sums -= for_positions @ grids
        sums -= self.costs @ grids @ self._neighbours
        if self.count_penalty:
            sums -= self.count_penalty * grids.sum(axis=(-2, -1), keepdims=True)
        return sums.reshape(states.shape)

    def raw_block(self, sources: slice, targets: slice) -> Array:
        side = len(self.costs)
        (city, place), (other_city, other_place) = (
            np.divmod(np.arange(side**2)[units], side) for units in (sources, targets)
        )
        same_city, same_place = city[:, None] == other_city, place[:, None] == other_place
        successive = np.isin((place[:, None] - other_place) % side, (1, side - 1))
        block: Array = (
            self.self_weight * (same_city & same_place)
            - self.city_penalty * same_city
            - self.position_penalty * same_place
        )
        block -= self.count_penalty + self.costs[np.ix_(city, other_city)] * successive
        return block

    def raw_diagonal(self) -> Array:
        return np.full(
            self.costs.size, self.self_weight - self.city_penalty - self.position_penalty - self.count_penalty
        )

    @property
    def stiffness(self) -> float:
        """A bound on the size of the matrix's eigenvalues, by which Euler's steps must be short."""
        side = len(self.costs)
        penalties = side * (self.city_penalty + self.position_penalty) + side**2 * self.count_penalty
        return float(penalties + 2 * np.abs(self.costs).sum(axis=1).max())

    def transposed(self) -> "TourWeights":
        return self


@dataclass(eq=False, kw_only=True)
class TourDynamics(ContinuousDynamics):
    """Integrated by Euler's method, as the original was, with a gain that may rise over the first steps."""

    wanted_on: float
    """The number of units that the count's penalty asks for."""
    pairwise: bool
    """Whether a row's penalty is on pairs of units, as in 1985, or on its sum's distance from 1."""
    first_gain: float
    rising_steps: int
    substeps: int

    def __post_init__(self) -> None:
        super().__post_init__()
        self.settles_from = self.rising_steps

    @property
    def weights(self) -> TourWeights:
        return cast("TourWeights", super().weights)

    def gain_at(self, step: float) -> float:
        return float(self.first_gain * (self.units.gain / self.first_gain) ** min(1, step / max(1, self.rising_steps)))

    def advance(self, inner: Array, units: Array, held: Array | None, step: int) -> None:
        free, pace = slice(None) if len(units) == self.size else units, self.time_step / self.substeps
        for gain, next_gain in pairwise(self.gain_at(step + part / self.substeps) for part in range(self.substeps + 1)):
            # The inner state is gain × u, and u moves by pace × (net − θ − u).
            moved = self.weights.raw_sums(self.observed(inner))
            moved -= self.thresholds
            moved *= next_gain * pace
            moved += inner * (next_gain / gain * (1 - pace))
            inner[:, free] = moved[:, free]

    def energy_terms(self, states: Array) -> dict[str, Floats]:
        weights, grids = self.weights, states.reshape(*states.shape[:-1], *self.weights.costs.shape)
        squares, both = np.square(grids).sum(axis=(-1, -2)), (-1, -2)

        def spread(axis: int, penalty: float) -> Floats:
            sums = grids.sum(axis=axis)
            excess: Floats = (
                np.square(sums).sum(axis=-1) - squares if self.pairwise else np.square(sums - 1).sum(axis=-1)
            )
            return penalty / 2 * excess

        terms = {
            "each city once": spread(-1, weights.city_penalty),
            "one city at a time": spread(-2, weights.position_penalty),
        }
        if self.pairwise or weights.count_penalty:
            terms["units on"] = weights.count_penalty / 2 * np.square(grids.sum(axis=both) - self.wanted_on)
        if not self.pairwise:
            terms["undecided units"] = weights.self_weight / 2 * (grids.sum(axis=both) - squares)
        return terms | {
            "length" if self.pairwise else "shifted length": (weights.costs @ grids * np.roll(grids, 1, -1)).sum(
                axis=both
            )
        }

    def energy(self, states: Array, held: Array | None = None) -> Floats:
        """The sum of the terms, without the integral that a finite gain adds."""
        total: Floats = np.sum(list(self.energy_terms(states).values()), axis=0)
        return total
