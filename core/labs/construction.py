"""The parts of a scene that a student builds: taken from the window, and put into the task's own scene."""

import sys
from collections.abc import Collection, Iterator

import msgspec
import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.edits import grid_edits, model_edits, run_edits, shelf_edits
from attractorlab.core.labs.lab import MOST_MEMORIES, Part
from attractorlab.core.scene.scene import Scene
from attractorlab.core.settings.catalogue import TEMPERATURE
from attractorlab.core.wording import counted

_LONGEST_ORDER_IN_SWEEPS = 4
_SIGNS = "-0+"
_AFRESH = "Press Set up, and build on the task's scene."


class Construction(msgspec.Struct, frozen=True, omit_defaults=True):
    """A pattern is written with +, - and 0 for unknown. ``cue`` and each memory hold one for each layer."""

    cue: list[str] | None = None
    memories: list[list[str]] | None = None
    weights: list[list[float]] | None = None
    order: list[int] | None = None
    temperature: float | None = None


def _written(sides: Collection[Array]) -> list[str]:
    return ["".join(_SIGNS[sign + 1] for sign in np.sign(side).astype(int).tolist()) for side in sides]


def _memories(scene: Scene) -> list[list[str]]:
    return [_written(scene.shelf[place].sides[: scene.layer_count]) for place in scene.stored]


def taken_from(scene: Scene, parts: Collection[Part], given: Scene) -> Construction:
    """``given`` is the task's scene. Another of a different size is refused before anything is copied."""
    if scene.sizes != given.sizes:
        raise ValueError(f"The window shows another net than this task's. {_AFRESH}")
    _require_few(len(scene.stored))
    order = scene.first_schedule
    return Construction(
        cue=_written(scene.canvas(None)) if "cue" in parts else None,
        memories=_memories(scene) if {"memories", "more memories"} & {*parts} else None,
        weights=scene.weights.tolist() if "weights" in parts and scene.weights is not None else None,
        order=[unit + 1 for unit in order] if "order" in parts and not isinstance(order, str) else None,
        temperature=scene.options.temperature_at(sys.maxsize) if "temperature" in parts else None,
    )


def _require_few(memories: int) -> None:
    if memories > MOST_MEMORIES:
        raise ValueError(f"An answer may have up to {MOST_MEMORIES} memories, and this has {memories:,}.")


def _sides(written: list[str], scene: Scene) -> list[Array]:
    if [len(side) for side in written] != scene.sizes or set("".join(written)) - set(_SIGNS):
        raise ValueError(f"A pattern of the answer does not fit the task's grid. {_AFRESH}")
    return [np.array([_SIGNS.index(sign) - 1 for sign in side], np.int8) for side in written]


def put_into(scene: Scene, built: Construction, parts: Collection[Part]) -> Scene:
    """Only ``parts`` are taken, and each only in the size of the task's scene, which bounds the work of a check."""
    if "memories" in parts or "more memories" in parts:
        scene = _with_memories(scene, built.memories or [], keep="more memories" in parts)
    if "weights" in parts:
        if built.weights is None:
            raise ValueError("The answer has no weights of its own. Use Type a matrix, under Weights.")
        if len(built.weights) != scene.sizes[0] or {len(row) for row in built.weights} != {scene.sizes[-1]}:
            raise ValueError(f"The weights must be {scene.sizes[0]} × {scene.sizes[-1]}.")
        scene = model_edits.set_weights(scene, built.weights)
    if "cue" in parts:
        scene = grid_edits.set_cues(scene, _sides(built.cue or [], scene))
    if "order" in parts:
        size, order = sum(scene.sizes), built.order or []
        if {*order} != {*range(1, size + 1)} or len(order) > _LONGEST_ORDER_IN_SWEEPS * size:
            most = counted(_LONGEST_ORDER_IN_SWEEPS * size, "entry", "entries")
            raise ValueError(f"Type an order that names every unit from 1 to {size:,}, in at most {most}.")
        scene = run_edits.set_options(scene, schedule=tuple(unit - 1 for unit in order))
    if "temperature" in parts:
        scene = run_edits.set_options(scene, temperature=TEMPERATURE.check(built.temperature))
    return scene


def _with_memories(scene: Scene, written: list[list[str]], *, keep: bool) -> Scene:
    """They are named A, B, C in the order of the shelf, after any that the task gives."""
    _require_few(len(written))
    if not written:
        raise ValueError("No memory is stored and ticked. Draw a pattern, and press Store.")
    kept = [scene.shelf[place] for place in scene.stored] if keep else []
    if keep and written[: len(kept)] != _memories(scene):
        raise ValueError(f"The task's own memories must stay first on the shelf, unchanged and ticked. {_AFRESH}")
    added = [_sides(memory, scene) for memory in written[len(kept) :]]
    for sides in added:
        shelf_edits.require_known(scene, sides)
    return shelf_edits.add(shelf_edits.with_shelf(scene, kept), added)


def ignored_changes(scene: Scene, parts: Collection[Part], given: Scene) -> Iterator[str]:
    """What the student has changed that is not theirs to build, and that the check therefore leaves out."""
    if (scene.model, scene.values) != (given.model, given.values):
        yield "the model's settings"
    free = {"schedule" if part == "order" else part for part in parts}
    ours, theirs = (vars(each.options) | {"schedule": each.first_schedule} for each in (scene, given))
    if scene.stop_after != given.stop_after or any(ours[name] != theirs[name] for name in ours.keys() - free):
        yield "the way the net is run"
    if not {"memories", "more memories"} & free and _memories(scene) != _memories(given):
        yield "the memories"
    if "weights" not in free and not np.array_equal(np.asarray(scene.weights), np.asarray(given.weights)):
        yield "the weights"
