"""A class's marks: the engine's grades joined with the lecturer's decisions. Every total comes from here."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from attractorlab.core.labs.lab import Exercise, Lab
from attractorlab.core.marking.grades import Grade
from attractorlab.core.marking.marks import MOST_POINTS, Marks, Remark
from attractorlab.core.patterns.typed import parse_number, plain
from attractorlab.core.wording import counted, in_points


@dataclass(frozen=True, eq=False)
class ClassMarks:
    lab: Lab
    grades: list[Grade]
    marks: Marks

    def out_of(self, task: Exercise) -> float:
        """A task's points. Those of an essay are the lab's, or if it gives none the lecturer's."""
        chosen = self.marks.out_of.get(task.id)
        return chosen.points if chosen and is_open_ended(task) else task.worth

    @property
    def worth(self) -> float:
        """The points of all the tasks, essays too."""
        return round(sum(map(self.out_of, self.lab.tasks)), 9)

    def is_left_out(self, grade: Grade) -> bool:
        """Whether the lecturer has set this hand-in aside."""
        decision = self.marks.hand_ins.get(grade.key)
        return bool(decision and decision.left_out)

    @cached_property
    def counted(self) -> list[Grade]:
        """The hand-ins that were graded, and are not left out."""
        return [grade for grade in self.grades if grade.answers and not self.is_left_out(grade)]

    def remark(self, grade: Grade, task: Exercise) -> Remark:
        """The lecturer's on this very answer. It is empty if there is none."""
        return self.marks.remarks_on(grade.student, task.id).get(grade.answers[task.id].digest, Remark())

    def outdated_remark(self, grade: Grade, task: Exercise) -> Remark | None:
        """The latest on another version of this student's answer, as long as this version has none."""
        remarks = self.marks.remarks_on(grade.student, task.id)
        if grade.answers[task.id].digest in remarks:
            return None
        # One that still counts beside this one may be another person's, and is pointed out as a repeated id.
        rivals = {each.answers[task.id].digest for each in self.repeated_ids.get(grade.student, ())}
        made = [each for digest, each in remarks.items() if digest not in rivals and not each.is_empty]
        return max(made, key=lambda each: each.at, default=None)

    def points(self, grade: Grade, task: Exercise) -> float | None:
        """The lecturer's points come before the engine's. None means that the answer still needs a mark."""
        answer, given, most = grade.answers[task.id], self.remark(grade, task).points, self.out_of(task)
        if given is not None:
            return given if given <= most else None
        if answer.mark:
            return answer.mark.points(task)
        return None if most and (answer.given or answer.fault) else 0.0

    def unmarked(self, grade: Grade) -> list[Exercise]:
        """The tasks of a graded hand-in that still need a mark."""
        return [task for task in self.lab.tasks if self.points(grade, task) is None]

    def total(self, grade: Grade) -> float | None:
        """The points so far, or None for a file that could not be graded."""
        return round(sum(self.points(grade, task) or 0 for task in self.lab.tasks), 9) if grade.answers else None

    def to_read(self, task: Exercise) -> list[Grade]:
        """The hand-ins that have an answer or a figure for a task."""
        return [grade for grade in self.counted if grade.answers[task.id].given or grade.answers[task.id].fault]

    @cached_property
    def repeated_ids(self) -> dict[str, list[Grade]]:
        """The hand-ins of each id that has more than one."""
        by_id = defaultdict(list)
        for grade in self.counted:
            by_id[grade.student].append(grade)
        return {student: grades for student, grades in by_id.items() if len(grades) > 1}

    def identical_essays(self, task: Exercise) -> list[list[Grade]]:
        """Each group of students who wrote the same words, whatever their capitals, spacing and punctuation."""
        if task.marked:
            return []
        by_words = defaultdict(list)
        for grade in self.counted:
            if words := grade.answers[task.id].wording:
                by_words[words].append(grade)
        return [group for group in by_words.values() if len({each.title for each in group}) > 1]

    def twins(self, grade: Grade, task: Exercise) -> list[Grade]:
        """The other students whose essay is identical to this one."""
        return [each for each in self._identical_to.get((grade, task.id), ()) if each.title != grade.title]

    @cached_property
    def _identical_to(self) -> dict[tuple[Grade, str], list[Grade]]:
        groups = ((task, group) for task in self.lab.tasks for group in self.identical_essays(task))
        return {(grade, task.id): group for task, group in groups for grade in group}

    def overview(self) -> Iterator[str]:
        """Phrases that count the hand-ins, and whatever needs the lecturer."""
        yield counted(len(self.counted), "hand-in")
        counts = {
            ("file not graded", "files not graded"): sum(not grade.answers for grade in self.grades),
            ("left out", "left out"): sum(bool(grade.answers) for grade in self.grades) - len(self.counted),
            ("answer to mark", "answers to mark"): sum(len(self.unmarked(grade)) for grade in self.counted),
            ("repeated id", "repeated ids"): len(self.repeated_ids),
            ("identical essay", "identical essays"): len(self._identical_to),
        }
        yield from (counted(count, *nouns) for nouns, count in counts.items() if count)


def is_open_ended(task: Exercise) -> bool:
    """Whether this is an essay whose points the lab leaves to the lecturer."""
    return not task.marked and not task.worth


def typed_points(text: str, most: float = MOST_POINTS) -> float | None:
    """Read points such as 2, 1.5, 1,5 or 3/2, or None from an empty text. Raises a ValueError for anything else."""
    if not text.strip():
        return None
    try:
        points = round(parse_number(plain(text).strip(), 1), 2)
    except ValueError:
        raise ValueError("Type the points as a number, such as 2 or 1.5.") from None
    if not 0 <= points <= most:
        raise ValueError(f"Give from 0 to {in_points(most)}.")
    return abs(points)  # never −0
