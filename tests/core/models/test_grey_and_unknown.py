"""Grey states, grey memories and unknown units are named for what they are."""

import numpy as np
import pytest

from attractorlab.core import (
    BAM,
    BrainStateInABox,
    ContinuousHopfield,
    DenseMemory,
    Heteroassociator,
    Hopfield,
    SigmoidAutoassociator,
    SoftmaxMemory,
    TravellingSalesman,
)
from attractorlab.core.analysis.sampling import recall_by_distance
from attractorlab.core.models.run_options import RunOptions
from attractorlab.core.scene.building import build_net
from support.scenes import example

PATTERN = np.resize([1, -1, -1, 1, 1], 50)


@pytest.mark.parametrize("gain", [0.3, 0.7, 0.99, 1.015])  # the net's own gain is 49/50 of these
@pytest.mark.parametrize("model", [ContinuousHopfield, SigmoidAutoassociator])
def test_a_memory_that_fades_is_neither_recalled_nor_stable(model, gain):
    net = model([PATTERN], gain=gain)
    run = net.recall(PATTERN)
    assert (run.verdict.pattern, net.stability.stable.tolist()) == (None, [False])
    assert run.verdict.kind == ("faded" if run.period else "not settled")


@pytest.mark.parametrize("model", [ContinuousHopfield, SigmoidAutoassociator])
def test_a_weak_memory_that_lasts_is_named_by_its_signs(model):
    net = model([PATTERN], gain=1.2)
    assert "the signs of stored pattern 1" in net.recall(PATTERN).verdict
    assert net.stability.stable.all()


def test_grey_memories_with_the_same_signs_are_told_apart():
    memories = np.array([[0.9, -0.9] * 50, [0.2, -0.2] * 50])
    net = SoftmaxMemory(memories)
    for index, memory in enumerate(memories):
        run = net.recall(memory)
        assert (run.verdict.pattern, run.verdict.notes[1:]) == (index, ())
        assert run.overlaps[-1].tolist() == pytest.approx(np.roll([1, 0.36 / 0.85], index))
    blurred = SoftmaxMemory(memories, beta=0.001)
    assert (blurred.recall(memories[0]).verdict.pattern, blurred.stability.stable.any()) == (None, False)


def test_sigmoid_units_that_saturate_have_not_recalled_a_grey_memory():
    net = SigmoidAutoassociator([0.5 * PATTERN], gain=20)
    assert (net.recall(0.5 * PATTERN).verdict.pattern, net.stability.stable.any()) == (None, False)


def test_unknown_is_not_mid_grey():
    net = SoftmaxMemory([[0.5, 0.5, 1, 1], [0.1, 0.1, 0, 0]], coding="bipolar", beta=20)
    assert [net.recall(cue).verdict.pattern for cue in ([0.5, 0.5, 0, 0], [0.1, 0.1, 0, 0])] == [0, 1]
    twins = SoftmaxMemory([[0.5, 0.5, 1, 1], [0.5, 0.5, 0, 0]], coding="bipolar", beta=20)
    assert twins.recall([0.5, 0.5, 0, 0]).verdict.pattern == 1


def test_half_hidden_grey_patterns_come_back_whatever_their_contrast():
    random = np.random.default_rng(0)
    memories = random.uniform(-1, 1, (200, 64)) * random.uniform(0.2, 1, (200, 1))
    cues, net = np.where(np.arange(64) < 32, memories, 0), SoftmaxMemory(memories, beta=30)
    np.testing.assert_allclose(net.recall_many(cues).final, memories, atol=1e-3)
    assert (np.diff(net.recall(cues[0]).energies) <= 1e-9).all()


def test_grey_memories_are_recalled_from_no_distance():
    curves = recall_by_distance(build_net(example("softmax")), 2, RunOptions())
    assert curves.shares[:, :4].min() == 1


@pytest.mark.parametrize("coding", ["bipolar", "binary"])
@pytest.mark.parametrize(
    "model", [Hopfield, ContinuousHopfield, BrainStateInABox, DenseMemory, SoftmaxMemory, BAM, Heteroassociator]
)
def test_what_lies_under_a_mask_decides_nothing(model, coding):
    patterns = np.array([[1, 1, 1, -1, -1, -1, 1, -1], [-1, 1, -1, 1, -1, 1, 1, 1]])
    patterns = (patterns + 1) // 2 if coding == "binary" and model not in (DenseMemory, SoftmaxMemory) else patterns
    net = model(patterns, patterns[:, :4]) if model in (BAM, Heteroassociator) else model(patterns)
    hidden = np.arange(8) >= 3
    blank = net.recall(np.where(hidden, 0, patterns[0]))
    for under in (patterns[1], np.full(8, np.nan), np.full(8, 255)):
        cue = np.ma.array(np.where(hidden, under, patterns[0]), mask=hidden)
        assert np.array_equal(net.recall(cue).states[0], blank.states[0])
        assert np.array_equal(net.recall_many([cue]).final, net.recall_many(np.ma.vstack([cue])).final)
        assert np.array_equal(net.recall_many([cue]).final[0], blank.final)


def test_masked_units_of_a_problem_start_undecided_and_masked_memories_are_refused():
    net = TravellingSalesman([[0, 0], [4, 3], [0, 3], [4, 0]])
    assert np.array_equal(net.recall(np.ma.array(np.ones(16), mask=True)).final, net.recall().final)
    with pytest.raises(ValueError, match="only a cue may have unknown units"):
        Hopfield(np.ma.array([[1, -1]], mask=[[0, 1]]))
