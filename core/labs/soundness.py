"""Finds the faults of a lab's tasks that show without drawing a scene. ``trial`` finds the others."""

from collections.abc import Iterator

from attractorlab.core.labs.conditions import bounds_of
from attractorlab.core.labs.destination import experiment_of
from attractorlab.core.labs.lab import Condition, Exercise, Goal, LabFile, Mistake, Query
from attractorlab.core.labs.lines import Fault, Place, at, did_you_mean
from attractorlab.core.labs.prose import placeholder_query, placeholders
from attractorlab.core.labs.vocabulary import QUANTITIES, ROUNDING
from attractorlab.core.wording import listed, number

_PART_MARKS_FORMAT = 3
_KEYS_BY_KIND = {
    "predict": {"answer", "choices", "tolerance", "mistakes", "part_marks"},
    "measure": {"answer", "choices", "tolerance", "mistakes", "part_marks"},
    "build": {"build", "goal"},
    "explain": set(),
    "show": {"step", "formula", "suggestion"},
}


def texts_of(task: Exercise) -> list[tuple[Place, str]]:
    """All of a task's text that may have placeholders, and in a rich lab formulas."""
    texts: list[tuple[Place, str]] = [(("text",), task.text), (("lesson",), task.lesson), (("try",), task.suggestion)]
    return texts + [(("hints", index), hint) for index, hint in enumerate(task.hints)]


def queries_of(task: Exercise, rich: bool) -> Iterator[tuple[Place, str, Query]]:
    """Everything that a task asks of the engine: its place, the placeholder if it is one, and the query."""
    if task.answer:
        yield ("answer",), "", task.answer
    lists: list[tuple[Place, list[Mistake] | list[Goal] | list[Condition]]] = [
        (("mistakes",), task.mistakes),
        (("goal",), task.goal),
    ]
    lists += [(("choices", index, "when"), choice.when) for index, choice in enumerate(task.choices)]
    for place, queries in lists:
        for index, query in enumerate(queries):
            yield (*place, index), "", query
    for place, text in texts_of(task):
        for found in placeholders(text, rich=rich):
            yield place, found[0], placeholder_query(found)


def require_known(query: Query) -> None:
    """Raise a ValueError unless this is a quantity with the right arguments, and if it is a condition with a bound."""
    if query.of not in QUANTITIES:
        raise ValueError(f"There is no quantity called {query.of!r:.60}.{did_you_mean(query.of, QUANTITIES)}")
    quantity = QUANTITIES[query.of]
    given = {name for name in Query.__struct_fields__ if getattr(query, name) is not None} - {"of", "changes"}
    if missing := set(quantity.needs.split()) - given:
        raise ValueError(f"The quantity {query.of!r} needs {listed(sorted(missing))}.")
    if extra := given - {*quantity.takes.split(), *quantity.needs.split()}:
        raise ValueError(f"The quantity {query.of!r} takes no {listed(sorted(extra), 'or')}.")
    if isinstance(query, Condition):
        if not bounds_of(query):
            raise ValueError("A condition needs is, is_not, at_least or at_most.")
        for _, bound in bounds_of(query):
            if isinstance(bound, Query):
                require_known(bound)


def require_sound_tasks(lab: LabFile) -> None:
    """Raise a Fault at the first thing that is wrong with any task."""
    is_lesson = lab.tasks[0].kind == "show"
    for index, task in enumerate(lab.tasks):
        with at("tasks", index):
            _require_own_id(task, lab.tasks[:index])
            if task.scene is not None and task.scene not in lab.scenes:
                hint = did_you_mean(task.scene, lab.scenes)
                raise Fault(f"There is no scene called {task.scene!r}.{hint}", ("scene",))
            _require_keys_of_its_kind(task)
            _require_known_queries(task, lab.rich)
            _require_sound_part_marks(task, lab.format)
            if (task.kind == "show") != is_lesson:
                raise Fault('In a lesson every task has kind = "show", and in a lab none has.', ("kind",))
            if (is_lesson or task.view) and not lab.rich:
                raise Fault("A lesson, or a task with a view, needs format = 2.", ("view" if task.view else "kind",))


def _require_own_id(task: Exercise, earlier: list[Exercise]) -> None:
    if any(other.id == task.id for other in earlier):
        raise Fault(f"Another task has the id {task.id!r}. Give each its own.", ("id",))
    if task.id in ("student", "total", "file", "problem"):
        raise Fault(f"The grades have a column {task.id!r} already. Give the task another id.", ("id",))


def _require_keys_of_its_kind(task: Exercise) -> None:
    for key in sorted(set().union(*_KEYS_BY_KIND.values()) - _KEYS_BY_KIND[task.kind]):
        if getattr(task, key):
            key = "try" if key == "suggestion" else key
            raise Fault(f"A task of the kind {task.kind!r} takes no {key}.", (key,))
    if task.experiment:
        with at("experiment"):
            experiment_of(task.experiment.name, task.experiment.options)
            if task.page != "Experiments":
                raise ValueError('A task with an experiment needs page = "Experiments".')
    if task.kind == "build" and not (task.scene and task.build and task.goal):
        raise ValueError('A build task needs a scene, a goal, and what to build, such as build = ["cue"].')
    if "answer" in _KEYS_BY_KIND[task.kind] and bool(task.answer) == bool(task.choices):
        raise ValueError(f"A {task.kind} task needs either an answer or choices.")
    if task.choices and not any(choice.right or choice.when for choice in task.choices):
        raise Fault("No choice is right. Give one right = true, or give each its conditions under when.", ("choices",))
    if len({choice.text for choice in task.choices}) < len(task.choices):
        raise Fault("Two choices have the same text.", ("choices",))


def _require_known_queries(task: Exercise, rich: bool) -> None:
    for place, word, query in queries_of(task, rich):
        try:
            require_known(query)
            if task.scene is None and QUANTITIES[query.of].of_scene:
                raise ValueError(f"The quantity {query.of!r} needs a scene, and this task has none.")
        except ValueError as error:
            raise Fault(str(error), place, word) from error


def _require_sound_part_marks(task: Exercise, lab_format: int) -> None:
    """Raise a Fault if the task's part marks exceed its points, or if the lab's format has none."""
    offers: list[tuple[Place, float]] = [
        *((("mistakes", index, "points"), each.points) for index, each in enumerate(task.mistakes)),
        *((("choices", index, "points"), each.points) for index, each in enumerate(task.choices)),
        (("goal",), sum(each.points for each in task.goal)),
        (("part_marks",), task.worth if task.part_marks else 0),
    ]
    for place, points in offers:
        if points and lab_format < _PART_MARKS_FORMAT:
            raise Fault(f"Part marks need format = {_PART_MARKS_FORMAT}.", place)
        if points > task.worth + ROUNDING:
            raise Fault(f"These part marks come to {number(points)}, but the task has {number(task.worth)}.", place)
    if task.part_marks and task.choices:
        raise Fault("With choices, give points to each one that earns part marks.", ("part_marks",))
