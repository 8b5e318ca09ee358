"""Web pages among the hand-ins. Some students send their report, which cannot be marked."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from attractorlab.core.labs.report import report_heading
from attractorlab.core.marking.grades import Grade
from attractorlab.core.marking.senders import sender_of
from attractorlab.core.marking.submissions import Submission

_ASK = "Ask for the file that Hand in saves."
_FEEDBACK_PAGE = b'content="Attractor Lab feedback"'


def reported_titles(submissions: Sequence[Submission]) -> set[str]:
    """The titles of the labs on which there is a report."""
    return {heading.lab_title for _, page in _pages(submissions) if (heading := report_heading(page))}


def lone_pages(submissions: Sequence[Submission], grades: Sequence[Grade]) -> Iterator[Grade]:
    """A row for each report whose student has no hand-in, and for any other page that was sent alone."""
    students, origins = {grade.student for grade in grades if grade.answers}, {_origin(each.file) for each in grades}
    for name, page in _pages(submissions):
        heading = report_heading(page)
        if heading and heading.student not in students:
            yield Grade(name, heading.student, problems=[f"It is a report, and this student has no hand-in. {_ASK}"])
        elif not heading and _origin(name) not in origins:
            yield Grade(name, problems=[f"It is a web page, such as a report, with no hand-in beside it. {_ASK}"])


def _pages(submissions: Sequence[Submission]) -> Iterator[tuple[str, bytes]]:
    """The name and the content of each, without the lecturer's own pages of feedback."""
    for submission in (each for each in submissions if each.is_page):
        try:
            page = submission.read()
        except (ValueError, OSError):
            page = b""
        if _FEEDBACK_PAGE not in page:
            yield submission.name, page


def _origin(file: str) -> str | PurePosixPath:
    sender = sender_of(file)
    return sender.number if sender else PurePosixPath(file).parent
