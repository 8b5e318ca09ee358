"""One question's answers in turn, with points and a comment from the keyboard."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from attractorlab.core.labs.lab import Exercise
from attractorlab.core.marking.cautions import cautions_on
from attractorlab.core.marking.class_marks import is_open_ended, typed_points
from attractorlab.core.marking.grades import Grade
from attractorlab.core.wording import counted
from attractorlab.gui.controllers.answer_viewer import AnswerViewer
from attractorlab.gui.controllers.marker import Marker
from attractorlab.gui.marking.answer_card import AnswerCard
from attractorlab.gui.widgets.card import Card
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.paged_table import PagedTable
from attractorlab.gui.widgets.parts import (
    Notice,
    button,
    column,
    combo,
    configured,
    described,
    label,
    let_shrink,
    panel,
    row,
    split,
    styled,
)

_KEYS = "Type the points. Tab goes to the comment, Enter to the next answer to mark, and ↑ and ↓ through them all."
_NO_MAXIMUM = (
    "The lab gives this essay no points. Type what it is out of, and press Enter. Without that it takes only comments."
)
_LONGEST_COMMENT = 5000


def _typed(points: float | None) -> str:
    return "" if points is None else f"{points:.10g}"


def _type_over(field: QLineEdit) -> None:
    field.setFocus()
    field.selectAll()


class EssaysPage(View):
    def __init__(self, marker: Marker, viewer: AnswerViewer) -> None:
        super().__init__(marker.changed)
        self._marker, self._listed, self._place = marker, list[Grade](), 0
        numbered = sorted(enumerate(marker.marks.lab.tasks, 1), key=lambda each: each[1].marked)
        self._tasks = {task.id: task for _, task in numbered}
        titles = {
            task.id: f"{place}. {task.title}{' (checks itself)' if task.marked else ''}" for place, task in numbered
        }
        self._questions = combo("Question to mark", titles, lambda _: self.begin())
        let_shrink(self._questions)
        self._points_before: float | None = None
        """Those that the answer on show came with."""
        self._shown: tuple[Grade | None, Exercise] | None = None
        self._table, self._card = PagedTable("Answers", ["Student", "Points"]), AnswerCard(marker, viewer)
        self._table.widen(1, 7)
        self._table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._table.selectionModel().currentRowChanged.connect(lambda index: self._go_to(index.row()))
        self._progress = described(label(wrap=True), "Progress of the marking")
        listing = Card(self._questions, (self._table, 1), self._progress)
        self.setLayout(column(split(Qt.Orientation.Horizontal, (listing, 1), (self._desk(), 4))))

    def _desk(self) -> QWidget:
        self._out_of, self._points = (
            described(configured(QLineEdit(maxLength=12), fixedWidth=4 * self.fontMetrics().height()), name)
            for name in ("Out of", "Points")
        )
        self._comment = described(QLineEdit(maxLength=_LONGEST_COMMENT, placeholderText="For the student"), "Comment")
        self._out_of.textEdited.connect(self._set_maximum)
        self._points.textEdited.connect(self._give)
        self._comment.textEdited.connect(self._give_comment)
        self._cautions, self._refusal = described(Notice(), "Cautions"), described(Notice(), "Refusal")
        self._keys = styled(described(label(wrap=True), "Keys"), "faint")
        onward = styled(button("Next", self._onward, "Go to the next answer to mark (Enter)"), "primary")
        fields = row("Points", self._points, "out of", self._out_of, "  Comment", (self._comment, 1), onward)
        desk = panel(column((self._card, 1), Card(self._cautions, fields, self._refusal, self._keys)))
        for first, second in ((self._out_of, self._points), (self._points, self._comment), (self._comment, onward)):
            self.setTabOrder(first, second)
        return desk

    @property
    def task(self) -> Exercise:
        """The question on show."""
        return self._tasks[self._questions.currentData()]

    @property
    def _grade(self) -> Grade | None:
        return self._listed[self._place] if self._listed else None

    @property
    def _lacks_maximum(self) -> bool:
        return is_open_ended(self.task) and not self._marker.marks.out_of(self.task)

    def begin(self, grade: Grade | None = None, task: str = "") -> None:
        """Go to this answer, or else to the first that needs a mark, and take the keyboard."""
        if task in self._tasks:
            self._questions.setCurrentIndex(self._questions.findData(task))
        self._listed, self._shown = self._marker.marks.to_read(self.task), None
        self._go_to(self._listed.index(grade) if grade in self._listed else next(iter(self._waiting()), 0))
        self.take_keyboard()

    def take_keyboard(self) -> None:
        """Put the focus where the lecturer types next."""
        _type_over(self._out_of if self._lacks_maximum else self._points)

    def _waiting(self) -> list[int]:
        marks = self._marker.marks
        return [place for place, grade in enumerate(self._listed) if marks.points(grade, self.task) is None]

    def redraw(self) -> None:
        marks, task, before = self._marker.marks, self.task, self._grade
        self._listed = marks.to_read(task)
        self._place = self._listed.index(before) if before in self._listed else 0
        points = [marks.points(grade, task) if marks.out_of(task) else None for grade in self._listed]
        with QSignalBlocker(self._table.selectionModel()):
            self._table.show_rows([(grade.title, each) for grade, each in zip(self._listed, points, strict=True)])
            self._table.selectRow(self._place)
        self._table.scrollTo(self._table.currentIndex())
        done = "all marked" if None not in points else f"{points.count(None):,} to mark"
        self._progress.setText(counted(len(points), "answer") + (f", {done}" if points and marks.out_of(task) else ""))
        self._keys.setText(_NO_MAXIMUM if self._lacks_maximum else _KEYS)
        self._cautions.say(" ".join(cautions_on(marks, self._grade, task)) if self._grade else "")
        if self._shown != (self._grade, task):  # or else the fields hold what is being typed
            self._shown = self._grade, task
            self._show_answer()

    def _show_answer(self) -> None:
        marks, grade, task = self._marker.marks, self._grade, self.task
        remark, mark = grade and marks.remark(grade, task), grade and grade.answers[task.id].mark
        self._card.show_answer(grade, task)
        self._out_of.setText(_typed(marks.out_of(task) or None))
        self._out_of.setEnabled(is_open_ended(task))
        self._points_before = remark.points if remark else None
        self._points.setText(_typed(self._points_before))
        self._points.setPlaceholderText(_typed(mark.points(task)) if mark else "")
        self._comment.setText(remark.comment if remark else "")
        for field in (self._points, self._comment):
            field.setEnabled(grade is not None)
        self._refusal.say()

    def _go_to(self, place: int) -> None:
        if 0 <= place < len(self._listed):
            self._place = place
        self.invalidate()
        # Without points to give, the lecturer stays with the comments.
        _type_over(self._comment if self._lacks_maximum and self._comment.hasFocus() else self._points)

    def _onward(self) -> None:
        waiting = [place for place in self._waiting() if place != self._place]
        ahead = [place for place in waiting if place > self._place]
        self._leave_for(min(ahead or waiting, default=self._place + 1))

    def _leave_for(self, place: int) -> None:
        """Points that were refused have to be put right first, or they would be lost unnoticed."""
        self._go_to(self._place if self._refusal.text() else place)

    def _set_maximum(self) -> None:
        with self._refusal.catching():
            self._marker.set_maximum(self.task, typed_points(self._out_of.text()) or 0)
        if self._points.text() and not self._refusal.text():
            self._give()

    def _give(self) -> None:
        points = self._points_before  # if 35 is refused, the 3 that was typed on the way must not stay
        with self._refusal.catching():
            if self._lacks_maximum and self._points.text().strip():
                raise ValueError("First type what this essay is out of, in the box beside the points.")
            points = typed_points(self._points.text(), self._marker.marks.out_of(self.task))
        if self._grade:
            self._marker.give(self._grade, self.task, points, self._comment.text().strip())

    def _give_comment(self) -> None:
        if grade := self._grade:
            points = self._marker.marks.remark(grade, self.task).points
            self._marker.give(grade, self.task, points, self._comment.text().strip())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self._out_of.hasFocus():
                self._go_to(self._place)
            else:
                self._onward()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._leave_for(self._place + (1 if key == Qt.Key.Key_Down else -1))
        elif key in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self._card.turn_page(forwards=key == Qt.Key.Key_PageDown)
        else:
            super().keyPressEvent(event)
