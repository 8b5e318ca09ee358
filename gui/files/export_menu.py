"""Everything that can be taken out of the window."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMainWindow, QMenu

from attractorlab.core.dynamics.weights import Weights
from attractorlab.core.edits.exchange import shelf_patterns
from attractorlab.core.files.atomic import write_atomically
from attractorlab.core.files.script import python_script
from attractorlab.core.patterns.pattern_set import PatternSet
from attractorlab.core.views.solution import Solution
from attractorlab.gui.controllers.errands import run_errand
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.files.report_figures import REPORT_FIGURES
from attractorlab.gui.widgets.exportable import exportables_on_show
from attractorlab.gui.widgets.exporting import ask_where, complain, copy_later, export_file, write_despite
from attractorlab.gui.widgets.parts import action, enable

_TABLES = {"csv": "CSV table", "npy": "NumPy array"}


def _script(solution: Solution) -> str:
    return python_script(solution.scene, solution.net)


class ExportMenu(QMenu):
    def __init__(self, window: QMainWindow, session: Session) -> None:
        super().__init__("&Export", window, toolTipsVisible=True)
        self._window, self._session = window, session
        self._patterns = action(self, "&Patterns…", self._export_patterns)
        self._weights, self._figures = QMenu("&Weights", self), QMenu("A &figure or table on show", self)
        self._run_files = [
            action(self, "The run as an animated &GIF…", self._export_gif),
            action(self, "The run as a Python &script…", self._export_script),
            action(self, "The worked s&olution…", self._save_solution, tip="As PDF, HTML, LaTeX or text"),
        ]
        self.copy_commands = [
            action(self, "Copy as P&ython", self._copy_script, "Ctrl+Shift+C", "A script that reproduces this run"),
            action(self, "Copy as &LaTeX", self._copy_solution, tip="The worked solution, as a whole document"),
        ]
        self._for_reports = self.addMenu("A figure for a &report")
        for words, save in REPORT_FIGURES.items():
            self._for_reports.addAction(action(self, words, partial(save, window, session)))
        self.addMenu(self._figures)
        self.addAction(self._patterns)
        self.addMenu(self._weights)
        self.addActions(self._run_files)
        self.aboutToShow.connect(self._list_parts)
        session.solver.solution_changed.connect(self._enable)

    def _enable(self) -> None:
        solver, scene = self._session.solver, self._session.scene
        no_run = "" if solver.solution else solver.problem or "The run is not ready yet"
        enable(self._patterns, "" if scene.shelf else "The shelf is empty")
        for each in (*self._run_files, *self.copy_commands, self._for_reports.menuAction()):
            enable(each, no_run)

    def _list_parts(self) -> None:
        built = self._session.solver.current
        self._weights.clear()
        for name, block in built.net.blocks.items() if built else ():
            self._weights.addAction(action(self._weights, f"{name}…", partial(self._export_weights, block)))
        for old in self._figures.findChildren(QMenu):
            old.deleteLater()
        self._figures.clear()
        for widget in exportables_on_show(self._window):
            self._figures.addMenu(widget.accessibleName().replace("&", "&&")).addActions(widget.actions())
        for menu in (self._weights, self._figures):
            menu.setEnabled(not menu.isEmpty())

    def _export_patterns(self) -> None:
        from attractorlab.core.files import writers  # it loads the readers, which launch does not need

        scene, window, title = self._session.scene, self._window, "Export patterns"
        kinds = {**_TABLES, "npz": "NumPy archive, with names and targets", "txt": "Text art"}

        def write(path: Path, patterns: PatternSet) -> None:
            write_despite(
                writers.export_loss(patterns, path), window, title, partial(writers.write_patterns, patterns, path)
            )

        def gather(path: Path) -> None:
            run_errand(window, partial(shelf_patterns, scene), partial(write, path), partial(complain, window, title))

        ask_where(window, title, "patterns", kinds, gather)

    def _export_weights(self, block: Weights) -> None:
        from attractorlab.core.files.writers import write_weights

        export_file(self._window, "Export weights", "weights", _TABLES, lambda path: write_weights(block.matrix, path))

    def _export_gif(self) -> None:
        def write(solution: Solution, path: Path) -> None:
            from attractorlab.core.views.animation import run_gif  # it loads Matplotlib

            write_atomically(path, run_gif(solution))

        if solution := self._session.solver.solution:
            export_file(self._window, "Export the run", "run", {"gif": "Animated GIF"}, partial(write, solution))

    def _export_script(self) -> None:
        def write(solution: Solution, path: Path) -> None:
            write_atomically(path, _script(solution).encode())

        if solution := self._session.solver.solution:
            export_file(self._window, "Export the run", "run", {"py": "Python script"}, partial(write, solution))

    def _copy_script(self) -> None:
        if solution := self._session.solver.solution:
            copy_later(self._window, partial(_script, solution))

    def _save_solution(self) -> None:
        from attractorlab.gui.files.solution_export import save_solution

        save_solution(self._window, self._session)

    def _copy_solution(self) -> None:
        from attractorlab.gui.files.solution_export import copy_solution

        copy_solution(self._window, self._session, lambda solution: solution.latex())
