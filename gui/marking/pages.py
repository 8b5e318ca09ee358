"""The three views of a class that has been graded."""

from PySide6.QtWidgets import QTabWidget

from attractorlab.core.labs.lab import Exercise
from attractorlab.core.marking.grades import Grade
from attractorlab.gui.controllers.answer_viewer import AnswerViewer
from attractorlab.gui.controllers.marker import Marker
from attractorlab.gui.marking.essays import EssaysPage
from attractorlab.gui.marking.students import StudentsPage
from attractorlab.gui.marking.tasks import TasksPage

TITLES = ("Students", "Tasks", "Essays")


class ClassPages(QTabWidget):
    """Made afresh after each grading, since the lab decides their columns."""

    def __init__(self, marker: Marker, viewer: AnswerViewer, earlier: "ClassPages | None") -> None:
        """It opens on the tab and the question that ``earlier`` showed."""
        super().__init__()
        self.setObjectName("pages")
        students, self._essays = StudentsPage(marker, viewer), EssaysPage(marker, viewer)
        for title, page in zip(TITLES, (students, TasksPage(marker), self._essays), strict=True):
            self.addTab(page, title)
        self._essays.begin(task=earlier._essays.task.id if earlier else "")
        self.setCurrentIndex(earlier.currentIndex() if earlier else 0)
        students.hand_in.reading.connect(self._read)
        self.currentChanged.connect(self.take_keyboard)

    def take_keyboard(self) -> None:
        """On the page of essays, typing gives points at once."""
        if self.currentWidget() is self._essays:
            self._essays.take_keyboard()

    def _read(self, grade: Grade, task: Exercise) -> None:
        self.setCurrentWidget(self._essays)
        self._essays.begin(grade, task.id)
