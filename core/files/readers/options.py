"""The choices that turn a file's content into patterns."""

import math
import operator
from dataclasses import dataclass
from numbers import Real
from typing import Literal, Protocol, get_args

from attractorlab.core.arrays import Floats, Shape
from attractorlab.core.files.readers.limits import require_set_fits
from attractorlab.core.patterns.pattern_set import PatternSet

Layout = Literal["rows", "columns", "grids"]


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
    layout: Layout | None = None
    target_shape: Shape | None = None

    def __post_init__(self) -> None:
        for name in ("shape", "resize", "target_shape"):
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, _checked_shape(name, value))
        if self.threshold is not None and not (isinstance(self.threshold, Real) and math.isfinite(self.threshold)):
            raise ValueError(f"threshold must be a finite number, not {self.threshold!r}.")
        if self.on is not None and not (isinstance(self.on, str) and len(self.on) == 1):
            raise ValueError(f"on must be one symbol, such as '#', not {self.on!r}.")
        if self.layout not in (None, *get_args(Layout)):
            raise ValueError(f"layout must be 'rows', 'columns' or 'grids', not {self.layout!r}.")

    def turned(self, shape: Shape) -> Shape:
        """Convert between a shape as the file stores it and as the user sees it."""
        return (shape[1], shape[0]) if self.transpose else shape

    def disagreement(self, stored: Shape) -> ValueError:
        return ValueError(
            f"The patterns' shape is {self.turned(stored)}, but shape={self.shape} was given. "
            "Leave shape out, or use resize to change it."
        )


class Content(Protocol):
    """What one array, drawing or picture holds, before any choice is made."""

    def patterns(self, options: ReadOptions) -> PatternSet: ...

    def matrix(self) -> Floats: ...


def _checked_shape(name: str, value: Shape) -> Shape:
    try:
        rows, columns = map(operator.index, value)
    except (TypeError, ValueError):
        rows = columns = 0
    if rows < 1 or columns < 1:
        raise ValueError(f"{name} must be (rows, columns), two whole numbers above 0, not {value!r}.")
    require_set_fits(1, rows * columns)
    return rows, columns
