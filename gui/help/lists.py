"""The two lists beside the page: the contents, and the hits of a search."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import (
    QFrame,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from attractorlab.gui.controllers.paged_rows import Index
from attractorlab.gui.help.contents import INDEX, Part
from attractorlab.gui.help.search import Hit
from attractorlab.gui.widgets.parts import configured
from attractorlab.gui.widgets.theme import theme

_DETAIL = Qt.ItemDataRole.UserRole
"""A page's name in the contents, and among the hits the ``Hit``."""
_PADDING = 4


class _Rows(QStyledItemDelegate):
    """Draws plain text alone, so that no word of a search is ever read as markup."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            focused = option.state & QStyle.StateFlag.State_HasFocus
            painter.setPen(QColor(theme().blue) if focused else QColor(Qt.GlobalColor.transparent))
            painter.setBrush(QColor(theme().tint(theme().blue, 0.18)))
            painter.drawRoundedRect(option.rect.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
        self.write(painter, option, index)
        painter.restore()

    def write(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        is_part, font = not index.data(_DETAIL), QFont(option.font)
        font.setBold(is_part)
        room = option.rect.adjusted(_PADDING if is_part else 3 * _PADDING, 0, -_PADDING, -_PADDING // 2)
        painter.setFont(font)
        painter.setPen(QColor(theme().faint if is_part else theme().ink))
        text = QFontMetrics(font).elidedText(index.data(), Qt.TextElideMode.ElideRight, room.width())
        painter.drawText(room, Qt.AlignmentFlag.AlignBottom, text)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, option.fontMetrics.height() + (_PADDING + 1 if index.data(_DETAIL) else 3 * _PADDING + 1))


class _HitRows(_Rows):
    def write(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        room, font = option.rect.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING), QFont(option.font)
        hit: Hit = index.data(_DETAIL)
        for number, text in enumerate(reversed(hit.path)):
            font.setBold(number == 0)
            painter.setFont(font)
            painter.setPen(QColor(theme().ink if number == 0 else theme().blue))
            painter.drawText(room, 0, QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, room.width()))
            room.setTop(room.top() + option.fontMetrics.height())
        painter.setFont(option.font)
        painter.setPen(QColor(theme().faint))
        excerpt = option.fontMetrics.elidedText(hit.excerpt, Qt.TextElideMode.ElideRight, round(1.7 * room.width()))
        painter.setClipRect(room)
        painter.drawText(room, Qt.TextFlag.TextWordWrap, excerpt)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, (len(index.data(_DETAIL).path) + 2) * option.fontMetrics.height() + 2 * _PADDING + 2)


def _plain(view: QListWidget, name: str, rows: _Rows) -> None:
    configured(view, accessibleName=name, frameShape=QFrame.Shape.NoFrame, itemDelegate=rows)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)


class ContentsList(QListWidget):
    """The pages, under the titles of their parts."""

    chosen = Signal(str)
    """The name of the page that the user has picked."""

    def __init__(self, parts: Sequence[Part]) -> None:
        super().__init__()
        _plain(self, "Contents", _Rows(self))
        self._items: dict[str, QListWidgetItem] = {}
        self._add(INDEX, "All pages")
        for part in parts:
            QListWidgetItem(part.title, self).setFlags(Qt.ItemFlag.NoItemFlags)
            for page, title in part.pages.items():
                self._add(page, title)
        self.currentItemChanged.connect(self._choose)

    def _choose(self, item: QListWidgetItem | None) -> None:
        if item is not None:
            self.chosen.emit(item.data(_DETAIL))

    def _add(self, page: str, title: str) -> None:
        self._items[page] = QListWidgetItem(title, self)
        self._items[page].setData(_DETAIL, page)

    def follow(self, page: str) -> None:
        """Mark this page as the one on show."""
        with QSignalBlocker(self):
            self.setCurrentRow(self.row(self._items[page]) if page in self._items else -1)
        self.viewport().update()


class HitList(QListWidget):
    """Each hit with its section, its page and some of its text."""

    chosen = Signal(object)
    """The ``Hit`` that the user has picked."""

    def __init__(self) -> None:
        super().__init__()
        _plain(self, "Search results", _HitRows(self))
        self.currentRowChanged.connect(self._choose)
        self.itemClicked.connect(lambda item: self._choose(self.row(item)))  # the reader may have moved on from it

    def show_hits(self, hits: Sequence[Hit]) -> None:
        """List these, with none of them picked."""
        with QSignalBlocker(self):
            self.clear()
        for hit in hits:
            QListWidgetItem(" › ".join(hit.path), self).setData(_DETAIL, hit)  # the text is for screen readers

    def step(self) -> None:
        """Pick the next hit, or after the last one the first."""
        if self.count():
            self.setCurrentRow((self.currentRow() + 1) % self.count())
            self._choose(self.currentRow())

    def _choose(self, row: int) -> None:
        if row >= 0:
            self.chosen.emit(self.item(row).data(_DETAIL))
