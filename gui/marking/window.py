"""The marking window: its commands, the class on show, and the way to the simulator and back."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from attractorlab.core.wording import number
from attractorlab.gui.controllers.answer_viewer import AnswerViewer
from attractorlab.gui.controllers.marker import Marker
from attractorlab.gui.controllers.marking_memory import last_sources
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.help.topics import explained_by
from attractorlab.gui.marking.commands import MarkingCommands
from attractorlab.gui.marking.pages import TITLES, ClassPages
from attractorlab.gui.marking.way_back import WayBack
from attractorlab.gui.widgets.busy import BusyBar
from attractorlab.gui.widgets.card import Card
from attractorlab.gui.widgets.exporting import complain
from attractorlab.gui.widgets.parts import (
    Notice,
    action,
    button,
    column,
    configured,
    described,
    label,
    panel,
    row,
    styled,
    tool,
)

_SIZE = QSize(1320, 760)
_WELCOME = (
    "Open the zip of submissions that Moodle or Canvas gives you, or a folder of hand-ins. You can also drop it here."
    "\n\nThe tasks that check themselves are marked at once. You then read the essays, and fill in the course "
    "system's gradebook."
)


class MarkingWindow(QMainWindow):
    def __init__(self, session: Session, main: QMainWindow) -> None:
        super().__init__(main, Qt.WindowType.Window)
        self.setObjectName("marking")
        self.setWindowTitle("Marking — Attractor Lab")
        self.setAcceptDrops(True)
        self._main, self.marker = main, Marker(self)
        self._viewer, self._commands = AnswerViewer(self.marker, session), MarkingCommands(self, self.marker)
        self._pages: ClassPages | None = None
        self._title = styled(described(label(wrap=True), "Lab being marked"), "heading")
        self._overview = described(label(wrap=True), "Overview")
        self._problem, self._saving_fault = described(Notice(), "Problem of marking"), described(Notice(), "Saving")
        self._choose_lab = styled(tool(self._commands.choose_lab), "primary")
        self._receipt = styled(described(label(wrap=True), "Saved"), "faint")
        self._welcome = self._welcome_card()
        self._body = column((self._welcome, 1))
        self.setCentralWidget(
            panel(
                column(
                    self._commands,
                    row((self._title, 1), (configured(self._overview, alignment=Qt.AlignmentFlag.AlignRight), 1)),
                    row((self._problem, 1), self._choose_lab),
                    self._saving_fault,
                    BusyBar(self.marker.worker),
                    (self._body, 1),
                    self._receipt,
                    margin=8,
                )
            )
        )
        self._way_back = WayBack(main, self._viewer, self.present)
        for place, title in enumerate(TITLES):
            self.addAction(action(self, title, partial(self._show_tab, place), f"Ctrl+{place + 1}"))
        self.addAction(action(self, "Close the marking window", self.close, "Ctrl+W"))
        self.marker.opened.connect(self._show_class)
        self.marker.changed.connect(self._sum_up)
        self.marker.status_changed.connect(self._show_status)
        self._viewer.simulating.connect(self._step_aside)
        self._viewer.failed.connect(partial(complain, self, "Open in the simulator"))
        self.resize(_SIZE.boundedTo(self.screen().availableSize() - QSize(8, 36)))
        self._show_status()
        explained_by(self, "marking")

    def _welcome_card(self) -> QWidget:
        heading, words = styled(label("Mark a lab"), "heading"), configured(label(_WELCOME, wrap=True), fixedWidth=440)
        opening = row(
            styled(button("Open a zip…", self._commands.open_zip.trigger), "primary"),
            button("Open a folder…", self._commands.open_folder.trigger),
            None,
        )
        parts = column(heading, words, opening)
        if sources := last_sources():
            parts.addLayout(row(button(f"Go on with {sources[0].name}", partial(self.marker.open, sources)), None))
        return Card(None, row(None, parts, None), None)

    def present(self, source: Path | None = None) -> None:
        """Come to the front, and grade the hand-ins of ``source`` if there is one."""
        self._way_back.hide()
        self._viewer.put_away()
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()
        if self._pages:
            self._pages.take_keyboard()
        if source:
            self.marker.open((source,))

    def _step_aside(self) -> None:
        """Some desktops keep this window above the main one, so where they overlap it has to go."""
        if self.frameGeometry().intersects(self._main.frameGeometry()):
            self.hide()
        self._main.raise_()
        self._main.activateWindow()

    def _show_class(self) -> None:
        self._viewer.forget()
        earlier, self._pages = self._pages, ClassPages(self.marker, self._viewer, self._pages)
        if earlier:
            earlier.hide()
            earlier.deleteLater()
        self._welcome.hide()
        self._body.addWidget(self._pages, 1)
        self._pages.show()
        self._pages.take_keyboard()

    def _show_tab(self, place: int) -> None:
        if self._pages:
            self._pages.setCurrentIndex(place)

    def _sum_up(self) -> None:
        if graded := self.marker.graded:
            marks, origin = graded.marks, graded.lab_file.name if graded.lab_file else "built in"
            self._title.setText(f"{marks.lab.title} ({origin}), out of {number(marks.worth)}")
            self._overview.setText(" · ".join(marks.overview()))
            self.setWindowTitle(f"{' + '.join(source.name for source in graded.sources)} — Marking — Attractor Lab")

    def _show_status(self) -> None:
        self._problem.say(self.marker.problem)
        self._choose_lab.setVisible(bool(self.marker.awaiting_lab))
        self._saving_fault.say(self.marker.saving_fault)
        self._receipt.setText(self.marker.receipt)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.marker.open(tuple(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()))
