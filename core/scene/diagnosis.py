"""Answers to "why?", with only such remedies and causes as have been tried on this very net."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from attractorlab.core.analysis.breakpoints import Breakpoint, hits
from attractorlab.core.analysis.cross_talk import Instability, instability
from attractorlab.core.arrays import Array
from attractorlab.core.dynamics.identity import Kind, majority_vote
from attractorlab.core.dynamics.run import Run
from attractorlab.core.dynamics.schedules import Pick
from attractorlab.core.dynamics.wired import Wired
from attractorlab.core.models.model import Model
from attractorlab.core.progress import publish, report
from attractorlab.core.scene import model_edits, run_edits, shelf_edits
from attractorlab.core.scene.building import build_net, build_run
from attractorlab.core.scene.scene import Edit, Scene
from attractorlab.core.scene.solution import Solution
from attractorlab.core.wording import counted, listed, number

_MOST_PICTURES = 24
_SUSPECTS = 3
_ONE_MEMORYS_SHARE = 0.95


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
    """Whether the memory at this place on the shelf is held and, if not, why and what would help."""
    name = scene.shelf[place].name
    if place not in scene.stored:
        return Diagnosis(scene, f"Is {name} stable?", "It is switched off, so the weights know nothing of it.")
    pattern, stability = scene.stored.index(place), net.stability
    found, picture = instability(net, pattern), ((name, net.memories.bipolar(net.expected()[pattern])),)
    question = f"Why is {name} not stable?"
    if stability.emptiness:
        question, answer = f"Why is {name} not held?", _why_empty(net)
    elif stability.stable[pattern]:
        ties = int(stability.ties[pattern])
        answer = (
            "Yes: updates leave it as it is." if net.dynamics.tolerance else "Yes: one update gives what it should."
        )
        answer += f" That rests on ties at {counted(ties, 'unit')}." if ties else ""
        return Diagnosis(scene, f"Is {name} stable?", answer, picture)
    elif net.memories.grey:
        answer = "It is a grey memory, and updates carry the state away from its values."
    elif not len(found.wrong):
        answer = "One update keeps its signs, but further ones fade or drift away from it."
    else:
        answer = f"One update gets {counted(len(found.wrong), 'bit')} wrong."
        if found.blamed:
            blamed = listed(net.memories.names[index] for index in found.blamed[:_SUSPECTS])
            answer += f" Cross-talk from {blamed} is most to blame."
    breakdown = found if len(found.wrong) and not net.memories.grey else None
    diagnosis = Diagnosis(scene, question, answer, picture, found.wrong if breakdown else None, (), breakdown)
    for label, attempts in _remedies(scene, net, place, found):
        publish(diagnosis)
        report(f"Trying: {label}")
        if offer := next(filter(None, (_holding(name, words, changed) for words, changed in attempts)), None):
            diagnosis = replace(diagnosis, offers=(*diagnosis.offers, offer))
    return (
        diagnosis if diagnosis.offers else replace(diagnosis, answer=f"{answer} No single change that was tried helps.")
    )


def _why_empty(net: Model) -> str:
    answer, count = f"{net.stability.emptiness}, so the weights hold nothing.", len(net.memories)
    if net.training is None or len(net.layers) > 1:
        return answer
    inputs = net.learnt_inputs().astype(np.float64)
    if count == net.size and np.array_equal(inputs @ inputs.T, net.size * np.eye(count)):
        return f"{answer} These are m = n = {count:,} orthogonal patterns, whose weights between units cancel."
    return f"{answer} {net.training.rule.obstacle()}".strip()


def _holding(name: str, label: str, scene: Scene) -> Offer | None:
    with suppress(ValueError):  # such as a matrix too large for this net
        net = build_net(scene)
        stable = net.stability.stable
        if stable[list(net.memories.names).index(name)] and not net.stability.emptiness:
            rest = (
                "Every memory is"
                if stable.all()
                else f"{name} is one of {stable.sum():,} out of {len(stable):,} that are"
            )
            if stable.sum() == 1 < len(stable):
                rest = f"Only {name} is"
            return Offer(label, f"{rest} then stable.", scene)
    return None


def _remedies(
    scene: Scene, net: Model, place: int, found: Instability
) -> Iterator[tuple[str, list[tuple[str, Scene]]]]:
    """Each remedy, with the changes that might bring it about, mildest first."""
    # Where no one memory is to blame, such as when all the weights cancel, the most alike are tried.
    likeness = np.abs(net.memories.overlaps(net.memories.states[scene.stored.index(place)]))
    suspects = [scene.stored[index] for index in found.blamed or np.argsort(-likeness, kind="stable")]
    changes = [
        (f"Switch off {scene.shelf[other].name}", shelf_edits.switch(scene, other, False))
        for other in [other for other in suspects if other != place and scene.weights is None][:_SUSPECTS]
    ]
    learning = model_edits.set_weights(scene, None)
    if scene.weights is not None or scene.stop_after is not None:
        changes.append(("Learn the weights in full", replace(learning, stop_after=None)))
    for rule in ("pseudo-inverse", "perceptron") if "rule" in scene.values else ():
        with suppress(ValueError):  # not a rule of this model
            if rule != scene.values["rule"] and (rule != "perceptron" or sum(scene.sizes) <= 1024):
                changes.append((f"Use the {rule} rule", model_edits.set_setting(learning, "rule", rule)))
    yield from ((label, [(label, changed)]) for label, changed in changes)
    yield "a sharper response", _sharpened(scene, net)


def _sharpened(scene: Scene, net: Model) -> list[tuple[str, Scene]]:
    """With a higher and higher gain or β, in a model that has one."""
    name, word = ("beta", "β") if "beta" in scene.values else ("gain", "the gain")
    present = scene.values.get(name) or getattr(net.dynamics, name, None)
    if not (present and scene.grey and name in scene.values):
        return []
    levels = [level for factor in (2, 4, 10, 100, 10**3, 10**4) if (level := float(f"{present * factor:.2g}")) <= 10**6]
    return [(f"Raise {word} to {number(level)}", model_edits.set_setting(scene, name, level)) for level in levels]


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
    if identity.kind is Kind.FADED or _blend(run):
        return _diagnose_softness(solution)
    parts = list(zip(identity.patterns, identity.signs, strict=True))
    question, marked = "What is this spurious state?", None
    if identity.kind is Kind.STORED:
        question, answer = "Where does the run end?", f"It is {identity.text}."
    elif identity.kind is Kind.UNNAMED:
        question, answer = "Where does the run end?", "The shelf has no memories to compare it with."
    elif identity.kind is Kind.INVERSE:
        answer, parts = f"It is the {identity.text}.", [(identity.patterns[0], 1)]
        if solution.net.takes_weights and solution.net.coding == "bipolar" and not solution.net.thresholds.any():
            answer += (
                " Inverting a state inverts every net input, so the inverse of a memory is as stable as the memory."
            )
    elif identity.kind is Kind.MIXTURE:
        answer = f"It is a {identity.text}: each unit takes the majority vote of the three."
    elif not (memories.grey or memories.output_only) and (voters := majority_vote(run.log.final, memories)):
        names = listed(memories.names[index] + (" (inverted)" if sign < 0 else "") for index, sign in voters)
        whole = "all " if len(voters) == len(memories) else ""
        answer, parts = f"It is the majority vote of {whole}{len(voters):,} memories: {names}.", voters
    else:
        answer = f"It matches no memory, no inverse and no majority vote that was tried. It is {identity.remoteness}."
        if not memories.grey:
            marked = np.flatnonzero(memories.signs_of(run.log.final) != parts[0][1] * memories.signs[parts[0][0]])
            answer += " The marks show where the two differ."
    if solution.net.stability.emptiness:
        answer += f" {_why_empty(solution.net)}"
    return Diagnosis(scene, question, answer, _beside_the_end(run, parts), marked)


def _beside_the_end(run: Run, parts: list[tuple[int, int]]) -> tuple[tuple[str, Array], ...]:
    """Pictures of the last state, and of these memories with their signs."""
    memories = run.memories
    pictures = [
        (memories.names[index] + (" inverted" if sign < 0 else ""), sign * memories.bipolar(memories.states[index]))
        for index, sign in parts[:_MOST_PICTURES]
    ]
    return ("the end", memories.bipolar(run.log.final)), *pictures


def _blend(run: Run) -> list[tuple[int, float]]:
    """If the run ends in a weighted mean of different memories: those memories with their weights, largest first."""
    shares, states = run.log.dynamics.memory_shares(run.log.final), run.memories.states
    if shares is None or shares[(states == states[shares.argmax()]).all(axis=1)].sum() > _ONE_MEMORYS_SHARE:
        return []
    return [
        (index, float(shares[index]))
        for index in np.argsort(-shares, kind="stable").tolist()
        if shares[index] > 0.01 * shares.max()
    ]


def _diagnose_softness(solution: Solution) -> Diagnosis:
    """Of a run that ends between the memories, because its units respond too gently."""
    scene, run, names = solution.scene, solution.run, solution.net.memories.names
    if blend := _blend(run):
        weights = listed((f"{number(share, 2)} on {names[index]}" for index, share in blend), most=6)
        question, remedy = "Why does the run end between the memories?", " A higher β parts them."
        answer = f"It is a blend of {counted(len(blend), 'memory', 'memories')}, with the weights {weights}."
    else:
        question, remedy = "Why does the state fade?", " The gain is too low for these weights."
        answer = "Each update gives back less than it got, until every unit is in the middle of its range."
    offers: tuple[Offer, ...] = ()
    for label, sharper in _sharpened(scene, solution.net):
        report(f"Trying: {label}")
        tried = build_run(sharper, build_net(sharper))
        recalls = tried.verdict.pattern is not None
        if (
            tried.verdict.identity
            and tried.verdict.kind is not Kind.FADED
            and not _blend(tried)
            and (recalls or not offers)
        ):
            offers = (Offer(label, f"The verdict is then “{tried.verdict.headline}”.", sharper),)
            if recalls:
                break
    pictures = _beside_the_end(run, [(index, 1) for index, _ in blend])
    return Diagnosis(scene, question, answer + remedy if offers else answer, pictures, None, offers)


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
            lambda scene: run_edits.set_schedule(scene, "sequential", since if scene.options.detours else 0),
        )
    if isinstance(dynamics, Wired) and len(net.layers) == 1 and net.size <= 4096:

        def reweighted(scene: Scene, weights: Array) -> Scene:
            return run_edits.with_options(model_edits.alter_weights(scene, net, weights), detours=scene.options.detours)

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
