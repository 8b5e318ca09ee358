"""Arrays of numbers, from whichever library has read them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from attractorlab.core.arrays import Array, Shape
from attractorlab.core.files.readers.delimited import is_finite
from attractorlab.core.files.readers.errors import Ambiguous, Refused
from attractorlab.core.files.readers.layout import Content, Layout, Table
from attractorlab.core.files.readers.options import Direction, ReadOptions, Role
from attractorlab.core.patterns.typed import MAX_MAGNITUDE
from attractorlab.core.wording import listed

WHOLE = ""
"""The key of a file's content when no array in it is chosen."""
NUMERIC = "biuf"


@dataclass(frozen=True, eq=False)
class NumberArray:
    """A table or a stack of grids. It is checked only when it is chosen, so that an odd one does not spoil a file."""

    values: Array
    texts: dict[str, tuple[str, ...]] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    direction: Direction | None = None
    shape: Shape | None = None
    targets: Array | None = None
    from_matlab: bool = False
    """MATLAB users stack grids along either the first axis or the last."""

    def line(self, row: int) -> str:
        return " ".join(f"{value:g}" for value in self.values[row, :30].tolist())

    def cells(self, row: int) -> list[str]:
        return [f"{value:g}" for value in self.values[row].tolist()]

    def read(self, rows: Array, roles: Array) -> Table:
        values, is_number = self.values[rows], np.isin(roles, (Role.DATA, Role.TARGET))
        if not is_finite(values) and (faults := ~(np.abs(values) <= np.float64(MAX_MAGNITUDE)) & is_number).any():
            row, column = np.argwhere(faults)[0].tolist()
            cause = f"The value at ({rows[row] + 1}, {column + 1}) is {values[row, column]}"
            raise ValueError(f"{cause}. Use numbers between −1e100 and 1e100.")
        texts = np.flatnonzero(np.isin(roles, (Role.LABEL, Role.NAME))).tolist()
        return values, {column: [f"{value:.15g}" for value in values[:, column].tolist()] for column in texts}

    def layout(self, options: ReadOptions, purpose: str) -> Layout:
        values, shape, direction = np.atleast_2d(self.values), self.shape, self.direction
        extra = [axis for axis in range(values.ndim) if values.shape[axis] == 1][::-1]
        values = values.squeeze(tuple(extra[: max(0, values.ndim - 3)]))  # such as a picture's one channel
        if values.ndim > 3:
            raise ValueError(f"The array's shape is {values.shape}. Save it as (patterns, rows, columns).")
        if values.ndim == 3 and purpose != "patterns":
            if len(values) > 1:
                raise ValueError(f"It holds {len(values):,} grids, and {purpose} must be one matrix.")
            values = values[0]
        elif values.ndim == 3:
            stack = self._stack(values, options)
            values, shape, direction = stack.reshape(len(stack), -1), (stack.shape[1], stack.shape[2]), "rows"
        units = values.shape[1]
        if self.targets is not None:
            values = np.hstack([values, self.targets.reshape(len(values), -1)])
        rows = np.full(len(values), Role.DATA, np.int8)
        layout = Layout(replace(self, values=values), options, rows, shape=shape, notes=list(self.notes))
        layout.set_width(values.shape[1])
        for column in range(units, values.shape[1]):
            layout.guess("columns", column, Role.TARGET)
        if self.targets is not None and self.targets.ndim == 3:
            layout.target_shape = self.targets.shape[1], self.targets.shape[2]
        kept = layout.rows_of(Role.DATA).tolist() if self.texts else []
        layout.texts = {kind: tuple(words[row] for row in kept) for kind, words in self.texts.items()}
        layout.direction = "rows" if layout.texts and purpose == "patterns" else direction
        return layout

    def _stack(self, first: Array, options: ReadOptions) -> Array:
        last = np.moveaxis(first, 2, 0)
        stacks = (first,) if self.texts else (last, first) if self.from_matlab else (first, last)
        shapes = [options.turned((stack.shape[1], stack.shape[2])) for stack in stacks]
        if options.shape is None and self.from_matlab and len(set(shapes)) > 1:
            raise Ambiguous("The array does not say which of its three axes counts the patterns", "shape", shapes)
        return stacks[shapes.index(options.shape) if options.shape in shapes else 0]


def named_arrays(arrays: Mapping[str, Array | None], *, from_matlab: bool = False) -> dict[str, Content]:
    """Those that can be patterns or weights. Lists called names or labels go with each array of their length."""
    lists = {
        kind: tuple(f"{each:.15g}" if isinstance(each, float) else str(each) for each in words.ravel().tolist())
        for kind in ("names", "labels")
        if (words := arrays.get(kind)) is not None and words.size == max(words.shape, default=0) and len(arrays) > 1
    }
    usable = {name: a for name, a in arrays.items() if a is not None and a.dtype.kind in NUMERIC and a.size}
    usable = {name: a for name, a in usable.items() if a.size > 1 and name not in lists} or usable
    if not usable:
        raise Refused("It holds no array of real numbers. Save a plain numeric array, without objects or text.")
    contents: dict[str, Content] = {}
    for name, values in usable.items():
        texts = {kind: words for kind, words in lists.items() if values.ndim > 1 and len(words) == len(values)}
        notes = not_read([other for other in arrays if other != name and other not in texts])
        contents[name] = NumberArray(values, texts, notes, from_matlab=from_matlab)
    return contents


def not_read(names: list[str]) -> tuple[str, ...]:
    """The account's sentence on the arrays or values that are left out, if there are any."""
    return (f"Not read: {listed(map(repr, names))}.",) if names else ()
