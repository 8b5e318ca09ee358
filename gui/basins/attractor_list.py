"""The table of attractors, with all the states of the one that is selected."""

import math
from functools import cache, partial

from PySide6.QtCore import QModelIndex, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from attractorlab.core.arrays import Array, Shape
from attractorlab.core.figures.figure import Portrait, grids_of
from attractorlab.core.runs.identity import Kind
from attractorlab.core.views.attractor_search import (
    COLUMNS,
    AttractorPicture,
    AttractorSearch,
    attractor_rows,
    attractor_sheet,
)
from attractorlab.gui.controllers.analysis import Analysis
from attractorlab.gui.controllers.attractor_finder import AttractorFinder
from attractorlab.gui.controllers.paged_rows import MOST_ROWS, Index
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.busy import BusyBar
from attractorlab.gui.widgets.figure_dialog import FigureDialog
from attractorlab.gui.widgets.film_strip import FilmStrip
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.paged_table import PagedTable
from attractorlab.gui.widgets.parts import Notice, button, column, combo, enable, label, row
from attractorlab.gui.widgets.pictures import draw_thumbnails, layer_images
from attractorlab.gui.widgets.subjects import Described

_KINDS = {"": "All kinds"} | {kind.value: kind.value.capitalize() for kind in Kind}
_MOST_THUMBNAILS = 16
_ENERGY, _BASIN, _SHARE, _TRANSIENT = map(list(COLUMNS).index, ("energy", "basin", "share, %", "transient"))


class _Thumbnails(QStyledItemDelegate):
    shapes: tuple[Shape, ...] = ()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        shown: AttractorPicture | None = index.data(Qt.ItemDataRole.UserRole)
        if shown is None:
            return
        area = QRectF(option.rect).adjusted(3, 3, -3, -3)
        if len(shown.states) > _MOST_THUMBNAILS:
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, f"{len(shown.states):,} states")
            return
        images = [layer_images(state, self.shapes) for state in shown.states]
        across = _pictures_across(len(images), is_flat=images[0][0].width() > 2 * images[0][0].height())
        width, height = area.width() / across, area.height() / math.ceil(len(images) / across)
        for place, state in enumerate(images):
            down, along = divmod(place, across)
            room = QRectF(area.left() + along * width, area.top() + down * height, width - 3, height - 2)
            draw_thumbnails(painter, room, state)


def _pictures_across(count: int, *, is_flat: bool) -> int:
    if is_flat and count <= 4:
        return 1
    if count <= 3:
        return count
    return math.ceil(count / 2) if count <= 8 else 6


class AttractorList(View):
    def __init__(self, session: Session, finder: AttractorFinder) -> None:
        super().__init__(finder.changed)
        self._session, self._finder, self._analysis = session, finder, Analysis(self)
        self._listed: tuple[AttractorSearch, Array] | None = None
        self._kind = combo("Kind to list", _KINDS, lambda _: self.redraw())
        self._count, self._notice = label(), Notice()
        self.table = PagedTable("Attractors", list(COLUMNS))
        self._strip, self._thumbnails = FilmStrip("The attractor's states"), _Thumbnails(self)
        self.table.setItemDelegateForColumn(0, self._thumbnails)
        self.table.lines = 2.4
        self.table.setWordWrap(True)
        self.table.elastic = 1
        header = self.table.horizontalHeader()
        header.moveSection(_SHARE, 2)  # the share matters most, so it stays in view in a narrow window
        header.setSortIndicatorShown(True)
        header.setSortIndicator(_SHARE, Qt.SortOrder.DescendingOrder)
        header.sortIndicatorChanged.connect(self.invalidate)
        self._open = button("Open on Recall", self._open_chosen, "Make this attractor the cue. A double click does too")
        self._save = button("Save figure…", self._save_sheet, "A picture of each listed attractor, for a report")
        session.solver.released.connect(self._clear)
        self.table.activated.connect(self._open_chosen)
        self.table.selectionModel().currentRowChanged.connect(self._show_states)
        self.table.pages.dataChanged.connect(self._show_states)
        self.heading = row(self._kind, self._count, None, self._open)
        self.setLayout(
            column(
                self.heading,
                BusyBar(self._analysis.worker, self._analysis.drop),
                (self.table, 1),
                self._notice,
                row((self._strip, 1), self._save),
            )
        )

    def show_all(self) -> None:
        """List every kind, largest share first."""
        self._kind.setCurrentIndex(0)
        self.table.horizontalHeader().setSortIndicator(_SHARE, Qt.SortOrder.DescendingOrder)

    def redraw(self) -> None:
        found, header = self._finder.search, self.table.horizontalHeader()
        enable(self._open, "Select an attractor first")
        if found is None:
            self._clear()
            return
        if not (self._listed and self._listed[0].scene.has_net_of(found.scene)):
            self._kind.setCurrentIndex(0)  # a filter left from another net would hide its attractors
        sort = list(COLUMNS.values())[header.sortIndicatorSection()] or "weights"
        descending, kind = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder, self._kind.currentData()
        work = partial(found.table.arranged, sort, descending, Kind(kind) if kind else None)
        self._analysis.ask((found, sort, descending, kind), work, partial(self._list, found))

    def _clear(self) -> None:
        self._analysis.drop()
        self._listed = None
        self.table.show_rows([])
        self._count.clear()
        self._strip.hide()
        self._save.hide()

    def _list(self, found: AttractorSearch, order: Array) -> None:
        self._listed, self._thumbnails.shapes = (found, order), found.scene.shapes[: found.scene.layer_count]
        self.table.setColumnHidden(_ENERGY, not found.has_energy)
        self.table.setColumnHidden(_BASIN, not found.table.counted)
        self.table.setColumnHidden(_TRANSIENT, found.table.transients is None)
        energy, share = 13 if sum(found.scene.sizes) > 30 else 8, 18 if found.table.sampled else 10
        for place, letters in enumerate((9, 17, 6, energy, 7, share, 9)):
            self.table.widen(place, letters)
        self.table.show_paged(len(order), partial(attractor_rows, found.table, order))
        self._count.setText(
            f"{len(order):,} listed" if len(order) <= MOST_ROWS else f"the first {MOST_ROWS:,} of {len(order):,}"
        )
        self.table.setCurrentIndex(self.table.pages.index(0, 0))
        self._show_states()

    def _show_states(self) -> None:
        index: QModelIndex = self.table.currentIndex().siblingAtColumn(0)
        shown: AttractorPicture | None = index.data(Qt.ItemDataRole.UserRole)
        shapes = self._thumbnails.shapes
        enable(self._open, "" if index.isValid() else "Select an attractor first")
        if shown:
            binary = [self._session.scene.coding_of(layer) == "binary" for layer in range(2)]
            self._strip.show_pictures(
                len(shown.states),
                lambda at: Portrait(
                    grids_of(shown.states[at], shapes), f"{at + 1:,} of {len(shown.states):,}", "", binary
                ),
            )
        for part in (self._strip, self._save):
            part.setVisible(shown is not None)

    def _save_sheet(self) -> None:
        if self._listed:
            sheet = Described(cache(partial(attractor_sheet, *self._listed)))
            FigureDialog(self, "Attractors", lambda: sheet).open()

    def _open_chosen(self) -> None:
        if self._listed and (index := self.table.currentIndex()).isValid():
            found, order = self._listed
            with self._notice.catching():
                state = found.table.first_states(order[index.row() : index.row() + 1])[0]
                self._session.open_on_recall("Open an attractor", found.opened(self._session.scene, state), play=True)
