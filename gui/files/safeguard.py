"""Every way of leaving work or of writing over it, each with the question that must come first."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMainWindow, QMessageBox

from attractorlab.core.files import SUFFIX
from attractorlab.core.scene.scene import Scene
from attractorlab.core.scene.workspace import Desk, Workspace
from attractorlab.core.wording import counted
from attractorlab.gui.controllers.autosave import discard_redundant_orphans, orphans
from attractorlab.gui.controllers.document import Home
from attractorlab.gui.controllers.filing import Filing
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.exporting import ask_where

_Button = QMessageBox.StandardButton
Then = Callable[[], object]


class Safeguard(QObject):
    def __init__(self, window: QMainWindow, session: Session, filing: Filing) -> None:
        super().__init__(window)
        self._window, self._session, self._document, self._filing = window, session, session.document, filing
        self._let_go = False
        filing.conflicted.connect(self._ask_about_conflict)

    def _ask(self, title: str, text: str, answers: dict[_Button, Then]) -> QMessageBox:
        box = QMessageBox(
            QMessageBox.Icon.Question, title, text, parent=self._window, textFormat=Qt.TextFormat.PlainText
        )
        for standard, answer in answers.items():
            box.addButton(standard).clicked.connect(lambda _=False, answer=answer: answer())
        box.addButton(_Button.Cancel)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.open()
        return box

    def _once_safe(self, then: Then, at_risk: Callable[[], bool] | None = None) -> None:
        """Call ``then`` when the work is saved, or the user has chosen to discard it."""
        document, again = self._document, partial(self._once_safe, then, at_risk)

        def after_wrapping_up(call: Then) -> None:
            document.wrap_up.emit()
            call()

        if self._filing.when_written(again):
            return
        if not (at_risk() if at_risk else document.unsaved):
            then()
            return
        name = self._filing.path.name if self._filing.path else "this work"
        answers: dict[_Button, Then] = {
            _Button.Save: partial(after_wrapping_up, partial(self.save, again)),
            _Button.Discard: partial(after_wrapping_up, then),
        }
        self._ask("Unsaved work", f"Save the changes to {name} first?", answers)

    def save(self, then: Then | None = None) -> None:
        """To the work's own file, or else to one that the user names."""
        if self._filing.path:
            self._filing.save(self._filing.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then | None = None, name: Path | None = None) -> None:
        """The dialog itself asks before it takes a file that exists."""
        suggested = str(name or self._filing.path or f"untitled{SUFFIX}")
        save = partial(self._filing.save, then=then, overwrite=True)
        ask_where(self._window, "Save as", suggested, {SUFFIX[1:]: "Workspace"}, save)

    def _ask_about_conflict(self, path: Path, then: Then | None) -> None:
        copies = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
        box = self._ask(
            "The file has changed",
            f"{path.name} has changed since this window opened or saved it, perhaps in another window. "
            "Save your work under a new name to keep both.",
            {
                _Button.Save: partial(self.save_as, then, next(copy for copy in copies if not copy.exists())),
                _Button.Discard: partial(self._filing.save, path, then, overwrite=True),
            },
        )
        box.button(_Button.Save).setText("Save as…")
        box.button(_Button.Discard).setText("Overwrite")
        box.setDefaultButton(_Button.Save)

    def new(self) -> None:
        """Start on an empty workspace."""

        def begin() -> None:
            desk = Desk(Scene.blank((10, 10)))
            self._document.begin("New", Workspace(desk), Home(None, desk, {}))
            self._session.rewind()

        self._once_safe(begin)

    def open(self, path: Path) -> None:
        """Open a workspace."""
        self._once_safe(partial(self._filing.open, path, partial(self.open, path)))

    def open_example(self, scene: Scene, view: Sequence[str]) -> None:
        """The example belongs to no file, so Save can never put it in the place of the user's patterns."""

        def begin() -> None:
            self._document.begin_example(scene)
            self._session.rewind()
            self._session.requests.view.emit(view)

        self._once_safe(begin, lambda: self._document.own_work_unsaved)

    def retrace(self, *, backwards: bool) -> None:
        """Undo or Redo. A step over to other work would leave this work in the history alone."""
        document = self._document
        self._once_safe(
            document.history.undo if backwards else document.history.redo,
            lambda: document.swaps_notebook(backwards=backwards) and document.unsaved,
        )

    def may_close(self) -> bool:
        """If not, the user is asked, and the window is closed again when they have answered."""

        def close() -> None:
            self._let_go = True
            self._window.close()

        if self._let_go or not (self._document.unsaved or self._filing.when_written(lambda: None)):
            self._filing.autosave.close()
            return True
        self._once_safe(close)
        return False

    def offer_recovery(self) -> None:
        """Ask about the latest work of a window that crashed, if there is any."""
        discard_redundant_orphans()
        if (orphan := next(orphans(), None)) is None:
            return

        def discard() -> None:
            orphan.discard()
            self.offer_recovery()

        def restore() -> None:
            self._once_safe(partial(self._filing.restore, orphan, restore))

        when = datetime.fromtimestamp(orphan.path.stat().st_mtime).strftime("%d %B at %H:%M")
        others = sum(1 for _ in orphans())
        more = f" {counted(others, 'more window')} did too: see File > Recover unsaved work." if others else ""
        box = self._ask(
            "Recover unsaved work",
            f"A window closed with unsaved work, on {when}.{more} Bring it back?",
            {_Button.Open: restore, _Button.Discard: discard},
        )
        box.button(_Button.Open).setText("Recover")
        box.button(_Button.Cancel).setText("Later")
        box.rejected.connect(orphan.lock.unlock)
