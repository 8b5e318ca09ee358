"""What a click on a unit does, and the buttons that choose it."""

from enum import Enum

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QHBoxLayout

from attractorlab.gui.widgets.icons import with_icon
from attractorlab.gui.widgets.parts import action, configured, icon_tool, row
from attractorlab.gui.widgets.shrinking import WordedButton


class Tool(Enum):
    """Each value is a label, an icon and a tool tip."""

    DRAW = "Draw", "pencil", "Click or drag to turn units on. Start on one that is on to turn them off"
    UNKNOWN = "Unknown", "help-box", "Click or drag to make units of the cue unknown"
    ERASE_BOX = "Erase box", "eraser", "Drag out a region of the cue to make it unknown"
    INSPECT = "Inspect", "magnify", "Click a unit to see its net input, under Unit"
    UPDATE = "Update", "cursor-default-click", "Click the unit that updates next. The run goes on from there"
    FLIP = "Flip", "swap-vertical", "Click a unit to flip it at this step. The run goes on from there"
    CLAMP = "Clamp", "lock", "Click or drag to hold units at their cue values, or to free them"


FOR_MEMORIES = (Tool.DRAW, Tool.INSPECT)
BRANCHING = (Tool.UPDATE, Tool.FLIP)


class ToolGroup(QActionGroup):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.action_of: dict[Tool, QAction] = {}
        for key, tool in enumerate(Tool, 1):
            name, picture, tip = tool.value
            self.action_of[tool] = with_icon(action(self, name, lambda: None, str(key), f"{name}. {tip}"), picture)
            self.addAction(self.action_of[tool]).setCheckable(True)
        self.choose(Tool.DRAW)

    def buttons(self) -> QHBoxLayout:
        """A row of them. Those that branch the run have words, since no icon says what they do."""
        made = row(
            *(
                configured(WordedButton(each), autoRaise=True) if tool in BRANCHING else icon_tool(each)
                for tool, each in self.action_of.items()
            )
        )
        made.setSpacing(0)
        return made

    @property
    def chosen(self) -> Tool:
        return next(tool for tool, each in self.action_of.items() if each.isChecked())

    def choose(self, tool: Tool) -> None:
        """As a click on its button would."""
        self.action_of[tool].setChecked(True)
