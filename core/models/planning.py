"""How a model turns the options of a recall into a plan."""

from collections.abc import Sequence
from typing import ClassVar, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.dynamics.layers import Layer
from attractorlab.core.dynamics.log import Dynamics
from attractorlab.core.dynamics.plan import Heat, Plan, lay_legs
from attractorlab.core.dynamics.schedules import DEFAULT_SWEEPS, Detour, Leg, Pick, Schedule
from attractorlab.core.dynamics.threshold import ThresholdNet
from attractorlab.core.patterns.coding import unit_indices
from attractorlab.core.settings import catalogue
from attractorlab.core.settings.kinds import Setting
from attractorlab.core.wording import listed


class RecallOptions(TypedDict, total=False):
    """The keywords of ``recall`` and ``recall_many``, which ``Planner.plan`` describes."""

    schedule: str | ArrayLike | None
    seed: int
    trial: int
    max_steps: int | None
    hold_cue: bool
    clamped: ArrayLike | None
    one_pass: bool
    detours: Sequence[Detour]
    temperature: float | ArrayLike
    cooled_to: float | None


class Planner:
    label: ClassVar[str]
    schedules: ClassVar[tuple[str, ...]] = ("sync", "random", "shuffled", "sequential", "manual")
    """The default comes first."""
    run_settings: ClassVar[tuple[Setting, ...]] = catalogue.RUN_SETTINGS
    """The options of a recall that a form offers beside the model's own settings."""
    usual_heat: ClassVar[Heat] = Heat()
    one_way: ClassVar[bool] = False
    """Whether the first layer is an input that never updates."""

    layers: tuple[Layer, ...]
    dynamics: Dynamics
    _last_legs: tuple[object, tuple[Leg, ...]] = None, ()

    @property
    def size(self) -> int:
        return self.dynamics.size

    def updating_layers(self, uncued: Layer | None = None) -> list[Layer]:
        """The layers that update, first to last. A layer without a cue goes first, and otherwise Y does."""
        return list(self.layers if uncued is self.layers[0] else self.layers[::-1])

    def plan(
        self,
        uncued: Layer | None = None,
        *,
        schedule: str | ArrayLike | None = None,
        seed: int = 0,
        trial: int = 0,
        max_steps: int | None = None,
        hold_cue: bool = False,
        clamped: ArrayLike | None = None,
        one_pass: bool = False,
        detours: Sequence[Detour] = (),
        temperature: float | ArrayLike | None = None,
        cooled_to: float | None = None,
    ) -> Plan:
        """Check the options of a recall.

        ``schedule`` is a name or a list of units to repeat. ``seed`` and ``trial`` fix the random draws.
        ``max_steps`` allows 1,000 sweeps by default, and ``one_pass`` just one. ``hold_cue`` adds the cue to every net
        input. ``clamped`` units are never updated. ``detours`` flip or update a unit, or change the schedule.
        ``temperature`` is one number, which may be ``cooled_to`` another, or a list with one for each sweep.
        """
        limit = None if catalogue.ONE_PASS.check(one_pass) else catalogue.MAX_STEPS.check(max_steps)
        heat = (
            self.usual_heat
            if temperature is None and cooled_to is None
            else Heat.checked(self.usual_heat.start if temperature is None else temperature, cooled_to)
        )
        schedule = self.schedules[0] if schedule is None else schedule
        if self.one_way and limit != 0 and not detours and isinstance(schedule, str) and schedule == "sync":
            one_pass, limit = True, None  # its one pass is a step even where every output stays at 0
        # Keeping the last plain plan's legs spares a loop of recalls a tenth of its time.
        key = (
            (schedule, uncued, limit, one_pass, heat)
            if isinstance(schedule, str) and clamped is None and not detours
            else None
        )
        known, legs = self._last_legs
        if key is None or key != known:
            legs = self._legs(uncued, schedule, clamped, detours, limit, one_pass, heat)
            self._last_legs = key, legs
        if hold_cue and catalogue.HOLD_CUE not in self.run_settings and not self.one_way:
            raise ValueError(f"The model “{self.label}” has no external input, so it cannot hold the cue.")
        return Plan(
            legs, catalogue.SEED.check(seed), catalogue.TRIAL.check(trial), catalogue.HOLD_CUE.check(hold_cue), one_pass
        )

    def _legs(
        self, uncued: Layer | None, schedule: str | ArrayLike, clamped: ArrayLike | None, detours: Sequence[Detour],
        max_steps: int | None, one_pass: bool, heat: Heat,
    ) -> tuple[Leg, ...]:  # fmt: skip
        size, mask = self.size, None
        spans = [layer.span for layer in self.updating_layers(uncued)]
        if clamped is not None:
            mask = np.zeros(size, np.bool_)
            mask[unit_indices(clamped, size, "clamped units")] = True

        def named(name: str | ArrayLike) -> Schedule:
            if (name if isinstance(name, str) else "sequential") not in self.schedules:
                known = listed(
                    [*map(repr, self.schedules), *["a list of units"] * ("sequential" in self.schedules)], "or"
                )
                raise ValueError(f"schedule must be {known}, not {name!r:.60}.")
            return Schedule.named(name, spans, mask, size)

        main, opening = named(schedule), None
        if uncued and len(spans) > 1 and main.pick in (Pick.RANDOM, Pick.SHUFFLED) and not one_pass:
            opening = Schedule.named("shuffled", spans[:1], mask, size)
        legs = lay_legs(main, opening, detours, named, size, max_steps, 1 if one_pass else DEFAULT_SWEEPS, heat)
        if not isinstance(self.dynamics, ThresholdNet) and Plan(legs).warm:
            raise ValueError("A temperature is for nets of threshold units, and this net has other units. Set it to 0.")
        return legs
