"""The one-pass heteroassociator."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike

from attractorlab.core.arrays import Array
from attractorlab.core.dynamics.layers import Layer
from attractorlab.core.learning.rule import Association
from attractorlab.core.models.two_layers import TwoLayerModel
from attractorlab.core.models.weighted import WeightedModel
from attractorlab.core.runs.memories import Memories
from attractorlab.core.settings.catalogue import TIE
from attractorlab.core.settings.declaring import declared
from attractorlab.core.units.threshold import ThresholdUnits
from attractorlab.core.units.unit_rule import UnitRule


@dataclass(eq=False, repr=False)
class Heteroassociator(TwoLayerModel, WeightedModel):
    """A net that takes an input to an output in one pass.

    y = f(xW), with W = Σ sᵀt over the pairs as they are coded.

    Parameters
    ----------
    inputs : array_like, shape (P, n)
    targets : array_like, shape (P, m)
        The two sides of each pair, in ±1 or 0/1.

    References
    ----------
    Kohonen (1972), Correlation matrix memories, IEEE Transactions on Computers 21.

    Examples
    --------
    >>> Heteroassociator([[1, 0, 0, 0], [0, 0, 0, 1]], [[1, 0], [0, 1]]).recall([1, 1, 0, 0]).final.tolist()
    [1, 0]
    """

    key, label = "heteroassociator", "Heteroassociator"
    summary = "One pass takes an input to an output."
    layer_names = ("Input", "Output")
    schedules = ("sync", "sequential", "manual")
    run_settings = ()
    association = Association.ONE_WAY
    learns_as_coded = one_way = True

    inputs: ArrayLike | None
    targets: ArrayLike | None
    tie: str = declared(TIE, "zero")

    @classmethod
    def takes_temperature(cls, values: Mapping[str, Any]) -> bool:
        return False

    def _read_memories(self) -> Memories:
        return self._read_pairs(self.inputs, self.targets)

    @classmethod
    def unit_rule(cls, values: Mapping[str, Any]) -> UnitRule:
        return ThresholdUnits(values["coding"], values["tie"])

    def _joined(self, x: ArrayLike | None, y: ArrayLike | None, *, many: bool = False) -> tuple[Array, Layer | None]:
        if y is not None:
            raise ValueError("A heteroassociator takes a cue on its input only. A BAM recalls in both directions.")
        return super()._joined(x, y, many=many)
