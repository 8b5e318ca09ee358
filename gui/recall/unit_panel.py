"""The inspector of one unit."""

from PySide6.QtGui import QPalette, QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.paged_table import PagedTable
from attractorlab.gui.widgets.parts import button, column, described, label, row, scrolling


class UnitPanel(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session.player.frame_changed)
        self._session = session
        self._title, self._sum = label(bold=True, wrap=True), described(label(wrap=True), "Net input")
        self._decision, self._energy = described(label(wrap=True), "Decision"), label(wrap=True)
        self._follow = button(
            "Follow the run", lambda: session.player.select(None), "Inspect whichever unit was updated last"
        )
        self._hint = label("Right-click any unit to inspect it.", wrap=True)
        self._hint.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self._terms = PagedTable("Terms of the net input", ("from", "y", "w", "y × w"))
        for place, letters in enumerate((8, 8, 7, 11)):
            self._terms.widen(place, letters)
        self._terms.elastic = 0
        self._terms.pages.digits = 2
        words = scrolling(
            column(self._title, self._sum, self._decision, self._energy, None, self._hint, row(self._follow, None))
        )
        self._box = row((words, 4), (self._terms, 5), margin=5)
        self.setLayout(self._box)

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self.width() > 34 * self.fontMetrics().height()
        self._box.setDirection(QBoxLayout.Direction.LeftToRight if wide else QBoxLayout.Direction.TopToBottom)

    def redraw(self) -> None:
        player = self._session.player
        account = player.frame and player.frame.account
        self._follow.setVisible(player.selected is not None)
        self._hint.setVisible(player.selected is None)
        if account or self._session.solver.problem:
            texts = (
                (account.title, account.sum, account.decision, account.energy)
                if account
                else ("There is no net to inspect.", "", "", "")
            )
            for widget, text in zip((self._title, self._sum, self._decision, self._energy), texts, strict=True):
                widget.setText(text)
            self._terms.show_rows(account.terms if account else ())
