"""A scene's run, with the series that the plots draw."""

from dataclasses import dataclass

import numpy as np

from attractorlab.core.analysis.breakpoints import Stops
from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.grey import SigmoidNet
from attractorlab.core.dynamics.log import Ending, Log
from attractorlab.core.dynamics.run import Run
from attractorlab.core.dynamics.schedules import Pick
from attractorlab.core.dynamics.threshold import ThresholdNet
from attractorlab.core.dynamics.wired import Wired
from attractorlab.core.models.model import Model
from attractorlab.core.scene.building import build_run, first_state
from attractorlab.core.scene.run_edits import with_options
from attractorlab.core.scene.scene import Scene

NUDGE = 1e-6
MOST_OVERLAP_CURVES = 8
_RASTER_UNITS, _RASTER_STEPS = 256, 400


@dataclass(frozen=True)
class Series:
    steps: Array
    heights: Floats
    """The energy or, for a model that has none, the change at each step."""
    overlaps: Floats
    """A row for each of the solution's ``curves``."""
    two_state: Floats | None
    terms: dict[str, Floats]
    """The energy's parts, in a model that solves a problem."""


@dataclass(frozen=True)
class Twin:
    """A second run, from a cue that differs by NUDGE in one unit."""

    unit: int
    steps: Array
    values: Floats
    """(2, steps): that unit in each run."""
    log_distances: Floats
    lyapunov: float | None


@dataclass(frozen=True, eq=False)
class Solution:
    scene: Scene
    net: Model
    run: Run
    curves: Array
    """The memories whose overlaps are plotted."""
    series: Series
    ghost: Series | None
    parting: int | None
    """The first step at which the run and its ghost differ."""
    twin: Twin | None
    stops: Stops

    @property
    def lap(self) -> int:
        """The steps that it takes to go round the run's cycle, or 0."""
        log = self.run.log
        return log.period_in_sweeps * log.plan.schedule.sweep if log.ending is Ending.CYCLE else 0

    @property
    def steps_per_second(self) -> float:
        """A pace for Play: about a sweep of a large net, or two steps of a small one. Long, smooth runs go faster."""
        log = self.run.log
        sweep = log.plan.schedule.sweep
        haste = 10 if log.plan.warm or (log.dynamics.tolerance and log.steps > 40) else 1
        return haste * (5 if self.scene.options.cooled_to is not None else 1) * max(2.0, sweep**2 / (sweep + 30))

    def moved(self, step: int, by: int) -> int:
        """Past its end a cycle goes round again."""
        end = self.run.steps
        return end - (end - step - by) % self.lap if step + by > end and self.lap else max(0, min(end, step + by))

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
        leg = self.run.log.plan.leg_at(step)
        return self.moved(step, leg.schedule.sweep - (step - leg.origin) % leg.schedule.sweep)


def solve(scene: Scene, net: Model) -> Solution:
    run = build_run(scene, net)
    _ = run.verdict, run.log.changes, run.log.updated(1)  # worked out, or compiled, here: later they are instant
    curves = np.arange(len(net.memories))
    if len(curves) > MOST_OVERLAP_CURVES:
        ends = np.abs([net.memories.overlaps(state) for state in (run.log.start, run.log.final)]).max(axis=0)
        curves = np.sort(np.argsort(-ends, kind="stable")[:MOST_OVERLAP_CURVES])
    ghost, parting = None, None
    if scene.ghost is not None:
        earlier = build_run(with_options(scene, detours=scene.ghost), net)
        branch = min((detour.step for detour in {*scene.options.detours} ^ {*scene.ghost}), default=run.steps)
        ghost, parting = _series(earlier, curves), _parting(run.log, earlier.log, branch)
    return Solution(
        scene,
        net,
        run,
        curves,
        _series(run, curves),
        ghost,
        parting,
        _twin(scene, net, run) if isinstance(net.dynamics, SigmoidNet) and len(net.layers) == 1 else None,
        Stops(run, scene.breakpoints),
    )


def _plotted_steps(log: Log) -> Array:
    """The ends, and each change with the step before it; or, where those are too many, evenly spaced steps."""
    most = 2000 if len(log.start) <= 16384 else 400
    if 2 * len(log.changes) <= most and log.dynamics.has_energy:
        return np.unique(np.concatenate([[0, log.steps], log.changes - 1, log.changes]))
    return np.unique(np.linspace(0, log.steps, most).round().astype(np.int64))


def _series(run: Run, curves: Array) -> Series:
    log = run.log
    synchronous = len(run.memories.layers) == 1 and all(leg.schedule.pick is Pick.BLOCKS for leg in log.plan.legs)
    steps = _plotted_steps(log)
    heights = log.energies(steps) if log.dynamics.has_energy else log.change_sizes(steps)
    paired = synchronous and isinstance(log.dynamics, ThresholdNet)
    bands = [log.dynamics.energy_terms(states) for states in log.in_bands(steps)] if run.memories.read else [{}]
    terms = {name: np.concatenate([band[name] for band in bands]) for name in bands[0]}
    return Series(
        steps, heights, run.overlaps_at(steps, curves), two_state_energies(log, steps[1:]) if paired else None, terms
    )


def two_state_energies(log: Log, steps: Array) -> Floats:
    """−y(t) W y(t−1)ᵀ + (θ − x)·(y(t) + y(t−1)), halved like E. It never rises where W is symmetric."""
    net, energies = log.dynamics, [np.empty(0)]
    assert isinstance(net, Wired)
    for before, after in zip(log.in_bands(steps - 1), log.in_bands(steps), strict=True):
        energies.append(
            net.energy_from((net.raw_sums(before) * after).sum(axis=1), (before + after) @ net.unit_costs(log.held) / 2)
        )
    return np.concatenate(energies)


def _parting(log: Log, ghost: Log, start: int) -> int | None:
    steps = np.union1d(log.changes, ghost.changes)
    for step in steps[steps >= start].tolist():
        if not np.array_equal(log.state(min(step, log.steps)), ghost.state(min(step, ghost.steps))):
            return (
                int(step) if step <= min(log.steps, ghost.steps) or Ending.FIXED in (log.ending, ghost.ending) else None
            )
    return None


def _twin(scene: Scene, net: Model, run: Run) -> Twin:
    log, free = run.log, np.zeros(net.size, np.bool_)
    free[log.plan.schedule.units] = True
    unit, start = int(free.argmax()), log.start.copy()
    start[unit] += -NUDGE if start[unit] > 0 else NUDGE
    other = net.run_from(start, first_state(scene, net)[1], scene.options).log
    steps = _plotted_steps(log)
    values, distances = [], []
    for ours, theirs in zip(log.in_bands(steps), other.in_bands(np.minimum(steps, other.steps)), strict=True):
        values.append([ours[:, unit], theirs[:, unit]])
        distances.append(np.linalg.norm(ours - theirs, axis=1))
    lyapunov = None
    if isinstance(net.dynamics, SigmoidNet) and log.plan.schedule.pick is Pick.BLOCKS:
        length = 1000 if log.ending is Ending.OPEN or net.size <= 256 else 50
        lyapunov = net.dynamics.lyapunov_exponent(log.final, log.held, free, length // 10, length)
    return Twin(unit, steps, np.hstack(values), np.log10(np.maximum(np.concatenate(distances), 1e-16)), lyapunov)


@dataclass(frozen=True)
class Raster:
    values: Array
    """(units, steps), bipolar."""
    steps: int
    """The last step drawn. A cycle is drawn for two more laps than were run."""
    units: int


def raster(solution: Solution) -> Raster:
    log = solution.run.log
    last = log.steps + 2 * solution.lap
    steps = np.array(
        [
            solution.moved(0, step)
            for step in np.unique(np.linspace(0, last, _RASTER_STEPS).round().astype(int)).tolist()
        ]
    )
    stride = -(-len(log.start) // _RASTER_UNITS)
    rows = [solution.net.memories.bipolar(states)[:, ::stride] for states in log.in_bands(steps)]
    return Raster(np.vstack(rows).T, last, len(log.start))
