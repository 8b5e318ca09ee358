"""Lays the Basins page out, with the choice of what to find."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent

from attractorlab.core.analysis.census import MOST_STATES_POWER
from attractorlab.core.analysis.sampling import SAMPLES
from attractorlab.core.settings.catalogue import SCHEDULE
from attractorlab.core.views.attractor_search import METHODS, methods_for
from attractorlab.core.views.state_view import has_state_diagram
from attractorlab.gui.basins.attractor_list import AttractorList
from attractorlab.gui.basins.distance_view import DistanceView
from attractorlab.gui.basins.graph_view import GraphView
from attractorlab.gui.basins.landscape_view import LandscapeView
from attractorlab.gui.basins.state_views import StateDiagramView, StateTable
from attractorlab.gui.controllers.attractor_finder import AttractorFinder
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.controllers.solver import BuiltNet
from attractorlab.gui.widgets.busy import BusyBar
from attractorlab.gui.widgets.card import Card, TabCard, conceal
from attractorlab.gui.widgets.lazy import LazyTabs, View
from attractorlab.gui.widgets.parts import (
    Notice,
    button,
    column,
    combo,
    described,
    enable,
    label,
    offer,
    panel,
    row,
    spin,
    split,
)

if TYPE_CHECKING:
    from attractorlab.core.labs.destination import Destination

_INVITATION = "Choose a method, and press Find attractors."
_OUTDATED = "The net has changed, so these results are out of date. Press Find attractors."
_EXACT_SCHEDULES = {"census": ("sync", "sequential"), "odds": ("random",)}
_SAMPLED_SCHEDULES = "random", "shuffled", "sequential", "sync"
_MOST_UNASKED_UNITS = 4096
_MOST_UNASKED_MEMORIES = 20_000
_MOST_UNITS_COUNTED_UNASKED = 12


class BasinsPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session.solver.net_changed)
        self._session, self.finder = session, AttractorFinder(session, self)
        self._method = combo("Method", METHODS, lambda _: self._find())
        self._schedule = combo("Schedule of the search", {}, lambda _: self._find(), SCHEDULE.help)
        self._samples = spin(SAMPLES.label, 1, int(SAMPLES.high), 1000, " runs", SAMPLES.help)
        self._go = button("Find attractors", self._find, "Work the table out for the present net")
        self._sample = button("Sample instead", self._sample_instead, "Estimate the same table from random runs")
        self._summary, self._notice = described(label(wrap=True), "Summary"), Notice()
        self.list = AttractorList(session, self.finder)
        self.views = LazyTabs(
            "Pictures of the basins",
            {
                "State diagram": lambda: StateDiagramView(session),
                "State table": lambda: StateTable(session),
                "Transition graph": lambda: GraphView(session, self.finder),
                "Recall by distance": lambda: DistanceView(session),
                "Landscape": lambda: LandscapeView(session),
            },
        )
        analysis = self.finder.analysis
        controls = row(
            self._method, self._schedule, self._samples, self._go, (BusyBar(analysis.worker, analysis.drop), 3), None
        )
        self._controls = panel(column(controls, row((self._notice, 1), self._sample), self._summary, margin=2))
        self._table, self._pictures = Card(self.list, corner=self.list.heading), TabCard(self.views)
        body = split(Qt.Orientation.Horizontal, (self._table, 0), (self._pictures, 1))
        body.setSizes([35 * self.fontMetrics().height(), 500])  # the width of the table's columns
        self.setLayout(column(self._controls, (body, 1)))
        self.finder.changed.connect(self._report)
        session.requests.preparation.connect(self._prepare)
        self._arrived = False
        self._wanted_method: str | None = None
        self._drawable: bool | None = None
        session.solver.solution_changed.connect(self._offer_views)
        self._offer_views()

    def _offer_views(self) -> None:
        if solution := self._session.solver.solution:
            before, self._drawable = self._drawable, has_state_diagram(solution)
            scene, memories = solution.scene, len(solution.net.memories)
            free = solution.net.size - len(scene.options.clamped)
            offers = {
                "State diagram": self._drawable,
                "State table": self._drawable,
                "Transition graph": not scene.grey and (free <= MOST_STATES_POWER or scene.model_class.one_way),
                "Recall by distance": memories > 0,
                "Landscape": solution.has_energy and memories > 1,
            }
            if any(offers.values()):  # those that apply come first, so that one tab is always left to show
                for title in sorted(offers, key=lambda title: not offers[title]):
                    self.views.offer(title, offers[title])
            conceal(self._pictures, "inapplicable", not any(offers.values()))
            if self._drawable and not before and self.views.current != "State table":
                self._show_usual_view()

    def _show_usual_view(self) -> None:
        self.views.setCurrentIndex(next(place for place in range(self.views.count()) if self.views.isTabVisible(place)))

    def _prepare(self, destination: "Destination") -> None:
        if destination.page == "Basins":
            self._arrived, self._wanted_method = True, destination.method
            self.finder.forget()
            self.list.show_all()
            self._show_usual_view()
            self.redraw()

    def showEvent(self, event: QShowEvent) -> None:
        self._arrived = True
        super().showEvent(event)

    def redraw(self) -> None:
        """On coming to the page an outdated table is worked out again. While one stays, it is only marked."""
        built, finder = self._session.solver.current, self.finder
        offer(self._method, methods_for(self._session.scene))
        self._offer_schedules()
        if built and self._arrived:
            self._arrived = False
            wanted = (finder.search is None or finder.outdated) and not finder.analysis.pending
            if wanted and built.net.size <= _MOST_UNASKED_UNITS and len(built.net.memories) <= _MOST_UNASKED_MEMORIES:
                self._find_unasked(built)
        self._report()

    def _find_unasked(self, built: BuiltNet) -> None:
        """By the method that a lab's task asks for, or else by one that is quick for this net."""
        is_small = built.net.size - len(built.scene.options.clamped) <= _MOST_UNITS_COUNTED_UNASKED
        method, self._wanted_method = self._wanted_method or ("census" if is_small else "sampled census"), None
        offer(self._method, methods_for(built.scene), method)
        self._offer_schedules(fresh=True)
        self._find()
        if self._method.currentData() != "census" and self.views.current == "Transition graph" and built.scene.stored:
            self.views.open("Recall by distance")

    def _offer_schedules(self, *, fresh: bool = False) -> None:
        scene, method = self._session.scene, self._method.currentData()
        allowed = _EXACT_SCHEDULES.get(method, _SAMPLED_SCHEDULES)
        options = {
            name: SCHEDULE.options[name] for name in allowed if name in scene.model_class.schedules or method == "odds"
        }
        typed = not isinstance(scene.first_schedule, str)
        options |= {"typed": "The typed order"} if typed and method != "odds" else {}
        own = "typed" if typed else str(scene.first_schedule)
        own = own if own in options else "sequential"  # the nearest to a random schedule that a census has
        offer(self._schedule, options, own if fresh else None)
        self._samples.setVisible(method.startswith("sampled"))

    def _find(self) -> None:
        self._offer_schedules()
        schedule = self._schedule.currentData()
        self.finder.find(
            self._method.currentData(),
            self._session.scene.first_schedule if schedule == "typed" else schedule,
            self._samples.value(),
        )

    def _sample_instead(self) -> None:
        self._method.setCurrentIndex(self._method.findData(f"sampled {self._method.currentData()}"))
        self._find()

    def _report(self) -> None:
        finder, solver = self.finder, self._session.solver
        outdated = _OUTDATED if finder.outdated else ""
        self._notice.say((not solver.current and solver.problem) or finder.problem or outdated)
        self._sample.setVisible(finder.too_large)
        enable(self._go, "" if solver.current else solver.problem or "The net is still learning")
        invitation = "" if finder.problem else _INVITATION
        self._summary.setText(finder.search.summary if finder.search else invitation)
