"""One answer to read: its question, its text and its figures."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractSlider, QPlainTextEdit, QWidget

from attractorlab.core.labs.lab import Exercise
from attractorlab.core.marking.grades import Grade
from attractorlab.core.marking.viewing import attempts_in_words
from attractorlab.gui.controllers.answer_viewer import AnswerViewer, Exhibit
from attractorlab.gui.controllers.marker import Marker
from attractorlab.gui.labs.prose_label import ProseLabel
from attractorlab.gui.marking.figure_wall import FigureWall
from attractorlab.gui.widgets.card import Card
from attractorlab.gui.widgets.parts import (
    Notice,
    button,
    column,
    configured,
    described,
    label,
    row,
    scrolling,
    split,
    styled,
)

_LINES_OF_QUESTION = 3


class AnswerCard(QWidget):
    def __init__(self, marker: Marker, viewer: AnswerViewer) -> None:
        super().__init__()
        self._marker, self._viewer = marker, viewer
        self._shown: tuple[Grade, Exercise] | None = None
        self._question = styled(ProseLabel("Question asked"), "faint")
        self._question.setAlignment(Qt.AlignmentFlag.AlignTop)
        question = configured(
            scrolling(column(self._question)), fixedHeight=_LINES_OF_QUESTION * self.fontMetrics().lineSpacing() + 2
        )
        self._author = styled(described(label(wrap=True), "Author"), "heading")
        self._simulate = button("Open in the simulator", self._open, "Show this student's net in the main window")
        self._text = described(QPlainTextEdit(readOnly=True), "Answer to read")
        self._text.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._verdict, self._fault, self._wall = styled(label(wrap=True), "faint"), Notice(), FigureWall()
        corner = row(label("Figures", bold=True), None)
        self._figures = Card(corner, self._fault, (self._wall, 1), corner=corner)
        words = Card(question, row((self._author, 1), self._simulate), (self._text, 1), self._verdict)
        self.setLayout(column(split(Qt.Orientation.Horizontal, (words, 1), (self._figures, 1))))

    def show_answer(self, grade: Grade | None, task: Exercise) -> None:
        """Show a student's answer to a task, or say that nobody has one."""
        if self._shown is None or self._shown[1] is not task:
            self._question.say("", rich=False)
        self._shown = (grade, task) if grade else None
        graded = grade and grade.answers[task.id]
        self._author.setText(grade.title if grade else "Nobody has answered this.")
        self._text.setPlainText(graded.answer.written or graded.fault if graded else "")
        self._simulate.setVisible(bool(graded and task.scene))
        verdict = ""
        if graded and graded.mark:
            verdict = "✓ Right." if graded.mark.right else f"✗ {graded.mark.feedback}"
            verdict = f"{verdict} {attempts_in_words(graded, task)}"
        self._verdict.setText(verdict)
        self._verdict.setVisible(bool(verdict))
        self._wall.show_figures([])
        self._fault.say("No figure is attached." if graded and task.figure and not graded.figures else "")
        has_figures = bool(graded and (graded.figures or task.figure))
        self._figures.set_maximised(has_figures and self._figures.maximise.isChecked())
        self._figures.setVisible(has_figures)
        if grade:
            self._viewer.fetch(grade, task, self._show_exhibit)
        else:
            self._viewer.forget()

    def turn_page(self, *, forwards: bool) -> None:
        """Scroll a long answer."""
        steps = QAbstractSlider.SliderAction
        self._text.verticalScrollBar().triggerAction(steps.SliderPageStepAdd if forwards else steps.SliderPageStepSub)

    def _show_exhibit(self, exhibit: Exhibit) -> None:
        self._question.say(exhibit.question, rich=self._marker.marks.lab.rich)
        self._wall.show_figures(exhibit.figures)
        if exhibit.fault:
            self._fault.say(exhibit.fault)

    def _open(self) -> None:
        if self._shown:
            grade, task = self._shown
            self._viewer.simulate(grade, task, grade.answers[task.id].answer)
