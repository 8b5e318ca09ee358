"""Keeps the net and its run in step with the scene."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from attractorlab.core.models.model import Model
from attractorlab.core.scene.building import build_net
from attractorlab.core.scene.scene import Scene
from attractorlab.core.views.learning_replay import LearningProgress
from attractorlab.core.views.shelf_status import held_names, newcomer_warning
from attractorlab.core.views.solution import Solution, solve
from attractorlab.gui.controllers.document import Document
from attractorlab.gui.controllers.worker import Worker


@dataclass(frozen=True)
class BuiltNet:
    scene: Scene
    net: Model
    progress: LearningProgress
    stable_names: frozenset[str]
    usual_temperature: float

    @classmethod
    def of(cls, scene: Scene) -> "BuiltNet":
        net = build_net(scene)
        return cls(scene, net, LearningProgress.of(net), held_names(net), net.usual_temperature())


class Solver(QObject):
    net_changed = Signal()
    solution_changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.worker = Worker(self, threads=3)
        self.built: BuiltNet | None = None
        """The last net that could be built, which may be of an earlier scene."""
        self.solution: Solution | None = None
        """Always of the present scene."""
        self.problem = ""
        """Why there is no net or no run."""
        self.warning = ""
        document.changed.connect(self.refresh)

    @property
    def current(self) -> BuiltNet | None:
        return self.built if self.built and self.built.scene.has_net_of(self._document.scene) else None

    def refresh(self) -> None:
        scene = self._document.scene
        self.solution, self.problem = None, ""
        if self.current:
            self.net_changed.emit()
            self._solve()
        else:
            self.worker.start(lambda: BuiltNet.of(scene), self._take_net, self._fail)
            self.net_changed.emit()
        self.solution_changed.emit()

    def stop(self) -> None:
        self.worker.cancel()
        self._fail(ValueError("Stopped before the run was ready. Any edit, or Reset, starts it again."))

    def _take_net(self, built: BuiltNet) -> None:
        before, self.built, self.warning = self.built, built, ""
        if before:
            self.warning = newcomer_warning(before.scene, before.stable_names, built.scene, built.stable_names)
        self.net_changed.emit()
        self._solve()

    def _solve(self) -> None:
        assert self.built is not None
        scene, net = self._document.scene, self.built.net
        self.worker.start(lambda: solve(scene, net), self._take_solution, self._fail)

    def _take_solution(self, solution: Solution) -> None:
        self.solution = solution
        self.solution_changed.emit()

    def _fail(self, error: ValueError) -> None:
        self.problem = str(error)
        self.net_changed.emit()
        self.solution_changed.emit()
