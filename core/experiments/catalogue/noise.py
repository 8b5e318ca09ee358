"""Recall from cues that are further and further from their memories."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.edits import exchange
from attractorlab.core.edits.run_edits import with_options
from attractorlab.core.experiments.batches import TrialEnds
from attractorlab.core.experiments.experiment import share, with_each
from attractorlab.core.experiments.on_models import Y_UNITS, ModelExperiment
from attractorlab.core.experiments.trials import OVERLAP, PATTERNS, RECALLED, TrialDraws, Use, cued, shares
from attractorlab.core.models.model import Model
from attractorlab.core.patterns import edits
from attractorlab.core.patterns.coding import as_rows
from attractorlab.core.patterns.pattern_set import PatternSet
from attractorlab.core.scene.building import build_net
from attractorlab.core.scene.scene import Scene
from attractorlab.core.settings.declaring import declared
from attractorlab.core.settings.kinds import Choice

LEVELS = shares("noise", "Noise", "The shares of the cue's bits to spoil, such as 0, 0.1, 0.2.")
BITS = Choice("bits", "Bits are", "An erased bit is 0, or unknown.", options={"flipped": "Flipped", "erased": "Erased"})


@dataclass(eq=False, kw_only=True)
class Noise(ModelExperiment):
    """Each trial spoils a share of one memory's bits and recalls from there.

    The patterns are fresh and random, or else your own ``memories``, which take turns. Columns: ``bits``, ``noise``,
    the shares that are ``recalled`` exactly and that end at the memory ``nearest`` the cue, and the final ``overlap``.

    Parameters
    ----------
    memories : array_like of shape (P, n), optional
        Your own patterns, in place of random ones.

    References
    ----------
    Hertz, Krogh and Palmer (1991), Introduction to the Theory of Neural Computation, chapter 2.

    Examples
    --------
    >>> noise(patterns=2, noise=[0.1, 0.9], trials=5)["recalled"].tolist()
    [1.0, 0.0]
    """

    key, label = "noise", "Noise"
    summary = "How much of a cue can be wrong or missing? Each trial spoils a memory's bits, and recalls from there."
    across, axis = "noise", "share of the cue's bits spoilt"
    family = "bits"
    measures = (RECALLED, share("nearest", "ends at the nearest memory"), OVERLAP)
    together = (("share of trials", ("recalled", "nearest")),)
    failure = "the run does not settle exactly on the memory that the cue was made from"
    replaced_by_memories = ("units", "y_units", "patterns")

    y_units: int | None = declared(Y_UNITS, None)
    patterns: int = declared(PATTERNS, 8)
    bits: str = declared(with_each(BITS), "flipped")
    noise: float | Sequence[float] | None = declared(LEVELS, None)
    memories: PatternSet | ArrayLike | None = None

    def automatic_points(self) -> Sequence[float]:
        return [step / 20 for step in range(11)] if self.bits == "flipped" else [0, 0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 0.95]

    @cached_property
    def _own_scene(self) -> Scene:
        patterns = self.memories
        if not isinstance(patterns, PatternSet):
            rows = as_rows([] if patterns is None else patterns, "memories")
            patterns = PatternSet(rows.astype(np.float64), (1, rows.shape[1]), ())
        scene = exchange.replaced(replace(Scene.blank((1, 2)), **self.scene_fields()), patterns)
        return replace(scene, **self.scene_fields())  # bipolar again, for 0/1 coding has no erased bit

    @cached_property
    def _own_net(self) -> Model:
        return build_net(self._own_scene)

    def fingerprint(self) -> str:
        if self.memories is None:
            return ""
        scene, code = self._own_scene, 0
        for memory in scene.shelf:
            code = zlib.crc32(np.concatenate(memory.sides[: scene.layer_count]).astype("<f4").tobytes(), code)
        return f"{code:08x}"

    def _cued_pattern(self, trial: int) -> int:
        return 0 if self.memories is None else trial % len(self._own_scene.shelf)

    def scene(self, x: float, trial: int) -> Scene:
        scene = self.random_scene(self.patterns, trial) if self.memories is None else self._own_scene
        count, spoil = len(scene.shelf), edits.flipped if self.bits == "flipped" else edits.erased
        cue = spoil(scene.shelf[self._cued_pattern(trial)].sides[0], x, TrialDraws(self.seed, count, Use.CUE, trial))
        return cued(with_options(scene, seed=self.run_seed(count, trial)), cue)

    def measure(self, x: float, trial: int) -> Sequence[ArrayLike]:
        scene, pattern = self.scene(x, trial), self._cued_pattern(trial)
        net = build_net(scene) if self.memories is None else self._own_net
        ends, cue = TrialEnds.of(scene, net), scene.cues[0]
        distances = np.square((net.memories.vectors[:, net.layers[0].span] - cue) * (cue != 0)).sum(axis=1)
        recalled, nearest = ends.reach(pattern), ends.reach(np.flatnonzero(distances == distances.min()))
        return recalled, nearest, ends.overlaps(pattern), ~recalled
