"""A matrix as colours, with its numbers where they fit."""

import html
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from attractorlab.core.arrays import Array
from attractorlab.core.wording import number
from attractorlab.gui.widgets.exporting import make_exportable
from attractorlab.gui.widgets.theme import ramp, theme

_CENTRE = Qt.AlignmentFlag.AlignCenter


class HeatMap(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__(mouseTracking=True)
        make_exportable(self, name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.values: Array | None = None
        self._strides, self._largest = (1, 1), 1.0
        self._names: tuple[Sequence[str], Sequence[str]] = (), ()
        self._levels = b""

    def minimumSizeHint(self) -> QSize:
        return QSize(130, 90)

    def show_matrix(
        self,
        values: Array | None,
        strides: tuple[int, int] = (1, 1),
        rows: Sequence[str] = (),
        columns: Sequence[str] = (),
    ) -> None:
        """``values`` holds one row and one column in so many ``strides``. Without names, they are numbered."""
        self.values = values if values is not None and values.size else None
        self._strides, self._names = strides, (rows, columns)
        if self.values is not None:
            self._largest = float(np.abs(self.values).max())
            self._levels = (self.values * (127 / (self._largest or 1)) + 127.5).astype(np.uint8).tobytes()
        self.update()

    def _name(self, axis: int, index: int) -> str:
        return self._names[axis][index] if self._names[axis] else str(index * self._strides[axis] + 1)

    def _area(self, rows: int, columns: int) -> QRectF:
        line = self.fontMetrics().height()
        room = QRectF(self.rect()).adjusted(2.6 * line, line + 2, -4.6 * line, -3)
        width, height = min(room.width() / columns, 3.4 * line), min(room.height() / rows, 2.4 * line)
        if min(rows, columns) > 16 and rows == columns:
            width = height = min(width, height)
        area = QRectF(0, 0, width * columns, height * rows)
        area.moveCenter(room.center())
        return area

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.values is None:
            return
        colours, (rows, columns), line = theme(), self.values.shape, self.fontMetrics().height()
        area = self._area(rows, columns)
        table = [QColor(*rgb).rgb() for rgb in ramp(colours.blue, colours.paper, colours.red).tolist()]
        bar = QRectF(area.right() + 8, area.top(), 9, area.height())
        with QPainter(self) as painter:
            painter.setPen(QColor(colours.faint))
            for target, levels, width, height in (
                (area, self._levels, columns, rows),
                (bar, bytes(range(254, -1, -1)), 1, 255),
            ):
                image = QImage(levels, width, height, width, QImage.Format.Format_Indexed8)
                image.setColorTable(table)
                painter.drawImage(target, image)
                painter.drawRect(target)
            painter.setPen(QColor(colours.ink))
            scale = QRectF(bar.right() + 3, bar.top() - 4, 4 * line, max(bar.height() + 8, 2 * line))
            largest = (
                f"{self._largest:.0e}".replace("-0", "−") if 0 < self._largest < 0.01 else number(self._largest, 2)
            )
            if self._largest:
                painter.drawText(scale, Qt.AlignmentFlag.AlignTop, f"+{largest}")
                painter.drawText(scale, Qt.AlignmentFlag.AlignBottom, f"−{largest}")
            else:
                painter.drawText(scale, Qt.AlignmentFlag.AlignVCenter, "all 0")
            self._draw_text(painter, self.values, area)

    def _draw_text(self, painter: QPainter, values: Array, area: QRectF) -> None:
        rows, columns = values.shape
        width, height, metrics = area.width() / columns, area.height() / rows, self.fontMetrics()
        line, widest = (
            metrics.height(),
            max(metrics.horizontalAdvance(self._name(1, index)) for index in {0, columns - 1}) + 8,
        )
        for index in range(0, rows, 1 if height >= 0.85 * line else int(np.ceil(1.6 * line / height))):
            box = QRectF(area.left() - 2.6 * line, area.top() + (index + 0.5) * height - line / 2, 2.6 * line - 4, line)
            painter.drawText(
                box,
                Qt.AlignmentFlag.AlignRight,
                metrics.elidedText(self._name(0, index), Qt.TextElideMode.ElideRight, int(box.width())),
            )
        skip = int(np.ceil(min(widest, 3 * line) / width))
        for index in range(0, columns, skip):
            box = QRectF(area.left() + (index + 0.5 - skip / 2) * width, area.top() - line - 1, skip * width, line)
            painter.drawText(
                box,
                _CENTRE,
                metrics.elidedText(self._name(1, index), Qt.TextElideMode.ElideRight, int(box.width()) + 2),
            )
        if min(width, height) < 11:
            return
        texts = [number(round(value, 2), 3) for value in values.ravel().tolist()]
        font = self.font()
        font.setPixelSize(int(min(0.85 * line, 0.8 * height, 1.5 * width / max(map(len, texts)))))
        if font.pixelSize() >= 7:
            painter.setFont(font)
            for index, text in enumerate(texts):
                row, column = divmod(index, columns)
                painter.setPen(QColor(theme().paper if abs(values[row, column]) > 0.7 * self._largest else theme().ink))
                painter.drawText(
                    QRectF(area.left() + column * width, area.top() + row * height, width, height), _CENTRE, text
                )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.values is None:
            return
        rows, columns = self.values.shape
        area = self._area(rows, columns)
        place: QPointF = event.position() - area.topLeft()
        row, column = int(place.y() * rows // area.height()), int(place.x() * columns // area.width())
        if 0 <= row < rows and 0 <= column < columns:
            text = f"row {self._name(0, row)}, column {self._name(1, column)}: {number(self.values[row, column])}"
            QToolTip.showText(event.globalPosition().toPoint(), f"<nobr>{html.escape(text)}</nobr>", self)
