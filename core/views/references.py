"""The states that stand beside the grid, to hold the present one against."""

from dataclasses import dataclass

import numpy as np

from attractorlab.core.arrays import Array, Floats, largest
from attractorlab.core.models.model import Model
from attractorlab.core.wording import counted, number

_MOST_CARRIERS = 3


@dataclass(frozen=True)
class Reference:
    """A state to hold the present one against."""

    title: str
    values: Array
    """Bipolar. It is never a view of the memories, which it would keep alive."""
    caption: str
    marked: Array | None = None
    """A mask of the units in which it differs from the present state."""


def references(
    net: Model, cue: Array, state: Array, overlaps: Floats, nearest_input: int | None
) -> tuple[Reference, ...]:
    """The bipolar ``cue``, and the nearest memory or, in a dense memory, the few that carry the weight.

    ``nearest_input`` is given at the cue, where a second layer that is still blank cannot be judged.
    """
    memories, unknown = net.memories, int(np.count_nonzero(cue[net.layers[0].span] == 0))
    shown = [Reference("Cue", cue, "" if net.dynamics.units.grey or not unknown else f"{unknown:,} unknown")]
    if (weights := net.dynamics.memory_weights(state)) is not None:
        heaviest = [index for index in largest(weights, _MOST_CARRIERS) if weights[index] >= 0.001]
        for index in heaviest or [int(weights.argmax())]:
            caption = f"weight {number(round(100 * weights[index], 1))}%"
            shown.append(Reference(memories.names[index], memories.bipolar(memories.states[index].copy()), caption))
    elif len(memories):
        index, compared = int(overlaps.argmax()), memories.compared
        if nearest_input is not None and len(net.layers) == 2 and not cue[net.layers[1].span].any():
            index, compared = nearest_input, net.layers[0].span
        title, nearest = f"Nearest: {memories.names[index]}", memories.bipolar(memories.states[index].copy())
        if memories.grey:
            shown.append(Reference(title, nearest, f"overlap {number(round(overlaps[index], 2))}"))
        else:
            marked = np.zeros(net.size, np.bool_)
            marked[compared] = (memories.signs_of(state) != nearest)[compared]
            count, noun = int(np.count_nonzero(marked)), "sign" if net.dynamics.units.grey else "bit"
            caption = (
                f"{counted(count, noun)} {'differs' if count == 1 else 'differ'}" if count else f"no {noun} differs"
            )
            shown.append(Reference(title, nearest, caption, marked))
    return tuple(shown)
