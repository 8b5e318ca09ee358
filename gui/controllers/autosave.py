"""Keeps a copy of unsaved work, and finds the copies that a crash has left."""

import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from attractorlab.core.files import SUFFIX
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.controllers.user_data import autosave_folder
from attractorlab.gui.controllers.worker import Worker

AUTOSAVE_MILLISECONDS = 2000
_MOST_WEIGHT_BYTES = 2**24
_VALUES_A_DELAY = 2**22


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
    for path in autosave_folder().glob(f"*{SUFFIX}"):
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


class Autosave(QObject):
    """One window's copy. It is written soon after each change, and removed when nothing is unsaved."""

    failed = Signal(object)

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._document = session, session.document
        self._writer = Worker(self)
        self._own = Orphan(autosave_folder() / f"{uuid.uuid4().hex}{SUFFIX}")
        self._adopted: list[Orphan] = []
        self._timer = QTimer(self, interval=AUTOSAVE_MILLISECONDS, singleShot=True)
        self._timer.timeout.connect(self._update)
        self._document.standing_changed.connect(self._note_change)

    def _note_change(self) -> None:
        if not self._document.unsaved:
            self._update()
        elif not self._timer.isActive():
            scene = self._document.scene  # a large shelf is slow to write, so it is written less often
            self._timer.start(AUTOSAVE_MILLISECONDS * (1 + len(scene.shelf) * scene.sizes[0] // _VALUES_A_DELAY))

    def _update(self) -> None:
        self._timer.stop()
        own, document = self._own, self._document
        if not document.unsaved:
            self._give_adopted_back()
            self._writer.start(own.discard, lambda _: None, self.failed.emit)
            return
        workspace = replace(document.snapshot(self._session.player.step), origin=document.home.origin)
        learnt = self._session.solver.learnt()
        if learnt and sum(values.nbytes for values in learnt.arrays.values()) > _MOST_WEIGHT_BYTES:
            learnt = None

        def write() -> None:
            # Not at the top: it is slow to import, and launch does not need it.
            from attractorlab.core.files.workspace import write_workspace

            own.path.parent.mkdir(parents=True, exist_ok=True)
            if not own.lock.isLocked():
                own.lock.tryLock(0)
            write_workspace(workspace, own.path, learnt)

        self._writer.start(write, lambda _: self.discard_adopted(), self.failed.emit)

    def adopt(self, orphan: Orphan) -> None:
        """Keep a recovered autosave until its work has been written somewhere else."""
        self._adopted.append(orphan)

    def discard_adopted(self) -> None:
        """Remove the recovered autosaves, whose work is now safe."""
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
        self._writer.close()
        self._adopted.append(self._own)
        self.discard_adopted()
