"""The cities of a travelling-salesman problem."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.arrays import Floats, frozen
from attractorlab.core.patterns.coding import numeric
from attractorlab.core.patterns.draws import Draws

MAX_CITIES = 64


def require_few_cities(count: int) -> None:
    if count > MAX_CITIES:
        raise ValueError(f"There are {count:,} cities, and the limit is {MAX_CITIES}: N cities need N² units.")


@dataclass(frozen=True, eq=False)
class Cities:
    """The cities of a travelling salesman. Make them with ``Cities.at``, ``Cities.scattered`` or ``read_cities``.

    Parameters
    ----------
    points : ndarray, shape (N, 2)
        Their places on the map.
    distances : ndarray, shape (N, N)
    rule : str
        How the distances were measured: in straight lines between the points, or by a TSPLIB rule.
    account : tuple of str
        A sentence on each part of their file that was not read as data.

    Examples
    --------
    >>> Cities.at([[0, 0], [3, 0], [3, 4]]).length([0, 1, 2])
    12.0
    """

    points: Floats
    distances: Floats
    rule: str = "straight"
    account: tuple[str, ...] = ()

    @classmethod
    def at(cls, points: ArrayLike) -> "Cities":
        """At these (N, 2) coordinates, with straight lines between them."""
        places = numeric(points, "cities").astype(np.float64)
        if places.ndim != 2 or places.shape[1] != 2:
            raise ValueError(f"Each city needs two coordinates, x and y, but the cities' shape is {places.shape}.")
        require_few_cities(len(places))
        if np.abs(places).max(initial=0) > 1e100:
            raise ValueError("A city's coordinate is larger than 1e100. Scale them down.")
        offsets = places[:, None] - places
        return cls(frozen(places), frozen(np.hypot(offsets[..., 0], offsets[..., 1])))

    @classmethod
    def scattered(cls, count: int, seed: int) -> "Cities":
        """At random in the unit square."""
        require_few_cities(count)
        return cls.at(Draws(seed, 7).uniform(count, 2).round(3))

    def __len__(self) -> int:
        return len(self.points)

    def length(self, order: Sequence[int]) -> float:
        """Of the closed tour through these cities, numbered from 0, in the cities' own units."""
        if sorted(order) != list(range(len(self))):
            count = f", but this one names {len(order):,}" if len(order) != len(self) else ""
            raise ValueError(f"A tour must name each of the {len(self)} cities once{count}.")
        return float(self.distances[order, np.roll(order, 1)].sum())
