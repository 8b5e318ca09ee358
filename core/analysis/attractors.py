"""Attractors, and tables of them that may hold millions of rows."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations, product
from typing import overload

import numpy as np

from attractorlab.core import display
from attractorlab.core.arrays import Array, Floats
from attractorlab.core.models.model import Model
from attractorlab.core.progress import checkpoint, report, slices
from attractorlab.core.runs.identity import Kind, identify
from attractorlab.core.wording import counted, number

KINDS = list(Kind)
_FEW_ROWS = 2000
_MOST_PATTERNS_TO_MIX = 60


@dataclass(frozen=True, eq=False)
class Attractor:
    cycle: Array
    """All of its states, one a row, in the order in which a cycle visits them."""
    period: int
    """1 for a fixed point, k for a cycle, and 0 for a closed set of states or for runs that did not settle."""
    kind: Kind
    name: str
    energy: float | None
    """The lowest among its states."""
    share: float
    """Of all the starts, or the probability of this ending."""
    basin_size: int | None = None
    longest_transient: int | None = None
    """In sweeps."""
    interval: tuple[float, float] | None = None
    """95% limits on a share that is an estimate."""


class AttractorTable(Sequence[Attractor]):
    """Columns as arrays, for sorting and filtering. A row's states and name are worked out when it is asked for."""

    periods: Array
    weights: Array
    """Each row's starts, or its probability."""
    total: float
    transients: Array | None = None
    counted = True
    sampled = False

    def __init__(self, net: Model, held: Array | None) -> None:
        self.net, self.held = net, held

    @abstractmethod
    def states_of(self, row: int) -> Array: ...

    def first_states(self, rows: Array) -> Array:
        return np.array([self.states_of(row)[0] for row in rows])

    def __len__(self) -> int:
        return len(self.periods)

    @overload
    def __getitem__(self, index: int) -> Attractor: ...
    @overload
    def __getitem__(self, index: slice) -> list[Attractor]: ...
    def __getitem__(self, index: int | slice) -> Attractor | list[Attractor]:
        rows = range(len(self))[index]
        return self._attractor(rows) if isinstance(rows, int) else [self._attractor(row) for row in rows]

    def _caption(self, row: int) -> str:
        attractor = self[row]
        return f"{attractor.name}: {number(100 * attractor.share, 3)}%"

    def __repr__(self) -> str:
        lines = [f"  {self._caption(row)}" for row in range(min(len(self), display.MOST_SHOWN))]
        more = [f"  and {len(self) - len(lines):,} more"] if len(self) > len(lines) else []
        return "\n".join(
            [f"{counted(len(self), 'attractor')}, with the share of the runs that end there:", *lines, *more]
        )

    def _repr_html_(self) -> str:
        items = (
            (self._caption(row), "".join(map(self.net.memories.pictures, self.states_of(row)[:3])))
            for row in range(len(self))
        )
        return display.gallery(repr(self).partition(":")[0], items, len(self))

    def _attractor(self, row: int) -> Attractor:
        states, period, weight = self.states_of(row), int(self.periods[row]), self.weights[row].item()
        if period == 1:
            identity = identify(states[0], self.net.memories)
            kind, name = identity.kind, identity.text or "fixed point"
            if kind is Kind.STORED and self.net.dynamics.units.grey and not self.net.memories.grey:
                name = f"the signs of {name}"
        elif period:
            kind, name = Kind.CYCLE, f"cycle of period {period:,}"
        else:
            kind = self._open_kind
            name = "not settled" if self.sampled else f"closed set of {len(states):,} states"
        return Attractor(
            self.net.memories.as_given(states[:, self.net.memories.compared]),
            period,
            kind,
            name,
            self._lowest_energy(states) if self.net.dynamics.has_energy and kind is not Kind.UNSETTLED else None,
            weight / self.total,
            weight if self.counted else None,
            None if self.transients is None else int(self.transients[row]),
            wilson_interval(weight, int(self.total)) if self.sampled else None,
        )

    @property
    def _open_kind(self) -> Kind:
        return Kind.UNSETTLED if self.sampled else Kind.CLOSED

    def _lowest_energy(self, states: Array) -> float:
        return float(self.net.dynamics.energy(states, self.held).min()) + 0.0

    def bands(self, rows: Array) -> Iterator[Array]:
        for band in slices(len(rows), max(1, 2**20 // self.net.size)):
            report("Sorting the attractors", band.start / len(rows))
            yield rows[band]

    @cached_property
    def energies(self) -> Floats:
        return np.array([self._lowest_energy(self.states_of(row)) for row in range(len(self))])

    @cached_property
    def kinds(self) -> Array:
        """Each row's place in KINDS."""
        kinds = np.where(self.periods > 0, KINDS.index(Kind.CYCLE), KINDS.index(self._open_kind)).astype(np.int8)
        memories, fixed = self.net.memories, np.flatnonzero(self.periods == 1)
        # Past a few rows, it is quicker to list every named state once than to name each row.
        by_list = (
            not (memories.problem or self.net.dynamics.units.grey)
            and len(fixed) > _FEW_ROWS
            and len(memories) <= _MOST_PATTERNS_TO_MIX
            and self.net.size <= 64
        )
        kinds_of = partial(self._listed_kinds, self._named_states()) if by_list else self._identified_kinds
        for rows in self.bands(fixed):
            kinds[rows] = kinds_of(self.first_states(rows))
        return kinds

    def _identified_kinds(self, states: Array) -> Array:
        kinds = []
        for state in states:
            checkpoint()
            kinds.append(KINDS.index(identify(state, self.net.memories).kind))
        return np.array(kinds)

    def _listed_kinds(self, named: list[tuple[Kind, Array]], states: Array) -> Array:
        memories = self.net.memories
        keys = _keys(memories.signs_of(states)[:, memories.compared])
        kinds = np.full(len(states), KINDS.index(Kind.SPURIOUS if len(memories) else Kind.UNNAMED))
        for kind, known in named:
            kinds[np.isin(keys, known)] = KINDS.index(kind)
        return kinds

    def _named_states(self) -> list[tuple[Kind, Array]]:
        """Later kinds take precedence."""
        memories = self.net.memories
        stored = memories.signs[:, memories.compared]
        if memories.output_only:
            return [(Kind.STORED, _keys(stored))]
        triples = stored[np.array(list(combinations(range(len(stored)), 3)), np.intp).reshape(-1, 3)]
        mixtures = np.sign(np.array(list(product((1, -1), repeat=3)), np.int8) @ triples).reshape(-1, stored.shape[1])
        if memories.sparse:
            mixtures = mixtures[mixtures.max(axis=1) > 0]
        return [
            (Kind.MIXTURE, np.unique(_keys(mixtures))),
            (Kind.INVERSE, _keys(-stored)),
            (Kind.STORED, _keys(stored)),
        ]

    def arranged(self, column: str, descending: bool, kind: Kind | None) -> Array:
        """The rows of one kind, or all, sorted by "weights", "periods", "energies", "transients" or "kinds"."""
        rows = np.arange(len(self), dtype=np.int32)
        if kind is not None:
            rows = rows[self.kinds == KINDS.index(kind)]
        if (column == "weights" and descending) or (column == "energies" and not self.net.dynamics.has_energy):
            return rows  # tables are built largest first
        values = getattr(self, column)
        if values is None:
            return rows
        return rows[np.argsort(-values[rows] if descending else values[rows], kind="stable")]


class ListedAttractors(AttractorTable):
    """A table whose states are all at hand."""

    def __init__(
        self, net: Model, held: Array | None, rows: Sequence[tuple[Array, int, float]], samples: int = 0
    ) -> None:
        """Each row is its states, its period, and its count among the ``samples`` or else its probability."""
        super().__init__(net, held)
        self._states, periods, weights = zip(*sorted(rows, key=lambda row: -row[2]), strict=True)
        self.periods, self.weights, self.total = np.array(periods), np.array(weights), samples or 1
        self.counted = self.sampled = samples > 0

    def states_of(self, row: int) -> Array:
        states: Array = self._states[row]
        return states


def _keys(signs: Array) -> Array:
    """One exactly comparable value for each row."""
    packed = np.ascontiguousarray(np.hstack([np.packbits(signs > 0, axis=1), np.packbits(signs < 0, axis=1)]))
    return packed.view(f"V{packed.shape[1]}").ravel()


def wilson_interval(successes: float, trials: int) -> tuple[float, float]:
    """Wilson's 95% score interval for a share."""
    square = 1.959964**2
    centre = (successes + square / 2) / (trials + square)
    half = (square * (successes * (trials - successes) / trials + square / 4)) ** 0.5 / (trials + square)
    return max(0.0, centre - half), min(1.0, centre + half)
