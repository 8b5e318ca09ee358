"""Which stage suits a net, and what stands beside the grid there."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from attractorlab.core.analysis.phase_plane import has_phase_plane
from attractorlab.core.arrays import Array, Floats, largest
from attractorlab.core.derivation.working import is_small
from attractorlab.core.engine.log import Log
from attractorlab.core.models.model import Model
from attractorlab.core.problems.problem import Problem
from attractorlab.core.scene.scene import Scene
from attractorlab.core.wording import counted, number

_MOST_CARRIERS = 3
_MOST_HIDDEN_DRAWN = 128
_MOST_LINKS_DRAWN = 150
_LARGEST_LINKED_BLOCK = 2**16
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


@dataclass(frozen=True)
class Reference:
    """A state to hold the present one against."""

    title: str
    values: Array
    """Bipolar. It is never a view of the memories, which it would keep alive."""
    caption: str
    marked: Array | None = None
    """A mask of the units in which it differs from the present state."""


def references(
    net: Model, cue: Array, state: Array, overlaps: Floats, nearest_input: int | None
) -> tuple[Reference, ...]:
    """The bipolar ``cue``, and the nearest memory or, in a dense memory, the few that carry the weight.

    ``nearest_input`` is given at the cue, where a second layer that is still blank cannot be judged.
    """
    memories, unknown = net.memories, int(np.count_nonzero(cue[net.layers[0].span] == 0))
    shown = [Reference("Cue", cue, "" if net.dynamics.units.grey or not unknown else f"{unknown:,} unknown")]
    if (weights := net.dynamics.memory_weights(state)) is not None:
        heaviest = [index for index in largest(weights, _MOST_CARRIERS) if weights[index] >= 0.001]
        for index in heaviest or [int(weights.argmax())]:
            caption = f"{number(round(100 * weights[index], 1))}% of the weight"
            shown.append(Reference(memories.names[index], memories.bipolar(memories.states[index].copy()), caption))
    elif len(memories):
        index, compared = int(overlaps.argmax()), memories.compared
        if nearest_input is not None and len(net.layers) == 2 and not cue[net.layers[1].span].any():
            index, compared = nearest_input, net.layers[0].span
        title, nearest = f"Nearest: {memories.names[index]}", memories.bipolar(memories.states[index].copy())
        if memories.grey:
            shown.append(Reference(title, nearest, f"overlap {number(round(overlaps[index], 2))}"))
        else:
            marked = np.zeros(net.size, np.bool_)
            marked[compared] = (memories.signs_of(state) != nearest)[compared]
            count, noun = int(np.count_nonzero(marked)), "sign" if net.dynamics.units.grey else "bit"
            caption = (
                f"{counted(count, noun)} {'differs' if count == 1 else 'differ'}" if count else f"no {noun} differs"
            )
            shown.append(Reference(title, nearest, caption, marked))
    return tuple(shown)


@dataclass(frozen=True)
class ForwardPass:
    """The present state on its way through a net with hidden layers."""

    layers: tuple[int, int]
    """Which of the net's layers are its input and its output."""
    activities: list[Array]
    """Bipolar: the input, each hidden layer, and the output."""
    captions: list[str]
    links: list[list[tuple[int, int, float]]]
    """The strongest from each level to the next: from, to, and activity × weight as a share of the largest."""


def forward_pass(net: Model, log: Log, step: int) -> ForwardPass:
    """The pass that the next step makes."""
    state, upcoming = log.state(step), log.updated(step + 1)
    paths = net.dynamics.paths
    path = next(
        (each for each in paths if len(upcoming) and each.target.start <= upcoming[0] < each.target.stop), paths[0]
    )
    output = net.memories.bipolar(net.dynamics.respond(state, log.held))[path.target]
    hidden = path.hidden(net.memories.bipolar(state)[path.source])
    activities = [net.memories.bipolar(state)[path.source], *(each[:_MOST_HIDDEN_DRAWN] for each in hidden), output]
    links = [
        _strongest(here[:, None] * weights[: len(here), : len(there)])
        if len(here) * len(there) <= _LARGEST_LINKED_BLOCK
        else []
        for here, there, (weights, _) in zip(activities, activities[1:], path.stack, strict=False)
    ]
    source, target = (int(span.start > 0) for span in (path.source, path.target))
    captions = [
        (f"{_MOST_HIDDEN_DRAWN} of " if len(each) > _MOST_HIDDEN_DRAWN else "") + f"{len(each):,} hidden"
        for each in hidden
    ]
    ends = f"input {net.layers[source].name}", f"next {net.layers[target].name or 'state'}"
    return ForwardPass((source, target), activities, [ends[0].strip(), *captions, ends[1]], links)


def _strongest(signals: Floats) -> list[tuple[int, int, float]]:
    sizes = np.abs(signals).ravel()
    kept = np.argsort(sizes)[-_MOST_LINKS_DRAWN:]
    shares = signals.ravel()[kept] / (sizes.max() or 1)
    starts, ends = np.divmod(kept, signals.shape[1])
    return list(zip(starts.tolist(), ends.tolist(), shares.tolist(), strict=True))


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
