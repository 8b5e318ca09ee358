"""The size of the text, the theme, and the layout that is remembered from one launch to the next."""

import math
from functools import partial

from PySide6.QtCore import QByteArray, QObject, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics
from PySide6.QtWidgets import QApplication, QMainWindow, QSplitter, QWidget

from attractorlab.core.figures.palette import DARK, LIGHT, Theme
from attractorlab.gui.controllers.user_data import preferences
from attractorlab.gui.widgets.icons import draw_icons
from attractorlab.gui.widgets.keys import key_name
from attractorlab.gui.widgets.parts import action, in_proportion
from attractorlab.gui.widgets.style import palette_of, style_sheet
from attractorlab.gui.widgets.theme import theme

_GROWTH = 1.15
_SMALLEST, _LARGEST = -2, 8
_FRAME = QSize(8, 36)
"""What the desktop adds round a window."""


class Appearance(QObject):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window, self.notches, self._usual_font = window, 0, QApplication.font()
        self.commands = [
            action(self, "&Larger text", self._enlarge, "Ctrl++", "For a projector"),
            action(self, "&Smaller text", lambda: self.set_text_size(self.notches - 1), "Ctrl+-"),
            action(self, "&Usual text size", partial(self.set_text_size, 0), "Ctrl+0"),
            action(
                self,
                "Switch light and &dark",
                lambda: self.set_theme(LIGHT if theme() is DARK else DARK),
                tip="Until the next launch, which follows the system again",
            ),
        ]
        # Without this a new size of text would need the whole window to be styled again.
        QApplication.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
        QApplication.setPalette(palette_of(theme()))
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system)

    @property
    def room(self) -> QSize:
        """The largest that the window may be."""
        screen = self._window.screen()
        return screen.size() if self._window.isFullScreen() else screen.availableSize() - _FRAME

    def set_theme(self, colours: Theme) -> None:
        QApplication.setPalette(palette_of(colours))
        self._restyle()
        draw_icons(self._window)

    def set_text_size(self, notches: int) -> None:
        self.notches, font = max(_SMALLEST, min(_LARGEST, notches)), QFont(self._usual_font)
        font.setPointSizeF(font.pointSizeF() * _GROWTH**self.notches)
        QApplication.setFont(font)
        self._window.setFont(font)
        for part in self._window.findChildren(QWidget):
            in_proportion(part)

    def fit_lines(self, height: float) -> None:
        """Take the size of text whose lines are about so many pixels high."""
        self.set_text_size(round(math.log(height / QFontMetrics(self._usual_font).height(), _GROWTH)))

    def _restyle(self) -> None:
        self._window.setStyleSheet(style_sheet(theme()))

    def _follow_system(self, scheme: Qt.ColorScheme) -> None:
        self.set_theme(DARK if scheme is Qt.ColorScheme.Dark else LIGHT)

    def _enlarge(self) -> None:
        """Only as far as the window's contents still fit the screen."""
        needed, room = self._window.minimumSizeHint() * _GROWTH, self.room.expandedTo(self._window.size())
        if needed.boundedTo(room) == needed:
            self.set_text_size(self.notches + 1)
        else:
            advice = f"Present ({key_name('F11')}), or a maximised panel, leaves room for more."
            self._window.statusBar().showMessage(f"This is the largest text that fits the screen. {advice}", 5000)

    def _splitters(self) -> dict[str, QSplitter]:
        named = self._window.findChildren(QSplitter)
        return {f"splitters/{splitter.objectName()}": splitter for splitter in named if splitter.objectName()}

    def restore_layout(self) -> None:
        """Once the window is built: styling it then is quicker than styling each part as it is added."""
        self._restyle()
        kept = preferences()
        if isinstance(geometry := kept.value("geometry"), QByteArray):
            self._window.restoreGeometry(geometry)
        for name, splitter in self._splitters().items():
            if isinstance(state := kept.value(name), QByteArray):
                splitter.restoreState(state)

    def remember_layout(self) -> None:
        kept = preferences()
        kept.setValue("geometry", self._window.saveGeometry())
        for name, splitter in self._splitters().items():
            kept.setValue(name, splitter.saveState())
