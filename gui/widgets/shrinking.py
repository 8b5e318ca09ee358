"""Parts that give up some of their words where the room is short."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QStyle, QStyleOptionToolButton, QToolButton

from attractorlab.gui.widgets.parts import configured, in_proportion


class WordedButton(QToolButton):
    """It keeps its icon."""

    def __init__(self, source: QAction) -> None:
        super().__init__()
        configured(self, defaultAction=source, accessibleName=source.iconText())
        in_proportion(self).setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.let_shrink(True)

    def let_shrink(self, allowed: bool) -> None:
        """Or have it insist on the room for its words."""
        policy = QSizePolicy.Policy
        self.setSizePolicy(policy.Maximum if allowed else policy.Fixed, policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint() - QSize(self.fontMetrics().horizontalAdvance(f" {self.text()} "), 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        look = QStyleOptionToolButton()
        self.initStyleOption(look)
        if self.width() < self.sizeHint().width():
            look.toolButtonStyle = Qt.ToolButtonStyle.ToolButtonIconOnly
        with QPainter(self) as painter:
            self.style().drawComplexControl(QStyle.ComplexControl.CC_ToolButton, look, painter, self)


class ElidedLabel(QLabel):
    """One line of plain text that asks for no room. It stands at the right, and loses its end first."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        words = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, words)
