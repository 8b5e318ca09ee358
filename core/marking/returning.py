"""Files made from the hand-ins: a page of feedback for each student, and the figures that they attached."""

import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from attractorlab.core.files.atomic import open_atomically, write_atomically
from attractorlab.core.labs.hand_in import HandIn
from attractorlab.core.labs.journal import Attachment
from attractorlab.core.labs.lab import Exercise
from attractorlab.core.labs.report import page_template
from attractorlab.core.labs.variants import Variant
from attractorlab.core.marking.class_marks import ClassMarks
from attractorlab.core.marking.grades import Grade, GradedAnswer
from attractorlab.core.marking.grading import hand_in_of
from attractorlab.core.marking.submissions import Submission
from attractorlab.core.marking.viewing import question_for
from attractorlab.core.progress import report

_LONGEST_NAME_BYTES = 200


@dataclass(frozen=True)
class _Section:
    task: Exercise
    question: str
    graded: GradedAnswer
    points: float | None
    out_of: float
    overruled: bool
    comment: str
    figures: tuple[Attachment, ...]


def require_apart(target: Path, sources: Sequence[Path]) -> None:
    """Raise a ValueError if writing to ``target`` would overwrite the hand-ins themselves."""
    if target.resolve() in {source.resolve() for source in sources}:
        raise ValueError(f"{target} holds the hand-ins. Write to some other place.")


def _feedback_page(marks: ClassMarks, grade: Grade, hand_in: HandIn) -> str:
    """One student's questions, answers, figures, points and comments, as HTML that names no other student."""
    variant, sections = Variant(marks.lab, grade.student), []
    for task in marks.lab.tasks:
        graded, remark, question = grade.answers[task.id], marks.remark(grade, task), question_for(variant, task)
        figures = hand_in.figures_of(task.id) if graded.figures else ()
        points, overruled = marks.points(grade, task), remark.points is not None
        sections.append(
            _Section(task, question, graded, points, marks.out_of(task), overruled, remark.comment, figures)
        )
    return page_template("feedback.html", rich=marks.lab.rich).render(
        lab=marks.lab,
        student=grade.student,
        sections=sections,
        total=marks.total(grade),
        worth=marks.worth,
        waiting=len(marks.unmarked(grade)),
    )


def write_feedback(marks: ClassMarks, submissions: Sequence[Submission], target: Path) -> int:
    """Write a page for each hand-in that counts, into a folder or, if its name ends so, a zip. Returns how many."""
    pages = _pages(marks, submissions)
    if target.suffix.lower() == ".zip":
        with open_atomically(target) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, page in pages:
                archive.writestr(name, page)
    else:
        target.mkdir(parents=True, exist_ok=True)
        for name, page in pages:
            write_atomically(target / name, page)
    return len(marks.counted)


def _pages(marks: ClassMarks, submissions: Sequence[Submission]) -> Iterator[tuple[str, bytes]]:
    """A page's name begins as the course system began the hand-in's, so that the system can tell whose it is."""
    taken = set[str]()
    for done, grade in enumerate(marks.counted):
        report("Writing the feedback", done / len(marks.counted))
        stem = name = _file_name(f"{grade.sender.prefix}feedback" if grade.sender else f"feedback-{grade.student}")
        copy = 1
        while name.casefold() in taken:
            copy += 1
            name = f"{stem}-{copy}"
        taken.add(name.casefold())
        yield f"{name}.html", _feedback_page(marks, grade, hand_in_of(grade, submissions)).encode()


def _file_name(text: str) -> str:
    """One that is safe on any system, whatever a student has typed."""
    return re.sub(r"[^\w @.'-]", "-", text).encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore").strip(" .") or "-"


def write_figures(grades: Sequence[Grade], submissions: Sequence[Submission], folder: Path) -> None:
    """Write the attached figures as PNG files, in a folder named after each hand-in's file, since ids may repeat."""
    for done, grade in enumerate(grades):
        report("Writing the figures", done / len(grades))
        if tasks := [task for task, graded in grade.answers.items() if graded.figures]:
            hand_in, own = hand_in_of(grade, submissions), folder.joinpath(*map(_file_name, grade.file.split("/")))
            own.mkdir(parents=True, exist_ok=True)
            for task in tasks:
                for place, figure in enumerate(hand_in.figures_of(task), 1):
                    write_atomically(own / f"{task}-{place}.png", figure.png)
