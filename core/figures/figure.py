"""What a figure shows, with no word on who draws it. Colours are named as in the palette."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from attractorlab.core.arrays import Array, Shape
from attractorlab.core.figures.palette import SERIES
from attractorlab.core.patterns.colour import as_picture

Dash = Literal["solid", "dashed", "dotted", "dashdot"]
Symbol = Literal["circle", "square", "triangle", "diamond", "wedge", "pentagon", "star", "cross"]
Range = tuple[float, float]
Size = tuple[float, float]
"""Width and height, in centimetres."""

_DASHES: tuple[Dash, ...] = ("solid", "dashed", "dotted", "dashdot")
SYMBOLS: tuple[Symbol, ...] = ("circle", "square", "triangle", "diamond", "wedge", "pentagon", "star")
_MOST_NESTED, _MOST_RINGS = 16, 4
UNIT_COLOURS = ("off", "unknown", "on")
SIGNED_COLOURS = ("blue", "paper", "red")


@dataclass(frozen=True, eq=False)
class Curve:
    x: Array
    y: Array
    name: str = ""
    """For the legend."""
    colour: str = "blue"
    width: float = 2
    """In the pixels of a screen."""
    dash: Dash = "solid"
    opacity: float = 1.0
    symbol: Symbol | None = None
    errors: tuple[Array, Array] | None = None
    """The lengths of the bars below and above each point."""
    in_pairs: bool = False
    """Whether it is separate strokes, each from one point to the next."""
    behind: bool = False
    """Whether it is there for comparison, under the others."""
    keys: Array | None = None
    """What each point stands for, such as its row in a table."""
    ring: int = 0
    """Above 0 its symbols are hollow, and so many sizes larger, to stand around those of other curves."""

    @property
    def symbol_size(self) -> float:
        """In the pixels of a screen."""
        return (7 if self.width > 1 else 4) + 3.5 * self.ring


def series_style(index: int) -> dict[str, Any]:
    """Each of several curves has its own dashes as well as its own colour."""
    return {"colour": SERIES[index % len(SERIES)], "dash": _DASHES[(index + index // len(SERIES)) % len(_DASHES)]}


def _hides(upper: dict[float, float], lower: dict[float, float], height: float) -> bool:
    """Whether most points of the lower curve lie under the upper one's, in a plot of this height."""
    covered = sum(abs(upper.get(x, np.inf) - y) <= height / 200 for x, y in lower.items())
    return covered > len(lower) / 2


def nested(curves: Sequence[Curve]) -> list[Curve]:
    """The same, with each that later ones would hide marked by rings around their symbols."""
    height = max((float(np.abs(curve.y).max(initial=0)) for curve in curves), default=0)
    points = [dict(zip(curve.x.tolist(), curve.y.tolist(), strict=True)) for curve in curves[:_MOST_NESTED]]
    ringed = list(curves)
    for place in reversed(range(len(points))):
        hiding = [later for later in range(place + 1, len(points)) if _hides(points[later], points[place], height)]
        free = {*range(_MOST_RINGS)} - {ringed[later].ring for later in hiding}
        ringed[place] = replace(curves[place], ring=min(free, default=_MOST_RINGS))
    return ringed


@dataclass(frozen=True, eq=False)
class Dots:
    x: Array
    y: Array
    name: str = ""
    colour: str | Sequence[str] = "blue"
    size: float | Array = 7
    symbol: Symbol = "circle"
    hollow: bool = False
    behind: bool = False
    keys: Array | None = None


@dataclass(frozen=True, eq=False)
class Shading:
    """Values as colours over a rectangle. Row 0 lies at the lowest y."""

    values: Array
    x: Range
    y: Range
    colours: tuple[str, ...]
    levels: Range
    name: str = ""
    """What the colours measure, if they need a scale."""
    keys: Array | None = None
    """What each cell stands for, or −1."""


@dataclass(frozen=True, eq=False)
class Histogram:
    edges: Array
    counts: Array


@dataclass(frozen=True)
class Annotation:
    text: str
    x: float
    y: float
    anchor: tuple[float, float] = (0.5, 1)
    """The point of the text's box that stands there, from (0, 0) at its top left to (1, 1)."""
    backed: bool = True
    """Whether it has paper behind it. That makes it easy to read, but hides what is there."""


@dataclass(frozen=True)
class Landmark:
    """A named vertical line."""

    x: float
    name: str


ChartLayer = Curve | Dots | Shading | Histogram | Annotation | Landmark


@dataclass(frozen=True, eq=False)
class Chart:
    across: str = ""
    up: str = ""
    layers: Sequence[ChartLayer] = ()
    title: str = ""
    counts: str = ""
    """Holds x, y or both where they take whole numbers only."""
    x_range: Range | None = None
    y_range: Range | None = None
    x_ticks: Sequence[tuple[float, str]] = ()
    y_ticks: Sequence[tuple[float, str]] = ()
    axes: str = "xy"
    """Those that are drawn."""
    square: bool = False
    """Whether both axes have one scale."""
    y_down: bool = False

    @property
    def curves(self) -> list[Curve]:
        """Those that are not only there for comparison."""
        return [each for each in self.layers if isinstance(each, Curve) and not each.behind]


@dataclass(frozen=True, eq=False)
class MatrixChart:
    """Signed values as colours, with their numbers where they fit."""

    values: Array
    rows: Sequence[str]
    columns: Sequence[str]
    title: str = ""
    down: str = ""
    across: str = ""
    """What the rows are, and the columns."""


@dataclass(frozen=True, eq=False)
class BarChart:
    names: Sequence[str]
    values: Sequence[float]
    across: str


@dataclass(frozen=True, eq=False)
class Portrait:
    """One state of a net, as a picture of each of its layers."""

    grids: Sequence[Array]
    """Bipolar. One in colour has a third axis."""
    title: str = ""
    caption: str = ""
    binary: Sequence[bool] = (False, False)
    """For each grid, whether its numbers are written in 0/1."""
    outlined: Sequence[int] = ()
    """Units, numbered through the grids."""


def grids_of(state: Array, shapes: Sequence[Shape]) -> list[Array]:
    """One for each layer that the state covers. A state as long as the last layer alone is that layer."""
    sizes = [rows * columns for rows, columns in shapes]
    if len(state) != sum(sizes):
        return [as_picture(state, shapes[-1])]
    return [as_picture(part, shape) for part, shape in zip(np.split(state, np.cumsum(sizes)[:-1]), shapes, strict=True)]


@dataclass(frozen=True, eq=False)
class PictureSheet:
    portraits: Sequence[Portrait]
    group: int = 1
    """So many belong together, and are never parted by the end of a row."""


Figure = Chart | MatrixChart | BarChart | PictureSheet
