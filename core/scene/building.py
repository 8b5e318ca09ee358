"""From a scene to the model and the run that it describes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from attractorlab.core.arrays import Array, bands, stacked
from attractorlab.core.dynamics.layers import Layer, coded_state
from attractorlab.core.models.model import Model
from attractorlab.core.models.run_options import RunOptions
from attractorlab.core.patterns.coding import from_bipolar
from attractorlab.core.progress import checkpoint
from attractorlab.core.runs.run import Run
from attractorlab.core.scene.scene import Scene


def net_arguments(scene: Scene) -> tuple[list[Array | None], dict[str, Any]]:
    """The model's patterns, a set for each layer, and its keywords."""
    memories, values = [scene.shelf[place] for place in scene.stored], dict(scene.values)
    idle = scene.model_class.idle_settings(values, typed_weights=scene.weights is not None) - {"coding"}
    values |= {name: default for name, default in scene.model_class.defaults().items() if name in idle}
    if scene.problem:
        return [], values | scene.problem.data
    if not memories and scene.weights is None:
        cause = "has no memory switched on. Tick one" if scene.shelf else "is empty. Draw a pattern and press Store"
        raise ValueError(f"The shelf {cause}, or type a matrix under Weights.")
    sides: list[Array | None] = [None] * scene.layer_count
    for layer in range(scene.layer_count if memories else 0):
        patterns = _as_stored(scene, [memory.sides[layer] for memory in memories])
        sides[layer] = from_bipolar(patterns, scene.coding_of(layer), unknown=0.5)
    values = scene.model_class.keywords(values)
    values["names"] = [memory.name for memory in memories]
    if scene.weights is not None:
        values |= {"given_weights": scene.weights} | ({"diagonal": "keep"} if "diagonal" in values else {})
    if scene.stop_after is not None:
        values["stop_after"] = scene.stop_after
    return sides, values


def _as_stored(scene: Scene, rows: Sequence[Array]) -> Array:
    """Values that another model left are cut to the range of grey units, and otherwise read by their sign."""
    if not scene.units.bounded:
        return stacked(rows).astype(np.float64)
    if scene.grey and scene.layer_count == 1:
        patterns = stacked(rows)
        return patterns if -1 <= patterns.min() <= patterns.max() <= 1 else patterns.clip(-1, 1)
    if all(row.dtype == np.int8 for row in rows) and (patterns := stacked(rows)).all():
        return patterns
    return _signs(rows)


def _signs(rows: Sequence[Array]) -> Array:
    """A band at a time, since a stack of the grey rows would be several times the size of the result."""
    signs = np.empty((len(rows), len(rows[0])), np.int8)
    for band in bands(signs):
        checkpoint()
        signs[band] = np.where(np.array(rows[band]) > 0, np.int8(1), np.int8(-1))
    return signs


def build_net(scene: Scene) -> Model:
    """The scene's net, with its learning done, or taken from the file if that still applies."""
    sides, keywords = net_arguments(scene)
    if scene.saved_learning and scene.has_net_of(scene.saved_learning[0]):
        keywords["learnt"] = scene.saved_learning[1]
    make: Any = scene.model_class
    net: Model = make(*sides, **keywords)
    return net


def first_state(scene: Scene, net: Model) -> tuple[Array, Layer | None]:
    """The cue in the net's coding, and the layer that has none: one that is wholly unknown, or an output."""
    cues = list(scene.canvas(None))
    uncued = None
    if len(cues) == 2 and (net.one_way or not cues[1].any()):
        uncued = net.layers[1]
    elif len(cues) == 2 and not cues[0].any():
        uncued = net.layers[0]
    state = np.concatenate(cues)
    unknown = state == 0
    units = net.dynamics.units
    state = state.astype(np.float64) if units.grey else np.sign(state).astype(np.int8)
    # To a linear unit the middle of the range is a value like any other.
    state = coded_state(state.clip(-1, 1), net.layers) if units.bounded else coded_state(state, net.layers, unknown=0.5)
    if uncued:
        state[uncued.span] = 0
    return net.completed(state, unknown, scene.options.seed), uncued


def trial_options(scene: Scene) -> RunOptions:
    """The scene's options for many runs at once, in which nobody picks or flips a unit."""
    options = scene.options
    automatic = tuple(each for each in options.detours if not each.takes_a_step and each.schedule != "manual")
    return replace(options, schedule=None if options.schedule == "manual" else options.schedule, detours=automatic)


def cold_options(scene: Scene) -> RunOptions:
    """The same without heat or branches, for asking where runs settle."""
    return replace(trial_options(scene), temperature=0.0, cooled_to=None, detours=())


def build_run(scene: Scene, net: Model) -> Run:
    """The run from the scene's cue, on the scene's ``net``."""
    return net.run_from(*first_state(scene, net), scene.options)
