"""Marks one answer, on the task's own scene. The sheet, the report and grading all mark through here."""

from dataclasses import dataclass

import msgspec
import numpy as np

from attractorlab.core.labs.conditions import all_hold, breach, subject_of
from attractorlab.core.labs.construction import Construction, put_into, taken_from
from attractorlab.core.labs.evaluator import SceneEvaluator
from attractorlab.core.labs.feedback import diagnosis, read_like, right_parts, slip_in
from attractorlab.core.labs.lab import Exercise, Query
from attractorlab.core.labs.prose import spelt
from attractorlab.core.labs.variants import Variant
from attractorlab.core.labs.vocabulary import agree, value_of
from attractorlab.core.scene.scene import Scene
from attractorlab.core.wording import listed, number

LONGEST_ANSWER = 20_000
_SCALED = {"weights", "net-input", "energy", "energy-change", "final-energy", "dot", "dots", "cross-talk", "overlap"}


class Answer(msgspec.Struct, frozen=True, omit_defaults=True):
    text: str = ""
    """As it was typed, or the text of the choice."""
    built: Construction | None = None

    @property
    def given(self) -> bool:
        return bool(self.text.strip() or self.built)

    @property
    def written(self) -> str:
        """For reading: the text, or each part of the construction on a line."""
        built = self.built
        if built is None:
            return self.text.strip()
        lines = [f"Cue: {'  '.join(built.cue)}"] if built.cue else []
        lines += [f"Memory {place}: {'  '.join(sides)}" for place, sides in enumerate(built.memories or [], 1)]
        lines += ["Weights:", *(spelt(np.array(row)) for row in built.weights)] if built.weights else []
        lines += [f"Order: {' '.join(map(str, built.order))}"] if built.order else []
        lines += [] if built.temperature is None else [f"Temperature: {number(built.temperature)}"]
        return "\n".join(lines)

    def in_scene(self, scene: Scene, task: Exercise) -> Scene:
        """The task's scene with this answer's construction, if it has one. Raises a ValueError if that does not fit."""
        return put_into(scene, self.built, task.build) if self.built else scene


@dataclass(frozen=True)
class Mark:
    right: bool
    feedback: str = ""
    understood: bool = True
    """False for what is no answer at all, such as a word in place of a number."""
    part: float = 0.0
    """The part marks of an answer that is not right."""
    slip: str = ""
    """What went wrong, in words that are the same for every variant, so that a class's mistakes can be counted."""

    def points(self, task: Exercise) -> float:
        """What the answer earns in that task."""
        return task.worth if self.right else self.part


def mark(variant: Variant, task: Exercise, answer: Answer) -> Mark:
    """A ValueError is the lab's fault. Whatever is wrong with the answer is in the mark."""
    evaluator = variant.evaluator_for(task)
    if not answer.given:
        return Mark(False, "There is no answer yet.", understood=False)
    if task.choices:
        return _mark_choice(task, answer.text, evaluator)
    if task.kind == "build":
        return _mark_construction(task, answer.built or Construction(), evaluator)
    return _mark_typed(task, answer.text, evaluator)


def _mark_typed(task: Exercise, text: str, evaluator: SceneEvaluator) -> Mark:
    assert task.answer is not None
    wanted = value_of(task.answer, evaluator)
    try:
        if len(text) > LONGEST_ANSWER:
            raise ValueError(f"An answer may have up to {LONGEST_ANSWER:,} characters.")
        given = read_like(text, wanted)
    except ValueError as error:
        return Mark(False, str(error), understood=False)
    as_share = task.answer.of == "experiment" and text.strip().endswith("%")  # its tables hold shares of 1
    if agree(given, wanted, task.tolerance) or (as_share and agree(given / 100, wanted, task.tolerance)):
        return Mark(True)
    expected = (each for each in task.mistakes if agree(given, value_of(each, evaluator), task.tolerance))
    remark, part = next(((each.say, each.points) for each in expected), ("", 0.0))
    if task.part_marks and wanted.ndim and given.shape == wanted.shape:
        part = max(part, round(task.worth * float(right_parts(given, wanted, task.tolerance).mean()), 2))
    slip = remark or slip_in(given, wanted, task.tolerance, _counts_of(task.answer, evaluator))
    return Mark(False, diagnosis(given, wanted, task.tolerance, slip), part=part, slip=slip)


def _counts_of(asked: Query, evaluator: SceneEvaluator) -> dict[str, int]:
    """Those by which some books divide the quantity that is asked for."""
    if asked.of not in _SCALED:
        return {}
    return {"units": evaluator.scene.sizes[0], "memories": len(evaluator.scene.stored)}


def right_choices(task: Exercise, evaluator: SceneEvaluator) -> list[str]:
    """The texts of the choices that are right in this scene."""
    return [each.text for each in task.choices if each.right or (each.when and all_hold(each.when, evaluator))]


def _mark_choice(task: Exercise, text: str, evaluator: SceneEvaluator) -> Mark:
    chosen = next((choice for choice in task.choices if choice.text == text), None)
    if chosen is None:
        return Mark(False, "That is not one of the choices.", understood=False)
    if text in right_choices(task, evaluator):
        return Mark(True)
    return Mark(False, chosen.say or "That is not what happens.", part=chosen.points, slip=f"Chose “{text}”")


def _mark_construction(task: Exercise, built: Construction, given: SceneEvaluator) -> Mark:
    try:
        evaluator = SceneEvaluator(put_into(given.scene, built, task.build), given)
        if taken_from(evaluator.scene, task.build, given.scene) == taken_from(given.scene, task.build, given.scene):
            raise ValueError(f"This is the scene as it was set up. Build the {listed(task.build)} first.")
        for place, condition in enumerate(task.goal):
            if found := breach(condition, evaluator):
                part = sum(met.points for met in task.goal[:place])
                slip = condition.say or f"{subject_of(condition)} misses the goal."
                return Mark(False, found.feedback, part=part, slip=slip)
    except ValueError as error:
        return Mark(False, str(error), understood=False)
    return Mark(True)
