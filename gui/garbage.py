"""Collects garbage on the UI thread alone. Python would do it on any thread, where freeing a Qt object can deadlock."""

import gc
import sys

from PySide6.QtCore import QObject, QTimer

_MODULES_WORTH_FREEZING = 40


class Collector(QTimer):
    _modules = 0

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=2000)
        gc.disable()
        self.timeout.connect(self._collect)
        self.start()

    def _collect(self) -> None:
        # Walking a newly loaded library's objects would be a visible stall, and they are never garbage.
        if len(sys.modules) > Collector._modules + _MODULES_WORTH_FREEZING:
            Collector._modules = len(sys.modules)
            gc.freeze()
        gc.collect()
