"""The box in which a problem is typed, with a preview of how it was read."""

from functools import partial

from PySide6.QtWidgets import QMenu

from attractorlab.core.exercises.tokens import LineError
from attractorlab.core.exercises.vocabulary import settings, with_setting
from attractorlab.core.settings.kinds import Choice
from attractorlab.gui.controllers.problem_box import ProblemBox
from attractorlab.gui.solving.document_view import DocumentView
from attractorlab.gui.solving.samples import samples_tool
from attractorlab.gui.widgets.card import Card
from attractorlab.gui.widgets.parts import Notice, action, column, enable, label, menu_tool, row, styled, tool
from attractorlab.gui.widgets.text_box import TextBox

_HINT = """Type or paste a problem as it is printed, such as

1 0 0 0 : 1 0
(1, 1, 0, 0) → (1, 0)
cue: 0 1 0 0

Samples shows what else can be written."""
_IN_THE_MENU = (
    "model", "course", "rule", "diagonal", "tie", "scale", "schedule", "one_pass", "hold_cue", "energy_form",
)  # fmt: skip
_LABELS = {"course": "A course's conventions"}


class ProblemCard(Card):
    def __init__(self, box: ProblemBox) -> None:
        super().__init__()
        self._box, self._notice, self._preview = box, Notice(), DocumentView("How the problem was read", 1.15)
        self._editor = TextBox("Problem", _HINT)
        self._read_as = styled(label("It reads as"), "faint")
        self._solve = action(self, "Solve", box.solve, "Ctrl+Enter", "Make this net, and write out its solution")
        self.addAction(self._solve)
        heading = row(
            label("Problem", bold=True),
            None,
            samples_tool(self._editor, "problems.toml"),
            menu_tool("Conventions", self._conventions()),
        )
        solve = styled(tool(self._solve), "primary")
        solve.setMinimumWidth(6 * self.fontMetrics().height())
        self.setLayout(
            column(
                heading, (self._editor, 4), self._notice, row(self._read_as, None, solve), (self._preview, 5), margin=6
            )
        )
        self.setFocusProxy(self._editor)
        self._editor.textChanged.connect(lambda: box.set_text(self._editor.toPlainText()))
        box.changed.connect(self._refresh)
        self._refresh()

    def _conventions(self) -> QMenu:
        """Each choice is written into the problem as a line, so that the text alone says all."""
        menu, known = QMenu(self, toolTipsVisible=True), settings()
        for setting in (known[name] for name in _IN_THE_MENU):
            options = setting.options.items() if isinstance(setting, Choice) else [(True, "Yes"), (False, "No")]
            part = menu.addMenu(_LABELS.get(setting.name, setting.label))
            part.menuAction().setToolTip(setting.help)
            for value, words in [(None, "Automatic"), *options]:
                part.addAction(action(part, words, partial(self._set, setting.name, value)))
        return menu

    def _set(self, name: str, value: object) -> None:
        self._editor.rewrite(with_setting(self._editor.toPlainText(), name, value))

    def _refresh(self) -> None:
        box = self._box
        self._editor.show_text(box.text)
        self._notice.say(box.fault or "")
        self._preview.show_html(box.reading.html if box.reading else "")
        self._read_as.setVisible(box.reading is not None)
        self._editor.mark_line(box.fault.line if isinstance(box.fault, LineError) else None)
        enable(self._solve, "" if box.text.strip() else "Type or paste a problem first")
