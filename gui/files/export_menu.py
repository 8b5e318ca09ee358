"""Everything that can be taken out of the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from attractorlab.core.dynamics.weights import Weights
from attractorlab.core.edits.exchange import shelf_patterns
from attractorlab.core.files.atomic import write_atomically
from attractorlab.core.files.latex import MOST_UNITS, worked_latex
from attractorlab.core.files.script import python_script
from attractorlab.core.views.solution import Solution
from attractorlab.gui.controllers.errands import run_errand
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.files.animation import write_gif
from attractorlab.gui.widgets.exporting import complain, export_file
from attractorlab.gui.widgets.parts import action, enable
from attractorlab.gui.widgets.theme import theme

_TABLES = {"csv": "CSV table", "npy": "NumPy array"}


def _script(solution: Solution) -> str:
    return python_script(solution.scene, solution.net)


def _latex(solution: Solution) -> str:
    return worked_latex(solution.net, solution.run)


class ExportMenu(QMenu):
    def __init__(self, window: QMainWindow, session: Session) -> None:
        super().__init__("&Export", window, toolTipsVisible=True)
        self._window, self._session = window, session
        self._patterns = action(self, "&Patterns…", self._export_patterns)
        self._weights, self._figures = QMenu("&Weights", self), QMenu("A &figure or table on show", self)
        self._latex = [
            action(self, "Weights and worked steps as &LaTeX…", partial(self._export_text, "tex", "LaTeX", _latex)),
            action(self, "Copy as &LaTeX", partial(self._copy, _latex)),
        ]
        self._of_run = [
            action(self, "The run as an animated &GIF…", self._export_gif),
            action(self, "The run as a Python &script…", partial(self._export_text, "py", "Python script", _script)),
            action(
                self,
                "Copy as P&ython",
                partial(self._copy, _script),
                "Ctrl+Shift+C",
                "A script that reproduces this run",
            ),
        ]
        self.copy_commands = [self._of_run[2], self._latex[1]]
        self.addMenu(self._figures)
        self.addAction(self._patterns)
        self.addMenu(self._weights)
        self.addActions([*self._of_run[:2], self._latex[0]])
        self.aboutToShow.connect(self._list_parts)
        session.solver.solution_changed.connect(self._enable)

    def _enable(self) -> None:
        solver, scene = self._session.solver, self._session.scene
        no_run = "" if solver.solution else solver.problem or "The run is not ready yet"
        enable(self._patterns, "" if scene.shelf else "The shelf is empty")
        for each in self._of_run:
            enable(each, no_run)
        for each in self._latex:
            enable(each, no_run or f"This is for nets of up to {MOST_UNITS} units" * (sum(scene.sizes) > MOST_UNITS))

    def _list_parts(self) -> None:
        built = self._session.solver.current
        self._weights.clear()
        for name, block in built.net.blocks.items() if built else ():
            self._weights.addAction(action(self._weights, f"{name}…", partial(self._export_weights, block)))
        for old in self._figures.findChildren(QMenu):
            old.deleteLater()
        self._figures.clear()
        for widget in self._window.findChildren(QWidget):
            if widget.property("exportable") and widget.isVisible():
                self._figures.addMenu(widget.accessibleName().replace("&", "&&")).addActions(widget.actions())
        for menu in (self._weights, self._figures):
            menu.setEnabled(not menu.isEmpty())

    def _export_patterns(self) -> None:
        from attractorlab.core.files.writers import write_patterns  # it loads the readers, which launch does not need

        scene = self._session.scene
        kinds = {**_TABLES, "npz": "NumPy archive, with names and targets", "txt": "Text art"}
        export_file(
            self._window, "Export patterns", "patterns", kinds, lambda path: write_patterns(shelf_patterns(scene), path)
        )

    def _export_weights(self, block: Weights) -> None:
        from attractorlab.core.files.writers import write_weights

        export_file(self._window, "Export weights", "weights", _TABLES, lambda path: write_weights(block.matrix, path))

    def _export_gif(self) -> None:
        if solution := self._session.solver.solution:
            export_file(
                self._window, "Export the run", "run", {"gif": "Animated GIF"}, partial(write_gif, solution, theme())
            )

    def _export_text(self, suffix: str, kind: str, write: Callable[[Solution], str]) -> None:
        if solution := self._session.solver.solution:

            def save(path: Path) -> None:
                write_atomically(path, write(solution).encode())

            export_file(self._window, "Export the run", "run", {suffix: kind}, save)

    def _copy(self, write: Callable[[Solution], str]) -> None:
        def copied(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self._window.statusBar().showMessage("Copied to the clipboard.", 3000)

        if solution := self._session.solver.solution:
            run_errand(self._window, lambda: write(solution), copied, partial(complain, self._window, "Copy"))
