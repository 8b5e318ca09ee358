"""Views that do no work while nobody can see them."""

from collections.abc import Callable, Mapping
from importlib import import_module

from PySide6.QtCore import QEvent, QTimer, Signal, SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from attractorlab.gui.widgets.parts import column, configured, panel
from attractorlab.gui.widgets.theme import changes_the_look


class View(QWidget):
    """Redraws when any of its signals fires or the theme changes, or, if hidden then, when it is next shown."""

    def __init__(self, *signals: SignalInstance) -> None:
        super().__init__()
        self._stale = True
        self._restyled = QTimer(self, singleShot=True)  # a new look comes as several events, and needs one redraw
        self._restyled.timeout.connect(self.invalidate)
        for signal in signals:
            signal.connect(self.invalidate)

    def redraw(self) -> None:
        raise NotImplementedError

    def invalidate(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.redraw()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self.invalidate()

    def changeEvent(self, event: QEvent) -> None:
        if changes_the_look(event):
            self._restyled.start()


def later(path: str, *arguments: object) -> Callable[[], QWidget]:
    """A maker of the widget at "module:Class" within the gui, whose module is loaded only when it is called."""
    module, name = path.split(":")
    return lambda: getattr(import_module(f"attractorlab.gui.{module}"), name)(*arguments)


class LazyTabs(QTabWidget):
    """Builds each tab when it is first wanted, which keeps the launch short."""

    opened = Signal()
    """By ``open``, and not by a click."""

    offers_changed = Signal()
    _sizes: object = None

    def __init__(self, name: str, makers: Mapping[str, Callable[[], QWidget]], *, at_once: bool = True) -> None:
        """Unless it is wanted ``at_once``, even the first tab waits for ``make_current``."""
        super().__init__()
        configured(self, usesScrollButtons=True, accessibleName=name)
        self._makers, self._made = makers, dict[str, QWidget]()
        self._holders = {title: column() for title in makers}
        for title, holder in self._holders.items():
            self.addTab(panel(holder), title)
        self.currentChanged.connect(self.make_current)
        if at_once:
            self.make_current()

    def event(self, event: QEvent) -> bool:
        # Any label's new text asks for a layout, and a tab widget answers by repainting everything in it.
        if event.type() == QEvent.Type.LayoutRequest:
            before, self._sizes = self._sizes, (self.minimumSizeHint(), self.tabBar().sizeHint())
            if before == self._sizes:
                return True
        return super().event(event)

    @property
    def titles(self) -> list[str]:
        return list(self._makers)

    @property
    def current(self) -> str:
        return self.titles[self.currentIndex()]

    def make_current(self) -> None:
        self.part(self.current)

    def part(self, title: str) -> QWidget:
        if title not in self._made:
            self._made[title] = self._makers[title]()
            self._holders[title].addWidget(self._made[title])
            self._made[title].show()
        return self._made[title]

    def open(self, title: str) -> QWidget:
        self.offer(title, True)
        self.setCurrentIndex(self.titles.index(title))
        self.opened.emit()
        return self.part(title)

    def offer(self, title: str, offered: bool) -> None:
        index = self.titles.index(title)
        if not offered and self.currentIndex() == index:
            self.setCurrentIndex(
                next(other for other in range(self.count()) if other != index and self.isTabVisible(other))
            )
        if self.isTabVisible(index) != offered:
            self.setTabVisible(index, offered)
            self.offers_changed.emit()
