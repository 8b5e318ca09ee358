"""Transpose, resize, threshold and invert."""

from collections.abc import Sequence

import numpy as np

from attractorlab.core.arrays import Array, Shape, frozen
from attractorlab.core.files.readers.limits import require_set_fits
from attractorlab.core.files.readers.options import ReadOptions
from attractorlab.core.patterns.pattern_set import PatternSet

_LARGEST_WHOLE = 2**16
"""Sums of products of whole numbers up to this size cannot overflow 64 bits."""


def adjusted(grids: Array, options: ReadOptions) -> Array:
    """Apply the options to a stack of (P, rows, columns)."""
    if options.transpose:
        grids = grids.swapaxes(1, 2)
    if options.threshold is None and options.resize is None and not options.invert:
        return grids
    low, high = float(grids.min()), float(grids.max())
    if options.resize is not None:
        require_set_fits(len(grids), options.resize[0] * options.resize[1])
        two_valued = ((grids == low) | (grids == high)).all()
        grids = np.array([resampled(grid, options.resize) for grid in grids])
        if two_valued:
            grids = np.where(grids >= (low + high) / 2, high, low)
    if options.threshold is not None:
        grids, low = np.where(grids > options.threshold, 1, -1), -1
    if options.invert:
        grids = (0 if low < 0 else max(high, 1)) - grids.astype(np.float64)
    return grids


def resampled(grid: Array, shape: Shape) -> Array:
    """Each new cell is the mean of the area that it covers."""
    for size in shape:
        old = len(grid)
        edges = np.arange(size + 1) * old / size
        cells = np.minimum(edges.astype(int), old - 1)
        sums = np.cumsum(grid, axis=0, dtype=np.float64)[cells] - grid[cells] * (cells + 1 - edges)[:, None]
        grid = (np.diff(sums, axis=0) * size / old).T
    # Without rounding, an exact half would fall on either side of a threshold by chance.
    return np.round(grid, 9)


def pattern_set(grids: Array, names: Sequence[str] = (), targets: PatternSet | None = None) -> PatternSet:
    """Whole numbers become int64 and others float64. A pattern without a name gets its number."""
    count, rows, columns = grids.shape
    whole = max(-float(grids.min()), float(grids.max())) <= _LARGEST_WHOLE and (
        grids.dtype.kind != "f" or (grids == np.rint(grids)).all()
    )
    values = np.ascontiguousarray(grids, dtype=np.int64 if whole else np.float64).reshape(count, rows * columns)
    given = names if len(names) == count else [""] * count
    numbered = tuple(name or str(number) for number, name in enumerate(given, 1))
    return PatternSet(frozen(values), (rows, columns), numbered, targets)
