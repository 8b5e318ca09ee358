"""How many random patterns a net can hold."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log, log2

from attractorlab.core.arrays import Floats
from attractorlab.core.dynamics.packing import padded
from attractorlab.core.experiments.experiment import declared, share
from attractorlab.core.experiments.hebb_trials import HebbTrials
from attractorlab.core.experiments.on_models import Y_UNITS, ModelExperiment
from attractorlab.core.experiments.trials import (
    NOISE,
    OVERLAP,
    PATTERN_COUNTS,
    RECALLED,
    Ending,
    counts_at,
    most_patterns,
)
from attractorlab.core.scene.building import build_net
from attractorlab.core.scene.scene import Scene

_VALUES_A_BATCH = 2**21
_HEBB_LOADS = [step / 50 for step in range(1, 16)]
_RULE_LOADS = [0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0, 1.2]
_HIGH_LOADS = [0.1, 0.5, 1, 2, 3, 4, 6, 8]
"""For models without a matrix between their units, which may hold more patterns than they have units."""


@dataclass(eq=False, kw_only=True)
class Capacity(ModelExperiment):
    """Each trial stores fresh random patterns and recalls the first, with the share ``noise`` of it flipped.

    Columns: ``patterns``, the mean final ``overlap``, and the shares that are ``recalled`` exactly and ``stable``.
    """

    key, label = "capacity", "Capacity"
    summary = "How many random patterns can a net hold? Each trial stores new ones, and recalls the first."
    across, axis = "patterns", "stored patterns P"
    measures = (OVERLAP, RECALLED, share("stable", "stable share"))
    together = (("overlap, or share of trials", ("overlap", "recalled", "stable")),)
    failure = "the run does not settle exactly on pattern 1"

    y_units: int | None = declared(Y_UNITS, None)
    patterns: int | Sequence[int] | None = declared(PATTERN_COUNTS, None)
    noise: float = declared(NOISE, 0.0)

    @property
    def _limiting_size(self) -> int:
        """Where two layers recall each other, the smaller sets the capacity."""
        return self.units if self.model_class.one_way else min(self.sizes)

    def automatic_points(self) -> Sequence[int]:
        loads = _HEBB_LOADS if self.rule in ("hebb", "covariance") else _RULE_LOADS if self.rule else _HIGH_LOADS
        return counts_at(loads, self._limiting_size, most_patterns(sum(self.sizes)))

    def marks(self) -> dict[str, float]:
        n = max(2, self._limiting_size)
        return {
            "n/(4 ln n)": n / (4 * log(n)),
            "n/(2 log₂ n)": n / (2 * log2(n)),
            "n/(2 ln n)": n / (2 * log(n)),
            "0.138 n": 0.138 * n,
            "0.15 n": 0.15 * n,
        }

    @cached_property
    def _quick(self) -> HebbTrials | None:
        return HebbTrials.of(build_net(self.random_scene(1, 0)), self.schedule) if self.rule == "hebb" else None

    def batch_size(self, x: int) -> int:
        return max(1, _VALUES_A_BATCH // (self.units * padded(x))) if self._quick else super().batch_size(x)

    def measure_many(self, x: int, trials: range) -> Floats:
        if not self._quick:
            return super().measure_many(x, trials)
        return self._quick.measure(self.seed, x, self.noise, trials)

    def scene(self, x: int, trial: int) -> Scene:
        return self.random_scene(x, trial, self.noise)

    def measure(self, x: int, trial: int) -> Sequence[float]:
        scene = self.scene(x, trial)
        ending = Ending.of(scene, build_net(scene))
        return ending.overlap(0), ending.reaches(0), ending.net.stability.stable[0], not ending.reaches(0)
