"""Which file the work belongs to, whether it has changed, and saving it: on request, and by itself."""

import uuid
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QSettings, QStandardPaths, QTimer, Signal

from attractorlab.core.files import SUFFIX
from attractorlab.core.learning.training import Learnt
from attractorlab.core.scene.workspace import Workspace
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.controllers.worker import Worker

AUTOSAVE_MILLISECONDS = 2000
_MOST_AUTOSAVED_WEIGHT_BYTES = 2**24
_MOST_RECENT = 8


def data_folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation))


def preferences() -> QSettings:
    return QSettings(str(data_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def _read(path: Path) -> Workspace:
    from attractorlab.core.files.workspace import (
        read_workspace,  # the readers are slow to import, and launch needs none
    )

    return read_workspace(path)


def _write(workspace: Workspace, path: Path, learnt: Learnt | None) -> None:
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
    """Newest first."""
    found = []
    for path in (data_folder() / "unsaved").glob(f"*{SUFFIX}"):
        with suppress(OSError):  # its window may have just saved
            found.append((path.stat().st_mtime, path))
    for _, path in sorted(found, reverse=True):
        orphan = Orphan(path)
        if orphan.lock.tryLock(0):
            yield orphan


class Filing(QObject):
    changed = Signal()
    opened = Signal()
    failed = Signal(str, object)
    """What was tried, and the ValueError."""
    autosave_failed = Signal(object)

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.path: Path | None = None
        self._saved: Workspace | None = self._snapshot()
        self._writes = 0
        self._after_writes: list[Callable[[], object]] = []
        self.reader, self._autosaver = Worker(self), Worker(self)
        self._own = Orphan(data_folder() / "unsaved" / f"{uuid.uuid4().hex}{SUFFIX}")
        self._adopted: list[Orphan] = []
        self._timer = QTimer(self, interval=AUTOSAVE_MILLISECONDS, singleShot=True)
        self._timer.timeout.connect(self._autosave)
        for signal in (session.document.changed, session.document.notebook_changed):
            signal.connect(self._note_change)

    def _snapshot(self, origin: str = "") -> Workspace:
        return Workspace(self._session.scene, self._session.player.step, self._session.document.notebook, origin)

    def _learnt(self) -> Learnt | None:
        built = self._session.solver.current
        return built.net.keepsake() if built else None

    @property
    def modified(self) -> bool:
        saved, document = self._saved, self._session.document
        return saved is None or saved.scene is not document.scene or saved.notebook != document.notebook

    @property
    def worth_a_prompt(self) -> bool:
        """Playing with an example's cue and settings is not, since Undo brings that back."""
        saved, scene = self._saved, self._session.scene
        played = (
            saved and self.path is None and saved.scene.shelf is scene.shelf and saved.scene.weights is scene.weights
        )
        return self.modified and not played

    @property
    def recent(self) -> list[Path]:
        return [Path(name) for name in preferences().value("recent", [], list)]  # type: ignore[attr-defined]

    def _note_change(self) -> None:
        if not self._timer.isActive():
            self._timer.start()
        self.changed.emit()

    def settle(self, path: Path | None, saved: Workspace | None = None) -> None:
        """From now on the work belongs to ``path``, and is as it was ``saved`` there, or as it is now."""
        self.path, self._saved = path, saved or self._snapshot()
        if path:
            preferences().setValue("recent", [str(each) for each in dict.fromkeys([path, *self.recent])][:_MOST_RECENT])
        self._autosave()
        self.changed.emit()

    def open(self, path: Path) -> None:
        def show(workspace: Workspace) -> None:
            self._show(workspace)
            self.settle(path.absolute())

        self.reader.start(lambda: _read(path), show, lambda error: self.failed.emit("Open", error))

    def restore(self, orphan: Orphan) -> None:
        def show(workspace: Workspace) -> None:
            self._show(workspace)
            self.path, self._saved = Path(workspace.origin) if workspace.origin else None, None
            self._adopted.append(orphan)  # kept until this window's own autosave has been written
            self._note_change()

        self.reader.start(lambda: _read(orphan.path), show, lambda error: self.failed.emit("Recover", error))

    def _show(self, workspace: Workspace) -> None:
        self._session.open_on_recall("Open", workspace.scene)
        self._session.document.history.clear()
        self._session.document.set_notebook(workspace.notebook)
        self._session.player.go_to(workspace.step)
        self.opened.emit()

    def save(self, path: Path, then: Callable[[], object] | None = None) -> None:
        """Saves are made one after another, so that an earlier one can never land on a later."""
        if self.when_written(lambda: self.save(path, then)):
            return
        workspace, learnt = self._snapshot(), self._learnt()

        def end(error: ValueError | None) -> None:
            self._writes -= 1
            waiting, self._after_writes = self._after_writes, []
            if error:
                self.failed.emit("Save", ValueError(f"{error} Nothing was overwritten, and your work is still here."))
                return
            self.settle(path.absolute(), workspace)
            for call in ([then] if then else []) + waiting:
                call()

        self._writes += 1
        Worker(self, once=True).start(lambda: _write(workspace, path, learnt), end, end)

    def when_written(self, call: Callable[[], object]) -> bool:
        """Whether a save is under way. If so, ``call`` follows it."""
        if self._writes:
            self._after_writes.append(call)
        return self._writes > 0

    def _autosave(self) -> None:
        self._timer.stop()
        own, workspace, learnt = self._own, self._snapshot(str(self.path or "")), self._learnt()
        if learnt and sum(values.nbytes for values in learnt.arrays.values()) > _MOST_AUTOSAVED_WEIGHT_BYTES:
            learnt = None

        def write() -> None:
            own.path.parent.mkdir(parents=True, exist_ok=True)
            if not own.lock.isLocked():
                own.lock.tryLock(0)
            _write(workspace, own.path, learnt)

        self._autosaver.start(
            write if self.modified else own.discard, lambda _: self._release_adopted(), self.autosave_failed.emit
        )

    def _release_adopted(self) -> None:
        while self._adopted:
            with suppress(OSError):
                self._adopted.pop().discard()

    def close(self) -> None:
        """The user has saved the work, or chosen to discard it."""
        self._timer.stop()
        self._autosaver.close()
        self._adopted.append(self._own)
        self._release_adopted()
