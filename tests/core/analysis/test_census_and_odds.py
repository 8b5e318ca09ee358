from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from attractorlab.core import (
    BAM,
    Autoassociator,
    Heteroassociator,
    HiddenLayerMemory,
    Hopfield,
    SigmoidAutoassociator,
    census,
    outcome_odds,
    sample_attractors,
)
from attractorlab.core.analysis.attractors import KINDS
from attractorlab.core.analysis.graph import transition_graph
from attractorlab.core.analysis.sampling import recall_by_distance
from attractorlab.core.engine.state_space import TooManyStates
from attractorlab.core.models.run_options import RunOptions
from attractorlab.core.runs.identity import Kind
from support import random_signs, shared_file
from support.cases import cases, fixed_schedules


def key(states):
    return tuple(sorted(map(tuple, np.asarray(states).tolist())))


@settings(max_examples=200)
@given(cases(largest=5), st.data())
def test_census_equals_brute_force(case, data):
    schedule = data.draw(fixed_schedules(len(case.cue)))
    blocks, basins, transients = case.blocks(schedule), Counter(), Counter()
    for start in case.oracle.all_states(case.cue, [unit for block in blocks for unit in block]):
        states, cycle = case.oracle.run(start, blocks)
        ends = [*states[:: len(blocks)], states[-1]]
        name = key(cycle), ends[-1] if len(cycle) > 1 and ends[-2] == ends[-3] else None
        basins[name] += 1
        transients[name] = max(
            transients[name], min(ends.index(end) for end in ends if ends.count(end) > 1 or end == ends[-1])
        )
    table = census(case.net, schedule, cue=case.cue, **case.options).attractors
    found = [(key(a.cycle), a.period, a.basin_size, a.longest_transient) for a in table]
    assert sorted(found) == sorted((name[0], len(name[0]), basins[name], transients[name]) for name in basins)
    assert [a.basin_size for a in table] == sorted(basins.values(), reverse=True)
    np.testing.assert_allclose(
        table.energies, [min(map(case.oracle.energy, a.cycle.tolist())) for a in table], atol=1e-9
    )


@settings(max_examples=120)
@given(cases(largest=4))
def test_odds_equal_the_limit_of_the_markov_chain(case):
    free = case.blocks("sync")[0]
    states = [tuple(case.cue)]
    for state in states:
        states += {case.oracle.update(state, [unit]) for unit in free} - set(states)
    chain = np.eye(len(states))
    for row, state in enumerate(states):
        for unit in free:
            chain[row, states.index(case.oracle.update(state, [unit]))] += 1
    limit = np.linalg.matrix_power(chain / (len(free) + 1), 2**16)[0]
    odds = outcome_odds(case.net, case.cue, **case.options)
    assert {state for attractor, _ in odds for state in key(attractor.cycle)} == {
        states[row] for row in np.flatnonzero(limit > 1e-12)
    }
    for attractor, probability in odds:
        assert probability == pytest.approx(sum(limit[states.index(state)] for state in key(attractor.cycle)), abs=1e-8)


def test_example_5_is_a_fair_coin():
    odds = outcome_odds(Autoassociator([[1, 1, 1, -1]]), [-1, -1, 1, -1])
    assert {attractor.name: round(share, 12) for attractor, share in odds} == {
        "stored pattern 1": 0.5,
        "inverse of pattern 1": 0.5,
    }


def test_odds_of_a_large_asymmetric_chain_agree_with_sampling():
    net, cue = Hopfield.from_weights(np.random.default_rng(16).normal(size=(13, 13)) * (1 - np.eye(13))), [1] * 13
    odds = outcome_odds(net, cue)
    assert len(odds) > 1
    finals = net.recall_many([cue] * 4000, max_steps=10**7).final
    for attractor, probability in odds:
        assert (finals == attractor.cycle[0]).all(axis=1).mean() == pytest.approx(probability, abs=0.03)


def test_a_bam_cue_on_x_has_the_odds_that_its_runs_have():
    net, cue = BAM(random_signs(0, 4, 7), random_signs(1, 4, 5), tie="on"), random_signs(5, 7)
    finals = net.recall_many([cue] * 3000, schedule="random").final
    for attractor, probability in outcome_odds(net, cue):
        assert (finals == attractor.cycle[0]).all(axis=1).mean() == pytest.approx(probability, abs=0.04)


def test_the_oscillating_net_has_430_cycling_starts():
    arrays = np.load(shared_file("oscillating_9neu_5pat.npz"))
    for net in (Hopfield.from_weights(arrays["arr_0"], tie="on"), Hopfield(arrays["arr_1"].T, tie="on")):
        assert sum(a.basin_size for a in census(net, schedule="sync").attractors if a.period > 1) == 430


@pytest.mark.parametrize(
    "net", [BAM(random_signs(0, 3, 5), random_signs(1, 3, 4)), HiddenLayerMemory(random_signs(2, 4, 9))], ids=repr
)
def test_census_agrees_with_recall_from_every_state(net):
    table = census(net)
    starts = table.space.decode(np.arange(512))
    ends = Counter(key(net.run_from(start, None, RunOptions()).cycle) for start in starts)
    assert {key(a.cycle): a.basin_size for a in table} == ends


def test_a_heteroassociators_census_sorts_inputs_by_output():
    net = Heteroassociator([[1, 0, 0, 0], [1, 1, 0, 0], [0, 0, 0, 1], [0, 0, 1, 1]], [[1, 0], [1, 0], [0, 1], [0, 1]])
    assert {key(a.cycle)[0]: a.basin_size for a in census(net)} == {(1, 1): 9, (1, 0): 3, (0, 1): 3, (0, 0): 1}


def test_many_attractors_are_sorted_and_filtered_by_kind():
    patterns = random_signs(4, 4, 13)
    table = census(Hopfield.from_weights(np.zeros((13, 13)), patterns=patterns))
    assert len(table) == 2**13
    assert all(KINDS[table.kinds[row]] is table[row].kind for row in range(0, 2**13, 7))
    assert {key(table[row].cycle)[0] for row in table.arranged("energies", False, Kind.STORED)} == set(key(patterns))
    assert len(table.arranged("weights", True, Kind.MIXTURE)) > 8


def test_clamps_need_values():
    net = Hopfield([[1, 1, -1]])
    assert [a.cycle.tolist() for a in census(net, "sequential", clamped={0: 1, 1: 1})] == [[[1, 1, -1]]]
    with pytest.raises(ValueError, match="cue="):
        census(net, clamped=[0])


@pytest.mark.parametrize(
    ("size", "tie", "work"),
    [(27, "keep", census), (17, "zero", census), (17, "on", outcome_odds), (11, "zero", outcome_odds)],
)
def test_past_the_limits_sampling_is_offered(size, tie, work):
    with pytest.raises(TooManyStates, match="sampled"):
        work(Hopfield([[1] * size], tie=tie), "sync" if work is census else [1] * size)


def test_what_cannot_be_counted_says_why():
    with pytest.raises(ValueError, match="outcome_odds"):
        census(Hopfield([[1, 1]]), "random")
    with pytest.raises(ValueError, match="grey levels"):
        census(SigmoidAutoassociator([[1, 1]]))


def test_sampled_shares_bracket_the_exact_ones():
    net = Hopfield(random_signs(7, 3, 10), tie="on")
    exact = {key(a.cycle): a.share for a in census(net)}
    sampled = sample_attractors(net, 5000, schedule="sync")
    inside = [a.interval[0] <= exact[key(a.cycle)] <= a.interval[1] for a in sampled]
    assert len({key(a.cycle) for a in sampled}) == len(sampled)
    assert np.mean(inside) > 0.85


def test_recall_falls_with_distance():
    curves = recall_by_distance(Hopfield(random_signs(0, 3, 100)), 40, RunOptions())
    assert (curves.distances[0], curves.distances[-1]) == (0, 50)
    assert (curves.shares[:, :4] == 1).all()
    assert (curves.shares[:, -1] < 0.4).all()


@pytest.mark.parametrize("size", [8, 13])
def test_the_graph_holds_every_state_and_traces_a_run(size):
    net = Hopfield(random_signs(1, 2, size), tie="on")
    table = census(net, "sequential")
    graph, run = transition_graph(table), net.recall(random_signs(2, size), schedule="sequential")
    assert (graph.merged, graph.sizes.sum()) == (size > 10, 2**size)
    assert len(np.unique(graph.rings, axis=0)) == len(graph.codes)
    np.testing.assert_array_equal(graph.depths[graph.parents], np.maximum(graph.depths - 1, 0))
    path = graph.trace(run.log)
    np.testing.assert_array_equal(graph.parents[path[:-1]], path[1:])
    np.testing.assert_array_equal(table.states(graph.codes[path[-1:]])[0], run.final)
