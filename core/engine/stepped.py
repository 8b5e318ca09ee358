"""The engine for any dynamics, which steps a whole batch of states at a time in NumPy."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from attractorlab.core import limits
from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.dynamics import Dynamics
from attractorlab.core.engine.endings import Batch, Ending, periods_of
from attractorlab.core.engine.engine import Engine
from attractorlab.core.engine.log import Log, sweep_order
from attractorlab.core.engine.plan import Plan
from attractorlab.core.engine.schedules import Order, Segment
from attractorlab.core.patterns.draws import Draws
from attractorlab.core.progress import checkpoint, report, slices

LONGEST_PERIOD = 4096
_APART = 1e5
"""A cycle's states differ by this many tolerances, or a slowly dying oscillation would pass for one."""
_FRAME_BYTES = limits.LOG_BYTES // 4
_MOST_STEPS = limits.LOG_BYTES // 64
_BATCH_VALUES = 2**22


class SteppedEngine(Engine):
    def record(self, start: Array, plan: Plan) -> "FrameLog":
        return FrameLog(self.dynamics, start, plan)

    def settle_many(self, starts: Array, plan: Plan, kept: slice = slice(None)) -> Batch:
        final = starts.copy()
        results = np.empty((len(starts), 3), np.int64)
        alike = all(segment.schedule.deterministic for segment in plan.segments)
        for rows in slices(
            len(starts), max(1, _BATCH_VALUES // max(self.dynamics.size, LONGEST_PERIOD)) if alike else 1
        ):
            results[rows] = settle(self.dynamics, final[rows], replace(plan, trial=plan.trial + rows.start))
        period = periods_of(results)
        return Batch(final[:, kept].astype(np.result_type(final, np.int64)), period, results[:, 1])


def walk(
    net: Dynamics, inner: Array, held: Array | None, segment: Segment, plan: Plan, start: int, stop: int
) -> Iterator[Array]:
    """Update ``inner`` in place, and yield each row's largest change at each step."""
    schedule = segment.schedule
    order: Any = schedule.blocks() if schedule.pick is Order.BLOCKS else None
    for step in range(start, stop):
        checkpoint()
        place = (step - segment.origin) % schedule.sweep
        if schedule.pick is not Order.BLOCKS and (place == 0 or order is None):
            order = sweep_order(segment, plan, step - place)[:, None]
        units = order[place] if order is not None and len(order) else schedule.units
        old = net.observed(inner)[:, units]
        if segment.forced:
            net.put(inner, units, 1 + net.units.off - old)
        elif len(units):
            net.advance(inner, units, held, step)
        yield np.abs(net.observed(inner)[:, units] - old).max(axis=1, initial=0)


def settle(net: Dynamics, final: Array, plan: Plan, watch: Callable[[Array, float], None] | None = None) -> Array:
    """Run each row of ``final`` in place. Returns each one's ending, steps and period in sweeps."""
    results = np.zeros((len(final), 3), np.int64)
    rows, inner, held = np.arange(len(final)), net.inner(final), final.copy() if plan.hold_cue else None
    last_change = np.zeros(len(final), np.int64)
    for segment in plan.segments:
        schedule, step, may_end = segment.schedule, segment.start, segment is plan.segments[-1]
        cycles = may_end and not net.units.continuous_time and schedule.deterministic and not plan.one_pass
        repeats = _Repeats(net, segment, plan, len(final)) if cycles else None
        owed = plan.owed_steps(segment)
        last_change[:] = np.maximum(last_change, owed)
        while len(rows):
            states = final[rows] = net.observed(inner)
            results[rows, 1] = step
            if may_end and step >= net.settles_from:
                fixed: Any = ~net.units.differ(net.respond(states, held), states)[:, schedule.units].any(axis=1)
                fixed &= step >= owed
                periods = np.zeros(len(rows), np.int64)
                if repeats and (step - segment.origin) % schedule.sweep == 0:
                    periods = repeats.periods(rows, states, held, ~fixed)
                going = ~fixed & (periods == 0)
                if not going.all():
                    results[rows, 0], results[rows, 2] = fixed * Ending.FIXED + (periods > 0) * Ending.CYCLE, periods
                    results[rows[fixed], 1] = last_change[rows[fixed]]
                    rows, inner, held = rows[going], inner[going], None if held is None else held[going]
            if step >= segment.stop or not len(rows):
                break
            if watch and step >= _MOST_STEPS:
                results[rows, 0] = Ending.LOG_FULL
                return results
            report("Running", step / segment.stop)
            end = min(segment.stop, step + schedule.sweep - (step - segment.origin) % schedule.sweep)
            latest = last_change[rows]
            for change in walk(net, inner, held, segment, plan, step, end):
                step += 1
                latest[change > 0] = step
                if watch:
                    watch(inner[0], float(change[0]))
            last_change[rows] = np.maximum(last_change[rows], latest)
    return results


class _Repeats:
    """Finds states that return. One number for each sweep suggests a repeat, and going round once more proves it."""

    def __init__(self, net: Dynamics, segment: Segment, plan: Plan, count: int) -> None:
        self._net, self._leg, self._plan = net, segment, plan
        self._probe = Draws(0).uniform(net.size) / net.size
        self._history = np.empty(
            (min(LONGEST_PERIOD, (segment.stop - segment.start) // segment.schedule.sweep + 1), count)
        )
        self._sweeps = 0

    def periods(self, rows: Array, states: Array, held: Array | None, moving: Array) -> Array:
        marks, ring = (states * self._probe).sum(axis=1), len(self._history)
        close = (np.abs(self._history[: min(self._sweeps, ring), rows] - marks) <= self._net.units.tolerance) & moving
        periods = np.zeros(len(rows), np.int64)
        for row in np.flatnonzero(close.any(axis=0)):
            longest = int(((self._sweeps - 1 - np.flatnonzero(close[:, row])) % ring).min()) + 1
            periods[row] = self._proved(states[row : row + 1], None if held is None else held[row : row + 1], longest)
        self._history[self._sweeps % ring, rows] = marks
        self._sweeps += 1
        return periods

    def _proved(self, state: Array, held: Array | None, sweeps: int) -> int:
        net, segment, inner = self._net, self._leg, self._net.inner(state)
        for period in range(1, sweeps + 1):
            largest = np.max(
                list(
                    walk(net, inner, held, segment, self._plan, segment.origin, segment.origin + segment.schedule.sweep)
                )
            )
            gap = np.abs(net.observed(inner) - state).max()
            if gap <= _APART * net.units.tolerance:
                return period if gap <= net.units.tolerance and largest > _APART * net.units.tolerance else 0
        return 0


class FrameLog(Log):
    """Keeps key frames within a byte budget, thinning them as the run grows, and replays between them."""

    def __init__(self, dynamics: Dynamics, start: Array, plan: Plan) -> None:
        super().__init__(dynamics, start, plan)
        self._frames, self._spacing, self._sizes = [dynamics.inner(start[None])[0]], 1, [0.0]
        final = start[None].copy()
        ending, self.steps, self.period_in_sweeps = settle(dynamics, final, plan, self._keep)[0].tolist()
        self.final, self.ending = final[0], Ending(ending)
        self._recent = 0, self._frames[0]

    def _keep(self, inner: Array, change: float) -> None:
        if len(self._sizes) % self._spacing == 0:
            self._frames.append(inner.copy())
            if len(self._frames) * (inner.nbytes + 128) > _FRAME_BYTES:
                self._frames, self._spacing = self._frames[::2], 2 * self._spacing
        self._sizes.append(change)

    def state(self, step: int) -> Array:
        at, frame = step - step % self._spacing, self._frames[step // self._spacing]
        recent = self._recent
        if at < recent[0] <= step:
            at, frame = recent
        inner, held = frame[None].copy(), None if self.held is None else self.held[None]
        for segment in self.plan.segments if at < step else ():
            for _ in walk(
                self.dynamics, inner, held, segment, self.plan, max(at, segment.start), min(step, segment.stop)
            ):
                pass
        self._recent = step, inner[0]
        state: Array = self.dynamics.observed(inner)[0].astype(self.start.dtype)
        return state

    @cached_property
    def _change_by_step(self) -> Floats:
        return np.array(self._sizes[: self.steps + 1])

    @cached_property
    def changes(self) -> Array:
        return np.flatnonzero(self._change_by_step)

    def change_sizes(self, steps: Array) -> Floats:
        if self.dynamics.units.grey:
            return self._change_by_step[steps]
        return np.array([np.count_nonzero(self.state(max(0, step - 1)) != self.state(step)) for step in steps], float)
