"""Hebb's rule (1949)."""

import numpy as np

from attractorlab.core import limits
from attractorlab.core.arrays import matrix_product
from attractorlab.core.dynamics.weights import Matrix, OuterProducts, Weights
from attractorlab.core.learning.rule import Association, Margins, Rule

_MOST_TO_COMPARE = 1024


class Hebb(Rule):
    """W = Σ sᵀt. It keeps the patterns instead of the matrix, which is built only where it is needed."""

    key, label = "hebb", "Hebb"
    help = "Adds one outer product for each memory."
    formula = "Δw_{ij} = s_{i} t_{j}"
    associations = frozenset(Association)
    conventions = frozenset({"diagonal", "scale"})
    shifts_binary_thresholds = False
    needs_matrix = False

    def weights(self) -> Weights:
        training_set = self.training_set
        inputs = training_set.inputs[..., : self.seen, :]
        targets = inputs if training_set.targets is training_set.inputs else training_set.targets[..., : self.seen, :]
        if inputs.dtype == targets.dtype == np.int8:
            return OuterProducts(inputs, targets, training_set.zero_diagonal, training_set.divisor)
        limits.require_matrix_fits(*training_set.shape, "Grey patterns need it. Use fewer units.")
        sums = matrix_product(inputs.mT.astype(np.float64), targets)
        return Matrix(self.tidy(sums, 1e-14, symmetric=True).raw, training_set.divisor)

    def margins(self, pattern: int) -> Margins:
        s, t = self.training_set.inputs[pattern], self.training_set.targets[pattern]
        return Margins(("s", s), {"t": t}, ("t",), 1 / self.training_set.divisor)

    def obstacle(self) -> str:
        training_set = self.training_set
        count, size = training_set.inputs.shape
        if count <= min(size, _MOST_TO_COMPARE) and np.count_nonzero(training_set.gram().round(12)) == count:
            cause = "The patterns are orthogonal, but the zero diagonal takes as much as a pattern's own term gives."
            return cause if training_set.zero_diagonal and count == size else self._lengths()
        return "Cross-talk from the other patterns outweighs their own terms."

    def _lengths(self) -> str:
        """Orthogonal inputs have no cross-talk, but a linear unit still multiplies each target by ‖s‖²."""
        training_set = self.training_set
        factors = training_set.gram().diagonal() / training_set.divisor
        if training_set.linear_outputs and not np.allclose(factors, 1, rtol=1e-7):
            return "The inputs are orthogonal, but each target comes back multiplied by its input's squared length."
        return ""
