"""Hopfield's net in continuous time (1984)."""

from dataclasses import dataclass

from attractorlab.core.arrays import Floats
from attractorlab.core.dynamics.continuous import ContinuousNet
from attractorlab.core.dynamics.weights import Projection
from attractorlab.core.models.single_layer import GreyLayerModel


@dataclass(eq=False, repr=False, kw_only=True)
class ContinuousHopfield(GreyLayerModel):
    """τ du/dt = −u + vW + x − θ with v = g(gain × u), integrated by SciPy. States are v, and a step is ``time_step``.

    >>> net = ContinuousHopfield.from_weights([[0, 1], [1, 0]], gain=1.4, activation="arctan")
    >>> net.recall([0.9, -0.2]).final.round(4).tolist()
    [0.5729, 0.5729]
    """

    key, label = "continuous", "Continuous Hopfield"
    summary = "Grey levels flow downhill in continuous time. A net of two units has a phase plane."
    schedules = ("sync",)

    gain: float | None = None
    activation: str = "tanh"
    time_step: float = 0.1

    def _dynamics(self, projections: list[Projection], thresholds: Floats) -> ContinuousNet:
        return ContinuousNet(
            projections,
            thresholds,
            self._energy_factor,
            coding=self.layers[0].coding,
            gain=self.gain or (4.0 if self.coding == "bipolar" else 8.0),  # 0/1 states halve the net inputs
            arctan=self.activation == "arctan",
            time_step=self.time_step,
        )
