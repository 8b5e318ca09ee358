"""Edits of how the net is run. Like all edits they return a new scene, or raise a ValueError for the user to read."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from attractorlab.core.dynamics.schedules import Detour
from attractorlab.core.scene.scene import Scene


def restarted(scene: Scene, **changes: Any) -> Scene:
    """With these changes, and without the detours, which belonged to the run that is now gone."""
    return replace(scene, **{"detours": (), "ghost": None, **changes})


def clamp(scene: Scene, units: Iterable[int], clamped: bool) -> Scene:
    return restarted(scene, clamped=scene.clamped.union(units) if clamped else scene.clamped.difference(units))


def branch(scene: Scene, detour: Detour) -> Scene:
    """Leave the run at the detour's step. The run so far stays as the ghost, unless the detour only continues it."""
    kept = tuple(
        d
        for d in scene.detours
        if d.step < detour.step or (d.step == detour.step and not d.takes_a_step and d.action != detour.action)
    )
    continues = kept == scene.detours and scene.schedule_at(detour.step) == "manual"
    ghost = scene.ghost if continues or detour.action == "temperature" else scene.detours
    return replace(scene, detours=(*kept, detour), ghost=ghost, one_pass=False)


def set_temperature(scene: Scene, temperature: float, step: int) -> Scene:
    """In mid-run it holds from that step on."""
    if step:
        return branch(scene, Detour(step, "temperature", temperature=temperature))
    return restarted(scene, temperature=temperature)


def set_schedule(scene: Scene, schedule: str | tuple[int, ...], step: int) -> Scene:
    return branch(scene, Detour(step, "schedule", schedule=schedule)) if step else restarted(scene, schedule=schedule)


def typed_order(scene: Scene, text: str) -> tuple[int, ...]:
    """An order as a person types it, with units from 1, as indices from 0."""
    size, words = sum(scene.sizes), re.findall(r"[^\s,;\[\]()→>]+", text)
    if not words:
        raise ValueError("Type the units in the order in which they update, such as 1 4 3 2.")
    for word in words:
        if not (word.isdecimal() and 1 <= int(word[:9]) <= size):
            raise ValueError(f"Unit {word[:20]} does not exist: this net's units are 1 to {size:,}.")
    return tuple(int(word) - 1 for word in words)
