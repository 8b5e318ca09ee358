"""What a net's units may do under one set of conventions, where rounding may decide a tie either way."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from attractorlab.core.arrays import Array, Floats, without_diagonal
from attractorlab.core.dynamics.threshold import ThresholdDynamics
from attractorlab.core.dynamics.weights import Matrix, Projection
from attractorlab.core.units.threshold import ThresholdUnits
from attractorlab.core.wording import listed

TIES = {"bipolar": ("keep", "on", "off", "zero"), "binary": ("keep", "on", "off")}
MOST_BRANCHES = 300
"""Where rounding leaves more states than this open, a run can no longer be judged."""
_MOST_SEARCHED = 300
_LARGEST_SEARCHED_NET = 20
_SINGLE_PRECISION = 1e-6
_CONVINCING_TIES = 12


@dataclass(frozen=True)
class Firing:
    """The conventions that decide one update."""

    coding: str = "bipolar"
    tie: str = "keep"
    threshold: float | tuple[float, ...] = 0.0
    hold_cue: bool = False
    skips_self: bool = False
    """Whether the sum leaves out the unit's own weight, so that a diagonal in W counts for nothing."""
    exact_ties: bool = False
    """Whether every tie follows the tie rule, even where rounding might have decided it."""

    @cached_property
    def units(self) -> ThresholdUnits:
        return ThresholdUnits(self.coding, self.tie)

    def settings(self) -> dict[str, Any]:
        """As the product's models name them."""
        diagonal = "zero" if self.skips_self else None
        rare = {"threshold": self.threshold, "hold_cue": self.hold_cue, "diagonal": diagonal}
        return {"coding": self.coding, "tie": self.tie} | {name: value for name, value in rare.items() if value}


def tie_setting(firing: Firing, fits: Callable[[Firing], bool], resting_ties: int = 0) -> tuple[dict[str, str], str]:
    """The tie rule as a setting, or else a remark on why it cannot be told. ``firing`` is known to fit.

    Under an unknown order, "keep" allows any last state. If many ``resting_ties`` obey a stricter rule, it is that.
    """
    rules = TIES[firing.coding]
    fitting = [tie for tie in rules if fits(replace(firing, tie=tie, exact_ties=True))]
    if len(fitting) == len(rules):
        return {}, "No tie decides anything here, so the tie rule cannot be told."
    if len(fitting) > 1 and resting_ties >= _CONVINCING_TIES:
        return {"tie": next(tie for tie in fitting if tie != "keep")}, ""
    if len(fitting) > 1:
        return {"tie": fitting[0]}, f"These runs cannot tell the tie rules {listed(fitting)} apart."
    if fitting:
        return {"tie": fitting[0]}, ""
    remark = "These weights are not exact in floating point, and rounding has decided some ties."
    others = (fits(replace(firing, tie=tie)) for tie in rules if tie != firing.tie)
    return {} if all(others) else {"tie": firing.tie}, remark


class Wiring:
    """Weights as one square matrix. With pairs, a state is layer X followed by layer Y."""

    def __init__(self, weights: Floats, *, pairs: bool, error: float = 0.0) -> None:
        """Each weight may be off by ``error``, as when it was printed with few decimals."""
        self.weights, self.pairs = weights, pairs
        rows, columns = weights.shape
        self.matrix = (
            np.block([[np.zeros((rows, rows)), weights], [weights.T, np.zeros((columns, columns))]])
            if pairs
            else weights
        )
        self.size = len(self.matrix)
        self.inputs, self.outputs = slice(0, rows), slice(self.size - columns, self.size)
        # Sums of halves, quarters and so on are exact in any program. Others are not.
        self.rounds = bool(error or (weights * 1024 % 1).any())
        largest_sum = float(np.abs(self.matrix).sum(axis=0).max())
        self.slack = max(_SINGLE_PRECISION * largest_sum, error * self.size) if self.rounds else 0.0

    @cached_property
    def without_diagonal(self) -> Floats:
        return without_diagonal(self.matrix)


class Circuit:
    """One net with one cue. Sets of states hold them as bytes."""

    def __init__(self, wiring: Wiring, firing: Firing, cue: Array) -> None:
        self.wiring, self.firing, self.cue = wiring, firing, cue
        self.matrix = wiring.without_diagonal if firing.skips_self else wiring.matrix
        self.thresholds = np.zeros(wiring.size)
        for_y_alone = isinstance(firing.threshold, tuple) and len(firing.threshold) < wiring.size
        self.thresholds[wiring.outputs if for_y_alone else slice(None)] = firing.threshold
        self.external = cue.astype(np.float64) if firing.hold_cue else np.zeros(wiring.size)
        self._responses: dict[bytes, tuple[Array, Array]] = {}

    def respond(self, sums: Floats, old: Array, units: Array | slice = slice(None)) -> tuple[Array, Array]:
        """The new values of units with these weighted sums, and a mask of those that may as well turn on or off."""
        excess, slack = sums + self.external[units] - self.thresholds[units], self.wiring.slack
        wanted = self.firing.units.update_in_band(excess, np.array(-slack), np.array(slack), old)
        tied = np.abs(excess) <= slack
        if self.wiring.rounds and not self.firing.exact_ties:
            return wanted, tied
        # A program may start the layer that has no cue at any value, and a tie then keeps that.
        unset = self.wiring.pairs and self.firing.tie == "keep" and self.firing.coding == "bipolar"
        return wanted, tied & (old == 0) & unset

    def permits(self, sums: Floats, old: Array, new: Array, units: Array | slice = slice(None)) -> Array:
        """Whether each of these updates could have happened."""
        wanted, undecided = self.respond(sums, old, units)
        return np.asarray((new == wanted) | (undecided & ((new == 1) | (new == self.firing.units.off))))

    def unstable(self, state: Array) -> Array:
        """The units that an update would have to change."""
        return np.flatnonzero(~self.permits(state @ self.matrix, state, state))

    def energies(self, states: Array) -> Floats:
        """In the half form, by the product's own dynamics."""
        return np.asarray(self._dynamics.energy(states, self.cue if self.firing.hold_cue else None))

    @cached_property
    def _dynamics(self) -> ThresholdDynamics:
        whole = slice(0, self.wiring.size)
        return ThresholdDynamics([Projection(Matrix(self.matrix), whole, whole)], self.thresholds, self.firing.units, 1)

    def _response(self, key: bytes) -> tuple[Array, Array]:
        if key not in self._responses:
            state = state_of(key)
            self._responses[key] = self.respond(state @ self.matrix, state)
        return self._responses[key]

    def after(self, states: Iterable[bytes], group: slice) -> set[bytes]:
        """The states that may follow these when a group of units updates at once, up to just past MOST_BRANCHES."""
        following = set()
        for key in states:
            wanted, undecided = self._response(key)
            state = state_of(key).copy()
            state[group] = wanted[group]
            units = group.start + undecided[group].nonzero()[0]
            for values in product(*({1, self.firing.units.off, wanted[unit]} for unit in units)):
                state[units] = values
                following.add(state.tobytes())
                if len(following) > MOST_BRANCHES:
                    return following
        return following

    def reaches(self, start: Array, goal: Array, accepts: Callable[[Array], bool]) -> bool:
        """Whether single updates, in some order, lead to a state that is accepted. ``goal`` guides the search.

        Where there are too many orders to try, the answer is yes unless some change is plainly impossible.
        """
        seen, waiting = {start.tobytes()}, [start.tobytes()]
        while waiting:
            if accepts(state_of(key := waiting.pop())):
                return True
            if len(seen) > _MOST_SEARCHED or len(start) > _LARGEST_SEARCHED_NET:
                settled = not len(self.unstable(goal))
                return accepts(goal) and (settled or not len(self.impossible_changes(start, goal)))
            fresh = [each for each in self._single_changes(key, goal) if each not in seen]
            seen.update(fresh)
            waiting += fresh
        return False

    def _single_changes(self, key: bytes, goal: Array) -> Iterator[bytes]:
        """Those towards the goal come last, and so are followed first."""
        state, (wanted, undecided) = state_of(key), self._response(key)
        for unit in sorted(np.flatnonzero((wanted != state) | undecided), key=lambda unit: state[unit] != goal[unit]):
            for value in (1, self.firing.units.off, wanted[unit]) if undecided[unit] else (wanted[unit],):
                yield key[:unit] + np.int8(value).tobytes() + key[unit + 1 :]

    def impossible_changes(self, before: Array, after: Array) -> Array:
        """The units that cannot have changed like this, whichever of the other changes came first."""
        units = np.flatnonzero(before != after)
        effects = (after - before)[units, None] * self.matrix[np.ix_(units, units)]
        np.fill_diagonal(effects, 0)
        sums, old, new = before @ self.matrix[:, units], before[units], after[units]
        lowest, highest = sums + effects.clip(max=0).sum(axis=0), sums + effects.clip(min=0).sum(axis=0)
        nearest_tie = (self.thresholds - self.external)[units].clip(lowest, highest)
        possible = [self.permits(each, old, new, units) for each in (lowest, highest, nearest_tie)]
        return np.asarray(units[~np.any(possible, axis=0)])


def state_of(key: bytes) -> Array:
    """The read-only state that these bytes hold."""
    return np.frombuffer(key, np.int8)
