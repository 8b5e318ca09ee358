"""The travelling salesman, on the net of Hopfield and Tank."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.tour import TourDynamics, TourWeights
from attractorlab.core.dynamics.weights import Projection
from attractorlab.core.models.problem import ProblemModel
from attractorlab.core.patterns.cities import Cities
from attractorlab.core.patterns.draws import Draws
from attractorlab.core.problems.problem import Problem
from attractorlab.core.problems.tour import Tour, TourProblem
from attractorlab.core.settings import catalogue
from attractorlab.core.settings.declaring import declared
from attractorlab.core.settings.kinds import Choice, Number
from attractorlab.core.units.grey import ContinuousUnits

# The default constants, for costs as ``_costs`` scales them.
PENALTY = 6.4
DECISIVENESS = 0.7
FIRST_GAIN, LAST_GAIN = 1.4, 12.5
RISE_TIME = 21.0
NOISE = 1.4
OFFSET = 0.36
_RISING_STEPS = 150


CONSTANTS = Choice(
    "constants",
    "Constants",
    "The defaults raise the gain slowly and nearly always give a tour. Those of 1985 often fail.",
    options={"annealed": "Rising gain", "1985": "As in 1985"},
)
_USUAL = {"annealed": (PENALTY, PENALTY, 0.0, 1.0), "1985": (500.0, 500.0, 200.0, 500.0)}
"""A, B, C and D."""


def _constant(name: str, label: str, meaning: str, place: int) -> Number:
    rising, original = (f"{values[place]:g}" for values in _USUAL.values())
    text = f"{meaning} Left empty, it is {rising} with the rising gain, and {original} with the constants of 1985."
    text += " The two use different scales, so choose the constants first."
    return Number(name, label, text, automatic="automatic", low=0, high=1e6)


CITY_PENALTY = _constant("city_penalty", "A, city", "The penalty for a city that is not visited exactly once.", 0)
POSITION_PENALTY = _constant("position_penalty", "B, position", "The penalty for two cities in one position.", 1)
COUNT_PENALTY = _constant("count_penalty", "C, count", "The penalty for too many or too few units on.", 2)
LENGTH_WEIGHT = _constant("length_weight", "D, length", "The weight of the tour's length in the energy.", 3)


@dataclass(eq=False, repr=False)
class TravellingSalesman(ProblemModel):
    """The travelling salesman on a continuous Hopfield net, with a unit for each city and position.

    E is D times the length Σ d_ab v_ai v_b,i+1, plus the penalties A for each city and B for each position that is not
    used exactly once, and C for the number of units that are on.

    Parameters
    ----------
    cities : array_like of shape (N, 2), or Cities
        Coordinates at any scale, or the result of ``read_cities``.

    References
    ----------
    Hopfield and Tank (1985), "Neural" computation of decisions in optimization problems, Biological Cybernetics 52.

    Examples
    --------
    >>> net = TravellingSalesman([[0, 0], [4, 3], [0, 3], [4, 0]])
    >>> net.tour(net.recall(seed=1).final).length
    14.0
    """

    key, label = "salesman", "Travelling salesman"
    summary = "A unit for each city and position. The energy is the length, plus penalties for broken rules."
    public = ("tour",)
    schedules = ("sync",)
    run_settings = (catalogue.MAX_STEPS,)

    cities: Cities | ArrayLike
    constants: str = declared(CONSTANTS, "annealed")
    city_penalty: float | None = declared(CITY_PENALTY, None)
    position_penalty: float | None = declared(POSITION_PENALTY, None)
    count_penalty: float | None = declared(COUNT_PENALTY, None)
    length_weight: float | None = declared(LENGTH_WEIGHT, None)

    def __post_init__(self) -> None:
        self.places = self.cities if isinstance(self.cities, Cities) else Cities.at(self.cities)
        if len(self.places) < 3:
            raise ValueError(f"A tour needs at least three cities, not {len(self.places)}. Add some.")
        super().__post_init__()

    @classmethod
    def unit_rule(cls, values: Mapping[str, Any]) -> ContinuousUnits:
        return ContinuousUnits("binary", 50.0 if values["constants"] == "1985" else LAST_GAIN, precision=1e-3)

    @classmethod
    def problem_of(cls, values: Mapping[str, Any], cities: Cities) -> Problem:
        return TourProblem(cities)

    @property
    def problem(self) -> TourProblem:
        return TourProblem(self.places)

    def _weights(self, a: float, b: float, c: float, d: float) -> TourWeights:
        distances, side = self.places.distances, len(self.places)
        if self.constants == "1985":  # for cities in a unit square, and with no weight from a unit to itself by A or B
            mean = distances.sum() / (side * (side - 1)) or 1.0
            return TourWeights(d * distances * _UNIT_SQUARE_MEAN / mean, a, b, c, a + b)
        return TourWeights(d * _costs(distances), a, b, c, DECISIVENESS)

    def _wire(self) -> None:
        side, span, units = len(self.places), slice(0, self.size), self.unit_rule(self.values)
        given, usual = (
            (self.city_penalty, self.position_penalty, self.count_penalty, self.length_weight),
            _USUAL[self.constants],
        )
        a, b, c, d = (default if value is None else value for value, default in zip(given, usual, strict=True))
        weights = self._weights(a, b, c, d)
        if self.constants == "1985":  # with n = 1.5 N and u₀ = 0.02
            wanted_on, bias, first_gain, rising = 1.5 * side, 0.0, units.gain, 0
            time_step, substeps = 1e-4, 10 * math.ceil(side / 10) ** 2
        else:
            wanted_on, bias, first_gain, rising = side, a + b - DECISIVENESS / 2, FIRST_GAIN, _RISING_STEPS
            time_step, substeps = RISE_TIME / _RISING_STEPS, 12
        self.blocks = {"W": weights}
        self.dynamics = TourDynamics(
            [Projection(weights, span, span)],
            np.full(side**2, -bias - c * wanted_on),
            units,
            time_step=time_step / max(1, weights.stiffness / self._weights(*usual).stiffness),
            wanted_on=wanted_on,
            pairwise=self.constants == "1985",
            first_gain=first_gain,
            rising_steps=rising,
            substeps=substeps,
        )

    def completed(self, state: Array, unknown: Array, seed: int, trial: int = 0) -> Array:
        """Every unit starts near 1/N, with the noise that makes one run differ from another."""
        noise = (0.1 if self.constants == "1985" else NOISE) * (2 * Draws(seed, trial, 6).uniform(self.size) - 1)
        return np.where(unknown, (1 + np.tanh(noise - np.log(len(self.places) - 1) / 2)) / 2, state)

    def tour(self, state: ArrayLike) -> Tour:
        """What a state says: whether it is ``valid``, its ``order`` and ``length``, or its ``fault``."""
        return self.problem.tour(self.read_states(state, "state"))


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
