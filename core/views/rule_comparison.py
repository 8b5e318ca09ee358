"""The learning rules side by side, on one shelf."""

from dataclasses import dataclass, replace

import numpy as np

from attractorlab.core.analysis.sampling import recall_noisy
from attractorlab.core.arrays import Array
from attractorlab.core.edits import model_edits
from attractorlab.core.learning.registry import RULES
from attractorlab.core.models.model import Model
from attractorlab.core.patterns.draws import Draws
from attractorlab.core.progress import publish, report, slices
from attractorlab.core.scene.building import build_net, cold_options
from attractorlab.core.scene.scene import Scene

_NOISY_CUES = 400
USUAL_NOISE = 0.1


@dataclass(frozen=True)
class RuleResult:
    key: str
    label: str
    stable: int | None
    recalled: float | None
    """The share of noisy cues that end at their own memory."""
    remark: str


def recall_share(scene: Scene, net: Model, memories: Array, noise: float) -> float:
    """The share of noisy cues that come back to these memories, under the scene's options but at temperature 0."""
    patterns = np.tile(memories, max(1, min(_NOISY_CUES, 2**22 // net.size) // len(memories)))
    options, draws, back = cold_options(scene), Draws(scene.options.seed, 5), 0
    for band in slices(len(patterns), max(1, 2**20 // net.size)):
        back += int(recall_noisy(net, patterns[band], noise, draws, replace(options, trial=band.start)).sum())
    return back / len(patterns)


def compare_rules(scene: Scene, noise: float) -> list[RuleResult]:
    """Each rule of the model on the present shelf, with default training settings and the same noisy cues."""
    if "rule" not in scene.values:
        raise ValueError("This model has no choice of rules, so there is nothing to compare.")
    results: list[RuleResult] = []
    build_net(replace(scene, typed=None, stop_after=0))  # an empty shelf is no rule's fault
    for key, rule in RULES.items():
        try:
            changed = model_edits.set_setting(model_edits.set_weights(scene, None), "rule", key)
        except ValueError:
            continue
        report(f"Trying the {rule.label} rule")
        try:
            net = build_net(changed)
        except ValueError as error:
            results.append(RuleResult(key, rule.label, None, None, str(error)))
            continue
        recalled = recall_share(changed, net, np.arange(len(net.memories)), noise)
        results.append(RuleResult(key, rule.label, int(net.stability.stable.sum()), recalled, str(net.outcome)))
        publish(list(results))
    return results


def compares_alike(first: Scene, second: Scene) -> bool:
    """Whether one comparison of the rules serves for both scenes."""
    first, second = (
        replace(each, settings={**each.settings, "rule": None}, typed=None, stop_after=None) for each in (first, second)
    )
    return first.has_net_of(second) and cold_options(first) == cold_options(second)
