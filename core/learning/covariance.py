"""The covariance rule, for sparse or biased patterns."""

import numpy as np

from attractorlab.core.arrays import Array, Floats, matrix_product
from attractorlab.core.dynamics.weights import Matrix, Weights
from attractorlab.core.learning.rule import Association, Margins, Rule


def _mean(patterns: Array) -> Floats:
    """That of all the values in a set, or in each set of a stack, along a last axis of length 1."""
    return np.asarray(patterns.mean(axis=(-2, -1))[..., None])


def _less_mean(patterns: Array) -> Floats:
    return np.asarray(patterns - _mean(patterns)[..., None])


class Covariance(Rule):
    """W = Σ (s − a)ᵀ(t − b), where a and b are the mean activities of all inputs and of all targets."""

    key, label = "covariance", "Covariance"
    help = "Hebb's rule on each value less the mean activity. It suits sparse or biased patterns."
    formula = "Δw_{ij} = (s_{i} − a) (t_{j} − b)"
    associations = frozenset(Association)
    conventions = frozenset({"diagonal", "scale"})

    def weights(self) -> Matrix:
        training_set = self.training_set
        inputs, targets = (
            _less_mean(side)[..., : self.seen, :] for side in (training_set.inputs, training_set.targets)
        )
        return Matrix(self.tidy(matrix_product(inputs.mT, targets), 1e-14, symmetric=True).raw, training_set.divisor)

    def margins(self, pattern: int) -> Margins:
        s, t = (side[pattern] - side.mean() for side in (self.training_set.inputs, self.training_set.targets))
        return Margins(("s − a", s), {"t − b": t}, ("t − b",), 1 / self.training_set.divisor)

    def levels(self, weights: Weights, *, backward: bool = False) -> Floats:
        """Midway between the net inputs that an on and an off target get from their own pattern."""
        training_set = self.training_set
        inputs, targets = (
            (training_set.targets, training_set.inputs) if backward else (training_set.inputs, training_set.targets)
        )
        size, variance = inputs.shape[-1], _mean(np.square(_less_mean(inputs)))
        principal = variance * size * (0.5 * training_set.binary_targets - _mean(targets))
        from_the_mean = _mean(inputs) * weights.raw_block(slice(None), slice(None)).sum(axis=-2)
        return np.asarray((from_the_mean + principal) / weights.divisor)
