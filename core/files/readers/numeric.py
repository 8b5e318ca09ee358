"""An array of numbers, and the ways in which it can hold patterns."""

import math
from dataclasses import dataclass

import numpy as np

from attractorlab.core.arrays import Array, Floats, Shape
from attractorlab.core.files.readers.adjust import adjusted, pattern_set
from attractorlab.core.files.readers.errors import ask
from attractorlab.core.files.readers.limits import require_set_fits
from attractorlab.core.files.readers.notes import without_title
from attractorlab.core.files.readers.options import Layout, ReadOptions
from attractorlab.core.limits import MAX_PATTERNS, MAX_SIDE, MAX_UNITS, require_matrix_fits
from attractorlab.core.patterns.pattern_set import PatternSet
from attractorlab.core.patterns.typed import MAX_MAGNITUDE


@dataclass(frozen=True)
class Block:
    """Rows of a text file that stand between blank lines or labels."""

    line: int
    height: int
    name: str = ""


@dataclass(frozen=True, eq=False)
class NumberTable:
    """``values`` is a table (2-D) or a stack of grids (3-D). The other fields are whatever else the file says."""

    values: Array
    names: tuple[str, ...] = ()
    """One for each row of a table, or each grid of a stack."""
    column_names: tuple[str, ...] = ()
    blocks: tuple[Block, ...] = ()
    shape: Shape | None = None
    layout: Layout | None = None
    targets: "NumberTable | None" = None
    as_weights: Array | None = None
    """The table with a first row that is a header only if the rest are patterns."""
    from_matlab: bool = False
    """MATLAB users stack grids along either the first axis or the last."""

    def patterns(self, options: ReadOptions) -> PatternSet:
        self._require_finite()
        wanted = options.shape and options.turned(options.shape)
        if wanted and self.shape and wanted != self.shape:
            raise options.disagreement(self.shape)
        if self.values.ndim == 3:
            grids, names = self._stack(wanted, options), self.names
        else:
            grids, names = self._cut(wanted or self.shape or self._block_shape(options), options)
        require_set_fits(len(grids), grids[0].size)
        return pattern_set(adjusted(grids, options), names, self._targets(options))

    def matrix(self) -> Floats:
        if self.as_weights is not None:
            return NumberTable(self.as_weights).matrix()
        if self.values.ndim == 3 and len(self.values) > 1:
            raise ValueError(f"It holds {len(self.values):,} grids, and weights must be one matrix.")
        rows, columns = self.values.shape[-2:]
        require_matrix_fits(rows, columns, "Use fewer units.")
        self._require_finite()
        return np.array(self.values.reshape(rows, columns), dtype=np.float64, order="C")

    def _require_finite(self) -> None:
        if not is_finite(self.values):
            place = np.unravel_index(np.argmin(np.abs(self.values) <= np.float64(MAX_MAGNITUDE)), self.values.shape)
            position = tuple(int(index) + 1 for index in place)
            raise ValueError(f"The value at {position} is {self.values[place]}. Use numbers between −1e100 and 1e100.")

    def _targets(self, options: ReadOptions) -> PatternSet | None:
        if self.targets is None:
            return None
        shape = options.target_shape
        if shape is None and self.targets.shape is None and self.targets.values.ndim == 2:
            shape = 1, self.targets.values.shape[1]
        try:
            return self.targets.patterns(ReadOptions(shape=shape))
        except ValueError as error:
            raise ValueError(f"In the targets (target_shape={shape}): {error}") from error

    def _stack(self, wanted: Shape | None, options: ReadOptions) -> Array:
        first, last = self.values, np.moveaxis(self.values, 2, 0)
        if wanted is None:
            if self.from_matlab and first.shape != last.shape:
                choices = [options.turned((stack.shape[1], stack.shape[2])) for stack in (last, first)]
                raise ask("The array does not say which of its three axes counts the patterns", "shape", choices)
            return last if self.from_matlab else first
        stacks = (last, first) if self.from_matlab else (first,) if self.names else (first, last)
        for stack in stacks:
            if stack.shape[1:] == wanted:
                return stack
        raise options.disagreement((first.shape[1], first.shape[2]))

    def _block_shape(self, options: ReadOptions) -> Shape:
        heights = {block.height for block in self.blocks}
        if len(self.blocks) > 1 and len(heights) == 1 and heights != {1} and options.layout in (None, "grids"):
            return self.blocks[0].height, self.values.shape[1]
        choices = self._likely_shapes()
        if not choices:
            require_set_fits(*self.values.shape)
        cause = f"The file holds {self._described()}, but not the shape of a pattern"
        raise ask(cause, "shape", [options.turned(shape) for shape in choices])

    def _cut(self, shape: Shape, options: ReadOptions) -> tuple[Array, tuple[str, ...]]:
        table, units = self.values, shape[0] * shape[1]
        layouts = self._layouts(shape)
        if options.layout is not None:
            layouts = [options.layout] if options.layout in layouts else []
        elif "rows" in layouts and (shape[0] == 1 or self.names or np.array_equal(table, table.T)):
            layouts = ["rows"]
        if not layouts:
            raise self._misfit(shape, options)
        if len(layouts) > 1:
            raise ask(f"The {self._described()} can hold such patterns in more than one way", "layout", layouts)
        require_set_fits(table.size // units, units)
        if layouts == ["columns"]:
            return table.T.reshape(-1, *shape), self.column_names
        names = self.names if table.shape[1] == units else ()
        if not names and all(block.height * table.shape[1] == units for block in self.blocks):
            names = without_title([block.name for block in self.blocks])
        return table.reshape(-1, *shape), names

    def _layouts(self, shape: Shape) -> list[Layout]:
        rows, columns = self.values.shape
        units = shape[0] * shape[1]
        if self.layout is not None:
            return [self.layout] if columns == units else []
        if 1 in (rows, columns) and self.values.size % units == 0 and self._blocks_allow(units // columns or 1):
            return ["rows" if rows == 1 else "columns" if rows == units else "grids"]
        fits: dict[Layout, bool] = {
            "rows": columns == units,
            "columns": rows == units and not (self._blocks_hold_grids() or (self.blocks[1:] and columns == shape[1])),
            "grids": columns == shape[1] != units and rows % shape[0] == 0 and self._blocks_allow(shape[0]),
        }
        return [layout for layout, fit in fits.items() if fit]

    def _blocks_hold_grids(self) -> bool:
        return len(self.blocks) > 1 and all(block.height == self.blocks[0].height > 1 for block in self.blocks)

    def _blocks_allow(self, height: int) -> bool:
        """Blank lines may be missing between grids, or stray inside them. Both at once mean that a row is lost."""
        ends = np.cumsum([block.height for block in self.blocks], dtype=np.int64)
        at_grid_ends = np.count_nonzero(ends % height == 0)
        has_strays = at_grid_ends == len(self.values) // height and not self._blocks_hold_grids()
        return bool(at_grid_ends == len(ends) or has_strays)

    def _misfit(self, shape: Shape, options: ReadOptions) -> ValueError:
        if self._blocks_hold_grids() and options.shape and options.layout is None:
            return options.disagreement((self.blocks[0].height, self.values.shape[1]))
        odd = [block for block in self.blocks if block.height % shape[0]]
        if odd and len(self.blocks) > 1 and self.values.shape[1] == shape[1]:
            return ValueError(f"Line {odd[0].line}: this pattern has {odd[0].height} rows, not {shape[0]}.")
        layout = f" as {options.layout}" if options.layout else ""
        fitting = " or ".join(str(options.turned(choice)) for choice in self._likely_shapes()[:4])
        return ValueError(
            f"Its {self._described()} do not make patterns of shape {options.turned(shape)}{layout}. "
            + (f"Check that the file is whole, or try shape {fitting}." if fitting else "Check that the file is whole.")
        )

    def _likely_shapes(self) -> list[Shape]:
        rows, columns = self.values.shape
        size = self.values.size
        if 1 in (rows, columns) and self.layout is None:
            squares = [(side, side) for side in range(MAX_SIDE, 2, -1) if size % side**2 == 0]
            shapes = [*squares[:3], *_factor_pairs(size)]
        else:
            shapes = [*_factor_pairs(columns), (rows, columns), *_factor_pairs(rows)]
            if len(self.blocks) > 1 and (tallest := max(block.height for block in self.blocks)) > 1:
                shapes.insert(0, (tallest, columns))
        return [
            shape
            for shape in dict.fromkeys(shapes)
            if size / MAX_PATTERNS <= shape[0] * shape[1] <= MAX_UNITS and self._layouts(shape)
        ]

    def _described(self) -> str:
        rows, columns = self.values.shape
        return f"{self.values.size:,} values" if 1 in (rows, columns) else f"{rows:,} rows of {columns:,} values"


def is_finite(values: Array) -> bool:
    """False for NaN too, which makes the least and greatest value NaN."""
    return float(values.min()) >= -MAX_MAGNITUDE and float(values.max()) <= MAX_MAGNITUDE


def table_or_stack(values: Array) -> Array:
    """``values`` with two or three axes. Axes of length 1, such as a picture's one channel, may be dropped."""
    if values.ndim > 3:
        extra = [axis for axis in range(values.ndim) if values.shape[axis] == 1][::-1][: values.ndim - 3]
        values = values.squeeze(tuple(extra))
    if values.ndim > 3:
        raise ValueError(f"The array's shape is {values.shape}. Save it as (patterns, rows, columns).")
    return np.atleast_2d(values)


def _factor_pairs(units: int) -> list[Shape]:
    """The squarest grids of so many units, and then a single row."""
    sides = [side for side in range(math.isqrt(units), 1, -1) if units % side == 0][:4]
    return [*(shape for side in sides for shape in ((units // side, side), (side, units // side))), (1, units)]
