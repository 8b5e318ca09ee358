"""Each rule against its definition, written as plain loops."""

import numpy as np
import pytest

from attractorlab.core import (
    BAM,
    Autoassociator,
    Heteroassociator,
    HiddenLayerMemory,
    HiddenLayerPairs,
    Hopfield,
    read_patterns,
)
from attractorlab.core.dynamics.feed_forward import forward
from attractorlab.core.learning.backpropagation import backpropagate, layered
from attractorlab.core.learning.oja import START
from attractorlab.core.learning.registry import RULES
from support import noisy, random_signs, shared_file

S, T = random_signs(0, 5, 11), random_signs(1, 5, 7)


def presented(count, inputs=S, targets=T):
    return [(inputs[index % len(inputs)], targets[index % len(inputs)]) for index in range(count)]


def test_delta():
    weights = np.zeros((11, 7))
    for x, t in presented(13):
        weights += 0.05 * np.outer(x, t - x @ weights)
    np.testing.assert_allclose(
        Heteroassociator(S, T, rule="delta", rate=0.05, stop_after=13).weights, weights, atol=1e-7
    )


def test_delta_ends_at_the_pseudo_inverse():
    for rule in ("delta", "pseudo-inverse"):
        np.testing.assert_allclose(Heteroassociator(S, T, rule=rule).weights, np.linalg.pinv(S) @ T, atol=1e-7)
        np.testing.assert_allclose(Hopfield(S, rule=rule, diagonal="keep").weights, np.linalg.pinv(S) @ S, atol=1e-7)


@pytest.mark.parametrize("diagonal", ["zero", "keep"])
def test_extended_delta(diagonal):
    weights = np.zeros((11, 11))
    for x, t in presented(13, S, S):
        y = np.tanh(x @ weights)
        weights += 0.05 * np.outer(x, (t - y) * (1 - y**2)) * (1 - np.eye(11) * (diagonal == "zero"))
    net = Autoassociator(S, rule="extended-delta", rate=0.05, diagonal=diagonal, stop_after=13)
    np.testing.assert_allclose(net.weights, weights, atol=1e-12)


def test_storkey():
    weights = np.zeros((11, 11))
    for s in S:
        local = np.array(
            [[sum(weights[i, k] * s[k] for k in range(11) if k not in (i, j)) for j in range(11)] for i in range(11)]
        )
        weights = (weights + (np.outer(s, s) - s[:, None] * local.T - local * s) / 11) * (1 - np.eye(11))
    np.testing.assert_allclose(Hopfield(S, rule="storkey").weights, weights, atol=1e-12)


def test_oja():
    weights = START * np.eye(11)
    for x, _ in presented(40):
        y = x @ weights
        weights += 0.01 * np.outer(x - y @ weights.T, y)
    np.testing.assert_allclose(
        Hopfield(S, rule="oja", rate=0.01, diagonal="keep", stop_after=40).weights, weights, atol=1e-10
    )


def test_perceptron():
    patterns, weights = random_signs(2, 30, 40), np.zeros((40, 40))
    for x, _ in presented(100, patterns, patterns):
        weak = (x * (x @ weights) <= 40).astype(int)
        weights += np.outer(x, x) * (weak[:, None] + weak) * (1 - np.eye(40))
    np.testing.assert_array_equal(Hopfield(patterns, rule="perceptron", stop_after=100).weights, weights / 40)
    assert (patterns * (patterns @ Hopfield(patterns, rule="perceptron", margin=2).weights)).min() > 2


def test_covariance_holds_sparse_patterns_that_hebb_cannot():
    patterns = (np.random.default_rng(0).random((15, 400)) < 0.1).astype(int)
    centred = patterns - patterns.mean()
    np.testing.assert_allclose(
        Autoassociator(patterns, rule="covariance", diagonal="keep").weights, centred.T @ centred, atol=1e-12
    )
    for model in (Hopfield, Autoassociator):
        assert model(patterns, rule="covariance").stability.stable.all()
        assert not model(patterns).stability.stable.any()
    assert not Autoassociator(patterns, rule="covariance", threshold=0).thresholds.any()


@pytest.mark.parametrize("rule", [rule for rule in RULES if rule != "hebb"])
def test_a_binary_hopfield_net_behaves_as_the_bipolar_one(rule):
    patterns, cues = random_signs(3, 6, 30), random_signs(4, 50, 30)
    bipolar, binary = Hopfield(patterns, rule=rule), Hopfield((patterns + 1) // 2, rule=rule)
    np.testing.assert_array_equal(2 * binary.recall_many((cues + 1) // 2).final - 1, bipolar.recall_many(cues).final)


@pytest.mark.parametrize("rule", ["delta", "extended-delta", "pseudo-inverse", "perceptron", "oja"])
@pytest.mark.parametrize("off", [-1, 0])
def test_defaults_hold_400_strongly_correlated_inputs(rule, off):
    patterns = np.maximum(noisy(np.tile(random_signs(0, 400), (12, 1)), 0.03), off)
    assert Autoassociator(patterns, rule=rule).outcome.reason == "learnt"
    if rule != "oja":
        targets = np.maximum(random_signs(1, 12, 9), off)
        np.testing.assert_array_equal(
            Heteroassociator(patterns, targets, rule=rule).recall_many(patterns).final, targets
        )


def test_all_26_letters_are_fixed_points():
    letters = read_patterns(shared_file("snns_letters.pat"), shape=(7, 5))
    for values in (letters.values, letters.as_bipolar().values):
        nets = [
            model(values, rule=rule)
            for model in (Hopfield, Autoassociator)
            for rule in ("pseudo-inverse", "perceptron")
        ]
        for net in (*nets, HiddenLayerMemory(values)):
            assert not net.recall_many(values).steps.any()


def test_capacities():
    assert Hopfield(random_signs(0, 60, 60), rule="perceptron").stability.stable.all()
    many = np.unique(random_signs(0, 100, 16), axis=0)
    assert HiddenLayerMemory(many).stability.stable.all()
    assert HiddenLayerMemory(many, hidden=[24, 16]).stability.stable.all()
    xs, ys = random_signs(1, 14, 20), random_signs(2, 14, 16)
    for net in (BAM(xs, ys, rule="perceptron"), HiddenLayerPairs(xs, ys)):
        np.testing.assert_array_equal(net.recall_many(x=xs).y, ys)
        np.testing.assert_array_equal(net.recall_many(y=ys).x, xs)


def test_gradients_agree_with_finite_differences():
    sizes = [[11, 6, 4, 7]]
    parameters = np.random.default_rng(0).normal(size=12 * 6 + 7 * 4 + 5 * 7) / 2
    gradient = np.zeros_like(parameters)
    backpropagate(layered(parameters, sizes)[0], S.astype(float), T, layered(gradient, sizes)[0])

    def loss(values):
        return np.log1p(np.exp(-2 * T * forward(layered(values, sizes)[0], S)[-1])).sum()

    differences = [
        (loss(parameters + nudge) - loss(parameters - nudge)) / 2e-6 for nudge in 1e-6 * np.eye(len(parameters))
    ]
    np.testing.assert_allclose(gradient, differences, atol=1e-6)


@pytest.mark.parametrize("rule", RULES)
def test_stepping_through_learning_ends_where_learning_at_once_does(rule):
    net = Hopfield(S, rule=rule, stop_after=0)
    for _ in range(8):
        net.training.advance(1)
    net.training.advance()
    np.testing.assert_allclose(net.rewired().weights, Hopfield(S, rule=rule).weights, atol=1e-9)


def test_training_ends_with_its_reason():
    clash = Heteroassociator([[1, 1], [1, 1], [1, -1]], [[1], [-1], [1]], rule="perceptron").outcome
    assert (clash.reason, 2 in clash.unstored) == ("stalled", False)
    assert "1 and 2 have the same input but two different targets" in str(clash)
    assert "linearly dependent" in str(
        Heteroassociator([[1, 0], [0, 1], [1, 1]], [[1], [1], [-1]], rule="delta").outcome
    )
    assert "differ in just one unit" in str(Autoassociator([[1, 1, 1], [1, 1, -1]], rule="perceptron").outcome)
    assert Hopfield(S, rule="delta", stop_after=2).outcome.reason == "stopped"


@pytest.mark.parametrize("rate", [3, 1e12])
@pytest.mark.parametrize("rule", ["delta", "oja", "extended-delta"])
def test_a_diverging_rate_is_named_and_the_last_good_weights_stay(rule, rate):
    patterns = noisy(np.tile(random_signs(0, 60), (9, 1)), 0.1)
    with pytest.raises(ValueError, match=r"rate .* is too large"):
        Hopfield(patterns, rule=rule, rate=rate)
    stopped = Hopfield(patterns, rule=rule, rate=rate, stop_after=10**6)
    assert stopped.outcome.reason == "diverged"
    assert np.abs(stopped.weights).max() < 100
    assert np.isfinite(stopped.training.errors).all()


def test_the_delta_rule_ties_where_the_pseudo_inverse_does():
    for seed in range(100):
        patterns, cues = random_signs(seed, 3, 11), random_signs(seed + 1, 20, 11)
        finals = (
            Hopfield(patterns, rule=rule).recall_many(cues, schedule="sequential").final
            for rule in ("delta", "pseudo-inverse")
        )
        np.testing.assert_array_equal(*finals)


@pytest.mark.parametrize("rule", ["perceptron", "extended-delta"])
def test_binary_inputs_are_learnt_as_they_are_coded(rule):
    assert Heteroassociator([[1, 0], [0, 1]], [[1], [1]], rule=rule).outcome.reason == "learnt"


@pytest.mark.parametrize("seed", range(5))
def test_a_hidden_layer_holds_the_kth_pictures(seed):
    pictures = read_patterns(shared_file("kth_pict.dat"), shape=(32, 32))
    assert HiddenLayerMemory(pictures, seed=seed).outcome.reason == "learnt"
