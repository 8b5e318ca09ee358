"""The map of a travelling salesman's cities."""

import numpy as np

from attractorlab.core.arrays import Floats
from attractorlab.core.figures.figure import Annotation, Chart, Curve, Dots
from attractorlab.core.problems.problem import Drawing

_STRENGTHS = ((0.3, 1, 0.25), (0.5, 2, 0.5), (0.8, 3, 1.0))
"""A road stronger than this is drawn this wide and this opaque."""


def city_chart(points: Floats) -> Chart:
    """The cities are its first layer."""
    low, high = (points.min(axis=0), points.max(axis=0)) if len(points) > 2 else np.array([[0, 0], [1, 1]])
    x, y = np.transpose([low - 0.08 * (high - low), high + 0.08 * (high - low)]).tolist()
    numbers = [
        Annotation(str(number), across, up, (-0.1, 1.1), backed=False)
        for number, (across, up) in enumerate(points.tolist(), 1)
    ]
    cities = Dots(points[:, 0], points[:, 1], colour="red", size=11)
    return Chart(layers=[cities, *numbers], x_range=(x[0], x[1]), y_range=(y[0], y[1]), square=True)


def roads(points: Floats, route: Drawing) -> list[Curve]:
    """Those that a state favours."""
    curves = []
    for least, width, opacity in _STRENGTHS:
        x, y = points[np.argwhere(np.triu(route.links, 1) > least).ravel()].T
        curves.append(Curve(x, y, width=width, opacity=opacity, in_pairs=True, behind=True))
    return curves
