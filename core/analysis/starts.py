"""The states that a census or a sample starts from."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.arrays import Array
from attractorlab.core.engine.state_space import StateSpace
from attractorlab.core.models.model import Model
from attractorlab.core.patterns.coding import off_value, unit_indices


def state_space(net: Model, template: Array, free: Array) -> StateSpace:
    """With every value that the ``free`` units can take. Inputs that never update are only on or off."""
    values = (off_value(net.layers[0].coding), 1) if net.one_way else net.dynamics.units.values
    return StateSpace(template, np.unique(free), np.array(values, np.int8))


def fixed_part(
    net: Model, cue: ArrayLike | None, clamped: ArrayLike | Mapping[int, int] | None
) -> tuple[Array, ArrayLike | None]:
    """The state that gives clamped units their values, and those units. ``clamped`` may map units to values."""
    state = np.zeros(net.size, np.int8) if cue is None else net.read_states(cue, "cue")
    if isinstance(clamped, Mapping):
        units, values = unit_indices(list(clamped), net.size, "clamped units"), state.astype(np.float64)
        values[units] = list(clamped.values())
        return net.read_states(values, "clamped values"), units
    return state, clamped


def require_values(cue: ArrayLike | None, clamped: ArrayLike | Mapping[int, int] | None = None) -> None:
    """For starts in which some units are not free."""
    if cue is None and not isinstance(clamped, Mapping):
        raise ValueError("Clamped, held or left-out units need their values. Give cue=, or clamped={unit: value}.")
