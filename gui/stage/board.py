"""The grids, which show the cue, the state or a memory, and pass clicks on to the chosen tool."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QDoubleSpinBox, QMenu

from attractorlab.core.analysis.breakpoints import Breakpoint
from attractorlab.core.arrays import Array
from attractorlab.core.patterns.colour import pixels_of
from attractorlab.core.patterns.words import pattern_word
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.stage.brush import Brush
from attractorlab.gui.stage.spotlight import Spotlight
from attractorlab.gui.stage.tools import BRANCHING, FOR_MEMORIES, Tool, ToolGroup
from attractorlab.gui.widgets.grid import Grid
from attractorlab.gui.widgets.grid_drawing import GridState
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.parts import Notice, action, column, described, enable, label, panel, row, styled


class Board(View):
    layer_touched = Signal(int)

    def __init__(self, session: Session, spotlight: Spotlight, notice: Notice) -> None:
        super().__init__(
            session.player.frame_changed, session.document.editing_changed, session.player.selection_changed
        )
        self._session, self._spotlight, self._notice = session, spotlight, notice
        self.tools, self._brush = ToolGroup(self), Brush(session, notice)
        self.level = described(
            QDoubleSpinBox(minimum=-1, maximum=1, singleStep=0.25, value=1, prefix="Draw level "),
            "Grey level",
            "The level that Draw paints, from −1 (off) to 1 (on)",
        )
        self.grids, self._captions = [Grid("Grid"), Grid("Second grid")], [label(), label()]
        self._holders = [
            column(None, (grid, 1000), caption, None) for grid, caption in zip(self.grids, self._captions, strict=True)
        ]
        self._panels = [panel(holder) for holder in self._holders]
        for layer, grid in enumerate(self.grids):
            styled(self._captions[layer], "faint").setAlignment(Qt.AlignmentFlag.AlignCenter)
            self._captions[layer].setMinimumWidth(1)
            grid.pressed.connect(partial(self._press, layer))
            grid.dragged.connect(self._brush.drag)
            grid.released.connect(self.let_go)
            grid.walked.connect(partial(self._inspect, layer))
            grid.hovered.connect(partial(self._hover, layer))
            grid.menu_wanted.connect(partial(self._show_menu, layer))
        self._grids_row = row((self._panels[0], 3), (self._panels[1], 2))
        self.setLayout(self._grids_row)
        self._manual = self._stacked = False
        spotlight.changed.connect(self._light)
        session.document.changed.connect(self._notice.say)
        session.requests.page.connect(self._put_branching_tools_down)
        session.requests.preparation.connect(lambda: self.tools.choose(Tool.UPDATE if self._manual else Tool.DRAW))

    def stack(self, stacked: bool) -> None:
        """Put two layers one above the other, or side by side."""
        if stacked != self._stacked:
            self._stacked = stacked
            self._grids_row.setDirection(
                QBoxLayout.Direction.TopToBottom if stacked else QBoxLayout.Direction.LeftToRight
            )
            for holder in self._holders:  # in a stack, a caption stands beside its grid
                holder.setDirection(QBoxLayout.Direction.RightToLeft if stacked else QBoxLayout.Direction.TopToBottom)
            for caption in self._captions:
                caption.setMinimumWidth(self.fontMetrics().horizontalAdvance("Output ") if stacked else 1)

    def press_unit(self, unit: int) -> None:
        """As a press on its cell would. Units are numbered through the whole net."""
        layer = int(unit >= self._session.scene.sizes[0])
        if unit < sum(self._session.scene.sizes):
            self._press(layer, unit - self.grids[layer].state.first)

    def let_go(self) -> None:
        """As the release of the mouse would."""
        self._brush.lift()

    def _hover(self, layer: int, unit: int) -> None:
        frame = self._session.player.frame
        pointed = unit >= 0 and frame is not None and frame.working is not None
        self._spotlight.point_at(*([self.grids[layer].state.first + unit] if pointed else []))

    def _light(self) -> None:
        for grid in self.grids:
            grid.light([unit - grid.state.first for unit in self._spotlight.units])

    def _put_branching_tools_down(self) -> None:
        if self.tools.chosen in BRANCHING and not self._manual:
            self.tools.choose(Tool.DRAW)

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
            state = GridState(
                scene.shapes[layer],
                values,
                first,
                binary=scene.coding_of(layer) == "binary",
                would_change=marks.would_change[span] if marks else None,
                clamped=clamped[span] if scene.options.clamped else None,
                updated=updated,
                selected=selected,
            )
            self.grids[layer].show_state(state)
            caption = self._caption(layer, values)
            self._captions[layer].setText(caption.partition(":")[0] if self._stacked else caption)
            self._captions[layer].setVisible(bool(self._captions[layer].text()))
            first = span.stop
        self._panels[1].setVisible(scene.layer_count == 2)
        for layer, (rows, columns) in enumerate(map(pixels_of, scene.shapes)):
            wide = min(2.0, max(0.7, columns / rows)) * (rows * columns / scene.sizes[0]) ** 0.2
            self._grids_row.setStretch(layer, 1 if self._stacked else round(10 * wide))
        self.level.setVisible(scene.grey and scene.model_class.stores_patterns)
        self._offer_tools()

    def _caption(self, layer: int, values: Array) -> str:
        scene = self._session.scene
        name = scene.model_class.layer_names[layer]
        if scene.problem:
            return scene.problem.grid_caption
        if name and not values.any() and not self._session.frame_on_grid:
            return f"{name}: draw a target to store" if scene.model_class.one_way and layer else f"{name}: no cue"
        if scene.words and layer == scene.layer_count - 1:
            return f"{name} reads “{pattern_word(values)}”".strip()
        return name

    def _offer_tools(self) -> None:
        session = self._session
        editing = session.document.editing is not None
        manual = session.scene.schedule_at(session.player.step) == "manual"
        for tool, each in self.tools.action_of.items():
            if editing and tool not in FOR_MEMORIES:
                enable(each, "This is for the cue. Press Done first")
            else:
                enable(each, session.solver.problem if tool in BRANCHING else "")
        if not self.tools.checkedAction().isEnabled() or (
            self._manual and not manual and self.tools.chosen is Tool.UPDATE
        ):
            self.tools.choose(Tool.DRAW)
        elif manual and not self._manual and not editing:
            self.tools.choose(Tool.UPDATE)
        self._manual = manual

    def _inspect(self, layer: int, unit: int) -> None:
        self._session.player.select(self.grids[layer].state.first + unit)

    def _press(self, layer: int, unit: int) -> None:
        state, tool = self.grids[layer].state, self.tools.chosen
        self.layer_touched.emit(layer)
        if tool is Tool.INSPECT:
            self._inspect(layer, unit)
        elif tool in BRANCHING:
            with self._notice.catching():
                self._session.player.act_on(state.first + unit, "update" if tool is Tool.UPDATE else "flip")
        else:
            self._brush.press(
                tool, self.grids[layer], layer, unit, self.level.value() if self._session.scene.grey else 1
            )

    def _show_menu(self, layer: int, unit: int, position: QPoint) -> None:
        grid, session = self.grids[layer], self._session
        self._inspect(layer, unit)
        point = Breakpoint("flip", grid.state.first + unit)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        stop = action(menu, f"Stop when unit {point.unit + 1} flips", partial(self._add_breakpoint, point))
        enable(stop, "That is a breakpoint already" if str(point) in map(str, session.scene.breakpoints) else "")
        zooms = [
            action(menu, f"Zoom {way} ({key}, or the wheel)", partial(grid.zoom, factor))
            for way, key, factor in (("in", "+", 2), ("out", "−", 0.5))
        ]
        menu.addActions([stop, *zooms, *grid.actions()])
        menu.popup(position)

    def _add_breakpoint(self, point: Breakpoint) -> None:
        points = (*self._session.scene.breakpoints, point)
        self._session.document.edit("Add a breakpoint", lambda scene: replace(scene, breakpoints=points))
