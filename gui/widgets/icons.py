"""Icons from QtAwesome, in the theme's colours. It is slow to load, so they stay blank until the window is up."""

from functools import cache
from typing import TypeVar

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QIcon, QPixmap
from PySide6.QtWidgets import QAbstractButton

from attractorlab.gui.widgets.theme import theme

_Target = TypeVar("_Target", QAction, QAbstractButton)
_loaded = False


@cache
def _icon(name: str, colour: str, disabled: str) -> QIcon:
    import qtawesome

    icon = QIcon(qtawesome.icon(f"mdi6.{name}", color=colour).pixmap(64))
    icon.addPixmap(qtawesome.icon(f"mdi6.{name}", color=disabled).pixmap(64), QIcon.Mode.Disabled)
    return icon


def icon(name: str, colour: str = "ink") -> QIcon:
    """A Material Design icon, in the theme's colour of that name."""
    if _loaded:
        return _icon(name, getattr(theme(), colour), theme().unknown)
    blank = QPixmap(64, 64)
    blank.fill(Qt.GlobalColor.transparent)
    return QIcon(blank)


def with_icon(target: _Target, name: str, colour: str = "ink") -> _Target:
    """Give it an icon that ``draw_icons`` keeps in the theme's colours."""
    target.setProperty("icon_name", f"{name} {colour}")
    target.setIcon(icon(name, colour))
    if isinstance(target, QAction):
        target.setIconVisibleInMenu(False)
    return target


def draw_icons(window: QObject) -> None:
    """Draw every icon in the window afresh."""
    global _loaded
    _loaded = True
    targets: list[QAction | QAbstractButton] = [*window.findChildren(QAction), *window.findChildren(QAbstractButton)]
    for target in targets:
        if wanted := target.property("icon_name"):
            target.setIcon(icon(*wanted.split()))
