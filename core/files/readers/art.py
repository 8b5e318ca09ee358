"""Patterns drawn in text with two symbols."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from attractorlab.core.arrays import Floats, Shape
from attractorlab.core.files.readers import notes
from attractorlab.core.files.readers.conventions import NAME_COMMENT
from attractorlab.core.files.readers.errors import NO_PATTERNS, Ambiguous, ask
from attractorlab.core.files.readers.limits import require_set_fits, require_within
from attractorlab.core.files.readers.numeric import Block, NumberTable
from attractorlab.core.files.readers.options import ReadOptions
from attractorlab.core.files.readers.symbols import Alphabet
from attractorlab.core.files.readers.table import read_table
from attractorlab.core.limits import MAX_PATTERN_VALUES
from attractorlab.core.patterns.pattern_set import PatternSet
from attractorlab.core.patterns.typed import quoted, require_equal_rows


@dataclass(frozen=True, eq=False)
class Art:
    lines: list[str]
    """Every line of the file: a row of art as its symbols, a blank one as spaces, and any other as it was."""
    is_row: list[bool]
    alphabet: Alphabet

    def patterns(self, options: ReadOptions) -> PatternSet:
        on = self.alphabet.on_symbol(options.on)
        first = self.is_row.index(True)
        declared = notes.declared_shape(self.lines[:first])
        wanted = (options.shape and options.turned(options.shape)) or declared
        if self.alphabet.uses_space:
            indices, blocks, width = self._rows_with_spaces(wanted, options)
        else:
            indices = [index for index, is_row in enumerate(self.is_row) if is_row]
            require_equal_rows([index + 1 for index in indices], [len(self.lines[index]) for index in indices])
            blocks, width = self._blocks(indices), len(self.lines[first])
        require_within(len(indices) * width, MAX_PATTERN_VALUES, "values")
        symbols = "".join(self.lines[index][:width].ljust(width) for index in indices)
        codes = np.frombuffer(symbols.encode("utf-32-le", "replace"), dtype="<u4").reshape(-1, width)
        table = NumberTable(np.where(codes == ord(on), np.int8(1), np.int8(-1)), blocks=tuple(blocks))
        declared = declared or self._shape_in_header(table, first)
        if wanted is None and declared is None:
            options = replace(options, shape=options.turned(shape) if (shape := _drawn_shape(table)) else None)
        if options.layout is None and (wanted or declared or (0, width))[1] == width != 1:
            is_rows = (options.shape and options.turned(options.shape)[0]) == 1 or (declared or (0,))[0] == 1
            options = replace(options, layout=None if is_rows or len(indices) == 1 else "grids")
        return replace(table, shape=declared).patterns(replace(options, threshold=None))

    def matrix(self) -> Floats:
        # Weights such as 11 and 10 are written with two symbols too.
        if all(re.fullmatch(r"(?: *(?:0|[1-9][0-9]{0,2})\b)* *", line) for line in self.lines):
            return read_table(self.lines).matrix()
        raise ValueError("It holds text art. Weights must be numbers, with separators between them.")

    def _shape_in_header(self, table: NumberTable, first: int) -> Shape | None:
        """A lone number is a label, such as the digit that is drawn below it."""
        for index, line in enumerate(self.lines[:first]):
            if len(sizes := notes.sizes_in(line)) > 1:
                height = table.blocks[0].height if len(table.blocks) > 1 else None
                rows, columns = table.values.shape
                return notes.shape_from_sizes(sizes, index + 1, rows, columns, height)
        return None

    def _blocks(self, indices: list[int]) -> list[Block]:
        starts = [at for at, index in enumerate(indices) if at == 0 or index != indices[at - 1] + 1]
        blocks = []
        for start, end in zip(starts, [*starts[1:], len(indices)], strict=True):
            above = self.lines[indices[start - 1] + 1 if start else 0 : indices[start]]
            names = [notes.label_name(line) for line in above if len(notes.sizes_in(line)) < 2 and line.strip()]
            blocks.append(Block(indices[start] + 1, end - start, next(filter(None, reversed(names)), "")))
        return blocks

    def _rows_with_spaces(self, wanted: Shape | None, options: ReadOptions) -> tuple[list[int], list[Block], int]:
        """Where a space is a symbol, an editor that trims lines makes an empty row look like a gap between patterns."""
        drawn = [index for index, is_row in enumerate(self.is_row) if is_row]
        inked = max(len(self.lines[index].rstrip()) for index in drawn)
        lengths = Counter(len(self.lines[index]) for index in drawn)
        width = next(iter(lengths)) if len(lengths) == 1 else inked
        if wanted and wanted[1] >= inked:
            width = wanted[1]
        blocks = self._blocks(drawn)
        heights = {block.height for block in blocks}
        if len(lengths) == 1:
            # In an untrimmed file an empty row is as wide as the others.
            full = [
                i for i, line in enumerate(self.lines) if self.is_row[i] or (line.isspace() and len(line) in lengths)
            ]
            whole = self._blocks(full)
            height = whole[0].height
            if len(full) > len(drawn) and all(block.height == height for block in whole):
                if wanted is None and len(whole) == 1 and len(blocks) > 1 and len(heights) == 1:
                    raise _row_or_gap([(blocks[0].height, width), (height, width)], options)
                if wanted is None or wanted[0] == height:
                    return full, whole, width
        if len(heights) == 1 and (wanted is None or blocks[0].height % wanted[0] == 0):
            return drawn, blocks, width
        # Every height is tried only in files small enough to be typed; larger ones are asked about.
        tried = [wanted[0]] if wanted else range(max(heights), min(len(self.lines), max(heights) + 100) + 1)
        readings = {
            height: rows
            for height in tried
            if (rows := self._under_labels(drawn, height) or self._evenly_spaced(drawn, height))
        }
        several = [height for height, rows in readings.items() if len(rows) > height]
        if wanted is None and len(several) != 1:
            raise _row_or_gap([(height, width) for height in readings], options)
        if not readings:
            return drawn, blocks, width
        indices = readings[wanted[0] if wanted else several[0]]
        return indices, self._blocks(indices), width

    def _under_labels(self, drawn: list[int], height: int) -> list[int]:
        """The rows of patterns of ``height`` that each stand the same distance under a label."""
        labels = [index for index, line in enumerate(self.lines) if line.strip() and not self.is_row[index]]
        spans = list(pairwise([*labels, len(self.lines)]))
        for distance in (1, 2):
            starts = [label + distance for label, end in spans if label + distance + height <= end]
            rows = [index for start in starts for index in range(start, start + height)]
            if set(rows).issuperset(drawn):
                return rows
        return []

    def _evenly_spaced(self, drawn: list[int], height: int) -> list[int]:
        """The rows of patterns of ``height`` with equal gaps between them, if they take in every drawn row."""
        for gap in (1, 2, 3):
            period = height + gap
            starts = range(drawn[0], max(drawn[0] - height, -1), -1)
            # A reading that uses the file from its first line to its last comes before any other.
            for start in sorted(starts, key=lambda start: start > 0 or (len(self.lines) + gap) % period > 0):
                end = start + ((drawn[-1] - start) // period + 1) * period - gap
                if end > len(self.lines) or any((index - start) % period >= height for index in drawn):
                    continue
                rows = [index for index in range(start, end) if (index - start) % period < height]
                if all(self.is_row[index] or not self.lines[index].strip() for index in rows):
                    return rows
        return []


def _row_or_gap(shapes: list[Shape], options: ReadOptions) -> Ambiguous:
    choices = [options.turned(shape) for shape in shapes]
    return ask("An empty line may be an empty row or a gap between patterns", "shape", choices)


def read_art(lines: list[str], alphabet: Alphabet) -> Art:
    rows = [alphabet.row(line) for line in lines]
    lengths = Counter(len(row) for row in rows if row)
    width = max(lengths, key=lengths.__getitem__, default=0)
    require_set_fits(1, width)
    for index, (line, row) in enumerate(zip(lines, rows, strict=True)):
        starts_block = index == 0 or not rows[index - 1]
        if row and len(row) == 1 < width and starts_block and row.isalnum() and not alphabet.uses_space:
            rows[index] = None  # The label X above a drawing in X and O.
        elif row is None and not line.startswith(NAME_COMMENT):
            _require_label(index + 1, line, alphabet, width)
    if not any(row and row.strip() for row in rows):
        raise ValueError(NO_PATTERNS)
    kept = [line if row is None else row for line, row in zip(lines, rows, strict=True)]
    return Art(kept, [bool(row and row.strip()) for row in rows], alphabet)


def _require_label(number: int, line: str, alphabet: Alphabet, width: int) -> None:
    """A row with a slip in it must not vanish as a label."""
    marks = alphabet.folded(re.sub(r"[\s,;]", "", line))
    strays = [mark for mark in marks if mark not in alphabet.symbols]
    is_comment = notes.is_comment(line) and re.search(r"\s[^\W_]", line)
    is_long_enough = len(line if alphabet.uses_space else marks) >= width - 1
    if 2 * len(strays) < len(marks) and is_long_enough and not is_comment and len(notes.sizes_in(line)) < 2:
        stray = quoted(strays[0]) if strays else "a gap"
        raise ValueError(f"Line {number}: {stray} is neither of the drawing's two symbols, {alphabet}.")


def _drawn_shape(table: NumberTable) -> Shape | None:
    """The shape that the blocks show. Single lines may be whole patterns or a double-spaced drawing."""
    heights = Counter(block.height for block in table.blocks)
    height = max(heights, key=lambda height: (heights[height], height))
    if height == 1 and len(table.blocks) > 1:
        return None
    for block in table.blocks:
        if block.height != height:
            cause = f"Line {block.line}: this pattern has {block.height} rows and another has {height}"
            tallest = max(heights)
            raise ask(
                f"{cause}, so a row is missing or a blank line is astray", "shape", [(tallest, table.values.shape[1])]
            )
    return height, table.values.shape[1]
