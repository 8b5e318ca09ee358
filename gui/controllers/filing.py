"""Reads and writes the document: on request, and by itself."""

import uuid
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QSettings, QStandardPaths, QTimer, Signal

from attractorlab.core.edits.sharing import sharing_patterns
from attractorlab.core.files import SUFFIX
from attractorlab.core.learning.training import TrainedState
from attractorlab.core.scene.scene import Scene
from attractorlab.core.scene.workspace import Origin, Workspace
from attractorlab.gui.controllers.document import Home
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.controllers.worker import Worker

AUTOSAVE_MILLISECONDS = 2000
_MOST_AUTOSAVED_WEIGHT_BYTES = 2**24
_VALUES_A_DELAY = 2**22
_MOST_RECENT = 8


def data_folder() -> Path:
    """Where the preferences and the autosaves are kept."""
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation))


def preferences() -> QSettings:
    """What is remembered from one launch to the next."""
    return QSettings(str(data_folder() / "preferences.ini"), QSettings.Format.IniFormat)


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


def _write_file(workspace: Workspace, path: Path, learnt: TrainedState | None) -> None:
    from attractorlab.core.files.workspace import write_workspace

    write_workspace(workspace, path, learnt)


class Orphan:
    """An autosave whose window is gone. Holding its lock keeps other windows from offering it too."""

    def __init__(self, path: Path) -> None:
        self.path, self.lock = path, QLockFile(str(path.with_suffix(".lock")))
        self.lock.setStaleLockTime(0)  # a lock is stale when its process is gone, never by its age

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
        self.lock.unlock()


def orphans() -> Iterator[Orphan]:
    """Those that are not open in another window, newest first."""
    found = []
    for path in (data_folder() / "unsaved").glob(f"*{SUFFIX}"):
        with suppress(OSError):  # its window may have just saved
            found.append((path.stat().st_mtime, path))
    for _, path in sorted(found, reverse=True):
        orphan = Orphan(path)
        if orphan.lock.tryLock(0):
            yield orphan


def discard_redundant_orphans() -> None:
    """A window that is killed at the end of a save leaves an autosave of work that is in its file."""
    for orphan in orphans():
        from attractorlab.core.files.workspace import is_redundant

        if is_redundant(orphan.path):
            with suppress(OSError):
                orphan.discard()


class Filing(QObject):
    opened = Signal()
    failed = Signal(str, object)
    """What was tried, and the ValueError."""
    conflicted = Signal(object, object)
    """A file has changed since this window read or wrote it. With the path, and what was to follow the save."""
    autosave_failed = Signal(object)

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._document = session, session.document
        self._writes = 0
        self._after_writes: list[Callable[[], object]] = []
        self.reader, self._autosaver = Worker(self), Worker(self)
        self._own = Orphan(data_folder() / "unsaved" / f"{uuid.uuid4().hex}{SUFFIX}")
        self._adopted: list[Orphan] = []
        self._timer = QTimer(self, interval=AUTOSAVE_MILLISECONDS, singleShot=True)
        self._timer.timeout.connect(self._autosave)
        self._document.standing_changed.connect(self._note_change)

    @property
    def path(self) -> Path | None:
        return self._document.home.path

    @property
    def recent(self) -> list[Path]:
        return [Path(name) for name in preferences().value("recent", [], list)]  # type: ignore[attr-defined]

    def _add_to_recent(self, origin: Origin) -> None:
        paths = dict.fromkeys([Path(origin.path), *self.recent])
        preferences().setValue("recent", [str(each) for each in paths][:_MOST_RECENT])

    def _learnt(self) -> TrainedState | None:
        built = self._session.solver.current
        return built.net.trained_state() if built else None

    def _note_change(self) -> None:
        if not self._document.unsaved:
            self._autosave()
        elif not self._timer.isActive():
            scene = self._document.scene  # a large shelf is slow to write, so it is written less often
            self._timer.start(AUTOSAVE_MILLISECONDS * (1 + len(scene.shelf) * scene.sizes[0] // _VALUES_A_DELAY))

    def open(self, path: Path, again: Callable[[], object]) -> None:
        """Call ``again`` instead if the work changes while the file is read, since nobody was asked about that."""

        def show(workspace: Workspace, origin: Origin) -> None:
            self._show("Open", workspace, Home(origin, workspace.desk, workspace.notebook))
            self._add_to_recent(origin)

        self._read("Open", path, show, again)

    def restore(self, orphan: Orphan, again: Callable[[], object]) -> None:
        """Open an autosave, as unsaved work of the file that it came from."""

        def show(workspace: Workspace, _: Origin) -> None:
            self._adopted.append(orphan)  # kept until this window's own autosave has been written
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
        home, learnt = self._document.home, self._learnt()
        workspace = self._document.snapshot(self._session.player.step)

        def write() -> Origin:
            if not overwrite and path == home.path and path.is_file() and _origin_now(path) != home.origin:
                raise ChangedOnDisk
            _write_file(workspace, path, learnt)
            return _origin_now(path)

        def end(result: Origin | ValueError) -> None:
            self._writes -= 1
            waiting, self._after_writes = self._after_writes, []
            if isinstance(result, Origin):
                self._release_adopted()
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

    def _autosave(self) -> None:
        self._timer.stop()
        own, document = self._own, self._document
        if not document.unsaved:
            self._give_adopted_back()
            self._autosaver.start(own.discard, lambda _: None, self.autosave_failed.emit)
            return
        workspace = replace(document.snapshot(self._session.player.step), origin=document.home.origin)
        learnt = self._learnt()
        if learnt and sum(values.nbytes for values in learnt.arrays.values()) > _MOST_AUTOSAVED_WEIGHT_BYTES:
            learnt = None

        def write() -> None:
            own.path.parent.mkdir(parents=True, exist_ok=True)
            if not own.lock.isLocked():
                own.lock.tryLock(0)
            _write_file(workspace, own.path, learnt)

        self._autosaver.start(write, lambda _: self._release_adopted(), self.autosave_failed.emit)

    def _release_adopted(self) -> None:
        while self._adopted:
            with suppress(OSError):
                self._adopted.pop().discard()

    def _give_adopted_back(self) -> None:
        """Recovered work that was left again before it was written anywhere can be recovered once more."""
        while self._adopted:
            self._adopted.pop().lock.unlock()

    def close(self) -> None:
        """The user has saved the work, or chosen to discard it."""
        self._timer.stop()
        self._autosaver.close()
        self._adopted.append(self._own)
        self._release_adopted()
