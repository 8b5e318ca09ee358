"""Lines of delimited text as cells, and cells as numbers."""

import re
import threading
import time
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import chain, groupby, islice
from typing import Any

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.files.readers.conventions import unguard_text
from attractorlab.core.files.readers.errors import Ambiguous
from attractorlab.core.files.readers.layout import Table
from attractorlab.core.files.readers.options import SEPARATORS, Role
from attractorlab.core.patterns.typed import MAX_MAGNITUDE, NUMBER, parse_number, plain, quoted, require_equal_rows
from attractorlab.core.progress import checkpoint, slices

SPACE = " "
_END = 120
"""So many characters at each end of a long line tell what kind of line it is."""
# A spreadsheet's error value starts with # too, but stands in a row of data.
COMMENT = re.compile(r"\s*(?:#(?!N/A|(?:DIV/0|REF|VALUE|NUM|NULL)!|NAME\?)|%|//|```)")
_TRAILING_COMMENT = re.compile(r"(?<=[0-9.,;])\s+(?:#|%|//)")
_NAMED = re.compile(r'\s*([^\W\d][^:=",;\t|]{0,80}?)\s*[:=]\s*(?=[-+−.0-9])')
_HUNDREDS = re.compile(r"(?<![.0-9])[0-9]{3}(?![.0-9])|,|\.[0-9]{3}\.")
_MISLEADING = {
    SPACE: re.compile(r" [|;,] |^[^\t]*[^\W\deE][^\t]*\t[^ ]*$"),
    ",": re.compile(r'^[^"]*[0-9][ \t;]+[-+]?[0-9]'),
}
"""Lines in which spaces only pad another separator or part the words of a name, or commas stand within numbers."""
_GROUPED = {
    decimal: re.compile(rf"[-+]?[1-9][0-9]{{0,2}}(?:[{mark} '][0-9]{{3}})+(?:[{decimal}][0-9]+)?")
    for decimal, mark in (".,", ",.")
}
"""For each decimal mark, the numbers whose thousands are set off."""


def text_of(cell: str) -> str:
    """A cell without its quotes, and without the apostrophe that an export puts before a formula."""
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return unguard_text(cell[1:-1].replace('""', '"') if is_quoted else cell)


@lru_cache(4096)
def _kind(cell: str) -> str:
    word = plain(cell).strip(' "')
    return "n" if any(form.fullmatch(word) for form in (NUMBER, *_GROUPED.values())) else "w" if word else "e"


def are_numbers(kinds: str) -> Array:
    """A truth value for each of the letters that ``Delimited.kinds`` gives."""
    return np.asarray(np.frombuffer(kinds.encode(), np.uint8) == ord("n"))


def split(line: str, separator: str) -> list[str]:
    """The cells, still in their quotes, without a comment or empty cells at the end."""
    if named := _NAMED.match(line):
        return [named[1], *split(line[named.end() :], separator)]
    line = line.replace("，", ",").replace("；", ";") if '"' not in line else line
    if '"' not in line and any(mark in line for mark in "#%/"):
        line = _TRAILING_COMMENT.split(line, 1)[0]
    line = line.rstrip().rstrip(f"{separator}; \t")
    if '"' not in line:
        cells = line.split() if separator == SPACE else [cell.strip() for cell in line.split(separator)]
    elif separator == SPACE:
        cells = re.findall(r'"(?:[^"]|"")*+"(?!\S)|\S+', line)
    else:
        cell = rf'(?:^|[{separator}]) *+("(?:[^"]|"")*+"(?= *+(?:[{separator}]|$))|[^{separator}]*)'
        cells = [found.strip() for found in re.findall(cell, separator + line)[1:]]
    if separator == SPACE and re.search(r"[^\W\deE]", line) and sum(_kind(cell) == "n" for cell in cells) > 1:
        runs = groupby(cells, lambda cell: _kind(cell) == "w" and cell[0] != '"')  # New York is one name
        cells = [cell for is_name, run in runs for cell in ([SPACE.join(run)] if is_name else run)]
    return cells if line else []


def find_separator(lines: list[str]) -> str:
    """The one that yields the most numbers, in lines that have several."""
    filled = (line for line in lines if line and not COMMENT.match(line))
    sample = [line[: 2 * _END] for line in (*islice(filled, 50), *lines[50:][-5:])]

    def numbers_found(separator: str) -> int:
        tried = [line for line in sample if not (separator in _MISLEADING and _MISLEADING[separator].search(line))]
        counts = [[*map(_kind, split(line, separator))].count("n") for line in tried]
        return sum(count for count in counts if count > 1)

    # One column has no separator, and its labels ("Pattern 1") are better kept whole.
    best = max(SEPARATORS, key=numbers_found)
    return best if numbers_found(best) else next((mark for mark in "\t;" if mark in "".join(sample[-1:])), ",")


@dataclass(frozen=True, eq=False)
class Delimited:
    """The lines of a table in text, as ``Cells``."""

    lines: list[str]
    separator: str
    decimal: str | None
    marks: list[str] = field(default_factory=list)
    """The decimal mark with which each reading was made."""

    def line(self, row: int) -> str:
        return self.lines[row]

    def cells(self, row: int) -> list[str]:
        return [text_of(cell) for cell in split(self.lines[row], self.separator)]

    def start(self, row: int) -> list[str]:
        """The first cells of a row."""
        line = self.lines[row]
        cells = [text_of(cell) for cell in split(line[: 4 * _END], self.separator)]
        return cells[:-1] if len(line) > 4 * _END else cells

    def kinds(self, row: int) -> str:
        """A letter for each cell: n for a number, w for words and e if it is empty."""
        line, separator = self.lines[row], self.separator
        left, right = line.find(separator, _END), line.rfind(separator, 0, -_END)
        if 0 < left < right and not line.count('"', 0, left) % 2 and line.find('"', left, right) < 0:
            head, tail = ("".join(map(_kind, split(end, separator))) for end in (line[:left], line[right + 1 :]))
            if head[-1:] == tail[:1] != "" and not any(line.find(mark, 0, right) > 0 for mark in "#%/"):
                middle = len(line[left:right].split()) if separator == SPACE else line.count(separator, left, right)
                return head + head[-1] * middle + tail
        return "".join(map(_kind, split(line, separator)))

    def read(self, rows: Array, roles: Array) -> Table:
        lines = [self.lines[row] for row in rows.tolist()]
        worded = np.flatnonzero((roles != Role.DATA.value) & (roles != Role.TARGET.value)).tolist()
        return self._read_quickly(lines, len(roles), worded) or self._read_each_cell(rows, len(roles), worded)

    def _read_quickly(self, lines: list[str], width: int, worded: list[int]) -> Table | None:
        """NumPy's parser, which is strict. ``None`` where it cannot read every row as ``split`` would."""
        separator, mark, start = self.separator, ".", "\n".join(line[:_END] for line in lines[:50])
        may_group = separator != "," and not _shows_decimal(".", start) and _HUNDREDS.search(start)
        if _NAMED.match(lines[0]) or ("." in start and (self.decimal == "," or (may_group and not self.decimal))):
            return None
        if lines[0].endswith(separator):
            lines = [line.rstrip(separator) for line in lines]
        if self.decimal != "." and separator != "," and not worded and _shows_decimal(",", start):
            lines, mark = [line.replace(",", ".") for line in lines], ","
        texts = {column: list[str]() for column in worded}
        keepers: Any = {column: partial(_keep, cells) for column, cells in texts.items()}
        parse = partial(np.loadtxt, comments=None, delimiter=separator.strip(SPACE) or None, quotechar='"')
        for dtype in (np.int64, np.float64):  # whole numbers parse faster, and a failed try usually ends early
            with suppress(ValueError, Warning), warnings.catch_warnings(action="error"):
                values = parse(chain.from_iterable(_in_pieces(lines)), dtype, converters=keepers, ndmin=2)
                if values.shape != (len(lines), width) or not (dtype is np.int64 or is_finite(values)):
                    return None
                for cells in texts.values():
                    kept = zip(cells[-len(lines) :], lines, strict=True)
                    cells[:] = [unguard_text(cell if '"' in line else cell.strip()) for cell, line in kept]
                self.marks.append(mark)
                return values, texts
        return None

    def _read_each_cell(self, rows: Array, width: int, worded: list[int]) -> Table:
        """This also reads fractions, thousands and true or false, and names the line of any fault."""
        table, texts = [], {column: list[str]() for column in worded}
        line_of: dict[str, int] = {}
        for row in rows.tolist():
            checkpoint()
            cells = split(self.lines[row], self.separator)
            require_equal_rows([row + 1] * 2, [width, len(cells)])
            for column in worded:
                texts[column].append(text_of(cells[column]))
                cells[column] = "false"  # 0, in a spelling that says nothing of the decimal mark
            line_of |= {cell: row + 1 for cell in dict.fromkeys(cells) if cell not in line_of}
            table.append(cells)
        words = {cell: plain(cell).strip(' "') for cell in line_of}
        self.marks.append(decimal := self.decimal or self._decimal_mark(words.values()))
        value_of = {}
        for cell, word in words.items():
            try:
                value_of[cell] = _number(word, decimal, line_of[cell])
            except ValueError as error:
                column = next(cells.index(cell) + 1 for cells in table if cell in cells)
                advice = f"Correct it in column {column}, or give that line or column another role."
                raise ValueError(f"{error} {advice}") from None
        return np.array([np.fromiter(map(value_of.__getitem__, cells), np.float64) for cells in table]), texts

    def _decimal_mark(self, written: Iterable[str]) -> str:
        """In 1,200 and 1.200 the mark may be either kind. The file's other numbers usually tell which."""
        numbers = {word for word in written if _kind(word) == "n" and word != "false"}
        either = sorted(word for word in numbers if re.fullmatch(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}", word))
        others = numbers.difference(either)
        shown = {
            next((mark for mark in _GROUPED if _GROUPED[mark].fullmatch(word)), "," if "," in word else ".")
            for word in others
            if "," in word or "." in word
        }
        if len(shown) == 1 or not either:
            return min(shown, default=".")
        comma = next((word for word in either if "," in word), None)
        if not comma and (self.separator == "," or all(len(word.lstrip("-")) < 3 for word in others)):
            return "."  # only beside a whole number in the hundreds is 1.200 likely to be 1200
        if comma and others and not shown and self.separator == ",":
            return "."  # a spreadsheet that separates with commas has a decimal point
        if comma and not others and (self.separator == ";" or {word.lstrip("-") for word in either} == {"1,000"}):
            return ","  # every number has three decimals
        cause = f"{quoted(comma or either[0])} may be a number with decimals, or one with thousands"
        raise Ambiguous(cause, "decimal", ",." if self.separator == ";" else ".,")


def _shows_decimal(mark: str, text: str) -> bool:
    """Whether the mark stands where it cannot set off thousands."""
    return re.search(rf"\b0[{mark}]|[{mark}](?:[0-9]{{4}}|[0-9]{{1,2}}[^0-9\n])", text) is not None


def _in_pieces(lines: list[str]) -> Iterator[list[str]]:
    """NumPy's parser keeps the GIL. Between pieces, the window can paint and the work can be cancelled."""
    for piece in slices(len(lines), 1 + 30_000 // (1 + len(lines[0]))):
        checkpoint()
        if threading.current_thread() is not threading.main_thread():
            time.sleep(0)
        yield lines[piece]


def _keep(cells: list[str], cell: str) -> int:
    cells.append(cell)
    return 0


def _number(word: str, decimal: str, line: int) -> float:
    if _GROUPED[decimal].fullmatch(word):
        word = re.sub(rf"[^-0-9{decimal}]", "", word)
    return parse_number(word, line)


def is_finite(values: Array) -> bool:
    """False for NaN too, which makes the least and greatest value NaN."""
    return float(values.min()) >= -MAX_MAGNITUDE and float(values.max()) <= MAX_MAGNITUDE
