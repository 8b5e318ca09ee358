"""How the engine works out each quantity that a lab can name. ``vocabulary`` gives them their names."""

from dataclasses import replace
from functools import lru_cache

import msgspec
import numpy as np

from attractorlab.core.analysis.attractors import KINDS, AttractorTable
from attractorlab.core.arrays import Array
from attractorlab.core.experiments.running import run
from attractorlab.core.experiments.table import Table
from attractorlab.core.labs.destination import experiment_of
from attractorlab.core.labs.evaluator import SceneEvaluator
from attractorlab.core.labs.lab import Query
from attractorlab.core.runs.identity import Kind
from attractorlab.core.views.problem_runs import solutions_of_runs
from attractorlab.core.views.rule_comparison import recall_share
from attractorlab.core.wording import listed

_PROBLEM_RUNS = 100


def picked(evaluator: SceneEvaluator, query: Query, values: Array, otherwise: slice | None = None) -> Array:
    """One unit's value, one layer's, or else those that the model is judged by."""
    if query.unit is not None:
        if not 1 <= query.unit <= len(values):
            raise ValueError(f"There is no unit {query.unit}: this net's units are 1 to {len(values):,}.")
        return np.asarray(values[query.unit - 1])
    return values[evaluator.layer(query.layer).span if query.layer else otherwise or evaluator.net.memories.compared]


def state_of(evaluator: SceneEvaluator, query: Query) -> Array:
    """The named memory, the state at the named step, or else the cue."""
    if query.memory is not None:
        memory: Array = evaluator.net.memories.states[evaluator.index_of(query.memory)]
        return memory
    return evaluator.run.log.state(min(query.step, evaluator.run.steps)) if query.step else evaluator.start[0]


def stored(evaluator: SceneEvaluator, query: Query, layer: int) -> Array:
    """One side of the named memory, or of them all."""
    states = evaluator.net.memories.states[:, evaluator.net.layers[layer].span]
    return states if query.memory is None else states[evaluator.index_of(query.memory)]


def order(evaluator: SceneEvaluator, query: Query) -> Array:
    if isinstance(order := evaluator.scene.first_schedule, str):
        raise ValueError("This scene has no typed order.")
    return np.array([unit + 1 for unit in order])


def net_input(evaluator: SceneEvaluator, query: Query) -> Array:
    return picked(evaluator, query, evaluator.net.dynamics.net_input(state_of(evaluator, query), evaluator.held))


def response(evaluator: SceneEvaluator, query: Query) -> Array:
    return picked(evaluator, query, evaluator.net.dynamics.respond(state_of(evaluator, query), evaluator.held))


def energy(evaluator: SceneEvaluator, state: Array) -> float:
    return float(evaluator.net.dynamics.energy(state, evaluator.held))


def energy_change(evaluator: SceneEvaluator, query: Query) -> float:
    state, new = state_of(evaluator, query), response(evaluator, query)
    return evaluator.net.dynamics.energy_change(state, evaluator.held, (query.unit or 0) - 1, new.item())


def energy_rise(evaluator: SceneEvaluator, query: Query) -> float:
    log = evaluator.run.log
    return float(np.diff(log.energies(np.append(0, log.changes))).max(initial=0))


def dots(evaluator: SceneEvaluator) -> Array:
    patterns = evaluator.net.memories.signs[:, evaluator.net.layers[0].span].astype(np.int64)
    products: Array = patterns @ patterns.T
    return products


def cross_talk(evaluator: SceneEvaluator, query: Query) -> Array:
    index = evaluator.index_of(query.memory)
    others = dots(evaluator)[index]
    others[index] = 0
    return picked(evaluator, query, others @ evaluator.net.memories.signs, evaluator.net.layers[-1].span)


def distance(evaluator: SceneEvaluator, query: Query, state: Array, span: slice) -> int:
    """From the named memory, or else from the nearest. An unknown unit counts as a difference."""
    memories = evaluator.net.memories
    distances = np.count_nonzero(memories.signs[:, span] != memories.signs_of(state)[span], axis=1)
    if query.memory is None:
        return int(distances.min(initial=len(state)))
    return int(distances[evaluator.index_of(query.memory)])


def of_memories(evaluator: SceneEvaluator, query: Query, counts: Array) -> int:
    return int(counts.sum() if query.memory is None else counts[evaluator.index_of(query.memory)])


def recalled(evaluator: SceneEvaluator, query: Query) -> str:
    pattern = evaluator.run.verdict.pattern
    return "none" if pattern is None else evaluator.net.memories.names[pattern]


def capacity(evaluator: SceneEvaluator, query: Query) -> int:
    shelf = tuple(replace(memory, enabled=True) for memory in evaluator.scene.shelf)
    for count in range(len(shelf)):
        if not SceneEvaluator(replace(evaluator.scene, shelf=shelf[: count + 1])).net.stability.stable.all():
            return count
    return len(shelf)


def recall_rate(evaluator: SceneEvaluator, query: Query) -> float:
    """On the cues that Compare rules uses, so that a student who reads its table is not marked down by chance."""
    count = len(evaluator.net.memories)
    if not count:
        raise ValueError("There are no memories to recall.")
    patterns = np.arange(count) if query.memory is None else np.array([evaluator.index_of(query.memory)])
    return 100 * recall_share(evaluator.scene, evaluator.net, patterns, query.noise or 0)


def on_chance(evaluator: SceneEvaluator, query: Query) -> float:
    net, temperature = evaluator.net, evaluator.scene.options.temperature_at(0)
    if not temperature:
        raise ValueError("A unit's chance to turn on needs a temperature above 0.")
    threshold = float(picked(evaluator, query, net.thresholds))
    return 100 * net.dynamics.units.chance_of_on(float(net_input(evaluator, query)), threshold, temperature)


def of_overlaps(evaluator: SceneEvaluator, query: Query, overlaps: Array) -> float:
    """With the named memory, or else the largest in size."""
    if query.memory is None:
        return float(np.abs(overlaps).max(initial=0))
    return float(overlaps[evaluator.index_of(query.memory)])


def solved(evaluator: SceneEvaluator, query: Query) -> int:
    """The count that the window's Try 100 runs gives."""
    return len(solutions_of_runs(evaluator.scene, evaluator.net, _PROBLEM_RUNS))


def tour_length(evaluator: SceneEvaluator, query: Query) -> float:
    """It is 0 for an invalid tour."""
    problem = evaluator.scene.problem
    if problem is None or not problem.cost_name:
        raise ValueError(f"The model “{evaluator.net.label}” makes no tour.")
    return problem.cost(evaluator.run.log.final) or 0.0


def rows(evaluator: SceneEvaluator, query: Query, table: AttractorTable) -> Array:
    """A mask of the attractors of the named kind, of the named memory, or of them all."""
    if query.kind is not None and query.kind not in KINDS:
        raise ValueError(f"kind must be {listed((repr(kind.value) for kind in KINDS), 'or')}, not {query.kind!r}.")
    mask: Array = np.ones(len(table), np.bool_) if query.kind is None else table.kinds == KINDS.index(Kind(query.kind))
    if query.memory is not None:
        same = table.first_states(np.arange(len(table))) == state_of(evaluator, query)
        mask &= same[:, evaluator.net.memories.compared].all(axis=1) & (table.periods == 1)
    return mask


def weight_of(evaluator: SceneEvaluator, query: Query, table: AttractorTable) -> float:
    return float(table.weights[rows(evaluator, query, table)].sum())


def smallest_basin(evaluator: SceneEvaluator, query: Query) -> int:
    sizes = evaluator.census.weights[rows(evaluator, query, evaluator.census)]
    return int(sizes.min()) if len(sizes) else 0


def experiment(evaluator: SceneEvaluator, query: Query) -> float:
    table = _experiment_table(query.name, msgspec.json.encode(query.options, order="sorted"))
    if query.column is None or query.column not in table.columns:
        raise ValueError(f"The experiment has no column {query.column!r}, only {listed(table.header, most=99)}.")
    if len(table) != 1:
        raise ValueError(f"The options must pick one point of one curve, and these give {len(table):,}.")
    return float(table[query.column][0])


@lru_cache(maxsize=64)
def _experiment_table(name: str, options: bytes) -> Table:
    """It is the same for every student, so grading runs it once."""
    return run(experiment_of(name, msgspec.json.decode(options)))
