"""The slider through the run, and the words on where the run stands."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider

from attractorlab.core.edits.run_edits import unbranched
from attractorlab.core.views.frame import Frame
from attractorlab.core.wording import counted, listed, number
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.busy import BusyBar
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.parts import Notice, button, column, described, embolden, label, row

_MOST_NOTCHES = 2**30


class Timeline(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session.player.frame_changed)
        self._session, self._steps = session, 0
        self._slider = described(QSlider(Qt.Orientation.Horizontal), "Timeline", "Drag to any step of the run")
        self._slider.valueChanged.connect(
            lambda notch: session.player.go_to(notch * self._steps // max(1, self._slider.maximum()))
        )
        self._speed, self._rate = described(QSlider(Qt.Orientation.Horizontal), "Speed", "The speed of Play"), label()
        self._speed.setRange(-12, 12)
        self._speed.setFixedWidth(5 * self.fontMetrics().height())
        self._speed.valueChanged.connect(self._set_speed)
        self._rate.setMinimumWidth(self.fontMetrics().horizontalAdvance("0,000/s"))
        self._place, self._problem = label(), Notice()
        self.status = described(label(wrap=True), "Verdict")
        self._why = button("Why?", lambda: session.requests.explanation.emit(None), "Explain how this run ends")
        policy = self._why.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._why.setSizePolicy(policy)
        self._unbranch = button(
            "Undo branches",
            self._drop_branches,
            "Go back to the run without your flips, updates and changes of schedule",
        )
        busy = BusyBar(session.solver.worker, session.solver.stop)
        self.setLayout(
            column(
                row((self._slider, 1), self._place, "  Speed", self._speed, self._rate),
                row((self.status, 1), (self._problem, 1), (busy, 6), self._unbranch, self._why),
            )
        )

    def redraw(self) -> None:
        frame, problem = self._session.player.frame, self._session.solver.problem
        self._problem.say(problem)
        self._rate.setText(f"{number(float(f'{self._session.player.steps_per_second:.2g}'))}/s")
        self.status.setVisible(not problem)
        self._why.setVisible(frame is not None and frame.at_end)
        self._unbranch.setVisible(self._session.scene.previous_branch is not None)
        self._slider.setEnabled(not problem)
        if frame is None:
            self.status.clear()
            self._place.setText("" if problem else self._place.text())
            return
        self._steps = frame.solution.run.steps
        with QSignalBlocker(self._slider):
            self._slider.setMaximum(min(self._steps, _MOST_NOTCHES))
            self._slider.setPageStep(max(1, self._slider.maximum() // 20))
            if not self._slider.isSliderDown():
                self._slider.setValue(self._session.player.step * self._slider.maximum() // max(1, self._steps))
        self._place.setText(f"step {frame.step:,} of {self._steps:,}")
        self._place.setMinimumWidth(
            self._place.fontMetrics().horizontalAdvance(f"step {self._steps:,} of {self._steps:,} ")
        )
        self.status.setText(_status(frame))
        if self.status.font().bold() != frame.at_end:
            embolden(self.status, frame.at_end)

    def _set_speed(self, notch: int) -> None:
        self._session.player.pace = 2 ** (notch / 2)
        self.redraw()

    def _drop_branches(self) -> None:
        self._session.document.edit("Undo branches", unbranched, play=True)


def _status(frame: Frame) -> str:
    solution = frame.solution
    stops = solution.stops.at(frame.step)
    breakpoint_words = (
        f"Breakpoint: {listed(str(point)[0].lower() + str(point)[1:] for point in stops)}. " if stops else ""
    )
    if frame.at_end:
        verdict = str(solution.run.verdict)
        return f"{breakpoint_words}{verdict[0].upper()}{verdict[1:]}."
    hint = "" if frame.step else " Press Next flip, or Play."
    return f"{breakpoint_words}{counted(frame.restless, 'unit')} would change.{hint}"
