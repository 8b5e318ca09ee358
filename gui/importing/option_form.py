"""The options of an import. Only those that apply to the file are shown, each with what was guessed for it."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLineEdit, QSlider, QWidget

from attractorlab.core.edits.exchange import ZERO
from attractorlab.core.files.import_preview import TABLE_OPTIONS, ImportPreview, ImportRequest
from attractorlab.core.files.readers import Ambiguous
from attractorlab.core.files.readers.options import SEPARATORS, Role
from attractorlab.core.patterns.typed_setting import parse_setting, parse_shape
from attractorlab.core.settings.kinds import Number
from attractorlab.core.wording import number
from attractorlab.gui.widgets.parts import combo, configured, described, label, let_shrink, offer, panel, row

WORDS = {
    "layout": {"rows": "each row", "columns": "each column", "grids": "each block"},
    "separator": SEPARATORS,
    "decimal": {".": "point: 1,200.5", ",": "comma: 1.200,5"},
    "zero": dict(ZERO.options),
}
TITLES = {
    "array": "Array or sheet",
    "shape": "Shape",
    "layout": "A pattern in",
    "separator": "Separator",
    "decimal": "Decimal mark",
    "resize": "Resize to",
    "first": "Only the first",
    # Those that come and go with an answer are last, so that the others stay in their places.
    "on": "On symbol",
    "threshold": "Threshold",
    "target_shape": "Targets' shape",
    "zero": ZERO.label,
}
_NUMBERS = {
    "first": Number("first", TITLES["first"], "How many patterns to take.", low=1, whole=True, automatic="all"),
    "threshold": Number(
        "threshold",
        "Threshold",
        "Numbers above it are on. In an image, pixels darker than it (0 to 1) are.",
        automatic="none",
    ),
}
_SHAPES = {"shape": "rows × columns", "target_shape": "one row", "resize": "no change"}
_FLAGS = {
    "transpose": ("Transpose", "Swap rows and columns"),
    "invert": ("Invert", "Swap on and off"),
    "grey": ("Keep grey levels", "This model takes grey levels. Without this, each unit is on or off."),
    "colour": ("Keep colours", "Each pixel becomes three units: its red, green and blue."),
}
_SLIDER_STEPS = 200
_PER_ROW = 4


def choice_text(argument: str, choice: Any) -> str:
    """An option's value as the form shows it."""
    if isinstance(choice, tuple):
        return "{} × {}".format(*choice)
    return repr(choice) if argument == "on" else WORDS.get(argument, {}).get(choice, str(choice))


class OptionForm(QWidget):
    chosen = Signal(object)
    """With the options that have changed, by name."""
    typed = Signal(object)
    """With all the options that are typed, by name."""
    refused = Signal(object)
    """With the ``ValueError`` of one of those."""

    def __init__(self) -> None:
        super().__init__()
        self._grid, self._levels = QGridLayout(self), (0.0, 0.5, 1.0)
        self._grid.setContentsMargins(0, 4, 0, 4)
        self._typed = {name: described(QLineEdit(), each.label, each.help) for name, each in _NUMBERS.items()}
        self._boxes: dict[str, QComboBox] = {}
        for name in [name for name in TITLES if name not in _NUMBERS]:
            box = self._boxes[name] = combo(TITLES[name], {}, None if name in _SHAPES else partial(self._choose, name))
            let_shrink(box)
            if name in _SHAPES:
                self._typed[name] = QLineEdit(placeholderText=_SHAPES[name])
                configured(
                    box, lineEdit=self._typed[name], insertPolicy=QComboBox.InsertPolicy.NoInsert, completer=None
                )
                box.setToolTip("Rows × columns, such as 7 x 5")
        for field in self._typed.values():
            field.textChanged.connect(self._read_typed)
        self._typed["first"].setPlaceholderText("all patterns")
        self._typed["threshold"].setMaximumWidth(5 * self.fontMetrics().height())
        self._slider = described(
            configured(QSlider(Qt.Orientation.Horizontal), maximum=_SLIDER_STEPS),
            "Threshold slider",
            _NUMBERS["threshold"].help,
        )
        self._slider.valueChanged.connect(self._slide)
        self._flags = {name: described(QCheckBox(text), text, tip) for name, (text, tip) in _FLAGS.items()}
        for name, flag in self._flags.items():
            flag.clicked.connect(lambda checked, name=name: self.chosen.emit({name: checked}))
        fields: dict[str, QWidget] = {**self._typed, **self._boxes}
        fields["threshold"] = panel(row((self._slider, 1), self._typed["threshold"]))
        self._rows = {name: (label(title), fields[name]) for name, title in TITLES.items()}
        self.flag_row = panel(row(*reversed(self._flags.values())))
        """The dialog places it apart, where it does not move as the fields come and go."""
        self._shown: list[str] | None = None
        self._arrange([])

    def answer(self, argument: str, choice: Any) -> None:
        """As if the user had given it in its field."""
        if argument in self._typed:
            self._typed[argument].setText(choice_text(argument, choice))
        else:
            self._choose(argument, choice)

    def _choose(self, name: str, value: Any) -> None:
        self.chosen.emit({name: value if name == "zero" else value or None})

    def _read_typed(self) -> None:
        try:
            shapes = {name: parse_shape(self._typed[name].text()) for name in _SHAPES}
            numbers = {name: parse_setting(setting, self._typed[name].text()) for name, setting in _NUMBERS.items()}
        except ValueError as error:
            self.refused.emit(error)
        else:
            self.typed.emit(shapes | numbers)

    def _slide(self, step: int) -> None:
        low, _, high = self._levels
        self._typed["threshold"].setText(f"{low + (high - low) * step / _SLIDER_STEPS:.4g}")

    def show_preview(self, preview: ImportPreview, request: ImportRequest) -> None:
        options, guesses, of_patterns = request.options, preview.guesses, request.purpose == "patterns"
        question = preview.problem if isinstance(preview.problem, Ambiguous) else None
        asked = question.argument if question else ""
        given = {name: request.zero if name == "zero" else getattr(options, name) for name in TITLES}
        for name, choices in {**WORDS, "array": preview.arrays, "on": preview.symbols}.items():
            guess = None if given[name] else guesses.get(name)
            unchosen = f"{choice_text(name, guess)} (guessed)" if guess else "not known yet"
            texts = {"": "Choose…" if name == asked else unchosen} | {each: choice_text(name, each) for each in choices}
            offer(self._boxes[name], texts, given[name] or "")
        if question and asked in _SHAPES:
            self._offer_shapes(asked, question.choices)
        if asked != "resize" and preview.net_shape:
            self._offer_shapes("resize", (preview.net_shape,))
        self._typed["shape"].setPlaceholderText(choice_text("shape", guesses.get("shape") or _SHAPES["shape"]))
        self._show_levels(preview, options.threshold)
        for name, flag in self._flags.items():
            flag.setChecked(bool(guesses.get(name, getattr(options, name))))
            flag.setVisible(name in guesses or name == "transpose" or (name == "invert" and of_patterns))
        roles = preview.page.columns.values() if preview.page else ()
        applies = {
            "array": len(preview.arrays) > 1,
            "target_shape": (preview.patterns and preview.patterns.targets) or Role.TARGET in roles,
            "threshold": preview.levels or options.threshold is not None,
            "resize": True,
            "first": True,
        }
        shown = [name for name in TITLES if name in (*guesses, asked) or given[name] or applies.get(name)]
        self._arrange([name for name in shown if of_patterns or name in TABLE_OPTIONS])

    def _offer_shapes(self, name: str, shapes: tuple[object, ...]) -> None:
        """What has been typed stays."""
        box = self._boxes[name]
        with QSignalBlocker(box), QSignalBlocker(self._typed[name]):
            typed = box.currentText()
            offer(box, {str(shape): choice_text(name, shape) for shape in shapes})
            box.setCurrentIndex(-1)
            box.setEditText(typed)

    def _show_levels(self, preview: ImportPreview, threshold: float | None) -> None:
        if preview.levels:
            low, middle, high = self._levels = preview.levels
            self._typed["threshold"].setPlaceholderText(number(middle, 4) if preview.is_thresholded else "none")
            if not self._slider.isSliderDown():
                with QSignalBlocker(self._slider):
                    share = ((middle if threshold is None else threshold) - low) / (high - low or 1)
                    self._slider.setValue(round(_SLIDER_STEPS * min(1, max(0, share))))

    def _arrange(self, names: list[str]) -> None:
        """Fill the grid row by row, so that hidden options leave no holes."""
        if names == self._shown:
            return
        self._shown = names
        for name, parts in self._rows.items():
            for offset, part in enumerate(parts):
                self._grid.removeWidget(part)
                line, place = divmod(names.index(name) if name in names else 0, _PER_ROW)
                self._grid.addWidget(
                    part, line, 2 * place + offset, Qt.AlignmentFlag(0) if offset else Qt.AlignmentFlag.AlignRight
                )
                part.setVisible(name in names)
        for place in range(_PER_ROW):
            self._grid.setColumnStretch(2 * place + 1, 1)
