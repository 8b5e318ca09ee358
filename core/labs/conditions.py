"""Conditions on quantities: whether one holds in a scene, and how it is put into words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.labs.evaluator import SceneEvaluator
from attractorlab.core.labs.lab import Condition, Query
from attractorlab.core.labs.prose import spelt
from attractorlab.core.labs.vocabulary import QUANTITIES, ROUNDING, agree, is_numeric, value_of
from attractorlab.core.wording import listed


@dataclass(frozen=True)
class Comparison:
    verb: str
    demand: str
    holds: Callable[[Array, Array], object]
    needs_numbers: bool = False


_IS = Comparison("is", "must be", agree)
_IS_NOT = Comparison("is not", "must not be", lambda value, bound: not agree(value, bound))
_AT_LEAST = Comparison(
    "is at least", "must be at least", lambda value, bound: (value >= bound - ROUNDING).all(), needs_numbers=True
)
_AT_MOST = Comparison(
    "is at most", "must be at most", lambda value, bound: (value <= bound + ROUNDING).all(), needs_numbers=True
)


def bounds_of(condition: Condition) -> list[tuple[Comparison, float | str | Query]]:
    """Each comparison that a condition makes, with the value or the quantity to compare with."""
    bounds = {
        _IS: condition.equal,
        _IS_NOT: condition.unequal,
        _AT_LEAST: condition.at_least,
        _AT_MOST: condition.at_most,
    }
    return [(comparison, bound) for comparison, bound in bounds.items() if bound is not None]


@dataclass(frozen=True)
class Breach:
    condition: Condition
    value: Array
    comparison: Comparison
    bound: Array

    @property
    def feedback(self) -> str:
        """What the student is told. The lecturer's own words take the place of the demand."""
        fact, say = f"{subject_of(self.condition)} is {spelt(self.value)}", self.condition.say
        if not say:
            return f"{fact}, and it {self.comparison.demand} {spelt(self.bound)}."
        return f"{fact}. {say}" if self.value.ndim == 0 and self.value.dtype.kind != "b" else say


def breach(condition: Condition, evaluator: SceneEvaluator) -> Breach | None:
    """How the condition fails, or None if it holds. Raises a ValueError if it compares unlike things."""
    value = value_of(condition, evaluator)
    for comparison, given in bounds_of(condition):
        bound = value_of(given, evaluator) if isinstance(given, Query) else np.asarray(given)
        are_numbers = is_numeric(value) and is_numeric(bound)
        if not are_numbers and (comparison.needs_numbers or value.dtype.kind != bound.dtype.kind):
            raise ValueError(f"{condition.of!r} is {value.tolist()!r:.40}, unlike {bound.tolist()!r:.40}.")
        if not comparison.holds(value, bound):
            return Breach(condition, value, comparison, bound)
    return None


def all_hold(conditions: Sequence[Condition], evaluator: SceneEvaluator) -> bool:
    """Whether the scene breaches none of them."""
    return all(breach(condition, evaluator) is None for condition in conditions)


def subject_of(condition: Query) -> str:
    """The quantity that a condition is about, in words that can begin a sentence."""
    noun = QUANTITIES[condition.of].noun + (f" for {condition.memory}" if condition.memory else "")
    noun += f" and {condition.other}" if condition.other else ""
    noun += f" at unit {condition.unit}" if condition.unit else ""
    noun += f" of the kind “{condition.kind}”" if condition.kind else ""
    if condition.changes:
        noun += f", with {listed(f'{name} {value}' for name, value in condition.changes.items())},"
    return noun[0].upper() + noun[1:]


def in_sentences(condition: Condition) -> Iterator[str]:
    """A sentence for each of its bounds, as the answer key gives them."""
    for comparison, bound in bounds_of(condition):
        if isinstance(bound, Query):
            other = subject_of(bound).removesuffix(",").replace("The ", "the ", 1)
        else:
            other = spelt(np.asarray(bound))
        yield f"{subject_of(condition)} {comparison.verb} {other}."
