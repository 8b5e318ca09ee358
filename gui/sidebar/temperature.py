"""The live temperature slider."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider, QWidget

from attractorlab.core.settings.catalogue import TEMPERATURE
from attractorlab.core.wording import number
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.parts import described, label, row

_NOTCHES_TO_MELTING = 40


class TemperatureSlider(QWidget):
    """Its range follows the net, whose weights may be on any scale. An exact value is typed under More settings."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._gesture, self._notch = session, object(), 1 / _NOTCHES_TO_MELTING
        self._slider = described(
            QSlider(Qt.Orientation.Horizontal),
            "Temperature slider",
            f"{TEMPERATURE.help} It acts from the step on show.",
        )
        self._slider.setRange(0, 3 * _NOTCHES_TO_MELTING // 2)
        self._value = label()
        self._value.setMinimumWidth(self.fontMetrics().horizontalAdvance("0.000"))
        self.setLayout(row(TEMPERATURE.label, (self._slider, 1), self._value))
        self._slider.sliderPressed.connect(self._begin_gesture)
        self._slider.valueChanged.connect(
            lambda notches: session.player.set_temperature(float(f"{notches * self._notch:.3g}"), self._gesture)
        )
        session.player.frame_changed.connect(self._refresh)

    def _begin_gesture(self) -> None:
        self._gesture = object()

    def _refresh(self) -> None:
        session = self._session
        if built := session.solver.current:
            self._notch = float(f"{built.usual_temperature:.1g}") / _NOTCHES_TO_MELTING
        frame = session.player.frame
        temperature = frame.temperature if frame else session.scene.options.temperature_at(session.player.step)
        self._value.setText(number(round(temperature, 12), 3))
        if not self._slider.isSliderDown():
            with QSignalBlocker(self._slider):
                self._slider.setValue(round(min(temperature / self._notch, self._slider.maximum())))
