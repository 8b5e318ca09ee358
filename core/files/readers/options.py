"""What the user says about a file. Whatever is left out is guessed."""

import math
import operator
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from numbers import Integral, Real
from typing import Literal, get_args

from attractorlab.core.arrays import Shape
from attractorlab.core.files.readers.limits import require_set_fits
from attractorlab.core.wording import listed

Direction = Literal["rows", "columns", "grids"]
Roles = Mapping[int | range, str]
"""Rows or columns, numbered from 1 as in an editor, or from −1 at the end; and the role of each."""
Role = IntEnum("Role", ["DATA", "LABEL", "NAME", "TARGET", "SKIP", "HEADER", "SIZE", "TITLE", "BLANK"])
COLUMN_ROLES = ("data", "label", "name", "target", "skip")
ROW_ROLES = (*COLUMN_ROLES, "header", "size", "title")
SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", " ": "space", ",": "comma"}
"""A space stands for any run of spaces and tabs. The comma comes last, since it may be a decimal comma."""


@dataclass(frozen=True)
class ReadOptions:
    """See ``read_patterns`` for the meaning of each."""

    shape: Shape | None = None
    array: str | None = None
    transpose: bool = False
    invert: bool = False
    threshold: float | None = None
    resize: Shape | None = None
    on: str | None = None
    layout: Direction | None = None
    target_shape: Shape | None = None
    rows: Roles = field(default_factory=dict, hash=False)
    columns: Roles = field(default_factory=dict, hash=False)
    separator: str | None = None
    decimal: str | None = None
    first: int | None = None
    grey: bool | None = None
    colour: bool = False

    def __post_init__(self) -> None:
        for name in ("shape", "resize", "target_shape"):
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, _checked_shape(name, value))
        for name, roles in (("rows", ROW_ROLES), ("columns", COLUMN_ROLES)):
            object.__setattr__(self, name, _checked_roles(name, getattr(self, name) or {}, roles))
        for name, allowed in (("layout", get_args(Direction)), ("separator", (*SEPARATORS,)), ("decimal", (".", ","))):
            if (value := getattr(self, name)) not in (None, *allowed):
                raise ValueError(f"{name} must be {listed(map(repr, allowed), 'or')}, not {value!r}.")
        if self.threshold is not None and not (isinstance(self.threshold, Real) and math.isfinite(self.threshold)):
            raise ValueError(f"threshold must be a finite number, not {self.threshold!r}.")
        if self.on is not None and not (isinstance(self.on, str) and len(self.on) == 1):
            raise ValueError(f"on must be one symbol, such as '#', not {self.on!r}.")
        if self.first is not None and not (isinstance(self.first, Integral) and self.first > 0):
            raise ValueError(f"first must be a whole number above 0, not {self.first!r}.")

    def turned(self, shape: Shape) -> Shape:
        """Convert between a shape as the file stores it and as the user sees it."""
        return (shape[1], shape[0]) if self.transpose else shape

    @property
    def stored_shape(self) -> Shape | None:
        return self.shape and self.turned(self.shape)

    def disagreement(self, stored: Shape) -> ValueError:
        return ValueError(
            f"The patterns' shape is {shape_text(self.turned(stored))}, but {shape_text(self.shape or stored)} was "
            "given. Leave shape out, or use resize to change it."
        )


def shape_text(shape: tuple[int, ...]) -> str:
    """Such as 7 × 5."""
    return " × ".join(map(str, shape))


def _checked_shape(name: str, value: Shape) -> Shape:
    try:
        rows, columns = map(operator.index, value)
    except (TypeError, ValueError):
        rows = columns = 0
    if rows < 1 or columns < 1:
        raise ValueError(f"{name} must be (rows, columns), two whole numbers above 0, not {value!r}.")
    require_set_fits(1, rows * columns)
    return rows, columns


def _checked_roles(name: str, given: Roles, allowed: tuple[str, ...]) -> Roles:
    if isinstance(given, Mapping) and all(isinstance(at, Integral | range) and given[at] in allowed for at in given):
        return dict(given)
    raise ValueError(f"{name} must be such as {{1: 'skip'}}, not {given!r:.40}. A role is {listed(allowed, 'or')}.")
