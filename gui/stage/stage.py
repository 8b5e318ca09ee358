"""Lays the stage out to suit the net."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from attractorlab.core.views.stage import StageKind, conventions, problem_stage, stage_kind
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.stage.board import Board
from attractorlab.gui.stage.legend import Legend
from attractorlab.gui.stage.pattern_tools import PatternTools
from attractorlab.gui.stage.references import References
from attractorlab.gui.stage.run_strip import RunStrip
from attractorlab.gui.stage.small_net import SmallNet
from attractorlab.gui.stage.spotlight import Spotlight
from attractorlab.gui.widgets.card import Card
from attractorlab.gui.widgets.lazy import later
from attractorlab.gui.widgets.parts import Notice, button, column, described, icon_tool, label, panel, row, styled
from attractorlab.gui.widgets.shrinking import ElidedLabel

_COMPANIONS = {
    StageKind.PLANE: ("stage.phase_view:PhaseView", 16),
    StageKind.HIDDEN: ("stage.architecture:Architecture", 16),
    StageKind.MAP: ("stage.city_map:CityMap", 12),
    StageKind.BOARD: ("stage.chessboard:Chessboard", 16),
    StageKind.TWINS: ("stage.twins:Twins", 30),
}
"""What stands beside the grids: its class, loaded when needed, and its width where theirs is 10."""


class Stage(Card):
    kind_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, notice, spotlight = session, Notice(), Spotlight(self)
        self.kind: StageKind | None = StageKind.PICTURES
        self.board, self.patterns = Board(session, spotlight, notice), PatternTools(session, notice)
        self.board.layer_touched.connect(self.patterns.choose_layer)
        self._small = SmallNet(session, spotlight, notice)
        self._small.diagram.pressed.connect(self.board.press_unit)
        self._small.diagram.released.connect(self.board.let_go)
        self._references, self._strip, self._legend = References(session), RunStrip(session), Legend()
        self._companions: dict[StageKind, QWidget] = {}
        self._title = described(label(bold=True), "What the grid shows")
        self._conventions = described(styled(ElidedLabel(), "faint"), "Conventions")
        self._title.setMinimumWidth(1)
        self._done = button("Done", lambda: session.document.set_editing(None), "Go back to the cue")
        self._left = column((self.board, 2), (self._small.diagram, 5))
        self._body = row((panel(self._left), 10), (self._small.product, 12), (self._references, 5))
        self._body.setSpacing(10)
        # With a stretch, the tools get only the room that is left over, and so lose their words before Add noise does.
        self._tools = row((self.board.tools.buttons(), 100), None, self.patterns, icon_tool(self.maximise))
        self._heading = panel(row(self._title, (self._conventions, 1), self.board.level, self._done))
        self._presenting = False
        self._column = column(
            self._tools,
            self._heading,
            (self._body, 5),
            (self._small.equations, 1),
            self._strip,
            self._legend,
            notice,
            margin=6,
        )
        self.setLayout(self._column)
        for signal in (session.solver.net_changed, session.document.editing_changed):
            signal.connect(self._arrange)
        session.player.frame_changed.connect(self._retitle)
        self._arrange()

    def present(self, presenting: bool) -> None:
        """A lecture needs no legend, and a small net no tools for pictures."""
        self._presenting = presenting
        self._arrange()

    def _arrange(self) -> None:
        """While a net of the same model and size is being built, the stage stays as it is."""
        scene, solver, before = self._session.scene, self._session.solver, self.kind
        built = solver.built
        if scene.problem:  # cities can be placed before there are enough of them for a net
            self.kind = problem_stage(scene.problem)
        elif solver.current:
            self.kind = stage_kind(solver.current.net)
        elif solver.problem or (built and (built.scene.model, built.scene.sizes) != (scene.model, scene.sizes)):
            self.kind = None
        kind = self.kind if self._session.document.editing is None else None
        if kind in _COMPANIONS and kind not in self._companions:
            path, width = _COMPANIONS[kind]
            self._companions[kind] = later(path, self._session)()
            self._body.addWidget(self._companions[kind], width)
        for own, companion in self._companions.items():
            companion.setVisible(own is kind)
        small, pictures = kind is StageKind.SMALL, kind is StageKind.PICTURES
        self._small.product.setVisible(small)
        for part in (self._small.diagram, self._small.equations):
            part.setVisible(small or kind is StageKind.PLANE)
        self._references.setVisible(pictures)
        self._strip.setVisible(pictures or kind is StageKind.HIDDEN)
        self._legend.setVisible(pictures and not self._presenting)
        self.board.stack(small and scene.layer_count == 2)
        one_row = scene.layer_count == 1 and scene.shapes[0][0] == 1
        self._left.setStretch(0, 2 if one_row else 4)
        bare = not scene.model_class.stores_patterns or (self._presenting and small)
        self.patterns.setHidden(bare)
        holder = self._tools if bare and self._presenting else self._column  # the heading takes the room that is left
        if holder.indexOf(self._heading) < 0:
            holder.insertWidget(2 if holder is self._tools else 1, self._heading, 1000 if holder is self._tools else 0)
        self._conventions.setText(conventions(scene))
        self._conventions.setToolTip(self._conventions.text())
        self._retitle()
        if self.kind is not before:
            self.kind_changed.emit()

    def _retitle(self) -> None:
        session = self._session
        editing, frame = session.document.editing, session.player.frame
        self._done.setVisible(editing is not None)
        if editing is not None:
            self._title.setText(f"Editing memory {session.scene.shelf[editing].name}")
        elif session.player.filled_in:
            self._title.setText("The cue, with its unknown units filled in")
        else:
            self._title.setText(frame.title if frame else "Cue (step 0)")
