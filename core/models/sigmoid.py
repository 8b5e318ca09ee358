"""The autoassociator with sigmoid units."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.dynamics.chaos import lyapunov_exponent
from attractorlab.core.models.single_layer import SingleLayerModel
from attractorlab.core.settings.catalogue import GAIN, SCALE
from attractorlab.core.settings.declaring import declared
from attractorlab.core.units.grey import SigmoidUnits
from attractorlab.core.units.unit_rule import UnitRule


@dataclass(eq=False, repr=False, kw_only=True)
class SigmoidAutoassociator(SingleLayerModel):
    """An autoassociator whose units take grey levels. With asymmetric weights it may be chaotic.

    y ← tanh(gain × (yW − θ)), or the logistic function in binary coding.

    Parameters
    ----------
    patterns : array_like, shape (P, n)
        The memories, in ±1, in 0/1, or with grey levels between.

    References
    ----------
    Marcus and Westervelt (1989), Dynamics of iterated-map neural networks, Physical Review A 40.

    Examples
    --------
    >>> SigmoidAutoassociator([[1, 1, -1, -1]]).recall([0.5, 0, 0, 0]).final.round(2).tolist()
    [0.99, 0.99, -0.99, -0.99]
    """

    key, label = "sigmoid", "Sigmoid autoassociator"
    summary = "Units take grey levels. With asymmetric weights a run may never repeat."

    public = ("lyapunov_exponent",)

    gain: float | None = declared(GAIN, None)
    scale: str = declared(SCALE, "1/n")

    @classmethod
    def unit_rule(cls, values: Mapping[str, Any]) -> UnitRule:
        # 0/1 states halve the net inputs, and the logistic function is half as steep as tanh.
        return SigmoidUnits(values["coding"], values["gain"] or (16.0 if values["coding"] == "binary" else 4.0))

    def lyapunov_exponent(self, cue: ArrayLike, *, transient: int = 200, steps: int = 2000) -> float:
        """An estimate of the largest exponent, per synchronous step. Above 0, nearby runs part: that is chaos."""
        if steps < 1 or transient < 0:
            raise ValueError(f"steps must be at least 1 and transient at least 0, not {steps} and {transient}.")
        return lyapunov_exponent(
            self.dynamics, self.read_states(cue, "cue"), None, np.ones(self.size, np.bool_), transient, steps
        )
