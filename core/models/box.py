"""Anderson's brain-state-in-a-box (1977)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from attractorlab.core.models.single_layer import SingleLayerModel
from attractorlab.core.settings.catalogue import DIAGONAL, SCALE
from attractorlab.core.settings.declaring import declared
from attractorlab.core.settings.kinds import Number
from attractorlab.core.units.grey import BoxUnits
from attractorlab.core.units.unit_rule import UnitRule

ETA = Number("eta", "Feedback η", "The share of the net input that each step adds to the state.", low=1e-6, high=1000)


@dataclass(eq=False, repr=False, kw_only=True)
class BrainStateInABox(SingleLayerModel):
    """A linear net whose feedback drives the state outwards, to a corner of a box.

    y ← clip(y + η yW) to [−1, 1].

    Parameters
    ----------
    patterns : array_like, shape (P, n)
        The memories, in ±1, in 0/1, or with grey levels between.

    References
    ----------
    Anderson, Silverstein, Ritz and Jones (1977), Distinctive features, categorical perception, and probability
    learning, Psychological Review 84.

    Examples
    --------
    >>> BrainStateInABox([[1, -1]]).recall([0.3, 0.1]).final.tolist()
    [1.0, -1.0]
    """

    key, label = "box", "Brain-state-in-a-box"
    summary = "Feedback drives the state outwards until it reaches a corner of the box."

    eta: float = declared(ETA, 0.2)
    diagonal: str = declared(DIAGONAL, "keep")
    scale: str = declared(SCALE, "1/n")

    @classmethod
    def unit_rule(cls, values: Mapping[str, Any]) -> UnitRule:
        return BoxUnits(values["coding"], values["eta"])
