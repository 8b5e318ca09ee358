"""Tells a fixed number of random updates, which is right, from a run that stops too soon or passes a unit over.

Either may end where a unit would still change. But a program that can change d units in one run makes at least d
updates, and so must mend a cue with one wrong unit with a chance of at least 1 − (1 − 1/n)ᵈ.
"""

import time
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.arrays import Array
from attractorlab.core.checking.answers import RecallAnswer
from attractorlab.core.checking.circuit import Circuit, Firing, Wiring
from attractorlab.core.checking.runs import RECALL_MISTAKES
from attractorlab.core.checking.stored import StoredSet, flipped
from attractorlab.core.patterns.draws import Draws

_ROUNDS = 30
_SECONDS = 1.0
_ENOUGH_TRIALS = 150
_BEYOND_CHANCE = 1e-5
_STANDARD_ERRORS = 4.5
_QUIET_ROUND = (
    "The run stops after some random updates that changed nothing, but those may have missed this unit. "
    "Stop only when no unit would change, or draw each unit once in a round."
)


def unfinished_work(
    stored: StoredSet, wiring: Wiring, firing: Firing, ask: Callable[[Array], RecallAnswer], *, seeded: bool
) -> tuple[RecallAnswer, str, str] | None:
    """On a net with one memory: an answer that shows a mistake, with its key and advice, or None if there is none."""
    size, draws, began = wiring.size, Draws(wiring.size), time.monotonic()

    def spoilt(units: ArrayLike) -> Array:
        return flipped(stored.states[0], units, firing.coding)

    cues = {unit: spoilt(unit) for unit in draws.permutation(size)[:16]}
    cues = {unit: cue for unit, cue in cues.items() if unit in Circuit(wiring, firing, cue).unstable(cue)}
    trials: dict[int, list[RecallAnswer]] = {unit: [] for unit in sorted(cues)}
    most_changes = rounds = 0
    in_company: list[float] = []
    while trials and rounds < _ROUNDS and time.monotonic() - began < _SECONDS:
        rounds += 1
        for unit, answers in trials.items():
            answers.append(ask(cues[unit]))
            most_changes = max(most_changes, len(ask(spoilt(draws.permutation(size)[: (size - 1) // 2])).changes))
            if len(wrong := draws.permutation(size)[: min(6, (size - 3) // 2)]) > 1:
                in_company.append(float(np.isin(wrong, ask(spoilt(wrong)).changes).mean()))
    mended = {unit: sum(bool(len(each.changes)) for each in answers) for unit, answers in trials.items()}
    unmended = [each for answers in trials.values() for each in answers if not len(each.changes)]
    if not unmended:
        return None
    share = sum(mended.values()) / (rounds * len(trials))
    expected = 1 - (1 - 1 / size) ** most_changes
    if rounds * len(trials) >= _ENOUGH_TRIALS and most_changes >= 3 and share < (1 / size + expected) / 2:
        return unmended[0], "early-stop", RECALL_MISTAKES["early-stop"].advice
    if not seeded and firing.coding == "bipolar" and _mends_more_in_company(share, in_company):
        return unmended[0], "quiet-round", _QUIET_ROUND
    if not share and not most_changes:
        return unmended[0], "cue-returned", "Recall gives the cue back as it was. Check that the new values are stored."
    passed_over = [unit for unit, count in mended.items() if not count]
    # A program that seeds itself makes the same few draws in every run, and those may well miss some units.
    repeats = seeded and share < 0.85 and all(count in (0, rounds) for count in mended.values())
    if not passed_over or repeats or (1 - share) ** rounds > _BEYOND_CHANCE:
        return None
    at_the_ends = {0: "first-unit-skipped", size - 1: "last-unit-skipped"}
    key = at_the_ends.get(passed_over[0], "") if len(passed_over) == 1 else ""
    return trials[passed_over[0]][0], key, f"In {rounds} runs it never changed. Check the range of the random unit."


def _mends_more_in_company(alone: float, in_company: list[float]) -> bool:
    """Under a fixed number of updates, a wrong unit is mended no more often for having other wrong ones beside it."""
    if len(in_company) < _ENOUGH_TRIALS:
        return False
    error = np.sqrt((alone * (1 - alone) + np.var(in_company)) / len(in_company))
    return bool(np.mean(in_company) - alone > _STANDARD_ERRORS * error)
