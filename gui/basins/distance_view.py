"""For each memory, recall against the cue's distance from it."""

from functools import partial

from attractorlab.core.analysis.sampling import RecallCurves, recall_by_distance
from attractorlab.core.figures.figure import Chart
from attractorlab.core.models.model import Model
from attractorlab.core.scene.building import cold_options
from attractorlab.core.views.basin_figures import MOST_NAMED_CURVES, distance_chart
from attractorlab.gui.controllers.analysis import Analysis
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.busy import BusyBar
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.parts import column, label
from attractorlab.gui.widgets.plot import Plot


def _trials(net: Model) -> int:
    if net.size > 4096:
        return 10
    return 25 if net.dynamics.units.grey else 100  # grey levels take many steps to settle


class DistanceView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session.solver.net_changed)
        self._session, self._analysis = session, Analysis(self)
        self.plot, self._caption = Plot("Recall against distance"), label(wrap=True)
        self.setLayout(
            column(BusyBar(self._analysis.worker, self._analysis.drop), (self.plot, 1), self._caption, margin=4)
        )

    def redraw(self) -> None:
        scene, built = self._session.scene, self._session.solver.current
        self.plot.show_chart(Chart())
        self._caption.setText(self._session.solver.problem)
        if built is None:
            self._analysis.drop()
            return
        net, options = built.net, cold_options(scene)
        trials = _trials(net)
        self._analysis.ask(
            (net, options),
            lambda: recall_by_distance(net, trials, options),
            partial(self._draw, net),
            lambda error: self._caption.setText(str(error)),
        )

    def _draw(self, net: Model, curves: RecallCurves) -> None:
        few = len(curves.shares) <= MOST_NAMED_CURVES
        self.plot.show_chart(distance_chart(curves, net.memories.names))
        if few:  # room for the legend, beside the curves
            self.plot.setXRange(0, 1.25 * curves.distances[-1])
        which = f"the first {len(curves.shares)} memories" if len(curves.shares) < len(net.memories) else "each memory"
        self._caption.setText(
            f"An estimate for {which}: {curves.trials} runs a point, "
            f"at temperature 0 under the Recall page's other options{', with 95% intervals' if few else ''}."
        )
