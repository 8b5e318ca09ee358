"""Random use of two windows that share their files, with labs and experiments, in which no work may be lost.

Everything that is made has a mark of its own. Each mark must be in a window or on disk until the user gives it up, and
what a window has left behind must come back with Undo. ATTRACTOR_LAB_ACTIONS and ATTRACTOR_LAB_SEED apply here too.
"""

import os
import random
from dataclasses import replace
from functools import partial
from itertools import count

import numpy as np
from PySide6.QtWidgets import QFileDialog

from attractorlab.core import Cities, read_workspace
from attractorlab.core.edits import model_edits, shelf_edits
from attractorlab.core.files.workspace import write_workspace
from attractorlab.core.labs.journal import read_journal
from support import ROOT

ACTIONS = int(os.environ.get("ATTRACTOR_LAB_ACTIONS", 300))
LAB = ROOT / "tests" / "core" / "labs" / "version1" / "lab.toml"


def marks_in(workspace):
    found = set()
    for scene in (workspace.desk.own, *workspace.desk.side.values()):
        found |= {int(memory.name[5:]) for memory in scene.shelf if memory.name.startswith("mark ")}
        found.add(scene.cities.points[0, 0])
    found |= {each["settings"]["seed"] for each in workspace.notebook.get("experiments", {"results": []})["results"]}
    texts = (entry.answer.text for sheet in read_journal(workspace.notebook).sheets for entry in sheet.entries.values())
    return found | {int(word) for text in texts for word in text.split()}


class Use:
    def __init__(self, launch, folder, seed):
        self.launch, self.folder, self.random = launch, folder, random.Random(seed)
        self.windows, self.numbers, self.made, self.questions = [launch(), launch()], count(1000), set(), 0
        self.ui = self.windows[0]

    def mark(self):
        self.made.add(number := next(self.numbers))
        return number

    def in_window(self, ui=None):
        return marks_in((ui or self.ui).session.document.snapshot(0))

    def files(self):
        return sorted(self.folder.glob("*.alab"))

    def replacing(self, act):
        """For a command that says it replaces something. Undo must have that, and then it is given up."""
        before = self.in_window()
        act()
        self.ui.settle()
        if gone := (before - self.in_window()) & self.made:
            history = self.ui.session.document.history
            history.undo()
            assert gone <= self.in_window()
            history.redo()
            self.made -= gone

    def answer_questions(self):
        ui = self.ui
        ui.settle()
        while ui.dialog:
            self.questions += 1
            if isinstance(ui.dialog, QFileDialog):
                ui.pick_file(self.folder / f"{next(self.numbers)}.alab")
                continue
            role = self.random.choice(["AcceptRole", "AcceptRole", "DestructiveRole", "RejectRole"])
            if role == "DestructiveRole":
                overwriting = "has changed" in ui.text()
                self.made -= marks_in(read_workspace(ui.window.files.filing.path)) if overwriting else self.in_window()
            ui.answer(role)

    def do_store(self):
        name = f"mark {self.mark()}"

        def store(scene):
            scene = model_edits.on_patterns(scene)
            return shelf_edits.store(scene, [np.ones(size) for size in scene.sizes], name)

        self.ui.session.document.edit("Store", store)

    def do_place_cities(self):
        cities = Cities.at([[self.mark(), 0], [0, 1], [5, 5]])
        self.replacing(lambda: self.ui.session.document.edit("Cities", partial(model_edits.set_cities, cities=cities)))

    def do_change_the_model(self):
        self.ui.session.requests.page.emit("Recall")
        self.ui.tab("Recall")
        self.ui.choose("Model", self.random.choice(["Hopfield", "BAM", "Dense memory", "N queens"]))

    def do_experiment(self):
        ui = self.ui
        ui.tab("Experiments")
        ui.choose("Experiment to run", "One-step error")
        ui.type("Trials", "10")
        ui.type("Seed", str(self.mark()))
        runs = len(ui.window.pages.part("Experiments").experimenter.kept.tables)
        self.replacing(partial(ui.click, "Overlay" if 0 < runs < 4 else "Run"))

    def do_lab(self):
        ui = self.ui
        if "lab" not in ui.session.document.notebook:
            ui.begin_lab(LAB)
        ui.go_to_task(self.random.choice(["A cycle", "A's basin", "Why?"]))
        if ui.find("Task").currentText().endswith("Why?"):
            ui.type("Answer", f"{ui.find('Answer').toPlainText()} {self.mark()}")
        else:
            self.replacing(partial(ui.click, "Set up"))

    def do_show_own_net(self):
        if self.ui.session.document.desk.side:
            self.ui.tab("Recall")
            self.ui.choose("Net on show", self.ui.find("Net on show").itemText(0))

    def do_example(self):
        self.ui.window.open_example(self.random.choice(["digits", "example-10", "queens"]))

    def do_new(self):
        self.ui.menu("New")

    def do_save(self):
        self.ui.menu("Save")

    def do_open(self):
        if self.files():
            self.ui.open(self.random.choice(self.files()[-2:]))

    def do_change_a_file(self):
        if path := self.ui.window.files.filing.path:
            saved = read_workspace(path)
            scene = model_edits.on_patterns(saved.desk.own)
            own = shelf_edits.store(scene, [np.ones(size) for size in scene.sizes], f"mark {self.mark()}")
            write_workspace(replace(saved, desk=replace(saved.desk, own=own)), path)

    def do_undo_or_redo(self):
        document, backwards = self.ui.session.document, self.random.random() < 0.7
        if document.history.canUndo() if backwards else document.history.canRedo():
            before, leaves_work = self.in_window(), document.swaps_notebook(backwards=backwards)
            self.ui.menu("Undo" if backwards else "Redo")
            if not leaves_work:  # taking one's own step back is no loss
                self.made -= before - self.in_window()

    def do_close(self):
        self.ui.window.close()
        self.answer_questions()
        if not self.ui.window.isVisible():
            self.windows.remove(self.ui)
            self.ui.dispose()
            self.windows.append(self.launch())
            self.ui = self.windows[-1]

    def step(self):
        self.ui = self.random.choice(self.windows)
        action = self.random.choice([name for name in dir(self) if name.startswith("do_")] + ["do_store", "do_save"])
        before, history = self.in_window(), self.ui.session.document.history
        getattr(self, action)()
        self.answer_questions()
        if action in ("do_example", "do_new", "do_open") and before - self.in_window():
            history.undo()
            assert before <= self.in_window(), action
            history.redo()
        kept = [*map(self.in_window, self.windows), *(marks_in(read_workspace(path)) for path in self.files())]
        assert self.made <= set().union(*kept), action


def test_random_use_of_two_windows_loses_no_work(launch, tmp_path, qtbot):
    use = Use(launch, tmp_path, int(os.environ.get("ATTRACTOR_LAB_SEED", 0)))
    with qtbot.captureExceptions() as faults:
        for _ in range(ACTIONS // 2):
            use.step()
    assert (faults, use.questions > 5, len(use.made) > 3) == ([], True, True)
