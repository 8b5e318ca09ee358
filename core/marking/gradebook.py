"""A course system's export, read so that single cells can be changed and every other byte kept."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

from attractorlab.core.files.readers.errors import naming
from attractorlab.core.files.readers.text import decode
from attractorlab.core.labs.small_files import read_small
from attractorlab.core.marking.headings import (
    column_named,
    is_id_heading,
    is_maximum_heading,
    is_maximum_label,
    is_name_heading,
)
from attractorlab.core.wording import listed

_MOST_BYTES = 2**25
_SEPARATORS = ",;\t"
_MOST_TITLE_ROWS = 10
_NUMBER = re.compile(r"[0-9]+(?:([.,])[0-9]+)?")
_LINE_END = re.compile(r"\r*\n|\r|\Z")
_REMEDY = "Give the CSV file just as the course system exports it."
_NO_HEADER = f"It has no header with a column of ids, logins, e-mail addresses or names. {_REMEDY}"


@dataclass(frozen=True)
class _Cell:
    start: int
    end: int
    text: str


@dataclass(frozen=True, eq=False)
class GradebookRow:
    line: int
    cells: list[_Cell]

    def __getitem__(self, column: int) -> str:
        return self.cells[column].text if column < len(self.cells) else ""


@dataclass(frozen=True, eq=False)
class Gradebook:
    name: str
    header: list[str]
    rows: list[GradebookRow]
    """All that follow the header."""
    separator: str
    text: str
    byte_order_mark: bytes
    encoding: str

    @cached_property
    def id_columns(self) -> list[int]:
        """Those of ids, logins and e-mail addresses. The last are also known by their content, in any language."""
        return [
            column
            for column, heading in enumerate(self.header)
            if is_id_heading(heading)
            or 2 * sum(bool(re.fullmatch(r"[^@\s]+@[^@\s]+", row[column])) for row in self.rows) > len(self.rows)
        ]

    @cached_property
    def name_columns(self) -> list[int]:
        """One for the full name, or one for each part of it."""
        return [place for place, each in enumerate(self.header) if is_name_heading(each) and not is_id_heading(each)]

    @cached_property
    def students(self) -> list[GradebookRow]:
        """Without Canvas's rows for the points possible and for the posting policy."""
        naming_columns = [*self.id_columns, *self.name_columns]
        return [row for row in self.rows if row is not self._maximums and any(row[each] for each in naming_columns)]

    @cached_property
    def _maximums(self) -> GradebookRow | None:
        return next((row for row in self.rows if any(is_maximum_label(each.text) for each in row.cells)), None)

    @cached_property
    def mark_columns(self) -> dict[int, str]:
        """The headings of those that may take marks.

        In Canvas's export they are the ones with a number of points possible.
        """
        taken = {*self.id_columns, *self.name_columns}
        return {
            place: heading
            for place, heading in enumerate(self.header)
            if heading
            and place not in taken
            and not is_maximum_heading(heading)
            and (self._maximums is None or _NUMBER.fullmatch(self._maximums[place]) or heading.endswith(")"))
            and not (self._maximums and self._maximums[place].startswith("("))
        }

    def column(self, name: str | None) -> int:
        """The column of this name, or without a name Moodle's Grade. Raises a ValueError that lists the choices."""
        headings = self.mark_columns
        found = column_named(name or "Grade", headings)
        if len(found) == 1:
            return found[0]
        if found:
            choices = listed((f"“{headings[place]}”" for place in found), "or")
            raise ValueError(f"{self.name} has more than one such column. Give the whole heading: {choices}.")
        cause = f"{self.name} has no column “{name}” that takes marks" if name else "Name the column to fill"
        if not headings:
            raise ValueError(f"{cause}. Make the assignment in the course system, and export the gradebook again.")
        raise ValueError(f"{cause}. Choose {listed((f'“{each}”' for each in headings.values()), 'or', most=30)}.")

    def likely_column(self, title: str) -> int | None:
        """The only column for marks, or Moodle's Grade, or the one that has the lab's title. None if in doubt."""
        headings = self.mark_columns
        found = column_named("Grade", headings) or column_named(title, headings) or list(headings)
        return found[0] if len(found) == 1 else None

    def _maximum_cells(self, column: int) -> list[str]:
        if self._maximums:
            return [self._maximums[column]]
        stating = [place for place, heading in enumerate(self.header) if is_maximum_heading(heading)]
        return [row[place] for place in stating for row in self.students]

    def maximum(self, column: int) -> float | None:
        """What the column is out of, if the export says."""
        return next((value for cell in self._maximum_cells(column) if (value := number_in(cell)) is not None), None)

    def decimal_mark(self, column: int) -> str | None:
        """That of the file's own numbers, of which those nearest to the column decide. None if none has decimals."""
        cells = [*self._maximum_cells(column)]
        cells += [row[place] for place in (column, *self.mark_columns) for row in self.students]
        return next((found[1] for cell in cells if (found := _NUMBER.fullmatch(cell)) and found[1]), None)

    def with_cells(self, column: int, values: Mapping[GradebookRow, str]) -> bytes:
        """The file with these numbers in one column. A cell is quoted if it was before, or if it has to be."""
        pieces, done = [], 0
        for row in (row for row in self.rows if row in values):
            missing = max(0, column + 1 - len(row.cells))  # some programs leave out the empty cells at a row's end
            cell = _Cell(row.cells[-1].end, row.cells[-1].end, "") if missing else row.cells[column]
            is_quoted = self.separator in values[row] or self.text[cell.start : cell.end].startswith('"')
            value = f'"{values[row]}"' if is_quoted else values[row]
            pieces += [self.text[done : cell.start], self.separator * missing, value]
            done = cell.end
        return self.byte_order_mark + "".join([*pieces, self.text[done:]]).encode(self.encoding)


def number_in(cell: str) -> float | None:
    """A cell's number, with either decimal mark. None if it holds something else."""
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def read_gradebook(path: Path) -> Gradebook:
    """Read an export. Raises a ValueError that names the file, and says what is wrong with it."""
    with naming(path.name):
        data = read_small(path, _MOST_BYTES)
        text = decode(data)
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf")) or "\0" in text:
            raise ValueError(f"It is a spreadsheet or some other file that is not text. {_REMEDY}")
        separator, header = _header_of(text)
        rows = [row for row in _rows(text, separator) if row.line > header.line]
        book = Gradebook(path.name, [cell.text for cell in header.cells], rows, separator, text, *_coding(data, text))
        if not (book.id_columns or book.name_columns):
            raise ValueError(_NO_HEADER)
        for row in rows:
            if any(cell.text for cell in row.cells[len(header.cells) :]):
                raise ValueError(f"Line {row.line} has more cells than the header has. {_REMEDY}")
        if not book.students:
            raise ValueError("It lists no students.")
        return book


def _coding(data: bytes, text: str) -> tuple[bytes, str]:
    """The byte-order mark and the encoding that turn the text back into the very same bytes."""
    for encoding in ("utf-8", "utf-16-le", "utf-16-be", "windows-1252", "latin-1"):
        again = text.encode(encoding, "replace")
        if data.endswith(again) and len(data) - len(again) in (0, 2, 3):
            return data[: len(data) - len(again)], encoding
    raise ValueError("It could not be written back unchanged in its encoding. Export it as UTF-8.")


def _header_of(text: str) -> tuple[str, GradebookRow]:
    """The separator and the row, near the top, that give the most headings of ids and names, or else the first row."""

    def merit(candidate: tuple[str, GradebookRow]) -> tuple[int, int, int]:
        cells = [cell.text for cell in candidate[1].cells]
        known = sum(is_id_heading(cell) or is_name_heading(cell) for cell in cells)
        return known if len(cells) > 1 else 0, -candidate[1].line, len(cells)

    candidates = [
        (separator, row)
        for separator in _SEPARATORS
        for row in islice(_rows(text, separator, strict=False), _MOST_TITLE_ROWS)
    ]
    if not candidates:
        raise ValueError(_NO_HEADER)
    return max(candidates, key=merit)


def _rows(text: str, separator: str, *, strict: bool = True) -> Iterator[GradebookRow]:
    """The csv module does not tell where a cell stands in the file, which is needed to change it alone."""
    pattern = re.compile(rf' *"((?:[^"]++|"")*+)" *(?=[{separator}\r\n]|\Z)|[^{separator}\r\n]*')
    place, line = len(text) - len(text.lstrip("\ufeff")), 1
    while place < len(text):
        cells, start = list[_Cell](), place
        while found := pattern.match(text, place):
            if strict and found[1] is None and found[0].startswith('"'):
                raise ValueError(f"Line {line} has a quotation mark that is not closed. {_REMEDY}")
            content = found[0] if found[1] is None else found[1].replace('""', '"')
            cells.append(_Cell(found.start(), found.end(), content.strip()))
            if ending := _LINE_END.match(text, found.end()):
                place = ending.end()
                break
            place = found.end() + 1
        yield GradebookRow(line, cells)
        line += len(re.findall(r"\r*\n|\r", text[start:place]))
