"""Lays the Recall page out."""

from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from attractorlab.core.views.cross_talk_table import has_cross_talk
from attractorlab.core.views.stage import StageKind
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.recall.banner import Banner
from attractorlab.gui.recall.transport import Transport
from attractorlab.gui.stage.stage import Stage
from attractorlab.gui.widgets.card import Card, TabCard, conceal
from attractorlab.gui.widgets.lazy import LazyTabs, later
from attractorlab.gui.widgets.parts import column, described, label, split

if TYPE_CHECKING:
    from attractorlab.gui.recall.why_panel import WhyPanel

_PLOTS = {"Energy": "EnergyPlot", "Overlaps": "OverlapPlot", "Raster": "RasterPlot", "Twin run": "TwinPlot"}
_PANELS = {
    "Unit": "recall.unit_panel:UnitPanel",
    "Trace": "recall.trace_panel:TracePanel",
    "Weights": "recall.weights_panel:WeightsPanel",
    "Cross-talk": "recall.cross_talk_panel:CrossTalkPanel",
    "Breakpoints": "recall.breakpoints_panel:BreakpointsPanel",
    "Reason": "recall.why_panel:WhyPanel",
}


class RecallPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.transport, self.stage = Transport(session), Stage(session)
        self.board = self.stage.board
        self._note = described(label(wrap=True), "About this example")
        self._note.setContentsMargins(6, 4, 6, 0)
        plots = {title: later(f"recall.run_plots:{name}", session) for title, name in _PLOTS.items()}
        self.plots = LazyTabs("Plots", plots, at_once=False)
        self.panels = LazyTabs("Inspector", {title: later(path, session) for title, path in _PANELS.items()})
        self._cards = {tabs: TabCard(tabs) for tabs in (self.plots, self.panels)}
        self._presenting, self._featured = False, self.plots
        side = split(
            Qt.Orientation.Vertical, (self._cards[self.plots], 10), (self._cards[self.panels], 11), name="inspector"
        )
        self._usual_sizes: list[int] = []
        self._body = split(Qt.Orientation.Horizontal, (self.stage, 13), (side, 7), name="stage")
        self.setLayout(column(self._note, (self._body, 1), Card(Banner(session), self.transport)))
        session.solver.solution_changed.connect(self._refresh)
        session.requests.explanation.connect(self._explain)
        self.stage.kind_changed.connect(self._suit_the_stage)
        for tabs in self._cards:
            tabs.opened.connect(partial(self._feature, tabs))
        self.plots.offer("Twin run", False)
        self.panels.offer("Reason", False)
        self._refresh()

    def present(self, presenting: bool) -> None:
        """Keep one panel beside the stage, or both again."""
        self._presenting = presenting
        if presenting:
            self._usual_sizes = self._body.sizes()
        self.transport.present(presenting)
        self.stage.present(presenting)
        self._body.setSizes([7000, 3000] if presenting else self._usual_sizes)
        self._feature(self._featured)

    def reset_views(self) -> None:
        """Go back to the energy plot, and to the inspector that suits the stage."""
        self.panels.offer("Reason", False)
        self._show_usual_panel()
        self.plots.open("Energy")

    def _feature(self, featured: LazyTabs) -> None:
        self._featured = featured
        for tabs, card in self._cards.items():
            if tabs is not featured:
                card.set_maximised(False)
            conceal(card, "presenting", self._presenting and tabs is not featured)
        if featured is self.panels:
            self.stage.set_maximised(False)

    def hideEvent(self, event: QHideEvent) -> None:
        self._session.player.pause()

    def _suit_the_stage(self) -> None:
        if self.stage.kind and self.panels.current in ("Unit", "Trace") and self._featured is self.plots:
            self._show_usual_panel()

    def _show_usual_panel(self) -> None:
        """The stage of a small net works the unit out itself."""
        title = "Trace" if self.stage.kind is StageKind.SMALL else "Unit"
        self.panels.setCurrentIndex(self.panels.titles.index(title))

    def _refresh(self) -> None:
        scene, solution = self._session.scene, self._session.solver.solution
        self._note.setText(scene.note)
        self._note.setVisible(bool(scene.note))
        if solution:
            self.plots.setTabText(0, "Energy" if solution.has_energy else "Changes")
            self.plots.offers_changed.emit()
            self.plots.offer("Twin run", solution.twin is not None)
            self.plots.offer("Overlaps", bool(len(solution.net.memories)))
            self.panels.offer("Cross-talk", has_cross_talk(solution.net))

    def _explain(self, place: int | None) -> None:
        self._session.requests.page.emit("Recall")
        cast("WhyPanel", self.panels.open("Reason")).explain(place)
