"""Every experiment on every source of patterns, and on the user's own net."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

from attractorlab.core import (
    BAM,
    ContinuousHopfield,
    DenseMemory,
    HiddenLayerMemory,
    Hopfield,
    SequenceMemory,
    SoftmaxMemory,
    experiments,
    read_workspace,
)
from attractorlab.core.edits import shelf_edits
from attractorlab.core.experiments import EXPERIMENTS, failed_trial, running
from attractorlab.core.experiments.catalogue.capacity import Capacity
from attractorlab.core.experiments.catalogue.one_step_error import OneStepError
from attractorlab.core.experiments.experiment import Experiment
from attractorlab.core.experiments.notebook import SavedResults
from attractorlab.core.experiments.shelf import with_its_memories
from attractorlab.core.scene.building import build_net, build_run
from support import ROOT, random_signs

MEMORIES = random_signs(3, 5, 12)
POINTS = {
    "patterns": [4], "noise": [0.3], "asymmetry": [0.7], "threshold": [0.3], "damage": [0.7], "temperature": [0.6],
}  # fmt: skip


def set_up(key, source, **changes):
    kind = EXPERIMENTS[key]
    own = {
        "shelf": {"memories": MEMORIES},
        "net": {"net": HiddenLayerMemory(MEMORIES) if key == "hidden-layer" else Hopfield(MEMORIES, rule="storkey")},
    }
    drawn = {"units": 12} | ({"activity": 0.25} if source in ("biased", "sparse") else {})
    return kind.of(
        {"source": source, "trials": 6, kind.across: POINTS[kind.across], **own.get(source, drawn), **changes}
    )


def patterns_of(scene):
    return np.array([memory.sides[0] for memory in scene.shelf], int)


@pytest.mark.parametrize("source", ["random", "biased", "correlated", "sparse", "shelf", "net"])
@pytest.mark.parametrize("key", EXPERIMENTS)
def test_each_source_runs_is_saved_and_replays(key, source):
    experiment = set_up(
        key, source, **({"load": 0.3} if key == "phase-diagram" and source not in ("shelf", "net") else {})
    )
    table = running.run(experiment)
    (kept,) = SavedResults.read(SavedResults((table,)).section()).tables
    assert kept.rows == table.rows == pickle.loads(pickle.dumps(table)).rows
    setup, x = table.setup_of(0), table.columns[experiment.across][0]
    np.testing.assert_array_equal(setup.measure_many(x, range(1, 5)), Experiment.measure_many(setup, x, range(1, 5)))
    if table["failed"].any():
        stored = patterns_of(failed_trial(table, int(table["failed"].argmax())))
        assert np.array_equal(stored, MEMORIES[: len(stored)]) == (source in ("shelf", "net"))


@pytest.mark.parametrize(
    ("settings", "on", "overlap"),
    [
        ({"source": "random"}, 0.5, 0),
        ({"source": "biased"}, 0.7, 0.16),
        ({"source": "sparse", "activity": 0.05}, 0.05, 0.81),
        ({"source": "correlated", "correlation": 0.36}, 0.5, 0.36),
    ],
)
def test_drawn_patterns_have_the_stated_activity_and_overlap(settings, on, overlap):
    patterns = patterns_of(Capacity(units=4000, **settings).scene(10, 0))
    assert (patterns > 0).mean() == pytest.approx(on, abs=0.025)
    assert (patterns @ patterns.T)[np.triu_indices(10, 1)].mean() / 4000 == pytest.approx(overlap, abs=0.02)
    assert (len({*(patterns > 0).sum(axis=1)}) == 1) == (settings["source"] == "sparse")


@pytest.mark.parametrize(
    "settings",
    [
        {"source": "biased", "units": 37},
        {"source": "correlated", "units": 30, "rule": "storkey"},
        {"source": "sparse", "units": 30, "activity": 0.4, "model": "bam"},
        {"units": 30, "temperature": 0.5},
        {"units": 30, "temperature": 0.5, "model": "bam", "schedule": "sync"},
        {"memories": MEMORIES},
        {"memories": MEMORIES, "model": "sequence"},
        {"net": Hopfield((MEMORIES + 1) // 2, tie="off"), "temperature": 2},
        {"net": BAM(MEMORIES, MEMORIES[:, :7])},
        {"net": Hopfield.from_weights(MEMORIES[:2].T @ MEMORIES[:2], patterns=MEMORIES)},
    ],
)
def test_a_batch_ends_where_its_scenes_do(settings):
    experiment = Capacity(noise=0.1, **settings)
    for trial, (overlap, _, stable, *_) in enumerate(experiment.measure_many(5, range(10))):
        scene, memory = experiment.scene(5, trial), trial % 5 if experiment.own else 0
        net = build_net(scene)
        overlaps = build_run(scene, net).overlaps[-1]
        assert overlap == pytest.approx(overlaps.max() if scene.model == "sequence" else overlaps[memory])
        assert stable == net.stability.stable[memory]


@pytest.mark.parametrize("diagonal", ["zero", "keep"])
def test_the_stable_share_of_the_shelf_is_exact_as_memories_are_added(diagonal):
    patterns = random_signs(1, 14, 30)
    table = experiments.capacity(memories=patterns, diagonal=diagonal, trials=5)
    assert table["patterns"].tolist() == list(range(1, 15))
    for count, share in zip(table["patterns"], table["stable"], strict=True):
        stored = patterns[:count]
        weights = stored.T @ stored - (diagonal == "zero") * count * np.eye(30)
        assert share == pytest.approx((stored * (stored @ weights) >= 0).all(axis=1).mean())
    assert table["stable"].min() < 1
    assert table.columns["stable_low"] == table.columns["stable"] == table.columns["stable_high"]


def test_each_memory_has_rows_from_when_it_is_stored():
    net = Hopfield(random_signs(1, 9, 20), names="abcdefghi")
    table = experiments.capacity(net=net, patterns=[2, 9], each_memory=True, trials=3)
    assert table.header[:2] == ["memory", "patterns"]
    assert [row["memory"] for row in table if row["patterns"] == 2] == ["a", "b"]
    assert [row["stable"] for row in table if row["patterns"] == 9] == net.stability.stable.tolist() != [1] * 9
    row = int(table["failed"].argmax())
    scene = failed_trial(table, row)
    assert scene.cues[0].tolist() == net.patterns["abcdefghi".index(table.columns["memory"][row])].tolist()


def test_the_present_net_keeps_its_weights_and_the_shelf_does_not():
    net = Hopfield.from_weights(np.zeros((12, 12)), patterns=MEMORIES[:1])
    assert experiments.noise(net=net, noise=0.1, trials=5)["recalled"] == 0
    assert experiments.noise(memories=MEMORIES[:1], noise=0.1, trials=5)["recalled"] == 1
    assert experiments.damage(net=net, damage=0, noise=0.1, trials=2)["recalled"].tolist() == [0, 0, 0]
    table = experiments.noise(net=Hopfield(MEMORIES), noise=0.5, trials=5)
    other = Capacity(net=Hopfield(MEMORIES, tie="on")).own.scene
    with pytest.raises(ValueError, match="other patterns"):
        failed_trial(with_its_memories(replace(table, experiment=type(table.experiment)(source="net")), [other]), 0)


def test_each_schedule_means_each_that_the_present_net_has():
    assert experiments.convergence(net=ContinuousHopfield(MEMORIES), asymmetry=0, trials=1)["schedule"] == ["sync"]


def test_a_net_takes_the_schedule_that_is_asked_for():
    table = experiments.noise(net=Hopfield(MEMORIES), noise=0.4, schedule="sync", trials=9)
    assert failed_trial(table, 0).options.schedule == "sync"


@pytest.mark.parametrize("which", [{"each_memory": True}, {"memory": "D"}])
def test_a_saved_result_finds_its_memory_again(which):
    table = experiments.noise(memories=MEMORIES, noise=0.5, trials=4, **which)
    (kept,), scene = SavedResults.read(SavedResults((table,)).section()).tables, table.experiment.own.scene
    if "each_memory" in which:
        scene = shelf_edits.rename(shelf_edits.rename(scene, 4, "cat"), 0, "E")
    again = failed_trial(with_its_memories(kept, [scene]), len(kept) - 1)
    assert again.cues[0].tolist() == failed_trial(table, len(table) - 1).cues[0].tolist()


@pytest.mark.parametrize("diagonal", ["zero", "keep"])
@pytest.mark.parametrize("theta", [0, 1.125, 2.25, 3])
def test_a_sparse_capacity_is_the_number_that_the_net_itself_keeps_stable(diagonal, theta):
    experiment = EXPERIMENTS["sparse"].of({"units": 20, "activity": 0.25, "theta": theta, "diagonal": diagonal})
    (x,) = experiment.points()
    for trial, (capacity, _) in enumerate(experiment.measure_many(x, range(6))):
        scene = experiment.scene(x, trial)
        assert len(scene.shelf) == capacity + 1
        assert not build_net(scene).stability.stable.all()
        assert not capacity or build_net(replace(scene, shelf=scene.shelf[:-1])).stability.stable.all()


def test_grey_memories_are_judged_by_their_values():
    pictures = np.random.default_rng(0).random((4, 30))
    for beta, share in ((50, 1), (0.01, 0)):
        table = experiments.capacity(net=SoftmaxMemory(pictures, beta=beta), patterns=4, trials=4)
        assert (table["stable"][0], table["recalled"][0]) == (share, share)


@pytest.mark.parametrize("settings", [{"source": "biased", "units": 21}, {"memories": MEMORIES, "tie": "zero"}])
def test_one_step_errors_of_other_sources_equal_their_scenes(settings):
    experiment = OneStepError(**settings)
    quick = experiment.measure_many(5, range(150))
    assert 0 < quick.mean() < 1
    np.testing.assert_array_equal(quick, Experiment.measure_many(experiment, 5, range(150)))
    assert experiment.theory(5) == [None]


@pytest.mark.parametrize(
    ("key", "settings", "message"),
    [
        ("capacity", {"source": "shelf"}, "needs your memories"),
        ("capacity", {"source": "biased", "memories": MEMORIES}, "not both"),
        ("capacity", {"source": "net", "memories": MEMORIES}, "needs a net"),
        ("capacity", {"activity": 0.2}, "activity has no effect"),
        ("capacity", {"each_memory": True}, "each_memory has no effect"),
        ("capacity", {"memories": MEMORIES, "patterns": 6}, "only 5 patterns to store"),
        ("capacity", {"net": Hopfield(MEMORIES), "rule": "storkey"}, "brings its own settings"),
        ("capacity", {"model": "dense", "temperature": 1}, "takes no temperature"),
        ("capacity", {"net": Hopfield(MEMORIES), "model": "bam"}, "takes no setting 'model'"),
        ("capacity", {"net": Hopfield(MEMORIES), "memories": MEMORIES}, "memories or a net"),
        ("capacity", {"memories": MEMORIES, "memory": "E", "patterns": 2}, "stores that memory"),
        ("one-step-error", {"net": SequenceMemory(MEMORIES)}, "no sequence"),
        ("temperature", {"net": SequenceMemory(MEMORIES)}, "no sequence"),
        ("damage", {"net": DenseMemory(MEMORIES)}, "one matrix of weights"),
        ("temperature", {"memories": MEMORIES[:2]}, "needs three patterns"),
        ("phase-diagram", {"net": DenseMemory(MEMORIES)}, "take a temperature"),
        ("hidden-layer", {"net": Hopfield(MEMORIES)}, "needs a hidden-layer memory"),
        ("hidden-layer", {"memories": random_signs(0, 2, 30)}, "takes 20 units, not 30"),
        ("sparse", {"net": DenseMemory(MEMORIES)}, "have a threshold"),
    ],
)
def test_a_source_that_does_not_suit_says_why(key, settings, message):
    with pytest.raises(ValueError, match=message):
        running.run(EXPERIMENTS[key].of(settings))


@pytest.mark.parametrize("name", ["v3-experiments", "v4-experiments"])
def test_released_results_open_and_come_out_the_same_again(name):
    workspace = read_workspace(ROOT / "tests" / "core" / "files" / "workspaces" / f"{name}.alab")
    kept = SavedResults.read(workspace.notebook["experiments"])
    assert (kept.problem, len(kept.tables)) == ("", 6)
    for table in kept.tables:
        again = running.run(with_its_memories(table, [workspace.scene]).experiment)
        for ours, theirs in zip(again.rows, table.rows, strict=True):
            assert ours == pytest.approx(theirs)
