"""From a report to the window: its conventions on the user's net, and a fault's example as a net of its own."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from attractorlab.core.arrays import Array, squarest
from attractorlab.core.checking.conventions import PARTS
from attractorlab.core.checking.given import given_runs, stored_set
from attractorlab.core.checking.report import CheckReport, ProgramFault
from attractorlab.core.checking.runs import Turns
from attractorlab.core.checking.stored import StoredSet, recoded
from attractorlab.core.edits import grid_edits, model_edits, run_edits, shelf_edits
from attractorlab.core.scene.building import build_net, net_arguments
from attractorlab.core.scene.scene import Scene

_RUN_OPTIONS = ("schedule", "hold_cue", "one_pass", "max_steps")
_PLAIN_RECALL = {"threshold": None, "hold_cue": False, "one_pass": False, "max_steps": None, "units": "threshold"}
"""What a report on recall means by leaving these out."""


def adopted(scene: Scene, report: CheckReport) -> Scene:
    """The scene's own memories and cue, under the report's model and conventions."""
    recalls = "recall" in report.parts and all(fault.part != "recall" for fault in report.faults)
    scene = _with_conventions(scene, report.model, (_PLAIN_RECALL if recalls else {}) | report.conventions)
    scene = run_edits.with_options(scene, temperature=0.0, cooled_to=None) if recalls else scene
    return model_edits.set_weights(scene, None) if "rule" in report.conventions and scene.stored else scene


def _with_conventions(scene: Scene, model: str, conventions: Mapping[str, Any]) -> Scene:
    """Those that the model has, without any that is for a net of another size."""
    scene = model_edits.set_model(scene, model)
    settings = {each.name: conventions[each.name] for each in scene.model_class.settings() if each.name in conventions}
    if isinstance(settings.get("threshold"), tuple) and len(settings["threshold"]) != scene.threshold_count:
        del settings["threshold"]
    offered = {"schedule", *(each.name for each in scene.model_class.run_settings)}
    options = {name: conventions[name] for name in _RUN_OPTIONS if name in conventions and name in offered}
    if not _can_follow(scene, options.get("schedule", "sync")):
        del options["schedule"]
    return run_edits.set_options(model_edits.set_settings(scene, settings), **options)


def _can_follow(scene: Scene, schedule: Turns) -> bool:
    if isinstance(schedule, tuple):
        return max(schedule) < sum(scene.sizes)
    return schedule in scene.model_class.schedules


def _scene(stored: StoredSet, cue: Array | None, model: str, conventions: Mapping[str, Any]) -> Scene:
    sides = [stored.patterns, stored.outputs] if stored.pairs else [stored.patterns]
    shapes = [squarest(size, 8) for size in stored.shape]
    scene = replace(model_edits.set_model(Scene.blank(*shapes), model), parked={})
    scene = shelf_edits.add(scene, list(zip(*(recoded(side, "bipolar") for side in sides), strict=True)))
    scene = _with_conventions(scene, model, conventions)
    if cue is None:
        return shelf_edits.use_as_cue(scene, 0)
    parts = np.split(np.pad(cue, (0, sum(scene.sizes) - len(cue))), [stored.shape[0]])[: len(sides)]
    cues = [
        recoded(part, "bipolar")
        if scene.coding_of(layer) == "binary" and (part.any() or not layer)
        else part.astype(np.int8)
        for layer, part in enumerate(parts)
    ]
    return grid_edits.set_cues(scene, cues)


def fault_scene(fault: ProgramFault, report: CheckReport) -> Scene:
    """The fault's example, which the simulator then runs rightly. It has the weights on which the fault was judged."""
    stored = StoredSet(fault.patterns, fault.targets)
    scene = _scene(stored, fault.cue, report.model, report.conventions | dict(fault.settings))
    if fault.weights is not None and not np.allclose(build_net(scene).weights, fault.weights):
        scene = model_edits.set_weights(scene, fault.weights)
    return replace(
        scene, title=f"A fault in {PARTS[fault.part]}", note=f"This is how it should be. In your work: {fault.message}"
    )


def results_scene(results: Mapping[str, Any], report: CheckReport) -> Scene:
    """The net and the first cue of these arguments of ``check_results``, under the conventions that were found."""
    stored = stored_set(results["patterns"], results.get("targets"), results.get("coding"))
    runs = given_runs(stored, results.get("cue"), results.get("states"), results.get("model"))
    cue = None if runs is None else runs.cues[0]
    if cue is not None and stored.coding == "binary" and not stored.pairs and not (cue < 0).any():
        cue = recoded(cue, report.conventions["coding"])
    return replace(_scene(stored, cue, report.model, report.conventions), title="Your results")


def with_shelf_patterns(results: Mapping[str, Any], scene: Scene) -> dict[str, Any]:
    """Results without patterns are taken to be for the memories on the shelf."""
    if "patterns" in results:
        return dict(results)
    if not scene.stored or not scene.model_class.stores_patterns or scene.grey:
        raise ValueError("There are no patterns. Add a line “patterns:”, with a pattern on each line below it.")
    shelf = dict(zip(("patterns", "targets"), net_arguments(scene)[0], strict=False))
    printed = [np.ravel(row) for name in ("cue", "states") for row in results.get(name, ())]
    if printed and (values := np.concatenate(printed)).min() == 0 and np.isin(values, (0, 1)).all():
        shelf = {name: recoded(np.asarray(side), "binary") for name, side in shelf.items()}
    sizes = scene.sizes
    first = next((results[name][0] for name in ("weights", "cue", "states") if name in results), None)
    if first is not None and len(first) not in (*sizes, sum(sizes)):
        raise ValueError(
            f"There are no patterns, and those on the shelf have {sizes[0]:,} units, where these results have "
            f"{len(first):,}. Add a line “patterns:”, with a pattern on each line below it."
        )
    return shelf | dict(results)
