"""Judges the states and the energies that a program has printed, on weights that are already settled."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from attractorlab.core.arrays import Array, Floats, is_ternary
from attractorlab.core.checking.answers import RecallAnswer
from attractorlab.core.checking.circuit import Firing, Wiring
from attractorlab.core.checking.energy import EnergyValues, judge_energies
from attractorlab.core.checking.given import GivenRuns, printing_error
from attractorlab.core.checking.recall import Allowance, RecallSearch, is_linear
from attractorlab.core.checking.recall_faults import recall_fault
from attractorlab.core.checking.report import Finding
from attractorlab.core.checking.stored import StoredSet, recoded
from attractorlab.core.checking.trace import Trace, sound_states
from attractorlab.core.checking.trace_check import fitting_accounts, trace_fault, trace_finding
from attractorlab.core.wording import counted

_ROUND_THRESHOLDS = (0.5, 1, 2, 0.1, 0.2, 0.25, 1.5, 3)


class RunsCheck:
    """Without runs, any energies are those of the stored patterns."""

    def __init__(self, stored: StoredSet, runs: GivenRuns | None, energies: Floats | None, known: Allowance) -> None:
        self._memories, self._energies, self._known = stored.states, energies, known
        self.has_states = runs is not None and len(runs.rows) > 0
        self.one_way = runs is not None and runs.seen.start > 0 and known.model != "bam"
        self.converts = runs is not None and stored.coding == "binary" and bool((runs.rows[:, runs.seen] == -1).any())
        """Whether 0/1 patterns give ±1 states. Then the program has converted them, and should convert the cue too."""
        self._stored, self._runs = _converted(stored, runs) if runs and self.converts else (stored, runs)

    def findings(self, wiring: Wiring, guesses: bool) -> dict[str, Finding]:
        """Those on recall and the energy, from an account of recall that also gives the energies.

        With ``guesses``, a threshold may be inferred.
        """
        first = None
        energies: dict[tuple[Firing, ...], Finding] = {}

        def has_wrong_energies(firing: Firing) -> bool:
            """Then no other account with this firing can be right, and there may be hundreds to try."""
            finding = energies.get((replace(firing, tie="keep"),))
            return bool(finding and finding.fault)

        allowance = self._guessing(wiring) if guesses else self._known
        for recalled, firings in self._recall_findings(wiring, allowance, has_wrong_energies):
            found = {"recall": recalled} if recalled else {}
            if self._energies is not None:
                key = tuple(replace(each, tie="keep") for each in firings)  # no energy depends on the tie rule
                if key not in energies:
                    energies[key] = self._energy_finding(wiring, firings, self._energies)
                found["energy"] = energies[key]
            if not any(each.fault for each in found.values()):
                return found
            first = first or found
            if self._energies is None:  # only energies could speak for a rarer account
                break
        return first or {}

    def _guessing(self, wiring: Wiring) -> Allowance:
        """A guessed threshold must leave the memories as stable as they are without it."""
        sums, signs = self._memories @ wiring.matrix, recoded(self._memories, "bipolar")

        def kept(threshold: float) -> int:
            """The memories that are stable whatever a tie does."""
            margins = (sums - threshold) * signs
            return int((margins[:, wiring.outputs] > wiring.slack).all(axis=1).sum())

        least = max(1, kept(0))
        guesses = [float(sign * size) for size in _ROUND_THRESHOLDS for sign in (1, -1) if kept(sign * size) >= least]
        # With these, a net of 0/1 states behaves as that of ±1 does.
        halves = [tuple((wiring.matrix.sum(axis=0) / 2).tolist())] if self._known.coding == "binary" else []
        return replace(self._known, guessed_thresholds=[*halves, *guesses])

    def _recall_findings(
        self, wiring: Wiring, allowance: Allowance, ruled_out: Callable[[Firing], bool]
    ) -> Iterator[tuple[Finding | None, list[Firing]]]:
        """Each with the thresholds and held cues under which the energies may then be right."""
        stored, runs, allowance = self._stored, self._runs, replace(allowance, coding=self._stored.coding)
        plain = [Firing(stored.coding, threshold=allowance.thresholds[0], hold_cue=held) for held in (False, True)]
        if runs is None or not self.has_states:
            yield None, plain
        elif runs.only_ends:
            for finding, firing in self._of_ends(wiring, runs, allowance):
                yield finding, plain if finding.fault else [firing, replace(firing, hold_cue=True)]
        else:
            for finding, firing in _of_steps(wiring, stored, runs, allowance, ruled_out):
                yield finding, plain if finding.fault else [firing]

    def _of_ends(self, wiring: Wiring, runs: GivenRuns, allowance: Allowance) -> Iterator[tuple[Finding, Firing]]:
        cues = runs.cues.astype(np.int8)
        answers = [RecallAnswer(self._stored, wiring, *each, runs.seen) for each in zip(cues, runs.rows, strict=True)]
        if self.one_way and is_linear(answers) and not is_ternary(runs.rows):
            yield Finding({"units": "linear"}), Firing()
            return
        if allowance.schedule in ("random", "shuffled"):
            allowance = replace(allowance, draws=str(allowance.schedule))
        search = RecallSearch(answers, replace(allowance, guessed_thresholds=()))
        if account := search.account():
            yield search.finding(account), account.firing
        if len(answers) == 1 and not wiring.pairs:  # the one row may be the first step of a run
            steps = _of_steps(wiring, self._stored, runs, search.allowance)
            yield from ((finding, firing) for finding, firing in steps if not finding.fault or finding.fault.mistake)
        if account:
            return
        guessing = RecallSearch(answers, allowance)
        if account := guessing.account():
            yield guessing.finding(account), account.firing
        else:
            yield Finding(fault=recall_fault(search)), Firing()

    def _energy_finding(self, wiring: Wiring, firings: list[Firing], energies: Floats) -> Finding:
        if self.one_way:
            raise ValueError("A heteroassociator has no energy. Leave the energies out, or give a BAM's states.")
        states, first_step = self._states_with_energies(len(energies))
        if len(energies) != len(states):
            what = counted(len(states), "state" if self._runs else "pattern")
            raise ValueError(f"There are {counted(len(energies), 'energy', 'energies')} for {what}. Give one for each.")
        if not len(sound := sound_states(states)):
            return Finding(remarks=["The energies cannot be checked until the states are mended."])
        cue = (self._runs.cues if self._runs else states)[0].astype(np.int8)
        error = printing_error(energies)
        values = EnergyValues(self._stored, wiring, cue, sound, energies[: len(sound)], error, first_step)
        return judge_energies([values], firings)

    def _states_with_energies(self, count: int) -> tuple[Array, int | None]:
        """Those that so many energies belong to, and the step of the first if they are the steps of one run."""
        if (runs := self._runs) is None:
            return self._stored.states, None
        if not self.has_states or len(runs.cues) > 1:
            return runs.rows if self.has_states else runs.cues, None
        begins_with_cue = np.array_equal(runs.rows[0], runs.cues[0]) and count <= len(runs.rows)
        states = runs.rows if begins_with_cue else np.vstack([runs.cues, runs.rows])
        first = len(states) - count if count in (1, len(states) - 1) else 0
        return states[first:], first


def _converted(stored: StoredSet, runs: GivenRuns) -> tuple[StoredSet, GivenRuns]:
    """The patterns and the cues in ±1, also where a row repeats the cue."""
    cues = runs.cues if (runs.cues < 0).any() else stored.bipolar_cues(runs.cues).astype(np.float64)
    rows = np.where((runs.rows == runs.cues[0]).all(axis=1, keepdims=True), cues[0], runs.rows)
    return stored.coded("bipolar"), replace(runs, cues=cues, rows=rows)


def _of_steps(
    wiring: Wiring,
    stored: StoredSet,
    runs: GivenRuns,
    allowance: Allowance,
    ruled_out: Callable[[Firing], bool] = lambda firing: False,
) -> Iterator[tuple[Finding, Firing]]:
    """A first row that equals the cue may be the cue itself, or a step that changed nothing."""
    lists = [np.vstack([runs.cues, runs.rows])]
    if len(runs.rows) > 1 and np.array_equal(runs.rows[0], runs.cues[0]):
        lists.insert(0, runs.rows)
    traces, fits = [Trace(stored, wiring, each) for each in lists], False
    for account in fitting_accounts(traces, allowance, ruled_out):
        fits = True
        yield trace_finding(account, allowance), account.firing
    if not fits:
        yield Finding(fault=trace_fault(traces, allowance)), Firing()
