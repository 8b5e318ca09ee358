"""Runs a net plainly, either as it should run or with one of the known mistakes of recall."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.checking.circuit import Circuit, Wiring

Turns = str | tuple[int, ...]
"""The name of a schedule, or an order of units."""
Groups = Sequence[slice]
"""One sweep: the units of a group update at once, and the groups take turns."""


def groups_of(schedule: str | Sequence[int], wiring: Wiring) -> Groups:
    """For "sync", "sequential", "x-first" or an order of units. With pairs, "sync" is layer Y and then layer X."""
    if not isinstance(schedule, str):
        return [slice(unit, unit + 1) for unit in schedule]
    if schedule == "sequential":
        return groups_of(range(wiring.size), wiring)
    if not wiring.pairs:
        return [wiring.inputs]
    return [wiring.inputs, wiring.outputs] if schedule == "x-first" else [wiring.outputs, wiring.inputs]


def is_in(unit: int, group: slice) -> bool:
    """Whether the unit updates with this group."""
    return bool(group.start <= unit < group.stop)


@dataclass(frozen=True)
class RecallMistake:
    """How a run departs from the right one. With the defaults it does not."""

    advice: str = ""
    start: Callable[[Floats], Floats] = np.copy
    output: Callable[[Floats, Floats, Floats], Floats] = lambda right, excess, old: right
    """The new values, from the right ones, the net inputs less θ, and the old values."""
    cleared: Literal["each unit", "each sweep", "never", "never, for each unit"] = "each unit"
    """When the sum starts again from 0."""
    skipped: int | None = None
    stops_when_quiet: bool = False


NO_MISTAKE = RecallMistake()
_CLEAR_THE_SUM = "The sum is not cleared, so it runs on from one update to the next. Set it to 0 before each unit."

RECALL_MISTAKES = {
    "zero-for-minus": RecallMistake(
        "A unit that turns off is written as 0, but this net's states are ±1. Write −1. If the states are meant to be "
        "0/1, then learning must convert the patterns with 2s − 1.",
        output=lambda right, excess, old: right.clip(min=0),
    ),
    "minus-for-zero": RecallMistake(
        "The patterns are 0/1, but recall writes −1 and takes the 0/1 cue as it is. Convert the cue with 2x − 1, or "
        "write 0 for a unit that turns off. If the patterns are ±1 already, learning must not convert them.",
        output=lambda right, excess, old: np.where(excess < 0, -1, np.where((right == 0) & (old != 0), -1, right)),
    ),
    "binary-cue": RecallMistake(
        "The first net input is that of a 0/1 cue, but this net's states are ±1. Give the cue as ±1.",
        start=lambda cue: cue.clip(min=0),
    ),
    "early-stop": RecallMistake(
        "The run stops at the first unit that does not change. Stop only when no unit would change.",
        stops_when_quiet=True,
    ),
    "running-sum": RecallMistake(_CLEAR_THE_SUM, cleared="never"),
    "running-sum-in-sweep": RecallMistake(_CLEAR_THE_SUM, cleared="each sweep"),
    "running-sums": RecallMistake(
        "Each unit's sum runs on from one pass to the next. Set the sums to 0 before each pass.",
        cleared="never, for each unit",
    ),
    "inverted": RecallMistake(
        "The comparison is the wrong way round. A unit turns on when its net input is above θ.",
        output=lambda right, excess, old: np.where(excess == 0, right, -np.sign(excess)),
    ),
    "last-unit-skipped": RecallMistake("The last unit is never updated. The loop ends one too soon.", skipped=-1),
    "first-unit-skipped": RecallMistake("The first unit is never updated. The loop starts one too late.", skipped=0),
    "flips-at-tie": RecallMistake(
        "A unit flips whenever its net input equals θ. At a tie it should keep its value, or always take the same one.",
        output=lambda right, excess, old: np.where(excess == 0, -old, right),
    ),
    "never-off": RecallMistake(
        "Units turn on, but never off. Add the case of a net input below θ.",
        output=lambda right, excess, old: np.maximum(right, old),
    ),
    "no-threshold": RecallMistake(
        "The net input itself is taken as the new value. Compare it with θ, and write on or off.",
        output=lambda right, excess, old: excess,
    ),
}


def run(circuit: Circuit, groups: Groups, sweeps: int, mistake: RecallMistake = NO_MISTAKE) -> list[Floats]:
    """The state after each group's update, in so many sweeps."""
    return list(islice(steps(circuit, groups, mistake), sweeps * len(groups)))


def steps(circuit: Circuit, groups: Groups, mistake: RecallMistake) -> Iterator[Floats]:
    """The state after each group's update, for as long as the run goes on."""
    state: Array = mistake.start(circuit.cue.astype(np.float64))
    carried, totals = 0.0, np.zeros(len(state))
    while True:
        carried = carried if mistake.cleared == "never" else 0.0
        for group in groups:
            before, sums = state, state @ circuit.matrix[:, group]
            if mistake.cleared == "never, for each unit":
                sums = totals[group] = totals[group] + sums
            elif mistake.cleared != "each unit":
                sums = carried + sums.cumsum()
                carried = sums[-1]
            right, _ = circuit.respond(sums, np.sign(before[group]).astype(np.int8), group)
            excess = sums + (circuit.external - circuit.thresholds)[group]
            excess[np.abs(excess) <= circuit.wiring.slack] = 0
            state = before.copy()
            state[group] = mistake.output(right, excess, before[group])
            if mistake.skipped is not None:
                state[mistake.skipped] = before[mistake.skipped]
            yield state
            if mistake.stops_when_quiet and np.array_equal(state, before):
                return
