"""Text of any form: finds which form it has, and hands it to that form's reader."""

import re
from dataclasses import dataclass
from functools import cached_property

from attractorlab.core.files.readers import snns
from attractorlab.core.files.readers.arrays import WHOLE
from attractorlab.core.files.readers.art import art_layout
from attractorlab.core.files.readers.bits import with_bits_apart
from attractorlab.core.files.readers.delimited import Delimited, find_separator
from attractorlab.core.files.readers.layout import Content, Layout
from attractorlab.core.files.readers.limits import MAX_FILE_BYTES, MAX_LINES, require_within
from attractorlab.core.files.readers.literals import read_literals
from attractorlab.core.files.readers.options import ReadOptions
from attractorlab.core.files.readers.symbols import Alphabet, find_alphabet
from attractorlab.core.files.readers.table_roles import table_layout
from attractorlab.core.patterns.typed import plain

_PAIR = re.compile(r"(?:[ \t,]*+[-+]?[0-9.]++){2,}+\s*(<?-+>|=>|[→↔:|])(?:[ \t,]*+[-+]?[0-9.]++)++\s*")
_SIDE_BY_SIDE = re.compile(r"(?=.*[#*@X])(?=.*[._Oo-])\s*+(?:[#*@X._Oo-]{2,}+[\s|]*+){2,}+")


@dataclass(frozen=True, eq=False)
class Text:
    """Lines that hold a table or a drawing."""

    lines: list[str]
    notes: tuple[str, ...] = ()

    @cached_property
    def _alphabet(self) -> Alphabet | None:
        return find_alphabet(self.lines)

    def holds_data(self) -> bool:
        try:
            return self.layout(ReadOptions(), "patterns").size != (1, 1)
        except ValueError:
            return False

    def layout(self, options: ReadOptions, purpose: str) -> Layout:
        alphabet = None if options.separator else self._alphabet
        if purpose == "patterns" and not options.separator:
            _refuse_other_forms([plain(line[:5000]) for line in self.lines[:9] if line])
        if alphabet and purpose == "patterns":
            layout = art_layout(self.lines, alphabet, options)
        # Weights such as 11 and 10 are written with two symbols too.
        elif alphabet and not all(re.fullmatch(r"(?: *+(?:0|[1-9][0-9]{0,2})\b)*+ *", line) for line in self.lines):
            raise ValueError(f"It holds text art. For {purpose} it needs numbers, with separators between them.")
        else:
            lines = with_bits_apart(self.lines) if purpose == "patterns" else self.lines
            table = Delimited(lines, options.separator or find_separator(lines), options.decimal)
            layout = table_layout(table, options, purpose)
        layout.notes += self.notes
        return layout


def _refuse_other_forms(start: list[str]) -> None:
    """Say what to do if most of the first lines have a form that is common in books, but is not read."""
    if 2 * len(pairs := [*filter(None, map(_PAIR.fullmatch, start))]) > len(start):
        raise ValueError(
            f"Its lines are pairs, with {pairs[0][1]!r} between the halves. Paste them into the Solve page, as in "
            "1 -1 1 -> 1 -1. Or remove that mark, and give the columns after it the role of target."
        )
    if 2 * sum(map(bool, map(_SIDE_BY_SIDE.fullmatch, start))) > len(start):
        raise ValueError("Its drawings stand side by side. Put them one under another, with an empty line between.")


def decode(data: bytes) -> str:
    """By its byte-order mark, or else as UTF-8, or else as Windows-1252."""
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def read_text(text: str) -> dict[str, Content]:
    """The arrays that the text spells out, or else its lines as a table or a drawing."""
    require_within(len(text), MAX_FILE_BYTES, "characters")
    if "\0" in text:
        raise ValueError("It is not text in UTF-8, UTF-16 with a byte-order mark or Windows-1252, nor a known format.")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = text.lstrip("\ufeff").removesuffix("\x1a")  # DOS editors end a file with Ctrl-Z
    if not text or text.isspace():
        raise ValueError("It is empty.")
    head = plain(text[:20_000])
    if not snns.SIGNATURE.search(head) and (contents := read_literals(text, head)):
        return contents
    require_within(text.count("\n"), MAX_LINES, "lines")
    lines = text.removesuffix("\n").split("\n")
    # A quoted name of two lines is put on one. A blank line is left behind, so that line numbers hold.
    for row in range(len(lines) - 1) if '"' in text else ():
        if lines[row].count('"') % 2 and lines[row + 1].count('"') % 2 and re.search(r'(^|[,;\t])"[^"]*$', lines[row]):
            lines[row : row + 2] = f"{lines[row]} {lines[row + 1]}", ""
    return {WHOLE: snns.read_snns(lines) if snns.SIGNATURE.search(head) else Text(lines)}
