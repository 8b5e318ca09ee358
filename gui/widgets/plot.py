"""A pyqtgraph plot in the product's style."""

import html
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QSize, Qt

from attractorlab.gui.widgets.exporting import make_exportable
from attractorlab.gui.widgets.theme import theme

DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)

pg.setConfigOptions(imageAxisOrder="row-major")


def pen(colour: str, width: float = 2, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> Any:
    return pg.mkPen(colour, width=width, style=style)


def series_pen(index: int, width: float = 2) -> Any:
    """Each series has its own dashes as well as its own colour."""
    colours = theme().series
    return pen(colours[index % len(colours)], width, DASHES[(index + index // len(colours)) % len(DASHES)])


class _Axis(pg.AxisItem):  # type: ignore[misc]
    whole = False
    """Whether it counts things, so that ticks fall on whole numbers only."""

    def tickSpacing(self, low: float, high: float, size: float) -> list[tuple[float, float]]:
        levels: list[tuple[float, float]] = super().tickSpacing(low, high, size)
        return [level for level in levels if level[0] >= 1 and level[0] % 1 == 0] or [(1, 0)] if self.whole else levels


class Plot(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self, name: str, *, zoomable: bool = False) -> None:
        super().__init__(
            enableMenu=False, axisItems={side: _Axis(side, maxTickLength=3) for side in ("left", "bottom")}
        )
        make_exportable(self, name)
        for side in ("left", "bottom"):  # while it has no label: later, this very call would fix a prefix in place
            self.getAxis(side).enableAutoSIPrefix(False)
        self.setMouseEnabled(zoomable, zoomable)
        if not zoomable:
            self.hideButtons()
        self.plotItem.layout.setContentsMargins(2, 8, 10, 2)
        self._legend: Any = None
        self.start()

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 70)

    def sizeHint(self) -> QSize:
        return QSize(300, 180)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (
            QEvent.Type.PaletteChange,
            QEvent.Type.FontChange,
            QEvent.Type.StyleChange,
        ) and "_legend" in vars(self):
            self._restyle()

    def _restyle(self) -> None:
        self.setBackground(theme().paper)
        for side in ("left", "bottom"):
            self.getAxis(side).setTickFont(self.font())
            self.getAxis(side).label.setFont(self.font())
            self.getAxis(side).setPen(theme().faint)
            self.getAxis(side).setTextPen(theme().ink)

    def start(self, across: str = "", up: str = "", *, counts: str = "") -> None:
        """Clear the plot and name its axes. ``counts`` holds x, y or both where they take whole numbers only."""
        self.clear()
        self._restyle()
        if self._legend:
            self._legend.clear()
            self._legend.hide()
        for side, text, letter in (("bottom", across, "x"), ("left", up, "y")):
            axis = self.getAxis(side)
            axis.whole = letter in counts
            axis.setTicks(None)
            axis.setLabel(html.escape(text), color=theme().ink)
        self.setRange(xRange=(0, 1), yRange=(0, 1))  # an empty plot has no range of its own, and would keep the last
        self.enableAutoRange()

    @property
    def has_key(self) -> bool:
        return bool(self._legend and self._legend.isVisible())

    def set_key_columns(self, columns: int) -> None:
        if self._legend:
            self._legend.setColumnCount(columns)

    def key(self, item: Any, text: str) -> None:
        """Name an item in the legend."""
        if self._legend is None:
            self._legend = pg.LegendItem(offset=(-4, 2), verSpacing=-7, horSpacing=6)
            self._legend.setParentItem(self.getViewBox())
        paper = pg.mkColor(theme().paper)
        paper.setAlpha(200)
        self._legend.setBrush(paper)
        self._legend.setLabelTextColor(theme().ink)
        self._legend.setLabelTextSize(f"{self.font().pointSizeF()}pt")
        self._legend.addItem(item, html.escape(text))
        self._legend.show()

    def curve(self, x: Any, y: Any, line: Any, name: str = "") -> Any:
        item = pg.PlotCurveItem(x, y, pen=line, antialias=len(x) < 200, skipFiniteCheck=True)
        self.addItem(item)
        if name:
            self.key(item, name)
        return item

    def dots(self, x: Any, y: Any, colour: str, size: float = 7, symbol: str = "o") -> Any:
        item = pg.ScatterPlotItem(x, y, size=size, symbol=symbol, pen=None, brush=colour)
        self.addItem(item)
        return item

    def text(self, words: str, x: float, y: float, anchor: tuple[float, float] = (0.5, 1), colour: str = "") -> Any:
        paper = pg.mkColor(theme().paper)
        paper.setAlpha(190)
        item = pg.TextItem(words, colour or theme().ink, anchor=anchor, fill=paper)
        item.setPos(x, y)
        self.addItem(item, ignoreBounds=True)
        return item
