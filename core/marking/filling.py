"""Puts a class's totals into one column of a gradebook. A mark that is in doubt is not written, but listed."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from attractorlab.core.labs.hand_in import SUFFIX
from attractorlab.core.marking.cautions import problems_of
from attractorlab.core.marking.class_marks import ClassMarks
from attractorlab.core.marking.gradebook import Gradebook, GradebookRow, number_in
from attractorlab.core.marking.grades import OTHER_EDITION, Grade
from attractorlab.core.marking.roster import Roster, RosterMatch
from attractorlab.core.wording import counted, in_points, listed, number

_EMPTY = ("", "-")


@dataclass(frozen=True)
class FilledGradebook:
    data: bytes
    written: int
    withheld: list[str]
    """A sentence on each hand-in or student for whom no mark was written, though something was sent."""
    absent: list[str]
    """The students who sent nothing."""
    cautions: list[str]
    """On the marks that were written."""

    @property
    def headline(self) -> str:
        """The counts, in a sentence."""
        parts = [f"{counted(self.written, 'mark')} filled in"]
        parts += [f"{len(self.withheld):,} not filled in"] if self.withheld else []
        parts += [f"{counted(len(self.absent), 'student')} with no hand-in"] if self.absent else []
        return f"{listed(parts)}."

    def account(self) -> dict[str, list[str]]:
        """All that the lecturer should read before uploading the file, under headings."""
        sections = {"Check": self.cautions, "Not filled in": self.withheld, "No hand-in": self.absent}
        return {heading: lines for heading, lines in sections.items() if lines}


def fill_gradebook(
    marks: ClassMarks, book: Gradebook, column: int, *, scale: bool = False, unmarked_as_zero: bool = False
) -> FilledGradebook:
    """Write each student's total into a column, and leave every other byte of the export as it is.

    With ``scale``, full marks become the column's maximum. With ``unmarked_as_zero``, a student gets a mark even
    though some answer still waits for the lecturer. Raises a ValueError if there is no maximum to scale to.
    """
    roster, factor = Roster(book), _factor(marks, book, column) if scale else 1.0
    matches = {grade: roster.match(grade) for grade in marks.grades}
    sent, withheld, cautions = _sorted_out(marks, matches)
    heard_from = {*sent, *(row for found in matches.values() for row in found.suspects)}
    absent = [roster.title(row) for row in book.students if row not in heard_from]
    totals, waiting, as_zero = dict[GradebookRow, float](), list[str](), defaultdict[str, list[str]](list)
    for row, grades in sent.items():
        title, hand_ins = roster.title(row), [grade for grade in grades if grade in marks.counted]
        kept = f" The cell still has {row[column]}." if number_in(row[column]) is not None else ""
        if obstacle := _obstacle(marks, grades, hand_ins, row[column]):
            withheld.append(f"{title}: {obstacle}{kept}")
            continue
        if unmarked := listed(f"“{task.title}”" for task in marks.unmarked(hand_ins[0])):
            if not unmarked_as_zero:
                waiting.append(f"{title}: There is no mark yet for {unmarked}.{kept}")
                continue
            as_zero[unmarked].append(title)
        totals[row] = round(factor * (marks.total(hand_ins[0]) or 0), 2)
        if number_in(row[column]) not in (None, totals[row]):
            cautions.append(f"{title}: {number(totals[row])} takes the place of {row[column]}.")
        cautions += [f"{title}: {doubt}" for doubt in _doubts(marks, hand_ins[0], grades)]
    for unmarked, titles in as_zero.items():
        cautions.append(f"{listed(titles, most=len(titles))}: There is no mark yet for {unmarked}, which counts as 0.")
    cells = _cells(book, column, totals)
    cautions = [*_on_the_column(marks, book, column, scale), *_on_the_numbers(book, column, cells), *cautions]
    return FilledGradebook(book.with_cells(column, cells), len(cells), withheld + waiting, absent, cautions)


def _cells(book: Gradebook, column: int, totals: dict[GradebookRow, float]) -> dict[GradebookRow, str]:
    decimal = book.decimal_mark(column) or ("," if book.separator == ";" else ".")
    return {row: f"{total:.2f}".rstrip("0").rstrip(".").replace(".", decimal) for row, total in totals.items()}


def _on_the_numbers(book: Gradebook, column: int, cells: dict[GradebookRow, str]) -> Iterator[str]:
    if not book.decimal_mark(column) and any("," in cell for cell in cells.values()):
        yield "The marks have decimal commas, because the file has semicolons between its cells."
    maximum = book.maximum(column)
    if maximum is not None and (over := sum((number_in(cell) or 0) > maximum for cell in cells.values())):
        yield f"The column's maximum of {number(maximum)} is exceeded by {counted(over, 'mark')}."


def _factor(marks: ClassMarks, book: Gradebook, column: int) -> float:
    maximum = book.maximum(column)
    if not maximum:
        raise ValueError(f"{book.name} does not say what “{book.header[column]}” is out of, so nothing can be scaled.")
    if not marks.worth:
        raise ValueError("The lab has no points, so nothing can be scaled.")
    return maximum / marks.worth


def _sorted_out(
    marks: ClassMarks, matches: dict[Grade, RosterMatch]
) -> tuple[dict[GradebookRow, list[Grade]], list[str], list[str]]:
    """The files of each student, the sentences on files that belong to nobody, and those on doubtful matches."""
    sent, unmatched, doubts = defaultdict[GradebookRow, list[Grade]](list), [], []
    for grade, found in matches.items():
        which = f"{grade.file}, with the id {grade.student}" if grade.student else grade.file
        if found.row:
            sent[found.row].append(grade)
            doubts += [f"{which}: {found.doubt}"] if found.doubt and grade in marks.counted else []
        elif not marks.is_left_out(grade):
            points = f"It has {in_points(marks.total(grade) or 0)}." if grade.answers else " ".join(grade.problems)
            unmatched.append(f"{which}: {found.doubt} {points}")
    return sent, unmatched, doubts


def _obstacle(marks: ClassMarks, sent: list[Grade], hand_ins: list[Grade], cell: str) -> str:
    """Why a student who sent these files gets no mark, if that is so."""
    if not hand_ins:
        return " ".join(f"{grade.file}: {' '.join(problems_of(marks, grade))}" for grade in sent)
    if len({grade.digest for grade in hand_ins}) > 1:
        files = listed(f"{grade.file} ({in_points(marks.total(grade) or 0)})" for grade in hand_ins)
        return f"There are {len(hand_ins)} different hand-ins: {files}. Leave out all but one."
    if cell not in _EMPTY and number_in(cell) is None:
        return f"The cell says “{cell:.40}”, and is kept."
    return ""


def _doubts(marks: ClassMarks, hand_in: Grade, sent: list[Grade]) -> Iterator[str]:
    if OTHER_EDITION in hand_in.problems:
        yield "The hand-in was made with another edition of the lab."
    for task in marks.lab.tasks:
        if task.marked and (earlier := marks.outdated_remark(hand_in, task)) and earlier.points is not None:
            yield f"Your points for “{task.title}” were for another version of the answer, and do not count."
    if others := [each.file for each in marks.repeated_ids.get(hand_in.student, []) if each not in sent]:
        yield f"The id {hand_in.student} is also in {listed(others, most=3)}."
    for other in sent:
        if not other.answers and other.file.lower().endswith(SUFFIX) and not marks.is_left_out(other):
            yield f"The mark is that of {hand_in.file}, since {other.file} could not be graded."


def _on_the_column(marks: ClassMarks, book: Gradebook, column: int, scale: bool) -> Iterator[str]:
    maximum, worth = book.maximum(column), number(marks.worth)
    if maximum is None:
        yield f"The marks are out of {worth}. The file does not say what “{book.header[column]}” is out of."
    elif maximum != marks.worth:
        heading, outcome = book.header[column], "are scaled" if scale else "are not scaled"
        yield f"“{heading}” is out of {number(maximum)}, but the lab is out of {worth}. The marks {outcome}."
    for task in marks.lab.tasks:
        if not task.marked and not marks.out_of(task) and marks.to_read(task):
            yield f"The essay “{task.title}” has no points, so it adds nothing to the marks."
