"""Reading in one call."""

from collections.abc import Iterable
from typing import TypedDict, Unpack

from attractorlab.core.arrays import Floats, Shape
from attractorlab.core.files.readers.loading import FilePath, load, load_image_bytes, load_text
from attractorlab.core.files.readers.options import Layout, ReadOptions
from attractorlab.core.patterns.pattern_set import PatternSet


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
    """Read a file, a folder of images, or a list of paths. Numbers are kept as written; art and images are ±1.

    Args:
        shape: One pattern's (rows, columns), after ``transpose`` and before ``resize``. It is needed where the
            file has none, and otherwise must agree with the file.
        array: The array to read, where a file has several.
        transpose: Mirror each pattern in its diagonal, for files that were written column by column.
        invert: Swap on and off.
        threshold: Numbers above it become +1 and the others −1. In an image it is a brightness from 0 to 1,
            and darker pixels are on.
        resize: The (rows, columns) to scale each pattern to.
        on: The symbol that is on in text art.
        layout: Whether a table has a pattern in each row, in each column, or as grids one under another.
        target_shape: One target's (rows, columns), where a file of pairs has none. By default it is one row.

    Raises:
        Ambiguous: The file does not settle the argument that the error names.
        ValueError: The file is missing, damaged, too large, or disagrees with the arguments.
    """
    options = ReadOptions(shape, array, transpose, invert, threshold, resize, on, layout, target_shape)
    return load(path).patterns(options)


def patterns_from_text(text: str, **options: Unpack[_Options]) -> PatternSet:
    """Read pasted text as a file would be read, with the options of ``read_patterns``."""
    return load_text(text).patterns(ReadOptions(**options))


def patterns_from_image_bytes(data: bytes, **options: Unpack[_Options]) -> PatternSet:
    """Read a pasted image, such as a PNG file's bytes, with the options of ``read_patterns``."""
    return load_image_bytes(data).patterns(ReadOptions(**options))


def read_weights(path: FilePath, *, array: str | None = None) -> Floats:
    """Read one matrix, square or not, from a text, NumPy or MATLAB file."""
    return load(path).weights(array)
