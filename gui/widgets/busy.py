"""Progress of a worker's long work, with a way to stop it."""

from collections.abc import Callable

from PySide6.QtWidgets import QMainWindow, QProgressBar, QSizePolicy, QWidget

from attractorlab.core.progress import Task
from attractorlab.gui.controllers.worker import Worker
from attractorlab.gui.widgets.parts import button, configured, label, row

_REPORTS_BEFORE_SHOWING = 3


class BusyBar(QWidget):
    """Hidden until the work has taken long enough to notice."""

    def __init__(self, worker: Worker, cancel: Callable[[], None] | None = None) -> None:
        super().__init__(visible=False)
        self._worker, self._reports = worker, 0
        self._bar = configured(QProgressBar(), textVisible=False, maximumWidth=120, accessibleName="Progress")
        self._text = label()
        self._text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setLayout(row(self._bar, (self._text, 1), button("Cancel", cancel or worker.cancel, "Stop this work")))
        worker.progressed.connect(self._show_progress)
        worker.busy_changed.connect(self._hide_if_idle)

    def _show_progress(self, task: Task) -> None:
        self._bar.setMaximum(0 if task.share is None else 1000)
        self._bar.setValue(int(1000 * (task.share or 0)))
        self._text.setText(f"{task.doing or 'Working'}…")
        self._reports += 1
        self.setVisible(self._reports >= _REPORTS_BEFORE_SHOWING)

    def _hide_if_idle(self) -> None:
        if not self._worker.busy:
            self.hide()
            self._reports = 0


def show_while_busy(window: QWidget, worker: Worker, title: str) -> None:
    """Put a short-lived worker's progress in the window's status bar."""
    if isinstance(window, QMainWindow):
        bar, status = BusyBar(worker), window.statusBar()
        bar.setToolTip(title)
        status.addPermanentWidget(bar, 1)
        bar.hide()
        worker.progressed.connect(lambda _: status.setVisible(not bar.isHidden() or status.isVisible()))
        worker.busy_changed.connect(lambda: status.setVisible(bool(status.currentMessage())))
        worker.destroyed.connect(bar.deleteLater)
