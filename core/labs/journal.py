"""A student's progress, as the workspace keeps it: a sheet for each lab and id, and a copy of each lab."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from attractorlab.core.labs.checking import Answer, Mark
from attractorlab.core.labs.lab import Lab

SECTION = "lab"
VERSION = 1
MOST_FIGURES = 4
"""For one task."""

_Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)]


class Attachment(msgspec.Struct, frozen=True):
    caption: str
    png: bytes


class Attempts(msgspec.Struct, frozen=True, omit_defaults=True):
    """How a student got on with a task."""

    first: Answer
    """The first answer that was checked."""
    tries: _Count
    """The answers that were checked, up to and with the first right one."""
    solved: bool = False


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    """The work on one task. Its last mark only redraws the sheet: reports and grading mark afresh."""

    answer: Answer = Answer()
    checks: _Count = 0
    hints: _Count = 0
    right: bool | None = None
    feedback: str = ""
    figures: tuple[Attachment, ...] = ()
    part: float = 0.0
    attempts: Attempts | None = None
    """None before the first check, and in work from a release that did not record them."""

    def attempts_with(self, answer: Answer, result: Mark) -> Attempts | None:
        """The attempts once this answer has been checked. Checking the same answer again is no new try."""
        if self.attempts is None:
            return None if self.checks else Attempts(answer, 1, result.right)
        if self.attempts.solved or (self.right is not None and answer == self.answer):
            return self.attempts
        return Attempts(self.attempts.first, self.attempts.tries + 1, result.right)


class Sheet(msgspec.Struct, frozen=True):
    lab: str
    student: str
    task: str = ""
    """The one on show."""
    entries: dict[str, Entry] = {}

    def entry(self, task: str) -> Entry:
        """The work on the task with this id, which is empty if it has not been begun."""
        return self.entries.get(task, Entry())

    def points(self, lab: Lab) -> float:
        """What the answers earned when they were last checked."""
        return sum(task.worth if self.entry(task.id).right else self.entry(task.id).part for task in lab.tasks)


class Journal(msgspec.Struct, frozen=True):
    version: int = VERSION
    lab: str = ""
    student: str = ""
    labs: dict[str, str] = {}
    """The text of each lab, by id."""
    sheets: tuple[Sheet, ...] = ()
    unread: tuple[Any, ...] = ()
    """Earlier sections that could not be read, kept as they were."""

    @property
    def sheet(self) -> Sheet:
        """The one that is open."""
        own = (each for each in self.sheets if (each.lab, each.student) == (self.lab, self.student))
        return next(own, Sheet(self.lab, self.student))

    def with_sheet(self, sheet: Sheet) -> "Journal":
        others = (each for each in self.sheets if (each.lab, each.student) != (sheet.lab, sheet.student))
        return replace(self, sheets=(*others, sheet))

    def with_entry(self, task: str, **changes: Any) -> "Journal":
        """With these fields of a task's entry changed, on the open sheet."""
        sheet = self.sheet
        return self.with_sheet(replace(sheet, entries={**sheet.entries, task: replace(sheet.entry(task), **changes)}))

    def with_lab(self, lab: Lab) -> "Journal":
        """A new edition of a lab keeps the answers, which then have to be checked again."""
        sheets = self.sheets
        if self.labs.get(lab.id) != lab.source:
            sheets = tuple(_unchecked(sheet) if sheet.lab == lab.id else sheet for sheet in sheets)
        return replace(self, lab=lab.id, labs={**self.labs, lab.id: lab.source}, sheets=sheets)

    def section(self) -> Any:
        """As the JSON data that a workspace keeps."""
        return msgspec.json.decode(msgspec.json.encode(self))


def _unchecked(sheet: Sheet) -> Sheet:
    entries = {key: replace(old, right=None, feedback="", part=0.0) for key, old in sheet.entries.items()}
    return replace(sheet, entries=entries)


def read_journal(notebook: Mapping[str, Any]) -> Journal:
    """The lab work of a workspace. Raises a ValueError if it is damaged, or from a newer release."""
    if SECTION not in notebook:
        return Journal()
    section = notebook[SECTION]
    version = section.get("version") if isinstance(section, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise ValueError("This workspace's lab work was saved by a newer Attractor Lab. Update it to see the work.")
    try:
        if version != VERSION:
            raise ValueError("it has no version")
        return msgspec.convert(section, Journal)
    except ValueError as error:
        raise ValueError(f"This workspace's lab work is damaged ({error!s:.120}).") from error
