"""Which stage suits a net, with its film strip and the conventions in its heading."""

from enum import Enum, auto

import numpy as np

from attractorlab.core.analysis.phase_plane import has_phase_plane
from attractorlab.core.arrays import Array
from attractorlab.core.derivation.working import is_small
from attractorlab.core.engine.log import Log
from attractorlab.core.models.model import Model
from attractorlab.core.problems.problem import Problem
from attractorlab.core.scene.scene import Scene
from attractorlab.core.wording import number

_FILM_LENGTH = 12


class StageKind(Enum):
    SMALL = auto()
    PLANE = auto()
    """Two grey units, with their phase plane."""
    HIDDEN = auto()
    PICTURES = auto()
    TWINS = auto()
    """A net without memories that may be chaotic."""
    MAP = auto()
    BOARD = auto()


def problem_stage(problem: Problem) -> StageKind:
    """The one that it is drawn on."""
    return StageKind[problem.picture.upper()]


def stage_kind(net: Model) -> StageKind:
    """What there is to show of this net."""
    if net.memories.problem:
        return problem_stage(net.memories.problem)
    if has_phase_plane(net):
        return StageKind.PLANE
    if is_small(net):
        return StageKind.SMALL
    if net.dynamics.paths:
        return StageKind.HIDDEN
    wild = net.dynamics.units.can_be_chaotic and len(net.layers) == 1 and not len(net.memories)
    return StageKind.TWINS if wild else StageKind.PICTURES


def film_of(net: Model, log: Log) -> list[tuple[int, Array]]:
    """Some evenly spaced steps of a run, each with its bipolar state."""
    steps = np.unique(np.linspace(0, log.steps, _FILM_LENGTH).round().astype(np.int64))
    return [(step, net.memories.bipolar(log.state(step))) for step in steps.tolist()]


def conventions(scene: Scene) -> str:
    """Those that decide this scene's numbers, in a few words."""
    values, options = scene.values, scene.options
    idle = scene.model_class.idle_settings(values, typed_weights=scene.weights is not None)
    words = {
        "diagonal": {"zero": "zero diagonal", "keep": "diagonal kept"},
        "tie": {"keep": "ties keep", "on": "ties turn on", "off": "ties turn off", "zero": "ties give 0"},
        "scale": {"1/n": "weights ÷ n", "1/P": "weights ÷ P"},
        "energy_form": {"full": "energy doubled"},
    }
    phrases = [said.get(values.get(name, ""), "") for name, said in words.items() if name not in idle]
    if (threshold := values.get("threshold")) is not None:
        phrases.append("own thresholds" if np.ndim(threshold) else f"θ = {number(threshold)}")
    phrases += ["cue held" if options.hold_cue else "", "one pass" if options.one_pass else ""]
    return " · ".join(filter(None, phrases))
