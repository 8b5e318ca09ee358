"""Numbers as a person types or pastes them: rows, nested lists and MATLAB literals."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from attractorlab.core.arrays import Floats
from attractorlab.core.limits import MAX_PATTERNS
from attractorlab.core.wording import counted

MAX_NESTING = 8
MAX_MAGNITUDE = 1e100
"""Sums of products of numbers up to this size stay finite."""

_PLAIN = str.maketrans(
    dict.fromkeys("−–—‐‑‒﹣－", "-")
    | dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u200b\u200e\u200f\ufeff")
    | dict(zip("０１２３４５６７８９", "0123456789", strict=True))
    | {"，": ",", "；": ";", "’": "'", "′": "'", "ᵀ": "'"}
)
_UNSIGNED = r"(?:[0-9]+(?:\.[0-9]*|,[0-9]+)?|\.[0-9]+)(?:e[-+]?[0-9]+)?"
NUMBER = re.compile(rf"[-+]?(?:{_UNSIGNED}(?:/{_UNSIGNED})?|nan|inf)|true|false", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"[-+]?[0-9]+(?:,[0-9]+)?(?:e[-+]?[0-9]+)?", re.IGNORECASE)
_COMMENT = re.compile(r"(?:#|%|//|```).*")
_WRAPPER = re.compile(r"\b(?:np\.|numpy\.|torch\.)?(?:array|asarray|matrix|tensor)(?=\()|, *dtype *= *[\w.'\"]+")
_BRACKET = re.compile(r"([\[\](){}])")
_CLOSER = {"[": "]", "(": ")", "{": "}"}
_TRANSPOSE = re.compile(r"\.?'(?!\w)|\.T\b|\^T\b")

_Row = tuple[int, list[float]]
"""A line's number and its values."""


@dataclass(frozen=True, eq=False)
class Literal:
    """One outermost pair of brackets, with the name that it is assigned to, if any."""

    name: str
    values: Floats
    line: int


def parse_vector(text: str) -> Floats:
    """Read ``1 -1 1``, ``[1; -1; 1]``, ``0010`` or ``+-+-``. A grid is read row by row."""
    text = _prepared(text)
    bare = "".join(text.strip("[](){} \n").split())
    if re.fullmatch(r"[-+,;]+", bare) and bare.strip(",;"):
        return np.array([1.0 if sign == "+" else -1.0 for sign in bare if sign in "+-"])
    groups = text.strip("[](){} \n").split()
    if _are_run_together(groups):
        return np.array(re.findall(r"-1|[01]", bare), dtype=np.float64)
    if _BRACKET.search(text):
        return np.concatenate([literal.values.ravel() for literal in parse_literals(text)])
    if re.fullmatch(r"[01],[01](?:;[01],[01])+", bare):
        raise ValueError(f"The commas in {quoted(text)} may be decimal commas or separators. Separate with spaces.")
    return np.array([value for _, row in _bare_rows(text, matrix=False) for value in row])


def parse_matrix(text: str) -> Floats:
    """Read a row a line, ``0 1; 1 0`` or ``[[0, 1], [1, 0]]``. The result is always 2-D."""
    text = _prepared(text)
    if not _BRACKET.search(text):
        return _stacked(_bare_rows(text, matrix=True))
    literals = parse_literals(text)
    if len(literals) > 1 and all(literal.values.ndim == 1 for literal in literals):
        return _stacked([(literal.line, literal.values.tolist()) for literal in literals])
    if len(literals) > 1 or literals[0].values.ndim > 2:
        raise ValueError("There is more than one matrix here. Give just one.")
    return np.atleast_2d(literals[0].values)


def plain(text: str) -> str:
    """Replace the minus signs, spaces and primes of slides and word processors with those of a keyboard."""
    return text if text.isascii() else text.translate(_PLAIN)


def quoted(text: str) -> str:
    """A piece of the user's text, short enough for a one-line message."""
    text = text.strip()
    return repr(text if len(text) <= 30 else text[:30] + "…")


def parse_number(word: str, line: int) -> float:
    """Read one number. It may have a decimal comma, or be a fraction, ``true`` or ``false``."""
    if not (word.isascii() and NUMBER.fullmatch(word)):
        cause = f"{quoted(word)} is not a number" if word else "a value is missing"
        raise ValueError(f"Line {line}: {cause}.")
    top, _, bottom = word.lower().replace(",", ".").replace("true", "1").replace("false", "0").partition("/")
    divisor = float(bottom or 1)
    value = float(top) / divisor if divisor else math.nan
    if not abs(value) <= MAX_MAGNITUDE:
        raise ValueError(f"Line {line}: {quoted(word)} is not a finite number between −1e100 and 1e100.")
    return value


def require_equal_rows(lines: Sequence[int], lengths: Sequence[int]) -> None:
    """Name the first row whose length is not the usual one."""
    if len(set(lengths)) > 1:
        usual = int(np.bincount(lengths).argmax()) if len(lengths) > 2 else lengths[0]
        line, length = next(row for row in zip(lines, lengths, strict=True) if row[1] != usual)
        cause = f"a row has {counted(length, 'value')} where another has {usual:,}"
        raise ValueError(f"Line {line}: {cause}. Give every row the same number.")


def parse_literals(text: str) -> list[Literal]:
    """Read every nested list or MATLAB literal in ``text``. Comments and lines of words between them are skipped."""
    pieces = _BRACKET.split(_WRAPPER.sub("", _COMMENT.sub("", plain(text))))
    literals: list[Literal] = []
    opened: list[tuple[str, int, list[tuple[int, Floats]]]] = []
    line, name = 1, ""
    for index in range(0, len(pieces) - 1, 2):
        before, bracket = pieces[index : index + 2]
        start, line = line, line + before.count("\n")
        if not opened:
            name = _name_in(before, start, follows_literal=bool(literals))
        elif (opened[-1][2] or bracket in _CLOSER) and (stray := before.replace("...", "").strip(",; \t\n")):
            raise ValueError(f"Line {line}: {quoted(stray)} stands between lists. Put it inside a row's brackets.")
        if bracket in _CLOSER:
            opened.append((bracket, line, []))
            if len(opened) > MAX_NESTING:
                raise ValueError(f"Line {line}: the brackets are nested more than {MAX_NESTING} deep.")
            continue
        if not opened or _CLOSER[opened[-1][0]] != bracket:
            raise ValueError(f"Line {line}: {bracket!r} has no opening bracket to match it.")
        opener, first_line, children = opened.pop()
        if children:
            values = _joined(children, grouping=opener == "(")
        else:
            values = _innermost(before, start, wrapped=bool(opened) and opened[-1][0] == "[")
        if mark := _TRANSPOSE.match(pieces[index + 2]):
            values, pieces[index + 2] = values.T, pieces[index + 2][mark.end() :]
        if opened:
            opened[-1][2].append((first_line, values))
        else:
            literals.append(Literal(name, values, first_line))
            if len(literals) > MAX_PATTERNS:
                raise ValueError(f"Line {line}: there are more lists than the limit of {MAX_PATTERNS:,}.")
    if opened:
        raise ValueError(f"Line {opened[-1][1]}: {opened[-1][0]!r} is never closed. The text may be cut short.")
    _name_in(pieces[-1] + "\n", line, follows_literal=bool(literals))
    if not literals:
        raise ValueError("There are no numbers in brackets.")
    return literals


def _prepared(text: str) -> str:
    text = _COMMENT.sub("", "\n".join(plain(text).splitlines()))
    text = re.sub(r"\A *[^\W\d]\w* *=", "", text)
    if not re.search(r"[^\s,;]", text):
        raise ValueError("There are no numbers. Type them with spaces between, such as 1 -1 1.")
    return text


def _are_run_together(groups: list[str]) -> bool:
    """``0010`` and ``1110 1100`` are units, while ``10 11`` is two numbers."""
    if not groups or not all(re.fullmatch(r"(?:[-+]?1|0)+", group) for group in groups):
        return False
    if len(groups) == 1 or any(re.search(r"^0.|.[-+]", group) for group in groups):
        return True
    return all(len(group) >= 4 for group in groups[:-1])


def _name_in(between: str, line: int, *, follows_literal: bool) -> str:
    """The name before a literal. Arithmetic on a literal is refused, since skipping it would change the numbers."""
    parts = between.split("\n")
    name = ""
    for offset, part in enumerate(parts):
        words = part.strip(",; \t")
        is_after = follows_literal and offset == 0 and not part.lstrip().startswith((";", ","))
        is_before = offset == len(parts) - 1
        is_label = words.endswith(("=", ":")) or (
            not is_after and re.search(r"[^\W\d_]", words) and not (is_before and re.search(r"[-+*/=]", words))
        )
        if words and not is_label:
            advice = "Work it into the numbers." if re.search(r"[*/]|-$", words) else "Move or remove it."
            if not is_after and re.fullmatch(r"(?:\w+ *= *)?[0-9./]+ *\*?", words):
                advice = "Work it into the numbers, or paste the matrix into the Solve page, which reads a factor."
            raise ValueError(f"Line {line + offset}: {quoted(words)} is outside the brackets. {advice}")
        name = words.rsplit(";", 1)[-1].strip("=: \t\"'") or name
    return name


def _joined(children: list[tuple[int, Floats]], *, grouping: bool) -> Floats:
    if grouping and len(children) == 1:
        return children[0][1]
    require_equal_rows([line for line, _ in children], [values.size for _, values in children])
    for line, values in children:
        if values.shape != children[0][1].shape:
            raise ValueError(f"Line {line}: this list is not nested like the first. Give them all the same form.")
    return np.array([values for _, values in children])


def _innermost(text: str, first_line: int, *, wrapped: bool) -> Floats:
    """As in MATLAB, a line break ends a row, unless it follows a comma or dots, or falls inside a list of lists."""
    rows: list[_Row] = []
    wrapped = wrapped and ";" not in text
    continues = False
    for line, content in enumerate(text.split("\n"), first_line):
        content = content.strip()
        if re.search(r"(?:\.\.\.|…)[\s,]*[-+0-9]", content) or (wrapped and content.endswith("...,")):
            raise ValueError(f"Line {line}: '...' stands for values that were left out. Print the whole array.")
        for position, part in enumerate(content.removesuffix("...").split(";")):
            values = _numbers(part, line, decimal_comma=False)
            if rows and continues and position == 0:
                rows[-1][1].extend(values)
            elif values:
                rows.append((line, values))
        continues = wrapped or (content.endswith((",", "...")) and not content.rstrip(". ").endswith(";"))
    if not rows:
        raise ValueError(f"Line {first_line}: there are no numbers between the brackets.")
    matrix = _stacked(rows)
    return matrix[0] if len(rows) == 1 else matrix


def _bare_rows(text: str, *, matrix: bool) -> list[_Row]:
    """Semicolons end rows in one line, as in MATLAB, and separate cells in several, as in a spreadsheet."""
    lines = [(line, content.strip("; \t")) for line, content in enumerate(text.split("\n"), 1) if content.strip("; \t")]
    cells = [content.replace(";", " ").split() for _, content in lines]
    decimal_comma = any(len(row) > 1 for row in cells) and all(
        _DECIMAL_COMMA.fullmatch(cell) for row in cells for cell in row
    )
    has_spaced_cells = any(len(part.split()) > 1 for _, content in lines for part in content.split(";"))
    if has_spaced_cells or (matrix and len(lines) == 1):
        lines = [(line, part) for line, content in lines for part in content.split(";")]
        decimal_comma = decimal_comma and has_spaced_cells
    rows = [(line, _numbers(content, line, decimal_comma=decimal_comma)) for line, content in lines]
    return [row for row in rows if row[1]]


def _numbers(text: str, line: int, *, decimal_comma: bool) -> list[float]:
    if re.search(r"[,;]\s*[,;]", text):
        return [parse_number("", line)]
    words = (text if decimal_comma else text.replace(",", " ")).replace(";", " ").split()
    # Patterns repeat a few words, so each is checked and converted once.
    known = {word: parse_number(word, line) for word in dict.fromkeys(words)}
    return [known[word] for word in words]


def _stacked(rows: list[_Row]) -> Floats:
    require_equal_rows([line for line, _ in rows], [len(values) for _, values in rows])
    return np.array([values for _, values in rows], dtype=np.float64)
