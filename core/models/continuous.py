"""Hopfield's net in continuous time (1984)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from attractorlab.core.arrays import Floats
from attractorlab.core.dynamics.continuous import ContinuousDynamics
from attractorlab.core.dynamics.weights import Projection
from attractorlab.core.models.single_layer import SingleLayerModel
from attractorlab.core.settings.catalogue import GAIN, SCALE
from attractorlab.core.settings.declaring import declared
from attractorlab.core.settings.kinds import Choice, Number
from attractorlab.core.units.grey import ContinuousUnits

ACTIVATION = Choice(
    "activation",
    "Sigmoid",
    "tanh(gain × u), or Hopfield's (2/π) atan(π × gain × u / 2).",
    rare=True,
    options={"tanh": "tanh", "arctan": "Arctangent"},
)
TIME_STEP = Number(
    "time_step", "Time a step", "How much time one step covers, in units of τ.", rare=True, low=1e-6, high=10
)


@dataclass(eq=False, repr=False, kw_only=True)
class ContinuousHopfield(SingleLayerModel):
    """Hopfield's net in continuous time, with grey levels that flow downhill.

    τ du/dt = −u + vW + x − θ, with v = g(gain × u). States are v, and a step lasts ``time_step``.

    Parameters
    ----------
    patterns : array_like, shape (P, n)
        The memories, in ±1, in 0/1, or with grey levels between.

    References
    ----------
    Hopfield (1984), Neurons with graded response have collective computational properties like those of two-state
    neurons, PNAS 81.

    Examples
    --------
    >>> net = ContinuousHopfield.from_weights([[0, 1], [1, 0]], gain=1.4, activation="arctan")
    >>> net.recall([0.9, -0.2]).final.round(4).tolist()
    [0.5729, 0.5729]
    """

    key, label = "continuous", "Continuous Hopfield"
    summary = "Grey levels flow downhill in continuous time. A net of two units has a phase plane."
    schedules = ("sync",)

    gain: float | None = declared(GAIN, None)
    activation: str = declared(ACTIVATION, "tanh")
    time_step: float = declared(TIME_STEP, 0.1)
    scale: str = declared(SCALE, "1/n")

    @classmethod
    def unit_rule(cls, values: Mapping[str, Any]) -> ContinuousUnits:
        gain = values["gain"] or (8.0 if values["coding"] == "binary" else 4.0)  # 0/1 states halve the net inputs
        return ContinuousUnits(values["coding"], gain, values["activation"] == "arctan")

    def _dynamics(self, projections: list[Projection], thresholds: Floats) -> ContinuousDynamics:
        return ContinuousDynamics(
            projections, thresholds, self.unit_rule(self.values), self._energy_factor, self.time_step
        )
