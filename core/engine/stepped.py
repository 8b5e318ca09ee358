"""The engine for any dynamics, which steps a whole batch of states at a time in NumPy."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any, Self

import numpy as np

from attractorlab.core import limits
from attractorlab.core.arrays import Array, Floats, as_span
from attractorlab.core.engine.endings import APART, LONGEST_PERIOD, Batch, Ending, periods_of
from attractorlab.core.engine.engine import Engine
from attractorlab.core.engine.key_frames import KeyFrames
from attractorlab.core.engine.log import Log, sweep_orders
from attractorlab.core.engine.plan import Plan
from attractorlab.core.engine.schedules import Order, Segment
from attractorlab.core.engine.skipping import skip_through
from attractorlab.core.patterns.draws import Draws
from attractorlab.core.progress import checkpoint, report, slices

MOST_LOGGED_STEPS = limits.LOG_BYTES // 64
_BATCH_VALUES = 2**22


@cache
def probe_for(size: int) -> Floats:
    """A state's product with it marks that state."""
    return Draws(0).uniform(size) / size


class SteppedEngine(Engine):
    def record(self, start: Array, plan: Plan) -> "FrameLog":
        return FrameLog(self, start, plan)

    def for_rows(self, rows: Array | slice) -> Self:
        """The engine for those rows of a batch, which is another one only for a stack of nets."""
        nets = self.dynamics.members(rows)
        return self if nets is self.dynamics else type(self)(nets)

    def rows_at_once(self, plan: Plan) -> int:
        """Rows of grey units go together only if they update the same units."""
        alike = not self.dynamics.units.grey or all(segment.schedule.deterministic for segment in plan.segments)
        return max(1, _BATCH_VALUES // max(self.dynamics.size, LONGEST_PERIOD)) if alike else 1

    def settle_many(self, starts: Array, plan: Plan, kept: slice = slice(None)) -> Batch:
        final, results = starts.copy(), np.empty((len(starts), 3), np.int64)
        for rows in slices(len(starts), self.rows_at_once(plan)):
            results[rows] = self.for_rows(rows).settle(final[rows], plan.for_rows(rows))
        return Batch(final[:, kept].astype(np.result_type(final, np.int64)), periods_of(results), results[:, 1])

    def advance(self, inner: Array, units: Array, held: Array | None, step: int, response: Array | None = None) -> None:
        """Update these units of each row in place. The ``response`` of the whole net may be known already."""
        if response is None or self.dynamics.units.continuous_time:
            self.dynamics.advance(inner, units, held, step)
        else:
            inner[:, as_span(units)] = response[:, as_span(units)]

    def walk(
        self,
        inner: Array,
        held: Array | None,
        segment: Segment,
        plan: Plan,
        start: int,
        stop: int,
        response: Array | None = None,
    ) -> Iterator[Array]:
        """Update ``inner`` in place, and yield each row's largest change at each step."""
        net, schedule = self.dynamics, segment.schedule
        order: Any = schedule.blocks() if schedule.pick is Order.BLOCKS else None
        for step in range(start, stop):
            checkpoint()
            place = (step - segment.origin) % schedule.sweep
            if schedule.pick is not Order.BLOCKS and (place == 0 or order is None):
                order = sweep_orders(segment, plan, step - place).T
            units = order[place] if order is not None and len(order) else schedule.units
            span = as_span(units)
            old = net.observed(inner)[:, span].copy()
            if segment.forced:
                net.put(inner, units, 1 + net.units.off - old)
            elif len(units):
                self.advance(
                    inner, units, held, step, response if step == start and schedule.pick is Order.BLOCKS else None
                )
            yield np.abs(net.observed(inner)[:, span] - old).max(axis=1, initial=0)

    def settle(self, final: Array, plan: Plan, frames: KeyFrames | None = None) -> Array:
        """Run each row of ``final`` in place. Returns each one's ending, steps and period in sweeps."""
        net, results = self.dynamics, np.zeros((len(final), 3), np.int64)
        rows, inner, held = np.arange(len(final)), net.inner(final), final.copy() if plan.hold_cue else None
        last_change, engine = np.zeros(len(final), np.int64), self
        for segment in plan.segments:
            schedule, step, may_end = segment.schedule, segment.start, segment is plan.segments[-1]
            cycles = may_end and not net.units.continuous_time and schedule.deterministic and not plan.one_pass
            repeats = _Repeats(self, segment, plan, len(final)) if cycles else None
            owed = plan.owed_steps(segment)
            last_change[:] = np.maximum(last_change, owed)
            while len(rows):
                states = final[rows] = net.observed(inner)
                results[rows, 1], response = step, None
                if may_end and step >= net.settles_from:
                    response = engine.dynamics.respond(states, held)
                    fixed: Any = ~net.units.differ(response, states)[:, as_span(schedule.rising)].any(axis=1)
                    fixed &= step >= owed
                    periods = np.zeros(len(rows), np.int64)
                    if repeats and (step - segment.origin) % schedule.sweep == 0:
                        periods = repeats.periods(rows, states, held, ~fixed)
                    going = ~fixed & (periods == 0)
                    if not going.all():
                        results[rows, 0] = fixed * Ending.FIXED + (periods > 0) * Ending.CYCLE
                        results[rows, 2] = periods
                        results[rows[fixed], 1] = last_change[rows[fixed]]
                        rows, inner, held = rows[going], inner[going], None if held is None else held[going]
                        response, engine = response[going], engine.for_rows(going)
                if step >= segment.stop or not len(rows):
                    break
                if frames and step >= MOST_LOGGED_STEPS:
                    results[rows, 0] = Ending.LOG_FULL
                    return results
                report("Running", step / segment.stop)
                latest, step = engine._finish_sweep(rows, inner, held, segment, plan, step, response, frames)
                last_change[rows] = np.maximum(last_change[rows], latest)
        return results

    def _finish_sweep(
        self, rows: Array, inner: Array, held: Array | None, segment: Segment, plan: Plan, start: int,
        response: Array | None, frames: KeyFrames | None,
    ) -> tuple[Array, int]:  # fmt: skip
        """Returns the step after each row's last change, or 0, and the step that they have all reached."""
        net, schedule = self.dynamics, segment.schedule
        first = start - (start - segment.origin) % schedule.sweep
        stop = min(segment.stop, first + schedule.sweep)
        if schedule.singly and not net.units.grey and not frames:
            orders = sweep_orders(segment, plan, first, rows)[:, start - first : stop - first]
            taken = skip_through(net, inner, held, orders, net.respond(inner, held) if response is None else response)
            return (start + taken) * (taken > 0), stop
        latest = np.zeros(len(rows), np.int64)
        for step, change in enumerate(self.walk(inner, held, segment, plan, start, stop, response), start + 1):
            latest[change > 0] = step
            if frames:
                frames.keep(inner[0], float(change[0]))
        return latest, stop


class _Repeats:
    """Finds states that return. One number for each sweep suggests a repeat, and going round once more proves it."""

    def __init__(self, engine: SteppedEngine, segment: Segment, plan: Plan, count: int) -> None:
        self._engine, self._net, self._segment, self._plan = engine, engine.dynamics, segment, plan
        self._probe = probe_for(self._net.size)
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
            one = slice(row, row + 1)
            periods[row] = self._proved(rows[one], states[one], None if held is None else held[one], longest)
        self._history[self._sweeps % ring, rows] = marks
        self._sweeps += 1
        return periods

    def _proved(self, row: Array, state: Array, held: Array | None, sweeps: int) -> int:
        net, segment, inner = self._net, self._segment, self._net.inner(state)
        engine, one_sweep = self._engine.for_rows(row), (segment.origin, segment.origin + segment.schedule.sweep)
        for period in range(1, sweeps + 1):
            largest = np.max(list(engine.walk(inner, held, segment, self._plan, *one_sweep)))
            gap = np.abs(net.observed(inner) - state).max()
            if gap <= APART * net.units.tolerance:
                return period if gap <= net.units.tolerance and largest > APART * net.units.tolerance else 0
        return 0


class FrameLog(Log):
    """Replays between its key frames."""

    def __init__(self, engine: SteppedEngine, start: Array, plan: Plan) -> None:
        super().__init__(engine.dynamics, start, plan)
        self._engine, self._kept, final = engine, KeyFrames(engine.dynamics.inner(start[None])[0]), start[None].copy()
        ending, self.steps, self.period_in_sweeps = engine.settle(final, plan, self._kept)[0].tolist()
        self.final, self.ending = final[0], Ending(ending)
        self._change_by_step = np.array(self._kept.sizes[: self.steps + 1])
        self._recent = 0, self._kept.states[0]

    def state(self, step: int) -> Array:
        at, frame = step - step % self._kept.spacing, self._kept.states[step // self._kept.spacing]
        recent = self._recent
        if at < recent[0] <= step:
            at, frame = recent
        inner, held = frame[None].copy(), None if self.held is None else self.held[None]
        for segment in self.plan.segments if at < step else ():
            for _ in self._engine.walk(
                inner, held, segment, self.plan, max(at, segment.start), min(step, segment.stop)
            ):
                pass
        self._recent = step, inner[0]
        state: Array = self.dynamics.observed(inner)[0].astype(self.start.dtype)
        return state

    @cached_property
    def changes(self) -> Array:
        return np.flatnonzero(self._change_by_step)

    def change_sizes(self, steps: Array) -> Floats:
        if self.dynamics.units.grey:
            return self._change_by_step[steps]
        return np.array([np.count_nonzero(self.state(max(0, step - 1)) != self.state(step)) for step in steps], float)
