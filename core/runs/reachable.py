"""The states that single-unit updates in any order can reach from one state."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.dynamics.dynamics import Dynamics
from attractorlab.core.progress import report

MOST_FREE_UNITS = 39
"""3³⁹ is the last power of three that fits a 64-bit code."""


@dataclass(frozen=True)
class ReachableStates:
    states: Array
    """The start comes first."""
    moves: Any
    """A sparse matrix with a 1 for each flip that an update can make."""

    def closed_sets(self) -> list[Array]:
        """The rows of each set of states that cannot be left, and in which every state leads to every other."""
        from scipy.sparse.csgraph import connected_components

        count, labels = connected_components(self.moves, connection="strong")
        sources, targets = self.moves.nonzero()
        closed = np.ones(count, np.bool_)
        closed[labels[sources[labels[sources] != labels[targets]]]] = False
        rows = np.flatnonzero(closed[labels])
        rows = rows[np.argsort(labels[rows], kind="stable")]
        return np.split(rows, np.flatnonzero(np.diff(labels[rows])) + 1)


def explore(net: Dynamics, start: Array, held: Array | None, free: Array, most_states: int) -> ReachableStates | None:
    """A breadth-first search, which gives None past ``most_states``."""
    from scipy.sparse import csr_array

    if len(free) > MOST_FREE_UNITS:
        return None
    places = 3 ** np.arange(len(free), dtype=np.int64)
    frontier, codes = start[None], (start[None, free] + 1) @ places
    known, found, sources, targets = {int(codes[0]): 0}, [], [], []
    while len(frontier):
        report("Following every update order")
        found.append(frontier)
        changes = (net.respond(frontier, held) - frontier)[:, free]
        rows, units = np.nonzero(changes)
        reached, first, which = np.unique(codes[rows] + changes[rows, units] * places[units], True, True)
        count = len(known)
        numbers = np.array([known.setdefault(code, len(known)) for code in reached.tolist()], np.int64)
        if len(known) > most_states:
            return None
        sources.append(count - len(frontier) + rows)
        targets.append(numbers[which])
        new = first[numbers >= count]
        frontier, codes = frontier[rows[new]], reached[numbers >= count]
        frontier[np.arange(len(new)), free[units[new]]] += changes[rows[new], units[new]]
    edges = np.concatenate(sources), np.concatenate(targets)
    return ReachableStates(np.vstack(found), csr_array((np.ones(len(edges[0])), edges), shape=(len(known), len(known))))
