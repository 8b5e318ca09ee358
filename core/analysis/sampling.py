"""Estimates for nets too large to count: attractors from sampled starts, and recall against distance."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.analysis.attractors import AttractorTable, ListedAttractors, wilson_interval
from attractorlab.core.analysis.starts import fixed_part, require_values, state_space
from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.layers import Layer, coded_state
from attractorlab.core.engine.plan import Plan
from attractorlab.core.models.model import Model
from attractorlab.core.models.run_options import RunKeywords, RunOptions, takes_run_options
from attractorlab.core.patterns import edits
from attractorlab.core.patterns.draws import Draws
from attractorlab.core.progress import report, slices
from attractorlab.core.settings.kinds import Number

SAMPLES = Number("samples", "Samples", "How many runs the estimate rests on.", low=1, high=10**6, whole=True)
_MOST_KEPT_BYTES = 2**29
_MOST_CURVES = 40
_MOST_OVERLAPS = 2**20
"""At once. Whether a grey memory came back depends on the overlap with every other."""
_SAME_WITHIN = 1e-3
"""Runs that near one grey attractor slowly stop at slightly different states."""


@takes_run_options
def sample_attractors(
    net: Model, samples: int = 1000, *, cue: ArrayLike | None = None, **options: Unpack[RunKeywords]
) -> AttractorTable:
    """Estimate the attractors and their basins, by runs from uniformly random starts.

    Parameters
    ----------
    net : a model
        Grey units start anywhere between off and on, and ends that agree within 0.001 count as one.
    samples : int
        The number of runs.
    cue : array_like of shape (n,), optional
        It gives clamped units their values.

    Returns
    -------
    sequence of Attractor
        Each has the ``share`` of the runs that end there, and Wilson's 95% ``interval`` for that.

    Examples
    --------
    >>> sorted(each.name for each in sample_attractors(Hopfield([[1, 1, -1]]), 50))
    ['inverse of pattern 1', 'stored pattern 1']
    """
    if options.get("hold_cue"):
        raise ValueError("Random starts have no one cue to hold. Switch hold_cue off, or sample the runs from the cue.")
    plan = net.plan(RunOptions.checked(options, net.size))
    free = np.arange(net.layers[0].size) if net.memories.output_only else plan.schedule.units
    if not net.one_way and len(plan.schedule.rising) < net.size:
        require_values(cue)
    template, _ = fixed_part(net, cue, None)
    return _tally(net, template, np.unique(free), plan, SAMPLES.check(samples))


def sample_endings(net: Model, start: Array, uncued: Layer | None, samples: int, options: RunOptions) -> AttractorTable:
    """Where runs from one state end, each with its own random draws."""
    return _tally(net, start, np.empty(0, np.int32), net.plan(options, uncued), samples)


def _random_starts(net: Model, template: Array, free: Array, count: int, draws: Draws) -> Array:
    """Copies of the template, whose ``free`` units take any of their values with equal chance."""
    starts, units = np.tile(template.astype(net.dynamics.units.dtype), (count, 1)), net.dynamics.units
    if units.grey and not net.one_way:
        starts[:, free] = units.off + (1 - units.off) * draws.uniform(count, len(free))
    else:
        values = state_space(net, template, free).values
        starts[:, free] = values[draws.bits(count * len(free)) % len(values)].reshape(count, -1)
    return starts


class _Sightings:
    """The states that have been seen, each with the number of its attractor."""

    def __init__(self, size: int, *, grey: bool) -> None:
        self._grey, self._bins = grey, defaultdict[object, list[tuple[Array, int]]](list)
        weights = Draws(0).normal(size)
        self._ruler = weights / (np.abs(weights).sum() * _SAME_WITHIN)  # along it, like states are at most 1 apart

    def _bins_near(self, state: Array) -> list[object]:
        if not self._grey:
            return [state.tobytes()]
        place = math.floor(state @ self._ruler)
        return [place, place - 1, place + 1]

    def add(self, state: Array, attractor: int) -> None:
        self._bins[self._bins_near(state)[0]].append((state, attractor))

    def attractor_of(self, state: Array) -> int | None:
        seen = (each for key in self._bins_near(state) for each in self._bins.get(key, ()))
        return next((attractor for other, attractor in seen if np.abs(state - other).max() <= _SAME_WITHIN), None)


def _tally(net: Model, template: Array, free: Array, plan: Plan, samples: int) -> AttractorTable:
    units, compared = net.dynamics.units, net.memories.compared
    if samples > (most := _MOST_KEPT_BYTES // (net.size * np.dtype(units.dtype).itemsize)):
        raise ValueError(f"A net of this size allows at most {most:,} samples.")
    draws, counts = Draws(plan.seed, 1), Counter[int]()
    seen, found = _Sightings(len(template[compared]), grey=units.grey), dict[int, tuple[Array, int]]()
    for band in slices(samples, max(1, min(256, 2**20 // net.size))):
        report("Running from sampled starts", band.start / samples)
        starts = net.dynamics.filled_in(_random_starts(net, template, free, band.stop - band.start, draws))
        batch = net.engine.settle_many(starts, replace(plan, trial=band.start))
        for row, (final, period) in enumerate(zip(batch.final.astype(units.dtype), batch.period.tolist(), strict=True)):
            attractor = seen.attractor_of(final[compared]) if period else -1  # unsettled runs are counted together
            if attractor is None:
                attractor, states, ends = len(found), final[None], final[None]
                if period > 1:
                    log = net.engine.record(starts[row], replace(plan, trial=band.start + row))
                    states = log.states(log.cycle_steps)
                    ends = states if log.period_in_sweeps > 1 else ends
                for state in ends:
                    seen.add(state[compared], attractor)
                found[attractor] = states, period
            found.setdefault(attractor, (final[None], period))
            counts[attractor] += 1
    held = template if plan.hold_cue else None
    return ListedAttractors(net, held, [(*found[key], count) for key, count in counts.items()], samples)


def recall_noisy(net: Model, patterns: Array, noise: float, draws: Draws, options: RunOptions) -> Array:
    """Run from each of these memories with a share of its first layer flipped. Says which runs came back."""
    first, uncued = net.layers[0], net.layers[1] if len(net.layers) > 1 else None
    starts = np.zeros((len(patterns), net.size), net.dynamics.units.dtype)
    stored = net.memories.bipolar(net.memories.states[patterns])
    starts[:, first.span] = coded_state(edits.flipped(stored[:, first.span], noise, draws), [first], unknown=0.5)
    batch = net.engine.settle_many(starts, net.plan(options, uncued))
    memories = net.memories
    if memories.in_sequence:  # back means on the stored loop
        there, period = memories.overlaps(batch.final.astype(np.int8)).max(axis=1) == 1, len(memories)
    else:
        parts = slices(len(patterns), max(1, _MOST_OVERLAPS // len(memories)))
        there, period = np.concatenate([memories.recalled(batch.final[part], patterns[part]) for part in parts]), 1
    back: Array = there & (options.one_pass or batch.period == period)
    return back


@dataclass(frozen=True)
class RecallCurves:
    distances: Array
    """In flipped bits."""
    shares: Floats
    """(memories, distances): the share of runs that end at the memory."""
    intervals: Floats
    trials: int


def recall_by_distance(net: Model, trials: int, options: RunOptions) -> RecallCurves:
    """For each of the first memories, how often it comes back from ever more flipped bits."""
    size, count = net.layers[0].size, min(len(net.memories), _MOST_CURVES)
    if not count:
        raise ValueError("There are no memories to recall. Store a pattern first.")
    distances = np.unique(np.linspace(0, (size + 1) // 2, 17).round().astype(np.int64))
    draws, hits = Draws(options.seed, 2), np.zeros((count, len(distances)))
    patterns = np.repeat(np.arange(count), trials)
    for column, distance in enumerate(distances):
        for band in slices(len(patterns), max(1, 2**20 // net.size)):
            done = (column + band.start / len(patterns)) / len(distances)
            report("Recalling each memory from further and further", done)
            back = recall_noisy(net, patterns[band], distance / size, draws, replace(options, trial=band.start))
            hits[:, column] += np.bincount(patterns[band], back, count)
    intervals = np.array([wilson_interval(hit, trials) for hit in hits.ravel()]).reshape(*hits.shape, 2)
    return RecallCurves(distances, hits / trials, intervals, trials)
