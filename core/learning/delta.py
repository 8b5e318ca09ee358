"""The delta rule of Widrow and Hoff (1960)."""

import numpy as np

from attractorlab.core.arrays import Floats, matrix_product
from attractorlab.core.learning.linear import LinearRule
from attractorlab.core.learning.rule import EPOCHS, RATE, Margins, TrainedRule, TrainingSet
from attractorlab.core.progress import abandonable
from attractorlab.core.settings.declaring import Declared


class Delta(LinearRule, TrainedRule):
    """Δw_ij = α (t_j − y_j) x_i with linear y, one pattern at a time.

    W stays a sum of the inputs, W = SᵀA, so only A is trained. Presenting a range of patterns in turn is then one
    triangular solve, whose inverse is worked out once.
    """

    key, label = "delta", "Delta"
    help = "Corrects the weights by each pattern's error, until it reaches the pseudo-inverse."
    formula = "Δw_{ij} = α x_{i} (t_{j} − y_{j})"
    settings = Declared(RATE), Declared(EPOCHS)
    default_epochs = 100_000
    divisible = False
    noise = 1e-8

    def __init__(self, training_set: TrainingSet) -> None:
        super().__init__(training_set)
        self._gram = training_set.gram()
        self._rate, identity = self.values["rate"] or 1 / training_set.largest_square, np.eye(len(self._gram))
        self._solver = np.tril(abandonable(lambda: np.linalg.inv(np.tril(self._gram, -1) + identity / self._rate)))
        # With fewer patterns than outputs, it is cheaper to train in a basis of the targets.
        targets = training_set.targets.astype(np.float64)
        self._error_unit = max(float(targets.size), float(np.vdot(targets, targets)))
        self._basis: Floats | None
        self._basis, triangle = np.linalg.qr(targets.T) if len(targets) < targets.shape[1] else (None, targets.T)
        self._wanted = np.ascontiguousarray(triangle.T)
        self._residual = self._wanted
        self.parameters = np.zeros(self._wanted.shape)

    def present(self, start: int, stop: int) -> None:
        rows = slice(start, stop)
        self.parameters[rows] += self._solver[rows, rows] @ self._residual[rows]
        self._residual = self._wanted - self._gram @ self.parameters

    def end_epoch(self) -> tuple[float, bool]:
        error = float(np.vdot(self._residual, self._residual)) / self._error_unit
        if error < 1e-21:  # the last of the error, which would otherwise decide ties, is solved away
            self.parameters += np.linalg.lstsq(self._gram, self._residual, rcond=1e-12)[0]
        return error, error < 1e-21

    def solution(self) -> Floats:
        sums = self.parameters if self._basis is None else self.parameters @ self._basis.T
        return matrix_product(self.training_set.inputs.T, sums)

    def margins(self, pattern: int) -> Margins:
        x, t = self.training_set.inputs[pattern], self.training_set.targets[pattern]
        y = x @ self.solution()
        return Margins(("x", x), {"t": t, "y = xW": y, "t − y": t - y}, ("t − y",), self._rate)

    def divergence(self) -> str:
        limit = 2 / self.training_set.largest_square
        return f"The delta rule needs a rate under 2/‖x‖² = {limit:.3g}. {super().divergence()}"
