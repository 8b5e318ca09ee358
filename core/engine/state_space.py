"""The states that a net's free units can take, numbered."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from attractorlab.core.arrays import Array


class TooManyStates(ValueError):
    """An exact answer is past the stated limit, and sampling is the way."""


@dataclass(frozen=True, eq=False)
class StateSpace:
    """A state's code has one digit for each free unit, the first unit lowest."""

    template: Array
    """The values of the units that are not free."""
    free: Array
    values: Array
    """What a digit stands for, in rising order."""

    def require_at_most(self, power_of_two: int, what: str) -> None:
        base, free = len(self.values), len(self.free)
        if free > power_of_two or base**free > 2**power_of_two:
            most = int(power_of_two / np.log2(base))
            raise TooManyStates(
                f"{what} is limited to 2^{power_of_two} states, that is {most} free units"
                f"{' under the tie rule zero' if base == 3 else ''}, and this net has {free:,}. "
                "Clamp some units, or estimate from sampled starts (sample_attractors)."
            )

    @property
    def count(self) -> int:
        return int(len(self.values) ** len(self.free))

    @cached_property
    def places(self) -> Array:
        return len(self.values) ** np.arange(len(self.free), dtype=np.int64)

    @cached_property
    def _halves(self) -> tuple[Array, Array]:
        """For the low digits of a code, and for the high ones: what each of their values adds to a state."""
        split, fixed = len(self.free) // 2, self.template.copy()
        fixed[self.free] = 0
        return self._all_values_of(self.free[:split]) + fixed, self._all_values_of(self.free[split:])

    def _all_values_of(self, units: Array) -> Array:
        base = len(self.values)
        states = np.zeros((base ** len(units), len(self.template)), self.template.dtype)
        states[:, units] = self.values[np.arange(len(states))[:, None] // self.places[: len(units)] % base]
        return states

    def decode(self, codes: Array) -> Array:
        low, high = self._halves
        highs, lows = np.divmod(codes, len(low))
        return np.asarray(low.take(lows, axis=0) + high.take(highs, axis=0))

    def encode(self, states: Array) -> Array:
        free = states[:, self.free]
        return np.asarray(sum((free > value) @ self.places for value in self.values[:-1]))

    def holds(self, states: Array) -> Array:
        inside: Array = (self.decode(self.encode(states)) == states).all(axis=1)
        return inside
