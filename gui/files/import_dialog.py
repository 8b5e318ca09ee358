"""Shows what a file holds, and asks what it leaves open, before anything changes."""

import html
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from attractorlab.core.arrays import Array
from attractorlab.core.dynamics.weights import Matrix
from attractorlab.core.edits import exchange, model_edits
from attractorlab.core.edits.exchange import ZERO
from attractorlab.core.files.readers import Ambiguous, ReadOptions, Source
from attractorlab.core.patterns.pattern_set import PatternSet
from attractorlab.core.patterns.typed_setting import parse_setting, parse_shape
from attractorlab.core.scene.scene import Edit, Scene
from attractorlab.core.settings.kinds import Number
from attractorlab.core.views.learning_replay import WeightPicture
from attractorlab.core.wording import counted
from attractorlab.gui.controllers.analysis import Analysis
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.busy import BusyBar
from attractorlab.gui.widgets.film_strip import FilmStrip
from attractorlab.gui.widgets.heat_map import HeatMap
from attractorlab.gui.widgets.parts import combo, described, enable, label, offer, row, spin
from attractorlab.gui.widgets.pictures import pattern_image
from attractorlab.gui.widgets.text_dialog import FormDialog

_USES = {
    "replace": "Memories, in place of the shelf",
    "add": "Memories, added to the shelf",
    "spare": "Added but switched off, to use as cues",
    "cue": "The cue",
    "weights": "A weight matrix",
}
_SHAPES = {
    "shape": ("Shape", "as in the file"),
    "target_shape": ("Targets' shape", "as in the file"),
    "resize": ("Resize to", "no change"),
}
_QUESTIONS = {"array": "Array", "on": "On symbol", "layout": "A pattern in"}
_THRESHOLD = Number(
    "threshold",
    "Threshold",
    "Numbers above it are on. In an image, pixels darker than it (0 to 1) are.",
    automatic="none",
)


@dataclass(frozen=True)
class _Preview:
    patterns: PatternSet | None
    grids: list[Array]
    """Each side's values from −1 to 1, or the weights."""
    result: Scene | ValueError
    asks_zero: bool = False


class ImportDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, name: str, load: Callable[[], Source]) -> None:
        form, summary, strip, matrix = (
            QFormLayout(),
            label(bold=True),
            FilmStrip("Preview"),
            HeatMap("Preview of the weights"),
        )
        super().__init__(parent, f"Import {name}", self._commit, form, summary, strip, matrix, None)
        self._session, self._form, self._summary, self.strip, self._matrix = session, form, summary, strip, matrix
        self._analysis = Analysis(self)
        self._source: Source | None = None
        self._result: Scene | None = None
        self._use, self._which = combo("Use as", _USES, lambda _: self._update()), spin("Which pattern", 1, 1, 1)
        self._which.setPrefix("pattern ")
        self._which.valueChanged.connect(self._update)
        form.addRow("Use as", row((self._use, 1), self._which))
        self._zero = combo(ZERO.label, {"": "Choose…", **ZERO.options}, lambda _: self._update(), ZERO.help)
        form.addRow(ZERO.label, self._zero)
        form.setRowVisible(self._zero, False)
        self._choices = {argument: combo(text, {}, lambda _: self._update()) for argument, text in _QUESTIONS.items()}
        for argument, (text, blank) in _SHAPES.items():
            box = self._choices[argument] = combo(text, {}, tip="Rows × columns, such as 7 x 5")
            box.setLineEdit(QLineEdit(placeholderText=f"rows × columns: {blank}"))
            box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
            box.setCompleter(None)  # type: ignore[arg-type]
            box.editTextChanged.connect(self._update)
        for box in self._choices.values():
            form.addRow(box.accessibleName(), box)
        self._threshold = described(
            QLineEdit(placeholderText="none for numbers, 0.5 for images"), _THRESHOLD.label, _THRESHOLD.help
        )
        self._threshold.textChanged.connect(self._update)
        form.addRow(_THRESHOLD.label, self._threshold)
        self._flags = {"transpose": QCheckBox("Transpose"), "invert": QCheckBox("Invert")}
        for flag in self._flags.values():
            flag.toggled.connect(self._update)
        form.addRow("", row(*self._flags.values(), None))
        form.addRow(BusyBar(self._analysis.worker, self.reject))
        for argument in (*_QUESTIONS, "target_shape"):
            form.setRowVisible(self._choices[argument], False)
        self.resize(680, 420)
        self._clear("Reading…")
        self._analysis.ask(load, load, self._begin, self._fail)

    def _begin(self, source: Source) -> None:
        self._source = source
        if len(source.arrays) > 1:
            self._ask("array", source.arrays)
        self._update()

    def _clear(self, why: str) -> None:
        self._result = None
        self._which.setVisible(self._use.currentData() == "cue")
        self._matrix.setVisible(self._use.currentData() == "weights")
        enable(self.buttons.button(QDialogButtonBox.StandardButton.Ok), why)

    def _options(self) -> ReadOptions:
        chosen: dict[str, Any] = {argument: self._choices[argument].currentData() or None for argument in _QUESTIONS}
        chosen |= {argument: parse_shape(self._choices[argument].currentText()) for argument in _SHAPES}
        chosen |= {argument: flag.isChecked() for argument, flag in self._flags.items()}
        return ReadOptions(threshold=parse_setting(_THRESHOLD, self._threshold.text()), **chosen)

    def _update(self) -> None:
        if self._source is None:
            return
        self._clear("Reading…")
        use = self._use.currentData()
        for field in (self._threshold, self._flags["invert"], *(self._choices[argument] for argument in _SHAPES)):
            field.setEnabled(use != "weights")
        try:
            work = partial(
                _preview,
                self._source,
                self._options(),
                self._session.scene,
                use,
                self._which.value() - 1,
                self._zero.currentData(),
            )
        except ValueError as error:
            self._analysis.drop()
            self._fail(error)
        else:
            self._analysis.ask(work, work, self._show, self._fail)

    def _ask(self, argument: str, choices: tuple[Any, ...]) -> None:
        box = self._choices[argument]
        self._form.setRowVisible(box, True)
        box.blockSignals(True)
        if argument in _SHAPES:
            typed = box.currentText()
            offer(box, {str(shape): "{} × {}".format(*shape) for shape in choices})
            box.setCurrentIndex(-1)
            box.setEditText(typed)
        else:
            offer(box, {"": "Choose…"} | {choice: repr(choice) if argument == "on" else choice for choice in choices})
        box.blockSignals(False)

    def _fail(self, error: ValueError) -> None:
        self._summary.clear()
        self.strip.hide()
        self._matrix.show_matrix(None)
        message = str(error)
        if isinstance(error, Ambiguous) and error.argument in self._choices:
            self._ask(error.argument, error.choices)
            message = (
                f"{message.rpartition('. Give ')[0]}. Choose under “{self._choices[error.argument].accessibleName()}”."
            )
        self._clear(f"<p>{html.escape(message)}</p>")
        self.notice.say(message)

    def _show(self, preview: _Preview) -> None:
        patterns = preview.patterns
        self.strip.setVisible(patterns is not None)
        self._form.setRowVisible(self._zero, preview.asks_zero)
        if patterns is None:
            picture = WeightPicture.of(Matrix(preview.grids[0]))
            self._matrix.show_matrix(picture.values, picture.strides)
            self._summary.setText("A {} × {} matrix".format(*preview.grids[0].shape))
        else:
            shapes = [side.shape for side in (patterns, patterns.targets) if side is not None]
            self._form.setRowVisible(self._choices["target_shape"], len(shapes) == 2)
            self._which.setMaximum(len(patterns))
            self._summary.setText(
                f"{counted(len(patterns), 'pair' if shapes[1:] else 'pattern')} of "
                + " → ".join("{} × {}".format(*shape) for shape in shapes)
            )
            self.strip.show_pictures(
                len(patterns),
                lambda at: (
                    patterns.names[at],
                    [pattern_image(grid[at], shape) for grid, shape in zip(preview.grids, shapes, strict=True)],
                ),
            )
        self._result = preview.result if isinstance(preview.result, Scene) else None
        self.notice.say(preview.result if isinstance(preview.result, ValueError) else "")
        enable(self.buttons.button(QDialogButtonBox.StandardButton.Ok), "" if self._result else "See the message above")

    def _commit(self) -> None:
        if self._result is None:
            raise ValueError("There is nothing to import yet.")
        self._session.open_on_recall("Import", self._result)


def _preview(source: Source, options: ReadOptions, scene: Scene, use: str, index: int, zero: str) -> _Preview:
    edit: Edit
    grids: list[Array]
    if use == "weights":
        patterns, weights = None, source.weights(options.array)
        grids = [weights.T if options.transpose else weights]
        edit = partial(model_edits.set_weights, matrix=grids[0])
    else:
        patterns = source.patterns(options)
        sides: list[Array] = [
            side.values.astype(np.float32) for side in (patterns, patterns.targets) if side is not None
        ]
        grids = [
            np.interp(side, (min(side.min(), 0), max(side.max(), 1)), (-1, 1)).astype(np.float32) for side in sides
        ]
        edit = {
            "replace": partial(exchange.replaced, patterns=patterns),
            "add": partial(exchange.added, patterns=patterns),
            "spare": partial(exchange.added, patterns=patterns, enabled=False),
            "cue": partial(exchange.cued, patterns=patterns, index=min(index, len(patterns) - 1), zero=zero),
        }[use]
        if use == "cue" and exchange.zero_is_unclear(scene, patterns):
            question = ValueError(f"The net is bipolar, and these cues have no −1. Choose under “{ZERO.label}”.")
            grids[0] = sides[0] if zero == "unknown" else grids[0]
            return replace(
                _tried(patterns, grids, edit, scene) if zero else _Preview(patterns, grids, question), asks_zero=True
            )
    return _tried(patterns, grids, edit, scene)


def _tried(patterns: PatternSet | None, grids: list[Array], edit: Edit, scene: Scene) -> _Preview:
    try:
        return _Preview(patterns, grids, edit(scene))
    except ValueError as error:
        return _Preview(patterns, grids, error)
