"""A user's rule in the window, and the window from a script."""

import subprocess
import sys

import numpy as np
from PySide6.QtWidgets import QInputDialog

from support import PRIVATE_DATA

RULE = "import numpy as np\ndef plot(w): pass\ndef learn(patterns):\n    return {}\n"


def load(ui, path, result):
    path.write_text(RULE.format(result))
    ui.menu("Load a learning rule…")
    ui.pick_file(path)
    dialog = ui.window.findChild(QInputDialog)
    assert dialog.comboBoxItems() == ["learn", "plot"]
    dialog.accept()
    ui.settle()


def test_a_rule_is_loaded_changed_and_mended(ui, tmp_path):
    ui.example("example-9")
    hebb, path = ui.session.solver.current.net.weights, tmp_path / "mine.py"
    load(ui, path, "np.sign(patterns.T @ patterns)")
    assert ui.find("Rule").currentText() == "learn (your own)"
    np.testing.assert_array_equal(ui.session.solver.current.net.weights, np.sign(hebb))
    load(ui, path, "patterns.T @ pattern")
    assert "NameError" in ui.text()
    assert "line 4 of mine.py" in ui.text()
    load(ui, path, "3 * patterns.T @ patterns")
    np.testing.assert_array_equal(ui.session.solver.current.net.weights, 3 * hebb)
    for tab in ("Learning", "Basins", "Solve"):
        ui.tab(tab)
    assert ui.dialog is None


SCRIPT = """
import gc
from PySide6.QtCore import QTimer
from attractorlab.core import Hopfield
from attractorlab.gui import main_window, show

def close_when_solved(window):
    solved = window.session.solver.solution
    if solved and solved.run and len(solved.run.final) == 4:
        print(solved.run.verdict)
        window.close()
    else:
        QTimer.singleShot(20, lambda: close_when_solved(window))

shown = main_window.MainWindow.show
main_window.MainWindow.show = lambda window: (shown(window), close_when_solved(window))
for name in "AB":
    show(Hopfield([[1, 1, -1, -1]], names=[name]), cue=[1, 1, -1, 1])
print(gc.isenabled())
"""


def test_a_script_opens_the_window_and_goes_on_when_it_is_closed(tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", PRIVATE_DATA + SCRIPT], cwd=tmp_path, capture_output=True, text=True, timeout=90
    )
    assert done.stdout.splitlines() == ["fixed point: stored pattern A", "fixed point: stored pattern B", "True"], (
        done.stderr
    )


def test_a_notebook_collects_garbage_again_when_its_last_window_has_closed(tmp_path):
    script = """
import gc
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication
from attractorlab.gui import main_window, show

application = QApplication([])
show()
show()
for window in [each for each in application.topLevelWidgets() if isinstance(each, main_window.MainWindow)]:
    window.close()
    application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    print(gc.isenabled())
"""
    done = subprocess.run(
        [sys.executable, "-c", PRIVATE_DATA + script], cwd=tmp_path, capture_output=True, text=True, timeout=90
    )
    assert (done.returncode, done.stdout.split()) == (0, ["False", "True"]), done.stderr
