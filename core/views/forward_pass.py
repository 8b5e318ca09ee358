"""The way of a state through a net with hidden layers."""

from dataclasses import dataclass

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.engine.log import Log
from attractorlab.core.models.model import Model

_MOST_HIDDEN_DRAWN = 128
_MOST_LINKS_DRAWN = 150
_LARGEST_LINKED_BLOCK = 2**16


@dataclass(frozen=True)
class ForwardPass:
    """The present state on its way through a net with hidden layers."""

    layers: tuple[int, int]
    """Which of the net's layers are its input and its output."""
    activities: list[Array]
    """Bipolar: the input, each hidden layer, and the output."""
    captions: list[str]
    links: list[list[tuple[int, int, float]]]
    """The strongest from each level to the next: from, to, and activity × weight as a share of the largest."""


def forward_pass(net: Model, log: Log, step: int) -> ForwardPass:
    """The pass that the next step makes."""
    state, upcoming = log.state(step), log.updated(step + 1)
    paths = net.dynamics.paths
    path = next(
        (each for each in paths if len(upcoming) and each.target.start <= upcoming[0] < each.target.stop), paths[0]
    )
    output = net.memories.bipolar(net.dynamics.respond(state, log.held))[path.target]
    hidden = path.hidden(net.memories.bipolar(state)[path.source])
    activities = [net.memories.bipolar(state)[path.source], *(each[:_MOST_HIDDEN_DRAWN] for each in hidden), output]
    links = [
        _strongest(here[:, None] * weights[: len(here), : len(there)])
        if len(here) * len(there) <= _LARGEST_LINKED_BLOCK
        else []
        for here, there, (weights, _) in zip(activities, activities[1:], path.stack, strict=False)
    ]
    source, target = (int(span.start > 0) for span in (path.source, path.target))
    captions = [
        (f"{_MOST_HIDDEN_DRAWN} of " if len(each) > _MOST_HIDDEN_DRAWN else "") + f"{len(each):,} hidden"
        for each in hidden
    ]
    ends = f"input {net.layers[source].name}", f"next {net.layers[target].name or 'state'}"
    return ForwardPass((source, target), activities, [ends[0].strip(), *captions, ends[1]], links)


def _strongest(signals: Floats) -> list[tuple[int, int, float]]:
    sizes = np.abs(signals).ravel()
    kept = np.argsort(sizes)[-_MOST_LINKS_DRAWN:]
    shares = signals.ravel()[kept] / (sizes.max() or 1)
    starts, ends = np.divmod(kept, signals.shape[1])
    return list(zip(starts.tolist(), ends.tolist(), shares.tolist(), strict=True))
