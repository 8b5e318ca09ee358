"""Draws a chart live, with pyqtgraph."""

import html
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent

from attractorlab.core.figures.figure import Annotation, Chart, ChartLayer, Curve, Dots, Histogram, Landmark, Shading
from attractorlab.core.figures.palette import ramp
from attractorlab.gui.widgets.exportable import make_exportable
from attractorlab.gui.widgets.theme import changes_the_look, theme

_DASHES = {
    "solid": Qt.PenStyle.SolidLine,
    "dashed": Qt.PenStyle.DashLine,
    "dotted": Qt.PenStyle.DotLine,
    "dashdot": Qt.PenStyle.DashDotLine,
}
_SYMBOLS = {
    "circle": "o", "square": "s", "triangle": "t1", "diamond": "d", "wedge": "t", "pentagon": "p", "star": "star",
    "cross": "x",
}  # fmt: skip
_LONGEST_KEY = 20
_NARROWEST_AXES = 130

pg.setConfigOptions(imageAxisOrder="row-major")


def pen(colour: str, width: float = 2, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> Any:
    return pg.mkPen(colour, width=width, style=style)


def _backing(opacity: int = 200) -> Any:
    """Behind words that may stand on a curve."""
    paper = pg.mkColor(theme().paper)
    paper.setAlpha(opacity)
    return paper


def _dots_item(dots: Dots) -> Any:
    named = theme().named
    if dots.hollow:
        look = {"pen": pen(named(str(dots.colour))), "brush": None}
    elif isinstance(dots.colour, str):
        look = {"pen": None, "brush": pg.mkBrush(named(dots.colour))}
    else:
        brushes = {name: pg.mkBrush(named(name)) for name in set(dots.colour)}  # shared ones are drawn much faster
        look = {"pen": None, "brush": [brushes[name] for name in dots.colour]}
    return pg.ScatterPlotItem(dots.x, dots.y, size=dots.size, symbol=_SYMBOLS[dots.symbol], data=dots.keys, **look)


def _landmark_item(mark: Landmark) -> Any:
    look = {"position": 0.92, "color": theme().ink, "fill": _backing(), "anchors": [(0, 0.5), (1, 0.5)]}
    name = mark.name.replace("{", "{{").replace("}", "}}")
    line = pg.InfiniteLine(mark.x, pen=pen(theme().faint, 1, Qt.PenStyle.DashLine), label=name, labelOpts=look)
    line.setZValue(-0.5)  # under the curves, so that its label covers none of their points
    return line


class _Axis(pg.AxisItem):  # type: ignore[misc]
    whole = False
    """Whether it counts things, so that ticks fall on whole numbers only."""

    def tickSpacing(self, low: float, high: float, size: float) -> list[tuple[float, float]]:
        levels: list[tuple[float, float]] = super().tickSpacing(low, high, size)
        if not self.whole:
            return levels
        return [(spacing, offset) for spacing, offset in levels if spacing >= 1 and spacing % 1 == 0] or [(1, 0)]


class Plot(pg.PlotWidget):  # type: ignore[misc]
    clicked_at = Signal(QPointF)
    """A left click inside the axes, in their units."""

    def __init__(self, name: str, *, zoomable: bool = False, keyed: bool = True) -> None:
        """One that is not ``keyed`` has no legend on screen, because a caption says the same."""
        super().__init__(
            enableMenu=False, axisItems={side: _Axis(side, maxTickLength=3) for side in ("left", "bottom")}
        )
        make_exportable(self, name, lambda: self.chart if self.chart.layers else None)
        self._keyed = keyed
        for side in ("left", "bottom"):  # while it has no label: later, this very call would fix a prefix in place
            self.getAxis(side).enableAutoSIPrefix(False)
        self.setMouseEnabled(zoomable, zoomable)
        if not zoomable:
            self.hideButtons()
        self.legend = pg.LegendItem(offset=(-1, 6), verSpacing=-7, horSpacing=6)
        self.legend.setParentItem(self.plotItem)
        self.scene().sigMouseClicked.connect(self._report_click)
        self.show_chart(Chart())

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 70)

    def sizeHint(self) -> QSize:
        return QSize(300, 180)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if changes_the_look(event) and "legend" in vars(self):  # events come while it is still being built
            self._restyle()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if "legend" in vars(self):
            self._make_room_for_legend()

    def _make_room_for_legend(self) -> None:
        """It hides nothing: it stands beside the axes, or else above them, or else waits for a larger plot."""
        size, top, right = self.legend.layout.effectiveSizeHint(Qt.SizeHint.MinimumSize), 8, 10
        beside, above = size.width() <= self.width() - _NARROWEST_AXES, size.height() <= 0.4 * self.height()
        shown = bool(self.legend.items) and (beside or above)
        if shown and beside:
            right = size.width()
        elif shown:
            top += size.height()
        self.legend.setVisible(shown)
        self.legend.resize(size)
        self.plotItem.layout.setContentsMargins(2, top, right, 2)

    def _report_click(self, event: Any) -> None:
        view = self.getViewBox()
        if event.button() == Qt.MouseButton.LeftButton and view.sceneBoundingRect().contains(event.scenePos()):
            self.clicked_at.emit(view.mapSceneToView(event.scenePos()))

    def _restyle(self) -> None:
        self.setBackground(theme().paper)
        for side in ("left", "bottom"):
            self.getAxis(side).setTickFont(self.font())
            self.getAxis(side).label.setFont(self.font())
            self.getAxis(side).setPen(theme().faint)
            self.getAxis(side).setTextPen(theme().ink)

    def show_chart(self, chart: Chart) -> list[Any]:
        """In place of all that it showed. Returns an item for each layer. What a view then adds is never exported."""
        self.clear()
        self._restyle()
        self.legend.clear()
        for side, text, letter, ticks in (
            ("bottom", chart.across, "x", chart.x_ticks),
            ("left", chart.up, "y", chart.y_ticks),
        ):
            axis = self.getAxis(side)
            axis.whole = letter in chart.counts
            axis.setTicks([list(ticks), []] if ticks else None)
            axis.setLabel(html.escape(text), color=theme().ink)
            self.showAxis(side, letter in chart.axes)
        self.setAspectLocked(chart.square)
        self.invertY(chart.y_down)
        self.setRange(xRange=(0, 1), yRange=(0, 1))  # an empty plot has no range of its own, and would keep the last
        self.enableAutoRange()
        self.chart = replace(chart, layers=())
        items = self.add_layers(chart.layers)
        if chart.x_range or chart.y_range:  # in one call, or a square chart would crop one axis to fit the other
            self.setRange(xRange=chart.x_range, yRange=chart.y_range, padding=0.04)
        return items

    def add_layers(self, layers: Sequence[ChartLayer]) -> list[Any]:
        """Make these part of the chart, and return their items."""
        self.chart = replace(self.chart, layers=[*self.chart.layers, *layers])
        items = [self._item(layer) for layer in layers]
        for layer, item in zip(layers, items, strict=True):
            if isinstance(layer, Shading) or (isinstance(layer, Curve | Dots) and layer.behind):
                item.setZValue(-1)
            self.addItem(item, ignoreBounds=isinstance(layer, Annotation))
            if isinstance(layer, Curve | Dots) and layer.name and self._keyed:
                self._add_key(item, layer.name)
        self._make_room_for_legend()
        return items

    def remove_last(self, items: Sequence[Any]) -> None:
        """Take back the layers that were last added, by their items."""
        self.chart = replace(self.chart, layers=self.chart.layers[: -len(items)])
        for item in items:
            self.removeItem(item)

    def _add_key(self, item: Any, text: str) -> None:
        self.legend.setBrush(_backing())
        self.legend.setLabelTextColor(theme().ink)
        self.legend.setLabelTextSize(f"{self.font().pointSizeF()}pt")
        self.legend.addItem(item, html.escape(text if len(text) <= _LONGEST_KEY else text[: _LONGEST_KEY - 1] + "…"))

    def _item(self, layer: ChartLayer) -> Any:
        colours = theme()
        match layer:
            case Curve():
                return self._curve_item(layer)
            case Dots():
                return _dots_item(layer)
            case Shading():
                levels = 24 if layer.name else 255  # few show as contours
                shades = ramp(*map(colours.named, layer.colours), count=levels)
                image = pg.ImageItem(layer.values, levels=layer.levels, lut=shades)
                image.setRect(QRectF(QPointF(layer.x[0], layer.y[0]), QPointF(layer.x[1], layer.y[1])))
                return image
            case Histogram():
                return pg.BarGraphItem(
                    x0=layer.edges[:-1], x1=layer.edges[1:], height=layer.counts, brush=colours.blue, pen=colours.paper
                )
            case Annotation():
                paper = _backing(190) if layer.backed else None
                words = pg.TextItem(layer.text, colours.ink, anchor=layer.anchor, fill=paper)
                words.setPos(layer.x, layer.y)
                return words
            case Landmark():
                return _landmark_item(layer)

    def _curve_item(self, curve: Curve) -> Any:
        colour = pg.mkColor(theme().named(curve.colour))
        colour.setAlphaF(curve.opacity)
        stroke = pen(colour, curve.width, _DASHES[curve.dash])
        if curve.errors is not None:
            self.addItem(pg.ErrorBarItem(x=curve.x, y=curve.y, bottom=curve.errors[0], top=curve.errors[1], pen=colour))
        if curve.symbol:
            look = {
                "symbol": _SYMBOLS[curve.symbol],
                "symbolSize": curve.symbol_size,
                "symbolPen": pen(colour, 1.5) if curve.ring else None,
                "symbolBrush": pg.mkBrush(None if curve.ring else colour),
            }
            return pg.PlotDataItem(curve.x, curve.y, pen=stroke, antialias=True, **look)
        smooth, joins = len(curve.x) < 200 or (curve.in_pairs and curve.width < 2), "pairs" if curve.in_pairs else "all"
        return pg.PlotCurveItem(curve.x, curve.y, pen=stroke, antialias=smooth, connect=joins, skipFiniteCheck=True)
