"""Text of any form: finds which form it has, and hands it to that form's reader."""

import re

import numpy as np

from attractorlab.core.files.readers import snns
from attractorlab.core.files.readers.art import read_art
from attractorlab.core.files.readers.limits import MAX_FILE_BYTES, MAX_LINES, MAX_LITERAL_BYTES, require_within
from attractorlab.core.files.readers.notes import without_title
from attractorlab.core.files.readers.numeric import NumberTable, table_or_stack
from attractorlab.core.files.readers.options import Content
from attractorlab.core.files.readers.symbols import find_alphabet
from attractorlab.core.files.readers.table import read_table
from attractorlab.core.limits import MAX_PATTERNS
from attractorlab.core.patterns.typed import Literal, parse_literals, parse_matrix, plain, require_equal_rows

WHOLE = ""
"""The key of a file's content when no array in it is chosen."""
_HEAD = 20_000
_LITERAL = re.compile(
    r"""^(?:(?:[^\n"#%\[({]{0,80}|[ \t{]{0,40}"[^\n"]{0,80}" ?)[=:])?[ \t]{0,40}(?:[\w.]{1,20}\()?"""
    r"""[\[({][\s\[({.]{0,200}[-+]?(?:[0-9]|true|false|nan|inf|null)(?![0-9]*[)\]] *[^\W\d])""",
    re.M | re.I,
)
_DICTIONARY = re.compile(r"""^[ \t]*(?:\w+ *= *)?\{(?=\s*["'])""", re.M)


def decode(data: bytes) -> str:
    """By its byte-order mark, or else as UTF-8, or else as Windows-1252."""
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def read_text(text: str) -> dict[str, Content]:
    require_within(len(text), MAX_FILE_BYTES, "characters")
    if "\0" in text:
        raise ValueError("It is not text in UTF-8, UTF-16 with a byte-order mark or Windows-1252, nor a known format.")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    _require_few_enough_lines(text)
    # DOS editors end a file with Ctrl-Z.
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    if not text or text.isspace():
        raise ValueError("It is empty.")
    head = plain(text[:_HEAD])
    lines = text.split("\n")
    if not lines[-1]:
        lines.pop()
    if snns.SIGNATURE.search(head):
        return {WHOLE: snns.read_snns(lines)}
    if _has_literals(head):
        return _read_literals(text)
    if len(lines) == 1 and ";" in head and re.search(r"[0-9],? +[-+]?[0-9]", head) and not re.search("[a-df-z]", head):
        return {WHOLE: NumberTable(parse_matrix(text))}  # A MATLAB literal, pasted without its brackets.
    alphabet = find_alphabet(lines)
    return {WHOLE: read_art(lines, alphabet) if alphabet else read_table(lines)}


def _has_literals(head: str) -> bool:
    """Brackets in a title above a table, such as ``Size: (7, 5)``, do not count."""
    found = _LITERAL.search(head)
    if found is None:
        return False
    title, _, below = head[found.start() :].partition("\n")
    is_title = ":" in found[0] and title.rstrip().endswith((")", "]")) and re.search("[0-9#*]", below)
    return not is_title or re.search(r"[\[({]", below) is not None


def _require_few_enough_lines(text: str) -> None:
    lines = text.count("\n")
    require_within(lines, MAX_LINES, "lines")
    # With fewer than two rows to a gap, the file may only be double-spaced.
    if lines > 3 * MAX_PATTERNS and lines + 1 >= 3 * (gaps := len(re.findall(r"\n\n[^\n]", text))):
        require_within(gaps + 1, MAX_PATTERNS, "blocks of rows")


def _read_literals(text: str) -> dict[str, Content]:
    """Literals of one shape are a pattern each. Any that has a name can also be chosen alone."""
    require_within(len(text), MAX_LITERAL_BYTES, "characters of nested lists")
    # A dictionary's keys name its lists, just as assignments do.
    if opening := _DICTIONARY.search(text[:_HEAD]):
        inside, _, after = text[opening.end() :].rpartition("}")
        text = text[: opening.start()] + inside + after
    literals = parse_literals(text)
    names = [literal.name for literal in literals]
    contents: dict[str, Content] = {}
    if all(names) and len(set(names)) == len(names):
        contents = {literal.name: NumberTable(table_or_stack(literal.values)) for literal in literals}
    if len(literals) == 1:
        return contents | {WHOLE: NumberTable(table_or_stack(literals[0].values))}
    if not contents or (len({literal.values.shape for literal in literals}) == 1 and literals[0].values.ndim < 3):
        contents[WHOLE] = _joined(literals)
    return contents


def _joined(literals: list[Literal]) -> NumberTable:
    require_equal_rows([literal.line for literal in literals], [literal.values.size for literal in literals])
    for literal in literals:
        if literal.values.shape != literals[0].values.shape:
            raise ValueError(f"Line {literal.line}: this pattern's shape is not that of the first.")
    values = np.array([literal.values for literal in literals])
    # [1; -1; 1] and [[1, -1, 1]] are vectors, and say nothing of a grid.
    if values.ndim == 3 and 1 in values.shape[1:]:
        values = values.reshape(len(values), -1)
    return NumberTable(table_or_stack(values), without_title([literal.name for literal in literals]))
