"""What the mouse or the keyboard points at in a small net, which the grids, the diagram and the product all light."""

from PySide6.QtCore import QObject, Signal


class Spotlight(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.units: tuple[int, ...] = ()
        """None, one unit, or the two ends of a weight, numbered through the whole net."""

    def point_at(self, *units: int) -> None:
        if units != self.units:
            self.units = units
            self.changed.emit()
