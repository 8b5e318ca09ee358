"""The conjecture that a hidden-layer memory always converges and stores about 2ⁿ patterns, put to the test."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.analysis.census import Census, census
from attractorlab.core.arrays import Array
from attractorlab.core.experiments.experiment import TRIALS, Measure, Swept
from attractorlab.core.experiments.on_patterns import PatternExperiment
from attractorlab.core.experiments.trials import PATTERN_COUNTS, TrialDraws, Use, cued
from attractorlab.core.learning.rule import EPOCHS
from attractorlab.core.models.hidden_layer import HIDDEN, HiddenLayerMemory
from attractorlab.core.scene.building import build_net
from attractorlab.core.scene.scene import Scene
from attractorlab.core.settings.declaring import declared
from attractorlab.core.settings.kinds import Numbers

SIZES = Numbers("units", "Units n", "The number of units, with a curve for each.", low=2, high=20, whole=True)
_MOST_AUTOMATIC_POWER = 12


@dataclass(eq=False, kw_only=True)
class HiddenLayer(PatternExperiment):
    """Each trial trains a hidden-layer memory on some patterns, distinct if random, and follows all 2ⁿ states.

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
    cues_a_memory = False
    net_settings = ("hidden", "epochs")

    units: Swept = declared(SIZES, (6, 10))
    patterns: Swept = declared(PATTERN_COUNTS, None)
    hidden: Swept = declared(HIDDEN, None)
    epochs: Swept = declared(EPOCHS, None)
    trials: int = declared(TRIALS, 20)

    def net_fields(self) -> dict[str, Any]:
        return {"model": HiddenLayerMemory.key, "settings": {"hidden": self.hidden, "epochs": self.epochs}}

    def automatic_points(self) -> Sequence[int]:
        return [2**power for power in range(min(self.size, _MOST_AUTOMATIC_POWER) + 1)]

    def require_sound(self) -> None:
        super().require_sound()
        if self.own and (self.own.scene.model != HiddenLayerMemory.key or self.own_scene(1).grey):
            raise ValueError("This experiment needs a hidden-layer memory whose outputs are on or off.")
        if self.size > SIZES.high:
            raise ValueError(f"This experiment follows every state, so it takes {SIZES.high} units, not {self.size:,}.")
        if (most := max(self.points(), default=0)) > 2**self.size:
            raise ValueError(f"{self.size} units have only {2**self.size:,} distinct patterns, not {most:,}.")

    def trials_at(self, x: int) -> int:
        """The user's net has its own seed, so it always learns the same."""
        return 1 if self.source == "net" else self.trials

    def drawn_sides(self, count: int, trials: range) -> Sequence[Array]:
        if self.source != "random":
            return super().drawn_sides(count, trials)
        draws = (TrialDraws(self.seed, count, Use.PATTERNS, trial) for trial in trials)
        codes = np.array([each.permutation(2**self.size, count)[:, None] for each in draws])
        return [np.where(codes & (1 << np.arange(self.size)), np.int8(1), np.int8(-1))]

    def _survey(self, x: int, trial: int) -> tuple[Scene, Census, Array, Array]:
        """Also each pattern's code and those of its n neighbours, and whether each of them ends at that pattern."""
        scene, places = self.trial_scene(x, trial), 1 << np.arange(self.size)
        if self.source != "net":
            seed = TrialDraws(self.seed, x, Use.WEIGHTS, trial).seeds()[0]
            scene = replace(scene, settings={**scene.settings, "seed": seed})
        codes = np.array([[(memory.sides[0] > 0) @ places] for memory in scene.shelf])
        found, starts = census(build_net(scene)), np.hstack([codes, codes ^ places])
        returns = (found.rows_of(starts) == found.rows_of(codes)) & (found.successors[codes] == codes)
        return scene, found, starts, returns

    def scene(self, x: int, trial: int) -> Scene:
        scene, found, starts, returns = self._survey(x, trial)
        return cued(scene, found.states(starts.T[~returns.T][:1])[0])

    def measure(self, x: int, trial: int) -> Sequence[ArrayLike]:
        _, found, starts, returns = self._survey(x, trial)
        basins = found.weights[found.rows_of(np.unique(starts[returns[:, 0], 0]))]
        return (
            returns[:, 0].mean(),
            returns[:, 1:].mean(),
            basins.mean() if len(basins) else np.nan,
            len(found) - len(basins),
            found.weights[found.periods > 1].sum() / found.total,
            not returns.all(),
        )
