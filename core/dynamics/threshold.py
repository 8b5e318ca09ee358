"""Nets of threshold units, which run on the compiled engine."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics import packing
from attractorlab.core.dynamics.flip_log import FlipLog, run_leg
from attractorlab.core.dynamics.log import Batch, Ending, periods_of
from attractorlab.core.dynamics.plan import Plan
from attractorlab.core.dynamics.units import UnitRule, decide
from attractorlab.core.dynamics.wired import Wired
from attractorlab.core.progress import CORES, on_all_cores, slices

_UNITS_WORTH_A_THREAD = 40_000
_USUAL_SWEEPS = 4
_ROUNDING = 2.0**-50


@dataclass(eq=False, kw_only=True)
class ThresholdNet(Wired):
    rule: UnitRule
    form: packing.Form | None = None
    """Left as None, the faster form is chosen. All forms give the same runs."""

    @cached_property
    def _slack(self) -> Floats:
        slack = np.zeros(self.size)
        for projection in self.projections:
            slack[projection.target] = projection.weights.slack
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
        small_rule = UnitRule(*map(np.int8, self.rule))  # type: ignore[arg-type]  # keeps the arrays in int8
        wanted: Array = decide(self.totals(states, held), *self.tie_band, states, small_rule)
        wanted[..., self.inputs] = states[..., self.inputs]
        return wanted

    def unit_update(self, state: Array, held: Array | None, unit: int) -> tuple[float, float, float]:
        """From the unit's own column, where whole weights make that exact: O(n) in place of O(n·P)."""
        projection = self.projection_into(unit)
        if projection is None or not projection.weights.whole:
            return super().unit_update(state, held, unit)
        raw = projection.weights.raw_column(unit - projection.target.start) @ state[projection.source].astype(
            np.float64
        )
        total, (low, high) = raw + (0 if held is None else held[unit] * self.divisor), self.tie_band
        net = self.net_of_totals(np.array([total]), np.array([unit]))[0]
        return net, self.thresholds[unit], decide(total, low[unit], high[unit], int(state[unit]), self.rule)

    def energy_change(self, state: Array, held: Array | None, unit: int, new: float) -> float:
        if not self.symmetric:
            return super().energy_change(state, held, unit, new)
        (net, threshold, _), change = self.unit_update(state, held, unit), float(new - state[unit])
        return float(
            -self.energy_factor * change * (net - threshold + change * self.raw_diagonal[unit] / self.divisor / 2)
        )

    def ties(self, states: Array, held: Array | None = None) -> Array:
        tied: Array = self.net_input(states, held) == self.thresholds
        tied[..., self.inputs] = False
        return tied

    @cached_property
    def packed(self) -> packing.PackedNet:
        form = packing.choose_form(self.projections) if self.form is None else self.form
        return packing.PackedNet(
            *packing.pack_rows(self.projections, self.size, form),
            *packing.pack_factors(self.projections, self.size, form),
            self.raw_diagonal,
            # Only the energy needs the transposed sums.
            bool(self.symmetric or not self.has_energy),
            self.inputs.stop == 0,
            *self.tie_band,
            self.divisor,
            self.rule,
        )

    @cached_property
    def packed_as_overlaps(self) -> packing.PackedNet:
        return replace(self, form=packing.Form.OVERLAPS).packed

    def record(self, start: Array, plan: Plan) -> FlipLog:
        return FlipLog(self, start, plan)

    def settle_many(self, starts: Array, plan: Plan, kept: slice = slice(None)) -> Batch:
        net, count = self.packed, len(starts)
        batch = Batch(np.empty(starts[:, kept].shape, np.int64), np.empty(count, np.int64), np.empty(count, np.int64))

        def settle(rows: slice) -> None:
            states = starts[rows].copy()
            held = states.copy() if plan.hold_cue else None
            results = np.zeros((1, 5), np.int64)
            for leg in plan.legs:
                results = run_leg(
                    net, states, held, leg, plan, first_trial=plan.trial + rows.start, last_flips=results[:, 4]
                )
            batch.final[rows] = states[:, kept]
            batch.steps[rows] = results[:, 1]
            batch.period[rows] = periods_of(results)
            # A cycle within one sweep has its flips for its period, and only a log counts those.
            for row in rows.start + np.flatnonzero((results[:, 0] == Ending.CYCLE) & (results[:, 2] == 1)):
                batch.period[row] = len(
                    self.record(starts[row], replace(plan, trial=plan.trial + int(row))).cycle_steps
                )

        warm_steps = sum(leg.stop - leg.start for leg in plan.legs if leg.temperatures.any())  # these cannot end early
        worth_a_thread = _UNITS_WORTH_A_THREAD // (self.size + warm_steps // _USUAL_SWEEPS)
        on_all_cores(settle, slices(count, max(1, worth_a_thread, -(-count // (2 * CORES)))))
        return batch
