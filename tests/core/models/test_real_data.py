"""Many patterns, noisy training, and the attractors of grey nets."""

import tracemalloc
import weakref

import numpy as np
import pytest

from attractorlab.core import DenseMemory, HiddenLayerMemory, Hopfield, SoftmaxMemory, sample_attractors
from attractorlab.core.analysis.sampling import recall_noisy
from attractorlab.core.arrays import LARGE, frozen, largest, stacked
from attractorlab.core.edits import exchange, grid_edits, model_edits, sharing, shelf_edits
from attractorlab.core.files.workspace import read_workspace, write_workspace
from attractorlab.core.models.registry import MODELS
from attractorlab.core.models.run_options import RunOptions
from attractorlab.core.patterns import edits
from attractorlab.core.patterns.draws import Draws
from attractorlab.core.patterns.pattern_set import PatternSet
from attractorlab.core.progress import Cancelled, Task
from attractorlab.core.runs.identity import identify
from attractorlab.core.scene.building import build_net, net_arguments
from attractorlab.core.scene.scene import Scene
from attractorlab.core.scene.workspace import Desk, Workspace
from attractorlab.core.views.memory_diagnosis import diagnose_memory
from attractorlab.core.views.run_diagnosis import diagnose_run
from attractorlab.core.views.solution import solve
from attractorlab.core.views.stability_survey import stability_at, survey


def scene_with(values, shape, model="hopfield", **settings):
    scene = model_edits.set_settings(model_edits.set_model(Scene.blank((1, 2)), model), settings)
    return exchange.replaced(scene, PatternSet(values, shape, (), coding="bipolar"))


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_hundred_thousand_memories_are_saved_and_reopened_and_one_more_is_refused(tmp_path):
    patterns = Draws(1).signs(100_000, 48)
    scene = scene_with(patterns, (6, 8), "dense")
    write_workspace(Workspace(Desk(scene)), tmp_path / "many.alab")
    net = read_workspace(tmp_path / "many.alab").net()
    assert net.recall(patterns[-1] * np.r_[-1, [1] * 47]).verdict.pattern == 99_999
    with pytest.raises(ValueError, match="at most 100,000"):
        shelf_edits.store(scene, [patterns[0]])


def test_hebb_weights_that_outgrow_sixteen_bits_give_the_run_of_their_matrix():
    patterns = edits.flipped(np.tile(Draws(1).signs(96), (50_000, 1)), 0.02, Draws(2))
    weights = patterns.T.astype(float) @ patterns - 50_000 * np.eye(96)
    net, cue = Hopfield(patterns), edits.flipped(patterns[0], 0.3, Draws(3))
    assert np.abs(weights).max() > 2**15
    assert np.array_equal(net.weights, weights)
    assert np.array_equal(net.recall(cue, schedule="sync").states[1], np.sign(cue @ weights))


def test_a_large_grey_shelf_is_held_once_and_recalls_as_it_does_in_float64():
    values = frozen((2 * Draws(4).uniform(LARGE // 1024, 1024) - 1).astype(np.float32))
    scene = scene_with(values, (32, 32), "softmax", beta=0.2)
    names = [memory.name for memory in scene.shelf]
    net, wide = build_net(scene), SoftmaxMemory(values.astype(np.float64), beta=0.2, names=names)
    assert np.shares_memory(net.memories.states, values)
    cue = edits.erased(0.6 * values[7] + 0.4 * values[9], 0.2, Draws(5))
    ours, theirs = net.recall(cue), wide.recall(cue)
    assert (ours.verdict, ours.verdict.pattern) == (theirs.verdict, 7)
    assert ours.energies == pytest.approx(theirs.energies)
    moved = [memory.sides[0] for memory in shelf_edits.move(scene, 5, 2).shelf]
    assert np.array_equal(stacked(moved)[:6], values[[0, 1, 5, 2, 3, 4]])


def test_a_reopened_large_shelf_shares_the_patterns_that_are_known(tmp_path):
    values = frozen((2 * Draws(4).uniform(LARGE // 1024 + 2, 1024) - 1).astype(np.float32))
    known = scene_with(values, (32, 32), "softmax")
    edited = shelf_edits.switch(shelf_edits.delete(known, [0]), 5, False)
    edited = grid_edits.redraw(edited, 2, 0, np.negative)
    write_workspace(Workspace(Desk(edited)), tmp_path / "large.alab")
    read = read_workspace(tmp_path / "large.alab")
    file_array = weakref.ref(read.scene.shelf[0].sides[0].base)
    shared = sharing.sharing_patterns(read, known).scene
    assert [(each.name, each.enabled) for each in shared.shelf] == [(each.name, each.enabled) for each in edited.shelf]
    assert np.array_equal(*(stacked([each.sides[0] for each in scene.shelf]) for scene in (shared, read.scene)))
    assert [place for place, each in enumerate(shared.shelf) if not np.shares_memory(each.sides[0], values)] == [2]
    assert sharing.sharing_patterns(read, Scene.blank((32, 32))) is read
    del read
    assert file_array() is None


def test_a_cancelled_task_stops_copying_a_large_shelf():
    task = Task()
    task.cancel()
    with task.active(), pytest.raises(Cancelled):
        stacked([np.ones(1024, np.int8)] * (LARGE // 1024))


@pytest.mark.parametrize("beta", [0.01, 1, 30])
def test_screened_softmax_shares_are_those_of_the_formula(beta):
    patterns = np.repeat(2 * Draws(6).uniform(4096, 16) - 1, 8, axis=1)
    state = (patterns[0] + patterns[1]) / 2
    scores = -beta * np.square(patterns - state).sum(axis=1) / 2
    shares = np.exp(scores - scores.max())
    found = SoftmaxMemory(patterns, beta=beta).dynamics.memory_shares(state)
    assert found == pytest.approx(shares / shares.sum(), abs=1e-12)


def test_a_mixture_and_the_nearest_memory_are_named_among_very_many():
    patterns = Draws(7).signs(LARGE // 512, 512)
    net = DenseMemory(patterns)
    mixture = np.sign(patterns[5] - patterns[20_000] + patterns[30_000])
    assert identify(mixture, net.memories).text == "mixture of patterns 6, 20001 (inverted) and 30001"
    near = edits.erased(edits.flipped(patterns[9], 0.1, Draws(8)), 0.1, Draws(9))
    assert identify(near, net.memories).remoteness == f"{np.count_nonzero(near != patterns[9])} bits from pattern 10"


def test_the_largest_values_come_in_the_order_of_a_stable_sort():
    values = (Draws(1).bits(200) % 9).astype(float)
    for count in (0, 1, 30, 200, 300):
        assert np.array_equal(largest(values, count), np.argsort(-values, kind="stable")[:count])


def test_a_survey_goes_on_from_any_point_to_the_whole_stability():
    patterns = Draws(2).signs(2500, 24)
    net, whole, task = DenseMemory(patterns), DenseMemory(patterns).stability, Task()
    with task.active():
        found = survey(net, stability_at(net, slice(123)))
    assert 0 < whole.stable.sum() < 2500
    assert np.array_equal(found.wrong_bits, whole.wrong_bits)
    assert np.array_equal(task.partial.ties, whole.ties)


def test_training_noise_teaches_the_net_to_mend_cues():
    patterns = Draws(3).signs(40, 64)
    cues = edits.flipped(patterns, 0.1, Draws(4))
    plain, noisy = (HiddenLayerMemory(patterns, **more) for more in ({}, {"training_noise": 0.2}))
    recalled = [(net.recall_many(cues).recalled == np.arange(40)).mean() for net in (plain, noisy)]
    assert recalled[0] < 0.6 < 0.9 <= recalled[1]
    assert noisy.outcome.reason == "learnt"
    assert np.array_equal(noisy.weights, HiddenLayerMemory(patterns, training_noise=0.2).weights)
    with pytest.raises(ValueError, match=r"0\.5"):
        HiddenLayerMemory(patterns, training_noise=0.7)


def test_why_offers_training_noise_where_it_brings_the_memory_back():
    scene = scene_with(Draws(3).signs(40, 64), (8, 8), "hidden-layer")
    scene = grid_edits.set_cues(scene, [edits.flipped(scene.cues[0], 0.15, Draws(4))])
    solution = solve(scene, build_net(scene))
    offer = diagnose_run(solution).offers[-1]
    mended = offer.edit(scene)
    assert (solution.run.verdict.pattern, solve(mended, build_net(mended)).run.verdict.pattern) == (None, 0)
    assert offer.label.startswith("Train with up to")


def test_why_names_an_automatic_beta_and_raises_it_from_there():
    scene = scene_with(np.array([[1, 1, 1, 1], [1, 1, 1, -1], [1, 1, -1, -1], [-1, 1, 1, -1]]), (2, 2), "softmax")
    net = build_net(scene)
    lost = diagnose_memory(scene, net, 0)
    assert lost.answer.endswith("β is 1, chosen automatically.")
    assert lost.offers[-1].label == "Raise β to 2"
    assert diagnose_memory(scene, net, 1).answer == "Yes: updates move its values, but keep its signs."


@pytest.mark.parametrize("interaction", ["polynomial", "rectified"])
@pytest.mark.parametrize("power", [None, 3])
def test_why_offers_a_steeper_energy_where_a_cubic_one_loses_memories_that_are_alike(interaction, power):
    patterns = np.where(Draws(1).uniform(20, 64) < 0.15, 1, -1)
    scene = scene_with(patterns, (8, 8), "dense", interaction=interaction, power=power)
    assert not build_net(scene).stability.stable[0]
    raised, exponential = diagnose_memory(scene, build_net(scene), 0).offers
    higher = raised.edit(scene).values["power"]
    assert (raised.label, exponential.label) == (f"Raise the power to {higher}", "Use the exponential F")
    assert DenseMemory(patterns, interaction=interaction, power=higher).stability.stable[0]
    assert build_net(exponential.edit(scene)).stability.stable[0]


def test_why_says_that_a_rectified_energy_is_flat_at_an_inverse():
    scene = scene_with(Draws(1).signs(1, 16), (4, 4), "dense", interaction="rectified")
    scene = grid_edits.set_cues(scene, [-scene.cues[0]])
    assert "F is 0 for its overlap with every memory" in diagnose_run(solve(scene, build_net(scene))).answer


def test_sampling_finds_each_grey_memory_once():
    patterns = 2 * Draws(5).uniform(4, 12) - 1
    table = sample_attractors(SoftmaxMemory(patterns), 300)
    assert sorted(each.name for each in table) == [f"stored pattern {number}" for number in (1, 2, 3, 4)]
    assert all(np.allclose(each.cycle[0], patterns[int(each.name[-1]) - 1]) for each in table)
    assert sum(each.basin_size for each in table) == 300


@pytest.mark.parametrize("key", ["sigmoid", "continuous", "box"])
def test_sampling_a_grey_net_of_one_memory_finds_it_and_its_inverse(key):
    table = sample_attractors(MODELS[key]([[1, 1, -1, 1, -1]]), 100)
    assert sorted(each.name for each in table) == ["inverse of pattern 1", "the signs of stored pattern 1"]
    assert all(0.3 < each.share < 0.7 for each in table)


def test_saved_weights_still_serve_a_shelf_that_shares_its_patterns(tmp_path, monkeypatch):
    monkeypatch.setattr(sharing, "LARGE", 1)
    known = scene_with(Draws(2).signs(3, 16), (4, 4), "hopfield", rule="delta")
    write_workspace(Workspace(Desk(known)), tmp_path / "learnt.alab", build_net(known).trained_state())
    shared = sharing.sharing_patterns(read_workspace(tmp_path / "learnt.alab"), known).scene
    assert shared.shelf == known.shelf
    assert build_net(shared).learnt is shared.saved_learning[1]


def test_a_grey_shelf_is_cut_to_signs_without_being_stacked_first():
    values = 2 * Draws(3).uniform(2000, 1024) - 1
    scene = model_edits.set_model(scene_with(values, (32, 32), "softmax"), "dense")
    assert np.array_equal(net_arguments(scene)[0][0], np.where(values > 0, 1, -1))
    assert peak_bytes(lambda: net_arguments(scene)) < values.nbytes / 2


def test_many_grey_runs_are_not_scored_against_every_memory_at_once():
    net, cues = SoftmaxMemory(2 * Draws(4).uniform(20_000, 8) - 1, beta=1e4), np.arange(1000)
    options = RunOptions(seed=1)
    assert recall_noisy(net, cues[:50], 0, Draws(1), options).all()
    assert peak_bytes(lambda: recall_noisy(net, cues, 0, Draws(1), options)) < 8 * 20_000 * 1000 / 2
    assert peak_bytes(lambda: net.dynamics.energy(net.memories.states[cues])) < 8 * 20_000 * 1000 / 2
