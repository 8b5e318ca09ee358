"""The grids, with the tools that act on their units."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDoubleSpinBox, QMenu, QSizePolicy, QWidget

from attractorlab.core.analysis.breakpoints import Breakpoint
from attractorlab.core.arrays import Array
from attractorlab.core.edits import grid_edits, run_edits
from attractorlab.core.patterns import edits
from attractorlab.core.patterns.words import pattern_word
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.recall.legend import Legend
from attractorlab.gui.recall.pattern_tools import PatternTools
from attractorlab.gui.recall.tools import BRANCHING, FOR_MEMORIES, Tool, ToolGroup
from attractorlab.gui.widgets.exporting import make_exportable
from attractorlab.gui.widgets.grid import Grid, GridState
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.parts import (
    Notice,
    SlimTool,
    action,
    button,
    column,
    described,
    enable,
    label,
    panel,
    row,
)


class Board(View):
    def __init__(self, session: Session, companion: QWidget) -> None:
        super().__init__(
            session.player.frame_changed, session.document.editing_changed, session.player.selection_changed
        )
        self._session, self._notice = session, Notice()
        self._tools, bar = ToolGroup(self), row()
        self.commands = self._tools.actions()
        bar.setSpacing(0)
        for each in self._tools.actions():
            bar.addWidget(SlimTool(each))
        bar.addStretch(1)
        self._level = described(
            QDoubleSpinBox(minimum=-1, maximum=1, singleStep=0.25, value=1),
            "Grey level",
            "The level that Draw paints, from −1 (off) to 1 (on)",
        )
        self._level.setPrefix("level ")
        self._title, self._direction = label(bold=True), label(bold=True)
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._done = button("Done", lambda: session.document.set_editing(None), "Go back to the cue")
        self.patterns = PatternTools(session, self._notice)
        self.grids, self._captions = [Grid("Grid"), Grid("Second grid")], [label(), label()]
        self._panels = [
            panel(column(None, (grid, 1000), caption, None))
            for grid, caption in zip(self.grids, self._captions, strict=True)
        ]
        for layer, grid in enumerate(self.grids):
            self._captions[layer].setAlignment(Qt.AlignmentFlag.AlignCenter)
            self._captions[layer].setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            make_exportable(grid, grid.accessibleName())
            grid.setContextMenuPolicy(Qt.ContextMenuPolicy.DefaultContextMenu)
            grid.pressed.connect(partial(self._press, layer))
            grid.dragged.connect(partial(self._drag, layer))
            grid.released.connect(partial(self._release, layer))
            grid.walked.connect(partial(self._inspect, layer))
            grid.menu_wanted.connect(partial(self._show_menu, layer))
        self._grids_row = row((self._panels[0], 3), (self._panels[1], 2), (companion, 16))
        heading = row((self._title, 1), self._direction, self._level, self._done)
        self.setLayout(column(bar, heading, (self._grids_row, 1), Legend(), self.patterns, self._notice))
        self._stroke: tuple[object, int, float] | None = None
        """While the mouse is down: the gesture, the last unit, and the value that it paints."""
        self._manual = False
        session.document.changed.connect(self._notice.say)
        session.requests.page.connect(self._put_branching_tools_down)
        session.requests.preparation.connect(lambda: self._tools.choose(Tool.UPDATE if self._manual else Tool.DRAW))

    def _put_branching_tools_down(self) -> None:
        if self._tools.chosen in BRANCHING and not self._manual:
            self._tools.choose(Tool.DRAW)

    def redraw(self) -> None:
        session = self._session
        scene, editing, frame = session.scene, session.document.editing, session.player.frame
        marks = frame if editing is None else None
        clamped = np.zeros(sum(scene.sizes), np.bool_)
        clamped[list(scene.options.clamped) if editing is None else []] = True
        first = 0
        for layer, values in enumerate(session.shown_sides()):
            span = slice(first, first + len(values))
            updated, selected = (
                unit - first if unit is not None and first <= unit < span.stop else None
                for unit in (marks.updated if marks else None, session.player.selected)
            )
            binary, moving = scene.values["coding"] == "binary", marks.would_change[span] if marks else None
            self.grids[layer].show_state(
                GridState(
                    scene.shapes[layer],
                    values,
                    first,
                    binary,
                    moving,
                    clamped[span] if scene.options.clamped else None,
                    updated,
                    selected,
                )
            )
            self._captions[layer].setText(self._caption(layer, values))
            self._captions[layer].setVisible(bool(self._captions[layer].text()))
            first = span.stop
        self._panels[1].setVisible(scene.layer_count == 2)
        for layer, (rows, columns) in enumerate(scene.shapes):
            self._grids_row.setStretch(
                layer,
                round(10 * min(2.0, max(0.7, columns / rows)) * (rows * columns / scene.sizes[0]) ** 0.2)
                if scene.sizes != [2]
                else 4,
            )
        shown = session.frame_on_grid
        self._title.setText(
            f"Editing memory {scene.shelf[editing].name}"
            if editing is not None
            else f"State at step {shown.step:,}"
            if shown and shown.step
            else "Cue (step 0)"
        )
        self._direction.setText(shown.direction if shown else "")
        self._done.setVisible(editing is not None)
        self._level.setVisible(scene.grey)
        self._offer_tools()

    def _caption(self, layer: int, values: Array) -> str:
        scene = self._session.scene
        name = scene.model_class.layer_names[layer]
        if scene.problem:
            return scene.problem.grid_caption
        if name and not values.any() and not self._session.frame_on_grid:
            return f"{name}: draw a target to store" if scene.model_class.one_way and layer else f"{name}: no cue"
        return (
            f"{name} reads “{pattern_word(values)}”".strip() if scene.words and layer == scene.layer_count - 1 else name
        )

    def _offer_tools(self) -> None:
        session = self._session
        editing, manual = (
            session.document.editing is not None,
            session.scene.schedule_at(session.player.step) == "manual",
        )
        for tool, each in self._tools.action_of.items():
            if editing and tool not in FOR_MEMORIES:
                enable(each, "This is for the cue. Press Done first")
            else:
                enable(each, session.solver.problem if tool in BRANCHING else "")
        if not self._tools.checkedAction().isEnabled() or (
            self._manual and not manual and self._tools.chosen is Tool.UPDATE
        ):
            self._tools.choose(Tool.DRAW)
        elif manual and not self._manual and not editing:
            self._tools.choose(Tool.UPDATE)
        self._manual = manual

    def _inspect(self, layer: int, unit: int) -> None:
        self._session.player.select(self.grids[layer].state.first + unit)

    def _press(self, layer: int, unit: int) -> None:
        state, tool = self.grids[layer].state, self._tools.chosen
        self.patterns.choose_layer(layer)
        if tool is Tool.INSPECT:
            self._inspect(layer, unit)
        elif tool in BRANCHING:
            with self._notice.catching():
                self._session.player.act_on(state.first + unit, "update" if tool is Tool.UPDATE else "flip")
        else:
            level = self._level.value() if self._session.scene.grey else 1
            value = {
                Tool.DRAW: -1 if state.values[unit] == level else level,
                Tool.CLAMP: state.first + unit not in self._session.scene.options.clamped,
            }.get(tool, 0)
            self._stroke = object(), unit, value
            self._drag(layer, unit)

    def _drag(self, layer: int, unit: int) -> None:
        grid = self.grids[layer]
        if self._stroke is None:
            return
        gesture, last, value = self._stroke
        if self._tools.chosen is Tool.ERASE_BOX:
            grid.box = last, unit
            grid.update()
            return
        self._stroke, units = (gesture, unit, value), edits.line_units(grid.state.shape, last, unit)
        if self._tools.chosen is Tool.CLAMP:
            self._session.document.edit(
                "Clamp", lambda scene: run_edits.clamp(scene, (units + grid.state.first).tolist(), bool(value)), gesture
            )
        else:
            self._paint(layer, units, value, gesture)

    def _release(self, layer: int) -> None:
        grid, self._stroke = self.grids[layer], None
        box, grid.box = grid.box, None
        if box:
            self._paint(layer, edits.rectangle_units(grid.state.shape, *box), 0, None)
            grid.update()

    def _paint(self, layer: int, units: Array, value: float, gesture: object) -> None:
        document = self._session.document
        with self._notice.catching():
            if self._session.player.step and document.editing is None:
                self._session.player.reset()
            document.edit("Draw", lambda scene: grid_edits.paint(scene, document.editing, layer, units, value), gesture)

    def _show_menu(self, layer: int, unit: int, position: QPoint) -> None:
        grid, session = self.grids[layer], self._session
        self._inspect(layer, unit)
        point = Breakpoint("flip", grid.state.first + unit)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        stop: QAction = action(
            menu,
            f"Stop when unit {point.unit + 1} flips",
            lambda: session.document.edit(
                "Add a breakpoint", lambda scene: replace(scene, breakpoints=(*scene.breakpoints, point))
            ),
        )
        zooms = [
            action(menu, f"Zoom {way} ({key}, or the wheel)", partial(grid.zoom, factor))
            for way, key, factor in (("in", "+", 2), ("out", "−", 0.5))
        ]
        menu.addActions([stop, *zooms, *grid.actions()])
        menu.popup(position)
