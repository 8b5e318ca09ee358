"""Finds the attractors for the Basins page."""

from PySide6.QtCore import QObject, Signal

from attractorlab.core.analysis.state_space import TooManyStates
from attractorlab.core.scene.survey import Survey, survey
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.controllers.worker import Worker


class Surveyor(QObject):
    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self.worker = session, Worker(self)
        self.survey: Survey | None = None
        self.problem: ValueError | None = None
        session.document.changed.connect(self._follow_scene)

    def _follow_scene(self) -> None:
        """A table of a slightly different net is kept, and marked. One of other units would only mislead."""
        self.problem = None
        if self.survey and self.survey.scene.sizes != self._session.scene.sizes:
            self.survey = None
            self.changed.emit()

    def forget(self) -> None:
        """Drop the table, and stop looking."""
        self.worker.cancel()
        self.survey, self.problem = None, None
        self.changed.emit()

    @property
    def outdated(self) -> bool:
        return self.survey is not None and self.survey.outdated_by(self._session.scene)

    @property
    def too_large(self) -> bool:
        return isinstance(self.problem, TooManyStates)

    def find(self, method: str, schedule: str | tuple[int, ...], samples: int) -> None:
        scene, built = self._session.scene, self._session.solver.current
        if built:
            self.worker.start(lambda: survey(scene, built.net, method, schedule, samples), self._take, self._fail)

    def _take(self, found: Survey) -> None:
        self.survey, self.problem = found, None
        self.changed.emit()

    def _fail(self, error: ValueError) -> None:
        self.problem, self.survey = error, None if self.outdated else self.survey
        self.changed.emit()
