"""What the state at which a run ends is, and why it is not the memory that was wanted."""

from dataclasses import replace
from functools import partial

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.edits import model_edits
from attractorlab.core.progress import publish
from attractorlab.core.runs.identity import Kind, identify, majority_vote
from attractorlab.core.runs.run import Run
from attractorlab.core.runs.stability import emptiness_of
from attractorlab.core.views.diagnosis import (
    MOST_PICTURES,
    Diagnosis,
    Offer,
    automatic_beta,
    sharpened,
    tried,
    why_empty,
)
from attractorlab.core.views.solution import Solution
from attractorlab.core.views.unrest_diagnosis import diagnose_unrest
from attractorlab.core.wording import counted, listed, number

_ONE_MEMORYS_SHARE = 0.95
_TRAINING_NOISES = 0.2, 0.4


def diagnose_run(solution: Solution) -> Diagnosis:
    """Say where the run ends, or why it does not, and offer the changes that make a difference."""
    diagnosis = _diagnose_end(solution)
    if solution.scene.values.get("training_noise") != 0 or solution.run.verdict.pattern == solution.nearest_to_cue:
        return diagnosis
    publish(diagnosis)
    if not (offer := _training_with_noise(solution)):
        return diagnosis
    cause = "The net was trained on clean memories alone, so it never learnt to mend a cue."
    return replace(diagnosis, answer=f"{diagnosis.answer} {cause}", offers=(*diagnosis.offers, offer))


def _training_with_noise(solution: Solution) -> Offer | None:
    """If the same cue then leads to the memory that is nearest to it."""
    for share in _TRAINING_NOISES:
        label = f"Train with up to {share:.0%} noise"
        edit = partial(model_edits.set_setting, name="training_noise", value=share)
        verdict = tried(label, edit(solution.scene)).verdict
        if verdict.pattern == solution.nearest_to_cue:
            return Offer(label, f"The verdict is then “{verdict.headline}”.", edit)
    return None


def _diagnose_end(solution: Solution) -> Diagnosis:
    scene, run, memories = solution.scene, solution.run, solution.net.memories
    identity = run.verdict.identity
    if run.verdict.kind is Kind.WARM:
        answer = "Above temperature 0 any unit may flip at any time, so no state is final."
        return Diagnosis(scene, "Why does this not settle?", answer)
    if memories.problem:
        return Diagnosis(scene, "Where does the run end?", f"It is {identify(run.log.final, memories).text}.")
    if identity is None:
        return diagnose_unrest(solution)
    if identity.kind is Kind.FADED or _blend(run):
        return _diagnose_softness(solution)
    parts = list(zip(identity.patterns, identity.signs, strict=True))
    question, marked = "What is this spurious state?", None
    if identity.kind is Kind.STORED:
        question, answer = "Where does the run end?", f"It is {identity.text}."
        if scene.grey and not memories.grey:
            answer = f"It has the signs of {identity.text}."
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
    elif memories.sparse and not run.log.final.any():
        answer, parts = _why_all_off(run), []
    elif not (memories.grey or memories.output_only) and (voters := majority_vote(run.log.final, memories)):
        names = listed(memories.names[index] + (" (inverted)" if sign < 0 else "") for index, sign in voters)
        whole = "all " if len(voters) == len(memories) else ""
        answer, parts = f"It is the majority vote of {whole}{len(voters):,} memories: {names}.", voters
    elif len(wrong := _off_the_vote(run)):
        answer = (
            f"It is {counted(len(wrong), 'bit')} from the majority vote of all {len(memories):,} memories, "
            f"and {identity.remoteness}. The marks show where it leaves the vote."
        )
        parts, marked = [(index, 1) for index in range(len(memories))], wrong
    elif memories.exact:
        question, answer = "Which target is this?", f"It is {identity.text}, which is the nearest."
    else:
        answer = f"It matches no memory, no inverse and no majority vote that was tried. It is {identity.remoteness}."
        if not memories.grey:
            marked = np.flatnonzero(memories.signs_of(run.log.final) != parts[0][1] * memories.signs[parts[0][0]])
            answer += " The marks show where the two differ."
    if (weights := solution.net.dynamics.memory_weights(run.log.final)) is not None and not weights.any():
        answer += " F is 0 for its overlap with every memory, so none has any share in the energy."
    if emptiness_of(solution.net.dynamics, len(memories)):
        answer += f" {why_empty(solution.net)}"
    return Diagnosis(scene, question, answer, _beside_the_end(run, parts), marked)


def _why_all_off(run: Run) -> str:
    log, answer = run.log, "Every unit is off, and so no unit gets any input from another."
    if not len(log.changes):
        return answer
    step = int(log.changes[-1])
    before = log.state(step - 1)
    unit = int(np.where(before > 0, log.dynamics.net_input(before, log.held), -np.inf).argmax())
    reason = log.dynamics.units.explain(log.dynamics.unit_update(before, log.held, unit))
    return f"{answer} Of the last active units, unit {run.memories.unit_label(unit)} had the most input: {reason}"


def _off_the_vote(run: Run) -> Array:
    """The units that differ from the vote of all the memories, if the end is nearer to that than to any one."""
    memories = run.memories
    shown, vote = memories.signs_of(run.log.final), np.sign(memories.signs.sum(axis=0, dtype=np.int64))
    wrong = np.flatnonzero(vote != shown)
    nearest = min(np.count_nonzero(sign * memories.signs != shown, axis=1).min() for sign in (1, -1))
    return wrong if len(wrong) < nearest and not (memories.grey or memories.output_only) else wrong[:0]


def _beside_the_end(run: Run, parts: list[tuple[int, int]]) -> tuple[tuple[str, Array], ...]:
    """Pictures of the last state, and of these memories with their signs."""
    memories = run.memories
    pictures = [
        (memories.names[index] + (" inverted" if sign < 0 else ""), sign * memories.bipolar(memories.states[index]))
        for index, sign in parts[:MOST_PICTURES]
    ]
    return ("the end", memories.bipolar(run.log.final)), *pictures


def _blend(run: Run) -> list[tuple[int, float]]:
    """If the run ends in a weighted mean of different memories: those memories with their weights, largest first."""
    shares = run.log.dynamics.memory_shares(run.log.final)
    if shares is None or shares[run.memories.equal_to(int(shares.argmax()))].sum() > _ONE_MEMORYS_SHARE:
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
        weights = listed((f"{number(share, 2)} on “{names[index]}”" for index, share in blend), most=6)
        question, remedy = "Why does the run end between the memories?", " A higher β parts them."
        answer = f"It is a blend of {counted(len(blend), 'memory', 'memories')}, with the weights {weights}."
        answer += automatic_beta(scene, solution.net)
    else:
        question, remedy = "Why does the state fade?", " The gain is too low for these weights."
        answer = "Each update gives back less than it got, until every unit is in the middle of its range."
    offers: tuple[Offer, ...] = ()
    for label, sharper in sharpened(scene, solution.net):
        sharp = tried(label, sharper(scene))
        if not sharp.verdict.identity or sharp.verdict.kind is Kind.FADED or _blend(sharp):
            continue
        recalls = sharp.verdict.pattern is not None
        if recalls or not offers:  # the mildest change that recalls, or else the mildest that helps at all
            offers = (Offer(label, f"The verdict is then “{sharp.verdict.headline}”.", sharper),)
        if recalls:
            break
    pictures = _beside_the_end(run, [(index, 1) for index, _ in blend])
    return Diagnosis(scene, question, answer + remedy if offers else answer, pictures, None, offers)
