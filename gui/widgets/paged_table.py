"""A table of any length, whose rows are worked out off the UI thread as they come into view."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from attractorlab.core.files.atomic import write_atomically
from attractorlab.core.progress import report, slices
from attractorlab.core.wording import number
from attractorlab.gui.controllers.worker import Worker
from attractorlab.gui.widgets.exporting import export_file
from attractorlab.gui.widgets.parts import action, configured

Rows = Sequence[Sequence[Any]]
Index = QModelIndex | QPersistentModelIndex
MOST_ROWS = 2**24
"""Qt counts a table's height in 32-bit pixels."""
_PAGE = 48
_MOST_PAGES = 64
_TOP = QModelIndex()


class _Pages(QAbstractTableModel):
    def __init__(self, parent: QTableView, headers: Sequence[str]) -> None:
        super().__init__(parent)
        self.headers, self.count, self.digits = list(headers), 0, 5
        self.fetch: Callable[[int, int], Rows] = lambda first, count: []
        self._pages: dict[int, Rows] = {}
        self._wanted: dict[int, None] = {}
        self._worker = Worker(self)

    def reset(self, count: int, fetch: Callable[[int, int], Rows], pages: dict[int, Rows]) -> None:
        resized = count != self.count or not pages
        if resized:
            self.beginResetModel()
        self._worker.cancel()
        self.count, self.fetch, self._pages, self._wanted = count, fetch, pages, {}
        if resized:
            self.endResetModel()
        else:
            self._announce()

    def _announce(self) -> None:
        self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, len(self.headers) - 1))

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else min(self.count, MOST_ROWS)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.headers)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        return (
            self.headers[section]
            if role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
            else None
        )

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in _ROLES:
            return None
        page, place = divmod(index.row(), _PAGE)
        if page not in self._pages:
            self._wanted[page] = None
            self._fetch_next()
            return None
        value = self._pages[page][place][index.column()]
        if role == Qt.ItemDataRole.UserRole:
            return value
        numeric = isinstance(value, int | float)
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return _RIGHT if numeric else None
        return number(round(value, 10), self.digits) if numeric else value if isinstance(value, str) else None

    def _fetch_next(self) -> None:
        if self._wanted and not self._worker.busy:
            page, fetch = list(self._wanted)[-1], self.fetch
            self._worker.start(lambda: fetch(page * _PAGE, _PAGE), lambda rows: self._take(page, rows))

    def _take(self, page: int, rows: Rows) -> None:
        if len(self._pages) >= _MOST_PAGES:
            del self._pages[next(iter(self._pages))]
        self._pages[page] = rows
        self._wanted.clear()  # whatever is still in view asks again as it is repainted
        self._announce()


_ROLES = frozenset(map(int, (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole, Qt.ItemDataRole.UserRole)))
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class PagedTable(QTableView):
    """A cell is a number, text, None, or something that a delegate draws and whose ``str`` goes into a CSV."""

    def __init__(self, name: str, headers: Sequence[str]) -> None:
        super().__init__()
        configured(
            self, accessibleName=name, showGrid=False, alternatingRowColors=True, wordWrap=False, tabKeyNavigation=False
        )
        self.pages = _Pages(self, headers)
        self.setModel(self.pages)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        rows, columns = self.verticalHeader(), self.horizontalHeader()
        rows.hide()
        rows.setMinimumSectionSize(1)
        self.lines = 1.0
        """The height of a row, in lines of text."""
        self._widths: dict[int, int] = {}
        self.elastic: int | None = None
        """Where every column has a width, the one that takes any room that is left."""
        columns.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        columns.setHighlightSections(False)
        columns.setMinimumSectionSize(24)
        self.addAction(
            action(
                self,
                "Save table as CSV…",
                lambda: export_file(self, "Save table", name, {"csv": "CSV table"}, self._writer()),
            )
        )
        self._fit_text()
        self.setProperty("exportable", True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def widen(self, column: int, letters: int = 11) -> None:
        """Give one column a fixed width, in which its words fit."""
        self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Interactive)
        self._widths[column] = letters
        self._fit_text()

    def _fit_text(self) -> None:
        self.verticalHeader().setDefaultSectionSize(int(self.lines * self.fontMetrics().height()) + 4)
        for column, letters in self._widths.items():
            self.setColumnWidth(column, letters * self.fontMetrics().averageCharWidth() + 10)
        if self.elastic is not None and (spare := self.viewport().width() - self.horizontalHeader().length()) > 0:
            self.setColumnWidth(self.elastic, self.columnWidth(self.elastic) + spare)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_text()
        if event.oldSize().height() != event.size().height():
            self.scrollTo(self.currentIndex())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit_text()

    def show_paged(self, count: int, fetch: Callable[[int, int], Rows]) -> None:
        """``fetch(first, count)`` runs on another thread."""
        self.pages.reset(count, fetch, {})

    def show_rows(self, rows: Rows) -> None:
        pages = {band.start // _PAGE: rows[band] for band in slices(len(rows), _PAGE)}
        self.pages.reset(len(rows), lambda first, count: rows[first : first + count], pages)

    def _writer(self) -> Callable[[Path], None]:
        from attractorlab.core.files.writers import table_csv

        headers, count, fetch = self.pages.headers, self.pages.count, self.pages.fetch

        def rows() -> Iterator[Sequence[Any]]:
            for band in slices(count, 4096):
                report("Writing the table", band.start / count)
                yield from fetch(band.start, band.stop - band.start)

        return lambda path: write_atomically(path, table_csv(headers, rows()).encode("utf-8-sig"))
