"""One student's hand-in, task by task."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from attractorlab.core.labs.lab import Exercise
from attractorlab.core.marking.cautions import notes_on
from attractorlab.core.marking.grades import Grade
from attractorlab.core.marking.viewing import attempts_in_words, excerpt
from attractorlab.core.wording import counted, number
from attractorlab.gui.controllers.answer_viewer import AnswerViewer
from attractorlab.gui.controllers.marker import Marker
from attractorlab.gui.widgets.card import Card
from attractorlab.gui.widgets.parts import Notice, button, column, described, label, panel, row, scrolling, styled


class HandInView(Card):
    reading = Signal(object, object)
    """With a hand-in and the task of it that the lecturer wants to read and mark."""

    def __init__(self, marker: Marker, viewer: AnswerViewer) -> None:
        self._title = styled(described(label(wrap=True), "Student"), "heading")
        self._file, self._notes = styled(label(wrap=True), "faint"), described(Notice(), "Notes")
        self._left_out = described(
            QCheckBox("Leave this hand-in out"), "Left out", "It then gets no mark, as when a later one replaces it"
        )
        self._tasks = column()
        self._scroll = scrolling(column(self._file, self._notes, self._left_out, self._tasks, None))
        super().__init__(self._title, (self._scroll, 1))
        self._marker, self._viewer, self._shown = marker, viewer, list[QWidget]()
        self.grade: Grade | None = None
        self._left_out.clicked.connect(self._leave_out)
        self.setMinimumWidth(280)

    def show_grade(self, grade: Grade | None) -> None:
        """Show this hand-in, or none."""
        marks, self.grade = self._marker.marks, grade
        for part in self._shown:
            part.hide()
            part.deleteLater()
        self._shown = []
        self._scroll.setVisible(grade is not None)
        if grade is None:
            self._title.setText("No hand-in matches.")
            return
        total = marks.total(grade)
        self._title.setText(grade.title + ("" if total is None else f": {number(total)} of {number(marks.worth)}"))
        self._file.setText(grade.file)
        self._notes.say("\n⚠ ".join(notes_on(marks, grade)))
        self._left_out.setChecked(marks.is_left_out(grade))
        self._left_out.setVisible(bool(grade.answers))
        for place, task in enumerate(marks.lab.tasks if grade.answers else (), 1):
            self._shown.append(self._section(grade, task, place))
            self._tasks.addWidget(self._shown[-1])
            self._shown[-1].show()

    def _leave_out(self, left_out: bool) -> None:
        if self.grade:
            self._marker.leave_out(self.grade, left_out)

    def _section(self, grade: Grade, task: Exercise, place: int) -> QWidget:
        marks, graded = self._marker.marks, grade.answers[task.id]
        points, mark, comment = marks.points(grade, task), graded.mark, marks.remark(grade, task).comment
        sign = "✎" if mark is None else "✓" if mark.right else "✗"
        score = "to mark" if points is None else f"{number(points)} of {number(marks.out_of(task))}"
        asides = [
            graded.fault,
            mark.feedback if mark and graded.answer.given else "",
            attempts_in_words(graded, task),
            f"{counted(graded.figures, 'figure')} attached." if graded.figures else "",
            comment and f"Your comment: {comment}",
        ]
        parts = column(
            row((label(f"{sign} {place}. {task.title}", bold=True, wrap=True), 1), score),
            label(excerpt(graded.answer.written) or "No answer.", wrap=True),
            *(styled(label(aside, wrap=True), "faint") for aside in asides if aside),
        )
        parts.setContentsMargins(0, 8, 4, 0)
        parts.setSpacing(2)
        buttons = []
        if graded.answer.built:
            simulate = partial(self._viewer.simulate, grade, task, graded.answer)
            buttons.append(described(button("Open in the simulator", simulate), f"Open task {place}"))
        if task.build and graded.attempts and graded.attempts.first.built not in (None, graded.answer.built):
            simulate = partial(self._viewer.simulate, grade, task, graded.attempts.first)
            buttons.append(described(button("Open the first try", simulate), f"Open the first try at task {place}"))
        if (graded.figures or mark is None) and grade in marks.to_read(task):
            read = partial(self.reading.emit, grade, task)
            buttons.append(described(button("Read and mark", read), f"Read task {place}"))
        parts.addLayout(row(*buttons, None))
        return panel(parts)
