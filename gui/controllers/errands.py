"""Work that the user has asked for once, such as writing a file. It is finished whatever happens in the window."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject

from attractorlab.gui.controllers.worker import Worker

_Result = TypeVar("_Result")


def run_errand(
    window: QObject, work: Callable[[], _Result], done: Callable[[_Result], None], failed: Callable[[ValueError], None]
) -> Worker:
    """Start it on a worker of its own, so that no other errand can cancel it. That is returned, to show progress."""
    worker = Worker(window, once=True)
    worker.start(work, done, failed)
    return worker
