"""A small net as nodes and weighted links, as in a textbook."""

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPainterPathStroker, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from attractorlab.core.arrays import Array
from attractorlab.core.derivation.working import Working
from attractorlab.core.wording import figure
from attractorlab.gui.stage.spotlight import Spotlight
from attractorlab.gui.widgets.exportable import make_exportable
from attractorlab.gui.widgets.painting import draw_arrowhead, draw_fitted, unit_colours
from attractorlab.gui.widgets.theme import is_printing, theme

_MOST_LABELLED_LINKS = 10
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_TIP = "Solid links are positive and dashed ones negative. Those without an arrow run both ways."


class Diagram(QWidget):
    pressed = Signal(int)
    """With a unit, numbered through the whole net."""
    released = Signal()

    def __init__(self, spotlight: Spotlight) -> None:
        super().__init__(toolTip=_TIP, mouseTracking=True)
        make_exportable(self, "Diagram")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._spotlight, self._values = spotlight, np.zeros(0)
        self._working: Working | None = None
        spotlight.changed.connect(self.update)

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 80)

    def show_net(self, working: Working, values: Array) -> None:
        """``values`` is the bipolar state of all the layers."""
        self._working, self._values = working, values
        self.update()

    @property
    def _sizes(self) -> list[int]:
        assert self._working is not None
        layers = sorted({each.span.start: each.size for each in (self._working.source, self._working.target)}.items())
        return [size for _, size in layers]

    @property
    def _radius(self) -> float:
        assert self._working is not None
        sizes, loops = self._sizes, self._working.links.diagonal().any()
        # The room that the picture needs, in radii.
        across = 2.5 * max(sizes) + 2 if len(sizes) == 2 else max(7.5, 3.5 + sizes[0]) + 6 * loops
        down = 7.5 if len(sizes) == 2 else max(7.5, 3.5 + sizes[0])
        return float(min(self.width() / across, self.height() / down, 64))

    def places(self) -> list[QPointF]:
        """The centre of each unit."""
        assert self._working is not None
        radius, sizes = self._radius, self._sizes
        side = radius * (3.4 if self._working.links.diagonal().any() else 1.2)
        area = QRectF(self.rect()).adjusted(side, 1.2 * radius, -side, -1.2 * radius)
        if len(sizes) == 2:
            area.setLeft(1.6 * radius)
            spare = max(0.0, area.height() - area.width()) / 2
            return [
                QPointF(area.left() + area.width() * (unit + 0.5) / size, y)
                for size, y in zip(sizes, (area.top() + spare, area.bottom() - spare), strict=True)
                for unit in range(size)
            ]
        angles = np.pi * ((2 * np.arange(sizes[0]) - 1) / sizes[0] - 0.5)
        width, height = min(area.width(), 1.6 * area.height()), min(area.height(), 1.2 * area.width())
        across, down = (
            (wave - (wave.min() + wave.max()) / 2) / (np.ptp(wave).round(6) or 1)
            for wave in (np.cos(angles), np.sin(angles))
        )
        return [area.center() + QPointF(width * x, height * y) for x, y in zip(across, down, strict=True)]

    def _paths(self, links: Array) -> dict[tuple[int, int], QPainterPath]:
        """One for each link. A link that is the same both ways is listed from its lower unit."""
        places, radius, paths = self.places(), self._radius, {}
        for source, target in np.argwhere(links).tolist():
            weight, back, start = links[source, target], links[target, source], places[source]
            if source > target and weight == back:
                continue
            path = paths[source, target] = QPainterPath(start)
            if source == target:
                outwards = (4.2 if start.x() > self.width() / 2 else -4.2) * radius * 0.8
                path.cubicTo(start + QPointF(outwards, -2 * radius), start + QPointF(outwards, 2 * radius), start)
            else:
                line = QLineF(start, places[target])
                bend = QPointF(line.dy(), -line.dx()) * (0.18 if back and back != weight else 0)
                path.quadTo(line.center() + bend, places[target])
        return paths

    @property
    def _pointed(self) -> tuple[int, ...]:
        return () if is_printing() else self._spotlight.units

    def paintEvent(self, event: QPaintEvent) -> None:
        if (working := self._working) is None:
            return
        links, paths = working.links, self._paths(working.links)
        focus = self._pointed or (tuple(working.active.tolist()) if len(working.active) == 1 else ())

        def leads_to_focus(source: int, target: int) -> bool:
            return focus in ((target,), (source, target))

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            strong = [
                (i, j)
                for i, j in paths
                if not focus or leads_to_focus(i, j) or (links[i, j] == links[j, i] and leads_to_focus(j, i))
            ]
            for ends in sorted(paths, key=strong.__contains__):
                self._draw_link(painter, paths[ends], links, ends, ends in strong)
            if len(paths) * len(self._sizes) <= _MOST_LABELLED_LINKS:
                labelled = list(paths)
            else:
                labelled = strong if focus and len(strong) <= 7 else []
            for ends in labelled:
                self._draw_weight(painter, paths[ends], links, ends, ends in strong)
            self._draw_units(painter, working)

    def _draw_link(
        self, painter: QPainter, path: QPainterPath, links: Array, ends: tuple[int, int], strong: bool
    ) -> None:
        weight = links[ends]
        strength, colour = abs(weight) / np.abs(links).max(), QColor(theme().red if weight > 0 else theme().blue)
        colour.setAlphaF(0.5 + 0.5 * strength if strong else 0.22)
        width = max(1.0, self._radius / 22 * (0.8 + 1.8 * strength) * (1 if strong else 0.6))
        painter.setPen(QPen(colour, width, Qt.PenStyle.SolidLine if weight > 0 else Qt.PenStyle.DashLine))
        painter.drawPath(path)
        if links[ends[::-1]] != weight:
            draw_arrowhead(painter, path, self._radius + 1, 6 + 2 * width)

    def _draw_weight(
        self, painter: QPainter, path: QPainterPath, links: Array, ends: tuple[int, int], strong: bool
    ) -> None:
        text, height = figure(links[ends]), max(self.fontMetrics().height(), 0.85 * self._radius)
        crosses = len(self._sizes) == 2 or 1 < abs(ends[0] - ends[1]) < len(links) - 1
        box = QRectF(0, 0, height * (0.5 + 0.45 * len(text)), height)
        from_far_end = len(self._sizes) == 2 and self._working is not None and self._working.backward
        box.moveCenter(path.pointAtPercent((0.7 if from_far_end else 0.3) if crosses else 0.5))
        painter.fillRect(box, QColor(theme().paper))
        draw_fitted(painter, box, text, theme().ink if strong else theme().faint, 0.75, bold=strong)

    def _draw_units(self, painter: QPainter, working: Working) -> None:
        colours, radius, places, sizes = theme(), self._radius, self.places(), self._sizes
        names = [
            f"{letter}{unit + 1}"
            for letter, size in zip("xy"[-len(sizes) :], sizes, strict=True)
            for unit in range(size)
        ]
        for unit, (place, name) in enumerate(zip(places, names, strict=True)):
            fill, ink = unit_colours(float(self._values[unit]))
            ring = colours.purple if unit in self._pointed else colours.sky if unit in working.active else ""
            painter.setPen(QPen(QColor(ring), 4) if ring else QPen(QColor(colours.ink), 1))
            painter.setBrush(fill)
            painter.drawEllipse(place, radius, radius)
            box = QRectF(place.x() - radius, place.y() - radius, 2 * radius, 2 * radius)
            draw_fitted(painter, box, name.translate(_SUBSCRIPTS), ink, 0.5)
        if len(sizes) == 2:  # the direction of the step
            top, bottom = (QPointF(0.7 * radius, place.y()) for place in (places[0], places[-1]))
            arrow = QPainterPath(bottom if working.backward else top)
            arrow.lineTo(top if working.backward else bottom)
            painter.setPen(QPen(QColor(colours.sky), 3))
            painter.drawPath(arrow)
            draw_arrowhead(painter, arrow, 0, 16)

    def _under(self, point: QPointF) -> tuple[int, ...]:
        if self._working is None:
            return ()
        for unit, place in enumerate(self.places()):
            if QLineF(place, point).length() <= self._radius:
                return (unit,)
        stroker = QPainterPathStroker(QPen(QColor(), 10))
        paths = self._paths(self._working.links)
        return next((ends for ends, path in paths.items() if stroker.createStroke(path).contains(point)), ())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._spotlight.point_at(*self._under(event.position()))
        self.setToolTip("" if self._spotlight.units else _TIP)  # it would cover what is being pointed at

    def leaveEvent(self, event: QEvent) -> None:
        self._spotlight.point_at()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and len(found := self._under(event.position())) == 1:
            self.pressed.emit(found[0])

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.released.emit()
