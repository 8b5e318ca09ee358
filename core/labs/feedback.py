"""Reads a typed answer, and says what is wrong with it without giving the right one away."""

import re
from collections.abc import Iterator

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.labs.vocabulary import ROUNDING, agree, is_numeric
from attractorlab.core.patterns.typed import parse_matrix, parse_number, parse_vector, plain
from attractorlab.core.wording import counted, listed, number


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


def diagnosis(given: Array, wanted: Array, tolerance: float, expected_slip: str = "") -> str:
    """``expected_slip`` is the lecturer's remark on this very answer, if there is one."""
    if not is_numeric(wanted):
        return expected_slip or "That is not it."
    if given.shape != wanted.shape:
        return expected_slip or _misfit(given, wanted, tolerance)
    slip = expected_slip or next(_slips(given, wanted, tolerance), "")
    if wanted.ndim:
        return f"{_right_parts(given, wanted, tolerance)} {slip}".strip()
    near = tolerance and agree(given, wanted, 3 * tolerance)
    return slip or (f"Close, but it must be within {number(tolerance)}." if near else "That is not the value.")


def _misfit(given: Array, wanted: Array, tolerance: float) -> str:
    if wanted.ndim == 1:
        return f"That is {counted(len(given), 'value')}, and {len(wanted):,} are wanted."
    if agree(given.T, wanted, tolerance):
        return "The numbers are right, but transposed: each row belongs to a sending unit."
    return "That is {} × {}, and {} × {} is wanted. Put each row on its own line.".format(*given.shape, *wanted.shape)


def _right_parts(given: Array, wanted: Array, tolerance: float) -> str:
    right = (np.abs(given - wanted) <= tolerance + ROUNDING).reshape(len(wanted), -1).all(axis=1)
    noun, nouns = ("row", "rows") if wanted.ndim == 2 else ("entry", "entries")
    if not right.any():
        return f"No {noun} is right yet."
    # Naming the wrong entries of a ±1 vector would give the answer away.
    if wanted.ndim == 1 and np.abs(wanted).max() <= 1:
        return (
            f"{counted(int(right.sum()), noun, nouns)} of {len(right):,} {'is' if right.sum() == 1 else 'are'} right."
        )
    places = np.flatnonzero(right) + 1
    return (
        f"{noun} {places[0]} is right.".capitalize()
        if len(places) == 1
        else f"{nouns.title()} {listed(places)} are right."
    )


def _slips(given: Array, wanted: Array, tolerance: float) -> Iterator[str]:
    """The usual ones, likeliest first."""
    if wanted.ndim == 2 and len(wanted) == wanted.shape[1]:
        if given.diagonal().any() and not wanted.diagonal().any():
            yield "You kept the diagonal, which is zero here."
        if wanted.diagonal().any() and not given.diagonal().any():
            yield "You set the diagonal to zero, but here it is kept."
        if agree(given.T, wanted, tolerance):
            yield "It is transposed: each row belongs to a sending unit."
    if agree(-given, wanted, tolerance):
        yield "Every sign is the wrong way round." if wanted.ndim else "The size is right, but not the sign."
    if wanted.ndim:
        if np.abs(wanted).max() > 1 and agree(given, np.sign(wanted)):
            yield "Those are the signs. The sums themselves are wanted, before any threshold."
        if np.abs(wanted).max() <= 1 < np.abs(given).max():
            yield "A unit's value cannot be that large. Did you stop before the threshold?"
        if wanted.min() < 0 and agree(given, (wanted > 0).astype(int)):
            yield "You wrote off as 0, but here it is −1."
        if wanted.min() == 0 and agree(given, 2 * wanted - 1):
            yield "You wrote off as −1, but here it is 0."
    if agree(given / 2, wanted, tolerance):
        yield "That is twice too large. Is something counted twice?"
    if agree(given * 2, wanted, tolerance):
        yield "That is half of what it should be."
    if not wanted.ndim and agree(given * 100, wanted, tolerance):
        yield "Give it as a percentage."
    if not wanted.ndim and agree(given / 100, wanted, tolerance):
        yield "Give it as a share of 1, not as a percentage."
