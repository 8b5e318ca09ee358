"""What the window says of a scene is true."""

import numpy as np
import pytest

from attractorlab.core import Hopfield, NQueens
from attractorlab.core.analysis.structure import structure
from attractorlab.core.analysis.trace import trace_rows
from attractorlab.core.edits import model_edits, shelf_edits
from attractorlab.core.edits.run_edits import set_options
from attractorlab.core.scene.building import build_net, build_run
from attractorlab.core.views.frame import frame_at
from attractorlab.core.views.headline import headline_of
from attractorlab.core.views.learning_replay import LearningProgress
from attractorlab.core.views.memory_diagnosis import diagnose_memory
from attractorlab.core.views.problem_runs import summary_of_runs
from attractorlab.core.views.run_diagnosis import diagnose_run
from attractorlab.core.views.shelf_status import held_names, memory_status, newcomer_warning
from attractorlab.core.views.solution import solve
from support.scenes import example, scene_with


def why(scene):
    return diagnose_run(solve(scene, build_net(scene)))


def test_rank_and_products_are_of_the_vectors_that_the_net_learns():
    scene = example("example-1")
    found = structure(build_net(scene))
    assert (found.rank, found.products[1, 3], "independent" in found.remark, "0/1" in found.remark) == (
        4,
        0,
        True,
        True,
    )
    found = structure(build_net(model_edits.set_model(scene, "bam")))
    assert (found.rank, found.products[1, 3], "±1" in found.remark) == (3, -4, True)
    grey = structure(build_net(scene_with(model="softmax", patterns=[[0.9, -0.9], [0.2, -0.1]])))
    assert (grey.rank, grey.products[0, 1]) == (2, pytest.approx(0.27))


@pytest.mark.parametrize(("diagonal", "words"), [("zero", "W = 0"), ("keep", "W is 0 off its diagonal")])
@pytest.mark.parametrize("rule", ["pseudo-inverse", "delta"])
def test_weights_that_hold_nothing_are_not_said_to_store(rule, diagonal, words):
    net = Hopfield(np.random.default_rng(0).choice([-1, 1], (24, 12)), rule=rule, diagonal=diagonal)
    assert (net.outcome.reason, len(net.outcome.unstored)) == ("stalled", 24)
    assert f"{words}, which holds nothing" in str(net.outcome)
    assert memory_status(net, 0) == (False, "stable, like any state")


def test_the_nearest_may_be_an_inverse():
    net = Hopfield.from_weights(np.zeros((8, 8)), patterns=[[1] * 8, [1, -1] * 4], names=["x1", "x2"])
    assert "1 bit from the inverse of pattern x1" in net.recall([1] + [-1] * 7).verdict
    assert "1 bit from pattern x1" in net.recall([-1] + [1] * 7).verdict


@pytest.mark.parametrize("model", ["autoassociator", "hopfield"])
def test_why_says_that_n_orthogonal_patterns_cancel_and_any_one_may_go(model):
    scene = model_edits.set_model(example("example-7"), model)
    scene = shelf_edits.store(scene, scene.canvas(None))
    found = diagnose_memory(scene, build_net(scene), 3)
    assert "W = 0" in found.answer
    assert "m = n = 4" in found.answer
    assert [offer.label for offer in found.offers] == ["Switch off A", "Switch off B", "Switch off C"]
    assert all(build_net(offer.edit(scene)).stability.stable.all() for offer in found.offers)


def test_bipolar_coding_is_the_first_remedy_for_binary_memories_that_hebb_cannot_hold():
    patterns = [[1, 1, 1, 0, 0, 0], [1, 0, 1, 0, 1, 0]]
    scene = scene_with(model="autoassociator", settings={"coding": "binary"}, patterns=patterns)
    offer = diagnose_memory(scene, build_net(scene), 0).offers[0]
    assert (offer.label, build_net(scene).stability.stable[0]) == ("Use bipolar coding", False)
    assert build_net(offer.edit(scene)).stability.stable.all()


def test_the_headline_of_a_grey_net_counts_the_units_that_would_cross_the_middle():
    scene = example("softmax")
    solution = solve(scene, build_net(scene))
    memories, state = solution.net.memories.states, solution.run.log.start
    shares = np.exp(-scene.values["beta"] * np.square(memories - state).sum(axis=1) / 2)
    flips = np.count_nonzero(np.sign(shares @ memories) != np.sign(state))
    headline, _ = headline_of(frame_at(solution, 0, None))
    assert headline.startswith(f"1,024 units would change, and {flips} of them would flip.")


def test_why_finds_a_majority_of_five():
    random = np.random.default_rng(3)
    patterns = np.where(random.random((5, 60)) < 0.2, -1, 1) * random.choice([-1, 1], 60)
    scene = scene_with(patterns=patterns.tolist(), cue="A")
    assert np.array_equal(build_run(scene, build_net(scene)).final, np.sign(patterns.sum(axis=0)))
    assert why(scene).answer == "It is the majority vote of all 5 memories: A, B, C, D and E."


def test_why_finds_a_blend_and_the_beta_that_parts_it():
    patterns = np.random.default_rng(0).choice([-1, 1], (7, 36))
    found = why(scene_with(model="softmax", settings={"beta": 0.01}, patterns=patterns.tolist(), cue="A"))
    assert "blend of 7 memories" in found.answer
    assert "higher β parts them" in found.answer
    np.testing.assert_allclose(
        build_run(sharper := found.offers[0].edit(found.scene), build_net(sharper)).final, patterns[0], atol=0.1
    )


def test_why_finds_that_the_gain_is_too_low():
    scene = model_edits.set_setting(example("continuous"), "gain", 0.5)
    (offer,) = why(scene).offers
    assert (
        offer.label.startswith("Raise the gain"),
        build_run(offer.edit(scene), build_net(offer.edit(scene))).verdict.pattern,
    ) == (True, 4)
    assert any("gain" in each.label for each in diagnose_memory(scene, build_net(scene), 0).offers)


@pytest.mark.parametrize(
    "options", [{"one_pass": True}, {"max_steps": 640}, {"clamped": [0, 9]}, {"schedule": "sequential"}]
)
def test_many_runs_of_a_problem_use_the_options_of_the_run_on_show(options):
    scene = set_options(example("queens"), **options)
    net = NQueens(8)
    solved = sum("a solution" in net.recall(seed=1, trial=trial, **options).verdict for trial in range(20))
    assert summary_of_runs(scene, build_net(scene), 20).startswith(f"{solved} of 20 ")


def test_only_a_new_memory_is_blamed_for_those_that_are_lost():
    def warning(before, after):
        return newcomer_warning(before, held_names(build_net(before)), after, held_names(build_net(after)))

    three = example("example-7")
    assert warning(three, shelf_edits.store(three, three.canvas(None))).startswith(
        "With the new memory, A, B and C can"
    )
    assert warning(three, shelf_edits.generate(three, "orthogonal", 4, 0, 1)) == ""


def test_a_synchronous_step_has_no_single_net_input():
    scene = example("example-5")
    row = trace_rows(build_run(scene, build_net(scene)), False, 1, 1)[0]
    assert (row.unit, row.net) == ("all: 4 changed", None)


def test_a_long_narrow_matrix_keeps_all_its_columns():
    (picture,) = LearningProgress.of(build_net(example("softmax"))).weights.values()
    assert (picture.values.shape[1], picture.sampling) == (7, "It shows one row in 3.")


@pytest.mark.parametrize("tie", ["keep", "on", "off", "zero"])
@pytest.mark.parametrize("coding", ["bipolar", "binary"])
@pytest.mark.parametrize("model", ["hopfield", "autoassociator", "sequence", "bam", "heteroassociator"])
def test_a_units_explanation_compares_and_decides_rightly(model, coding, tie):
    scene = scene_with(model=model, shape=[1, 7], y_shape=[1, 7], settings={"coding": coding, "tie": tie})
    scene, signs_seen = shelf_edits.generate(scene, "random", 4, 0, 2), set()
    for threshold in (-9, -2, 0, 2, 9):
        scene = model_edits.set_setting(scene, "threshold", threshold)
        net = build_net(scene)
        solution = solve(scene, net)
        state = solution.run.log.start
        for unit, total in enumerate(state[:7] @ net.weights, net.size - 7):
            sign = ">" if total > threshold else "<" if total < threshold else "="
            off = -1 if coding == "bipolar" else 0
            new = {">": 1, "<": off, "=": {"keep": state[unit], "on": 1, "off": off, "zero": 0}[tie]}[sign]
            decision = frame_at(solution, 0, unit).account.decision.replace("−", "-")
            assert decision.startswith(f"{total + 0:g} {sign} θ = {threshold}")
            assert decision.endswith(f"({new}).")
            assert ("stays" in decision) == (new == state[unit])
            signs_seen.add(sign)
    assert signs_seen >= {">", "<"}


def test_why_names_the_vote_that_a_state_just_misses():
    patterns = np.random.default_rng(0).choice([-1, 1], (5, 60))
    end = np.sign(patterns.sum(axis=0)) * np.where(np.arange(60) == 7, -1, 1)
    found = why(scene_with(patterns=patterns.tolist(), weights=np.eye(60).tolist(), cue=end.tolist()))
    assert (found.answer.startswith("It is 1 bit from the majority vote of all 5"), found.marked.tolist()) == (
        True,
        [7],
    )


def test_why_gives_a_soft_memorys_own_weight():
    patterns = np.array([[1, 1, -1], [1, -1, -1]])
    scene = scene_with(model="softmax", settings={"beta": 0.1}, patterns=patterns.tolist())
    assert f"a weight of {1 / (1 + np.exp(-0.2)):.3g}," in diagnose_memory(scene, build_net(scene), 0).answer
