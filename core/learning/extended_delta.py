"""The delta rule through a differentiable activation."""

import numpy as np

from attractorlab.core.arrays import matrix_product
from attractorlab.core.dynamics.weights import Matrix
from attractorlab.core.learning.rule import EPOCHS, MARGIN, RATE, Margins, TrainedRule, TrainingSet
from attractorlab.core.settings.declaring import Declared


class ExtendedDelta(TrainedRule):
    """Δw_ij = α (t_j − y_j) x_i f′(net_j), with f = tanh. As in the delta rule W = SᵀA, and A is trained.

    A zero diagonal is held at zero throughout, so that what is learnt is what recalls.
    """

    key, label = "extended-delta", "Extended delta"
    help = "The delta rule through tanh units. It makes no use of symmetry."
    formula = "Δw_{ij} = α x_{i} (t_{j} − y_{j}) f′(net_{j})"
    settings = Declared(RATE), Declared(EPOCHS), Declared(MARGIN)
    needs_signs = True

    def __init__(self, training_set: TrainingSet) -> None:
        super().__init__(training_set)
        self._gram, self._targets = training_set.gram(), training_set.targets.astype(np.float64)
        self._own_inputs = (
            training_set.inputs.astype(np.float64) if training_set.zero_diagonal else np.zeros(self._targets.shape)
        )
        self._rate = self.values["rate"] or 1 / training_set.largest_square
        # The last row is the diagonal of SᵀA, which the net inputs leave out.
        self.parameters = np.zeros((len(self._targets) + 1, self._targets.shape[1]))
        self._squares = 0.0

    def present(self, start: int, stop: int) -> None:
        from attractorlab.core.learning.kernels import extended_delta

        self._squares += extended_delta(
            self._gram, self._own_inputs, self._targets, self.parameters, self._rate, start, stop
        )

    def end_epoch(self) -> tuple[float, bool]:
        error, self._squares = self._squares / self._targets.size, 0.0
        nets = self._gram @ self.parameters[:-1] - self._own_inputs * self.parameters[-1]
        least = (nets * self._targets).min()
        # So far on the wrong side f′ is 0, and the rule can never come back.
        return (np.inf if least < -20 else error), bool(least > self.margin)

    def weights(self) -> Matrix:
        return self.tidy(matrix_product(self.training_set.inputs.T, self.parameters[:-1]), 1e-14)

    def margins(self, pattern: int) -> Margins:
        x, t = self.training_set.inputs[pattern], self.training_set.targets[pattern]
        y = np.tanh(x @ self.weights().matrix)
        return Margins(("x", x), {"t": t, "y": y, "t − y": t - y, "f′": 1 - y**2}, ("t − y", "f′"), self._rate)

    def obstacle(self) -> str:
        return "A unit far on the wrong side has f′ ≈ 0 and stops learning. The perceptron rule has no such flat spot."
