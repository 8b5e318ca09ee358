"""The weights that the Learning page shows: the net's own, or those of a replay of its learning."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from attractorlab.core.edits.run_edits import restarted
from attractorlab.core.scene.scene import Scene
from attractorlab.core.views.learning_replay import LearningProgress, LearningReplay
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.controllers.worker import Worker


class Learner(QObject):
    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self.worker = session, Worker(self)
        self._scene: Scene | None = None
        self._replay: LearningReplay | None = None
        self._replayed: LearningProgress | None = None
        self._awaited_after: Scene | None = None
        self.running = False
        """Whether a replay is going on to its end."""
        self.problem = ""
        session.solver.net_changed.connect(self._follow_net)

    @property
    def replaying(self) -> bool:
        return self._replayed is not None

    @property
    def progress(self) -> LearningProgress | None:
        built = self._session.solver.current
        return self._replayed or (built.progress if built else None)

    def _follow_net(self) -> None:
        if self._scene and not replace(self._session.scene, stop_after=None).has_net_of(self._scene):
            self.worker.cancel()
            self._scene, self._replay, self._replayed, self.running, self.problem = None, None, None, False, ""
        if self._awaited_after and not self._session.scene.has_net_of(self._awaited_after):
            self._awaited_after = None
            self.restart("end")
        self.changed.emit()

    def restart(self, span: str = "nothing") -> None:
        """Replay from the weights before any learning, as far as ``LearningReplay.advance`` takes ``span``."""
        scene = self._scene = replace(self._session.scene, stop_after=None)
        self._replay, self.running, self.problem = None, False, ""

        def begin(replay: LearningReplay) -> None:
            self._replay = replay
            self.advance(span)

        self.worker.start(lambda: LearningReplay(scene), begin, self._fail)

    def advance(self, span: str) -> None:
        """Take the replay further, or begin one."""
        if (replay := self._replay) is None:
            self.restart(span)
            return
        self.running = span == "end"
        self.worker.start(
            replay.play if self.running else lambda: replay.advance(span), self._finish, self._fail, self._take
        )
        self.changed.emit()

    def play(self) -> None:
        """Go on to the end."""
        self.advance("end")

    def play_next_net(self, wanted: bool = True) -> None:
        """Replay the learning of the net that is about to take this one's place."""
        self._awaited_after = self._session.scene if wanted else None

    def stop(self) -> None:
        """Stop where the replay has got to."""
        if self._replay:
            self.advance("nothing")
        else:
            self.worker.cancel()

    def use_weights(self) -> None:
        """Take the weights on show to the other pages."""
        if progress := self._replayed:
            complete = progress.finished and not (progress.outcome and progress.outcome.reason == "diverged")
            scene = restarted(self._session.scene, stop_after=None if complete else progress.presented)
            self._session.open_on_recall("Use these weights", scene, play=True)

    def _take(self, progress: LearningProgress) -> None:
        self._replayed = progress
        self.changed.emit()

    def _finish(self, progress: LearningProgress) -> None:
        self.running = False
        self._take(progress)

    def _fail(self, error: ValueError) -> None:
        self.running, self.problem = False, str(error)
        self.changed.emit()
