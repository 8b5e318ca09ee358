"""Everything that decides a run, apart from the net and the cue."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from attractorlab.core.dynamics.schedules import DEFAULT_SWEEPS, Detour, Leg, Pick, Schedule
from attractorlab.core.patterns.coding import unit_indices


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

    def leg_at(self, step: int) -> Leg:
        """The leg that takes the state after ``step`` steps further."""
        return next(leg for leg in reversed(self.legs) if leg.start <= step)


def lay_legs(
    schedule: Schedule,
    opening: Schedule | None,
    detours: Sequence[Detour],
    named: Callable[[str | tuple[int, ...]], Schedule],
    size: int,
    max_steps: int | None,
    sweeps: int = DEFAULT_SWEEPS,
) -> tuple[Leg, ...]:
    """One sweep of ``opening``, then ``schedule``, cut at each detour. A flip or an update takes that step's place."""
    legs: list[Leg] = []
    step = 0
    origin = opening.sweep if opening else 0

    def follow(stop: int) -> None:
        if opening and step < origin:
            legs.append(Leg(opening, step, min(stop, origin)))
        legs.append(Leg(schedule, min(max(step, origin), stop), stop, min(origin, stop)))

    for detour in detours:
        if detour.step < step or (detour.step > step and schedule.pick is Pick.MANUAL):
            raise ValueError(f"A detour at step {detour.step} cannot follow step {step}. List them in order.")
        follow(detour.step)
        step = detour.step
        if detour.action == "schedule":
            schedule, origin, opening = named(detour.schedule), step, None
        else:
            pick = Pick.FORCED if detour.action == "flip" else Pick.IN_ORDER
            alone = Schedule.of_units(unit_indices([detour.unit], size, "detour"), pick)
            legs.append(Leg(alone, step, step + 1, step, by_hand=True))
            step += 1
    stop = origin + sweeps * schedule.sweep if max_steps is None else max_steps
    follow(step if schedule.pick is Pick.MANUAL else max(step, stop))
    return (*(leg for leg in legs[:-1] if leg.stop > leg.start), legs[-1])
