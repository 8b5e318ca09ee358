"""Paints a state diagram: a label for each state, energy as height, and an arrow for each step."""

import math
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFont,
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from attractorlab.core.analysis.state_diagram import Move, StateDiagram
from attractorlab.core.arrays import Array
from attractorlab.core.wording import figure
from attractorlab.gui.widgets.exportable import make_exportable
from attractorlab.gui.widgets.grid import ARROWS, CHOOSING_KEYS
from attractorlab.gui.widgets.painting import draw_arrowhead, draw_fitted
from attractorlab.gui.widgets.theme import is_printing, theme

_MOST_LABELLED_MOVES = 14
_MOST_PLAIN_MOVES = 40
"""More arrows than this are drawn faintly, so that those of the present state stand out."""


class StatePicture(QWidget):
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__(mouseTracking=True, focusPolicy=Qt.FocusPolicy.StrongFocus)
        make_exportable(self, "State diagram")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.diagram: StateDiagram | None = None
        self.path: list[int] = []
        """The states that the run has been in. The last is the present one."""
        self._pointed: int | None = None

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 150)

    def show_run(self, diagram: StateDiagram | None, path: list[int]) -> None:
        if diagram is not self.diagram:
            self._pointed = None
        self.diagram, self.path = diagram, path
        self.update()

    def _arranged(self, diagram: StateDiagram) -> tuple[QFont, list[QRectF]]:
        """The largest font in which the states fit, and each one's box. A crowded level takes several rows."""
        font, line = self.font(), self.fontMetrics().height()
        left, longest = 3 * line, max(diagram.labels, key=len)
        by_place = np.argsort(diagram.order.round(6), kind="stable")
        levels = [by_place[diagram.levels[by_place] == level] for level in np.unique(diagram.levels)[::-1]]
        for size in range(round(2.4 * line), 5, -1):
            font.setPixelSize(size)
            width, height = QFontMetricsF(font).horizontalAdvance(longest.replace("0", "+")) + 0.7 * size, 1.35 * size
            across = max(1, int((self.width() - left) / ((1.2 if size <= line else 1.7) * width)))
            rows = [row for level in levels for row in _dealt(level, math.ceil(len(level) / across))]
            is_roomy = len(rows) == len(levels) and len(rows) * 2.1 * height <= self.height()
            just_fits = size <= 0.8 * line and len(rows) * 1.15 * height <= self.height()
            if is_roomy or just_fits:
                break
        boxes = [QRectF(0, 0, width, height) for _ in diagram.labels]
        for down, states in enumerate(rows):
            for place, state in enumerate(states.tolist()):
                x = left + (self.width() - left) * (place + 0.5) / len(states)
                boxes[state].moveCenter(QPointF(x, self.height() * (down + 0.5) / len(rows)))
        return font, boxes

    def state_rect(self, state: int) -> QRectF:
        assert self.diagram is not None
        return self._arranged(self.diagram)[1][state]

    def paintEvent(self, event: QPaintEvent) -> None:
        if (diagram := self.diagram) is None:
            return
        font, boxes = self._arranged(diagram)
        pointed = None if is_printing() else self._pointed
        focus = self.path[-1] if pointed is None and self.path else pointed
        arrows = {move: _arc(boxes[move.source], boxes[move.target]) for move in diagram.moves}
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._draw_axis(painter, diagram, boxes)
            self._draw_arrows(painter, arrows, focus, 0.45 * boxes[0].height() + 2)
            painter.setFont(font)
            self._draw_states(painter, diagram, boxes, pointed)
            for move, arrow in arrows.items():
                if diagram.choices > 1 and (len(arrows) <= _MOST_LABELLED_MOVES or move.source == focus):
                    box = QRectF(0, 0, 1.5 * boxes[0].height(), 0.8 * boxes[0].height())
                    box.moveCenter(arrow.pointAtPercent(0.45))
                    painter.fillRect(box, QColor(theme().paper))
                    draw_fitted(painter, box, diagram.chance, theme().blue, 0.8)

    def _draw_arrows(self, painter: QPainter, arrows: dict[Move, QPainterPath], focus: int | None, head: float) -> None:
        """Those that the run has taken, and those that leave the ``focus``, lie on top in colour."""
        colours, taken = theme(), {Move(*pair) for pair in pairwise(self.path)}
        quiet = colours.unknown if len(arrows) <= _MOST_PLAIN_MOVES else colours.line
        for move in sorted(arrows, key=lambda move: move in taken or move.source == focus):
            colour = colours.orange if move in taken else colours.blue if move.source == focus else quiet
            painter.setPen(QPen(QColor(colour), 1 if colour == quiet else 2.5))
            painter.drawPath(arrows[move])
            draw_arrowhead(painter, arrows[move], 0, head)

    def _draw_states(self, painter: QPainter, diagram: StateDiagram, boxes: list[QRectF], pointed: int | None) -> None:
        colours = theme()
        for state, box in enumerate(boxes):
            in_attractor = diagram.attractors[state] >= 0
            if self.path[-1:] == [state]:
                fill, edge, width = colours.spot, colours.orange, 3
            elif in_attractor:
                fill, edge, width = colours.tint(colours.green, 0.2), colours.green, 3
            else:
                fill, edge, width = colours.paper, colours.faint, 1
            painter.setBrush(QColor(fill))
            painter.setPen(QPen(QColor(colours.purple), 3) if state == pointed else QPen(QColor(edge), width))
            rounding = 0 if in_attractor else box.height() / 2.5
            painter.drawRoundedRect(box, rounding, rounding)
            painter.setPen(QColor(colours.ink))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, diagram.labels[state])

    def _draw_axis(self, painter: QPainter, diagram: StateDiagram, boxes: list[QRectF]) -> None:
        heights = diagram.levels if diagram.energies is None else diagram.energies
        line = self.fontMetrics().height()
        for y, height in {box.center().y(): float(value) for box, value in zip(boxes, heights, strict=True)}.items():
            painter.setPen(QPen(QColor(theme().line), 1, Qt.PenStyle.DotLine))
            painter.drawLine(QLineF(3 * line, y, self.width(), y))
            room = QRectF(0, y - boxes[0].height() / 2, 2.8 * line, boxes[0].height())
            draw_fitted(painter, room, figure(height), theme().faint, 0.6, align=Qt.AlignmentFlag.AlignRight)

    def _point_at(self, state: int | None) -> None:
        if state != self._pointed:
            self._pointed = state
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        boxes = self._arranged(self.diagram)[1] if self.diagram else []
        self._point_at(next((state for state, box in enumerate(boxes) if box.contains(event.position())), None))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if self._pointed is not None and event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(self._pointed)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._point_at(self.path[-1] if self.path else None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if self.diagram and key in ARROWS:
            centres = np.array([(box.center().y(), box.center().x()) for box in self._arranged(self.diagram)[1]])
            offsets = centres - centres[self._pointed or 0]
            ahead, aside = offsets @ ARROWS[key], np.abs(offsets @ ARROWS[key][::-1])
            if (ahead > 0).any():  # along a row, or to the nearest state of the next one
                costs = ahead + 1000 * aside if ARROWS[key][1] else 1000 * ahead + aside
                self._point_at(int(np.where(ahead > 0, costs, np.inf).argmin()))
        elif key in CHOOSING_KEYS and self._pointed is not None:
            self.chosen.emit(self._pointed)
        else:
            super().keyPressEvent(event)


def _dealt(states: Array, rows: int) -> list[Array]:
    """To each row in turn, so that every row spans the whole width."""
    return [states[first::rows] for first in range(rows)]


def _arc(source: QRectF, target: QRectF) -> QPainterPath:
    """From edge to edge. It bends, to part from an arrow that comes back, and to pass the states of its own row."""
    line = QLineF(source.center(), target.center())
    bend = line.normalVector().unitVector()
    depth = min(0.12 * line.length(), 14) if line.dy() else min(0.3 * line.length(), 2.2 * source.height())
    control = line.center() + QPointF(bend.dx(), bend.dy()) * depth

    def edge(box: QRectF) -> QPointF:
        way = control - box.center()
        return box.center() + way / max(abs(way.x()) / (box.width() / 2 + 1), abs(way.y()) / (box.height() / 2 + 1), 1)

    path = QPainterPath(edge(source))
    path.quadTo(control, edge(target))
    return path
