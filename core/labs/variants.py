"""Each student's own scenes, drawn from the id until they meet the lab's requirements."""

import hashlib
import math
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.edits import grid_edits, model_edits, shelf_edits
from attractorlab.core.edits.run_edits import with_options
from attractorlab.core.edits.spec import scene_of, spec_of
from attractorlab.core.labs.conditions import breach
from attractorlab.core.labs.evaluator import SceneEvaluator
from attractorlab.core.labs.faulty_program import require_known_mistakes
from attractorlab.core.labs.lab import Draw, Exercise, Lab, Recipe
from attractorlab.core.labs.lines import Fault, Place, at, naming_lines
from attractorlab.core.patterns import edits
from attractorlab.core.patterns.cities import Cities
from attractorlab.core.patterns.draws import Draws
from attractorlab.core.patterns.random_weights import random_weights
from attractorlab.core.progress import checkpoint
from attractorlab.core.scene.scene import DEFAULT_CITIES, Scene

LONGEST_ID = 80
_MOST_DRAWS = 3000
"""For a scene and all those that are like it."""
_DRAWS_ON_ONE_PARENT = 30
_GIVEN_BY = {"shelf": {"patterns", "drawings"}, "weights": {"weights"}, "cities": {"cities"}, "cue": {"cue"}}
"""The keys by which a scene gives a part itself, instead of taking its parent's."""


def student_id(typed: str) -> str:
    """Capitals and spacing make no difference."""
    student = " ".join(unicodedata.normalize("NFKC", typed).casefold().split())
    if not 0 < len(student) <= LONGEST_ID or not student.isprintable():
        raise ValueError(f"A student id needs 1 to {LONGEST_ID} letters, digits or signs.")
    return student


@dataclass(frozen=True)
class _Drawn:
    keys: dict[str, Any]
    """Of the sketch, with the drawn order and seed."""
    whole: Scene
    """With every memory ticked."""
    evaluator: SceneEvaluator


class Variant:
    """One student's lab. A scene is drawn when it is first needed."""

    def __init__(self, lab: Lab, student: str) -> None:
        self.lab, self.student = lab, student_id(student)
        self._evaluators: dict[str, SceneEvaluator] = {}

    def evaluator_for(self, task: Exercise) -> SceneEvaluator:
        """That of the task's scene, or of a blank one if the task has none."""
        return SceneEvaluator(Scene.blank((1, 2))) if task.scene is None else self.evaluator(task.scene)

    def evaluator(self, name: str) -> SceneEvaluator:
        """That of the scene with this name. Raises a ValueError that names the line if it cannot be drawn."""
        if name not in self._evaluators:
            root = name
            while parent := self.lab.scenes[root].like:
                root = parent
            with naming_lines(self.lab.source):
                self._evaluators |= _Family(self.lab, self.student).drawn(root)
        return self._evaluators[name]


class _Family:
    """A scene and those that are like it. If one of them cannot be drawn, its parent is drawn again."""

    def __init__(self, lab: Lab, student: str) -> None:
        self._lab, self._student = lab, student
        self._draws, self._failures = Counter[str](), Counter[Place]()

    def drawn(self, root: str) -> dict[str, SceneEvaluator]:
        if evaluators := self._search(root, None):
            return evaluators
        cause = f"No scene met this requirement for the id {self._student!r}. Loosen it, or draw more of the scene."
        raise Fault(cause, self._failures.most_common(1)[0][0])

    def _search(self, name: str, parent: _Drawn | None) -> dict[str, SceneEvaluator] | None:
        recipe = self._lab.scenes[name]
        children = [child for child, other in self._lab.scenes.items() if other.like == name]
        tries = _DRAWS_ON_ONE_PARENT if parent else _MOST_DRAWS
        for _ in range(1 if recipe.draw == Draw() else tries):
            checkpoint()
            if self._failures.total() >= _MOST_DRAWS:
                break
            with at("scenes", name):
                drawn = _draw(recipe, parent, self._next_draws(name))
                if not self._meets(name, drawn.evaluator):
                    continue
            evaluators = {name: drawn.evaluator}
            for child in children:
                if (found := self._search(child, drawn)) is None:
                    break
                evaluators |= found
            else:
                return evaluators
        return None

    def _next_draws(self, name: str) -> Draws:
        self._draws[name] += 1
        digest = hashlib.sha256("\n".join([self._lab.id, name, self._student]).encode()).digest()
        return Draws(int.from_bytes(digest[:8], "little"), self._draws[name])

    def _meets(self, name: str, evaluator: SceneEvaluator) -> bool:
        for index, condition in enumerate(self._lab.scenes[name].require):
            with at("require", index):
                if breach(condition, evaluator):
                    self._failures["scenes", name, "require", index] += 1
                    return False
        return True


def _draw(recipe: Recipe, parent: _Drawn | None, draws: Draws) -> _Drawn:
    inherited, draw = parent.keys if parent else {}, recipe.draw
    keys = {**inherited, **recipe.sketch}
    keys["settings"] = {**inherited.get("settings", {}), **recipe.sketch.get("settings", {})}
    if draw.seed:
        keys["seed"] = _whole_number(draws) % 10_000
    # A cue that names a memory must wait for the memories to be drawn.
    named = keys.pop("cue") if isinstance(keys.get("cue"), str) else None
    scene = scene_of(spec_of(keys))
    if parent:
        scene = _inherited(scene, parent.whole, {part for part, by in _GIVEN_BY.items() if not by & {*recipe.sketch}})
    with at("draw"):
        scene = _with_drawn_net(scene, draw, draws)
    if named is not None:
        with at("cue"):
            scene = SceneEvaluator(scene).changed({"cue": named}).scene
            scene = grid_edits.redraw(scene, None, 0, lambda cue: edits.flipped(cue, keys.get("noise", 0), draws))
        keys.pop("noise", None)
    with at("draw"):
        scene = grid_edits.set_cues(scene, [_cue(scene, draw, draws)])
        require_known_mistakes(draw.mistake)
    if draw.order:
        order = draws.permutation(sum(scene.sizes))
        scene, keys["schedule"] = with_options(scene, schedule=tuple(order.tolist())), (order + 1).tolist()
    shown = scene
    if recipe.ticked is not None:
        shelf = [replace(memory, enabled=place < recipe.ticked) for place, memory in enumerate(scene.shelf)]
        shown = shelf_edits.with_shelf(scene, shelf)
    mistake = draw.mistake[_whole_number(draws) % len(draw.mistake)] if draw.mistake else ""
    return _Drawn(keys, scene, SceneEvaluator(shown, parent.evaluator if parent else None, mistake))


def _inherited(scene: Scene, parent: Scene, parts: set[str]) -> Scene:
    if "cities" in parts and parent.cities is not DEFAULT_CITIES:
        scene = model_edits.set_cities(scene, parent.cities)
    if scene.shapes != parent.shapes:
        raise ValueError("A scene that is like another must have the same shape.")
    if "shelf" in parts:
        scene = shelf_edits.with_shelf(scene, parent.shelf)
    if "weights" in parts and parent.weights is not None:
        scene = model_edits.set_weights(scene, parent.weights)
    return grid_edits.set_cues(scene, parent.cues) if "cue" in parts else scene


def _whole_number(draws: Draws) -> int:
    return int(draws.bits(1)[0])


def _with_drawn_net(scene: Scene, draw: Draw, draws: Draws) -> Scene:
    if draw.patterns:
        generated = shelf_edits.generate(scene, draw.kind, draw.patterns, draw.level, _whole_number(draws))
        scene = replace(scene, shelf=generated.shelf)  # the cue stays, where Generate would make it the first memory
    if draw.cities:
        scene = model_edits.set_cities(scene, Cities.scattered(draw.cities, _whole_number(draws)))
    if draw.weights:
        shape, symmetric = (scene.sizes[0], scene.sizes[0]), draw.weights == "symmetric"
        weights = random_weights(shape, draws, "whole", symmetric=symmetric, zero_diagonal=True)
        scene = model_edits.set_weights(scene, weights)
    return scene


def _cue(scene: Scene, draw: Draw, draws: Draws) -> Array:
    cue, size = scene.cues[0].copy(), math.prod(scene.shapes[0])
    if draw.cue == "random":
        cue = draws.signs(size)
    elif draw.cue == "mixture":
        if len(scene.shelf) < 3:
            raise ValueError("A mixture needs three memories.")
        cue = np.sign(np.sum([memory.sides[0] for memory in scene.shelf[:3]], axis=0))
    if draw.flips + draw.unknown > size:
        raise ValueError(f"The cue has {size:,} units, too few for so many flips and unknown units.")
    units = draws.permutation(size)
    cue[units[: draw.flips]] *= -1
    cue[units[draw.flips : draw.flips + draw.unknown]] = 0
    return cue
