"""Patterns drawn in text with two symbols. Each symbol is a cell."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from attractorlab.core.arrays import Array, Shape
from attractorlab.core.files.readers import notes
from attractorlab.core.files.readers.conventions import NAME_COMMENT
from attractorlab.core.files.readers.delimited import COMMENT
from attractorlab.core.files.readers.errors import NO_NUMBERS, Ambiguous
from attractorlab.core.files.readers.layout import Layout, Table
from attractorlab.core.files.readers.limits import require_set_fits, require_within
from attractorlab.core.files.readers.options import ReadOptions, Role
from attractorlab.core.files.readers.symbols import Alphabet
from attractorlab.core.limits import MAX_PATTERN_VALUES
from attractorlab.core.patterns.typed import quoted, require_equal_rows
from attractorlab.core.wording import counted


@dataclass(eq=False)
class Art:
    """The lines of a drawing, as ``Cells``."""

    lines: list[str]
    symbols: list[str | None]
    """Those of each line, or ``None`` if it has other characters."""
    alphabet: Alphabet
    on: str = ""

    def line(self, row: int) -> str:
        return self.lines[row]

    def cells(self, row: int) -> list[str]:
        return list(self.symbols[row] or self.lines[row])

    def read(self, rows: Array, roles: Array) -> Table:
        drawn, width = [self.symbols[row] for row in rows.tolist()], len(roles)
        if None in drawn:
            raise self._fault(rows[drawn.index(None)])
        if not self.alphabet.uses_space:
            require_equal_rows(np.tile(rows + 1, 2).tolist(), [width] * len(rows) + [len(row or "") for row in drawn])
        require_within(len(rows) * width, MAX_PATTERN_VALUES, "values")
        text = "".join((row or "")[:width].ljust(width) for row in drawn)
        codes = np.frombuffer(text.encode("utf-32-le", "replace"), dtype="<u4").reshape(-1, width)
        texts = {int(at): list(text[at::width]) for at in np.flatnonzero(np.isin(roles, (Role.LABEL, Role.NAME)))}
        return np.where(codes == ord(self.on), np.int8(1), np.int8(-1)), texts

    def _fault(self, row: int) -> ValueError:
        marks, allowed = map(self.alphabet.folded, self.lines[row]), {*self.alphabet.symbols, self.alphabet.separator}
        at = next((at for at, mark in enumerate(marks) if mark.strip() and mark not in allowed), None)
        stray, place = ("a gap", "") if at is None else (quoted(self.lines[row][at]), f" in column {at + 1}")
        cause = f"{stray} is neither of the drawing's two symbols, {self.alphabet}"
        return ValueError(f"Line {row + 1}: {cause}. Correct it{place}, or give that line another role.")

    def is_damaged_row(self, row: int, width: int) -> bool:
        """A row with a slip in it must not vanish as a label."""
        line = self.lines[row]
        marks = re.sub(r"[\s,;]", "", line)
        strays = sum(mark not in self.alphabet.symbols for mark in self.alphabet.folded(marks))
        is_note = line.startswith(NAME_COMMENT) or (COMMENT.match(line) and re.search(r"\s[^\W_]", line))
        is_key = sorted(line.split()) == sorted(self.alphabet.symbols) and width > 2
        is_long_enough = len(line if self.alphabet.uses_space else marks) >= width - 1
        return 2 * strays < len(marks) and is_long_enough and not (is_note or is_key or notes.sizes_in(line))


def art_layout(lines: list[str], alphabet: Alphabet, options: ReadOptions) -> Layout:
    """Guess which lines are drawn and which are labels or sizes, and the shape of a pattern."""
    art = Art(list(lines), list(map(cache(alphabet.row), lines)), alphabet)
    width = max(lengths := Counter(len(row) for row in art.symbols if row), key=lengths.__getitem__, default=0)
    require_set_fits(1, width)
    roles = [Role.TITLE if row is None else Role.DATA if row.strip() else Role.BLANK for row in art.symbols]
    layout = Layout(art, options, np.array(roles, np.int8))
    for row, symbols in enumerate(art.symbols):
        if symbols is None and art.is_damaged_row(row, width):
            layout.guess("rows", row, Role.DATA)
        elif symbols and len(symbols) == 1 < width and symbols.isalnum() and not alphabet.uses_space:
            layout.guess("rows", row, Role.TITLE)  # the label X above a drawing in X and O
    if Role.DATA not in layout.rows:
        raise ValueError(NO_NUMBERS)
    doubtful = {row for row in layout.rows_of(Role.TITLE).tolist() if art.symbols[row] and art.symbols[row - 1]}
    notes.mark_notes(layout, doubtful)
    try:
        wanted = options.stored_shape or notes.declared_shape(layout)
        width = _fill_in_spaces(art, layout, wanted) if alphabet.uses_space else width
        layout.set_width(width)
        art.on = alphabet.on_symbol(options.on)
        _take_shape(layout, wanted, are_bits=alphabet.symbols in ({"0", "1"}, {"+", "-"}))
    except ValueError as error:
        layout.obstacle = error
    return layout


def _take_shape(layout: Layout, wanted: Shape | None, *, are_bits: bool) -> None:
    (starts, heights), (rows, width) = layout.blocks(), layout.size
    notes.take_sizes(layout)
    if layout.obstacle and all(len(sizes) == 1 for _, sizes in notes.head_sizes(layout)):
        layout.obstacle = None  # lone numbers above a drawing may count anything
    shape = wanted or layout.shape
    is_named = np.isin(layout.rows, (Role.LABEL, Role.NAME)).any()
    if shape is None and are_bits and len(heights) == 1 < rows and not is_named:
        return  # lines such as 1001 are a pattern each as often as they are one picture
    # Single lines may be patterns, or a double-spaced drawing.
    if shape is None and width and (heights.max() > 1 or rows == 1):
        usual = int(np.bincount(heights)[::-1].argmax())
        shape = layout.shape = int(heights.max()) - usual, width
        for start, height in zip(starts, heights, strict=True):
            if height != shape[0]:
                cause = f"Line {start + 1}: this pattern has {counted(height, 'row')} and another has {shape[0]}"
                choice = layout.options.turned((int(heights.max()), width))
                raise Ambiguous(f"{cause}, so a row is missing or a blank line is astray", "shape", [choice])
    if shape and shape[1] == width != 1 and shape[0] > 1:
        layout.direction = "grids"


def _fill_in_spaces(art: Art, layout: Layout, wanted: Shape | None) -> int:
    """Where a space is off, editors trim the lines. Find the width, and the blank lines that are empty rows."""
    written = [art.symbols[row] or "" for row in layout.rows_of(Role.DATA).tolist()]
    inked, lengths = max(len(row.rstrip()) for row in written), {len(row) for row in written}
    untrimmed = lengths.pop() if len(lengths) == 1 else None
    width = wanted[1] if wanted and wanted[1] >= inked else untrimmed or inked
    for row in _empty_rows(art, layout, wanted, width, untrimmed):
        layout.guess("rows", row, Role.DATA)
    # A margin that is off in every pattern shows only in the sizes: as units, or as the side of a square.
    heights, lines = layout.blocks()[1].tolist(), [art.lines[row] for row in layout.rows_of(Role.SIZE)[:3]]
    sizes = [int(size) for line in lines for size in re.findall("[0-9]{1,9}", line)]
    widths = [size // heights[0] for size in sizes if size % heights[0] == 0 and size > heights[0]]
    if len(heights) in sizes:
        sizes.remove(len(heights))
    if heights[0] in sizes:
        sizes.remove(heights[0])
        widths += sizes or [heights[0]]
    return width if wanted else next((each for each in widths if inked <= each <= 2 * inked), width)


def _empty_rows(art: Art, layout: Layout, wanted: Shape | None, width: int, untrimmed: int | None) -> list[int]:
    drawn, heights = layout.rows_of(Role.DATA).tolist(), layout.blocks()[1].tolist()

    def question(tried: list[int]) -> ValueError:
        choices = [layout.options.turned((height, width)) for height in tried]
        return Ambiguous("An empty line may be an empty row or a gap between patterns", "shape", choices)

    # In an untrimmed file an empty row is as wide as the others.
    if spaces := [row for row in layout.rows_of(Role.BLANK).tolist() if len(art.symbols[row] or "") == untrimmed]:
        runs = np.diff([-1, *np.flatnonzero(np.diff(sorted(drawn + spaces)) > 1), len(drawn + spaces) - 1]).tolist()
        if wanted is None and len(runs) == 1 < len(heights) and len(set(heights)) == 1:
            raise question([heights[0], runs[0]])
        if len(set(runs)) == 1 and (wanted is None or wanted[0] == runs[0]):
            return spaces
    if len(set(heights)) == 1 and (wanted is None or heights[0] % wanted[0] == 0):
        return []
    # Every height is tried only in files small enough to be typed; larger ones are asked about.
    tried = [wanted[0]] if wanted else range(max(heights), min(len(art.lines), max(heights) + 100) + 1)
    readings = {height: rows for height in tried if (rows := _rows_of_height(layout, drawn, height))}
    fitting = [rows for height, rows in readings.items() if wanted or len(rows) > height]
    if len(fitting) == 1:
        return fitting[0]
    height = wanted[0] if wanted else heights[0]
    may_be_one = len(heights) == 2 and Role.LABEL not in layout.rows  # a single pattern with an empty row in it
    if not fitting and heights[-1] < height and set(heights[:-1]) <= {height} and not may_be_one:
        return _lengthened(art, layout, drawn[-1], height - heights[-1])
    if wanted is None:
        raise question(list(readings))
    return []


def _lengthened(art: Art, layout: Layout, last: int, missing: int) -> list[int]:
    """The empty rows of the last pattern go missing where a file's end is trimmed."""
    if (layout.rows[last + 1 :] == Role.BLANK.value).all():
        art.lines += [""] * missing
        art.symbols += [""] * missing
        layout.rows = np.r_[layout.rows, [Role.BLANK.value] * missing].astype(np.int8)
        layout.take_given("rows")
        layout.notes.append(f"The file ends {counted(missing, 'row')} early, and what is missing is taken as off.")
        return list(range(last + 1, last + 1 + missing))
    return []


def _rows_of_height(layout: Layout, drawn: list[int], height: int) -> list[int]:
    """The rows of patterns of ``height`` that take in every drawn row: each under its label, or evenly spaced."""
    total, is_free = len(layout.rows), np.isin(layout.rows, (Role.DATA, Role.BLANK))
    spans = list(pairwise([*np.flatnonzero(~is_free).tolist(), total]))
    tries = [[label + distance for label, end in spans if label + distance + height <= end] for distance in (1, 2)]
    for period in range(height + 1, height + 4):
        # A reading that uses the file from its first line to its last comes before any other.
        starts = range(drawn[0], max(drawn[0] - height, -1), -1)
        ordered = sorted(starts, key=lambda start: start > 0 or (total - height) % period > 0)
        tries += [list(range(start, drawn[-1] + 1, period)) for start in ordered]
    for tops in filter(None, tries):
        rows = np.add.outer(tops, np.arange(height)).ravel()
        if rows[-1] < total and is_free[rows].all() and np.count_nonzero(layout.rows[rows] == Role.DATA) == len(drawn):
            return list(map(int, rows))
    return []
