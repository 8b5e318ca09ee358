"""What the equations of every model offer."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.feed_forward import FeedForwardNet
from attractorlab.core.dynamics.weights import Projection
from attractorlab.core.progress import checkpoint
from attractorlab.core.units.unit_rule import UnitRule, Update

_UPDATES_TO_LAST = 200


@dataclass(frozen=True)
class Terms:
    """A unit's net input as Σ activity × weight, over sources numbered from ``first``."""

    activities: Array
    weights: Floats
    first: int = 0
    source: str = "unit"


class Dynamics(ABC):
    """States are flat across a net's layers, along the last axis. ``held`` is the external input x, if any.

    Some can be a *stack*: many nets that differ only in what they store, each for its own row of the states.
    """

    size: int
    units: UnitRule
    thresholds: Floats
    projections: Sequence[Projection] = ()
    """The weights that join units directly, in a net that has such."""
    paths: Sequence[FeedForwardNet] = ()
    """The nets with hidden layers that join them instead."""
    energy_name = "energy E"
    settles_from = 0
    """The step before which the net itself is still changing."""

    @property
    def has_energy(self) -> bool:
        """Whether ``energy`` is defined for it."""
        return False

    @property
    def symmetric(self) -> bool:
        """Whether units are joined directly, and equally in both directions."""
        return False

    @abstractmethod
    def net_input(self, states: Array, held: Array | None = None) -> Floats: ...

    @abstractmethod
    def terms(self, state: Array, unit: int) -> Terms:
        """The parts of one unit's net input."""

    def members(self, rows: Array | slice | int) -> Self:
        """The nets of a stack that serve these rows. A single net serves them all."""
        return self

    def projection_into(self, unit: int) -> Projection | None:
        """The weights that lead straight to this unit, if any do."""
        return next((each for each in self.projections if each.target.start <= unit < each.target.stop), None)

    def respond(self, states: Array, held: Array | None = None) -> Array:
        """The value that each unit would take if it alone were updated."""
        return self.units.update(self.net_input(states, held), self.units.thresholds(self.thresholds, states), states)

    def ties(self, states: Array, held: Array | None = None) -> Array:
        """Where the tie rule would decide an update."""
        return self.units.ties(self.net_input(states, held), self.units.thresholds(self.thresholds, states))

    def unit_update(self, state: Array, held: Array | None, unit: int) -> Update:
        """What would happen if this unit were updated at temperature 0."""
        threshold = np.broadcast_to(self.units.thresholds(self.thresholds, state), state.shape)[unit]
        return Update(state, self.net_input(state, held)[unit], threshold, state[unit], self.respond(state, held)[unit])

    def lasting_response(self, states: Array) -> Array:
        """One update decides for discrete units. Grey ones can keep their signs for a while, and then fade."""
        if not self.units.grey:
            return self.respond(states)
        for _ in range(_UPDATES_TO_LAST):
            checkpoint()
            states, before = self.respond(states), states
            if not self.units.differ(states, before).any():
                return states
        # Fading can take any time. A state that still shrinks will fade if a faint copy of it shrinks too.
        middle = (1 + self.units.off) / 2
        faint = middle + 1e-4 * (states - middle)
        sizes = np.linalg.norm(np.array([before, states, faint, self.respond(faint)]) - middle, axis=2, keepdims=True)
        return np.where((sizes[1] < sizes[0]) & (sizes[3] <= sizes[2]), middle, states)

    def response_and_ties(self, states: Array) -> tuple[Array, Array]:
        """``lasting_response`` and ``ties``, which a net may work out together."""
        tied = np.zeros(states.shape, np.bool_) if self.units.grey else self.ties(states)
        return self.lasting_response(states), tied

    def velocity(self, states: Array, held: Array | None) -> Floats:
        """How fast each unit is changing."""
        return np.asarray(self.respond(states, held) - states)

    def filled_in(self, cues: Array) -> Array:
        """The states that runs from these cues start at. Most nets start at the cue itself."""
        return cues

    def energy(self, states: Array, held: Array | None = None) -> Floats:
        raise ValueError("This model has no energy. Its runs give the change per step instead.")

    def rounded_energy(self, state: Array, held: Array | None = None) -> float | None:
        """One state's, as a table gives it: without rounding noise or −0, and None for a net that has none."""
        return round(float(self.energy(state, held)), 10) + 0.0 if self.has_energy else None

    def energy_change(self, state: Array, held: Array | None, unit: int, new: float) -> float:
        """If that one unit took the value ``new``."""
        if new == state[unit]:
            return 0.0
        states = np.stack([state, state])
        states[1, unit] = new
        return float(np.diff(self.energy(states, held))[0])

    def energy_terms(self, states: Array) -> dict[str, Floats]:
        """The energy's named parts, in a model whose energy states a problem."""
        return {}

    def step_energy(self, before: Array, after: Array, held: Array | None) -> Floats | None:
        """An energy of two consecutive states that synchronous steps never raise, in a net that has one."""
        return None

    def memory_shares(self, state: Array) -> Floats | None:
        """The weight that the next update gives each memory, in a model that weighs them."""
        return None

    def memory_weights(self, state: Array) -> Floats | None:
        """Each memory's share in this state's energy or update, in a model that keeps the memories themselves."""
        return self.memory_shares(state)

    def inner(self, states: Array) -> Array:
        """What is stepped, which may hold more than the units' values."""
        return states.copy()

    def observed(self, inner: Array) -> Array:
        """The units' values in an inner state."""
        return inner

    def advance(self, inner: Array, units: Array, held: Array | None, step: int) -> None:
        """Update ``units`` of each inner state in place, from the state after ``step`` steps."""
        inner[:, units] = self.respond(inner, held)[:, units]

    def put(self, inner: Array, units: Array, values: Array) -> None:
        """Give ``units`` these values, whatever their net inputs."""
        states = self.observed(inner).copy()
        states[:, units] = values
        inner[:] = self.inner(states)
