"""A file's cells, coloured and headed by their roles. A click changes a role."""

import html
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QActionGroup, QColor, QContextMenuEvent, QFont, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView, QWidget

from attractorlab.core.files.cell_page import CellPage
from attractorlab.core.files.import_commands import place_text
from attractorlab.core.files.readers.options import COLUMN_ROLES, ROW_ROLES, Role
from attractorlab.gui.controllers.paged_rows import Index
from attractorlab.gui.widgets.parts import action, described
from attractorlab.gui.widgets.theme import theme

_TOP = QModelIndex()
_NO_CELLS = CellPage((0, 0), {}, {}, [], None, None, None)
_MEANINGS = {
    "data": "Data",
    "label": "Label, which may repeat",
    "name": "Name",
    "target": "Target, the other half of a pair",
    "skip": "Skip",
    "header": "Header, which names the columns",
    "size": "Size line",
    "title": "Title or comment",
}
_Item = Qt.ItemDataRole


def _background(role: Role, *, is_on: bool, is_fault: bool) -> str:
    colours = theme()
    if is_fault:
        return colours.tint(colours.red, 0.45)
    if is_on:
        return colours.tint(colours.sky, 0.5)
    hues = {
        Role.LABEL: colours.orange,
        Role.NAME: colours.orange,
        Role.TARGET: colours.green,
        Role.HEADER: colours.purple,
        Role.SIZE: colours.purple,
    }
    if role in hues:
        return colours.tint(hues[role], 0.28)
    return colours.paper if role == Role.BLANK else colours.tint(colours.sky if role == Role.DATA else colours.faint)


class _CellModel(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.show(_NO_CELLS)

    def show(self, page: CellPage) -> None:
        self.beginResetModel()
        self.page, self.rows, self.columns = page, list(page.rows.items()), list(page.columns.items())
        self.endResetModel()

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Item.DisplayRole) -> Any:
        is_column = orientation == Qt.Orientation.Horizontal
        number, part = (self.columns if is_column else self.rows)[section]
        word = "" if part == Role.BLANK else part.name.lower()
        if role == _Item.DisplayRole and is_column:
            return f"{number}" if self.page.on_symbol is not None and part == Role.DATA else f"{number}\n{word}"
        if role == _Item.DisplayRole:
            return f"{'⚠ ' if number == self.page.fault else ''}{number}  {word}"
        return f"Click to say what this {'column' if is_column else 'line'} is" if role == _Item.ToolTipRole else None

    def data(self, index: Index, role: int = _Item.DisplayRole) -> Any:
        cells, (number, part) = self.page.cells[index.row()], self.rows[index.row()]
        text = cells if isinstance(cells, str) else "".join(cells[index.column() : index.column() + 1])
        part = self.columns[index.column()][1] if part == Role.DATA else part
        is_on = part == Role.DATA and text == self.page.on_symbol
        if role == _Item.DisplayRole:
            return text
        if role == _Item.ToolTipRole and len(text) > 5:
            return f"<p>{html.escape(text)}</p>"
        if role == _Item.BackgroundRole:
            is_fault = number == self.page.fault and self.page.fault_column in (None, self.columns[index.column()][0])
            return QColor(_background(part, is_on=is_on, is_fault=is_fault))
        if role == _Item.ForegroundRole:
            return QColor(theme().faint if part in (Role.SKIP, Role.TITLE) else theme().ink)
        if role == _Item.FontRole and part == Role.SKIP:
            font = QFont()
            font.setStrikeOut(True)
            return font
        return Qt.AlignmentFlag.AlignCenter if role == _Item.TextAlignmentRole and not isinstance(cells, str) else None


class CellTable(QTableView):
    role_chosen = Signal(str, object, str)
    """With "rows" or "columns", a number or a range of them, and the role."""

    def __init__(self) -> None:
        super().__init__()
        described(self, "Cells of the file")
        self._cells = _CellModel(self)
        self.setModel(self._cells)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setStyleSheet(  # the usual colour of a selection is that of labels here
            f"QTableView {{ selection-background-color: {theme().blue}; selection-color: {theme().paper}; }}"
            "QTableCornerButton::section { background: transparent; border: none; }"
        )
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setMinimumSectionSize(10)
            header.setHighlightSections(False)
            header.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
            header.viewport().installEventFilter(self)

    def show_page(self, page: CellPage) -> None:
        if page == self._cells.page:
            return
        places = [bar.value() for bar in (self.horizontalScrollBar(), self.verticalScrollBar())]
        self._cells.show(page)
        self.clearSpans()
        self._fit_columns(page)
        for row, cells in enumerate(page.cells):
            if isinstance(cells, str) and len(page.columns) > 1:
                self.setSpan(row, 0, 1, len(page.columns))
        self.updateGeometries()
        self.horizontalScrollBar().setValue(places[0])
        self.verticalScrollBar().setValue(places[1])
        if page.fault:
            column = list(page.columns).index(page.fault_column) if page.fault_column in page.columns else 0
            self.scrollTo(self._cells.index(list(page.rows).index(page.fault), column))

    def _fit_columns(self, page: CellPage) -> None:
        """A whole line may be longer than the columns that it spans, which then grow to hold it."""
        metrics, rows = self.fontMetrics(), [cells for cells in page.cells[:40] if not isinstance(cells, str)]
        for column in range(len(page.columns)):
            words = str(self._cells.headerData(column, Qt.Orientation.Horizontal)).split()
            longest = max((cells[column][:18] for cells in rows if column < len(cells)), key=len, default="")
            heading = max(map(metrics.horizontalAdvance, words)) + 10
            self.setColumnWidth(column, max(heading, metrics.horizontalAdvance(longest) + 18))
        lines = [cells for cells in page.cells[:40] if isinstance(cells, str)]
        short = min(max(map(metrics.horizontalAdvance, lines), default=0) + 14, 400) - self.horizontalHeader().length()
        for column in range(len(page.columns)) if short > 0 else ():
            self.setColumnWidth(column, self.columnWidth(column) + short // len(page.columns) + 1)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonRelease:
            for axis, header in (("columns", self.horizontalHeader()), ("rows", self.verticalHeader())):
                if watched is header.viewport() and header.logicalIndexAt(event.position().toPoint()) >= 0:
                    if event.button() != Qt.MouseButton.LeftButton:
                        select = self.selectRow if axis == "rows" else self.selectColumn
                        select(header.logicalIndexAt(event.position().toPoint()))
                    self._offer_roles([axis], event.globalPosition().toPoint())
        return super().eventFilter(watched, event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and self.indexAt(event.position().toPoint()).isValid():
            self._offer_roles(["rows", "columns"], event.globalPosition().toPoint())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._offer_roles(["rows", "columns"], event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.selectionModel().select(self.currentIndex(), self.selectionModel().SelectionFlag.Select)
            self._offer_roles(
                ["rows", "columns"], self.viewport().mapToGlobal(self.visualRect(self.currentIndex()).center())
            )
        else:
            super().keyPressEvent(event)

    def _offer_roles(self, axes: list[str], where: QPoint) -> None:
        selection = self.selectionModel().selection()
        if selection.isEmpty():
            return
        menu, area = QMenu(self), selection.first()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for axis in axes:
            is_rows = axis == "rows"
            chosen = (
                self._cells.rows[area.top() : area.bottom() + 1]
                if is_rows
                else self._cells.columns[area.left() : area.right() + 1]
            )
            place = chosen[0][0] if len(chosen) == 1 else range(chosen[0][0], chosen[-1][0] + 1)
            noun = "Line" if is_rows else "Column"
            title = f"{noun} {place} is" if len(chosen) == 1 else f"{noun}s {place_text(place)} are"
            group = QActionGroup(menu)
            menu.addSeparator()
            menu.addAction(title).setEnabled(False)
            for role in ROW_ROLES if is_rows else COLUMN_ROLES:
                choice = action(menu, _MEANINGS[role], partial(self.role_chosen.emit, axis, place, role))
                group.addAction(choice).setCheckable(True)
                choice.setChecked(all(part.name.lower() == role for _, part in chosen))
                menu.addAction(choice)
        menu.aboutToHide.connect(self.clearSelection)
        menu.popup(where)
