"""The pages, and the way to any view on them."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QToolButton

from attractorlab.gui.controllers.session import Session
from attractorlab.gui.recall.page import RecallPage
from attractorlab.gui.widgets.card import Card
from attractorlab.gui.widgets.exporting import tell
from attractorlab.gui.widgets.lazy import LazyTabs, later
from attractorlab.gui.widgets.parts import embolden, panel, row

_LATER_PAGES = {
    "Learning": "learning.page:LearningPage",
    "Basins": "basins.page:BasinsPage",
    "Experiments": "experiments.page:ExperimentsPage",
    "Solve": "solving.page:SolvePage",
    "Check": "checking.page:CheckPage",
}
"""Each is imported when it is first opened."""


class Pages(LazyTabs):
    def __init__(self, session: Session, recall: RecallPage) -> None:
        others = {title: later(path, session) for title, path in _LATER_PAGES.items()}
        super().__init__("Pages", {"Recall": lambda: recall, **others})
        self.setObjectName("pages")
        embolden(self.tabBar())
        self.setTabToolTip(self.titles.index("Solve"), "Type or paste a textbook problem, and get its worked solution")
        self.setTabToolTip(self.titles.index("Check"), "Check my work: find the mistake in your own program")
        self._session, self._recall, self._indent = session, recall, row()
        self.setCornerWidget(panel(self._indent), Qt.Corner.TopLeftCorner)
        session.requests.page.connect(self.open)
        session.requests.view.connect(self._show_view)
        session.document.changed.connect(self._offer_pages)

    def indent_tabs(self, pixels: int) -> None:
        """Leave room before the tabs, so that they stay under the mouse when the sidebar goes."""
        self._indent.setContentsMargins(pixels, 0, 0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_corner_tools()
        super().resizeEvent(event)

    def _fit_corner_tools(self) -> None:
        """Where the row is too short, as beside a lab sheet, the tools in its corner give up their words in turn."""
        if (corner := self.cornerWidget()) is None:
            return
        tools = corner.findChildren(QToolButton)
        for each in tools:
            each.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        for each in reversed(tools):
            if self.tabBar().sizeHint().width() + corner.sizeHint().width() > self.width() - self.tabBar().x():
                each.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)

    def open_if_offered(self, title: str) -> None:
        """A page that has nothing to show for the present net stays shut."""
        if self.isTabVisible(self.titles.index(title)):
            self.open(title)
        else:
            tell(self, f"The {title} page has nothing to show for this net.")

    def _offer_pages(self) -> None:
        scene = self._session.scene
        self.offer("Learning", scene.model_class.stores_patterns)
        self.offer("Basins", not scene.grey or (scene.model_class.stores_patterns and scene.units.bounded))

    def _show_view(self, titles: Sequence[str]) -> None:
        """Open a page, and the tabs on it with these titles. "Maximised" gives the last of them the whole page."""
        self._recall.reset_views()
        page = self.open(next((title for title in titles if title in self.titles), "Recall"))
        for card in self.findChildren(Card):
            card.set_maximised(False)
        opened = [(title, tabs) for title in titles for tabs in page.findChildren(LazyTabs) if title in tabs.titles]
        for title, tabs in opened:
            tabs.open(title)
        if "Maximised" in titles and opened and isinstance(holder := opened[-1][1].parentWidget(), Card):
            holder.set_maximised(True)
