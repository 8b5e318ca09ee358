"""With an empty numba cache: a script's first recall, and the window's first run. It needs a display."""

import os
import subprocess
import sys
import tempfile
from time import perf_counter

RECALL = """
from attractorlab.core import Hopfield
assert Hopfield([[1, 1, -1, -1, 1, -1] * 4]).recall([1, 1, 1, -1, 1, -1] * 4).verdict.pattern == 0
print(flush=True)
"""
WINDOW = """
from attractorlab.gui import app
app.prepare_process()
from attractorlab.gui.main_window import MainWindow
def show(window, shown=MainWindow.show):
    def report():
        if window.session.player.frame:
            timer.stop()
            print(flush=True)
            window.close()
    from PySide6.QtCore import QTimer
    timer = QTimer(window, interval=5, timeout=report)
    timer.start()
    shown(window)
MainWindow.show = show
app.main()
"""


def seconds_to_a_line(program):
    with tempfile.TemporaryDirectory() as folder:
        empty = dict.fromkeys(("NUMBA_CACHE_DIR", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), folder)
        start = perf_counter()
        with subprocess.Popen([sys.executable, "-c", program], env=os.environ | empty, stdout=subprocess.PIPE) as child:
            assert child.stdout.readline()
            return perf_counter() - start


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for work, program, target in (("A small net's first recall", RECALL, 1), ("The opening example", WINDOW, 1.5)):
        print(f"{work}: {min(seconds_to_a_line(program) for _ in range(3)):.2f} s from launch (target {target} s)")
