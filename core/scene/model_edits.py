"""Edits of the model, its settings and its typed weights."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.arrays import compact, frozen
from attractorlab.core.models.registry import MODELS
from attractorlab.core.models.salesman import TravellingSalesman
from attractorlab.core.models.weighted import read_matrix
from attractorlab.core.patterns.cities import Cities
from attractorlab.core.scene import grid_edits, shelf_edits
from attractorlab.core.scene.run_edits import restarted
from attractorlab.core.scene.scene import Scene
from attractorlab.core.settings.catalogue import HOLD_CUE, ONE_PASS
from attractorlab.core.wording import counted, listed


def set_model(scene: Scene, key: str) -> Scene:
    """The patterns stay, and so does each setting that the new model accepts."""
    model, settings = MODELS[key], {}
    if not scene.model_class.stores_patterns:
        scene = replace(scene.aside or Scene.blank((10, 10)), cities=scene.cities, seed=scene.seed)
    if not model.stores_patterns:
        heat: Any = model.usual_heat
        problem = replace(
            Scene.blank((1, 2)), model=key, aside=replace(scene, cities=None), cities=scene.cities, seed=scene.seed
        )
        if problem.has_cities and problem.cities is None:
            problem = replace(problem, cities=Cities.scattered(10, 0))
        return _fitted(replace(problem, temperature=heat.start, cooled_to=heat.cooled_to))
    for setting in model.settings():
        with suppress(KeyError, ValueError):
            # What was only the old model's default does not carry over, even if a file has spelt it out.
            if scene.settings[setting.name] != scene.model_class.defaults()[setting.name]:
                settings[setting.name] = setting.check(scene.settings[setting.name])
    typed = scene.spare_weights if scene.weights is None else scene.weights
    switched = replace(scene, model=key, settings=settings, schedule=None, title="", note="")
    switched = replace(
        switched,
        hold_cue=scene.hold_cue and HOLD_CUE in model.run_settings,
        one_pass=scene.one_pass and ONE_PASS in model.run_settings,
    )
    if model.layer_names != scene.model_class.layer_names:
        switched = replace(
            grid_edits.renumbered(switched), words=scene.words and switched.layer_count == scene.layer_count
        )
    fits = typed is not None and model.takes_weights and typed.shape == (switched.sizes[0], switched.sizes[-1])
    switched = replace(switched, weights=typed if fits else None, spare_weights=None if fits else typed)
    return shelf_edits.with_shelf(_cooled(switched), scene.shelf)


def _cooled(scene: Scene) -> Scene:
    return scene if scene.model_class.takes_heat(scene.values) else replace(scene, temperature=0.0, cooled_to=None)


def _fitted(scene: Scene) -> Scene:
    """With the grid that the model's problem needs, if it has one. A new grid starts unknown."""
    shape = scene.model_class.problem_shape(scene.values, len(scene.cities or ()))
    if shape is None or shape == scene.shapes[0]:
        return scene
    cues = compact(np.zeros(shape[0] * shape[1])), scene.cues[1]
    return grid_edits.renumbered(replace(scene, shapes=(shape, scene.shapes[1]), cues=cues))


def set_cities(scene: Scene, cities: Cities) -> Scene:
    """This also makes the travelling salesman the model."""
    return _fitted(restarted(scene if scene.has_cities else set_model(scene, TravellingSalesman.key), cities=cities))


def set_setting(scene: Scene, name: str, value: object) -> Scene:
    return set_settings(scene, {name: value})


def set_settings(scene: Scene, changes: Mapping[str, object]) -> Scene:
    known, settings = {setting.name: setting for setting in scene.model_class.settings()}, dict(scene.settings)
    if "rule" in changes:  # one rule's rate can be far too large for another
        settings = {name: kept for name, kept in settings.items() if name not in ("rate", "epochs", "margin")}
    for name, value in changes.items():
        if name not in known:
            raise ValueError(
                f"The model “{scene.model_class.label}” has no setting {name!r:.40}, only {listed(known, most=99)}."
            )
        settings[name] = known[name].check(value)
    size = scene.sizes[-1] if scene.model_class.one_way else sum(scene.sizes)
    if isinstance(thresholds := settings.get("threshold"), tuple) and len(thresholds) not in (1, size):
        raise ValueError(f"That is {counted(len(thresholds), 'threshold')}. Give one, or {size:,}: one for each unit.")
    return _fitted(_cooled(restarted(scene, settings=settings, stop_after=None)))


def set_weights(scene: Scene, matrix: ArrayLike | None) -> Scene:
    """Use these weights, or with None the learnt ones. With an empty shelf, the grids take the matrix's size."""
    if matrix is None:
        return restarted(scene, weights=None)
    if not scene.model_class.takes_weights:
        raise ValueError(f"The model “{scene.model_class.label}” has no single weight matrix to replace.")
    weights = read_matrix(matrix)
    rows, columns = weights.shape
    if scene.layer_count == 1 and rows != columns:
        raise ValueError(f"The matrix must be square, with a row and a column for each unit, not {rows} × {columns}.")
    for layer, size in enumerate(weights.shape[: scene.layer_count]):
        if size != scene.sizes[layer]:
            if scene.shelf:
                raise ValueError(
                    f"The matrix is {rows} × {columns}, but the memories need {scene.sizes[0]} × {scene.sizes[-1]}. "
                    "Resize the grid, or empty the shelf (File > New): the grid then follows the matrix."
                )
            height = max(side for side in range(1, int(size**0.5) + 1) if size % side == 0) if size > 8 else 1
            scene = grid_edits.resize(scene, layer, (height, size // height))
    return restarted(scene, weights=frozen(weights), stop_after=None)
