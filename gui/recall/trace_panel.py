"""The run as a table, tied to the step on show."""

from functools import partial

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QCheckBox

from attractorlab.core.analysis import trace
from attractorlab.core.runs.run import Run
from attractorlab.core.views.frame import Frame
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.paged_table import PagedTable
from attractorlab.gui.widgets.parts import column, configured

_STEP, _UNIT, _NET, _OLD, _NEW, _ENERGY_CHANGE, _ENERGY = range(len(trace.COLUMNS))


class TracePanel(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session.player.frame_changed)
        self._session, self._following = session, False
        self._shown: tuple[Run, bool] | None = None
        self._only_flips = configured(
            QCheckBox("Hide the steps without a flip"), accessibleName="Hide the steps without a flip"
        )
        self._only_flips.toggled.connect(self.invalidate)
        self.table = PagedTable("Trace", trace.COLUMNS)
        session.solver.released.connect(self.redraw)  # which empties the table, even while it is hidden
        self.table.elastic = _ENERGY
        self.table.selectionModel().currentRowChanged.connect(self._go_to_row)
        self.setLayout(column(self._only_flips, (self.table, 1), margin=4))

    def redraw(self) -> None:
        frame = self._session.player.frame
        shown = (frame.solution.run, self._only_flips.isChecked()) if frame else None
        if shown != self._shown:
            self._shown = shown
            if frame and shown:
                self._fit_columns(frame)
                self.table.show_paged(trace.row_count(*shown), partial(trace.trace_rows, *shown))
            else:
                self.table.show_rows([])
        if frame and shown:
            self._following = True
            self.table.setCurrentIndex(self.table.pages.index(trace.row_of_step(*shown, frame.step), 0))
            self._following = False
            self.table.scrollTo(self.table.currentIndex())

    def _fit_columns(self, frame: Frame) -> None:
        run, table = frame.solution.run, self.table
        in_blocks = trace.in_blocks(run)  # such steps have no one net input, old value or new value
        digits, branched = len(f"{len(run.log.start):,}"), len(run.log.plan.segments) > 1
        table.widen(_STEP, len(f"{run.steps:,}") + 3)
        table.widen(_UNIT, 20 if in_blocks else 10 if branched else digits + 3)
        small = frame.working and frame.working.has_whole_weights
        for place, letters in {_NET: 7, _OLD: 4, _NEW: 4, _ENERGY_CHANGE: 6, _ENERGY: 8}.items():
            table.widen(place, 4 if small else letters)
        for place in (_NET, _OLD, _NEW):
            table.setColumnHidden(place, in_blocks)
        for place in (_ENERGY_CHANGE, _ENERGY):
            table.setColumnHidden(place, not frame.solution.has_energy)

    def _go_to_row(self, index: QModelIndex) -> None:
        if self._shown and index.isValid() and not self._following:
            self._session.player.go_to(int(trace.steps_of_rows(*self._shown, index.row(), 1)[0]))
