"""Runs work off the UI thread. New work cancels the last, so no stale result ever arrives."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from attractorlab.core.progress import Cancelled, Task, checkpoint
from attractorlab.core.warm_up import NotCompiled

_Result = TypeVar("_Result")


@dataclass
class _Job:
    work: Callable[[], Any]
    done: Callable[[Any], None]
    failed: Callable[[ValueError], None] | None
    partial: Callable[[Any], None] | None
    task: Task = field(default_factory=Task)
    result: Any = None
    error: Exception | None = None


class Worker(QObject):
    busy_changed = Signal()
    progressed = Signal(object)
    """The running Task, a few times a second once the work has taken long enough to notice."""
    _ended = Signal(object)

    def __init__(self, parent: QObject, *, once: bool = False, threads: int = 1) -> None:
        """A worker for ``once`` writes a file: it is let finish when the window closes, and then deletes itself.

        With more ``threads``, new work need not wait for cancelled work that is stuck in a LAPACK call.
        """
        super().__init__(parent)
        self._once = once
        self._pool = ThreadPoolExecutor(threads, "attractor-lab")
        self.destroyed.connect(lambda _=None, pool=self._pool: pool.shutdown(wait=False))
        self._job: _Job | None = None
        self._closed = False
        self._poll = QTimer(self, interval=100)
        self._poll.timeout.connect(self._look)
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(
        self,
        work: Callable[[], _Result],
        done: Callable[[_Result], None],
        failed: Callable[[ValueError], None] | None = None,
        partial: Callable[[Any], None] | None = None,
    ) -> None:
        """The callbacks run on the UI thread. ``failed`` gets bad input; any other exception is raised."""
        if self._closed:
            return
        if self._job:
            self._job.task.cancel()
        self._job = _Job(work, done, failed, partial)
        self._pool.submit(self._run, self._job)
        self._poll.start()
        self.busy_changed.emit()

    def cancel(self) -> None:
        if self._job:
            self._job.task.cancel()
            self._forget()

    def close(self) -> None:
        self._closed = True
        if not self._once:
            self.cancel()
        self._pool.shutdown(cancel_futures=not self._once)
        self._job = None
        self._poll.stop()

    def _forget(self) -> None:
        self._job = None
        self._poll.stop()
        self.busy_changed.emit()
        if self._once:
            self.deleteLater()

    def _run(self, job: _Job) -> None:
        try:
            with job.task.active():
                job.result = _with_kernels(job.work)
        except Cancelled:
            return
        except MemoryError:
            job.error = ValueError("There is not enough memory for this. Use fewer units or patterns.")
        except OSError as error:
            job.error = ValueError(f"{error.filename}: {error.strerror}." if error.filename else str(error))
        except Exception as error:
            job.error = error
        self._ended.emit(job)

    def _look(self) -> None:
        if job := self._job:
            self.progressed.emit(job.task)
            if job.partial and job.task.partial is not None:
                so_far, job.task.partial = job.task.partial, None
                job.partial(so_far)

    def _deliver(self, job: _Job) -> None:
        if job is not self._job:
            return
        self._forget()
        if job.error is None:
            job.done(job.result)
        elif job.failed and isinstance(job.error, ValueError):
            job.failed(job.error)
        else:
            raise job.error


def _with_kernels(work: Callable[[], _Result]) -> _Result:
    while True:
        checkpoint()
        try:
            return work()
        except NotCompiled as missing:
            missing.wait()
