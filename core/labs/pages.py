"""A task as one student reads it, and its check."""

from dataclasses import dataclass, replace
from functools import partial

from attractorlab.core.labs.checking import Answer, Mark, mark
from attractorlab.core.labs.construction import ignored_changes, taken_from
from attractorlab.core.labs.destination import Destination, destination_of
from attractorlab.core.labs.evaluator import SceneEvaluator
from attractorlab.core.labs.lab import Exercise, Query
from attractorlab.core.labs.prose import filled
from attractorlab.core.labs.variants import Variant
from attractorlab.core.labs.vocabulary import value_of
from attractorlab.core.scene.scene import Scene
from attractorlab.core.wording import listed


@dataclass(frozen=True)
class Page:
    task: Exercise
    text: str
    hints: tuple[str, ...]
    lesson: str
    scene: Scene | None
    scene_key: str
    """The name under which the window keeps this task's scene, apart from all others."""
    destination: Destination
    shape: tuple[int, ...] | None
    """Of the answer to type, where there is one."""
    suggestion: str
    rich: bool


def _shape(answer: Query, evaluator: SceneEvaluator) -> tuple[int, ...]:
    """An experiment gives a number, and is not run just to find that out."""
    return () if answer.of == "experiment" else value_of(answer, evaluator).shape


def page_of(variant: Variant, task: Exercise) -> Page:
    """Draw the task's scene, and put its values into the text. A ValueError is the lab's fault."""
    lab, evaluator = variant.lab, variant.evaluator_for(task)
    fill = partial(filled, evaluator=evaluator, rich=lab.rich)
    scene, heading = replace(evaluator.scene, title=task.title), f"{lab.tasks.index(task) + 1}: {task.title}"
    if lab.is_lesson:
        scene, scene_key = replace(scene, note=""), f"Step {heading} ({lab.id})"
    else:
        scene_key = f"Task {heading} ({lab.id}, {variant.student})"
    return Page(
        task=task,
        text=fill(task.text),
        hints=tuple(map(fill, task.hints)),
        lesson=fill(task.lesson),
        scene=None if task.scene is None else scene,
        scene_key=scene_key,
        destination=destination_of(task),
        shape=_shape(task.answer, evaluator) if task.answer else None,
        suggestion=fill(task.suggestion),
        rich=lab.rich,
    )


def checked(variant: Variant, page: Page, typed: Answer, shown: Scene) -> tuple[Answer, Mark]:
    """The answer that Check takes, with its mark. For a build task that is whatever the window has ``shown``."""
    if not (page.task.build and page.scene):
        return typed, mark(variant, page.task, typed)
    try:
        answer = Answer(built=taken_from(shown, page.task.build, page.scene))
    except ValueError as error:
        return typed, Mark(False, str(error), understood=False)
    result = mark(variant, page.task, answer)
    if ignored := listed(ignored_changes(shown, page.task.build, page.scene)):
        note = f"The window differs from the task in {ignored}, but the check uses the task's own."
        result = replace(result, feedback=f"{result.feedback} {note}".strip())
    return answer, result
