"""Finds the rule, the scale and the diagonal that give a program's weights, or the first weight that none gives."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from attractorlab.core.arrays import Array, Floats, without_diagonal
from attractorlab.core.checking.report import Finding, ProgramFault
from attractorlab.core.checking.stored import StoredSet
from attractorlab.core.checking.weight_mistakes import WEIGHT_MISTAKES, signs_of_trouble
from attractorlab.core.checking.working import example, matrices, products
from attractorlab.core.derivation.blocks import say
from attractorlab.core.derivation.notation import equal_to, exact
from attractorlab.core.progress import checkpoint

_SINGLE_PRECISION = 1e-5
_NEAR_CONVERGENCE = 0.02
"""How far from the pseudo-inverse the delta rule may stop, as a share of the largest weight."""


@dataclass(frozen=True, eq=False)
class LearntWeights:
    """The weights that a program gave for some memories."""

    stored: StoredSet
    weights: Floats
    error: float = 0.0
    """How far printing may have moved each."""


@dataclass(frozen=True)
class Learning:
    """One way to learn, up to a positive factor."""

    rule: str
    diagonal: str = "zero"
    as_coded: bool = False
    """Whether 0/1 patterns are learnt as they are, and not as ±1."""
    mean_over: int | None = None
    """The axis of the means that are taken off, where they are not those of the product's covariance rule."""

    def weights(self, stored: StoredSet) -> Floats:
        """With scale 1."""
        stored = stored if self.as_coded else stored.coded("bipolar")
        if self.mean_over is None:
            return stored.weights("pseudo-inverse" if self.rule == "delta" else self.rule, self.diagonal)
        s, t = (side - side.mean(self.mean_over, keepdims=True) for side in (stored.patterns, stored.outputs))
        return with_diagonal(s.T @ t, "keep" if stored.pairs else self.diagonal)

    def scaled(self, stored: StoredSet, scale: str) -> Floats:
        """The weights under one of the product's scales."""
        return scales(stored)[scale] * self.weights(stored)

    def factor(self, learnt: LearntWeights) -> float | None:
        """That by which these weights differ from the rule's, or None if they differ in more."""
        return _factor(learnt, self.weights(learnt.stored), _NEAR_CONVERGENCE if self.rule == "delta" else 0)


def with_diagonal(weights: Floats, diagonal: str) -> Floats:
    """The weights with their diagonal kept, or set to zero."""
    return weights if diagonal == "keep" else without_diagonal(weights)


def scales(stored: StoredSet) -> dict[str, float]:
    """The factor that each of the product's scales stands for."""
    return {"1": 1.0, "1/n": 1 / stored.shape[0], "1/P": 1 / len(stored.patterns)}


def _factor(learnt: LearntWeights, right: Floats, looseness: float = 0) -> float | None:
    given = learnt.weights
    if given.shape != right.shape or not np.isfinite(given).all():
        return None
    if np.abs(right).max() < 1e-12:
        return 1.0 if np.abs(given).max() < 1e-12 else None
    allowed = learnt.error + max(looseness, _SINGLE_PRECISION) * np.abs(given).max()
    factors = [*scales(learnt.stored).values(), float(np.vdot(given, right) / np.vdot(right, right))]
    fitting = (each for each in factors if each > 0 and given.any() and np.abs(given - each * right).max() <= allowed)
    return next(fitting, None)


def _learnings(stored: StoredSet, *, as_coded: bool) -> Iterator[Learning]:
    """Every way that is right, the commonest first. ``as_coded`` allows learning from 0/1."""
    diagonals = ("keep",) if stored.pairs else ("zero", "keep")
    forms = (True, False) if as_coded and not stored.states.all() else (False,)
    for rule in ("hebb", "covariance", "pseudo-inverse"):
        yield from (Learning(rule, diagonal, form) for form in forms for diagonal in diagonals)
    if not stored.pairs:
        yield Learning("storkey")
    yield from (Learning("covariance", diagonal, mean_over=axis) for axis in (0, 1) for diagonal in diagonals)
    yield from (Learning("delta", "keep", form) for form in forms)


def hebb_forms(stored: StoredSet, *, as_coded: bool) -> list[Learning]:
    """Those of the ways to learn that are Hebb's rule."""
    return [each for each in _learnings(stored, as_coded=as_coded) if each.rule == "hebb"]


def learning_of(learnt: Sequence[LearntWeights], *, as_coded: bool) -> Learning | None:
    """The first way to learn that gives all of these."""
    for learning in _learnings(learnt[0].stored, as_coded=as_coded):
        checkpoint()
        if learning.mean_over is not None and not any(each.weights.any() for each in learnt):
            continue  # a lone pattern less its own mean is 0, which would excuse weights that were never set
        factors = (learning.factor(each) for each in learnt)
        # The delta rule has no scale, and with one its loose match would excuse too much.
        if all(each == 1 if learning.rule == "delta" else each is not None for each in factors):
            return learning
    return None


def judge_weights(learnt: Sequence[LearntWeights], *, as_coded: bool) -> tuple[Finding, Learning | None]:
    """The smallest example comes first. With a fault there is no way to learn."""
    learning = learning_of(learnt, as_coded=as_coded)
    if learning is None:
        return Finding(fault=_fault(learnt, as_coded)), None
    conventions: dict[str, Any] = {"rule": learning.rule}
    remarks = []
    scale = _scale([(each.stored, learning.factor(each) or 1) for each in learnt if each.weights.any()])
    if scale is None or (scale != "1" and learning.rule not in ("hebb", "covariance")):
        last = learnt[-1]
        remarks.append(
            f"For {last.stored.shape[0]} units the weights are {exact(learning.factor(last) or 1)} times the rule's. "
            "That is no scale of the simulator's, but with θ = 0 and no held cue a positive factor changes no state."
        )
    elif learning.rule in ("hebb", "covariance"):
        conventions["scale"] = scale
    if not learnt[0].stored.pairs and learning.rule != "storkey":
        conventions["diagonal"] = learning.diagonal
    if learning.mean_over is not None:
        own = "unit" if learning.mean_over == 0 else "pattern"
        remarks.append(f"Each {own}'s own mean is taken off. The simulator takes off the mean of all the values.")
    return Finding(conventions, remarks), learning


def _scale(factors: Sequence[tuple[StoredSet, float]]) -> str | None:
    fitting = (name for name in ("1", "1/n", "1/P") if all(np.isclose(scales(s)[name], f) for s, f in factors))
    return next(fitting, None)


def _fault(learnt: Sequence[LearntWeights], as_coded: bool) -> ProgramFault:
    for each in learnt:
        if each.weights.shape != each.stored.shape:
            return _wrong_shape(each)
    alone = next((each for each in learnt if not learning_of([each], as_coded=as_coded)), None)
    hebb, scale = _nearest_hebb(learnt, as_coded)
    shown = alone or next(each for each in learnt if hebb.factor(each) is None)
    stored, given, factor = shown.stored, shown.weights, scales(shown.stored)[scale]
    right = hebb.scaled(stored, scale)
    wrong = ~_agrees(shown, right)
    off_diagonal = wrong if stored.pairs else wrong & ~np.eye(len(wrong), dtype=bool)
    row, column = np.argwhere(off_diagonal if off_diagonal.any() else wrong)[0]
    mistake, advice = _mistake(learnt, hebb, scale)
    message = (
        f"The weight in row {row + 1}, column {column + 1} is {exact(given[row, column])}, but Hebb's rule gives "
        f"{exact(right[row, column])}. {advice}"
    )
    source = stored if hebb.as_coded else stored.coded("bipolar")
    terms = products(source.patterns[:, row], source.outputs[:, column])
    terms = terms if factor == 1 else f"({terms}) / {exact(1 / factor)}"
    total = f"$w_{{{row + 1},{column + 1}}} = {terms} {equal_to(right[row, column])}$"
    if row == column and hebb.diagonal == "zero":
        total = f"With a zero diagonal, $w_{{{row + 1},{column + 1}}} = 0$."
    settings = {"scale": scale} | ({} if stored.pairs else {"diagonal": hebb.diagonal})
    working = [*example(stored), *matrices({"Yours": given, "Right": right}), say(total)]
    return stored.fault("train", message, mistake=mistake, settings=settings, working=working)


def _agrees(learnt: LearntWeights, right: Floats) -> Array:
    return np.isclose(learnt.weights, right, rtol=_SINGLE_PRECISION, atol=learnt.error + 1e-9)


def _nearest_hebb(learnt: Sequence[LearntWeights], as_coded: bool) -> tuple[Learning, str]:
    """The form and the scale of Hebb's rule with which most of the weights agree."""

    def agreement(choice: tuple[Learning, str]) -> float:
        hebb, scale = choice
        masks = [_agrees(each, hebb.scaled(each.stored, scale)).ravel() for each in learnt]
        share = float(np.concatenate(masks).mean())
        # Weights from 0/1 are mostly 0, and so agree with many a wrong matrix by chance.
        return share if not hebb.as_coded or learnt[0].stored.pairs or share >= 0.75 else -1

    whole = not any((each.weights % 1).any() for each in learnt if np.isfinite(each.weights).all())
    return max(
        product(hebb_forms(learnt[0].stored, as_coded=as_coded), ("1",) if whole else ("1", "1/n", "1/P")),
        key=agreement,
    )


def _wrong_shape(learnt: LearntWeights) -> ProgramFault:
    stored, count = learnt.stored, len(learnt.stored.patterns)
    message = "W is {} × {}, but this net needs {} × {}.".format(*learnt.weights.shape, *stored.shape)
    crossed = learnt.weights.shape == (count, count)
    if crossed:
        message += " The product is the wrong way round: with a pattern in each row of S, it must begin with Sᵀ."
    return stored.fault("train", message, mistake="wrong-way-round" if crossed else "", working=example(stored))


def _mistake(learnt: Sequence[LearntWeights], hebb: Learning, scale: str) -> tuple[str, str]:
    """Its key, which is empty if it has no name, and what to do about it."""
    pairs = learnt[0].stored.pairs

    def gives(weights: Callable[[Floats, Floats], Floats]) -> bool:
        """Whether this formula gives all the weights off the diagonal, up to a factor."""
        diagonal = "keep" if pairs else "zero"
        for each in learnt:
            signs = each.stored.coded("bipolar")
            made = with_diagonal(weights(signs.patterns.astype(float), signs.outputs.astype(float)), diagonal)
            if _factor(replace(each, weights=with_diagonal(each.weights, diagonal)), made) is None:
                return False
        return any(each.weights.any() for each in learnt)

    if not all(np.isfinite(each.weights).all() for each in learnt):
        return "not-a-number", "Look for a division by zero."
    if not pairs and gives(lambda s, t: s.T @ t):
        return "diagonal", "Only the diagonal is wrong. Set all of it to 0, or leave all of it as it was learnt."
    for key, known in WEIGHT_MISTAKES.items():
        if gives(known.weights):
            return key, known.advice
    right = [hebb.scaled(each.stored, scale) for each in learnt]
    unknown = "", "No known rule, scale or diagonal explains these weights."
    return next(signs_of_trouble([each.weights for each in learnt], right), unknown)
