"""Starts the window."""

import argparse
import gc
import os
import signal
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

_MODULES_WORTH_FREEZING = 40


def prepare_process() -> None:
    """Before NumPy loads."""
    # BLAS's own threads spin while they wait, which takes the core that the window needs.
    for variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    os.environ.setdefault("PYQTGRAPH_QT_LIB", "PySide6")
    gc.disable()  # see prepare_application
    sys.setswitchinterval(0.0005)  # a busy worker hands the GIL back to the UI thread this soon


def prepare_application(application: "QApplication") -> None:
    from PySide6.QtCore import QTimer

    from attractorlab.core import warm_up

    application.setApplicationName("attractor-lab")
    application.setStyle("Fusion")
    warm_up.compile_elsewhere()
    modules = 0

    def collect() -> None:
        """On the UI thread alone, since Qt objects must not be destroyed on another."""
        nonlocal modules
        if len(sys.modules) > modules + _MODULES_WORTH_FREEZING:  # walking a large library's objects is a visible stall
            modules = len(sys.modules)
            gc.freeze()
        gc.collect()

    collector = QTimer(application, interval=2000)
    collector.timeout.connect(collect)
    collector.start()


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="attractor-lab", description="A simulator and debugger for associative memories."
    )
    parser.add_argument("file", nargs="?", type=Path, help="a workspace (.alab) to open, or patterns to import")
    file = parser.parse_args().file
    prepare_process()

    from PySide6.QtWidgets import QApplication

    from attractorlab.gui.faults import show_fault
    from attractorlab.gui.main_window import MainWindow

    application = QApplication(sys.argv[:1])
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    prepare_application(application)
    window = MainWindow()
    sys.excepthook = partial(show_fault, window)
    window.show()
    window.files.begin(file)
    return application.exec()
