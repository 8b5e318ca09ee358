"""Everything that decides a run, apart from the net and the cue."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.engine.schedules import Detour, Order, Schedule, Segment
from attractorlab.core.patterns.coding import unit_indices
from attractorlab.core.settings.catalogue import TEMPERATURE

_MOST_COOLED_SWEEPS = 10**7


@dataclass(frozen=True)
class Plan:
    segments: tuple[Segment, ...]
    """Only the last may end early, at a fixed point or a cycle."""
    seed: int = 0
    trial: int = 0
    hold_cue: bool = False
    one_pass: bool = False
    own_seeds: Array | None = field(default=None, compare=False)
    """For a batch whose rows each have a seed. Otherwise they are successive trials of the one ``seed``."""

    def for_rows(self, rows: slice) -> "Plan":
        """The plan of that part of a batch. It is also the plan of that part's first row, as a single run."""
        if self.own_seeds is None:
            return replace(self, trial=self.trial + rows.start) if rows.start else self
        return replace(self, seed=int(self.own_seeds[rows.start]), own_seeds=self.own_seeds[rows])

    @property
    def seeds(self) -> Array:
        """As the kernels take them: one for each row, or one for all."""
        return np.array([self.seed], np.uint64) if self.own_seeds is None else self.own_seeds

    @property
    def schedule(self) -> Schedule:
        return self.segments[-1].schedule

    @property
    def warm(self) -> bool:
        """Whether any part of the run is above temperature 0."""
        return any(segment.warm for segment in self.segments)

    def owed_steps(self, segment: Segment) -> int:
        """A fixed point ends a run at its last change, but never before this step, which the user asked for."""
        return segment.stop if segment.by_hand or self.one_pass else 0

    def segment_at(self, step: int) -> Segment:
        """The segment that takes the state after ``step`` steps further."""
        return next(segment for segment in reversed(self.segments) if segment.start <= step)


@dataclass(frozen=True)
class TemperatureSchedule:
    """One temperature, perhaps cooled to another over the run, or a list with one for each sweep."""

    start: float | tuple[float, ...] = 0.0
    cooled_to: float | None = None

    def __post_init__(self) -> None:
        if isinstance(self.start, tuple) and (self.cooled_to is not None or not self.start):
            raise ValueError("A list of temperatures needs one for each sweep, and takes no cooled_to.")

    def by_sweep(self, sweeps: int) -> Floats:
        """Cooling is geometric. To 0 it is linear, and leaves the last tenth of the run for settling."""
        if isinstance(self.start, tuple) or self.cooled_to is None:
            return np.array(self.start, np.float64, ndmin=1)
        if sweeps > _MOST_COOLED_SWEEPS:
            raise ValueError(f"Cooling takes at most {_MOST_COOLED_SWEEPS:,} sweeps. Lower max_steps.")
        if self.start and self.cooled_to:
            return np.geomspace(self.start, self.cooled_to, max(2, sweeps))
        return np.linspace(self.start, self.cooled_to, max(2, sweeps if self.cooled_to else 9 * sweeps // 10))


def lay_segments(
    schedule: Schedule,
    opening: Schedule | None,
    detours: Sequence[Detour],
    named: Callable[[str | tuple[int, ...]], Schedule],
    size: int,
    max_steps: int | None,
    sweeps: int,
    heat: TemperatureSchedule,
) -> tuple[Segment, ...]:
    """One sweep of ``opening``, then ``schedule``, cut at each detour. A flip or an update takes that step's place."""
    segments: list[Segment] = []
    step = 0
    origin = opening.sweep if opening else 0
    sweeps = len(heat.start) if isinstance(heat.start, tuple) else sweeps
    temperatures = heat.by_sweep(sweeps if max_steps is None else (max_steps - origin) // schedule.sweep)

    def follow(stop: int) -> None:
        if opening and step < origin:
            segments.append(Segment(opening, step, min(stop, origin), temperatures=temperatures[:1]))
        segments.append(
            Segment(schedule, min(max(step, origin), stop), stop, min(origin, stop), temperatures=temperatures)
        )

    for detour in detours:
        if detour.step < step or (detour.step > step and schedule.pick is Order.MANUAL):
            raise ValueError(f"A detour at step {detour.step} cannot follow step {step}. List them in order.")
        follow(detour.step)
        step, now = detour.step, segments[-1].temperature_at(detour.step)
        if detour.action == "schedule":  # any cooling goes on from where it has got to
            temperatures = temperatures[min(max(0, step - origin) // schedule.sweep, len(temperatures) - 1) :]
            schedule, origin, opening = named(detour.schedule), step, None
        elif detour.action == "temperature":
            temperatures = np.array([TEMPERATURE.check(detour.temperature)])
        else:
            pick = Order.FORCED if detour.action == "flip" else Order.IN_ORDER
            alone = Schedule.of_units(unit_indices([detour.unit], size, "detour"), pick)
            segments.append(Segment(alone, step, step + 1, step, by_hand=True, temperatures=np.array([now])))
            step += 1
    stop = origin + sweeps * schedule.sweep if max_steps is None else max_steps
    follow(step if schedule.pick is Order.MANUAL else max(step, stop))
    return (*(segment for segment in segments[:-1] if segment.stop > segment.start), segments[-1])
