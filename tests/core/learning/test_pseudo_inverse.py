import threading

import numpy as np
import pytest

from attractorlab.core import Hopfield, arrays
from attractorlab.core.progress import Cancelled, Task


@pytest.mark.parametrize(
    ("count", "size", "copies"), [(70, 400, 0), (70, 400, 2), (900, 70, 0), (90, 90, 0), (5, 300, 0), (5, 300, 1)]
)
def test_large_sets_get_the_weights_that_singular_values_give(count, size, copies):
    patterns = np.random.default_rng(0).choice([-1, 1], (count, size))
    patterns[1 : 1 + copies] = patterns[0]
    weights = Hopfield(patterns, rule="pseudo-inverse", diagonal="keep").weights
    np.testing.assert_allclose(weights, np.linalg.pinv(patterns, rtol=1e-10) @ patterns, atol=1e-11)
    assert count < size or np.count_nonzero(weights) == size
    np.testing.assert_array_equal(weights, weights.T)


def test_weights_that_are_zero_in_theory_are_exactly_zero():
    patterns = np.tile([[1, 1, 1, 1], [1, -1, 1, -1]], 150)
    weights = Hopfield(patterns, rule="pseudo-inverse", diagonal="keep").weights
    np.testing.assert_array_equal(weights == 0, patterns.T @ patterns == 0)


def test_cancelling_does_not_wait_for_the_library(monkeypatch):
    task, released = Task(), threading.Event()
    monkeypatch.setattr(np.linalg, "inv", lambda _: (task.cancel(), released.wait()))
    with pytest.raises(Cancelled), task.active():
        Hopfield(np.random.default_rng(0).choice([-1, 1], (100, 400)), rule="pseudo-inverse")
    released.set()


@pytest.mark.parametrize("rule", ["pseudo-inverse", "covariance", "storkey", "delta", "extended-delta", "oja"])
def test_cancelling_does_not_wait_for_a_large_product(monkeypatch, rule):
    task, waits = Task(), []

    def cancelled_meanwhile(work):
        waits.append(work)
        task.cancel()
        return work()

    monkeypatch.setattr(arrays, "_QUICK_PRODUCT", 0)
    monkeypatch.setattr(arrays, "abandonable", cancelled_meanwhile)
    with pytest.raises(Cancelled), task.active():
        Hopfield(np.random.default_rng(0).choice([-1, 1], (4, 60)), rule=rule)
    assert len(waits) == 1
