"""The size that suits a figure, and where a sheet's pictures stand on it."""

import math
from dataclasses import dataclass, replace

from attractorlab.core.figures.figure import BarChart, Figure, MatrixChart, PictureSheet, Size

CENTIMETRES_AN_INCH = 2.54
FIGURE_FORMS = {"pdf": "PDF, for LaTeX", "svg": "SVG drawing", "png": "PNG image"}
SMALLEST_SIDE, LARGEST_SIDE = 2.0, 60.0
LINE, GAP = 0.42, 0.3
"""The height of a caption, and the room around a picture, in centimetres."""
_TEXT_WIDTH, _TEXT_HEIGHT = 16.0, 24.0
_USUAL_SLOT = 2.6


@dataclass(frozen=True)
class SheetLayout:
    """Lengths are in centimetres."""

    columns: int
    rows: int
    cell: float
    """The side of one unit."""
    above: float
    below: float
    """The room for titles and for captions."""


def _cells(sheet: PictureSheet) -> tuple[float, float]:
    """Across and down the largest portrait, whose layers stand side by side with room to tell the pairs apart."""
    widths = [
        sum(grid.shape[1] for grid in each.grids) * (1 + 0.25 * (len(each.grids) - 1)) for each in sheet.portraits
    ]
    heights = [grid.shape[0] for each in sheet.portraits for grid in each.grids]
    return max(widths, default=1), max(heights, default=1)


def _text_room(sheet: PictureSheet) -> tuple[float, float]:
    above = max((len(each.title.splitlines()) for each in sheet.portraits), default=0)
    below = max((len(each.caption.splitlines()) for each in sheet.portraits), default=0)
    return LINE * above, LINE * below


def sheet_layout(sheet: PictureSheet, size: Size) -> SheetLayout:
    """With as many columns as make the pictures largest."""
    (across, down), (above, below), count = _cells(sheet), _text_room(sheet), max(1, len(sheet.portraits))

    def with_columns(columns: int) -> SheetLayout:
        rows = math.ceil(count / columns)
        cell = min((size[0] / columns - GAP) / across, (size[1] / rows - GAP - above - below) / down)
        return SheetLayout(columns, rows, cell, above, below)

    best = max(
        map(with_columns, range(sheet.group, count + sheet.group, sheet.group)), key=lambda each: round(each.cell, 6)
    )
    return replace(best, cell=max(best.cell, 0.02 / max(across, down)))


def usual_size(figure: Figure) -> Size:
    """One that fits the text of an A4 page."""
    if isinstance(figure, PictureSheet):
        (across, down), count = _cells(figure), max(1, len(figure.portraits))
        wanted = min(across * 0.65, 7.7 if count <= 2 or down == 1 else _USUAL_SLOT * max(1, across / down) ** 0.7)
        slot = max(wanted + GAP, _USUAL_SLOT)
        columns = min(count, max(1, round(_TEXT_WIDTH / slot / figure.group)) * figure.group)
        slot = min(slot, _TEXT_WIDTH / columns)
        height = math.ceil(count / columns) * (min(wanted, slot - GAP) * down / across + GAP + sum(_text_room(figure)))
        return round(columns * slot, 1), round(min(max(height, SMALLEST_SIDE), _TEXT_HEIGHT), 1)
    if isinstance(figure, MatrixChart):
        rows, columns = figure.values.shape
        return 11.0, round(min(10.0, max(4.5, 2 + 7.5 * rows / columns)), 1)
    if isinstance(figure, BarChart):
        return 11.0, round(max(4.0, 1.8 + 0.55 * len(figure.names)), 1)
    return (12.0, 10.0) if figure.square else (14.0, 8.5)
