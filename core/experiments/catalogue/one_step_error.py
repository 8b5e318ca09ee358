"""The chance that one update spoils one bit of a stored pattern, under Hebb's rule."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.edits.run_edits import with_options
from attractorlab.core.experiments import kernels
from attractorlab.core.experiments.experiment import TRIALS, Swept, share
from attractorlab.core.experiments.on_patterns import PatternExperiment
from attractorlab.core.experiments.sweeps import with_each
from attractorlab.core.experiments.trials import (
    PATTERN_COUNTS,
    UNITS,
    TrialDraws,
    Use,
    counts_at,
    most_patterns,
)
from attractorlab.core.scene.building import build_net, build_run
from attractorlab.core.scene.scene import Scene
from attractorlab.core.settings.catalogue import DIAGONAL, TIE
from attractorlab.core.settings.declaring import declared
from attractorlab.core.units.threshold import ThresholdUnits

_WRONG_ON_A_TIE = {"keep": 0.0, "on": 0.5, "off": 0.5, "zero": 1.0}
_WORDS_A_BATCH = 2**22
_OWN_TRIALS_A_BATCH = 2**17


@dataclass(eq=False, kw_only=True)
class OneStepError(PatternExperiment):
    """Each trial stores some patterns, starts at one of them, and updates one unit once.

    Drawn patterns are all alike, so there it is unit 1 of pattern 1. Columns: ``diagonal``, ``patterns``, the measured
    ``error_rate`` and, for random patterns, its ``exact`` value.

    References
    ----------
    Hertz, Krogh and Palmer (1991), Introduction to the Theory of Neural Computation, chapter 2.

    Examples
    --------
    >>> one_step_error(units=120, patterns=70, diagonal="zero", trials=1000)["exact"].round(3).tolist()
    [0.095]
    """

    key, label = "one-step-error", "One-step error"
    summary = "How often does one update spoil a bit of a stored pattern? The rule is Hebb's."
    across, axis = "patterns", "stored patterns P"
    family = "diagonal"
    measures = (share("error_rate", "error rate", theory="exact"),)
    theories = (("exact", "exact"),)
    failure = "the update spoils the memory"
    failed_label = "bit spoilt"
    net_settings = ("diagonal", "tie")

    units: Swept = declared(UNITS, 120)
    patterns: Swept = declared(PATTERN_COUNTS, None)
    diagonal: str = declared(with_each(replace(DIAGONAL, rare=False)), "zero")
    tie: str = declared(with_each(replace(TIE, rare=False)), "on")
    trials: int = declared(TRIALS, 100_000)

    def automatic_points(self) -> Sequence[int]:
        return counts_at([count / 120 for count in (12, 24, 48, 70, 100, 120)], self.size, most_patterns(self.size))

    def net_fields(self) -> dict[str, Any]:
        return {"settings": {"diagonal": self.diagonal, "tie": self.tie}}

    def require_sound(self) -> None:
        super().require_sound()
        if self.own and (self.own.scene.grey or not self.own.has_one_still_layer):
            raise ValueError("This experiment needs a net of one layer, whose units are on or off, and no sequence.")

    def theory(self, x: int) -> Sequence[float | None]:
        """The cross-talk of random patterns is a sum of (n − 1)(P − 1) fair signs, so this is a binomial tail."""
        from scipy.special import bdtr

        if self.source != "random":
            return [None]
        terms, signal = (self.size - 1) * (x - 1), self.size - 1 + x * (self.diagonal == "keep")

        def at_most(agreeing: int) -> float:
            return float(bdtr(agreeing, terms, 0.5)) if agreeing >= 0 else 0.0

        wrong, wrong_or_tied = at_most((terms - signal - 1) // 2), at_most((terms - signal) // 2)
        return [wrong + _WRONG_ON_A_TIE[self.tie] * (wrong_or_tied - wrong)]

    @property
    def _words(self) -> int:
        return -(-self.size // 64)

    def batch_size(self, x: int) -> int:
        if self.own:
            return _OWN_TRIALS_A_BATCH
        values = max(x, 64) * self._words if self.source == "random" else 4 * x * self.size
        return max(1, _WORDS_A_BATCH // values)

    def _updated_units(self, x: int, trials: range) -> Array:
        return TrialDraws(self.seed, x, Use.ONE_BIT, trials).keys % np.uint64(self.size if self.own else 1)

    def drawn_sides(self, count: int, trials: range) -> Sequence[Array]:
        """Random patterns are drawn as the kernel draws them, 64 units to a word."""
        if self.source != "random":
            return super().drawn_sides(count, trials)
        words = TrialDraws(self.seed, count, Use.PATTERNS, trials).bits(len(trials) * count * self._words)
        rows = words.astype("<u8").reshape(len(trials), count, -1).view(np.uint8)
        return [2 * np.unpackbits(rows, axis=2, count=self.size, bitorder="little").view(np.int8) - 1]

    def scene(self, x: int, trial: int) -> Scene:
        order = tuple(self._updated_units(x, range(trial, trial + 1)).tolist())
        return with_options(self.trial_scene(x, trial), schedule=order, one_pass=True)

    def measure(self, x: int, trial: int) -> Sequence[ArrayLike]:
        scene = self.scene(x, trial)
        wrong = len(build_run(scene, build_net(scene)).log.changes) > 0
        return wrong, wrong

    def measure_many(self, x: int, trials: range) -> Floats:
        wrong = self._errors(x, trials)
        return np.array([wrong, wrong], np.float64).T

    def _errors(self, x: int, trials: range) -> Array:
        if self.own:
            net = self.own.net_of(self.own_scene(x))
            memories, places = np.unique(self.cued_memories(x, trials), return_inverse=True)
            states = net.memories.states[memories]
            return np.asarray(
                (net.dynamics.response_and_ties(states)[0] != states)[places, self._updated_units(x, trials)]
            )
        keep_diagonal, rule = self.diagonal == "keep", ThresholdUnits("bipolar", self.tie).code
        if self.source != "random":
            return kernels.first_unit_errors(self.drawn_sides(x, trials)[0], keep_diagonal, rule)
        return kernels.one_step_errors(
            TrialDraws(self.seed, x, Use.PATTERNS, trials).keys, self.size, x, keep_diagonal, rule
        )
