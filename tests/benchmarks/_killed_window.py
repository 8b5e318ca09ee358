"""The window as ``attractor-lab`` starts it, with a user who edits and saves until kills.py kills the process.

Each edit types the next number as the seed, so the seed tells how new a piece of work is. The user takes any offer of
recovery, and prints what happens as lines of a word and a seed.
"""

import os
import sys
from itertools import count
from pathlib import Path

from attractorlab.gui import app

app.prepare_process()

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

from attractorlab.gui.controllers import autosave, user_data
from support.driver import Driver


class User(Driver):
    def __init__(self, window):
        self.window, self.session = window, window.session

    def tell(self, word):
        print(word, self.scene.options.seed, flush=True)

    def work(self, first_seed):
        self.window.activateWindow()
        self.settle()
        if self.dialog:
            self.click("Recover")
            self.tell("recovered")
        assert self.window.files.filing.path.name == "work.alab"
        self.tell("ready")
        for edits, seed in enumerate(count(first_seed), 1):
            self.type("Seed", str(seed))
            while self.window.files.filing.autosave._timer.isActive():
                self.settle()
            self.settle()
            self.tell("autosaved")
            if edits % 2 == 0:
                self.key(Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
                if self.dialog:  # the last window was killed between its save and the removal of its autosave
                    self.click("Overwrite")
                    self.window.activateWindow()
                assert not self.session.document.unsaved
                self.tell("saved")


def use_the_window(*_):
    sys.excepthook = lambda *error: (sys.__excepthook__(*error), os._exit(1))
    (window,) = [widget for widget in QApplication.topLevelWidgets() if isinstance(widget, QMainWindow)]
    QTimer.singleShot(0, lambda: User(window).work(int(os.environ["FIRST_SEED"])))
    return run_event_loop()


if __name__ == "__main__":
    user_data.data_folder = lambda: Path(sys.argv[1]).parent
    autosave.AUTOSAVE_MILLISECONDS = 200  # a tenth of the usual wait, for more kills in a minute
    run_event_loop, QApplication.exec = QApplication.exec, use_the_window
    app.main()
