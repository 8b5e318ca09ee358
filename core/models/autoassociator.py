"""The autoassociator of the lecture."""

from dataclasses import dataclass

from attractorlab.core.models.single_layer import ThresholdLayerModel
from attractorlab.core.settings.catalogue import TIE
from attractorlab.core.settings.declaring import declared


@dataclass(eq=False, repr=False, kw_only=True)
class Autoassociator(ThresholdLayerModel):
    """A net whose units all update at once, for one pass or with the output fed back until a state repeats.

    y = f(xW), with W = Σ sᵀs over the patterns as they are coded.

    Parameters
    ----------
    patterns : array_like, shape (P, n)
        The memories, in ±1 or 0/1. A stack of grids is read row by row.

    References
    ----------
    Fausett (1994), Fundamentals of Neural Networks, chapter 3.

    Examples
    --------
    >>> Autoassociator([[1, 1, 1, -1]]).recall([0, 0, 1, -1], one_pass=True).verdict
    output: stored pattern 1
    """

    key, label = "autoassociator", "Autoassociator"
    summary = "All units update at once, for one pass or with the output fed back."
    learns_as_coded = True

    tie: str = declared(TIE, "zero")
