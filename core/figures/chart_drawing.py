"""Charts, matrices and bars, on Matplotlib's axes."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import MaxNLocator

from attractorlab.core.figures.figure import (
    SIGNED_COLOURS,
    Annotation,
    BarChart,
    Chart,
    ChartLayer,
    Curve,
    Dots,
    Histogram,
    Landmark,
    MatrixChart,
    Shading,
)
from attractorlab.core.figures.palette import LIGHT
from attractorlab.core.wording import figure

_POINTS_A_PIXEL = 0.7
_MARKERS = {
    "circle": "o", "square": "s", "triangle": "^", "diamond": "D", "wedge": "v", "pentagon": "p", "star": "*",
    "cross": "X",
}  # fmt: skip
_LETTERS_AN_INCH = 14
_MOST_TICKS = 24
_PAPER = {"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 1}


def colour_map(colours: Sequence[str]) -> LinearSegmentedColormap:
    """Through these colours of the palette."""
    return LinearSegmentedColormap.from_list("", [LIGHT.named(colour) for colour in colours], 255)


def _inches(axes: Axes) -> tuple[float, float]:
    page: Any = axes.figure
    return page.get_figwidth(), page.get_figheight()


def draw_chart(axes: Axes, chart: Chart) -> None:
    """The legend stands under the axes, where it can hide nothing."""
    named = [(_draw_layer(axes, layer), getattr(layer, "name", "")) for layer in chart.layers]
    letters = int(_LETTERS_AN_INCH * _inches(axes)[0])
    axes.set(xlabel=chart.across, ylabel=chart.up, title=textwrap.fill(chart.title, max(10, letters - 8)))
    for letter, axis, limits in (("x", axes.xaxis, chart.x_range), ("y", axes.yaxis, chart.y_range)):
        if letter in chart.counts:
            axis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
        if limits and limits[0] != limits[1]:
            margin = 0.04 * (limits[1] - limits[0])
            axes.set(**{f"{letter}lim": (limits[0] - margin, limits[1] + margin)})
        axis.set_visible(letter in chart.axes)
        axes.spines["bottom" if letter == "x" else "left"].set_visible(letter in chart.axes)
    for axis, ticks in ((axes.xaxis, chart.x_ticks), (axes.yaxis, chart.y_ticks)):
        low, high = axis.get_view_interval()
        if shown := [tick for tick in ticks if low <= tick[0] <= high]:
            axis.set_ticks([place for place, _ in shown], [words for _, words in shown], parse_math=False)
    if chart.square:
        axes.set_aspect("equal")
    if chart.y_down:
        axes.invert_yaxis()
    if keys := [(handle, name) for handle, name in named if handle is not None and name]:
        columns = max(1, min(len(keys), letters // (max(len(name) for _, name in keys) + 7)))
        legend = axes.figure.legend(
            [key for key, _ in keys], ["key"] * len(keys), loc="outside lower center", ncols=columns, frameon=False
        )
        for text, (_, name) in zip(legend.get_texts(), keys, strict=True):  # or a name that begins with _ would be lost
            text.set_text(textwrap.fill(name, max(10, letters - 8)))


def _draw_layer(axes: Axes, layer: ChartLayer) -> Any:
    """Returns what stands for it in a legend, if anything does."""
    match layer:
        case Curve():
            return _draw_curve(axes, layer)
        case Dots():
            return _draw_dots(axes, layer)
        case Shading():
            _draw_shading(axes, layer)
        case Histogram():
            lefts, widths = layer.edges[:-1], np.diff(layer.edges)
            axes.bar(lefts, layer.counts, widths, align="edge", color=LIGHT.blue, edgecolor="white", linewidth=0.5)
        case Annotation():
            _draw_annotation(axes, layer)
        case Landmark():
            _draw_landmark(axes, layer)
    return None


def _draw_shading(axes: Axes, shading: Shading) -> None:
    colours, extent = colour_map(shading.colours), (*shading.x, *shading.y)
    image = axes.imshow(shading.values, colours, aspect="auto", interpolation="nearest", origin="lower", extent=extent)
    image.set_clim(*shading.levels)
    if shading.name:
        axes.figure.colorbar(image, ax=axes, label=shading.name)


def _draw_annotation(axes: Axes, note: Annotation) -> None:
    across = "left" if note.anchor[0] < 0.25 else "right" if note.anchor[0] > 0.75 else "center"
    up = "top" if note.anchor[1] < 0.25 else "bottom" if note.anchor[1] > 0.75 else "center"
    overhang = np.array(note.anchor).clip(0, 1) - note.anchor
    offset = (30 * overhang[0], -10 * overhang[1])
    paper = _PAPER if note.backed else None
    axes.annotate(note.text, (note.x, note.y), offset, textcoords="offset points", ha=across, va=up, bbox=paper)


def _draw_landmark(axes: Axes, mark: Landmark) -> None:
    """Under the curves, so that its name can cover none of their points."""
    axes.axvline(mark.x, color=LIGHT.faint, linewidth=0.7, linestyle="dashed", zorder=0)
    name = axes.text(mark.x, 0.03, mark.name, rotation=90, ha="right", va="bottom", size=7, color=LIGHT.faint)
    name.set(transform=axes.get_xaxis_transform(), zorder=1.5)


def _draw_curve(axes: Axes, curve: Curve) -> Any:
    colour, order = LIGHT.named(curve.colour), 1 if curve.behind else 2
    look: dict[str, Any] = {
        "color": colour,
        "linewidth": _POINTS_A_PIXEL * curve.width,
        "linestyle": curve.dash,
        "alpha": curve.opacity,
    }
    if curve.in_pairs:
        strokes: Any = np.column_stack([curve.x, curve.y]).reshape(-1, 2, 2)
        handle = axes.add_collection(LineCollection(strokes, zorder=order, capstyle="round", **look))
        axes.autoscale_view()
        return handle
    if curve.errors is not None:
        axes.errorbar(curve.x, curve.y, np.maximum(curve.errors, 0), fmt="none", ecolor=colour, elinewidth=0.7)
    marker, size = curve.symbol and _MARKERS[curve.symbol], 0.6 * curve.symbol_size
    look |= {"markerfacecolor": "none"} if curve.ring else {}
    return axes.plot(curve.x, curve.y, marker=marker, markersize=size, zorder=order, **look)[0]


def _draw_dots(axes: Axes, dots: Dots) -> Any:
    marker, areas = _MARKERS[dots.symbol], np.square(_POINTS_A_PIXEL * np.asarray(dots.size))
    colours = LIGHT.named(dots.colour) if isinstance(dots.colour, str) else list(map(LIGHT.named, dots.colour))
    look: dict[str, Any] = (
        {"facecolors": "none", "edgecolors": colours} if dots.hollow else {"c": colours, "linewidths": 0}
    )
    drawn = axes.scatter(dots.x, dots.y, areas, marker=marker, zorder=1 if dots.behind else 3, **look)
    # Dots of many colours have a grey key.
    return drawn if isinstance(dots.colour, str) else axes.scatter([], [], 30, LIGHT.faint, marker=marker, linewidths=0)


def draw_matrix(axes: Axes, matrix: MatrixChart) -> None:
    """With a scale of its colours."""
    values, (width, height) = matrix.values, _inches(axes)
    (rows, columns), largest = values.shape, float(np.abs(values).max()) or 1.0
    shape: Any = "equal" if max(rows, columns) <= 3 * min(rows, columns) else "auto"
    image = axes.imshow(
        values, colour_map(SIGNED_COLOURS), aspect=shape, interpolation="nearest", vmin=-largest, vmax=largest
    )
    axes.figure.colorbar(image, ax=axes)
    axes.set(title=matrix.title, xlabel=matrix.across, ylabel=matrix.down)
    axes.spines[:].set_visible(True)
    for axis, names in ((axes.xaxis, matrix.columns), (axes.yaxis, matrix.rows)):
        step = 1 if len(names) <= _MOST_TICKS else -(-len(names) // 8)
        turn = 90 if axis is axes.xaxis and sum(len(name) + 1 for name in names[::step]) > 9 * width else 0
        axis.set_ticks(range(0, len(names), step), names[::step], rotation=turn, parse_math=False)
    if values.size <= _MOST_TICKS**2:
        texts = [figure(value) for value in values.ravel().tolist()]
        points = min(
            10, 72 * min((width - 1.3) / columns, (height - 0.8) / rows) / max(1.4, 0.68 * max(map(len, texts)))
        )
        if points < 4:
            return
        for (row, column), text in zip(np.ndindex(rows, columns), texts, strict=True):
            ink = "white" if abs(values[row, column]) > 0.7 * largest else LIGHT.ink
            axes.text(column, row, text, ha="center", va="center", size=points, color=ink)


def draw_bars(axes: Axes, bars: BarChart) -> None:
    """From the top down, each with its number."""
    places = range(len(bars.names))
    drawn = axes.barh(places, bars.values, color=[LIGHT.red if value > 0 else LIGHT.blue for value in bars.values])
    axes.bar_label(drawn, list(map(figure, bars.values)), padding=3)
    axes.set_yticks(places, bars.names, parse_math=False)
    axes.axvline(0, color=LIGHT.faint, linewidth=0.7)
    axes.use_sticky_edges = False
    axes.margins(x=0.15)
    axes.invert_yaxis()
    axes.set_xlabel(bars.across)
