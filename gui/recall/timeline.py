"""The slider through the run."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider

from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.parts import described, label, row, styled

_MOST_NOTCHES = 2**30


class Timeline(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session.player.frame_changed)
        self._session, self._steps = session, 0
        self._slider = described(QSlider(Qt.Orientation.Horizontal), "Timeline", "Drag to any step of the run")
        self._slider.valueChanged.connect(
            lambda notch: session.player.go_to(notch * self._steps // max(1, self._slider.maximum()))
        )
        self._place = styled(label(), "faint")
        self.setLayout(row((self._slider, 1), self._place))

    def redraw(self) -> None:
        frame, problem = self._session.player.frame, self._session.solver.problem
        self._slider.setEnabled(not problem)
        if frame is None:
            if self._session.player.blank:
                self._place.clear()
            return
        self._steps = frame.solution.run.steps
        with QSignalBlocker(self._slider):
            self._slider.setMaximum(min(self._steps, _MOST_NOTCHES))
            self._slider.setPageStep(max(1, self._slider.maximum() // 20))
            if not self._slider.isSliderDown():
                self._slider.setValue(self._session.player.step * self._slider.maximum() // max(1, self._steps))
        self._place.setText(f"{frame.step:,} of {self._steps:,}")
        self._place.setMinimumWidth(self._place.fontMetrics().horizontalAdvance(f"{self._steps:,} of {self._steps:,} "))
