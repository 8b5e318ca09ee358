"""Judges a list of states step by step: could these units have done that?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.checking.circuit import Circuit, Firing, Wiring
from attractorlab.core.checking.runs import Groups, Turns, groups_of
from attractorlab.core.checking.stored import StoredSet
from attractorlab.core.progress import checkpoint, slices

_STEPS_AT_ONCE = 32


@dataclass(frozen=True)
class RowMeaning:
    """What happens between one row of a list of states and the next."""

    each_row: Literal["step", "sweep", "any unit", "any units"]
    schedule: Turns = "sequential"
    """For a step or a sweep: one that ``groups_of`` takes."""

    @property
    def is_definite(self) -> bool:
        """Whether it says which units have their turn, so that a unit that stays is evidence too."""
        return self.each_row in ("step", "sweep")


class WrongStep(NamedTuple):
    step: int
    unit: int
    before: Array
    """The state as this unit saw it."""
    others: int = 0
    """How many more units are wrong at that step."""


@dataclass(frozen=True, eq=False)
class Trace:
    """``states`` begins with the cue, and holds every layer."""

    stored: StoredSet
    wiring: Wiring
    states: Floats

    @cached_property
    def cue(self) -> Array:
        return np.asarray(self.states[0], np.int8)

    @cached_property
    def sound(self) -> Array:
        return sound_states(self.states)

    @cached_property
    def changes(self) -> Array:
        """How many units each step changes."""
        return np.asarray((self.states[1:] != self.states[:-1]).sum(axis=1))

    @cached_property
    def _sums(self) -> Floats:
        return np.asarray(self.sound @ self.wiring.matrix)

    def circuit(self, firing: Firing) -> Circuit:
        return Circuit(self.wiring, firing, self.cue)

    def meanings(self, schedule: Turns | None) -> Iterator[RowMeaning]:
        """Those that suit the known schedule, or all. The more that one says, the earlier it comes."""
        definite: Sequence[Turns]
        if schedule is None or (self.wiring.pairs and schedule == "sync"):
            definite = ["sync", "x-first" if self.wiring.pairs else "sequential"]
        else:
            definite = [] if schedule in ("random", "shuffled") else [schedule]
        for each in definite:
            yield RowMeaning("step", each)
            if each != "sync" or self.wiring.pairs:
                yield RowMeaning("sweep", each)
        if schedule in (None, "random", "shuffled"):
            yield RowMeaning("any unit" if self.changes.max(initial=0) <= 1 else "any units")

    def first_wrong(self, firing: Firing, meaning: RowMeaning) -> WrongStep | None:
        """The first update that could not have happened."""
        circuit, states = self.circuit(firing), self.sound
        groups = groups_of(meaning.schedule, self.wiring)
        for rows in slices(len(states) - 1, _STEPS_AT_ONCE):
            checkpoint()
            before, after = states[rows], states[rows.start + 1 : rows.stop + 1]
            sums = self._sums[rows] - (before * self.wiring.matrix.diagonal() if firing.skips_self else 0)
            wrong = _JUDGES[meaning.each_row](circuit, sums, before, after, groups, rows.start)
            if wrong.any():
                row = int(wrong.any(axis=1).argmax())
                turns = turns_of(groups, len(self.cue)) if meaning.each_row == "sweep" else np.zeros(len(self.cue))
                unit = int(min(np.flatnonzero(wrong[row]), key=lambda unit: turns[unit]))
                seen = np.where(turns < turns[unit], after[row], before[row])
                return WrongStep(rows.start + row + 1, unit, seen, int(wrong[row].sum()) - 1)
        if len(states) == len(self.states):
            return None
        unit = int(np.argmin(np.isin(self.states[len(states)], (-1, 0, 1))))
        return WrongStep(len(states), unit, states[-1])

    def settings(self, firing: Firing, meaning: RowMeaning) -> dict[str, Any]:
        """As the product's models name them."""
        schedule = meaning.schedule if meaning.is_definite else "random"
        return firing.settings() | {"schedule": "sync" if schedule == "x-first" else schedule}


def sound_states(states: Floats) -> Array:
    """The states up to the first that has a value other than −1, 0 and 1."""
    fit = ((states == 0) | (np.abs(states) == 1)).all(axis=1)
    return states[: len(fit) if fit.all() else fit.argmin()].astype(np.int8)


def turns_of(groups: Groups, size: int) -> Array:
    """When each unit updates within a sweep. One that never does comes last."""
    turns = np.full(size, len(groups))
    for turn, group in enumerate(groups):
        turns[group] = turn
    return turns


def _steps(circuit: Circuit, sums: Floats, before: Array, after: Array, groups: Groups, first: int) -> Array:
    updated = np.zeros(before.shape, np.bool_)
    for row in range(len(before)):
        updated[row, groups[(first + row) % len(groups)]] = True
    return np.where(updated, ~circuit.permits(sums, before, after), before != after)


def _sweeps(circuit: Circuit, sums: Floats, before: Array, after: Array, groups: Groups, first: int) -> Array:
    turns = turns_of(groups, before.shape[1])
    sums = sums + (after - before) @ (circuit.matrix * (turns[:, None] < turns))
    return np.where(turns < len(groups), ~circuit.permits(sums, before, after), before != after)


def _any_unit(circuit: Circuit, sums: Floats, before: Array, after: Array, groups: Groups, first: int) -> Array:
    """Where nothing changes, some unit must have been free to stay."""
    refused, changed = ~circuit.permits(sums, before, after), before != after
    return np.where(changed.any(axis=1, keepdims=True), refused & changed, refused.all(axis=1, keepdims=True))


def _any_units(circuit: Circuit, sums: Floats, before: Array, after: Array, groups: Groups, first: int) -> Array:
    wrong = np.zeros(before.shape, np.bool_)
    for row, (start, goal) in enumerate(zip(before, after, strict=True)):
        if not circuit.reaches(start, goal, partial(np.array_equal, goal)):
            impossible = circuit.impossible_changes(start, goal)
            at_once = ~circuit.permits(sums[row], start, goal) & (start != goal)
            wrong[row, impossible if len(impossible) else at_once if at_once.any() else start != goal] = True
            break
    return wrong


_JUDGES = {"step": _steps, "sweep": _sweeps, "any unit": _any_unit, "any units": _any_units}
