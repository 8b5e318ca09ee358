"""The neuron grid: fits, zooms and pans one layer's units, and reports what the mouse and the keys do to them."""

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from attractorlab.core.figures.figure import PictureSheet, Portrait
from attractorlab.core.patterns.colour import as_picture
from attractorlab.gui.widgets.exportable import make_exportable, matrix_numbers, offer_numbers
from attractorlab.gui.widgets.grid_drawing import GridState, PlacedGrid

_LARGEST_CELL = 9.0
"""In lines of text."""
CHOOSING_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)
ARROWS = {Qt.Key.Key_Left: (0, -1), Qt.Key.Key_Right: (0, 1), Qt.Key.Key_Up: (-1, 0), Qt.Key.Key_Down: (1, 0)}


class Grid(QWidget):
    pressed = Signal(int)
    dragged = Signal(int)
    released = Signal()
    walked = Signal(int)
    """The arrow keys have moved to this unit."""
    hovered = Signal(int)
    """With −1 where the mouse is over no unit."""
    menu_wanted = Signal(int, QPoint)

    def __init__(self, name: str) -> None:
        super().__init__(focusPolicy=Qt.FocusPolicy.StrongFocus, accessibleName=name, mouseTracking=True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.state = GridState((1, 1), np.zeros(1, np.int8))
        self.box: tuple[int, int] | None = None
        """Two opposite corners of a region that is being dragged out."""
        self._cursor, self._lit = 0, list[int]()
        self._zoom, self._pan = 1.0, QPointF()
        self._grip: QPointF | None = None
        make_exportable(self, name, self._figure)
        offer_numbers(self, lambda: matrix_numbers(self.state.numbers, self.state.shape))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.DefaultContextMenu)

    def _figure(self) -> PictureSheet:
        return PictureSheet([Portrait([as_picture(self.state.values, self.state.shape)], binary=[self.state.binary])])

    def minimumSizeHint(self) -> QSize:
        return QSize(90, 36)

    def show_state(self, state: GridState) -> None:
        if state.shape != self.state.shape:
            self._zoom, self._pan, self._cursor = 1.0, QPointF(), 0
        self.state = state
        self._hug()
        self.update()

    def light(self, units: list[int]) -> None:
        """Outline those of these units that are in this layer."""
        self._lit = [unit for unit in units if 0 <= unit < len(self.state.values)]
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(-1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._hug()

    def _hug(self) -> None:
        """Take no more height than the units can fill, so that a caption stands close under them."""
        rows, columns = self.state.pixels
        height = max(
            self.minimumSizeHint().height(), int(rows * min(self._largest, self.width() / columns) * self._zoom) + 8
        )
        if height != self.maximumHeight():
            self.setMaximumHeight(height)

    @property
    def _largest(self) -> float:
        return _LARGEST_CELL * self.fontMetrics().height()

    @property
    def cell(self) -> float:
        rows, columns = self.state.pixels
        fit = max(0.01, min((self.width() - 6) / columns, (self.height() - 6) / rows, self._largest))
        return (int(fit) if fit >= 4 else fit) * self._zoom

    def _placed(self) -> PlacedGrid:
        """In the middle, and panned no further than brings an edge into view."""
        (rows, columns), cell = self.state.pixels, self.cell
        left, top = (self.width() - columns * cell) / 2, (self.height() - rows * cell) / 2
        across, down = max(0.0, 3 - left), max(0.0, 3 - top)
        self._pan = QPointF(max(-across, min(across, self._pan.x())), max(-down, min(down, self._pan.y())))
        return PlacedGrid(self.state, QPointF(round(left + self._pan.x()), round(top + self._pan.y())), cell)

    def unit_rect(self, unit: int) -> QRectF:
        """Where this unit of the layer is drawn."""
        return self._placed().unit_rect(unit)

    def _unit_under(self, point: QPointF) -> int:
        """Or −1 outside the grid."""
        placed = self._placed()
        return placed.unit_near(point) if placed.area.contains(point) else -1

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        centre = QRectF(self.rect()).center()
        anchor, before = (about or centre) - centre, self._zoom
        self._zoom = max(1.0, min(self._zoom * factor, self._zoom * self._largest / self.cell))
        self._pan = anchor + (self._pan - anchor) * (self._zoom / before)
        self._hug()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._placed().draw(painter, QRectF(self.rect()), self._lit, self.box)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.MiddleButton or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._grip = event.position() - self._pan
        elif event.button() == Qt.MouseButton.LeftButton and (unit := self._unit_under(event.position())) >= 0:
            self._cursor = unit
            self.pressed.emit(unit)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        unit = self._placed().unit_near(event.position())
        if self._grip is not None:
            self._pan = event.position() - self._grip
            self.update()
        elif not event.buttons():
            self.hovered.emit(self._unit_under(event.position()))
        elif event.buttons() & Qt.MouseButton.LeftButton and unit != self._cursor:
            self._cursor = unit
            self.dragged.emit(unit)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None
        self.released.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.002 ** event.angleDelta().y(), event.position())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        unit = self._placed().unit_near(QPointF(event.pos())) if by_mouse else self._cursor
        self.menu_wanted.emit(unit, event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in ARROWS:
            (row, column), (down, right) = self.state.cell_of(self._cursor), ARROWS[key]
            self._cursor = self.state.unit_at(row + down, column + right)
            if not QRectF(self.rect()).contains(target := self.unit_rect(self._cursor)):
                self._pan += QRectF(self.rect()).center() - target.center()
            self.walked.emit(self._cursor)
        elif key in CHOOSING_KEYS:
            self.walked.emit(self._cursor)
            self.pressed.emit(self._cursor)
            self.released.emit()
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom(0.5 if key == Qt.Key.Key_Minus else 2)
        else:
            super().keyPressEvent(event)
