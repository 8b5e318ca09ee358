"""Kosko's bidirectional associative memory (1988)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike

from attractorlab.core.learning.rule import Association
from attractorlab.core.models.two_layers import TwoLayerModel
from attractorlab.core.models.weighted import WeightedModel
from attractorlab.core.runs.memories import Memories
from attractorlab.core.settings.catalogue import ENERGY_FORM, GAIN, TIE
from attractorlab.core.settings.declaring import declared
from attractorlab.core.settings.kinds import Choice
from attractorlab.core.units.grey import SigmoidUnits
from attractorlab.core.units.threshold import ThresholdUnits
from attractorlab.core.units.unit_rule import UnitRule

UNITS = Choice(
    "units",
    "Units",
    "Threshold units are on or off. Sigmoid units take grey levels.",
    options={"threshold": "Threshold", "sigmoid": "Sigmoid"},
)


@dataclass(eq=False, repr=False)
class BAM(TwoLayerModel, WeightedModel):
    """The bidirectional associative memory: two layers recall each other, from a cue on either.

    Y = f(XW) and X = f(YWᵀ) in turn, with W = Σ sᵀt in bipolar form, and E = −XWYᵀ.
    The ``sync`` schedule updates a whole layer at each step.

    Parameters
    ----------
    xs : array_like, shape (P, n)
    ys : array_like, shape (P, m)
        The two sides of each pair, in ±1 or 0/1.

    References
    ----------
    Kosko (1988), Bidirectional associative memories, IEEE Transactions on Systems, Man, and Cybernetics 18.

    Examples
    --------
    >>> net = BAM([[1, 0, 1, 0, 1, 0], [1, 1, 1, 0, 0, 0]], [[1, 1, 0, 0], [1, 0, 1, 0]])
    >>> net.recall(y=[1, 1, 0, 0]).x.tolist()
    [1, 0, 1, 0, 1, 0]
    """

    key, label = "bam", "BAM"
    summary = "Two layers recall each other in turn, from a cue on either."
    association = Association.TWO_WAY

    xs: ArrayLike | None
    ys: ArrayLike | None
    units: str = declared(UNITS, "threshold")
    gain: float | None = declared(GAIN, None)
    tie: str = declared(TIE, "keep")
    energy_form: str = declared(ENERGY_FORM, "half")

    @classmethod
    def unit_rule(cls, values: Mapping[str, Any]) -> UnitRule:
        if values["units"] == "sigmoid":
            return SigmoidUnits(values["coding"], values["gain"] or 1.0)
        return ThresholdUnits(values["coding"], values["tie"])

    @classmethod
    def idle_settings(cls, values: Mapping[str, Any], *, typed_weights: bool) -> set[str]:
        return super().idle_settings(values, typed_weights=typed_weights) | {
            "tie" if values["units"] == "sigmoid" else "gain"
        }

    def _read_memories(self) -> Memories:
        return self._read_pairs(self.xs, self.ys)
