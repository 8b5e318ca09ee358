"""The stretch of a warm run over which its overlaps are averaged."""

from dataclasses import replace
from functools import partial

import pyqtgraph as pg
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from attractorlab.core.arrays import Floats, largest
from attractorlab.core.views.solution import Solution
from attractorlab.core.wording import number
from attractorlab.gui.controllers.analysis import Analysis
from attractorlab.gui.widgets.parts import MOST_IN_A_SPIN_BOX, column, described, label, row, set_quietly, spin
from attractorlab.gui.widgets.plot import Plot, pen
from attractorlab.gui.widgets.theme import theme

_MOST_NAMED = 3


class Stretch(QWidget):
    """Its ends can be typed, or dragged on the plot."""

    def __init__(self) -> None:
        super().__init__()
        self._first, self._last = spin("Average from", 0, 0, 0), spin("Average to", 0, 0, 0)
        self._means, self._analysis = described(label(wrap=True), "Mean overlaps"), Analysis(self)
        self._solution: Solution | None = None
        self._plot: Plot | None = None
        self._band = pg.LinearRegionItem()
        self._band.setZValue(-10)
        self._band.sigRegionChangeFinished.connect(lambda: self._choose(*map(round, self._band.getRegion())))
        self._first.valueChanged.connect(lambda first: self._choose(first, max(first, self._last.value())))
        self._last.valueChanged.connect(lambda last: self._choose(min(last, self._first.value()), last))
        self.setLayout(column(row("Mean from", (self._first, 1), "to", (self._last, 1)), self._means))
        self.hide()

    def lay_over(self, plot: Plot, solution: Solution) -> None:
        """A run of another length starts with its second half."""
        steps, before, self._solution = min(solution.run.steps, MOST_IN_A_SPIN_BOX), self._solution, solution
        self.setVisible(solution.run.log.plan.warm)
        if self.isHidden():
            self._analysis.drop()
            return
        same_length = before is not None and self._last.maximum() == steps
        ends = (self._first.value(), self._last.value()) if same_length else (steps // 2, steps)
        for box in (self._first, self._last):
            set_quietly(box, 0)
            box.setMaximum(steps)
        self._band.setBrush(pg.mkBrush(theme().tint(theme().blue, 0.1)))
        self._band.setHoverBrush(pg.mkBrush(theme().tint(theme().blue, 0.18)))
        for line in self._band.lines:
            line.setPen(pen(theme().faint, 1))
        self._plot = plot
        plot.addItem(self._band, ignoreBounds=True)
        self._choose(*ends)

    def forget(self) -> None:
        """Let go of the run."""
        self._solution = None

    def _choose(self, first: int, last: int) -> None:
        set_quietly(self._first, first)
        set_quietly(self._last, last)
        ends = self._first.value(), self._last.value()
        with QSignalBlocker(self._band):
            self._band.setRegion(ends)
        if solution := self._solution:
            self._analysis.ask(
                (solution, ends), partial(solution.run.overlaps_over, *ends), partial(self._show, solution)
            )

    def _show(self, solution: Solution, means: Floats) -> None:
        """The memory that was cued comes first, and then those that overlap most."""
        names, patterns = solution.net.memories.names, largest(abs(means), _MOST_NAMED).tolist()
        if patterns:
            patterns = list(dict.fromkeys([solution.nearest_to_cue, *patterns]))[:_MOST_NAMED]
        words = ", ".join(f"{number(round(means[each], 3))} with “{names[each][:12]}”" for each in patterns)
        self._means.setText(f"Mean overlap: {words}")
        if self._plot:  # a saved figure says it too
            stretch = f"from step {self._first.value():,} to {self._last.value():,}"
            self._plot.chart = replace(self._plot.chart, title=f"Mean overlap {stretch}: {words}")
