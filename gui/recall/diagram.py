"""A small net as nodes and weighted links, as in a textbook."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from attractorlab.core.arrays import Array
from attractorlab.core.wording import number
from attractorlab.gui.widgets.exporting import make_exportable
from attractorlab.gui.widgets.pictures import pattern_image
from attractorlab.gui.widgets.theme import theme

_MOST_LABELLED_LINKS = 16


class Diagram(QWidget):
    """A positive link is solid and a negative one dashed. A link without an arrow runs both ways."""

    def __init__(self) -> None:
        super().__init__(
            toolTip="Solid links are positive and dashed ones negative. Those without an arrow run both ways."
        )
        make_exportable(self, "Diagram")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._links, self._values = np.zeros((0, 0)), np.zeros(0)
        self._sizes: list[int] = []
        self._updated: int | None = None

    def show_net(self, links: Array, sizes: list[int], values: Array, updated: int | None) -> None:
        self._links, self._sizes, self._values, self._updated = links, sizes, values, updated
        self.update()

    def _places(self, radius: float) -> list[QPointF]:
        area = QRectF(self.rect()).adjusted(3 * radius, 1.4 * radius, -3 * radius, -1.4 * radius)
        if len(self._sizes) == 2:
            return [
                QPointF(area.left() + area.width() * (unit + 0.5) / size, y)
                for size, y in zip(self._sizes, (area.top(), area.bottom()), strict=True)
                for unit in range(size)
            ]
        angles = np.pi * (1 + (2 * np.arange(len(self._values)) + (len(self._values) > 2)) / len(self._values))
        width = min(area.width(), 2 * area.height())
        return [area.center() + QPointF(width * np.cos(angle), area.height() * np.sin(angle)) / 2 for angle in angles]

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, radius = theme(), 0.75 * self.fontMetrics().height()
        places, links = self._places(radius), self._links
        drawn = [(i, j) for i, j in np.argwhere(links).tolist() if i <= j or links[i, j] != links[j, i]]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            spots = [self._draw_link(painter, places[i], places[j], i, j, radius) for i, j in drawn]
            for (i, j), spot in zip(drawn, spots if len(drawn) <= _MOST_LABELLED_LINKS else (), strict=False):
                text = number(round(links[i, j], 2), 3)
                box = QRectF(self.fontMetrics().boundingRect(text)).adjusted(-2, 1, 2, -1)
                box.moveCenter(spot)
                painter.fillRect(box, self.palette().window())
                painter.setPen(QColor(colours.ink))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
            fills = pattern_image(self._values, (1, len(self._values)))
            for unit, place in enumerate(places):
                painter.setPen(QPen(QColor(colours.sky), 4) if unit == self._updated else QPen(QColor(colours.ink), 1))
                painter.setBrush(fills.pixelColor(unit, 0))
                painter.drawEllipse(place, radius, radius)
                painter.setPen(QColor(colours.off if self._values[unit] > 0.2 else colours.on))
                painter.drawText(
                    QRectF(place.x() - radius, place.y() - radius, 2 * radius, 2 * radius),
                    Qt.AlignmentFlag.AlignCenter,
                    str(unit + 1),
                )

    def _draw_link(
        self, painter: QPainter, start: QPointF, end: QPointF, source: int, target: int, radius: float
    ) -> QPointF:
        """Returns where its label goes."""
        weight, back = self._links[source, target], self._links[target, source]
        strength, colour = abs(weight) / np.abs(self._links).max(), QColor(theme().red if weight > 0 else theme().blue)
        colour.setAlphaF(0.25 + 0.75 * strength)
        painter.setPen(
            QPen(colour, 0.6 + 1.6 * strength, Qt.PenStyle.SolidLine if weight > 0 else Qt.PenStyle.DashLine)
        )
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if source == target:
            outwards = QPointF(radius if start.x() > self.width() / 2 else -radius, 0)
            painter.drawEllipse(start + outwards * 1.3, 0.9 * radius, 0.7 * radius)
            return start + outwards * 2.3
        line, path = QLineF(start, end), QPainterPath(start)
        bend = QPointF(line.dy(), -line.dx()) * (0.15 if back and back != weight else 0)
        path.quadTo(line.center() + bend, end)
        painter.drawPath(path)
        if back != weight:
            tip, tail = (
                path.pointAtPercent(path.percentAtLength(max(0, path.length() - radius - gap))) for gap in (1, 10)
            )
            side = QPointF((tip - tail).y(), -(tip - tail).x()) * 0.4
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            painter.drawPolygon([tip, tail + side, tail - side])
        return path.pointAtPercent(0.3 + 0.1 * ((source + 2 * target) % 4) if len(self._values) > 3 else 0.5)
