"""Lays the Recall page out."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QHideEvent, QPalette
from PySide6.QtWidgets import QWidget

from attractorlab.gui.controllers.session import Session
from attractorlab.gui.recall.board import Board
from attractorlab.gui.recall.breakpoints_panel import BreakpointsPanel
from attractorlab.gui.recall.companion import Companion
from attractorlab.gui.recall.hidden_panel import HiddenPanel
from attractorlab.gui.recall.run_plots import EnergyPlot, OverlapPlot, RasterPlot, TwinPlot
from attractorlab.gui.recall.shares_panel import SharesPanel
from attractorlab.gui.recall.timeline import Timeline
from attractorlab.gui.recall.trace_panel import TracePanel
from attractorlab.gui.recall.transport import Transport
from attractorlab.gui.recall.unit_panel import UnitPanel
from attractorlab.gui.recall.weights_panel import WeightsPanel
from attractorlab.gui.recall.why_panel import WhyPanel
from attractorlab.gui.widgets.lazy import LazyTabs
from attractorlab.gui.widgets.parts import column, configured, described, label, split

_PLOTS = {"Energy": EnergyPlot, "Overlaps": OverlapPlot, "Raster": RasterPlot, "Twin run": TwinPlot}
_PANELS = {
    "Unit": UnitPanel,
    "Weights": WeightsPanel,
    "Hidden": HiddenPanel,
    "Softmax": SharesPanel,
    "Trace": TracePanel,
    "Breakpoints": BreakpointsPanel,
    "Why?": WhyPanel,
}


class RecallPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.transport, self.board = Transport(session), Board(session, Companion(session))
        self._note = described(label(wrap=True), "About this example")
        tint = QPalette()
        tint.setColor(QPalette.ColorRole.Window, QColor(86, 180, 233, 40))
        configured(self._note, palette=tint, autoFillBackground=True, margin=3)
        self.plots = LazyTabs("Plots", {title: partial(view, session) for title, view in _PLOTS.items()})
        self.panels = LazyTabs("Inspector", {title: partial(view, session) for title, view in _PANELS.items()})
        self.timeline = Timeline(session)
        side = split(Qt.Orientation.Vertical, (self.plots, 9), (self.panels, 11), name="inspector")
        body = split(Qt.Orientation.Horizontal, (self.board, 1), (side, 1), name="recall")
        self.setLayout(column(self.transport, self._note, (body, 1), self.timeline, margin=5))
        session.solver.solution_changed.connect(self._refresh)
        session.requests.explanation.connect(self._explain)
        self.plots.offer("Twin run", False)
        self.panels.offer("Hidden", False)
        self.panels.offer("Softmax", False)
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._session.player.pause()

    def _refresh(self) -> None:
        scene, solution = self._session.scene, self._session.solver.solution
        self._note.setText(scene.note)
        self._note.setVisible(bool(scene.note))
        if solution:
            self.plots.offer("Twin run", solution.twin is not None)
            self.plots.offer("Overlaps", bool(scene.stored))
            self.panels.offer("Softmax", solution.weighs_memories)
            self.panels.offer("Hidden", solution.has_hidden)

    def _explain(self, place: int | None) -> None:
        self._session.requests.page.emit("Recall")
        panel = self.panels.open("Why?")
        assert isinstance(panel, WhyPanel)
        panel.explain(place)
