"""The one-pass heteroassociator."""

from collections.abc import Mapping as Values
from dataclasses import KW_ONLY, dataclass
from typing import Any

from numpy.typing import ArrayLike

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.layers import Layer, Memories
from attractorlab.core.dynamics.threshold import ThresholdNet
from attractorlab.core.dynamics.units import UnitRule
from attractorlab.core.dynamics.weights import Projection
from attractorlab.core.learning.rule import Mapping
from attractorlab.core.models.two_layers import TwoLayerModel
from attractorlab.core.models.weighted import WeightedModel


@dataclass(eq=False, repr=False)
class Heteroassociator(TwoLayerModel, WeightedModel):
    """y = f(xW), with W = Σ sᵀt over the pairs as they are coded. ``inputs`` is (P, n) and ``targets`` (P, m).

    >>> Heteroassociator([[1, 0, 0, 0], [0, 0, 0, 1]], [[1, 0], [0, 1]]).recall([1, 1, 0, 0]).final.tolist()
    [1, 0]
    """

    key, label = "heteroassociator", "Heteroassociator"
    summary = "One pass takes an input to an output."
    layer_names = ("Input", "Output")
    schedules = ("sync", "sequential", "manual")
    run_settings = ()
    mapping = Mapping.ONE_WAY
    learns_as_coded = one_way = True

    inputs: ArrayLike | None
    targets: ArrayLike | None
    _: KW_ONLY
    tie: str = "zero"

    @classmethod
    def takes_heat(cls, values: Values[str, Any]) -> bool:
        return False

    def _read_memories(self) -> Memories:
        return self._read_pairs(self.inputs, self.targets)

    def _dynamics(self, projections: list[Projection], thresholds: Floats) -> ThresholdNet:
        return ThresholdNet(projections, thresholds, rule=UnitRule.of(self.layers[1].coding, self.tie))

    def _joined(self, x: ArrayLike | None, y: ArrayLike | None, *, many: bool = False) -> tuple[Array, Layer | None]:
        if y is not None:
            raise ValueError("A heteroassociator takes a cue on its input only. A BAM recalls in both directions.")
        return super()._joined(x, y, many=many)
