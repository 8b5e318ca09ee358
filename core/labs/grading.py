"""Marks a folder of hand-ins against the lecturer's own copy of a lab."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from attractorlab.core.labs.checking import LONGEST_ANSWER, mark
from attractorlab.core.labs.hand_in import HandIn, read_hand_in
from attractorlab.core.labs.lab import Exercise, Lab
from attractorlab.core.labs.reading import built_in_labs
from attractorlab.core.labs.variants import Variant, student_id
from attractorlab.core.progress import Cancelled, Task, report

MOST_SECONDS = 60.0
"""For one answer. Its size is bounded already, so this only stops a slow rule on unlearnable memories."""
_NOT_HAND_INS = {".html", ".htm", ".toml", ".csv"}
"""Reports, labs and earlier grades. Any other file gets a row, so that no student is passed over in silence."""


@dataclass
class Grade:
    file: str
    student: str = ""
    points: dict[str, float] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    graded: bool = False
    problems: list[str] = field(default_factory=list)


def hand_in_files(folder: Path) -> list[Path]:
    """With those in folders within it, as a learning platform's download has them."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Give the folder that holds the hand-ins.")
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if not path.is_dir()
        and path.suffix.lower() not in _NOT_HAND_INS
        and not any(part.startswith((".", "__MACOSX")) for part in path.relative_to(folder).parts)
    ]
    if not files:
        raise ValueError(f"{folder} holds no hand-ins.")
    return files


def usual_lab(files: list[Path]) -> Lab:
    """The built-in lab that most of the hand-ins name."""
    named = Counter[str]()
    for path in files:
        with suppress(ValueError, OSError):
            named[read_hand_in(path).lab] += 1
    if not named:
        raise ValueError("None of the files is a readable hand-in. Give --lab to see what is wrong with each.")
    ((name, _),) = named.most_common(1)
    if name not in built_in_labs():
        raise ValueError(f"The hand-ins are for the lab {name!r}, which is not built in. Give its file with --lab.")
    return built_in_labs()[name]


def grade_folder(folder: Path, lab: Lab | None = None) -> tuple[Lab, list[Grade]]:
    files = hand_in_files(folder)
    lab, grades = lab or usual_lab(files), []
    for done, path in enumerate(files):
        report("Grading", done / len(files))
        grades.append(Grade(path.relative_to(folder).as_posix().encode(errors="replace").decode()))
        try:
            _grade(grades[-1], read_hand_in(path), lab)
        except ValueError as error:
            grades[-1].problems.append(str(error))
        except OSError as error:
            grades[-1].problems.append(f"It cannot be read: {error.strerror}.")
    handed_in = Counter(grade.student for grade in grades if grade.graded)
    for grade in grades:
        if grade.graded and handed_in[grade.student] > 1:
            grade.problems.append(f"{handed_in[grade.student]} hand-ins have this id.")
    return lab, grades


def _grade(grade: Grade, hand_in: HandIn, lab: Lab) -> None:
    grade.student = student_id(hand_in.student)
    if hand_in.lab != lab.id:
        raise ValueError(f"It is for the lab {hand_in.lab!r}, not {lab.id!r}.")
    if hand_in.fingerprint != lab.fingerprint:
        grade.problems.append("It was made with another edition of the lab, so its questions may have differed.")
    variant, grade.graded = Variant(lab, grade.student), True
    for task in lab.tasks:
        try:
            _grade_task(grade, hand_in, variant, task)
        except ValueError as error:
            grade.problems.append(f"{task.id}: {error}")


def _grade_task(grade: Grade, hand_in: HandIn, variant: Variant, task: Exercise) -> None:
    answer = hand_in.answer(task.id)
    if not task.marked:
        grade.texts[task.id] = answer.text.strip()[:LONGEST_ANSWER]
        return
    with _time_limit():
        grade.points[task.id] = task.worth * (answer.given and mark(variant, task, answer).right)


@contextmanager
def _time_limit() -> Iterator[None]:
    task = Task()
    timer = threading.Timer(MOST_SECONDS, task.cancel)
    timer.start()
    try:
        with task.active():
            yield
    except Cancelled:
        raise ValueError(f"Checking it was stopped after {MOST_SECONDS:g} seconds.") from None
    finally:
        timer.cancel()


def grade_table(lab: Lab, grades: list[Grade]) -> tuple[list[str], list[list[object]]]:
    """A cell is empty, not 0, where nothing could be marked."""
    marked, free = ([task.id for task in lab.tasks if task.marked == wanted] for wanted in (True, False))
    rows: list[list[object]] = [
        [
            grade.student,
            *map(grade.points.get, marked),
            round(sum(grade.points.values()), 9) if grade.graded else None,
            *map(grade.texts.get, free),
            grade.file,
            " ".join(grade.problems),
        ]
        for grade in grades
    ]
    return ["student", *marked, "total", *free, "file", "problem"], rows
