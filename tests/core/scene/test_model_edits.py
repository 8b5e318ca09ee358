"""A change of model loses nothing."""

from dataclasses import replace
from functools import reduce

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from attractorlab.core.analysis.breakpoints import Breakpoint
from attractorlab.core.edits import exchange, grid_edits, model_edits, run_edits, shelf_edits
from attractorlab.core.edits.spec import examples
from attractorlab.core.engine.schedules import Detour
from attractorlab.core.files.workspace import read_workspace, write_workspace
from attractorlab.core.learning.registry import RULES
from attractorlab.core.models.registry import MODELS
from attractorlab.core.scene.building import build_net
from attractorlab.core.scene.workspace import Desk, Workspace
from support.scenes import example, plain, scene_with


def much_used():
    scene = scene_with(
        patterns=[[1, 0, 1, 1, 0, 0], [0, 1, 1, 0, 1, 0]],
        settings={"coding": "binary", "rule": "delta", "rate": 0.1, "tie": "off", "threshold": [0, 1, 0, 0, 1, 0]},
        cue="A", schedule=[3, 1, 2, 6], hold_cue=True, temperature=0.5, max_steps=40, note="Mine",
    )  # fmt: skip
    scene = run_edits.branch(run_edits.clamp(scene, [4], True), Detour(2, "flip", 1))
    return replace(scene, breakpoints=(Breakpoint("flip", 2),), stop_after=3)


SCENES = {"much used": much_used(), **{key: example(key) for key in examples()}}


def work(scene):
    return plain(replace(scene, parked={})), dict(scene.settings)


@pytest.mark.parametrize("name", SCENES)
def test_a_round_trip_through_any_model_changes_nothing_even_by_way_of_a_file(name, tmp_path):
    scene = SCENES[name]
    for model in MODELS:
        away = model_edits.set_model(scene, model)
        back = model_edits.set_model(away, scene.model)
        assert work(back) == work(scene)
        assert back.has_run_of(scene)
        if name in ("much used", "example-12", "words", "salesman"):
            write_workspace(Workspace(Desk(away)), tmp_path / "away.alab")
            reopened = read_workspace(tmp_path / "away.alab").scene
            assert work(model_edits.set_model(reopened, scene.model)) == work(scene)


@given(st.sampled_from(list(SCENES)), st.lists(st.sampled_from(list(MODELS)), max_size=5))
def test_nor_does_a_longer_journey(name, models):
    scene = SCENES[name]
    assert work(reduce(model_edits.set_model, [*models, scene.model], scene)) == work(scene)


def test_made_up_partners_are_no_targets_but_drawn_ones_are():
    paired = shelf_edits.move(model_edits.set_model(example("digits"), "bam"), 0, 3)
    single = model_edits.set_model(paired, "hopfield")
    assert exchange.shelf_patterns(single).targets is None
    assert plain(model_edits.set_model(single, "bam").shelf) == plain(paired.shelf)
    for place in range(4):
        paired = grid_edits.redraw(paired, place, 1, np.negative)
    assert len(exchange.shelf_patterns(model_edits.set_model(paired, "hopfield")).targets) == 4


def test_each_model_keeps_its_own_typed_matrix():
    square = example("example-12")
    oblong = model_edits.set_weights(model_edits.set_model(square, "bam"), np.ones((2, 16)))
    assert model_edits.set_model(oblong, "hopfield").weights is square.weights
    assert model_edits.set_model(model_edits.set_model(oblong, "hopfield"), "bam").weights is oblong.weights


def test_what_a_waiting_model_numbered_goes_when_the_units_do():
    resized = grid_edits.resize(model_edits.set_model(much_used(), "bam"), 0, (1, 2))
    back = model_edits.set_model(resized, "hopfield")
    assert (back.options.clamped, back.options.schedule, back.options.detours, back.breakpoints) == ((), None, (), ())
    assert (back.values["rule"], back.options.hold_cue) == ("delta", True)


@pytest.mark.parametrize("coding", ["bipolar", "binary"])
@pytest.mark.parametrize(
    ("model", "rule"),
    [
        (model, rule)
        for model in ("hopfield", "autoassociator", "bam", "heteroassociator")
        for rule in RULES
        if MODELS[model].association in RULES[rule].associations
    ],
)
def test_typing_the_learnt_matrix_back_in_changes_no_decision(model, rule, coding):
    scene = shelf_edits.generate(
        scene_with(model=model, shape=[4, 5], settings={"rule": rule, "coding": coding}), "sparse", 3, 0.2, 1
    )
    net = build_net(scene)
    typed = model_edits.alter_weights(scene, net, net.weights)
    assert build_net(typed).thresholds.tolist() == net.thresholds.tolist()
    assert build_net(typed).stability.stable.tolist() == net.stability.stable.tolist()
    assert build_net(model_edits.set_weights(typed, None)).thresholds.tolist() == net.thresholds.tolist()
    assert build_net(model_edits.set_setting(typed, "threshold", 7)).thresholds[-1] == 7
