"""Warnings to the lecturer about a hand-in, or about one of its answers."""

from collections.abc import Iterator

from attractorlab.core.labs.lab import Exercise
from attractorlab.core.marking.class_marks import ClassMarks
from attractorlab.core.marking.grades import Grade
from attractorlab.core.marking.viewing import excerpt
from attractorlab.core.wording import in_points, listed, number


def problems_of(marks: ClassMarks, grade: Grade) -> Iterator[str]:
    """Sentences on whatever casts doubt on a hand-in's total."""
    yield from grade.problems
    if marks.is_left_out(grade):
        yield "It is left out."
    elif grade.answers:
        yield from _repeated_id(marks, grade)
        for task in marks.lab.tasks:
            yield from (f"{task.id}: {sentence}" for sentence in _void_mark(marks, grade, task))


def notes_on(marks: ClassMarks, grade: Grade) -> Iterator[str]:
    """The problems, and whatever else the lecturer should know of a hand-in."""
    yield from problems_of(marks, grade)
    for task in marks.lab.tasks:
        yield from _identical_essay(marks, grade, task)
    if grade.sender and grade.sender.late:
        yield "Canvas calls it late."


def cautions_on(marks: ClassMarks, grade: Grade, task: Exercise) -> list[str]:
    """What the lecturer should know before giving this answer its points."""
    return [*_identical_essay(marks, grade, task), *_repeated_id(marks, grade), *_void_mark(marks, grade, task)]


def _repeated_id(marks: ClassMarks, grade: Grade) -> Iterator[str]:
    if repeats := marks.repeated_ids.get(grade.student):
        yield f"{len(repeats)} hand-ins have this id."


def _identical_essay(marks: ClassMarks, grade: Grade, task: Exercise) -> Iterator[str]:
    if twins := marks.twins(grade, task):
        others = listed((each.title for each in twins), most=4)
        yield f"Essay {marks.lab.tasks.index(task) + 1} is identical to that of {others}."


def _void_mark(marks: ClassMarks, grade: Grade, task: Exercise) -> Iterator[str]:
    given, most = marks.remark(grade, task).points, marks.out_of(task)
    if given is not None and given > most:
        yield f"It was given {in_points(given)} but is out of {number(most)}, so it needs a new mark."
    elif earlier := marks.outdated_remark(grade, task):
        had = [] if earlier.points is None else [f"{number(earlier.points)} of {number(most)}"]
        had += [f"the comment “{excerpt(earlier.comment, 120)}”"] if earlier.comment else []
        yield f"Another version of this answer was marked, with {listed(had)}. That mark does not count."
