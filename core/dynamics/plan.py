"""Everything that decides a run, apart from the net and the cue."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from attractorlab.core.arrays import Floats
from attractorlab.core.dynamics.schedules import Detour, Leg, Pick, Schedule
from attractorlab.core.patterns.coding import unit_indices
from attractorlab.core.settings.catalogue import TEMPERATURE

_MOST_COOLED_SWEEPS = 10**7


@dataclass(frozen=True)
class Plan:
    legs: tuple[Leg, ...]
    """Only the last may end early, at a fixed point or a cycle."""
    seed: int = 0
    trial: int = 0
    hold_cue: bool = False
    one_pass: bool = False

    @property
    def schedule(self) -> Schedule:
        return self.legs[-1].schedule

    @property
    def warm(self) -> bool:
        """Whether any part of the run is above temperature 0."""
        return any(leg.temperatures.any() for leg in self.legs)

    def owed_steps(self, leg: Leg) -> int:
        """A fixed point ends a run at its last change, but never before this step, which the user asked for."""
        return leg.stop if leg.by_hand or self.one_pass else 0

    def leg_at(self, step: int) -> Leg:
        """The leg that takes the state after ``step`` steps further."""
        return next(leg for leg in reversed(self.legs) if leg.start <= step)


@dataclass(frozen=True)
class Heat:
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


def lay_legs(
    schedule: Schedule,
    opening: Schedule | None,
    detours: Sequence[Detour],
    named: Callable[[str | tuple[int, ...]], Schedule],
    size: int,
    max_steps: int | None,
    sweeps: int,
    heat: Heat,
) -> tuple[Leg, ...]:
    """One sweep of ``opening``, then ``schedule``, cut at each detour. A flip or an update takes that step's place."""
    legs: list[Leg] = []
    step = 0
    origin = opening.sweep if opening else 0
    sweeps = len(heat.start) if isinstance(heat.start, tuple) else sweeps
    temperatures = heat.by_sweep(sweeps if max_steps is None else (max_steps - origin) // schedule.sweep)

    def follow(stop: int) -> None:
        if opening and step < origin:
            legs.append(Leg(opening, step, min(stop, origin), temperatures=temperatures[:1]))
        legs.append(Leg(schedule, min(max(step, origin), stop), stop, min(origin, stop), temperatures=temperatures))

    for detour in detours:
        if detour.step < step or (detour.step > step and schedule.pick is Pick.MANUAL):
            raise ValueError(f"A detour at step {detour.step} cannot follow step {step}. List them in order.")
        follow(detour.step)
        step, now = detour.step, legs[-1].temperature_at(detour.step)
        if detour.action == "schedule":  # any cooling goes on from where it has got to
            temperatures = temperatures[min(max(0, step - origin) // schedule.sweep, len(temperatures) - 1) :]
            schedule, origin, opening = named(detour.schedule), step, None
        elif detour.action == "temperature":
            temperatures = np.array([TEMPERATURE.check(detour.temperature)])
        else:
            pick = Pick.FORCED if detour.action == "flip" else Pick.IN_ORDER
            alone = Schedule.of_units(unit_indices([detour.unit], size, "detour"), pick)
            legs.append(Leg(alone, step, step + 1, step, by_hand=True, temperatures=np.array([now])))
            step += 1
    stop = origin + sweeps * schedule.sweep if max_steps is None else max_steps
    follow(step if schedule.pick is Pick.MANUAL else max(step, stop))
    return (*(leg for leg in legs[:-1] if leg.stop > leg.start), legs[-1])
