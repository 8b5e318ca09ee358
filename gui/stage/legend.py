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
        colours, side = theme(), 0.65 * self.height()
        widths = [self.fontMetrics().horizontalAdvance(words) + side + 16 for words in _WORDS]
        left = max(2.0, (self.width() - sum(widths)) / 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, colour in enumerate((colours.orange, colours.sky, colours.purple, colours.green)):
                if left + widths[index] > self.width() + 12:
                    break
                box, outlined = QRectF(left, (self.height() - side) / 2, side, side), index in (1, 2)
                painter.setPen(
                    QPen(QColor(colour), 2 * outlined, Qt.PenStyle.DotLine if index == 2 else Qt.PenStyle.SolidLine)
                )
                painter.setBrush(Qt.BrushStyle.NoBrush if outlined else QColor(colour))
                if outlined:
                    painter.drawRect(box)
                elif index:
                    painter.drawPolygon([box.topLeft(), box.bottomLeft(), box.bottomRight()])
                else:
                    painter.drawEllipse(box.adjusted(1, 1, -1, -1))
                painter.setPen(QColor(colours.faint))
                painter.drawText(QPointF(left + side + 4, self.fontMetrics().ascent()), _WORDS[index])
                left += widths[index]
