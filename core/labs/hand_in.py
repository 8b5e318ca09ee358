"""The one file that a student hands in. It holds answers, tries and figures, and neither scores nor the lab."""

import os
from collections.abc import Iterator

import msgspec

from attractorlab.core.files.atomic import write_atomically
from attractorlab.core.files.readers.errors import decoding
from attractorlab.core.files.readers.text import decode
from attractorlab.core.labs.checking import Answer
from attractorlab.core.labs.journal import MOST_FIGURES, Attachment, Attempts, Sheet
from attractorlab.core.labs.lab import Lab, Name
from attractorlab.core.labs.small_files import Versioned, parse_versioned
from attractorlab.core.wording import listed

SUFFIX = ".handin"
VERSION = 3
MOST_BYTES = 2**25
_PNG = b"\x89PNG\r\n\x1a\n"
_FORMAT = "attractor-lab hand-in"


class HandIn(Versioned, frozen=True, kw_only=True):
    lab: Name
    fingerprint: str
    student: str
    answers: dict[str, msgspec.Raw]
    """By task. Each is decoded on its own, so that one damaged answer costs only its task."""
    figures: dict[str, msgspec.Raw] = msgspec.field(default_factory=dict)
    """Likewise. Version 1 had none."""
    attempts: dict[str, msgspec.Raw] = msgspec.field(default_factory=dict)
    """Likewise, from version 3."""

    def answer(self, task: str) -> Answer:
        """The answer to a task, which is empty if there is none. Raises a ValueError if it is damaged."""
        with decoding("answer"):
            return msgspec.json.decode(self.answers.get(task, b"{}"), type=Answer)

    def attempts_at(self, task: str) -> Attempts | None:
        """The first answer and the tries. They earn nothing, so a damaged record counts as none."""
        try:
            return msgspec.json.decode(self.attempts.get(task, b""), type=Attempts)
        except (ValueError, RecursionError):
            return None

    def figures_of(self, task: str) -> tuple[Attachment, ...]:
        """Those that the student attached to a task."""
        with decoding("figure"):
            figures = msgspec.json.decode(self.figures.get(task, b"[]"), type=tuple[Attachment, ...])
        if len(figures) > MOST_FIGURES or not all(figure.png.startswith(_PNG) for figure in figures):
            raise ValueError(f"A task takes up to {MOST_FIGURES} figures, each a PNG image.")
        return figures


def gaps_in(lab: Lab, sheet: Sheet) -> Iterator[str]:
    """A sentence on the tasks that have no answer, and one on those that lack their figure."""
    tasks = list(enumerate(lab.tasks, 1))
    unanswered = [place for place, task in tasks if not sheet.entry(task.id).answer.given]
    figureless = [place for place, task in tasks if task.figure and not sheet.entry(task.id).figures]
    for words, places in (("no answer to", unanswered), ("no figure for", figureless)):
        if places:
            yield f"It has {words} {'task' if len(places) == 1 else 'tasks'} {listed(places)}."


def write_hand_in(lab: Lab, sheet: Sheet, path: str | os.PathLike[str]) -> None:
    """Write a student's work on a lab's tasks. Raises a ValueError if its figures make it too large."""
    entries = {task.id: sheet.entry(task.id) for task in lab.tasks}
    hand_in = HandIn(
        format=_FORMAT,
        version=VERSION,
        lab=lab.id,
        fingerprint=lab.fingerprint,
        student=sheet.student,
        answers={task: _raw(entry.answer) for task, entry in entries.items() if entry.answer.given},
        figures={task: _raw(entry.figures) for task, entry in entries.items() if entry.figures},
        attempts={task: _raw(entry.attempts) for task, entry in entries.items() if entry.attempts},
    )
    data = msgspec.json.format(msgspec.json.encode(hand_in), indent=1) + b"\n"
    if len(data) > MOST_BYTES:
        raise ValueError(f"The hand-in takes {len(data):,} bytes, and the limit is {MOST_BYTES:,}. Remove a figure.")
    write_atomically(path, data)


def _raw(value: object) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(value))


def parse_hand_in(data: bytes) -> HandIn:
    """Read a hand-in of any version so far. Raises a ValueError that says what is wrong with it."""
    text = "" if data.startswith((b"PK", b"%PDF")) else decode(data).lstrip("\ufeff \t\r\n")
    if not text.startswith("{"):
        raise ValueError("It is not a hand-in. The student makes one with Hand in, on the lab sheet.")
    return parse_versioned(text, HandIn, Versioned(_FORMAT, VERSION), "hand-in")
