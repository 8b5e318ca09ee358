"""The covariance rule, for sparse or biased patterns."""

import numpy as np

from attractorlab.core.arrays import Floats
from attractorlab.core.dynamics.weights import Matrix, Weights
from attractorlab.core.learning.rule import Mapping, Rule


class Covariance(Rule):
    """W = Σ (s − a)ᵀ(t − b), where a and b are the mean activities of all inputs and of all targets."""

    key, label = "covariance", "Covariance"
    help = "Hebb's rule on each value less the mean activity. It suits sparse or biased patterns."
    mappings = frozenset(Mapping)
    uses = frozenset({"diagonal", "scale"})

    def weights(self) -> Matrix:
        lesson = self.lesson
        inputs, targets = ((side - side.mean())[: self.seen] for side in (lesson.inputs, lesson.targets))
        return Matrix(self.tidy(inputs.T @ targets, 1e-14).raw, lesson.divisor)

    def levels(self, weights: Weights, *, backward: bool = False) -> Floats:
        """Midway between the net inputs that an on and an off target get from their own pattern."""
        lesson = self.lesson
        inputs, targets = (lesson.targets, lesson.inputs) if backward else (lesson.inputs, lesson.targets)
        principal = inputs.var() * inputs.shape[1] * (0.5 * lesson.binary_targets - targets.mean())
        levels: Floats = (weights.raw_sums(np.full(inputs.shape[1], inputs.mean())) + principal) / weights.divisor
        return levels
