"""What the first and last lines of a table say about it."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from attractorlab.core.files.readers import conventions, notes
from attractorlab.core.files.readers.numeric import Block, NumberTable


@dataclass(frozen=True)
class Header:
    """The cells of the line above the numbers, less the headings of names."""

    cells: list[str]
    is_spaced: bool


def counts_columns(cells: list[str]) -> bool:
    return any(cells == list(map(str, range(base, base + len(cells)))) for base in (0, 1))


def with_sizes(table: NumberTable, sizes: tuple[int, ...], line: int) -> NumberTable:
    heights = {block.height for block in table.blocks} if len(table.blocks) > 1 else set()
    rows, columns = table.values.shape
    shape = notes.shape_from_sizes(sizes, line, rows, columns, heights.pop() if len(heights) == 1 else None)
    return replace(table, shape=shape)


def without_numeric_header(table: NumberTable) -> NumberTable:
    """Above rows of 0 and ±1, a first row such as ``0 1 2`` or ``5 3 2`` is a header. Among weights it is a row."""
    first, rest = table.values[0], table.values[1:]
    if not len(rest) or len(first) < 2 or first.max() < 2:
        return table
    top, *others = table.blocks
    blocks = (Block(top.line + 1, top.height - 1, top.name), *others) if top.height > 1 else tuple(others)
    cells = [f"{value:g}" for value in first.tolist()]
    below = replace(table, values=rest, blocks=blocks, as_weights=table.values)
    if counts_columns(cells) and len(rest) == len(first) > 3:
        return replace(below, as_weights=None)
    if rest.min() < -1 or rest.max() > 1:
        return table
    if counts_columns(cells):
        return below
    if sizes := notes.sizes_in(" ".join(cells)):
        with suppress(ValueError):
            return with_sizes(below, sizes, top.line)
    return table


def _without_totals(table: NumberTable) -> NumberTable:
    values = table.values
    if (
        len(table.names) > 1
        and table.names[-1].lower() in ("total", "sum")
        and np.allclose(values[:-1].sum(0), values[-1])
    ):
        return replace(table, values=values[:-1], names=table.names[:-1], blocks=(Block(1, len(values) - 1),))
    return table


def with_headings(table: NumberTable, header: Header, last_names: tuple[str, ...]) -> NumberTable:
    """Take the shape and the targets from an exported header, and the names of columns from any other."""
    width = table.values.shape[1]
    headings = [heading.lower() for heading in header.cells]
    inputs = [heading for heading in headings if not heading.startswith(conventions.TARGET)]
    shape = conventions.shape_of_headings(inputs)
    if shape is None:
        table = _without_totals(table)
        is_header = len(header.cells) >= width > 1 and (not header.is_spaced or len(table.blocks) == 1)
        if not is_header:
            return table
        blocks = (replace(table.blocks[0], name=""), *table.blocks[1:])
        return replace(table, column_names=tuple(header.cells[-width:]), blocks=blocks)
    if len(headings) != width:
        raise ValueError(
            f"Line {table.blocks[0].line}: this row has {width:,} values, and the header {len(headings):,}."
        )
    units = len(inputs)
    targets = None
    if units < width:
        target_shape = conventions.shape_of_headings([h.removeprefix(conventions.TARGET) for h in headings[units:]])
        targets = NumberTable(np.array(table.values[:, units:]), last_names, shape=target_shape, layout="rows")
    return NumberTable(table.values[:, :units], table.names, shape=shape, layout="rows", targets=targets)
