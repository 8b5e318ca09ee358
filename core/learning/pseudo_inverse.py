"""The pseudo-inverse, or projection, rule."""

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.learning.linear import LinearRule


class PseudoInverse(LinearRule):
    """W = S⁺T."""

    key, label = "pseudo-inverse", "Pseudo-inverse"
    help = "Solves for the weights at once. It holds correlated patterns that Hebb's rule cannot."
    formula = "W = S⁺T"
    _solved: tuple[int, Array] | None = None

    def solution(self) -> Floats:
        if self._solved is None or self._solved[0] != self.seen:
            inputs = self.training_set.inputs[: self.seen].astype(np.float64)
            self._solved = self.seen, np.linalg.pinv(inputs, rtol=1e-10)
        return self._solved[1] @ self.training_set.targets[: self.seen]
