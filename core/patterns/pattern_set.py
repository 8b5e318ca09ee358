"""A set of named patterns on one grid."""

from dataclasses import dataclass, replace

import numpy as np

from attractorlab.core.arrays import Array, Shape


@dataclass(frozen=True, eq=False)
class PatternSet:
    """``values`` is (P, n), and ``shape`` the (rows, columns) of one pattern. A set of pairs has ``targets``."""

    values: Array
    shape: Shape
    names: tuple[str, ...]
    targets: "PatternSet | None" = None

    def __len__(self) -> int:
        return len(self.values)

    def __array__(self, dtype: np.dtype[np.generic] | None = None, copy: bool | None = None) -> Array:
        return np.array(self.values, dtype=dtype, copy=copy)

    def as_bipolar(self) -> "PatternSet":
        """The same patterns with 0/1 written as ±1. A set that has a negative value is bipolar already."""
        values = self.values if (self.values < 0).any() else 2 * self.values - 1
        return replace(self, values=values, targets=self.targets and self.targets.as_bipolar())
