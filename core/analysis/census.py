"""Every attractor of a small net and its basin, exactly."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.analysis.attractors import AttractorTable
from attractorlab.core.analysis.starts import fixed_part, require_values, state_space
from attractorlab.core.arrays import Array, Floats
from attractorlab.core.engine.plan import Plan
from attractorlab.core.engine.schedules import Segment
from attractorlab.core.engine.state_space import StateSpace
from attractorlab.core.engine.successors import output_table, successor_table
from attractorlab.core.models.model import Model
from attractorlab.core.models.run_options import RunOptions
from attractorlab.core.patterns.coding import unit_indices
from attractorlab.core.progress import checkpoint, report, slices
from attractorlab.core.public import exported

MOST_STATES_POWER = 26
_MOST_INPUTS_POWER = 20


@exported
def census(
    net: Model,
    schedule: str | ArrayLike = "sync",
    *,
    cue: ArrayLike | None = None,
    clamped: ArrayLike | Mapping[int, int] | None = None,
    hold_cue: bool = False,
) -> "Census":
    """Follow every state to its attractor, exactly. Up to 26 units may be free.

    For a heteroassociator the starts are the inputs, and the attractors the outputs.

    Parameters
    ----------
    net : a model
        Its units must be threshold units.
    schedule : "sync", "sequential" or list of int
        Units that a list leaves out keep their values in the cue.
    cue : array_like of shape (n,), optional
        Needed only for clamped units, or to be held.
    clamped : list of int, or dict of int to value, optional
        Units that keep their values in the cue.
    hold_cue : bool
        Add the cue to every net input.

    Returns
    -------
    Census
        A sequence of attractors, each with its ``cycle``, ``period``, ``name``, ``energy`` and ``basin_size``.

    Examples
    --------
    >>> net = Hopfield.from_weights([[0, -1], [-1, 0]])
    >>> sorted((each.period, each.basin_size) for each in census(net))
    [(1, 1), (1, 1), (2, 2)]
    """
    template, units = fixed_part(net, cue, clamped)
    keywords = {"schedule": schedule, "clamped": units, "hold_cue": hold_cue, "temperature": 0}
    order = net.plan(RunOptions.checked(keywords, net.size)).schedule
    if not order.deterministic:
        raise ValueError(
            f"A census needs a schedule that is the same every time: 'sync', 'sequential' or a list of units, not "
            f"{schedule!r}. For random updates, use outcome_odds or sample_attractors."
        )
    free, start_size = order.units, net.size
    if net.memories.output_only:
        start_size = net.layers[0].size
        fixed = unit_indices([] if units is None else units, net.size, "clamped units")
        free = np.setdiff1d(np.arange(start_size), fixed)
        template[net.memories.compared] = 0
    space = state_space(net, template, free)
    space.require_at_most(_MOST_INPUTS_POWER if net.memories.output_only else MOST_STATES_POWER, "A census")
    if hold_cue or len(space.free) < start_size:
        require_values(cue, clamped)
    return Census(net, space, Plan((Segment(order, 0, order.sweep),)), template if hold_cue else None)


class Census(AttractorTable):
    """The attractors, largest basin first, with each state's successor and its depth in sweeps."""

    transients: Array

    def __init__(self, net: Model, space: StateSpace, one_sweep: Plan, held: Array | None) -> None:
        from attractorlab.core.engine.census_kernels import label_basins

        super().__init__(net, held)
        self.space, self.schedule, self.total = space, one_sweep.schedule, space.count
        if net.memories.output_only:
            self.successors = output_table(net.dynamics, space, net.memories.compared)
        else:
            sweep = net.engine.sweeper(space, self.schedule, held)
            self.successors = successor_table(sweep, space.count)
        self._labels, self.depths = np.empty(space.count, np.int32), np.empty(space.count, np.int32)
        for band in slices(space.count, 2**21):  # claiming so much memory is slow, so Cancel is heard meanwhile
            checkpoint()
            self._labels[band] = self.depths[band] = 0
        found, count = np.zeros((4, space.count), np.int32), 0  # only the part that is written takes memory
        for band in slices(space.count, 2**19):
            report("Following every state to its attractor", 0.6 + 0.4 * band.start / space.count)
            count = label_basins(self.successors, self._labels, self.depths, found, count, band.start, band.stop)
        found = found[:, :count]
        self._order = None if (found[2, 1:] <= found[2, :-1]).all() else np.argsort(-found[2], kind="stable")
        if self._order is not None:
            for column in found:
                column[:] = column[self._order]
        self.roots, self.sweeps, self.weights, self.transients = found
        self.periods = self.sweeps
        if len(self.schedule.units) > len(space.free) and not net.memories.output_only:
            # An order that names a unit twice can flip it and flip it back: then the flips are the period.
            rows = np.flatnonzero(self.sweeps == 1)
            flips, self.periods = np.zeros(len(rows), np.int32), self.sweeps.copy()
            sweep(self.roots[rows], flips)
            self.periods[rows] = np.maximum(flips, 1)

    @property
    def attractors(self) -> AttractorTable:
        return self

    @cached_property
    def _row_of_label(self) -> Array | None:
        return None if self._order is None else np.argsort(self._order).astype(np.int32)

    def rows_of(self, codes: Array | slice) -> Array:
        """The row of the attractor that each state ends in."""
        labels = self._labels[codes] - 1
        return labels if self._row_of_label is None else self._row_of_label[labels]

    def states(self, codes: Array) -> Array:
        states = self.space.decode(codes)
        return self.net.dynamics.respond(states) if self.net.memories.output_only else states

    def codes_of(self, row: int) -> Array:
        codes = [self.roots[row]]
        for _ in range(self.sweeps[row] - 1):
            codes.append(self.successors[codes[-1]])
        return np.array(codes)

    def first_states(self, rows: Array) -> Array:
        return self.states(self.roots[rows])

    def states_of(self, row: int) -> Array:
        states = self.states(self.codes_of(row))
        if self.periods[row] == self.sweeps[row]:
            return states
        visited = [states[0]]
        for units in self.schedule.blocks():
            state = visited[-1].copy()
            state[units] = self.net.dynamics.respond(state, self.held)[units]
            if (state != visited[-1]).any():
                visited.append(state)
        return np.array(visited[:-1])

    @cached_property
    def energies(self) -> Floats:
        energies = np.full(len(self), np.inf)
        for rows in self.bands(np.arange(len(self))):
            codes, lap = self.roots[rows], 0
            while len(rows):
                checkpoint()
                energies[rows] = np.minimum(energies[rows], self.net.dynamics.energy(self.states(codes), self.held))
                lap += 1
                going = self.sweeps[rows] > lap
                rows, codes = rows[going], self.successors[codes[going]]
        for row in np.flatnonzero(self.periods != self.sweeps):
            energies[row] = self._lowest_energy(self.states_of(int(row)))
        return energies
