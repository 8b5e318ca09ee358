"""Marks every hand-in afresh, against the lecturer's own copy of a lab."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec

from attractorlab.core.labs.checking import LONGEST_ANSWER, Answer, Mark, mark
from attractorlab.core.labs.hand_in import HandIn, parse_hand_in
from attractorlab.core.labs.journal import Attachment, Attempts
from attractorlab.core.labs.lab import Exercise, Lab
from attractorlab.core.labs.reading import built_in_labs
from attractorlab.core.labs.variants import Variant, student_id
from attractorlab.core.marking.grades import OTHER_EDITION, Grade, GradedAnswer
from attractorlab.core.marking.stray_pages import lone_pages, reported_titles
from attractorlab.core.marking.submissions import Submission, submissions_in
from attractorlab.core.marking.time_limit import Watchdog
from attractorlab.core.progress import report

MOST_SECONDS = 60.0
"""For one answer. Its size is bounded already, so this only stops a slow rule on unlearnable memories."""


class UnknownLab(ValueError):
    """There is no lab to mark the hand-ins against, until the lecturer names its file."""


def usual_lab_id(submissions: Sequence[Submission]) -> str:
    """The id of the lab that most of the hand-ins name. Raises UnknownLab if none can be read."""
    named = Counter[str]()
    for done, submission in enumerate(submissions):
        report("Reading the hand-ins", done / len(submissions))
        with suppress(ValueError, OSError):
            if not submission.is_page:
                named[parse_hand_in(submission.read()).lab] += 1
    if not named:
        titles = reported_titles(submissions)
        named.update(name for name, lab in built_in_labs().items() if lab.title in titles)
    if not named:
        raise UnknownLab("None of the files is a readable hand-in. With the lab's file, each gets a row that says why.")
    return named.most_common(1)[0][0]


def built_in_lab(name: str) -> Lab:
    """The built-in lab of this id. Raises UnknownLab if there is none."""
    if name not in built_in_labs():
        raise UnknownLab(f"The hand-ins are for the lab {name!r}, which is not built in.")
    return built_in_labs()[name]


def grade_all(submissions: Sequence[Submission], lab: Lab) -> list[Grade]:
    """A row for each hand-in, and for each file that was sent in place of one. A fault costs only its own row."""
    if lab.is_lesson:
        raise UnknownLab(f"“{lab.title}” is a lesson, which has no marks.")
    files, grades = [each for each in submissions if not each.is_page], list[Grade]()
    with Watchdog() as watchdog:
        for done, submission in enumerate(files):
            report(f"Grading {done + 1:,} of {len(files):,}", done / len(files))
            grades.append(Grade(submission.name, source=submission.source))
            try:
                _grade(grades[-1], submission.read(), lab, watchdog)
            except ValueError as error:
                grades[-1].problems.append(str(error))
            except OSError as error:
                grades[-1].problems.append(f"It cannot be read: {error.strerror}.")
    grades = _without_second_downloads(grades)
    return [*grades, *lone_pages(submissions, grades)]


def hand_in_of(grade: Grade, submissions: Sequence[Submission]) -> HandIn:
    """Read a graded hand-in again, for its figures. Raises a ValueError if the file is no longer the same."""
    for submission in submissions:
        if submission.name == grade.file and _digest(data := submission.read()) == grade.digest:
            return parse_hand_in(data)
    raise ValueError(f"{grade.file} has changed since it was graded. Grade the hand-ins again.")


def attached_figures(sources: Sequence[Path], grade: Grade, task: str) -> tuple[Attachment, ...]:
    """Fetch one answer's figures from the folders and zips that were graded."""
    with submissions_in(sources) as submissions:
        return hand_in_of(grade, submissions).figures_of(task)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def _without_second_downloads(grades: list[Grade]) -> list[Grade]:
    """The same file from the same sender is one hand-in, however many zips it came in."""
    return list({grade.key if grade.digest else id(grade): grade for grade in grades}.values())


def _grade(grade: Grade, data: bytes, lab: Lab, watchdog: Watchdog) -> None:
    grade.digest = _digest(data)
    hand_in = parse_hand_in(data)
    grade.student = student_id(hand_in.student)
    if hand_in.lab != lab.id:
        raise ValueError(f"It is for the lab {hand_in.lab!r}, not {lab.id!r}.")
    if hand_in.fingerprint != lab.fingerprint:
        grade.problems.append(OTHER_EDITION)
    check = partial(_checked, Variant(lab, grade.student), watchdog)
    for task in lab.tasks:
        try:
            grade.answers[task.id] = _graded_answer(hand_in, task, partial(check, task), grade.problems)
        except ValueError as error:
            grade.answers[task.id] = GradedAnswer(digest=grade.digest, fault=str(error))
            grade.problems.append(f"{task.id}: {error}")


def _graded_answer(
    hand_in: HandIn, task: Exercise, check: Callable[[Answer], Mark], problems: list[str]
) -> GradedAnswer:
    answer, figures = hand_in.answer(task.id), tuple[Attachment, ...]()
    try:
        figures = hand_in.figures_of(task.id)
    except ValueError as error:
        problems.append(f"{task.id}: {error}")
    answer = Answer(built=answer.built) if task.build else Answer(answer.text)
    digest = _digest(msgspec.json.encode([answer.text.split(), answer.built, [each.png for each in figures]]))
    if not task.marked:
        return GradedAnswer(Answer(answer.text.strip()[:LONGEST_ANSWER]), len(figures), digest)
    result = check(answer)
    graded = GradedAnswer(_to_show(answer, result), len(figures), digest, result)
    if attempts := hand_in.attempts_at(task.id):
        with suppress(ValueError):  # the first answer earns nothing, so it may cost nothing
            first = result if attempts.first == answer else check(attempts.first)
            shown = Attempts(_to_show(attempts.first, first), attempts.tries, attempts.solved)
            return replace(graded, attempts=shown, first_mark=first)
    return graded


def _to_show(answer: Answer, result: Mark) -> Answer:
    """Only the check bounds an answer's size, so one that it refused is cut short."""
    if answer.built and not result.understood and len(msgspec.json.encode(answer.built)) > LONGEST_ANSWER:
        return Answer("A construction that is too large to show.")
    return Answer(answer.text[:LONGEST_ANSWER], answer.built)


def _checked(variant: Variant, watchdog: Watchdog, task: Exercise, answer: Answer) -> Mark:
    if not answer.given:
        return Mark(False, "There is no answer.", understood=False)
    with watchdog.limit(MOST_SECONDS):
        return mark(variant, task, answer)
