"""What each part of a file is. Patterns, cues, weights and cities are all read through a layout."""

from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from attractorlab.core.arrays import Array, Shape
from attractorlab.core.files.readers.options import Direction, ReadOptions, Role
from attractorlab.core.patterns.typed import quoted
from attractorlab.core.wording import listed

Table = tuple[Array, dict[int, list[str]]]
"""The numbers of some rows, and the text of each column of names or labels."""
_TAKEN_AS = {
    Role.LABEL: "taken as labels",
    Role.NAME: "taken as names",
    Role.TARGET: "taken as targets",
    Role.SKIP: "skipped",
    Role.HEADER: "taken as a header",
    Role.SIZE: "taken as sizes",
    Role.TITLE: "skipped as a title or a comment",
}


class Cells(Protocol):
    """The rows of a table, a drawing or an array."""

    def line(self, row: int) -> str:
        """A row as it is written."""

    def cells(self, row: int) -> list[str]:
        """The text of each cell in a row."""

    def read(self, rows: Array, roles: Array) -> Table:
        """These rows, for columns with these roles."""


@dataclass(eq=False)
class Layout:
    """One reading of one file. It is filled in step by step, so that a preview can show how far a reading came."""

    cells: Cells
    options: ReadOptions
    rows: Array
    columns: Array = field(default_factory=lambda: np.empty(0, np.int8))
    """The ``Role`` of each row and of each column."""
    direction: Direction | None = None
    shape: Shape | None = None
    target_shape: Shape | None = None
    headings: list[str] = field(default_factory=list)
    texts: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The ``names``, ``labels`` and ``target_names`` that a file keeps apart from its cells."""
    levels: tuple[float, float, float] | None = None
    """The least value, the threshold between off and on, and the greatest value, where there are grey levels."""
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """Notes on a result that is probably not what was meant."""
    obstacle: ValueError | None = None
    """A question or a fault that was met in the guess, and that is raised when values are wanted."""
    _given: dict[str, Array] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.take_given("rows")

    def set_width(self, width: int) -> None:
        """Begin with every column as data, apart from those to which the user has given a role."""
        self.columns = np.full(width, Role.DATA, np.int8)
        self.take_given("columns")

    def take_given(self, axis: str) -> None:
        """Take the user's roles for the "rows" or the "columns". No guess changes them afterwards."""
        roles = getattr(self, axis)
        self._given[axis] = np.zeros(len(roles), np.bool_)
        for place, role in getattr(self.options, axis).items():
            numbers = place if isinstance(place, range) else [place]
            if numbers and (0 in numbers or max(abs(numbers[0]), abs(numbers[-1])) > len(roles)):
                raise ValueError(f"Its {axis} are numbered from 1 to {len(roles):,}, so {place} cannot have a role.")
            indices = [number - (number > 0) for number in numbers]
            roles[indices], self._given[axis][indices] = Role[role.upper()], True

    def is_open(self, axis: str, indices: int | Array) -> bool:
        """Whether the user has left the role of these rows or columns to be guessed."""
        return not self._given[axis][indices].any()

    def guess(self, axis: str, indices: int | Array, role: Role) -> None:
        if self.is_open(axis, indices):
            getattr(self, axis)[indices] = role

    def rows_of(self, role: Role) -> Array:
        return np.flatnonzero(self.rows == role.value)

    def columns_of(self, role: Role) -> Array:
        return np.flatnonzero(self.columns == role.value)

    def numbers(self, rows: Array | None = None) -> Array:
        """What the columns of data hold, in these rows or else in all the rows of data."""
        table = self.cells.read(self.rows_of(Role.DATA) if rows is None else rows, self.columns)[0]
        return table[:, self.columns == Role.DATA.value]

    @property
    def size(self) -> Shape:
        """How many rows and columns hold data."""
        data = Role.DATA.value
        return int(np.count_nonzero(self.rows == data)), int(np.count_nonzero(self.columns == data))

    def blocks(self) -> tuple[Array, Array]:
        """The first row and the height of each run of data rows. A skipped row does not end a run."""
        kept = np.flatnonzero(self.rows != Role.SKIP.value)
        edges = np.flatnonzero(np.diff(self.rows[kept] == Role.DATA.value, prepend=False, append=False))
        return kept[edges[::2]], edges[1::2] - edges[::2]

    def block_height(self) -> int | None:
        """The height of the blocks, if there are several and they are alike."""
        heights = self.blocks()[1]
        return int(heights[0]) if len(heights) > 1 and (heights == heights[0]).all() else None

    def account(self) -> tuple[str, ...]:
        """A sentence on each part that is not data: on each line that is set aside, and on the rest in groups."""
        aside = np.flatnonzero((self.rows >= Role.SKIP.value) & (self.rows != Role.BLANK.value)).tolist()
        starts = {row: " ".join(self.cells.line(row)[:99].split()) for row in aside}
        said = [f"Line {row + 1:,} is {_TAKEN_AS[self.rows[row]]}: {quoted(text)}." for row, text in starts.items()]
        for role in (Role.LABEL, Role.NAME, Role.TARGET):
            said += _grouped("Line", self.rows_of(role), role)
        for role in (Role.LABEL, Role.NAME, Role.TARGET, Role.SKIP):
            said += _grouped("Column", self.columns_of(role), role)
        return (*said, *self.notes, *self.warnings)


class Content(Protocol):
    """What one table, drawing, array or picture holds, before any choice is made."""

    def layout(self, options: ReadOptions, purpose: str) -> Layout: ...


def _grouped(noun: str, indices: Array, role: Role) -> list[str]:
    if len(indices) < 2:
        taken = f"taken as a {role.name.lower()}" if noun == "Line" else _TAKEN_AS[role]
        return [f"{noun} {index + 1:,} is {taken}." for index in indices]
    is_run = indices[-1] - indices[0] + 1 == len(indices) > 2
    places = f"{indices[0] + 1} to {indices[-1] + 1}" if is_run else listed(indices + 1)
    return [f"{noun}s {places} are {_TAKEN_AS[role]}."]
