"""The guess at the rest of a table's layout, once its rows are known: header, labels, sizes, columns and totals."""

import re
from contextlib import suppress

import numpy as np

from attractorlab.core.files.readers import conventions, notes
from attractorlab.core.files.readers.delimited import COMMENT, SPACE, Delimited, are_numbers, split, text_of
from attractorlab.core.files.readers.errors import Ambiguous
from attractorlab.core.files.readers.layout import Layout
from attractorlab.core.files.readers.options import ReadOptions, Role
from attractorlab.core.files.readers.row_roles import RowGuess
from attractorlab.core.patterns.typed import plain
from attractorlab.core.wording import counted

_HEADINGS = {
    Role.NAME: re.compile(r"|#|(?:(?:pattern|target)[ _]?)?(?:name|id|index)|pattern|no\.?|unnamed: 0"),
    Role.LABEL: re.compile(r"(?:pattern[ _]?)?(?:label|class)|labels|target|digit|letter|category"),
    Role.SKIP: re.compile(r"unit|neuron|pixel"),
}
_DECIMALS = re.compile(r"[.,]0+(?:[eE]\+00)?$")
"""What a program that writes every number alike adds to a whole one."""


def table_layout(table: Delimited, options: ReadOptions, purpose: str) -> Layout:
    """Guess every role that the options leave open, for "patterns", "weights" or "cities"."""
    guess = RowGuess(table, options, purpose)
    layout, rows = guess.layout, guess.layout.rows_of(Role.DATA)[:2].tolist()
    if len(rows) > 1 and layout.is_open("rows", rows[0]) and Role.HEADER not in layout.rows:
        _weigh_first_row(guess, *rows)
    _find_header(guess)
    notes.mark_notes(layout, guess.doubtful)
    layout.set_width(guess.width)
    _take_headings(layout, purpose)
    _find_columns_of_words(guess)
    _find_totals(layout)
    starts, labels = layout.blocks()[0], layout.rows_of(Role.LABEL)
    if len(starts) == 1 and len(labels) and labels[0] < starts[0]:  # a line above a single table
        if notes.sizes_in(table.line(labels[0])):
            layout.guess("rows", labels[0], Role.SIZE)
        elif layout.headings or layout.size[1] < guess.width:
            layout.guess("rows", labels[0], Role.TITLE)
    notes.take_sizes(layout)
    return layout


def _whole(cell: str) -> str:
    return _DECIMALS.sub("", plain(cell))


def _counts(cells: list[str]) -> bool:
    """Whether these are 0, 1, 2, … or 1, 2, 3, …."""
    numbers = [_whole(cell) if _DECIMALS.search(cells[0]) else plain(cell) for cell in cells]
    return len(cells) > 1 and any(numbers == list(map(str, range(start, start + len(cells)))) for start in (0, 1))


def _role_under(heading: str) -> Role | None:
    return next((role for role, form in _HEADINGS.items() if form.fullmatch(heading.strip().lower())), None)


def _weigh_first_row(guess: RowGuess, top: int, second: int) -> None:
    """What looks like the first row may be a header that is mostly numbers, or a line of sizes."""
    table, kinds, below = guess.table, guess.table.kinds(top), guess.table.kinds(second)
    start = table.start(top)
    may_count = any(_counts(start[at : at + 2]) for at in range(3))
    if not (may_count or kinds.strip("n") or notes.sizes_in(table.line(top))):
        return  # splitting a whole row of a wide table would take longer than reading it
    cells = table.cells(top)
    numbers = [cell for cell, kind in zip(cells, kinds, strict=False) if kind == "n"]
    if len(kinds) != len(below):  # pandas prints its header without a corner
        is_header = _counts(numbers) and len(kinds) == guess.width - 1 and table.line(top)[0] == SPACE
    elif corners := [at for at in (0, -1) if kinds[at] != "n" and cells[at] != table.cells(second)[at]]:
        is_heading = any(cells[at] and _role_under(cells[at]) for at in corners)  # 0,1,2,label
        is_corner = any(below[at] == "n" or not cells[at] for at in corners)  # ,0,1,2
        is_header = (is_heading and len(set(numbers)) == len(numbers)) or (is_corner and _counts(numbers))
    else:
        is_header = False
        if len(numbers) > 1 and kinds.lstrip("e") == "n" * len(numbers):
            with suppress(ValueError):  # a fault in the rows below is reported when they are read
                _weigh_numbers(guess, numbers, kinds)
    if is_header:
        guess.layout.guess("rows", top, Role.HEADER)


def _weigh_numbers(guess: RowGuess, cells: list[str], kinds: str) -> None:
    """A first row of numbers alone, such as 0 1 2 or 5 3 2. Where it may well be data, the user is asked."""
    layout, table, rows = guess.layout, guess.table, guess.layout.rows_of(Role.DATA)
    top, height, width, is_numeric = int(rows[0]), len(rows) - 1, len(cells), are_numbers(kinds)
    below = table.read(rows[1:20], np.where(is_numeric, Role.DATA.value, Role.SKIP.value))[0][:, is_numeric]
    sizes, counts_from_0 = notes.sizes_in(table.line(top)), _counts(cells) and cells[0][0] == "0"
    are_units, are_decimals = np.abs(below).max() <= 1, all("." in cell for cell in table.start(rows[1]) if cell)
    role, is_sure, is_possible = Role.HEADER, False, counts_from_0 and are_decimals
    if _DECIMALS.search(cells[0]):  # 0.0,1.0,2.0 is never surely a header
        is_possible = counts_from_0 and width > 2 and (guess.purpose == "patterns" or height + 1 != width)
        is_possible |= _counts(cells) and guess.purpose == "weights" and height == width
    elif guess.purpose == "cities" and sizes == (height, 2):
        role, is_possible = Role.SIZE, True
    elif guess.purpose == "cities" and width == 2:  # (0, 1) is a likely city only among other small whole numbers
        is_possible |= counts_from_0 and table.separator == "," and not np.isin(below, range(-9, 10)).all()
    elif guess.purpose != "patterns":
        is_sure = _counts(cells) and height == width > 2
        is_possible |= counts_from_0 and height + 1 != width
    elif _counts(cells):
        is_sure = cells != ["0", "1"] and bool(are_units or are_decimals or width > 9)
        is_bare_csv = table.separator == "," and top == min(guess.head) and Role.LABEL not in layout.rows
        is_possible |= counts_from_0 and (width > 2 or (is_bare_csv and len(layout.blocks()[0]) == 1))
    elif sizes and max(sizes) > 1 and are_units:
        role, is_sure = Role.SIZE, notes.sizes_fit(sizes, height, width, None)
    if is_sure:
        layout.guess("rows", top, role)
    elif is_possible:
        _ask_about(layout, top, role.name.lower(), "data")


def _ask_about(layout: Layout, row: int, *roles: str) -> None:
    choices = [{**layout.options.rows, row + 1: role} for role in roles]
    layout.obstacle = Ambiguous(f"Line {row + 1} may be a header, or a row of the data", "rows", choices)


def _find_header(guess: RowGuess) -> None:
    """The last line of words above the table, if it is as wide as that."""
    layout, table, start = guess.layout, guess.table, int(np.argmax(guess.layout.rows == Role.DATA.value))
    titles = [row for row in layout.rows_of(Role.TITLE).tolist() if row < start and notes.label_in(table.line(row))]
    may_be_label = table.separator == SPACE and layout.block_height()  # "Letter A" can be as wide as the table
    if titles and not may_be_label and Role.HEADER not in layout.rows:
        _weigh_title(guess, titles[-1], start)
    for row in layout.rows_of(Role.HEADER)[-1:]:
        layout.headings = (_headings(guess, row, start) + ["?"] * guess.width)[: guess.width]


def _weigh_title(guess: RowGuess, row: int, start: int) -> None:
    """Take this line of words as the header if it fits the table, whose first row is ``start``."""
    layout, table, cells = guess.layout, guess.table, _headings(guess, row, start)
    is_exported, is_comment = conventions.unit_headings((1, 1))[0] in cells[:3], COMMENT.match(table.line(row))
    is_prose = is_comment and any(SPACE in cell for cell in cells)
    spare = len(cells) - guess.width  # the last columns may have headings and nothing under them
    fits = spare == 0 or (spare > 0 and table.line(start).rstrip(SPACE).endswith(table.separator * spare))
    if is_exported or (fits and len(cells) > 1 and not is_prose):
        layout.guess("rows", row, Role.HEADER)
        marks = [cell for cell, is_numeric in zip(cells, guess.is_numeric, strict=False) if is_numeric]
        is_mistyped = {*marks} & {"0", "1", "-1"} or ({*marks} <= {*"lIOo"} and len({*marks}) < len(marks))
        if row in guess.doubtful:  # a line such as ",5" is a header only above a column that numbers the rows
            is_mistyped = not cells[0] and not _counts([table.start(at)[0] for at in layout.rows_of(Role.DATA)[:20]])
        if is_mistyped and not is_comment and layout.is_open("rows", row):
            _ask_about(layout, row, "data", "header")
    if is_exported and spare:
        cause = f"this row has {counted(guess.width, 'value')}, and the header {len(cells):,}"
        layout.obstacle = ValueError(f"Line {start + 1}: {cause}. Give every row the same number.")


def _headings(guess: RowGuess, row: int, start: int) -> list[str]:
    """R and pandas may leave out the heading of the names."""
    line, separator = re.sub("^[#%] ", "", guess.table.line(row)), guess.table.separator
    cells = [text_of(cell) for cell in split(line, separator)]
    has_names = not guess.is_numeric[0] or guess.table.line(start).startswith('"1"')
    is_short = len(cells) == guess.width - 1 > 1 and has_names and (separator != SPACE or line[0] in ' "')
    return ["", *cells] if is_short else cells


def _take_headings(layout: Layout, purpose: str) -> None:
    """A heading near either end may give its column's role, and those of an exported file give the shapes."""
    headings, width = [heading.lower() for heading in layout.headings], len(layout.columns)
    for column, heading in enumerate(headings):
        is_outer = column == 0 or (width > 2 and column in (1, width - 2, width - 1))
        if purpose == "patterns" and heading == "target" and _holds_on_and_off(layout, column):
            layout.guess("columns", column, Role.TARGET)
        elif is_outer and (role := _role_under(heading)):
            layout.guess("columns", column, role)
            if role == Role.SKIP:  # each row is a unit
                layout.direction = "columns"
        elif purpose == "patterns" and re.match(r"target[ _]?r?[0-9]", heading):
            layout.guess("columns", column, Role.TARGET)
    if headings:
        targets = [headings[column].removeprefix(conventions.TARGET) for column in layout.columns_of(Role.TARGET)]
        layout.shape = conventions.shape_of_headings([headings[column] for column in layout.columns_of(Role.DATA)])
        layout.target_shape = conventions.shape_of_headings(targets)
        layout.direction = "rows" if layout.shape else layout.direction


def _holds_on_and_off(layout: Layout, column: int) -> bool:
    """Data sets also call a column of classes, such as 0 to 9, the target."""
    rows = layout.rows_of(Role.DATA)
    cells = (cell for row in (*rows[:20], *rows[-5:]) for cell in layout.cells.cells(row)[column : column + 1])
    return set(map(_whole, cells)) <= {"-1", "0", "1", "+1"}


def _find_columns_of_words(guess: RowGuess) -> None:
    """Words at either end are labels, and empty columns on the left are a margin."""
    layout, width = guess.layout, guess.width
    rows = {row: kinds for row, kinds in guess.head.items() if layout.rows[row] == Role.DATA and len(kinds) == width}
    is_numeric = np.all([are_numbers(kinds) for kinds in set(rows.values())] or [np.ones(width, np.bool_)], axis=0)
    numeric = np.flatnonzero(is_numeric)
    # Words inside a pattern are slips, though a running number may come before its label.
    inside = range(numeric[1], numeric[-1]) if len(numeric) > 1 and guess.purpose != "cities" else ()
    for column in np.flatnonzero(~is_numeric).tolist():
        found = {kinds[column] for kinds in rows.values()}
        if found == {"e"} and not any("n" in kinds[:column] for kinds in rows.values()):
            layout.guess("columns", column, Role.SKIP)
        elif "w" in found and layout.columns[column] == Role.DATA and column not in inside:
            # Labels may be A, B, 0 and 1, but one word among numbers is a slip.
            words = (layout.cells.cells(row)[column] for row, kinds in rows.items() if kinds[column] == "w")
            if "n" not in found or (column in (0, width - 1) and len(set(words)) > 1):
                layout.guess("columns", column, Role.SKIP if Role.LABEL in layout.columns else Role.LABEL)


def _find_totals(layout: Layout) -> None:
    """A last row that is called Total, and that holds the sums of the others."""
    rows = layout.rows_of(Role.DATA)
    line = layout.cells.line(rows[-1]) if len(rows) > 2 else ""
    is_exported = layout.shape and line.startswith('"')
    if re.match(r"\W*(?:totals?|sum)\b", line, re.I) and not is_exported:
        with suppress(ValueError):
            values = layout.cells.read(rows, np.r_[Role.NAME.value, layout.columns[1:]])[0]
            if np.allclose(values[:-1].sum(axis=0), values[-1]):
                layout.guess("rows", rows[-1], Role.SKIP)
