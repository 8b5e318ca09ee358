"""The headline: where the run stands, and at its end the verdict."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QToolButton

from attractorlab.core.edits.run_edits import unbranched
from attractorlab.core.views.headline import headline_of
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.busy import BusyBar
from attractorlab.gui.widgets.icons import with_icon
from attractorlab.gui.widgets.parts import (
    Notice,
    action,
    button,
    configured,
    described,
    enable,
    in_proportion,
    label,
    row,
    styled,
    tool,
)

_SIGNS = {
    "going": ("dots-horizontal-circle-outline", "faint"),
    "good": ("check-circle", "green"),
    "odd": ("alert-circle", "red"),
}


class Banner(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._problem = session, Notice()
        self._status = described(styled(label(wrap=True), "heading"), "Verdict")
        self._sign = configured(in_proportion(QToolButton()), autoRaise=True, focusPolicy=Qt.FocusPolicy.NoFocus)
        self._sign.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._why = action(
            self, "Why?", lambda: session.requests.explanation.emit(None), tip="Explain how this run ends"
        )
        self._unbranch = button(
            "Undo branches",
            lambda: session.document.edit("Undo branches", unbranched, play=True),
            "Go back to the run without your flips, updates and changes of schedule",
        )
        busy = BusyBar(session.solver.worker, session.solver.stop)
        why = tool(with_icon(self._why, "lightbulb-outline", "blue"))
        self.setLayout(row(self._sign, (self._status, 1), (self._problem, 1), (busy, 6), self._unbranch, why, margin=3))
        session.player.frame_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        frame, problem = self._session.player.frame, self._session.solver.problem
        self._problem.say(problem)
        self._status.setVisible(not problem)
        self._sign.setVisible(not problem)
        enable(self._why, problem)
        self._unbranch.setVisible(self._session.scene.previous_branch is not None)
        text, mood = headline_of(frame, filled_in=self._session.player.filled_in) if frame else ("", "going")
        self._status.setText(text)
        self._status.setMinimumHeight(0)
        if mood != "going":  # a verdict with its notes may take several lines
            self._status.setMinimumHeight(self._status.heightForWidth(max(300, self._status.width())))
        if mood != self.property("mood"):
            self.setProperty("mood", mood)
            with_icon(self._sign, *_SIGNS[mood])
            self.style().polish(self)
            self.update()
