"""Shows the smallest wrong last state beside the right one, and names the mistake if it is a known one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.checking.answers import BY_STEPS, BY_SWEEPS, ONE_WAY, SETTLED, RecallAnswer
from attractorlab.core.checking.circuit import TIES, Circuit, Firing, Wiring
from attractorlab.core.checking.conventions import in_words
from attractorlab.core.checking.recall import Recalling, RecallSearch
from attractorlab.core.checking.report import ProgramFault
from attractorlab.core.checking.runs import RECALL_MISTAKES, Groups, RecallMistake, groups_of, run
from attractorlab.core.checking.working import example, matrices, side_by_side, update_sum
from attractorlab.core.derivation.blocks import Block, say
from attractorlab.core.derivation.notation import exact
from attractorlab.core.progress import checkpoint

_Item = TypeVar("_Item")

DIVISION_AT_A_TIE = "Taking the sign as h / |h| divides by zero when the net input h is 0. Compare h with θ instead."
UNEXPLAINED = "No tie rule, threshold or order of updates explains it."
_SWEEPS = 12
_MOST_COMPARED = 40


def recall_fault(search: RecallSearch) -> ProgramFault:
    """For answers that no account fits."""
    answers = search.answers
    accounts = [each for each in search.accounts() if isinstance(each.schedule, str)]
    sample = _spread(answers[: max(_MOST_COMPARED, 2 * len(answers) // 3)], _MOST_COMPARED)
    plain = [each for each in accounts if each.schedule in ("sync", "sequential", "any")]
    nearest = max((_best_stop(search, each, sample) for each in plain), key=lambda pair: pair[1])[0]
    wrong = [each for each in answers if nearest.stop not in nearest.stops(each)]
    # An answer that is wrong under every convention needs no other answer to show it.
    alone = (one for one in wrong if not any(search.allowed_stops(each) & each.stops(one) for each in accounts))
    return shown_fault(search, nearest, next(alone, wrong[0]), *_mistake(answers, nearest.firing))


def _spread(items: Sequence[_Item], most: int) -> Sequence[_Item]:
    return items[:: -(-len(items) // most)]


def _best_stop(search: RecallSearch, account: Recalling, sample: Sequence[RecallAnswer]) -> tuple[Recalling, float]:
    """With the stop under which it gives most of the answers, and a score that favours the plainer accounts."""
    checkpoint()
    found = [account.stops(each) for each in sample]
    usual = sorted(each for each in search.allowed_stops(account) if each.after == 1 or each == SETTLED)
    counts = {stop: sum(stop in each for each in found) for stop in usual}
    stop = max(counts, key=counts.__getitem__)
    if sample[0].wiring.pairs and ONE_WAY in counts and search.allowance.model != "bam":
        stop = ONE_WAY if counts[ONE_WAY] + len(sample) / 5 >= counts[stop] else stop
        return replace(account, stop=stop), counts[stop] + (stop == ONE_WAY) * len(sample) / 5
    loose = account.schedule == "any" and not search.allowance.draws
    return replace(account, stop=stop), counts[stop] * (0.6 if account.firing.hold_cue else 0.8 if loose else 1)


def shown_fault(
    search: RecallSearch, account: Recalling, answer: RecallAnswer, mistake: str, advice: str
) -> ProgramFault:
    """The answer beside what the account gives, with the sum of the first unit that differs."""
    circuit, groups = Circuit(answer.wiring, account.firing, answer.cue), account.groups(answer.wiring)
    states = [answer.cue, *run(circuit, groups, 1 if account.stop.rank == BY_SWEEPS.rank else _SWEEPS)]
    states = states[:2] if account.stop.rank == BY_STEPS.rank else states
    right, seen = states[-1], answer.seen
    unit = seen.start + int(np.argmax((right != answer.state)[seen]))
    last_turn = max(step for step in range(len(states) - 1) if step == 0 or _holds(groups[step % len(groups)], unit))
    settings = search.settings(account)
    shown = in_words(settings | ({"schedule": "sequential"} if account.schedule == "any" else {}))
    message = (
        f"Unit {unit + 1} ends at {exact(answer.state[unit])}, but the nearest right run ({shown}) leaves it at "
        f"{exact(right[unit])}. {advice}"
    )
    rows = {"Cue": answer.cue[seen]} if seen.start == 0 else {}
    working: list[Block] = [
        *example(answer.stored, given_cue(answer.cue, answer.wiring)),
        *matrices({"$W =$": answer.wiring.weights}),
        side_by_side(rows | {"Yours": answer.state[seen], "Right": right[seen]}, unit, seen.start),
        say(f"The last update of unit {unit + 1} in the right run:"),
        update_sum(circuit, states[last_turn].astype(np.int8), unit),
    ]
    if account.schedule == "any":
        settings["schedule"] = "sync" if answer.wiring.pairs else "sequential"
    return answer.stored.fault(
        "recall",
        message,
        cue=given_cue(answer.cue, answer.wiring),
        weights=answer.wiring.weights,
        mistake=mistake,
        unit=unit,
        run_step=last_turn,
        settings=settings,
        working=working,
    )


def _holds(group: slice, unit: int) -> bool:
    return bool(group.start <= unit < group.stop)


def given_cue(cue: Array, wiring: Wiring) -> Array:
    """Without a layer Y that had no cue."""
    return cue[wiring.inputs] if wiring.pairs and not cue[wiring.outputs].any() else cue


def _mistake(answers: Sequence[RecallAnswer], firing: Firing) -> tuple[str, str]:
    values = np.concatenate([each.state[each.seen] for each in answers])
    if np.isnan(values).any():
        return "division-at-tie", DIVISION_AT_A_TIE
    if len(answers) > 1 and not any(len(each.changes) for each in answers):
        return "cue-returned", "Recall gives the cue back as it was. Check that the new values are stored and returned."
    exact_ones = [each for each in answers if not each.wiring.rounds] or answers

    def gives(mistake: RecallMistake, other: Firing, schedule: str) -> bool:
        def ends_there(answer: RecallAnswer) -> bool:
            groups = groups_of(schedule, answer.wiring)
            states = run(Circuit(answer.wiring, other, answer.cue), groups, _SWEEPS, mistake)
            return any(map(answer.is_given_by, states[-1:] if mistake.stops_when_quiet else _ends(states, groups)))

        return all(map(ends_there, _spread(exact_ones, _MOST_COMPARED)[::-1]))

    return known_mistake(gives, firing, values, answers[0].wiring)


def _ends(states: list[Floats], groups: Groups) -> Iterable[Floats]:
    """Where a program may stop: after any layer, or after a whole sweep of single units."""
    return states if len(groups) <= 2 else states[len(groups) - 1 :: len(groups)]


def known_mistake(
    gives: Callable[[RecallMistake, Firing, str], bool], firing: Firing, values: Floats, wiring: Wiring
) -> tuple[str, str]:
    """The key and the advice of the first mistake that ``gives`` these ``values``, with some tie and schedule."""
    coding = firing.coding
    unsuited = ("minus-for-zero",) if coding == "bipolar" else ("zero-for-minus", "binary-cue")
    for key, mistake in RECALL_MISTAKES.items():
        checkpoint()
        choices = (
            (replace(firing, tie=tie, hold_cue=False), schedule)
            for schedule in (("sync",) if wiring.pairs else ("sync", "sequential"))
            for tie in TIES[coding]
        )
        if key not in unsuited and any(gives(mistake, *choice) for choice in choices):
            return key, mistake.advice
    # Under a random order no run can be repeated, but the values alone may tell.
    if coding == "binary" and (values == -1).any():
        return "minus-for-zero", RECALL_MISTAKES["minus-for-zero"].advice
    if coding == "bipolar" and np.mean(values == 0) > max(0.25, np.mean(values == -1)):
        return "zero-for-minus", RECALL_MISTAKES["zero-for-minus"].advice
    if not np.isin(values, (-1, 0, 1)).all():
        return "", "A threshold unit can only be on or off."
    return "", UNEXPLAINED
