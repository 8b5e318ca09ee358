"""One task: its question, the answer, the feedback and the hints."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from attractorlab.core.labs.checking import LONGEST_ANSWER
from attractorlab.core.labs.journal import MOST_FIGURES
from attractorlab.core.labs.pages import Page
from attractorlab.core.labs.report_figures import DOTS_AN_INCH
from attractorlab.core.wording import counted, in_points, listed, number
from attractorlab.gui.controllers.lab_work import LabWork
from attractorlab.gui.labs.answer_field import AnswerField
from attractorlab.gui.labs.prose_label import ProseLabel
from attractorlab.gui.widgets.exportable import exportables_on_show, subject_of
from attractorlab.gui.widgets.exporting import complain
from attractorlab.gui.widgets.parts import action, button, column, enable, label, menu_tool, row

_TINTS = {"right": "0, 158, 115", "wrong": "213, 94, 0", "hint": "86, 180, 233"}
_INSTRUCTIONS = {
    "predict": "Predict, then run",
    "build": "Set up, build, then check",
    "measure": "Measure",
    "explain": "Explain, for the lecturer",
}


def _say(box: ProseLabel, text: str, tint: str, *, rich: bool = False) -> None:
    style = f"background: rgba({_TINTS[tint]}, 45); border-radius: 4px; padding: 4px"
    if box.styleSheet() != style:
        box.setStyleSheet(style)
    box.say(text, rich=rich)
    box.setVisible(bool(text))


class TaskView(QWidget):
    def __init__(self, work: LabWork, page: Page) -> None:
        super().__init__()
        self.page, self._work, task = page, work, page.task
        self.field = AnswerField(page, work.entry.answer.text)
        self.field.edited.connect(work.set_text)
        self.field.entered.connect(work.check)
        if page.scene is None:
            self._set_up = button("Go there", work.set_up, f"Show the {task.page} page, set for this task")
        else:
            text = "Run it" if task.kind == "predict" else "Set up"
            self._set_up = button(text, work.set_up, "Show this task's net. Your own net is kept apart")
        self._hint = button("Hint", work.take_hint, "Show the next hint. It costs no points")
        what = f"the {listed(task.build)} in the window" if task.build else "your answer"
        self._check = button("Check", work.check, f"Check {what}")
        self._restore = button("Show my answer", partial(work.set_up, as_answered=True), "Put it back in the window")
        self._afresh = button("Start again", partial(work.set_up, afresh=True), "Show this task's net as it was given")
        self.feedback, self.hints = ProseLabel("Feedback"), ProseLabel("Hints")
        self._reminder, question = ProseLabel("Reminder"), ProseLabel("Question")
        question.say(page.text, rich=page.rich)
        self._figures = QMenu(self)
        self._figures.aboutToShow.connect(self._list_figures)
        self._attach = menu_tool("Attach a figure", self._figures)
        self._attach.setToolTip("Put a figure that is on show into the hand-in and the report")
        buttons = (self._set_up, self._hint, self._check)
        for each in buttons:
            each.setMinimumWidth(44)
        worth = f" · {in_points(task.worth)}" if task.worth else ""
        self.setLayout(
            column(
                label(_INSTRUCTIONS[task.kind] + worth, bold=True, wrap=True),
                question,
                self._reminder,
                self.field,
                row(*buttons),
                self.feedback,
                self.hints,
                row(self._afresh, None),
                row(self._restore, None),
                row(self._attach, None),
            )
        )
        self._set_up.setVisible(page.scene is not None or task.page != "Recall")
        self._hint.setVisible(bool(page.hints))
        self._check.setVisible(task.marked)
        self.refresh()

    def refresh(self) -> None:
        """Follow the work on this task."""
        work, page, entry = self._work, self.page, self._work.entry
        enable(self._set_up, "Check a prediction first. Then you can run it" if work.awaits_prediction else "")
        enable(self._hint, "There are no more hints" if entry.hints >= len(page.hints) else "")
        _say(self._reminder, "Press Set up to get this task's net." if work.awaits_set_up else "", "hint")
        self._afresh.setVisible(work.has_altered_scene)
        self._restore.setVisible(entry.answer.built is not None and bool(page.task.build))
        attached = f"{counted(len(entry.figures), 'figure')} attached" if entry.figures else "Attach a figure"
        self._attach.setText(f"{attached} ▾")
        self._show_feedback()
        hints = (f"Hint {count}: {hint}" for count, hint in enumerate(page.hints[: entry.hints], 1))
        _say(self.hints, "\n".join(hints), "hint", rich=page.rich)

    def _show_feedback(self) -> None:
        page, entry = self.page, self._work.entry
        if len(entry.answer.text) > LONGEST_ANSWER:
            _say(self.feedback, f"Only the first {LONGEST_ANSWER:,} characters will be read.", "wrong")
        elif self._work.remark:
            _say(self.feedback, self._work.remark, "wrong")
        elif entry.right:
            praise = " ".join(filter(None, ["✓ Right.", entry.feedback, page.lesson]))
            _say(self.feedback, praise, "right", rich=page.rich)
        else:
            earned = f" That earns {number(entry.part)} of {number(page.task.worth)}." if entry.part else ""
            _say(self.feedback, f"✗ {entry.feedback}{earned}" if entry.feedback else "", "wrong")

    def _list_figures(self) -> None:
        menu, attached = self._figures, self._work.entry.figures
        menu.clear()
        for widget in exportables_on_show(self.window()):
            add = action(menu, widget.accessibleName().replace("&", "&&"), partial(self._add_figure, widget))
            add.setEnabled(len(attached) < MOST_FIGURES and subject_of(widget) is not None)
            menu.addAction(add)
        if menu.isEmpty():
            menu.addAction("No figure is on show").setEnabled(False)
        if attached:
            menu.addSeparator()
            menu.addAction(action(menu, "Remove the last one", partial(self._work.set_figures, attached[:-1])))

    def _add_figure(self, widget: QWidget) -> None:
        if subject := subject_of(widget):
            draw = subject.renderer("png", None, DOTS_AN_INCH)
            self._work.attach(widget.accessibleName(), draw, partial(complain, self, "Attach a figure"))
