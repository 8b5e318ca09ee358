"""Nets of threshold units, whose ties are decided on exact sums."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.weighted import WeightedDynamics
from attractorlab.core.units.threshold import ThresholdUnits
from attractorlab.core.units.unit_rule import Update

_ROUNDING = 2.0**-50


@dataclass(eq=False)
class ThresholdDynamics(WeightedDynamics):
    units: ThresholdUnits

    @cached_property
    def _slack(self) -> Floats:
        slack = np.zeros(self.thresholds.shape)
        for projection in self.projections:
            slack[..., projection.target] = projection.weights.slack
        return slack

    @cached_property
    def tie_band(self) -> tuple[Floats, Floats]:
        """The raw totals that count as equal to the threshold. θ × divisor is itself rounded, hence its share."""
        level = self.thresholds * self.divisor
        width = self._slack + np.abs(level) * _ROUNDING
        return level - width, level + width

    def totals(self, states: Array, held: Array | None) -> Floats:
        sums = self.raw_sums(states)
        return sums if held is None else sums + held * self.divisor

    def net_of_totals(self, totals: Floats, units: Array | slice = slice(None)) -> Floats:
        """Raw totals as net inputs, in which a tie reads exactly as the threshold."""
        low, high = self.tie_band
        return np.where((totals >= low[units]) & (totals <= high[units]), self.thresholds[units], totals / self.divisor)

    def net_input(self, states: Array, held: Array | None = None) -> Floats:
        return self.net_of_totals(self.totals(states, held))

    def respond(self, states: Array, held: Array | None = None) -> Array:
        return self._response_to(self.totals(states, held), states)

    def _response_to(self, totals: Floats, states: Array) -> Array:
        wanted = self.units.update_in_band(totals, *self.tie_band, states)
        wanted[..., self.inputs] = states[..., self.inputs]
        return wanted

    def response_and_ties(self, states: Array) -> tuple[Array, Array]:
        totals = self.totals(states, None)
        return self._response_to(totals, states), self._ties_of(totals)

    def unit_update(self, state: Array, held: Array | None, unit: int) -> Update:
        """From the unit's own column, where whole weights make that exact: O(n) in place of O(n·P)."""
        projection = self.projection_into(unit)
        if projection is None or not projection.weights.whole:
            return super().unit_update(state, held, unit)
        raw = projection.weights.raw_column(unit - projection.target.start) @ state[projection.source].astype(
            np.float64
        )
        one = slice(unit, unit + 1)
        net = self.net_of_totals(np.array([raw + (0 if held is None else held[unit] * self.divisor)]), one)
        new = self.units.update(net, self.thresholds[one], state[one])
        return Update(state, net[0], self.thresholds[unit], state[unit], new[0])

    def energy_change(self, state: Array, held: Array | None, unit: int, new: float) -> float:
        if not self.symmetric:
            return super().energy_change(state, held, unit, new)
        update, change = self.unit_update(state, held, unit), float(new - state[unit])
        return float(
            -self.energy_factor
            * change
            * (update.net - update.threshold + change * self.raw_diagonal[unit] / self.divisor / 2)
        )

    def ties(self, states: Array, held: Array | None = None) -> Array:
        return self._ties_of(self.totals(states, held))

    def _ties_of(self, totals: Floats) -> Array:
        low, high = self.tie_band
        tied: Array = (low <= totals) & (totals <= high)
        tied[..., self.inputs] = False
        return tied

    def step_energy(self, before: Array, after: Array, held: Array | None) -> Floats:
        """−y(t) W y(t−1)ᵀ + (θ − x)·(y(t) + y(t−1)), halved like E. It never rises where W is symmetric."""
        return self.energy_from(
            (self.raw_sums(before) * after).sum(axis=-1), (before + after) @ self.unit_costs(held) / 2
        )
