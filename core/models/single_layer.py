"""What models of one layer, joined to itself, share."""

from collections.abc import Mapping as Values
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.arrays import Floats, frozen
from attractorlab.core.dynamics.layers import Layer, Memories
from attractorlab.core.dynamics.log import Dynamics
from attractorlab.core.dynamics.threshold import ThresholdNet
from attractorlab.core.dynamics.units import UnitRule
from attractorlab.core.dynamics.weights import Projection
from attractorlab.core.learning.rule import Mapping
from attractorlab.core.models.weighted import WeightedModel


@dataclass(eq=False, repr=False)
class SingleLayerModel(WeightedModel):
    mapping = Mapping.AUTO

    patterns: ArrayLike | None
    _: KW_ONLY
    diagonal: str = "zero"
    energy_form: str = "half"

    @classmethod
    def from_weights(cls, matrix: ArrayLike, *, patterns: ArrayLike | None = None, **settings: Any) -> Self:
        """A net on any square matrix, diagonal included. ``patterns`` only give the verdicts something to name."""
        return cls(patterns, given_weights=matrix, **{"diagonal": "keep", **settings})

    @property
    def zero_diagonal(self) -> bool:
        return self.diagonal == "zero"

    @property
    def _energy_factor(self) -> float:
        return 2.0 if self.energy_form == "full" else 1.0

    def _read_memories(self) -> Memories:
        if self.patterns is None and (shape := self._given_shape()):
            rows, columns = shape
            if rows != columns:
                raise ValueError(f"The weights must be square, one row and one column a unit, not {rows} × {columns}.")
            return Memories(np.empty((0, rows), np.int8), (Layer("", slice(0, rows), self.coding or "bipolar"),), ())
        memories = self._read_layer(
            [] if self.patterns is None else self.patterns, in_sequence=self.mapping is Mapping.ONE_WAY
        )
        self.patterns = frozen(memories.states.astype(np.result_type(memories.states, np.int32)))
        return memories


@dataclass(eq=False, repr=False, kw_only=True)
class GreyLayerModel(SingleLayerModel):
    scale: str = "1/n"

    @classmethod
    def takes_grey(cls, values: Values[str, Any]) -> bool:
        return True


@dataclass(eq=False, repr=False, kw_only=True)
class ThresholdLayerModel(SingleLayerModel):
    tie: str = "keep"

    def _dynamics(self, projections: list[Projection], thresholds: Floats) -> Dynamics:
        return ThresholdNet(
            projections, thresholds, self._energy_factor, rule=UnitRule.of(self.layers[0].coding, self.tie)
        )
