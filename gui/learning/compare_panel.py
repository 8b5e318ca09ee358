"""The learning rules side by side, on the present shelf."""

from attractorlab.core.scene.scene import Scene
from attractorlab.core.views.rule_comparison import USUAL_NOISE, RuleResult, compare_rules, compares_alike
from attractorlab.gui.controllers.analysis import Analysis
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.busy import BusyBar
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.paged_table import PagedTable
from attractorlab.gui.widgets.parts import Notice, button, column, label, row, spin


class ComparePanel(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session.document.changed)
        self._session, self._analysis, self._notice = session, Analysis(self), Notice()
        self._scene: Scene | None = None
        self._results: list[RuleResult] = []
        self._noise = spin(
            "Noise", 0, 50, round(100 * USUAL_NOISE), "% noise", "The share of each cue's bits that are flipped"
        )
        self._table = PagedTable("Rules compared", ("rule", "stable", "of", "% recalled"))
        self._remark = label(wrap=True)
        self._table.widen(0, 15)
        self._table.selectionModel().currentRowChanged.connect(
            lambda index: self._remark.setText(self._results[index.row()].remark if index.isValid() else "")
        )
        compare = button(
            "Compare", self._compare, "Learn this shelf with each rule, and recall from the same noisy cues"
        )
        controls, busy = row(self._noise, compare, None), BusyBar(self._analysis.worker, self._analysis.drop)
        self.setLayout(column(controls, self._notice, busy, (self._table, 1), self._remark, margin=5))

    def redraw(self) -> None:
        if self._scene is None:
            self._compare()
        elif not compares_alike(self._scene, self._session.scene):
            self._notice.say("The net has changed since this table was made. Press Compare.")

    def compare_at(self, noise: float) -> None:
        """Set the share of noise, and compare."""
        self._noise.setValue(round(100 * noise))
        self._compare()

    def _compare(self) -> None:
        scene = self._scene = self._session.scene
        noise = self._noise.value() / 100
        self._notice.say()
        self._show([])
        self._analysis.ask(
            (scene, noise), lambda: compare_rules(scene, noise), self._show, self._notice.say, self._show
        )

    def _show(self, results: list[RuleResult]) -> None:
        self._results, count = results, len(self._scene.stored) if self._scene else 0
        self._table.show_rows(
            [(r.label, r.stable, count, None if r.recalled is None else round(100 * r.recalled, 1)) for r in results]
        )
        self._remark.setText("Select a rule to see how its learning ended." if results else "")
