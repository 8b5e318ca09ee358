"""The lines of a text file that are not data: comments, labels and headers of sizes."""

import math
import re
from collections.abc import Sequence

from attractorlab.core.arrays import Shape
from attractorlab.core.files.readers.conventions import NAME_COMMENT

# A spreadsheet's error value starts with # too, but stands in a row of data.
_COMMENT = re.compile(r"\s*(?:#(?!N/A|(?:DIV/0|REF|VALUE|NUM|NULL)!|NAME\?)|%|//|```)")
_SHAPE = re.compile(r"^\W*shape *[:=] *\(?([1-9][0-9]{0,5}) *[x×,] *([1-9][0-9]{0,5})\W*$", re.I)
_SIZES = re.compile(r"[1-9][0-9]{0,8}(?:[ \t,;x×]+[1-9][0-9]{0,8}){0,2}")


def is_comment(line: str) -> bool:
    return _COMMENT.match(line) is not None


def without_title(names: Sequence[str]) -> tuple[str, ...]:
    """A label above only the first of several patterns is the file's title."""
    return tuple(names) if len(names) == 1 or any(names[1:]) else ()


def label_name(line: str) -> str:
    """The name that a label such as ``# Letter A:`` gives. A rule of dashes gives none."""
    if line.startswith(NAME_COMMENT):
        return line.removeprefix(NAME_COMMENT)
    return "" if _SHAPE.match(line) or line.startswith("```") else line.strip('#%/=-*:,;`"[] \t')


def declared_shape(head: list[str]) -> Shape | None:
    """The shape in a line such as ``# shape: 7x5``."""
    found = next(filter(None, (_SHAPE.match(line[:80]) for line in head if line)), None)
    return (int(found[1]), int(found[2])) if found else None


def sizes_in(line: str) -> tuple[int, ...]:
    """The numbers of a header such as ``10 10 7``, or nothing if the line is not of that form."""
    line = line.strip(",; \t")
    return tuple(map(int, re.findall("[0-9]+", line))) if _SIZES.fullmatch(line) else ()


def shape_from_sizes(sizes: tuple[int, ...], line: int, rows: int, columns: int, height: int | None) -> Shape | None:
    """Check a header against the table below it. Programs order the sizes differently, so the table decides.

    ``height`` is that of the table's blocks, where it has several.
    """
    total = math.prod(sizes)
    others = list(sizes)
    if len(sizes) == 1:
        if total in (rows, columns, rows // (height or 1), columns * (height or rows)):
            return None
    elif columns in sizes and (total == rows * columns or (len(sizes) == 2 and rows * columns % total == 0)):
        others.remove(columns)
        if height in others:
            return height, columns
        if len(sizes) == 2 and total == rows * columns:
            return None
        if height is None:
            return (others[0], columns) if len(set(others)) == 1 or sizes[1] == columns else None
    elif total == rows * columns or (len(sizes) == 2 and total == columns):
        return None
    raise ValueError(
        f"Line {line}: the header gives the sizes {' '.join(map(str, sizes))}, but {rows:,} rows of {columns:,} "
        "follow. The file may be cut short; if it is whole, correct the header or remove it."
    )
