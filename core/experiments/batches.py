"""A batch of trials, run through the engine's ensembles and judged by their memories."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.layers import coded_state
from attractorlab.core.engine.ensemble import AnyNets, Ensemble
from attractorlab.core.models.model import Model
from attractorlab.core.models.run_options import RunOptions
from attractorlab.core.runs.memories import Memories
from attractorlab.core.scene.building import build_net
from attractorlab.core.scene.scene import Scene


@dataclass(frozen=True)
class TrialNets:
    """The nets of some trials, with the options and seeds of their runs."""

    like: Model
    """Any net with their layers and conventions."""
    ensemble: Ensemble
    signs: Array
    """(trials, memories, units): each trial's memories as ±1, from the first to the last that runs are judged by."""
    options: RunOptions
    seeds: Array

    @classmethod
    def of(cls, scenes: Sequence[Scene], nets: Sequence[Model] = ()) -> "TrialNets":
        """Those of scenes that differ only in their memories, weights and seeds. Without ``nets`` they are built."""
        nets = nets or [build_net(scene) for scene in scenes]
        ensemble = AnyNets([net.engine for net in nets])
        seeds = np.array([scene.options.seed for scene in scenes], np.uint64)
        return cls(nets[0], ensemble, np.array([net.memories.signs for net in nets]), scenes[0].options, seeds)

    def first_is_stable(self, reached: Array) -> Array:
        """For each trial, whether its net holds the first memory, given whether some run has ``reached`` it."""
        net = self.like
        proved = reached & (len(net.layers) == 1 and not net.dynamics.units.grey and not net.memories.in_sequence)
        if len(trials := np.flatnonzero(~proved)):
            states = coded_state(self.signs[trials, 0], net.layers).astype(net.dynamics.units.dtype)
            expected = self.signs[trials, 1 % self.signs.shape[1] if net.memories.in_sequence else 0]
            proved[trials] = self.ensemble.holds(trials, states, expected)
        return np.asarray(proved)

    def recall(self, cues: Array, trials: Array | None = None) -> "TrialEnds":
        """Run each trial, or only those given, from its row of bipolar ``cues`` on the first layer."""
        net, trials = self.like, np.arange(len(cues)) if trials is None else trials
        starts = np.zeros((len(trials), net.size), net.dynamics.units.dtype)
        starts[:, net.layers[0].span] = coded_state(cues[trials], net.layers[:1])
        plan = net.plan(self.options, net.layers[1] if len(net.layers) > 1 else None)
        batch = self.ensemble.settle(trials, starts, plan, self.seeds[trials])
        return TrialEnds(net.memories, self.signs[trials], batch.final, batch.period, batch.steps)


@dataclass(frozen=True)
class TrialEnds:
    """Where the runs of some trials end. Each array has a row for each trial."""

    memories: Memories
    signs: Array
    final: Array
    period: Array
    steps: Array

    @classmethod
    def of(cls, scene: Scene, net: Model | None = None) -> "TrialEnds":
        """Of one trial, from the cue of its scene."""
        return TrialNets.of([scene], [net] if net else ()).recall(scene.cues[0][None])

    def _judged_by(self, patterns: Array | int) -> Array:
        """A sequence moves on through its loop, so any of its patterns may stand for the one that was cued."""
        return np.arange(self.signs.shape[1]) if self.memories.in_sequence else np.atleast_1d(patterns)

    def reach(self, patterns: Array | int) -> Array:
        """Whether each run settles exactly on one of these memories."""
        memories, patterns = self.memories, self._judged_by(patterns)
        if memories.grey:  # the user's own, which every trial shares
            same = np.array([memories.recalled(self.final, np.full(len(self.final), each)) for each in patterns]).T
        else:
            same = (self.signs[:, patterns] == memories.signs_of(self.final)[:, None])[..., memories.compared].all(
                axis=2
            )
        reached: Array = same.any(axis=1) & (self.period == (len(patterns) if memories.in_sequence else 1))
        return reached

    def overlaps(self, pattern: int) -> Floats:
        """Each run's last overlap with this memory."""
        memories, patterns = self.memories, self._judged_by(pattern)
        if memories.grey:
            return memories.overlaps(self.final)[:, pattern]
        products = (self.signs[:, patterns] * memories.bipolar(self.final)[:, None])[..., memories.compared]
        overlaps: Floats = products.mean(axis=2, dtype=np.float64).max(axis=1)
        return overlaps
