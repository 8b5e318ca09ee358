"""The .alab workspace: a zip of one JSON document and some arrays. ``docs/workspaces.md`` describes it."""

import io
import os
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np

from attractorlab.core import limits
from attractorlab.core.analysis.breakpoints import Breakpoint
from attractorlab.core.arrays import Array, compact, frozen
from attractorlab.core.dynamics.schedules import Detour
from attractorlab.core.files import SUFFIX
from attractorlab.core.files.atomic import open_atomically
from attractorlab.core.files.readers.errors import decoding, naming
from attractorlab.core.files.readers.limits import MAX_UNPACKED_BYTES, require_within
from attractorlab.core.files.readers.numpy_files import unpack
from attractorlab.core.learning.training import Halt, Learnt
from attractorlab.core.models.registry import MODELS
from attractorlab.core.models.weighted import read_matrix
from attractorlab.core.patterns.cities import Cities
from attractorlab.core.patterns.coding import numeric
from attractorlab.core.scene import grid_edits, model_edits
from attractorlab.core.scene.scene import Memory, Scene
from attractorlab.core.scene.workspace import Workspace as Workspace
from attractorlab.core.settings.catalogue import MAX_STEPS, RUN_SETTINGS, SEED

VERSION = 1
_FORMAT = "attractor-lab workspace"
_DOCUMENT = "workspace.json"
_MOST_DOCUMENT_BYTES = 2**26
_LARGEST_DEFLATED = 2**24
"""Larger arrays of real weights hardly shrink, and deflating them is slow."""

_Count = Annotated[int, msgspec.Meta(ge=0)]


class _Header(msgspec.Struct):
    format: str
    version: int


class _Memory(msgspec.Struct):
    name: str
    enabled: bool
    paired: bool


class _Training(msgspec.Struct):
    presented: _Count
    halt: Halt | None


class _Scene(msgspec.Struct):
    model: str
    settings: dict[str, Any]
    shapes: tuple[tuple[int, int], tuple[int, int]]
    shelf: list[_Memory]
    training: _Training | None
    stop_after: _Count | None
    distance_rule: str | None
    schedule: str | tuple[_Count, ...] | None
    seed: _Count
    hold_cue: bool
    one_pass: bool
    max_steps: _Count | None
    temperature: float
    cooled_to: float | None
    clamped: tuple[_Count, ...]
    detours: tuple[Detour, ...]
    ghost: tuple[Detour, ...] | None
    breakpoints: tuple[Breakpoint, ...]
    title: str
    note: str
    words: bool


class _Document(_Header):
    scene: _Scene
    aside: _Scene | None
    step: _Count
    notebook: dict[str, Any]
    origin: str


_AS_THEY_ARE = (
    "stop_after", "schedule", "seed", "hold_cue", "one_pass", "max_steps", "temperature", "cooled_to", "detours",
    "ghost", "breakpoints", "title", "note", "words",
)  # fmt: skip


def _taken_apart(scene: Scene, learnt: Learnt | None) -> tuple[_Scene, dict[str, Array]]:
    if learnt is None and scene.saved_learning and scene.has_net_of(scene.saved_learning[0]):
        learnt = scene.saved_learning[1]
    arrays = {f"learnt/{name}": values for name, values in learnt.arrays.items()} if learnt else {}
    for layer, (patterns, cue) in enumerate((("patterns", "cue"), ("partners", "second_cue"))):
        rows = [memory.sides[layer] for memory in scene.shelf if len(memory.sides) > layer]
        arrays |= {patterns: np.array(rows).reshape(len(rows), len(scene.cues[layer])), cue: scene.cues[layer]}
    arrays |= {name: typed for name in ("weights", "spare_weights") if (typed := getattr(scene, name)) is not None}
    if scene.cities is not None:
        arrays |= {"cities": scene.cities.points, "distances": scene.cities.distances}
    saved = _Scene(
        model=scene.model,
        # Every setting is written, so that a later change of a default cannot change saved work.
        settings=scene.values,
        shapes=scene.shapes,
        shelf=[_Memory(memory.name, memory.enabled, len(memory.sides) == 2) for memory in scene.shelf],
        training=_Training(learnt.presented, learnt.halt) if learnt else None,
        distance_rule=None if scene.cities is None else scene.cities.rule,
        clamped=tuple(sorted(scene.clamped)),
        **{name: getattr(scene, name) for name in _AS_THEY_ARE},
    )
    return saved, arrays


def write_workspace(workspace: Workspace, path: str | os.PathLike[str], learnt: Learnt | None = None) -> None:
    """``learnt`` is the keepsake of the scene's net. Without it the weights are learnt again on opening."""
    scene, arrays = _taken_apart(workspace.scene, learnt)
    aside, more = _taken_apart(workspace.scene.aside, None) if workspace.scene.aside else (None, {})
    arrays |= {f"aside/{name}": values for name, values in more.items()}
    document = _Document(_FORMAT, VERSION, scene, aside, workspace.step, dict(workspace.notebook), workspace.origin)
    text = msgspec.json.format(msgspec.json.encode(document), indent=1)
    # Whatever is saved must open again.
    require_within(len(text), _MOST_DOCUMENT_BYTES, "bytes of settings and results")
    require_within(
        sum(values.nbytes + 256 for values in arrays.values()), MAX_UNPACKED_BYTES, "bytes of patterns and weights"
    )
    with open_atomically(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_DOCUMENT, text)
        for name, values in arrays.items():
            plain = values.nbytes > _LARGEST_DEFLATED and values.itemsize > 1
            archive.compression = zipfile.ZIP_STORED if plain else zipfile.ZIP_DEFLATED
            with archive.open(f"{name}.npy", "w") as member:
                np.save(member, values, allow_pickle=False)


def is_workspace(path: Path) -> bool:
    """By its name or, since people rename files, by what it holds."""
    try:
        with zipfile.ZipFile(path) as archive:
            return _DOCUMENT in archive.namelist() or path.suffix.lower() == SUFFIX
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        return path.suffix.lower() == SUFFIX


def read_workspace(path: str | os.PathLike[str]) -> Workspace:
    """Open a saved workspace. Its ``net()`` and ``run()`` are those that the window showed."""
    path = Path(path)
    with naming(path.name):
        require_within(path.stat().st_size, MAX_UNPACKED_BYTES + _MOST_DOCUMENT_BYTES, "bytes to read")
        data = path.read_bytes()
        if not data.startswith(b"PK"):
            raise ValueError(
                "It is empty." if not data else "It is not a workspace. To read patterns from it, import it."
            )
        with decoding("workspace"):
            archive = zipfile.ZipFile(io.BytesIO(data))
            size = archive.getinfo(_DOCUMENT).file_size
        require_within(size, _MOST_DOCUMENT_BYTES, "bytes of settings and results")
        with decoding("workspace"):
            text = archive.read(_DOCUMENT)
            header = msgspec.json.decode(text, type=_Header)
        if header.format != _FORMAT or header.version < 1:
            raise ValueError("It is not an Attractor Lab workspace.")
        if header.version > VERSION:
            raise ValueError(
                f"It was saved by a newer version of Attractor Lab (format {header.version}; this one reads up to "
                f"{VERSION}). Update Attractor Lab to open it."
            )
        with decoding("workspace"):
            document = msgspec.json.decode(text, type=_Document)
        arrays = {name: numeric(values, name) for name, values in unpack(data).items() if values is not None}
        aside = _scene(document.aside, _within(arrays, "aside/"), None) if document.aside else None
        return Workspace(_scene(document.scene, arrays, aside), document.step, document.notebook, document.origin)


def _within(arrays: dict[str, Array], folder: str) -> dict[str, Array]:
    return {name.removeprefix(folder): values for name, values in arrays.items() if name.startswith(folder)}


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


def _scene(document: _Scene, arrays: dict[str, Array], aside: Scene | None) -> Scene:
    if document.model not in MODELS:
        raise ValueError(f"Its model, {document.model!r:.40}, is unknown here. A newer Attractor Lab may have it.")
    require_within(len(document.shelf), limits.MAX_PATTERNS, "memories")
    blank = Scene.blank((1, 2))
    sizes = [
        rows * columns
        for layer, shape in enumerate(document.shapes)
        for rows, columns in [grid_edits.checked_shape(blank, layer, shape)]
    ]

    def grids(name: str, *shape: int) -> Array:
        values = arrays.get(name)
        if values is None or values.shape != shape or values.min(initial=0) < -1 or values.max(initial=0) > 1:
            raise ValueError(f"It is damaged: the array “{name}” is missing, or does not fit the grid.")
        return values

    patterns = grids("patterns", len(document.shelf), sizes[0])
    partners = iter(grids("partners", sum(memory.paired for memory in document.shelf), sizes[1]))
    shelf = tuple(
        Memory(memory.name, (compact(pattern), *([compact(next(partners))] if memory.paired else [])), memory.enabled)
        for memory, pattern in zip(document.shelf, patterns, strict=True)
    )
    scene = Scene(
        document.shapes,
        (compact(grids("cue", sizes[0])), compact(grids("second_cue", sizes[1]))),
        shelf,
        document.model,
    )
    cities = None if document.distance_rule is None else _cities(document.distance_rule, arrays)
    scene = replace(scene, cities=cities, aside=aside)
    scene = model_edits.set_settings(scene, document.settings)
    if "spare_weights" in arrays:
        scene = replace(scene, spare_weights=frozen(read_matrix(arrays["spare_weights"])))
    if "weights" in arrays:
        scene = model_edits.set_weights(scene, arrays["weights"])
    scene = replace(
        scene, clamped=frozenset(document.clamped), **{name: getattr(document, name) for name in _AS_THEY_ARE}
    )
    _require_sound(scene, document)
    if document.training is None:
        return scene
    learnt = _within(arrays, "learnt/")
    return replace(scene, saved_learning=(scene, Learnt(document.training.presented, document.training.halt, learnt)))


def _require_sound(scene: Scene, document: _Scene) -> None:
    """What the window takes for granted, because no edit can break it."""
    for setting in (SEED, *RUN_SETTINGS):
        setting.check(getattr(scene, setting.name))
    detours = (*scene.detours, *(scene.ghost or ()))
    schedules = [scene.first_schedule, *(detour.schedule for detour in detours if detour.action == "schedule")]
    units = [
        *scene.clamped,
        *(each.unit for each in detours),
        *(point.unit for point in scene.breakpoints if point.condition == "flip"),
    ]
    units += [unit for order in schedules if not isinstance(order, str) for unit in order]
    faults = {
        "it names a unit that does not exist": any(not 0 <= unit < sum(scene.sizes) for unit in units),
        "it names an unknown schedule": any(
            isinstance(name, str) and name not in scene.model_class.schedules for name in schedules
        ),
        "a branch is at an impossible step": any(not 0 <= detour.step <= MAX_STEPS.high for detour in detours),
        "two memories have one name": len({memory.name for memory in scene.shelf}) < len(scene.shelf),
        "a pair lacks its second half": any(len(memory.sides) < scene.layer_count for memory in scene.shelf),
        "its weights do not fit the grid": scene.shapes != document.shapes,
        "its words are not eight bits wide": scene.words and scene.shapes[scene.layer_count - 1][1] != 8,
        "a problem's grid holds patterns": bool(scene.shelf) and not scene.model_class.stores_patterns,
        "a temperature is impossible": any(not 0 <= detour.temperature <= 1e12 for detour in detours),
        "it has no coding": scene.values["coding"] is None,
    }
    for fault, found in faults.items():
        if found:
            raise ValueError(f"It is damaged: {fault}.")
