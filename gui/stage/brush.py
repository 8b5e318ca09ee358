"""The strokes of the tools that are dragged: Draw, Unknown, Erase box and Clamp."""

from dataclasses import dataclass

from attractorlab.core.arrays import Array
from attractorlab.core.edits import grid_edits, run_edits
from attractorlab.core.patterns import edits
from attractorlab.core.patterns.colour import whole_pixels
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.stage.tools import Tool
from attractorlab.gui.widgets.grid import Grid
from attractorlab.gui.widgets.parts import Notice


@dataclass(eq=False)
class _Stroke:
    """From a press to its release. All its edits are one step of Undo."""

    tool: Tool
    grid: Grid
    layer: int
    unit: int
    """The last that it reached, or the first corner of a box."""
    value: float
    """What it paints. For Clamp, whether it clamps."""


class Brush:
    def __init__(self, session: Session, notice: Notice) -> None:
        self._session, self._notice = session, notice
        self._stroke: _Stroke | None = None

    def press(self, tool: Tool, grid: Grid, layer: int, unit: int, level: float) -> None:
        """Begin a stroke. Draw paints ``level`` and Clamp clamps, unless the first unit is so already."""
        value = 0.0
        if tool is Tool.DRAW:
            value = -1 if grid.state.values[unit] == level else level
        elif tool is Tool.CLAMP:
            value = grid.state.first + unit not in self._session.scene.options.clamped
        self._stroke = _Stroke(tool, grid, layer, unit, value)
        self.drag(unit)

    def drag(self, unit: int) -> None:
        """Go on to this unit, in a straight line."""
        if (stroke := self._stroke) is None:
            return
        state = stroke.grid.state
        if stroke.tool is Tool.ERASE_BOX:
            stroke.grid.box = stroke.unit, unit
            stroke.grid.update()
            return
        units, stroke.unit = edits.line_units(state.shape, stroke.unit, unit), unit
        if stroke.tool is Tool.CLAMP:
            clamped = (whole_pixels(units, state.shape) + state.first).tolist()
            self._session.document.edit(
                "Clamp", lambda scene: run_edits.clamp(scene, clamped, bool(stroke.value)), stroke
            )
        else:
            self._paint(stroke, units)

    def lift(self) -> None:
        """End the stroke. A box is erased only now."""
        stroke, self._stroke = self._stroke, None
        if stroke and (box := stroke.grid.box):
            stroke.grid.box = None
            self._paint(stroke, edits.rectangle_units(stroke.grid.state.shape, *box))
            stroke.grid.update()

    def _paint(self, stroke: _Stroke, units: Array) -> None:
        document, player = self._session.document, self._session.player
        with self._notice.catching():
            if player.step and document.editing is None:
                player.reset()
            document.edit(
                "Draw",
                lambda scene: grid_edits.paint(scene, document.editing, stroke.layer, units, stroke.value),
                stroke,
            )
