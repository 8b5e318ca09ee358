"""The state times the weights, with the net input and the new state under it. A weight can be edited in place."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFocusEvent, QGuiApplication, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from attractorlab.core.derivation.notation import equals, exact
from attractorlab.core.derivation.working import Working
from attractorlab.core.patterns.typed_setting import setting_text
from attractorlab.core.wording import figure
from attractorlab.gui.stage.spotlight import Spotlight
from attractorlab.gui.widgets.exportable import make_exportable, matrix_numbers, offer_numbers
from attractorlab.gui.widgets.grid import ARROWS, CHOOSING_KEYS
from attractorlab.gui.widgets.keys import with_key_names
from attractorlab.gui.widgets.painting import draw_fitted, unit_colours
from attractorlab.gui.widgets.parts import configured, described
from attractorlab.gui.widgets.theme import is_printing, theme

_LEFT, _TOP, _GAP = 1.75, 0.9, 0.15
"""In cells: the room for the inputs and the rows' labels, for the headings, and between W and the rows."""
_LONGEST_NUMBER = 6
_TIP = "Click a weight to change it. Press Enter to set that one, or Shift+Enter to set its mirror image too."


@dataclass(frozen=True)
class _Layout:
    corner: QPointF
    width: float
    height: float

    def box(self, row: float, column: float, columns: float = 1, rows: float = 1) -> QRectF:
        """Counted in cells from W's first entry."""
        left, top = self.corner.x() + column * self.width, self.corner.y() + row * self.height
        return QRectF(left, top, columns * self.width, rows * self.height)


def _begins_a_number(event: QKeyEvent) -> bool:
    return len(event.text()) == 1 and event.text() in "0123456789-+.,"


class Product(QWidget):
    edited = Signal(int, int, str, bool)
    """With the row and column in W, the typed text, and whether w_ji is to follow."""

    def __init__(self, spotlight: Spotlight) -> None:
        super().__init__(mouseTracking=True, focusPolicy=Qt.FocusPolicy.TabFocus)
        make_exportable(self, "Product")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.working: Working | None = None
        self._spotlight, self._cursor = spotlight, (0, 0)
        editor = QLineEdit(self, alignment=Qt.AlignmentFlag.AlignCenter)
        self._editor = described(editor, "Weight", with_key_names(_TIP))
        configured(self._editor, visible=False).returnPressed.connect(self._submit)
        self._editor.installEventFilter(self)
        spotlight.changed.connect(self.update)
        offer_numbers(
            self, lambda: matrix_numbers(shown.weights.copy, shown.weights.shape) if (shown := self.working) else None
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 120)

    def show_working(self, working: Working) -> None:
        if self.working and (self.working.source, self.working.target) != (working.source, working.target):
            self._editor.hide()
            self._cursor = 0, 0
        self.working = working
        self.update()

    def _layout(self, working: Working) -> _Layout:
        across, down = _LEFT + working.target.size, _TOP + working.source.size + _GAP + len(working.rows)
        width, height = (self.width() - 4) / across, (self.height() - 4) / down
        largest = 8 * self.fontMetrics().height()
        width, height = min(width, 2 * height, 1.2 * largest), min(height, 1.1 * width, largest)
        corner = QPointF((self.width() - across * width) / 2, (self.height() - down * height) / 2)
        return _Layout(corner + QPointF(_LEFT * width, _TOP * height), width, height)

    def weight_rect(self, row: int, column: int) -> QRectF:
        assert self.working is not None
        return self._layout(self.working).box(row, column)

    def paintEvent(self, event: QPaintEvent) -> None:
        if (working := self.working) is None:
            return
        layout = self._layout(working)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if len(working.active) < working.target.size:
                for column in (working.active - working.target.span.start).tolist():
                    height = working.source.size + _GAP + len(working.rows)
                    painter.fillRect(layout.box(0, column, 1, height), QColor(theme().spot))
            self._draw_weights(painter, working, layout)
            self._draw_margins(painter, working, layout)
            painter.setPen(QPen(QColor(theme().purple), 2.5))
            for box in () if is_printing() else self._lit(working, layout):
                painter.drawRoundedRect(box, 3, 3)

    def _draw_weights(self, painter: QPainter, working: Working, layout: _Layout) -> None:
        colours = theme()
        for (row, column), weight in np.ndenumerate(working.weights):
            painter.setPen(QColor(colours.line))
            painter.drawRect(box := layout.box(row, column))
            colour = colours.red if weight > 0 else colours.blue if weight < 0 else colours.faint
            draw_fitted(painter, box, _short(weight), colour)
        heading = layout.box(-_TOP, 0, working.target.size, 0.55)
        if heading.width() > 11 * self.fontMetrics().height() and not is_printing():
            hint = heading.adjusted(heading.width() / 2 + 0.4 * layout.width, 0, 0, 0)
            draw_fitted(painter, hint, "click to edit", colours.faint, 0, align=Qt.AlignmentFlag.AlignRight)
        draw_fitted(painter, heading, "Wᵀ" if working.backward else "W", colours.ink, 0.85, bold=True)
        for column in range(working.target.size):
            draw_fitted(painter, layout.box(-0.38, column, 1, 0.36), str(column + 1), colours.faint, 0.8)

    def _draw_margins(self, painter: QPainter, working: Working, layout: _Layout) -> None:
        colours, below = theme(), working.source.size + _GAP

        def draw_unit(box: QRectF, value: float, coding: str) -> None:
            fill, ink = unit_colours(2 * value - 1 if coding == "binary" else value)
            painter.fillRect(box.adjusted(1, 1, -1, -1), fill)
            painter.setPen(QColor(colours.unknown))
            painter.drawRect(box.adjusted(1, 1, -1, -1))
            draw_fitted(painter, box, _short(value), ink, bold=True)

        draw_fitted(painter, layout.box(-_TOP, -1.2, 1, 0.55), working.letters[0], colours.ink, 0.85, bold=True)
        for row, value in enumerate(working.inputs.tolist()):
            draw_fitted(painter, layout.box(row + 0.32, -_LEFT, 0.55, 0.36), str(row + 1), colours.faint, 0.8)
            draw_unit(layout.box(row, -1.2), value, working.source.coding)
        for place, (name, values) in enumerate(working.rows.items()):
            label = layout.box(below + place, -_LEFT, _LEFT - 0.1)
            draw_fitted(painter, label, name, colours.ink, 0.4, align=Qt.AlignmentFlag.AlignRight)
            for column, value in enumerate(values.tolist()):
                box, active = layout.box(below + place, column), working.target.span.start + column in working.active
                if active and place == len(working.rows) - 1:
                    draw_unit(box, value, working.target.coding)
                else:
                    draw_fitted(painter, box, _short(value), colours.ink if active else colours.faint, bold=active)
            if name == "= net":
                painter.setPen(QPen(QColor(colours.ink), 1.2))
                rule = layout.box(below + place, 0, working.target.size)
                painter.drawLine(rule.topLeft(), rule.topRight())

    def _lit(self, working: Working, layout: _Layout) -> Iterator[QRectF]:
        units, source, target = self._spotlight.units, working.source.span, working.target.span
        rows = [unit - source.start for unit in units if source.start <= unit < source.stop]
        columns = [unit - target.start for unit in units if target.start <= unit < target.stop]
        if len(units) == 2 and rows and columns:
            yield layout.box(rows[0], columns[-1])
        elif len(units) == 1:
            yield from (layout.box(row, -1.2) for row in rows)
            yield from (layout.box(0, column, 1, working.source.size + _GAP + len(working.rows)) for column in columns)

    def _cell_at(self, working: Working, point: QPointF) -> tuple[int, int]:
        layout = self._layout(working)
        offset = point - layout.corner
        return int(offset.y() // layout.height), int(offset.x() // layout.width)

    def _point_at(self, working: Working, row: int, column: int) -> None:
        ends = [working.source.span.start + row] if 0 <= row < working.source.size else []
        ends += [working.target.span.start + column] if 0 <= column < working.target.size else []
        self._spotlight.point_at(*ends)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.working:
            self._point_at(self.working, *self._cell_at(self.working, event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._spotlight.point_at()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.working and event.button() == Qt.MouseButton.LeftButton:
            row, column = self._cell_at(self.working, event.position())
            if 0 <= row < self.working.source.size and 0 <= column < self.working.target.size:
                self._cursor = row, column
                self._open_editor(self.working)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.working:
            self._point_at(self.working, *self._cursor)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._spotlight.point_at()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, working = Qt.Key(event.key()), self.working
        if not self._editor.isHidden():  # the keys that the editor has no use for
            if key == Qt.Key.Key_Escape:
                self.setFocus()
        elif working and key in ARROWS:
            row, column = np.clip(np.add(self._cursor, ARROWS[key]), 0, np.subtract(working.weights.shape, 1)).tolist()
            self._cursor = row, column
            self._point_at(working, row, column)
        elif working and key in (*CHOOSING_KEYS, Qt.Key.Key_F2):
            self._open_editor(working)
        elif working and _begins_a_number(event):
            self._open_editor(working)
            self._editor.insert(event.text())
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and _begins_a_number(event):
            event.accept()  # elsewhere the digits choose tools
            return True
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self._editor.hide()
        elif event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            event.setAccepted(event.key() == Qt.Key.Key_Escape)  # it closes the editor, before it ends Present
        return False

    def _open_editor(self, working: Working) -> None:
        box = self.weight_rect(*self._cursor).toRect()
        self._editor.setGeometry(box.adjusted(0, 0, max(0, 48 - box.width()), max(0, 24 - box.height())))
        font = self.font()
        font.setPixelSize(max(12, box.height() * 2 // 5))
        self._editor.setFont(font)
        self._editor.setText(setting_text(float(working.weights[self._cursor])))
        self._editor.selectAll()
        self._editor.show()
        self._editor.setFocus()

    def _submit(self) -> None:
        assert self.working is not None
        row, column = self._cursor[::-1] if self.working.backward else self._cursor
        mirrored = bool(QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier)
        text, changed = self._editor.text(), self._editor.isModified()
        QTimer.singleShot(0, self, self.setFocus)  # not at once, or this same Enter would open the editor again
        if changed:
            self.edited.emit(row, column, text, mirrored)


def _short(value: float) -> str:
    """As the equations write it, if that fits a cell."""
    text = exact(value)
    return text if len(text) <= _LONGEST_NUMBER and equals(value) == "=" else figure(value)
