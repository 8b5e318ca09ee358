"""Turns the options of a run into the plan that the engine follows."""

from dataclasses import dataclass

import numpy as np

from attractorlab.core.dynamics.layers import Layer
from attractorlab.core.engine.plan import Plan, TemperatureSchedule, lay_segments
from attractorlab.core.engine.schedules import DEFAULT_SWEEPS, Detour, Order, Schedule, Segment
from attractorlab.core.models.run_options import RunOptions
from attractorlab.core.wording import listed


@dataclass(eq=False, kw_only=True)
class Planner:
    """Plans the runs of one net."""

    layers: tuple[Layer, ...]
    schedules: tuple[str, ...]
    """The default comes first."""
    one_way: bool
    usual_temperatures: TemperatureSchedule
    _last_segments: tuple[object, tuple[Segment, ...]] = None, ()

    def plan(self, options: RunOptions, uncued: Layer | None) -> Plan:
        """``uncued`` is the layer that has no cue, if any, which updates first."""
        schedule = self.schedules[0] if options.schedule is None else options.schedule
        one_pass, max_steps = options.one_pass, None if options.one_pass else options.max_steps
        if self.one_way and max_steps != 0 and not options.detours and schedule == "sync":
            one_pass, max_steps = True, None  # its one pass is a step even where every output stays at 0
        heat = self.usual_temperatures
        if options.temperature is not None or options.cooled_to is not None:
            heat = TemperatureSchedule(
                heat.start if options.temperature is None else options.temperature, options.cooled_to
            )
        # Keeping the last plan's segments spares a loop of recalls a tenth of its time.
        key = (schedule, uncued, options.clamped, options.detours, max_steps, one_pass, heat)
        known, segments = self._last_segments
        if key != known:
            segments = self._segments(*key)
            self._last_segments = key, segments
        return Plan(segments, options.seed, options.trial, options.hold_cue, one_pass)

    def _updating_layers(self, uncued: Layer | None) -> tuple[Layer, ...]:
        """First to last. A layer without a cue goes first, and otherwise Y does."""
        if self.one_way:
            return self.layers[1:]
        return self.layers if uncued is self.layers[0] else self.layers[::-1]

    def _segments(
        self, schedule: str | tuple[int, ...], uncued: Layer | None, clamped: tuple[int, ...],
        detours: tuple[Detour, ...], max_steps: int | None, one_pass: bool, heat: TemperatureSchedule,
    ) -> tuple[Segment, ...]:  # fmt: skip
        size, spans = self.layers[-1].span.stop, [layer.span for layer in self._updating_layers(uncued)]
        mask = np.isin(np.arange(size), clamped) if clamped else None

        def named(name: str | tuple[int, ...]) -> Schedule:
            if (name if isinstance(name, str) else "sequential") not in self.schedules:
                orders = ["a list of units"] if "sequential" in self.schedules else []
                known = listed([*map(repr, self.schedules), *orders], "or")
                raise ValueError(f"schedule must be {known}, not {name!r:.60}.")
            return Schedule.named(name, spans, mask, size)

        main, opening = named(schedule), None
        if uncued and len(spans) > 1 and main.pick in (Order.RANDOM, Order.SHUFFLED) and not one_pass:
            opening = Schedule.named("shuffled", spans[:1], mask, size)
        return lay_segments(main, opening, detours, named, size, max_steps, 1 if one_pass else DEFAULT_SWEEPS, heat)
