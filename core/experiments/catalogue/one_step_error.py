"""The chance that one update spoils one bit of a stored pattern, under Hebb's rule."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.arrays import Floats
from attractorlab.core.edits.run_edits import with_options
from attractorlab.core.experiments.experiment import TRIALS, Experiment, share, with_each
from attractorlab.core.experiments.trials import (
    PATTERN_COUNTS,
    UNITS,
    TrialDraws,
    Use,
    counts_at,
    most_patterns,
    require_room,
    shelved,
)
from attractorlab.core.scene.building import build_net, build_run
from attractorlab.core.scene.scene import Scene
from attractorlab.core.settings.catalogue import DIAGONAL, TIE
from attractorlab.core.settings.declaring import declared
from attractorlab.core.units.threshold import ThresholdUnits

_WRONG_ON_A_TIE = {"keep": 0.0, "on": 0.5, "off": 0.5, "zero": 1.0}
_WORDS_A_BATCH = 2**22


@dataclass(eq=False, kw_only=True)
class OneStepError(Experiment):
    """Each trial stores fresh random patterns, starts at the first, and updates the first unit once.

    Columns: ``diagonal``, ``patterns``, the measured ``error_rate`` and its ``exact`` value.

    References
    ----------
    Hertz, Krogh and Palmer (1991), Introduction to the Theory of Neural Computation, chapter 2.

    Examples
    --------
    >>> one_step_error(units=120, patterns=70, diagonal="zero", trials=1000)["exact"].round(3).tolist()
    [0.095]
    """

    key, label = "one-step-error", "One-step error"
    summary = "How often does one update spoil a bit of a stored pattern? Each trial stores new ones, by Hebb's rule."
    across, axis = "patterns", "stored patterns P"
    family = "diagonal"
    measures = (share("error_rate", "error rate", theory="exact"),)
    theories = (("exact", "exact"),)
    failure = "updating unit 1 spoils pattern 1"
    failed_label = "bit spoilt"

    units: int = declared(UNITS, 120)
    patterns: int | Sequence[int] | None = declared(PATTERN_COUNTS, None)
    diagonal: str = declared(with_each(replace(DIAGONAL, rare=False)), "zero")
    tie: str = declared(replace(TIE, rare=False), "on")
    trials: int = declared(TRIALS, 100_000)

    def automatic_points(self) -> Sequence[int]:
        return counts_at([count / 120 for count in (12, 24, 48, 70, 100, 120)], self.units, most_patterns(self.units))

    def require_sound(self) -> None:
        require_room(self.units, max(self.points()))

    def theory(self, x: int) -> Sequence[float]:
        """The cross-talk is a sum of (n − 1)(P − 1) fair signs, so the answer is a binomial tail."""
        from scipy.special import bdtr

        terms, signal = (self.units - 1) * (x - 1), self.units - 1 + x * (self.diagonal == "keep")

        def at_most(agreeing: int) -> float:
            return float(bdtr(agreeing, terms, 0.5)) if agreeing >= 0 else 0.0

        wrong, wrong_or_tied = at_most((terms - signal - 1) // 2), at_most((terms - signal) // 2)
        return [wrong + _WRONG_ON_A_TIE[self.tie] * (wrong_or_tied - wrong)]

    @property
    def _words(self) -> int:
        return -(-self.units // 64)

    def batch_size(self, x: int) -> int:
        return max(1, _WORDS_A_BATCH // (max(x, 64) * self._words))

    def scene(self, x: int, trial: int) -> Scene:
        words = TrialDraws(self.seed, x, Use.PATTERNS, trial).bits(x * self._words).astype("<u8").reshape(x, -1)
        bits = np.unpackbits(words.view(np.uint8), axis=1, count=self.units, bitorder="little")
        settings = {"diagonal": self.diagonal, "tie": self.tie}
        return with_options(shelved([2 * bits.view(np.int8) - 1], settings=settings), schedule=(0,), one_pass=True)

    def measure(self, x: int, trial: int) -> Sequence[ArrayLike]:
        scene = self.scene(x, trial)
        wrong = build_run(scene, build_net(scene)).final[0] != scene.cues[0][0]
        return wrong, wrong

    def measure_many(self, x: int, trials: range) -> Floats:
        from attractorlab.core.experiments.kernels import one_step_errors

        keys, rule = TrialDraws(self.seed, x, Use.PATTERNS, trials).keys, ThresholdUnits("bipolar", self.tie).code
        wrong = one_step_errors(keys, self.units, x, self.diagonal == "keep", rule)
        return np.array([wrong, wrong]).T
