"""The present scene, and the undo history of all the scenes before it."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from attractorlab.core.scene.scene import Edit, Scene
from attractorlab.gui.controllers.worker import Worker

_MOST_UNDO_STEPS = 300


class _Change(QUndoCommand):
    def __init__(self, document: "Document", label: str, scene: Scene, gesture: object) -> None:
        super().__init__(label.replace("&", "&&"))
        self._document, self._before, self._after, self._gesture = document, document.scene, scene, gesture

    def redo(self) -> None:
        self._document.show(self._after)

    def undo(self) -> None:
        self._document.show(self._before)

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Change) or other._gesture != self._gesture:
            return False
        self._after = other._after
        return True


class Document(QObject):
    changed = Signal()
    editing_changed = Signal()
    notebook_changed = Signal()

    def __init__(self, scene: Scene, parent: QObject) -> None:
        super().__init__(parent)
        self.scene = scene
        self.notebook: Mapping[str, Any] = {}
        """What is saved beside the scene and is no part of undo, as JSON data under a name for each section."""
        self.history = QUndoStack(self, undoLimit=_MOST_UNDO_STEPS)
        self.worker = Worker(self)
        self.editing: int | None = None
        """The place on the shelf of the memory that the grids edit, or None for the cue."""

    def edit(self, label: str, change: Edit, gesture: object = None) -> None:
        """Raises the edit's ValueError, and then nothing has changed. Edits of one ``gesture`` undo together."""
        scene = change(self.scene)
        if scene is not self.scene:
            self.history.push(_Change(self, label, scene, gesture))

    def edit_slowly(self, label: str, change: Edit, failed: Callable[[ValueError], None]) -> None:
        """For an edit that may take a while. If the scene changes meanwhile, it is made again on the new one."""
        before = self.scene

        def done(scene: Scene) -> None:
            if self.scene is before:
                self.edit(label, lambda _: scene)
            else:
                self.edit_slowly(label, change, failed)

        self.worker.start(lambda: change(before), done, failed)

    def replace(self, label: str, scene: Scene) -> None:
        self.set_editing(None)
        self.edit(label, lambda _: scene)

    def show(self, scene: Scene) -> None:
        before, self.scene = self.scene, scene
        place = self.editing
        if place is not None and (
            len(scene.shelf) != len(before.shelf) or scene.shelf[place].name != before.shelf[place].name
        ):
            self.editing = None
        self.changed.emit()
        if place != self.editing:
            self.editing_changed.emit()

    def set_notebook(self, notebook: Mapping[str, Any]) -> None:
        self.notebook = notebook
        self.notebook_changed.emit()

    def set_editing(self, place: int | None) -> None:
        if place != self.editing:
            self.editing = place
            self.editing_changed.emit()
