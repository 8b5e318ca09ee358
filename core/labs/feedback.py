"""Reads a typed answer, and says what is wrong with it without giving the right one away."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.labs.vocabulary import ROUNDING, agree, is_numeric
from attractorlab.core.patterns.typed import parse_matrix, parse_number, parse_vector, plain
from attractorlab.core.wording import counted, listed, number

_NEAR = 0.05
"""A number that is off by no more than this share is a near miss."""
_FAR = 3
"""One that is off by this factor is far off."""


def read_like(text: str, wanted: Array) -> Array:
    """As a word, a number, a vector or a matrix, whichever is ``wanted``."""
    if not is_numeric(wanted):
        return wanted if text.strip().casefold() == str(wanted).casefold() else np.asarray(text.strip())
    try:
        if wanted.ndim:
            return parse_vector(text) if wanted.ndim == 1 else parse_matrix(text)
        word = "".join(plain(text).rpartition("=")[2].split()).strip("()[]").rstrip("%.")
        # The window writes a count of 1024 as 1,024, and a count has no decimals.
        is_grouped = wanted.dtype.kind != "f" and re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+", word)
        if re.search(r"\d\s+\d", text) and not re.fullmatch(r"\s*\d{1,3}(\s\d{3})+\s*", text):
            raise ValueError("One number is wanted here.")
        return np.asarray(parse_number(word.replace(",", "") if is_grouped else word, 1))
    except ValueError as error:
        cause = str(error) if "\n" in text.strip() else str(error).removeprefix("Line 1: ")
        raise ValueError(cause[0].upper() + cause[1:]) from error


def slip_in(given: Array, wanted: Array, tolerance: float, counts: Mapping[str, int]) -> str:
    """The likeliest thing to have gone wrong with an answer, or an empty string if nothing suggests itself.

    ``counts`` names the numbers by which a formula may divide, such as ``{"units": 100}``.
    """
    if not is_numeric(wanted):
        return ""
    if given.shape != wanted.shape:
        return _misfit(given, wanted, tolerance)
    if wanted.ndim:
        return next(chain(_slips(given, wanted, tolerance), _factors(given, wanted, tolerance, counts)), "")
    return next(_number_slips(given, wanted, tolerance, counts))


def diagnosis(given: Array, wanted: Array, tolerance: float, slip: str) -> str:
    """What the student is told of a wrong answer. ``slip`` is what went wrong, or empty if that is not known."""
    if is_numeric(wanted) and wanted.ndim and given.shape == wanted.shape:
        return f"{_tally(given, wanted, tolerance)} {slip}".strip()
    return slip or "That is not it."


def right_parts(given: Array, wanted: Array, tolerance: float) -> Array:
    """Whether each entry of a vector, or each row of a matrix, is right."""
    return np.asarray((np.abs(given - wanted) <= tolerance + ROUNDING).reshape(len(wanted), -1).all(axis=1))


def _misfit(given: Array, wanted: Array, tolerance: float) -> str:
    if wanted.ndim == 1:
        return f"That is {counted(len(given), 'value')}, and {len(wanted):,} are wanted."
    if agree(given.T, wanted, tolerance):
        return "The numbers are right, but transposed: each row belongs to a sending unit."
    return "That is {} × {}, and {} × {} is wanted. Put each row on its own line.".format(*given.shape, *wanted.shape)


def _tally(given: Array, wanted: Array, tolerance: float) -> str:
    right = right_parts(given, wanted, tolerance)
    noun, nouns = ("row", "rows") if wanted.ndim == 2 else ("entry", "entries")
    if not right.any():
        return f"No {noun} is right yet."
    places = np.flatnonzero(right) + 1
    verb = "is" if len(places) == 1 else "are"
    # Naming the wrong entries of a ±1 vector would give the answer away.
    if wanted.ndim == 1 and np.abs(wanted).max() <= 1:
        return f"{counted(len(places), noun, nouns)} of {len(right):,} {verb} right."
    return f"{(noun if len(places) == 1 else nouns).title()} {listed(places)} {verb} right."


def _slips(given: Array, wanted: Array, tolerance: float) -> Iterator[str]:
    """The usual ones in a vector or a matrix, likeliest first."""
    if wanted.ndim == 2 and len(wanted) == wanted.shape[1]:
        if given.diagonal().any() and not wanted.diagonal().any():
            yield "You kept the diagonal, which is zero here."
        if wanted.diagonal().any() and not given.diagonal().any():
            yield "You set the diagonal to zero, but here it is kept."
        if agree(given.T, wanted, tolerance):
            yield "It is transposed: each row belongs to a sending unit."
    if agree(-given, wanted, tolerance):
        yield "Every sign is the wrong way round."
    if np.abs(wanted).max() > 1 and agree(given, np.sign(wanted)):
        yield "Those are the signs. The sums themselves are wanted, before any threshold."
    if np.abs(wanted).max() <= 1 < np.abs(given).max():
        yield "A unit's value cannot be that large. Did you stop before the threshold?"
    if wanted.min() < 0 and agree(given, (wanted > 0).astype(int)):
        yield "You wrote off as 0, but here it is −1."
    if wanted.min() == 0 and agree(given, 2 * wanted - 1):
        yield "You wrote off as −1, but here it is 0."


def _is_multiple(given: Array, wanted: Array, tolerance: float, factor: float) -> bool:
    """Where the answer may be 0, any small number would pass for a multiple of it."""
    return bool(np.abs(wanted).max() > tolerance + ROUNDING) and agree(given / factor, wanted, tolerance)


def _factors(given: Array, wanted: Array, tolerance: float, counts: Mapping[str, int]) -> Iterator[str]:
    if _is_multiple(given, wanted, tolerance, 2):
        yield "That is twice what it should be. Is something counted twice?"
    if _is_multiple(given, wanted, tolerance, 1 / 2):
        yield "That is half of what it should be."
    for noun, count in counts.items():
        if count and _is_multiple(given, wanted, tolerance, count):
            yield f"That is too large by a factor of the number of {noun}. Is a division missing?"
        if count and _is_multiple(given, wanted, tolerance, 1 / count):
            yield f"That is too small by a factor of the number of {noun}. Did you divide by it?"


def _number_slips(given: Array, wanted: Array, tolerance: float, counts: Mapping[str, int]) -> Iterator[str]:
    """Likeliest first. The last always applies."""
    value, right = float(given), float(wanted)
    if agree(-given, wanted, tolerance):
        yield "The size is right, but not the sign."
    if tolerance and agree(given, wanted, 3 * tolerance):
        yield f"Close, but it must be within {number(tolerance)}."
    if _is_multiple(given, wanted, tolerance, 1 / 100) and 1 < right <= 100:
        yield "Give it as a percentage."
    if _is_multiple(given, wanted, tolerance, 100) and abs(right) <= 1:
        yield "Give it as a share of 1, not as a percentage."
    yield from _factors(given, wanted, tolerance, counts)
    if any(_is_multiple(given, wanted, tolerance, 10.0**power) for power in (-3, -2, -1, 1, 2, 3)):
        yield "That is out by a power of ten. Check the decimal point."
    if wanted.dtype.kind != "f" and not value.is_integer() and not tolerance:
        yield "The answer is a whole number."
    if abs(value - right) <= _NEAR * abs(right):
        # With a direction too, a near miss of a count would leave only one candidate.
        yield f"Close. Go through it once more{', and round only at the end' if wanted.dtype.kind == 'f' else ''}."
    if value * right < 0:
        yield "The sign is wrong, and so is the size."
    far = value * right > 0 and max(value / right, right / value) >= _FAR
    direction = "high" if value > right else "low"
    yield f"That is far too {direction}. Check which quantity is asked for." if far else f"That is too {direction}."
