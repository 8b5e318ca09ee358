"""Lays the lab sheet out: the choice of lab, id and task, the task itself, and handing in."""

from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QDockWidget, QLineEdit, QWidget

from attractorlab.core.labs.journal import Entry
from attractorlab.core.labs.reading import built_in_labs
from attractorlab.core.labs.variants import LONGEST_ID
from attractorlab.core.wording import counted
from attractorlab.gui.controllers.lab_work import LabWork
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.labs.handing_in import HandingIn
from attractorlab.gui.labs.prose_label import ProseLabel
from attractorlab.gui.labs.task_view import TaskView
from attractorlab.gui.widgets.busy import BusyBar
from attractorlab.gui.widgets.exporting import ask_which
from attractorlab.gui.widgets.parts import (
    Notice,
    action,
    button,
    column,
    combo,
    described,
    enable,
    label,
    let_shrink,
    offer,
    row,
    scrolling,
    styled,
    tool,
)

_WIDTH, _NARROWEST = 290, 240
"""The sheet gives way to a page that needs the room."""
_WELCOME = (
    "Choose a lab, or open your lecturer's file, and type your student id. The id gives you your own numbers.\n\n"
    "Your answers are saved with the workspace (File > Save). "
    "Wrong tries cost no points. Your lecturer sees your first answer and the number of tries."
)


def _sign(entry: Entry) -> str:
    if entry.right is None:
        return "✎ " if entry.answer.given else ""
    return "✓ " if entry.right else "✗ "


class _Sheet(QWidget):
    def __init__(self, session: Session, work: LabWork) -> None:
        super().__init__()
        self._work = work
        self._labs, self._tasks = combo("Lab", {}, self._choose_lab), combo("Task", {}, work.show_task)
        for box in (self._labs, self._tasks):
            let_shrink(box)
        self._student = described(QLineEdit(maxLength=LONGEST_ID), "Student id", "Each id has its own answers")
        self._student.editingFinished.connect(lambda: work.set_student(self._student.text()))
        self._back = action(self, "‹", partial(self._move, -1), tip="Previous task")
        self._next = action(self, "Next ›", partial(self._move, 1), tip="Next task")
        self._notice, self._about = Notice(), ProseLabel("About this lab")
        self._start = button("Start", self._begin, "Go to the first task")
        self._view: TaskView | None = None
        self._shown_student = ""
        self._source = styled(described(label(wrap=True), "Lab's file"), "faint")
        marking = partial(session.requests.marking.emit, None)
        self._mark = button("Mark hand-ins…", marking, "For the lecturer: open the marking window")
        self._body = column(self._notice, self._about, self._start, None, self._source, self._mark)
        self._scroll = scrolling(self._body)
        browse = tool(action(self, "Open…", self._browse, tip="Open a lab file from any folder"))
        self.setLayout(
            column(
                row((self._labs, 1), browse),
                row("Student id", (self._student, 1)),
                row(tool(self._back), (self._tasks, 1), tool(self._next)),
                (self._scroll, 1),
                BusyBar(work.worker),
                HandingIn(work),
                margin=5,
            )
        )
        self.setMinimumWidth(_NARROWEST)
        self._said = ("", "")
        work.changed.connect(self._refresh)
        self._refresh()

    def sizeHint(self) -> QSize:
        return QSize(_WIDTH, 400)

    def _choose_lab(self, name: str) -> None:
        if name:
            self._work.choose_lab(name)
            if not self._work.journal.student:
                self._student.setFocus()

    def _browse(self) -> None:
        ask_which(self, "Open a lab", "Labs (*.toml)", lambda paths: self._work.open_lab(paths[0]))

    def _begin(self) -> None:
        self._work.set_student(self._student.text())
        if self._work.variant:
            self._move(1)
        else:
            self._notice.say(self._work.problem or "Type your student id first.")
            self._student.setFocus()

    def _move(self, by: int) -> None:
        self._work.show_task(self._tasks.itemData(self._tasks.currentIndex() + by))

    def _refresh(self) -> None:
        work, journal, lab = self._work, self._work.journal, self._work.lab
        titles = {name: name for name in journal.labs} | {name: each.title for name, each in built_in_labs().items()}
        offer(self._labs, titles | {lab.id: lab.title} if lab else {"": "Choose a lab"} | titles, lab.id if lab else "")
        if journal.student != self._shown_student:
            self._shown_student = journal.student
            self._student.setText(journal.student)
        self._list_tasks()
        self._notice.say(work.problem)
        if lab:
            length = f"{counted(len(lab.tasks), 'task')}, about {counted(lab.minutes, 'minute')}."
            self._about.say(f"{lab.about.strip()}\n\n{length}".strip(), rich=lab.rich)
        else:
            self._about.say(_WELCOME, rich=False)
        self._about.setVisible(work.task is None)
        self._start.setVisible(lab is not None and work.task is None)
        self._mark.setVisible(work.task is None)
        self._show_source()
        self._show_page()

    def _show_source(self) -> None:
        work, path = self._work, self._work.file.path
        text = ""
        if path and work.follows_file:
            if work.file.saves and not work.problem:
                text = f"Read {path.name} again after it was saved ({counted(work.file.saves, 'time')})."
            elif work.task is None or work.problem:
                text = f"{path.name} is read again whenever it is saved."
        self._source.setText(text)
        self._source.setVisible(bool(text))

    def _list_tasks(self) -> None:
        variant, sheet = self._work.variant, self._work.journal.sheet
        tasks = enumerate(variant.lab.tasks if variant else (), 1)
        titles = {task.id: f"{_sign(sheet.entry(task.id))}{place}. {task.title}" for place, task in tasks}
        offer(self._tasks, {"": "Introduction", **titles}, sheet.task)
        self._tasks.view().setMinimumWidth(self._tasks.view().sizeHintForColumn(0) + 20)
        self._tasks.setEnabled(bool(titles))
        enable(self._back, "This is the start" if self._tasks.currentIndex() == 0 else "")
        enable(self._next, "There is no next task" if self._tasks.currentIndex() == len(titles) else "")

    def _show_page(self) -> None:
        page = self._work.page
        if self._view and self._view.page is not page:
            self._view.hide()
            self._view.deleteLater()
            self._view = None
        if page is None:
            return
        if self._view is None:
            self._view = TaskView(self._work, page)
            self._body.insertWidget(self._body.indexOf(self._start) + 1, self._view)
            self._view.show()
            self._view.field.setFocus()
            self._scroll.verticalScrollBar().setValue(0)
        else:
            self._view.refresh()
            for box, before in zip((self._view.feedback, self._view.hints), self._said, strict=True):
                if box.text() and box.text() != before:  # once the layout has made room for it
                    QTimer.singleShot(50, box, partial(self._scroll.ensureWidgetVisible, box, 0, 8))
        self._said = self._view.feedback.text(), self._view.hints.text()


class LabDock(QDockWidget):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__("Lab sheet", window)
        self.setObjectName("lab sheet")
        self.setAllowedAreas(Qt.DockWidgetArea.LeftDockWidgetArea | Qt.DockWidgetArea.RightDockWidgetArea)
        self.work = LabWork(session, self)
        self.setWidget(_Sheet(session, self.work))
