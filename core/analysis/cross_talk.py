"""Why a memory is not stable: each wrong unit's net input, broken into parts that add up to it."""

from dataclasses import dataclass
from operator import itemgetter

import numpy as np

from attractorlab.core.arrays import Array, Floats, largest
from attractorlab.core.dynamics.weights import OuterProducts
from attractorlab.core.models.model import Model

_MOST_BARS = 12
_MOST_UNITS = 200


@dataclass(frozen=True)
class WrongUnit:
    unit: int
    label: str
    wanted: int
    """+1 if it should be on, −1 if off."""
    net: float
    threshold: float
    labels: tuple[str, ...]
    parts: Floats


@dataclass(frozen=True)
class Instability:
    wrong: Array
    """The units that one update gets wrong."""
    units: tuple[WrongUnit, ...]
    """The first of them, broken down."""
    blamed: tuple[int, ...]
    """The other memories whose cross-talk pushes the wrong way, worst first. Empty for rules other than Hebb's."""


_Breakdown = tuple[int, tuple[str, ...], Floats]
"""A unit, and the labels and sizes of the parts of its net input."""


def instability(net: Model, pattern: int) -> Instability:
    """What one update gets wrong, starting from the memory with this number."""
    dynamics, memories = net.dynamics, net.memories
    state, wanted = memories.states[pattern], memories.signs_of(net.expected()[pattern])
    wrong = np.flatnonzero((memories.signs_of(dynamics.respond(state)) != wanted) & (wanted != 0))
    outer_products = [
        (projection, weights)
        for projection in dynamics.projections
        if (weights := projection.weights.by_pattern()) is not None and len(weights.sources) == len(memories)
    ]
    breakdowns = [] if outer_products else [_by_source(net, state, unit) for unit in wrong[:_MOST_UNITS].tolist()]
    harm = np.zeros(len(memories))
    for projection, weights in outer_products:
        overlaps = np.einsum("ij,j->i", weights.sources, state[projection.source].astype(np.int64))
        reached = wrong[(wrong >= projection.target.start) & (wrong < projection.target.stop)]
        targets = weights.targets[:, reached - projection.target.start]
        harm -= overlaps * np.einsum("ij,j->i", targets, wanted[reached].astype(np.int64))
        for unit, column in zip(reached[:_MOST_UNITS].tolist(), targets.T, strict=False):
            breakdowns.append(_by_memory(net, pattern, unit, overlaps * column / weights.divisor, weights))
    harm[pattern] = 0
    nets = dynamics.net_input(state)
    thresholds = np.broadcast_to(dynamics.units.thresholds(dynamics.thresholds, state), state.shape)
    units = (
        WrongUnit(unit, memories.unit_label(unit), int(wanted[unit]), nets[unit], thresholds[unit], labels, parts)
        for unit, labels, parts in sorted(breakdowns, key=itemgetter(0))
    )
    blamed = (index for index in np.argsort(-harm, kind="stable").tolist() if harm[index] > 0)
    return Instability(wrong, tuple(units), tuple(blamed))


def _by_memory(net: Model, pattern: int, unit: int, terms: Floats, weights: OuterProducts) -> _Breakdown:
    """``terms`` has what each memory adds to the unit's net input."""
    names = net.memories.names
    labels, parts = _largest([*names[:pattern], *names[pattern + 1 :]], np.delete(terms, pattern), "other patterns")
    labels, parts = [f"{names[pattern]} (principal)", *labels], [terms[pattern], *parts]
    if weights.zero_diagonal:
        labels.append("zero diagonal")
        parts.append(-int(weights.removed_diagonal[unit]) * int(net.memories.states[pattern, unit]) / weights.divisor)
    return unit, tuple(labels), np.array(parts)


def _by_source(net: Model, state: Array, unit: int) -> _Breakdown:
    terms = net.dynamics.terms(state, unit)
    names = [f"{terms.source} {terms.first + index + 1}" for index in range(len(terms.weights))]
    labels, parts = _largest(names, terms.activities * terms.weights, "others")
    return unit, tuple(labels), np.array(parts)


def _largest(labels: list[str], terms: Floats, rest: str) -> tuple[list[str], list[float]]:
    """The largest terms by name, and the sum of the rest."""
    if len(terms) <= _MOST_BARS:
        return labels, terms.tolist()
    kept = largest(np.abs(terms), _MOST_BARS - 1)
    lumped = np.delete(terms, kept)
    return [*(labels[index] for index in kept), f"{len(lumped):,} {rest}"], [*terms[kept], lumped.sum()]
