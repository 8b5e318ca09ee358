"""Cues that are judged together get what each would get alone."""

import numpy as np
import pytest

from attractorlab.core.edits import grid_edits, model_edits, shelf_edits
from attractorlab.core.edits.run_edits import with_options
from attractorlab.core.models.registry import MODELS
from attractorlab.core.scene.building import build_net, build_run
from attractorlab.core.scene.scene import Scene
from attractorlab.core.views.cue_batch import judged_runs

CASES = [
    *((key, {}, {}) for key, model in MODELS.items() if model.stores_patterns),
    *((key, {"coding": "binary"}, {}) for key in ("hopfield", "bam", "heteroassociator")),
    ("hopfield", {"rule": "pseudo-inverse"}, {"schedule": "sync"}),
    ("hopfield", {"tie": "zero"}, {"schedule": "sequential"}),
    ("hopfield", {}, {"hold_cue": True}),
    ("hopfield", {}, {"temperature": 2.0, "max_steps": 60}),
    ("hopfield", {}, {"max_steps": 20}),
]


def stored(model, settings, options):
    scene = model_edits.set_settings(model_edits.set_model(Scene.blank((4, 6)), model), settings)
    return with_options(shelf_edits.generate(scene, "random", 4, 0, 3), **options)


def cues_for(scene):
    """From the memories themselves to pure noise, and every third with unknown units."""
    random = np.random.default_rng(0)
    memories = np.array([scene.shelf[place % 4].sides[0] for place in range(60)])
    cues = np.where(random.random(memories.shape) < np.arange(60)[:, None] // 4 / 28, -memories, memories)
    cues[2::3, :5] = 0
    return cues


@pytest.mark.parametrize(("model", "settings", "options"), CASES)
def test_each_cue_has_the_verdict_of_its_own_run(model, settings, options):
    scene = stored(model, settings, options)
    net, cues, blank = build_net(scene), cues_for(scene), np.zeros(len(scene.cues[1]), np.int8)
    for trial, (cue, (run, steps)) in enumerate(zip(cues, judged_runs(scene, net, list(cues)), strict=True)):
        alone = build_run(with_options(grid_edits.set_cues(scene, [cue, blank]), trial=trial), net)
        assert (str(run.verdict), run.verdict.pattern) == (str(alone.verdict), alone.verdict.pattern)
        assert (run.period, steps) == (alone.period, alone.steps)
        np.testing.assert_array_equal(run.final, alone.final)


def test_cues_that_lead_to_one_memory_share_a_run():
    scene = stored("hopfield", {}, {})
    runs = [run for run, _ in judged_runs(scene, build_net(scene), list(cues_for(scene)))]
    assert len(set(map(id, runs))) < len(runs) - 10
