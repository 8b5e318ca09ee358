"""The energy over a slice of state space that passes through two or three memories."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.layers import coded_state
from attractorlab.core.models.model import Model
from attractorlab.core.progress import report
from attractorlab.core.runs.run import Run


@dataclass(frozen=True, eq=False)
class Landscape:
    """Point (i, j) is the first memory with i units of one set flipped, and j of another. Each is a real state."""

    energies: Floats
    """(rows of j, columns of i)."""
    extent: tuple[int, int]
    axes: tuple[str, str]
    marks: dict[str, Array]
    origin: Array
    sets: tuple[Array, Array]

    def path_of(self, run: Run) -> Floats:
        """(points, 2): a run, by how many units of each set differ from the first memory."""
        steps = np.unique(np.linspace(0, run.steps, 4 * _points(len(self.origin))).round().astype(np.int64))
        return _place(self.origin, self.sets, run.memories.signs_of(run.log.states(steps)))


def _points(size: int) -> int:
    return 65 if size <= 16384 else 17


def _place(origin: Array, sets: tuple[Array, Array], signs: Array) -> Floats:
    return np.stack([(1 - signs[..., units] * origin[units]).sum(axis=-1) / 2 for units in sets], axis=-1)


def landscape(net: Model, patterns: Sequence[int], held: Array | None = None) -> Landscape:
    """The slice through the memories with these numbers, under the external input ``held``."""
    memories = net.memories
    if not net.dynamics.has_energy:
        raise ValueError("This model has no energy, so it has no landscape.")
    signs = memories.signs_of(memories.states[list(patterns)])
    if len(patterns) < 2 or len({row.tobytes() for row in signs}) < len(patterns):
        raise ValueError("A slice needs two or three different memories.")
    (origin, second, *third), names = signs, [memories.names[index] for index in patterns]
    names = [f"the signs of {name}" for name in names] if memories.grey else names
    apart = origin != second
    other = origin != third[0] if third else ~apart
    # The units that the third memory shares with the second come first, so that it lies in the slice too.
    sets = (
        np.concatenate([np.flatnonzero(apart & other), np.flatnonzero(apart & ~other)]),
        np.flatnonzero(other & ~apart),
    )
    points = _points(net.size)
    columns, rows = (np.linspace(0, len(units), min(len(units) + 1, points)).round().astype(np.intp) for units in sets)
    across = np.tile(origin, (len(columns), 1))
    across[:, sets[0]] *= np.where(np.arange(len(sets[0])) < columns[:, None], np.int8(-1), np.int8(1))
    energies = []
    for count in rows:
        report("Working out the landscape", count / max(1, rows[-1]))
        states = across.copy()
        states[:, sets[1][:count]] *= -1
        energies.append(net.dynamics.energy(coded_state(states, net.layers), held))
    marked = dict(zip(names, signs, strict=True))
    if not third:
        marked |= {f"inverse of {name}": -row for name, row in marked.items()}
    marks = {name: _place(origin, sets, row) for name, row in marked.items()}
    towards = f"towards {names[2]}" if third else f"where {names[0]} and {names[1]} agree"
    axes = f"units flipped from {names[0]} towards {names[1]}", f"other units flipped, {towards}"
    return Landscape(np.array(energies), (len(sets[0]), len(sets[1])), axes, marks, origin, sets)
