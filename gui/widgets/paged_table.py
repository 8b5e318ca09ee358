"""A table of any length, which can be saved as CSV."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from attractorlab.core.files.atomic import write_atomically
from attractorlab.core.progress import report, slices
from attractorlab.gui.controllers.paged_rows import PAGE, PagedRows, Rows
from attractorlab.gui.widgets.exportable import offer_numbers
from attractorlab.gui.widgets.exporting import export_file
from attractorlab.gui.widgets.parts import action, configured

if TYPE_CHECKING:
    from attractorlab.core.typesetting.copying import Copied


class PagedTable(QTableView):
    """A cell is a number, text, None, or something that a delegate draws and whose ``str`` goes into a CSV."""

    def __init__(self, name: str, headers: Sequence[str]) -> None:
        super().__init__()
        configured(
            self, accessibleName=name, showGrid=False, alternatingRowColors=True, wordWrap=False, tabKeyNavigation=False
        )
        self.pages = PagedRows(self, headers)
        self.setModel(self.pages)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        rows, columns = self.verticalHeader(), self.horizontalHeader()
        rows.hide()
        rows.setMinimumSectionSize(1)
        self.column_names: list[str] = []
        """For a CSV file, where they differ from the headings on show."""
        self.lines = 1.0
        """The height of a row, in lines of text."""
        self._widths: dict[int, int] = {}
        self.elastic: int | None = None
        """Where every column has a width, the one that takes any room that is left."""
        columns.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        columns.setHighlightSections(False)
        columns.setMinimumSectionSize(24)
        self.addAction(action(self, "Save table as CSV…", self._save))
        self._fit_text()
        self.pages.dataChanged.connect(self._fit_numbers)
        offer_numbers(self, self._numbers)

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

    def _fit_numbers(self) -> None:
        """Widen any column of a fixed width in which a number on show would be cut short."""
        if not self.isVisible():
            return
        metrics, first = self.fontMetrics(), max(0, self.rowAt(0))
        rows = range(first, min(self.pages.rowCount(), first + 1 + self.height() // metrics.height()))
        for column, letters in list(self._widths.items()):
            cells = (self.pages.index(row, column) for row in rows)
            texts = [cell.data() for cell in cells if isinstance(cell.data(Qt.ItemDataRole.UserRole), int | float)]
            needed = 1 + max(map(metrics.horizontalAdvance, texts), default=0) // metrics.averageCharWidth()
            if needed >= letters:
                self.widen(column, needed + 1)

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
        pages = {band.start // PAGE: rows[band] for band in slices(len(rows), PAGE)}
        self.pages.reset(len(rows), lambda first, count: rows[first : first + count], pages)

    def _contents(self) -> tuple[Sequence[str], int, Callable[[int, int], Rows]]:
        """As they are now, since the table may change while another thread lists them."""
        return self.column_names or self.pages.headers, self.pages.count, self.pages.fetch

    def _numbers(self) -> "Callable[[], Copied]":
        from attractorlab.core.typesetting.copying import Copied, require_copyable

        headers, count, fetch = self._contents()

        def listed() -> Copied:
            require_copyable(count, len(headers))
            return Copied(list(_all_rows(count, fetch)), headers)

        return listed

    def _save(self) -> None:
        from attractorlab.core.files.writers import table_csv

        headers, count, fetch = self._contents()

        def write(path: Path) -> None:
            write_atomically(path, table_csv(headers, _all_rows(count, fetch)).encode("utf-8-sig"))

        export_file(self, "Save table", self.accessibleName(), {"csv": "CSV table"}, write)


def _all_rows(count: int, fetch: Callable[[int, int], Rows]) -> Iterator[Sequence[Any]]:
    for band in slices(count, 4096):
        report("Listing the table", band.start / count)
        yield from fetch(band.start, band.stop - band.start)
