"""Draws one layer's units with their marks."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPen,
)

from attractorlab.core.arrays import Array, Shape
from attractorlab.core.patterns.coding import from_bipolar
from attractorlab.core.patterns.colour import depth_of, pixels_of
from attractorlab.core.wording import number
from attractorlab.gui.widgets.pictures import mask_image, pattern_image
from attractorlab.gui.widgets.theme import theme

_SMALLEST_MARKED_CELL = 9
_SMALLEST_LABELLED_CELL = 30
_MOST_LABELLED_UNITS = 72
_SMALLEST_CELL_WITH_A_QUERY = 14


@dataclass(frozen=True, eq=False)
class GridState:
    """Units are counted within the layer. ``first`` is the first one's index in the whole net."""

    shape: Shape
    values: Array
    first: int = 0
    binary: bool = False
    would_change: Array | None = None
    clamped: Array | None = None
    updated: int | None = None
    selected: int | None = None

    @property
    def pixels(self) -> Shape:
        """The rows and columns of its cells. In colour a cell holds three units, and stands for the first."""
        return pixels_of(self.shape)

    def cell_of(self, unit: int) -> tuple[int, int]:
        return divmod(unit // depth_of(self.shape), self.pixels[1])

    def unit_at(self, row: int, column: int) -> int:
        """Or that of the nearest cell."""
        rows, columns = self.pixels
        return (max(0, min(rows - 1, row)) * columns + max(0, min(columns - 1, column))) * depth_of(self.shape)

    def cells_with(self, mask: Array) -> Array:
        """(rows, columns): whether each has a unit in this mask."""
        return np.asarray(mask.reshape(*self.pixels, -1).any(axis=2))

    def numbers(self) -> Array:
        """As a matrix, in the layer's coding."""
        return from_bipolar(self.values, "binary" if self.binary else "bipolar").reshape(self.shape)


@dataclass(frozen=True)
class PlacedGrid:
    """A state with the place of its top left corner, and the side of a cell, in pixels."""

    state: GridState
    corner: QPointF
    cell: float

    @property
    def area(self) -> QRectF:
        rows, columns = self.state.pixels
        return QRectF(self.corner.x(), self.corner.y(), columns * self.cell, rows * self.cell)

    def unit_rect(self, unit: int) -> QRectF:
        row, column = self.state.cell_of(unit)
        return QRectF(self.corner.x() + column * self.cell, self.corner.y() + row * self.cell, self.cell, self.cell)

    def unit_near(self, point: QPointF) -> int:
        offset = (point - self.corner) / self.cell
        return self.state.unit_at(int(offset.y()), int(offset.x()))

    def draw(self, painter: QPainter, view: QRectF, lit: list[int], box: tuple[int, int] | None) -> None:
        """Cells outside the ``view`` get no marks. ``lit`` units are outlined, and so is a ``box`` between two."""
        state, area, colours = self.state, self.area, theme()
        detailed = self.cell >= _SMALLEST_MARKED_CELL
        in_colour = depth_of(state.shape) > 1  # marks on most pixels would hide the picture
        tinted = None if detailed or in_colour else state.would_change
        painter.drawImage(area, pattern_image(state.values, state.shape, tinted))
        painter.save()
        if detailed:
            self._draw_details(painter, view)
        elif state.clamped is not None:
            painter.setOpacity(0.45)
            painter.drawImage(area, mask_image(state.cells_with(state.clamped), state.pixels, colours.green))
        painter.restore()
        painter.setPen(QColor(colours.faint))
        painter.drawRect(area)
        self._outline(painter, state.updated, colours.sky)
        self._outline(painter, state.selected, colours.purple, Qt.PenStyle.DotLine)
        for unit in lit:
            self._outline(painter, unit, colours.purple)
        if box:
            painter.setPen(QPen(QColor(colours.red), 2, Qt.PenStyle.DashLine))
            painter.drawRect(self.unit_rect(box[0]).united(self.unit_rect(box[1])))

    def _outline(
        self, painter: QPainter, unit: int | None, colour: str, style: Qt.PenStyle = Qt.PenStyle.SolidLine
    ) -> None:
        if unit is not None:
            grow = max(0.0, (10 - self.cell) / 2)  # so that it can be seen around a tiny cell
            painter.setPen(QPen(QColor(colour), 3, style))
            painter.drawRect(self.unit_rect(unit).adjusted(-grow, -grow, grow, grow))

    def _draw_details(self, painter: QPainter, view: QRectF) -> None:
        state, area, cell, colours = self.state, self.area, self.cell, theme()
        top, left = state.cell_of(self.unit_near(view.topLeft()))
        bottom, right = state.cell_of(self.unit_near(view.bottomRight() - QPointF(1, 1)))
        rows, columns = range(top, bottom + 1), range(left, right + 1)
        xs, ys = area.left() + cell * np.array(columns), area.top() + cell * np.array(rows)
        painter.setPen(QColor(128, 134, 146, 70))
        painter.drawLines(
            [QLineF(x, area.top(), x, area.bottom()) for x in xs]
            + [QLineF(area.left(), y, area.right(), y) for y in ys]
        )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

        def corners(mask: Array | None) -> list[QPointF]:
            if mask is None:
                return []
            down, across = np.nonzero(state.cells_with(mask)[top : bottom + 1, left : right + 1])
            return [QPointF(x, y) for x, y in zip(xs[across].tolist(), ys[down].tolist(), strict=True)]

        few = len(rows) * len(columns) <= _MOST_LABELLED_UNITS
        labelled = few and cell >= _SMALLEST_LABELLED_CELL and depth_of(state.shape) == 1
        dot = QPointF(0.82 * cell, 0.18 * cell) if labelled else QPointF(cell / 2, cell / 2)
        painter.setPen(QPen(QColor(colours.orange), cell * (0.2 if labelled else 0.36), c=Qt.PenCapStyle.RoundCap))
        painter.drawPoints([corner + dot for corner in corners(state.would_change)])
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.green))
        for corner in corners(state.clamped):
            painter.drawPolygon([corner + QPointF(x, y) * cell for x, y in ((0, 0.55), (0, 1), (0.45, 1))])
        if labelled:
            for row, column in product(rows, columns):
                self._draw_label(painter, state.unit_at(row, column))
        elif cell >= _SMALLEST_CELL_WITH_A_QUERY and not state.values.all():
            painter.setPen(QColor(colours.off))
            for corner in corners(state.values == 0):
                painter.drawText(QRectF(corner.x(), corner.y(), cell, cell), Qt.AlignmentFlag.AlignCenter, "?")

    def _draw_label(self, painter: QPainter, unit: int) -> None:
        """Its value in the middle, and its number in the corner."""
        value, binary, font = float(self.state.values[unit]), self.state.binary, painter.font()
        text = "?" if binary and value == 0 else number(round((value + 1) / 2 if binary else value, 2))
        painter.setPen(QColor(theme().ink_on(value)))
        for size, alignment, words in (
            (0.36 if len(text) < 4 else 0.26, Qt.AlignmentFlag.AlignCenter, text),
            (0.18, Qt.AlignmentFlag.AlignLeft, str(unit + 1)),
        ):
            font.setPixelSize(max(8, int(size * self.cell)))
            painter.setFont(font)
            painter.drawText(self.unit_rect(unit).adjusted(3, 1, -3, -1), alignment, words)
