"""A task as one student reads it."""

from dataclasses import dataclass

from attractorlab.core.labs.lab import Exercise
from attractorlab.core.labs.prose import filled
from attractorlab.core.labs.variants import Variant
from attractorlab.core.labs.vocabulary import value_of
from attractorlab.core.scene.scene import Scene


@dataclass(frozen=True)
class Page:
    task: Exercise
    text: str
    hints: tuple[str, ...]
    lesson: str
    scene: Scene | None
    shape: tuple[int, ...] | None
    """Of the answer to type, where there is one."""


def page_of(variant: Variant, task: Exercise) -> Page:
    bench = variant.bench_for(task)
    return Page(
        task,
        filled(task.text, bench),
        tuple(filled(hint, bench) for hint in task.hints),
        filled(task.lesson, bench),
        bench.scene if bench else None,
        value_of(task.answer, bench).shape if task.answer and bench else None,
    )
