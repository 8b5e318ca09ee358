"""Every cue with its result, in one table."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QMenu

from attractorlab.core.edits import grid_edits
from attractorlab.core.views.cue_table import HEADER, CueResult, has_written_vectors, run_all_cues, summary_of
from attractorlab.gui.controllers.analysis import Analysis
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.files.report_figures import save_cue_sheet
from attractorlab.gui.widgets.busy import BusyBar
from attractorlab.gui.widgets.exportable import copy_commands, matrix_numbers
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.paged_table import PagedTable
from attractorlab.gui.widgets.parts import Notice, action, column, label, menu_tool, row, styled

if TYPE_CHECKING:
    from attractorlab.core.typesetting.copying import Copied


class CueTable(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session.solver.solution_changed)
        self._session, self._analysis, self._notice = session, Analysis(self), Notice()
        self._table, self._results = PagedTable("All cues", HEADER), list[CueResult]()
        # Long vectors would push the verdict out of sight.
        self._table.horizontalHeader().moveSection(HEADER.index("verdict"), 1)
        self._table.activated.connect(self._watch)
        self._caption, exports = styled(label(wrap=True), "faint"), QMenu(self)
        exports.addActions(
            [
                *self._table.actions(),
                action(self, "Save a sheet of the cues and results…", partial(save_cue_sheet, self, session)),
            ]
        )
        exports.addMenu("The end states").addActions(copy_commands(self, self._end_states))
        busy = BusyBar(self._analysis.worker, self._analysis.drop)
        self.setLayout(
            column(
                self._notice, (self._table, 1), busy, row((self._caption, 1), menu_tool("Export", exports)), margin=4
            )
        )

    def redraw(self) -> None:
        solver = self._session.solver
        self._notice.say(solver.problem)
        if solution := solver.solution:
            self._analysis.ask(
                solution, partial(run_all_cues, solution.scene, solution.net), self._show, self._notice.say
            )
        else:
            self._analysis.drop()
            self._show([])

    def _show(self, results: list[CueResult]) -> None:
        self._results, rows = results, [result.row for result in results]
        for place, title in enumerate(HEADER):
            longest = max((len(str(each[place])) for each in rows[:200]), default=0)
            self._table.widen(place, min(110, max(len(title), longest)) + 3)
        self._table.show_rows(rows)
        too_long = bool(results) and not has_written_vectors(results[0].cue)
        for title in ("from", "to"):
            self._table.setColumnHidden(HEADER.index(title), too_long)
        summary = summary_of(self._session.scene, results) if rows else ""
        self._caption.setText(f"{summary} Double-click a row to watch its run.".strip() if rows else "")

    def _end_states(self) -> "Callable[[], Copied] | None":
        """A row for each cue."""
        ends, size = [result.end for result in self._results], sum(self._session.scene.sizes)
        return matrix_numbers(lambda: np.array(ends), (len(ends), size)) if ends else None

    def _watch(self, index: QModelIndex) -> None:
        cue = self._results[index.row()].cue
        scene = grid_edits.set_cues(self._session.scene, cue.sides, cue.label)
        self._session.open_on_recall("Take a cue from the table", scene, play=True)
