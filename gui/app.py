"""Starts the window."""

import argparse
import os
import signal
import sys
from functools import partial
from pathlib import Path


def prepare_process() -> None:
    """Before NumPy loads."""
    # BLAS's own threads spin while they wait, which takes the core that the window needs.
    for variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    os.environ.setdefault("PYQTGRAPH_QT_LIB", "PySide6")
    sys.setswitchinterval(0.0005)  # a busy worker hands the GIL back to the UI thread this soon


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="attractor-lab", description="A simulator and debugger for associative memories."
    )
    parser.add_argument("file", nargs="?", type=Path, help="a workspace (.alab) to open, or patterns to import")
    file = parser.parse_args().file
    prepare_process()

    from PySide6.QtWidgets import QApplication

    from attractorlab.core import warm_up
    from attractorlab.gui.faults import show_fault
    from attractorlab.gui.main_window import MainWindow

    application = QApplication(sys.argv[:1])
    application.setApplicationName("attractor-lab")
    application.setStyle("Fusion")
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    warm_up.compile_elsewhere()
    window = MainWindow()
    sys.excepthook = partial(show_fault, window)
    window.show()
    window.files.begin(file)
    return application.exec()
