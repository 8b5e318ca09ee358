"""The box into which a program's results are pasted or imported."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu

from attractorlab.core.checking.conventions import SECTIONS
from attractorlab.core.exercises.tokens import LineError
from attractorlab.gui.controllers.results_checker import ResultsChecker
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.solving.samples import samples_tool
from attractorlab.gui.widgets.exporting import ask_which
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.parts import action, column, menu_tool, row
from attractorlab.gui.widgets.text_box import TextBox

_HINT = """Paste your results under headings, such as

patterns:
1 1 -1
weights:
0 1 -1
1 0 -1
-1 -1 0
cue: 1 -1 -1
states:
1 1 -1
energies: -3

Leave out what you do not have."""


class ResultsBox(View):
    def __init__(self, checker: ResultsChecker, session: Session) -> None:
        super().__init__(session.document.changed, checker.changed)
        self._checker = checker
        self._editor = TextBox("Results", _HINT)
        tools = row(menu_tool("Import", self._imports()), samples_tool(self._editor, "results.toml"), None)
        self.setLayout(column((self._editor, 1), tools, margin=2))
        self._editor.textChanged.connect(lambda: checker.set_text(self._editor.toPlainText()))

    def _imports(self) -> QMenu:
        menu = QMenu(self)
        menu.addAction(action(menu, "A whole printout…", partial(self._import, None)))
        menu.addSeparator()
        menu.addActions([action(menu, f"The {name}…", partial(self._import, name)) for name in SECTIONS])
        return menu

    def _import(self, section: str | None) -> None:
        kinds = "Numbers (*.txt *.csv *.dat *.npy *.npz *.mat *.xlsx)" if section else "Text (*.txt *.log *.out)"
        title = f"Import the {section or 'results'}"
        ask_which(self, title, kinds, lambda paths: self._checker.read(paths[0], section, self._editor.rewrite))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._editor.setFocus()

    def redraw(self) -> None:
        checker = self._checker
        checker.refresh()
        self._editor.show_text(checker.text)
        self._editor.mark_line(checker.problem.line if isinstance(checker.problem, LineError) else None)
