"""A scene written as readable data, as the built-in examples are."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any, Literal

import msgspec
import numpy as np

from attractorlab.core.arrays import Array, Shape
from attractorlab.core.edits import grid_edits, model_edits, run_edits, shelf_edits
from attractorlab.core.models.registry import MODELS
from attractorlab.core.patterns import edits, words
from attractorlab.core.patterns.cities import Cities
from attractorlab.core.patterns.coding import as_rows
from attractorlab.core.patterns.draws import Draws
from attractorlab.core.scene.scene import DEFAULT_Y_SHAPE, Scene
from attractorlab.core.settings.catalogue import RUN_SETTINGS, SCHEDULE, SEED
from attractorlab.core.wording import listed

ViewName = Literal[
    "Recall", "Energy", "Overlaps", "Raster", "Twin run", "Unit", "Trace", "Weights", "Cross-talk", "Breakpoints",
    "Reason", "Learning", "Patterns", "Compare rules", "Basins", "State diagram", "State table", "Transition graph",
    "Recall by distance", "Landscape", "Experiments", "Solve", "Worked solution", "All cues", "Check", "My results",
    "My code", "Maximised",
]  # fmt: skip
"""The pages and tabs that an example or a task may open on."""


class SceneSpec(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Vectors are in the coding of ``settings``, and units are numbered from 1."""

    title: str = ""
    note: str = ""
    group: str = ""
    view: list[ViewName] = []
    model: str = "hopfield"
    settings: dict[str, Any] = {}
    shape: Shape | None = None
    y_shape: Shape | None = None
    drawings: str = ""
    """A built-in set, from which ``names`` picks the patterns. They are stretched to ``shape``."""
    blur: int = 1
    """For a model with grey levels: each square of this many units a side becomes one unit, with their mean."""
    patterns: list[list[float]] = []
    targets: list[list[float]] = []
    words: list[str] = []
    """Targets as text."""
    names: list[str] = []
    weights: list[list[float]] | None = None
    cue: list[float] | str | None = None
    """A vector, or a memory's name."""
    noise: float = 0.0
    cities: list[tuple[float, float]] = []
    run: dict[str, Any] = {}
    """The options of the run. In a file they stand beside the other keys."""


RUN_KEYS = tuple(setting.name for setting in (SCHEDULE, SEED, *RUN_SETTINGS))
"""The options of a run that a file may set."""


def gathered(keys: Mapping[str, Any]) -> dict[str, Any]:
    """A file's keys as the fields of a spec."""
    run = {name: value for name, value in keys.items() if name in RUN_KEYS}
    for setting in (SEED, *RUN_SETTINGS):
        if setting.name in run:
            setting.check(run[setting.name])
    return {"run": run} | {name: value for name, value in keys.items() if name not in run}


def spec_of(keys: Mapping[str, Any]) -> SceneSpec:
    """From a file's keys."""
    return msgspec.convert(gathered(keys), SceneSpec)


@cache
def drawings(name: str) -> dict[str, Array]:
    """A built-in set of grids, by name. In its file each stands under its name, with # for on."""
    folder = files("attractorlab.resources") / "drawings"
    known = sorted(entry.name.removesuffix(".txt") for entry in folder.iterdir())
    if name not in known:
        raise ValueError(f"There is no built-in set of drawings called {name!r}. There are {listed(known)}.")
    blocks = (block.splitlines() for block in re.split(r"\n\n+", (folder / f"{name}.txt").read_text("utf-8").strip()))
    return {
        title: np.where(np.array([list(row) for row in rows]) == "#", np.int8(1), np.int8(-1))
        for title, *rows in blocks
    }


def scene_of(spec: SceneSpec) -> Scene:
    """The scene that it describes. Whatever does not fit together raises a ValueError."""
    if spec.model not in MODELS:
        raise ValueError(f"model must be {listed(map(repr, MODELS), 'or', most=99)}, not {spec.model!r}.")
    scene = _with_memories(replace(model_edits.set_model(Scene.blank((1, 2)), spec.model), parked={}), spec)
    if spec.weights is not None:
        scene = model_edits.set_weights(scene, spec.weights)
    scene = _with_cue(model_edits.set_settings(scene, spec.settings), spec.cue)
    if spec.cities:
        scene = model_edits.set_cities(scene, Cities.at(spec.cities))
    # A spec that speaks of heat replaces the model's usual annealing as a whole.
    heat = {"temperature": 0.0, "cooled_to": None} if spec.run.keys() & {"temperature", "cooled_to"} else {}
    scene = run_edits.set_typed_options(scene, heat | spec.run)
    scene = grid_edits.redraw(scene, None, 0, lambda cue: edits.flipped(cue, spec.noise, Draws(scene.options.seed)))
    return replace(scene, words=bool(spec.words), title=spec.title, note=spec.note)


def _with_memories(scene: Scene, spec: SceneSpec) -> Scene:
    """With the spec's grids and shelf."""
    names, shape, y_shape = spec.names, spec.shape, spec.y_shape
    # The thresholds must wait until the grids have their size.
    settings = {name: value for name, value in spec.settings.items() if name != "threshold"}
    coded = model_edits.set_settings(scene, settings)
    sides = [
        grid_edits.bipolar_form(coded, layer, as_rows(rows), "patterns", unknown=False)
        for layer, rows in enumerate((spec.patterns, spec.targets))
        if rows
    ]
    if spec.drawings:
        names = names or list(drawings(spec.drawings))
        drawn, shape = _drawn_patterns(spec, names, grey=coded.grey)
        sides = [drawn, *(sides[1:] if spec.patterns else sides)]
    if spec.words:
        y_shape = max(map(len, spec.words)), words.BITS
        sides.append(np.array([words.word_pattern(word, y_shape[0]) for word in spec.words]))
    shapes = [
        shape or (1, sides[0].shape[1] if sides else 2),
        y_shape or ((1, sides[1].shape[1]) if sides[1:] else DEFAULT_Y_SHAPE),
    ]
    for side, (rows, columns) in zip(sides, shapes, strict=False):
        if side.shape != (len(sides[0]), rows * columns) or len(names) not in (0, len(side)):
            raise ValueError(
                f"The patterns, targets and names must agree in number, and fill a {rows} × {columns} grid."
            )
    if scene.model_class.stores_patterns:
        scene = grid_edits.resize(grid_edits.resize(scene, 0, shapes[0]), 1, shapes[1])
    return shelf_edits.add(scene, list(zip(*sides, strict=True)), names)


def _drawn_patterns(spec: SceneSpec, names: list[str], *, grey: bool) -> tuple[Array, Shape]:
    """A row for each of these drawings, stretched and blurred, and the grid that they then fill."""
    grids, blur = drawings(spec.drawings), spec.blur
    if missing := set(names) - set(grids):
        raise ValueError(f"The set {spec.drawings!r} has no drawing called {listed(sorted(missing))}.")
    rows, columns = shape = spec.shape or grids[names[0]].shape
    drawn = [edits.resized(grids[name], grids[name].shape, shape, stretch=True) for name in names]
    if blur == 1:
        return np.array(drawn), shape
    if not (grey and blur > 1 and rows % blur == columns % blur == 0):
        raise ValueError("blur needs a model with grey levels, and must divide the rows and the columns.")
    blurred = [each.reshape(rows // blur, blur, columns // blur, blur).mean(axis=(1, 3)).ravel() for each in drawn]
    return np.array(blurred), (rows // blur, columns // blur)


def _with_cue(scene: Scene, cue: list[float] | str | None) -> Scene:
    if cue is None:
        return scene
    if not isinstance(cue, str):
        return grid_edits.set_cues(scene, [grid_edits.typed_pattern(scene, 0, " ".join(map(str, cue)))])
    names = [memory.name for memory in scene.shelf]
    if cue not in names:
        raise ValueError(f"The cue {cue!r} is not the name of a memory.")
    return shelf_edits.use_as_cue(scene, names.index(cue))


@cache
def example_keys() -> dict[str, dict[str, Any]]:
    """The built-in examples, as their file has them."""
    return dict(msgspec.toml.decode((files("attractorlab.resources") / "examples.toml").read_bytes()))


@cache
def examples() -> dict[str, SceneSpec]:
    """The built-in examples by key. The window opens on the first."""
    return {key: spec_of(keys) for key, keys in example_keys().items()}
