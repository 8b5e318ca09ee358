"""The Willshaw net (1969): clipped Hebb weights, and a threshold that follows the number of active units."""

import math
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.weighted import WeightedDynamics
from attractorlab.core.dynamics.weights import Matrix, Projection
from attractorlab.core.learning.rule import Association, Rule, TrainingSet
from attractorlab.core.learning.training import Training
from attractorlab.core.models.model import Model
from attractorlab.core.runs.memories import Memories
from attractorlab.core.settings.catalogue import CODING, MAX_STEPS, ONE_PASS
from attractorlab.core.settings.declaring import declared
from attractorlab.core.settings.kinds import Number
from attractorlab.core.units.unit_rule import Explanation, UnitRule, Update

STRICTNESS = Number(
    "strictness",
    "Strictness",
    "The share of the active units that must be joined to a unit for it to turn on.",
    low=0.01,
    high=1,
)


@dataclass(frozen=True)
class CountingUnits(UnitRule):
    """A unit is on if its net input reaches θ = strictness × the number of active units, rounded up, and at least 1."""

    strictness: float

    has_energy = False

    def thresholds(self, fixed: Floats, states: Array) -> Floats:
        active = states.sum(axis=-1, keepdims=True, dtype=np.float64)
        return np.asarray(np.maximum(1, np.ceil(self.strictness * active - 1e-9)))  # in floats, 0.07 × 100 is over 7

    def update(self, net: Floats, thresholds: Floats, old: Array) -> Array:
        return (net >= thresholds).astype(np.int8)

    def explain(self, update: Update) -> Explanation:
        active = int(update.state.sum())
        source = ("⌈", self.strictness, "×", active, "active", "⌉") if active else ("its least value",)
        comparison = (update.net, "≥" if update.new else "<", "θ")
        outcome = f"so it {self.change_in_words(update.old, update.new)}"
        return Explanation((("θ", "=", *source, "=", update.threshold), comparison), outcome)


class ClippedHebb(Rule):
    key, label = "clipped-hebb", "Clipped Hebb"
    help = "A weight is 1 if its two units are on together in any memory, and otherwise 0."
    formula = "w_{ij} ← max(w_{ij}, s_{i} s_{j})"

    def weights(self) -> Matrix:
        patterns = self.training_set.inputs[: self.seen].astype(np.float32)
        return Matrix((patterns.T @ patterns > 0).astype(np.int8))

    def obstacle(self) -> str:
        return f"{self.weights().raw.mean():.0%} of the weights are 1. The rule needs few units on in each pattern."


@dataclass(eq=False, repr=False)
class Willshaw(Model):
    """A memory for sparse 0/1 patterns, with weights of 0 and 1.

    w_ij = min(1, Σ s_i s_j), and unit j turns on if Σ y_i w_ij ≥ strictness × Σ y_i. A part of a pattern brings the
    rest back in one step. It is at its best with about log₂ n units on in each pattern.

    Parameters
    ----------
    patterns : array_like, shape (P, n)
        The memories, in 0/1.

    References
    ----------
    Willshaw, Buneman and Longuet-Higgins (1969), Non-holographic associative memory, Nature 222.

    Examples
    --------
    >>> Willshaw([[1, 1, 1, 0, 0, 0], [0, 0, 1, 1, 1, 0]]).recall([1, 1, 0, 0, 0, 0]).verdict
    fixed point: stored pattern 1
    """

    key, label = "willshaw", "Willshaw"
    summary = "Weights of 0 and 1 hold many sparse patterns. The threshold follows the number of active units."
    run_settings = (ONE_PASS, MAX_STEPS)

    patterns: ArrayLike
    _: KW_ONLY
    strictness: float = declared(STRICTNESS, 1.0)
    coding: str | None = declared(CODING.only(["binary"]), "binary")

    @classmethod
    def unit_rule(cls, values: Mapping[str, Any]) -> UnitRule:
        return CountingUnits("binary", values["strictness"])

    @classmethod
    def usual_activity(cls, size: int) -> float:
        return math.log2(size) / size

    def _read_memories(self) -> Memories:
        return self._read_layer(self.patterns)

    def _begin_training(self) -> Training:
        return Training(ClippedHebb(TrainingSet(self.memories.states, self.memories.states, Association.AUTO)))

    def _wire(self) -> None:
        assert self.training is not None
        span, self.blocks = self.layers[0].span, {"W": self.training.rule.weights()}
        links = [Projection(self.blocks["W"], span, span)]
        self.dynamics = WeightedDynamics(links, np.zeros(self.size), self.unit_rule(self.values))
