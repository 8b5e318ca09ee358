"""Why a run cycles or does not settle, and which change makes it settle."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from attractorlab.core.analysis.breakpoints import Breakpoint, hits
from attractorlab.core.arrays import Array
from attractorlab.core.edits import model_edits, run_edits
from attractorlab.core.engine.schedules import Order
from attractorlab.core.scene.scene import Edit, Scene
from attractorlab.core.views.diagnosis import (
    MOST_PICTURES,
    Diagnosis,
    Offer,
    tried,
)
from attractorlab.core.views.solution import Solution
from attractorlab.core.wording import counted, listed


def diagnose_unrest(solution: Solution) -> Diagnosis:
    """Of a run at temperature 0 that has not come to a fixed point."""
    scene, log = solution.scene, solution.run.log
    steps = log.cycle_steps if solution.lap else log.changes[-MOST_PICTURES:]
    if log.plan.schedule.pick is Order.MANUAL or not len(steps):
        return Diagnosis(
            scene, "Why has the run not settled?", "Some units would still change, and have not been updated yet."
        )
    pictures = tuple(
        (f"step {step:,}", solution.net.memories.bipolar(log.state(step))) for step in steps[:MOST_PICTURES].tolist()
    )
    moving = log.changed_units(int(steps[0]))
    labels = listed(map(solution.net.memories.unit_label, moving))
    verbs = ("still moves", "still move") if scene.grey and not solution.lap else ("oscillates", "oscillate")
    answer = f"{counted(len(moving), 'unit')} {verbs[len(moving) != 1]}: {labels}."
    if len(steps) > MOST_PICTURES:
        answer += f" The strip shows the first {MOST_PICTURES} of {len(steps):,} states."
    question = "Why does this cycle?" if solution.lap else "Why does this not settle?"
    if solution.net.memories.in_sequence and scene.weights is None:
        answer += " A sequence memory is built to cycle."
    offers = _causes(scene, list(_suspects(solution, moving, int(steps[0]))))
    if offers:
        answer += (
            f" The cause is {listed((cause for cause, _ in offers), 'with')}: with that changed, the same cue settles."
        )
    else:
        answer += " No change that was tried makes this cue settle" + ("." if solution.lap else ", and more steps may.")
    return Diagnosis(scene, question, answer, pictures, moving, tuple(offer for _, offer in offers))


def _causes(scene: Scene, suspects: list[tuple[str, str, Edit]]) -> list[tuple[str, Offer]]:
    """Each suspect whose removal settles the run. If none does alone, they are tried together."""

    def change_all(scene: Scene) -> Scene:
        for _, _, change in suspects:
            scene = change(scene)
        return scene

    offers = [(cause, offer) for cause, label, change in suspects if (offer := _settling(label, change, scene))]
    if not offers and len(suspects) > 1 and (together := _settling("Change them all", change_all, scene)):
        return [(listed(cause for cause, _, _ in suspects) + " together", together)]
    return offers


def _suspects(solution: Solution, moving: Array, since: int) -> Iterator[tuple[str, str, Edit]]:
    """Each possible cause that is present in this net, and the one change that removes it."""
    net, log, dynamics = solution.net, solution.run.log, solution.net.dynamics
    if log.plan.schedule.pick is Order.BLOCKS and len(net.layers) == 1 and "sequential" in net.schedules:
        yield (
            "simultaneous updates",
            "Update one unit at a time",
            lambda scene: run_edits.set_schedule(scene, "sequential", since if scene.options.detours else 0),
        )
    if net.takes_weights and len(net.layers) == 1 and net.size <= 4096:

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
        if (net.weights.diagonal()[moving] < 0).any():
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


def _settling(label: str, edit: Edit, scene: Scene) -> Offer | None:
    run = tried(label, edit(scene))
    return Offer(label, f"The run then ends at a {run.verdict.headline}.", edit) if run.period == 1 else None
