"""Where a Python file and its functions or class are picked."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QFormLayout, QSizePolicy

from attractorlab.core.checking.conventions import MODELS_CHECKED
from attractorlab.core.settings.catalogue import CODING
from attractorlab.gui.controllers.code_checker import CodeChecker
from attractorlab.gui.widgets.exporting import ask_which
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.parts import (
    button,
    column,
    combo,
    described,
    enable,
    label,
    let_shrink,
    offer,
    row,
    styled,
)

_PARTS = {
    "train": ("Learning", "It takes the patterns, and gives or keeps W"),
    "recall": ("Recall", "It takes a cue, and gives the last state"),
    "energy": ("Energy", "It takes a state, and gives one number"),
}


class CodeForm(View):
    def __init__(self, checker: CodeChecker) -> None:
        super().__init__(checker.changed)
        self._checker, self._name = checker, label(bold=True)
        self._name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._class = combo("Class", {}, checker.choose_class, "The class whose methods are checked")
        self._parts = {
            part: combo(f"{title} function", {}, partial(checker.choose_part, part), tip)
            for part, (title, tip) in _PARTS.items()
        }
        boxes = {"Class": self._class} | {_PARTS[part][0]: box for part, box in self._parts.items()}
        for title, options in (("Model", MODELS_CHECKED), ("Coding", CODING.options)):
            chosen = partial(checker.set_option, title.lower())
            boxes[title] = combo(f"{title} of the program", {"": "Find out", **options}, chosen)
        form = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for title, box in boxes.items():
            let_shrink(box)
            form.addRow(label(title), box)
        self._run = styled(
            button("Run the check", checker.run, "Run the file's code, in a separate process"), "primary"
        )
        self._watch = described(QCheckBox("Watch"), "Watch", "Run the check now, and again whenever the file is saved")
        self._watch.clicked.connect(checker.set_watching)
        choose = button("Choose a file…", self._choose, "Nothing in it is run until you press Run the check")
        self.setLayout(column(row(choose, None), self._name, form, row(self._run, self._watch, None), None, margin=6))

    def _choose(self) -> None:
        folder = str(self._checker.path.parent) if self._checker.path else ""
        chosen = self._checker.choose_file
        ask_which(self, "Choose your program", "Python files (*.py)", lambda paths: chosen(paths[0]), folder=folder)

    def redraw(self) -> None:
        checker, outline, chosen = self._checker, self._checker.outline, self._checker.chosen
        self._name.setText(checker.path.name if checker.path else "No file is chosen.")
        no_file = "" if checker.path else "Choose a file first"
        offer(self._class, {"": "None"} | {name: name for name in outline.classes}, chosen.cls)
        enable(self._class, no_file or ("" if outline.classes else "The file has no class"))
        for part, box in self._parts.items():
            nothing = "The constructor, or none" if part == "train" and chosen.cls else "None"
            offer(box, {"": nothing} | {name: name for name in outline.offered(chosen.cls)}, chosen.parts[part])
            enable(box, no_file)
        for control in (self._run, self._watch):
            enable(control, no_file)
        self._watch.setChecked(checker.watching)
