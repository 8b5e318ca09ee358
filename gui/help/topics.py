"""Which page of the manual explains what is on screen. A topic is a page's name, perhaps with "#" and a heading."""

from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QDockWidget, QWidget

from attractorlab.gui.widgets.lazy import LazyTabs
from attractorlab.gui.widgets.parts import action

if TYPE_CHECKING:
    from attractorlab.gui.help.window import HelpWindow

_Widget = TypeVar("_Widget", bound=QWidget)
_PROPERTY = "help_topic"
HELP_KEY = QKeySequence.StandardKey.HelpContents

PAGE_TOPICS = {
    "Recall": "tour",
    "Learning": "window#the-learning-page",
    "Basins": "window#the-basins-page",
    "Experiments": "experiments",
    "Solve": "solving",
    "Check": "checking",
}
"""By the title of each page of the window."""

TAB_TOPICS = {
    "Trace": "window#the-panels",
    "Weights": "ideas#storing-is-setting-the-weights",
    "Cross-talk": "failures#cross-talk",
    "Breakpoints": "debugging#stop-where-it-goes-wrong",
    "Reason": "debugging",
    "Overlaps": "window#the-plots",
    "Raster": "window#the-plots",
    "Twin run": "window#the-plots",
    "Compare rules": "learning",
    "All cues": "solving#try-several-cues",
    "My code": "checking#check-python-code",
}
"""The tabs for which there is a better place than their page's. Of two that are open, the earlier here counts."""

_open: list["HelpWindow"] = []
"""The one window of the manual, once it has been asked for. It has no parent to keep it."""


def explained_by(widget: _Widget, topic: str) -> _Widget:
    """Name the manual's page for a window, a dialog or a panel, and return the widget.

    A window of its own also gets the Help key, since the main menu's does not reach it. Call this once the widget has
    its parent, as in ``explained_by(self, "marking")`` at the end of its constructor.
    """
    widget.setProperty(_PROPERTY, topic)
    if widget.isWindow() and not isinstance(widget, QDockWidget):
        widget.addAction(action(widget, "Help", lambda: show_help(topic), HELP_KEY))
    return widget


def topic_on_screen(pages: LazyTabs) -> str:
    """The topic for the main window that has these pages.

    A named panel that has the keyboard comes first. Next is a tab with a topic of its own, and then the page. But the
    first page is where a lab or a lesson takes place, so there such a panel counts as soon as it is open.
    """
    window = pages.window()
    panels = [each for each in window.findChildren(QWidget) if each.isVisible() and each.property(_PROPERTY)]
    focus = QApplication.focusWidget() or window.focusWidget()
    for panel in panels:
        if focus is not None and (panel is focus or panel.isAncestorOf(focus)):
            return str(panel.property(_PROPERTY))
    docked = [panel for panel in panels if isinstance(panel, QDockWidget) or not panel.isWindow()]
    if docked and pages.currentIndex() == 0:
        return str(docked[0].property(_PROPERTY))
    tabs = {each.current for each in pages.part(pages.current).findChildren(LazyTabs) if each.isVisible()}
    return next((topic for tab, topic in TAB_TOPICS.items() if tab in tabs), PAGE_TOPICS[pages.current])


def show_help(topic: str = "") -> "HelpWindow":
    """Bring the manual to the front, at this topic. Without one it stays where it was, or opens at the contents."""
    from attractorlab.gui.help.window import HelpWindow  # not needed for the launch

    if not _open:
        _open.append(HelpWindow())
    (window,) = _open
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    if topic or not window.view.page:
        window.end_search()
        window.open_topic(topic or "index")
    window.raise_()
    window.activateWindow()
    return window


def close_help() -> None:
    """Close the manual's window, if there is one, and let go of it."""
    while _open:
        window = _open.pop()
        window.close()
        window.deleteLater()
