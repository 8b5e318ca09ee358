"""The pseudo-inverse, or projection, rule."""

from contextlib import suppress
from functools import partial

import numpy as np
from numpy.linalg import matrix_norm

from attractorlab.core.arrays import Array, Floats, matrix_product
from attractorlab.core.dynamics.weights import Matrix
from attractorlab.core.learning.linear import LinearRule
from attractorlab.core.progress import abandonable

_QUICK = 2**15
"""Patterns × units."""
_WORTH_THE_NORMAL_EQUATIONS = 2**10
_LARGE_RANK = 64
_MOST_CONDITION, _MOST_CONDITION_AT_SMALL_RANK = 2000, 20
"""Up to these, rounding stays far under the noise that the rule clears. A small rank also gives many exact ties."""


def _pseudo_inverse(rows: Floats) -> Floats:
    """By the normal equations where they are safe, which is many times quicker than the singular values."""
    if rows.size >= _WORTH_THE_NORMAL_EQUATIONS:
        wide = rows if rows.shape[-2] <= rows.shape[-1] else rows.mT
        gram = wide @ wide.mT
        most = _MOST_CONDITION if gram.shape[-1] >= _LARGE_RANK else _MOST_CONDITION_AT_SMALL_RANK
        with suppress(np.linalg.LinAlgError):
            inverse = np.linalg.inv(gram)
            if np.max(matrix_norm(gram, ord=1) * matrix_norm(inverse, ord=1)) < most:
                return np.asarray((inverse @ wide).mT if wide is rows else inverse @ wide)
    return np.asarray(np.linalg.pinv(rows, rtol=1e-10))


class PseudoInverse(LinearRule):
    """W = S⁺T."""

    key, label = "pseudo-inverse", "Pseudo-inverse"
    help = "Solves for the weights at once. It holds correlated patterns that Hebb's rule cannot."
    formula = "W = S⁺T"
    _solved: tuple[int, Array] | None = None

    def solution(self) -> Floats:
        if self._solved is None or self._solved[0] != self.seen:
            inputs = self.training_set.inputs[..., : self.seen, :].astype(np.float64)
            inverse = partial(_pseudo_inverse, inputs)
            self._solved = self.seen, abandonable(inverse) if inputs.size > _QUICK else inverse()
        return matrix_product(self._solved[1], self.training_set.targets[..., : self.seen, :])

    def weights(self) -> Matrix:
        return self.tidy(self.solution(), self.noise, symmetric=True)
