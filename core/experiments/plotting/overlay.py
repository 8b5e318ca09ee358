"""Several tables of one experiment as one table and one figure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from operator import itemgetter
from typing import Generic, TypeVar

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.experiments.experiment import Experiment, Measure
from attractorlab.core.experiments.measurements import LIMITS, Cell, Measurements
from attractorlab.core.experiments.plotting.axes import Axes
from attractorlab.core.experiments.plotting.curve_names import named
from attractorlab.core.experiments.plotting.heat_map import MapAxis, heat_map
from attractorlab.core.experiments.plotting.landmarks import landmarks
from attractorlab.core.figures.figure import SYMBOLS, Chart, ChartLayer, Curve, Dots, Landmark, nested, series_style

_MOST_LINES_UNASKED = 5
_WIDEST_LINEAR_RANGE = 150
_MOST_NAMED = 12
_MOST_SYMBOLS = 60
_POWERS = [(power, f"{2**power:,}") for power in range(18)]
_AXIS_WORDS = {"patterns": "stored patterns P", "theta": "threshold θ", "temperature": "temperature T"}
_Table = TypeVar("_Table", bound=Measurements)


@dataclass(frozen=True)
class _Line:
    """Some rows of one table, from left to right."""

    name: str
    table: Measurements
    rows: Array
    joined: Array
    """The same rows in the joined table."""
    x: Floats

    def column(self, name: str) -> Floats:
        cells = self.table.columns[name]
        return np.array([cells[row] for row in self.rows], np.float64)


class Overlay(Generic[_Table]):
    def __init__(
        self,
        kind: type[Experiment],
        tables: Sequence[_Table],
        across: str | None = None,
        *,
        heat_map: bool | None = None,
    ) -> None:
        """Where ``across`` or ``heat_map`` is not given, or does not suit these tables, the usual is taken."""
        self.kind, self.tables = kind, tables
        self.places = [(table, row) for table in tables for row in range(len(table))]
        """For each row of the joined table: where it comes from."""
        self._axes = [Axes(table) for table in tables]
        offered = [name for axes in self._axes for name in axes.offered()] or [kind.across]
        shared = [name for name in offered if all(axes.values(name) is not None for axes in self._axes)]
        self.axes = {name: self._axis_label(name) for name in shared}
        """The settings that can be the horizontal axis, with their labels."""
        usual = next((axes.usual() for axes in reversed(self._axes) if axes.usual() in shared), kind.across)
        self.across = across if across in self.axes else usual
        others = self._axes[0].others(self.across) if len(tables) == 1 else []
        self.second = others[0] if len(others) == 1 else ""
        """The setting that can be the vertical axis of a heat map, if one can."""
        self.is_map = bool(self.second) and (self._axes[0].suits_a_map(self.across) if heat_map is None else heat_map)
        self._along = MapAxis([cell for axes in self._axes for cell in axes.values(self.across) or ()])
        counts = self._along.levels if self.across == "patterns" else []
        self._logarithmic = bool(counts) and (kind.logarithmic or _crowd_to_the_left(counts))
        self._lines, words = self._lines_and_title()
        self._title = kind.label + (words and f": {words}")

    def _axis_label(self, name: str) -> str:
        if name == self.kind.across:
            return self.kind.axis
        labels = [table.experiment.form[name].setting.label for table in self.tables if name in table.experiment.form]
        label = _AXIS_WORDS.get(name) or next(iter(labels), name)
        return label[0].lower() + label[1:]

    def _lines_and_title(self) -> tuple[list[_Line], str]:
        others = {table: axes.others(self.across) for table, axes in zip(self.tables, self._axes, strict=True)}
        groups: dict[tuple[_Table, tuple[tuple[str, Cell], ...]], list[int]] = {}
        for joined, (table, row) in enumerate(self.places):
            point = () if self.is_map else tuple((name, table.columns[name][row]) for name in others[table])
            groups.setdefault((table, point), []).append(joined)
        names, words = named([(table, dict(point)) for table, point in groups], self._plotted)
        x = self._along.cells if self._along.named else self._placed(np.array(self._along.levels)[self._along.cells])
        rows, lines = np.array([row for _, row in self.places]), []
        for name, ((table, _), members) in zip(names, groups.items(), strict=True):
            ordered = np.array(members)[np.argsort(x[members])]
            lines.append(_Line(name, table, rows[ordered], ordered, x[ordered].astype(np.float64)))
        return lines, words

    @property
    def _plotted(self) -> list[str]:
        return [self.across, self.second] if self.is_map else [self.across]

    def _placed(self, x: Array) -> Array:
        return np.log2(x) if self._logarithmic else x

    @property
    def _columns(self) -> list[str]:
        """Those of all the tables, with their settings first."""
        keys = [name for table in self.tables for name in table.experiment.key_columns]
        return list(dict.fromkeys([*keys, *(name for table in self.tables for name in table.header)]))

    @property
    def header(self) -> list[str]:
        """That of the joined table."""
        names = [self.kind.failed_label if name == "failed" else name for name in self._columns]
        return ["curve", *names] if len(self.tables) > 1 else names

    @property
    def headings(self) -> list[str]:
        """The header in words."""
        words = {measure.name: measure.label for measure in self.kind.measures} | dict(self.kind.theories)
        for measure in self.kind.measures:
            words |= {measure.name + end: f"{measure.label}, {end[1:]} limit" for end in LIMITS}
        return [words.get(name, name.replace("_", " ")) for name in self.header]

    @property
    def rows(self) -> list[tuple[Cell, ...]]:
        """Those of the joined table."""
        rows: list[tuple[Cell, ...]] = []
        for table in self.tables:
            constants = {name: value for name, value in table.experiment.values.items() if not isinstance(value, tuple)}
            columns = (table.columns.get(name) or [constants.get(name)] * len(table) for name in self._columns)
            rows += zip(*columns, strict=True)
        names = {joined: line.name for line in self._lines for joined in line.joined.tolist()}
        return [(names[joined], *row) for joined, row in enumerate(rows)] if len(self.tables) > 1 else rows

    def views(self) -> dict[str, str]:
        """What the figure can show: each key is the names of some measures, and each value its label."""
        labels = {measure.name: measure.label for measure in self.kind.measures}
        together = () if self.is_map else self.kind.together
        groups = {" ".join(names): " + ".join(labels[name] for name in names) for _, names in together}
        return {key: label[0].upper() + label[1:] for key, label in (groups | labels).items()}

    def usual_view(self) -> str:
        """Several measures at once, unless there would be too many lines."""
        curves = len(self._lines)
        together = [view for view in self.views() if " " in view and len(view.split()) * curves <= _MOST_LINES_UNASKED]
        main = self.kind.main_measure
        measured = main and all(np.isfinite(table[main]).any() for table in self.tables)
        return next(iter(together), main if measured else self.kind.measures[0].name)

    def chart(self, view: str) -> Chart:
        """Each point's key, or each cell's, is its row in the joined table."""
        by_name = {measure.name: measure for measure in self.kind.measures}
        measures = [by_name[name] for name in view.split()]
        if self.is_map:
            (table,) = self.tables
            lines = table.experiment.boundaries(self.across, self.second)
            chart = heat_map(self._along, MapAxis(table.columns[self.second]), table[view], measures[0], lines)
            up = self._axis_label(self.second)
        else:
            chart = self._curves(measures)
            up = {names: label for label, names in self.kind.together}.get(tuple(view.split()), measures[0].label)
        count = len(chart.curves)
        unnamed = f" (the first {_MOST_NAMED} of {count} curves are named)" if count > _MOST_NAMED else ""
        return replace(chart, across=self.axes[self.across], up=up, title=self._title + unnamed)

    def _curves(self, measures: Sequence[Measure]) -> Chart:
        """A prediction is a pale band behind its curve."""
        curves: list[Curve] = []
        predictions: list[ChartLayer] = []
        for (place, line), (kind, measure) in product(enumerate(self._lines), enumerate(measures)):
            words = ", ".join(filter(None, [line.name, measure.label if len(measures) > 1 or not line.name else ""]))
            curve = _curve(line, measure, words if len(curves) < _MOST_NAMED else "", len(curves))
            if len(self._lines) > 1 and len(measures) > 1:  # then colour tells the run, and the rest the measure
                curve = replace(_curve(line, measure, curve.name, kind), colour=series_style(place)["colour"])
            curves.append(curve)
            if measure.theory and (known := np.isfinite(y := line.column(measure.theory))).any():
                label = "" if predictions else dict(self.kind.theories)[measure.theory]
                band = Curve(line.x[known], y[known], label, "unknown", 6, behind=True)
                predictions.append(band if known.sum() > 1 else Dots(band.x, band.y, label, "unknown", 15, behind=True))
        lowest = min((float((each.y - each.errors[0]).min(initial=0)) for each in curves if each.errors), default=0.0)
        highest = max((each.y.max(initial=0) for each in curves), default=1)
        whole_range = all(measure.high == 1 for measure in measures) and highest > 0.5
        return Chart(
            layers=[*self._landmarks(), *nested(curves), *predictions],
            counts="x" if all(isinstance(level, int) for level in self._along.levels) else "",
            y_range=(lowest, 1.0) if whole_range else None,
            x_ticks=self._along.ticks() if self._along.named else _POWERS if self._logarithmic else (),
        )

    def _landmarks(self) -> list[Landmark]:
        """From left to right. Theory has them for the experiment's own axis alone."""
        if not (self.tables and self._axes[0].same(self.across, self.kind.across)):
            return []
        marks = sorted(landmarks(self.tables, self.across).items(), key=itemgetter(1))
        return [Landmark(float(self._placed(np.array(x))), name) for name, x in marks]


def _curve(line: _Line, measure: Measure, name: str, style: int) -> Curve:
    y, low, high = (line.column(measure.name + end) for end in ("", *LIMITS))
    known = np.isfinite(y)
    errors = np.nan_to_num(y - low)[known], np.nan_to_num(high - y)[known]
    symbol = SYMBOLS[style % len(SYMBOLS)]
    curve = Curve(
        line.x[known], y[known], name, symbol=symbol, errors=errors, keys=line.joined[known], **series_style(style)
    )
    return curve if known.sum() <= _MOST_SYMBOLS else replace(curve, width=1)


def _crowd_to_the_left(counts: Sequence[int]) -> bool:
    """Whether, on a linear axis, half of these rising values would share its first eighth."""
    return counts[-1] > max(_WIDEST_LINEAR_RANGE * counts[0], 8 * counts[(len(counts) - 1) // 2])
