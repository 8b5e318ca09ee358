"""Reading in one call."""

from collections.abc import Iterable
from typing import TypedDict, Unpack

from attractorlab.core.arrays import Floats, Shape
from attractorlab.core.files.readers.loading import FilePath, load, load_image_bytes, load_text
from attractorlab.core.files.readers.options import Layout, ReadOptions
from attractorlab.core.patterns.pattern_set import PatternSet
from attractorlab.core.public import exported


class _Options(TypedDict, total=False):
    shape: Shape | None
    array: str | None
    transpose: bool
    invert: bool
    threshold: float | None
    resize: Shape | None
    on: str | None
    layout: Layout | None
    target_shape: Shape | None


@exported
def read_patterns(
    path: FilePath | Iterable[FilePath],
    *,
    shape: Shape | None = None,
    array: str | None = None,
    transpose: bool = False,
    invert: bool = False,
    threshold: float | None = None,
    resize: Shape | None = None,
    on: str | None = None,
    layout: Layout | None = None,
    target_shape: Shape | None = None,
) -> PatternSet:
    """Read patterns. Numbers are kept as written, and text art and images become ±1.

    Parameters
    ----------
    path : str, path or list of paths
        A file, several files, or a folder of images.
    shape : (rows, columns), optional
        Of one pattern, after ``transpose`` and before ``resize``. It is needed where the file has none, and
        otherwise must agree with the file.
    array : str, optional
        The array to read, where a file has several.
    transpose : bool
        Mirror each pattern in its diagonal, for files that were written column by column.
    invert : bool
        Swap on and off.
    threshold : float, optional
        Numbers above it become +1 and the others −1. In an image it is a brightness from 0 to 1, and darker
        pixels are on.
    resize : (rows, columns), optional
        The size to scale each pattern to.
    on : str, optional
        The symbol that is on in text art.
    layout : "rows", "columns" or "grids", optional
        Whether a table has a pattern in each row, in each column, or as grids one under another.
    target_shape : (rows, columns), optional
        Of one target, where a file of pairs has none. By default it is one row.

    Returns
    -------
    PatternSet
        Its ``values`` are (P, n). It also has their ``shape``, their ``names``, and any ``targets``.

    Raises
    ------
    ValueError
        The file is missing, damaged, too large or ambiguous, or it disagrees with the arguments.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("corner.txt").write_text("##\\n#.")
    >>> read_patterns("corner.txt").values.tolist()
    [[1, 1, 1, -1]]
    """
    options = ReadOptions(shape, array, transpose, invert, threshold, resize, on, layout, target_shape)
    return load(path).patterns(options)


def patterns_from_text(text: str, **options: Unpack[_Options]) -> PatternSet:
    """Read pasted text as a file would be read, with the options of ``read_patterns``."""
    return load_text(text).patterns(ReadOptions(**options))


def patterns_from_image_bytes(data: bytes, **options: Unpack[_Options]) -> PatternSet:
    """Read a pasted image, such as a PNG file's bytes, with the options of ``read_patterns``."""
    return load_image_bytes(data).patterns(ReadOptions(**options))


@exported
def read_weights(path: FilePath, *, array: str | None = None) -> Floats:
    """Read one matrix, square or not.

    Parameters
    ----------
    path : str or path
        A text, NumPy or MATLAB file.
    array : str, optional
        The array to read, where a file has several.

    Returns
    -------
    ndarray, shape (n, m)

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("weights.txt").write_text("0 1\\n-1 0")
    >>> read_weights("weights.txt").tolist()
    [[0.0, 1.0], [-1.0, 0.0]]
    """
    return load(path).weights(array)
