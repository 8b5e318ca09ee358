"""The states that a net's free units can take, numbered."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.arrays import Array
from attractorlab.core.dynamics.threshold import ThresholdNet
from attractorlab.core.models.model import Model
from attractorlab.core.patterns.coding import off_value, unit_indices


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

    @classmethod
    def of(cls, net: Model, template: Array, free: Array) -> "StateSpace":
        if net.dynamics.tolerance:
            raise ValueError("This net's units take grey levels, so its states cannot be counted. Use threshold units.")
        off, dynamics = off_value(net.layers[0].coding), net.dynamics
        three = isinstance(dynamics, ThresholdNet) and dynamics.has_energy and dynamics.rule == (-1, 0, 0)
        return cls(template, np.unique(free), np.array([-1, 0, 1] if three else [off, 1], np.int8))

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

    def decode(self, codes: Array) -> Array:
        states = np.tile(self.template, (len(codes), 1))
        states[:, self.free] = self.values[codes[:, None] // self.places % len(self.values)]
        return states

    def encode(self, states: Array) -> Array:
        codes: Array = np.searchsorted(self.values, states[:, self.free]) @ self.places
        return codes

    def holds(self, states: Array) -> Array:
        inside: Array = (self.decode(self.encode(states)) == states).all(axis=1)
        return inside


def fixed_part(
    net: Model, cue: ArrayLike | None, clamped: ArrayLike | Mapping[int, int] | None, *, needed: bool
) -> tuple[Array, ArrayLike | None]:
    """The state that gives clamped units their values, and those units. ``clamped`` may map units to values."""
    state = np.zeros(net.size, np.int8) if cue is None else net.read_states(cue, "cue")
    if isinstance(clamped, Mapping):
        units, values = unit_indices(list(clamped), net.size, "clamped units"), state.astype(np.float64)
        values[units] = list(clamped.values())
        return net.read_states(values, "clamped values"), units
    if cue is None and needed:
        raise ValueError("Clamped, held or left-out units need their values. Give cue=, or clamped={unit: value}.")
    return state, clamped
