"""The shelf of memories, with what can be done to them."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from attractorlab.core.edits import shelf_edits
from attractorlab.core.scene.scene import Edit
from attractorlab.core.views.shelf_status import shelf_title
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.sidebar.shelf_list import ShelfList
from attractorlab.gui.widgets.icons import with_icon
from attractorlab.gui.widgets.parts import Notice, action, column, described, enable, label, menu_tool, row, tool

_EMPTY = "Draw a pattern on the grid, then press Store."
_TYPED = "The weights are typed in. A state that you store here gives the verdicts a name for it."


class Shelf(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._count = session, len(session.scene.shelf)
        self._list, self._notice, self._title = ShelfList(session.scene), Notice(), described(label(bold=True), "Shelf")
        self._empty = label(wrap=True)
        self.store = action(self, "Store", self._store, "Ctrl+M", "Put what the grid shows on the shelf")
        self._cue = action(
            self, "Use as cue", lambda: self._use_as_cue(0), tip="Copy this memory to the grid. A double click does too"
        )
        self._cue_y = action(self, "Use its Y as cue", lambda: self._use_as_cue(1))
        self._edit = action(self, "Edit", self._start_editing, tip="Draw on this memory itself")
        self._why = action(
            self,
            "Explain",
            lambda: session.requests.explanation.emit(self._place),
            tip="Why this memory is stable, or is not",
        )
        self._rename = action(self, "Rename", lambda: self._list.edit(self._list.currentIndex()))
        self._delete = action(self, "Delete", self._remove, QKeySequence.StandardKey.Delete)
        self._up = action(self, "Move up", lambda: self._move(self._place, self._place - 1), "Ctrl+Up")
        self._down = action(self, "Move down", lambda: self._move(self._place, self._place + 1), "Ctrl+Down")
        switches = [
            action(self, "Switch on", lambda: self._switch(self._list.places, True)),
            action(self, "Switch off", lambda: self._switch(self._list.places, False)),
        ]
        self._for_one = [
            self._cue,
            self._cue_y,
            self._edit,
            self._why,
            self._rename,
            *switches,
            self._up,
            self._down,
            self._delete,
        ]
        self._cue.setIconText("Cue")
        more = QMenu(self)
        more.addActions(self._for_one)
        self._list.addActions(self._for_one)
        self._list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for each in self._for_one:
            each.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        with_icon(self.store, "plus", "blue")
        buttons = row(*map(tool, (self._cue, self._edit, self._why)), menu_tool("More", more), None)
        buttons.setSpacing(2)
        self.setLayout(
            column(row(self._title, None, tool(self.store)), self._empty, (self._list, 1), buttons, self._notice)
        )

        memories = self._list.memories
        memories.renamed.connect(
            lambda place, name: self._apply("Rename", lambda scene: shelf_edits.rename(scene, place, name))
        )
        memories.switched.connect(lambda place, on: self._switch([place], on))
        self._list.moved.connect(self._move)
        self._list.doubleClicked.connect(self._cue.trigger)
        self._list.selectionModel().selectionChanged.connect(self._enable)
        session.solver.net_changed.connect(self._refresh)
        self._list.choose(0)

    @property
    def _place(self) -> int:
        return self._list.places[0]

    def _refresh(self) -> None:
        scene, solver = self._session.scene, self._session.solver
        self.setHidden(not scene.model_class.stores_patterns)
        enable(self.store, "" if scene.model_class.stores_patterns else "This model stores no patterns")
        places = self._list.places
        self._list.memories.show(scene, solver.current)
        if scene.shelf and not self._list.places:
            stored_one = len(scene.shelf) == self._count + 1
            self._list.choose(self._count if stored_one else min(places[0] if places else 0, len(scene.shelf) - 1))
        self._count = len(scene.shelf)
        self._title.setText(shelf_title(scene, solver.current.net if solver.current else None))
        self._empty.setVisible(not scene.shelf)
        self._empty.setText(_EMPTY if scene.weights is None else _TYPED)
        self._notice.say(solver.warning if solver.current else "")
        self._cue_y.setVisible(scene.layer_count == 2 and not scene.model_class.one_way)
        self._enable()

    def _enable(self) -> None:
        for each in self._for_one:
            enable(each, "" if self._list.places and not self.isHidden() else "Select a memory on the shelf first")

    def _apply(self, text: str, edit: Edit) -> None:
        with self._notice.catching():
            self._session.document.edit(text, edit)

    def _store(self) -> None:
        sides = self._session.shown_sides()
        self._apply("Store", lambda scene: shelf_edits.store(scene, sides))

    def _use_as_cue(self, side: int) -> None:
        cued = shelf_edits.use_as_cue(self._session.scene, self._place, side)
        self._session.open_on_recall("Use as cue", cued, play=True)

    def _start_editing(self) -> None:
        self._session.document.set_editing(self._place)
        self._session.requests.page.emit("Recall")

    def _switch(self, places: list[int], on: bool) -> None:
        self._apply(f"Switch {'on' if on else 'off'}", lambda scene: shelf_edits.switch(scene, places, on))

    def _remove(self) -> None:
        places = self._list.places
        self._apply("Delete", lambda scene: shelf_edits.delete(scene, places))

    def _move(self, place: int, to: int) -> None:
        if place != to and 0 <= to < self._count:
            self._apply("Reorder", lambda scene: shelf_edits.move(scene, place, to))
            self._list.choose(to)
