"""Rows of text turned into an array."""

import warnings
from collections.abc import Sequence

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.files.readers.cells import SPACE, Row, split
from attractorlab.core.files.readers.numeric import is_finite
from attractorlab.core.patterns.typed import parse_number, require_equal_rows


def parse_clean(rows: Sequence[str], delimiter: str) -> Array | None:
    """NumPy's parser, which is quick but strict. ``None`` where it cannot read every row."""
    if delimiter != "," and "," in rows[0]:
        rows = [row.replace(",", ".") for row in rows]
    # Whole numbers parse faster, and a failed try usually ends in the first row.
    for dtype in (np.int64, np.float64):
        try:
            with warnings.catch_warnings(action="error"):
                values = np.loadtxt(
                    rows, dtype, comments=None, delimiter=delimiter.strip(SPACE) or None, quotechar='"', ndmin=2
                )
        except (ValueError, Warning):
            continue
        return values if len(values) == len(rows) and is_finite(values) else None
    return None


def parse_rows(rows: Sequence[Row], delimiter: str) -> Array:
    """Also reads fractions and true or false, and names the line of any fault."""
    values = parse_clean([row.numbers for row in rows], delimiter)
    if values is not None:
        return values
    parsed = []
    for row in rows:
        cells = split(row.numbers, delimiter) or [""]
        known = {cell: parse_number(cell, row.line) for cell in dict.fromkeys(cells)}
        parsed.append(np.array([known[cell] for cell in cells]))
    require_equal_rows([row.line for row in rows], [len(row) for row in parsed])
    return np.array(parsed)
