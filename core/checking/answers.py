"""A program's last state for a cue, and the ways of stopping under which that state is right."""

from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.checking.circuit import MOST_BRANCHES, Circuit, Wiring, state_of
from attractorlab.core.checking.runs import Groups
from attractorlab.core.checking.stored import StoredSet

_LARGEST_HALF_SEEN = 8
"""In a larger net, too many orders are open to tell from part of a state whether any gives it."""
_MOST_SWEEPS = 60
_COUNTED_SWEEPS = 12
_COUNTED_STEPS = 64
"""A program that makes more sweeps or steps than these has let every probe settle."""


@dataclass(frozen=True, eq=False)
class RecallAnswer:
    """The cue and the state hold every layer. Only the ``seen`` units of the state came from the program."""

    stored: StoredSet
    wiring: Wiring
    cue: Array
    state: Floats
    seen: slice
    hides_zeros: bool = False
    """Whether a ±1 state was turned into 0/1 on its way out, so that an undecided unit may show as on or off."""

    def is_given_by(self, state: Array) -> bool:
        """Whether the program would answer as it did, if it ended in this state."""
        same = state == self.state
        return bool((same | (state == 0) if self.hides_zeros else same)[self.seen].all())

    @property
    def changes(self) -> Array:
        """The units that differ from the cue."""
        return np.flatnonzero((self.state != self.cue)[self.seen]) + int(self.seen.start)


class StopKind(IntEnum):
    """What ends a run, the likeliest first."""

    SETTLED = auto()
    """A fixed point or a cycle."""
    SWEEPS = auto()
    ENERGY = auto()
    """The energy falls no more."""
    STEPS = auto()
    UNFINISHED = auto()
    """Nothing that can be told, so that it may end anywhere."""


class Stop(NamedTuple):
    """When a run ends. Stops sort with the likeliest first."""

    kind: StopKind
    after: int = 0
    """The number of sweeps or of steps."""


SETTLED, BY_ENERGY, UNFINISHED = Stop(StopKind.SETTLED), Stop(StopKind.ENERGY), Stop(StopKind.UNFINISHED)
ONE_PASS, ONE_WAY = Stop(StopKind.SWEEPS, 1), Stop(StopKind.STEPS, 1)
"""With pairs, the first step takes the input to the output, and is all that a heteroassociator does."""
_BY_SWEEPS = [Stop(StopKind.SWEEPS, count) for count in range(1, _COUNTED_SWEEPS + 1)]
_BY_STEPS = [Stop(StopKind.STEPS, count) for count in range(1, _COUNTED_STEPS + 1)]
ANY_STOP = frozenset({SETTLED, BY_ENERGY, *_BY_SWEEPS, *_BY_STEPS})


def stops_in_order(answer: RecallAnswer, circuit: Circuit, groups: Groups) -> frozenset[Stop]:
    """Those that give this answer when the groups update in turn."""
    ends, hits, states = [{answer.cue.tobytes()}], [False], {answer.cue.tobytes()}
    matches: dict[bytes, bool] = {}
    while ends[-1] not in ends[:-1]:
        for group in groups:
            states = circuit.after(states, group)
            if len(states) > MOST_BRANCHES or len(ends) > _MOST_SWEEPS:
                return ANY_STOP
            matches |= {key: answer.is_given_by(state_of(key)) for key in states if key not in matches}
            hits.append(any(matches[key] for key in states))
        ends.append(states)
    if not any(hits):
        return frozenset()
    sweep, entry = len(groups), ends.index(ends[-1])
    lead_in, period = entry * sweep, (len(ends) - 1 - entry) * sweep

    def hit(step: int) -> bool:
        return hits[step if step < len(hits) else lead_in + 1 + (step - lead_in - 1) % period]

    settled = any(hits[lead_in + sweep :: sweep])
    stops = {stop for stop in _BY_STEPS if hit(stop.after)}
    stops |= {stop for stop in _BY_SWEEPS if hit(stop.after * sweep) or (settled and stop.after > entry)}
    if settled:
        return frozenset(stops | {SETTLED, BY_ENERGY})
    return frozenset(stops | {BY_ENERGY} if _stops_falling(answer, circuit, ends) else stops)


def _stops_falling(answer: RecallAnswer, circuit: Circuit, ends: list[set[bytes]]) -> bool:
    """Whether the answer stands at either end of a sweep in which the energy does not fall."""
    states = [np.array([state_of(key) for key in end]) for end in ends]
    energies = [circuit.energies(each) for each in states]
    return any(
        energies[sweep].max() >= energies[sweep - 1].min() - 1e-9 - circuit.wiring.slack
        and any(map(answer.is_given_by, (*states[sweep - 1], *states[sweep])))
        for sweep in range(1, len(ends))
    )


def stops_in_any_order(answer: RecallAnswer, circuit: Circuit) -> frozenset[Stop]:
    """Those that give this answer when single units update in some order."""
    goal = answer.state.astype(np.int8)
    whole = answer.seen == slice(0, len(goal)) and not answer.hides_zeros
    if not whole and len(goal) > _LARGEST_HALF_SEEN:
        return frozenset({SETTLED, UNFINISHED})

    def settles(state: Array) -> bool:
        return answer.is_given_by(state) and not len(circuit.unstable(state))

    if not (whole and len(circuit.unstable(goal))) and circuit.reaches(answer.cue, goal, settles):
        return frozenset({SETTLED, UNFINISHED})
    return frozenset({UNFINISHED} if circuit.reaches(answer.cue, goal, answer.is_given_by) else ())
