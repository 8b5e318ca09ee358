"""The engine for weighted nets of grey units. Kernels take its runs to their fixed points, and leave it any cycle."""

import math
from functools import cached_property

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.continuous import ContinuousDynamics, cannot_integrate
from attractorlab.core.dynamics.dynamics import Dynamics
from attractorlab.core.dynamics.weighted import WeightedDynamics
from attractorlab.core.engine import grey_kernels
from attractorlab.core.engine.endings import Ending
from attractorlab.core.engine.grey_kernels import FAILED, UNDECIDED, PackedGrey, members
from attractorlab.core.engine.key_frames import KeyFrames
from attractorlab.core.engine.plan import Plan
from attractorlab.core.engine.schedules import Order
from attractorlab.core.engine.stepped import MOST_LOGGED_STEPS, SteppedEngine, probe_for
from attractorlab.core.progress import checkpoint, current_task, on_all_cores, shares_of, slices
from attractorlab.core.units.grey import GreyUnits

_MOST_UNITS_STEPPED = 12
"""A net this small is run in NumPy, so that a first example never waits for the compiler."""
_LARGEST_MATRIX = 2**24
_UNITS_WORTH_A_THREAD = 3000
_FLOWING_FACTOR = 20
"""About how much longer a run takes in continuous time."""


def has_grey_kernels(net: Dynamics) -> bool:
    """Whether they can run it, and are worth it."""
    if type(net) not in (WeightedDynamics, ContinuousDynamics) or net.size <= _MOST_UNITS_STEPPED:
        return False
    fits = math.prod(net.projections[0].weights.shape) <= _LARGEST_MATRIX
    return fits and isinstance(net.units, GreyUnits) and net.units.code is not None


class GreyEngine(SteppedEngine):
    dynamics: WeightedDynamics

    @cached_property
    def _in_blocks(self) -> PackedGrey:
        """For steps of whole layers, which need no matrix where there are few patterns."""
        net = self.dynamics
        products = [(each, outer) for each in net.projections if (outer := each.weights.by_pattern())]
        count = sum(outer.sources.shape[-2] for _, outer in products)
        if not 0 < 3 * count < net.size:
            return self._with_matrix
        packed = self._empty(patterns=count)
        for (each, outer), rows in zip(products, slices(count, count // len(products)), strict=True):
            packed.factors[:, 0, rows, each.source] = outer.sources
            packed.factors[:, 1, rows, each.target] = outer.targets / net.divisor
            packed.removed[:, each.target] = outer.removed_diagonal / net.divisor
        return packed

    @cached_property
    def _with_matrix(self) -> PackedGrey:
        projections = self.dynamics.projections
        packed = self._empty(sources=max(each.weights.shape[0] for each in projections))
        for each in projections:
            packed.incoming[:, each.target, : each.weights.shape[0]] = each.weights.block().mT
            packed.sources[each.target] = each.source.start, each.weights.shape[0]
        return packed

    def _empty(self, *, patterns: int = 0, sources: int = 0) -> PackedGrey:
        """The net or the stack, with room for so many patterns, or for weights from so many sources."""
        net, thresholds = self.dynamics, np.array(self.dynamics.thresholds, order="C", ndmin=2)
        assert isinstance(net.units, GreyUnits)
        assert net.units.code is not None
        return PackedGrey(
            incoming=np.zeros((*thresholds.shape, sources)),
            factors=np.zeros((len(thresholds), 2, patterns, net.size)),
            removed=np.zeros(thresholds.shape),
            thresholds=thresholds,
            sources=np.zeros((net.size, 2), np.int64),
            units=net.units.code,
            time_step=float(net.time_step) if isinstance(net, ContinuousDynamics) else 0.0,
        )

    def _for_blocks_of(self, fewest_units: int) -> PackedGrey:
        return self._in_blocks if fewest_units > 1 or self.dynamics.units.continuous_time else self._with_matrix

    def _cues(self, held: Array | None) -> Floats:
        return np.zeros((1, self.dynamics.size)) if held is None else np.array(held, np.float64)

    def advance(self, inner: Array, units: Array, held: Array | None, step: int, response: Array | None = None) -> None:
        net, halt = self._for_blocks_of(len(units)), current_task().halt
        if not grey_kernels.take_step(net, inner, self._cues(held), np.array(units, np.int32), halt):
            raise cannot_integrate()
        checkpoint()

    def settle(self, final: Array, plan: Plan, frames: KeyFrames | None = None) -> Array:
        schedule, segment = plan.schedule, plan.segments[0]
        blocks = np.diff(schedule.block_ends, prepend=0) if schedule.pick is Order.BLOCKS else np.ones(1, np.int64)
        plain = len(plan.segments) == 1 and schedule.pick is not Order.MANUAL and len(schedule.units)
        if not plain or (schedule.pick is Order.BLOCKS and blocks.min() == 1):
            return super().settle(final, plan, frames)
        net, dynamics = self._for_blocks_of(blocks.min()), self.dynamics
        inner, results = dynamics.inner(final), np.zeros((len(final), 3), np.int64)
        cycles = schedule.deterministic and not dynamics.units.continuous_time and not plan.one_pass
        probe = probe_for(dynamics.size) if cycles else np.empty(0)
        stop = min(segment.stop, MOST_LOGGED_STEPS) if frames else segment.stop
        states, spacing, sizes = frames.room_for(stop) if frames else (np.empty((0, 0)), 1, np.empty(0))

        def run(rows: slice) -> None:
            own, nets = plan.for_rows(rows), members(net, rows) if len(net.thresholds) > 1 else net
            grey_kernels.run_rows(
                nets, inner[rows], self._cues(final[rows] if plan.hold_cue else None), int(schedule.pick),
                schedule.units, schedule.block_ends, stop, plan.owed_steps(segment), own.seeds, own.trial,
                probe, states, spacing, sizes, current_task().halt, results[rows],
            )  # fmt: skip
            checkpoint()

        worth_a_thread = _UNITS_WORTH_A_THREAD // (dynamics.size * (_FLOWING_FACTOR if net.time_step else 1))
        on_all_cores(run, shares_of(len(final), worth_a_thread))
        if (results[:, 0] == FAILED).any():
            raise cannot_integrate()
        decided = results[:, 0] != UNDECIDED
        final[decided] = dynamics.observed(inner[decided])
        if frames and decided[0]:
            frames.take(states, spacing, sizes, int(results[0, 1]))
            if results[0, 0] == Ending.OPEN and stop < segment.stop:
                results[0, 0] = Ending.LOG_FULL
        if not decided.all():  # only a fixed order can cycle, so the rows' trials do not matter
            rest = final[~decided]
            results[~decided] = SteppedEngine.settle(self.for_rows(~decided), rest, plan, frames)
            final[~decided] = rest
        return results

    def rows_at_once(self, plan: Plan) -> int:
        return 2**12 if len(plan.segments) == 1 else super().rows_at_once(plan)
