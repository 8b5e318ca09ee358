"""The log of a run, from which every state and series follows."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.dynamics import Dynamics
from attractorlab.core.engine import kernels
from attractorlab.core.engine.endings import Ending
from attractorlab.core.engine.plan import Plan
from attractorlab.core.engine.schedules import Order, Segment
from attractorlab.core.progress import checkpoint, slices

_FIRST_ROW = np.zeros(1, np.int64)


class Log(ABC):
    """A finished run. Step k is the state after k updates, so step 0 is the cue."""

    steps: int
    ending: Ending
    period_in_sweeps: int
    final: Array

    def __init__(self, dynamics: Dynamics, start: Array, plan: Plan) -> None:
        self.dynamics, self.start, self.plan = dynamics, start, plan
        self.held = start if plan.hold_cue else None

    @abstractmethod
    def state(self, step: int) -> Array: ...

    @property
    @abstractmethod
    def changes(self) -> Array:
        """The steps whose state differs from the one before, in order."""

    @abstractmethod
    def change_sizes(self, steps: Array) -> Floats:
        """How much changed on the way to each of these steps: the flips, or the largest change of a real value."""

    def states(self, steps: Array) -> Array:
        return np.array([self.state(step) for step in steps]).reshape(len(steps), len(self.start))

    def in_bands(self, steps: Array) -> Iterator[Array]:
        """The states at ``steps``, a few megabytes at a time."""
        for band in slices(len(steps), max(1, 2**20 // len(self.start))):
            checkpoint()
            yield self.states(steps[band])

    def energies(self, steps: Array) -> Floats:
        return np.concatenate([self.dynamics.energy(states, self.held) for states in self.in_bands(steps)])

    def mean_state(self, first: int, last: int) -> Floats:
        """Averaged over those two steps and every one between."""
        sums = [states.sum(axis=0, dtype=np.float64) for states in self.in_bands(np.arange(first, last + 1))]
        mean: Floats = np.sum(sums, axis=0) / (last + 1 - first)
        return mean

    @property
    def last_temperature(self) -> float:
        """It is 0 for any run with a proved ending."""
        last, proved = self.plan.segments[-1], self.ending in (Ending.FIXED, Ending.CYCLE)
        return 0.0 if proved else last.temperature_at(max(self.steps - 1, last.origin))

    def changed_units(self, since: int) -> Array:
        """The units that take another value at any time after that step."""
        first, changed = self.state(since), np.zeros(len(self.start), np.bool_)
        for states in self.in_bands(self.changes[self.changes > since]):
            changed |= self.dynamics.units.differ(states, first).any(axis=0)
        return np.flatnonzero(changed)

    def products(self, vectors: Array, steps: Array) -> Floats:
        """(vectors, steps): the dot product of each vector with the state at each step."""
        return np.hstack([vectors.astype(np.float64) @ states.T for states in self.in_bands(steps)])

    def updated(self, step: int) -> Array:
        """The units that are updated on the way to ``step``."""
        segment = self.plan.segment_at(step - 1) if step else None
        if segment is None or segment.schedule.pick is Order.MANUAL or not len(segment.schedule.units):
            return np.empty(0, np.int32)
        place = (step - 1 - segment.origin) % segment.schedule.sweep
        if segment.schedule.pick is Order.BLOCKS:
            return segment.schedule.blocks()[place]
        return sweep_orders(segment, self.plan, step - 1 - place)[0, place : place + 1]

    def known_updates(self, steps: Array, only_flips: bool) -> dict[int, tuple[int, float, float, float]]:
        """By step: the unit, its net input, and its old and new values, as far as the log has them at hand."""
        return {}

    def tie_steps(self) -> Array:
        """The steps at which the tie rule decided an update."""
        found, changes, tied = [], {0, *self.changes.tolist()}, np.empty(0, np.bool_)
        for step in range(0 if self.dynamics.units.grey else self.steps):
            checkpoint()
            if step in changes:
                tied = self.dynamics.ties(self.state(step), self.held)
            if tied[self.updated(step + 1)].any() and not self.plan.segment_at(step).forced:
                found.append(step + 1)
        return np.array(found, np.int64)

    @property
    def lap(self) -> int:
        """The steps that it takes to go round the run's cycle, or 0."""
        return self.period_in_sweeps * self.plan.schedule.sweep if self.ending is Ending.CYCLE else 0

    def step_like(self, step: int) -> int:
        """The step of the log that has this one's state. Past its end a cycle goes round again."""
        end = self.steps
        return end - (end - step) % self.lap if step > end and self.lap else max(0, min(end, step))

    @cached_property
    def cycle_steps(self) -> Array:
        """The steps at which the attractor's states stand, once each."""
        if self.ending is not Ending.CYCLE:
            return np.array([self.steps] if self.ending is Ending.FIXED else [], np.int64)
        sweep = self.plan.schedule.sweep
        entry = self.steps - self.period_in_sweeps * sweep
        if self.period_in_sweeps > 1:
            return np.arange(entry, self.steps, sweep)
        # Each sweep ends where it began, though units flip: count the flips, so that period 1 is a fixed point.
        return np.concatenate([[entry], self.changes[self.changes > entry][:-1]])


def sweep_orders(segment: Segment, plan: Plan, first_step: int, rows: Array = _FIRST_ROW) -> Array:
    """For each of these rows of a batch, the single units of the sweep that starts at ``first_step``."""
    schedule = segment.schedule
    if schedule.pick not in (Order.RANDOM, Order.SHUFFLED):
        return np.broadcast_to(schedule.units, (len(rows), len(schedule.units)))
    # As for a run, a few units are not worth loading the kernel for.
    few = len(rows) * len(schedule.units) <= 256 and not kernels.run_segment.ready
    draw: Callable[..., Array] = kernels.sweep_orders.source if few else kernels.sweep_orders
    with np.errstate(over="ignore"):
        return draw(int(schedule.pick), schedule.units, plan.seeds, plan.trial, rows, first_step)
