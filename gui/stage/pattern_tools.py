"""Edits of a whole grid: noise, clearing, shifting, typing and resizing."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from attractorlab.core import limits
from attractorlab.core.arrays import Array, Shape
from attractorlab.core.edits import grid_edits
from attractorlab.core.patterns import edits, words
from attractorlab.core.patterns.colour import depth_of, grid_for, pixels_of
from attractorlab.core.patterns.draws import Draws
from attractorlab.core.patterns.generators import checkerboard
from attractorlab.core.scene.scene import Scene
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.stage.random_dialogs import ask_for_patterns, ask_for_weights
from attractorlab.gui.stage.stamp import stamped
from attractorlab.gui.widgets.icons import with_icon
from attractorlab.gui.widgets.parts import (
    Notice,
    action,
    combo,
    configured,
    enable,
    icon_tool,
    label,
    menu_tool,
    offer,
    row,
    spin,
)
from attractorlab.gui.widgets.shrinking import WordedButton
from attractorlab.gui.widgets.text_dialog import FormDialog, ask_text

_SHIFTS = {"Left": (0, -1), "Right": (0, 1), "Up": (-1, 0), "Down": (1, 0)}


class PatternTools(QWidget):
    def __init__(self, session: Session, notice: Notice) -> None:
        super().__init__()
        self._session, self._notice, self._noises = session, notice, 0
        self._layers = combo("Layer to edit", {}, tip="The grid that these buttons change")
        self._layers.setMaximumWidth(5 * self.fontMetrics().height())
        self._share = spin(
            "Share of noise", 1, 100, 20, "%", "How many units Add noise flips. More can count them in bits"
        )
        self._in_bits = action(self, "Count noise in &bits", self._change_measure, tip="Instead of as a share")
        self._in_bits.setCheckable(True)
        add_noise = partial(self._corrupt, "Add noise", edits.flipped)
        noise = action(self, "Add &noise", add_noise, "Ctrl+R", "Flip so many of the units, chosen at random")
        turn_off = partial(self._try, "Clear", lambda pattern: np.full_like(pattern, -1))
        clear = action(self, "&Clear", turn_off, "Ctrl+L", "Clear: turn every unit off")
        invert = action(self, "&Invert", partial(self._try, "Invert", np.negative), "Ctrl+I", "Swap on and off")
        self._for_cues = [
            action(self, "&Erase as many at random", lambda: self._corrupt("Erase", edits.erased), "Ctrl+Shift+R"),
            action(self, "Make all &unknown", partial(self._try, "Make unknown", np.zeros_like)),
        ]
        self._adopt = action(self, "Make this state the cue", self._adopt_state)
        self._random_patterns = action(self, "Store random &patterns…", partial(ask_for_patterns, self, session))
        self._random_weights = action(self, "Random weigh&ts…", partial(ask_for_weights, self, session))
        rest = [
            self._in_bits,
            *self._for_cues,
            self._adopt,
            action(self, "Type a &vector…", self._type_vector, "Ctrl+T"),
            action(self, "&Stamp a character…", self._stamp, "Ctrl+K"),
            action(self, "Type a &word as bits…", self._type_word),
            action(self, "Draw a c&heckerboard", self._draw_checkerboard),
            self._random_patterns,
            self._random_weights,
            *(action(self, f"Shift {way.lower()}", partial(self._shift, way), f"Alt+{way}") for way in _SHIFTS),
            action(self, "&Resize…", self._resize, "Ctrl+E"),
        ]
        with_icon(noise, "grain")
        with_icon(clear, "broom")
        self.commands, more = [noise, clear, invert, *rest], QMenu(self)
        more.addActions([invert, *rest])
        self._add_noise = WordedButton(noise)
        self.setLayout(row(self._layers, self._add_noise, self._share, icon_tool(clear), menu_tool("More", more)))
        for signal in (session.player.frame_changed, session.document.editing_changed):
            signal.connect(self._refresh)
        self._refresh()

    @property
    def _layer(self) -> int:
        return self._layers.currentIndex()

    def choose_layer(self, layer: int) -> None:
        self._layers.setCurrentIndex(layer)

    def _refresh(self) -> None:
        names = self._session.scene.model_class.layer_names
        offer(self._layers, {name: name for name in names})
        self._add_noise.let_shrink(len(names) > 1)  # to make room for the choice of layer
        self._layers.setVisible(len(names) > 1)
        if self._in_bits.isChecked():
            self._share.setMaximum(max(self._session.scene.sizes))
        for each in self._for_cues:
            enable(each, "" if self._session.document.editing is None else "Only a cue may have unknown units")
        model = self._session.scene.model_class
        enable(self._random_patterns, "" if model.stores_patterns else "This model stores no patterns")
        enable(self._random_weights, "" if model.takes_weights else "This model has no single weight matrix")
        enable(self._adopt, "" if self._session.frame_on_grid else "Step into the run first")

    def _change_measure(self) -> None:
        """The amount stays as near to the same as it can."""
        size, amount = self._session.scene.sizes[self._layer], self._share.value()
        in_bits = self._in_bits.isChecked()
        self._share.setSuffix(" bits" if in_bits else "%")
        self._share.setMaximum(size if in_bits else 100)
        self._share.setValue(round(amount * size / 100 if in_bits else 100 * amount / size))

    def _change(self, text: str, change: Callable[[Array], Array], *, play: bool = False, afresh: bool = False) -> None:
        document = self._session.document
        edit = partial(grid_edits.redraw, editing=document.editing, layer=self._layer, change=change, afresh=afresh)
        document.edit(text, edit, play=play and document.editing is None)
        if document.editing is None:
            self._session.player.reset()

    def _try(self, text: str, change: Callable[[Array], Array]) -> None:
        with self._notice.catching():
            self._change(text, change, play=True)

    def _corrupt(self, text: str, corrupt: Callable[[Array, float, Draws], Array]) -> None:
        self._noises += 1
        scene = self._session.scene
        size = scene.sizes[self._layer]
        share = min(1, max(self._share.value() / (size if self._in_bits.isChecked() else 100), 1 / size))
        self._try(text, lambda pattern: corrupt(pattern, share, Draws(scene.options.seed, self._noises)))

    def _shift(self, way: str) -> None:
        self._try(
            "Shift", lambda pattern: edits.shifted(pattern, self._session.scene.shapes[self._layer], *_SHIFTS[way])
        )

    def _adopt_state(self) -> None:
        sides = self._session.shown_sides()
        self._session.document.edit(
            "Make the state the cue", lambda scene: grid_edits.set_cues(scene, sides, scene.cue_label)
        )

    def _type_vector(self) -> None:
        scene = self._session.scene
        example = "1 0 1 1, or 1011" if scene.coding_of(self._layer) == "binary" else "1 -1 1 1, with 0 for unknown"
        example = example if scene.units.bounded else "0.5 -2 0 1/3"
        prompt = f"{scene.sizes[self._layer]:,} values, row by row, such as {example}."

        def submit(text: str) -> None:
            self._replace("Type a vector", grid_edits.typed_pattern(self._session.scene, self._layer, text))

        ask_text(self, "Type a vector", prompt, submit, lines=scene.sizes[self._layer] > 16)

    def _replace(self, text: str, pattern: Array) -> None:
        self._change(text, lambda _: pattern, afresh=True)

    def _draw(self, text: str, picture: Callable[[Shape], Array]) -> None:
        """``picture`` gives a value for each pixel, which in colour all three of its units take."""
        shape = self._session.scene.shapes[self._layer]
        self._replace(text, picture(pixels_of(shape)).repeat(depth_of(shape)))

    def _stamp(self) -> None:
        prompt = "The character to draw on the grid:"
        ask_text(self, "Stamp a character", prompt, lambda text: self._draw("Stamp", partial(stamped, text)))

    def _draw_checkerboard(self) -> None:
        with self._notice.catching():
            self._draw("Checkerboard", checkerboard)

    def _type_word(self) -> None:
        document = self._session.document
        layer = document.scene.layer_count - 1
        rows, columns = document.scene.shapes[layer]

        def write(scene: Scene, text: str) -> Scene:
            if columns != words.BITS:
                raise ValueError(
                    f"Each character is a row of {words.BITS} bits, and this grid has {columns} columns. Resize it."
                )
            return replace(
                grid_edits.redraw(scene, document.editing, layer, lambda _: words.word_pattern(text, rows)), words=True
            )

        prompt = f"Up to {rows} characters. Each becomes a row of {words.BITS} bits, and the grid is read back as text."
        ask_text(
            self, "Type a word", prompt, lambda text: document.edit("Type a word", lambda scene: write(scene, text))
        )

    def _resize(self) -> None:
        scene, layer = self._session.scene, self._layer
        sides = [
            spin(name, 1, limits.MAX_SIDE, size)
            for name, size in zip(("Rows", "Columns"), pixels_of(scene.shapes[layer]), strict=True)
        ]
        stretch = configured(QCheckBox("Stretch the patterns to fit, instead of cropping"), checked=True)
        note = "The cue and every memory are resized, and Undo brings them back."
        if scene.weights is not None:
            note += " The typed weights are dropped if the number of units changes."

        def submit() -> None:
            pixels, colour = (sides[0].value(), sides[1].value()), depth_of(scene.shapes[layer]) > 1
            shape = grid_edits.checked_shape(scene, layer, grid_for(pixels, colour=colour))
            edit = partial(grid_edits.resize, layer=layer, shape=shape, stretch=stretch.isChecked())
            self._session.document.edit_slowly("Resize", edit, self._notice.say)

        sizes = row("Rows", sides[0], "Columns", sides[1], None)
        FormDialog(self, "Resize the grid", submit, sizes, stretch, label(note, wrap=True)).open()
