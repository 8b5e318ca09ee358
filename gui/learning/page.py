"""Lays the Learning page out."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from attractorlab.gui.controllers.session import Session
from attractorlab.gui.learning.compare_panel import ComparePanel
from attractorlab.gui.learning.patterns_panel import PatternsPanel
from attractorlab.gui.learning.stepper import Stepper
from attractorlab.gui.widgets.lazy import LazyTabs
from attractorlab.gui.widgets.parts import column, split


class LearningPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.stepper = Stepper(session)
        self.panels = LazyTabs(
            "Patterns and rules",
            {"Patterns": lambda: PatternsPanel(session), "Compare rules": lambda: ComparePanel(session)},
        )
        self.setLayout(column(split(Qt.Orientation.Horizontal, (self.stepper, 8), (self.panels, 5)), margin=5))
