"""What the marks on the grid mean."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from attractorlab.gui.widgets.theme import theme

_WORDS = ("would flip", "just updated", "inspected", "clamped")


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__(toolTip="The wheel zooms. Shift and drag pans.", accessibleName="Marks: " + ", ".join(_WORDS))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    sizeHint = minimumSizeHint

    def paintEvent(self, event: QPaintEvent) -> None:
        side = 0.65 * self.height()
        widths = [self.fontMetrics().horizontalAdvance(words) + side + 16 for words in _WORDS]
        left = max(2.0, (self.width() - sum(widths)) / 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for words, width in zip(_WORDS, widths, strict=True):
                if left + width > self.width() + 12:
                    break
                _draw_mark(painter, words, QRectF(left, (self.height() - side) / 2, side, side))
                painter.setPen(QColor(theme().faint))
                painter.drawText(QPointF(left + side + 4, self.fontMetrics().ascent()), words)
                left += width


def _draw_mark(painter: QPainter, meaning: str, box: QRectF) -> None:
    colours = theme()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    match meaning:
        case "would flip":
            painter.setBrush(QColor(colours.orange))
            painter.drawEllipse(box.adjusted(0.5, 0.5, -0.5, -0.5))
        case "just updated":
            painter.setPen(QPen(QColor(colours.sky), 2))
            painter.drawRect(box)
        case "inspected":
            painter.setPen(QPen(QColor(colours.purple), 2, Qt.PenStyle.DotLine))
            painter.drawRect(box)
        case "clamped":
            painter.setBrush(QColor(colours.green))
            painter.drawPolygon([box.topLeft(), box.bottomLeft(), box.bottomRight()])
