"""Plots of the run against its steps, each with a cursor on the step that is on show."""

from typing import Any
from weakref import ref

import numpy as np
import pyqtgraph as pg

from attractorlab.core.arrays import Array
from attractorlab.core.figures.figure import Chart, Curve
from attractorlab.core.runs.run_figures import raster_chart
from attractorlab.core.views.frame import Frame
from attractorlab.core.views.solution import NUDGE, Solution
from attractorlab.core.views.solution_figures import energy_of, overlaps_of, twin_charts
from attractorlab.core.views.stage import StageKind
from attractorlab.core.wording import number
from attractorlab.gui.controllers.analysis import Analysis
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.recall.stretch import Stretch
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.parts import column, label
from attractorlab.gui.widgets.plot import Plot, pen
from attractorlab.gui.widgets.theme import theme


class RunPlot(View):
    """Curves are drawn as far as the run has been watched, so that they do not give the ending away."""

    def __init__(self, session: Session, *names: str) -> None:
        super().__init__(session.player.frame_changed)
        self._session, self.plots, self.caption = session, [Plot(name) for name in names], label(wrap=True)
        self.parts = column(*((plot, 1) for plot in self.plots), self.caption, margin=3)
        self.setLayout(self.parts)
        self._drawn: tuple[ref[Solution], object] | None = None
        """Weak, so that a hidden plot does not keep an old net alive."""
        self._growing: list[tuple[Any, Array, Array]] = []
        self._cursors: list[Any] = []
        self._furthest = -1

    def draw(self, solution: Solution) -> None:
        raise NotImplementedError

    def describe(self, frame: Frame) -> str:
        raise NotImplementedError

    def follow(self, frame: Frame) -> None:
        """Move whatever marks the step on show, besides the cursor."""

    def grow(self, plot: Plot, chart: Chart) -> None:
        """Show a chart whose curves grow with the run."""
        items, growing = plot.show_chart(chart), chart.curves
        self._growing += [
            (item, each.x, each.y)
            for item, each in zip(items, chart.layers, strict=True)
            if isinstance(each, Curve) and each in growing
        ]
        curves = [each for each in chart.layers if isinstance(each, Curve) and len(each.x)]
        last = max((each.x[-1] for each in curves), default=1)
        low, high = chart.y_range or (
            min((each.y.min() for each in curves), default=0),
            max((each.y.max() for each in curves), default=1),
        )
        is_flat = high - low < 1e-9 * max(1, abs(high))
        margin = max(1, abs(high) / 100) if is_flat else 0  # enough for the ticks' labels to differ
        plot.setRange(xRange=(0, max(last, 1)), yRange=(low - margin, high + margin), padding=0.04)

    def redraw(self) -> None:
        frame = self._session.player.frame
        if frame is None:
            if self._session.player.blank:
                self._drawn = None
                self.caption.setText("There is no run to plot." if self._session.solver.problem else "")
                for plot in self.plots:
                    plot.show_chart(Chart())
            return
        if self._drawn != (ref(frame.solution), theme()):
            self._drawn, self._growing, self._furthest = (ref(frame.solution), theme()), [], -1
            self.draw(frame.solution)
            self._cursors = [self._add_cursor(plot) for plot in self.plots]
        if frame.step > self._furthest:
            self._furthest = frame.step
            for item, steps, values in self._growing:
                count = int(np.searchsorted(steps, frame.step, side="right"))
                x, y = steps[:count], values[:count]
                if count and x[-1] < frame.step:  # the last value holds up to the cursor
                    x, y = np.append(x, frame.step), np.append(y, y[-1])
                item.setData(x, y)
        for cursor in self._cursors:
            cursor.setPos(frame.step)
        self.follow(frame)
        self.caption.setText(self.describe(frame))

    def _add_cursor(self, plot: Plot) -> Any:
        cursor = pg.InfiniteLine(0, pen=pen(theme().orange), hoverPen=pen(theme().orange, 4), movable=True)
        cursor.sigDragged.connect(lambda: self._session.player.go_to(round(cursor.value())))
        plot.addItem(cursor, ignoreBounds=True)
        return cursor


class EnergyPlot(RunPlot):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Energy")

    def draw(self, solution: Solution) -> None:
        self.grow(self.plots[0], energy_of(solution))
        self._now = pg.ScatterPlotItem(size=9, pen=None, brush=theme().blue)
        self.plots[0].addItem(self._now, ignoreBounds=True)

    def follow(self, frame: Frame) -> None:
        self._now.setData([frame.step], [frame.height])

    def describe(self, frame: Frame) -> str:
        if not frame.solution.has_energy:
            return f"This net has no energy. Change in this step: {number(frame.height, 3)}."
        warmth = f" at T = {number(frame.temperature, 3)}" if frame.temperature > 0 else ""
        return f"{frame.solution.height_symbol} = {number(round(frame.height, 10), 8)}{warmth}"


class OverlapPlot(RunPlot):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Overlaps")
        self._stretch = Stretch()
        self.parts.addWidget(self._stretch)
        session.solver.released.connect(self._stretch.forget)

    def draw(self, solution: Solution) -> None:
        self.plots[0].legend.setColumnCount(2 if len(solution.curves) > 5 else 1)
        self.grow(self.plots[0], overlaps_of(solution))
        self._stretch.lay_over(self.plots[0], solution)
        self.caption.setVisible(self._stretch.isHidden())

    def describe(self, frame: Frame) -> str:
        names, curves = frame.solution.net.memories.names, frame.solution.curves
        values = "   ".join(
            f"{names[pattern][:12]}:\u00a0{frame.overlaps[pattern]:.2f}".replace("-", "−") for pattern in curves
        )
        if len(curves) < len(names):
            return f"{values}   (the nearest {len(curves)} of {len(names):,})"
        return values or "There are no memories to overlap with."


class RasterPlot(RunPlot):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Raster")
        self._analysis = Analysis(self)

    def draw(self, solution: Solution) -> None:
        self.plots[0].show_chart(Chart("step", "unit", counts="xy", y_down=True))
        self._analysis.ask(solution, lambda: raster_chart(solution.run.log, solution.net.memories), self._show)

    def _show(self, chart: Chart) -> None:
        (image,) = self.plots[0].add_layers(chart.layers)
        self.plots[0].setRange(image.mapRectToParent(image.boundingRect()), padding=0)

    def describe(self, frame: Frame) -> str:
        laps = " The cycle is drawn for two more laps." if frame.solution.lap else ""
        return f"Each row is a unit over time.{laps}"


class TwinPlot(RunPlot):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Twin runs", "Distance between the twin runs")

    def draw(self, solution: Solution) -> None:
        if twin := solution.twin:
            self.plots[0].setHidden(solution.stage is StageKind.TWINS)  # the stage then shows both runs
            for plot, chart in zip(self.plots, twin_charts(twin), strict=True):
                self.grow(plot, chart)

    def describe(self, frame: Frame) -> str:
        twin, text = frame.solution.twin, f"The cues differ by {NUDGE:f}."
        if twin is None or twin.lyapunov is None:
            return text
        meaning = (
            "chaotic" if twin.lyapunov > 0.01 else "nearby runs close in" if twin.lyapunov < -0.01 else "about zero"
        )
        return f"{text} Largest Lyapunov exponent ≈ {number(twin.lyapunov, 2)} a step: {meaning}."
