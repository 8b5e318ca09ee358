"""A memory for a loop of patterns."""

from dataclasses import dataclass

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.learning.rule import Association
from attractorlab.core.models.single_layer import ThresholdLayerModel
from attractorlab.core.settings.catalogue import DIAGONAL
from attractorlab.core.settings.declaring import declared


@dataclass(eq=False, repr=False, kw_only=True)
class SequenceMemory(ThresholdLayerModel):
    """A memory for a loop of patterns, which a synchronous run plays as a cycle.

    W = Σ s(p)ᵀ s(p+1), with the last pattern leading to the first.

    Parameters
    ----------
    patterns : array_like, shape (P, n)
        The memories, in ±1 or 0/1. A stack of grids is read row by row.

    References
    ----------
    Amari (1972), Learning patterns and pattern sequences by self-organizing nets of threshold elements, IEEE
    Transactions on Computers 21.

    Examples
    --------
    >>> SequenceMemory([[1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1]], names="ABC").recall([1, 1, -1, -1]).verdict
    cycle of period 3: A → B → C → A
    """

    key, label = "sequence", "Sequence memory"
    summary = "Each memory leads to the next on the shelf, and the last to the first."
    association = Association.ONE_WAY

    diagonal: str = declared(DIAGONAL, "keep")

    def _following(self, states: Array) -> Array:
        return np.roll(states, -1, axis=-2)
