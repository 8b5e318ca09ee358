"""Finds the attractors for the Basins page."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from attractorlab.core.engine.state_space import TooManyStates
from attractorlab.core.views.attractor_search import AttractorSearch, search_attractors
from attractorlab.gui.controllers.analysis import Analysis
from attractorlab.gui.controllers.session import Session


class AttractorFinder(QObject):
    changed = Signal()

    def __init__(self, session: Session, page: QWidget) -> None:
        super().__init__(page)
        self._session, self.analysis = session, Analysis(page)
        self.search: AttractorSearch | None = None
        self.problem: ValueError | None = None
        session.document.changed.connect(self._follow_scene)
        session.solver.released.connect(self.forget)

    def _follow_scene(self) -> None:
        """A table of a slightly different net is kept, and marked. One of other units would only mislead."""
        self.problem = None
        if self._session.solver.current is None:
            self.analysis.drop()
        if self.search and self.search.scene.sizes != self._session.scene.sizes:
            self.search = None
            self.changed.emit()

    def forget(self) -> None:
        """Drop the table, and stop looking."""
        self.analysis.drop()
        self.search, self.problem = None, None
        self.changed.emit()

    @property
    def outdated(self) -> bool:
        return self.search is not None and self.search.outdated_by(self._session.scene)

    @property
    def too_large(self) -> bool:
        return isinstance(self.problem, TooManyStates)

    def find(self, method: str, schedule: str | tuple[int, ...], samples: int) -> None:
        scene, built = self._session.scene, self._session.solver.current
        if built:
            work = partial(search_attractors, scene, built.net, method, schedule, samples)
            self.analysis.ask(work, work, self._take, self._fail)

    def _take(self, found: AttractorSearch) -> None:
        self.search, self.problem = found, None
        self.changed.emit()

    def _fail(self, error: ValueError) -> None:
        self.problem, self.search = error, None if self.outdated else self.search
        self.changed.emit()
