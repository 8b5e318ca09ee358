"""The part of a file's cells that an import's preview shows."""

import re
from dataclasses import dataclass

import numpy as np

from attractorlab.core.files.readers.art import Art
from attractorlab.core.files.readers.layout import Layout
from attractorlab.core.files.readers.options import Role

_MOST_CELLS = 60_000
_MOST_ROWS = 400
_END_COLUMNS = 40
_LONGEST_TEXT = 200


@dataclass(frozen=True)
class CellPage:
    """Of a large file it has both ends, the lines that are set aside, and the place of any fault."""

    size: tuple[int, int]
    """Of the whole file."""
    rows: dict[int, Role]
    columns: dict[int, Role]
    """The numbers, from 1, of those that are shown, and their roles."""
    cells: list[list[str] | str]
    """The cells of each row, or the whole line if it is no row of the table."""
    fault: int | None
    fault_column: int | None
    """The numbers of the line and of the column that a message names."""
    on_symbol: str | None
    """Where the cells are the symbols of a drawing."""

    @classmethod
    def of(cls, layout: Layout, message: str) -> "CellPage":
        """``message`` is that of any fault or question, which may name a line and a column."""
        height, width = len(layout.rows), len(layout.columns)
        named = re.search(r": Line ([0-9]+)(?:.*(?:: |it in )column ([0-9]+))?", message)
        fault = int(named[1]) if named and int(named[1]) <= height else None
        fault_column = int(named[2]) if named and named[2] else None
        most = max(12, min(_MOST_ROWS, _MOST_CELLS // max(width, 1)))
        aside = np.flatnonzero((layout.rows != Role.DATA.value) & (layout.rows != Role.BLANK.value))[:most].tolist()
        rows = sorted({*range(height)[:most], *range(height)[-5:], *aside, *([fault - 1] if fault else [])})
        split = {row: found for row in rows if (found := _cells_of(layout, row)) is not None}
        widest = max([width, *map(len, split.values())])
        faulty = range(widest)[fault_column - 1 : fault_column] if fault_column else ()
        columns = sorted({*range(widest)[:_END_COLUMNS], *range(widest)[-_END_COLUMNS:], *faulty})
        cells: list[list[str] | str] = [
            [split[row][at][:_LONGEST_TEXT] for at in columns if at < len(split[row])]
            if row in split
            else " ".join(layout.cells.line(row)[:_LONGEST_TEXT].split())
            for row in rows
        ]
        return cls(
            (height, widest),
            {row + 1: Role(layout.rows[row]) for row in rows},
            {at + 1: Role(layout.columns[at]) if at < width else Role.BLANK for at in columns},
            cells,
            fault,
            fault_column,
            layout.cells.on if isinstance(layout.cells, Art) else None,
        )


def _cells_of(layout: Layout, row: int) -> list[str] | None:
    """``None`` for a line that is shown whole, since it does not line up with the table's columns."""
    if layout.rows[row] in (Role.BLANK, Role.TITLE, Role.SIZE):
        return None
    cells = layout.cells.cells(row)
    is_of_table = layout.rows[row] in (Role.DATA, Role.HEADER, Role.TARGET)
    return cells if is_of_table or len(cells) == len(layout.columns) > 2 else None
