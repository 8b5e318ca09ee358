"""Feed-forward nets with hidden layers whose thresholded outputs are fed back."""

from collections.abc import Sequence

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.dynamics import Dynamics, Terms
from attractorlab.core.dynamics.feed_forward import FeedForwardNet
from attractorlab.core.patterns.coding import to_bipolar
from attractorlab.core.units.threshold import ThresholdUnits


class FeedbackDynamics(Dynamics):
    """The nets read their inputs in bipolar form. An output unit's threshold is minus its bias."""

    units: ThresholdUnits

    def __init__(self, paths: Sequence[FeedForwardNet], size: int, units: ThresholdUnits) -> None:
        self.paths, self.size, self.units = paths, size, units
        self.thresholds = np.zeros(size)
        for path in paths:
            self.thresholds[path.target] = -path.stack[-1][1]

    def _hidden(self, path: FeedForwardNet, states: Array) -> list[Array]:
        return path.hidden(to_bipolar(states[..., path.source], self.units.coding))

    def net_input(self, states: Array, held: Array | None = None) -> Floats:
        net = np.zeros(states.shape) if held is None else np.broadcast_to(held, states.shape).astype(np.float64)
        for path in self.paths:
            net[..., path.target] += self._hidden(path, states)[-1] @ path.stack[-1][0]
        return net

    def terms(self, state: Array, unit: int) -> Terms:
        path = next(path for path in self.paths if path.target.start <= unit < path.target.stop)
        return Terms(self._hidden(path, state)[-1], path.stack[-1][0][:, unit - path.target.start], source="hidden")
