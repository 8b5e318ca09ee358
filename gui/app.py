"""Starts the window."""

import argparse
import ctypes
import gc
import os
import signal
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from attractorlab.core import __version__
from attractorlab.core.threads import ONE_THREAD, limit_threads
from attractorlab.gui.announcing import announce_failed_start, announcing_what_is_printed
from attractorlab.gui.log import start_log

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication, QWidget

_M_ARENA_MAX = -8
"""From glibc's malloc.h."""


def prepare_process() -> None:
    """Before NumPy loads."""
    # BLAS's own threads spin while they wait, which takes the core that the window needs.
    limit_threads(ONE_THREAD)
    os.environ.setdefault("PYQTGRAPH_QT_LIB", "PySide6")
    gc.disable()  # it slows the imports, and the window then collects for itself
    sys.setswitchinterval(0.0005)  # a busy worker hands the GIL back to the UI thread this soon
    _share_one_heap()


def _share_one_heap() -> None:
    """glibc gives each worker a heap of its own, and each heap keeps tens of megabytes that no other can use."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # another C library
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def name_and_style(application: "QApplication") -> None:
    """The name decides where preferences and autosaves are kept."""
    application.setApplicationName("attractor-lab")
    application.setStyle("Fusion")


def prepare_application(application: "QApplication") -> None:
    """For a process that exists only to show the window."""
    from attractorlab.core import warm_up

    name_and_style(application)
    warm_up.compile_elsewhere()


def _file_asked_for() -> Path | None:
    parser = argparse.ArgumentParser(
        prog="attractor-lab", description="A simulator and debugger for associative memories."
    )
    parser.add_argument(
        "file", nargs="?", type=Path, help="a workspace, a lab, a zip of hand-ins, or patterns to import"
    )
    parser.add_argument("--version", action="version", version=f"Attractor Lab {__version__}")
    with announcing_what_is_printed():
        file: Path | None = parser.parse_args().file
    return file


def _start_qt() -> "QApplication":
    """Where Qt finds no display or no plugin for it, it raises nothing: it gives a fatal message, and aborts."""
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    messages: list[str] = []

    def hear(kind: QtMsgType, _: object, message: str) -> None:
        messages.append(message)
        if kind == QtMsgType.QtFatalMsg:
            announce_failed_start(RuntimeError("\n".join(messages)))
            os._exit(1)

    qInstallMessageHandler(hear)
    application = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    for message in messages if sys.stderr else ():
        print(message, file=sys.stderr)
    return application


def _open_window(file: Path | None) -> "tuple[QApplication, QWidget]":
    from attractorlab.gui.faults import show_fault
    from attractorlab.gui.main_window import MainWindow

    application = _start_qt()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    prepare_application(application)
    window = MainWindow()
    sys.excepthook = partial(show_fault, window)
    window.show()
    window.files.begin(file)
    return application, window


def main() -> int:
    """The command ``attractor-lab``. It returns the exit status, once the window is closed or has failed to open."""
    file = _file_asked_for()
    prepare_process()
    try:
        start_log()
        application, _window = _open_window(file)
    except Exception as error:
        announce_failed_start(error)
        return 1
    return application.exec()
