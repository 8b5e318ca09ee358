"""Puts a variant's values into a lab's text. A placeholder only names a quantity: it is no template language."""

import re

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.labs.evaluator import SceneEvaluator
from attractorlab.core.labs.lab import Query
from attractorlab.core.labs.vocabulary import is_numeric, value_of
from attractorlab.core.wording import number

PLACEHOLDER = re.compile(r"\{([a-z][a-z-]+)(?: (\w+))?(?: (\w+))?\}")
"""``{cue}``, ``{pattern A}`` or ``{dot A B}``."""
_LONGEST_UNBROKEN = 9
_DIGIT_SPACE = "\u2007"


def placeholder_query(found: re.Match[str]) -> Query:
    return Query(of=found[1], memory=found[2], other=found[3])


def spelt(value: Array) -> str:
    """A vector in brackets, and a matrix as a row a line. A student can paste either as an answer."""
    if not is_numeric(value):
        return str(value).lower() if value.dtype.kind == "b" else str(value)
    if not value.ndim:
        return number(value.item(), 4)
    rows = [[number(item, 4).replace(",", "") for item in row] for row in np.atleast_2d(value).tolist()]
    width = max((len(cell) for row in rows for cell in row), default=0) if value.ndim == 2 else 0
    gap = "," * (value.ndim == 1) + ("\u00a0" if value.shape[-1] <= _LONGEST_UNBROKEN else " ")
    return "\n".join(f"({gap.join(cell.rjust(width, _DIGIT_SPACE) for cell in row)})" for row in rows)


def filled(text: str, evaluator: SceneEvaluator) -> str:
    return PLACEHOLDER.sub(lambda found: spelt(value_of(placeholder_query(found), evaluator)), text.strip())
