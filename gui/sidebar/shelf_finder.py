"""The search box and the filters of a long shelf."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from attractorlab.core.scene.scene import Scene
from attractorlab.core.views.shelf_search import STANDINGS, ShelfSearch, labels_of
from attractorlab.gui.widgets.parts import button, column, combo, described, let_shrink, offer, row

_MOST_WITHOUT = 12


class ShelfFinder(QWidget):
    changed = Signal()

    def __init__(self, sample: Callable[[], object]) -> None:
        super().__init__()
        self._text = described(
            QLineEdit(placeholderText="Search", clearButtonEnabled=True), "Search the shelf", "Part of a name or label"
        )
        self._text.textChanged.connect(self.changed)
        self._label = combo("Label to list", {}, lambda _: self.changed.emit())
        self._standing = combo("Memories to list", STANDINGS, lambda _: self.changed.emit())
        for box in (self._label, self._standing):
            let_shrink(box)
        self.sampling = button("Sample…", sample, "Store only a random few of the listed memories")
        self.setLayout(column(row((self._text, 1), self.sampling), row((self._label, 1), (self._standing, 1))))
        self.hide()

    @property
    def search(self) -> ShelfSearch:
        if self.isHidden():
            return ShelfSearch()
        return ShelfSearch(self._text.text(), self._label.currentData(), self._standing.currentData())

    def suit(self, scene: Scene) -> None:
        """A short shelf needs no search, and one without labels no choice of them."""
        labels = labels_of(scene)
        offer(self._label, {"": "Any label"} | {label: f"Label {label}" for label in labels})
        self._label.setVisible(bool(labels))
        self.setVisible(len(scene.shelf) > _MOST_WITHOUT)
