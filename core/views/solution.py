"""A scene's run, with the series that the plots draw."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from attractorlab.core.analysis.breakpoints import Stops
from attractorlab.core.analysis.phase_plane import has_phase_plane
from attractorlab.core.arrays import Array, Floats, Shape
from attractorlab.core.dynamics.chaos import lyapunov_exponent
from attractorlab.core.edits.run_edits import with_options
from attractorlab.core.engine.endings import Ending
from attractorlab.core.engine.log import Log
from attractorlab.core.engine.schedules import Order
from attractorlab.core.figures.figure import Portrait
from attractorlab.core.models.model import Model
from attractorlab.core.runs.run import Run
from attractorlab.core.runs.run_figures import portrait
from attractorlab.core.runs.series import Series, nearest_memories, plotted_steps, series_of
from attractorlab.core.scene.building import build_run, first_state
from attractorlab.core.scene.scene import Scene
from attractorlab.core.views.classification import Classification, classify
from attractorlab.core.views.stage import StageKind, stage_kind

NUDGE = 1e-6
_TWIN_UNITS = 32


@dataclass(frozen=True)
class Twin:
    """A second run, from a cue that differs by NUDGE in one unit."""

    unit: int
    steps: Array
    values: Floats
    """(2, steps): that unit in each run."""
    log_distances: Floats
    lyapunov: float | None
    rasters: Floats
    """(2, units, steps): the first units of each run, in bipolar form."""


@dataclass(frozen=True, eq=False)
class Solution:
    scene: Scene
    net: Model
    run: Run
    curves: Array
    """The memories whose overlaps are plotted."""
    series: Series
    previous_branch: Series | None
    parting: int | None
    """The first step at which the run and its previous branch differ."""
    twin: Twin | None
    stops: Stops
    stage: StageKind
    nearest_to_cue: int
    """The index of a memory, or 0 where there is none."""
    plane_path: Array | None
    """(steps, 2): the states at the series' steps, in a net that has a phase plane."""
    classification: Classification | None
    """Where the cue and the memories have labels."""

    @property
    def held(self) -> Array | None:
        """The external input."""
        return self.run.log.held

    @property
    def vector_field(self) -> object:
        """Equal for runs that move under the same equations: those of one net, with the same external input."""
        return self.net, None if self.held is None else self.held.tobytes()

    @property
    def has_energy(self) -> bool:
        return self.net.dynamics.has_energy

    @property
    def height_symbol(self) -> str:
        """What the series' heights are, such as E."""
        return self.series.height_name.removeprefix("energy ")

    @property
    def shapes(self) -> tuple[Shape, ...]:
        """The grid of each of the net's layers."""
        return self.scene.shapes[: self.scene.layer_count]

    def portrait(self, bipolar: Array, title: str, caption: str = "", outlined: Sequence[int] = ()) -> Portrait:
        """A state of its net, as a picture."""
        return replace(portrait(self.net.memories, self.shapes, bipolar, title, caption), outlined=outlined)

    @property
    def lap(self) -> int:
        """The steps that it takes to go round the run's cycle, or 0."""
        return self.run.log.lap

    @property
    def steps_per_second(self) -> float:
        """A pace for Play: about a sweep of a large net, or two steps of a small one. Long, smooth runs go faster."""
        log = self.run.log
        sweep = log.plan.schedule.sweep
        haste = 10 if log.plan.warm or (log.dynamics.units.grey and log.steps > 40) else 1
        return haste * (5 if self.scene.options.cooled_to is not None else 1) * max(2.0, sweep**2 / (sweep + 30))

    def moved(self, step: int, by: int) -> int:
        """Past its end a cycle goes round again."""
        return self.run.log.step_like(step + by)

    def next_change(self, step: int) -> int:
        changes = self.run.log.changes
        if self.lap and step >= changes[-1]:
            step = self.run.steps - self.lap
        later = changes[np.searchsorted(changes, step, side="right") :]
        return int(later[0]) if len(later) else self.run.steps

    def previous_change(self, step: int) -> int:
        earlier = self.run.log.changes[: np.searchsorted(self.run.log.changes, step)]
        return int(earlier[-1]) if len(earlier) else 0

    def sweep_end(self, step: int) -> int:
        segment = self.run.log.plan.segment_at(step)
        return self.moved(step, segment.schedule.sweep - (step - segment.origin) % segment.schedule.sweep)


def solve(scene: Scene, net: Model) -> Solution:
    run = build_run(scene, net)
    _ = run.verdict, run.log.changes, run.log.updated(1)  # worked out, or compiled, here: later they are instant
    curves = nearest_memories(run.log, net.memories)
    previous_branch, parting = None, None
    if scene.previous_branch is not None:
        earlier = build_run(with_options(scene, detours=scene.previous_branch), net)
        branch = min((detour.step for detour in {*scene.options.detours} ^ {*scene.previous_branch}), default=run.steps)
        previous_branch, parting = series_of(earlier.log, net.memories, curves), _parting(run.log, earlier.log, branch)
    return Solution(
        scene,
        net,
        run,
        curves,
        series_of(run.log, net.memories, curves),
        previous_branch,
        parting,
        _twin(scene, net, run) if net.dynamics.units.can_be_chaotic and len(net.layers) == 1 else None,
        Stops(run, scene.breakpoints),
        stage_kind(net),
        _nearest_to_cue(net, run.log.start),
        run.log.states(plotted_steps(run.log)) if has_phase_plane(net) else None,
        classify(scene, run, scene.cue_label),
    )


def _nearest_to_cue(net: Model, start: Array) -> int:
    products = net.memories.products(net.memories.bipolar(start), net.layers[0].span)
    return int(products.argmax()) if len(products) else 0


def _parting(log: Log, other: Log, start: int) -> int | None:
    """The first step from ``start`` at which two runs differ. One that was merely cut short does not differ."""
    steps = np.union1d(log.changes, other.changes)
    for step in steps[steps >= start].tolist():
        if not np.array_equal(log.state(min(step, log.steps)), other.state(min(step, other.steps))):
            both_known = step <= min(log.steps, other.steps) or Ending.FIXED in (log.ending, other.ending)
            return int(step) if both_known else None
    return None


def _twin(scene: Scene, net: Model, run: Run) -> Twin:
    log, free = run.log, np.zeros(net.size, np.bool_)
    free[log.plan.schedule.units] = True
    unit, start = int(free.argmax()), log.start.copy()
    start[unit] += -NUDGE if start[unit] > 0 else NUDGE
    other = net.run_from(start, first_state(scene, net)[1], scene.options).log
    steps = plotted_steps(log)
    values, distances, rasters = [], [], []
    for ours, theirs in zip(log.in_bands(steps), other.in_bands(np.minimum(steps, other.steps)), strict=True):
        values.append([ours[:, unit], theirs[:, unit]])
        rasters.append([net.memories.bipolar(each)[:, :_TWIN_UNITS].T for each in (ours, theirs)])
        distances.append(np.linalg.norm(ours - theirs, axis=1))
    lyapunov = None
    if log.plan.schedule.pick is Order.BLOCKS:
        length = 1000 if log.ending is Ending.OPEN or net.size <= 256 else 50
        lyapunov = lyapunov_exponent(net.dynamics, log.final, log.held, free, length // 10, length)
    log_distances = np.log10(np.maximum(np.concatenate(distances), 1e-16))
    return Twin(unit, steps, np.hstack(values), log_distances, lyapunov, np.concatenate(rasters, axis=2))
