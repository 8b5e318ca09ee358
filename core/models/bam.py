"""Kosko's bidirectional associative memory (1988)."""

from collections.abc import Mapping as Values
from dataclasses import KW_ONLY, dataclass
from typing import Any

from numpy.typing import ArrayLike

from attractorlab.core.arrays import Floats
from attractorlab.core.dynamics.grey import SigmoidNet
from attractorlab.core.dynamics.layers import Memories
from attractorlab.core.dynamics.log import Dynamics
from attractorlab.core.dynamics.threshold import ThresholdNet
from attractorlab.core.dynamics.units import UnitRule
from attractorlab.core.dynamics.weights import Projection
from attractorlab.core.learning.rule import Mapping
from attractorlab.core.models.two_layers import TwoLayerModel
from attractorlab.core.models.weighted import WeightedModel


@dataclass(eq=False, repr=False)
class BAM(TwoLayerModel, WeightedModel):
    """Y = f(XW) and X = f(YWᵀ) in turn, with W = Σ sᵀt in bipolar form. ``xs`` is (P, n) and ``ys`` (P, m).

    The ``sync`` schedule updates a whole layer at each step.

    >>> net = BAM([[1, 0, 1, 0, 1, 0], [1, 1, 1, 0, 0, 0]], [[1, 1, 0, 0], [1, 0, 1, 0]])
    >>> net.recall(y=[1, 1, 0, 0]).x.tolist()
    [1, 0, 1, 0, 1, 0]
    """

    key, label = "bam", "BAM"
    summary = "Two layers recall each other in turn, from a cue on either."
    mapping = Mapping.TWO_WAY

    xs: ArrayLike | None
    ys: ArrayLike | None
    _: KW_ONLY
    units: str = "threshold"
    gain: float | None = None
    tie: str = "keep"
    energy_form: str = "half"

    @classmethod
    def takes_grey(cls, values: Values[str, Any]) -> bool:
        return bool(values["units"] == "sigmoid")

    @classmethod
    def idle_settings(cls, values: Values[str, Any], *, typed_weights: bool) -> set[str]:
        return super().idle_settings(values, typed_weights=typed_weights) | {
            "tie" if cls.takes_grey(values) else "gain"
        }

    def _read_memories(self) -> Memories:
        return self._read_pairs(self.xs, self.ys)

    def _dynamics(self, projections: list[Projection], thresholds: Floats) -> Dynamics:
        factor, coding = 2.0 if self.energy_form == "full" else 1.0, self.layers[0].coding
        if self.units == "sigmoid":
            return SigmoidNet(projections, thresholds, factor, gain=self.gain or 1.0, coding=coding)
        return ThresholdNet(projections, thresholds, factor, rule=UnitRule.of(coding, self.tie))
