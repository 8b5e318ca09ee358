"""The quantities that a lab can name. A lab can make the engine do nothing else."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.labs import quantities as work
from attractorlab.core.labs.evaluator import SceneEvaluator
from attractorlab.core.labs.lab import Query
from attractorlab.core.patterns.coding import numeric

ROUNDING = 1e-9
"""Values that differ by less than this are equal."""


@dataclass(frozen=True)
class Quantity:
    noun: str
    """What feedback calls it."""
    compute: Callable[[SceneEvaluator, Query], Any]
    """From a scene's evaluator and the query, which the table below calls e and q."""
    takes: str = ""
    """The arguments that may be left out, with spaces between."""
    needs: str = ""
    of_scene: bool = True


_STATE = "memory step unit layer"

QUANTITIES: dict[str, Quantity] = {
    "units": Quantity("the number of units", lambda e, q: sum(e.scene.sizes)),
    "memories": Quantity("the number of memories", lambda e, q: len(e.scene.stored)),
    "pattern": Quantity("the pattern", lambda e, q: work.stored(e, q, 0), "memory"),
    "target": Quantity("the target", lambda e, q: work.stored(e, q, -1), "memory"),
    "cue": Quantity("the cue", lambda e, q: work.picked(e, q, e.start[0], e.net.layers[0].span), "unit layer"),
    "grid": Quantity("the cue", lambda e, q: e.start[0][e.net.layers[0].span].reshape(e.scene.shapes[0])),
    "temperature": Quantity("the temperature", lambda e, q: e.scene.options.temperature_at(0)),
    "order": Quantity("the order", work.order),
    "unknown": Quantity("the number of unknown units in the cue", lambda e, q: np.sum(e.scene.cues[0] == 0)),
    "distance": Quantity(
        "the cue's distance", lambda e, q: work.distance(e, q, e.start[0], e.net.layers[0].span), "memory"
    ),
    "weights": Quantity("W", lambda e, q: e.net.weights),
    "largest-weight": Quantity("the largest weight", lambda e, q: np.abs(e.net.weights).max()),
    "largest-self-weight": Quantity("the largest self-weight", lambda e, q: np.abs(e.net.weights.diagonal()).max()),
    "symmetric": Quantity("W's symmetry", lambda e, q: np.array_equal(e.net.weights, e.net.weights.T)),
    "dot": Quantity(
        "the dot product", lambda e, q: work.dots(e)[e.index_of(q.memory), e.index_of(q.other)], needs="memory other"
    ),
    "dots": Quantity("the matrix of dot products", lambda e, q: work.dots(e)),
    "largest-dot": Quantity("the largest dot product", lambda e, q: np.abs(np.triu(work.dots(e), 1)).max(initial=0)),
    "cross-talk": Quantity("the cross-talk", work.cross_talk, "unit", needs="memory"),
    "stable": Quantity("the number of stable memories", lambda e, q: work.of_memories(e, q, e.net.stability.stable)),
    "unstable": Quantity(
        "the number of unstable memories", lambda e, q: work.of_memories(e, q, ~e.net.stability.stable)
    ),
    "wrong-bits": Quantity(
        "the number of wrong bits", lambda e, q: work.of_memories(e, q, e.net.stability.wrong_bits), "memory"
    ),
    "ties": Quantity("the number of ties", lambda e, q: work.of_memories(e, q, e.net.stability.ties), "memory"),
    "capacity": Quantity("the number of memories that fit", work.capacity),
    "state": Quantity("the state", lambda e, q: work.picked(e, q, work.state_of(e, q)), _STATE),
    "net-input": Quantity("the net input", work.net_input, _STATE),
    "response": Quantity("the response", work.response, _STATE),
    "energy": Quantity("the energy", lambda e, q: work.energy(e, work.state_of(e, q)), "memory step"),
    "energy-change": Quantity("the energy change", work.energy_change, "memory step", needs="unit"),
    "on-chance": Quantity("the chance to turn on", work.on_chance, "memory step", needs="unit"),
    "overlap": Quantity(
        "the cue's overlap", lambda e, q: work.of_overlaps(e, q, e.net.memories.overlaps(e.start[0])), "memory"
    ),
    "mean-overlap": Quantity("the mean overlap", lambda e, q: work.of_overlaps(e, q, e.run.mean_overlaps), "memory"),
    "final": Quantity("the last state", lambda e, q: work.picked(e, q, e.run.log.final), "unit layer"),
    "final-energy": Quantity("the last energy", lambda e, q: work.energy(e, e.run.log.final)),
    "final-distance": Quantity(
        "the last state's distance",
        lambda e, q: work.distance(e, q, e.run.log.final, e.net.memories.compared),
        "memory",
    ),
    "energy-rise": Quantity("the largest rise of the energy", work.energy_rise),
    "changes": Quantity("the number of steps that change the state", lambda e, q: len(e.run.log.changes)),
    "period": Quantity("the period", lambda e, q: e.run.period),
    "ending": Quantity("the run's ending", lambda e, q: e.run.verdict.kind.value),
    "recalled": Quantity("the memory recalled", work.recalled),
    "recall-rate": Quantity("the percentage recalled", work.recall_rate, "memory", needs="noise"),
    "attractors": Quantity("the number of attractors", lambda e, q: work.rows(e, q, e.census).sum(), "kind"),
    "basin": Quantity("the basin", lambda e, q: int(work.weight_of(e, q, e.census)), "memory kind"),
    "smallest-basin": Quantity("the smallest basin", work.smallest_basin, "kind"),
    "share": Quantity(
        "the percentage of starts", lambda e, q: 100 * work.weight_of(e, q, e.census) / e.census.total, "memory kind"
    ),
    "odds": Quantity("the percentage of random runs", lambda e, q: 100 * work.weight_of(e, q, e.odds), "memory kind"),
    "solved": Quantity("the number of runs in 100 that end in a solution", work.solved),
    "tour-length": Quantity("the tour's length", work.tour_length),
    "program-weights": Quantity("the program's W", lambda e, q: e.program.weights),
    "program-states": Quantity("the program's states", lambda e, q: e.program.states),
    "program-energies": Quantity("the program's energies", lambda e, q: e.program.energies),
    "mistake": Quantity("the program's mistake", lambda e, q: e.program.mistake),
    "wrong-step": Quantity("the first wrong step", lambda e, q: e.program.wrong_step),
    "diagnosis": Quantity("the mistake that the Check page names", lambda e, q: e.program.diagnosis),
    "given": Quantity("the value", lambda e, q: numeric(q.value or 0, "value"), needs="value", of_scene=False),
    "experiment": Quantity("the experiment's result", work.experiment, needs="name column options", of_scene=False),
}


def value_of(query: Query, evaluator: SceneEvaluator) -> Array:
    """A number, a vector, a matrix, a word or a truth value."""
    return np.asarray(QUANTITIES[query.of].compute(evaluator.changed(query.changes), query))


def is_numeric(value: Array) -> bool:
    """Whether it holds numbers, and not a word or a truth value."""
    return value.dtype.kind in "iuf"


def agree(first: Array, second: Array, tolerance: float = 0) -> bool:
    """Whether two values have the same shape, and differ nowhere by more than the tolerance."""
    if not (is_numeric(first) and is_numeric(second)):
        return np.array_equal(first, second)
    return first.shape == second.shape and bool((np.abs(first - second) <= tolerance + ROUNDING).all())
