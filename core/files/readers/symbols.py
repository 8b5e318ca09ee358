"""Telling text art from a table of numbers, and which of its symbols is on."""

import re
from collections import Counter
from dataclasses import dataclass

from attractorlab.core.files.readers import notes
from attractorlab.core.files.readers.delimited import COMMENT
from attractorlab.core.files.readers.errors import Ambiguous
from attractorlab.core.patterns.typed import NUMBER, plain

_ON = frozenset("#*@1X")
_OFF = frozenset(".-_0 ")
_SAMPLE_LINES = 1000
_SAMPLE_CHARACTERS = 30_000
_SAMPLE_WIDTH = 2000
_UPPER = str.maketrans("xo", "XO")


@dataclass(frozen=True)
class Alphabet:
    """The one or two symbols of a drawing, and the separator between them, if it has one."""

    symbols: frozenset[str]
    separator: str = ""

    def __str__(self) -> str:
        return " and ".join(map(repr, sorted(self.symbols)))

    @property
    def uses_space(self) -> bool:
        return " " in self.symbols

    @staticmethod
    def folded(text: str) -> str:
        return plain(text).translate(_UPPER)

    def row(self, line: str) -> str | None:
        """The symbols of a row, only spaces for a blank line, or ``None`` for any other line."""
        whole = self.folded(line)
        line = _without_separator(whole, self.separator)
        if self.separator and line == whole and len(line.strip()) > 1:
            return None
        if not self.uses_space:
            line = line.strip()
        elif line != (bare := line.rstrip()):
            line = bare + " " * line.count(" ", len(bare))
        return line if self.symbols.issuperset(line) else None

    def on_symbol(self, chosen: str | None) -> str:
        choices = sorted(self.symbols, key=lambda symbol: (symbol in _OFF, symbol not in _ON, symbol))
        if chosen is not None:
            if self.folded(chosen) not in self.symbols and len(self.symbols) > 1:
                raise ValueError(f"The drawing's symbols are {self}, but on={chosen!r} was given.")
            return self.folded(chosen) or chosen
        off = self.symbols & (_OFF | {"O"} if "X" in self.symbols else _OFF)
        if len(off) == 1 or (len(self.symbols) == 1 and self.symbols <= _ON):
            return next(iter(self.symbols - off), "#")
        raise Ambiguous(f"The file does not say which of the symbols {self} is on", "on", choices)


def find_alphabet(lines: list[str]) -> Alphabet | None:
    """The symbols of the file's art, or ``None`` if it is not art."""
    sample = _sample(lines)
    separators = [separator for separator in (",", ";", "\t", " ", "") if separator in "".join(sample)]
    candidates = filter(None, (_alphabet_with(sample, separator) for separator in separators))
    return max(candidates, key=lambda found: sum(found.row(line) is not None for line in sample), default=None)


def _sample(lines: list[str]) -> list[str]:
    """The first lines. Repeats are left out of a long file, whose first patterns may be blank."""
    sample: list[str] = []
    seen: Counter[str] = Counter()
    size = 0
    for line in lines[: 100 * _SAMPLE_LINES]:
        seen[line[:_SAMPLE_WIDTH]] += 1
        if line.strip() and (seen[line[:_SAMPLE_WIDTH]] <= 20 or len(lines) <= _SAMPLE_LINES):
            sample.append(Alphabet.folded(line[:_SAMPLE_WIDTH]))
            size += len(sample[-1])
            if len(sample) >= _SAMPLE_LINES or size >= _SAMPLE_CHARACTERS:
                break
    return sample


def _without_separator(line: str, separator: str) -> str:
    """``X,,X`` becomes ``X X``, and ``# . #`` becomes ``#.#``. A line of longer cells is left as it is."""
    if not separator:
        return line
    cells = line.split() if separator == " " else [cell.strip() or " " for cell in line.split(separator)]
    return "".join(cells) if all(len(cell) == 1 for cell in cells) else line


def _alphabet_with(sample: list[str], separator: str) -> Alphabet | None:
    rows = [_without_separator(line, separator) for line in sample]
    if separator:  # a line that it does not split is no row, and nor is a label such as "# A"
        pairs = zip(rows, sample, strict=True)
        rows = ["" if row == line.strip() or re.fullmatch(r"[#%] \w", line) else row for row, line in pairs]
    symbols, drawn, others = _commonest_symbols(rows), [], []
    for row, line in zip(rows, sample, strict=True):
        if row and symbols.issuperset(row.strip()):
            drawn += [row] if row.strip() else []
        elif not COMMENT.match(line):
            others.append(line)
    if not drawn or 2 * len(drawn) < len(others) - 2 or (len(drawn) == len(symbols) == 1 and others):
        return None
    has_separator = symbols & set(",;\t[]") or ("|" in symbols and any(map(str.isdigit, symbols)))
    if has_separator or _hold_a_table(others, symbols, len(drawn)):
        return None
    marks = symbols - {" "}
    is_table = len(marks) <= (separator == " ") or all(map(str.isdigit, marks))
    if is_table if separator else _are_plain_numbers(drawn, symbols):
        return None
    if len(symbols) == 1 and any(" " in row or (len(row) != len(drawn[0]) and symbols <= _ON) for row in drawn):
        symbols |= {" "}
    return Alphabet(symbols, separator)


def _commonest_symbols(rows: list[str]) -> frozenset[str]:
    """The one or two symbols in which the most text is written."""
    weights: Counter[frozenset[str]] = Counter()
    for row in rows:
        if 0 < len(symbols := frozenset(row.strip())) <= 2:
            weights[symbols] += len(row.strip())
    singles = [symbols for symbols, _ in weights.most_common() if len(symbols) == 1]
    pairs = [symbols for symbols in weights if len(symbols) == 2]
    if not pairs:
        is_spaced = any(row.startswith(" ") for row in rows if singles and set(row.strip()) == singles[0])
        return frozenset().union(*singles[: 1 if is_spaced else 2])
    return max(pairs, key=lambda pair: weights[pair] + sum(weights[frozenset(symbol)] for symbol in pair))


def _hold_a_table(lines: list[str], symbols: frozenset[str], rows_of_art: int) -> bool:
    """Whether what looks like art is only the rules and banners of a table. Art may have sizes and digits as labels."""
    numeric = 0
    for line in lines:
        cells = re.findall(r'[^\s,;|"]+', line[:200])
        count = sum(bool(NUMBER.fullmatch(cell)) for cell in cells)
        is_key = len(cells) == 2 and rows_of_art > 1  # a line such as "0 1" may list the drawing's symbols
        if 2 * count > len(cells) or count > 1 == rows_of_art:
            numeric += 1
            if count > 1 and max(notes.sizes_in(line), default=1) == 1 and not (is_key and set(cells) == symbols):
                return True
    return numeric > rows_of_art


def _are_plain_numbers(rows: list[str], symbols: frozenset[str]) -> bool:
    """``1 1 1`` on every line, or a column of ``1`` and ``-1``, has two symbols too."""
    words = {word for row in rows for word in row.split()}
    if not all(map(NUMBER.fullmatch, words)):
        return False
    if all(re.fullmatch(r"-?[0-9]\.?|[0-9]\.[0-9]+", word) for word in words):
        return symbols - {" "} != {"1"} or len({row.rstrip() for row in rows}) == 1
    return not symbols <= {"0", "1", " "} and len(set(map(len, words))) > 1
