"""Finds the nets that a program is written for: one layer or pairs, and any size, square grids, or one size only."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from attractorlab.core.checking.circuit import Wiring
from attractorlab.core.checking.conventions import MODELS_OF_PAIRS
from attractorlab.core.checking.probes import PAIRS, SINGLE_LAYER, Layers, memories
from attractorlab.core.checking.probing import Prober, Unanswered
from attractorlab.core.checking.recall_check import RecallCheck
from attractorlab.core.checking.train_check import train_form
from attractorlab.core.checking.weights import LearntWeights, learning_of

_MOST_SIZES_TRIED = 12


@dataclass(frozen=True)
class NetSizes:
    counts: Mapping[Layers, tuple[int, ...]]
    """For each size, the numbers of memories."""
    usual: Layers
    """That on which the program's forms are found."""
    remark: str = ""

    @property
    def pairs(self) -> bool:
        return bool(self.usual[1])


_ANY_SIZE = {False: NetSizes(SINGLE_LAYER, (9, 0)), True: NetSizes(PAIRS, (9, 4))}


def net_sizes(prober: Prober, model: str | None) -> NetSizes:
    """A program that takes no net at all gets the usual ones, on which its fault is then shown."""
    kinds = [_ANY_SIZE[pairs] for pairs in _kinds(prober, model)]
    with suppress(Unanswered):
        # If recall fails on every net, learning alone decides.
        for takes in (partial(_takes, prober, recalling=True), partial(_takes, prober, recalling=False)):
            for sizes in kinds:
                if takes(sizes.usual):
                    return sizes if takes((6, 4) if sizes.pairs else (6, 0)) else _narrowed(prober, sizes, takes)
            if layers := next(filter(takes, list(_named_sizes(prober, kinds[0].pairs))[:_MOST_SIZES_TRIED]), None):
                return _one_size(layers)
    return kinds[0]


def _kinds(prober: Prober, model: str | None) -> tuple[bool, ...]:
    """Whether it learns pairs, the likelier answer first."""
    program = prober.program
    if model:
        return (model in MODELS_OF_PAIRS,)
    if any(each.takes("targets") for each in program.parameters.values()):
        return (True,)
    named = program.clues.says(r"bam|hetero|bidirectional|^\w*pairs$")
    if program.learner:
        return (True, False) if named else (False, True)
    return (named or any(each.takes("second cue") for each in program.parameters.values()),)


def _takes(prober: Prober, layers: Layers, *, recalling: bool) -> bool:
    """Whether learning, and perhaps recall, run on a net of this size. An endless loop raises Unanswered."""
    program, stored = prober.program, memories(layers, 2)
    single, form = memories(layers, 1), program.plain_form
    try:
        if "train" in program.parts:
            form = train_form(prober, stored)
            if (weights := prober.learn(stored, form)[1]).shape != stored.shape:
                return False
            if not learning_of([LearntWeights(stored, weights)], as_coded=False):
                single = single.coded("binary")  # a recall for 0/1 may never end on ±1
        if recalling and "recall" in program.parts:
            hebb = single.coded("bipolar").weights()
            net = prober.given(single, form, hebb), Wiring(hebb, pairs=single.pairs)
            RecallCheck(prober, lambda _: net, single, None).find_form()
    except Unanswered as unanswered:
        if unanswered.failure.kind == "endless":
            raise
        return False
    return True


def _narrowed(prober: Prober, sizes: NetSizes, takes: Callable[[Layers], bool]) -> NetSizes:
    """For a program that takes the usual size, which is a square, but not every size."""
    squares = {each: counts for each, counts in sizes.counts.items() if all(math.isqrt(n) ** 2 == n for n in each)}
    if all(map(takes, squares)):
        return NetSizes(squares, sizes.usual, "It takes only square grids, so it was tried on those.")
    return _one_size(sizes.usual) if sizes.usual[0] in prober.program.clues.possible_sizes else sizes


def _named_sizes(prober: Prober, pairs: bool) -> Iterator[Layers]:
    sizes = prober.program.clues.possible_sizes
    if not pairs:
        yield from ((size, 0) for size in sizes)
        return
    yield from ((size, other) for size in sizes[:4] for other in (*sizes[:3], 2) if other != size)


def _one_size(layers: Layers) -> NetSizes:
    size = layers[0]
    counts = sorted({count for count in (1, 2, 3, 4, size // 6, size // 3) if 0 < count < min(size, 40)})
    units = f"{size} and {layers[1]}" if layers[1] else size
    return NetSizes({layers: tuple(counts)}, layers, f"It is written for {units} units, so it was tried on that size.")
