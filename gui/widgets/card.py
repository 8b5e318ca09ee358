"""The panels of which a page is made. Any of them can take the whole page."""

from PySide6.QtWidgets import QBoxLayout, QFrame, QSplitter, QWidget

from attractorlab.gui.widgets.icons import with_icon
from attractorlab.gui.widgets.lazy import LazyTabs
from attractorlab.gui.widgets.parts import Item, action, column, icon_tool


def conceal(widget: QWidget, reason: str, concealed: bool) -> None:
    """Hide a widget for as long as there is any reason to."""
    reasons = {*(widget.property("concealed") or ())} - {reason} | ({reason} if concealed else set())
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

    @classmethod
    def of_tabs(cls, tabs: LazyTabs) -> "Card":
        """With the button that maximises it beside the tabs."""
        card = cls()
        card.setLayout(column(tabs, margin=3))
        tabs.setCornerWidget(icon_tool(card.maximise))
        return card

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
