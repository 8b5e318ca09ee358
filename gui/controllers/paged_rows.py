"""The rows of a table of any length, worked out off the UI thread as they come into view."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from attractorlab.core.wording import number
from attractorlab.gui.controllers.worker import Worker

Rows = Sequence[Sequence[Any]]
Index = QModelIndex | QPersistentModelIndex
MOST_ROWS = 2**24
"""Qt counts a table's height in 32-bit pixels."""
PAGE = 48
_MOST_PAGES = 64
_TOP = QModelIndex()
_ROLES = frozenset(map(int, (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole, Qt.ItemDataRole.UserRole)))
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class PagedRows(QAbstractTableModel):
    def __init__(self, parent: QObject, headers: Sequence[str]) -> None:
        super().__init__(parent)
        self.headers, self.count, self.digits, self.decimals = list(headers), 0, 5, 10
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
        is_heading = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.headers[section] if is_heading else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in _ROLES:
            return None
        page, place = divmod(index.row(), PAGE)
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
        if numeric:
            return number(round(value, self.decimals), self.digits)
        return value if isinstance(value, str) else None

    def _fetch_next(self) -> None:
        if self._wanted and not self._worker.busy:
            page, fetch = list(self._wanted)[-1], self.fetch
            self._worker.start(lambda: fetch(page * PAGE, PAGE), lambda rows: self._take(page, rows))

    def _take(self, page: int, rows: Rows) -> None:
        if len(self._pages) >= _MOST_PAGES:
            del self._pages[next(iter(self._pages))]
        self._pages[page] = rows
        self._wanted.clear()  # whatever is still in view asks again as it is repainted
        self._announce()
