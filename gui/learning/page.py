"""Lays the Learning page out."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from attractorlab.gui.controllers.learner import Learner
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.learning.compare_panel import ComparePanel
from attractorlab.gui.learning.patterns_panel import PatternsPanel
from attractorlab.gui.learning.stepper import Stepper
from attractorlab.gui.widgets.card import Card, TabCard
from attractorlab.gui.widgets.lazy import LazyTabs
from attractorlab.gui.widgets.parts import column, split

if TYPE_CHECKING:
    from attractorlab.core.labs.destination import Destination


class LearningPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.learner = Learner(session, self)
        self.stepper = Stepper(session, self.learner)
        self.panels = LazyTabs(
            "Patterns and rules",
            {"Patterns": lambda: PatternsPanel(session, self.learner), "Compare rules": lambda: ComparePanel(session)},
        )
        left, right = Card(self.stepper, corner=self.stepper.heading), TabCard(self.panels)
        self.setLayout(column(split(Qt.Orientation.Horizontal, (left, 13), (right, 7))))
        session.requests.preparation.connect(self._prepare)

    def hideEvent(self, event: QHideEvent) -> None:
        if self.learner.running and not event.spontaneous():
            self.learner.stop()

    def _prepare(self, destination: "Destination") -> None:
        if destination.page == "Learning":
            panel = self.panels.open("Patterns" if destination.compared_noise is None else "Compare rules")
            if isinstance(panel, ComparePanel) and destination.compared_noise is not None:
                panel.compare_at(destination.compared_noise)
