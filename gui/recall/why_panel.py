"""Why a memory is not stable, why a run cycles, and what a spurious state is."""

from functools import partial

from PySide6.QtWidgets import QWidget

from attractorlab.core.figures.figure import Portrait, grids_of
from attractorlab.core.views.diagnosis import Diagnosis, Offer
from attractorlab.core.views.memory_diagnosis import diagnose_memory
from attractorlab.core.views.run_diagnosis import diagnose_run
from attractorlab.core.views.shelf_search import names_for_a_menu
from attractorlab.core.wording import number
from attractorlab.gui.controllers.analysis import Analysis
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.recall.bars import Bars
from attractorlab.gui.widgets.busy import BusyBar
from attractorlab.gui.widgets.film_strip import FilmStrip
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.parts import (
    button,
    column,
    combo,
    described,
    label,
    let_shrink,
    offer,
    panel,
    row,
    scrolling,
    styled,
)


class WhyPanel(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session.solver.solution_changed)
        self._session, self._analysis = session, Analysis(self)
        self.diagnosis: Diagnosis | None = None
        self._subject = combo("What to explain", {}, lambda _: self.redraw())
        let_shrink(self._subject)
        self._question, self._answer = label(bold=True, wrap=True), described(label(wrap=True), "Explanation")
        self._strip, self._bars, self._need = FilmStrip("States"), Bars(), label(wrap=True)
        self._units = combo("Wrong bit", {}, lambda _: self._show_unit())
        self._breakdown = panel(column(row(self._units, (self._need, 1)), self._bars))
        self._offers, self._offer_rows = column(), list[QWidget]()
        body = column(
            self._answer,
            self._offers,
            BusyBar(self._analysis.worker, self._analysis.drop),
            self._breakdown,
            self._strip,
            None,
        )
        self.setLayout(column(self._subject, self._question, (scrolling(body), 1), margin=5))

    def explain(self, place: int | None) -> None:
        self._offer_subjects("" if place is None else self._session.scene.shelf[place].name)
        self.invalidate()

    def _offer_subjects(self, current: str | None = None) -> None:
        names = names_for_a_menu(self._session.scene, self._subject.currentData() if current is None else current)
        offer(self._subject, {"": "The run's end"} | {name: f"Memory {name}" for name in names}, current)

    def redraw(self) -> None:
        scene, solution = self._session.scene, self._session.solver.solution
        self._offer_subjects()
        name = self._subject.currentData()
        built, key = self._session.solver.current, object()
        self._show(Diagnosis(scene, "", self._session.solver.problem))
        if built and name:
            place = next(at for at, memory in enumerate(scene.shelf) if memory.name == name)
            key, work = (built.net, scene.shelf, place), partial(diagnose_memory, scene, built.net, place)
        elif solution:
            key, work = solution, partial(diagnose_run, solution)
        else:
            self._analysis.drop()
            return
        self._analysis.ask(key, work, self._show, lambda error: self._answer.setText(str(error)), self._show)

    def _show(self, diagnosis: Diagnosis) -> None:
        self.diagnosis = diagnosis
        self._question.setText(diagnosis.question)
        self._answer.setText(diagnosis.answer)
        self._strip.show_pictures(len(diagnosis.pictures), partial(_picture, diagnosis))
        self._strip.setVisible(bool(diagnosis.pictures))
        for old in self._offer_rows:
            old.hide()
            old.deleteLater()
        self._offer_rows = list(map(self._offer_row, diagnosis.offers))
        for new in self._offer_rows:
            self._offers.addWidget(new)
        self._breakdown.setVisible(diagnosis.instability is not None)
        if diagnosis.instability:
            offer(self._units, {str(unit.unit): f"Unit {unit.label}" for unit in diagnosis.instability.units})
            self._show_unit()

    def _offer_row(self, remedy: Offer) -> QWidget:
        accept = button(remedy.label, partial(self._accept, remedy))
        return panel(column(row(accept, None), styled(label(remedy.result, wrap=True), "faint")))

    def _show_unit(self) -> None:
        if self.diagnosis and self.diagnosis.instability:
            unit = self.diagnosis.instability.units[self._units.currentIndex()]
            self._need.setText(
                f"should be {'on, above' if unit.wanted > 0 else 'off, below'} θ = {number(unit.threshold, 4)}."
            )
            self._bars.show_parts([*zip(unit.labels, unit.parts.tolist(), strict=True), ("= net input", unit.net)])

    def _accept(self, chosen: Offer) -> None:
        self._session.document.replace(chosen.label, chosen.edit(self._session.scene), play=True)
        if self._subject.currentIndex() == 0:
            self._session.player.run()


def _picture(diagnosis: Diagnosis, index: int) -> Portrait:
    (caption, state), scene, marked = diagnosis.pictures[index], diagnosis.scene, diagnosis.marked
    outlined = () if marked is None or 2 * len(marked) > len(state) else marked.tolist()  # most would hide the picture
    binary = [scene.coding_of(layer) == "binary" for layer in range(scene.layer_count)]
    return Portrait(grids_of(state, scene.shapes[: scene.layer_count]), caption, "", binary, outlined)
