"""Nets of directly joined units, under any unit rule: sums, terms and the quadratic energy."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.dynamics import Dynamics, Terms
from attractorlab.core.dynamics.weights import Projection, Weights
from attractorlab.core.units.unit_rule import UnitRule

_LARGEST_MATRIX_FOR_COLUMNS = 2**24


@dataclass(eq=False)
class WeightedDynamics(Dynamics):
    """Units joined by projections. A unit that no projection reaches is an input, and keeps its value.

    A stack has weights and a row of thresholds for each net.
    """

    projections: Sequence[Projection] = field()
    thresholds: Floats
    units: UnitRule
    energy_factor: float = 1.0

    def __post_init__(self) -> None:
        self.size = self.thresholds.shape[-1]
        self.divisor = float(self.weights.divisor)
        self.inputs = slice(min(projection.target.start for projection in self.projections))

    @cached_property
    def has_energy(self) -> bool:
        return self.inputs.stop == 0 and self.units.has_energy and (not self.units.grey or self.symmetric)

    @property
    def weights(self) -> Weights:
        """Those from the first layer. Any that lead back to it are their transpose."""
        return self.projections[0].weights

    def with_weights(self, weights: Weights, thresholds: Floats) -> Self:
        """The same units and layers on other weights."""
        first, *back = self.projections
        projections = [replace(first, weights=weights), *(replace(each, weights=weights.transposed()) for each in back)]
        return replace(self, projections=projections, thresholds=thresholds)

    def members(self, rows: Array | slice | int) -> Self:
        if self.thresholds.ndim == 1:
            return self
        return self.with_weights(self.weights.members(rows), self.thresholds[rows])

    @cached_property
    def symmetric(self) -> bool:
        return self.inputs.stop == 0 and (len(self.projections) == 2 or self.weights.symmetric)

    @cached_property
    def raw_diagonal(self) -> Floats:
        first = self.projections[0]
        return first.weights.raw_diagonal().astype(np.float64) if first.source == first.target else np.zeros(self.size)

    def raw_sums(self, states: Array) -> Floats:
        sums = np.zeros(states.shape)
        for projection in self.projections:
            sums[..., projection.target] = projection.weights.raw_sums(states[..., projection.source])
        return sums

    def net_input(self, states: Array, held: Array | None = None) -> Floats:
        # Grey states go row by row: a matrix product rounds differently in a batch, and a chaotic run would show it.
        sums = self.raw_sums(states[..., None, :])[..., 0, :] if self.units.grey else self.raw_sums(states)
        return sums / self.divisor + (0 if held is None else held)

    def respond(self, states: Array, held: Array | None = None) -> Array:
        wanted = super().respond(states, held)
        wanted[..., self.inputs] = states[..., self.inputs]
        return wanted

    def advance(self, inner: Array, units: Array, held: Array | None, step: int) -> None:
        projection = self.projection_into(units[0]) if len(units) == 1 else None
        if projection is None or math.prod(projection.weights.shape) > _LARGEST_MATRIX_FOR_COLUMNS:
            super().advance(inner, units, held, step)
            return
        column = projection.weights.matrix[:, units[0] - projection.target.start]
        net = (inner[:, projection.source] * column).sum(axis=1, keepdims=True) + (
            0 if held is None else held[:, units]
        )
        inner[:, units] = self.units.update(net, self.units.thresholds(self.thresholds[units], inner), inner[:, units])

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
        return self.energy_from(
            self.pair_sum(states), (states * self.unit_costs(held)).sum(axis=-1) + self.units.energy(states)
        )
