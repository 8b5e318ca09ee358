"""Edits of the model, its settings and its typed weights."""

from contextlib import suppress
from dataclasses import replace

from numpy.typing import ArrayLike

from attractorlab.core.arrays import frozen
from attractorlab.core.models.registry import MODELS
from attractorlab.core.models.weighted import read_matrix
from attractorlab.core.scene import grid_edits, shelf_edits
from attractorlab.core.scene.run_edits import restarted
from attractorlab.core.scene.scene import Scene
from attractorlab.core.wording import counted, listed


def set_model(scene: Scene, key: str) -> Scene:
    """The patterns stay, and so does each setting that the new model accepts."""
    model, settings = MODELS[key], {}
    for setting in model.settings():
        with suppress(KeyError, ValueError):
            settings[setting.name] = setting.check(scene.settings[setting.name])
    weights = scene.weights if model.takes_weights else None
    switched = replace(scene, model=key, settings=settings, weights=weights, schedule=None, title="", note="")
    if model.layer_names != scene.model_class.layer_names:
        switched = replace(
            grid_edits.renumbered(switched), words=scene.words and switched.layer_count == scene.layer_count
        )
    return shelf_edits.with_shelf(switched, scene.shelf)


def set_setting(scene: Scene, name: str, value: object) -> Scene:
    known = {setting.name: setting for setting in scene.model_class.settings()}
    if name not in known:
        raise ValueError(
            f"The model “{scene.model_class.label}” has no setting {name!r}, only {listed(known, most=99)}."
        )
    checked = known[name].check(value)
    if name == "threshold" and isinstance(checked, tuple):
        size = scene.sizes[-1] if scene.model_class.one_way else sum(scene.sizes)
        if len(checked) not in (1, size):
            raise ValueError(f"That is {counted(len(checked), 'threshold')}. Give one, or {size:,}: one for each unit.")
    settings = {**scene.settings, name: checked}
    if name == "rule":  # one rule's rate can be far too large for another
        settings = {key: kept for key, kept in settings.items() if key not in ("rate", "epochs", "margin")}
    return restarted(scene, settings=settings, stop_after=None)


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
