"""Finds whose row of a gradebook a hand-in belongs in, from the id that was typed and from the file's name."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass

from attractorlab.core.marking.gradebook import Gradebook, GradebookRow
from attractorlab.core.marking.grades import Grade
from attractorlab.core.marking.senders import Sender
from attractorlab.core.wording import listed

_PARTICIPANT = re.compile(r"\D+[\s/]\D*([0-9]+)")
"""Moodle's "Participant 4711", or its like in another language."""
_SHORTEST_WORD = 4
"""A shorter part of a file's name, such as the 3 of week-3, is no evidence of whose it is."""


@dataclass(frozen=True)
class RosterMatch:
    row: GradebookRow | None
    doubt: str = ""
    """Why there is no row, or what was odd about finding it."""
    suspects: frozenset[GradebookRow] = frozenset()
    """Where there is no row: those who may have sent the file, and so are not known to be absent."""


def _id_key(text: str) -> str:
    """A spreadsheet drops the zeros at the start of a number."""
    key = "".join(unicodedata.normalize("NFKC", text).casefold().split())
    return key.lstrip("0") or key if key.isdigit() else key


def _name_key(text: str) -> str:
    """Course systems drop spaces and signs from the names of files, and some drop accents."""
    return "".join(letter for letter in unicodedata.normalize("NFKD", text).casefold() if letter.isalnum())


class Roster:
    """The students of a gradebook, by everything that can identify them."""

    def __init__(self, book: Gradebook) -> None:
        self._book = book
        self._ids, self._names, self._numbers = (defaultdict[str, set[GradebookRow]](set) for _ in range(3))
        for row in book.students:
            for cell in filter(None, (row[column] for column in book.id_columns)):
                for form in (cell, cell.partition("@")[0]):
                    self._ids[_id_key(form)].add(row)
            words = re.split(r"[\s,]+", self._name_in(row))
            for first in range(len(words)):  # the surname may come first or last
                self._names[_name_key("".join(words[first:] + words[:first]))].add(row)
            if participant := _PARTICIPANT.fullmatch(row[0]):
                self._numbers[f"Moodle {participant[1]}"].add(row)
            if "ID" in book.header:
                self._numbers[f"Canvas {row[book.header.index('ID')]}"].add(row)
        for table in (self._ids, self._names):
            table.pop("", None)

    def _name_in(self, row: GradebookRow) -> str:
        return " ".join(row[column] for column in self._book.name_columns).strip()

    def title(self, row: GradebookRow) -> str:
        """The student's name or else an id, with the line, since names may repeat."""
        name = self._name_in(row) or next(row[column] for column in self._book.id_columns if row[column])
        return f"{name} (line {row.line})"

    def match(self, grade: Grade) -> RosterMatch:
        """Find a hand-in's row. There is none unless all the evidence points to one student."""
        typed = self._called(grade.student)
        named = (self._sent_by(grade.sender) if grade.sender else set()) or self._named_in(grade.file, grade.sender)
        if typed and named and not typed & named:
            doubt = f"Its id is that of {self._any(typed)}, but it came from {self._any(named)}."
            return RosterMatch(None, doubt, frozenset(named))
        rows = typed & named or typed or named
        if not rows:
            return RosterMatch(None, "Neither its id nor its file's name matches a student.")
        if len(rows) > 1:
            return RosterMatch(None, f"It could belong to {self._any(rows)}.", frozenset(rows))
        (row,) = rows
        if not typed:
            return RosterMatch(row, f"Its id is not in the gradebook. By its file's name it is {self.title(row)}'s.")
        if grade.sender and not named and self._book.name_columns:
            return RosterMatch(row, f"Its sender is not in the gradebook. By its id it is {self.title(row)}'s.")
        return RosterMatch(row)

    def _any(self, rows: set[GradebookRow]) -> str:
        return listed(map(self.title, sorted(rows, key=lambda row: row.line)), "or", most=4)

    def _called(self, text: str) -> set[GradebookRow]:
        """By an id or an address, by the login within an address, or by the whole name."""
        return (
            self._ids.get(_id_key(text))
            or self._ids.get(_id_key(text.partition("@")[0]))
            or self._names.get(_name_key(text), set())
        )

    def _sent_by(self, sender: Sender) -> set[GradebookRow]:
        numbered, named = self._numbers.get(f"{sender.system} {sender.number}", set()), self._called(sender.name)
        # If the two disagree, the download and the export may be of different courses.
        return numbered & named or numbered | named

    def _named_in(self, file: str, sender: Sender | None) -> set[GradebookRow]:
        """What follows a course system's prefix is the student's own doing, and says nothing of who sent it."""
        parts = [] if sender else re.sub(r"\.\w+\Z", "", file).split("/")
        words = [word for part in parts for word in (part, *re.split(r"[\s_()-]+", part))]
        return {row for word in words if len(word) >= _SHORTEST_WORD for row in self._called(word)}
