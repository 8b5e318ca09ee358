"""Whether a memory is held and, if not, why and what would help."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from attractorlab.core.analysis.cross_talk import Instability, instability
from attractorlab.core.edits import model_edits, shelf_edits
from attractorlab.core.models.model import Model
from attractorlab.core.progress import publish, report
from attractorlab.core.scene.building import build_net
from attractorlab.core.scene.scene import Edit, Scene
from attractorlab.core.views.diagnosis import Diagnosis, Offer, automatic_beta, sharpened, why_empty
from attractorlab.core.views.stability_survey import is_quick_to_survey, stability_at
from attractorlab.core.wording import counted, listed, number

_SUSPECTS = 3


def diagnose_memory(scene: Scene, net: Model, place: int) -> Diagnosis:
    """Whether the memory at this place on the shelf is held and, if not, why and what would help."""
    name = scene.shelf[place].name
    if place not in scene.stored:
        return Diagnosis(scene, f"Is {name} stable?", "It is switched off, so the weights know nothing of it.")
    pattern = scene.stored.index(place)
    stability = stability_at(net, slice(pattern, pattern + 1))
    found, picture = instability(net, pattern), ((name, net.memories.bipolar(net.expected()[pattern])),)
    question = f"Why is {name} not stable?"
    if stability.emptiness:
        question, answer = f"Why is {name} not held?", why_empty(net)
    elif stability.stable[0]:
        ties = int(stability.ties[0])
        answer = f"Yes: {_how_it_is_held(net, pattern)}."
        answer += f" That rests on ties at {counted(ties, 'unit')}." if ties else ""
        return Diagnosis(scene, f"Is {name} stable?", answer, picture)
    elif (shares := net.dynamics.memory_shares(net.memories.states[pattern])) is not None:
        answer = (
            f"An update from {name} gives it a weight of {number(float(shares[pattern]), 3)}, and gives the rest "
            f"to the other memories. So the state moves to a blend of them.{automatic_beta(scene, net)}"
        )
    elif net.memories.exact:
        question, answer = f"Why is {name} not recalled?", _why_inexact(net, pattern)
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
        if offer := next(filter(None, (_holding(name, words, edit, scene) for words, edit in attempts)), None):
            diagnosis = replace(diagnosis, offers=(*diagnosis.offers, offer))
    if diagnosis.offers:
        return diagnosis
    return replace(diagnosis, answer=f"{answer} No single change that was tried helps.")


def _how_it_is_held(net: Model, pattern: int) -> str:
    dynamics, state = net.dynamics, net.memories.states[pattern]
    if not dynamics.units.grey or net.one_way:
        return "one update gives what it should"
    if not dynamics.units.differ(dynamics.respond(state), state).any():
        return "updates leave it as it is"
    return f"updates move its values, but {'only a little' if net.memories.grey else 'keep its signs'}"


def _why_inexact(net: Model, pattern: int) -> str:
    state, outputs = net.memories.states[pattern], net.memories.compared
    error = float(np.linalg.norm((net.dynamics.respond(state) - state)[outputs]))
    cause = net.training.rule.obstacle() if net.training and net.training.halt else ""
    return f"Its input gives an output at a distance of {number(error, 3)} from its target. {cause}".strip()


def _holding(name: str, label: str, edit: Edit, scene: Scene) -> Offer | None:
    try:
        net = build_net(edit(scene))
        pattern = net.memories.names.index(name)
        held = stability_at(net, slice(pattern, pattern + 1)).held[0]
        return Offer(label, f"{_who_is_stable(net, name)} then stable.", edit) if held else None
    except ValueError:  # such as a rule that is not for this model, or a matrix too large for it
        return None


def _who_is_stable(net: Model, name: str) -> str:
    if not is_quick_to_survey(net):
        return f"{name} is"
    stable = net.stability.stable
    if stable.all():
        return "Every memory is"
    if stable.sum() == 1:
        return f"Only {name} is"
    return f"{name} is one of {stable.sum():,} out of {len(stable):,} that are"


def _remedies(scene: Scene, net: Model, place: int, found: Instability) -> Iterator[tuple[str, list[tuple[str, Edit]]]]:
    """Each remedy, with the changes that might bring it about, mildest first."""
    # Where no one memory is to blame, such as when all the weights cancel, the most alike are tried.
    likeness = np.abs(net.memories.overlaps(net.memories.states[scene.stored.index(place)]))
    suspects = [scene.stored[index] for index in found.blamed or np.argsort(-likeness, kind="stable")]
    changes: list[tuple[str, Edit]] = []
    if scene.values.get("coding") == "binary" and scene.weights is None:
        changes.append(("Use bipolar coding", partial(_learning, coding="bipolar")))
    changes += [
        (f"Switch off {scene.shelf[other].name}", partial(_switched_off, other))
        for other in [other for other in suspects if other != place and scene.weights is None][:_SUSPECTS]
    ]
    if scene.weights is not None or scene.stop_after is not None:
        changes.append(("Learn the weights in full", lambda scene: replace(_learning(scene), stop_after=None)))
    for rule in ("pseudo-inverse", "perceptron") if "rule" in scene.values else ():
        if rule != scene.values["rule"] and (rule != "perceptron" or sum(scene.sizes) <= 1024):
            changes.append((f"Use the {rule} rule", partial(_learning, rule=rule)))
    yield from ((label, [(label, changed)]) for label, changed in changes)
    yield "a sharper response", sharpened(scene, net)
    if scene.values.get("interaction", "exponential") != "exponential":
        powers = [net.setting_in_force("power") * factor for factor in (2, 4, 10)]
        raised = partial(model_edits.set_setting, name="power")
        yield "a higher power", [(f"Raise the power to {power:,}", partial(raised, value=power)) for power in powers]
        label = "Use the exponential F"
        yield label, [(label, partial(model_edits.set_setting, name="interaction", value="exponential"))]


def _switched_off(place: int, scene: Scene) -> Scene:
    return shelf_edits.switch(scene, place, False)


def _learning(scene: Scene, **settings: str) -> Scene:
    return model_edits.set_settings(model_edits.set_weights(scene, None), settings)
