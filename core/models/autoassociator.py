"""The autoassociator of the lecture."""

from dataclasses import dataclass

from attractorlab.core.models.single_layer import ThresholdLayerModel
from attractorlab.core.settings.catalogue import TIE
from attractorlab.core.settings.declaring import declared


@dataclass(eq=False, repr=False, kw_only=True)
class Autoassociator(ThresholdLayerModel):
    """y = f(xW), with W = Σ sᵀs over the patterns as they are coded, fed back until a state repeats.

    >>> Autoassociator([[1, 1, 1, -1]]).recall([0, 0, 1, -1], one_pass=True).verdict
    output: stored pattern 1
    """

    key, label = "autoassociator", "Autoassociator"
    summary = "All units update at once, for one pass or with the output fed back."
    learns_as_coded = True

    tie: str = declared(TIE, "zero")
