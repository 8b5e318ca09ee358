"""Delimited numbers, with whatever titles, headers, names, labels and comments stand around them."""

import re
from dataclasses import dataclass, field, replace

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.files.readers import notes
from attractorlab.core.files.readers.cells import (
    SPACE,
    Row,
    find_delimiter,
    is_number,
    split,
    take_apart,
    with_numbered_labels_marked,
    with_quoted_breaks_joined,
    without_comment,
)
from attractorlab.core.files.readers.errors import NO_PATTERNS
from attractorlab.core.files.readers.headers import (
    Header,
    counts_columns,
    with_headings,
    with_sizes,
    without_numeric_header,
)
from attractorlab.core.files.readers.numeric import Block, NumberTable
from attractorlab.core.files.readers.row_values import parse_clean, parse_rows
from attractorlab.core.patterns.typed import plain, quoted

_NAME_HEADING = re.compile(r"|#|(?:(?:pattern|target)[ _]?)?(?:name|label|id|index|class)|pattern|digit|letter|no\.?")
_NUMERIC_LINE = re.compile(r"[-+ \t]*[0-9][-+0-9.,;|\t eE]*")
_PEEK = 400
"""So many characters tell a row of numbers from a line of words."""


def read_table(lines: list[str]) -> NumberTable:
    lines = with_numbered_labels_marked(with_quoted_breaks_joined(lines))
    scan = _Scan(find_delimiter(lines))
    scan.read_head(lines)
    values = scan.read_at_once(lines)
    if values is None:
        scan.read_body(lines)
        if scan.has_some_numeric_names():
            scan = replace(scan, first_is_name=True, rows=[], blocks=[])
            scan.read_body(lines)
        first_names, last_names = _names(scan.rows, "first_name"), _names(scan.rows, "last_name")
        values = parse_rows(scan.rows, scan.delimiter)
    else:
        first_names = last_names = ()
    table = NumberTable(values, first_names or last_names, blocks=tuple(scan.blocks))
    if scan.sizes_line:
        table = with_sizes(table, notes.sizes_in(lines[scan.sizes_line - 1]), scan.sizes_line)
    elif not table.names:
        table = without_numeric_header(table)
    table = replace(table, shape=notes.declared_shape(lines[: scan.start]) or table.shape)
    headings = scan.header[scan.first_is_name : len(scan.header) - scan.last_is_name]
    return with_headings(table, Header(headings, scan.delimiter == SPACE), last_names)


@dataclass
class _Scan:
    delimiter: str
    start: int = 0
    """The index of the first row of numbers."""
    header: list[str] = field(default_factory=list)
    sizes_line: int = 0
    label: str = ""
    first_is_name: bool = False
    last_is_name: bool = False
    margin: str = ""
    """The empty columns to the left of a table in a spreadsheet."""
    rows: list[Row] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)

    def read_head(self, lines: list[str]) -> None:
        """Find where the numbers start. The last line of words above them is a header or a label."""
        filled = (index for index, line in enumerate(lines) if self._trimmed(line))
        candidates: list[int] = []
        for index in filled:
            if self._is_row(lines[index]):
                candidates.append(index)
                if len(candidates) == 4:
                    break
            elif not candidates:
                self._read_heading(lines[index])
                self.sizes_line = index + 1 if len(notes.sizes_in(lines[index])) > 1 else self.sizes_line
        if not candidates:
            raise ValueError(NO_PATTERNS)
        while len(candidates) > 1 and self._is_above_table(candidates[0], [lines[index] for index in candidates]):
            above = candidates.pop(0)
            for line in lines[above + 1 : candidates[0]]:
                self._read_heading(line)
        self.start = candidates[0]
        if self.delimiter != SPACE:
            margins = (len(lines[index]) - len(lines[index].lstrip(self.delimiter)) for index in candidates)
            self.margin = self.delimiter * min(margins)
        self.header = self.header[len(self.margin) :]
        width = len(split(self._trimmed(lines[self.start]), self.delimiter)) if self.header else 0
        # With spaces as separators, a label such as "Letter A" or "# my cat" can be as wide as the table.
        is_label = self.delimiter == SPACE and self.header[:1] != ["name"] and self.header[:1] != [""]
        if len(self.header) == width > 1 and not is_label:
            self.first_is_name = _NAME_HEADING.fullmatch(self.header[0].lower()) is not None
            self.last_is_name = _NAME_HEADING.fullmatch(self.header[-1].lower()) is not None and width > 2
        # R's write.table leaves out the heading of the names.
        elif len(self.header) == width - 1 > 1 and lines[self.start].startswith('"'):
            self.first_is_name = True

    def read_at_once(self, lines: list[str]) -> Array | None:
        """A clean file needs no look at each line."""
        body = lines[self.start :]
        if self.first_is_name or self.last_is_name:
            return None
        rows = list(filter(None, body))
        values = parse_clean(rows, self.delimiter)
        if values is not None:
            edges = [0, len(rows)]
            if len(rows) < len(body):
                edges = np.flatnonzero(np.diff(np.fromiter(map(bool, ["", *body, ""]), bool))).tolist()
            for start, end in zip(edges[::2], edges[1::2], strict=True):
                self.blocks.append(Block(self.start + start + 1, end - start, "" if start else self.label))
        return values

    def read_body(self, lines: list[str]) -> None:
        starts: list[tuple[int, str]] = []
        is_open = False
        is_named = self.first_is_name or self.last_is_name
        for number, line in enumerate(lines[self.start :], self.start + 1):
            line = self._trimmed(line)
            if not is_named and _NUMERIC_LINE.fullmatch(line):
                row = Row(number, line)
            elif line and self._is_row(line):
                line = self._trimmed(without_comment(line) if not is_named else line, margin=False)
                row = take_apart(
                    number, line, self.delimiter, first_is_name=self.first_is_name, last_is_name=self.last_is_name
                )
            else:
                is_open = False
                if line:
                    self._require_label(number, line)
                    self.label = notes.label_name(line) or self.label
                continue
            if not is_open:
                starts.append((len(self.rows), self.label))
                is_open, self.label = True, ""
            self.rows.append(row)
        ends = [start for start, _ in starts[1:]] + [len(self.rows)]
        for (start, name), end in zip(starts, ends, strict=False):
            self.blocks.append(Block(self.rows[start].line, end - start, name))
        if not self.rows:
            raise ValueError(NO_PATTERNS)

    def has_some_numeric_names(self) -> bool:
        """Names such as A, B, 0, 1. One word in a first column of numbers is more likely a slip."""
        names = [row.first_name for row in self.rows]
        return None in names and len(set(names) - {None, ""}) > 1

    def _trimmed(self, line: str, *, margin: bool = True) -> str:
        return (line.removeprefix(self.margin) if margin else line).rstrip(self.delimiter + " \t\u00a0;")

    def _is_row(self, line: str) -> bool:
        """Whether the line is mostly numbers. A row with a slip in it is still a row, so that the slip is reported."""
        if notes.is_comment(line):
            # A spreadsheet drops the quotes around a name such as #a.
            cells = split(line, self.delimiter)
            is_named = len(cells) == len(self.header) > 1 and _NAME_HEADING.fullmatch(self.header[0].lower())
            return bool(is_named) and self.delimiter != SPACE and all(map(is_number, cells[1:-1] or cells[1:]))
        if line.startswith('"') and self.delimiter != SPACE:
            row = take_apart(0, line, self.delimiter, first_is_name=False, last_is_name=False)
            line = row.numbers if row.first_name is not None else line
        cells = [cell for cell in split(plain(without_comment(line[:_PEEK])), self.delimiter)[:9] if cell]
        numeric = [is_number(cell) for cell in cells]
        if 2 * sum(numeric) == len(numeric) > 0:
            return numeric[0] or (self.delimiter != SPACE and all(numeric[1:-1]))
        return 2 * sum(numeric) > len(numeric)

    def _read_heading(self, line: str) -> None:
        if self._trimmed(line):
            self.header = split(self._trimmed(line, margin=False), self.delimiter)
            self.label = notes.label_name(line)

    def _is_above_table(self, index: int, lines: list[str]) -> bool:
        """Whether a line that is mostly numbers is a title, a header of sizes or a header that numbers the columns."""
        peek = [cell for cell in split(without_comment(lines[0][:_PEEK]), self.delimiter) if cell]
        if len(peek) > 20 and "2" not in peek[:4]:
            return False  # Splitting whole rows of a wide table would take longer than reading it.
        first, *others = (
            [cell for cell in split(without_comment(plain(line)), self.delimiter) if cell] for line in lines
        )
        numbers = [cell for cell in first if is_number(cell)]
        width = max(map(len, others))
        is_worded = re.search(r"[^\W\d]{3}", lines[0]) and all(is_number(row[0]) for row in others if row)
        is_short = 2 * len(first) <= width or (is_worded and len(first) != width)
        if len(numbers) < len(first) and len(numbers) <= 3 and is_short:
            self._read_heading(lines[0])
            return True
        has_corner = lines[0].startswith((self.delimiter, '""')) or (
            first and _NAME_HEADING.fullmatch(first[0].lower())
        )
        if has_corner and len(numbers) == width - 1 > 1 and counts_columns(numbers):
            self._read_heading(lines[0])
            return True
        sizes = notes.sizes_in(lines[0])
        differs = all(len(row) > len(sizes) for row in others) or len(sizes) > width
        if sizes and not self.sizes_line and max(sizes) > 1 and differs:
            self.sizes_line = index + 1
            return True
        return False

    def _require_label(self, number: int, line: str) -> None:
        """A full row of words, such as NA in every cell, is damaged data and must not vanish as a label."""
        if not self.rows or notes.is_comment(line):
            return
        cells = split(line, self.delimiter)
        if cells == self.header or len(cells) < len(split(self.rows[-1].numbers, self.delimiter)):
            return
        is_words = self.delimiter == SPACE or len(cells) == 1
        if not is_words or not re.search(r"[^\W\d_]{3}|^[^\W\d_]\S*$|^\W+$", line.strip()):
            word = next((cell for cell in cells if not is_number(cell)), line)
            raise ValueError(f"Line {number}: {quoted(word)} is not a number.")


def _names(rows: list[Row], end: str) -> tuple[str, ...]:
    """A column of names. One word among rows of numbers is a slip instead."""
    names: list[str | None] = [getattr(row, end) for row in rows]
    named = [row for row, name in zip(rows, names, strict=True) if name is not None]
    if named and len(named) < len(rows):
        name = getattr(named[0], end)
        cause = f"{quoted(name)} is not a number" if name else "a value is missing"
        raise ValueError(f"Line {named[0].line}: {cause}. For a column of names, give it the heading 'name'.")
    return tuple(name for name in names if name is not None)
