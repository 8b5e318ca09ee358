"""What a memory brings back under Hebb's rule: its principal term, and the cross-talk from each of the others."""

from dataclasses import dataclass

import numpy as np

from attractorlab.core.arrays import Floats
from attractorlab.core.models.model import Model
from attractorlab.core.wording import counted, figure

_MOST_OTHERS = 8


@dataclass(frozen=True)
class CrossTalk:
    labels: list[str]
    overlaps: list[float]
    """s·s(p) for the memory itself, and then for the others that are listed."""
    terms: Floats
    """(labels, units): each term of the net input, and last their sum."""
    remark: str


def has_cross_talk(net: Model) -> bool:
    """Whether its weights are one outer product for each memory."""
    outer = net.dynamics.projections[0].weights.by_pattern() if net.dynamics.projections else None
    return outer is not None and len(outer.sources) == len(net.memories)


def cross_talk(net: Model, pattern: int) -> CrossTalk:
    """For the memory with this index as the cue. A net of two layers is cued on the first."""
    projection, names = net.dynamics.projections[0], net.memories.names
    outer = projection.weights.by_pattern()
    assert outer is not None
    cue = net.memories.states[pattern, projection.source].astype(np.int64)
    overlaps = np.einsum("ij,j->i", outer.sources, cue)
    others = np.delete(np.arange(len(overlaps)), pattern)
    listed = [pattern, *np.sort(others[np.argsort(-np.abs(overlaps[others]), kind="stable")[:_MOST_OTHERS]]).tolist()]
    rows = [overlaps[index] * outer.targets[index] / outer.divisor for index in listed]
    labels = [f"{names[pattern]} (principal)", *(names[index] for index in listed[1:])]
    if outer.zero_diagonal:
        rows.append(-outer.removed_diagonal * cue / outer.divisor)
        labels.append("zero diagonal")
    total = projection.weights.raw_sums(cue.astype(np.int8)) / outer.divisor
    if unlisted := len(overlaps) - len(listed):
        rows.insert(len(listed), total - np.sum(rows, axis=0))
        labels.insert(len(listed), counted(unlisted, "other"))
    terms = np.array([*rows, total]) + 0.0
    remark = _remark(overlaps, pattern, as_learnt=np.array_equal(cue, outer.sources[pattern]))
    return CrossTalk([*labels, "= net input"], overlaps[listed].tolist(), terms, remark)


def _remark(overlaps: Floats, pattern: int, *, as_learnt: bool) -> str:
    others = np.abs(np.delete(overlaps, pattern))
    coding = "" if as_learnt else "Here s is in 0/1, and each s(p) and t(p) in ±1. "
    if not len(others):
        return f"{coding}There is one memory, and so no cross-talk."
    if not others.any():
        cause = "It is orthogonal to every other memory" if as_learnt else "Every other factor is 0"
        return f"{coding}{cause}, so the cross-talk vanishes."
    return (
        f"{coding}The principal term has the factor {figure(overlaps[pattern])}. "
        f"The factors of the cross-talk add up to {figure(others.sum())} in size."
    )
