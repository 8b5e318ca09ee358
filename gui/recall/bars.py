"""The parts of one unit's net input, as bars that add up to it."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from attractorlab.core.analysis.cross_talk import WrongUnit
from attractorlab.core.wording import number
from attractorlab.gui.widgets.exporting import make_exportable
from attractorlab.gui.widgets.theme import theme


class Bars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        make_exportable(self, "Parts of the net input")
        self.rows: list[tuple[str, float]] = []
        self._wanted = 1

    def show_unit(self, unit: WrongUnit) -> None:
        self.rows, self._wanted = (
            [*zip(unit.labels, unit.parts.tolist(), strict=True), ("= net input", unit.net)],
            unit.wanted,
        )
        self.setFixedHeight(len(self.rows) * (self.fontMetrics().height() + 1) + 4)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, line = theme(), self.fontMetrics().height() + 1
        values = [0, *(value for _, value in self.rows)]
        names, numbers = 6.5 * line, self.fontMetrics().horizontalAdvance("−0.0003906 ")
        scale = (self.width() - names - numbers - 16) / (max(values) - min(values) or 1)
        zero = names + numbers + 10 - min(values) * scale
        with QPainter(self) as painter:
            for index, (name, value) in enumerate(self.rows):
                top, helps = 2 + index * line, value * self._wanted > 0
                painter.setPen(QColor(colours.ink))
                painter.drawText(
                    QRectF(0, top, names, line),
                    self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, int(names)),
                )
                painter.drawText(
                    QRectF(names, top, numbers, line), Qt.AlignmentFlag.AlignRight, number(round(value, 9), 4)
                )
                painter.fillRect(
                    QRectF(zero, top + 2, value * scale, line - 4).normalized(),
                    QColor(colours.blue if helps else colours.red),
                )
            painter.drawLine(int(zero), 0, int(zero), self.height())
            painter.drawLine(0, self.height() - line - 3, self.width(), self.height() - line - 3)
