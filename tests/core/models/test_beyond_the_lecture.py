"""Temperature, continuous and dense memories, and optimisation."""

import math
from itertools import permutations, product

import numpy as np
import pytest
from scipy.integrate import solve_ivp

from attractorlab.core import (
    BrainStateInABox,
    ContinuousHopfield,
    DenseMemory,
    Detour,
    Hopfield,
    NQueens,
    SoftmaxMemory,
    TravellingSalesman,
    read_cities,
)
from attractorlab.core.analysis.phase_plane import phase_plane
from attractorlab.core.edits.spec import drawings
from support import noisy, random_signs, shared_file


@pytest.mark.parametrize("coding", ["bipolar", "binary"])
@pytest.mark.parametrize("schedule", ["random", "sequential"])
def test_visits_follow_the_boltzmann_distribution(coding, schedule):
    weights = np.array([[0, 1, -0.5], [1, 0, 0.3], [-0.5, 0.3, 0]])
    net = Hopfield.from_weights(weights, coding=coding, threshold=[0.2, -0.4, 0])
    states, counts = np.unique(
        net.recall_many(np.ones((30_000, 3)), schedule=schedule, temperature=1.3, max_steps=120).final,
        axis=0,
        return_counts=True,
    )
    odds = np.exp((np.einsum("si,ij,sj->s", states, weights, states) / 2 - states @ [0.2, -0.4, 0]) / 1.3)
    assert len(states) == 8
    np.testing.assert_allclose(counts / 30_000, odds / odds.sum(), atol=0.008)


def test_a_warm_run_never_converges_and_has_the_mean_field_overlap():
    patterns = random_signs(0, 2, 1500)
    net = Hopfield(patterns, scale="1/n")
    run = net.recall(patterns[0], temperature=0.5, max_steps=150_000)
    assert (run.period, run.steps) == (0, 150_000)
    assert str(run.verdict).startswith("warm run of 150,000 steps")
    assert run.mean_overlaps[0] == pytest.approx(0.9575, abs=0.005)
    np.testing.assert_allclose(run.mean_overlaps, run.overlaps[75_000:].mean(axis=0))
    np.testing.assert_array_equal(net.recall_many(patterns[:1], temperature=0.5, max_steps=150_000).final[0], run.final)
    assert net.recall(patterns[0], temperature=1e-9, max_steps=3000).period == 0


def test_cooling_to_zero_lets_a_run_settle():
    patterns = random_signs(0, 2, 100)
    net, cue = Hopfield(patterns, scale="1/n"), patterns[0]
    listed = net.recall(cue, temperature=[0.6, 0.5, 0.4], schedule="sync")
    assert (listed.steps, listed.log.last_temperature) == (3, 0.4)
    for options in ({"cooled_to": 0}, {"detours": [Detour(500, "temperature", temperature=0)]}):
        assert net.recall(cue, temperature=0.6, max_steps=20_000, **options).period == 1
    assert net.recall(cue, temperature=0.6, cooled_to=0.1, max_steps=2000).log.last_temperature == pytest.approx(0.1)


@pytest.mark.parametrize(("activation", "coding"), list(product(["tanh", "arctan"], ["bipolar", "binary"])))
def test_the_continuous_net_follows_its_equation_downhill(activation, coding):
    random = np.random.default_rng(1)
    weights, potentials = random.normal(size=(6, 6)), random.normal(size=6) / 4
    weights += weights.T

    def values(u):
        signed = np.tanh(3 * u) if activation == "tanh" else np.arctan(np.pi * 3 * u / 2) * 2 / np.pi
        return signed if coding == "bipolar" else (1 + signed) / 2

    net = ContinuousHopfield.from_weights(weights, gain=3, activation=activation, coding=coding, threshold=0.1)
    run = net.recall(values(potentials), hold_cue=True)
    exact = solve_ivp(
        lambda _, u: values(u) @ weights + values(potentials) - 0.1 - u,
        (0, 2),
        potentials,
        "DOP853",
        rtol=1e-12,
        atol=1e-12,
    )
    np.testing.assert_allclose(run.states[20], values(exact.y[:, -1]), atol=1e-6)
    assert run.period == 1
    assert np.diff(run.energies).max() < 1e-9


def test_the_box():
    weights, state = np.array([[0.7, 0.3], [0.3, 0.7]]), np.array([0.25, -0.1])
    net = BrainStateInABox.from_weights(weights)
    run = net.recall(state)
    for shown in run.states[1:]:
        state = np.clip(state + 0.2 * state @ weights, -1, 1)
        np.testing.assert_allclose(shown, state)
    assert np.diff(run.energies).max() <= 0
    assert sorted(point.stability for point in phase_plane(net).fixed_points) == ["saddle"] * 4 + ["stable"] * 4 + [
        "unstable"
    ]


@pytest.mark.parametrize("power", [2, 3, 7, 30, None])
def test_a_dense_unit_takes_the_value_with_the_lower_energy(power):
    patterns = random_signs(1, 9, 12)
    net = DenseMemory(patterns, interaction="polynomial", power=power) if power else DenseMemory(patterns)

    def energy(state):
        overlaps = sorted((patterns @ state).tolist())
        return -sum(overlap**power if power else math.exp(overlap) for overlap in overlaps)

    for cue in np.random.default_rng(2).choice([-1, 1, 1, -1, 0], (30, 12)):
        run = net.recall(cue)
        for step in range(run.steps):
            on, off = (np.where(np.arange(12) == step % 12, value, run.states[step]) for value in (1, -1))
            gap = abs(energy(on) / energy(off) - 1) if energy(off) else 1
            if not (power == 30 and 0 < gap < 1e-9):  # past exact floating point, so small a gap counts as a tie
                wanted = run.states[step] if energy(on) == energy(off) else min(on, off, key=energy)
                np.testing.assert_array_equal(run.states[step + 1], wanted)


@pytest.mark.parametrize("settings", [{}, {"interaction": "polynomial", "power": 100_000}])
def test_large_exponents_do_not_overflow(settings):
    patterns = random_signs(0, 20, 3000)
    run = DenseMemory(patterns, **settings).recall(noisy(patterns[7], 0.4), schedule="sync")
    assert run.verdict.pattern == 7
    assert np.isfinite(run.energies).all()


def test_dense_memories_hold_a_hundred_faces_that_hebb_cannot():
    faces = np.array(list(drawings("faces").values()))
    assert len(np.unique(faces, axis=0)) == 100
    assert DenseMemory(faces).stability.stable.all()
    assert not Hopfield(faces).stability.stable.any()


def test_the_softmax_update_recalls_grey_patterns():
    patterns = np.random.default_rng(0).uniform(-1, 1, (30, 50)) * np.linspace(0.3, 1, 30)[:, None]
    cue = patterns[0] * 0.9
    shares = np.exp(0.5 * patterns @ cue)
    run = SoftmaxMemory(patterns, beta=0.5, similarity="dot").recall(cue)
    np.testing.assert_allclose(run.states[1], shares @ patterns / shares.sum())
    assert np.diff(run.energies).max() < 1e-12
    np.testing.assert_allclose(SoftmaxMemory(patterns, beta=1e6).recall_many(0.9 * patterns).final, patterns, atol=1e-9)


def lengths(net, runs=100):
    return np.array([tour.length for tour in map(net.tour, net.solve_many(runs, seed=1).final) if tour.valid])


def test_the_ten_cities():
    cities = read_cities(shared_file("hopfield_tank_cities.dat"))
    found = lengths(TravellingSalesman(cities))
    assert (len(found) >= 98, round(found.min(), 4), np.median(found) < 1.03 * 2.6907) == (True, 2.6907, True)
    assert len(lengths(TravellingSalesman(cities, constants="1985"), 20)) < 10


@pytest.mark.parametrize("scale", [1e-4, 1, 1e6])
def test_other_cities_at_any_scale(scale):
    points = np.random.default_rng(int(scale)).random((8, 2)) * scale
    shortest = min(sum(map(math.dist, points[[0, *order]], points[[*order, 0]])) for order in permutations(range(1, 8)))
    found = lengths(TravellingSalesman(points))
    assert len(found) >= 95
    assert shortest * (1 - 1e-12) <= found.min() <= 1.02 * shortest


@pytest.mark.parametrize("constants", ["annealed", "1985"])
def test_the_tours_energy_terms_are_those_of_its_weights(constants):
    net = TravellingSalesman(np.random.default_rng(0).random((5, 2)), constants=constants)
    states = np.random.default_rng(1).random((4, 25))
    quadratic = -np.einsum("si,ij,sj->s", states, net.weights, states) / 2 + states @ net.thresholds
    assert np.ptp(net.dynamics.energy(states) - quadratic) < 1e-8


def test_an_invalid_tour_is_called_so_and_never_repaired():
    net, grid = TravellingSalesman([[0, 0], [3, 0], [0, 4]]), np.eye(3)
    assert net.tour(grid).length == 12
    grid[2] = 0, 1, 0
    tour = net.tour(grid)
    assert (tour.valid, tour.length, tour.fault) == (False, None, "position 3 is empty and position 2 is shared")
    for cities, cause in (
        ([[0, 0], [1, 1]], "at least three"),
        (np.zeros((65, 2)), "limit is 64"),
        ([[0, 0, 0]] * 3, "two coordinates"),
    ):
        with pytest.raises(ValueError, match=cause):
            TravellingSalesman(cities)


def test_queens():
    net = NQueens(8)
    finals = net.solve_many(20, seed=1).final
    verdicts = [net.memories.problem.judge(state)[0] for state in finals]
    for state, solved in zip(finals, verdicts, strict=True):
        rows, columns = np.nonzero(state.reshape(8, 8))
        assert solved == all(
            len(set(line)) == 8 == len(line) for line in (rows, columns, rows + columns, rows - columns)
        )
    assert sum(verdicts) >= 17
    assert "no solution" in str(net.recall(temperature=0, schedule="sequential").verdict)


def test_continuous_runs_integrated_together_end_as_they_do_alone():
    random = np.random.default_rng(3)
    net, cues = ContinuousHopfield(random.choice([-1, 1], (3, 40))), random.uniform(-1, 1, (6, 40))
    alone = [net.recall(cue, hold_cue=True).final for cue in cues]
    np.testing.assert_allclose(net.recall_many(cues, hold_cue=True).final, alone, atol=1e-6)


def test_a_continuous_net_that_may_be_chaotic_runs_in_a_batch_exactly_as_alone():
    random = np.random.default_rng(3)
    net, cues = ContinuousHopfield.from_weights(random.normal(size=(30, 30)), gain=2), random.uniform(-1, 1, (3, 30))
    alone = [net.recall(cue, max_steps=50).final for cue in cues]
    np.testing.assert_array_equal(net.recall_many(cues, max_steps=50).final, alone)
