"""Keeps the net and its run in step with the scene."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, QTimer, Signal

from attractorlab.core.learning.training import TrainedState
from attractorlab.core.models.model import Model
from attractorlab.core.runs.stability import Stability
from attractorlab.core.scene.building import build_net
from attractorlab.core.scene.scene import Scene
from attractorlab.core.views.learning_replay import LearningProgress
from attractorlab.core.views.shelf_status import held_names, newcomer_warning
from attractorlab.core.views.solution import Solution, solve
from attractorlab.core.views.stability_survey import is_quick_to_survey, stability_at, survey
from attractorlab.gui.controllers.document import Document
from attractorlab.gui.controllers.worker import Worker

_MOST_SPARE_BYTES = 2**25
"""A net whose memories take more is released before the next is built, so that there are never two."""
_Held = tuple[Scene, frozenset[str]]
"""A scene, and the names of the memories that its net holds."""


@dataclass(frozen=True)
class BuiltNet:
    scene: Scene
    net: Model
    progress: LearningProgress
    usual_temperature: float
    stability: Stability
    """Of its first memories, as far as they have been tested."""
    stable_names: frozenset[str] | None = None
    """None until all have been."""
    warning: str = ""
    """Of memories that were lost by storing more."""

    @classmethod
    def of(cls, scene: Scene, before: "_Held | None") -> "BuiltNet":
        net = build_net(scene)
        quick = is_quick_to_survey(net)
        progress = LearningProgress.of(net, judged=quick)
        built = cls(scene, net, progress, net.usual_temperature(), stability_at(net, slice(0)))
        return built._judged(before) if quick else built

    def surveyed(self, before: "_Held | None") -> "BuiltNet":
        """With the rest of its memories tested."""
        survey(self.net, self.stability)
        return replace(self._judged(before), progress=LearningProgress.of(self.net))

    def _judged(self, before: "_Held | None") -> "BuiltNet":
        held = held_names(self.net)
        warning = newcomer_warning(*before, self.scene, held) if before else ""
        return replace(self, stability=self.net.stability, stable_names=held, warning=warning)


class Solver(QObject):
    net_changed = Signal()
    solution_changed = Signal()
    stability_changed = Signal()
    """More of the memories have been tested."""
    released = Signal()
    """A large net has been given up. Whatever keeps it, or a run of it, must let go now, even if hidden."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.worker = Worker(self, threads=3)
        self.built: BuiltNet | None = None
        """The last net that could be built, which may be of an earlier scene. None once it is released."""
        self.solution: Solution | None = None
        """Always of the present scene."""
        self.problem = ""
        """Why there is no net or no run."""
        self.surveyor = Worker(self)
        self._last_held: _Held | None = None
        document.changed.connect(self.refresh)

    @property
    def current(self) -> BuiltNet | None:
        return self.built if self.built and self.built.scene.has_net_of(self._document.scene) else None

    def learnt(self) -> TrainedState | None:
        """What the current net has learnt, for saving with the work."""
        return self.current.net.trained_state() if self.current else None

    def refresh(self) -> None:
        scene = self._document.scene
        self.solution, self.problem = None, ""
        self.surveyor.cancel()  # the run comes first
        if self.current:
            self.net_changed.emit()
            self._solve()
        else:
            self._release_large_net()
            before = self._last_held
            self.worker.start(lambda: BuiltNet.of(scene, before), self._take_net, self._fail)
            self.net_changed.emit()
        self.solution_changed.emit()

    def give_way_to(self, reader: Worker) -> None:
        """Do without a large net while this worker reads a workspace, which may be as large."""

        def follow() -> None:
            if reader.busy:
                self._release_large_net()
            elif not (self.built or self.worker.busy or self.problem):  # nothing was opened
                self.refresh()

        # Queued, so that a workspace which has been read is on show by then.
        reader.busy_changed.connect(lambda: QTimer.singleShot(0, self, follow))

    def _release_large_net(self) -> None:
        if self.built and self.built.net.memories.states.nbytes > _MOST_SPARE_BYTES:
            self.worker.cancel()
            self.surveyor.cancel()
            self.built = self.solution = None
            self.released.emit()
            self.net_changed.emit()
            self.solution_changed.emit()

    def stop(self) -> None:
        self.worker.cancel()
        self._fail(ValueError("Stopped before the run was ready. Any edit, or Reset, starts it again."))

    def _take_net(self, built: BuiltNet) -> None:
        self._keep(built)
        self._solve()

    def _keep(self, built: BuiltNet) -> None:
        self.built = built
        if built.stable_names is not None:
            self._last_held = built.scene, built.stable_names
        self.net_changed.emit()

    def _survey(self) -> None:
        built, before = self.current, self._last_held
        if built and built.stable_names is None:
            self.surveyor.start(lambda: built.surveyed(before), self._keep, self._refuse, self._take_stability)

    def _take_stability(self, so_far: Stability) -> None:
        assert self.built is not None
        self.built = replace(self.built, stability=so_far)
        self.stability_changed.emit()

    def _solve(self) -> None:
        assert self.built is not None
        scene, net = self._document.scene, self.built.net
        self.worker.start(lambda: solve(scene, net), self._take_solution, self._fail)

    def _take_solution(self, solution: Solution) -> None:
        self.solution = solution
        self.solution_changed.emit()
        self._survey()

    def _fail(self, error: ValueError) -> None:
        self._refuse(error)
        self._survey()

    def _refuse(self, error: ValueError) -> None:
        self.problem = str(error)
        self.net_changed.emit()
        self.solution_changed.emit()
