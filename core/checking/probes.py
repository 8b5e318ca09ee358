"""Small nets and cues that provoke ties, cycles and long recalls. They are the same on every run."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.checking.circuit import Wiring
from attractorlab.core.checking.runs import Groups, groups_of
from attractorlab.core.checking.stored import StoredSet, flipped, recoded
from attractorlab.core.patterns.draws import Draws
from attractorlab.core.units.threshold import ThresholdUnits

Layers = tuple[int, int]
"""The units of the first layer and of the second, which has none in a net of one layer."""

# Ties need an odd n or an even P. Where n and P are powers of 2, they stay exact under the scales 1/n and 1/P.
SINGLE_LAYER = {
    (3, 0): (1, 2), (4, 0): (1, 2, 3), (5, 0): (2, 3), (6, 0): (2, 3), (7, 0): (3, 4), (8, 0): (2, 4),
    (9, 0): (2, 3, 4), (12, 0): (5,), (16, 0): (4, 7),
}  # fmt: skip
PAIRS = {
    (3, 2): (1,),
    (4, 2): (1,),
    (4, 3): (2,),
    (4, 5): (2, 3),
    (6, 4): (2, 3),
    (8, 5): (2, 4),
    (9, 4): (2, 3),
    (16, 9): (4, 6),
}
"""For each size, the numbers of memories."""

_NETS_TRIED = 6
_CUES_TRIED = 128
_OF_EACH_KIND = 3
_SWEEPS = 7


@dataclass(frozen=True, eq=False)
class Probe:
    """Memories, and cues that hold every layer, with the most telling first."""

    stored: StoredSet
    cues: Array


def memories(layers: Layers, count: int, attempt: int = 0) -> StoredSet:
    """In ±1, with both values in each, and linearly independent in both codings, so that every rule can learn them."""
    draws = Draws(*layers, count, attempt)
    while True:
        sides = [draws.signs(count, size) for size in layers if size]
        mixed = all((np.abs(side.sum(axis=1)) < side.shape[1]).all() for side in sides)
        if mixed and all(np.linalg.matrix_rank(each) == count for each in (sides[0], sides[0].clip(min=0))):
            return StoredSet(sides[0], sides[1] if layers[1] else None)


@cache
def probe(layers: Layers, count: int, coding: str) -> Probe:
    """Of a few nets, that with ties and the longest recalls. Its cues are those of each kind that go furthest."""
    size, tried = sum(layers), []
    cues = recoded(np.unique(Draws(size, count).signs(_CUES_TRIED, size), axis=0), coding)
    for attempt in range(_NETS_TRIED if size <= 30 else 1):
        stored = memories(layers, count, attempt)
        kinds = _provocations(Wiring(stored.weights(), pairs=stored.pairs), cues, coding)
        tried.append(((kinds[-1].any(), sum(int(each.max()) for each in kinds[:-1])), stored.coded(coding), kinds))
    _, stored, kinds = max(tried, key=lambda each: each[0])
    ranked = np.array([np.argsort(-each, kind="stable")[:_OF_EACH_KIND] for each in kinds]).T.ravel()
    others = Draws(size).permutation(len(cues))[: 8 if size <= 4 else _OF_EACH_KIND]
    near = flipped(stored.states[-1], 0, coding)
    chosen = {each.tobytes(): each for each in (*cues[ranked], stored.states[0], near, *cues[others])}
    return Probe(stored, np.array(list(chosen.values())))


def _provocations(wiring: Wiring, cues: Array, coding: str) -> list[Array]:
    """For each cue: whether it cycles, how long it runs under either schedule, and how many ties it begins with."""
    starts = cues.copy()
    starts[:, wiring.inputs.stop :] = 0
    together = _sweeps(wiring.matrix, starts, groups_of("sync", wiring), coding)
    in_turn = _sweeps(wiring.matrix, starts, groups_of("sequential", wiring), coding)
    changes = [(np.diff(each, axis=0) != 0).any(axis=2) for each in (together, in_turn)]
    before_repeat = (together[2:] != together[:-2]).any(axis=2).sum(axis=0)
    ties = (starts @ wiring.matrix == 0)[:, wiring.outputs].sum(axis=1)
    return [2 * changes[0][-1], before_repeat, changes[1].sum(axis=0), ties]


def _sweeps(matrix: Floats, starts: Array, groups: Groups, coding: str) -> Array:
    """(sweeps + 1, cues, units): all the runs at once."""
    units, ends = ThresholdUnits(coding, "keep"), [starts]
    for _ in range(_SWEEPS):
        states = ends[-1].copy()
        for group in groups:
            states[:, group] = units.update(states @ matrix[:, group], np.zeros(1), states[:, group])
        ends.append(states)
    return np.array(ends)
