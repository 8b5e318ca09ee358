"""How exported files carry names, shape and targets. The writers and the readers both follow it."""

import re

from attractorlab.core.arrays import Shape

TARGET = "target "
"""Starts the heading of a CSV column that belongs to the targets."""
NAME_COMMENT = "% name: "
NPZ_TEXTS = ("names", "labels", "target_names")
"""The lists that an .npz file holds beside its patterns and targets."""

_NEEDS_GUARD = re.compile(r"'*(?:[\t\r]|\s*[-+=@])")


def guard_text(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return "'" + text if _NEEDS_GUARD.match(text) else text


def unguard_text(text: str) -> str:
    """Undo ``guard_text``."""
    return text.removeprefix("'") if _NEEDS_GUARD.match(text) else text


def unit_headings(shape: Shape) -> list[str]:
    """``r1c1``, ``r1c2``, …: a header that says the shape, and survives being saved by a spreadsheet."""
    return [f"r{row + 1}c{column + 1}" for row in range(shape[0]) for column in range(shape[1])]


def shape_of_headings(headings: list[str]) -> Shape | None:
    """The shape for which ``unit_headings`` gives these, if there is one."""
    last = re.fullmatch(r"r([0-9]{1,6})c([0-9]{1,6})", headings[-1]) if headings else None
    if last is None:
        return None
    shape = int(last[1]), int(last[2])
    return shape if shape[0] * shape[1] == len(headings) and headings == unit_headings(shape) else None
