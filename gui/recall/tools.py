"""What a click on a unit does, and the buttons that choose it."""

from enum import Enum

from PySide6.QtCore import QObject
from PySide6.QtGui import QActionGroup

from attractorlab.gui.widgets.parts import action


class Tool(Enum):
    """Each value is a label and a tool tip."""

    DRAW = "Draw", "Click or drag to turn units on. Start on one that is on to turn them off"
    UNKNOWN = "Unknown", "Click or drag to make units of the cue unknown"
    ERASE_BOX = "Erase box", "Drag out a region of the cue to make it unknown"
    INSPECT = "Inspect", "Click a unit to see its net input, under Unit"
    UPDATE = "Update", "Click the unit that updates next. The run goes on from there"
    FLIP = "Flip", "Click a unit to flip it at this step. The run goes on from there"
    CLAMP = "Clamp", "Click or drag to hold units at their cue values, or to free them"


FOR_MEMORIES = (Tool.DRAW, Tool.INSPECT)
BRANCHING = (Tool.UPDATE, Tool.FLIP)


class ToolGroup(QActionGroup):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.action_of = {
            tool: action(self, tool.value[0], lambda: None, str(key), tool.value[1]) for key, tool in enumerate(Tool, 1)
        }
        for each in self.action_of.values():
            each.setCheckable(True)
            self.addAction(each)
        self.choose(Tool.DRAW)

    @property
    def chosen(self) -> Tool:
        return next(tool for tool, each in self.action_of.items() if each.isChecked())

    def choose(self, tool: Tool) -> None:
        """As a click on its button would."""
        self.action_of[tool].setChecked(True)
