"""Puts a variant's values into a lab's text. A placeholder only names a quantity: it is no template language."""

import html
import re
from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.labs.evaluator import SceneEvaluator
from attractorlab.core.labs.lab import Query
from attractorlab.core.labs.vocabulary import is_numeric, value_of
from attractorlab.core.wording import number

_PLACEHOLDER = re.compile(r"\{([a-z][a-z-]+)(?: (\w+))?(?: (\w+))?\}")
"""``{cue}``, ``{pattern A}`` or ``{dot A B}``."""
FORMULA = re.compile(r"(?<!\\)\$([^$\n]+)\$")
"""LaTeX between dollar signs, in rich text. Braces there are LaTeX's own."""
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*\*?)(?=[^\s*])(.+?)(?<=[^\s*\\])\1(?![\w*])")
_LONGEST_FORMULA = 500
_LONGEST_UNBROKEN = 9
_DIGIT_SPACE = "\u2007"


def placeholder_query(found: re.Match[str]) -> Query:
    return Query(of=found[1], memory=found[2], other=found[3])


def spelt(value: Array, digits: int = 4) -> str:
    """A vector in brackets, and a matrix as a row a line. A student can paste either as an answer."""
    if not is_numeric(value):
        return str(value).lower() if value.dtype.kind == "b" else str(value)
    if not value.ndim:
        return number(value.item(), digits)
    rows = [[number(item, digits).replace(",", "") for item in row] for row in np.atleast_2d(value).tolist()]
    width = max((len(cell) for row in rows for cell in row), default=0) if value.ndim == 2 else 0
    gap = ("," if value.ndim == 1 else "") + ("\u00a0" if value.shape[-1] <= _LONGEST_UNBROKEN else " ")
    return "\n".join(f"({gap.join(cell.rjust(width, _DIGIT_SPACE) for cell in row)})" for row in rows)


def placeholders(text: str, *, rich: bool) -> Iterator[re.Match[str]]:
    """Those that stand outside any formula."""
    return _PLACEHOLDER.finditer(FORMULA.sub(lambda found: " " * len(found[0]), text) if rich else text)


def filled(text: str, evaluator: SceneEvaluator, *, rich: bool) -> str:
    """With each placeholder replaced by its value."""
    text = text.strip()
    for found in reversed(list(placeholders(text, rich=rich))):
        value = spelt(value_of(placeholder_query(found), evaluator))
        text = text[: found.start()] + (re.sub(r"[*$]", r"\\\g<0>", value) if rich else value) + text[found.end() :]
    return text


def as_html(text: str, formula: Callable[[str], str]) -> str:
    """Rich text, with ``formula`` turning each piece of LaTeX into HTML. Nothing else in it is read as markup."""
    parts = FORMULA.split(text.replace("\0", ""))
    words = _EMPHASIS.sub(_emphasised, html.escape("\0".join(parts[::2]), quote=False))
    first, *rest = re.sub(r"\\([*$])", r"\1", words).split("\0")
    return first + "".join(formula(latex) + after for latex, after in zip(parts[1::2], rest, strict=True))


def _emphasised(found: re.Match[str]) -> str:
    tag = "b" if found[1] == "**" else "i"
    return f"<{tag}>{found[2]}</{tag}>"


@lru_cache(256)
def formula_svg(latex: str, size: float, colour: str, *, inline: bool = True) -> str:
    """Typeset at ``size`` pixels. Raises a ValueError if it is not LaTeX that can be."""
    import ziamath

    ziamath.config.svg2 = False  # Qt reads only SVG 1
    if len(latex) > _LONGEST_FORMULA:
        raise ValueError(f"A formula may have at most {_LONGEST_FORMULA} characters.")
    try:
        return str(ziamath.Latex(latex, size=size, color=colour, inline=inline).svg())
    except Exception as error:  # the library has no one kind of error for bad LaTeX
        raise ValueError(f"The formula {latex!r:.60} cannot be typeset. Check its braces and commands.") from error
