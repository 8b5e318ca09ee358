"""What every kind of dynamics offers, and the log in which it records a run."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.plan import Plan
from attractorlab.core.dynamics.schedules import Leg, Pick
from attractorlab.core.progress import checkpoint, slices


class Ending(IntEnum):
    OPEN = 0
    """Out of steps."""
    FIXED = 1
    CYCLE = 2
    LOG_FULL = 3


def periods_of(results: Array) -> Array:
    """From rows that begin with the ending, the steps and the period in sweeps: 1, k or 0 for each run."""
    return np.where(results[:, 0] == Ending.CYCLE, results[:, 2], results[:, 0] == Ending.FIXED)


@dataclass(frozen=True)
class Batch:
    """The ends of many runs: ``final`` is (cues, n), and ``period`` is 1, k or 0 as for one run."""

    final: Array
    period: Array
    steps: Array
    split: int | None = None
    """Where layer Y begins, in a net of two layers."""

    @property
    def x(self) -> Array:
        return self.final[:, : self.split]

    @property
    def y(self) -> Array:
        return self.final[:, self.split :]


@dataclass(frozen=True)
class Terms:
    """A unit's net input as Σ activity × weight, over sources numbered from ``first``."""

    activities: Array
    weights: Floats
    first: int = 0
    source: str = "unit"


class Dynamics(ABC):
    """States are flat across a net's layers, along the last axis. ``held`` is the external input x, if any."""

    size: int
    thresholds: Floats
    has_energy = False
    has_hidden = False
    weighs_memories = False
    energy_name = "energy E"
    tolerance = 0.0
    """Within which real-valued states count as equal. It is 0 for discrete states."""

    @abstractmethod
    def net_input(self, states: Array, held: Array | None = None) -> Floats: ...

    @abstractmethod
    def respond(self, states: Array, held: Array | None = None) -> Array:
        """The value that each unit would take if it alone were updated."""

    @abstractmethod
    def terms(self, state: Array, unit: int) -> Terms: ...

    @abstractmethod
    def record(self, start: Array, plan: Plan) -> "Log": ...

    @abstractmethod
    def settle_many(self, starts: Array, plan: Plan, kept: slice = slice(None)) -> Batch:
        """Run from each row of ``starts``, and return the ``kept`` units of where each ends."""

    def energy(self, states: Array, held: Array | None = None) -> Floats:
        raise ValueError("This model has no energy. Its runs give the change per step instead.")

    def filled_in(self, cues: Array) -> Array:
        """The states that runs from these cues start at. Most nets start at the cue itself."""
        return cues

    def ties(self, states: Array, held: Array | None = None) -> Array:
        """Where the net input equals the threshold."""
        return np.zeros(states.shape, np.bool_)

    def unit_update(self, state: Array, held: Array | None, unit: int) -> tuple[float, float, float]:
        """One unit's net input, threshold and new value."""
        return self.net_input(state, held)[unit], self.thresholds[unit], self.respond(state, held)[unit]

    def energy_change(self, state: Array, held: Array | None, unit: int, new: float) -> float:
        if new == state[unit]:
            return 0.0
        states = np.stack([state, state])
        states[1, unit] = new
        return float(np.diff(self.energy(states, held))[0])

    def memory_shares(self, state: Array) -> Floats | None:
        """The weight that the next update gives each memory, in a model that weighs them."""
        return None

    def energy_terms(self, states: Array) -> dict[str, Floats]:
        """The energy's named parts, in a model whose energy states a problem."""
        return {}

    def hidden_activities(self, state: Array) -> dict[str, Floats]:
        return {}

    def differs(self, first: Array, second: Array) -> Array:
        different: Array = np.abs(first - second) > self.tolerance
        return different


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

    def mean_state(self, since: int) -> Floats:
        """Averaged over every step from that one on."""
        sums = [states.sum(axis=0, dtype=np.float64) for states in self.in_bands(np.arange(since, self.steps + 1))]
        mean: Floats = np.sum(sums, axis=0) / (self.steps + 1 - since)
        return mean

    @property
    def last_temperature(self) -> float:
        """It is 0 for any run with a proved ending."""
        last, proved = self.plan.legs[-1], self.ending in (Ending.FIXED, Ending.CYCLE)
        return 0.0 if proved else last.temperature_at(max(self.steps - 1, last.origin))

    def changed_units(self, since: int) -> Array:
        """The units that take another value at any time after that step."""
        first, changed = self.state(since), np.zeros(len(self.start), np.bool_)
        for states in self.in_bands(self.changes[self.changes > since]):
            changed |= self.dynamics.differs(states, first).any(axis=0)
        return np.flatnonzero(changed)

    def products(self, vectors: Array, steps: Array) -> Floats:
        """(vectors, steps): the dot product of each vector with the state at each step."""
        return np.hstack([vectors.astype(np.float64) @ states.T for states in self.in_bands(steps)])

    def updated(self, step: int) -> Array:
        """The units that are updated on the way to ``step``."""
        leg = self.plan.leg_at(step - 1) if step else None
        if leg is None or leg.schedule.pick is Pick.MANUAL or not len(leg.schedule.units):
            return np.empty(0, np.int32)
        place = (step - 1 - leg.origin) % leg.schedule.sweep
        if leg.schedule.pick is Pick.BLOCKS:
            return leg.schedule.blocks()[place]
        return sweep_order(leg, self.plan, step - 1 - place)[place : place + 1]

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


def sweep_order(leg: Leg, plan: Plan, first_step: int) -> Array:
    """The single units of the sweep that starts at ``first_step``."""
    schedule = leg.schedule
    if schedule.pick not in (Pick.RANDOM, Pick.SHUFFLED):
        return schedule.units
    from attractorlab.core.dynamics import kernels

    return kernels.sweep_order(int(schedule.pick), schedule.units, np.uint64(plan.seed), plan.trial, first_step)
