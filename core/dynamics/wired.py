"""What nets of directly joined units share: sums, terms and the quadratic energy."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.log import Dynamics, Terms
from attractorlab.core.dynamics.weights import Projection


@dataclass(eq=False)
class Wired(Dynamics):
    """Units joined by projections. A unit that no projection reaches is an input, and keeps its value."""

    projections: Sequence[Projection]
    thresholds: Floats
    energy_factor: float = 1.0

    def __post_init__(self) -> None:
        self.size = len(self.thresholds)
        self.divisor = float(self.projections[0].weights.divisor)
        self.inputs = slice(min(projection.target.start for projection in self.projections))
        self.has_energy = self.inputs.stop == 0

    @cached_property
    def symmetric(self) -> bool:
        return self.inputs.stop == 0 and (len(self.projections) == 2 or self.projections[0].weights.symmetric)

    @cached_property
    def raw_diagonal(self) -> Floats:
        first = self.projections[0]
        return first.weights.raw_diagonal().astype(np.float64) if first.source == first.target else np.zeros(self.size)

    def raw_sums(self, states: Array) -> Floats:
        sums = np.zeros(states.shape)
        for projection in self.projections:
            sums[..., projection.target] = projection.weights.raw_sums(states[..., projection.source])
        return sums

    def links(self) -> Floats:
        """The weights between all the units, of whichever layer, as one square matrix."""
        links = np.zeros((self.size, self.size))
        for projection in self.projections:
            links[projection.source, projection.target] = projection.weights.matrix
        return links

    def projection_into(self, unit: int) -> Projection | None:
        return next((p for p in self.projections if p.target.start <= unit < p.target.stop), None)

    def terms(self, state: Array, unit: int) -> Terms:
        if (projection := self.projection_into(unit)) is None:
            return Terms(np.empty(0), np.empty(0))
        weights = projection.weights.raw_column(unit - projection.target.start) / self.divisor
        return Terms(state[projection.source], weights, projection.source.start)

    def unit_costs(self, held: Array | None) -> Floats:
        """θ − x: the energy's linear term for each unit."""
        return self.thresholds if held is None else self.thresholds - held

    def pair_sum(self, states: Array) -> Floats:
        pairs: Floats = (self.raw_sums(states) * states).sum(axis=-1)
        return pairs

    def energy_from(self, pair_sum: Floats, linear: Floats) -> Floats:
        return self.energy_factor * (linear - pair_sum / (2 * self.divisor))

    def energy(self, states: Array, held: Array | None = None) -> Floats:
        if not self.has_energy:
            return super().energy(states, held)
        return self.energy_from(self.pair_sum(states), (states * self.unit_costs(held)).sum(axis=-1))
