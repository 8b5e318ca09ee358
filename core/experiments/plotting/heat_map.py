"""One measure as colours over two settings."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from attractorlab.core.arrays import Floats
from attractorlab.core.experiments.experiment import Measure
from attractorlab.core.figures.figure import Chart, Curve, Shading
from attractorlab.core.wording import number

_COLOURS = ("#f2f6fb", "#56b4e9", "#0b2a5b")
"""The same in both themes, so that dark always means more."""
_MOST_TICKS = 11


class MapAxis:
    """Each value has a cell of the same size, however the values are spaced."""

    def __init__(self, values: Sequence[Any]) -> None:
        self.named = any(isinstance(value, str) for value in values)
        self.levels = list(dict.fromkeys(values)) if self.named else sorted({*values})
        places = {level: place for place, level in enumerate(self.levels)}
        self.cells = np.array([places[value] for value in values], np.intp)
        self.span = -0.5, len(self.levels) - 0.5

    def ticks(self, most: int = _MOST_TICKS) -> Sequence[tuple[float, str]]:
        """For at most so many of the cells, in even steps."""
        step = -(-len(self.levels) // most)
        words = [level if self.named else number(level, 4) for level in self.levels]
        return list(enumerate(words))[::step]

    def places(self, values: Floats) -> Floats:
        """Where these values lie among the cells, with NaN for those beyond the outer edges."""
        first, second, *_ = levels = self.levels
        edges = [first - (second - first) / 2, *levels, levels[-1] + (levels[-1] - levels[-2]) / 2]
        return np.asarray(np.interp(values, edges, [self.span[0], *range(len(levels)), self.span[1]], np.nan, np.nan))


def heat_map(across: MapAxis, up: MapAxis, means: Floats, measure: Measure, lines: Sequence[Curve]) -> Chart:
    """Each cell's key is its row in the table. The ``lines`` are given in the settings' own values."""
    shape = len(up.levels), len(across.levels)
    values, rows = np.full(shape, np.nan), np.full(shape, -1)
    values[up.cells, across.cells], rows[up.cells, across.cells] = means, np.arange(len(means))
    known = means[np.isfinite(means)]
    low, high = float(known.min(initial=0)), float(known.max(initial=0))
    if measure.high == 1 and high > 0.5:  # a share or an overlap keeps its whole range
        levels = (0.0 if low > -0.25 else low), 1.0
    else:
        levels = low, (high if high > low else low + 1)
    shading = Shading(values, across.span, up.span, _COLOURS, levels, measure.label, rows)
    placed = []
    for line in lines if min(shape) > 1 else ():
        x, y = across.places(line.x), up.places(line.y)
        inside = np.isfinite(x + y)
        if inside.any():
            placed.append(replace(line, x=x[inside], y=y[inside]))
    return Chart(layers=[shading, *placed], x_ticks=across.ticks(), y_ticks=up.ticks(16))
