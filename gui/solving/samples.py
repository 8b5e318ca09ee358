"""A menu of sample texts for a box."""

from functools import partial
from importlib.resources import files

import msgspec
from PySide6.QtWidgets import QMenu, QToolButton

from attractorlab.gui.widgets.parts import action, menu_tool
from attractorlab.gui.widgets.text_box import TextBox


def samples_tool(box: TextBox, resource: str) -> QToolButton:
    """The button that offers them. ``resource`` names a TOML file, with a text under each title."""
    menu = QMenu(box)
    samples = msgspec.toml.decode((files("attractorlab.resources") / resource).read_bytes())
    menu.addActions([action(menu, title, partial(box.rewrite, text)) for title, text in samples.items()])
    return menu_tool("Samples", menu)
