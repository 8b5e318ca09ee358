"""Why learning ended, in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.learning.rule import Association, TrainedRule, TrainingSet
from attractorlab.core.learning.training import StopReason, Training
from attractorlab.core.wording import counted, listed


@dataclass(frozen=True, repr=False)
class Outcome:
    reason: Literal["learnt", "stalled", "diverged", "stopped"]
    text: str
    unstored: tuple[int, ...]
    """The indices of the memories that these weights do not hold."""

    def __repr__(self) -> str:
        return self.text


def outcome_of(training: Training, wrong_bits: Array, names: Sequence[str], emptiness: str) -> Outcome:
    """``emptiness`` says why the weights hold nothing, if that is so."""
    rule, unstored = training.rule, tuple(range(len(names)) if emptiness else np.flatnonzero(wrong_bits).tolist())
    trained = isinstance(rule, TrainedRule)
    span = counted(training.epochs, "epoch") if trained else counted(training.presented, "pattern")
    if trained and training.presented % training.count:
        span += f" and {counted(training.presented % training.count, 'pattern')}"
    held = f"{len(names) - len(unstored):,} of {len(names):,} stored"
    if isinstance(rule, TrainedRule) and training.halt is StopReason.DIVERGED:
        cause = (
            f"the learning rate {rule.values['rate']:g} is too large. {rule.divergence()}"
            if rule.values["rate"]
            else ("the weights grow without bound. Lower the margin, or store fewer patterns.")
        )
        return Outcome("diverged", f"Diverged after {span}: {cause}", unstored)
    if training.halt is None:
        return Outcome("stopped", f"Stopped after {span}, with {held}.", unstored)
    if not unstored:
        return Outcome("learnt", f"Learnt after {span}: {held}.", unstored)
    if emptiness:
        still = " The memories are fixed points, but so is every other state." if not wrong_bits.any() else ""
        why = _clash(rule.training_set, names) or rule.obstacle()
        return Outcome(
            "stalled", f"Stalled after {span}: {emptiness}, which holds nothing.{still} {why}".strip(), unstored
        )
    why = _clash(rule.training_set, names) or rule.obstacle()
    if not why and training.halt is StopReason.OUT_OF_EPOCHS:
        why = "It ran out of epochs, and more may help."
    missing = f"{listed(names[index] for index in unstored)} {'is' if len(unstored) == 1 else 'are'} not stored"
    return Outcome("stalled", f"Stalled after {span}: {missing}. {why}".strip(), unstored)


def _clash(training_set: TrainingSet, names: Sequence[str]) -> str:
    sides = [(training_set.inputs, training_set.targets, "the same input but two different targets")]
    if training_set.association is Association.TWO_WAY:
        sides.append((training_set.targets, training_set.inputs, "the same Y but two different X"))
    for given, wanted, words in sides:
        first_with: dict[bytes, int] = {}
        for index, row in enumerate(given):
            first = first_with.setdefault(row.tobytes(), index)
            if not np.array_equal(wanted[first], wanted[index]):
                return f"{names[first]} and {names[index]} have {words}."
    return ""
