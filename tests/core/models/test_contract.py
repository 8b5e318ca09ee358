"""What every model promises. A newly registered model is tested here without further ado."""

from dataclasses import replace

import numpy as np
import pytest

from attractorlab.core.analysis.structure import structure
from attractorlab.core.edits import model_edits
from attractorlab.core.edits.spec import examples, scene_of
from attractorlab.core.engine.schedules import Detour
from attractorlab.core.models.registry import MODELS
from attractorlab.core.scene.building import build_net, first_state

VARIANTS = [(key, {}) for key in MODELS] + [
    ("bam", {"units": "sigmoid", "scale": "1/n", "gain": 30}),
    ("dense", {"interaction": "polynomial"}),
]
VARIANTS += [
    (key, {"coding": "binary", "rule": "pseudo-inverse"}) for key in ("hopfield", "heteroassociator", "sequence")
]


@pytest.fixture(params=VARIANTS, ids=str, scope="module")
def case(request):
    key, settings = request.param
    scene = model_edits.set_settings(model_edits.set_model(scene_of(examples()["digits"]), key), settings)
    net = build_net(scene)
    return net, first_state(scene, net)[0][net.layers[0].span]


def schedules(net):
    return [name for name in net.schedules if name != "manual"]


def test_every_model_has_an_example():
    assert {spec.model for spec in examples().values()} == set(MODELS)


def test_default_settings_hold_the_memories(case):
    assert case[0].stability.stable.all()


def test_a_batch_row_is_the_single_run_of_that_trial(case):
    net, cue = case
    for schedule in schedules(net):
        options = {"schedule": schedule, "seed": 5, "max_steps": 3 * net.size}
        batch = net.recall_many([cue] * 3, **options)
        for trial in (0, 2):
            run = net.recall(cue, trial=trial, **options)
            np.testing.assert_allclose(batch.final[trial], run.final, atol=1e-12)
            assert (batch.period[trial], batch.steps[trial]) == (run.period, run.steps)


def test_one_pass_from_a_settled_state_logs_every_step_that_it_counts(case):
    net, cue = case
    settled = net.recall(cue).log.final[net.layers[0].span]
    for schedule in schedules(net):
        run = net.recall(settled, schedule=schedule, one_pass=True)
        assert run.steps > 0
        np.testing.assert_allclose(run.log.state(run.steps), run.log.final, atol=1e-12)


def test_the_spectrum_holds_the_size_of_the_weights(case):
    net, _ = case
    found, weights = structure(net), next(iter(net.blocks.values())).matrix
    expected = np.trace(weights @ weights) if found.spectrum_name == "eigenvalues" else np.square(weights).sum()
    assert np.square(found.spectrum).sum() == pytest.approx(expected, abs=1e-6)


def test_the_log_agrees_with_the_model_at_every_step(case):
    net, cue = case
    for schedule in schedules(net):
        log = net.recall(cue, schedule=schedule, max_steps=net.size + 9).log
        steps = np.arange(log.steps + 1)
        states = log.states(steps)
        np.testing.assert_array_equal(log.states(steps[::-1])[::-1], states)
        np.testing.assert_array_equal(states[-1], log.final)
        np.testing.assert_array_equal(log.changes, 1 + np.flatnonzero(np.diff(states, axis=0).any(axis=1)))
        if net.dynamics.has_energy:
            np.testing.assert_allclose(log.energies(steps), [net.dynamics.energy(state) for state in states], atol=1e-8)


def test_terms_add_up_to_the_net_input(case):
    net, cue = case
    state = net.recall(cue, max_steps=1).log.final
    for unit in (0, net.size // 2, net.size - 1):
        terms = net.dynamics.terms(state, unit)
        assert (terms.activities * terms.weights).sum() == pytest.approx(net.dynamics.net_input(state)[unit], abs=1e-9)


def test_clamped_units_stay_and_arguments_are_not_changed(case):
    net, cue = case
    given = cue.astype(float)
    log = net.recall(given, clamped=range(0, len(cue), 2), max_steps=200).log
    np.testing.assert_array_equal(given, cue)
    np.testing.assert_allclose(log.final[: len(cue) : 2], log.state(0)[: len(cue) : 2], atol=1e-9)


def test_a_flip_by_hand_is_in_the_run(case):
    net, cue = case
    log = net.recall(cue, detours=[Detour(1, "flip", net.size - 1)], max_steps=5).log
    assert np.flatnonzero(np.abs(log.state(2) - log.state(1)) > 1e-9).tolist() == [net.size - 1]


def test_bad_input_names_its_cause(case):
    net, cue = case
    for bad, options, cause in (
        (cue[1:], {}, "wrong length"),
        ([np.nan, *cue[1:]], {}, "NaN"),
        ([2, *cue[1:]], {}, "outside"),
        (cue, {"clamped": [net.size]}, "does not exist"),
        (cue, {"clamped": [-1]}, "does not exist"),
        (cue, {"schedule": "fastest"}, "schedule must be"),
        (cue, {"max_steps": -1}, "max_steps"),
        (cue, {"seed": 0.5}, "seed"),
        (cue, {"temperature": -1}, "temperature"),
    ):
        for work in (net.recall, lambda cue, **options: net.recall_many([cue], **options)):
            with pytest.raises(ValueError, match=cause):
                work(bad, **options)
    for setting in net.settings():
        with pytest.raises(ValueError, match=setting.name):
            replace(net, **{setting.name: np.inf})
