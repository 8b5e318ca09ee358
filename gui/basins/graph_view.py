"""The state-transition graph, with the present run traced on it."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox

from attractorlab.core.analysis.census import MOST_STATES_POWER
from attractorlab.core.analysis.graph import Graph
from attractorlab.core.arrays import Array, Floats
from attractorlab.core.figures.figure import Dots
from attractorlab.core.views.attractor_search import METHODS
from attractorlab.core.views.basin_figures import graph_chart, traced_path
from attractorlab.core.wording import counted
from attractorlab.gui.controllers.analysis import Analysis
from attractorlab.gui.controllers.attractor_finder import AttractorFinder
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.parts import Notice, column, configured, enable, label
from attractorlab.gui.widgets.plot import Plot, pen
from attractorlab.gui.widgets.theme import theme


class GraphView(View):
    def __init__(self, session: Session, finder: AttractorFinder) -> None:
        super().__init__(finder.changed, session.solver.solution_changed)
        self._session, self._finder, self._analysis = session, finder, Analysis(self)
        self.plot = Plot("State-transition graph", zoomable=True, keyed=False)
        self._caption, self._notice = label(wrap=True), Notice()
        self._by_energy = configured(QCheckBox("Energy as height"), accessibleName="Energy as height")
        self._by_energy.toggled.connect(self.invalidate)
        self._drawn: object = None
        self._path: list[Any] = []
        self.setLayout(column(self._by_energy, (self.plot, 1), self._caption, self._notice, margin=4))

    def redraw(self) -> None:
        found, solution = self._finder.search, self._session.solver.solution
        graph = found.graph if found else None
        self._analysis.drop()
        enable(
            self._by_energy,
            "" if graph and graph.heights is not None else "This needs a graph of a net that has an energy",
        )
        if self._path:
            self.plot.remove_last(self._path)
        self._path = []
        self.plot.setVisible(graph is not None)
        if graph is None:
            self._caption.setText(
                f"The graph needs every start: choose “{METHODS['census']}”, "
                f"on a net of up to {MOST_STATES_POWER} free units."
            )
            return
        places = graph.heights if self._by_energy.isChecked() and graph.heights is not None else graph.rings
        if self._drawn != (graph, places is graph.rings, theme()):
            self._drawn = graph, places is graph.rings, theme()
            self._draw(graph, places)
        if solution and not self._finder.outdated:
            work = partial(graph.trace, solution.run.log)
            self._analysis.ask((graph, solution), work, partial(self._trace, places))

    def _draw(self, graph: Graph, places: Floats) -> None:
        chart = graph_chart(graph, places)
        items = zip(chart.layers, self.plot.show_chart(chart), strict=True)
        for nodes in [item for layer, item in items if isinstance(layer, Dots)]:
            nodes.opts.update(hoverable=True, hoverPen=pen(theme().ink), tip=lambda x, y, data: _tip(graph, data))
            nodes.sigClicked.connect(lambda _, points: self._make_cue(graph, points[0].data()))
        merged = (
            f"A dot is all of a basin's states at one depth, for the largest {graph.basins.max() + 1} basins. "
            if graph.merged
            else ""
        )
        self._caption.setText(
            f"Squares are attractors, and each dot leads towards one. {merged}"
            "The ringed path is the present run, which may cross basins under another schedule. "
            "Click a node to make it the cue."
        )

    def _trace(self, places: Floats, nodes: Array) -> None:
        self._path = self.plot.add_layers(traced_path(places, nodes))

    def _make_cue(self, graph: Graph, node: int) -> None:
        if found := self._finder.search:
            with self._notice.catching():
                state = graph.census.states(graph.codes[node : node + 1])[0]
                self._session.document.replace(
                    "Take the cue from the graph", found.opened(self._session.scene, state), play=True
                )


def _tip(graph: Graph, node: int) -> str:
    states, sweeps = counted(int(graph.sizes[node]), "state"), counted(int(graph.depths[node]), "sweep")
    return f"{states}, {sweeps} from attractor {graph.basins[node] + 1}"
