"""What a program with one known mistake prints for a scene. It is worked out from data: a lab holds no code."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.checking.circuit import Circuit, Firing, Wiring
from attractorlab.core.checking.results import check_results
from attractorlab.core.checking.runs import NO_MISTAKE, RECALL_MISTAKES, RecallMistake, groups_of, steps
from attractorlab.core.checking.weight_mistakes import WEIGHT_MISTAKES
from attractorlab.core.checking.weights import with_diagonal
from attractorlab.core.models.model import Model
from attractorlab.core.scene.scene import Scene
from attractorlab.core.wording import listed

_ENERGY_FACTORS = {"energy-sign": -1.0, "energy-factor": 0.5}
_FOR_OTHER_NETS = {"minus-for-zero", "no-threshold"}
_MISTAKES = [key for key in (*WEIGHT_MISTAKES, *RECALL_MISTAKES, *_ENERGY_FACTORS) if key not in _FOR_OTHER_NETS]
_MOST_STEPS = 200
_MOST_UNITS = 100
_PLAIN = {"coding": "bipolar", "rule": "hebb", "scale": "1", "threshold": None, "energy_form": "half"}


def require_known_mistakes(keys: Iterable[str]) -> None:
    """Those that a lab may draw from."""
    if unknown := [key for key in keys if key not in _MISTAKES]:
        raise ValueError(f"There is no mistake called {unknown[0]!r:.40}, only {listed(_MISTAKES, most=99)}.")


class FaultyProgram:
    """Apart from its mistake, it follows the scene's diagonal, tie rule and schedule."""

    def __init__(self, scene: Scene, net: Model, cue: Array, mistake: str) -> None:
        if not mistake:
            raise ValueError('This scene has no faulty program. Add one, as in draw = { mistake = ["overwritten"] }.')
        plain = scene.model == "hopfield" and all(scene.values[name] == value for name, value in _PLAIN.items())
        if not plain or scene.typed or scene.first_schedule not in ("sync", "sequential") or net.size > _MOST_UNITS:
            raise ValueError(
                f"A faulty program is a ±1 Hopfield net of up to {_MOST_UNITS} units, with Hebb's rule, scale 1, θ = 0 "
                'and the half energy. Its schedule is "sync" or "sequential".'
            )
        self._scene, self._patterns, self._cue, self.mistake = scene, net.memories.states, cue, mistake
        self.weights: Floats = net.weights
        if known := WEIGHT_MISTAKES.get(mistake):
            patterns = self._patterns.astype(np.float64)
            self.weights = with_diagonal(known.weights(patterns, patterns), scene.values["diagonal"])
        firing = Firing(tie=scene.values["tie"], hold_cue=scene.options.hold_cue)
        self._circuit = Circuit(Wiring(self.weights, pairs=False), firing, cue)

    def _run(self, mistake: RecallMistake) -> Array:
        groups = groups_of(self._scene.first_schedule, self._circuit.wiring)
        count = min(self._scene.options.max_steps or 2 * len(groups), _MOST_STEPS)
        return np.array(list(islice(steps(self._circuit, groups, mistake), count)), np.int8)

    @cached_property
    def states(self) -> Array:
        """A row for each step, without the cue."""
        return self._run(RECALL_MISTAKES.get(self.mistake, NO_MISTAKE))

    @property
    def energies(self) -> Floats:
        """One for each of those rows."""
        return _ENERGY_FACTORS.get(self.mistake, 1) * self._circuit.energies(self.states) + 0.0

    @property
    def wrong_step(self) -> int:
        """The first at which the states depart from the right run on the same weights, or 0."""
        differs = (self.states != self._run(NO_MISTAKE)[: len(self.states)]).any(axis=1)
        return int(differs.argmax()) + 1 if differs.any() else 0

    @cached_property
    def diagnosis(self) -> str:
        """The mistake that the checker names from the printout alone, if it finds just one, or else "none"."""
        found = check_results(
            self._patterns, weights=self.weights, cue=self._cue, states=self.states, energies=self.energies
        ).faults
        return found[0].mistake if len(found) == 1 and found[0].mistake else "none"
