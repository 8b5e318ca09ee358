"""The lab work of one window. All of it lives in the document's notebook, and so is saved with the workspace."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from attractorlab.core.labs.checking import Answer, Mark
from attractorlab.core.labs.journal import MOST_FIGURES, SECTION, Attachment, Entry, Journal, read_journal
from attractorlab.core.labs.lab import Exercise, Lab
from attractorlab.core.labs.pages import Page, checked, page_of
from attractorlab.core.labs.reading import built_in_labs, parse_lab
from attractorlab.core.labs.trial import read_and_try
from attractorlab.core.labs.variants import Variant, student_id
from attractorlab.gui.controllers.errands import run_errand
from attractorlab.gui.controllers.file_watcher import FileWatcher
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.controllers.worker import Worker


class LabWork(QObject):
    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.worker, self._reader = Worker(self), Worker(self)
        self.journal = Journal()
        self.lab: Lab | None = None
        self.variant: Variant | None = None
        self.page: Page | None = None
        """Of the task on show, once its scene has been drawn."""
        self.problem = ""
        """With the lab, the id or the saved work."""
        self.remark = ""
        """On the last check, where it left the saved answer as it was."""
        self.figures_awaited = 0
        """How many attachments are still being drawn."""
        self.file = FileWatcher(self)
        """Of the lab that was last opened. Its author sees each save at once."""
        self.file.saved.connect(self._reload)
        self._lab_in_file = ""
        self._section: object = None
        """The notebook's section as it was last read or written here."""
        self._desk_was: tuple[str, bool] | None = None
        session.document.notebook_changed.connect(self._follow_notebook)
        session.document.changed.connect(self._follow_desk)
        self._follow_notebook()

    @property
    def task(self) -> Exercise | None:
        """The one on show, or None on the introduction."""
        tasks = self.variant.lab.tasks if self.variant else ()
        return next((task for task in tasks if task.id == self.journal.sheet.task), None)

    @property
    def entry(self) -> Entry:
        """The work on the task on show."""
        return self.journal.sheet.entry(self.journal.sheet.task)

    @property
    def is_set_up(self) -> bool:
        """Whether the window shows this task's scene."""
        return self.page is not None and self._session.document.desk.showing == self.page.scene_key

    @property
    def awaits_prediction(self) -> bool:
        """Whether the task asks for a prediction, and none has been checked."""
        return self.page is not None and self.page.task.kind == "predict" and not self.entry.checks

    @property
    def awaits_set_up(self) -> bool:
        """Whether the task is to be done in the window, which shows some other net."""
        page = self.page
        if page is None or page.scene is None or page.task.kind not in ("build", "measure"):
            return False
        return not (self.entry.right or self.is_set_up or self._session.scene.has_run_of(page.scene))

    @property
    def has_altered_scene(self) -> bool:
        """Whether the student has made changes to this task's net, which the workspace keeps."""
        page = self.page
        if page is None or page.scene is None or page.task.kind == "predict":
            return False
        kept = self._session.document.desk.side.get(page.scene_key)
        return kept is not None and not kept.has_run_of(page.scene)

    @property
    def follows_file(self) -> bool:
        """Whether the lab on show is the one whose file is being watched."""
        return self.file.path is not None and self.journal.lab == self._lab_in_file

    def _follow_desk(self) -> None:
        before, self._desk_was = self._desk_was, (self._session.document.desk.showing, self.has_altered_scene)
        if before != self._desk_was:
            self.changed.emit()

    def _follow_notebook(self) -> None:
        notebook = self._session.document.notebook
        if notebook.get(SECTION) is self._section:
            return
        self._section, self.problem = notebook.get(SECTION), ""
        try:
            self.journal = read_journal(notebook)
        except ValueError as error:
            self.journal, self.problem = Journal(unread=(self._section,)), f"{error} It stays in the file as it is."
        self._open_sheet()

    def _save(self, journal: Journal) -> None:
        self.journal, self._section = journal, journal.section()
        self._session.document.set_section(SECTION, self._section)

    def _switch(self, journal: Journal) -> None:
        self.problem = ""
        self._save(journal)
        self._open_sheet()

    def _open_sheet(self) -> None:
        journal, self.lab, self.variant = self.journal, None, None
        try:
            self.lab = parse_lab(journal.labs.get(journal.lab, "")) if journal.lab else None
            self.variant = Variant(self.lab, journal.student) if self.lab and journal.student else None
        except ValueError as error:
            self.problem = (
                f"The workspace's copy of the lab is damaged. Open its file again: your answers are kept. {error}"
            )
        self._load_page()

    def _load_page(self, *, with_its_scene: bool = False) -> None:
        was_set_up = self.is_set_up
        untouched = self._session.scene if was_set_up and not self.has_altered_scene else None

        def show(page: Page) -> None:
            self.page, document = page, self._session.document
            if self.is_set_up and document.scene is untouched and self.has_altered_scene:  # so the lab was edited
                document.show_side(f"Set up “{page.task.title}”", page.scene_key, page.scene)
            elif with_its_scene and page.scene_key in document.desk.side:
                document.show_side(f"Go back to “{page.task.title}”", page.scene_key)
            elif with_its_scene and was_set_up and self.awaits_prediction:
                document.show_side("Put the last task's net away", "")  # its working might give the answer away
            self.changed.emit()

        self.page, self.remark = None, ""
        self.worker.cancel()
        if self.variant and self.task:
            self.worker.start(partial(page_of, self.variant, self.task), show, self._fail)
        self.changed.emit()

    def _fail(self, error: ValueError) -> None:
        self.problem = str(error)
        self.changed.emit()

    def choose_lab(self, name: str) -> None:
        """The workspace's own copy comes before a built-in lab of that id, since the answers belong to it."""
        kept = name in self.journal.labs
        self._switch(replace(self.journal, lab=name) if kept else self.journal.with_lab(built_in_labs()[name]))

    def open_lab(self, path: Path) -> None:
        """Read a lab's file, and read it again whenever it is saved. If it has a fault, the open lab stays."""

        def take(lab: Lab) -> None:
            if lab.is_lesson:
                self._session.requests.lesson.emit(lab)
            else:
                self._lab_in_file = lab.id
                self._switch(self.journal.with_lab(lab))

        self.file.watch(path)
        self._lab_in_file = self.journal.lab  # so that a file with a fault is read again once it is mended
        self._reader.start(lambda: read_and_try(path), take, self._fail)

    def _reload(self, path: Path) -> None:
        if self.follows_file:
            self.open_lab(path)

    def set_student(self, typed: str) -> None:
        """Go over to the sheet of this id."""
        try:
            student = student_id(typed) if typed.strip() else ""
        except ValueError as error:
            self._fail(error)
            return
        if student != self.journal.student:
            self._switch(replace(self.journal, student=student))

    def show_task(self, task: str) -> None:
        """Go to the task with this id, or with an empty one to the introduction."""
        self.problem = ""
        self._save(self.journal.with_sheet(replace(self.journal.sheet, task=task)))
        self._load_page(with_its_scene=True)

    def _record(self, **changes: Any) -> None:
        self._save(self.journal.with_entry(self.journal.sheet.task, **changes))
        self.changed.emit()

    def set_text(self, text: str) -> None:
        """Take a typed or chosen answer, which is then unchecked."""
        if self.page and text != self.entry.answer.text:
            self.worker.cancel()
            self.remark = ""
            self._record(answer=Answer(text), right=None, feedback="", part=0.0)

    def take_hint(self) -> None:
        self._record(hints=self.entry.hints + 1)

    def set_figures(self, figures: tuple[Attachment, ...]) -> None:
        self._record(figures=figures)

    def attach(self, caption: str, draw: Callable[[], bytes], failed: Callable[[ValueError], None]) -> None:
        """Add a PNG to the present task's figures once it is drawn, even if the student has moved on by then."""
        sheet = self.journal.sheet

        def add(png: bytes) -> None:
            now = self.journal.sheet
            if (now.lab, now.student) == (sheet.lab, sheet.student):
                figures = (*now.entry(sheet.task).figures, Attachment(caption, png))[-MOST_FIGURES:]
                self._save(self.journal.with_entry(sheet.task, figures=figures))
            self._await_figures(-1)

        def fail(error: ValueError) -> None:
            self._await_figures(-1)
            failed(error)

        run_errand(self, draw, add, fail)
        self._await_figures(1)

    def _await_figures(self, more: int) -> None:
        self.figures_awaited += more
        self.changed.emit()

    def set_up(self, *, afresh: bool = False, as_answered: bool = False) -> None:
        """Show the task's scene and prepare its page. The student's changes stay, unless either keyword is given."""
        assert self.page is not None
        session, task, scene = self._session, self.page.task, self.page.scene
        if scene is not None:
            try:
                scene = self.entry.answer.in_scene(scene, task) if as_answered else scene
            except ValueError as error:
                self._fail(error)
                return
            keeps = self.has_altered_scene and not (afresh or as_answered)
            session.document.show_side(f"Set up “{task.title}”", self.page.scene_key, None if keeps else scene)
        session.go_to_task(self.page)
        if scene is not None and task.kind == "predict" and task.page == "Recall":
            session.player.play()
        self.changed.emit()

    def check(self) -> None:
        """Mark the typed answer, or in a build task the net on show."""
        if self.variant and self.page:
            work = partial(checked, self.variant, self.page, self.entry.answer, self._session.scene)
            self.worker.start(work, lambda result: self._take_mark(*result), self._fail)

    def _take_mark(self, answer: Answer, result: Mark) -> None:
        entry, self.remark = self.entry, ""
        attempts = entry.attempts_with(answer, result) if result.understood else entry.attempts
        if not result.right and (entry.right or entry.part > result.part):
            self.remark = f"{result.feedback} Your earlier {'right' if entry.right else 'and better'} answer is kept."
            self._record(attempts=attempts)
        elif result.understood:
            outcome = {"right": result.right, "feedback": result.feedback, "part": result.part}
            self._record(answer=answer, checks=entry.checks + 1, attempts=attempts, **outcome)
        else:
            self.remark = result.feedback
            self.changed.emit()
