"""Edits of what the grids show: the cue, or one memory."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from attractorlab.core import limits
from attractorlab.core.arrays import Array, Shape, compact
from attractorlab.core.edits import shelf_edits
from attractorlab.core.edits.run_edits import restarted
from attractorlab.core.patterns import edits
from attractorlab.core.patterns.coding import to_bipolar
from attractorlab.core.patterns.colour import whole_pixels
from attractorlab.core.patterns.typed import parse_vector
from attractorlab.core.patterns.words import BITS
from attractorlab.core.scene.scene import Scene, Setup
from attractorlab.core.wording import counted

_Setup = TypeVar("_Setup", bound=Setup)


def redraw(
    scene: Scene, editing: int | None, layer: int, change: Callable[[Array], Array], *, afresh: bool = False
) -> Scene:
    """A cue keeps its label, unless it is wiped or made ``afresh``."""
    sides = list(scene.cues if editing is None else scene.shelf[editing].sides)
    old, sides[layer] = sides[layer], compact(change(sides[layer]))
    if np.array_equal(old, sides[layer]):
        return scene
    if editing is None:
        is_wiped = bool((sides[layer] == sides[layer][0]).all())
        return set_cues(scene, sides, "" if afresh or is_wiped else scene.cue_label)
    memory = scene.shelf[editing]
    shelf_edits.require_known(scene, sides[: scene.layer_count])
    return shelf_edits.changed(
        scene, editing, replace(memory, sides=tuple(sides), stand_in=memory.stand_in and not layer)
    )


def paint(scene: Scene, editing: int | None, layer: int, units: Array, value: float) -> Scene:
    """Give these units, or in a colour picture their whole pixels, this bipolar value."""
    units = whole_pixels(units, scene.shapes[layer])

    def painted(pattern: Array) -> Array:
        # The first stroke on a layer that has no cue draws on a blank sheet.
        is_first_stroke = scene.layer_count > 1 and value != 0 and not pattern.any()
        return edits.painted(pattern - 1 if is_first_stroke else pattern, units, value)

    return redraw(scene, editing, layer, painted)


def set_cues(scene: Scene, sides: Sequence[Array], label: str = "") -> Scene:
    """Make these the cue of the first layer, or of both. ``label`` is its class, if that is known."""
    if not scene.model_class.stores_patterns:
        return restarted(scene, problem_cue=compact(sides[0]))
    return restarted(scene, pattern_cues=(*map(compact, sides), *scene.cues[len(sides) :]), cue_label=label)


def bipolar_form(scene: Scene, layer: int, values: Array, what: str, *, unknown: bool = True) -> Array:
    """Values in the coding of this layer, checked, as the scene keeps them."""
    coding = scene.coding_of(layer)
    return to_bipolar(scene.units.checked(values, coding, what, unknown=unknown), coding)


def typed_pattern(scene: Scene, layer: int, text: str) -> Array:
    """A vector in the scene's coding, as a bipolar pattern."""
    values, size = parse_vector(text), scene.sizes[layer]
    if len(values) != size:
        raise ValueError(f"That is {counted(len(values), 'value')}, but the grid has {counted(size, 'unit')}.")
    return bipolar_form(scene, layer, values, "vector")


def checked_shape(scene: Scene, layer: int, shape: Shape) -> Shape:
    """The shape, if this layer's grid can have it and the shelf would still fit in memory."""
    size = shape[0] * shape[1]
    if not (min(shape) >= 1 and 2 - layer <= size <= limits.MAX_UNITS):
        raise ValueError(f"A grid is from 1 × 2 to {limits.MAX_SIDE} × {limits.MAX_SIDE}, not {shape[0]} × {shape[1]}.")
    if size * len(scene.shelf) > limits.MAX_PATTERN_VALUES:
        raise ValueError(f"{counted(len(scene.shelf), 'memory', 'memories')} of that size are too large for memory.")
    return shape


def resize(scene: Scene, layer: int, shape: Shape, *, stretch: bool = True) -> Scene:
    """The cue and every memory follow. Whatever was counted in the old units cannot, and is dropped."""
    size = math.prod(checked_shape(scene, layer, shape))
    if not scene.model_class.stores_patterns:
        raise ValueError(
            f"The grid of the model “{scene.model_class.label}” follows from its problem. Choose another model first."
        )

    def follow(sides: Sequence[Array]) -> tuple[Array, ...]:
        return tuple(
            compact(edits.resized(side, scene.shapes[layer], shape, stretch=stretch, fill=-int(side.any())))
            if index == layer
            else side
            for index, side in enumerate(sides)
        )

    shapes = (shape, scene.shapes[1]) if layer == 0 else (scene.shapes[0], shape)
    shelf, cue_list = (
        tuple(replace(each, sides=follow(each.sides)) for each in kept) for kept in (scene.shelf, scene.cue_list)
    )
    resized = restarted(
        scene, pattern_shapes=shapes, pattern_cues=follow(scene.cues), shelf=shelf, cue_list=cue_list, stop_after=None
    )
    if size != len(scene.cues[layer]):
        settings = {name: value for name, value in scene.settings.items() if not _is_per_unit(name, value)}
        resized = replace(resized, typed=None, settings=settings)
    return refitted(scene, resized)


def _is_per_unit(name: str, value: object) -> bool:
    """Whether this setting has a value for each unit."""
    return name == "threshold" and isinstance(value, tuple)


def refitted(before: Scene, after: Scene) -> Scene:
    """``after``, with the set-up of each model fitted to the grids that it now has."""

    def fitted(model: str, setup: _Setup) -> _Setup:
        old, new = replace(before, model=model), replace(after, model=model)
        setup = replace(setup, words=setup.words and new.shapes[new.layer_count - 1][1] == BITS)
        return setup if old.sizes == new.sizes else unnumbered(setup)

    parked = {model: fitted(model, setup) for model, setup in after.parked.items()}
    return replace(fitted(after.model, after), parked=parked)


def unnumbered(setup: _Setup) -> _Setup:
    """Without what names units by number, for a net with other units."""
    schedule = setup.options.schedule if isinstance(setup.options.schedule, str) else None
    return replace(
        setup,
        options=replace(setup.options, schedule=schedule, clamped=()),
        breakpoints=tuple(point for point in setup.breakpoints if point.condition != "flip"),
        problem_cue=None,
    )
