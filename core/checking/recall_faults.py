"""Shows the smallest wrong last state beside the right one, and names the mistake if it is a known one."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from attractorlab.core.arrays import Floats, is_ternary
from attractorlab.core.checking.answers import ONE_WAY, SETTLED, RecallAnswer, StopKind
from attractorlab.core.checking.circuit import TIES, Circuit, Firing, Wiring
from attractorlab.core.checking.conventions import in_words
from attractorlab.core.checking.recall import Recalling, RecallSearch
from attractorlab.core.checking.report import ProgramFault
from attractorlab.core.checking.runs import RECALL_MISTAKES, Groups, RecallMistake, Turns, groups_of, is_in, run
from attractorlab.core.checking.working import example, matrices, side_by_side, update_sum
from attractorlab.core.derivation.blocks import Block, say
from attractorlab.core.derivation.notation import exact
from attractorlab.core.progress import checkpoint

DIVISION_AT_A_TIE = "Taking the sign as h / |h| divides by zero when the net input h is 0. Compare h with θ instead."
_UNEXPLAINED = "No known mistake explains it, and neither does any convention that was left open."
_SWEEPS = 12
_MOST_COMPARED = 40


def recall_fault(search: RecallSearch) -> ProgramFault:
    """For answers that no account fits."""
    answers = search.answers
    known = search.allowance.schedule
    accounts = [each for each in search.accounts() if isinstance(each.schedule, str) or each.schedule == known]
    sample = _spread(answers[: max(_MOST_COMPARED, 2 * len(answers) // 3)])
    plain = [each for each in accounts if each.schedule in ("sync", "sequential", "any", known)]
    nearest = max((_best_stop(search, each, sample) for each in plain), key=lambda pair: pair[1])[0]
    wrong = [each for each in answers if nearest.stop not in nearest.stops(each)]
    # An answer that is wrong under every convention needs no other answer to show it.
    alone = (one for one in wrong if not any(search.allowed_stops(each) & each.stops(one) for each in accounts))
    return shown_fault(search, nearest, next(alone, wrong[0]), *_mistake(answers, nearest))


def _spread(answers: Sequence[RecallAnswer]) -> Sequence[RecallAnswer]:
    """As many as are compared, from all over the list."""
    return answers[:: math.ceil(len(answers) / _MOST_COMPARED)]


def _best_stop(search: RecallSearch, account: Recalling, sample: Sequence[RecallAnswer]) -> tuple[Recalling, float]:
    """With the stop under which it gives most of the answers, and a score that favours the plainer accounts."""
    checkpoint()
    found = [account.stops(each) for each in sample]
    usual = sorted(each for each in search.allowed_stops(account) if each.after == 1 or each == SETTLED)
    counts = {stop: sum(stop in each for each in found) for stop in usual}
    stop = max(counts, key=counts.__getitem__)
    if sample[0].wiring.pairs and ONE_WAY in counts and search.allowance.model != "bam":
        head_start = len(sample) / 5
        if counts[ONE_WAY] + head_start >= counts[stop]:
            return replace(account, stop=ONE_WAY), counts[ONE_WAY] + head_start
        return replace(account, stop=stop), counts[stop]
    loose = account.schedule == "any" and not search.allowance.draws
    return replace(account, stop=stop), counts[stop] * (0.6 if account.firing.hold_cue else 0.8 if loose else 1)


def shown_fault(
    search: RecallSearch, account: Recalling, answer: RecallAnswer, mistake: str, advice: str
) -> ProgramFault:
    """The answer beside what the account gives, with the sum of the first unit that differs."""
    circuit, groups = Circuit(answer.wiring, account.firing, answer.cue), account.groups(answer.wiring)
    states = [answer.cue, *run(circuit, groups, 1 if account.stop.kind is StopKind.SWEEPS else _SWEEPS)]
    states = states[:2] if account.stop.kind is StopKind.STEPS else states
    right, seen = states[-1], answer.seen
    unit = seen.start + int(np.argmax((right != answer.state)[seen]))
    last_turn = max(step for step in range(len(states) - 1) if step == 0 or is_in(unit, groups[step % len(groups)]))
    settings = search.settings(account)
    shown = in_words(settings | ({"schedule": "sequential"} if account.schedule == "any" else {}))
    message = (
        f"Unit {unit + 1} ends at {exact(answer.state[unit])}, but the nearest right run ({shown}) leaves it at "
        f"{exact(right[unit])}. {advice}"
    )
    rows = {"Cue": answer.cue[seen]} if seen.start == 0 else {}
    working: list[Block] = [
        *example(answer.stored, answer.stored.given_cue(answer.cue)),
        *matrices({"$W =$": answer.wiring.weights}),
        side_by_side(rows | {"Yours": answer.state[seen], "Right": right[seen]}, unit, seen.start),
    ]
    if any(is_in(unit, group) for group in groups):
        working.append(say(f"The last update of unit {unit + 1} in the right run:"))
        working.append(update_sum(circuit, states[last_turn].astype(np.int8), unit))
    else:
        working.append(say(f"Unit {unit + 1} is not in the order, so it never updates."))
    if account.schedule == "any":
        settings["schedule"] = "sync" if answer.wiring.pairs else "sequential"
    return answer.stored.fault(
        "recall",
        message,
        cue=answer.stored.given_cue(answer.cue),
        weights=answer.wiring.weights,
        mistake=mistake,
        unit=unit,
        run_step=last_turn,
        settings=settings,
        working=working,
    )


def _mistake(answers: Sequence[RecallAnswer], nearest: Recalling) -> tuple[str, str]:
    values = np.concatenate([each.state[each.seen] for each in answers])
    if np.isnan(values).any():
        return "division-at-tie", DIVISION_AT_A_TIE
    if len(answers) > 1 and not any(len(each.changes) for each in answers):
        return "cue-returned", "Recall gives the cue back as it was. Check that the new values are stored and returned."
    exact_ones = [each for each in answers if not each.wiring.rounds] or answers

    def gives(mistake: RecallMistake, other: Firing, schedule: Turns) -> bool:
        def ends_there(answer: RecallAnswer) -> bool:
            groups = groups_of(schedule, answer.wiring)
            states = run(Circuit(answer.wiring, other, answer.cue), groups, _SWEEPS, mistake)
            return any(map(answer.is_given_by, states[-1:] if mistake.stops_when_quiet else _ends(states, groups)))

        return all(map(ends_there, _spread(exact_ones)[::-1]))

    return known_mistake(gives, nearest.firing, nearest.schedule, values, answers[0].wiring)


def _ends(states: list[Floats], groups: Groups) -> Iterable[Floats]:
    """Where a program may stop: after any layer, or after a whole sweep of single units."""
    return states if len(groups) <= 2 else states[len(groups) - 1 :: len(groups)]


def known_mistake(
    gives: Callable[[RecallMistake, Firing, Turns], bool], firing: Firing, order: Turns, values: Floats, wiring: Wiring
) -> tuple[str, str]:
    """The key and the advice of the first mistake that ``gives`` these ``values``, with some tie and schedule.

    An ``order`` of units is the user's own word, so no other schedule is tried then.
    """
    schedules: Sequence[Turns] = ["sync"] if wiring.pairs else ["sync", "sequential"]
    if isinstance(order, tuple):
        schedules = [order]
    coding = firing.coding
    unsuited = ("minus-for-zero",) if coding == "bipolar" else ("zero-for-minus", "binary-cue")
    for key, mistake in RECALL_MISTAKES.items():
        checkpoint()
        choices = (
            (replace(firing, tie=tie, hold_cue=False), schedule) for schedule in schedules for tie in TIES[coding]
        )
        if key not in unsuited and any(gives(mistake, *choice) for choice in choices):
            return key, mistake.advice
    # Under a random order no run can be repeated, but the values alone may tell.
    if coding == "binary" and (values == -1).any():
        return "minus-for-zero", RECALL_MISTAKES["minus-for-zero"].advice
    if coding == "bipolar" and np.mean(values == 0) > max(0.25, np.mean(values == -1)):
        return "zero-for-minus", RECALL_MISTAKES["zero-for-minus"].advice
    if not is_ternary(values):
        return "", "A threshold unit can only be on or off."
    return "", _UNEXPLAINED
