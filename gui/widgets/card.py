"""The panels of which a page is made. Any of them can take the whole page."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QSplitter, QWidget

from attractorlab.gui.widgets.icons import with_icon
from attractorlab.gui.widgets.lazy import LazyTabs
from attractorlab.gui.widgets.parts import Item, action, column, combo, icon_tool, let_shrink, offer, panel, row

_TAB_PADDING = 13


def conceal(widget: QWidget, reason: str, concealed: bool) -> None:
    """Hide a widget for as long as there is any reason to."""
    reasons = set(widget.property("concealed") or ())
    reasons = reasons | {reason} if concealed else reasons - {reason}
    widget.setProperty("concealed", list(reasons))
    widget.setHidden(bool(reasons))


class Card(QFrame):
    def __init__(self, *items: Item, corner: QBoxLayout | None = None) -> None:
        """``corner`` is the row among the items at whose end the button that maximises it stands."""
        super().__init__()
        self.maximise = action(self, "Maximise", self._follow_action, tip="Give this panel the whole page, or go back")
        with_icon(self.maximise, "arrow-expand", "faint").setCheckable(True)
        if items:
            self.setLayout(column(*items, margin=6))
        if corner is not None:
            corner.addWidget(icon_tool(self.maximise))

    def set_maximised(self, maximised: bool) -> None:
        """As its button would."""
        if self.maximise.isChecked() != maximised:
            self.maximise.trigger()

    def _follow_action(self) -> None:
        maximised = self.maximise.isChecked()
        with_icon(self.maximise, "arrow-collapse" if maximised else "arrow-expand", "faint")
        part: QWidget = self
        while isinstance(splitter := part.parentWidget(), QSplitter):
            for index in range(splitter.count()):
                if (other := splitter.widget(index)) is not part and other is not None:
                    conceal(other, "maximised", maximised)
            part = splitter


class TabCard(Card):
    """A card of tabs. Where their titles do not fit side by side, a list takes their place."""

    def __init__(self, tabs: LazyTabs, *above: Item) -> None:
        super().__init__()
        self._tabs, self._corner = tabs, icon_tool(self.maximise)
        self._list = combo(f"{tabs.accessibleName()}: what to show", {}, tabs.open)
        let_shrink(self._list)
        self._heading = panel(row((self._list, 1), icon_tool(self.maximise), margin=2))
        tabs.setCornerWidget(self._corner)
        self.setLayout(column(*above, self._heading, (tabs, 1), margin=3))
        self._heading.hide()
        for signal in (tabs.currentChanged, tabs.offers_changed):
            signal.connect(self._fit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def _fit(self) -> None:
        tabs = self._tabs
        shown = {title: tabs.tabText(place) for place, title in enumerate(tabs.titles) if tabs.isTabVisible(place)}
        offer(self._list, shown, tabs.current)
        needed = sum(self.fontMetrics().horizontalAdvance(text) + _TAB_PADDING for text in shown.values())
        crowded = needed + self._corner.sizeHint().width() + _TAB_PADDING > self.width()
        self._heading.setVisible(crowded)
        for part in (tabs.tabBar(), self._corner):
            part.setHidden(crowded)
