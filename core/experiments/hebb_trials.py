"""Capacity trials of a Hebb net, without building a net for each: new patterns are drawn into the engine's own arrays.

They give what the trials' scenes give, run by run, in about a tenth of the time.
"""

from dataclasses import replace

import numpy as np

from attractorlab.core.arrays import Floats
from attractorlab.core.dynamics.packing import VISIT, Form, padded
from attractorlab.core.dynamics.schedules import DEFAULT_SWEEPS
from attractorlab.core.dynamics.threshold import ThresholdNet
from attractorlab.core.dynamics.weights import OuterProducts
from attractorlab.core.experiments.trials import TrialDraws, Use
from attractorlab.core.models.model import Model
from attractorlab.core.patterns import edits
from attractorlab.core.progress import checkpoint, current_task

_SLOTS_FOR_STATES = 2 << DEFAULT_SWEEPS.bit_length()


class HebbTrials:
    @classmethod
    def of(cls, net: Model, schedule: str | None) -> "HebbTrials | None":
        """From a net with one pattern. None unless it is one layer whose weights, at any load, are the plain sum."""
        dynamics = net.dynamics
        if type(dynamics) is not ThresholdNet or len(net.layers) > 1 or net.memories.in_sequence:
            return None
        plain = isinstance(net.blocks["W"], OuterProducts) and not dynamics.thresholds.any()
        return cls(dynamics, net, schedule) if plain else None

    def __init__(self, dynamics: ThresholdNet, net: Model, schedule: str | None) -> None:
        self._one_pattern = replace(dynamics, form=Form.OVERLAPS).packed
        (self._leg,) = net.plan(schedule=schedule).legs

    def measure(self, seed: int, count: int, noise: float, trials: range) -> Floats:
        """For each trial: the final overlap, and whether pattern 1 is recalled, is stable, and is not recalled."""
        from attractorlab.core.experiments.kernels import hebb_recalls

        one, schedule, size = self._one_pattern, self._leg.schedule, len(self._one_pattern.emit)
        emit = np.empty((size, padded(count)), np.int8)
        net = one._replace(emit=emit, gather=emit, removed=count * one.removed, diagonal=count * one.diagonal)
        found = hebb_recalls(
            net,
            (np.uint8(255) * (np.arange(padded(count)) < count)).view(np.uint64),
            TrialDraws(seed, count, Use.PATTERNS, trials).keys,
            edits.flipped(np.ones((len(trials), size), np.int8), noise, TrialDraws(seed, count, Use.CUE, trials)),
            np.array(TrialDraws(seed, count, Use.SCHEDULE, trials).seeds(), np.uint64),
            int(schedule.pick),
            schedule.units,
            schedule.block_ends,
            self._leg.stop,
            self._leg.temperatures,
            np.zeros((_SLOTS_FOR_STATES * schedule.deterministic, 2), np.int64),
            np.empty(0, VISIT),
            current_task().halt,
        )
        checkpoint()
        return np.column_stack([found, 1 - found[:, 1]])
