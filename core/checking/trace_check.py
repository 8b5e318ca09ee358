"""Finds the conventions that give a list of states, or the first step that none gives."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from attractorlab.core.checking.circuit import Firing, tie_setting
from attractorlab.core.checking.conventions import in_words
from attractorlab.core.checking.recall import Allowance, firings
from attractorlab.core.checking.recall_faults import DIVISION_AT_A_TIE, known_mistake
from attractorlab.core.checking.report import Finding, ProgramFault
from attractorlab.core.checking.runs import RECALL_MISTAKES, RecallMistake, Turns, groups_of, is_in, steps
from attractorlab.core.checking.trace import RowMeaning, Trace, WrongStep, turns_of
from attractorlab.core.checking.working import side_by_side, update_sum
from attractorlab.core.derivation.notation import exact

_MOST_REPEATED = 2_000
"""Steps of a trace that are run again, to see whether a known mistake gives them."""


@dataclass(frozen=True)
class TraceAccount:
    trace: Trace
    firing: Firing
    meaning: RowMeaning

    @property
    def first_wrong(self) -> WrongStep | None:
        return self.trace.first_wrong(self.firing, self.meaning)

    @property
    def unstable(self) -> list[int]:
        """The units that would still change in the last state."""
        return list(self.trace.circuit(self.firing).unstable(self.trace.sound[-1]).tolist())


def _accounts(traces: Sequence[Trace], allowance: Allowance, *, guessed: bool) -> Iterator[TraceAccount]:
    """``traces`` are the ways to read one list, which may or may not begin with the cue."""
    choices = list(firings(allowance, [traces[0].wiring], guessed=guessed))
    meanings = [(trace, each) for trace in traces for each in trace.meanings(allowance.schedule)]
    for trace, meaning in sorted(meanings, key=lambda pair: not pair[1].is_definite):
        for account in (TraceAccount(trace, firing, meaning) for firing in choices):
            # With the order left open as well as θ or the held cue, too little could be wrong, unless the run settles.
            held = account.firing.hold_cue and meaning.each_row == "any units"
            if not ((held or (guessed and not meaning.is_definite)) and account.unstable):
                yield account


def fitting_accounts(
    traces: Sequence[Trace], allowance: Allowance, ruled_out: Callable[[Firing], bool]
) -> Iterator[TraceAccount]:
    """All that give every step, the plainest first, but for those whose firing is ``ruled_out`` by then."""
    for guessed in (False, True):
        accounts = _accounts(traces, allowance, guessed=guessed)
        yield from (each for each in accounts if not ruled_out(each.firing) and not each.first_wrong)


def trace_finding(account: TraceAccount, allowance: Allowance) -> Finding:
    """For an account that gives every step. The run may still end too soon."""
    trace, meaning, unstable = account.trace, account.meaning, account.unstable
    if unstable and not meaning.is_definite and (fault := _unfinished(account, unstable[0])):
        return Finding(fault=fault)
    if unstable and meaning.each_row == "step" and meaning.schedule != "sync" and _stops_when_quiet(trace):
        return Finding(
            fault=_unfinished_fault(account, unstable[0], "early-stop", RECALL_MISTAKES["early-stop"].advice)
        )
    tie, remark = tie_setting(account.firing, lambda firing: not trace.first_wrong(firing, meaning))
    settings = {name: value for name, value in trace.settings(account.firing, meaning).items() if name != "tie"} | tie
    remarks = [remark] if remark else []
    if not meaning.is_definite:
        settings["schedule"] = allowance.schedule or "random"
        rows = (
            "Each row changes at most one unit" if meaning.each_row == "any unit" else "Several units update in a row"
        )
        remarks.append(
            f"{rows}, and some order of single updates gives every row. If the run is meant to be synchronous or row "
            "by row, give that schedule, and it is judged by that."
        )
    sweep = len(groups_of(meaning.schedule, trace.wiring)) if meaning.each_row == "step" else 1
    in_cycle = meaning.is_definite and (trace.sound[-1 - sweep :: -sweep] == trace.sound[-1]).all(axis=1).any()
    if unstable and len(trace.changes) >= sweep and in_cycle:
        remarks.append("The run ends in a cycle.")
    elif unstable:
        settings |= {"one_pass": True} if meaning.is_definite and len(trace.changes) == sweep else {}
        remarks.append(f"The last state is no fixed point: unit {unstable[0] + 1} would still change.")
        if meaning.each_row == "any unit" and _stops_when_quiet(trace):
            remarks.append("If your program stops because that last update changed nothing, it stops too soon.")
    return Finding(settings, remarks)


def _stops_when_quiet(trace: Trace) -> bool:
    """Whether the list ends with its first step that changes nothing, within a sweep."""
    changes = trace.changes
    return bool(len(changes) and changes[:-1].all() and not changes[-1] and len(changes) % trace.wiring.size)


def _unfinished(account: TraceAccount, unit: int) -> ProgramFault | None:
    """Chance may end a random run anywhere, so only what a known mistake gives exactly is a fault."""
    trace = account.trace
    if len(trace.changes) < (2 if account.meaning.each_row == "any units" else trace.wiring.size) or trace.changes[-1]:
        return None
    key, advice = _mistake(trace, account, by_values=False)
    return _unfinished_fault(account, unit, key, advice) if key else None


def _unfinished_fault(account: TraceAccount, unit: int, key: str, advice: str) -> ProgramFault:
    step = len(account.trace.changes)
    message = f"The run ends after step {step}, but unit {unit + 1} would still change. {advice}"
    return _fault(account, WrongStep(step, unit, account.trace.sound[-1]), message, key)


def trace_fault(traces: Sequence[Trace], allowance: Allowance) -> ProgramFault:
    """For a list that no account fits: the step at which the last of them fails."""
    failures = [(each, wrong) for each in _accounts(traces, allowance, guessed=False) if (wrong := each.first_wrong)]
    account, wrong = max(failures, key=lambda pair: (pair[1].step - len(pair[0].trace.states), -pair[1].others))
    trace, circuit = account.trace, account.trace.circuit(account.firing)
    groups = groups_of(account.meaning.schedule, trace.wiring)
    updated = [groups[(wrong.step - 1) % len(groups)]] if account.meaning.each_row == "step" else groups
    waits = not any(is_in(wrong.unit, group) for group in updated)
    right = (wrong.before if waits else circuit.respond(wrong.before @ circuit.matrix, wrong.before)[0])[wrong.unit]
    mistakes = {each: _mistake(each, account) for each in traces}
    key, advice = next((found for found in mistakes.values() if found[0]), mistakes[trace])
    yours = trace.states[wrong.step, wrong.unit]
    because = "it is not its turn, so it stays at" if waits else "its net input makes it"
    shown = in_words(trace.settings(account.firing, account.meaning))
    message = f"At step {wrong.step}, unit {wrong.unit + 1} is {exact(yours)}, but {because} {exact(right)} ({shown})."
    if yours == right:
        message = f"At step {wrong.step}, no order of single updates makes all these changes together."
    return _fault(account, wrong, f"{message} {advice}", key, right, waits=waits)


def _fault(
    account: TraceAccount, wrong: WrongStep, message: str, key: str, right: int | None = None, *, waits: bool = False
) -> ProgramFault:
    trace, circuit = account.trace, account.trace.circuit(account.firing)
    step, unit, before, _ = wrong
    rows = {f"Step {step}": trace.states[step]}
    if right is not None:
        mended = trace.states[step].copy()
        if account.meaning == RowMeaning("step", "sync") and not trace.wiring.pairs:
            mended[:] = circuit.respond(before @ circuit.matrix, before)[0]
        mended[unit] = right
        earlier = f"Step {step - 1}" if step > 1 else "Cue"
        rows = {earlier: trace.states[step - 1], f"Yours, step {step}": trace.states[step], "Right": mended}
    settings = trace.settings(account.firing, account.meaning)
    groups, run_step = groups_of(account.meaning.schedule, trace.wiring), step
    if account.meaning.each_row == "sweep":
        run_step = (step - 1) * len(groups) + int(turns_of(groups, len(before))[unit]) + 1
    if not account.meaning.is_definite:  # the user's own order, so that the debugger comes to the same update
        settings["schedule"] = (*np.nonzero(np.diff(trace.sound[:step], axis=0))[1].tolist(), unit)
        run_step = len(settings["schedule"])
    sums = [] if waits else [update_sum(circuit, before, unit)]
    return trace.stored.fault(
        "recall",
        message,
        cue=trace.stored.given_cue(trace.cue),
        weights=trace.wiring.weights,
        mistake=key,
        step=step,
        run_step=run_step,
        unit=unit,
        settings=settings,
        working=[side_by_side(rows, unit), *sums],
    )


def _mistake(trace: Trace, account: TraceAccount, *, by_values: bool = True) -> tuple[str, str]:
    if np.isnan(trace.states).any():
        return "division-at-tie", DIVISION_AT_A_TIE
    rows = trace.states[1:]

    def gives(mistake: RecallMistake, other: Firing, schedule: Turns) -> bool:
        groups = groups_of(schedule, trace.wiring)
        for stride in dict.fromkeys((1, len(groups))):
            wanted = rows[: _MOST_REPEATED // stride]
            made = islice(steps(trace.circuit(other), groups, mistake), stride - 1, None, stride)
            if len(wanted) and all(np.array_equal(row, next(made, [])) for row in wanted):
                return True
        return False

    values = rows.ravel() if by_values else np.ones(1)
    return known_mistake(gives, account.firing, account.meaning.schedule, values, trace.wiring)
