"""What the lecturer has decided: points and comments, what each essay is out of, and which hand-ins are left out."""

import time
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec.structs import replace

from attractorlab.core.files.readers.errors import naming
from attractorlab.core.files.readers.text import decode
from attractorlab.core.labs.small_files import Versioned, parse_versioned, read_small

MARKS_SUFFIX = ".marks"
VERSION = 1
MOST_POINTS = 1e9
_FORMAT = "attractor-lab marks"
_MOST_BYTES = 2**26

_Points = Annotated[float, msgspec.Meta(ge=0, le=MOST_POINTS)]
_Key = TypeVar("_Key")
_Decision = TypeVar("_Decision", bound="_Timed")


class _Timed(msgspec.Struct, frozen=True, kw_only=True):
    at: float = 0.0
    """When it was decided, in seconds since 1970. Of two decisions on one thing, the later stands."""


class Remark(_Timed, frozen=True, kw_only=True):
    """The lecturer's points and comment for one answer."""

    points: _Points | None = None
    comment: str = ""

    @property
    def is_empty(self) -> bool:
        """Whether it has neither points nor a comment."""
        return self.points is None and not self.comment


class _Maximum(_Timed, frozen=True, kw_only=True):
    points: _Points


class _Exclusion(_Timed, frozen=True, kw_only=True):
    left_out: bool


class Marks(Versioned, frozen=True, kw_only=True):
    """The decisions for one lab. Each change gives new marks, and leaves these as they are."""

    lab: str
    out_of: dict[str, _Maximum] = msgspec.field(default_factory=dict)
    """By task."""
    answers: dict[str, dict[str, dict[str, Remark]]] = msgspec.field(default_factory=dict)
    """By student, task and the answer's digest. So a mark follows its answer into any download, and no other."""
    hand_ins: dict[str, _Exclusion] = msgspec.field(default_factory=dict)
    """By the hand-in's key."""

    @classmethod
    def none_yet(cls, lab: str) -> "Marks":
        """The marks of the lab with this id before any is given."""
        return cls(_FORMAT, VERSION, lab=lab)

    def remarks_on(self, student: str, task: str) -> dict[str, Remark]:
        """Those on every version of a student's answer, by its digest."""
        return self.answers.get(student, {}).get(task, {})

    def with_remark(self, student: str, task: str, digest: str, points: float | None, comment: str) -> "Marks":
        """With these points, or none, and this comment for one answer."""
        remarks = self.remarks_on(student, task)
        remark = Remark(points=points, comment=comment, at=_after(remarks.get(digest)))
        tasks = {**self.answers.get(student, {}), task: {**remarks, digest: remark}}
        return replace(self, answers={**self.answers, student: tasks})

    def with_maximum(self, task: str, points: float) -> "Marks":
        """With an essay out of so many points."""
        return replace(self, out_of={**self.out_of, task: _Maximum(points=points, at=_after(self.out_of.get(task)))})

    def with_left_out(self, key: str, left_out: bool) -> "Marks":
        """With the hand-in of this key left out, or counted again."""
        decision = _Exclusion(left_out=left_out, at=_after(self.hand_ins.get(key)))
        return replace(self, hand_ins={**self.hand_ins, key: decision})

    def only_of(self, students: Collection[str]) -> "Marks":
        """Without the remarks on any other student."""
        return replace(self, answers={name: tasks for name, tasks in self.answers.items() if name in students})

    def merged(self, other: "Marks") -> "Marks":
        """The decisions of both, and the later one where they differ."""
        answers = dict(self.answers)
        for student, tasks in other.answers.items():
            joined = {task: _latest(self.remarks_on(student, task), remarks) for task, remarks in tasks.items()}
            answers[student] = {**answers.get(student, {}), **joined}
        out_of, hand_ins = _latest(self.out_of, other.out_of), _latest(self.hand_ins, other.hand_ins)
        return replace(self, out_of=out_of, answers=answers, hand_ins=hand_ins)

    def encoded(self) -> bytes:
        """As the marks file holds them."""
        return msgspec.json.format(msgspec.json.encode(self), indent=1) + b"\n"


def _after(earlier: _Timed | None) -> float:
    """Now, but later than the decision that is overruled even if that was made by a clock that runs ahead."""
    return max(time.time(), earlier.at + 0.001 if earlier else 0)


def _latest(ours: dict[_Key, _Decision], theirs: dict[_Key, _Decision]) -> dict[_Key, _Decision]:
    return ours | {key: each for key, each in theirs.items() if key not in ours or each.at > ours[key].at}


def read_marks(path: Path, lab: str) -> Marks:
    """Read a marks file. Raises a ValueError that names it, if it is damaged or for another lab than ``lab``."""
    with naming(str(path)):
        text = decode(read_small(path, _MOST_BYTES)).lstrip("\ufeff")
        marks = parse_versioned(text, Marks, Versioned(_FORMAT, VERSION), "marks file")
        if marks.lab != lab:
            raise ValueError(f"It holds the marks of the lab {marks.lab!r:.70}, not {lab!r}.")
        return marks
