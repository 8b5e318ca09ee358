"""Edits of the model, its settings and its typed weights."""

from collections.abc import Mapping
from dataclasses import replace

from numpy.typing import ArrayLike

from attractorlab.core import limits
from attractorlab.core.arrays import frozen, squarest
from attractorlab.core.edits import grid_edits, shelf_edits
from attractorlab.core.edits.run_edits import restarted, with_options
from attractorlab.core.learning.registry import RULES, rule_settings
from attractorlab.core.models.model import Model
from attractorlab.core.models.registry import MODELS
from attractorlab.core.models.run_options import RunOptions
from attractorlab.core.models.salesman import TravellingSalesman
from attractorlab.core.models.weighted import WeightedModel, read_matrix
from attractorlab.core.patterns.cities import Cities
from attractorlab.core.patterns.draws import Draws
from attractorlab.core.patterns.random_weights import random_weights
from attractorlab.core.patterns.typed_setting import parse_setting
from attractorlab.core.scene.scene import DEFAULT_OPTIONS, Scene, Setup, TypedWeights
from attractorlab.core.settings.catalogue import RUN_SETTINGS
from attractorlab.core.settings.kinds import Number
from attractorlab.core.wording import counted, listed

_WEIGHT = Number("weight", "Weight", "One entry of W.", low=-1e100, high=1e100)


def set_model(scene: Scene, key: str) -> Scene:
    """Nothing is lost: going back to a model finds it as it was left."""
    if key == scene.model:
        return scene
    parked = {**scene.parked, scene.model: Setup(**scene.setup_fields())}
    setup = parked.pop(key, None) or _first_setup(scene, key)
    switched = with_options(replace(scene, model=key, parked=parked, **setup.setup_fields()), seed=scene.options.seed)
    return _cooled(_with_fitting_weights(replace(switched, shelf=shelf_edits.partnered(switched, scene.shelf))))


def on_patterns(scene: Scene) -> Scene:
    """Under the model that last stored patterns, which may be the present one."""
    used = [key for key in (*scene.parked, scene.model) if MODELS[key].stores_patterns]
    return set_model(scene, used[-1] if used else Scene.model)


def _first_setup(scene: Scene, key: str) -> Setup:
    """A model starts with what it can use of the last one's set-up, and with its own schedule."""
    model = MODELS[key]
    if not model.stores_patterns:
        return Setup(
            options=RunOptions(temperature=model.usual_temperatures.start, cooled_to=model.usual_temperatures.cooled_to)
        )
    if not scene.model_class.stores_patterns:
        return Setup()
    unoffered = {
        each.name: getattr(DEFAULT_OPTIONS, each.name) for each in RUN_SETTINGS if each not in model.run_settings
    }
    setup = Setup(
        options=replace(scene.options, schedule=None, detours=(), **unoffered),
        breakpoints=scene.breakpoints,
        words=scene.words and len(model.layer_names) == scene.layer_count,
    )
    return setup if model.layer_names == scene.model_class.layer_names else grid_edits.unnumbered(setup)


def _with_fitting_weights(scene: Scene) -> Scene:
    matrices = [each for each in (scene.typed, *scene.spare_weights) if each]
    shape = (scene.sizes[0], scene.sizes[-1]) if scene.model_class.takes_weights else None
    typed = next((each for each in matrices if each.matrix.shape == shape), None)
    return replace(scene, typed=typed, spare_weights=tuple(each for each in matrices if each is not typed))


def _cooled(scene: Scene) -> Scene:
    if scene.model_class.takes_temperature(scene.values):
        return scene
    return with_options(scene, temperature=0.0, cooled_to=None)


def set_cities(scene: Scene, cities: Cities) -> Scene:
    """This also makes the travelling salesman the model."""
    scene = set_model(scene, TravellingSalesman.key)
    return grid_edits.refitted(scene, restarted(scene, cities=cities))


def set_setting(scene: Scene, name: str, value: object) -> Scene:
    """As ``set_settings``, for one."""
    return set_settings(scene, {name: value})


def use_rule(scene: Scene, key: str) -> Scene:
    """Learn afresh with a rule that has just been loaded, whose code may have changed under the same name."""
    model = scene.model_class
    if not issubclass(model, WeightedModel):
        raise ValueError(f"The model “{model.label}” takes no learning rule. Choose another model, such as Hopfield.")
    if model.association not in RULES[key].associations:
        raise ValueError(f"This net learns pairs, so the rule {key} must take the inputs and the targets.")
    return restarted(
        set_setting(scene, "rule", key), typed=None, stop_after=None, saved_learning=None, own_rule=RULES[key]
    )


def set_settings(scene: Scene, changes: Mapping[str, object]) -> Scene:
    """Check these settings of the model, and learn afresh with them. A new rule starts from its own defaults."""
    known, settings = {setting.name: setting for setting in scene.model_class.settings()}, dict(scene.settings)
    if "rule" in changes:  # one rule's rate can be far too large for another
        settings = {name: kept for name, kept in settings.items() if name not in rule_settings()}
    for name, value in changes.items():
        if name not in known:
            raise ValueError(
                f"The model “{scene.model_class.label}” has no setting {name!r:.40}, only {listed(known, most=99)}."
            )
        settings[name] = known[name].check(value)
        if settings[name] == scene.model_class.defaults()[name]:  # then other models keep their own defaults
            del settings[name]
    size, thresholds = scene.threshold_count, settings.get("threshold") if "threshold" in changes else None
    if isinstance(thresholds, tuple) and len(thresholds) not in (1, size):
        raise ValueError(f"That is {counted(len(thresholds), 'threshold')}. Give one, or {size:,}: one for each unit.")
    typed = TypedWeights(scene.typed.matrix) if scene.typed and "threshold" in changes else scene.typed
    return grid_edits.refitted(scene, _cooled(restarted(scene, settings=settings, typed=typed, stop_after=None)))


def set_weights(scene: Scene, matrix: ArrayLike | None) -> Scene:
    """Use these weights, or with None the learnt ones. With an empty shelf, the grids take the matrix's size."""
    if matrix is None:
        return restarted(scene, typed=None)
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
            scene = grid_edits.resize(scene, layer, squarest(size, 8))
    return restarted(scene, typed=TypedWeights(frozen(weights)), stop_after=None)


def draw_weights(scene: Scene, kind: str, seed: int, *, symmetric: bool, zero_diagonal: bool) -> Scene:
    """Use random weights of that kind. Between two layers there is no symmetry or diagonal to ask for."""
    shape, square = (scene.sizes[0], scene.sizes[-1]), scene.layer_count == 1
    limits.require_matrix_fits(*shape, "Use fewer units.")
    symmetric, zero_diagonal = symmetric and square, zero_diagonal and square
    weights = random_weights(shape, Draws(seed, 7), kind, symmetric=symmetric, zero_diagonal=zero_diagonal)
    return set_weights(scene, weights)


def alter_weights(scene: Scene, net: Model, matrix: ArrayLike) -> Scene:
    """Use a changed copy of the weights of the scene's ``net``. Thresholds that its rule has set stay with them."""
    altered, thresholds = set_weights(scene, matrix), net.thresholds[net.memories.compared]
    given = replace(scene, typed=None).values["threshold"] or 0
    if altered.typed is None or altered.sizes != scene.sizes or (thresholds == given).all():
        return altered
    return replace(altered, typed=replace(altered.typed, thresholds=tuple(thresholds.tolist())))


def alter_weight(scene: Scene, net: Model, row: int, column: int, text: str, *, mirrored: bool) -> Scene:
    """Give one weight the typed value, and if it is ``mirrored`` in a net of one layer, w_ji as well."""
    weights = net.weights.copy()
    weights[row, column] = parse_setting(_WEIGHT, text)
    if mirrored and len(net.layers) == 1:
        weights[column, row] = weights[row, column]
    return alter_weights(scene, net, weights)
