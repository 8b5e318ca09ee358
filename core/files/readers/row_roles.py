"""The guess at which lines of a table in text are its rows."""

import re
from collections import Counter
from itertools import islice
from operator import itemgetter

import numpy as np

from attractorlab.core.files.readers import notes
from attractorlab.core.files.readers.delimited import COMMENT, SPACE, Delimited, are_numbers
from attractorlab.core.files.readers.errors import NO_NUMBERS
from attractorlab.core.files.readers.layout import Layout
from attractorlab.core.files.readers.limits import MAX_NOTES
from attractorlab.core.files.readers.options import ReadOptions, Role
from attractorlab.core.patterns.typed import quoted
from attractorlab.core.progress import checkpoint

_MISSING = re.compile(r"n/?a|nan|inf|null|none|\?|#.*", re.I)
_NUMBERS_ALONE = re.compile(r"\s*+(?:[-+]?[0-9.]++(?:[\s,;|]++|$)){2,}+")
_CLASSES = re.sub(b"[A-Za-z?]", b"a", re.sub(b"[-+.0-9]", b"0", bytes(range(256))))
"""For ``bytes.translate``: all letters become one, and so do all the characters of numbers."""


class RowGuess:
    """The first lines show what a row looks like. Each line is then a row if it is like that, and else a title."""

    def __init__(self, table: Delimited, options: ReadOptions, purpose: str) -> None:
        self.table, self.purpose = table, purpose
        self.lengths = np.fromiter(map(len, table.lines), np.int64, len(table.lines))
        roles = np.where(self.lengths, np.int8(Role.TITLE), np.int8(Role.BLANK))
        self.layout = Layout(table, options, roles)
        self.doubtful: set[int] = set()
        filled = (row for row, line in enumerate(table.lines) if line and self._may_be_data(row))
        head_size = int(np.clip(10**6 // (1 + self.lengths.max()), 20, 200))
        self.head = {row: table.kinds(row) for row in islice(filled, head_size)}
        numbers_by_width: Counter[int] = Counter()
        for kinds in reversed(self.head.values()):
            numbers_by_width[len(kinds)] += kinds.count("n")
        if not numbers_by_width.total():
            raise self._no_rows()
        self.width = numbers_by_width.most_common(1)[0][0]
        full = Counter(kinds for kinds in self.head.values() if len(kinds) == self.width and "n" in kinds)
        votes = np.sum([are_numbers(kinds) * np.int16(count) for kinds, count in full.items()], 0, np.int16)
        self.is_numeric = np.asarray(2 * votes >= full.total())
        self.numbers = int(np.count_nonzero(self.is_numeric))
        self._mark_head()
        if len(self.head) == head_size:
            self._mark_rest()

    def _may_be_data(self, row: int) -> bool:
        if not self.layout.is_open("rows", row):
            return bool(self.layout.rows[row] == Role.DATA)
        # A spreadsheet drops the quotes around a name such as #a, which then looks like a comment.
        has_names = self.table.separator != SPACE and self.table.lines[0].startswith(f"name{self.table.separator}")
        return has_names or not COMMENT.match(self.table.lines[row])

    def _mark_head(self) -> None:
        has_begun = False
        for row, kinds in self.head.items():
            self._mark(row, kinds, has_begun)
            has_begun = has_begun or self.layout.rows[row] == Role.DATA
        if not has_begun:
            raise self._no_rows()

    def _no_rows(self) -> ValueError:
        """Where a line has several numbers, the fault is in how they are written."""
        for row in self.head:
            if len(re.findall(r"(?<![\w.])[0-9]", line := self.table.lines[row][:200])) > 1:
                hint = " Write south and west as negative numbers." if self.purpose == "cities" else ""
                cause = f"Line {row + 1}: {quoted(line)} does not split into plain numbers"
                return ValueError(f"{cause}. Use one separator, and no units or letters beside a number.{hint}")
        return ValueError(NO_NUMBERS)

    def _mark_rest(self) -> None:
        """For speed, a line that begins and ends as the rows above do is one of them. Reading it will check that."""
        layout, lines = self.layout, self.table.lines
        filled, texts = np.flatnonzero(self.lengths), lines if self.lengths.all() else list(filter(None, lines))
        first, last = ("".join(map(itemgetter(end), texts)).encode("ascii", "replace") for end in (0, -1))
        ends = np.frombuffer(first.translate(_CLASSES), np.uint8) * np.uint16(256)
        ends += np.frombuffer(last.translate(_CLASSES), np.uint8)
        ends[self.lengths[filled] < 2 * self.width - 1] = 0  # too short to be a row
        is_data, is_rest = layout.rows[filled] == Role.DATA.value, filled > max(self.head)
        of_labels = ends[~is_data & ~is_rest & (filled > filled[is_data][0])]
        is_alike = np.isin(ends, np.setdiff1d(ends[is_data], [0, *of_labels]))
        layout.rows[filled[is_rest & is_alike]] = Role.DATA
        layout.take_given("rows")
        titles, gap = 0, f"{self.table.separator} \t"
        for row in filled[is_rest & ~is_alike].tolist():
            checkpoint()
            if self._may_be_data(row):
                self._mark(row, self.table.kinds(row) if lines[row].strip(gap) else "", True)
            titles += int(layout.rows[row] == Role.TITLE.value)
            if titles > MAX_NOTES:
                raise ValueError(f"It has more than the limit of {MAX_NOTES:,} labels and comments. Use a part of it.")

    def _mark(self, row: int, kinds: str, has_begun: bool) -> None:
        if not kinds.strip("e"):
            self.layout.guess("rows", row, Role.BLANK)
        elif kinds.count("n") == len(kinds) == self.width or self._is_row(row, kinds, has_begun):
            self.layout.guess("rows", row, Role.DATA)

    def _is_row(self, row: int, kinds: str, has_begun: bool) -> bool:
        """A row with a slip in it is still a row, so that the slip is reported."""
        line, numbers, filled = self.table.lines[row], kinds.count("n"), kinds.replace("e", "")
        cells, is_full = [cell for cell in self.table.start(row) if cell] or [""], len(kinds) == self.width
        is_strict = self.purpose == "cities" and has_begun  # a list of cities has no labels between its rows
        if notes.COUNT.fullmatch(line) and (self.is_numeric[-1] or not is_full):
            return False
        if not self.is_numeric[0] and len(cells) == 2 and _MISSING.fullmatch(cells[1]) and has_begun:
            return True  # a label, whose values are missing
        is_word = len(cells[0]) > 2 and cells[0][-1].isalpha() and not _MISSING.fullmatch(cells[0])
        is_numbered = cells[-1].isdigit() and (filled == "n" or (filled == "wn" and is_word))  # 7, or Pattern 7
        if is_numbered and self.numbers > 1 and not is_strict:
            if len(kinds) >= self.width or filled == "n":
                self.doubtful.add(row)
            return False
        if not (has_begun or is_full) and notes.sizes_in(line):
            return False
        if not numbers:
            return bool(_NUMBERS_ALONE.fullmatch(line)) or (has_begun and self._is_all_missing(row, kinds, cells))
        if is_full:
            return has_begun or bool(2 * np.count_nonzero(are_numbers(kinds) & self.is_numeric) >= self.numbers)
        if is_strict or "w" not in kinds or (has_begun and filled[0] == "n"):
            return True
        is_named_row = not self.is_numeric[0] and (2 * numbers > self.numbers or "." in cells[-1])
        return is_named_row or numbers > 3 or numbers >= max(2, self.numbers)

    def _is_all_missing(self, row: int, kinds: str, cells: list[str]) -> bool:
        """Whether a line of words is a row with NA or the like in every cell, and not a label or the header again."""
        line = self.table.lines[row]
        is_repeat = any(line == self.table.lines[above] for above in islice(self.head, 9) if above < row)
        has_cells = self.table.separator != SPACE or any(map(_MISSING.fullmatch, cells))
        return len(kinds) >= self.width > 1 and has_cells and not is_repeat and bool(notes.label_in(line))
