"""The inspector of one unit."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from attractorlab.core.arrays import Floats, Shape
from attractorlab.core.figures.figure import MatrixChart
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.recall.bars import Bars
from attractorlab.gui.widgets.exportable import make_exportable
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.paged_table import PagedTable
from attractorlab.gui.widgets.parts import button, column, described, label, panel, row, scrolling, styled
from attractorlab.gui.widgets.pictures import signed_image
from attractorlab.gui.widgets.theme import theme


class _WeightMap(QWidget):
    """A unit's weights, each at the place of the unit that it comes from."""

    def __init__(self) -> None:
        super().__init__(toolTip="Orange weights are positive, and blue ones negative. The unit itself is outlined.")
        make_exportable(self, "The unit's weights", self._figure)
        self._shown: tuple[Floats, Shape, int | None] | None = None

    def minimumSizeHint(self) -> QSize:
        return QSize(50, 50)

    def show_weights(self, weights: Floats, shape: Shape, own: int | None) -> None:
        self._shown = weights, shape, own
        self.update()

    def _figure(self) -> MatrixChart | None:
        if self._shown is None:
            return None
        weights, shape, _ = self._shown
        rows, columns = ([str(place + 1) for place in range(side)] for side in shape)
        return MatrixChart(weights.reshape(shape), rows, columns, "", "row of the sending unit", "its column")

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown is None:
            return
        weights, (rows, columns), own = self._shown
        cell = min((self.width() - 2) / columns, (self.height() - 2) / rows)
        area, stride = QRectF(1, 1, columns * cell, rows * cell), max(1, int(1 / max(cell, 0.01)))
        with QPainter(self) as painter:
            painter.drawImage(area, signed_image(weights.reshape(rows, columns)[::stride, ::stride]))
            painter.setPen(QColor(theme().unknown))
            painter.drawRect(area)
            if own is not None:
                painter.setPen(QPen(QColor(theme().ink), 2))
                painter.drawRect(QRectF(1 + own % columns * cell, 1 + own // columns * cell, cell, cell))


class UnitPanel(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session.player.frame_changed)
        self._session = session
        self._title, self._sum = label(bold=True, wrap=True), described(label(wrap=True), "Net input")
        self._decision, self._energy = described(label(wrap=True), "Decision"), label(wrap=True)
        self._follow = button(
            "Follow the run", lambda: session.player.select(None), "Inspect whichever unit was updated last"
        )
        self.setToolTip("Right-click any unit to inspect it.")
        self._terms = PagedTable("Terms of the net input", ("from", "y", "w", "y × w"))
        self._terms.pages.digits, self._terms.pages.decimals = 2, 2
        self._terms.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        for place, letters in enumerate((9, 7, 7, 7)):
            self._terms.widen(place, letters)
        self._terms.elastic = 0
        self._terms.setMinimumHeight(4 * self.fontMetrics().height())
        self._votes, self._map = Bars("Each memory's vote"), _WeightMap()
        self._votes_part, self._map_part = (
            panel(column(styled(label(title), "faint"), (part, 1)))
            for title, part in (("Each memory's vote", self._votes), ("Its weights", self._map))
        )
        middle = row((self._votes_part, 4), (self._terms, 8), (self._map_part, 2))
        middle.setSpacing(10)
        body = column(
            row((self._title, 1), self._follow), (middle, 1), self._sum, self._decision, self._energy, margin=5
        )
        body.setSpacing(2)
        self.setLayout(column(scrolling(body)))

    def redraw(self) -> None:
        player = self._session.player
        self._follow.setVisible(player.selected is not None)
        if (frame := player.frame) is None:
            if player.blank:
                self._title.setText("There is no net to inspect." if self._session.solver.problem else "")
                for part in (self._sum, self._decision, self._energy, self._votes_part, self._terms, self._map_part):
                    part.hide()
            return
        account, scene = frame.account, frame.solution.scene
        texts = account.title, account.sum, account.decision, account.energy
        for widget, text in zip((self._title, self._sum, self._decision, self._energy), texts, strict=True):
            widget.setText(text)
            widget.setVisible(bool(text))
        self._votes_part.setVisible(bool(account.votes))
        self._terms.setVisible(not account.votes)
        if account.votes:
            self._votes.show_parts(account.votes, summed=False)
        else:
            self._terms.show_rows(account.terms)
        mapped = account.weight_map if frame.working is None else None
        self._map_part.setVisible(mapped is not None)
        if mapped:
            layer, weights = mapped
            self._map.show_weights(weights, scene.shapes[layer], account.unit if scene.layer_count == 1 else None)
