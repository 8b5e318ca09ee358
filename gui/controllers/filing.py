"""Opens and saves the document."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from attractorlab.core.edits.sharing import sharing_patterns
from attractorlab.core.scene.scene import Scene
from attractorlab.core.scene.workspace import Origin, Workspace
from attractorlab.gui.controllers.autosave import Autosave, Orphan
from attractorlab.gui.controllers.document import Home
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.controllers.user_data import preferences
from attractorlab.gui.controllers.worker import Worker

_MOST_RECENT = 8


def _read_file(path: Path, known: Scene) -> tuple[Workspace, Origin]:
    # Not at the top: the readers are slow to import, and launch needs none.
    from attractorlab.core.files.workspace import read_workspace

    origin = _origin_now(path)  # first, so that a change in between is taken for someone else's
    return sharing_patterns(read_workspace(path), known), origin


def _origin_now(path: Path) -> Origin:
    from attractorlab.core.files.workspace import digest_of

    return Origin(str(path.absolute()), digest_of(path) if path.is_file() else "")


class ChangedOnDisk(ValueError):
    """Saving would overwrite changes that this window has not seen."""


class Filing(QObject):
    opened = Signal()
    failed = Signal(str, object)
    """What was tried, and the ValueError."""
    conflicted = Signal(object, object)
    """A file has changed since this window read or wrote it. With the path, and what was to follow the save."""

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._document = session, session.document
        self._writes = 0
        self._after_writes: list[Callable[[], object]] = []
        self.reader, self.autosave = Worker(self), Autosave(session, self)

    @property
    def path(self) -> Path | None:
        return self._document.home.path

    @property
    def recent(self) -> list[Path]:
        return [Path(name) for name in preferences().value("recent", [], list)]  # type: ignore[attr-defined]

    def _add_to_recent(self, origin: Origin) -> None:
        paths = dict.fromkeys([Path(origin.path), *self.recent])
        preferences().setValue("recent", [str(each) for each in paths][:_MOST_RECENT])

    def open(self, path: Path, again: Callable[[], object]) -> None:
        """Call ``again`` instead if the work changes while the file is read, since nobody was asked about that."""

        def show(workspace: Workspace, origin: Origin) -> None:
            self._show("Open", workspace, Home(origin, workspace.desk, workspace.notebook))
            self._add_to_recent(origin)

        self._read("Open", path, show, again)

    def restore(self, orphan: Orphan, again: Callable[[], object]) -> None:
        """Open an autosave, as unsaved work of the file that it came from."""

        def show(workspace: Workspace, _: Origin) -> None:
            self.autosave.adopt(orphan)
            self._show("Recover", workspace, Home(workspace.origin, None, {}))

        self._read("Recover", orphan.path, show, again)

    def _read(
        self, title: str, path: Path, show: Callable[[Workspace, Origin], None], again: Callable[[], object]
    ) -> None:
        document = self._document
        asked_about, own = (document.desk, document.notebook), document.desk.own

        def done(found: tuple[Workspace, Origin]) -> None:
            if (document.desk, document.notebook) == asked_about:
                show(*found)
            else:
                again()

        self.reader.start(lambda: _read_file(path, own), done, lambda error: self.failed.emit(title, error))

    def _show(self, label: str, workspace: Workspace, home: Home) -> None:
        self._document.begin(label, workspace, home)
        self._session.rewind()
        self._session.player.go_to(workspace.step)
        self.opened.emit()

    def save(self, path: Path, then: Callable[[], object] | None = None, *, overwrite: bool = False) -> None:
        """Write the work to ``path``. Unless told to ``overwrite``, its own file must be as it was last seen.

        Saves are made one after another, so that an earlier one can never land on a later.
        """
        home, learnt = self._document.home, self._session.solver.learnt()
        workspace = self._document.snapshot(self._session.player.step)

        def write() -> Origin:
            from attractorlab.core.files.workspace import write_workspace

            if not overwrite and path == home.path and path.is_file() and _origin_now(path) != home.origin:
                raise ChangedOnDisk
            write_workspace(workspace, path, learnt)
            return _origin_now(path)

        def end(result: Origin | ValueError) -> None:
            self._writes -= 1
            waiting, self._after_writes = self._after_writes, []
            if isinstance(result, Origin):
                self.autosave.discard_adopted()
                self._document.mark_saved(home, result, workspace)
                self._add_to_recent(result)
                for call in [then, *waiting] if then else waiting:
                    call()
            elif isinstance(result, ChangedOnDisk):
                self.conflicted.emit(path, then)
            else:
                self.failed.emit("Save", ValueError(f"{result} Nothing was overwritten, and your work is still here."))

        def start() -> None:
            if not self.when_written(start):
                self._writes += 1
                Worker(self, once=True).start(write, end, end)

        start()

    def when_written(self, call: Callable[[], object]) -> bool:
        """Whether a save is under way. If so, ``call`` follows it, unless it fails."""
        if self._writes:
            self._after_writes.append(call)
        return self._writes > 0
