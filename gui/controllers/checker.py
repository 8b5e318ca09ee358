"""What the checks of results and of code share: the last report, and the ways from it into the simulator."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from attractorlab.core.checking.report import CheckReport, ProgramFault
from attractorlab.core.checking.scenes import adopted, fault_scene
from attractorlab.core.scene.scene import Scene
from attractorlab.core.typesetting.html import as_html
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.controllers.worker import Worker


@dataclass(frozen=True)
class Checked:
    report: CheckReport
    html: str
    scene: Scene | None = None
    """The user's own net, where results gave one."""

    @classmethod
    def of(cls, report: CheckReport, scene: Scene | None = None) -> "Checked":
        return cls(report, as_html(report.blocks()), scene)


class Checker(QObject):
    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self.worker, self._opener = session, Worker(self), Worker(self)
        self.checked: Checked | None = None
        self.problem: ValueError | None = None
        self.receipt = ""
        """What the last button did, where that cannot be seen on this page."""
        self._awaited: tuple[Scene, ProgramFault] | None = None
        session.solver.solution_changed.connect(self._go_to_fault)

    def _start(self, work: Callable[[], Checked]) -> None:
        self.worker.start(work, self._take, self._fail)

    def _take(self, checked: Checked | None) -> None:
        self.checked, self.problem, self.receipt = checked, None, ""
        self.changed.emit()

    def _fail(self, problem: ValueError) -> None:
        self.checked, self.problem, self.receipt = None, problem, ""
        self.changed.emit()

    def _tell(self, receipt: str) -> None:
        self.receipt = receipt
        self.changed.emit()

    def adopt(self) -> None:
        """Put the report's conventions on the net on show, as one step of Undo."""
        if checked := self.checked:
            try:
                self._session.document.edit("Adopt the conventions", lambda scene: adopted(scene, checked.report))
            except ValueError as error:
                self._tell(f"⚠ {error}")
            else:
                self._tell("✓ The net on show now has these conventions. Undo takes them back.")

    def open_net(self) -> None:
        """Show the net of the results. Any work of the user's own is first made safe, as for an example."""
        if self.checked and self.checked.scene:
            self._session.requests.example.emit(self.checked.scene, ["Recall"])

    def open_fault(self, fault: ProgramFault) -> None:
        """Show the fault's example in the same way, at the step and the unit that went wrong."""

        def show(scene: Scene) -> None:
            self._awaited = scene, fault
            views = {"train": "Weights", "recall": "Unit", "energy": "Energy"}
            self._session.requests.example.emit(scene, ["Recall", views[fault.part]])

        if checked := self.checked:
            self._opener.start(lambda: fault_scene(fault, checked.report), show, lambda error: self._tell(f"⚠ {error}"))

    def _go_to_fault(self) -> None:
        solution = self._session.solver.solution
        if self._awaited and solution and solution.scene is self._awaited[0]:
            fault, self._awaited = self._awaited[1], None
            self._session.player.go_to(min(fault.run_step, solution.run.steps))
            self._session.player.select(fault.unit)
