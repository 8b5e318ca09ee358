"""Marks a folder of hand-ins against the lecturer's own copy of a lab."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from attractorlab.core.files.atomic import write_atomically
from attractorlab.core.labs.checking import LONGEST_ANSWER, mark
from attractorlab.core.labs.hand_in import HandIn, read_hand_in
from attractorlab.core.labs.lab import Exercise, Lab
from attractorlab.core.labs.reading import built_in_labs
from attractorlab.core.labs.report import report_heading
from attractorlab.core.labs.variants import Variant, student_id
from attractorlab.core.progress import Cancelled, Task, report
from attractorlab.core.wording import counted

MOST_SECONDS = 60.0
"""For one answer. Its size is bounded already, so this only stops a slow rule on unlearnable memories."""
_ASK = "Ask for the file that Hand in saves."
_PAGES = {".html", ".htm"}
_NOT_HAND_INS = {".toml", ".csv"}
"""Labs and earlier grades. Any other file may get a row, so that no student is passed over in silence."""


@dataclass
class Grade:
    file: str
    student: str = ""
    points: dict[str, float] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    figures: dict[str, int] = field(default_factory=dict)
    """How many each task has."""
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
            if path.suffix.lower() not in _PAGES:
                named[read_hand_in(path).lab] += 1
    if not named:
        titles = {heading.lab_title for path in files if (heading := report_heading(path))}
        named.update(name for name, lab in built_in_labs().items() if lab.title in titles)
    if not named:
        raise ValueError("None of the files is a readable hand-in. Give --lab to see what is wrong with each.")
    ((name, _),) = named.most_common(1)
    if name not in built_in_labs():
        raise ValueError(f"The hand-ins are for the lab {name!r}, which is not built in. Give its file with --lab.")
    return built_in_labs()[name]


def grade_folder(folder: Path, lab: Lab | None = None, figures: Path | None = None) -> tuple[Lab, list[Grade]]:
    """Mark every hand-in. With ``figures``, those that students attached are written into that folder."""
    files = [
        path for path in hand_in_files(folder) if figures is None or figures.resolve() not in path.resolve().parents
    ]
    lab, grades = lab or usual_lab(files), []
    pages = [path for path in files if path.suffix.lower() in _PAGES]
    for done, path in enumerate(sorted({*files} - {*pages})):
        report("Grading", done / len(files))
        grades.append(Grade(_name_of(path, folder)))
        try:
            _grade(grades[-1], hand_in := read_hand_in(path), lab)
            if figures:
                _write_figures(hand_in, grades[-1], figures)
        except ValueError as error:
            grades[-1].problems.append(str(error))
        except OSError as error:
            grades[-1].problems.append(f"It cannot be read, or its figures written: {error.strerror}.")
    handed_in = Counter(grade.student for grade in grades if grade.graded)
    for grade in grades:
        if grade.graded and handed_in[grade.student] > 1:
            grade.problems.append(f"{handed_in[grade.student]} hand-ins have this id.")
    return lab, [*grades, *_lone_reports(pages, folder, grades)]


def _name_of(path: Path, folder: Path) -> str:
    return path.relative_to(folder).as_posix().encode(errors="replace").decode()


def _lone_reports(pages: list[Path], folder: Path, grades: list[Grade]) -> Iterator[Grade]:
    """A row for each report whose student has no hand-in, and for any other page that is alone in its folder."""
    students = {grade.student for grade in grades if grade.graded}
    folders = {Path(grade.file).parent for grade in grades}
    for path in pages:
        name, heading = _name_of(path, folder), report_heading(path)
        if heading and heading.student not in students:
            yield Grade(name, heading.student, problems=[f"It is a report, and this student has no hand-in. {_ASK}"])
        elif not heading and Path(name).parent not in folders:
            yield Grade(name, problems=[f"It is a web page, such as a report, with no hand-in beside it. {_ASK}"])


def _write_figures(hand_in: HandIn, grade: Grade, folder: Path) -> None:
    """Into a folder named after the hand-in's file, since ids may repeat."""
    for task in grade.figures:
        for place, figure in enumerate(hand_in.figures_of(task), 1):
            (folder / grade.file).mkdir(parents=True, exist_ok=True)
            write_atomically(folder / grade.file / f"{task}-{place}.png", figure.png)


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
            if figures := hand_in.figures_of(task.id):
                grade.figures[task.id] = len(figures)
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
            *(_free_answer(grade, task) for task in free),
            grade.file,
            " ".join(grade.problems),
        ]
        for grade in grades
    ]
    return ["student", *marked, "total", *free, "file", "problem"], rows


def _free_answer(grade: Grade, task: str) -> str | None:
    if task not in grade.figures:
        return grade.texts.get(task)
    return f"{grade.texts.get(task, '')} [{counted(grade.figures[task], 'figure')} attached]".strip()
