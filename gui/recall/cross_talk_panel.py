"""The principal term and the cross-talk of any memory, stable or not."""

from functools import partial

from attractorlab.core.derivation.working import MOST_UNITS
from attractorlab.core.views.cross_talk_table import CrossTalk, cross_talk, has_cross_talk
from attractorlab.core.views.shelf_search import MOST_IN_A_MENU
from attractorlab.gui.controllers.analysis import Analysis
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.recall.bars import Bars
from attractorlab.gui.widgets.heat_map import HeatMap
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.parts import column, combo, described, label, let_shrink, offer, row, scrolling, styled


class CrossTalkPanel(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session.solver.solution_changed)
        self._session, self._analysis = session, Analysis(self)
        self._memory = combo("Memory s", {}, lambda _: self.redraw())
        self._followed: object = None
        let_shrink(self._memory)
        self._terms = HeatMap("Terms of the recall", keyed=False, axes=("term", "unit"))
        self._factors = Bars("Factors of the terms")
        self._about, self._remark = styled(label(wrap=True), "faint"), described(label(wrap=True), "Cross-talk")
        choice = row("For the memory s =", (self._memory, 1))
        body = column(choice, self._about, (self._terms, 1), (self._factors, 1), self._remark, margin=5)
        self.setLayout(column(scrolling(body)))
        self._factors.hide()

    def redraw(self) -> None:
        """It goes to the memory that is nearest to the cue, whenever that is another."""
        solution = self._session.solver.solution
        if solution and has_cross_talk(net := solution.net):
            nearest = net.memories.names[solution.nearest_to_cue]
            moved, self._followed = self._followed != (nearest, solution.scene.title), (nearest, solution.scene.title)
            names = dict.fromkeys([*net.memories.names[:MOST_IN_A_MENU], nearest])
            offer(self._memory, {name: name for name in names}, nearest if moved else None)
            pattern = net.memories.names.index(self._memory.currentData())
            self._analysis.ask((net, pattern), partial(cross_talk, net, pattern), self._show)

    def _show(self, found: CrossTalk) -> None:
        few = found.terms.shape[1] <= MOST_UNITS
        self._terms.setVisible(few)
        self._factors.setVisible(not few)
        self._remark.setText(found.remark)
        if few:
            self._about.setText("Memory p adds (s·s(p)) t(p) to each unit:")
            self._terms.show_matrix(found.terms, rows=found.labels)
        else:
            self._about.setText("Memory p adds its target, times s·s(p):")
            self._factors.show_parts(list(zip(found.labels, found.overlaps, strict=False)), summed=False)
