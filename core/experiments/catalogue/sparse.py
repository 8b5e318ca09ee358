"""The capacity for sparse patterns, under the covariance rule."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import comb
from typing import Any, ClassVar

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.edits.model_edits import set_setting
from attractorlab.core.experiments.experiment import TRIALS, Measure, Swept
from attractorlab.core.experiments.on_patterns import PatternExperiment
from attractorlab.core.experiments.sources import ACTIVITY, drawn
from attractorlab.core.experiments.sweeps import with_each
from attractorlab.core.experiments.trials import (
    MATRIX_UNITS,
    MOST_MODELS_A_BATCH,
    TrialDraws,
    Use,
    cued,
    most_patterns,
    shelved,
)
from attractorlab.core.models.model import Model
from attractorlab.core.patterns.coding import from_bipolar
from attractorlab.core.scene.building import build_net
from attractorlab.core.scene.scene import Scene
from attractorlab.core.settings.catalogue import DIAGONAL
from attractorlab.core.settings.declaring import declared
from attractorlab.core.settings.kinds import Numbers
from attractorlab.core.wording import counted, number

THRESHOLDS = Numbers(
    "threshold",
    "Relative θ",
    "θ as a share of a (1 − a) n, the gap between the net inputs of a pattern's on and off units.",
    automatic="automatic",
    low=-1,
    high=2,
)
THETA = Numbers(
    "theta",
    "θ itself",
    "A unit is on if Σ w x > θ, with W unscaled. Give it in place of the relative θ, as in 0..10.",
    automatic="from the relative θ",
)
_NEAR_A_TIE = 1e-8
"""For each value in the patterns. It is far wider than any net's own allowance for rounding."""


@dataclass(eq=False, kw_only=True)
class Sparse(PatternExperiment):
    """Each trial finds a number of 0/1 patterns that are all stable, and that one more pattern upsets.

    W = Σ (s − a)ᵀ(s − a), and a unit is on if Σ w x > θ. Give ``theta`` itself, or ``threshold`` = θ / (a (1 − a) n).
    Columns: ``activity``, ``threshold``, the mean ``capacity``, and ``theta``.

    References
    ----------
    Tsodyks and Feigel'man (1988), The enhanced storage capacity in neural networks with low activity level,
    Europhysics Letters 6.

    Examples
    --------
    >>> table = sparse(activity=0.1, threshold=0.5, trials=2)
    >>> table["theta"].round(3).tolist()
    [4.5]
    """

    key, label = "sparse", "Sparse patterns"
    summary = "Which threshold suits sparse 0/1 patterns? Each trial finds how many the covariance rule keeps stable."
    across, axis = "threshold", "threshold θ / (a (1 − a) n)"
    family = "activity"
    stand_ins: ClassVar[Mapping[str, str]] = {THETA.name: THRESHOLDS.name}
    measures = (Measure("capacity", "patterns that are all stable"),)
    theories = ((THETA.name, "θ"),)
    failure = "one pattern more than the capacity makes a pattern unstable"
    failed_label = "limit found"
    usual_source, usual_activities = "sparse", (0.05, 0.1, 0.3)
    cues_a_memory = False
    net_settings = ("diagonal",)

    activity: Swept = declared(Numbers(**vars(ACTIVITY)), None)
    units: Swept = declared(MATRIX_UNITS, 100)
    threshold: Swept = declared(THRESHOLDS, None)
    theta: Swept = declared(THETA, None)
    diagonal: str = declared(with_each(replace(DIAGONAL, rare=False)), "zero")
    trials: int = declared(TRIALS, 20)

    @cached_property
    def _activity(self) -> float:
        """The share of units that its patterns have on. Sparse ones have a whole number of them."""
        if self.own:
            return float(np.mean([memory.sides[0] > 0 for memory in self.own.scene.shelf]))
        if self.source == "sparse":
            return int(self.activity * self.size + 0.5) / self.size
        return float(self.values.get(ACTIVITY.name, 0.5))

    @property
    def _gap(self) -> float:
        return self._activity * (1 - self._activity) * self.size

    @cached_property
    def _most(self) -> int:
        """Where the search ends: with more drawn patterns than this, some would have to be the same."""
        on = min(max(1, round(self._activity * self.size)), self.size - 1)
        return len(self.own.names) if self.own else min(most_patterns(self.size), comb(self.size, on))

    def require_sound(self) -> None:
        if not 0 < self._activity < 1:
            raise ValueError(
                f"An activity of {self.values.get(ACTIVITY.name, self._activity)} leaves "
                f"{'all' if self._activity else 'none'} of {self.size:,} units on. "
                "A pattern needs some on and some off."
            )
        if self.own and ("threshold" not in self.own.scene.values or len(self.sizes) > 1):
            raise ValueError("This experiment needs a net of one layer, whose units have a threshold.")

    def points(self) -> tuple[float, ...]:
        return super().points() if self.theta is None else (self.theta / self._gap,)

    def automatic_points(self) -> Sequence[float]:
        return [step / 10 for step in range(10)]

    def trials_at(self, x: float) -> int:
        """The user's own patterns always give the same."""
        return 1 if self.own else self.trials

    def theory(self, x: float) -> Sequence[float]:
        return [x * self._activity * (1 - self._activity) * self.size if self.theta is None else self.theta]

    def why_flat(self, columns: Mapping[str, Sequence[Any]]) -> str:
        if self.runnable and not all(columns["failed"]):
            return f"Where the capacity is {self._most:,}, no limit was found: there are no more patterns to store."
        if any(columns["capacity"]) or self.source != "sparse":
            return ""
        on, a = round(self._activity * self.size), self._activity
        senders = on - (self.diagonal == "zero")
        lead = f"At activity {number(self.activity)} not even one pattern is stable"
        if not senders and min(columns[THETA.name]) >= 0:
            return (
                f"{lead}: it has a single unit on, and with a zero diagonal that unit's net input is 0, which is not "
                "over θ. Keep the diagonal, or use more units."
            )
        lowest, highest = number(-on * a * (1 - a), 3), number(senders * (1 - a) ** 2, 3)
        return f"{lead}: with {counted(on, 'unit')} on, θ must be at least {lowest} and under {highest}."

    def net_fields(self) -> dict[str, Any]:
        settings = {"rule": "covariance", "coding": "binary", "tie": "off", "diagonal": self.diagonal}
        return {"model": "autoassociator", "settings": settings}

    def _patterns(self, count: int, trial: int) -> Array:
        """The first so many of the trial's patterns, which are the same however many follow."""
        if self.own:
            return np.array([memory.sides[0] for memory in self.own.scene.shelf[:count]])
        settings = {**self.values, ACTIVITY.name: self._activity}
        if self.source == "random":  # whose usual draws depend on their number
            settings["source"] = "biased"
        return np.asarray(drawn(settings, count, self.size, TrialDraws(self.seed, 0, Use.PATTERNS, trial))[0])

    def _storing(self, count: int, x: float, trial: int) -> Scene:
        scene = self.own_scene(count) if self.own else shelved([self._patterns(count, trial)], **self.net_fields())
        return set_setting(scene, "threshold", self.theory(x)[0])

    def _all_stable(self, like: Model, patterns: Array) -> bool:
        """Under this experiment's own rule the overlaps tell sooner than a net does, unless a unit is near a tie."""
        if self.source != "net":
            centred, theta = patterns - patterns.mean(), like.thresholds[0]
            nets = (patterns @ centred.T) @ centred
            if self.diagonal == "zero":
                nets -= patterns * np.einsum("pi,pi->i", centred, centred)
            least = ((nets - theta) * (patterns - 0.5)).min()
            if abs(least) > _NEAR_A_TIE * patterns.size:
                return bool(least > 0)
        return bool(like.storing(patterns).stability.stable.all())

    def _capacity(self, like: Model, trial: int) -> int:
        """By doubling the number of patterns until one is unstable, and then halving the gap."""
        held, upset = 0, self._most + 1
        count, patterns = max(1, self.size // 8), np.empty((0, self.size), np.int8)
        while upset - held > 1:
            count = min(count, (held + upset) // 2)
            if count > len(patterns):
                patterns = from_bipolar(self._patterns(count, trial), like.layers[0].coding)
            if self._all_stable(like, patterns[:count]):
                held, count = count, 2 * count
            else:
                upset = count
        return held

    def scene(self, x: float, trial: int) -> Scene:
        scene = self._storing(self._capacity(build_net(self._storing(1, x, 0)), trial) + 1, x, trial)
        return cued(scene, scene.shelf[int(np.argmin(build_net(scene).stability.stable))].sides[0])

    def batch_size(self, x: float) -> int:
        return max(1, min(MOST_MODELS_A_BATCH, 2**18 // self.size**2))

    def measure_many(self, x: float, trials: range) -> Floats:
        like = build_net(self._storing(1, x, 0))
        capacities = np.array([self._capacity(like, trial) for trial in trials])
        return np.column_stack([capacities, capacities < self._most]).astype(np.float64)
