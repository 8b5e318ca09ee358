"""Where the lecturer's marks are kept: beside the hand-ins, and again in the home folder.

The first can be shared with other markers. The second serves when the first cannot be written, and when a later
download is put somewhere else. Each folder of hand-ins has a spare copy of its own, because the file holds one maximum
for each essay, and two classes may need different ones.
"""

import hashlib
import os
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from pathlib import Path

from msgspec.structs import replace

from attractorlab.core.files.atomic import write_atomically
from attractorlab.core.marking.grades import Grade
from attractorlab.core.marking.marks import MARKS_SUFFIX, Marks, read_marks

_saving = threading.Lock()


def spare_folder() -> Path:
    """That of the second copies. The window and the command line must agree on it, so it is not Qt's."""
    return Path.home() / ".attractor-lab" / "marks"


def _spare_copies(name: str) -> list[Path]:
    try:
        return sorted(spare_folder().rglob(name))
    except OSError:  # in a home folder that may not be entered
        return []


@dataclass(frozen=True)
class MarksStore:
    lab: str
    path: Path
    spare: Path

    @classmethod
    def beside(cls, source: Path, lab: str) -> "MarksStore":
        """For a folder or a zip. It is named after the lab, since each download has another name."""
        folder, name = source.resolve().parent, lab + MARKS_SUFFIX
        own = f"{folder.name[:40]}-{hashlib.sha256(os.fsencode(folder)).hexdigest()[:8]}"
        return cls(lab, folder / name, spare_folder() / own / name)

    def load(self, grades: Sequence[Grade]) -> Marks:
        """The marks so far. Raises a ValueError if a file is there but unreadable, for totals would then be wrong."""
        try:
            with _saving:
                marks = self._read(self.path)
                spares = {path: self._read(path) for path in _spare_copies(self.path.name)}
        except ValueError as error:
            raise ValueError(f"{error} If you move it away, marking goes on from the other copy, if any.") from error
        for path, spare in spares.items():
            if path == self.spare or _bears_on(spare, grades):
                marks = marks.merged(spare.only_of({each.student for each in grades}))
        # An essay with no maximum here takes the latest one. These may be late hand-ins, which count as the others did.
        latest = reduce(Marks.merged, spares.values(), Marks.none_yet(self.lab))
        return replace(marks, out_of=latest.out_of | marks.out_of)

    def save(self, marks: Marks) -> str:
        """Add these marks to both copies, keeping what other markers have put there meanwhile.

        Returns a warning if only the spare copy could be written, and raises a ValueError if neither could.
        """
        with _saving:
            fault = self._add(marks, self.path)
            spare_fault = self._add(marks, self.spare)
        if fault and spare_fault:
            raise ValueError(f"The marks are not saved. {fault} Save a copy elsewhere, under Marks file.")
        return f"{fault} The marks are saved in {self.spare} alone." if fault else ""

    def _read(self, path: Path) -> Marks:
        try:
            is_there = path.exists()
        except OSError:  # in a folder that may not be entered
            is_there = False
        return read_marks(path, self.lab) if is_there else Marks.none_yet(self.lab)

    def _add(self, marks: Marks, path: Path) -> str:
        """Returns what went wrong, if anything."""
        try:
            if path == self.spare:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_atomically(path, marks.merged(self._read(path)).encoded())
        except ValueError as error:
            return str(error)
        except OSError as error:
            return f"{path} cannot be written: {error.strerror}."
        return ""


class MarksAutosave:
    """Saves the latest marks and skips those in between, so that a slow disk does not fall behind the typing."""

    def __init__(self, store: MarksStore, marks: Marks) -> None:
        self.store, self.latest = store, marks
        self._saved, self._warning, self._lock = marks, "", threading.Lock()

    def catch_up(self) -> str:
        """Save ``latest`` unless that is done, with the outcome of ``MarksStore.save``. Any thread may call it."""
        with self._lock:
            if (marks := self.latest) is not self._saved:
                self._warning = self.store.save(marks)
                self._saved = marks
            return self._warning


def _bears_on(marks: Marks, grades: Sequence[Grade]) -> bool:
    """Whether any decision is about one of these very hand-ins or answers."""
    return any(
        grade.key in marks.hand_ins
        or any(answer.digest in marks.remarks_on(grade.student, task) for task, answer in grade.answers.items())
        for grade in grades
    )
