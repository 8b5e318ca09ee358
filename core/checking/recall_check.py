"""Checks a program's recall on every probe."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product, zip_longest

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.checking.answers import UNFINISHED, RecallAnswer
from attractorlab.core.checking.circuit import TIES, Circuit, Firing, Wiring
from attractorlab.core.checking.forms import CallForm
from attractorlab.core.checking.probes import Probe
from attractorlab.core.checking.probing import Prober, Question, Unanswered, best_form
from attractorlab.core.checking.program import TrainedNet
from attractorlab.core.checking.random_order import unfinished_work
from attractorlab.core.checking.recall import Allowance, Recalling, RecallSearch, is_linear
from attractorlab.core.checking.recall_faults import DIVISION_AT_A_TIE, recall_fault, shown_fault
from attractorlab.core.checking.report import Finding, ProgramFault
from attractorlab.core.checking.runs import groups_of, run
from attractorlab.core.checking.stored import StoredSet, flipped, recoded
from attractorlab.core.checking.working import matrices

_SECONDS = 1.2
"""A slow program is asked no more questions after this, or a little later if some net has had none."""
_REPEATS = 24
_CYCLE = "A synchronous run can end in a cycle of two states, so stop when a state repeats, or after so many passes."

Nets = Callable[[StoredSet], tuple[TrainedNet, Wiring]]
"""The program's net for some memories, and its weights. It may raise Unanswered."""


@dataclass(frozen=True)
class RecallResult:
    finding: Finding
    account: Recalling | None = None
    misfit: float = 0.0
    """With a fault, how badly the coding suits the program, from 0 to 1."""


class RecallCheck:
    """``single`` is a net with one memory, whose answers are the same under nearly all conventions."""

    def __init__(self, prober: Prober, nets: Nets, single: StoredSet, model: str | None) -> None:
        self._prober, self._nets, self._single, self._model = prober, nets, single, model
        self._form, self._misfit = CallForm(), 1.0

    def _cue(self, stored: StoredSet, state: Array) -> Array:
        """Layer Y has a cue only if the program must be given one."""
        cue = state.copy()
        if stored.pairs and not self._prober.program.parameters["recall"].takes("second cue"):
            cue[stored.shape[0] :] = 0
        return cue

    def _ask(self, stored: StoredSet, state: Array) -> RecallAnswer:
        (net, wiring), cue = self._nets(stored), self._cue(stored, state)
        return RecallAnswer(stored, wiring, cue, *self._prober.recall(net, cue, self._form))

    def find_form(self) -> None:
        """Choose the form that does best on easy cues. It may raise Unanswered."""
        memory = self._single.states[0]
        cues = [memory, *(flipped(memory, unit, self._single.coding) for unit in (0, 1))]

        def score(form: CallForm) -> float:
            self._form = form
            self._prober.forget_places()
            answers = [self._ask(self._single, cue) for cue in cues]
            return float(np.mean([((each.state > 0) == (memory > 0))[each.seen].all() for each in answers]))

        self._form = best_form(self._prober.forms("recall"), score)
        self._prober.forget_places()
        self._misfit = 0.5

    def result(self, probes: Sequence[Probe]) -> RecallResult:
        """The probes come with the smallest first."""
        try:
            self.find_form()
            self._ask(self._single, self._single.states[0])
            return self._judged(*self._answers(probes))
        except Unanswered as unanswered:
            return RecallResult(Finding(fault=self._failure(self._smallest(probes, unanswered))), misfit=self._misfit)

    def _smallest(self, probes: Sequence[Probe], known: Unanswered) -> Unanswered:
        """The same failure on the smallest net that shows it. An endless loop takes too long to try again."""
        self._form, began = known.form or self._form, time.monotonic()
        for probe, cue in ((each, cue) for each in probes for cue in each.cues):
            if known.failure.kind in ("endless", "refusal") or time.monotonic() - began > _SECONDS / 3:
                break
            try:
                self._ask(probe.stored, cue)
            except Unanswered as smaller:
                return smaller if smaller.failure.line == known.failure.line else known
        return known

    def _answers(self, probes: Sequence[Probe]) -> tuple[list[RecallAnswer], list[str]]:
        """The nets take turns, so that a slow program still meets all of them."""
        answers: dict[Probe, list[RecallAnswer]] = {probe: [] for probe in probes}
        began, remarks = time.monotonic(), []
        for probe, cue in _in_turns(probes):
            if time.monotonic() - began > (_SECONDS if answers[probe] else 1.5 * _SECONDS):
                remarks.append(f"Recall is slow, so it was tried on only {sum(map(len, answers.values()))} cues.")
                break
            try:
                answers[probe].append(self._ask(probe.stored, cue))
            except Unanswered as unanswered:
                if unanswered.failure.kind != "refusal" or not self._cycles(unanswered.question):
                    raise
                remarks.append("Where a synchronous run cycles, recall gives up without a state.")
        return [answer for each in answers.values() for answer in each], remarks

    def _draws(self, answers: Sequence[RecallAnswer]) -> str | None:
        """Whether the order may be drawn: it is if the same cue can give another answer."""
        clues, began = self._prober.program.clues, time.monotonic()
        busiest = sorted(answers, key=lambda each: -len(each.changes))[:_REPEATS]
        timely = (each for each in busiest if time.monotonic() - began < _SECONDS / 4)
        differs = any(
            not np.array_equal(self._ask(each.stored, each.cue).state, each.state, equal_nan=True) for each in timely
        )
        slow = time.monotonic() - began >= _SECONDS / 4
        return ("shuffled" if clues.shuffles else "random") if differs or slow or clues.seeds_itself else None

    def _judged(self, answers: list[RecallAnswer], remarks: list[str]) -> RecallResult:
        clues, coding = self._prober.program.clues, self._single.coding
        if self._model != "bam" and is_linear(answers):
            return RecallResult(Finding({"units": "linear"}), Recalling(Firing(), "sync"))
        thresholds = list(dict.fromkeys([*clues.named_thresholds[:3], 0.0]))
        allowance = Allowance(coding, self._model, thresholds, clues.possible_thresholds, self._draws(answers))
        search = RecallSearch(answers, allowance)
        account, ask = search.account(), self._ask
        if coding == "binary" and (account is None or account.stop == UNFINISHED):
            inner = RecallSearch([_as_bipolar(each) for each in answers], replace(allowance, coding="bipolar"))
            if (found := inner.account()) and (account is None or found.stop != UNFINISHED):
                search, account = inner, found
                remarks.append("Recall takes a 0/1 cue, and works with ±1 inside.")

                def ask(stored: StoredSet, state: Array) -> RecallAnswer:
                    return _as_bipolar(self._ask(stored, recoded(state, "binary")))

        if account is None:
            return RecallResult(Finding(fault=recall_fault(search)), misfit=_misfit(answers, coding))
        if account.stop == UNFINISHED and not self._single.pairs:
            wiring, on_single = self._nets(self._single)[1], partial(ask, self._single)
            wrong = unfinished_work(self._single, wiring, account.firing, on_single, seeded=clues.seeds_itself)
            if wrong:
                return RecallResult(Finding(fault=shown_fault(search, account, *wrong)))
        finding = search.finding(account)
        return RecallResult(replace(finding, remarks=[*finding.remarks, *remarks]), account)

    def _circuits(self, question: Question) -> Iterator[Circuit]:
        """One for each tie rule. A 0/1 cue may also be turned into ±1 inside."""
        if question.cue is not None:
            wiring = self._nets(question.stored)[1]
            for coding, held in product(dict.fromkeys((question.stored.coding, "bipolar")), (False, True)):
                cue = recoded(question.cue, coding)
                yield from (Circuit(wiring, Firing(coding, tie, hold_cue=held), cue) for tie in TIES[coding])

    def _cycles(self, question: Question) -> Circuit | None:
        """A circuit whose synchronous run from the cue ends in a cycle, if there is one."""
        for circuit in () if question.stored.pairs else self._circuits(question):
            *_, before, last = run(circuit, groups_of("sync", circuit.wiring), 20)
            if not np.array_equal(before, last):
                return circuit
        return None

    def _failure(self, unanswered: Unanswered) -> ProgramFault:
        question, failure = unanswered.question, unanswered.failure
        if question.cue is None:
            return replace(question.fault(failure), part="recall")
        weights = self._nets(question.stored)[1].weights
        fault = question.fault(failure, weights)
        fault = replace(fault, working=[*fault.working, *matrices({"$W =$": weights})])
        if failure.kind == "endless" and (circuit := self._cycles(question)):
            settings = circuit.firing.settings() | {"schedule": "sync"}
            return replace(fault, message=f"{fault.message} {_CYCLE}", settings=settings)
        if failure.kind == "ZeroDivisionError" or "NaN to integer" in str(failure):
            return replace(fault, message=f"{fault.message} {DIVISION_AT_A_TIE}", mistake="division-at-tie")
        return fault


def _in_turns(probes: Sequence[Probe]) -> Iterator[tuple[Probe, Array]]:
    for cues in zip_longest(*(probe.cues for probe in probes)):
        yield from ((probe, cue) for probe, cue in zip(probes, cues, strict=True) if cue is not None)


def _as_bipolar(answer: RecallAnswer) -> RecallAnswer:
    """As it was inside a program that converts a 0/1 cue, and perhaps converts its answer back."""
    cue, converted = answer.stored.bipolar_cues(answer.cue), not (answer.state < 0).any()
    state = 2 * answer.state - 1 if converted else answer.state
    return replace(answer, stored=answer.stored.coded("bipolar"), cue=cue, state=state, hides_zeros=converted)


def _misfit(answers: Sequence[RecallAnswer], coding: str) -> float:
    """The share of the values that are not those of this coding."""
    values = np.concatenate([each.state[each.seen] for each in answers])
    return float(np.mean(values == (0 if coding == "bipolar" else -1)))
