"""Every state of a very small net, with its energy and the states that one step can take it to."""

from dataclasses import dataclass

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.layers import Layer
from attractorlab.core.engine.state_space import StateSpace
from attractorlab.core.models.model import Model
from attractorlab.core.runs.identity import identify
from attractorlab.core.wording import number

MOST_STATES = 64


@dataclass(frozen=True)
class Move:
    source: int
    target: int


@dataclass(frozen=True, eq=False)
class StateDiagram:
    states: Array
    labels: list[str]
    energies: Floats | None
    moves: list[Move]
    """Those that change the state. Each has one chance in ``choices``."""
    choices: int
    """The equally likely updates of one step: one for each free unit, or 1 where all update at once."""
    levels: Array
    """Each state's rank in energy or, where there is none, its number of steps from an attractor."""
    attractors: Array
    """For each state, the number of the attractor that it is part of, or −1."""
    order: Floats
    """Sorted by this, states that are joined stand near each other."""
    names: dict[int, str]
    """What each fixed point is."""

    def place_of(self, state: Array) -> int | None:
        """The number of this state, if the diagram has it."""
        return next(iter(np.flatnonzero((self.states == state).all(axis=1)).tolist()), None)

    @property
    def chance(self) -> str:
        """Of any one move, such as 1/4."""
        return "1" if self.choices == 1 else f"1/{self.choices}"

    def rows(self) -> list[tuple[str, float | None, str, str]]:
        """For each state: its label, its energy, its successors with their chances, and what it is."""
        return [
            (
                label,
                None if self.energies is None else float(self.energies[place]) + 0.0,
                self._successors(place),
                self.names.get(place, "in a cycle" if self.attractors[place] >= 0 else ""),
            )
            for place, label in enumerate(self.labels)
        ]

    def _successors(self, place: int) -> str:
        targets = [self.labels[move.target] for move in self.moves if move.source == place]
        if not targets or self.choices == 1:
            return targets[0] if targets else "itself"
        return f"{', '.join(targets)}  ({self.chance}{' each' if targets[1:] else ''})"


def fits_a_diagram(net: Model, free: int) -> bool:
    """Whether it has few enough states, with so many units free to update."""
    return not (net.dynamics.units.grey or net.one_way) and 1 < 2**free <= MOST_STATES and net.size <= 12


def state_diagram(net: Model, cue: Array, held: Array | None, free: Array, synchronous: bool) -> StateDiagram:
    """The states in which every ``free`` unit is on or off, the cue, and all that these lead to, at temperature 0."""
    space = StateSpace(cue, free[::-1], np.array([net.dynamics.units.off, 1], np.int8))
    states = [tuple(state) for state in space.decode(np.arange(space.count)).tolist()]
    places = {state: place for place, state in enumerate(dict.fromkeys([*states, tuple(cue.tolist())]))}
    states, moves = list(places), []
    for source, state in enumerate(states):  # the list grows by the undecided states that ties lead to
        wanted = net.dynamics.respond(np.array(state, np.int8), held)
        for units in [free] if synchronous else free[:, None]:
            after = np.array(state, np.int8)
            after[units] = wanted[units]
            if (successor := tuple(after.tolist())) not in places:
                places[successor] = len(states)
                states.append(successor)
            if places[successor] != source:
                moves.append(Move(source, places[successor]))
        if len(states) > 2 * MOST_STATES:
            raise ValueError("Undecided units give this net too many states to draw. Choose another tie rule.")
    every = np.array(states, np.int8)
    energies = net.dynamics.energy(every, held).round(9) if net.dynamics.has_energy else None
    attractors, depths, order = _structure(len(states), moves)
    sources = {move.source for move in moves}
    return StateDiagram(
        every,
        [state_label(state, net) for state in every],
        energies,
        moves,
        1 if synchronous else len(free),
        depths if energies is None else np.unique(energies, return_inverse=True)[1],
        attractors,
        order,
        {
            place: identify(state, net.memories).text or "fixed point"
            for place, state in enumerate(every)
            if place not in sources
        },
    )


def state_label(state: Array, net: Model) -> str:
    """A symbol for each unit, with a space between the layers."""

    def symbols(layer: Layer) -> str:
        values = state[layer.span].tolist()
        return "".join(number(each) if layer.coding == "binary" else "−0+"[each + 1] for each in values)

    return " ".join(map(symbols, net.layers))


def _structure(count: int, moves: list[Move]) -> tuple[Array, Array, Floats]:
    """Each state's attractor or −1, its least number of steps to one, and its place from left to right."""
    from scipy.sparse.csgraph import connected_components, shortest_path

    joined = np.zeros((count, count))
    joined[[move.source for move in moves], [move.target for move in moves]] = 1
    _, groups = connected_components(joined, connection="strong")
    open_groups = [groups[move.source] for move in moves if groups[move.source] != groups[move.target]]
    closed = ~np.isin(groups, open_groups)
    attractors = np.full(count, -1)
    attractors[closed] = np.unique(groups[closed], return_inverse=True)[1]
    depths = shortest_path(joined, unweighted=True)[:, closed].min(axis=1).astype(np.int64)
    # Each other state stands at the mean place of those that it leads to.
    steps = joined * ~closed[:, None] / np.maximum(joined.sum(axis=1, keepdims=True), 1)
    order = np.linalg.solve(np.eye(count) - steps, np.where(closed, attractors + np.arange(count) / count / 2, 0))
    return attractors, depths, order
