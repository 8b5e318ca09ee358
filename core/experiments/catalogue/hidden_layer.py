"""The conjecture that a hidden-layer memory always converges and stores about 2ⁿ patterns, put to the test."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.analysis.census import Census, census
from attractorlab.core.arrays import Array
from attractorlab.core.experiments.experiment import TRIALS, Experiment, Measure
from attractorlab.core.experiments.trials import PATTERN_COUNTS, TrialDraws, Use, cued, shelved
from attractorlab.core.learning.rule import EPOCHS
from attractorlab.core.models.hidden_layer import HIDDEN
from attractorlab.core.scene.building import build_net
from attractorlab.core.scene.scene import Scene
from attractorlab.core.settings.declaring import declared
from attractorlab.core.settings.kinds import Numbers

SIZES = Numbers("units", "Units n", "The number of units, with a curve for each.", low=2, high=20, whole=True)
_MOST_AUTOMATIC_POWER = 12


@dataclass(eq=False, kw_only=True)
class HiddenLayer(Experiment):
    """Each trial trains a hidden-layer memory on distinct random patterns, and follows all 2ⁿ states.

    Columns: ``units``, ``patterns``, the share that is ``stored``, the share of one-bit errors that is ``corrected``,
    a stored pattern's mean ``basin`` in states, the number of ``spurious`` attractors, and the share of the states
    that end ``cycling``.

    References
    ----------
    Rumelhart, Hinton and Williams (1986), Learning representations by back-propagating errors, Nature 323.

    Examples
    --------
    >>> hidden_layer(units=6, patterns=2, trials=2)["stored"].tolist()
    [1.0]
    """

    key, label = "hidden-layer", "Hidden layers"
    summary = "Can hidden layers store 2ⁿ patterns, and still correct errors? Each trial trains a net and maps it."
    across, axis = "patterns", "stored patterns P"
    logarithmic = True
    family = "units"
    measures = (
        Measure("stored", "stored share", high=1),
        Measure("corrected", "one-bit errors corrected", high=1),
        Measure("basin", "basin size, in states"),
        Measure("spurious", "spurious attractors"),
        Measure("cycling", "share of states that cycle", high=1),
    )
    together = (("share", ("stored", "corrected")),)
    failure = "a pattern is not stored, or one of its one-bit errors is not corrected"
    failed_label = "with an error"

    units: int | Sequence[int] = declared(SIZES, (6, 10))
    patterns: int | Sequence[int] | None = declared(PATTERN_COUNTS, None)
    hidden: int | Sequence[int] | None = declared(HIDDEN, None)
    epochs: int | None = declared(EPOCHS, None)
    trials: int = declared(TRIALS, 20)

    @property
    def _size(self) -> int:
        return int(self.family_values()[0])

    def automatic_points(self) -> Sequence[int]:
        return [2**power for power in range(min(self._size, _MOST_AUTOMATIC_POWER) + 1)]

    def require_sound(self) -> None:
        if (most := max(self.points())) > 2**self._size:
            raise ValueError(f"{self._size} units have only {2**self._size:,} distinct patterns, not {most:,}.")

    def _survey(self, x: int, trial: int) -> tuple[Scene, Census, Array, Array]:
        """Also each pattern's code and those of its n neighbours, and whether each of them ends at that pattern."""
        codes = TrialDraws(self.seed, x, Use.PATTERNS, trial).permutation(2**self._size)[:x, None]
        places = 1 << np.arange(self._size)
        seed = TrialDraws(self.seed, x, Use.WEIGHTS, trial).seeds()[0]
        scene = shelved(
            [np.where(codes & places, np.int8(1), np.int8(-1))],
            model="hidden-layer",
            settings={"hidden": self.hidden, "epochs": self.epochs, "seed": seed},
        )
        found, starts = census(build_net(scene)), np.hstack([codes, codes ^ places])
        returns = (found.rows_of(starts) == found.rows_of(codes)) & (found.successors[codes] == codes)
        return scene, found, starts, returns

    def scene(self, x: int, trial: int) -> Scene:
        scene, found, starts, returns = self._survey(x, trial)
        return cued(scene, found.states(starts.T[~returns.T][:1])[0])

    def measure(self, x: int, trial: int) -> Sequence[ArrayLike]:
        _, found, starts, returns = self._survey(x, trial)
        basins = found.weights[found.rows_of(starts[returns[:, 0], 0])]
        return (
            returns[:, 0].mean(),
            returns[:, 1:].mean(),
            basins.mean() if len(basins) else np.nan,
            len(found) - len(basins),
            found.weights[found.periods > 1].sum() / found.total,
            not returns.all(),
        )
