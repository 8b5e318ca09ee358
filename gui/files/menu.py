"""The File menu, the window's title, and the questions that keep work from being lost."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import QDropEvent, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QFileDialog, QMainWindow, QMenu, QMessageBox

from attractorlab.core.files import SUFFIX
from attractorlab.core.scene.scene import Scene
from attractorlab.core.wording import counted
from attractorlab.gui.controllers.filing import Filing, orphans
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.files.export_menu import ExportMenu
from attractorlab.gui.widgets.exporting import ask_where, complain
from attractorlab.gui.widgets.parts import action

_Button = QMessageBox.StandardButton
_Key = QKeySequence.StandardKey


class FileMenu(QMenu):
    def __init__(self, window: QMainWindow, session: Session) -> None:
        super().__init__("&File", window)
        self._window, self._session, self.filing = window, session, Filing(session, window)
        self._let_go = False
        self._recent, self.export = QMenu("Open &recent", self), ExportMenu(window, session)
        self._recover = action(self, "Re&cover unsaved work…", self._offer_recovery)
        self.addActions([action(self, "&New", self._new, _Key.New), action(self, "&Open…", self._open, _Key.Open)])
        self.addMenu(self._recent)
        self.addActions(
            [
                self._recover,
                action(self, "&Save", self.save, _Key.Save),
                action(self, "Save &as…", self._save_as, "Ctrl+Shift+S"),
            ]
        )
        self.addSeparator()
        self.addAction(
            action(
                self,
                "&Import patterns or weights…",
                partial(self._import, QFileDialog.FileMode.ExistingFiles),
                "Ctrl+Shift+O",
            )
        )
        self.addAction(
            action(self, "Import a &folder of images…", partial(self._import, QFileDialog.FileMode.Directory))
        )
        self.addAction(action(self, "Import &cities or a tour…", self._import_cities))
        self.addMenu(self.export)
        self.addSeparator()
        self.addAction(action(self, "&Quit", window.close, "Ctrl+Q"))
        self.edit_commands = [
            action(self, "&Paste patterns…", lambda: self.take(QGuiApplication.clipboard().mimeData()), _Key.Paste),
            *self.export.copy_commands,
        ]
        self.aboutToShow.connect(self._list_recent)
        self.filing.changed.connect(self._set_title)
        self.filing.failed.connect(partial(complain, window))
        self.filing.autosave_failed.connect(
            lambda error: window.statusBar().showMessage(f"Autosave has failed, so save your work yourself. {error}")
        )
        session.requests.importing.connect(self._import_cities)
        window.setAcceptDrops(True)
        window.installEventFilter(self)
        self._set_title()

    def begin(self, file: Path | None) -> None:
        """At launch."""
        if file:
            self.take_paths([file])
        self._offer_recovery()

    def _set_title(self) -> None:
        path = self.filing.path
        self._window.setWindowTitle(
            f"{path.name.replace('[*]', '[*][*]')}[*] — Attractor Lab" if path else "Attractor Lab[*]"
        )
        self._window.setWindowModified(self.filing.modified)

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in self.filing.recent:
            self._recent.addAction(action(self._recent, str(path).replace("&", "&&"), partial(self.take_paths, [path])))
        self._recent.setEnabled(not self._recent.isEmpty())
        self._recover.setVisible(next(orphans(), None) is not None)

    def _ask(self, title: str, text: str, answers: dict[_Button, Callable[[], object]]) -> QMessageBox:
        box = QMessageBox(
            QMessageBox.Icon.Question, title, text, parent=self._window, textFormat=Qt.TextFormat.PlainText
        )
        for standard, answer in answers.items():
            box.addButton(standard).clicked.connect(lambda _=False, answer=answer: answer())
        box.addButton(_Button.Cancel)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.open()
        return box

    def _unless_unsaved(self, unsaved: bool, then: Callable[[], object]) -> None:
        if self.filing.when_written(lambda: self._unless_unsaved(self.filing.modified, then)):
            return
        if unsaved:
            name = self.filing.path.name if self.filing.path else "this work"
            self._ask(
                "Unsaved work",
                f"Save the changes to {name} first?",
                {_Button.Save: partial(self.save, then), _Button.Discard: then},
            )
        else:
            then()

    def start_over(self, begin: Callable[[], object]) -> None:
        """For an example. Where a lab or experiments are under way it is just an edit, and they go on in their file."""

        def afresh() -> None:
            begin()
            self.filing.settle(None)

        if self._session.document.notebook:
            begin()
        else:
            self._unless_unsaved(self.filing.worth_a_prompt, afresh)

    def may_close(self) -> bool:
        def close() -> None:
            self._let_go = True
            self._window.close()

        if self._let_go or not (self.filing.modified or self.filing.when_written(lambda: None)):
            self.filing.close()
            return True
        self._unless_unsaved(self.filing.modified, close)
        return False

    def _new(self) -> None:
        def afresh() -> None:
            self._session.open_on_recall("New", Scene.blank((10, 10)))
            self._session.document.set_notebook({})
            self.filing.settle(None)

        self._unless_unsaved(
            self.filing.worth_a_prompt or (self.filing.modified and bool(self._session.document.notebook)), afresh
        )

    def _choose(
        self, title: str, kinds: str, mode: QFileDialog.FileMode, take: Callable[[list[Path]], None] | None = None
    ) -> None:
        dialog = QFileDialog(
            self._window, title, str(self.filing.path.parent) if self.filing.path else "", f"{kinds};;All files (*)"
        )
        dialog.setFileMode(mode)
        dialog.filesSelected.connect(lambda names: (take or self.take_paths)([Path(name) for name in names]))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()

    def _open(self) -> None:
        self._choose("Open", f"Workspaces (*{SUFFIX})", QFileDialog.FileMode.ExistingFile)

    def _import(self, mode: QFileDialog.FileMode) -> None:
        from attractorlab.gui.files.intake import FILE_KINDS  # the readers are slow to import, and launch needs none

        self._choose("Import", FILE_KINDS, mode)

    def _import_cities(self) -> None:
        from attractorlab.gui.files.intake import import_cities

        kinds, mode = "Cities and tours (*.tsp *.tour *.csv *.dat *.txt)", QFileDialog.FileMode.ExistingFile
        self._choose("Import cities", kinds, mode, lambda paths: import_cities(self._window, self._session, paths[0]))

    def save(self, then: Callable[[], object] | None = None) -> None:
        if self.filing.path:
            self.filing.save(self.filing.path, then)
        else:
            self._save_as(then)

    def _save_as(self, then: Callable[[], object] | None = None) -> None:
        name = str(self.filing.path or f"untitled{SUFFIX}")
        ask_where(self._window, "Save as", name, {SUFFIX[1:]: "Workspace"}, lambda path: self.filing.save(path, then))

    def take_paths(self, paths: list[Path]) -> None:
        """Open a workspace, and import anything else."""
        from attractorlab.core.files.workspace import is_workspace
        from attractorlab.gui.files.intake import import_files

        if len(paths) == 1 and is_workspace(paths[0]):
            self._unless_unsaved(self.filing.modified, partial(self.filing.open, paths[0]))
        elif paths:
            import_files(self._window, self._session, paths)

    def take(self, data: QMimeData) -> None:
        """Whatever is pasted or dropped."""
        from attractorlab.gui.files.intake import import_content

        if paths := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]:
            self.take_paths(paths)
        else:
            import_content(self._window, self._session, data)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or event.source() is not None:
            return False
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            self.take(event.mimeData())
        return True

    def _offer_recovery(self) -> None:
        if (orphan := next(orphans(), None)) is None:
            return

        def discard() -> None:
            orphan.discard()
            self._offer_recovery()

        when = datetime.fromtimestamp(orphan.path.stat().st_mtime).strftime("%d %B at %H:%M")
        restore = partial(self._unless_unsaved, self.filing.modified, partial(self.filing.restore, orphan))
        others = sum(1 for _ in orphans())
        more = f" {counted(others, 'more window')} did too: see File > Recover unsaved work." * bool(others)
        box = self._ask(
            "Recover unsaved work",
            f"A window closed with unsaved work, on {when}.{more} Bring it back?",
            {_Button.Open: restore, _Button.Discard: discard},
        )
        box.button(_Button.Open).setText("Recover")
        box.button(_Button.Cancel).setText("Later")
        box.rejected.connect(orphan.lock.unlock)
