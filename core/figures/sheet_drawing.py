"""Pictures of states, on Matplotlib's axes."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from attractorlab.core.arrays import Array
from attractorlab.core.figures.chart_drawing import colour_map
from attractorlab.core.figures.figure import UNIT_COLOURS, PictureSheet, Portrait
from attractorlab.core.figures.palette import LIGHT
from attractorlab.core.figures.sizes import CENTIMETRES_AN_INCH, sheet_layout
from attractorlab.core.patterns.colour import to_bytes
from attractorlab.core.progress import checkpoint
from attractorlab.core.wording import figure

_POINTS_A_CENTIMETRE = 72 / CENTIMETRES_AN_INCH
_SMALLEST_RULED_CELL, _SMALLEST_NUMBERED_CELL = 0.12, 0.4
_MOST_NUMBERED_UNITS = 72
_MOST_OUTLINES = 2000


def draw_sheet(axes: Axes, sheet: PictureSheet) -> None:
    """The axes' own units become centimetres, from the top left."""
    page: Any = axes.figure
    width, height = axes.get_position().size * page.get_size_inches() * CENTIMETRES_AN_INCH
    layout = sheet_layout(sheet, (width, height))
    slot = width / layout.columns
    for place, portrait in enumerate(sheet.portraits):
        checkpoint()
        row, column = divmod(place, layout.columns)
        tall = layout.cell * max(len(grid) for grid in portrait.grids)
        middle = (column + 0.5) * slot
        top = (row + 0.5) * height / layout.rows + (layout.above - layout.below - tall) / 2
        _draw_portrait(axes, portrait, middle, top, layout.cell)
        for words, y, side in ((portrait.title, top - 0.06, "bottom"), (portrait.caption, top + tall + 0.1, "top")):
            longest = max(map(len, words.splitlines()), default=1)
            points = min(8.5, slot * _POINTS_A_CENTIMETRE / (0.6 * longest))
            axes.text(middle, y, words, ha="center", va=side, size=points, color=LIGHT.ink)
    axes.set(xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()


def _draw_portrait(axes: Axes, portrait: Portrait, middle: float, top: float, cell: float) -> None:
    across = cell * sum(grid.shape[1] for grid in portrait.grids)
    gap, tall = 0.06 * across * (len(portrait.grids) > 1), max(len(grid) for grid in portrait.grids)
    left, first = middle - (across + gap) / 2, 0
    stroke = min(2.5, 6 * cell + 0.3)
    for grid, binary in zip(portrait.grids, portrait.binary, strict=False):
        corner = left, top + cell * (tall - len(grid)) / 2
        _draw_grid(axes, grid, corner, cell, binary=binary)
        outlined = [unit - first for unit in portrait.outlined if first <= unit < first + grid.size]
        for unit in outlined if len(outlined) <= _MOST_OUTLINES else ():
            row, column = np.unravel_index(unit, grid.shape)[:2]
            place = corner[0] + column * cell, corner[1] + row * cell
            axes.add_patch(Rectangle(place, cell, cell, fill=False, color=LIGHT.orange, linewidth=stroke, zorder=3))
        left, first = left + cell * grid.shape[1] + gap, first + grid.size


def _draw_grid(axes: Axes, grid: Array, corner: tuple[float, float], cell: float, *, binary: bool) -> None:
    (rows, columns), (left, top) = grid.shape[:2], corner
    xs, ys = left + cell * np.arange(columns + 1), top + cell * np.arange(rows + 1)
    extent = xs[0], xs[-1], ys[-1], ys[0]
    if grid.ndim > 2:
        axes.imshow(to_bytes(grid), aspect="auto", interpolation="nearest", extent=extent)
        return
    axes.imshow(grid, colour_map(UNIT_COLOURS), aspect="auto", interpolation="nearest", vmin=-1, vmax=1, extent=extent)
    if cell >= _SMALLEST_RULED_CELL:
        axes.vlines(xs, ys[0], ys[-1], LIGHT.unknown, linewidth=0.3)
        axes.hlines(ys, xs[0], xs[-1], LIGHT.unknown, linewidth=0.3)
    axes.add_patch(
        Rectangle(corner, columns * cell, rows * cell, fill=False, color=LIGHT.faint, linewidth=0.6, zorder=2)
    )
    if cell >= _SMALLEST_NUMBERED_CELL and grid.size <= _MOST_NUMBERED_UNITS:
        for (row, column), value in np.ndenumerate(grid):
            text = "?" if binary and value == 0 else figure((value + 1) / 2 if binary else value)
            points = min(14, cell * _POINTS_A_CENTIMETRE / max(2, 0.7 * len(text)))
            x, y = left + (column + 0.5) * cell, top + (row + 0.5) * cell
            axes.text(x, y, text, ha="center", va="center", size=points, color=LIGHT.ink_on(value))
