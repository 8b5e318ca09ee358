"""A net with hidden layers, with the present state on its way through."""

import math

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen

from attractorlab.core.arrays import Shape
from attractorlab.core.views.forward_pass import ForwardPass
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.exportable import make_exportable
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.painting import draw_fitted, unit_colours
from attractorlab.gui.widgets.pictures import pattern_image
from attractorlab.gui.widgets.theme import theme

_MOST_IN_A_COLUMN = 16


def _centres(box: QRectF, shape: Shape, units: list[int]) -> list[QPointF]:
    cell = box.width() / shape[1]
    return [box.topLeft() + QPointF(unit % shape[1] + 0.5, unit // shape[1] + 0.5) * cell for unit in units]


class Architecture(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session.player.frame_changed)
        make_exportable(self, "Architecture")
        self.setToolTip("The links are those that carry the most now. Solid ones excite, and dashed ones inhibit.")
        self._session = session
        self.shown: ForwardPass | None = None
        self._shapes: list[Shape] = []

    def minimumSizeHint(self) -> QSize:
        return QSize(140, 120)

    def redraw(self) -> None:
        frame = self._session.player.frame
        if frame and (shown := frame.forward_pass):
            first, last = (frame.solution.scene.shapes[layer] for layer in shown.layers)
            widths = [math.ceil(len(each) / _MOST_IN_A_COLUMN) for each in shown.activities[1:-1]]
            hidden = [
                (math.ceil(len(each) / width), width) for each, width in zip(shown.activities[1:], widths, strict=False)
            ]
            # A row of units stands on end, as a layer does in a textbook.
            ends = [(columns, 1) if rows == 1 else (rows, columns) for rows, columns in (first, last)]
            self.shown, self._shapes = shown, [ends[0], *hidden, ends[1]]
            self.update()

    def _boxes(self) -> list[QRectF]:
        line, width = self.fontMetrics().height(), self.width() / len(self._shapes)
        height, boxes = self.height() - line - 10, []
        for level, (rows, columns) in enumerate(self._shapes):
            cell = min(0.8 * width / columns, height / rows, 3 * line)
            boxes.append(QRectF(0, 0, columns * cell, rows * cell))
            boxes[-1].moveCenter(QPointF((level + 0.5) * width, height / 2 + 3))
        return boxes

    def paintEvent(self, event: QPaintEvent) -> None:
        if (shown := self.shown) is None:
            return
        colours, boxes, line = theme(), self._boxes(), self.fontMetrics().height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for level, links in enumerate(shown.links):
                starts = _centres(boxes[level], self._shapes[level], [link[0] for link in links])
                ends = _centres(boxes[level + 1], self._shapes[level + 1], [link[1] for link in links])
                for start, end, (_, _, share) in zip(starts, ends, links, strict=True):
                    colour = QColor(colours.red if share > 0 else colours.blue)
                    colour.setAlphaF(0.7 * abs(share))
                    painter.setPen(QPen(colour, 1, Qt.PenStyle.SolidLine if share > 0 else Qt.PenStyle.DashLine))
                    painter.drawLine(start, end)
            for level, (box, shape, values) in enumerate(zip(boxes, self._shapes, shown.activities, strict=True)):
                painter.setPen(QColor(colours.faint))
                if level in (0, len(boxes) - 1) and shape[1] > 1:
                    painter.drawImage(box, pattern_image(values, shape))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawRect(box)
                else:
                    radius = 0.42 * box.width() / shape[1]
                    for centre, value in zip(_centres(box, shape, [*range(len(values))]), values.tolist(), strict=True):
                        painter.setBrush(unit_colours(value)[0])
                        painter.drawEllipse(centre, radius, radius)
                width = self.width() / len(boxes)
                caption = QRectF(level * width, self.height() - line - 2, width, line)
                draw_fitted(painter, caption, shown.captions[level], colours.ink, 0.85)
