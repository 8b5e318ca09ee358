"""Fetches what the marking window shows of one answer, and puts a student's net into the simulator."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QBuffer, QByteArray, QObject, QSize, Qt, Signal
from PySide6.QtGui import QImage, QImageReader

from attractorlab.core.labs.checking import Answer
from attractorlab.core.labs.lab import Exercise
from attractorlab.core.labs.pages import Page
from attractorlab.core.labs.variants import Variant
from attractorlab.core.marking.grades import Grade
from attractorlab.core.marking.grading import attached_figures
from attractorlab.core.marking.viewing import page_as_answered, question_for
from attractorlab.gui.controllers.marker import GradedClass, Marker
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.controllers.worker import Worker

_MOST_PIXELS = 2**25
_LARGEST_KEPT = QSize(2400, 1600)


@dataclass(frozen=True)
class Exhibit:
    question: str
    figures: list[tuple[str, QImage]]
    """Each with its caption. The image is null if it cannot be drawn."""
    fault: str = ""


def _image(png: bytes) -> QImage:
    buffer = QBuffer()
    buffer.setData(QByteArray(png))
    reader = QImageReader(buffer, QByteArray(b"png"))
    size = reader.size()
    image = reader.read() if size.width() * size.height() <= _MOST_PIXELS else QImage()
    if image.size().boundedTo(_LARGEST_KEPT) == image.size():
        return image
    return image.scaled(_LARGEST_KEPT, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)


def _exhibit(graded: GradedClass, grade: Grade, task: Exercise) -> Exhibit:
    question = question_for(Variant(graded.marks.lab, grade.student), task)
    try:
        figures = attached_figures(graded.sources, grade, task.id) if grade.answers[task.id].figures else ()
    except (ValueError, OSError) as error:
        return Exhibit(question, [], f"The figures cannot be shown. {error}")
    return Exhibit(question, [(figure.caption, _image(figure.png)) for figure in figures])


class AnswerViewer(QObject):
    simulating = Signal()
    """A student's net has been put into the main window."""
    on_show_changed = Signal()
    failed = Signal(object)

    def __init__(self, marker: Marker, session: Session) -> None:
        super().__init__(marker)
        self._marker, self._session = marker, session
        self._fetcher, self._builder = Worker(self), Worker(self)
        self._showing: str | None = None
        self._words = ""
        self._before = ""
        """The key of the net that was on show before the first of the students'."""
        session.document.changed.connect(self.on_show_changed)

    @property
    def on_show(self) -> str:
        """Whose net the main window shows, if it is a student's."""
        return self._words if self._session.document.desk.showing == self._showing else ""

    def fetch(self, grade: Grade, task: Exercise, done: Callable[[Exhibit], None]) -> None:
        """Get an answer's question and figures. A later call takes the place of this one."""
        assert self._marker.graded is not None
        self._fetcher.start(partial(_exhibit, self._marker.graded, grade, task), done)

    def forget(self) -> None:
        """Drop whatever is being fetched."""
        self._fetcher.cancel()

    def simulate(self, grade: Grade, task: Exercise, answer: Answer) -> None:
        """Show the task's net, with the student's construction, beside the lecturer's own."""

        def show(page: Page) -> None:
            document = self._session.document
            if document.desk.showing != self._showing:
                self._before = document.desk.showing
            self._showing = page.scene_key
            self._words = f"“{task.title}”, from the hand-in of {grade.title}. Your own net is kept apart."
            document.show_side(f"Open the hand-in of {grade.student}", page.scene_key, page.scene)
            self._session.go_to_task(page)
            self.simulating.emit()

        work = partial(page_as_answered, self._marker.marks.lab, grade.student, task, answer)
        self._builder.start(work, show, self.failed.emit)

    def put_away(self) -> None:
        """Go back to the net that was on show, if the student's still is."""
        document = self._session.document
        if document.desk.showing == self._showing:
            document.show_side("Put the hand-in away", self._before if self._before in document.desk.side else "")
