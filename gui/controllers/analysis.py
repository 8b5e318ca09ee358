"""Work whose only purpose is to fill one view."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QDialog, QWidget

from attractorlab.gui.controllers.worker import Worker

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class _Question:
    key: object
    work: Callable[[], Any]
    done: Callable[[Any], object]
    failed: Callable[[ValueError], None] | None
    partial: Callable[[Any], None] | None


class Analysis(QObject):
    """It works only while its view can be seen, and only if the key differs from that of the last answer."""

    def __init__(self, view: QWidget, *, about_net: bool = True) -> None:
        """If it is ``about_net``, its view must ask again whenever there is a new net."""
        super().__init__(view)
        self._about_net = about_net
        self._view, self.worker = view, Worker(self)
        self._open: _Question | None = None
        self._answered: tuple[object, Any] | None = None
        view.installEventFilter(self)

    @property
    def pending(self) -> bool:
        """Whether a question has no answer yet."""
        return self._open is not None

    def ask(
        self,
        key: object,
        work: Callable[[], _Result],
        done: Callable[[_Result], object],
        failed: Callable[[ValueError], None] | None = None,
        partial: Callable[[Any], None] | None = None,
    ) -> None:
        """``key`` holds all that the result depends on. The callbacks are those of ``Worker.start``."""
        if self._answered and self._answered[0] == key:
            self.drop()
            done(self._answered[1])
            return
        before, self._open = self._open, _Question(key, work, done, failed, partial)
        if not (self.worker.busy and before and before.key == key):
            self._start()

    def drop(self) -> None:
        """Withdraw the question."""
        self._open = None
        self.worker.cancel()

    def release_net(self) -> None:
        """Let go of the last answer and of any open question. Those of a dialog are its own affair."""
        if self._about_net and not isinstance(self._view.window(), QDialog):
            self.drop()
            self._answered = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide and not event.spontaneous():  # a minimised window goes on
            self.worker.cancel()
        elif event.type() == QEvent.Type.Show and not self.worker.busy:
            self._start()
        return False

    def _start(self) -> None:
        if self._open and self._view.isVisible():
            self.worker.start(self._open.work, self._take, self._fail, self._open.partial)

    def _take(self, result: object) -> None:
        assert self._open is not None
        question, self._open = self._open, None
        self._answered = question.key, result
        question.done(result)

    def _fail(self, error: ValueError) -> None:
        assert self._open is not None
        question, self._open = self._open, None
        if question.failed is None:
            raise error
        question.failed(error)
