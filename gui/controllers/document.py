"""The one owner of a window's work: what it is, which file it belongs to, and whether it is safe there.

Nothing leaves it but through the undo history, and ``unsaved`` and ``own_work_unsaved`` say when to ask first.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from weakref import WeakSet

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from attractorlab.core.scene.scene import Edit, Scene
from attractorlab.core.scene.workspace import Desk, Origin, Workspace
from attractorlab.gui.controllers.worker import Worker

_MOST_UNDO_STEPS = 300
Notebook = Mapping[str, Any]


@dataclass
class Home:
    """The file that some work belongs to, if any, and that work as it was last safe."""

    origin: Origin | None
    desk: Desk | None
    """None for recovered work, which is safe nowhere."""
    notebook: Notebook

    @property
    def path(self) -> Path | None:
        return Path(self.origin.path) if self.origin else None


@dataclass(frozen=True)
class _Parts:
    """Those parts of the document that one undo step changes."""

    desk: Desk | None = None
    home: Home | None = None
    notebook: Notebook | None = None
    sections: Notebook = field(default_factory=dict)
    """Single sections of the notebook, with None for one that is absent."""


class _Step(QUndoCommand):
    """Swaps its parts with the document's, so that whatever it takes away it also keeps."""

    def __init__(self, label: str, swap: Callable[[_Parts], _Parts], parts: _Parts, gesture: object) -> None:
        super().__init__(label.replace("&", "&&"))
        self._swap, self.parts, self._gesture = swap, parts, gesture

    def redo(self) -> None:
        self.parts = self._swap(self.parts)

    undo = redo

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        return isinstance(other, _Step) and other._gesture == self._gesture


class Document(QObject):
    changed = Signal()
    """The scene on show, or those beside it."""
    editing_changed = Signal()
    notebook_changed = Signal()
    standing_changed = Signal()
    """Anything that bears on ``unsaved``, or on the file."""
    notebook_replaced = Signal()
    """Other work has taken the place of this, so whatever was under way for it is void."""
    wrap_up = Signal()
    """Asks whatever is under way to stop, and to put what it has into the notebook."""

    def __init__(self, scene: Scene, parent: QObject) -> None:
        super().__init__(parent)
        self.desk = Desk(scene)
        self.notebook: Notebook = {}
        """What is saved beside the scenes, as JSON data under a name for each section."""
        self.home = Home(None, self.desk, self.notebook)
        self.history = QUndoStack(self, undoLimit=_MOST_UNDO_STEPS)
        self.worker = Worker(self)
        self.editing: int | None = None
        """The place on the shelf of the memory that the grids edit, or None for the cue."""
        self._ready_made = WeakSet([scene])
        """Scenes that hold nothing of the user's own."""
        self._unfinished: Callable[[], Notebook] | None = None

    @property
    def scene(self) -> Scene:
        return self.desk.shown

    @property
    def unsaved(self) -> bool:
        """Whether anything would be lost if the window closed now."""
        safe = self.home.desk
        same_scenes = safe is not None and (safe.own, safe.side) == (self.desk.own, self.desk.side)
        return not same_scenes or self.notebook != self.home.notebook or self._unfinished is not None

    @property
    def own_work_unsaved(self) -> bool:
        """Whether ``begin_example`` would leave work behind. Only trying an example out is no work."""
        return self.unsaved and (self.home.origin is not None or self.desk.own not in self._ready_made)

    def snapshot(self, step: int) -> Workspace:
        """All the work, with whatever is under way as far as it has got."""
        notebook = _with_sections(self.notebook, self._unfinished()) if self._unfinished else self.notebook
        return Workspace(self.desk, step, notebook)

    def edit(self, label: str, change: Edit, gesture: object = None, *, play: bool = False) -> None:
        """Change the scene on show. Raises the edit's ValueError, and then nothing has changed.

        Edits of one ``gesture`` undo together. ``play`` marks those that make nothing, such as adding noise.
        """
        scene = change(self.scene)
        if scene is not self.scene:
            if play and not self.desk.showing and self.scene in self._ready_made:
                self._ready_made.add(scene)
            self._push(label, _Parts(self.desk.with_shown(scene)), gesture)

    def edit_slowly(self, label: str, change: Edit, failed: Callable[[ValueError], None]) -> None:
        """For an edit that may take a while. If the scene is edited meanwhile, it is made again on the result."""
        before, showing, home = self.scene, self.desk.showing, self.home

        def done(scene: Scene) -> None:
            if self.scene is before:
                self.edit(label, lambda _: scene)
            elif self.desk.showing == showing and self.home is home:  # and never on some other work
                self.edit_slowly(label, change, failed)

        self.worker.start(lambda: change(before), done, failed)

    def replace(self, label: str, scene: Scene, *, play: bool = False) -> None:
        """An edit whose result has been worked out already. The grids go back to the cue."""
        self.set_editing(None)
        self.edit(label, lambda _: scene, play=play)

    def show_side(self, label: str, key: str, scene: Scene | None = None) -> None:
        """Show the side scene of this key, or with an empty key the user's own. A ``scene`` starts that one afresh.

        A side scene that was never changed is not kept once it is left.
        """
        if scene is None and key == self.desk.showing:
            return
        side = {name: each for name, each in self.desk.side.items() if name == key or each not in self._ready_made}
        if scene is not None:
            side[key] = scene
            self._ready_made.add(scene)
        self._push(label, _Parts(Desk(self.desk.own, side, key)))

    def has_changed_side(self, key: str) -> bool:
        """Whether there is a side scene of this key that holds the user's own changes."""
        return key in self.desk.side and self.desk.side[key] not in self._ready_made

    def begin_example(self, scene: Scene) -> None:
        """Leave the file and the user's own scene. Lab work and results come along, as saved or unsaved as they are."""
        self._ready_made.add(scene)
        safe = Desk(scene, self.home.desk.side if self.home.desk else {})
        self._push("Open an example", _Parts(Desk(scene, self.desk.side), Home(None, safe, self.home.notebook)))

    def begin(self, label: str, workspace: Workspace, home: Home) -> None:
        """Put other work in the place of all of this."""
        if home.origin is None and home.desk is not None:
            self._ready_made.add(workspace.desk.own)
        self._push(label, _Parts(workspace.desk, home, workspace.notebook))

    def set_section(self, name: str, data: Any, label: str = "") -> None:
        """Set a section of the notebook, or with None remove it. With a ``label`` that is a step of Undo.

        A lab's answers have none, or undoing a drawing could take an answer with it.
        """
        if label:
            self._push(label, _Parts(sections={name: data}))
        else:
            self._swap(_Parts(sections={name: data}))

    def set_unfinished(self, sections: Callable[[], Notebook] | None) -> None:
        """While work is under way: how to get its sections of the notebook as they stand."""
        self._unfinished = sections
        self.standing_changed.emit()

    def mark_saved(self, home: Home, origin: Origin, workspace: Workspace) -> None:
        """The work of that home has been written. It may have been left for other work meanwhile."""
        home.origin, home.desk, home.notebook = origin, workspace.desk, workspace.notebook
        self.standing_changed.emit()

    def swaps_notebook(self, *, backwards: bool) -> bool:
        """Whether the next Undo, or the next Redo, goes over to other work."""
        index = self.history.index() - backwards
        step = self.history.command(index) if 0 <= index < self.history.count() else None
        return isinstance(step, _Step) and step.parts.notebook is not None

    def set_editing(self, place: int | None) -> None:
        if place != self.editing:
            self.editing = place
            self.editing_changed.emit()

    def _push(self, label: str, parts: _Parts, gesture: object = None) -> None:
        self.history.push(_Step(label, self._swap, parts, gesture))

    def _swap(self, parts: _Parts) -> _Parts:
        before = _Parts(
            parts.desk and self.desk,
            parts.home and self.home,
            None if parts.notebook is None else self.notebook,
            {name: self.notebook.get(name) for name in parts.sections},
        )
        self.home = parts.home or self.home
        if parts.desk:
            self._show(parts.desk, other_work=parts.home is not None)
        if parts.notebook is not None or parts.sections:
            self.notebook = _with_sections(self.notebook, parts.sections) if parts.sections else parts.notebook or {}
            if parts.notebook is not None:
                self.notebook_replaced.emit()
            self.notebook_changed.emit()
        self.standing_changed.emit()
        return before

    def _show(self, desk: Desk, *, other_work: bool) -> None:
        before, self.desk, place = self.desk, desk, self.editing
        old, new = before.shown.shelf, desk.shown.shelf
        if place is not None and (
            other_work
            or desk.showing != before.showing
            or not desk.shown.model_class.stores_patterns
            or len(new) != len(old)
            or new[place].name != old[place].name
        ):
            self.editing = None
        self.changed.emit()
        before.shown.shrink()
        if place != self.editing:
            self.editing_changed.emit()


def _with_sections(notebook: Notebook, sections: Notebook) -> Notebook:
    return {name: data for name, data in {**notebook, **sections}.items() if data is not None}
