"""Hebb's rule (1949)."""

import numpy as np

from attractorlab.core import limits
from attractorlab.core.dynamics.weights import Matrix, OuterProducts, Weights
from attractorlab.core.learning.rule import Mapping, Rule


class Hebb(Rule):
    """W = Σ sᵀt. It keeps the patterns instead of the matrix, which is built only where it is needed."""

    key, label = "hebb", "Hebb"
    help = "Adds one outer product for each memory."
    mappings = frozenset(Mapping)
    uses = frozenset({"diagonal", "scale"})
    shifts_binary_thresholds = False
    needs_matrix = False

    def weights(self) -> Weights:
        lesson = self.lesson
        inputs = lesson.inputs[: self.seen]
        targets = inputs if lesson.targets is lesson.inputs else lesson.targets[: self.seen]
        if inputs.dtype == targets.dtype == np.int8:
            return OuterProducts(inputs, targets, lesson.zero_diagonal, lesson.divisor)
        limits.require_matrix_fits(inputs.shape[1], targets.shape[1], "Grey patterns need it. Use fewer units.")
        return Matrix(self.tidy(inputs.T.astype(np.float64) @ targets, 1e-14).raw, lesson.divisor)

    def obstacle(self) -> str:
        return "Cross-talk from the other patterns outweighs their own terms."
