"""What holds for every experiment: seeds, threads, replays, cancelling, saving and refusals."""

import inspect
import json
from dataclasses import dataclass, replace

import numpy as np
import pytest
from scipy import stats

from attractorlab.core import Hopfield, experiments, progress
from attractorlab.core.experiments import EXPERIMENTS, failed_trial, running
from attractorlab.core.experiments.catalogue.capacity import Capacity
from attractorlab.core.experiments.catalogue.one_step_error import OneStepError
from attractorlab.core.experiments.experiment import Experiment
from attractorlab.core.experiments.notebook import SavedResults
from attractorlab.core.experiments.plotting.overlay import Overlay
from attractorlab.core.files.workspace import read_workspace, write_workspace
from attractorlab.core.learning.hebb import Hebb
from attractorlab.core.learning.registry import RULES
from attractorlab.core.models.registry import MODELS
from attractorlab.core.models.weighted import RULE
from attractorlab.core.scene.building import build_net, build_run
from attractorlab.core.scene.workspace import Desk, Workspace
from attractorlab.core.settings.declaring import declared
from support import random_signs


def misses_pattern_1(run):
    return run.verdict.pattern != 0


SMALL = {
    "capacity": ({"units": 30, "patterns": [6, 7], "noise": 0.1}, misses_pattern_1),
    "one-step-error": ({"units": 70, "patterns": [200], "diagonal": "each"}, lambda run: len(run.log.changes) == 1),
    "noise": ({"units": 30, "patterns": 3, "noise": [0.35]}, misses_pattern_1),
    "convergence": ({"units": 12, "asymmetry": [0.6], "max_sweeps": 20}, lambda run: run.period != 1),
    "spurious": ({"units": 9, "patterns": [3]}, lambda run: run.verdict.kind in ("mixture", "spurious")),
    "sparse": ({"units": 30, "activity": [0.2], "threshold": [0.3]}, lambda run: len(run.log.changes) > 0),
    "damage": ({"units": 30, "patterns": 3, "damage": [0.6]}, misses_pattern_1),
    "hidden-layer": (
        {"units": [5], "patterns": [3]},
        lambda run: run.period != 1 or run.verdict.pattern is None or np.abs(run.final - run.states[0]).sum() != 2,
    ),
    "temperature": ({"units": 300, "temperature": [0.35], "sweeps": 10}, lambda run: run.mean_overlaps.min() <= 0.25),
    "phase-diagram": ({"units": 60, "load": [0.1], "temperature": [0.6]}, lambda run: run.mean_overlaps[0] < 0.5),
}


def small(key, **changes):
    return EXPERIMENTS[key].of({"trials": 12, **SMALL[key][0], **changes})


every_experiment = pytest.mark.parametrize("key", EXPERIMENTS)


@every_experiment
def test_results_follow_the_seed_and_not_the_threads(key, monkeypatch):
    tables = []
    monkeypatch.setattr(running, "_SECONDS_WORTH_A_THREAD", -1)
    for cores, seed in ((1, 1), (5, 1), (5, 2)):
        for module in (progress, running):
            monkeypatch.setattr(module, "CORES", cores)
        tables.append(running.run(small(key, seed=seed)).rows)
    assert tables[0] == tables[1] != tables[2]


@every_experiment
def test_each_failed_trial_fails_again_from_a_saved_workspace(key, tmp_path):
    table = running.run(small(key))
    row = int(table["failed"].argmax())
    failed = int(table["failed"][row])
    scenes = [failed_trial(table, row, index) for index in sorted({0, failed // 2, failed - 1})]
    assert len({scene.title for scene in scenes}) == len(scenes) > 1
    for scene in scenes:
        write_workspace(Workspace(Desk(scene)), tmp_path / "trial.alab")
        assert SMALL[key][1](read_workspace(tmp_path / "trial.alab").run())
    with pytest.raises(ValueError, match=f"has {failed} failed trials"):
        failed_trial(table, row, failed)


@every_experiment
def test_results_survive_as_plain_json(key):
    table = running.run(small(key, trials=1))
    kept = SavedResults.read(json.loads(json.dumps(SavedResults((table,)).section(), allow_nan=False)))
    assert not kept.problem
    assert kept.tables[0].rows == table.rows == running.run(kept.tables[0].experiment).rows
    overlay = Overlay(EXPERIMENTS[key], kept.tables)
    assert all(overlay.chart(view).curves for view in overlay.views())


@every_experiment
def test_the_function_takes_each_setting_by_name(key):
    keywords = inspect.signature(getattr(experiments, key.replace("-", "_"))).parameters
    assert {name for name, field in EXPERIMENTS[key]().form.items() if not field.setting.rare} <= set(keywords)


@pytest.mark.parametrize(
    "settings",
    [
        {"units": 37, "noise": 0.2},
        {"units": 64, "schedule": "sync", "tie": "zero"},
        {"units": 21, "schedule": "shuffled", "noise": 0.3, "diagonal": "keep", "tie": "off"},
        {"units": 40, "model": "autoassociator", "model_settings": {"scale": "1/P"}},
        {"units": 40, "model_settings": {"scale": "1/P", "threshold": 0.5}},
        {"units": 27, "model": "bam", "noise": 0.2},
        {"units": 27, "model": "bam", "noise": 0.2, "schedule": "random"},
        {"units": 27, "model": "heteroassociator", "noise": 0.2},
        {"units": 27, "model": "sigmoid", "noise": 0.2},
        {"units": 27, "model": "box", "noise": 0.2},
        *({"units": 27, "model": "sigmoid", "noise": 0.2, "schedule": name} for name in ("sequential", "random")),
        {"units": 27, "model": "sigmoid", "noise": 0.5, "model_settings": {"gain": 30}},  # some of its runs cycle
        {"units": 14, "model": "continuous", "noise": 0.2},
        {"units": 27, "model": "softmax", "noise": 0.3},
        {"units": 27, "model": "softmax", "noise": 0.3, "model_settings": {"beta": 0.2}},
        *({"units": 40, "rule": rule, "noise": 0.2} for rule in ("pseudo-inverse", "covariance", "storkey")),
    ],
)
@pytest.mark.parametrize("count", [1, 6, 33])
def test_packed_and_stacked_trials_equal_their_scenes(settings, count):
    experiment = Capacity(**settings)
    quick = experiment.measure_many(count, range(3, 18))
    np.testing.assert_allclose(quick, Experiment.measure_many(experiment, count, range(3, 18)), atol=1e-9)


@pytest.mark.parametrize("units", [2, 63, 64, 65, 130])
def test_the_packed_one_step_trials_equal_their_scenes(units):
    experiment = OneStepError(units=units)
    quick = experiment.measure_many(2 * units, range(40))
    assert 0 < quick.mean() < 1
    np.testing.assert_array_equal(quick, Experiment.measure_many(experiment, 2 * units, range(40)))


@pytest.mark.parametrize("model", [key for key, model in MODELS.items() if model.stores_patterns])
def test_every_memory_has_a_capacity_and_replays_it(model):
    experiment = Capacity(model=model, units=24, patterns=2, noise=0.05, trials=2)
    assert running.run(experiment)["overlap"][0] > 0.7
    scene = experiment.scene(2, 0)
    run = build_run(scene, build_net(scene))
    assert experiment.measure(2, 0)[0] == pytest.approx(run.overlaps[-1].max())


def test_a_new_rule_and_a_new_model_join_by_being_registered(monkeypatch):
    class Unlearning(Hebb):
        key, label = "unlearning", "Unlearning"

        def weights(self):
            return self.tidy(-super().weights().matrix)

    @dataclass(eq=False, repr=False, kw_only=True)
    class Contrary(Hopfield):
        key, label = "contrary", "Contrary"
        rule: str = declared(RULE, "unlearning")

    monkeypatch.setitem(RULES, "unlearning", Unlearning)
    monkeypatch.setitem(MODELS, "contrary", Contrary)
    for settings in ({"rule": "unlearning"}, {"model": "contrary"}):
        assert experiments.capacity(patterns=1, trials=2, **settings)["stable"][0] == 0


def test_limits_are_those_of_student_and_wilson():
    experiment = Capacity(units=40, patterns=10, trials=25)
    table, (overlaps, recalled, *_) = running.run(experiment), experiment.measure_many(10, range(25)).T
    student = stats.ttest_1samp(overlaps, 0).confidence_interval()
    wilson = stats.binomtest(int(recalled.sum()), 25).proportion_ci(method="wilson")
    limits = [table[name + end][0] for name in ("overlap", "recalled") for end in ("_low", "_high")]
    assert limits == pytest.approx([*student, *wilson])


def test_a_partial_table_is_the_start_of_the_whole_and_cancelling_stops_the_rest(monkeypatch):
    task, seen = progress.Task(), []
    monkeypatch.setattr(running, "_SECONDS_A_WAVE", 0)
    monkeypatch.setattr(running, "publish", lambda table: (seen.append(table), task.cancel()))
    with task.active(), pytest.raises(progress.Cancelled):
        running.run(small("noise", trials=10**9))
    (partial,) = seen
    assert 0 < task.share < 1
    assert partial.rows == running.run(small("noise", trials=int(partial["trials"][0]))).rows


def test_a_failure_on_own_patterns_needs_those_patterns():
    table = experiments.noise(memories=random_signs(0, 3, 20), noise=0.5, trials=6)
    assert len(failed_trial(table, 0).shelf) == 3
    with pytest.raises(ValueError, match="other patterns"):
        failed_trial(replace(table, experiment=replace(table.experiment, memories=random_signs(1, 3, 20))), 0)


def test_curves_are_named_by_what_sets_them_apart():
    tables = [
        experiments.capacity(patterns=2, trials=2, **settings) for settings in ({}, {"rule": "storkey", "units": 50})
    ]
    figure = Overlay(Capacity, tables).chart("overlap")
    assert [line.name for line in figure.curves] == ["Hebb, n = 100", "Storkey, n = 50"]
    assert figure.title == "Capacity: Hopfield, noise 0, 2 trials, seed 1"
    tables[1] = experiments.capacity(
        model="dense", model_settings={"interaction": "polynomial"}, patterns=512, trials=1
    )
    figure = Overlay(Capacity, tables).chart("overlap")
    assert [line.name for line in figure.curves] == [
        "Hopfield, 2 trials",
        "Dense memory, interaction polynomial, 1 trial",
    ]
    assert [line.x.tolist() for line in figure.curves] == [[1], [9]]
    assert round(2 ** next(each.x for each in figure.layers if each.name.startswith("n^2/(6 ln n)"))) == 362


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda result: result.update(experiment="later"), "unknown here"),
        (lambda result: result.pop("columns"), "columns"),
        (lambda result: result["settings"].update(units=-1), "units must be"),
        (lambda result: result["settings"].update(colour=1), "no setting 'colour'"),
        (lambda result: result["settings"].update(model=[]), "model must be"),
        (lambda result: result["columns"].pop("overlap"), "“overlap”"),
        (lambda result: result["columns"].update(stable=["a", 1]), "“stable”"),
        (lambda result: result["columns"].update(failed=[None, 1]), "“failed”"),
        (lambda result: result["columns"].update(patterns=[0, None]), "patterns must be"),
    ],
)
def test_a_damaged_result_gives_a_message_and_is_kept_beside_the_others(damage, message):
    section = SavedResults((running.run(small("capacity")),) * 2).section()
    damage(section["results"][1])
    kept = SavedResults.read(section)
    assert message in kept.problem
    assert len(kept.tables) == 1
    assert kept.section() == section


@pytest.mark.parametrize("section", [3, [], {}, {"results": "none"}])
def test_a_damaged_section_gives_a_message(section):
    assert "damaged" in SavedResults.read(section).problem


@pytest.mark.parametrize(
    ("key", "settings", "message"),
    [
        ("capacity", {"trials": 0}, "trials must be"),
        ("capacity", {"patterns": []}, "from 1 to 1,000 values"),
        ("capacity", {"patterns": [3, 2.5]}, "whole number"),
        ("capacity", {"noise": 15}, "from 0 to 1"),
        ("capacity", {"units": 60_000, "patterns": 10_000}, "at most 279 patterns"),
        ("capacity", {"units": 60_000, "patterns": 1, "rule": "storkey"}, "too large"),
        ("capacity", {"model": "queens"}, "model must be"),
        ("capacity", {"model": "bam", "rule": "storkey"}, "rule must be"),
        ("capacity", {"model": "dense", "rule": "hebb"}, "no setting 'rule'"),
        ("capacity", {"y_units": 5}, "one layer"),
        ("noise", {"memories": [[1, 0, -1]]}, "mix −1 and 0"),
        ("spurious", {"units": 27}, "random starts"),
        ("sparse", {"activity": [0.1, 0.001]}, "none of 100 units"),
        ("hidden-layer", {"units": [8, 3], "patterns": 9}, "only 8 distinct"),
        ("temperature", {"temperature": -1}, "temperature must be"),
        ("temperature", {"sweeps": 10**6}, "at most 800 sweeps"),
    ],
)
def test_bad_input_names_its_cause(key, settings, message):
    with pytest.raises(ValueError, match=message):
        running.run(EXPERIMENTS[key].of(settings))


def test_a_stopped_run_says_how_many_of_its_trials_it_has():
    table = experiments.capacity(patterns=2, trials=7)
    stopped = replace(table, experiment=Capacity(patterns=2, trials=1000))
    assert "7 of 1,000 trials" in Overlay(Capacity, [stopped]).chart("overlap").title
    assert ", 7 trials" in Overlay(Capacity, [table]).chart("overlap").title
