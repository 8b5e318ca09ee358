"""Recall as the weights are cut, made noisy or clipped."""

from dataclasses import dataclass, replace

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.weights import diagonal_of
from attractorlab.core.experiments.experiment import TRIALS, Swept
from attractorlab.core.experiments.model_choice import Y_UNITS
from attractorlab.core.experiments.on_models import WARMTH
from attractorlab.core.experiments.on_weights import WeightsExperiment, typical_size
from attractorlab.core.experiments.sweeps import EACH, with_each
from attractorlab.core.experiments.trials import (
    MATRIX_UNITS,
    NOISE,
    OVERLAP,
    PATTERNS,
    RECALLED,
    TrialDraws,
    shares,
)
from attractorlab.core.settings.declaring import declared
from attractorlab.core.settings.kinds import Choice

LEVELS = shares("damage", "Damage", "The share of the weights that is cut or clipped, or of their power that is noise.")
WEIGHTS = Choice(
    "weights",
    "Weights are",
    "A cut weight is 0. A clipped one keeps its sign, and takes the mean size of all the weights.",
    options={"cut": "Cut", "noisy": "Made noisy", "clipped": "Clipped to their signs"},
)


def _clipped(weights: Floats) -> Floats:
    return np.asarray(np.sign(weights) * np.abs(weights).mean(axis=(1, 2), keepdims=True))


@dataclass(eq=False, kw_only=True)
class Damage(WeightsExperiment):
    """Each trial learns some patterns, damages the weights, and recalls one of them from a noisy cue.

    Symmetric weights stay symmetric, and a diagonal is left alone. Columns: ``weights``, ``damage``, the share that is
    ``recalled`` exactly, and the final ``overlap``.

    References
    ----------
    Sompolinsky (1986), Neural networks with nonlinear synapses and a static noise, Physical Review A 34.

    Examples
    --------
    >>> damage(patterns=2, damage=[0, 1], trials=5)["recalled"].tolist()[:2]
    [1.0, 0.0]
    """

    key, label = "damage", "Damage"
    summary = "How much harm can the weights take? Each trial damages them, and recalls from a noisy cue."
    across, axis = "damage", "damage to the weights"
    family = "weights"
    measures = (RECALLED, OVERLAP)
    together = (("overlap, or share of trials", ("recalled", "overlap")),)
    failure = "the run on the damaged weights does not settle exactly on the memory that the cue was made from"
    usual_patterns = 7

    units: Swept = declared(MATRIX_UNITS, 100)
    y_units: Swept = declared(replace(Y_UNITS, high=MATRIX_UNITS.high), None)
    patterns: Swept = declared(PATTERNS, None)
    weights: str = declared(with_each(WEIGHTS), EACH)
    damage: Swept = declared(LEVELS, None)
    noise: Swept = declared(NOISE, 0.1)
    temperature: Swept = declared(WARMTH, 0.0)
    trials: int = declared(TRIALS, 50)

    def altered(self, weights: Floats, x: float, draws: TrialDraws) -> Floats:
        damaged: Floats
        if self.weights == "noisy":
            noise = self._for_both_directions(draws.normal(*weights.shape), weights)
            damaged = np.sqrt(1 - x) * weights + np.sqrt(x) * (typical_size(weights) * noise)
        else:
            hit = self._for_both_directions(draws.uniform(*weights.shape) < x, weights)
            damaged = weights * ~hit + (0.0 if self.weights == "cut" else _clipped(weights) * hit)
        if len(self.sizes) == 1:
            diagonal_of(damaged)[:] = diagonal_of(weights)
        return damaged

    def _for_both_directions(self, chances: Array, weights: Floats) -> Array:
        """A symmetric net stays so: there w_ji takes the draw of w_ij."""
        if len(self.sizes) > 1:
            return chances
        symmetric = (weights == weights.mT).all(axis=(1, 2), keepdims=True)
        return np.where(np.tri(self.size, dtype=np.bool_) & symmetric, chances.mT, chances)

    def measure_many(self, x: float, trials: range) -> Floats:
        ends = self.ends(x, trials)
        return np.column_stack([ends.recalled, ends.overlaps, ~ends.recalled])
