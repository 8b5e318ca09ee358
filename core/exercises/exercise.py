"""The scene that a problem's text describes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from attractorlab.core.arrays import Array, compact, is_ternary, squarest
from attractorlab.core.edits import grid_edits, model_edits, run_edits, shelf_edits
from attractorlab.core.exercises.courses import COURSES
from attractorlab.core.exercises.reading import read_statement
from attractorlab.core.exercises.sorting import sorted_out
from attractorlab.core.exercises.statement import Said, StatedVector, Statement
from attractorlab.core.exercises.tokens import LineError
from attractorlab.core.exercises.values import at_line
from attractorlab.core.exercises.vocabulary import RUN_OPTIONS
from attractorlab.core.models.registry import MODELS
from attractorlab.core.patterns import edits
from attractorlab.core.patterns.draws import Draws
from attractorlab.core.patterns.typed_setting import parse_noise, setting_text
from attractorlab.core.scene.scene import Memory, Scene
from attractorlab.core.wording import counted, listed, number

_LONGEST_ROW = 12
"""A longer vector is folded into a grid."""
_OF_RUNS = {setting.name for setting in RUN_OPTIONS}
_OF_THE_PROBLEM = {"model", "course", "order", "noise", "threshold"}


@dataclass(frozen=True, eq=False)
class TypedProblem:
    scene: Scene
    """With the problem's cues as its cue list, and the first on the grid."""
    remarks: tuple[str, ...]
    """On what the text says in vain."""

    def is_posed_by(self, other: Scene) -> bool:
        """Whether that scene has this very net, with the same options and list of cues."""
        return len(self.scene.shelf) == len(other.shelf) and _particulars(self.scene) == _particulars(other)


def _particulars(scene: Scene) -> tuple[object, ...]:
    vectors = [
        (each.name, each.enabled, [side.tobytes() for side in each.sides]) for each in scene.shelf + scene.cue_list
    ]
    return scene.model, scene.values, scene.options, vectors, None if scene.weights is None else scene.weights.tobytes()


def read_exercise(text: str) -> TypedProblem:
    """Read a problem. A fault that has a place in the text raises a LineError, and any other a ValueError."""
    statement = read_statement(text)
    said = statement.settings
    named = MODELS[said["model"].value] if "model" in said else None
    stored, cues = sorted_out(statement, wants_pairs=named is not None and len(named.layer_names) == 2)
    if not stored and not statement.weights:
        raise ValueError("There is nothing to store. Give patterns such as 1 1 -1, pairs such as 1 0 : 1, or W = rows.")
    scene = _sized(_with_model(statement, stored), statement, stored)
    scene, idle = _with_settings(scene, statement, stored, cues)
    scene = shelf_edits.add(scene, [_sides(scene, entry) for entry in stored], [entry.name for entry in stored])
    cue_list = [_cue(scene, entry, place) for place, entry in enumerate(cues, 1)]
    if "noise" in said:
        cue_list = _noisy(scene, cue_list, said["noise"])
    scene = replace(scene, cue_list=tuple(cue_list))
    if cue_list:
        scene = grid_edits.set_cues(scene, cue_list[0].sides)
    elif stored:
        scene = shelf_edits.use_as_cue(scene, 0)
    remarks = [f"This model has no use for the {listed(name.replace('_', ' ') for name in idle)}."] if idle else []
    if statement.passed_over:
        remarks.append(f"Words that were passed over: {' '.join(each.text for each in statement.passed_over[:40])}")
    return TypedProblem(scene, tuple(remarks))


def _with_model(statement: Statement, stored: list[StatedVector]) -> Scene:
    """Linear units are implied by pairs of real values. A linear autoassociator has each pattern as its own target."""
    said = statement.settings
    linear = "units" in said and said["units"].value == "linear"
    if linear and stored and stored[0].partner is None:
        for entry in stored:
            entry.partner = entry
        said.pop("model", None)
    pairs = bool(stored and stored[0].partner)
    oblong = bool(statement.weights) and len(statement.weights) != len(statement.weights[0][1])
    implied = "heteroassociator" if pairs or oblong or linear else "hopfield"
    model = MODELS[said["model"].value if "model" in said else implied]
    if stored and pairs != (len(model.layer_names) == 2):
        cause = "single patterns, and this is a pair" if pairs else "pairs, and this vector has no target"
        raise LineError(stored[0].line, f"the model “{model.label}” stores {cause}.")
    sides = [side.values for entry in stored for side in (entry, entry.partner) if side]
    if model.key == "heteroassociator" and not all(map(is_ternary, sides)):
        said.setdefault("units", Said("linear", stored[0].line))
    return replace(model_edits.set_model(Scene.blank((1, 2)), model.key), parked={})


def _sized(scene: Scene, statement: Statement, stored: list[StatedVector]) -> Scene:
    rows = statement.weights
    sizes = [len(side.values) for side in (stored[0], stored[0].partner) if side] if stored else []
    if rows:
        shape = [len(rows), len(rows[0][1])]
        if sizes and shape != [sizes[0], sizes[-1]]:
            raise LineError(
                rows[0][0],
                f"W is {shape[0]} × {shape[1]}, but the patterns need {sizes[0]} × {sizes[-1]}, with a row for each "
                "sending unit. A ' after its closing bracket transposes it.",
            )
        sizes = shape
    with at_line(rows[0][0] if rows else stored[0].line):
        for layer, size in enumerate(sizes[: scene.layer_count]):
            scene = grid_edits.resize(scene, layer, squarest(size, _LONGEST_ROW))
        return model_edits.set_weights(scene, [row for _, row in rows]) if rows else scene


def _written_coding(entries: Sequence[StatedVector]) -> str | None:
    """None where they are all ones, or there are none."""
    lowest = min((float(each.values.min()) for each in entries), default=1)
    return "bipolar" if lowest < 0 else "binary" if lowest < 1 else None


def _codings(
    scene: Scene, said: dict[str, Said], stored: list[StatedVector], cues: list[StatedVector]
) -> dict[str, Said]:
    """Those that the text leaves unsaid follow from its vectors."""
    inputs, targets = _written_coding(stored), _written_coding([each.partner for each in stored if each.partner])
    if "units" in said and said["units"].value == "linear":
        return {}
    if not (inputs or targets or "coding" in said) and _written_coding(cues) == "binary":
        raise LineError(cues[0].line, "a 0 may be off, or unknown in a bipolar net. Add the word binary or bipolar.")
    line, found = (stored or cues)[0].line if stored or cues else 1, {}
    outputs = said["coding"].value if "coding" in said else targets or inputs
    if "input_coding" in scene.values and inputs and inputs != outputs:
        found["input_coding"] = Said(inputs, line)
    elif inputs and targets and inputs != targets:
        raise LineError(line, f"the model “{scene.model_class.label}” needs both sides of a pair in one coding.")
    return found | {"coding": Said(targets or inputs or "bipolar", line)}


def _with_settings(
    scene: Scene, statement: Statement, stored: list[StatedVector], cues: list[StatedVector]
) -> tuple[Scene, list[str]]:
    """Also the names of the settings that the model has no use for."""
    said = statement.settings
    course = COURSES[said["course"].value].hopfield if "course" in said and scene.model == "hopfield" else {}
    usual = {name: Said(value, said["course"].line) for name, value in course.items()}
    offered = {*scene.values, "schedule", "seed", *(each.name for each in scene.model_class.run_settings)}
    wanted = usual | _codings(scene, said, stored, cues) | said
    for name in sorted(wanted.keys() & offered - {"threshold"}, key=lambda name: (name != "rule", name)):
        with at_line(wanted[name].line):
            scene = _with_setting(scene, name, wanted[name].value)
    if threshold := said.get("threshold"):
        values = threshold.value
        with at_line(threshold.line):
            scene = model_edits.set_setting(scene, "threshold", values if len(values) > 1 else values[0])
    if order := said.get("order"):
        with at_line(order.line):
            scene = run_edits.set_options(scene, schedule=run_edits.typed_order(scene, setting_text(order.value)))
    useful = offered - scene.model_class.idle_settings(scene.values, typed_weights=bool(statement.weights))
    one_pass_anyway = {"one_pass"} if scene.model_class.one_way else set()
    return scene, sorted(said.keys() - useful - _OF_THE_PROBLEM - one_pass_anyway)


def _with_setting(scene: Scene, name: str, value: object) -> Scene:
    if name not in _OF_RUNS:
        return model_edits.set_setting(scene, name, value)
    schedules = scene.model_class.schedules
    if name == "schedule" and value not in schedules:
        raise ValueError(f"This model's schedule is {listed((each for each in schedules if each != 'manual'), 'or')}.")
    return run_edits.set_options(scene, **{name: value})


def _bipolar(scene: Scene, layer: int, entry: StatedVector, *, unknown: bool) -> Array:
    with at_line(entry.line):
        if not scene.grey and not is_ternary(entry.values):
            value = next(each for each in entry.values.tolist() if each not in (-1, 0, 1))
            raise ValueError(
                f"A unit of this net cannot be {number(value)}. For weights, write W = before them, and for a linear "
                "associator, add the word linear."
            )
        if not unknown and not scene.grey and scene.coding_of(layer) == "bipolar" and not entry.values.all():
            raise ValueError("This has a 0, but the net is bipolar. Write −1 for off, or cue: before a cue.")
        return grid_edits.bipolar_form(scene, layer, entry.values, "vector", unknown=unknown)


def _sides(scene: Scene, entry: StatedVector) -> list[Array]:
    return [_bipolar(scene, layer, side, unknown=False) for layer, side in enumerate((entry, entry.partner)) if side]


def _cue(scene: Scene, entry: StatedVector, place: int) -> Memory:
    sizes = scene.sizes[:1] if scene.model_class.one_way else scene.sizes
    asks_y = entry.for_y or (entry.name.lower().startswith("y") and len(entry.values) == sizes[-1])
    layer = len(sizes) - 1 if asks_y or len(entry.values) != sizes[0] else 0
    if entry.for_y and not layer:
        raise LineError(entry.line, "only a BAM recalls backwards.")
    if len(entry.values) != sizes[layer]:
        wanted = listed(dict.fromkeys(sizes), "or")
        cause = f"this cue has {counted(len(entry.values), 'value')}, but the net takes {wanted}."
        if scene.weights is not None and len(entry.values) == scene.sizes[-1]:
            cause += (
                " Here each row of W is a sending unit. If your book writes W p, put a ' after W's closing bracket."
            )
        raise LineError(entry.line, cause)
    sides = [np.zeros(len(cue)) for cue in scene.cues]
    sides[layer] = _bipolar(scene, layer, entry, unknown=True)
    name = entry.name if re.search(r"[^\W\d]", entry.name) else f"cue {entry.name or place}"
    return Memory(name[: shelf_edits.LONGEST_NAME], tuple(map(compact, sides)))


def _noisy(scene: Scene, cues: list[Memory], noise: Said) -> list[Memory]:
    """Each cue with so many of its bits flipped. Without cues, the stored patterns are taken."""
    if not (cues or scene.shelf):
        raise LineError(noise.line, "there is no cue to add this noise to. Give one, as in cue: 1 -1 1.")
    blank = compact(np.zeros(len(scene.cues[1])))
    noisy = []
    for trial, cue in enumerate(cues or [Memory(each.name, (each.sides[0], blank)) for each in scene.shelf]):
        layer = 1 if cue.sides[1].any() and not cue.sides[0].any() else 0
        with at_line(noise.line):
            share = parse_noise(noise.value, len(cue.sides[layer]))
        sides = list(cue.sides)
        sides[layer] = compact(edits.flipped(sides[layer], share, Draws(scene.options.seed, trial)))
        noisy.append(Memory(f"{cue.name} with noise", tuple(sides)))
    return noisy
