"""Stands in the shelf's place for a model that solves a problem."""

from functools import partial

from PySide6.QtWidgets import QWidget

from attractorlab.core.edits import model_edits
from attractorlab.core.patterns.cities import MAX_CITIES, Cities
from attractorlab.core.views.problem_runs import summary_of_runs
from attractorlab.gui.controllers.analysis import Analysis
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.busy import BusyBar
from attractorlab.gui.widgets.parts import button, column, described, enable, label, panel, row, spin

_RUNS = 100


class ProblemPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._analysis, self._draws = session, Analysis(self), 0
        self._title, self._about = label(bold=True), label(wrap=True)
        self._result = described(label(wrap=True), "Result of many runs")
        self._count = spin("Number of cities", 3, MAX_CITIES, 10)
        scatter = button(
            "Random cities", lambda: self._scatter(self._count.value()), "Replace the cities with this many at random"
        )
        files = row(
            button("Import…", session.requests.importing.emit, "A table of x and y or of distances, or a TSPLIB file"),
            button("Remove all", partial(self._scatter, 0), "Remove every city"),
        )
        self._cities = panel(
            column(
                label("Click the map to add a city, or to remove one.", wrap=True),
                row(self._count, (scatter, 1)),
                files,
            )
        )
        self._many = button(f"Try {_RUNS} runs", self._run_many, "Count how often the net finds a solution")
        self.setLayout(
            column(
                self._title,
                self._about,
                self._cities,
                self._many,
                BusyBar(self._analysis.worker, self._analysis.drop),
                self._result,
                None,
            )
        )
        session.solver.net_changed.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        scene, solver = self._session.scene, self._session.solver
        self.setHidden(scene.model_class.stores_patterns)
        self._analysis.drop()
        self._result.clear()
        self._title.setText(scene.problem.title if scene.problem else "")
        self._about.setText(
            scene.model_class.summary + (" Your memories return with any other model." if scene.shelf else "")
        )
        self._cities.setVisible(scene.problem is not None and scene.problem.picture == "map")
        enable(self._many, "" if solver.current else solver.problem or "The net is not ready yet")

    def _scatter(self, count: int) -> None:
        self._draws += 1
        self._session.document.edit(
            "Place cities", partial(model_edits.set_cities, cities=Cities.scattered(count, self._draws))
        )

    def _run_many(self) -> None:
        if built := self._session.solver.current:
            scene, say = self._session.scene, self._result.setText
            work = partial(summary_of_runs, scene, built.net, _RUNS)
            self._analysis.ask(scene, work, say, lambda error: say(str(error)))
