"""One scene of a workspace file, as JSON data and arrays."""

import math
from dataclasses import replace
from typing import Annotated, Any

import msgspec
import numpy as np

from attractorlab.core import limits
from attractorlab.core.analysis.breakpoints import Breakpoint
from attractorlab.core.arrays import Array, compact, frozen
from attractorlab.core.edits import grid_edits, model_edits
from attractorlab.core.engine.schedules import Detour
from attractorlab.core.files.readers.limits import require_within
from attractorlab.core.files.rows import Rows
from attractorlab.core.learning.training import StopReason, TrainedState
from attractorlab.core.models.registry import MODELS
from attractorlab.core.models.run_options import RunOptions
from attractorlab.core.models.weighted import read_matrix
from attractorlab.core.patterns.cities import Cities
from attractorlab.core.patterns.colour import CHANNELS, ColourShape
from attractorlab.core.patterns.words import BITS
from attractorlab.core.scene.scene import DEFAULT_CITIES, Memory, Scene, Setup, TypedWeights
from attractorlab.core.settings.catalogue import MAX_STEPS, TEMPERATURE
from attractorlab.core.units.linear import LARGEST_VALUE

Count = Annotated[int, msgspec.Meta(ge=0)]
Arrays = dict[str, Array]
_LARGEST = 2 * LARGEST_VALUE + 1
"""Of a pattern for linear units, in bipolar form."""


class _Memory(msgspec.Struct):
    name: str
    enabled: bool
    paired: bool
    stand_in: bool = False
    label: str = ""


class _Training(msgspec.Struct):
    model: str
    presented: Count
    halt: StopReason | None


class _Weights(msgspec.Struct):
    in_use: bool
    thresholds: tuple[float, ...] | None = None


class _Setup(msgspec.Struct):
    options: RunOptions
    previous_branch: tuple[Detour, ...] | None
    breakpoints: tuple[Breakpoint, ...]
    stop_after: Count | None
    title: str
    note: str
    words: bool


class SavedScene(msgspec.Struct):
    model: str
    settings: dict[str, Any]
    """Every one that is in force, so that a later change of a default cannot change saved work."""
    chosen: dict[str, Any]
    shapes: tuple[tuple[int, int], tuple[int, int]]
    shelf: list[_Memory]
    weights: list[_Weights]
    training: _Training | None
    distance_rule: str | None
    setups: dict[str, _Setup]
    cue_names: list[str] = []
    cue_labels: list[str] = []
    cue_label: str = ""
    colour: bool = False
    """Whether each three units of the first grid are one pixel."""


def within(arrays: Arrays, folder: str) -> Arrays:
    """The arrays in a folder, by their names within it."""
    return {name.removeprefix(folder): values for name, values in arrays.items() if name.startswith(folder)}


def taken_apart(scene: Scene, learnt: TrainedState | None) -> tuple[SavedScene, dict[str, Array | Rows]]:
    """``learnt`` is what the scene's net has learnt. Without it, any that came from a file is kept."""
    trained = scene
    if learnt is None and scene.saved_learning:
        trained, learnt = scene.saved_learning
        if not model_edits.set_model(scene, trained.model).has_net_of(trained):
            learnt = None
    arrays: dict[str, Array | Rows] = (
        {f"learnt/{name}": values for name, values in learnt.arrays.items()} if learnt else {}
    )
    for layer, (patterns, cue) in enumerate((("patterns", "cue"), ("partners", "second_cue"))):
        rows = [memory.sides[layer] for memory in scene.shelf if len(memory.sides) > layer]
        arrays[cue] = scene.pattern_cues[layer]
        arrays[patterns] = Rows(rows) if rows else np.empty((0, len(scene.pattern_cues[layer])))
        if scene.cue_list:
            arrays[f"{cue}_list"] = np.array([each.sides[layer] for each in scene.cue_list])
    matrices = [each for each in (scene.typed, *scene.spare_weights) if each]
    arrays |= {f"weights/{place}": each.matrix for place, each in enumerate(matrices)}
    has_cities = scene.cities is not DEFAULT_CITIES or scene.problem is not None
    if has_cities:
        arrays |= {"cities": scene.cities.points, "distances": scene.cities.distances}
    setups = {}
    for model, setup in {**scene.parked, scene.model: scene}.items():
        setups[model] = _Setup(**{name: getattr(setup, name) for name in _Setup.__struct_fields__})
        if setup.problem_cue is not None:
            arrays[f"problem_cue/{model}"] = setup.problem_cue
    saved = SavedScene(
        model=scene.model,
        settings=dict(replace(scene, typed=None).values),
        chosen=dict(scene.settings),
        shapes=scene.pattern_shapes,
        shelf=[
            _Memory(each.name, each.enabled, len(each.sides) == 2, each.stand_in, each.label) for each in scene.shelf
        ],
        weights=[_Weights(each is scene.typed, each.thresholds) for each in matrices],
        training=_Training(trained.model, learnt.presented, learnt.halt) if learnt else None,
        distance_rule=scene.cities.rule if has_cities else None,
        setups=setups,
        cue_names=[each.name for each in scene.cue_list],
        cue_labels=[each.label for each in scene.cue_list],
        cue_label=scene.cue_label,
        colour=isinstance(scene.pattern_shapes[0], ColourShape),
    )
    return saved, arrays


def put_together(saved: SavedScene, arrays: Arrays) -> Scene:
    """Whatever no edit could have made raises a ValueError."""
    for model in (saved.model, *saved.setups, *([saved.training.model] if saved.training else [])):
        if model not in MODELS:
            raise ValueError(f"Its model, {model!r:.40}, is unknown here. A newer Attractor Lab may have it.")
    if saved.model not in saved.setups:
        raise ValueError("It is damaged: its model has no set-up.")
    cities = DEFAULT_CITIES if saved.distance_rule is None else _cities(saved.distance_rule, arrays)
    scene = _with_weights(_with_settings(replace(_on_grids(saved, arrays), cities=cities), saved), saved, arrays)
    setups = {model: _setup(replace(scene, model=model), setup, arrays) for model, setup in saved.setups.items()}
    scene = replace(scene, **setups.pop(saved.model).setup_fields(), parked=setups)
    if saved.training is None:
        return scene
    learnt = TrainedState(saved.training.presented, saved.training.halt, within(arrays, "learnt/"))
    return replace(scene, saved_learning=(model_edits.set_model(scene, saved.training.model), learnt))


def _require_none_of(faults: dict[str, bool]) -> None:
    for fault, found in faults.items():
        if found:
            raise ValueError(f"It is damaged: {fault}.")


def _largest_size(values: Array) -> float:
    return max(float(values.max(initial=0)), -float(values.min(initial=0)))


def _grids(arrays: Arrays, name: str, *shape: int) -> Array:
    values = arrays.get(name)
    if values is None or values.shape != shape or _largest_size(values) > _LARGEST:
        raise ValueError(f"It is damaged: the array “{name}” is missing, or does not fit the grid.")
    return values


def _on_grids(saved: SavedScene, arrays: Arrays) -> Scene:
    require_within(len(saved.shelf), limits.MAX_PATTERNS, "memories")
    blank, paired = Scene.blank((1, 2)), len(MODELS[saved.model].layer_names) == 2
    sizes = [math.prod(grid_edits.checked_shape(blank, layer, shape)) for layer, shape in enumerate(saved.shapes)]
    _require_none_of(
        {
            "its colour grid is not made of whole pixels": saved.colour and saved.shapes[0][1] % CHANNELS > 0,
            "two memories have one name": len({each.name for each in saved.shelf}) < len(saved.shelf),
            "a pair lacks its second half": any((paired or each.stand_in) and not each.paired for each in saved.shelf),
        }
    )
    patterns = compact(_grids(arrays, "patterns", len(saved.shelf), sizes[0]), copy=False)
    partners = iter(compact(_grids(arrays, "partners", sum(each.paired for each in saved.shelf), sizes[1])))
    shelf = []
    for each, pattern in zip(saved.shelf, patterns, strict=True):
        sides = (pattern, next(partners)) if each.paired else (pattern,)
        shelf.append(Memory(each.name, sides, each.enabled, each.stand_in, each.label))
    cues = compact(_grids(arrays, "cue", sizes[0])), compact(_grids(arrays, "second_cue", sizes[1]))
    cue_list = _cue_list(saved.cue_names, saved.cue_labels, arrays, sizes)
    shapes = ColourShape(*saved.shapes[0]) if saved.colour else saved.shapes[0], saved.shapes[1]
    return Scene(shapes, cues, tuple(shelf), cue_list, saved.model, cue_label=saved.cue_label)


def _cue_list(names: list[str], labels: list[str], arrays: Arrays, sizes: list[int]) -> tuple[Memory, ...]:
    if not names:
        return ()
    xs, ys = _grids(arrays, "cue_list", len(names), sizes[0]), _grids(arrays, "second_cue_list", len(names), sizes[1])
    _require_none_of({"its cues and their labels differ in number": len(labels) not in (0, len(names))})
    cues = zip(names, xs, ys, labels or [""] * len(names), strict=True)
    return tuple(Memory(name, (compact(x), compact(y)), label=label) for name, x, y, label in cues)


def _with_settings(scene: Scene, saved: SavedScene) -> Scene:
    in_force = model_edits.set_settings(scene, saved.settings).values
    chosen = {name: tuple(value) if isinstance(value, list) else value for name, value in saved.chosen.items()}
    implied = replace(scene, settings=chosen).values
    return replace(scene, settings=chosen | {name: value for name, value in in_force.items() if value != implied[name]})


def _with_weights(scene: Scene, saved: SavedScene, arrays: Arrays) -> Scene:
    for place, each in enumerate(saved.weights):
        typed = TypedWeights(frozen(read_matrix(arrays.get(f"weights/{place}", []))), each.thresholds)
        fits = scene.model_class.takes_weights and typed.matrix.shape == (scene.sizes[0], scene.sizes[-1])
        _require_none_of({"its weights do not fit the grid": each.in_use and not fits})
        scene = (
            replace(scene, typed=typed) if each.in_use else replace(scene, spare_weights=(*scene.spare_weights, typed))
        )
    return scene


def _cities(rule: str, arrays: dict[str, Array]) -> Cities:
    points, distances = (
        Cities.at(arrays.get("cities", [])).points,
        arrays.get("distances", np.empty(0)).astype(np.float64),
    )
    if (
        distances.shape != (len(points), len(points))
        or not 0 <= distances.min(initial=0) <= distances.max(initial=0) <= 1e101
    ):
        raise ValueError("It is damaged: its distances do not fit its cities.")
    return Cities(points, frozen(distances), rule)


def _setup(scene: Scene, saved: _Setup, arrays: Arrays) -> Setup:
    """``scene`` is under the set-up's model."""
    size, options, cue = sum(scene.sizes), saved.options, f"problem_cue/{scene.model}"
    detours = (*options.detours, *(saved.previous_branch or ()))
    schedules = [options.schedule, *(detour.schedule for detour in detours if detour.action == "schedule")]
    units = [*options.clamped, *(detour.unit for detour in detours)]
    units += [point.unit for point in saved.breakpoints if point.condition == "flip"]
    units += [unit for order in schedules if isinstance(order, tuple) for unit in order]
    _require_none_of(
        {
            "it names a unit that does not exist": any(not 0 <= unit < size for unit in units),
            "it names an unknown schedule": any(
                isinstance(name, str) and name not in scene.model_class.schedules for name in schedules
            ),
            "a branch is at an impossible step": any(not 0 <= detour.step <= MAX_STEPS.high for detour in detours),
            "its words are not eight bits wide": saved.words and scene.shapes[scene.layer_count - 1][1] != BITS,
            "a temperature is impossible": any(not 0 <= detour.temperature <= TEMPERATURE.high for detour in detours),
        }
    )
    return replace(
        Setup(**msgspec.structs.asdict(saved)),
        options=RunOptions.checked(options.keywords(), size),
        problem_cue=compact(_grids(arrays, cue, size)) if cue in arrays else None,
    )
