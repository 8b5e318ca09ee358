"""Walks through a lesson. Each step's net is a side scene, so the user's own stays as it is."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from attractorlab.core.labs.lab import Lab
from attractorlab.core.labs.pages import Page, page_of
from attractorlab.core.labs.prose import formula_svg
from attractorlab.core.labs.reading import built_in_lesson
from attractorlab.core.labs.trial import read_and_try
from attractorlab.core.labs.variants import Variant
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.controllers.worker import Worker

_AUDIENCE = "lesson"
"""Stands for the student id, so that everyone sees the same draws."""


class Guide(QObject):
    changed = Signal()
    failed = Signal(object)

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._worker = session, Worker(self)
        self.lesson, self.place = built_in_lesson(), 0
        self.page: Page | None = None
        self._scene_keys = set[str]()

    def take_up(self, lesson: Lab) -> None:
        """Make this the lesson, at its first step. ``go_to`` then shows it."""
        self.lesson, self.place = lesson, 0

    def read(self, path: Path) -> None:
        """Begin the lesson in this file."""

        def lesson() -> Lab:
            if not (lab := read_and_try(path)).is_lesson:
                raise ValueError(f"{path.name} is a lab with marks. Open it on the lab sheet.")
            return lab

        self._worker.start(lesson, self._session.requests.lesson.emit, self.failed.emit)

    def go_to(self, place: int, *, afresh: bool = False) -> None:
        """Show that step, if the lesson has it. Changes to its net are kept, unless it is to start ``afresh``."""
        if 0 <= place < len(self.lesson.tasks):
            self.place, lesson = place, self.lesson

            def prepare() -> Page:
                formula_svg("x", 12, "black")  # the typesetter loads here, and not on the UI thread
                return page_of(Variant(lesson, _AUDIENCE), lesson.tasks[place])

            self._worker.start(prepare, lambda page: self._show(page, afresh), self.failed.emit)

    def leave(self) -> None:
        """Go back to the user's own net."""
        self._worker.cancel()
        if self._session.document.desk.showing in self._scene_keys:
            self._session.document.show_side("Leave the lesson", "")
        self._session.requests.view.emit([])

    def _show(self, page: Page, afresh: bool) -> None:
        self.page, session, task = page, self._session, page.task
        if page.scene is not None:
            self._scene_keys.add(page.scene_key)
            kept = session.document.has_changed_side(page.scene_key) and not afresh
            session.document.show_side(f"Show “{task.title}”", page.scene_key, None if kept else page.scene)
            session.player.select(None)
            session.player.go_to(task.step)
        session.requests.page.emit(task.page)
        session.requests.preparation.emit(page.destination)
        session.requests.view.emit([task.page, *task.view])
        self.changed.emit()
