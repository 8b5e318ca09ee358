"""The lecture's worked examples, through the front door."""

import numpy as np
import pytest

from attractorlab.core import BAM, Autoassociator, ContinuousHopfield, Heteroassociator, Hopfield
from attractorlab.core.analysis.phase_plane import phase_plane

S = [1, 1, 1, -1]


def listed(states):
    return np.asarray(states).tolist()


def test_1_heteroassociator():
    net = Heteroassociator([[1, 0, 0, 0], [1, 1, 0, 0], [0, 0, 0, 1], [0, 0, 1, 1]], [[1, 0], [1, 0], [0, 1], [0, 1]])
    assert listed(net.weights) == [[2, 0], [1, 0], [0, 1], [0, 2]]
    for cue, sums, output in (
        ([1, 0, 0, 0], [2, 0], [1, 0]),
        ([0, 1, 0, 0], [1, 0], [1, 0]),
        ([0, 1, 1, 0], [1, 1], [1, 1]),
    ):
        assert (listed(net.net_input(cue)), listed(net.recall(cue).final)) == (sums, output)
    assert "no stored target" in str(net.recall([0, 1, 1, 0]).verdict)


@pytest.mark.parametrize(
    ("diagonal", "cue", "sums", "recalled"),
    [
        ("keep", S, [4, 4, 4, -4], True),
        ("keep", [-1, 1, 1, -1], [2, 2, 2, -2], True),
        ("keep", [0, 0, 1, -1], [2, 2, 2, -2], True),
        ("keep", [-1, -1, 1, -1], [0, 0, 0, 0], False),
        ("zero", S, [3, 3, 3, -3], True),
        ("zero", [-1, 1, 1, -1], [3, 1, 1, -1], True),
        ("zero", [0, 0, 1, -1], [2, 2, 1, -1], True),
        ("zero", [-1, -1, 1, -1], [1, 1, -1, 1], False),
    ],
)
def test_2_and_3_one_pass(diagonal, cue, sums, recalled):
    net = Autoassociator([S], diagonal=diagonal)
    run = net.recall(cue, one_pass=True)
    assert (listed(net.net_input(cue)), listed(run.states)) == (sums, [cue, listed(np.sign(sums))])
    assert str(run.verdict).startswith("output: stored pattern 1" if recalled else "output: not recognised")


def test_4_iterated_recall():
    assert listed(Autoassociator([S]).recall([1, 0, 0, 0]).states) == [[1, 0, 0, 0], [0, 1, 1, -1], S]


def test_5_a_cycle_or_a_coin():
    net, cue = Autoassociator([S]), [-1, -1, 1, -1]
    assert listed(net.recall(cue).cycle) == [cue, [1, 1, -1, 1]]
    overlaps = net.recall_many([cue] * 4000, schedule="random").final @ S
    assert set(overlaps) == {4, -4}
    assert (overlaps > 0).mean() == pytest.approx(0.5, abs=0.025)


def test_6_not_stored():
    net = Autoassociator([[1, -1, -1, 1], [1, 1, -1, 1]])
    run = net.recall([1, -1, -1, 1])
    assert (listed(net.net_input([1, -1, -1, 1])), listed(run.final)) == ([4, 0, -4, 4], [1, 0, -1, 1])
    assert "unit 2 is undecided" in str(run.verdict)


def test_7_orthogonal_patterns():
    patterns = [[1, 1, -1, -1], [-1, 1, 1, -1], [-1, 1, -1, 1]]
    assert listed(Autoassociator(patterns).weights) == listed(np.eye(4) - 1)
    assert Autoassociator(patterns).stability.stable.all()
    collapsed = Hopfield([*patterns, [1, 1, 1, 1]])
    assert not collapsed.weights.any()
    assert "rests on ties" in str(collapsed.recall(patterns[0]).verdict)


def test_8_hopfield_by_hand():
    run = Hopfield([[1, 1, 1, 0]]).recall([0, 0, 1, 0], schedule=[0, 3, 2, 1], hold_cue=True)
    assert listed(run.states[1:]) == [[1, 0, 1, 0]] * 3 + [[1, 1, 1, 0]]
    assert listed(run.energies) == [-1, -2, -2, -2, -4]
    assert str(run.verdict) == "fixed point: stored pattern 1"


def test_9_the_order_decides():
    net = Hopfield([[0, 1, 1, 0, 1], [1, 0, 1, 0, 1]], tie="on")
    assert listed(net.recall([1] * 5, schedule=[1, 3, 2, 4, 0]).final) == [1, 0, 1, 0, 1]
    assert listed(net.recall([1] * 5, schedule=[2, 0, 4, 1, 3]).final) == [0, 1, 1, 0, 1]


def test_10_bam():
    xs, ys = [[1, 0, 1, 0, 1, 0], [1, 1, 1, 0, 0, 0]], [[1, 1, 0, 0], [1, 0, 1, 0]]
    net = BAM(xs, ys)
    assert listed(net.net_input(x=xs[0])) == [4, 2, -2, -4]
    for x, y in zip(xs, ys, strict=True):
        for run in (net.recall(x=x), net.recall(y=y), net.recall(x=x, y=y), net.recall(y=y, schedule="random")):
            assert (listed(run.x), listed(run.y), run.energies[-1], net.energy(x, y)) == (x, y, -6, -6)


def test_11_and_12_cycles():
    run = Hopfield.from_weights([[0, -1], [-1, 0]]).recall([-1, -1], schedule="sync")
    assert (str(run.verdict), len(set(run.energies))) == ("cycle of period 2", 1)
    turning = Hopfield.from_weights([[0, 1], [-1, 0]])
    assert turning.recall([1, 1], schedule="sync").period == 4
    wandering = turning.recall([1, 1], max_steps=50)
    assert wandering.period == 0
    assert str(wandering.verdict).startswith("not settled after 50 steps")
    assert "closed set of 4 states" in str(wandering.verdict)


def test_13_continuous():
    net = ContinuousHopfield.from_weights([[0, 1], [1, 0]], gain=1.4, activation="arctan")
    np.testing.assert_allclose(net.recall([-0.9, 0.3]).final, [-0.5729] * 2, atol=6e-5)
    found = {(*point.state.round(4), point.stability) for point in phase_plane(net).fixed_points}
    assert found == {(0.5729, 0.5729, "stable"), (-0.5729, -0.5729, "stable"), (0, 0, "saddle")}
    below = phase_plane(ContinuousHopfield.from_weights([[0, 1], [1, 0]], gain=0.9, activation="arctan"))
    assert [point.stability for point in below.fixed_points] == ["stable"]
