"""Marks one answer, on the task's own scene. The sheet, the report and grading all mark through here."""

from dataclasses import dataclass

import msgspec

from attractorlab.core.labs.construction import Construction, put_into, taken_from
from attractorlab.core.labs.evaluator import SceneEvaluator
from attractorlab.core.labs.feedback import diagnosis, read_like
from attractorlab.core.labs.lab import Condition, Exercise
from attractorlab.core.labs.prose import spelt
from attractorlab.core.labs.variants import Variant
from attractorlab.core.labs.vocabulary import QUANTITIES, Breach, agree, all_hold, breach, value_of
from attractorlab.core.wording import listed

LONGEST_ANSWER = 20_000


class Answer(msgspec.Struct, frozen=True, omit_defaults=True):
    text: str = ""
    """As it was typed, or the text of the choice."""
    built: Construction | None = None

    @property
    def given(self) -> bool:
        return bool(self.text.strip() or self.built)


@dataclass(frozen=True)
class Mark:
    right: bool
    feedback: str = ""
    understood: bool = True
    """False for what is no answer at all, such as a word in place of a number."""


def mark(variant: Variant, task: Exercise, answer: Answer) -> Mark:
    """A ValueError is the lab's fault. Whatever is wrong with the answer is in the mark."""
    evaluator = variant.evaluator_for(task)
    if not answer.given:
        return Mark(False, "There is no answer yet.", understood=False)
    if task.choices:
        return _mark_choice(task, answer.text, evaluator)
    if task.kind == "build":
        return _mark_construction(task, answer.built or Construction(), evaluator)
    assert task.answer is not None
    wanted = value_of(task.answer, evaluator)
    try:
        if len(answer.text) > LONGEST_ANSWER:
            raise ValueError(f"An answer may have up to {LONGEST_ANSWER:,} characters.")
        given = read_like(answer.text, wanted)
    except ValueError as error:
        return Mark(False, str(error), understood=False)
    if agree(given, wanted, task.tolerance):
        return Mark(True)
    slips = (slip.say for slip in task.mistakes if agree(given, value_of(slip, evaluator), task.tolerance))
    return Mark(False, diagnosis(given, wanted, task.tolerance, next(slips, "")))


def right_choices(task: Exercise, evaluator: SceneEvaluator) -> list[str]:
    return [each.text for each in task.choices if each.right or (each.when and all_hold(each.when, evaluator))]


def _mark_choice(task: Exercise, text: str, evaluator: SceneEvaluator) -> Mark:
    chosen = next((choice for choice in task.choices if choice.text == text), None)
    if chosen is None:
        return Mark(False, "That is not one of the choices.", understood=False)
    return (
        Mark(True) if text in right_choices(task, evaluator) else Mark(False, chosen.say or "That is not what happens.")
    )


def _mark_construction(task: Exercise, built: Construction, given: SceneEvaluator) -> Mark:
    try:
        evaluator = SceneEvaluator(put_into(given.scene, built, task.build), given)
        if taken_from(evaluator.scene, task.build, given.scene) == taken_from(given.scene, task.build, given.scene):
            return Mark(False, f"This is the scene as it was set up. Build the {listed(task.build)} first.", False)
        for condition in task.goal:
            if found := breach(condition, evaluator):
                return Mark(False, _shortfall(condition, found))
    except ValueError as error:
        return Mark(False, str(error), understood=False)
    return Mark(True)


def _shortfall(condition: Condition, found: Breach) -> str:
    noun = QUANTITIES[condition.of].noun + (f" for {condition.memory}" if condition.memory else "")
    if condition.changes:
        noun += f", with {listed(f'{name} {value}' for name, value in condition.changes.items())},"
    fact = f"{noun[0].upper()}{noun[1:]} is {spelt(found.value)}"
    if condition.say:
        return f"{fact}. {condition.say}" if found.value.ndim == 0 and found.value.dtype.kind != "b" else condition.say
    return f"{fact}, and it {found.demand} {spelt(found.bound)}."
