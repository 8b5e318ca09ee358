"""A class's marks as a plain table, with a row for each file."""

from attractorlab.core.labs.lab import Exercise
from attractorlab.core.marking.cautions import problems_of
from attractorlab.core.marking.class_marks import ClassMarks
from attractorlab.core.marking.grades import Grade
from attractorlab.core.wording import counted


def grade_table(marks: ClassMarks) -> tuple[list[str], list[list[object]]]:
    """The header and the rows. A cell is empty, not 0, where nothing could be marked.

    A task on which the lecturer has remarked gets more columns at the end, so that the others keep their places.
    """
    tasks = marks.lab.tasks
    checked, essays = [task for task in tasks if task.marked], [task for task in tasks if not task.marked]
    remarks = {task.id: [marks.remark(grade, task) for grade in marks.counted] for task in tasks}
    scored = [task for task in essays if any(each.points is not None for each in remarks[task.id])]
    commented = [task for task in tasks if any(each.comment for each in remarks[task.id])]

    def row(grade: Grade) -> list[object]:
        is_graded = bool(grade.answers)
        return [
            grade.student,
            *(_tidy(marks.points(grade, task)) if is_graded else None for task in checked),
            _tidy(marks.total(grade)),
            *(_essay(grade, task) if is_graded else None for task in essays),
            grade.file,
            " ".join(problems_of(marks, grade)),
            *(_tidy(marks.points(grade, task)) if is_graded else None for task in scored),
            *(marks.remark(grade, task).comment if is_graded else None for task in commented),
        ]

    header = ["student", *(task.id for task in checked), "total", *(task.id for task in essays), "file", "problem"]
    header += [f"{task.id} points" for task in scored] + [f"{task.id} comment" for task in commented]
    return header, [row(grade) for grade in marks.grades]


def _tidy(points: float | None) -> float | None:
    return int(points) if points is not None and float(points).is_integer() else points


def _essay(grade: Grade, task: Exercise) -> str:
    essay = grade.answers[task.id]
    attached = f" [{counted(essay.figures, 'figure')} attached]" if essay.figures else ""
    return f"{essay.answer.text}{attached}".strip()
