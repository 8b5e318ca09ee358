"""Learning, a step at a time, and the rules side by side."""

from dataclasses import dataclass, replace
from time import perf_counter

import numpy as np

from attractorlab.core.analysis.sampling import recall_noisy
from attractorlab.core.arrays import Floats
from attractorlab.core.dynamics.weights import Weights
from attractorlab.core.learning.outcome import Outcome
from attractorlab.core.learning.registry import RULES
from attractorlab.core.learning.rule import TrainedRule
from attractorlab.core.patterns.draws import Draws
from attractorlab.core.progress import publish, report, slices
from attractorlab.core.scene import model_edits
from attractorlab.core.scene.building import build_net
from attractorlab.core.scene.scene import Scene

LARGEST_PICTURE = 384
_SECONDS_BETWEEN_SNAPSHOTS = 0.1
_MOST_POINTS = 2000


@dataclass(frozen=True)
class WeightPicture:
    values: Floats
    stride: int
    """A large matrix is shown by one row and column in so many."""

    @classmethod
    def of(cls, weights: Weights) -> "WeightPicture":
        stride = -(-max(weights.shape) // LARGEST_PICTURE)
        return cls(weights.block(slice(None, None, stride), slice(None, None, stride)), stride)


@dataclass(frozen=True)
class Progress:
    presented: int
    finished: bool
    by_pattern: bool
    trained: bool
    about: str
    last: str
    """What the last step presented."""
    weights: dict[str, WeightPicture]
    changes: dict[str, WeightPicture]
    curve: Floats
    """(2, points): epochs, or patterns for a one-shot rule, and the error."""
    error_name: str
    outcome: Outcome


class Study:
    """One training on a scene's shelf, from zero. One thread at a time may use it."""

    def __init__(self, scene: Scene) -> None:
        if scene.weights is not None:
            raise ValueError(
                "The weights are typed in, so there is nothing to learn. Choose Learnt weights under Weights."
            )
        self._net = build_net(replace(scene, stop_after=0, saved_learning=None))
        if self._net.training is None:
            raise ValueError(f"The model “{self._net.label}” has nothing to learn: its weights follow at once.")
        self._training = self._net.training
        self._trained = isinstance(self._training.rule, TrainedRule)
        self._one_shot_errors: dict[int, float] = {}
        self._latest: Progress | None = None

    def advance(self, span: str) -> Progress:
        """Go on by "nothing", one "pattern", the rest of an "epoch", or to the "end"."""
        training = self._training
        if span != "end":
            training.advance({"nothing": 0, "pattern": 1, "epoch": training.left_in_epoch}[span])
            return self._snapshot()
        while training.halt is None:
            due = perf_counter() + _SECONDS_BETWEEN_SNAPSHOTS
            training.advance(training.left_in_epoch if self._trained else -(-training.count // 40))
            while self._trained and training.halt is None and perf_counter() < due:
                training.advance(training.count)
            publish(self._snapshot())
        return self._snapshot()

    def _snapshot(self) -> Progress:
        training, before = self._training, self._latest
        if before and before.presented == training.presented and before.finished == (training.halt is not None):
            return before
        net, rule = self._net.rewired(), training.rule
        assert net.outcome is not None
        weights = {name: WeightPicture.of(block) for name, block in net.blocks.items()}
        changes = {
            name: replace(now, values=now.values - (before.weights[name] if before else now).values)
            for name, now in weights.items()
        }
        if isinstance(rule, TrainedRule):
            epochs = np.unique(
                np.linspace(0, len(training.errors) - 1, min(len(training.errors), _MOST_POINTS)).astype(int)
            )
            curve, error_name = np.array([epochs + 1, np.array(training.errors)[epochs]]), rule.error_name
        else:
            self._one_shot_errors[training.presented] = net.stability.wrong_bits.mean() / len(
                net.thresholds[net.memories.compared]
            )
            curve, error_name = (
                np.array(list(self._one_shot_errors.items())[1:]).reshape(-1, 2).T,
                "share of wrong bits",
            )
        count = training.presented - (before.presented if before else 0)
        last = (
            f"pattern {net.memories.names[(training.presented - 1) % training.count]}"
            if count == 1
            else f"{count:,} patterns"
        )
        self._latest = Progress(
            presented=training.presented,
            finished=training.halt is not None,
            by_pattern=rule.by_pattern,
            trained=self._trained,
            about=f"{rule.label} rule. {rule.help}",
            last=last if count else "",
            weights=weights,
            changes=changes,
            curve=curve,
            error_name=error_name,
            outcome=net.outcome,
        )
        return self._latest


@dataclass(frozen=True)
class RuleResult:
    key: str
    label: str
    stable: int | None
    recalled: float | None
    """The share of noisy cues that end at their own memory."""
    remark: str


def compare_rules(scene: Scene, noise: float, cues: int = 400) -> list[RuleResult]:
    """Each rule of the model on the present shelf, with default training settings and the same noisy cues."""
    if "rule" not in scene.values:
        raise ValueError("This model has no choice of rules, so there is nothing to compare.")
    results: list[RuleResult] = []
    build_net(replace(scene, weights=None, stop_after=0))  # an empty shelf is no rule's fault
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
        patterns = np.tile(np.arange(len(net.memories)), max(1, min(cues, 2**22 // net.size) // len(net.memories)))
        schedule = None if scene.first_schedule == "manual" else scene.first_schedule
        draws, back = Draws(scene.seed, 5), 0
        for band in slices(len(patterns), max(1, 2**20 // net.size)):
            back += recall_noisy(
                net, patterns[band], noise, draws, {"schedule": schedule, "seed": scene.seed, "trial": band.start}
            )[1].sum()
        results.append(
            RuleResult(key, rule.label, int(net.stability.stable.sum()), back / len(patterns), str(net.outcome))
        )
        publish(list(results))
    return results
