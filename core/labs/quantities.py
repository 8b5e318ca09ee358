"""How the engine works out each quantity that a lab can name. ``vocabulary`` gives them their names."""

from dataclasses import replace
from functools import lru_cache

import msgspec
import numpy as np

from attractorlab.core.analysis.attractors import KINDS, AttractorTable
from attractorlab.core.arrays import Array
from attractorlab.core.dynamics.identity import Kind
from attractorlab.core.experiments.running import run
from attractorlab.core.experiments.table import Table
from attractorlab.core.labs.bench import Bench
from attractorlab.core.labs.destination import experiment_of
from attractorlab.core.labs.lab import Query
from attractorlab.core.models.salesman import TravellingSalesman
from attractorlab.core.scene.problems import solutions_of_runs
from attractorlab.core.scene.studying import recall_share
from attractorlab.core.wording import listed

_PROBLEM_RUNS = 100


def picked(bench: Bench, query: Query, values: Array, otherwise: slice | None = None) -> Array:
    """One unit's value, one layer's, or else those that the model is judged by."""
    if query.unit is not None:
        if not 1 <= query.unit <= len(values):
            raise ValueError(f"There is no unit {query.unit}: this net's units are 1 to {len(values):,}.")
        return np.asarray(values[query.unit - 1])
    return values[bench.layer(query.layer).span if query.layer else otherwise or bench.net.memories.compared]


def state_of(bench: Bench, query: Query) -> Array:
    """The named memory, the state at the named step, or else the cue."""
    if query.memory is not None:
        memory: Array = bench.net.memories.states[bench.index_of(query.memory)]
        return memory
    return bench.run.log.state(min(query.step, bench.run.steps)) if query.step else bench.start[0]


def stored(bench: Bench, query: Query, layer: int) -> Array:
    """One side of the named memory, or of them all."""
    states = bench.net.memories.states[:, bench.net.layers[layer].span]
    return states if query.memory is None else states[bench.index_of(query.memory)]


def net_input(bench: Bench, query: Query) -> Array:
    return picked(bench, query, bench.net.dynamics.net_input(state_of(bench, query), bench.held))


def response(bench: Bench, query: Query) -> Array:
    return picked(bench, query, bench.net.dynamics.respond(state_of(bench, query), bench.held))


def energy(bench: Bench, state: Array) -> float:
    return float(bench.net.dynamics.energy(state, bench.held))


def energy_change(bench: Bench, query: Query) -> float:
    state, new = state_of(bench, query), response(bench, query)
    return bench.net.dynamics.energy_change(state, bench.held, (query.unit or 0) - 1, new.item())


def energy_rise(bench: Bench, query: Query) -> float:
    log = bench.run.log
    return float(np.diff(log.energies(np.append(0, log.changes))).max(initial=0))


def dots(bench: Bench) -> Array:
    patterns = bench.net.memories.signs[:, bench.net.layers[0].span].astype(np.int64)
    products: Array = patterns @ patterns.T
    return products


def cross_talk(bench: Bench, query: Query) -> Array:
    index = bench.index_of(query.memory)
    others = dots(bench)[index]
    others[index] = 0
    return picked(bench, query, others @ bench.net.memories.signs, bench.net.layers[-1].span)


def distance(bench: Bench, query: Query, state: Array, span: slice) -> int:
    """From the named memory, or else from the nearest. An unknown unit counts as a difference."""
    memories = bench.net.memories
    distances = np.count_nonzero(memories.signs[:, span] != memories.signs_of(state)[span], axis=1)
    return int(distances.min(initial=len(state)) if query.memory is None else distances[bench.index_of(query.memory)])


def of_memories(bench: Bench, query: Query, counts: Array) -> int:
    return int(counts.sum() if query.memory is None else counts[bench.index_of(query.memory)])


def recalled(bench: Bench, query: Query) -> str:
    pattern = bench.run.verdict.pattern
    return "none" if pattern is None else bench.net.memories.names[pattern]


def capacity(bench: Bench, query: Query) -> int:
    shelf = tuple(replace(memory, enabled=True) for memory in bench.scene.shelf)
    for count in range(len(shelf)):
        if not Bench(replace(bench.scene, shelf=shelf[: count + 1])).net.stability.stable.all():
            return count
    return len(shelf)


def recall_rate(bench: Bench, query: Query) -> float:
    """On the cues that Compare rules uses, so that a student who reads its table is not marked down by chance."""
    count = len(bench.net.memories)
    if not count:
        raise ValueError("There are no memories to recall.")
    patterns = np.arange(count) if query.memory is None else np.array([bench.index_of(query.memory)])
    return 100 * recall_share(bench.scene, bench.net, patterns, query.noise or 0)


def on_chance(bench: Bench, query: Query) -> float:
    net, temperature = bench.net, bench.scene.options.temperature_at(0)
    if not temperature:
        raise ValueError("A unit's chance to turn on needs a temperature above 0.")
    lead = net_input(bench, query) - picked(bench, query, net.thresholds)
    return float(50 * (1 + np.tanh(lead / temperature / (2 if net.layers[-1].coding == "binary" else 1))))


def of_overlaps(bench: Bench, query: Query, overlaps: Array) -> float:
    """With the named memory, or else the largest in size."""
    return float(np.abs(overlaps).max(initial=0) if query.memory is None else overlaps[bench.index_of(query.memory)])


def solved(bench: Bench, query: Query) -> int:
    """The count that the window's Try 100 runs gives."""
    return len(solutions_of_runs(bench.scene, bench.net, _PROBLEM_RUNS))


def tour_length(bench: Bench, query: Query) -> float:
    """It is 0 for an invalid tour."""
    if not isinstance(bench.net, TravellingSalesman):
        raise ValueError(f"The model “{bench.net.label}” makes no tour.")
    return bench.net.tour(bench.run.log.final).length or 0.0


def rows(bench: Bench, query: Query, table: AttractorTable) -> Array:
    """A mask of the attractors of the named kind, of the named memory, or of them all."""
    if query.kind is not None and query.kind not in KINDS:
        raise ValueError(f"kind must be {listed((repr(kind.value) for kind in KINDS), 'or')}, not {query.kind!r}.")
    mask: Array = np.ones(len(table), np.bool_) if query.kind is None else table.kinds == KINDS.index(Kind(query.kind))
    if query.memory is not None:
        same = table.first_states(np.arange(len(table))) == state_of(bench, query)
        mask &= same[:, bench.net.memories.compared].all(axis=1) & (table.periods == 1)
    return mask


def weight_of(bench: Bench, query: Query, table: AttractorTable) -> float:
    return float(table.weights[rows(bench, query, table)].sum())


def smallest_basin(bench: Bench, query: Query) -> int:
    sizes = bench.census.weights[rows(bench, query, bench.census)]
    return int(sizes.min()) if len(sizes) else 0


def experiment(bench: Bench, query: Query) -> float:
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
