"""The controllers that all the pages of one window share."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from attractorlab.core.arrays import Array
from attractorlab.core.scene.scene import Scene
from attractorlab.core.views.frame import Frame
from attractorlab.gui.controllers.document import Document
from attractorlab.gui.controllers.player import Player
from attractorlab.gui.controllers.solver import Solver

if TYPE_CHECKING:
    from attractorlab.core.labs.pages import Page


class Requests(QObject):
    """What one part of the window asks of another, without knowing it."""

    page = Signal(str)
    preparation = Signal(object)
    """A lab task's Destination, whose page is to set its controls afresh."""
    view = Signal(object)
    """With the titles of a page and of its tabs that are to be on show."""
    example = Signal(object, object)
    """With a scene that is to take the place of the user's own once that is safe, and the view to open it on."""
    lesson = Signal(object)
    """With a lab that is a lesson, and is to begin."""
    lab = Signal(object)
    """With a lab's file, to be opened on the lab sheet."""
    marking = Signal(object)
    """Of the hand-ins in this folder or zip, or with None of whatever the marking window has open."""
    importing = Signal()
    """Of cities."""
    selection = Signal(int)
    """Of the memory at this place on the shelf."""
    explanation = Signal(object)
    """Of the memory at this place on the shelf, or with None of the run's end."""


@dataclass(frozen=True)
class Session:
    document: Document
    solver: Solver
    player: Player
    requests: Requests

    @classmethod
    def on(cls, scene: Scene, parent: QObject) -> "Session":
        document = Document(scene, parent)
        solver = Solver(document)
        return cls(document, solver, Player(document, solver), Requests(parent))

    @property
    def scene(self) -> Scene:
        return self.document.scene

    def open_on_recall(self, label: str, scene: Scene, *, play: bool = False) -> None:
        """Make an edit whose result is best seen on the Recall page, from the cue."""
        self.document.replace(label, scene, play=play)
        self.rewind()

    def rewind(self) -> None:
        """Show the cue, on the Recall page."""
        self.player.reset()
        self.requests.page.emit("Recall")

    def go_to_task(self, page: "Page") -> None:
        """Show the page of the window on which a lab's task is done, set as the task needs it."""
        if page.scene is not None:
            self.player.reset()
            self.player.select(None)
        self.requests.page.emit(page.task.page)
        if page.task.view:
            self.requests.view.emit([page.task.page, *page.task.view])
        self.requests.preparation.emit(page.destination)

    @property
    def frame_on_grid(self) -> Frame | None:
        """The frame whose state the grids show. With None they show the cue, or the memory being edited."""
        frame = self.player.frame
        if frame is None or self.document.editing is not None:
            return None
        return frame if frame.step or self.player.filled_in or not self.scene.model_class.stores_patterns else None

    def shown_sides(self) -> tuple[Array, ...]:
        """What each grid shows."""
        if frame := self.frame_on_grid:
            values = frame.filled_cue if self.player.filled_in else frame.values
            return tuple(values[layer.span] for layer in frame.solution.net.layers)
        return self.scene.canvas(self.document.editing)
