"""Answers to "why?", with only such remedies and causes as have been tried on this very net."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from attractorlab.core.analysis.cross_talk import Instability
from attractorlab.core.arrays import Array
from attractorlab.core.edits import model_edits
from attractorlab.core.models.model import Model
from attractorlab.core.progress import report
from attractorlab.core.runs.run import Run
from attractorlab.core.runs.stability import emptiness_of
from attractorlab.core.scene.building import build_net, build_run
from attractorlab.core.scene.scene import Edit, Scene
from attractorlab.core.wording import number

MOST_PICTURES = 24


@dataclass(frozen=True)
class Offer:
    label: str
    result: str
    """What came of trying it."""
    edit: Edit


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


def tried(label: str, changed: Scene) -> Run:
    """The run of a scene to which the remedy with this label has been applied."""
    report(f"Trying: {label}")
    return build_run(changed, build_net(changed))


def why_empty(net: Model) -> str:
    """Why the weights of a net that holds nothing came out so."""
    answer, count = f"{emptiness_of(net.dynamics, len(net.memories))}, so the weights hold nothing.", len(net.memories)
    if net.training is None or len(net.layers) > 1:
        return answer
    inputs = net.learnt_inputs().astype(np.float64)
    if count == net.size and np.array_equal(inputs @ inputs.T, net.size * np.eye(count)):
        return f"{answer} These are m = n = {count:,} orthogonal patterns, whose weights between units cancel."
    return f"{answer} {net.training.rule.obstacle()}".strip()


def automatic_beta(scene: Scene, net: Model) -> str:
    """A sentence, after a space, on the β in force where the form leaves it empty."""
    is_automatic = "beta" in scene.values and scene.values["beta"] is None
    return f" β is {number(net.setting_in_force('beta'))}, chosen automatically." if is_automatic else ""


def sharpened(scene: Scene, net: Model) -> list[tuple[str, Edit]]:
    """With a higher and higher gain or β, in a model that has one."""
    name, word = ("beta", "β") if "beta" in scene.values else ("gain", "the gain")
    present = net.setting_in_force(name)
    if not (present and scene.grey and name in scene.values):
        return []
    levels = [level for factor in (2, 4, 10, 100, 10**3, 10**4) if (level := float(f"{present * factor:.2g}")) <= 10**6]
    raised = partial(model_edits.set_setting, name=name)
    return [(f"Raise {word} to {number(level)}", partial(raised, value=level)) for level in levels]
