"""Finds the form of the energy that gives a program's values, or the first value that none gives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.checking.circuit import Circuit, Firing, Wiring
from attractorlab.core.checking.report import Finding, ProgramFault
from attractorlab.core.checking.stored import StoredSet
from attractorlab.core.checking.working import example, matrices, products
from attractorlab.core.derivation.blocks import say
from attractorlab.core.derivation.notation import bracketed, equal_to, exact

_FORMS = {"half": 1.0, "full": 2.0}
WRONG_SIGN = "The sign is wrong, so this energy rises during recall. Put a minus sign before the sum."


@dataclass(frozen=True, eq=False)
class EnergyValues:
    """The energies that a program gave for some states of one net."""

    stored: StoredSet
    wiring: Wiring
    cue: Array
    states: Array
    values: Floats
    error: float = 0.0
    """How far printing may have moved each."""
    first_step: int | None = None
    """That of the first state, where they are those of a run."""

    def right(self, firing: Firing) -> Floats:
        """In the half form."""
        return Circuit(self.wiring, firing, self.cue).energies(self.states)

    def agrees(self, right: Floats) -> Array:
        """Which of the values equal these."""
        allowed = self.error + self.wiring.slack * self.wiring.size + 1e-9
        return np.isclose(self.values, right, rtol=1e-5, atol=allowed)


def _variants(firings: Sequence[Firing], pairs: bool) -> Iterator[tuple[Firing, float]]:
    """A sum over pairs of units leaves the diagonal out, and some books halve a BAM's energy."""
    for firing in firings:
        for skips_self in dict.fromkeys((firing.skips_self, True, False)):
            for factor in (*_FORMS.values(), *([0.5] if pairs else [])):
                yield replace(firing, skips_self=skips_self), factor


def judge_energies(given: Sequence[EnergyValues], firings: Sequence[Firing]) -> Finding:
    """Under any of these thresholds and held cues, the likeliest first. The smallest example comes first."""
    variants = list(_variants(firings, given[0].wiring.pairs))
    rights = {firing: [each.right(firing) for each in given] for firing in dict(variants)}

    def agreement(firing: Firing, factor: float) -> float:
        masks = [each.agrees(factor * right) for each, right in zip(given, rights[firing], strict=True)]
        return float(np.concatenate(masks).mean())

    firing, factor = max(variants, key=lambda variant: agreement(*variant))
    if agreement(firing, factor) == 1:
        form = next((name for name, value in _FORMS.items() if value == factor), None)
        return Finding({"energy_form": form}) if form else Finding({}, ["The energy is half of the simulator's."])
    if negated := next(((each, size) for each, size in variants if agreement(each, -size) == 1), None):
        return Finding(fault=_fault(given, *negated, "energy-sign", WRONG_SIGN))
    if agreement(firing, factor) < 0.5:
        firing, factor = variants[0]
    values, right = np.concatenate([each.values for each in given]), np.concatenate(rights[firing])
    ratio = float(values @ right / (right @ right)) if right.any() and np.isfinite(values).all() else 0.0
    if ratio and len(set(right)) > 1 and agreement(firing, ratio) == 1:
        advice = f"Every value is {exact(ratio)} times the half form. The sum over all i and j takes a factor of −½."
        return Finding(fault=_fault(given, firing, 1, "energy-factor", advice))
    return Finding(fault=_fault(given, firing, factor, "", "Neither form of the energy explains it."))


def _fault(given: Sequence[EnergyValues], firing: Firing, factor: float, mistake: str, advice: str) -> ProgramFault:
    shown = next(each for each in given if not each.agrees(factor * each.right(firing)).all())
    rights = factor * shown.right(firing) + 0.0
    place = int(np.argmin(shown.agrees(rights)))
    state, right, circuit = shown.states[place], rights[place], Circuit(shown.wiring, firing, shown.cue)
    step = None if shown.first_step is None else shown.first_step + place
    where = "of this state" if step is None else f"at step {step}" if step else "of the cue"
    message = f"The energy {where} is given as {exact(shown.values[place])}, but it is {exact(right)}. {advice}"
    rest = factor * float((circuit.thresholds - circuit.external) @ state)
    terms = f"−{exact(factor / 2)} × ({products(state, state @ circuit.matrix)})"
    lines = [
        "Each unit's value is multiplied by its weighted sum"
        + (", and θ and any held cue add a term." if rest else "."),
        f"$E = {terms}{f' + {bracketed(rest)}' if rest else ''} {equal_to(right)}$",
    ]
    return shown.stored.fault(
        "energy",
        message,
        cue=shown.cue if firing.hold_cue else state,
        weights=shown.wiring.weights,
        mistake=mistake,
        step=step,
        settings=firing.settings() | {"energy_form": "full" if factor == 2 else "half"},
        working=[*example(shown.stored, state, "state"), *matrices({"$W =$": shown.wiring.weights}), say(*lines)],
    )
