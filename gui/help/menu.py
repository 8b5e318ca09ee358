"""The Help menu."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from attractorlab.gui.help.topics import HELP_KEY, show_help, topic_on_screen
from attractorlab.gui.widgets.lazy import LazyTabs
from attractorlab.gui.widgets.parts import action


class HelpMenu(QMenu):
    """For the main window that has these ``pages``."""

    def __init__(self, pages: LazyTabs) -> None:
        super().__init__("&Help", pages.window())
        self.setToolTipsVisible(True)
        self._owner = pages.window()
        self.addActions(
            [
                action(self, "&Help on this page", lambda: show_help(topic_on_screen(pages)), HELP_KEY),
                action(self, "&Manual", partial(show_help, "index"), tip="All of its pages"),
                action(self, "&Search the manual…", lambda: show_help().begin_search()),
                action(self, "&Glossary", partial(show_help, "glossary"), tip="What the words mean"),
                action(self, "&Keys", partial(show_help, "window#keys")),
            ]
        )
        self.addSeparator()
        about = action(self, "&About Attractor Lab", self._show_about)
        about.setMenuRole(QAction.MenuRole.AboutRole)
        self.addAction(about)

    def _show_about(self) -> None:
        from attractorlab.gui.help.about import AboutDialog

        AboutDialog(self._owner).open()
