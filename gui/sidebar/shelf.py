"""The shelf of memories, with what can be done to them."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from attractorlab.core.edits import shelf_edits
from attractorlab.core.scene.scene import Edit, Scene
from attractorlab.core.views.shelf_search import ShelfSearch
from attractorlab.core.views.shelf_status import shelf_title
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.sidebar.shelf_finder import ShelfFinder
from attractorlab.gui.sidebar.shelf_list import ShelfList
from attractorlab.gui.widgets.icons import with_icon
from attractorlab.gui.widgets.parts import (
    Notice,
    action,
    column,
    described,
    enable,
    label,
    menu_tool,
    row,
    spin,
    styled,
    tool,
)
from attractorlab.gui.widgets.text_dialog import FormDialog

_USUAL_SAMPLE = 1000
_EMPTY = "Draw a pattern on the grid, then press Store."
_TYPED = "The weights are given. A state that you store here gives the verdicts a name for it."


class Shelf(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._count = session, len(session.scene.shelf)
        self._list, self._notice = ShelfList(session.scene), Notice()
        self._title = described(label(bold=True, wrap=True), "Shelf")
        self._empty, self._finder, self._matches = label(wrap=True), ShelfFinder(self._sample), styled(label(), "faint")
        self._asked: object = None
        """What the listed memories follow from, besides the shelf."""
        self.store = action(self, "Store", self._store, "Ctrl+M", "Put what the grid shows on the shelf")
        heading = row((self._title, 1), tool(with_icon(self.store, "plus", "blue")))
        self._cue_y = action(self, "Use its Y as cue", lambda: self._use_as_cue(1))
        self._for_one = self._commands_for_one()
        more = QMenu(self)
        more.addActions(self._for_one)
        self._list.addActions(self._for_one)
        self._list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        cue, _, edit, explain, *_ = self._for_one
        buttons = row(tool(cue), tool(edit), tool(explain), menu_tool("More", more), None)
        buttons.setSpacing(2)
        self.setLayout(
            column(heading, self._empty, self._finder, (self._list, 1), self._matches, buttons, self._notice)
        )

        memories = self._list.memories
        memories.renamed.connect(
            lambda place, name: self._apply("Rename", lambda scene: shelf_edits.rename(scene, place, name))
        )
        memories.switched.connect(lambda place, on: self._switch([place], on))
        self._list.moved.connect(self._move)
        self._list.doubleClicked.connect(cue.trigger)
        self._list.selectionModel().selectionChanged.connect(self._enable)
        session.solver.net_changed.connect(self._refresh)
        session.solver.stability_changed.connect(self._list_memories)
        session.requests.selection.connect(self._list.choose)
        self._finder.changed.connect(self._list_memories)
        self._finder.suit(session.scene)
        self._list_memories()

    def _commands_for_one(self) -> list[QAction]:
        """Those that need a selected memory."""
        cue_tip = "Copy this memory to the grid. A double click does too"
        commands = [
            action(self, "Use as cue", lambda: self._use_as_cue(0), tip=cue_tip),
            self._cue_y,
            action(self, "Edit", self._start_editing, tip="Draw on this memory itself"),
            action(self, "Explain", self._explain, tip="Why this memory is stable, or is not"),
            action(self, "Rename", lambda: self._list.edit(self._list.currentIndex())),
            action(self, "Switch on", lambda: self._switch(self._list.places, True)),
            action(self, "Switch off", lambda: self._switch(self._list.places, False)),
            action(self, "Move up", lambda: self._move(self._place, self._place - 1), "Ctrl+Up"),
            action(self, "Move down", lambda: self._move(self._place, self._place + 1), "Ctrl+Down"),
            action(self, "Delete", self._remove, QKeySequence.StandardKey.Delete),
        ]
        commands[0].setIconText("Cue")
        for each in commands:
            each.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        return commands

    @property
    def _place(self) -> int:
        return self._list.places[0]

    def _refresh(self) -> None:
        scene, solver = self._session.scene, self._session.solver
        self.setHidden(not scene.model_class.stores_patterns)
        enable(self.store, "" if scene.model_class.stores_patterns else "This model stores no patterns")
        if scene.shelf is not self._list.memories.scene.shelf:
            self._finder.suit(scene)
        self._list_memories()
        self._empty.setVisible(not scene.shelf)
        self._empty.setText(_EMPTY if scene.weights is None else _TYPED)
        self._notice.say(solver.current.warning if solver.current else "")
        self._cue_y.setVisible(scene.layer_count == 2 and not scene.model_class.one_way)

    def _list_memories(self) -> None:
        scene, built, memories = self._session.scene, self._session.solver.current, self._list.memories
        search, stability, places = self._finder.search, built.stability if built else None, self._list.places
        question = search, (id(built.net), len(built.stability.ties)) if built and search.needs_stability else None
        listed, another_net = memories.listed, scene.title != memories.scene.title
        if question != self._asked or scene.shelf is not memories.scene.shelf:
            listed = range(len(scene.shelf)) if search == ShelfSearch() else search.places(scene, stability)
        self._asked = question
        memories.show(scene, built, listed)
        self._list.viewport().update()
        if listed and another_net:
            self._list.choose(0)
        elif listed and not self._list.places:
            stored_one, chosen_before = len(scene.shelf) == self._count + 1, min(places, default=0)
            self._list.choose(self._count if stored_one else chosen_before)
        self._count = len(scene.shelf)
        self._title.setText(shelf_title(built.scene if built else scene, built.net if built else None, stability))
        self._matches.setText(f"{len(listed):,} of {self._count:,} listed")
        self._matches.setVisible(search != ShelfSearch())
        enable(self._finder.sampling, "" if listed else "No memory is listed. Clear the search and the filters")
        self._enable()

    def _sample(self) -> None:
        document, listed = self._session.document, self._list.memories.listed
        shelf, number = document.scene.shelf, spin("Size of the sample", 1, max(1, len(listed)), _USUAL_SAMPLE)
        note = "They are chosen at random, by the seed. All others are switched off, and stay on the shelf as cues."

        def edit(size: int, scene: Scene) -> Scene:
            return shelf_edits.sample(scene, listed, size, scene.options.seed) if scene.shelf is shelf else scene

        FormDialog(
            self,
            "Sample the shelf",
            lambda: document.edit_slowly("Sample", partial(edit, number.value()), self._notice.say),
            row("Store", number, f"of the {len(listed):,} listed memories.", None),
            label(note, wrap=True),
        ).open()

    def _enable(self) -> None:
        is_chosen = self._list.selectionModel().hasSelection() and not self.isHidden()
        for each in self._for_one:
            enable(each, "" if is_chosen else "Select a memory on the shelf first")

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

    def _explain(self) -> None:
        self._session.requests.explanation.emit(self._place)

    def _switch(self, places: list[int], on: bool) -> None:
        self._apply(f"Switch {'on' if on else 'off'}", lambda scene: shelf_edits.switch(scene, places, on))

    def _remove(self) -> None:
        places = self._list.places
        self._apply("Delete", lambda scene: shelf_edits.delete(scene, places))

    def _move(self, place: int, to: int) -> None:
        if place != to and 0 <= to < self._count:
            self._apply("Reorder", lambda scene: shelf_edits.move(scene, place, to))
            self._list.choose(to)
