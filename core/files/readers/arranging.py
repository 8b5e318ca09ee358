"""Which way a table's patterns run and what their shape is, or the question that would settle it."""

import math
from dataclasses import dataclass

import numpy as np

from attractorlab.core.arrays import Array, Shape
from attractorlab.core.files.readers.errors import Ambiguous
from attractorlab.core.files.readers.layout import Layout
from attractorlab.core.files.readers.limits import require_set_fits
from attractorlab.core.files.readers.options import Direction, Role, shape_text
from attractorlab.core.limits import MAX_SIDE, MAX_UNITS
from attractorlab.core.wording import counted

MAY_BE_WEIGHTS = "It is symmetric with a zero diagonal, so it may be a matrix of weights"
_SAMPLE_ROWS = 100
_SAMPLE_VALUES = 10**6
_FEWEST_PIXELS = 48
"""In smaller pictures, the likeness of neighbouring rows says too little."""


@dataclass(frozen=True)
class _Remainder:
    """Rows or columns at one end of a table that may be labels or targets, and how much speaks for that."""

    axis: str
    indices: Array
    evidence: float
    """From 1 on, they differ so plainly from the rest that they are no part of the patterns."""

    @property
    def role(self) -> Role:
        return Role.LABEL if len(self.indices) == 1 else Role.TARGET

    @property
    def place(self) -> int | range:
        first, last = int(self.indices[0]) + 1, int(self.indices[-1]) + 1
        return first if first == last else range(first, last + 1)


def is_running_number(column: Array) -> bool:
    """Whether it counts up from 0 or 1, over three values or more."""
    return len(column) > 2 and column[0] in (0, 1) and bool((np.diff(column) == 1).all())


def _sample(layout: Layout) -> Array:
    return layout.numbers(layout.rows_of(Role.DATA)[: min(_SAMPLE_ROWS, 1 + _SAMPLE_VALUES // len(layout.columns))])


def find_shape(layout: Layout) -> Shape:
    """One pattern's shape as the file stores it: given, declared, or shown by its blocks. Otherwise it is asked for."""
    options, height = layout.options, layout.block_height()
    if options.stored_shape and layout.shape and options.stored_shape != layout.shape:
        raise options.disagreement(layout.shape)
    if shape := options.stored_shape or layout.shape:
        return shape
    if _holds_grids(layout) and height and options.layout in (None, "grids"):
        return height, layout.size[1]
    choices = _likely_shapes(layout)
    if not choices:
        require_set_fits(*layout.size)
    cause = f"The file holds {_described(layout)}, but does not say what shape a pattern has"
    if layout.size[0] == layout.size[1] > 1:
        corner = (sample := _sample(layout))[:, : len(sample)]
        cause += f". {MAY_BE_WEIGHTS}" if (corner == corner.T).all() and not corner.diagonal().any() else ""
    raise Ambiguous(cause, "shape", choices)


def find_direction(layout: Layout, shape: Shape) -> Direction:
    """It may first find that rows or columns at one end are labels or targets."""
    fits = _directions(layout, shape)
    if layout.shape is None or layout.direction is None:
        _settle_remainder(layout, shape[0] * shape[1], bool(fits))
        fits = _directions(layout, shape)
    if not fits:
        raise _misfit(layout, shape)
    if len(fits) > 1 and "columns" in fits and is_running_number(_sample(layout)[:, 0]):
        return "columns"
    if len(fits) > 1 and fits[0] == "rows":
        is_named = Role.NAME in layout.columns or (Role.LABEL in layout.columns and not layout.options.columns)
        if shape[0] == 1 or is_named or np.array_equal(square := layout.numbers(), square.T):
            return "rows"
    if len(fits) > 1:
        raise Ambiguous(f"The {_described(layout)} can hold such patterns in more than one way", "layout", fits)
    return fits[0]


def _holds_grids(layout: Layout) -> bool:
    return (layout.block_height() or 1) > 1 and Role.LABEL not in layout.columns


def _directions(layout: Layout, shape: Shape) -> list[Direction]:
    (rows, columns), units, heights = layout.size, shape[0] * shape[1], layout.blocks()[1]

    def blocks_allow(height: int) -> bool:
        """Blank lines may be missing between grids, or stray inside them. Both at once mean that a row is lost."""
        whole = np.count_nonzero(np.cumsum(heights) % height == 0)
        return bool(whole == len(heights) or (whole == rows // height and not _holds_grids(layout)))

    may_be_grids = _holds_grids(layout) or (len(heights) > 1 and columns == shape[1])
    fits: dict[Direction, bool] = {
        "rows": columns == units and Role.TARGET not in layout.rows,
        "columns": rows == units and (layout.direction == "columns" or not may_be_grids),
        "grids": columns == shape[1] != units and rows % shape[0] == 0 and blocks_allow(shape[0]),
    }
    is_one_run = 1 in (rows, columns) and not layout.direction
    if Role.TARGET in layout.columns:
        fits["columns"] = fits["grids"] = False
    elif is_one_run and rows * columns % units == 0 and blocks_allow(units // columns or 1):
        fits = {"rows" if rows == 1 else "columns" if rows == units else "grids": True}
    wanted = layout.options.layout or layout.direction
    return [direction for direction, fit in fits.items() if fit and wanted in (None, direction)]


def _remainders(layout: Layout, axis: str, spare: int, table: Array) -> list[_Remainder]:
    """Both ends of ``table``, which has a pattern in each row, and ``spare`` columns too many."""
    indices, found = layout.rows_of(Role.DATA) if axis == "rows" else layout.columns_of(Role.DATA), []
    for step in (1, -1) if spare == 1 else (-1, 1):  # labels usually come first, and targets last
        ends, turned = indices[::step][:spare][::step], table[:, ::step]
        if layout.is_open(axis, ends) and (spare > 1 or not (turned[:, 0] % 1).any()):
            evidence = _as_labels(turned) if spare == 1 else _as_targets(turned[:, :spare], 2 if step < 0 else 8)
            is_respelt = axis == "columns" and _spelling_break(layout) in (ends[0] or -1, ends[-1] + 1)
            found.append(_Remainder(axis, ends, evidence + is_respelt))
    return found


def _as_labels(table: Array) -> float:
    """The evidence, from 0 to 1, that the first column holds labels."""
    first, rest = table[:, 0], table[:, 1:]
    if _is_two_valued(rest):
        return float(not np.isin(first, (rest.min(), rest.max(), 1)).all())
    if np.abs(rest).max() <= 1:
        return float(np.abs(first).max() > 1)
    # Neighbouring pixels are alike in their spread of values, and labels are not like their neighbour.
    spreads = [(table[:, column, None] <= np.unique(table[:, :2])).mean(axis=0) for column in (0, 1)]
    return min(1, float(np.abs(spreads[0] - spreads[1]).max()) * (2 if len(table) >= 20 else 0.9))


def _as_targets(part: Array, enough_rows: int) -> float:
    """The evidence that these columns are one-hot targets. A few rows may be so by chance."""
    is_one_hot = np.isin(part, (-1, 0, 1)).all() and ((part == 1).sum(axis=1) == 1).all()
    return 0 if not is_one_hot else 1 if len(part) >= enough_rows else 0.75


def _spelling_break(layout: Layout) -> int:
    """The column at which numbers with decimals meet numbers without, as in 1.0 0.0 1 0; or 0 if there is none."""
    rows = layout.rows_of(Role.DATA)[: 3 if len(layout.columns) < 5000 else 0]
    spellings = {tuple("." in cell or "," in cell for cell in layout.cells.cells(row)) for row in rows}
    breaks = np.flatnonzero(np.diff(spellings.pop())).tolist() if len(spellings) == 1 < len(rows) else []
    return breaks[0] + 1 if len(breaks) == 1 else 0


def _is_two_valued(values: Array) -> bool:
    return bool(values.min() < values.max() and ((values == values.min()) | (values == values.max())).all())


def _settle_remainder(layout: Layout, units: int, fits_whole: bool) -> None:
    (rows, columns), wanted = layout.size, layout.options.layout or layout.direction
    found: list[_Remainder] = []
    # A remainder competes with a reading of the whole table only if it has evidence, or could be labels of 0 and 1.
    if 0 < columns - units <= (1 if rows == 1 else units) and wanted in (None, "rows"):
        found = _remainders(layout, "columns", columns - units, sample := _sample(layout))
        if _holds_grids(layout) or (fits_whole and (columns > units + 1 or sample.min() < 0)):
            found = [each for each in found if each.evidence >= (1 if columns == units + 1 else 0.1)]
    if rows == units + 1 and columns > 1 and wanted in (None, "columns"):
        table = layout.numbers().T
        found += [each for each in _remainders(layout, "rows", 1, table) if each.evidence >= 1 or wanted]
    found.sort(key=lambda each: -each.evidence)
    if not found:
        return
    best = found[0]
    if not fits_whole and best.evidence >= 1 and all(each.evidence < best.evidence - 0.3 for each in found[1:]):
        layout.guess(best.axis, best.indices, best.role)
        return
    given, ends = getattr(layout.options, best.axis), [each for each in found if each.axis == best.axis]
    choices = [{**given, each.place: each.role.name.lower()} for each in ends]
    if fits_whole:
        choices.insert(len(choices) if best.evidence >= 1 else 0, given | {each.place: "data" for each in ends})
    spare = counted(len(best.indices), best.axis[:-1])
    cause = f"Patterns of {units:,} units leave {spare} over, which may hold {best.role.name.lower()}s"
    raise Ambiguous(cause, best.axis, choices)


def _likely_shapes(layout: Layout) -> list[Shape]:
    """The likeliest first: those beside labels or targets, and then the squarer before the long and thin."""
    (rows, columns), heights, trimmed = layout.size, layout.blocks()[1], _shapes_beside_remainder(layout)
    if 1 in (rows, columns) and layout.direction is None:
        squares = [(side, side) for side in range(MAX_SIDE, 2, -1) if rows * columns % side**2 == 0]
        shapes = [*squares[:3], *_factor_pairs(rows * columns)]
    else:
        stacked = [height for height in range(columns // 2 + 1, min(2 * columns + 1, rows)) if rows % height == 0]
        grids = [(height, columns) for height in sorted(stacked, key=lambda height: abs(height - columns))[:3]]
        tallest = [(int(heights.max()), columns)] if len(heights) > 1 and heights.max() > 1 else []
        shapes = [*tallest, *_factor_pairs(columns), *grids, (rows, columns), *_factor_pairs(rows)]
    shapes = [shape for shape in dict.fromkeys(shapes) if math.prod(shape) <= MAX_UNITS and _directions(layout, shape)]
    shapes.sort(key=lambda shape: max(shape) > 3 * min(shape) or math.prod(shape) < max(4, min(9, rows, columns)))
    for role in (Role.NAME, Role.LABEL):  # rows with their own names or labels are a pattern each
        for column in layout.columns_of(role)[:1].tolist():
            words = layout.cells.read(layout.rows_of(Role.DATA)[:20], layout.columns)[1][column]
            if role == Role.LABEL or not all(map(str.isdigit, words)):
                shapes = [s for s in shapes if _directions(layout, s) != ["grids"] or not differ_within(words, s[0])]
            shapes.sort(key=lambda shape: role == Role.LABEL and _directions(layout, shape)[0] == "columns")
    if shapes[1:] and shapes[0][::-1] == shapes[1] and _is_wide(layout, shapes[1]):
        shapes[:2] = shapes[1], shapes[0]
    return [layout.options.turned(shape) for shape in dict.fromkeys([*trimmed, *shapes])]


def _is_wide(layout: Layout, shape: Shape) -> bool:
    """Whether the table's rows are plainly smoother pictures in this shape than with its sides swapped."""
    if math.prod(shape) != layout.size[1] or math.prod(shape) < _FEWEST_PIXELS:
        return False
    sample = _sample(layout).astype(np.float64)
    swapped, roughness = (np.abs(sample[:, width:] - sample[:, :-width]).mean() for width in shape)
    return bool(roughness < 0.8 * swapped)


def differ_within(words: list[str], height: int) -> bool:
    """Whether a row of any grid of this height has other words beside it than the grid's first row."""
    return any(word not in ("", words[row - row % height]) for row, word in enumerate(words))


def _shapes_beside_remainder(layout: Layout) -> list[Shape]:
    """Such as 28 × 28, for 785 columns."""
    sample, shapes = _sample(layout), list[Shape]()
    if layout.direction or Role.LABEL in layout.columns or len(sample) == 1:
        return shapes
    columns = sample.shape[1]
    one_hot = np.flatnonzero((np.cumsum(sample[:, ::-1] == 1, axis=1) == 1).all(axis=0))[:30] + 1
    for spare in dict.fromkeys([columns - _spelling_break(layout), 1, *one_hot.tolist()]):
        if 4 <= (units := columns - spare) < columns and (ends := _remainders(layout, "columns", spare, sample)):
            is_square, is_sure = math.isqrt(units) ** 2 == units, any(end.evidence >= 1 for end in ends)
            if is_square and (is_sure or (spare == 1 and sample.min() >= 0)):
                shapes += _factor_pairs(units)[:1]
            elif is_sure and (spare == 1 or (spare > 2 and (sample[:, units:] == 1).any(axis=0).all())):
                shapes += _factor_pairs(units)[:2]
    return shapes


def _factor_pairs(units: int) -> list[Shape]:
    """The squarest grids of so many units, and then a single row."""
    sides = [side for side in range(math.isqrt(units), 1, -1) if units % side == 0][:4]
    return [*(shape for side in sides for shape in ((units // side, side), (side, units // side))), (1, units)]


def _misfit(layout: Layout, shape: Shape) -> ValueError:
    options, (starts, heights), columns = layout.options, layout.blocks(), layout.size[1]
    fitting = " or ".join(map(shape_text, _likely_shapes(layout)[:3]))  # reading a sample reports a damaged row first
    if _holds_grids(layout) and options.shape and options.layout is None:
        return options.disagreement((int(heights[0]), columns))
    if len(heights) > 1 and columns == shape[1] and len(odd := np.flatnonzero(heights % shape[0])):
        cause = f"this pattern has {counted(heights[odd[0]], 'row')}, not {shape[0]:,}"
        return ValueError(f"Line {starts[odd[0]] + 1}: {cause}. Add the missing row, or remove a stray blank line.")
    return ValueError(
        f"Its {_described(layout)} do not make patterns of shape {shape_text(options.turned(shape))}"
        f"{f' in {options.layout}' if options.layout else ''}. "
        f"Check that the file is whole{f', or try shape {fitting}' if fitting else ''}."
    )


def _described(layout: Layout) -> str:
    rows, columns = layout.size
    return f"{rows * columns:,} values" if 1 in (rows, columns) else f"{rows:,} rows of {columns:,} values"
