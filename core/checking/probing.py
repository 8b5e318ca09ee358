"""Puts questions to a program, in the form that it takes, and reads its answers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import TypeVar

import numpy as np

from attractorlab.core.arrays import Array, Floats, is_ternary
from attractorlab.core.checking.forms import LAYOUTS, CallForm, as_energy, as_matrix, states_among
from attractorlab.core.checking.guard import CallFailed, Guard
from attractorlab.core.checking.program import Program, TrainedNet
from attractorlab.core.checking.report import ProgramFault
from attractorlab.core.checking.stored import StoredSet
from attractorlab.core.checking.working import example
from attractorlab.core.derivation.notation import vector

_Result = TypeVar("_Result")


@dataclass(frozen=True, eq=False)
class Question:
    """One call of the user's code."""

    part: str
    stored: StoredSet
    cue: Array | None = None
    answered: bool = False

    def fault(self, failure: CallFailed, weights: Floats | None = None) -> ProgramFault:
        """That of a call that gave no answer."""
        cue = None if self.cue is None else self.stored.given_cue(self.cue)
        message, endless = str(failure), failure.kind == "endless"
        if endless and cue is not None and len(cue) <= 16:
            message = f"It never ends for the cue {vector(cue)}. {message}"
        return self.stored.fault(
            self.part,
            message,
            cue=cue,
            weights=weights,
            mistake="endless" if endless else "",
            line=failure.line,
            working=example(self.stored, cue, "state" if self.part == "energy" else "cue"),
        )


class Unanswered(Exception):
    """A question that the program failed on."""

    def __init__(self, question: Question, failure: CallFailed) -> None:
        super().__init__(str(failure))
        self.question, self.failure = question, failure
        self.form: CallForm | None = None
        """The likeliest, where it failed in every form."""


class Prober:
    """``announce`` hears of each question and its time limit before it is put, and again once it is over."""

    def __init__(self, program: Program, guard: Guard, announce: Callable[[Question, float], None]) -> None:
        self.program, self._guard, self._announce = program, guard, announce
        self._places: dict[bool, tuple[object, ...]] = {}

    def _put(self, question: Question, work: Callable[[], _Result]) -> _Result:
        self._announce(question, self._guard.seconds)
        try:
            return self._guard.call(work)
        except CallFailed as failure:
            raise Unanswered(question, failure) from None
        finally:
            self._announce(replace(question, answered=True), 0)

    def forms(self, part: str) -> Iterator[CallForm]:
        """Every form in which this part may take its values, the likeliest first."""
        clues, learning = self.program.clues, part == "train"
        parameters = self.program.learner if learning else self.program.parameters[part]
        kinds = ("float", "int", "list") if clues.uses_numpy else ("list", "float", "int")
        # Otherwise patterns in columns would excuse a product that is the wrong way round.
        in_columns = learning and clues.says(r"(each|per|every) column|(as|in) (the )?columns")
        layouts = (*LAYOUTS, "columns") if in_columns else LAYOUTS
        swaps = (False, True) if parameters and not learning and parameters.takes("weights") else (False,)
        vectors = (False, True) if parameters and parameters.takes("threshold", "bias") else (False,)
        singly = learning and "train" in self.program.parameters and parameters and not parameters.takes_a_plural
        for one_by_one, swapped, layout, kind, per_unit in product((False, True), swaps, layouts, kinds, vectors):
            if not one_by_one or (singly and layout != "columns"):
                yield CallForm(layout, kind, one_by_one, swapped, per_unit)

    def learn(self, stored: StoredSet, form: CallForm) -> tuple[TrainedNet, Floats]:
        """With its weights as a matrix, from the first layer to the last if it has the shape for that."""
        question = Question("train", stored)
        net = self._put(question, lambda: self.program.learn(stored, form))
        weights = as_matrix(net.weights, stored.shape)
        if weights is None:
            where = "or keeps in an attribute" if self.program.is_a_class else "or fills in"
            raise Unanswered(question, CallFailed(f"There is no matrix of weights among what it returns {where}."))
        return net, weights.T if weights.shape != stored.shape == weights.T.shape else weights

    def given(self, stored: StoredSet, form: CallForm, weights: Floats) -> TrainedNet:
        """A net of the program's on these weights."""
        return self._put(Question("train", stored), lambda: self.program.given(stored, form, weights))

    def recall(self, net: TrainedNet, cue: Array, form: CallForm) -> tuple[Floats, slice]:
        """The last state of the whole net, and the part of it that the program gave."""
        question, (size, outputs) = Question("recall", net.stored, cue), net.stored.shape
        returned, passed, held = self._put(question, lambda: self.program.ask("recall", net, cue, form))
        last = self._state_in(returned, outputs, last=True)
        if last is None:  # it may have worked in place, on the cue or on its object
            kept = [self._state_in(each, outputs, last=True) for each in (passed, held)]
            moved = (each for each in kept if each is not None and not np.array_equal(each, cue[-outputs:]))
            last = next(moved, next((each for each in kept if each is not None), None))
            returned = passed if kept[0] is not None else held
        if last is None or (net.stored.pairs and not self.program.parameters["recall"].takes("cue")):
            raise Unanswered(question, CallFailed(f"It returns no state of {outputs} units.", kind="refusal"))
        if not net.stored.pairs:
            return last, slice(0, size)
        first = self._state_in(returned, size, last=False)
        state = np.concatenate([cue[:size] if first is None else first, last])
        return state, slice(size if first is None else 0, size + outputs)

    def _state_in(self, result: object, size: int, *, last: bool) -> Floats | None:
        """A list of energies may happen to be as long as a state, so the place of the state is remembered."""
        found = dict(states_among(result, size))
        if self._places.get(last) in found:
            return found[self._places[last]]
        for place in sorted(found, key=lambda place: not is_ternary(found[place])):
            self._places[last] = place
            return found[place]
        return None

    def forget_places(self) -> None:
        """Another form may give its result otherwise."""
        self._places.clear()

    def energy(self, net: TrainedNet, state: Array, form: CallForm, threshold: float) -> float:
        """``threshold`` is for a function that must be given one."""
        question = Question("energy", net.stored, state)
        returned, _, _ = self._put(question, lambda: self.program.ask("energy", net, state, form, threshold))
        if (value := as_energy(returned)) is None:
            cause = "It returns nothing." if returned is None else "It does not return one number."
            raise Unanswered(question, CallFailed(f"{cause} The energy is one sum over all the units."))
        return value


def best_form(forms: Iterator[CallForm], score: Callable[[CallForm], float]) -> CallForm:
    """The first that scores 1, or else the best. If every form fails, the likeliest failure is raised."""
    scores: dict[CallForm, float] = {}
    failures: list[Unanswered] = []
    for form in forms:
        try:
            scores[form] = score(form)
        except Unanswered as unanswered:
            if unanswered.failure.kind == "endless":
                raise
            unanswered.form = form
            failures.append(unanswered)
        if scores.get(form) == 1:
            break
    if not scores:
        # The form that suits the program best is the one in which it gets furthest.
        raise max(
            failures,
            key=lambda each: (each.failure.line is None and each.failure.kind != "TypeError", each.failure.line or 0),
        )
    return max(scores, key=scores.__getitem__)
