"""What the lecturer is shown of one answer: its question, its history and its net."""

import re
from contextlib import suppress
from dataclasses import replace

from attractorlab.core.labs.checking import Answer
from attractorlab.core.labs.lab import Exercise, Lab
from attractorlab.core.labs.pages import Page, page_of
from attractorlab.core.labs.prose import filled
from attractorlab.core.labs.variants import Variant
from attractorlab.core.marking.grades import GradedAnswer
from attractorlab.core.wording import counted

_MOST_LINES, _LONGEST_WORD = 6, 40


def excerpt(text: str, letters: int = 240) -> str:
    """The start of a text, on a few lines and with long words cut, so that it fits a narrow panel."""
    start = "\n".join(text[:letters].split("\n")[:_MOST_LINES])
    return re.sub(rf"(\S{{{_LONGEST_WORD}}})\S+", r"\1…", start) + ("…" if start != text else "")


def attempts_in_words(graded: GradedAnswer, task: Exercise) -> str:
    """The number of tries, and the first answer if it was wrong. It is empty if the hand-in has no record."""
    if not (graded.attempts and graded.first_mark):
        return ""
    if graded.first_mark.right:
        return "Right at the first try."
    tries, first = counted(graded.attempts.tries, "try", "tries"), graded.attempts.first
    if first == graded.answer:
        return f"{tries}. This was also the first answer."
    words, slip = excerpt(first.written, 80), graded.first_mark.slip
    if first.built:
        return f"{tries}. Of the first: {slip or graded.first_mark.feedback}"
    said = f"{tries}. The first answer was “{words}”"
    return said if task.choices else f"{said}. {slip}".rstrip()


def question_for(variant: Variant, task: Exercise) -> str:
    """A task's text with the student's own numbers, or with its placeholders if the scene cannot be drawn."""
    with suppress(ValueError):
        return filled(task.text, variant.evaluator_for(task), rich=variant.lab.rich)
    return task.text.strip()


def page_as_answered(lab: Lab, student: str, task: Exercise, answer: Answer) -> Page:
    """A student's page of a task, with any construction of theirs in its scene.

    Raises a ValueError if the task has no scene, or if the construction does not fit it.
    """
    page = page_of(Variant(lab, student), task)
    if page.scene is None:
        raise ValueError(f"“{task.title}” has no net.")
    scene = answer.in_scene(page.scene, task)
    return replace(page, scene=scene, scene_key=f"Hand-in of {student}: {task.title} ({lab.id})")
