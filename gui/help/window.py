"""The manual's window: contents and search beside the page, with Back and Forward."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QMargins, QPoint, QRect, QSize, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from attractorlab.core.wording import counted
from attractorlab.gui.help.contents import INDEX, page_text, parts
from attractorlab.gui.help.lists import ContentsList, HitList
from attractorlab.gui.help.page_view import PageView
from attractorlab.gui.help.search import Hit, SearchIndex, SearchWords
from attractorlab.gui.widgets.card import Card
from attractorlab.gui.widgets.icons import draw_icons, with_icon
from attractorlab.gui.widgets.parts import (
    Notice,
    action,
    column,
    described,
    enable,
    icon_tool,
    label,
    row,
    split,
    styled,
)
from attractorlab.gui.widgets.style import style_sheet
from attractorlab.gui.widgets.theme import theme

_LINES_ABOVE_A_HIT = 3
_NARROWEST, _WIDEST, _TALLEST = 48, 76, 50
"""The window's first size, in heights of a line."""
_FRAME = QMargins(6, 36, 6, 10)
"""The room for the frame that the system draws."""


def place_on(screen: QRect, line: int) -> QRect:
    """Where the window opens: in the right half of the screen, since the grid that it explains is in the left."""
    room = screen.marginsRemoved(_FRAME)
    width = min(max(room.width() // 2, _NARROWEST * line), _WIDEST * line)
    size = QSize(width, _TALLEST * line).boundedTo(room.size())
    return QRect(room.topRight() - QPoint(size.width() - 1, 0), size)


class _Visit(NamedTuple):
    page: str
    scrolled: int


class HelpWindow(QWidget):
    """It has no parent, so that it can go behind the main window, and so that no dialog of that window blocks it."""

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._parts, self._colours = parts(), theme()
        self._earlier: list[_Visit] = []
        self._later: list[_Visit] = []
        self.view, self._contents, self._hits = PageView(), ContentsList(self._parts), HitList()
        self._search = described(QLineEdit(placeholderText="Search", clearButtonEnabled=True), "Search the manual")
        self._count, self._notice = described(styled(label(wrap=True), "faint"), "Number of hits"), Notice()
        self._add_commands()
        top = row(icon_tool(self._back), icon_tool(self._forward), (self._search, 1))
        side = Card(top, self._count, (self._contents, 1), (self._hits, 1))
        body = split(Qt.Orientation.Horizontal, (side, 0), (Card(self._notice, (self.view, 1)), 1))
        self.setLayout(column(body, margin=6))
        self._contents.chosen.connect(self.open_topic)
        self._hits.chosen.connect(self._open_hit)
        self._search.textChanged.connect(self._find)
        self._search.returnPressed.connect(self._hits.step)
        self.view.anchorClicked.connect(self._follow_link)
        self._find("")
        self.setStyleSheet(style_sheet(self._colours))
        line = self.fontMetrics().height()
        self.setGeometry(place_on(self.screen().availableGeometry(), line))
        contents_width = min(18 * line, round(0.3 * self.width()))
        body.setSizes([contents_width, self.width() - contents_width])

    def _add_commands(self) -> None:
        keys = QKeySequence.StandardKey
        self._back = action(self, "Back", partial(self._retrace, self._earlier, self._later), keys.Back)
        self._forward = action(self, "Forward", partial(self._retrace, self._later, self._earlier), keys.Forward)
        self.addActions(
            [
                with_icon(self._back, "arrow-left"),
                with_icon(self._forward, "arrow-right"),
                action(self, "Search", self.begin_search, keys.Find),
                action(self, "Next hit", self._hits.step, keys.FindNext),
                action(self, "Leave", self._leave, "Esc"),
                action(self, "Close", self.close, "Ctrl+W"),
            ]
        )

    def open_topic(self, topic: str) -> None:
        """Go to a page, as in "tour", or to one of its headings, as in "debugging#breakpoints".

        If the manual has no such page, the window says so, and stays where it is or else shows the contents.
        """
        page, _, anchor = topic.partition("#")
        if page_text(page) is None:
            if not self.view.page:
                self.open_topic(INDEX)
            self._notice.say(f"This copy of the manual has no page called “{page}”.")
            return
        with self._going_to(page):
            self.view.scroll_to(self.view.block_of(anchor))

    def begin_search(self) -> None:
        """Put the keyboard in the search box."""
        self._search.setFocus()
        self._search.selectAll()

    def end_search(self) -> None:
        """Bring the contents back, and give the keyboard to the page."""
        self._search.clear()
        self.view.setFocus()

    @property
    def _here(self) -> _Visit:
        return _Visit(self.view.page, self.view.verticalScrollBar().value())

    @contextmanager
    def _going_to(self, page: str) -> Iterator[None]:
        """The body scrolls to the place. Back then returns to where the reader was, unless that is the same."""
        left = self._here
        self.view.show_page(page)
        yield
        if left.page and left != self._here:
            self._earlier.append(left)
            self._later.clear()
        self._show_where()

    def _retrace(self, source: list[_Visit], other: list[_Visit]) -> None:
        other.append(self._here)
        page, scrolled = source.pop()
        self.view.show_page(page)
        self.view.verticalScrollBar().setValue(scrolled)
        self._show_where()

    def _show_where(self) -> None:
        self._notice.say()
        self._contents.follow(self.view.page)
        self.setWindowTitle(f"{self.view.document().begin().text()} – Attractor Lab Help")
        enable(self._back, unless="" if self._earlier else "There is no earlier page")
        enable(self._forward, unless="" if self._later else "There is no later page")

    def _follow_link(self, link: QUrl) -> None:
        if link.scheme() in ("http", "https"):
            QDesktopServices.openUrl(link)
        else:
            self.open_topic(f"{link.path().removesuffix('.md') or self.view.page}#{link.fragment()}")

    @cached_property
    def _index(self) -> SearchIndex:
        return SearchIndex(page for part in self._parts for page in part.pages)

    def _find(self, text: str) -> None:
        query = SearchWords(text)
        hits = self._index.find(query) if query.words else []
        self._hits.show_hits(hits)
        self._count.setText(
            f"Found in {counted(len(hits), 'section')}. Enter goes to the next."
            if hits
            else "No section has all of these words. Try fewer, or others."
        )
        self._contents.setHidden(bool(query.words))
        for part in (self._count, self._hits):
            part.setVisible(bool(query.words))
        self.view.mark(query)

    def _open_hit(self, hit: Hit) -> None:
        with self._going_to(hit.page):
            self.view.scroll_to(hit.block, _LINES_ABOVE_A_HIT)

    def _leave(self) -> None:
        if self._search.text():
            self.end_search()
        else:
            self.close()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        commands = {Qt.MouseButton.BackButton: self._back, Qt.MouseButton.ForwardButton: self._forward}
        if command := commands.get(event.button()):
            command.trigger()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and vars(self).get("_colours", theme()) is not theme():
            self._colours = theme()
            self.setStyleSheet(style_sheet(self._colours))
            draw_icons(self)
