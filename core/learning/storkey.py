"""Storkey's incremental rule (1997)."""

import numpy as np

from attractorlab.core.arrays import matrix_product
from attractorlab.core.dynamics.weights import Matrix, diagonal_of
from attractorlab.core.learning.rule import Association, Margins, Rule, TrainingSet


class Storkey(Rule):
    """Δw_ij = (s_i s_j − s_i h_ji − h_ij s_j) / n, where h_ij = Σ w_ik s_k over k ≠ i, j.

    Off the diagonal that is W ← (1 + 2/n) W + uᵀs + sᵀu, with u = (s/2 − sW) / n. Keeping each pattern's u makes a
    step cost P·n instead of n².
    """

    key, label = "storkey", "Storkey"
    help = "Hebb's rule less the cross-talk that each new pattern meets. It holds more, and still learns in one shot."
    formula = "Δw_{ij} = (s_{i} s_{j} − s_{i} h_{ji} − h_{ij} s_{j}) / n"
    associations = frozenset({Association.AUTO})
    conventions = frozenset()
    needs_signs = True

    def __init__(self, training_set: TrainingSet) -> None:
        super().__init__(training_set)
        self._patterns = training_set.inputs.astype(np.float64)
        self._partners = np.zeros(self._patterns.shape)
        self._diagonal = np.zeros(self._patterns[..., :1, :].shape)

    def present(self, start: int, stop: int) -> None:
        size = self.training_set.shape[0]
        for index in range(start, stop):
            earlier, partners = self._patterns[..., :index, :], self._partners[..., :index, :]
            pattern, partner = self._patterns[..., index, None, :], self._partners[..., index, None, :]
            net = pattern @ earlier.mT @ partners + pattern @ partners.mT @ earlier - self._diagonal * pattern
            partners *= 1 + 2 / size
            partner[:] = (pattern / 2 - net) / size
            self._diagonal = (1 + 2 / size) * self._diagonal + 2 * partner * pattern

    def weights(self) -> Matrix:
        lopsided = matrix_product(2 * self._partners.mT, self._patterns)  # whose symmetric part is uᵀs + sᵀu
        diagonal_of(lopsided)[:] = 0
        return self.tidy(lopsided, 1e-14, symmetric=True)

    def margins(self, pattern: int) -> Margins:
        s = self._patterns[pattern]
        return Margins(("s", s), {"s": s, "h ≈ sW": s @ self.weights().matrix})
