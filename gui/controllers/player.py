"""The step on show. Every kind of stepping only moves an index in the recorded run."""

from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Literal

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from attractorlab.core.edits import run_edits
from attractorlab.core.engine.schedules import Detour
from attractorlab.core.scene.scene import Edit
from attractorlab.core.views.frame import Frame, frame_at
from attractorlab.core.views.solution import Solution
from attractorlab.gui.controllers.document import Document
from attractorlab.gui.controllers.solver import Solver
from attractorlab.gui.controllers.worker import Worker

Move = Callable[[Solution, int], int]
_FRAME_MILLISECONDS = 15
_LINGERING_MILLISECONDS = 400


class Player(QObject):
    frame_changed = Signal()
    playing_changed = Signal()
    selection_changed = Signal()

    def __init__(self, document: Document, solver: Solver) -> None:
        super().__init__(document)
        self._document, self._solver = document, solver
        self.step = 0
        self.frame: Frame | None = None
        """What the views draw. It is of the present run, or None."""
        self.selected: int | None = None
        self.pace, self._usual_rate = 1.0, 2.0
        self._scene = document.scene
        self._waiting: list[Move] = []
        self._past_the_cue = False
        self._frames, self._stale = Worker(self), False
        self._clock = QTimer(self, interval=_FRAME_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._tick)
        self._ticked, self._owed = 0.0, 0.0
        self._lingering = QTimer(self, interval=_LINGERING_MILLISECONDS, singleShot=True)
        self._lingering.timeout.connect(self.frame_changed)
        solver.solution_changed.connect(self._follow_solution)
        solver.released.connect(self._drop_frame)
        document.editing_changed.connect(self.pause)

    @property
    def playing(self) -> bool:
        return self._clock.isActive()

    @property
    def blank(self) -> bool:
        """Whether views should show no run. The last one lingers a moment, or each edit would make them flicker."""
        return self.frame is None and bool(self._solver.problem or not self._lingering.isActive())

    @property
    def filled_in(self) -> bool:
        """Whether the end is on show of a run that only fills its cue in, and so ends at step 0."""
        return self._past_the_cue and self.frame is not None and self.frame.solution.run.only_fills_in

    @property
    def steps_per_second(self) -> float:
        return self.pace * self._usual_rate

    def _drop_frame(self) -> None:
        self.pause()
        self._frames.cancel()
        if self.frame:
            self._lingering.start()
        self.frame, self._past_the_cue = None, False

    def _follow_solution(self) -> None:
        before, scene = self._scene, self._document.scene
        self._scene = scene
        if not scene.has_run_of(before):
            self._drop_frame()
            self._waiting.clear()
            if not run_edits.unbranched(scene).has_run_of(run_edits.unbranched(before)):
                self.step = 0
            if scene.sizes != before.sizes:
                self.selected = None
        solution = self._solver.solution
        if solution:
            self._usual_rate = solution.steps_per_second
            for move in self._waiting:
                self.step = move(solution, min(self.step, solution.run.steps))
            self._waiting.clear()
            self.step = min(self.step, solution.run.steps)
            self._request_frame()
            return
        if self._solver.problem:
            self.pause()
            self.step, self.frame = 0, None
        self.frame_changed.emit()

    def _request_frame(self) -> None:
        """A slow frame is finished, not restarted, and the frames that fell due meanwhile are dropped."""
        solution, step, selected = self._solver.solution, self.step, self.selected
        self._stale = self._frames.busy
        if solution and not self._stale:
            self._frames.start(lambda: frame_at(solution, step, selected), self._show)

    def _show(self, frame: Frame) -> None:
        self.frame = frame
        self._lingering.stop()
        if self._stale:
            self._request_frame()
        self.frame_changed.emit()

    def go(self, move: Move, *, to_the_cue: bool = False) -> None:
        """A move that is asked for before the run is ready is made when it is."""
        self.pause()
        self._document.set_editing(None)
        self._past_the_cue = not to_the_cue
        if self._solver.solution:
            self.step = move(self._solver.solution, self.step)
            self._request_frame()
        elif not self._solver.problem:
            self._waiting.append(move)

    def go_to(self, step: int) -> None:
        self.go(lambda solution, _: max(0, min(step, solution.run.steps)), to_the_cue=step <= 0)

    def reset(self) -> None:
        if self._solver.problem:
            self._solver.refresh()
        self.go_to(0)

    def run(self, *, backwards: bool = False) -> None:
        """To the next breakpoint, or else to the end."""

        def move(solution: Solution, step: int) -> int:
            end = 0 if backwards else solution.run.steps
            stop = solution.stops.first(step, end)
            return end if stop is None else stop

        self.go(move, to_the_cue=backwards)

    def select(self, unit: int | None) -> None:
        self.selected = unit
        self.selection_changed.emit()
        self._request_frame()

    def play(self) -> None:
        self.go(lambda solution, step: 0 if step == solution.run.steps and not solution.lap else step)
        if not self._solver.problem:
            self._start_clock()

    def _start_clock(self) -> None:
        self._ticked, self._owed = perf_counter(), 0.7  # the first step comes promptly
        self._clock.start()
        self.playing_changed.emit()

    def pause(self) -> None:
        if self.playing:
            self._clock.stop()
            self.playing_changed.emit()

    def _tick(self) -> None:
        solution, before, self._ticked = self._solver.solution, self._ticked, perf_counter()
        if solution is None:
            return
        steps, self._owed = divmod(self._owed + min(0.25, self._ticked - before) * self.steps_per_second, 1)
        if not steps:
            return
        end = solution.run.steps
        start = end - solution.lap if self.step == end else self.step
        stop = solution.stops.first(start, min(end, start + int(steps)))
        self.step = min(end, start + int(steps)) if stop is None else stop
        if stop is not None or (self.step == end and not solution.lap):
            self.pause()
        self._request_frame()

    def _branch(self, label: str, edit: Edit, step: int, gesture: object = None, *, play: bool = True) -> None:
        """Make an edit of the run, and stay at this step of the new one."""
        self._document.edit(label, edit, gesture, play=play)
        self.step = step

    def act_on(self, unit: int, action: Literal["flip", "update"]) -> None:
        """Branch from the step on show."""
        detour = Detour(self.step, action, unit)
        if self._scene.model_class.one_way and unit < self._scene.sizes[0]:
            raise ValueError("That is an input, which only the cue sets. Choose an output unit.")
        label = f"{action.capitalize()} unit {unit + 1}"
        self._branch(label, partial(run_edits.branch, detour=detour), self.step + 1)

    def set_temperature(self, temperature: float, gesture: object) -> None:
        """Play goes on, at the new temperature from the step on show."""
        playing, edit = self.playing, partial(run_edits.set_temperature, temperature=temperature, step=self.step)
        self._branch("Set the temperature", edit, self.step, gesture)
        if playing:
            self._start_clock()

    def set_schedule(self, schedule: str | tuple[int, ...]) -> None:
        """In the middle of a run this branches. At either end the run starts again."""
        ended = self.frame is not None and self.frame.at_end and self._scene.schedule_at(self.step) != "manual"
        step = 0 if ended else self.step
        edit = partial(run_edits.set_schedule, schedule=schedule, step=step)
        self._branch("Change the schedule", edit, step, play=isinstance(schedule, str))
