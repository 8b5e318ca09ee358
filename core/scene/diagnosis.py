"""Answers to "why?", with only such mends and causes as have been tried on this very net."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from attractorlab.core.analysis.breakpoints import Breakpoint, hits
from attractorlab.core.analysis.cross_talk import Instability, instability
from attractorlab.core.arrays import Array
from attractorlab.core.dynamics.identity import Kind
from attractorlab.core.dynamics.schedules import Pick
from attractorlab.core.dynamics.wired import Wired
from attractorlab.core.models.model import Model
from attractorlab.core.progress import publish, report
from attractorlab.core.scene import model_edits, run_edits, shelf_edits
from attractorlab.core.scene.building import build_net, build_run
from attractorlab.core.scene.scene import Edit, Scene
from attractorlab.core.scene.solution import Solution
from attractorlab.core.wording import counted, listed

_MOST_PICTURES = 24
_SUSPECTS = 3


@dataclass(frozen=True)
class Offer:
    label: str
    result: str
    """What came of trying it."""
    scene: Scene


@dataclass(frozen=True)
class Diagnosis:
    scene: Scene
    question: str
    answer: str
    pictures: tuple[tuple[str, Array], ...] = ()
    """Captions, and bipolar states."""
    marked: Array | None = None
    """The units to mark on the pictures."""
    offers: tuple[Offer, ...] = ()
    instability: Instability | None = None


def diagnose_memory(scene: Scene, net: Model, place: int) -> Diagnosis:
    name = scene.shelf[place].name
    if place not in scene.stored:
        return Diagnosis(scene, f"Is {name} stable?", "It is switched off, so the weights know nothing of it.")
    pattern = scene.stored.index(place)
    found, picture = instability(net, pattern), ((name, net.memories.bipolar(net.expected()[pattern])),)
    if not len(found.wrong) and net.stability.wrong_bits[pattern]:
        answer = "One update keeps its signs, but further ones fade or drift away from it. A higher gain may hold it."
        return Diagnosis(scene, f"Why is {name} not stable?", answer, picture)
    if not len(found.wrong):
        ties = int(net.stability.ties[pattern])
        answer = "Yes: one update gives what it should." + (
            f" That rests on ties at {counted(ties, 'unit')}." if ties else ""
        )
        return Diagnosis(scene, f"Is {name} stable?", answer, picture)
    answer = f"One update gets {counted(len(found.wrong), 'bit')} wrong."
    if found.blamed:
        blamed = listed(net.memories.names[index] for index in found.blamed[:_SUSPECTS])
        answer += f" Cross-talk from {blamed} is most to blame."
    diagnosis = Diagnosis(scene, f"Why is {name} not stable?", answer, picture, found.wrong, (), found)
    for label, mended in _mends(scene, place, found):
        publish(diagnosis)
        report(f"Trying a mend: {label}")
        with suppress(ValueError):  # such as a matrix too large for this net
            stable = build_net(mended).stability.stable
            if stable[mended.stored.index(place)]:
                result = f"{name} is then stable, and {stable.sum():,} of {len(stable):,} in all."
                diagnosis = replace(diagnosis, offers=(*diagnosis.offers, Offer(label, result, mended)))
    return (
        diagnosis
        if diagnosis.offers
        else replace(diagnosis, answer=f"{answer} No single change that was tried mends it.")
    )


def _mends(scene: Scene, place: int, found: Instability) -> Iterator[tuple[str, Scene]]:
    for other in (scene.stored[index] for index in found.blamed[:_SUSPECTS]):
        yield f"Switch off {scene.shelf[other].name}", shelf_edits.switch(scene, other, False)
    if scene.weights is not None or scene.stop_after is not None:
        yield "Learn the weights in full", replace(model_edits.set_weights(scene, None), stop_after=None)
    for rule in ("pseudo-inverse", "perceptron") if "rule" in scene.values else ():
        with suppress(ValueError):  # not a rule of this model
            if rule != scene.values["rule"] and (rule != "perceptron" or sum(scene.sizes) <= 1024):
                yield (
                    f"Use the {rule} rule",
                    model_edits.set_setting(model_edits.set_weights(scene, None), "rule", rule),
                )


def diagnose_run(solution: Solution) -> Diagnosis:
    scene, run, memories = solution.scene, solution.run, solution.net.memories
    identity = run.verdict.identity
    if run.verdict.kind is Kind.WARM:
        return Diagnosis(
            scene,
            "Why does this not settle?",
            "Above temperature 0 any unit may flip at any time, so no state is final.",
        )
    if memories.read:
        return Diagnosis(scene, "Where does the run end?", f"It is {memories.read(run.log.final)[1]}.")
    if identity is None:
        return _diagnose_unrest(solution)
    end = memories.bipolar(run.log.final)
    parts = [
        (memories.names[index] + " inverted" * (sign < 0), sign * memories.signs[index])
        for index, sign in zip(identity.patterns[:_MOST_PICTURES], identity.signs, strict=False)
    ]
    if identity.kind is Kind.INVERSE:
        parts = [(memories.names[identity.patterns[0]], memories.signs[identity.patterns[0]])]
    answer = {
        Kind.STORED: f"It is {identity.text}.",
        Kind.INVERSE: f"It is the {identity.text}. Inverting a state inverts every net input, "
        "so with θ = 0 the inverse of a memory is as stable as the memory.",
        Kind.MIXTURE: f"It is a {identity.text}: each unit takes the majority vote of the three.",
        Kind.SPURIOUS: "It is unrelated: no memory, no inverse and no mixture of three. "
        f"The marks show where it differs from the nearest {memories.noun}.",
        Kind.UNNAMED: "The shelf has no memories to compare it with.",
    }[identity.kind]
    marked = np.flatnonzero(memories.signs_of(run.log.final) != parts[0][1]) if identity.kind is Kind.SPURIOUS else None
    spurious = identity.kind not in (Kind.STORED, Kind.UNNAMED)
    return Diagnosis(
        scene,
        "What is this spurious state?" if spurious else "Where does the run end?",
        answer,
        (("the end", end), *parts),
        marked,
    )


def _diagnose_unrest(solution: Solution) -> Diagnosis:
    scene, log = solution.scene, solution.run.log
    steps = log.cycle_steps if solution.lap else log.changes[-_MOST_PICTURES:]
    if log.plan.schedule.pick is Pick.MANUAL or not len(steps):
        return Diagnosis(
            scene, "Why has the run not settled?", "Some units would still change, and have not been updated yet."
        )
    pictures = tuple(
        (f"step {step:,}", solution.net.memories.bipolar(log.state(step))) for step in steps[:_MOST_PICTURES].tolist()
    )
    moving = log.changed_units(int(steps[0]))
    answer = (
        f"{counted(len(moving), 'unit')} {'oscillates' if len(moving) == 1 else 'oscillate'}: {listed(moving + 1)}."
    )
    if len(steps) > _MOST_PICTURES:
        answer += f" The strip shows the first {_MOST_PICTURES} of {len(steps):,} states."
    question = "Why does this cycle?" if solution.lap else "Why does this not settle?"
    if solution.net.memories.in_sequence and scene.weights is None:
        answer += " A sequence memory is built to cycle."
    suspects = list(_suspects(solution, moving, int(steps[0])))
    base = scene
    trials = [(cause, label, change(base)) for cause, label, change in suspects]
    offers = [(cause, offer) for cause, label, changed in trials if (offer := _settling(label, changed))]
    if not offers and len(suspects) > 1:
        for _, _, change in suspects:
            base = change(base)
        if together := _settling("Change them all", base):
            offers = [(listed(cause for cause, _, _ in suspects) + " together", together)]
    if offers:
        answer += (
            f" The cause is {listed((cause for cause, _ in offers), 'with')}: with that changed, the same cue settles."
        )
    else:
        answer += " No change that was tried makes this cue settle" + ("." if solution.lap else ", and more steps may.")
    return Diagnosis(scene, question, answer, pictures, moving, tuple(offer for _, offer in offers))


def _suspects(solution: Solution, moving: Array, since: int) -> Iterator[tuple[str, str, Edit]]:
    """Each possible cause that is present in this net, and the one change that removes it."""
    net, log, dynamics = solution.net, solution.run.log, solution.net.dynamics
    if log.plan.schedule.pick is Pick.BLOCKS and len(net.layers) == 1 and "sequential" in net.schedules:
        yield (
            "simultaneous updates",
            "Update one unit at a time",
            lambda scene: run_edits.set_schedule(scene, "sequential", since if scene.detours else 0),
        )
    if isinstance(dynamics, Wired) and len(net.layers) == 1 and net.size <= 4096:

        def reweighted(scene: Scene, weights: Array) -> Scene:
            levels = net.thresholds  # typed weights bring no thresholds of their own
            settings = {**scene.settings, "threshold": tuple(levels.tolist())} if levels.any() else scene.settings
            return replace(model_edits.set_weights(scene, weights), settings=settings, detours=scene.detours)

        def present(scene: Scene) -> Array:
            return net.weights if scene.weights is None else scene.weights

        if not dynamics.symmetric:
            yield (
                "asymmetric weights",
                "Make the weights symmetric",
                lambda scene: reweighted(scene, (present(scene) + present(scene).T) / 2),
            )
        if (dynamics.raw_diagonal[moving] < 0).any():
            negative = np.diag(np.minimum(net.weights.diagonal(), 0))
            yield (
                "a negative diagonal",
                "Zero the negative self-weights",
                lambda scene: reweighted(scene, present(scene) - negative),
            )
    if solution.scene.values.get("tie", "keep") != "keep" and (hits(solution.run, Breakpoint("tie")) > since).any():
        yield (
            "the tie rule",
            "Keep the old value on a tie",
            lambda scene: replace(scene, settings={**scene.settings, "tie": "keep"}),
        )


def _settling(label: str, scene: Scene) -> Offer | None:
    report(f"Trying: {label}")
    run = build_run(scene, build_net(scene))
    return Offer(label, f"The run then ends at a {run.verdict.headline}.", scene) if run.period == 1 else None
