"""Finds the conventions that take every cue to a program's last state, or the smallest cue for which none does."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations, product
from typing import Any

import numpy as np

from attractorlab.core.arrays import is_ternary
from attractorlab.core.checking.answers import (
    ANY_STOP,
    BY_ENERGY,
    ONE_PASS,
    ONE_WAY,
    SETTLED,
    UNFINISHED,
    RecallAnswer,
    Stop,
    StopKind,
    stops_in_any_order,
    stops_in_order,
)
from attractorlab.core.checking.circuit import TIES, Circuit, Firing, Wiring, tie_setting
from attractorlab.core.checking.report import Finding
from attractorlab.core.checking.runs import Groups, Turns, groups_of
from attractorlab.core.progress import checkpoint

_FEWEST_STEPS = 5
"""A program that stops after fewer single updates than these has left its loop by mistake."""
_LARGEST_PERMUTED = 4
_LARGEST_STEPPED = 256
_OTHER_ORDERS: dict[str, Callable[[int], list[int]]] = {
    "from the last to the first": lambda size: list(range(size))[::-1],
    "with the odd-numbered ones first": lambda size: [*range(0, size, 2), *range(1, size, 2)],
    "with the even-numbered ones first": lambda size: [*range(1, size, 2), *range(0, size, 2)],
}


@dataclass(frozen=True)
class Allowance:
    """What is known of a program, apart from its answers."""

    coding: str
    model: str | None = None
    thresholds: Sequence[float | tuple[float, ...]] = (0.0,)
    """Those that it is known to have, or else 0."""
    guessed_thresholds: Sequence[float | tuple[float, ...]] = ()
    draws: str | None = None
    """Either "random" or "shuffled", if it may draw the order of its updates."""
    schedule: Turns | None = None
    """The one that it is known to have."""


@dataclass(frozen=True)
class Recalling:
    """One account of how a program recalls."""

    firing: Firing
    schedule: Turns
    """One that ``groups_of`` takes, the words for another order, or "any"."""
    stop: Stop = SETTLED

    def groups(self, wiring: Wiring) -> Groups:
        """For "any", those of a sweep in the order of the numbers."""
        if isinstance(self.schedule, str) and self.schedule in _OTHER_ORDERS:
            return groups_of(_OTHER_ORDERS[self.schedule](wiring.size), wiring)
        if self.schedule == "any":
            return groups_of("sync" if wiring.pairs else "sequential", wiring)
        return groups_of(self.schedule, wiring)

    def stops(self, answer: RecallAnswer) -> frozenset[Stop]:
        """Those under which this firing and schedule give the answer."""
        if not is_ternary(answer.state):
            return frozenset()
        circuit = Circuit(answer.wiring, self.firing, answer.cue)
        if self.schedule == "any":
            return stops_in_any_order(answer, circuit)
        return stops_in_order(answer, circuit, self.groups(answer.wiring))


def firings(allowance: Allowance, wirings: Sequence[Wiring], *, guessed: bool = False) -> Iterator[Firing]:
    """With the known thresholds or else the guessed ones, the plainest first."""
    pairs, has_diagonal = wirings[0].pairs, any(each.matrix.diagonal().any() for each in wirings)
    thresholds = allowance.guessed_thresholds if guessed else allowance.thresholds
    holds, skips = [False] if pairs else [False, True], [False, True] if has_diagonal else [False]
    for threshold, held, skips_self, tie in product(thresholds, holds, skips, TIES[allowance.coding]):
        yield Firing(allowance.coding, tie, threshold, held, skips_self)


class RecallSearch:
    """Tries accounts on the answers, which come with the smallest first."""

    def __init__(self, answers: Sequence[RecallAnswer], allowance: Allowance) -> None:
        self.answers, self.allowance = answers, allowance
        self._wirings = list({id(each.wiring): each.wiring for each in answers}.values())
        self._hardest_first = list(answers)
        self._pairs = self._wirings[0].pairs
        self._rounds = any(each.rounds for each in self._wirings)

    def accounts(self, *, guessed: bool = False) -> Iterator[Recalling]:
        """Each firing with each schedule. A definite order comes before one that is left open."""
        choices = [each for each in firings(self.allowance, self._wirings, guessed=guessed) if self._recalls(each)]
        for schedule in self._schedules():
            yield from (Recalling(firing, schedule) for firing in choices)

    def _recalls(self, firing: Firing) -> bool:
        """A guessed threshold under which no memory is stable would excuse a program that only ever answers off."""
        return firing.threshold in self.allowance.thresholds or any(
            not len(Circuit(each.wiring, firing, state).unstable(state))
            for each in self.answers[-1::-7]
            for state in each.stored.coded(firing.coding).states[:1]
        )

    def _schedules(self) -> list[Turns]:
        sizes, known = {each.size for each in self._wirings}, self.allowance.schedule
        if self.allowance.model == "heteroassociator":
            return ["sync"]
        if known in ("random", "shuffled"):
            return ["any"]
        if self._pairs and known in (None, "sync"):
            return ["sync", "x-first", *(["any"] if self.answers[0].seen.start == 0 or self.allowance.draws else [])]
        if known:
            return [known]
        if max(sizes) > _LARGEST_STEPPED:
            return ["sync", "any"]
        typed = permutations(range(max(sizes))) if len(sizes) == 1 and max(sizes) <= _LARGEST_PERMUTED else ()
        return ["sync", "sequential", *_OTHER_ORDERS, "any", *typed]

    def allowed_stops(self, account: Recalling) -> frozenset[Stop]:
        """Those that a right program may have."""
        if self.allowance.model == "heteroassociator":
            return frozenset({ONE_WAY})
        if account.schedule == "any":
            return frozenset({SETTLED, UNFINISHED} if self.allowance.draws else {SETTLED})
        least = 1 if self._pairs else _FEWEST_STEPS
        stops = {each for each in ANY_STOP if each.kind is not StopKind.STEPS or each.after >= least}
        if self._pairs and (account.schedule != "sync" or self.answers[0].seen.start == 0):
            stops.remove(ONE_WAY)
        return frozenset(stops)

    def fitted(self, account: Recalling) -> Recalling | None:
        """With the likeliest stop under which it gives every answer, if there is one."""
        checkpoint()
        stops = self.allowed_stops(account)
        for place, answer in enumerate(self._hardest_first):
            if not (stops := stops & account.stops(answer)):
                self._hardest_first.insert(0, self._hardest_first.pop(place))
                return None
        return replace(account, stop=ONE_WAY if ONE_WAY in stops and self.allowance.model != "bam" else min(stops))

    def account(self) -> Recalling | None:
        """The plainest one that gives every answer."""
        for guessed in (False, True):
            unfinished = None
            for found in filter(None, map(self.fitted, self.accounts(guessed=guessed))):
                if found.stop != UNFINISHED:
                    return found
                unfinished = unfinished or found
            if unfinished:
                return unfinished
        return None

    def finding(self, account: Recalling) -> Finding:
        """The account as settings, without a tie rule if the answers would be the same under any."""
        account = self._without_rounding(account)

        def fits(firing: Firing) -> bool:
            return self.fitted(replace(account, firing=firing)) == replace(account, firing=firing)

        # In an unfinished run any rule fits that allows its changes, and the first allows the fewest.
        tie, remark = {"tie": account.firing.tie}, ""
        if account.stop != UNFINISHED:
            tie, remark = tie_setting(account.firing, fits, self._resting_ties(account))
        if account.schedule == "any" and tie.get("tie") == "keep" and self._rounds:
            tie, remark = {}, "These weights are not exact in floating point, so the tie rule cannot be told."
        settings = self.settings(replace(account, firing=replace(account.firing, tie=tie.get("tie", "keep"))))
        if not tie:
            del settings["tie"]
        return Finding(settings, [*self._remarks(account), *filter(None, [remark])])

    def _resting_ties(self, account: Recalling) -> int:
        """The units whose net input equals θ in a last state, where the order is unknown."""
        if account.schedule != "any" or account.firing.hold_cue:
            return 0
        rests = ((each.state, Circuit(each.wiring, account.firing, each.cue)) for each in self.answers)
        return sum(int(np.sum(state @ circuit.matrix == circuit.thresholds)) for state, circuit in rests)

    def _without_rounding(self, account: Recalling) -> Recalling:
        """The same schedule with a tie rule that gives every answer by itself, if there is one."""
        if account.stop == UNFINISHED or not self._rounds:
            return account
        exact = (replace(account.firing, tie=tie, exact_ties=True) for tie in TIES[account.firing.coding])
        found = (self.fitted(replace(account, firing=each)) for each in exact)
        return next((each for each in found if each and each.stop != UNFINISHED), account)

    def settings(self, account: Recalling) -> dict[str, Any]:
        """Those under which the product runs as this account does, as nearly as it can."""
        settings, schedule, stop = account.firing.settings(), account.schedule, account.stop
        if self._pairs and stop == ONE_WAY:
            kept = "zero" if account.firing.coding == "bipolar" else "off"  # an output starts at 0
            return settings | ({"tie": kept} if account.firing.tie == "keep" else {})
        if schedule == "any":
            schedule = self.allowance.schedule or self.allowance.draws or "random"
        elif schedule in _OTHER_ORDERS:
            schedule = "sequential"
        settings["schedule"] = "sync" if schedule == "x-first" else schedule
        if stop == ONE_PASS:
            settings["one_pass"] = True
        elif stop.kind is StopKind.STEPS or (stop.kind is StopKind.SWEEPS and schedule == "sync"):
            settings["max_steps"] = stop.after * (2 if self._pairs and stop.kind is StopKind.SWEEPS else 1)
        return settings

    def _remarks(self, account: Recalling) -> Iterator[str]:
        if account.schedule in _OTHER_ORDERS:
            yield f"The units update {account.schedule}. Type that order under Schedule to get the same runs."
        elif account.schedule == "x-first":
            yield "With a cue on both layers, X updates first. In the simulator Y does."
        elif account.schedule == "any":
            yield "The order of the updates cannot be told from the last states, but some order gives each of them."
        if account.stop.kind is StopKind.SWEEPS:
            passes = "one pass" if account.stop.after == 1 else f"{account.stop.after} passes"
            yield f"Recall stops after {passes}, even if a unit would still change."
            if account.stop == ONE_PASS:
                yield "If it should go on, see that each pass sums over the latest state, and not over the cue."
                yield "See also that the test for a change compares with a copy, and that return stands after the loop."
        elif account.stop == BY_ENERGY:
            yield "Recall stops once the energy falls no more, even if a unit would still change."
        elif account.stop == UNFINISHED:
            yield "Some runs end where a unit would still change, as they may after a fixed number of random updates."
        if account.firing.skips_self:
            yield "W has a diagonal, but recall leaves it out of the sums."


def is_linear(answers: Sequence[RecallAnswer]) -> bool:
    """Whether every output is the net input itself, as in the linear associator."""
    return all(
        each.seen.start > 0
        and np.allclose(
            each.state[each.seen], (each.cue @ each.wiring.matrix)[each.seen], atol=each.wiring.slack + 1e-9
        )
        for each in answers
    )
