"""Plots of the run against its steps, each with a cursor on the step that is on show."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt

from attractorlab.core.arrays import Array
from attractorlab.core.views.frame import Frame
from attractorlab.core.views.solution import NUDGE, Raster, Solution, raster
from attractorlab.core.views.stage import StageKind
from attractorlab.core.wording import number
from attractorlab.gui.controllers.analysis import Analysis
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.parts import column, label
from attractorlab.gui.widgets.plot import Plot, pen, series_pen
from attractorlab.gui.widgets.theme import ramp, theme

_MOST_THICK_POINTS = 600
_MOST_DOTS = 40


class RunPlot(View):
    """Curves are drawn as far as the run has been watched, so that they do not give the ending away."""

    def __init__(self, session: Session, *names: str) -> None:
        super().__init__(session.player.frame_changed)
        self._session, self.plots, self.caption = session, [Plot(name) for name in names], label(wrap=True)
        self.setLayout(column(*((plot, 1) for plot in self.plots), self.caption, margin=3))
        self._drawn: tuple[Solution, object] | None = None
        self._growing: list[tuple[Any, Array, Array]] = []
        self._cursors: list[Any] = []
        self._furthest = -1

    def draw(self, solution: Solution) -> None:
        raise NotImplementedError

    def describe(self, frame: Frame) -> str:
        raise NotImplementedError

    def follow(self, frame: Frame) -> None:
        """Move whatever marks the step on show, besides the cursor."""

    def grow(self, plot: Plot, steps: Array, values: Array, line: Any, name: str = "") -> None:
        if len(steps) > _MOST_THICK_POINTS:  # thick pens are slow on many points
            line.setWidth(1)
        self._growing.append((plot.curve(steps, values, line, name), steps, values))
        if len(steps) <= _MOST_DOTS and len(steps) == steps[-1] - steps[0] + 1:
            self._growing.append((plot.dots(steps, values, line.color(), 6), steps, values))

    def redraw(self) -> None:
        frame = self._session.player.frame
        if frame is None:
            if self._session.solver.problem:
                self._drawn = None
                self.caption.setText("There is no run to plot.")
                for plot in self.plots:
                    plot.start()
            return
        if self._drawn != (frame.solution, theme()):
            self._drawn, self._growing, self._furthest = (frame.solution, theme()), [], -1
            self.draw(frame.solution)
            self._cursors = [self._add_cursor(plot) for plot in self.plots]
        if frame.step > self._furthest:
            self._furthest = frame.step
            for item, steps, values in self._growing:
                count = int(np.searchsorted(steps, frame.step, side="right"))
                x, y = steps[:count], values[:count]
                if count and isinstance(item, pg.PlotCurveItem):  # the last value holds up to the cursor
                    x, y = np.append(x, frame.step), np.append(y, y[-1])
                item.setData(x, y)
        for cursor in self._cursors:
            cursor.setPos(frame.step)
        self.follow(frame)
        self.caption.setText(self.describe(frame))

    def _add_cursor(self, plot: Plot) -> Any:
        ranges = plot.getViewBox().childrenBounds()
        if ranges[0] and ranges[1] and plot.getViewBox().autoRangeEnabled()[1]:
            (left, right), (low, high) = ranges
            flat = high - low < 1e-9 * max(1, abs(high))
            right = max(right, 1) * (1.5 if plot.has_key else 1)  # room for the legend
            plot.setRange(xRange=(left, right), yRange=(low - flat, high + flat), padding=0.04)
        cursor = pg.InfiniteLine(0, pen=pen(theme().orange), hoverPen=pen(theme().orange, 4), movable=True)
        cursor.sigDragged.connect(lambda: self._session.player.go_to(round(cursor.value())))
        plot.addItem(cursor, ignoreBounds=True)
        return cursor

    def mark_parting(self, plot: Plot, solution: Solution) -> None:
        if solution.parting is not None:
            words = {"position": 0.92, "fill": theme().paper, "color": theme().faint, "anchors": [(0, 0.5), (1, 0.5)]}
            line = pg.InfiniteLine(
                solution.parting,
                pen=pen(theme().faint, 1, Qt.PenStyle.DotLine),
                label=f"they part at {solution.parting:,}",
                labelOpts=words,
            )
            line.setZValue(1)
            plot.addItem(line, ignoreBounds=True)


class EnergyPlot(RunPlot):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Energy")

    def draw(self, solution: Solution) -> None:
        (plot,), series, colours = self.plots, solution.series, theme()
        plot.start("step", solution.height_name, counts="x" if solution.has_energy or solution.scene.grey else "xy")
        if solution.previous_branch:
            plot.curve(
                solution.previous_branch.steps, solution.previous_branch.heights, pen(colours.faint, 1), "earlier run"
            )
            self.mark_parting(plot, solution)
        for index, (name, values) in enumerate(series.terms.items(), 1):
            self.grow(plot, series.steps, values, series_pen(index), name)
        paired = series.step_energies is not None
        self.grow(plot, series.steps, series.heights, pen(colours.blue), "E" * (paired or bool(series.terms)))
        if series.step_energies is not None:
            self.grow(
                plot,
                series.steps[1:],
                series.step_energies,
                pen(colours.green, 2, Qt.PenStyle.DashLine),
                "E of two steps",
            )
        self._now = pg.ScatterPlotItem(size=9, pen=None, brush=colours.blue)
        plot.addItem(self._now, ignoreBounds=True)
        if series.terms and len(series.steps) > 10:  # the first steps' huge penalties would flatten the rest
            shown = np.array([series.heights, *series.terms.values()])[:, 3:]
            plot.setRange(xRange=(0, 2.2 * series.steps[-1]), yRange=(shown.min(), shown.max()), padding=0.04)

    def follow(self, frame: Frame) -> None:
        self._now.setData([frame.step], [frame.height])

    def describe(self, frame: Frame) -> str:
        if frame.solution.has_energy:
            name = frame.solution.height_name.removeprefix("energy ")
            return f"{name} = {number(round(frame.height, 10), 8)}" + f" at T = {number(frame.temperature, 3)}" * (
                frame.temperature > 0
            )
        return f"This net has no energy. Change in this step: {number(frame.height, 3)}."


class OverlapPlot(RunPlot):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Overlaps")

    def draw(self, solution: Solution) -> None:
        (plot,), series = self.plots, solution.series
        plot.start("step", "overlap", counts="x")
        for index, pattern in enumerate(solution.curves):
            if solution.previous_branch:
                plot.curve(
                    solution.previous_branch.steps, solution.previous_branch.overlaps[index], pen(theme().unknown, 1)
                )
            self.grow(
                plot, series.steps, series.overlaps[index], series_pen(index), solution.net.memories.names[pattern][:12]
            )
        self.mark_parting(plot, solution)
        plot.set_key_columns(1 + (len(solution.curves) > 5))
        last = max(1, series.steps[-1], solution.previous_branch.steps[-1] if solution.previous_branch else 0)
        plot.setRange(
            xRange=(0, (1.6 if len(solution.curves) > 5 else 1.25) * last),
            yRange=(min(0, series.overlaps.min(initial=0)), 1),
            padding=0.04,
        )  # room for the legend

    def describe(self, frame: Frame) -> str:
        names, curves = frame.solution.net.memories.names, frame.solution.curves
        values = "   ".join(
            f"{names[pattern][:12]}:\u00a0{frame.overlaps[pattern]:.2f}".replace("-", "−") for pattern in curves
        )
        return (
            values + f"   (the nearest {len(curves)} of {len(names):,})" * (len(curves) < len(names))
            or "There are no memories to overlap with."
        )


class RasterPlot(RunPlot):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Raster")
        self._analysis = Analysis(self)

    def draw(self, solution: Solution) -> None:
        self.plots[0].start("step", "unit", counts="xy")
        self.plots[0].invertY(True)
        self._analysis.ask(solution, lambda: raster(solution), self._show)

    def _show(self, drawn: Raster) -> None:
        colours = theme()
        image = pg.ImageItem(drawn.values, levels=(-1, 1), lut=ramp(colours.off, colours.unknown, colours.on))
        area = QRectF(-0.5, 0.5, drawn.steps + 1, drawn.units)
        image.setRect(area)
        image.setZValue(-1)
        self.plots[0].addItem(image)
        self.plots[0].setRange(area, padding=0)

    def describe(self, frame: Frame) -> str:
        return "Each row is a unit over time." + " The cycle is drawn for two more laps." * bool(frame.solution.lap)


class TwinPlot(RunPlot):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Twin runs", "Distance between the twin runs")

    def draw(self, solution: Solution) -> None:
        if twin := solution.twin:
            self.plots[0].setHidden(solution.stage is StageKind.TWINS)  # the stage then shows both runs
            self.plots[0].start("", f"unit {twin.unit + 1}", counts="x")
            self.plots[1].start("step", "log₁₀ gap", counts="x")
            for index, values in enumerate(twin.values):
                self.grow(self.plots[0], twin.steps, values, series_pen(index, 1))
            self.grow(self.plots[1], twin.steps, twin.log_distances, pen(theme().green))

    def describe(self, frame: Frame) -> str:
        twin, text = frame.solution.twin, f"The cues differ by {NUDGE:f}."
        if twin is None or twin.lyapunov is None:
            return text
        meaning = (
            "chaotic" if twin.lyapunov > 0.01 else "nearby runs close in" if twin.lyapunov < -0.01 else "about zero"
        )
        return f"{text} Largest Lyapunov exponent ≈ {number(twin.lyapunov, 2)} a step: {meaning}."
