"""The engine for nets of threshold units, whose runs are compiled."""

from abc import abstractmethod
from functools import cached_property

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.dynamics.dense import DenseDynamics
from attractorlab.core.dynamics.dynamics import Dynamics
from attractorlab.core.dynamics.feedback import FeedbackDynamics
from attractorlab.core.dynamics.threshold import ThresholdDynamics
from attractorlab.core.engine.endings import Batch, Ending, periods_of
from attractorlab.core.engine.engine import Engine
from attractorlab.core.engine.flip_log import DenseLog, ThresholdLog
from attractorlab.core.engine.grey_engine import GreyEngine, has_grey_kernels
from attractorlab.core.engine.log import Log
from attractorlab.core.engine.packing import (
    MOST_COMPILED_POWER,
    Packed,
    PackedDense,
    PackedFeedback,
    PackedNet,
    pack,
    pack_dense,
    pack_feedback,
)
from attractorlab.core.engine.plan import Plan
from attractorlab.core.engine.schedules import Order, Schedule
from attractorlab.core.engine.segments import USUAL_SWEEPS, run_plan
from attractorlab.core.engine.state_space import StateSpace
from attractorlab.core.engine.stepped import SteppedEngine
from attractorlab.core.engine.successors import Sweeper
from attractorlab.core.progress import on_all_cores, shares_of

_UNITS_WORTH_A_THREAD = 30_000
_UNITS_WORTH_COMPILING = 2000
_WANDERING_FACTOR = 8


class CompiledEngine(Engine):
    """Runs batches through the kernel, on all cores."""

    @property
    @abstractmethod
    def packed(self) -> Packed: ...

    @property
    def _work_a_sweep(self) -> int:
        return self.dynamics.size

    def settle_many(self, starts: Array, plan: Plan, kept: slice = slice(None)) -> Batch:
        net, count = self.packed, len(starts)
        batch = Batch(np.empty(starts[:, kept].shape, np.int64), np.empty(count, np.int64), np.empty(count, np.int64))

        def settle(rows: slice) -> None:
            states = starts[rows].copy()
            results = run_plan(net, states, plan.for_rows(rows))
            batch.final[rows] = states[:, kept]
            batch.steps[rows] = results[:, 1]
            batch.period[rows] = periods_of(results)
            # A cycle within one sweep has its flips for its period, and only a log counts those.
            for row in rows.start + np.flatnonzero((results[:, 0] == Ending.CYCLE) & (results[:, 2] == 1)):
                batch.period[row] = len(self.record(starts[row], plan.for_rows(slice(int(row), row + 1))).cycle_steps)

        # A warm run cannot end early.
        warm_sweeps = sum((each.stop - each.start) // each.schedule.sweep for each in plan.segments if each.warm)
        worth_a_thread = _UNITS_WORTH_A_THREAD // (self._work_a_sweep * (1 + warm_sweeps // USUAL_SWEEPS))
        on_all_cores(settle, shares_of(count, worth_a_thread))
        return batch


class ThresholdEngine(CompiledEngine):
    dynamics: ThresholdDynamics
    takes_temperature = True

    @cached_property
    def packed(self) -> PackedNet:
        return pack(self.dynamics)

    @property
    def _work_a_sweep(self) -> int:
        """A net whose weights are not symmetric seldom settles soon."""
        net = self.dynamics
        return net.size * (1 if net.symmetric or net.inputs.stop else _WANDERING_FACTOR)

    def record(self, start: Array, plan: Plan) -> ThresholdLog:
        return ThresholdLog(self.dynamics, self.packed, start, plan)

    def sweeper(self, space: StateSpace, schedule: Schedule, held: Array | None) -> Sweeper:
        from attractorlab.core.engine.census_kernels import sweep_codes

        net, free, base = self.dynamics, space.free, len(space.values)
        split = (len(free) + 1) // 2
        half, digit = np.divmod(np.arange(len(free)), max(1, split))
        places = np.stack([half, base**digit], axis=1)
        olds = space.values[np.arange(base**split) // places[:, 1:] % base].astype(np.int32)
        alone = np.zeros((len(free), net.size), np.int8)
        alone[np.arange(len(free)), free] = 1
        weights = net.raw_sums(alone)[:, free]
        totals = np.stack([weights[half == side].T @ olds[half == side] for side in (0, 1)], axis=1)
        others = space.template.copy()
        others[free] = 0
        totals[:, 1] += net.totals(others, held)[free, None]
        low, high = (bound[free] for bound in net.tie_band)
        order = np.searchsorted(free, schedule.units).astype(np.int32)
        ends = schedule.block_ends if schedule.pick is Order.BLOCKS else np.arange(1, len(order) + 1, dtype=np.int32)
        spacing = int(space.values[1] - space.values[0])
        return lambda codes, flips: sweep_codes(
            codes, flips, totals, olds, places, low, high, net.units.code, spacing, order, ends
        )


class DenseEngine(CompiledEngine):
    dynamics: DenseDynamics

    @cached_property
    def packed(self) -> PackedDense:
        return pack_dense(self.dynamics)

    @property
    def _work_a_sweep(self) -> int:
        return self.dynamics.size + self.dynamics.stored.patterns.size // (100 if self.dynamics.power else 2000)

    def record(self, start: Array, plan: Plan) -> DenseLog:
        return DenseLog(self.dynamics, self.packed, start, plan)


class FeedbackEngine(CompiledEngine):
    """Only large batches of single updates are worth the kernel. The rest are stepped."""

    dynamics: FeedbackDynamics

    @cached_property
    def packed(self) -> PackedFeedback:
        return pack_feedback(self.dynamics)

    @property
    def _work_a_sweep(self) -> int:
        return self.packed.into.size // 8 + 1

    def record(self, start: Array, plan: Plan) -> Log:
        return SteppedEngine(self.dynamics).record(start, plan)

    def settle_many(self, starts: Array, plan: Plan, kept: slice = slice(None)) -> Batch:
        if plan.schedule.singly and starts.size >= _UNITS_WORTH_COMPILING:
            return super().settle_many(starts, plan, kept)
        return SteppedEngine(self.dynamics).settle_many(starts, plan, kept)


def engine_for(dynamics: Dynamics) -> Engine:
    """The fastest engine that can run these dynamics."""
    if isinstance(dynamics, ThresholdDynamics):
        return ThresholdEngine(dynamics)
    if isinstance(dynamics, DenseDynamics) and (dynamics.power or 0) <= MOST_COMPILED_POWER:
        return DenseEngine(dynamics)
    if isinstance(dynamics, FeedbackDynamics) and len(dynamics.paths[0].stack) == 2:
        return FeedbackEngine(dynamics)
    return GreyEngine(dynamics) if has_grey_kernels(dynamics) else SteppedEngine(dynamics)
