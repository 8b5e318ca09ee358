"""Bipolar and binary coding, and the checks on patterns and cues."""

from collections.abc import Iterator, Mapping
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core import limits
from attractorlab.core.arrays import LARGE, Array, Floats, bands
from attractorlab.core.patterns.pattern_set import PatternSet
from attractorlab.core.progress import slices
from attractorlab.core.wording import counted

_BAND = 2**15


def off_value(coding: str) -> int:
    return 0 if coding == "binary" else -1


def to_bipolar(values: Array, coding: str) -> Array:
    return 2 * values - 1 if coding == "binary" else values


def from_bipolar(values: Array, coding: str, unknown: float = 0.0) -> Array:
    """Binary coding has no unknown, so an unknown unit is off there. Among grey levels it becomes ``unknown``."""
    if coding != "binary":
        return values
    if values.dtype.kind == "i":
        return (values > 0).astype(np.int8)
    return np.where(values == 0, unknown, (values + 1) / 2)


@dataclass(frozen=True)
class GreyScale:
    """The range in which a user gives grey levels, such as 0 to 255."""

    low: float
    high: float

    def inwards(self, values: Array) -> Floats:
        """On the scale from −1 to 1. What lies outside the range is cut to it."""
        levels = np.multiply(values, 2 / (self.high - self.low), dtype=np.float64)
        levels -= (self.high + self.low) / (self.high - self.low)
        return np.asarray(np.clip(levels, -1, 1, out=levels))

    def outwards(self, levels: Array) -> Floats:
        """Back again, without the rounding error that the two changes of scale leave on a whole number."""
        values = self.low + (levels + 1.0) * ((self.high - self.low) / 2)
        return np.where(np.abs(values - np.rint(values)) < 1e-12 * (self.high - self.low), np.rint(values), values)


def is_masked(values: Any) -> bool:
    """Whether this is a NumPy masked array, or a list of them, with any value masked."""
    if type(values) is np.ndarray:
        return False
    parts = values if isinstance(values, list | tuple) else [values]
    return any(hasattr(kind, "filled") for kind in set(map(type, parts))) and any(map(np.ma.is_masked, parts))


def unmasked(values: Any) -> ArrayLike:
    """With 0, which stands for unknown, in place of each masked value."""
    if not is_masked(values):
        return cast("ArrayLike", values)
    return [np.ma.filled(part, 0) for part in values] if isinstance(values, list | tuple) else np.ma.filled(values, 0)


def numeric(values: ArrayLike, what: str) -> Array:
    """``values`` as an array of finite numbers. It may be the caller's own array."""
    if is_masked(values):
        raise ValueError(f"Some values in the {what} are masked, and only a cue may have unknown units. Fill them in.")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(_ragged(values, what)) from None
    if array.dtype.kind == "O":
        try:
            array = array.astype(np.float64)
        except (TypeError, ValueError):
            raise ValueError(f"The {what} must be numbers, in rows of equal length.") from None
    if array.dtype.kind not in "biuf":
        raise ValueError(f"The {what} must be real numbers, such as [1, -1, 1], not {values!r:.40}.")
    if array.dtype.kind == "f" and not _is_finite(array):
        place = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0]
        raise ValueError(f"There is a NaN or an infinite value in the {what}, at {_place(place)}. Put a number there.")
    return array


def _is_finite(values: Array) -> bool:
    if values.size < LARGE:
        return bool(np.isfinite(values).all())
    return all(np.isfinite(values[band]).all() for band in bands(values))


def _ragged(rows: object, what: str) -> str:
    lengths = [len(row) if hasattr(row, "__len__") else 1 for row in rows] if isinstance(rows, list | tuple) else []
    for index, length in enumerate(lengths):
        if length != lengths[0]:
            return (
                f"The {what} are ragged: row 1 has {counted(lengths[0], 'value')}, but row {index + 1} has {length}. "
                "Give them all the same length."
            )
    return f"The {what} are ragged. Give all rows the same length."


def _place(index: Array) -> str:
    return f"unit {index[0] + 1}" if len(index) == 1 else f"row {index[0] + 1}, unit {index[-1] + 1}"


def as_rows(patterns: ArrayLike, what: str = "patterns") -> Array:
    """(P, n) from one pattern, a list of patterns, or a list of grids."""
    array = numeric(patterns, what)
    if array.size == 0 or array.ndim == 0:
        raise ValueError(f"There are no {what}: the list is empty. Store at least one pattern.")
    rows = array.reshape(len(array) if array.ndim > 1 else 1, -1)
    count, size = rows.shape
    if size > limits.MAX_UNITS or count > limits.MAX_PATTERNS or rows.size > limits.MAX_PATTERN_VALUES:
        raise ValueError(
            f"A net with {counted(count, 'pattern')} of {counted(size, 'unit')} is too large for memory. "
            f"The limits are {limits.MAX_UNITS:,} units, {limits.MAX_PATTERNS:,} patterns "
            f"and {limits.MAX_PATTERN_VALUES:,} values."
        )
    return rows


def picture_shape(patterns: ArrayLike) -> tuple[int, ...] | None:
    """That of one pattern, where they come as a stack of pictures or a set that knows it."""
    if isinstance(patterns, PatternSet):
        return tuple(patterns.shape)
    shape = np.shape(patterns[:1])[1:] if isinstance(patterns, list | tuple | np.ndarray) else ()
    return shape if len(shape) > 1 else None


def infer_coding(*sets: Array) -> str:
    """Binary where there is a 0 and no negative value, else bipolar."""
    return (
        "binary"
        if min(patterns.min(initial=1) for patterns in sets) >= 0 and not all(p.all() for p in sets)
        else "bipolar"
    )


def in_coding(values: Array, coding: str, what: str, *, grey: bool = False, unknown: bool = True) -> Array:
    """A checked copy: int8, or float64 where ``grey`` levels are allowed."""
    off, copy = off_value(coding), np.empty(values.shape, np.float64 if grey else np.int8)

    def converts(rows: slice) -> bool:
        part = values[rows]
        if part.size and (part.min() < off or part.max() > 1):
            return False
        copy[rows] = part
        return grey or part.dtype.kind != "f" or bool((copy[rows] == part).all())

    # In bands, so that a large batch is read from memory once.
    parts = slices(len(values), max(1, _BAND * len(values) // values.size)) if values.size > _BAND else [slice(None)]
    if all(map(converts, parts)):
        if grey or unknown or off == 0 or copy.all():
            return copy
        if copy.min() < 0:
            raise ValueError(
                f"The {what} mix −1 and 0 (the first 0 is at {_place(np.argwhere(copy == 0)[0])}). "
                "Write them all as ±1 (bipolar) or all as 0/1 (binary): only a cue may have unknown units."
            )
    allowed = sorted({off, 0, 1} if unknown else {off, 1})
    place = np.argwhere((values < off) | (values > 1) if grey else ~np.isin(values, allowed))[0]
    wanted = f"values from {off} to 1" if grey else ", ".join(map(str, allowed[:-1])) + " and 1"
    raise ValueError(
        f"The value {values[tuple(place)]:g} in the {what}, at {_place(place)}, is outside {coding} coding, "
        f"which allows only {wanted}."
    )


def unit_indices(units: ArrayLike, size: int, what: str) -> Array:
    """Checked indices from 0. A mask with one truth value for each unit is read as a mask."""
    if isinstance(units, Mapping):
        raise ValueError(f"The {what} must be a list of units. Put their values in the cue.")
    if isinstance(units, Iterator | AbstractSet):
        units = list(units)
    array = numeric(units, what).ravel()
    if array.dtype.kind == "b":
        if len(array) != size:
            raise ValueError(f"The mask of {what} has {len(array)} entries, but the net has {counted(size, 'unit')}.")
        array = np.flatnonzero(array)
    missing = array[(array < 0) | (array >= size) | (array % 1 != 0)]
    if len(missing):
        raise ValueError(
            f"Unit {missing[0]:g} in the {what} does not exist: in Python this net's units are 0 to {size - 1}."
        )
    return array.astype(np.int32)
