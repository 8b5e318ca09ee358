"""Each quick path against plain NumPy, or against the plain path that it stands in for."""

import numpy as np
import pytest

from attractorlab.core import BAM, ContinuousHopfield, DenseMemory, Hopfield, SigmoidAutoassociator, SoftmaxMemory
from attractorlab.core.dynamics import softmax
from attractorlab.core.engine import kernels, segments
from attractorlab.core.engine.compiled_engine import FeedbackEngine
from attractorlab.core.engine.grey_engine import GreyEngine
from attractorlab.core.engine.stepped import SteppedEngine
from attractorlab.core.models.registry import MODELS

SCHEDULES = ("sync", "sequential", "shuffled", "random")


def bipolar(seed, *shape):
    return np.random.default_rng(seed).choice([-1, 1], shape)


def spoilt(patterns, share, seed=9):
    return patterns * np.where(np.random.default_rng(seed).random(patterns.shape) < share, -1, 1)


@pytest.mark.parametrize("schedule", SCHEDULES)
@pytest.mark.parametrize("options", [{}, {"temperature": 3.0, "max_steps": 60}, {"hold_cue": True}])
@pytest.mark.parametrize("rule", ["hebb", "pseudo-inverse"])
def test_a_small_run_is_the_same_uncompiled(monkeypatch, schedule, options, rule):
    patterns = bipolar(0, 4, 14)
    net, cue = Hopfield(patterns, rule=rule), spoilt(patterns[0], 0.4)
    monkeypatch.setattr(segments, "_MOST_UNITS_UNCOMPILED", 0)
    compiled = net.recall(cue, schedule=schedule, seed=2, **options)
    monkeypatch.undo()
    monkeypatch.setattr(kernels.run_segment, "_compiled", None)
    monkeypatch.setattr(segments, "_visits_made", 0)
    plain = net.recall(cue, schedule=schedule, seed=2, **options)
    assert segments._visits_made > 0
    assert not kernels.run_segment.ready
    np.testing.assert_array_equal(plain.states, compiled.states)
    np.testing.assert_allclose(plain.energies, compiled.energies)
    assert str(plain.verdict) == str(compiled.verdict)


@pytest.mark.parametrize("size", [2**15 - 1, 2**15, 2**16 + 10])
def test_overlaps_do_not_overflow_in_a_very_large_net(size):
    patterns = bipolar(0, 2, size)
    cues = np.vstack([spoilt(patterns, 0.2), -spoilt(patterns, 0.2)])
    np.testing.assert_array_equal(Hopfield(patterns).recall_many(cues).final, np.vstack([patterns, -patterns]))


def dense_by_whole_numbers(patterns, cue, function, tie):
    """Sequential updates, with each energy summed in Python's own integers."""
    state, states = [int(value) for value in cue], []
    for _ in range(30):
        before = list(state)
        for unit in range(len(state)):
            rest = (patterns @ state - patterns[:, unit] * state[unit]).tolist()
            gap = sum(function(m + s) - function(m - s) for m, s in zip(rest, patterns[:, unit].tolist(), strict=True))
            state[unit] = int(np.sign(gap)) or {"keep": state[unit], "on": 1, "off": -1}[tie]
            states.append(list(state))
        if state == before:
            return state
    raise AssertionError("The energy cannot fall for so long.")


@pytest.mark.parametrize("tie", ["keep", "on", "off"])
@pytest.mark.parametrize(
    ("settings", "function"),
    [
        ({"interaction": "polynomial", "power": 2}, lambda m: m**2),
        ({"interaction": "polynomial", "power": 3}, lambda m: m**3),
        ({"interaction": "polynomial", "power": 6}, lambda m: m**6),
        ({"interaction": "polynomial", "power": 17}, lambda m: m**17),
        ({"interaction": "rectified", "power": 3}, lambda m: max(m, 0) ** 3),
    ],
)
@pytest.mark.parametrize(("count", "size"), [(4, 6), (40, 9), (90, 70)])
def test_polynomial_memories_follow_their_energy_exactly(settings, function, tie, count, size):
    patterns = bipolar(count, count, size)
    cues = spoilt(patterns[:4], 0.3)
    cues[::2, size // 2 :] = 0
    net = DenseMemory(patterns, tie=tie, **settings)
    expected = [dense_by_whole_numbers(patterns, cue, function, tie) for cue in cues]
    assert net.recall_many(cues).final.tolist() == expected
    assert [net.recall(cue).final.tolist() for cue in cues] == expected


@pytest.mark.parametrize("schedule", SCHEDULES)
@pytest.mark.parametrize(("count", "size"), [(4, 6), (40, 9), (300, 130)])
def test_the_exponential_memory_skips_only_what_cannot_count(schedule, count, size):
    patterns = bipolar(1, count, size)
    cues = np.vstack([spoilt(patterns[:3], 0.35), bipolar(2, 3, size), patterns[:1] * (np.arange(size) < 2)])
    net, plain = DenseMemory(patterns), DenseMemory(patterns)
    plain.engine = SteppedEngine(plain.dynamics)
    for cue in cues:
        ours, theirs = (each.recall(cue, schedule=schedule, seed=4) for each in (net, plain))
        np.testing.assert_array_equal(ours.states, theirs.states)
        np.testing.assert_allclose(ours.energies, theirs.energies, rtol=1e-9)


GREY_NETS = {
    "sigmoid": lambda p: SigmoidAutoassociator(p),
    "binary sigmoid": lambda p: SigmoidAutoassociator((p + 1) // 2, rule="pseudo-inverse"),
    "box": lambda p: MODELS["box"](p),
    "flowing": lambda p: ContinuousHopfield(p),
    "flowing, many": lambda p: ContinuousHopfield(np.vstack([p, bipolar(5, 12, p.shape[1])]), rule="pseudo-inverse"),
    "pairs": lambda p: BAM(p, p[:, :20], units="sigmoid"),
}


@pytest.mark.parametrize("kind", GREY_NETS)
def test_grey_kernels_take_the_steps_that_numpy_takes(kind):
    patterns = bipolar(3, 3, 40)
    net, plain = GREY_NETS[kind](patterns), GREY_NETS[kind](patterns)
    plain.engine = SteppedEngine(plain.dynamics)
    assert isinstance(net.engine, GreyEngine)
    cues = spoilt(patterns, 0.25)
    cues = (cues + 1) // 2 if net.coding == "binary" else cues
    for schedule in set(net.schedules) - {"manual"}:
        batch = net.recall_many(cues, schedule=schedule, seed=1)
        for trial, cue in enumerate(cues):
            ours, theirs = (each.recall(cue, schedule=schedule, seed=1, trial=trial) for each in (net, plain))
            assert str(ours.verdict) == str(theirs.verdict)
            shared = min(len(ours.states), len(theirs.states))
            np.testing.assert_allclose(ours.states[:shared], theirs.states[:shared], atol=1e-6)
            np.testing.assert_array_equal(ours.states[-1], ours.final)
            np.testing.assert_array_equal(batch.final[trial], ours.final)


@pytest.mark.parametrize("schedule", SCHEDULES[1:])
@pytest.mark.parametrize("hold_cue", [False, True])
@pytest.mark.parametrize("coding", ["bipolar", "binary"])
@pytest.mark.parametrize("key", ["hidden-layer", "hidden-layer-pairs"])
def test_hidden_layers_end_alike_compiled_skipping_and_step_by_step(key, coding, hold_cue, schedule):
    sides, cues = bipolar(1, 2, 4, 30)[: len(MODELS[key].layer_names)], bipolar(2, 70, 30)
    if coding == "binary":
        sides, cues = (sides + 1) // 2, (cues + 1) // 2
    net, options = MODELS[key](*sides), {"schedule": schedule, "seed": 3, "hold_cue": hold_cue, "max_steps": 900}
    assert isinstance(net.engine, FeedbackEngine)
    compiled, skipping = net.recall_many(cues, **options), net.recall_many(cues[:12], **options)
    np.testing.assert_array_equal(compiled.final[:12], skipping.final)
    np.testing.assert_array_equal(compiled.steps[:12], skipping.steps)
    for trial in 0, 11, 69:
        run = net.recall(cues[trial], trial=trial, **options)
        np.testing.assert_array_equal(compiled.final[trial], run.final)
        assert compiled.steps[trial] == run.steps


def test_a_grey_cycle_is_still_proved():
    weights = 3 * np.roll(np.eye(16), 1, axis=1)
    net = SigmoidAutoassociator.from_weights(weights)
    cue = np.tile([1, 1, -1, -1], 4)
    assert net.recall_many([cue, np.ones(16)], schedule="sync").period.tolist() == [4, 1]
    assert net.recall(cue, schedule="sync").period == 4


@pytest.mark.parametrize("beta", [0.05, 1, 30])
@pytest.mark.parametrize("similarity", ["distance", "dot"])
def test_screening_leaves_the_softmax_as_it_is(monkeypatch, beta, similarity):
    rng = np.random.default_rng(0)
    patterns = np.tanh(np.repeat(rng.normal(size=(900, 12)), 5, axis=1) + 0.1 * rng.normal(size=(900, 60)))
    cues = np.clip(patterns[:20] + 0.4 * rng.normal(size=(20, 60)), -1, 1)
    cues[::2, 30:] = 0
    plain = SoftmaxMemory(patterns, beta=beta, similarity=similarity)
    monkeypatch.setattr(softmax, "_WORTH_SCREENING", 0)
    screened = SoftmaxMemory(patterns, beta=beta, similarity=similarity)
    scores = beta * (cues[1::2] @ patterns.T - (similarity == "distance") * np.square(patterns).sum(axis=1) / 2)
    shares = np.exp(scores - scores.max(axis=1, keepdims=True))
    np.testing.assert_allclose(
        screened.dynamics.net_input(cues[1::2]), shares @ patterns / shares.sum(axis=1, keepdims=True), atol=1e-10
    )
    np.testing.assert_allclose(screened.recall_many(cues).final, plain.recall_many(cues).final, atol=1e-5)
