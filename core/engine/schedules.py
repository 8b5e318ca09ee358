"""Which units update at which step, and the detours by which a user leaves that order."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.patterns.coding import unit_indices
from attractorlab.core.settings.catalogue import SCHEDULE

DEFAULT_SWEEPS = 1000
COLD = np.zeros(1)
_NO_BLOCKS = np.empty(0, np.int32)


class Order(IntEnum):
    IN_ORDER = 0
    SHUFFLED = 1
    RANDOM = 2
    BLOCKS = 3
    """Whole layers update at once."""
    MANUAL = 4
    """Nothing updates until a detour says so."""
    FORCED = 5
    """The unit is flipped, whatever its net input."""


_PICKS = {"sequential": Order.IN_ORDER, "shuffled": Order.SHUFFLED, "random": Order.RANDOM, "manual": Order.MANUAL}


@dataclass(frozen=True, eq=False)
class Schedule:
    pick: Order
    units: Array
    """The free units, as int32, in the order of one sweep."""
    block_ends: Array

    @classmethod
    def of_units(cls, units: ArrayLike, pick: Order = Order.IN_ORDER) -> "Schedule":
        return cls(pick, np.array(units, np.int32, ndmin=1), _NO_BLOCKS)

    @classmethod
    def named(cls, schedule: str | ArrayLike, layers: Sequence[slice], clamped: Array | None, size: int) -> "Schedule":
        """From a schedule's name or a typed order. ``layers`` are those that update, first to last."""
        if isinstance(schedule, str):
            blocks = [np.arange(layer.start, layer.stop, dtype=np.int32) for layer in layers]
            pick = _PICKS.get(SCHEDULE.check(schedule), Order.BLOCKS)
        else:
            order = unit_indices(schedule, size, "update order")
            if not len(order):
                raise ValueError("The update order is empty. Name at least one unit.")
            blocks = [order[np.any([(order >= layer.start) & (order < layer.stop) for layer in layers], axis=0)]]
            pick = Order.IN_ORDER
        if clamped is not None:
            blocks = [block[~clamped[block]] for block in blocks]
        units = blocks[0] if len(blocks) == 1 else np.concatenate(blocks)
        if pick is not Order.BLOCKS:
            return cls(pick, units, _NO_BLOCKS)
        return cls(pick, units, np.cumsum([len(block) for block in blocks if len(block)], dtype=np.int32))

    @property
    def sweep(self) -> int:
        """The number of steps in a sweep."""
        return max(1, len(self.block_ends if self.pick is Order.BLOCKS else self.units))

    @cached_property
    def rising(self) -> Array:
        units = self.units
        return units if (units[1:] > units[:-1]).all() else np.unique(units)

    @property
    def singly(self) -> bool:
        """Whether each step updates one unit by its rule."""
        return self.pick in (Order.IN_ORDER, Order.SHUFFLED, Order.RANDOM) and len(self.units) > 0

    @property
    def deterministic(self) -> bool:
        return self.pick is Order.IN_ORDER or self.pick is Order.BLOCKS

    def blocks(self) -> list[Array]:
        """The units of each step of a sweep, under a deterministic schedule."""
        return np.split(self.units, self.block_ends[:-1]) if self.pick is Order.BLOCKS else list(self.units[:, None])


@dataclass(frozen=True)
class Detour:
    """Something that is done to a run on its way. ``recall`` takes a list of them, as ``detours``.

    Parameters
    ----------
    step : int
        It acts on the state after this many steps.
    action : "flip", "update", "schedule" or "temperature"
        The first two take a step. The others change an option from there on.
    unit : int
        The one to flip or update, numbered from 0.
    schedule : str or tuple of int
    temperature : float
        The new value of that option.

    Examples
    --------
    >>> run = Hopfield([[1, 1, 1]]).recall([1, 1, 1], detours=[Detour(0, "flip", unit=2)])
    >>> run.states[1].tolist(), run.final.tolist()
    ([1, 1, -1], [1, 1, 1])
    """

    step: int
    action: Literal["flip", "update", "schedule", "temperature"]
    unit: int = 0
    schedule: str | tuple[int, ...] = "random"
    temperature: float = 0.0

    def __post_init__(self) -> None:
        if self.action not in ("flip", "update", "schedule", "temperature") or not isinstance(
            self.step, int | np.integer
        ):
            raise ValueError(
                f"A detour is a whole step, then 'flip', 'update', 'schedule' or 'temperature', not {self}."
            )

    @property
    def takes_a_step(self) -> bool:
        return self.action in ("flip", "update")


@dataclass(frozen=True, eq=False)
class Segment:
    """The steps from ``start`` up to ``stop`` under one schedule, whose sweeps count from ``origin``."""

    schedule: Schedule
    start: int
    stop: int
    origin: int = 0
    by_hand: bool = False
    temperatures: Floats = field(default_factory=lambda: COLD)
    """One for each sweep from the origin. The last holds from then on."""

    def temperature_at(self, step: int) -> float:
        """For the update that starts from the state after ``step`` steps."""
        return float(self.temperatures[min((step - self.origin) // self.schedule.sweep, len(self.temperatures) - 1)])

    @property
    def warm(self) -> bool:
        """Whether any part of it is above temperature 0."""
        return self.temperatures is not COLD and bool(self.temperatures.any())

    @property
    def forced(self) -> bool:
        return self.schedule.pick is Order.FORCED
