"""What ``lab grade`` does with its arguments."""

import argparse
import sys
from collections.abc import Iterator

import msgspec

from attractorlab.core.files.atomic import write_atomically
from attractorlab.core.files.writers import table_csv
from attractorlab.core.labs.lab import Lab
from attractorlab.core.marking.class_marks import ClassMarks
from attractorlab.core.marking.filling import fill_gradebook
from attractorlab.core.marking.grade_table import grade_table
from attractorlab.core.marking.gradebook import Gradebook, read_gradebook
from attractorlab.core.marking.grading import UnknownLab, built_in_lab, grade_all, usual_lab_id
from attractorlab.core.marking.marks import read_marks
from attractorlab.core.marking.marks_store import MarksStore
from attractorlab.core.marking.returning import require_apart, write_feedback, write_figures
from attractorlab.core.marking.submissions import submissions_in
from attractorlab.core.wording import counted, listed, number


def grade(arguments: argparse.Namespace, lab: Lab | None) -> None:
    """Grade the hand-ins against ``lab``, or else against the built-in lab that they name, and write the results."""
    _require_consistent(arguments)
    book = read_gradebook(arguments.gradebook) if arguments.gradebook else None
    column = book.column(arguments.column) if book else 0
    outputs = [path for path in (arguments.figures, arguments.feedback, arguments.output) if path]
    with submissions_in(arguments.sources, outputs) as submissions:
        try:
            lab = lab or built_in_lab(usual_lab_id(submissions))
        except UnknownLab as error:
            raise ValueError(f"{error} Give the lab's file with --lab.") from error
        grades = grade_all(submissions, lab)
        store = MarksStore.beside(arguments.sources[0], lab.id)
        marks = ClassMarks(lab, grades, read_marks(arguments.marks, lab.id) if arguments.marks else store.load(grades))
        data, account = _filled(marks, book, column, arguments) if book else (_table(marks, arguments), [])
        if arguments.output:
            write_atomically(arguments.output, data)
        else:
            sys.stdout.buffer.write(data)
        for note in [*_notes(marks, arguments), *account]:
            _tell(note)
        if arguments.figures:
            write_figures(grades, submissions, arguments.figures)
        if arguments.feedback:
            pages = write_feedback(marks, submissions, arguments.feedback)
            _tell(f"Wrote {counted(pages, 'page')} of feedback to {arguments.feedback}.")


def _require_consistent(arguments: argparse.Namespace) -> None:
    if not arguments.gradebook and (arguments.column or arguments.scale or arguments.unmarked_as_zero):
        raise ValueError("--column, --scale and --unmarked-as-zero need --gradebook, with the course system's export.")
    if arguments.gradebook and arguments.format != "csv":
        raise ValueError("A gradebook is written back in its own format, so leave out --format.")
    for target in filter(None, (arguments.output, arguments.feedback, arguments.figures)):
        require_apart(target, arguments.sources)


def _filled(marks: ClassMarks, book: Gradebook, column: int, arguments: argparse.Namespace) -> tuple[bytes, list[str]]:
    """The gradebook with its marks, and the lines that the lecturer should read before uploading it."""
    filled = fill_gradebook(marks, book, column, scale=arguments.scale, unmarked_as_zero=arguments.unmarked_as_zero)
    account = [f"{heading}: {line}" for heading, lines in filled.account().items() for line in lines]
    maximum = book.maximum(column)
    if maximum and maximum != marks.worth and not arguments.scale:
        account.append(f"Give --scale to turn full marks into {number(maximum)}.")
    return filled.data, [*account, f"{book.header[column]}: {filled.headline}"]


def _table(marks: ClassMarks, arguments: argparse.Namespace) -> bytes:
    header, rows = grade_table(marks)
    if arguments.format == "json":
        return msgspec.json.encode([dict(zip(header, row, strict=True)) for row in rows]) + b"\n"
    # Excel needs the byte-order mark to read a file as UTF-8.
    return table_csv(header, rows).encode("utf-8-sig" if arguments.output else "utf-8")


def _tell(note: str) -> None:
    """A student's text may hold control characters, which a console would obey."""
    print("".join(letter if letter.isprintable() else " " for letter in note), file=sys.stderr)


def _notes(marks: ClassMarks, arguments: argparse.Namespace) -> Iterator[str]:
    for task in marks.lab.tasks:
        for group in marks.identical_essays(task):
            yield f"Identical essays in “{task.title}”: {listed((grade.title for grade in group), most=30)}."
    if waiting := sum(len(marks.unmarked(grade)) for grade in marks.counted):
        remedy = ", or give --unmarked-as-zero" if arguments.gradebook and not arguments.unmarked_as_zero else ""
        yield f"The totals lack {counted(waiting, 'answer')} with no mark yet. Use the marking window{remedy}."
    figures = sum(answer.figures for grade in marks.grades for answer in grade.answers.values())
    if figures and not (arguments.figures or arguments.gradebook):
        yield f"The hand-ins hold {counted(figures, 'figure')}. Give --figures FOLDER to see them."
