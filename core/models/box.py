"""Anderson's brain-state-in-a-box (1977)."""

from dataclasses import dataclass

from attractorlab.core.arrays import Floats
from attractorlab.core.dynamics.grey import BoxNet
from attractorlab.core.dynamics.weights import Projection
from attractorlab.core.models.single_layer import GreyLayerModel


@dataclass(eq=False, repr=False, kw_only=True)
class BrainStateInABox(GreyLayerModel):
    """y ← clip(y + η yW) to [−1, 1].

    >>> BrainStateInABox([[1, -1]]).recall([0.3, 0.1]).final.tolist()
    [1.0, -1.0]
    """

    key, label = "box", "Brain-state-in-a-box"
    summary = "Feedback drives the state outwards until it reaches a corner of the box."

    eta: float = 0.2
    diagonal: str = "keep"

    def _dynamics(self, projections: list[Projection], thresholds: Floats) -> BoxNet:
        return BoxNet(projections, thresholds, self._energy_factor, coding=self.layers[0].coding, eta=self.eta)
