"""The lesson, across the top of the window: a few sentences, a formula, and something to try."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from attractorlab.core.labs.lab import Lab
from attractorlab.gui.controllers.guide import Guide
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.labs.prose_label import ProseLabel
from attractorlab.gui.widgets.card import Card
from attractorlab.gui.widgets.exporting import ask_which, complain
from attractorlab.gui.widgets.icons import with_icon
from attractorlab.gui.widgets.parts import action, column, combo, embolden, enable, icon_tool, offer, row, tool

_CLOSING = "Close the lesson, and go back to your own net"


class LessonBar(Card):
    open_changed = Signal(bool)

    def __init__(self, session: Session, window: QWidget, present: QAction) -> None:
        super().__init__()
        guide = self._guide = Guide(session, self)
        self._steps = combo("Step of the lesson", {}, lambda place: guide.go_to(int(place)))
        self._steps.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        embolden(self._steps)
        self._back = action(self, "Previous", lambda: guide.go_to(guide.place - 1), "PgUp", "The previous step")
        self._next = action(self, "Next", lambda: guide.go_to(guide.place + 1), "PgDown", "The next step")
        close = action(self, "Close the lesson", partial(self.set_open, False), tip=_CLOSING)
        again = action(self, "Start this step again", lambda: guide.go_to(guide.place, afresh=True))
        icons = {self._back: "chevron-left", self._next: "chevron-right", close: "close", again: "restore"}
        for command, picture in icons.items():
            with_icon(command, picture)
        self._text, self._suggestion = ProseLabel("Lesson text"), ProseLabel("Something to try")
        self._formula = ProseLabel("Formula", displayed=True)
        heading = row(
            icon_tool(self._back),
            self._steps,
            tool(self._next),
            None,
            self._formula,
            None,
            icon_tool(again),
            icon_tool(present),
            icon_tool(close),
        )
        words = row((self._text, 5), (self._suggestion, 3))
        words.setSpacing(32)
        for each in (self._text, self._suggestion):
            each.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(heading, words, margin=7))
        guide.changed.connect(self._refresh)
        guide.failed.connect(partial(complain, window, "Lesson"))
        self.hide()

    def set_open(self, opened: bool) -> None:
        """It opens at the step where it was closed."""
        self.setVisible(opened)
        self.open_changed.emit(opened)
        if opened:
            self._guide.go_to(self._guide.place)
        else:
            self._guide.leave()

    def begin(self, lesson: Lab) -> None:
        """Open this lesson at its first step."""
        self._guide.take_up(lesson)
        self.set_open(True)

    def browse(self) -> None:
        """Ask for a lesson's file."""
        ask_which(self, "Open a lesson", "Lessons (*.toml)", lambda paths: self._guide.read(paths[0]))

    def _refresh(self) -> None:
        guide, page = self._guide, self._guide.page
        assert page is not None
        tasks = guide.lesson.tasks
        titles = {str(place): f"{place + 1}. {task.title}" for place, task in enumerate(tasks)}
        offer(self._steps, titles, str(guide.place))
        enable(self._back, "" if guide.place else "This is the first step")
        enable(self._next, "" if guide.place + 1 < len(tasks) else "This is the last step")
        self._text.say(page.text, rich=True)
        self._suggestion.say(page.suggestion and f"**Try it.** {page.suggestion}", rich=True)
        self._formula.say(page.task.formula and f"${page.task.formula}$", rich=True)
