"""The lines between and around the blocks of a table or a drawing: titles, labels and sizes."""

import math
import re
from collections import defaultdict
from collections.abc import Container

import numpy as np

from attractorlab.core.files.readers.conventions import NAME_COMMENT
from attractorlab.core.files.readers.layout import Layout
from attractorlab.core.files.readers.options import Role
from attractorlab.core.wording import counted

_SHAPE = re.compile(r"\W*shape *[:=] *\(?([1-9][0-9]{0,5}) *[x×,] *([1-9][0-9]{0,5})\W*", re.I)
_SIZES = re.compile(r"[1-9][0-9]{0,8}(?:[\s,;x×]+[1-9][0-9]{0,8}){0,2}")
COUNT = re.compile(r"\s*([0-9]{1,9})[\s,;]+\(?[a-z ]{2,30}s\)?[\s,;]*", re.I)
"""Such as "10 cities" or "16 (units)"."""


def label_in(line: str) -> str:
    """The name that a line such as ``# Letter A:`` gives. A rule of dashes gives none."""
    if line.startswith(NAME_COMMENT):
        return line.removeprefix(NAME_COMMENT)
    return "" if line.startswith("```") else re.sub(r"\s*[,;\t](?=[0-9]+$)", " ", line.strip('#%/=-*:,;|`"[] \t'))


def sizes_in(line: str) -> tuple[int, ...]:
    """The numbers of a line such as ``10 10 7``, or nothing if the line is not of that form."""
    line = line[:200].replace('"', "").strip(",; \t")
    return tuple(map(int, re.findall("[0-9]+", line))) if _SIZES.fullmatch(line) else ()


def mark_notes(layout: Layout, doubtful: Container[int]) -> None:
    """Find the labels and the sizes among the titles.

    A ``doubtful`` line, such as a lone 7, is a label only if every block has one. Otherwise it may be a damaged row,
    so below the first row it counts as data, and its fault is reported.
    """
    starts, line = layout.blocks()[0], layout.cells.line
    notes, gaps = layout.rows_of(Role.TITLE), defaultdict(list)
    for row, gap in zip(notes.tolist(), np.searchsorted(starts, notes).tolist(), strict=True):
        if COUNT.fullmatch(line(row)) or (not gap and (_SHAPE.fullmatch(line(row)) or len(sizes_in(line(row))) > 1)):
            layout.guess("rows", row, Role.SIZE)
        elif label_in(line(row)):
            gaps[gap].append(row)
    head, tail = gaps.pop(0, []), gaps.pop(len(starts), [])
    are_regular = len(gaps) == len(starts) - 1
    below = [rows[0] for rows in (*gaps.values(), tail) if rows]
    are_attached = bool(gaps) and not head and (layout.rows[np.array(below) - 1] == Role.DATA.value).all()
    if tail and are_regular and (are_attached or all(label_in(line(row)).isdigit() for row in below)):
        labels = set(below)
    else:
        # A line above only the first of several patterns is the file's title.
        labels = {rows[-1] for rows in (head if gaps or len(starts) == 1 else [], *gaps.values()) if rows}
        are_regular = are_regular and bool(head)
    for row in (*head, *tail, *(row for rows in gaps.values() for row in rows)):
        if row in doubtful and row > starts[0] and not (row in labels and are_regular):
            layout.guess("rows", row, Role.DATA)
        elif row in labels:
            layout.guess("rows", row, Role.NAME if line(row).startswith(NAME_COMMENT) else Role.LABEL)
        elif row < starts[0] and sizes_in(line(row)):
            layout.guess("rows", row, Role.SIZE)


def block_labels(layout: Layout, role: Role) -> list[str]:
    """For each block the text of its line of this role, which stands above every block or else below every one."""
    starts, rows = layout.blocks()[0], layout.rows_of(role)
    places = np.searchsorted(starts, rows)
    places -= bool(len(rows)) and places[0] > 0 and places[-1] == len(starts)
    found = {place: label_in(layout.cells.line(row)) for place, row in zip(places.tolist(), rows, strict=True)}
    return [found.get(place, "") for place in range(len(starts))]


def declared_shape(layout: Layout) -> tuple[int, int] | None:
    """The shape in a line such as ``# shape: 7x5``."""
    found = next(filter(None, (_SHAPE.fullmatch(layout.cells.line(row)) for row in layout.rows_of(Role.SIZE))), None)
    return (int(found[1]), int(found[2])) if found else None


def head_sizes(layout: Layout) -> list[tuple[int, tuple[int, ...]]]:
    """Each line of bare sizes above the data, with its numbers."""
    rows = np.flatnonzero(layout.rows[: np.argmax(layout.rows == Role.DATA.value)] == Role.SIZE.value).tolist()
    return [(row, sizes) for row in rows if (sizes := sizes_in(layout.cells.line(row)))]


def sizes_fit(sizes: tuple[int, ...], rows: int, columns: int, height: int | None) -> bool:
    """Whether these can be the sizes of the data. Programs give them in any order, so the data decide."""
    total = math.prod(sizes)
    if len(sizes) == 1:
        return total in (rows, columns, height, rows // (height or 1), columns * (height or rows))
    are_one_pattern = len(sizes) == 2 and (total == columns or (columns in sizes and rows * columns % total == 0))
    return total == rows * columns or are_one_pattern


def take_sizes(layout: Layout) -> None:
    """Check the sizes that the file gives against its data, and take the shape from them if they tell it."""
    layout.shape = declared_shape(layout) or layout.shape
    lines, (rows, columns), height = head_sizes(layout), layout.size, layout.block_height()
    sizes = tuple(size for _, numbers in lines for size in numbers)
    if len(sizes) > 1 and math.prod(sizes) == rows * columns and getattr(layout.obstacle, "argument", "") == "rows":
        layout.obstacle = None  # the sizes count the first row, so it is no header
    if sizes and not any(sizes_fit(sizes, rows, width, height) for width in (columns, columns - 1) if width):
        layout.obstacle = ValueError(
            f"Line {lines[0][0] + 1}: the header gives the sizes {' '.join(map(str, sizes))}, but the data have "
            f"{counted(rows, 'row')} of {columns:,}. The file may be cut short; if it is whole, correct that line or "
            "skip it."
        )
    elif len(sizes) > 1 and columns in sizes and layout.shape is None:
        others = list(sizes)
        others.remove(columns)
        if height in others:
            layout.shape = height, columns
        elif height is None and (len(sizes), math.prod(sizes)) != (2, rows * columns):
            is_clear = (len(set(others)) == 1 or sizes[1] == columns) and rows % others[0] == 0
            layout.shape = (others[0], columns) if is_clear else None
