"""What a unit makes of its net input."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.arrays import Floats
from attractorlab.core.patterns.coding import off_value


class UnitRule(NamedTuple):
    off: int
    keeps: int
    """1 if a tie keeps the old value."""
    on_tie: int

    @classmethod
    def of(cls, coding: str, tie: str) -> "UnitRule":
        off = off_value(coding)
        return cls(off, int(tie == "keep"), {"on": 1, "off": off}.get(tie, 0))


def decide(total: Any, low: Any, high: Any, old: Any, rule: UnitRule) -> Any:
    """The new value of a threshold unit; a total from ``low`` to ``high`` is a tie.

    It has no branches, so NumPy runs it on arrays and the kernels compile it for single units.
    """
    above, below = total > high, total < low
    return above + below * rule.off + (above == below) * (rule.keeps * old + rule.on_tie)


def sigmoid(drive: ArrayLike, coding: str) -> Floats:
    """tanh for bipolar units, and the logistic function for binary ones."""
    return np.tanh(drive) if coding == "bipolar" else (1 + np.tanh(np.multiply(drive, 0.5))) / 2


def sigmoid_integral(values: Floats, coding: str) -> Floats:
    """The integral of the sigmoid's inverse, from its midpoint to each value."""
    on = (1 + values) / 2 if coding == "bipolar" else values
    shares = np.maximum(np.stack([on, 1 - on]), 1e-300)
    integral: Floats = (shares * np.log(shares)).sum(axis=0) + np.log(2)
    return integral
