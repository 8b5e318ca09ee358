"""The energy over a slice through two or three memories, with the run drawn on it."""

from functools import partial

from attractorlab.core.analysis.landscape import Landscape, landscape
from attractorlab.core.arrays import Floats
from attractorlab.core.figures.figure import Chart
from attractorlab.core.views.basin_figures import landscape_chart
from attractorlab.core.views.shelf_search import MOST_IN_A_MENU
from attractorlab.core.wording import number
from attractorlab.gui.controllers.analysis import Analysis
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.busy import BusyBar
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.parts import column, combo, label, offer, row
from attractorlab.gui.widgets.plot import Plot


class LandscapeView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session.solver.solution_changed)
        self._session, self._analysis = session, Analysis(self)
        self._projection = Analysis(self)
        self._through = [
            combo(f"{which} memory", {}, lambda _: self.redraw()) for which in ("First", "Second", "Third")
        ]
        for box in self._through:
            box.setMaximumWidth(110)
        self.plot, self._caption = Plot("Energy landscape", keyed=False), label(wrap=True)
        self.setLayout(
            column(
                row("Through", *self._through, None),
                BusyBar(self._analysis.worker, self._analysis.drop),
                (self.plot, 1),
                self._caption,
                margin=4,
            )
        )

    def redraw(self) -> None:
        solution = self._session.solver.solution
        self._projection.drop()
        self.plot.show_chart(Chart())
        self._caption.setText(self._session.solver.problem)
        if self._session.solver.current is None:  # a new cue alone leaves the slice as it is
            self._analysis.drop()
        if solution is None:
            return
        names = list(solution.net.memories.names[:MOST_IN_A_MENU])
        for place, box in enumerate(self._through):
            options = {name: name for name in names} | ({"": "no third"} if place == 2 else {})
            usual = names[place] if place < min(2, len(names)) else ""
            offer(box, options, box.currentData() if box.currentData() in options else usual)
        patterns = [names.index(name) for box in self._through if (name := box.currentData())]
        self._analysis.ask(
            (solution.vector_field, patterns),
            lambda: landscape(solution.net, patterns, solution.held),
            lambda land: self._projection.ask(
                (land, solution), lambda: land.path_of(solution.run), partial(self._draw, land)
            ),
            lambda error: self._caption.setText(str(error)),
        )

    def _draw(self, land: Landscape, path: Floats) -> None:
        self.plot.show_chart(landscape_chart(land, path))
        low, high = land.energies.min(), land.energies.max()
        self._caption.setText(
            f"Dark is low: E runs from {number(low, 5)} to {number(high, 5)}. "
            "Each point is a real state, and the run is projected onto the slice."
        )
