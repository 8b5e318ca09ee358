"""The autoassociator with sigmoid units."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.arrays import Floats
from attractorlab.core.dynamics.grey import SigmoidNet
from attractorlab.core.dynamics.weights import Projection
from attractorlab.core.models.single_layer import GreyLayerModel


@dataclass(eq=False, repr=False, kw_only=True)
class SigmoidAutoassociator(GreyLayerModel):
    """y ← tanh(gain × (yW − θ)), or the logistic function in binary coding. Patterns and cues may be grey."""

    key, label = "sigmoid", "Sigmoid autoassociator"
    summary = "Units take grey levels. With asymmetric weights a run may never repeat."

    gain: float | None = None

    def _dynamics(self, projections: list[Projection], thresholds: Floats) -> SigmoidNet:
        # 0/1 states halve the net inputs, and the logistic function is half as steep as tanh.
        gain = self.gain or (4.0 if self.coding == "bipolar" else 16.0)
        return SigmoidNet(projections, thresholds, self._energy_factor, gain=gain, coding=self.layers[0].coding)

    def lyapunov_exponent(self, cue: ArrayLike, *, transient: int = 200, steps: int = 2000) -> float:
        """An estimate of the largest exponent, per synchronous step. Above 0, nearby runs part: that is chaos."""
        assert isinstance(self.dynamics, SigmoidNet)
        if steps < 1 or transient < 0:
            raise ValueError(f"steps must be at least 1 and transient at least 0, not {steps} and {transient}.")
        return self.dynamics.lyapunov_exponent(
            self.read_states(cue, "cue"), None, np.ones(self.size, np.bool_), transient, steps
        )
