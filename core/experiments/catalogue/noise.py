"""Recall from cues that are further and further from their memories."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.experiments.experiment import Swept, share
from attractorlab.core.experiments.model_choice import Y_UNITS
from attractorlab.core.experiments.on_models import WARMTH, ModelExperiment
from attractorlab.core.experiments.sweeps import with_each
from attractorlab.core.experiments.trials import OVERLAP, PATTERNS, RECALLED, TrialDraws, Use, cued, shares
from attractorlab.core.patterns import edits
from attractorlab.core.scene.scene import Scene
from attractorlab.core.settings.declaring import declared
from attractorlab.core.settings.kinds import Choice

LEVELS = shares("noise", "Noise", "The shares of the cue's bits to spoil, such as 0, 0.1, 0.2 or 0..1.")
BITS = Choice("bits", "Bits are", "An erased bit is 0, or unknown.", options={"flipped": "Flipped", "erased": "Erased"})


def _nearest(stored: Array, cues: Array) -> Array:
    """(trials, memories): which are nearest each cue on its known units. Trials may share one set of ``stored``."""
    kind = np.result_type(stored, cues, np.float32)
    stored, cues = stored.astype(kind, copy=False), cues.astype(kind)
    if len(stored) == 1:
        gaps = (cues != 0).astype(kind) @ np.square(stored[0]).T - 2 * (cues @ stored[0].T)
    else:
        gaps = -2 * np.einsum("tpn,tn->tp", stored, cues)  # drawn patterns are all ±1
    return np.asarray(gaps <= gaps.min(axis=1, keepdims=True) + 1e-9)


@dataclass(eq=False, kw_only=True)
class Noise(ModelExperiment):
    """Each trial spoils a share of one memory's bits and recalls from there.

    Columns: ``bits``, ``noise``, the shares that are ``recalled`` exactly and that end at the memory ``nearest`` the
    cue, and the final ``overlap``.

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
    usual_patterns = 8

    y_units: Swept = declared(Y_UNITS, None)
    patterns: Swept = declared(PATTERNS, None)
    bits: str = declared(with_each(BITS), "flipped")
    noise: Swept = declared(LEVELS, None)
    temperature: Swept = declared(WARMTH, 0.0)

    def automatic_points(self) -> Sequence[float]:
        return [step / 20 for step in range(11)] if self.bits == "flipped" else [0, 0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 0.95]

    def _spoilt(self, patterns: Array, x: float, trials: range | int) -> Array:
        spoil = edits.flipped if self.bits == "flipped" else edits.erased
        return spoil(patterns, x, TrialDraws(self.seed, self.stored_at(x), Use.CUE, trials))

    def scene(self, x: float, trial: int) -> Scene:
        scene = self.trial_scene(self.stored_at(x), trial)
        return cued(scene, self._spoilt(scene.cues[0], x, trial))

    def batch_size(self, x: float) -> int:
        return max(1, self.nets_batch_size(self.stored_at(x)) // (1 if self.own else 2))

    def measure_many(self, x: float, trials: range) -> Floats:
        nets = self.trial_nets(self.stored_at(x), trials, judged_by=self.stored_at(x))
        cues = self._spoilt(nets.clean_cues, x, trials)
        ends, nearest = nets.recall(cues), _nearest(nets.values[..., : self.size], cues)
        return np.column_stack([ends.recalled, ends.reach_any(nearest), ends.overlaps, ~ends.recalled])
