"""Grades a class's hand-ins for the marking window, and saves each of the lecturer's decisions at once."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from attractorlab.core.files.atomic import write_atomically
from attractorlab.core.files.writers import table_csv
from attractorlab.core.labs.lab import Exercise, Lab
from attractorlab.core.labs.reading import read_lab
from attractorlab.core.marking.class_marks import ClassMarks
from attractorlab.core.marking.grade_table import grade_table
from attractorlab.core.marking.grades import Grade
from attractorlab.core.marking.grading import UnknownLab, built_in_lab, grade_all, usual_lab_id
from attractorlab.core.marking.marks import Marks, read_marks
from attractorlab.core.marking.marks_store import MarksAutosave, MarksStore
from attractorlab.core.marking.returning import require_apart, write_feedback
from attractorlab.core.marking.submissions import submissions_in
from attractorlab.core.wording import counted
from attractorlab.gui.controllers.errands import run_errand
from attractorlab.gui.controllers.marking_memory import lab_files, last_sources, remember_lab_file, remember_sources
from attractorlab.gui.controllers.worker import Worker


@dataclass(frozen=True)
class GradedClass:
    sources: tuple[Path, ...]
    lab_file: Path | None
    """None for a built-in lab."""
    autosave: MarksAutosave
    marks: ClassMarks


def _graded(sources: tuple[Path, ...], chosen: Path | None, remembered: dict[str, Path]) -> GradedClass:
    with submissions_in(sources) as submissions:
        lab, lab_file = (_lab_in(chosen), chosen) if chosen else _usual_lab(usual_lab_id(submissions), remembered)
        grades = grade_all(submissions, lab)
    store = MarksStore.beside(sources[0], lab.id)
    marks = store.load(grades)
    return GradedClass(sources, lab_file, MarksAutosave(store, marks), ClassMarks(lab, grades, marks))


def _lab_in(path: Path) -> Lab:
    try:
        return read_lab(path)
    except ValueError as error:
        raise UnknownLab(f"The lab's file is needed for marking. {error}") from error


def _usual_lab(name: str, remembered: dict[str, Path]) -> tuple[Lab, Path | None]:
    if name not in remembered:
        return built_in_lab(name), None
    lab = _lab_in(remembered[name])
    if lab.id != name:
        raise UnknownLab(f"The hand-ins are for the lab {name!r}, but {remembered[name].name} is now {lab.id!r}.")
    return lab, remembered[name]


class Marker(QObject):
    opened = Signal()
    """A class has been graded, or graded again."""
    changed = Signal()
    """The marks, for any reason."""
    status_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.worker = Worker(self)
        self.graded: GradedClass | None = None
        self.problem = ""
        """With the last thing that the lecturer asked for."""
        self.awaiting_lab: tuple[Path, ...] = ()
        """Hand-ins that cannot be graded until the lecturer chooses the lab's file."""
        self.saving_fault = ""
        self.receipt = ""
        self._saves_under_way = 0

    @property
    def marks(self) -> ClassMarks:
        """Of the class that is open."""
        assert self.graded is not None
        return self.graded.marks

    def open(self, sources: tuple[Path, ...], lab_file: Path | None = None, *, built_in: bool = False) -> None:
        """Grade these folders and zips against a lab's file.

        Without one, the lab is that which they name: from the file that was last chosen for it, unless ``built_in``.
        """

        def fail(error: ValueError) -> None:
            self.awaiting_lab = sources if isinstance(error, UnknownLab) else ()
            self._fail(error)

        if len(sources) == 1 and (last := last_sources())[:1] == (sources[0].resolve(),):
            sources = (*sources, *last[1:])
        remembered = {} if built_in else lab_files()
        self.worker.start(partial(_graded, sources, lab_file, remembered), self._take, fail)

    def grade_again(self, *more: Path) -> None:
        """Read the hand-ins, the lab and the marks afresh, with any late hand-ins from ``more``."""
        if self.graded:
            self.open(tuple(dict.fromkeys([*self.graded.sources, *more])), self.graded.lab_file)

    def use_lab(self, lab_file: Path | None) -> None:
        """Grade against this file from now on, or with None against the built-in lab."""
        if sources := self.awaiting_lab or (self.graded and self.graded.sources):
            self.open(sources, lab_file, built_in=lab_file is None)

    def _take(self, graded: GradedClass) -> None:
        if self.graded and self.graded.autosave.store == graded.autosave.store:
            # With whatever was decided during the grading, or could not be saved.
            marks = graded.marks.marks.merged(self.marks.marks)
            graded = replace(graded, marks=replace(graded.marks, marks=marks))
        else:
            self.saving_fault = ""
        if graded.lab_file is None or any(grade.answers for grade in graded.marks.grades):
            remember_lab_file(graded.marks.lab.id, graded.lab_file)
        remember_sources(graded.sources)
        self.graded, self.awaiting_lab = graded, ()
        self.opened.emit()
        self.changed.emit()
        self._say(f"The points that you give are saved at once, in {graded.autosave.store.path}.")

    def _say(self, receipt: str) -> None:
        self.receipt, self.problem = receipt, ""
        self.status_changed.emit()

    def _fail(self, error: ValueError) -> None:
        self.problem = str(error)
        self.status_changed.emit()

    def give(self, grade: Grade, task: Exercise, points: float | None, comment: str) -> None:
        """Set the points, or none, and the comment for one answer."""
        self._decide(
            self.marks.marks.with_remark(grade.student, task.id, grade.answers[task.id].digest, points, comment)
        )

    def set_maximum(self, task: Exercise, points: float) -> None:
        """Say what an essay is out of."""
        self._decide(self.marks.marks.with_maximum(task.id, points))

    def leave_out(self, grade: Grade, left_out: bool) -> None:
        """Set a hand-in aside, or count it again."""
        self._decide(self.marks.marks.with_left_out(grade.key, left_out))

    def _decide(self, marks: Marks) -> None:
        assert self.graded is not None
        self.graded = replace(self.graded, marks=replace(self.marks, marks=marks))
        self.changed.emit()
        autosave = self.graded.autosave
        autosave.latest = marks
        self._saves_under_way += 1
        # An errand is finished even if the window closes.
        run_errand(self, autosave.catch_up, partial(self._saved, autosave), partial(self._saved, autosave))

    def _saved(self, autosave: MarksAutosave, fault: str | ValueError) -> None:
        self._saves_under_way -= 1
        if not self._saves_under_way:
            self.saving_fault = str(fault)
            self.receipt = "" if fault else f"Saved in {autosave.store.path}."
            self.status_changed.emit()

    def bring_in(self, path: Path) -> None:
        """Join another marker's file with these marks."""

        def join(marks: Marks) -> None:
            if marks.lab == self.marks.lab.id:
                self._decide(self.marks.marks.merged(marks))
                self.opened.emit()

        run_errand(self, partial(read_marks, path, self.marks.lab.id), join, self._fail)

    def save_copy(self, path: Path) -> None:
        """Write the lecturer's decisions to a marks file of their choice."""
        marks = self.marks.marks
        self._write(path, lambda: write_atomically(path, marks.encoded()))

    def save_table(self, path: Path) -> None:
        """Write the table that ``lab grade`` prints."""
        marks = self.marks
        self._write(path, lambda: write_atomically(path, table_csv(*grade_table(marks)).encode("utf-8-sig")))

    def save_gradebook(self, path: Path, data: bytes) -> None:
        """Write a gradebook that has been filled."""
        self._write(path, lambda: write_atomically(path, data))

    def save_feedback(self, target: Path) -> Worker:
        """Write a page for each student into a folder or a zip. The worker is returned, to show its progress."""
        assert self.graded is not None
        marks, sources = self.marks, self.graded.sources

        def write() -> None:
            with submissions_in(sources) as submissions:
                write_feedback(marks, submissions, target)

        return self._write(target, write, f"{counted(len(marks.counted), 'page')} of feedback in ")

    def _write(self, path: Path, write: Callable[[], None], what: str = "") -> Worker:
        assert self.graded is not None
        sources = self.graded.sources

        def safely() -> None:
            require_apart(path, sources)
            write()

        return run_errand(self, safely, lambda _: self._say(f"Saved {what}{path}."), self._fail)
