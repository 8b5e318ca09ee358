"""Edits of how the net is run. Like all edits they return a new scene, or raise a ValueError for the user to read."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from attractorlab.core.engine.schedules import Detour
from attractorlab.core.models.run_options import RunOptions
from attractorlab.core.scene.scene import Scene, Setup

_Setup = TypeVar("_Setup", bound=Setup)


def with_options(scene: Scene, **changes: Any) -> Scene:
    """With these options of the run, and nothing else changed."""
    return replace(scene, options=replace(scene.options, **changes))


def restarted(scene: Scene, **changes: Any) -> Scene:
    """With these changes, and without the branches, which belonged to the run that is now gone.

    What other models had said or done with the scene as it was goes too.
    """
    changed = replace(scene, **changes)
    parked = {
        model: replace(unbranched(setup), stop_after=None, title="", note="") for model, setup in scene.parked.items()
    }
    return replace(unbranched(changed), parked=parked)


def unbranched(setup: _Setup) -> _Setup:
    """Without the flips, updates and changes of setting that were made in mid-run."""
    return replace(setup, options=replace(setup.options, detours=()), previous_branch=None)


def set_options(scene: Scene, **changes: Any) -> Scene:
    """Start the run again with these options, which are checked. Units are numbered from 0."""
    return restarted(scene, options=RunOptions.checked(scene.options.keywords() | changes, sum(scene.sizes)))


def set_typed_options(scene: Scene, changes: Mapping[str, Any]) -> Scene:
    """The same for options as a file gives them, where a list of units counts from 1."""
    if isinstance(order := changes.get("schedule"), list):
        changes = {**changes, "schedule": typed_order(scene, " ".join(map(str, order)))}
    return set_options(scene, **changes)


def clamp(scene: Scene, units: Iterable[int], clamped: bool) -> Scene:
    """Hold these units at their values in the cue, or free them."""
    before = set(scene.options.clamped)
    return set_options(scene, clamped=before.union(units) if clamped else before.difference(units))


def branch(scene: Scene, detour: Detour) -> Scene:
    """Leave the run at the detour's step. The run so far stays as the previous branch, unless this continues it."""

    def stays(old: Detour) -> bool:
        is_other_setting = not old.takes_a_step and old.action != detour.action
        return old.step < detour.step or (old.step == detour.step and is_other_setting)

    kept = tuple(filter(stays, scene.options.detours))
    continues = kept == scene.options.detours and scene.schedule_at(detour.step) == "manual"
    previous_branch = scene.previous_branch if continues or detour.action == "temperature" else scene.options.detours
    return with_options(replace(scene, previous_branch=previous_branch), detours=(*kept, detour), one_pass=False)


def set_temperature(scene: Scene, temperature: float, step: int) -> Scene:
    """In mid-run it holds from that step on."""
    if step:
        return branch(scene, Detour(step, "temperature", temperature=temperature))
    return set_options(scene, temperature=temperature)


def set_schedule(scene: Scene, schedule: str | tuple[int, ...], step: int) -> Scene:
    """In mid-run it holds from that step on."""
    return branch(scene, Detour(step, "schedule", schedule=schedule)) if step else set_options(scene, schedule=schedule)


def typed_order(scene: Scene, text: str) -> tuple[int, ...]:
    """An order as a person types it, with units from 1, as indices from 0."""
    size, words = sum(scene.sizes), re.findall(r"[^\s,;\[\]()→>]+", text)
    if not words:
        raise ValueError("Type the units in the order in which they update, such as 1 4 3 2.")
    for word in words:
        if not (word.isdecimal() and len(word) <= 9 and 1 <= int(word) <= size):
            raise ValueError(f"Unit {word[:20]} does not exist: this net's units are 1 to {size:,}.")
    return tuple(int(word) - 1 for word in words)
