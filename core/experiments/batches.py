"""A batch of trials, run through the engine's ensembles and judged by their memories."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.layers import coded_state
from attractorlab.core.engine.ensemble import Ensemble
from attractorlab.core.models.model import Model
from attractorlab.core.models.run_options import RunOptions
from attractorlab.core.runs.memories import Memories


@dataclass(frozen=True)
class TrialNets:
    """The nets of some trials, with the options and seeds of their runs."""

    like: Model
    """Any net with their layers and conventions."""
    ensemble: Ensemble
    signs: Array
    """(trials, memories, units): the memories as ±1, up to the last that runs are judged by. All may share a row."""
    options: RunOptions
    seeds: Array
    cued: Array
    """For each trial, the memory that it is about."""

    @property
    def values(self) -> Array:
        """The same as ``signs``, with any grey levels."""
        return self.like.memories.vectors[None] if self.like.memories.grey else self.signs

    def _of_trials(self, memories: Array, trials: Array, later: int = 0) -> Array:
        return np.asarray(memories[trials % len(memories), (self.cued[trials] + later) % memories.shape[1]])

    @property
    def clean_cues(self) -> Array:
        """For each trial, the first layer of its memory, in bipolar form."""
        return self._of_trials(self.values, np.arange(len(self.cued)))[:, self.like.layers[0].span]

    def is_stable(self, reached: Array) -> Array:
        """For each trial, whether its net holds its memory, given whether some run has ``reached`` it."""
        net = self.like
        if net.memories.grey or net.memories.exact:  # the user's own, whose signs do not say enough
            return np.asarray(net.stability.stable[self.cued])
        proved = reached & (len(net.layers) == 1 and not net.dynamics.units.grey and not net.memories.in_sequence)
        if len(trials := np.flatnonzero(~proved)):
            states = coded_state(self._of_trials(self.signs, trials), net.layers).astype(net.dynamics.units.dtype)
            expected = self._of_trials(self.signs, trials, int(net.memories.in_sequence))
            proved[trials] = self.ensemble.holds(trials, states, expected)
        return np.asarray(proved)

    def recall(self, cues: Array, trials: Array | None = None) -> "TrialEnds":
        """Run each trial, or only those given, from its row of bipolar ``cues`` on the first layer."""
        net, trials = self.like, np.arange(len(cues)) if trials is None else trials
        starts = np.zeros((len(trials), net.size), net.dynamics.units.dtype)
        starts[:, net.layers[0].span] = coded_state(cues[trials], net.layers[:1])
        plan = net.plan(self.options, net.layers[1] if len(net.layers) > 1 else None)
        batch = self.ensemble.settle(trials, starts, plan, self.seeds[trials])
        signs = self.signs if len(self.signs) == 1 else self.signs[trials]
        return TrialEnds(net.memories, signs, batch.final, batch.period, batch.steps, self.cued[trials])


@dataclass(frozen=True)
class TrialEnds:
    """Where the runs of some trials end. Each array has a row for each trial."""

    memories: Memories
    signs: Array
    final: Array
    period: Array
    steps: Array
    cued: Array

    @cached_property
    def _matches(self) -> Array:
        """(trials, memories): whether the last state counts as that memory."""
        memories = self.memories
        if memories.grey:  # the user's own, which every trial shares
            return memories.grey_matches(self._overlaps)
        return np.asarray(self._products(memories.signs_of(self.final)) == self.final[:, memories.compared].shape[1])

    @cached_property
    def _overlaps(self) -> Floats:
        memories = self.memories
        if memories.grey:
            return memories.overlaps(self.final)
        return np.asarray(self._products(memories.bipolar(self.final)) / self.final[:, memories.compared].shape[1])

    def _products(self, states: Array) -> Floats:
        kind: Any = np.float32 if states.dtype == np.int8 else np.float64
        signs, states = (each[..., self.memories.compared].astype(kind, copy=False) for each in (self.signs, states))
        products = states @ signs[0].T if len(signs) == 1 else np.einsum("tpn,tn->tp", signs, states)
        return np.asarray(products, np.float64)

    def reach_any(self, wanted: Array) -> Array:
        """Whether each run settles exactly on a memory that its row of ``wanted`` marks.

        A sequence moves on through its loop, so any of its patterns may stand for the one that was cued.
        """
        if self.memories.in_sequence:
            return np.asarray(self._matches.any(axis=1) & (self.period == self.signs.shape[1]))
        return np.asarray((self._matches & wanted).any(axis=1) & (self.period == 1))

    @property
    def recalled(self) -> Array:
        """The same for the memory that each trial is about."""
        return self.reach_any(np.arange(self.signs.shape[1]) == self.cued[:, None])

    @property
    def overlaps(self) -> Floats:
        """Each run's last overlap with that memory."""
        if self.memories.in_sequence:
            return np.asarray(self._overlaps.max(axis=1))
        return np.asarray(self._overlaps[np.arange(len(self.final)), self.cued])
