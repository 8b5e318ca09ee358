"""An experiment's curves, with error bars, predictions and labelled lines."""

import html
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent

from attractorlab.core.arrays import Floats
from attractorlab.core.experiments.experiment import Experiment
from attractorlab.core.experiments.figure import Figure, Line
from attractorlab.gui.widgets.plot import Plot, pen, series_pen
from attractorlab.gui.widgets.theme import theme

_SYMBOLS = ("o", "s", "t1", "d", "t", "p", "star")
_MOST_KEYS = 12
_MOST_POWER = 15


class Chart(Plot):
    point_clicked = Signal(object)
    """With the point's row in the joined table."""

    def __init__(self) -> None:
        super().__init__("Experiment")
        # Under the axes, where it can hide no point.
        self.keys = pg.LegendItem(verSpacing=-8, horSpacing=8, frame=False)
        self.plotItem.layout.addItem(self.keys, 4, 1)
        self._names: list[tuple[Any, str]] = []
        self._title, self._lines = "", list[Line]()
        self._marks: list[Any] = []
        self._ring: Any = None

    def draw(self, kind: type[Experiment], figure: Figure) -> None:
        self.start(kind.axis, figure.up, counts="x" * (kind.across == "patterns"))
        powers = [[(power, f"{2**power:,}") for power in range(_MOST_POWER)], []]
        self.getAxis("bottom").setTicks(powers if figure.logarithmic else None)
        self._marks = [self._mark(name, x) for name, x in sorted(figure.marks.items(), key=lambda mark: mark[1])]
        self._title, self._lines = figure.title, figure.lines
        self._names = [(self._draw_line(index, line), line.name) for index, line in enumerate(figure.lines)]
        predictions = [self._draw_theory(*line.theory) for line in figure.lines if line.theory]
        self._names = [*self._names[:_MOST_KEYS], *((item, figure.theory) for item in predictions[:1])]
        self._ring = pg.ScatterPlotItem(size=17, pen=pen(theme().ink, 1.5), brush=None)
        self._ring.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self._ring.setZValue(-1)
        self.addItem(self._ring, ignoreBounds=True)
        if figure.span:
            self.setYRange(*figure.span)
        if not figure.lines:
            self.setXRange(0, 1)
            self.text("Press Run, and the curves fill in here.", 0.5, 0.5, colour=theme().faint)
        self._fit_words()

    def _mark(self, name: str, x: float) -> Any:
        paper = pg.mkColor(theme().paper)
        paper.setAlpha(200)
        style = {"color": theme().ink, "fill": paper, "anchors": [(0, 0.5), (0, 0.5)]}
        line = pg.InfiniteLine(x, pen=pen(theme().faint, 1, Qt.PenStyle.DashLine), label=name, labelOpts=style)
        line.setZValue(1e6 - x)  # its label then covers the curves, and the lines to its right
        self.addItem(line)
        return line.label

    def _draw_theory(self, x: Floats, y: Floats) -> Any:
        """A pale band, which still shows where the measured curve lies right on it."""
        item = self.curve(x, y, pen(theme().unknown, 6)) if len(x) != 1 else self.dots(x, y, theme().unknown, 15)
        item.setZValue(-1)
        return item

    def _draw_line(self, index: int, line: Line) -> Any:
        stroke = series_pen(index)
        self.addItem(pg.ErrorBarItem(x=line.x, y=line.y, bottom=line.below, top=line.above, pen=stroke.color()))
        item = pg.PlotDataItem(
            line.x,
            line.y,
            pen=stroke,
            antialias=True,
            symbol=_SYMBOLS[index % len(_SYMBOLS)],
            symbolSize=7,
            symbolPen=None,
            symbolBrush=stroke.color(),
        )
        item.sigPointsClicked.connect(lambda _, points, __: self.point_clicked.emit(int(line.rows[points[0].index()])))
        self.addItem(item)
        return item

    def ring(self, row: int) -> None:
        """Circle the points of this row of the joined table."""
        points = [
            (x, y) for line in self._lines for x, y, own in zip(line.x, line.y, line.rows, strict=True) if own == row
        ]
        self._ring.setData([x for x, _ in points], [y for _, y in points])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if "_ring" in vars(self):
            self._fit_words()

    def _fit_words(self) -> None:
        """pyqtgraph would let long words push the axes out of the widget."""
        metrics, room = self.fontMetrics(), max(100, self.width() - 90)

        def fitted(words: str, width: int) -> str:
            return html.escape(metrics.elidedText(words, Qt.TextElideMode.ElideRight, width))

        self.setTitle(fitted(self._title, room), color=theme().ink, size=f"{self.font().pointSizeF()}pt")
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
            mark.setFont(self.font())
            mark.setPosition(min(0.95, 0.16 + line * place))
