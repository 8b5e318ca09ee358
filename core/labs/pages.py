"""A task as one student reads it."""

from dataclasses import dataclass

from attractorlab.core.labs.bench import Bench
from attractorlab.core.labs.lab import Exercise, Query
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


def _shape(answer: Query, bench: Bench) -> tuple[int, ...]:
    """An experiment gives a number, and is not run just to find that out."""
    return () if answer.of == "experiment" else value_of(answer, bench).shape


def page_of(variant: Variant, task: Exercise) -> Page:
    bench = variant.bench_for(task)
    return Page(
        task,
        filled(task.text, bench),
        tuple(filled(hint, bench) for hint in task.hints),
        filled(task.lesson, bench),
        None if task.scene is None else bench.scene,
        _shape(task.answer, bench) if task.answer else None,
    )
