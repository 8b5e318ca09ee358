import pickle

import numpy as np
import pytest

from attractorlab.core import (
    BAM,
    ContinuousHopfield,
    DenseMemory,
    Detour,
    Heteroassociator,
    HiddenLayerMemory,
    Hopfield,
    SequenceMemory,
    SigmoidAutoassociator,
)
from attractorlab.core.engine import key_frames
from attractorlab.core.runs.identity import Kind, identify
from support import noisy, random_signs

PATTERNS = random_signs(0, 4, 200)
NET = Hopfield(PATTERNS)


def test_each_kind_of_fixed_point_is_named():
    a, b, _, d = PATTERNS
    assert str(NET.recall(noisy(b, 0.1)).verdict) == "fixed point: stored pattern 2"
    assert str(NET.recall(noisy(-b, 0.1)).verdict) == "fixed point: inverse of pattern 2"
    assert NET.recall(np.sign(a - b + d)).verdict.headline == "fixed point: mixture of patterns 1, 2 (inverted) and 4"
    assert str(NET.recall(a).verdict) == "fixed point: stored pattern 1; the cue was already stable, so nothing changed"
    assert (
        identify(d * np.where(np.arange(200) < 7, -1, 1), NET.memories).text == "spurious state, 7 bits from pattern 4"
    )


def test_a_mixture_is_found_among_many_correlated_patterns():
    patterns = noisy(np.tile(PATTERNS[0], (300, 1)), 0.1)
    found = identify(np.sign(patterns[[17, 140, 299]].sum(axis=0)), Hopfield(patterns).memories)
    assert (found.kind, found.patterns) == (Kind.MIXTURE, (17, 140, 299))


def test_it_says_when_another_memory_was_nearer():
    patterns, said = random_signs(3, 3, 20), 0
    for cue in random_signs(4, 200, 20):
        verdict = Hopfield(patterns).recall(cue).verdict
        if verdict.pattern is not None:
            distances = (patterns != cue).sum(axis=1)
            assert ("not the memory nearest" in str(verdict)) == (distances[verdict.pattern] > distances.min())
            said += distances[verdict.pattern] > distances.min()
    assert said > 0


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Hopfield([[1, -1], [1]]), "ragged"),
        (lambda: Hopfield([]), "empty"),
        (lambda: Hopfield([[1, np.nan]]), "NaN"),
        (lambda: Hopfield([[1, 0, -1]]), "mix −1 and 0"),
        (lambda: Hopfield([[1, 0], [1, -1]]), "mix −1 and 0"),
        (lambda: Hopfield([[1, 257]]), "outside"),
        (lambda: Hopfield([[1, 0.5]]), "outside"),
        (lambda: Hopfield([[1, -1]], coding="binary"), "outside binary"),
        (lambda: Hopfield([[1, 0]], coding="bipolar"), "outside bipolar"),
        (lambda: Hopfield(["10", "01"]), "numbers"),
        (lambda: Hopfield([[1, 1]], threshold=[1, 2, 3]), "threshold"),
        (lambda: Hopfield(np.ones((1, 10**6))), "too large"),
        (lambda: Hopfield(np.ones((1, 10**5)), rule="pseudo-inverse"), "too large"),
        (lambda: Hopfield.from_weights([[0, 1, 2], [1, 0, 3]]), "square"),
        (lambda: Hopfield([[1, 1]]).recall([1, 1], schedule=[0, 2]), "does not exist"),
        (lambda: Hopfield([[1, 1]]).recall([1, 1], schedule=[]), "empty"),
        (lambda: Heteroassociator([[1, 0], [0, 1]], [[1]]), "mismatched"),
        (lambda: BAM([[1, 0]], [[1, -1]]), "outside bipolar"),
        (lambda: BAM([[1, 1]], [[1]]).recall(), "no cue"),
        (lambda: BAM([[1, 1]], [[1]]).recall(x=[1, 1, 1]), "wrong length"),
        (lambda: HiddenLayerMemory([[1, 1]], hidden=[]), "hidden"),
        (lambda: SigmoidAutoassociator([[1, 1]]).recall([1, 1], temperature=1), "threshold units"),
    ],
)
def test_bad_input_names_its_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def test_patterns_may_come_in_any_usual_form():
    grids = PATTERNS.reshape(4, 10, 20)
    assert Hopfield(grids).recall(grids[2]).verdict.pattern == 2
    assert Hopfield((PATTERNS > 0).astype(np.uint8)).recall(PATTERNS[1] > 0).verdict.pattern == 1
    assert Hopfield([[1, 1, 1]]).coding == "bipolar"
    assert NET.recall(PATTERNS[0]).final @ NET.recall(PATTERNS[0]).final == 200


def test_a_sequence_is_read_as_names():
    net = SequenceMemory(PATTERNS, names=["do", "re", "mi", "fa"])
    np.testing.assert_array_equal(net.weights, PATTERNS.T @ np.roll(PATTERNS, -1, axis=0))
    assert str(net.recall(PATTERNS[0]).verdict) == "cycle of period 4: do → re → mi → fa → do"


@pytest.mark.parametrize("schedule", ["sync", "random", "sequential"])
@pytest.mark.parametrize("units", ["threshold", "sigmoid"])
@pytest.mark.parametrize("off", [-1, 0])
def test_a_bams_energy_never_rises(schedule, units, off):
    xs, ys, cue = (np.maximum(random_signs(seed, *shape), off) for seed, shape in enumerate([(5, 9), (5, 7), (9,)]))
    run = BAM(xs, ys, units=units, gain=None if units == "threshold" else 0.3, threshold=np.linspace(-1, 1, 16)).recall(
        x=cue, schedule=schedule
    )
    assert run.period == 1
    assert np.diff(run.energies).max() < 1e-12


def test_a_bam_is_the_lectures_alternation():
    xs, ys = random_signs(1, 6, 12), random_signs(2, 6, 8)
    net, weights = BAM(xs, ys), xs.T @ ys
    for x, y in zip(random_signs(3, 40, 12), random_signs(4, 40, 8), strict=True):
        run = net.recall(x=x, y=y)
        for _ in range(20):
            y = np.where(x @ weights == 0, y, np.sign(x @ weights))
            x = np.where(weights @ y == 0, x, np.sign(weights @ y))
        assert (run.x.tolist(), run.y.tolist()) == (x.tolist(), y.tolist())


def test_sigmoid_verdicts_state_their_tolerance():
    assert (
        str(SigmoidAutoassociator.from_weights([[0, 1], [-1, 0]], gain=3).recall([1, 1]).verdict)
        == "cycle of period 4 (within 1e-09)"
    )
    # A dying oscillation is no cycle.
    assert str(SigmoidAutoassociator.from_weights([[-0.97]], gain=1).recall([1]).verdict).startswith(
        "fixed point (within 1e-09)"
    )


def test_the_lyapunov_exponent_is_how_fast_two_runs_part():
    assert SigmoidAutoassociator.from_weights([[0.5]], gain=1).lyapunov_exponent([1]) == pytest.approx(np.log(0.5))
    weights = np.random.default_rng(4).normal(size=(16, 16)) / 4
    state, other, growth = np.ones(16), np.ones(16) - 1e-9, []
    for _ in range(4000):
        state, other = np.tanh(2.5 * state @ weights), np.tanh(2.5 * other @ weights)
        growth.append(np.linalg.norm(other - state) / 1e-9)
        other = state + (other - state) / growth[-1]
    net = SigmoidAutoassociator.from_weights(weights, gain=2.5)
    assert net.lyapunov_exponent([1] * 16, steps=4000) == pytest.approx(np.log(growth[200:]).mean(), abs=0.02)
    assert net.lyapunov_exponent([1] * 16) > 0.1
    np.testing.assert_array_equal(net.recall_many(np.ones((3, 16))).final[2], net.recall([1] * 16).final)


def test_key_frames_stay_within_their_budget_and_replay_exactly(monkeypatch):
    net = SigmoidAutoassociator.from_weights(np.random.default_rng(4).normal(size=(16, 16)) / 4, gain=2.5)
    whole = np.asarray(net.recall([1] * 16, schedule="random", max_steps=600).states)
    monkeypatch.setattr(key_frames, "_FRAME_BYTES", 4000)
    thinned = net.recall([1] * 16, schedule="random", max_steps=600)
    assert sum(frame.nbytes for frame in thinned.log._kept.states) <= 4000
    np.testing.assert_array_equal(thinned.states[::-7], whole[::-7])


@pytest.mark.parametrize("model", [SigmoidAutoassociator, ContinuousHopfield])
@pytest.mark.parametrize("rule", ["hebb", "pseudo-inverse"])
def test_grey_nets_hold_binary_patterns_and_say_when_a_memory_fades(model, rule):
    patterns = (PATTERNS + 1) // 2
    assert [model(patterns, rule=rule).recall(pattern).verdict.pattern for pattern in patterns] == [0, 1, 2, 3]
    assert not model(PATTERNS, rule=rule, gain=0.5).stability.stable.any()


def test_nothing_is_silently_ignored():
    with pytest.raises(AttributeError, match="fixed"):
        NET.tie = "off"
    for work, cause in (
        (lambda: DenseMemory(PATTERNS, power=3), "polynomial"),
        (lambda: Detour(0, "flpi"), "detour"),
        (lambda: NET.recall(PATTERNS[0], clamped={0: 1}), "list of units"),
        (lambda: np.array(NET.recall(PATTERNS[0], temperature=1, max_steps=10**6).states), "too large"),
    ):
        with pytest.raises(ValueError, match=cause):
            work()


def test_a_run_behaves_as_scripts_expect():
    run = pickle.loads(pickle.dumps(NET.recall(noisy(PATTERNS[1], 0.1), schedule=reversed(range(200)))))
    assert pickle.loads(pickle.dumps(run.verdict)).pattern == 1
    assert f"{run.verdict:>30}" == " fixed point: stored pattern 2"
    assert run.states[:, 0].tolist() == [state[0] for state in run.states]
