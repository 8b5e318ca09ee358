"""The size of the text, the theme, and the layout that is remembered from one launch to the next."""

from functools import partial

from PySide6.QtCore import QByteArray, QObject
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QMainWindow, QSplitter

from attractorlab.gui.controllers.filing import preferences
from attractorlab.gui.widgets.parts import action

_GROWTH = 1.15
_SMALLEST, _LARGEST = -2, 6


def dark_palette() -> QPalette:
    """For desktops that tell Qt nothing of their theme."""
    palette = QPalette(QColor("#353942"), QColor("#2a2d34"))
    roles = QPalette.ColorRole
    colours = {
        roles.Base: "#1d2026",
        roles.AlternateBase: "#262a31",
        roles.Highlight: "#2a6fa8",
        roles.PlaceholderText: "#969ca8",
    }
    for role, colour in (colours | {roles.Link: "#56b4e9", roles.HighlightedText: "#ffffff"}).items():
        palette.setColor(role, QColor(colour))
    for role in (roles.WindowText, roles.Text, roles.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor("#7c828e"))
    return palette


class Appearance(QObject):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window, self._notches, self._usual_font = window, 0, QApplication.font()
        larger = action(
            self, "&Larger text", lambda: self._set_text_size(self._notches + 1), "Ctrl++", "For a projector"
        )
        larger.setShortcuts(["Ctrl++", "Ctrl+="])  # type: ignore[list-item]
        self.commands = [
            larger,
            action(self, "&Smaller text", lambda: self._set_text_size(self._notches - 1), "Ctrl+-"),
            action(self, "&Usual text size", partial(self._set_text_size, 0), "Ctrl+0"),
            action(
                self,
                "Switch light and &dark",
                self._switch_theme,
                tip="Until the next launch, which follows the system again",
            ),
        ]

    def _set_text_size(self, notches: int) -> None:
        self._notches, font = max(_SMALLEST, min(_LARGEST, notches)), QApplication.font()
        font.setPointSizeF(self._usual_font.pointSizeF() * _GROWTH**self._notches)
        QApplication.setFont(font)

    def _switch_theme(self) -> None:
        dark = QApplication.palette().window().color().lightness() < 128
        QApplication.setPalette(QPalette(QColor("#efefef"), QColor("#efefef")) if dark else dark_palette())

    def _splitters(self) -> dict[str, QSplitter]:
        named = self._window.findChildren(QSplitter)
        return {f"splitters/{splitter.objectName()}": splitter for splitter in named if splitter.objectName()}

    def restore_layout(self) -> None:
        kept = preferences()
        for name, restore in {
            "geometry": self._window.restoreGeometry,
            **{name: part.restoreState for name, part in self._splitters().items()},
        }.items():
            if isinstance(state := kept.value(name), QByteArray):
                restore(state)

    def remember_layout(self) -> None:
        kept = preferences()
        kept.setValue("geometry", self._window.saveGeometry())
        for name, splitter in self._splitters().items():
            kept.setValue(name, splitter.saveState())
