"""Every state of a very small net, as a diagram and as a table."""

from functools import partial

from attractorlab.core.analysis.state_diagram import StateDiagram
from attractorlab.core.edits import grid_edits
from attractorlab.core.views.state_view import TracedDiagram, has_state_diagram, traced_diagram
from attractorlab.gui.basins.state_picture import StatePicture
from attractorlab.gui.controllers.analysis import Analysis
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.paged_table import PagedTable
from attractorlab.gui.widgets.parts import button, column, described, label, row, styled


class _StatesView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session.player.frame_changed)
        self._session, self._analysis = session, Analysis(self)
        self._key = described(styled(label(wrap=True), "faint"), "Key")
        self._traced: TracedDiagram | None = None

    def draw(self, diagram: StateDiagram | None, path: list[int]) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        frame = self._session.player.frame
        if frame and has_state_diagram(frame.solution):
            work = partial(traced_diagram, frame.solution)
            self._analysis.ask(frame.solution, work, partial(self._show, frame.step), self._fail)
        elif frame or self._session.solver.problem:
            self._analysis.drop()
            self._fail(ValueError(self._session.solver.problem))

    def _show(self, step: int, traced: TracedDiagram) -> None:
        self._traced = traced
        self._key.setText(traced.key)
        self.draw(traced.diagram, traced.path_until(step))

    def _fail(self, error: ValueError) -> None:
        self._traced = None
        self._key.setText(str(error))
        self.draw(None, [])

    def _make_cue(self, state: int) -> None:
        solution = self._session.solver.solution
        if solution and self._traced and self._traced.diagram.states.shape[1] == solution.net.size:
            values = solution.net.memories.bipolar(self._traced.diagram.states[state])
            sides = [values[layer.span] for layer in solution.net.layers]
            self._session.document.edit("Start from a state", partial(grid_edits.set_cues, sides=sides), play=True)


class StateDiagramView(_StatesView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.picture, player = StatePicture(), session.player
        self.picture.chosen.connect(self._make_cue)
        controls = [
            button("Reset", player.reset, "Back to the cue"),
            button("Next flip", lambda: player.go(lambda run, step: run.next_change(step)), "Follow the next arrow"),
        ]
        self.setLayout(column((self.picture, 1), row((self._key, 1), *controls), margin=5))

    def draw(self, diagram: StateDiagram | None, path: list[int]) -> None:
        self.picture.show_run(diagram, path)


class StateTable(_StatesView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = PagedTable("States", ("state", "energy", "successors, with their chances", "what it is"))
        for place, letters in enumerate((9, 7, 34, 24)):
            self.table.widen(place, letters)
        self.table.elastic = 2
        self.table.activated.connect(lambda index: self._make_cue(index.row()))
        self._listed: StateDiagram | None = None
        self.setLayout(column((self.table, 1), self._key, margin=5))

    def draw(self, diagram: StateDiagram | None, path: list[int]) -> None:
        if diagram is not self._listed:
            self._listed, rows = diagram, diagram.rows() if diagram else []
            self.table.widen(2, max([28, *(len(each[2]) * 9 // 8 for each in rows)]))
            self.table.show_rows(rows)
        if diagram:
            self._key.setText("With the chance that is left, a state stays. Double-click one to start there.")
        if path:
            self.table.selectRow(path[-1])
