"""Which colours are in force: those of the system's theme, or those of paper while a drawing is exported."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from PySide6.QtCore import QEvent
from PySide6.QtGui import QGuiApplication

from attractorlab.core.figures.palette import DARK, LIGHT, Theme

_on_paper = ContextVar("on paper", default=False)


def theme() -> Theme:
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 and not is_printing() else LIGHT


def changes_the_look(event: QEvent) -> bool:
    """Whether it tells a widget of another theme, or of another size of text."""
    return event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange, QEvent.Type.StyleChange)


def is_printing() -> bool:
    """Whether a widget is being painted for a file, where it leaves out what only the mouse and the keys need."""
    return _on_paper.get()


@contextmanager
def printing() -> Iterator[None]:
    token = _on_paper.set(True)
    try:
        yield
    finally:
        _on_paper.reset(token)
