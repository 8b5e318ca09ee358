"""The figure and the table of the chosen experiment, and the way from a point to its trials."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QMenu

from attractorlab.core.experiments import Table
from attractorlab.core.experiments.experiment import Experiment
from attractorlab.core.experiments.plotting.overlay import Overlay
from attractorlab.gui.controllers.experimenter import Experimenter
from attractorlab.gui.experiments.experiment_plot import ExperimentPlot
from attractorlab.gui.widgets.busy import BusyBar
from attractorlab.gui.widgets.card import Card
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.paged_table import PagedTable
from attractorlab.gui.widgets.parts import (
    Notice,
    button,
    column,
    combo,
    described,
    enable,
    label,
    let_shrink,
    menu_tool,
    offer,
    row,
    spin,
    split,
    styled,
)


@dataclass
class _Choices:
    """How the user wants one experiment's figure. What is None follows the results."""

    view: str | None = None
    across: str | None = None
    heat_map: bool | None = None


class Results(View):
    def __init__(self, experimenter: Experimenter) -> None:
        super().__init__(experimenter.changed)
        self._experimenter, self._kind = experimenter, experimenter.latest_kind
        self._overlay, self._choices = Overlay[Table](self._kind, []), defaultdict[str, _Choices](_Choices)
        self.chart, self.table = ExperimentPlot(), PagedTable("Results", [])
        self._view = combo(
            "Show", {}, lambda view: self._choose(view=view), "What the figure shows. Bars are 95% intervals."
        )
        self._across = combo("Against", {}, lambda name: self._choose(across=name), "The horizontal axis")
        self._form = combo("Drawn as", {}, lambda form: self._choose(heat_map=form == "map"))
        self._against = label("against")
        for box in (self._view, self._across, self._form):
            let_shrink(box)
        exports = QMenu(self)
        exports.addActions([*self.chart.actions(), *self.table.actions()])
        self._export = menu_tool("Export", exports)
        self._number = spin("Trial to open", 1, 1, 1, tip="Which of the selected point's trials to open")
        self._open = button("Open failed trial", self._open_trial, "Replay it on the Recall page")
        self._remove = button("Remove run", self._remove_run, "Take the selected row's run out of the figure")
        self._sample = styled(label("A sample. Press Run for your own results."), "faint")
        self._remark = described(Notice(), "Why a curve is flat")
        heading = row("Show", (self._view, 5), self._against, (self._across, 3), (self._form, 3), self._export)
        self._failure = described(label(wrap=True), "What counts as failed")
        footer = row(self._open, self._number, (self._failure, 1), self._remove)
        figure = Card(heading, (self.chart, 1), self._remark, self._sample, corner=heading)
        below = Card((self.table, 1), footer, BusyBar(experimenter.finder), corner=footer)
        self.setLayout(column(split(Qt.Orientation.Vertical, (figure, 7), (below, 3))))
        self.chart.point_clicked.connect(self._follow_click)
        self.table.selectionModel().selectionChanged.connect(self._follow_selection)
        self.table.activated.connect(self._open.click)

    def show_kind(self, kind: type[Experiment]) -> None:
        self._kind = kind
        self.invalidate()

    def forget_view(self, kind: type[Experiment]) -> None:
        """Go back to the measures that this experiment usually shows."""
        self._choices.pop(kind.key, None)

    def keep_view(self) -> None:
        """Go on showing these measures against this axis, whatever is added."""
        self._choose(view=self._view.currentData(), across=self._across.currentData())

    def _choose(self, **choices: Any) -> None:
        self._choices[self._kind.key] = replace(self._choices[self._kind.key], **choices)
        self.invalidate()

    def _follow_click(self, row: int) -> None:
        self.table.selectRow(row)
        if self._kind.any_trial_opens and self._overlay.is_map:
            self._open.click()

    @property
    def _is_sample(self) -> bool:
        return self._overlay.tables != self._experimenter.tables_of(self._kind)

    @property
    def _selected_row(self) -> int:
        rows = self.table.selectionModel().selectedRows()
        return rows[0].row() if rows else -1

    @property
    def _selected(self) -> tuple[Table, int] | None:
        return self._overlay.places[self._selected_row] if self._selected_row >= 0 else None

    def redraw(self) -> None:
        before, chosen = self._selected, self._choices[self._kind.key]
        overlay = Overlay(self._kind, self._experimenter.shown_of(self._kind), chosen.across, heat_map=chosen.heat_map)
        self.table.clearSelection()
        self._overlay = overlay
        self._offer_choices(chosen.view if chosen.view in overlay.views() else overlay.usual_view())
        self.chart.draw(overlay.chart(self._view.currentData()))
        self._fill_table()
        self._sample.setVisible(self._is_sample)
        remarks = dict.fromkeys(table.remark for table in overlay.tables if table.remark)
        self._remark.say(" ".join(remarks))
        hint = "Click the map to open a run. " if self._kind.any_trial_opens and overlay.is_map else ""
        self._failure.setText(f"{hint}A trial fails if {self._kind.failure}.")
        for joined, (table, own) in enumerate(overlay.places):
            if before and table.experiment is before[0].experiment and own == before[1]:
                self.table.selectRow(joined)
        self._follow_selection()

    def _offer_choices(self, view: str | None) -> None:
        overlay = self._overlay
        offer(self._view, overlay.views(), view)
        offer(self._across, overlay.axes, overlay.across)
        for widget in (self._against, self._across):
            widget.setVisible(len(overlay.axes) > 1)
        self._form.setVisible(bool(overlay.second))
        offer(self._form, {"curves": "as curves", "map": "as a heat map"}, "map" if overlay.is_map else "curves")
        words = "Open trial" if self._kind.any_trial_opens else "Open failed trial"
        self._open.setText(words)
        self._open.setAccessibleName(words)

    def _fill_table(self) -> None:
        header, self.table.column_names = self._overlay.headings, self._overlay.header
        if header != self.table.pages.headers:
            self.table.pages.headers = header
            self.table.show_rows([])  # which resets the model, so that the view counts its columns again
            self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
            for place, name in enumerate(header):
                self.table.widen(place, max(12, len(name) + 2))
        rows = self._overlay.rows
        if header[:1] == ["curve"]:
            self.table.widen(0, min(60, 4 + max(len(str(row[0])) for row in rows)))
        self.table.show_rows(rows)

    def _follow_selection(self) -> None:
        selected, tables = self._selected, self._overlay.tables
        counted = "trials" if self._kind.any_trial_opens else "failed"
        choices = int(selected[0][counted][selected[1]]) if selected else 0
        unchosen = "" if selected else "Select a row, or click a point of the figure"
        self.chart.ring(self._selected_row)
        self._number.setMaximum(max(1, choices))
        self._number.setSuffix(f" of {choices:,}")
        self._number.setVisible(choices > 0)
        enable(self._open, unchosen or ("" if choices else "No trial failed at this point"))
        if self._experimenter.worker.busy:
            enable(self._remove, "Wait for the run, or cancel it")
        else:
            enable(self._remove, "" if len(tables) == 1 else unchosen)
        self._remove.setHidden(self._is_sample)
        enable(self._export, "" if tables else "There are no results yet")

    def _open_trial(self) -> None:
        if selected := self._selected:
            self._experimenter.open_trial(*selected, self._number.value() - 1)

    def _remove_run(self) -> None:
        self._experimenter.remove(self._selected[0] if self._selected else self._overlay.tables[0])
