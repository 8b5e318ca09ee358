"""Present: the whole screen, larger text, and nothing but the page."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMainWindow

from attractorlab.gui.appearance import Appearance
from attractorlab.gui.widgets.icons import with_icon
from attractorlab.gui.widgets.parts import action

_LINES_ON_SCREEN = 37
"""So many lines of text fill a screen's height when they can be read from the back of a hall."""


class Presenting(QObject):
    changed = Signal(bool)

    def __init__(self, window: QMainWindow, appearance: Appearance) -> None:
        super().__init__(window)
        self._window, self._appearance = window, appearance
        self.command = action(self, "&Present", self._follow_command, "F11", "Fill the screen, for a lecture")
        with_icon(self.command, "presentation").setCheckable(True)
        self._escape = QShortcut(QKeySequence(Qt.Key.Key_Escape), window)
        self._escape.activated.connect(self.leave)
        self._escape.setEnabled(False)
        self._usual = window.windowState(), appearance.notches

    def leave(self) -> None:
        if self.command.isChecked():
            self.command.trigger()

    def _follow_command(self) -> None:
        window, appearance, presenting = self._window, self._appearance, self.command.isChecked()
        if presenting:
            appearance.remember_layout()
        self._escape.setEnabled(presenting)
        window.menuBar().setHidden(presenting)
        self.changed.emit(presenting)
        if presenting:
            self._usual = window.windowState(), appearance.notches
            window.addActions(window.menuBar().actions())  # the menus' keys would go with their bar
            window.showFullScreen()
            screen = window.screen().size()
            appearance.fit_lines(min(screen.height(), screen.width() * 9 / 16) / _LINES_ON_SCREEN)
        else:
            for menu in window.menuBar().actions():
                window.removeAction(menu)
            appearance.set_text_size(self._usual[1])
            window.setWindowState(self._usual[0])
