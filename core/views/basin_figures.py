"""The figures of a net's state space: its graph, landscape, phase plane and basins."""

from collections.abc import Sequence

import numpy as np

from attractorlab.core.analysis.graph import Graph
from attractorlab.core.analysis.landscape import Landscape
from attractorlab.core.analysis.phase_plane import PhasePlane
from attractorlab.core.analysis.sampling import RecallCurves
from attractorlab.core.analysis.state_diagram import state_label
from attractorlab.core.arrays import Array, Floats
from attractorlab.core.figures.figure import Annotation, Chart, ChartLayer, Curve, Dots, Shading, Symbol, series_style
from attractorlab.core.figures.palette import SERIES

MOST_NAMED_CURVES = 10
FIXED_POINT_SYMBOLS: dict[str, Symbol] = {
    "stable": "circle",
    "saddle": "cross",
    "unstable": "triangle",
    "marginal": "square",
}
_MOST_LABELLED = 32
_DEEP_TO_HIGH = "#0b2a5b", "#2b7fb8", "#a5d5d8", "#fdf6d8"


def _strokes(ends: Array, colour: str, width: float, name: str = "") -> Curve:
    x, y = ends.reshape(-1, 2).T
    return Curve(x, y, name, colour, width, in_pairs=True, behind=width < 2)


def _arrowheads(starts: Floats, ends: Floats) -> Floats:
    """Two short strokes on each link, which point along it."""
    as_complex = np.array([1, 1j])  # so that a product turns a stroke
    ways = (ends - starts) @ as_complex
    tips, ways = (starts @ as_complex + 0.6 * ways)[ways != 0], ways[ways != 0]
    backwards = -0.02 * np.ptp(starts, axis=0).max() * ways / np.abs(ways)
    strokes = np.concatenate([np.column_stack([tips, tips + backwards * np.exp(turn)]) for turn in (0.45j, -0.45j)])
    return np.stack([strokes.real, strokes.imag], axis=-1)


def _labels(graph: Graph, places: Floats) -> list[Annotation]:
    states = graph.census.states(graph.codes)
    return [
        Annotation(state_label(state, graph.census.net), x, y, (0.5, 1.5))
        for state, (x, y) in zip(states, places.tolist(), strict=True)
    ]


def graph_chart(graph: Graph, places: Floats) -> Chart:
    """``places`` are the graph's rings or its heights. Each basin has a colour, and each node's key is its number."""
    rings = places is graph.rings
    sizes = np.where(graph.depths == 0, 11, (9 if len(places) <= 128 else 5) + 1.1 * np.log2(graph.sizes))
    layers: list[ChartLayer] = [_strokes(np.stack([places, places[graph.parents]], axis=1), "unknown", 1)]
    if rings and len(places) <= _MOST_LABELLED:
        layers.append(_strokes(_arrowheads(places, places[graph.parents]), "unknown", 1))
    kinds: list[tuple[str, Symbol, Array]] = [
        ("on the way", "circle", graph.depths > 0),
        ("attractor", "square", graph.depths == 0),
    ]
    for name, symbol, chosen in kinds:
        colours = [SERIES[basin % len(SERIES)] for basin in graph.basins[chosen].tolist()]
        if colours:
            x, y = places[chosen].T
            layers.append(Dots(x, y, name, colours, sizes[chosen], symbol, keys=np.flatnonzero(chosen)))
    if len(places) <= _MOST_LABELLED:
        layers += _labels(graph, places)
    return Chart("", "" if rings else "energy E", layers, axes="" if rings else "y", square=rings)


def traced_path(places: Floats, nodes: Array) -> list[ChartLayer]:
    """A run's way through the graph."""
    x, y = places[nodes].T
    return [Curve(x, y, "the run", "ink", behind=True), Dots(x, y, "", "ink", 16, hollow=True, behind=True)]


def landscape_chart(land: Landscape, path: Floats) -> Chart:
    """With a run's ``path`` over it."""
    (rows, columns), (wide, tall) = land.energies.shape, land.extent
    width, height = wide / max(1, columns - 1) or 1, tall / max(1, rows - 1) or 1
    low, high = float(land.energies.min()), float(land.energies.max())
    spans = (-width / 2, (columns - 0.5) * width), (-height / 2, (rows - 0.5) * height)
    layers: list[ChartLayer] = [
        Shading(land.energies, *spans, _DEEP_TO_HIGH, (low, high + (low == high)), "energy E"),
        Curve(path[:, 0], path[:, 1], "the run", "orange", 3),
        Dots(path[:1, 0], path[:1, 1], "", "orange", 12, "diamond"),
    ]
    for name, (x, y) in [*land.marks.items(), ("cue", path[0])]:
        # Labels point inwards, and the cue's stands clear of a memory's at the same place.
        clearance = (1.1 if y <= tall / 2 else -1.1) if name == "cue" else 0
        layers.append(Annotation(name, x, y, (float(x > wide / 2), float(y <= tall / 2) + clearance)))
    return Chart(*land.axes, layers, counts="xy")


def phase_chart(plane: PhasePlane, path: Array) -> Chart:
    """With a run's ``path`` over it."""
    low = plane.low
    layers: list[ChartLayer] = [
        _strokes(plane.contours, "unknown", 1),
        _strokes(plane.arrows, "faint", 1),
        _strokes(plane.nullclines[0], "blue", 2, "unit 1 at rest"),
        _strokes(plane.nullclines[1], "green", 2, "unit 2 at rest"),
        Curve(np.array([low, 1, 1, low, low]), np.array([low, low, 1, 1, low]), "", "ink", 1),
        Curve(path[:, 0], path[:, 1], "the run", "orange"),
    ]
    for stability, symbol in FIXED_POINT_SYMBOLS.items():
        if states := [point.state for point in plane.fixed_points if point.stability == stability]:
            x, y = np.transpose(states)
            layers.append(Dots(x, y, stability, "ink", 12, symbol))
    return Chart("unit 1", "unit 2", layers, x_range=(low, 1), y_range=(low, 1), square=True)


def distance_chart(curves: RecallCurves, names: Sequence[str]) -> Chart:
    """Few curves have their names and their intervals."""
    few, layers = len(curves.shares) <= MOST_NAMED_CURVES, []
    for index, (shares, intervals) in enumerate(zip(curves.shares, curves.intervals, strict=True)):
        errors = (shares - intervals[:, 0], intervals[:, 1] - shares) if few else None
        name, width = (names[index], 2) if few else ("", 1)
        layers.append(Curve(curves.distances, shares, name, width=width, errors=errors, **series_style(index)))
    return Chart("bits flipped in the cue", "share recalled", layers, counts="x", y_range=(0, 1))
