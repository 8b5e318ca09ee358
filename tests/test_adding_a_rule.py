"""The architecture's promise: a rule is one class and one registration."""

import subprocess
import sys

from support import ROOT

PROGRAM = """
import numpy as np
from attractorlab.core.learning.registry import RULES
from attractorlab.core.learning.rule import Rule

class Clipped(Rule):
    key, label, help = "clipped", "Clipped Hebb", "The signs of Hebb's weights."

    def weights(self):
        return self.tidy(np.sign(self.lesson.inputs[: self.seen].T.astype(float) @ self.lesson.targets[: self.seen]))

RULES[Clipped.key] = Clipped

from PySide6.QtWidgets import QApplication
from attractorlab.core import read_workspace
from attractorlab.core.cli import main
from support.driver import Driver

application = QApplication([])
ui = Driver()
ui.choose("Rule", "Clipped Hebb")
ui.menu("Save")
ui.pick_file("clipped.alab")
ui.dispose()
assert set(np.unique(read_workspace("clipped.alab").net().weights)) == {-1, 0, 1}
assert main(["stability", "clipped.alab", "--rule", "clipped"]) == 0
assert main(["experiment", "capacity", "--rule", "clipped", "--patterns", "3", "--trials", "2"]) == 0
"""


def test_it_appears_in_the_window_saved_files_the_command_line_and_the_experiments(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    printed = subprocess.run(
        [sys.executable, "-c", PROGRAM], cwd=tmp_path, check=True, stdout=subprocess.PIPE, text=True
    )
    assert "wrong_bits" in printed.stdout
    assert "overlap" in printed.stdout
