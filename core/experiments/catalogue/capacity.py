"""How many patterns a net can hold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import log, log2
from typing import Any

import numpy as np

from attractorlab.core.arrays import Floats
from attractorlab.core.experiments.experiment import Swept, share
from attractorlab.core.experiments.model_choice import Y_UNITS
from attractorlab.core.experiments.on_models import WARMTH, ModelExperiment
from attractorlab.core.experiments.trials import (
    HEBB_LOADS,
    NOISE,
    OVERLAP,
    PATTERN_COUNTS,
    RECALLED,
    TrialDraws,
    Use,
    counts_at,
    most_patterns,
)
from attractorlab.core.patterns import edits
from attractorlab.core.scene.scene import Scene
from attractorlab.core.settings.declaring import declared

_CORRECTED = replace(share("corrected", "one-bit errors corrected"), added_later=True)

_RULE_LOADS = [0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0, 1.2]
_HIGH_LOADS = [0.1, 0.5, 1, 2, 3, 4, 6, 8]
"""For models without a matrix between their units, which may hold more patterns than they have units."""
_AROUND_AN_ESTIMATE = [0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6]


@dataclass(eq=False, kw_only=True)
class Capacity(ModelExperiment):
    """Each trial stores some patterns and recalls one, with the share ``noise`` of it flipped.

    Columns: ``patterns``, the mean final ``overlap``, and the shares that are ``recalled`` exactly and ``stable``.
    ``corrected`` is the share that is stable and also returns with one bit flipped: under W = 0, none does.

    References
    ----------
    Amit, Gutfreund and Sompolinsky (1985), Storing infinite numbers of patterns in a spin-glass model of neural
    networks, Physical Review Letters 55.

    Examples
    --------
    >>> capacity(units=120, patterns=[2, 60], trials=20)["recalled"].tolist()
    [1.0, 0.0]
    """

    key, label = "capacity", "Capacity"
    summary = "How many patterns can a net hold? Each trial stores some, and recalls one."
    across, axis = "patterns", "stored patterns P"
    measures = (OVERLAP, RECALLED, share("stable", "stable share"), _CORRECTED)
    main_measure = _CORRECTED.name
    together = (("overlap, or share of trials", ("overlap", "recalled", "stable", "corrected")),)
    failure = "the run does not settle exactly on the memory that was its cue"

    y_units: Swept = declared(Y_UNITS, None)
    patterns: Swept = declared(PATTERN_COUNTS, None)
    noise: Swept = declared(NOISE, 0.0)
    temperature: Swept = declared(WARMTH, 0.0)

    @property
    def _limiting_size(self) -> int:
        """Where two layers recall each other, the smaller sets the capacity."""
        return self.size if self.model_class.one_way else min(self.sizes)

    @property
    def _estimate(self) -> tuple[str, float] | None:
        if self.source != "random":
            return None
        return self.model_class.capacity_estimate(self.model_class.defaults() | self.values, self.size)

    def automatic_points(self) -> Sequence[int]:
        most = most_patterns(sum(self.sizes))
        if self._estimate and self._estimate[1] <= most:
            return counts_at(_AROUND_AN_ESTIMATE, round(self._estimate[1]), most)
        loads = HEBB_LOADS if self.rule in ("hebb", "covariance") else _RULE_LOADS if self.rule else _HIGH_LOADS
        return counts_at(loads, self._limiting_size, most)

    def marks(self) -> dict[str, float]:
        if self.source != "random":
            return {}
        n = max(2, self._limiting_size)
        bounds = {
            "n/(4 ln n)": n / (4 * log(n)),
            "n/(2 log₂ n)": n / (2 * log2(n)),
            "n/(2 ln n)": n / (2 * log(n)),
            "0.138 n": 0.138 * n,
            "0.15 n": 0.15 * n,
        }
        if self._estimate:
            return dict([self._estimate]) if self._estimate[1] <= most_patterns(self.units) else {}
        return {name + (" for Hebb" if self.rule != "hebb" else ""): x for name, x in bounds.items()}

    def why_flat(self, columns: Mapping[str, Sequence[Any]]) -> str:
        if not self._estimate or any(columns["failed"]) or self._estimate[1] <= most_patterns(self.units):
            return ""
        formula, patterns = self._estimate
        return (
            f"No trial fails, because this net can hold about {formula} = {patterns:.2g} patterns, and no trial "
            f"can store over {most_patterns(self.units):,}. To see the limit, use about 12 units."
        )

    def trials_at(self, x: int) -> int:
        """Memories that take turns all get as many, so that the stable share is exact."""
        return -(-self.trials // x) * x if self.own and self.memory is None else self.trials

    @property
    def exact_measures(self) -> tuple[str, ...]:
        return ("stable",) if self.own else ()

    def batch_size(self, x: int) -> int:
        return self.nets_batch_size(x)

    def measure_many(self, x: int, trials: range) -> Floats:
        nets = self.trial_nets(x, trials)
        first = nets.clean_cues
        ends = nets.recall(edits.flipped(first, self.noise, TrialDraws(self.seed, x, Use.CUE, trials)))
        recalled = ends.recalled
        stable = nets.is_stable(recalled)
        corrected, one_wrong = stable.copy(), first.copy()
        if stable.any():
            wrong_units = TrialDraws(self.seed, x, Use.ONE_BIT, trials).keys % np.uint64(self.size)
            one_wrong[np.arange(len(trials)), wrong_units] *= -1
            corrected[stable] = nets.recall(one_wrong, np.flatnonzero(stable)).recalled
        return np.column_stack([ends.overlaps, recalled, stable, corrected, ~recalled])

    def scene(self, x: int, trial: int) -> Scene:
        return self.spoilt_scene(x, trial, self.noise)
