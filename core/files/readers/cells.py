"""One line of a table: its separator, its cells and its numbers."""

import csv
import re
from dataclasses import dataclass

from attractorlab.core.files.readers.conventions import unguard_text
from attractorlab.core.files.readers.notes import is_comment
from attractorlab.core.patterns.typed import NUMBER, plain

SPACE = " "
"""Stands for any run of spaces and tabs."""
_DELIMITERS = ("\t", ";", "|", SPACE, ",")
_SAMPLE_LINES = 200
_SAMPLE_WIDTH = 400
_TRAILING_COMMENT = re.compile(r"(?<=[0-9.,;])\s+(?:#|%|//)")
_LABELLED = re.compile(r'\s*([^\W\d][^:=",;\t|]{0,80}?)\s*[:=]\s*')
_NUMBERED_LABEL = re.compile(r" *(?:[^\W\d]+[,;\t ]+)?[0-9]{1,5}[,;\t ]*")
_TWO_NUMBERS = re.compile(r" *+[-+−]?[0-9][-+.0-9e]*+[,;\t ]++[-+−]?[0-9]")
_QUOTED = re.compile(r'\s*"((?:[^"]|"")*+)"')


@dataclass(slots=True)
class Row:
    """``numbers`` is the line without the names at its ends, still unparsed."""

    line: int
    numbers: str
    first_name: str | None = None
    last_name: str | None = None


def is_number(cell: str) -> bool:
    return NUMBER.fullmatch(plain(cell).strip(' \t"')) is not None


def split(line: str, delimiter: str) -> list[str]:
    if '"' in line:
        try:
            text = line.replace("\t", SPACE).strip() if delimiter == SPACE else line
            return [cell.strip() for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))]
        except csv.Error:
            pass  # A cell too long for the csv module is no number either way.
    return line.split() if delimiter == SPACE else [cell.strip() for cell in line.split(delimiter)]


def find_delimiter(lines: list[str]) -> str:
    """The separator that yields the most numbers. A comma comes last, since it may be a decimal comma."""
    sample = [
        plain(line[:_SAMPLE_WIDTH])
        for line in lines[: _SAMPLE_LINES // 2] + lines[_SAMPLE_LINES // 2 :][-5:]
        if not is_comment(line)
    ]

    def numbers_found(delimiter: str) -> int:
        total = 0
        for line in sample:
            cells = split(without_comment(line), delimiter)
            numeric = [is_number(cell) for cell in cells if cell]
            # In "Pattern 1<tab>0<tab>1" the first 1 is part of the name.
            if len(cells) > 1 and numeric and not (delimiter == SPACE and "\t" in line and not numeric[0]):
                total += sum(numeric) if 2 * sum(numeric) >= len(numeric) else 0
        return total

    scores = {delimiter: numbers_found(delimiter) for delimiter in _DELIMITERS}
    best = max(scores, key=scores.__getitem__)
    # One column has no separator, and its labels ("Pattern 1") are better kept whole.
    return best if scores[best] else ","


def with_quoted_breaks_joined(lines: list[str]) -> list[str]:
    """Put a quoted name of two lines on one. A blank line is left behind, so that line numbers hold."""
    lines = list(lines)
    for index in [index for index, line in enumerate(lines[:-1]) if line[:1] == '"']:
        if lines[index].count('"') % 2 and lines[index + 1].count('"') % 2:
            lines[index : index + 2] = f"{lines[index]} {lines[index + 1]}", ""
    return lines


def with_numbered_labels_marked(lines: list[str]) -> list[str]:
    """Turn labels such as ``7`` or ``Pattern,1`` into comments, where every block from the first on has one."""

    def is_label(index: int) -> bool:
        return bool(_NUMBERED_LABEL.fullmatch(lines[index]) and _TWO_NUMBERS.match(lines[index + 1]))

    first_row = next((index for index, line in enumerate(lines[:_SAMPLE_LINES]) if _TWO_NUMBERS.match(line)), 0)
    if not first_row or not is_label(first_row - 1):
        return lines
    labels = {index for index in range(len(lines) - 1) if len(lines[index]) < 200 and is_label(index)}
    if len(labels) < 2:
        return lines
    return ["# " + re.sub(r"[,;\s]+", " ", line) if index in labels else line for index, line in enumerate(lines)]


def without_comment(line: str) -> str:
    if '"' not in line and ("#" in line or "%" in line or "//" in line) and (mark := _TRAILING_COMMENT.search(line)):
        return line[: mark.start()]
    return line


def take_apart(number: int, line: str, delimiter: str, *, first_is_name: bool, last_is_name: bool) -> Row:
    """Cut the names off the ends of a line. Only the end cells are looked at, which keeps long rows quick."""
    row = Row(number, line)
    if delimiter == SPACE:
        line = line.strip()
    if not first_is_name and (label := _LABELLED.match(line)):
        row.first_name, line = label[1], line[label.end() :]
    else:
        name, rest = _first_cell(line, delimiter)
        if first_is_name or (rest and not is_number(name)):
            row.first_name, line = unguard_text(name), rest
    name, rest = _last_cell(line, delimiter)
    if last_is_name or (rest and not is_number(name)):
        row.last_name, line = unguard_text(name), rest
    row.numbers = plain(line)
    return row


def _first_cell(line: str, delimiter: str) -> tuple[str, str]:
    if quoted := _QUOTED.match(line):
        return quoted[1].replace('""', '"'), line[quoted.end() :].lstrip(SPACE).removeprefix(delimiter)
    first, *rest = line.split(None if delimiter == SPACE else delimiter, 1) or [""]
    return first.strip(), "".join(rest)


def _last_cell(line: str, delimiter: str) -> tuple[str, str]:
    if line.endswith('"'):
        name, rest = _first_cell(line[::-1], delimiter)
        return name[::-1], rest[::-1]
    *others, last = line.rsplit(None if delimiter == SPACE else delimiter, 1) or [""]
    return last.strip(), "".join(others)
