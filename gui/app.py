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


def prepare_process() -> None:
    """Before NumPy loads."""
    # BLAS's own threads spin while they wait, which takes the core that the window needs.
    for variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    os.environ.setdefault("PYQTGRAPH_QT_LIB", "PySide6")
    gc.disable()  # it slows the imports, and the window then collects for itself
    sys.setswitchinterval(0.0005)  # a busy worker hands the GIL back to the UI thread this soon


def prepare_application(application: "QApplication") -> None:
    from attractorlab.core import warm_up

    application.setApplicationName("attractor-lab")
    application.setStyle("Fusion")
    warm_up.compile_elsewhere()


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
