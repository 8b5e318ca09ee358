"""An experiment's curves, with error bars, predictions and labelled lines; or its heat map."""

import html
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QResizeEvent

from attractorlab.core.arrays import Array
from attractorlab.core.figures.figure import Chart, Curve, Dots, Landmark, Shading
from attractorlab.core.figures.palette import ramp
from attractorlab.gui.widgets.plot import Plot, pen
from attractorlab.gui.widgets.theme import theme


class ExperimentPlot(Plot):
    point_clicked = Signal(object)
    """With the point's row in the joined table."""

    def __init__(self) -> None:
        super().__init__("Experiment", keyed=False)
        # Under the axes, where it can hide no point.
        self.keys = pg.LegendItem(verSpacing=-8, horSpacing=8, frame=False)
        self.plotItem.layout.addItem(self.keys, 4, 1)
        self._names: list[tuple[Any, str]] = []
        self._marks: list[Any] = []
        self._ring: Any = None
        self._cells: Array | None = None
        self._scale = pg.ColorBarItem(width=14, interactive=False, colorMapMenu=False)
        self._scale.getAxis("right").enableAutoSIPrefix(False)
        self.plotItem.layout.addItem(self._scale, 2, 5)
        self.clicked_at.connect(self._report_cell)

    def draw(self, chart: Chart) -> None:
        drawn = list(zip(chart.layers, self.show_chart(chart), strict=True))
        self._marks = [item for layer, item in drawn if isinstance(layer, Landmark)]
        for left, right in pairwise(self._marks):
            right.stackBefore(left)  # so that no line runs through a label
        self._names = [(item, layer.name) for layer, item in drawn if isinstance(layer, Curve | Dots) and layer.name]
        for layer, item in drawn:
            if isinstance(layer, Curve) and layer.keys is not None:
                item.sigPointsClicked.connect(partial(self._report_point, layer.keys))
        self._ring = pg.ScatterPlotItem(size=17, pen=pen(theme().ink, 1.5), brush=None)
        self._ring.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self._show_scale(next((layer for layer in chart.layers if isinstance(layer, Shading)), None))
        self._ring.setZValue(-1 if self._cells is None else 1)
        self.addItem(self._ring, ignoreBounds=True)
        if not chart.layers:
            self.setXRange(0, 1)
            hint = pg.TextItem("Press Run, and the curves fill in here.", theme().faint, anchor=(0.5, 1))
            hint.setPos(0.5, 0.5)
            self.addItem(hint, ignoreBounds=True)
        self._fit_words()

    def _show_scale(self, shading: Shading | None) -> None:
        self._cells = shading.keys if shading else None
        self._scale.setVisible(shading is not None)
        self.plotItem.layout.setColumnFixedWidth(5, 5 * self.fontMetrics().height() if shading else 0)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if shading else Qt.CursorShape.ArrowCursor)
        if shading:
            self._scale.setColorMap(pg.ColorMap(None, ramp(*map(theme().named, shading.colours))))
            self._scale.setLevels(shading.levels)
            self._scale.getAxis("right").setTextPen(theme().ink)
            self._scale.getAxis("right").setTickFont(self.font())
            self._scale.getAxis("left").setLabel(html.escape(shading.name), color=theme().ink)
            self.setRange(xRange=shading.x, yRange=shading.y, padding=0)

    def _report_cell(self, place: QPointF) -> None:
        if self._cells is None:
            return
        up, across = round(place.y()), round(place.x())
        if up in range(len(self._cells)) and across in range(self._cells.shape[1]) and self._cells[up, across] >= 0:
            self.point_clicked.emit(int(self._cells[up, across]))

    def _report_point(self, rows: Array, item: Any, points: Any, event: Any) -> None:
        self.point_clicked.emit(int(rows[points[0].index()]))

    def ring(self, row: int) -> None:
        """Circle the points of this row of the joined table."""
        if self._cells is not None:
            up, across = np.nonzero((self._cells == row) & (row >= 0))
            self._ring.setData(across, up, pen=pen(theme().orange, 2.5))
            return
        curves = self.chart.curves
        self._ring.setData(
            [x for each in curves for x in each.x[each.keys == row]],
            [y for each in curves for y in each.y[each.keys == row]],
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if "_ring" in vars(self):
            self._fit_words()

    def _fit_words(self) -> None:
        """pyqtgraph would let long words push the axes out of the widget."""
        metrics, room = self.fontMetrics(), max(100, self.width() - 90)

        def fitted(words: str, width: int) -> str:
            return html.escape(metrics.elidedText(words, Qt.TextElideMode.ElideRight, width))

        self.setTitle(fitted(self.chart.title, room), color=theme().ink, size=f"{self.font().pointSizeF()}pt")
        widest = max((metrics.horizontalAdvance(name) for _, name in self._names), default=0)
        self.keys.clear()
        self.keys.setLabelTextSize(f"{self.font().pointSizeF()}pt")
        self.keys.setLabelTextColor(theme().ink)
        self.keys.setColumnCount(max(1, min(len(self._names), room // (widest + 40))))
        for item, name in self._names:
            self.keys.addItem(item, fitted(name, room - 40))
        height = self.keys.layout.effectiveSizeHint(Qt.SizeHint.MinimumSize).height()
        self.plotItem.layout.setRowFixedHeight(4, height)
        line = 1.25 * metrics.height() / max(100, self.height() - height - 5 * metrics.height())
        for place, mark in enumerate(reversed(self._marks)):
            mark.label.anchors = [(0, 0.5), (0, 0.5)]
            mark.label.setFont(self.font())
            mark.label.setPosition(min(0.95, 0.16 + line * place))
