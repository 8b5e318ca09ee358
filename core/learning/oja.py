"""Oja's subspace rule (1989)."""

import numpy as np

from attractorlab.core.arrays import Floats, matrix_product
from attractorlab.core.dynamics.weights import Matrix
from attractorlab.core.learning.rule import EPOCHS, RATE, Association, Margins, TrainedRule, TrainingSet
from attractorlab.core.settings.declaring import Declared

START = 0.1


class Oja(TrainedRule):
    """ΔW = α (x − yWᵀ)ᵀ y with y = xW, from W = START × I.

    W changes only within the span of the patterns, so it is trained in a basis of that span.
    """

    key, label = "oja", "Oja"
    help = "Hebb's rule with a decay that bounds the weights. It tends to the projection onto the patterns."
    formula = "Δw_{ij} = α (x − yWᵀ)_{i} y_{j}"
    associations = frozenset({Association.AUTO})
    settings = Declared(RATE), Declared(EPOCHS)
    default_epochs = 100_000
    needs_signs = True

    def __init__(self, training_set: TrainingSet) -> None:
        super().__init__(training_set)
        patterns = training_set.inputs.astype(np.float64)
        _, strengths, directions = np.linalg.svd(patterns, full_matrices=False)
        self._basis = directions[strengths > 1e-10 * strengths[0]]
        self._patterns = patterns @ self._basis.T
        # Well under the stable limit: larger steps turn W within the span, and then it no longer returns the patterns.
        self._rate = self.values["rate"] or 0.02 / training_set.largest_square
        self.parameters = START * np.eye(len(self._basis))
        self._squares = 0.0

    def present(self, start: int, stop: int) -> None:
        from attractorlab.core.learning.kernels import oja

        self._squares += oja(self._patterns, self.parameters, self._rate, start, stop)

    def end_epoch(self) -> tuple[float, bool]:
        error, self._squares = self._squares / self.training_set.inputs.size, 0.0
        return error, error < 1e-10

    def _matrix(self) -> Floats:
        learnt = matrix_product(self._basis.T @ (self.parameters - START * np.eye(len(self._basis))), self._basis)
        return np.asarray(learnt + START * np.eye(len(learnt)))

    def weights(self) -> Matrix:
        return self.tidy(self._matrix(), 1e-12)

    def margins(self, pattern: int) -> Margins:
        x, weights = self._basis.T @ self._patterns[pattern], self._matrix()
        y = x @ weights
        return Margins(("x − yWᵀ", x - weights @ y), {"y = xW": y}, ("y = xW",), self._rate)
