"""The right answers for one student's variant."""

from attractorlab.core.labs.checking import Answer, mark, right_choices
from attractorlab.core.labs.conditions import in_sentences
from attractorlab.core.labs.lab import Exercise
from attractorlab.core.labs.prose import spelt
from attractorlab.core.labs.variants import Variant
from attractorlab.core.labs.vocabulary import value_of
from attractorlab.core.wording import in_points, listed, number


def right_answer(variant: Variant, task: Exercise) -> str:
    """As the student could type or choose it. A build task has many, so it gets its goal, a condition on a line."""
    evaluator = variant.evaluator_for(task)
    if task.choices:
        return "\nor: ".join(right_choices(task, evaluator))
    if task.answer:
        value = value_of(task.answer, evaluator)
        # With as few digits as are still marked right.
        texts = [spelt(value, digits) for digits in (4, 8, 17)]
        return next((text for text in texts if mark(variant, task, Answer(text)).right), texts[-1])
    if task.build:
        demands = (demand for condition in task.goal for demand in in_sentences(condition))
        return "\n".join([f"Any construction ({listed(task.build)}) that meets this goal:", *demands])
    return "The lecturer marks this one."


def answer_key(variant: Variant) -> str:
    """Every task's title and right answer, as plain text."""
    blocks = [f"{variant.lab.title}: the answers for {variant.student}"]
    for place, task in enumerate(variant.lab.tasks, 1):
        worth = f", {in_points(task.worth)}" if task.worth else ""
        within = f", to within {number(task.tolerance)}" if task.tolerance else ""
        heading = f"{place}. {task.title} ({task.id}{worth}{within})"
        blocks.append("\n   ".join([heading, *right_answer(variant, task).split("\n")]))
    return "\n\n".join(blocks)
