"""The File menu and the window's title."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import QDropEvent, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QFileDialog, QMainWindow, QMenu

from attractorlab.core.files import SUFFIX
from attractorlab.gui.controllers.autosave import orphans
from attractorlab.gui.controllers.filing import Filing
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.files.export_menu import ExportMenu
from attractorlab.gui.files.safeguard import Safeguard
from attractorlab.gui.widgets.exporting import ask_which, complain
from attractorlab.gui.widgets.keys import Key
from attractorlab.gui.widgets.parts import action

_Key = QKeySequence.StandardKey
_Mode = QFileDialog.FileMode
_CITY_KINDS = "Cities and tours (*.tsp *.tour *.csv *.dat *.txt *.xlsx *.ods *.json *.gz)"


def _holds_hand_ins(path: Path) -> bool:
    from attractorlab.core.marking.submissions import holds_hand_ins  # slow to import, and a workspace needs none of it

    return holds_hand_ins(path)


class FileMenu(QMenu):
    def __init__(self, window: QMainWindow, session: Session) -> None:
        super().__init__("&File", window)
        self._window, self._session, self.filing = window, session, Filing(session, window)
        self.safeguard = Safeguard(window, session, self.filing)
        self._recent, self.export = QMenu("Open &recent", self), ExportMenu(window, session)
        self._recover = action(self, "Recover &unsaved work…", self.safeguard.offer_recovery)
        self._fill()
        self.edit_commands = [
            action(self, "&Paste patterns…", lambda: self.take(QGuiApplication.clipboard().mimeData()), _Key.Paste),
            *self.export.copy_commands,
        ]
        self.aboutToShow.connect(self._list_recent)
        session.document.standing_changed.connect(self._set_title)
        self.filing.failed.connect(partial(complain, window))
        self.filing.autosave.failed.connect(
            lambda error: window.statusBar().showMessage(f"Autosave has failed, so save your work yourself. {error}")
        )
        session.requests.importing.connect(self._import_cities)
        session.requests.example.connect(self.safeguard.open_example)
        window.setAcceptDrops(True)
        window.installEventFilter(self)
        self._set_title()

    def _fill(self) -> None:
        def add(text: str, slot: Callable[[], object], key: Key = "", tip: str = "") -> None:
            self.addAction(action(self, text, slot, key, tip))

        requests = self._session.requests
        add("&New", self.safeguard.new, _Key.New)
        add("&Open…", self._open, _Key.Open)
        self.addMenu(self._recent)
        self.addAction(self._recover)
        add("&Save", self.safeguard.save, _Key.Save)
        add("Save &as…", self.safeguard.save_as, "Ctrl+Shift+S")
        self.addSeparator()
        add("&Type or paste a problem", partial(requests.page.emit, "Solve"))
        add("&Import patterns or weights…", partial(self._import, _Mode.ExistingFiles), "Ctrl+Shift+O")
        add("Import a &folder…", partial(self._import, _Mode.Directory))
        add("Import &cities or a tour…", self._import_cities)
        add("Load a &learning rule…", self._load_rule, tip="A function from a Python file of yours")
        self.addMenu(self.export)
        self.addSeparator()
        add("&Mark a lab's hand-ins…", partial(requests.marking.emit, None), tip="For the lecturer")
        self.addSeparator()
        add("&Quit", self._window.close, "Ctrl+Q")

    def begin(self, file: Path | None) -> None:
        """At launch, open any file that was named, and offer the work of a window that crashed."""
        if file:
            self.take_paths([file])
        self.safeguard.offer_recovery()

    def _set_title(self) -> None:
        path = self.filing.path
        self._window.setWindowTitle(
            f"{path.name.replace('[*]', '[*][*]')}[*] — Attractor Lab" if path else "Attractor Lab[*]"
        )
        self._window.setWindowModified(self._session.document.unsaved)

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in self.filing.recent:
            self._recent.addAction(action(self._recent, str(path).replace("&", "&&"), partial(self.take_paths, [path])))
        self._recent.setEnabled(not self._recent.isEmpty())
        self._recover.setVisible(next(orphans(), None) is not None)

    def _choose(
        self, title: str, kinds: str, take: Callable[[list[Path]], None], mode: _Mode = _Mode.ExistingFile
    ) -> None:
        folder = str(self.filing.path.parent) if self.filing.path else ""
        ask_which(self._window, title, kinds, take, mode, folder)

    def _open(self) -> None:
        self._choose("Open", f"Workspaces (*{SUFFIX})", self.take_paths)

    def _import(self, mode: _Mode) -> None:
        from attractorlab.gui.files.intake import FILE_KINDS  # the readers are slow to import, and launch needs none

        self._choose("Import", FILE_KINDS, partial(self.take_paths, as_patterns=True), mode)

    def _import_cities(self) -> None:
        from attractorlab.gui.files.intake import import_cities

        self._choose("Import cities", _CITY_KINDS, lambda paths: import_cities(self._window, self._session, paths[0]))

    def _load_rule(self) -> None:
        from attractorlab.gui.files.own_rule import TITLE, choose_rule

        self._choose(TITLE, "Python (*.py)", lambda paths: choose_rule(self._window, self._session, paths[0]))

    def take_paths(self, paths: list[Path], *, as_patterns: bool = False) -> None:
        """Open a workspace, a lab or hand-ins, and import anything else."""
        from attractorlab.core.files.workspace import is_workspace
        from attractorlab.gui.files.intake import import_files

        if len(paths) == 1 and is_workspace(paths[0]):
            self.safeguard.open(paths[0])
        elif len(paths) == 1 and not as_patterns and paths[0].suffix.lower() == ".toml":
            self._session.requests.lab.emit(paths[0])
        elif len(paths) == 1 and not as_patterns and _holds_hand_ins(paths[0]):
            self._session.requests.marking.emit(paths[0])
        elif paths:
            import_files(self._window, self._session, paths, as_patterns=as_patterns)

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
