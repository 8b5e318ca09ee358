"""Results from a plain program that shares no code with the checker."""

from itertools import product

import numpy as np
import pytest

from attractorlab.core import BAM, Heteroassociator, Hopfield, check_results
from attractorlab.core.checking.scenes import fault_scene, results_scene
from attractorlab.core.scene.building import build_net, build_run

PATTERN = [[1, 1, 1, -1, -1]]
W = np.outer(PATTERN, PATTERN) - np.eye(5)


def printout(rng, coding, scale, diagonal, tie, schedule, each_step, *, held=False, theta=0, n=8, count=2):
    off = -1 if coding == "bipolar" else 0
    signs = rng.choice([-1, 1], (count, n))
    signs[0, :2] = 1, -1
    w = signs.T @ signs * (1 - np.eye(n) * (diagonal == "zero")) / {"1": 1, "1/n": n, "1/P": count}[scale]
    cue = rng.choice([off, 1], n)
    y, states = cue.copy(), []
    for _ in range(4):
        orders = {"sequential": range(n), "shuffled": rng.permutation(n), "random": rng.integers(n, size=n)}
        for units in [slice(None)] if schedule == "sync" else orders[schedule]:
            net = (y @ w + held * cue)[units] - theta
            tied = {"keep": y[units], "on": 1, "off": off, "zero": 0}[tie]
            y[units] = np.where(net > 0, 1, np.where(net < 0, off, tied))
            states += [y.copy()] * each_step
        states += [y.copy()] * (not each_step)
    energies = [-s @ w @ s / 2 - held * cue @ s + theta * s.sum() for s in states]
    return {"patterns": signs.clip(min=off), "weights": w, "cue": cue, "states": states, "energies": energies}


CONVENTIONS = list(
    product(
        ("bipolar", "binary"),
        ("1", "1/n", "1/P"),
        ("zero", "keep"),
        ("keep", "on", "off", "zero"),
        ("sync", "sequential", "shuffled", "random"),
        (True, False),
    )
)


@pytest.mark.parametrize(("n", "count"), [(8, 2), (7, 3)])
def test_right_results_are_never_accused_and_their_conventions_repeat_them(n, count):
    rng = np.random.default_rng(n)
    for number, conventions in enumerate(CONVENTIONS):
        given = printout(rng, *conventions, held=number % 7 == 0, n=n, count=count)
        if number % 3 == 0:
            given |= {"weights": given["weights"].round(3), "energies": np.round(given["energies"], 3)}
        if number % 5 == 0:
            given["states"] = [given.pop("cue"), *given["states"]]
        report = check_results(**given)
        assert report.faults == [], (number, conventions)
        if n == 8 and conventions[4:] in (("sync", True), ("sequential", True)):
            scene = results_scene(given, report)
            run = build_run(scene, build_net(scene))
            rows = np.array(given["states"])[number % 5 == 0 :][: run.steps]
            if report.conventions["schedule"] != "random":
                assert np.array(run.states)[1 : len(rows) + 1].tolist() == rows.tolist(), (number, conventions)


def test_the_last_state_alone_is_enough_and_so_are_states_without_weights():
    rng = np.random.default_rng(1)
    for number, conventions in enumerate(CONVENTIONS[::3]):
        given = printout(rng, *conventions)
        assert check_results(
            given["patterns"], cue=given["cue"], states=given["states"], energies=given["energies"]
        ).right
        last = {"states": given["states"][-1], "energies": given["energies"][-1]}
        assert check_results(**given | last).faults == [], (number, conventions)


@pytest.mark.parametrize("schedule", ["sync", "sequential", "random"])
def test_a_unit_that_flips_against_its_net_input_is_found_at_its_step(schedule):
    rng = np.random.default_rng(2)
    for _ in range(20):
        given = printout(rng, "bipolar", "1", "zero", "keep", schedule, True, n=12, count=1)
        del given["energies"]
        before = given["states"][-2]
        if (before * (before @ given["weights"])).min() < 4:
            continue
        given["states"][-1] = before * np.where(np.arange(12) == 11, -1, 1)
        (fault,) = check_results(**given).faults
        may_be_the_cue = schedule == "random" and np.array_equal(given["cue"], given["states"][0])
        assert (fault.part, fault.step, fault.unit) == ("recall", len(given["states"]) - may_be_the_cue, 11)
        assert f"is {-before[11]}, but its net input makes it {before[11]}".replace("-", "−") in fault.message


def test_a_fault_opens_on_the_update_that_went_wrong():
    report = check_results(
        PATTERN, cue=[1, -1, 1, -1, 1], states=[[1, -1, 1, -1, -1], [1, 1, 1, -1, -1], [-1, 1, 1, -1, -1]]
    )
    (fault,) = report.faults
    scene = fault_scene(fault, report)
    assert (fault.step, scene.options.schedule, fault.run_step) == (3, (4, 1, 0), 3)
    assert build_run(scene, build_net(scene)).states[2].tolist() == [1, 1, 1, -1, -1]
    assert "net₁ = 1 × 0 + 1 × 1 + 1 × 1 + (−1) × (−1) + (−1) × (−1) = 4" in report.text()


def test_one_wrong_weight_is_shown_with_its_sum_and_recall_is_judged_on_it():
    weights = W / 5
    weights[1, 3] = 0.2
    report = check_results(PATTERN, weights=weights, cue=PATTERN[0], states=PATTERN, energies=[-1.8])
    assert [fault.part for fault in report.faults] == ["train"]
    assert "row 2, column 4 is 0.2, but Hebb's rule gives −0.2" in report.text()
    assert "w₂,₄ = (1 × (−1)) / 5 = −0.2" in report.text()


@pytest.mark.parametrize(
    ("changes", "part", "mistake"),
    [
        ({"weights": [[5]]}, "train", "wrong-way-round"),
        ({"weights": -W}, "train", "negated"),
        ({"weights": np.triu(W)}, "train", "upper-triangle"),
        ({"weights": W + 1}, "train", "constant-start"),
        ({"weights": W * 0}, "train", "all-zero"),
        ({"weights": W + np.random.default_rng(0).random((5, 5))}, "train", "random-start"),
        ({"cue": [1, 1, -1, -1, -1], "states": [[1, 1, -1, -1, -1]]}, "recall", "early-stop"),
        ({"cue": [1, 1, -1, -1, -1], "states": [[1, 1, 1, 0, 0]] * 2}, "recall", "zero-for-minus"),
        ({"cue": [1, 1, -1, 1, -1], "states": [[np.nan, np.nan, 1, -1, np.nan]] * 2}, "recall", "division-at-tie"),
        ({"cue": [1, 1, -1, -1, -1], "states": PATTERN, "energies": [2, 10]}, "energy", "energy-sign"),
        ({"cue": [1, 1, -1, -1, -1], "states": PATTERN, "energies": [-1, -5]}, "energy", "energy-factor"),
        ({"cue": [1, 1, -1, -1, -1], "states": PATTERN, "energies": [-2, -9]}, "energy", ""),
    ],
)
def test_known_mistakes_are_named(changes, part, mistake):
    report = check_results(PATTERN, **{"weights": W} | changes)
    assert [(fault.part, fault.mistake) for fault in report.faults] == [(part, mistake)]
    scene = fault_scene(report.faults[0], report)
    assert np.triu(build_net(scene).weights, 1).tolist() == np.triu(W, 1).tolist()


def test_under_an_inexact_scale_the_tie_rule_is_told_unless_rounding_decided():
    given = {"weights": (W / 5).round(2), "cue": [-1, -1, 1, -1, -1]}  # units 3, 4 and 5 are tied
    on = check_results(PATTERN, **given, states=[[1, 1, 1, 1, 1]], schedule="sync")
    assert on.summary == "Hebb, scale 1/n, zero diagonal, ties on, synchronous, one pass"
    mixed = check_results(PATTERN, **given, states=[[1, 1, -1, 1, -1]], schedule="sync")
    assert (mixed.right, "tie" in mixed.conventions, "rounding has decided" in mixed.text()) == (True, False, True)


def test_a_threshold_is_inferred_unless_it_is_given():
    given = printout(np.random.default_rng(3), "bipolar", "1", "zero", "on", "sequential", True, theta=2, count=1)
    assert check_results(**given).conventions["threshold"] == 2
    assert not check_results(**given, threshold=0).right


def test_the_lectures_binary_net_with_its_held_cue():
    states = [[1, 0, 1, 0], [1, 0, 1, 0], [1, 0, 1, 0], [1, 1, 1, 0]]
    given = {"cue": [0, 0, 1, 0], "states": states, "energies": [-1, -2, -2, -2, -4], "schedule": [0, 3, 2, 1]}
    report = check_results([[1, 1, 1, 0]], **given)
    assert (
        report.summary == "Hebb, scale 1, zero diagonal, 0/1 states, cue held, in the order 1, 4, 3 and 2, half energy"
    )


@pytest.mark.parametrize(
    ("order", "words"),
    [([4, 3, 2, 1, 0], "That is above θ = 0, so unit 1 stays at 1."), ([4, 3], "Unit 1 is not in the order")],
)
def test_a_wrong_last_state_is_shown_under_a_typed_order(order, words):
    report = check_results(PATTERN, weights=W, cue=[1, 1, 1, -1, 1], states=[[-1, 1, 1, -1, -1]], schedule=order)
    (fault,) = report.faults
    assert (fault.unit, fault.settings["schedule"], words in report.text()) == (0, tuple(order), True)
    scene = fault_scene(fault, report)
    assert build_run(scene, build_net(scene)).final.tolist() == PATTERN[0]


def test_a_mistake_is_named_by_what_it_gives_in_the_typed_order():
    cue, order = np.array([1, 1, 1, -1, 1]), [4, 3, 2, 1, 0]
    state, total, states = cue.copy(), 0, []
    for unit in order:
        total += state @ W[:, unit]
        state[unit] = np.sign(total) or state[unit]
        states.append(state.copy())
    (fault,) = check_results(PATTERN, weights=W, cue=cue, states=states, schedule=order).faults
    assert (fault.mistake, fault.step, fault.unit) == ("running-sum", 3, 2)


def test_a_unit_outside_the_typed_order_may_not_change_in_a_sweep():
    states = [[1, 1, 1, -1, 1, 1], [1, 1, 1, -1, -1, 1]]
    (fault,) = check_results([[1, 1, 1, -1, -1, 1]], cue=[-1, -1, 1, -1, 1, 1], states=states, schedule=[0, 1]).faults
    assert fault.message.startswith("At step 2, unit 5 is −1, but it is not its turn, so it stays at 1")


def test_a_given_schedule_is_not_said_to_have_been_searched():
    given = {"weights": W, "threshold": 0, "cue": [-1, 1, 1, -1, 1], "states": [[1, 1, 1, -1, 1], PATTERN[0]]}
    assert check_results(PATTERN, **given).right
    (fault,) = check_results(PATTERN, **given, schedule="sync").faults
    assert fault.message.endswith("neither does any convention that was left open.")


def test_a_bam_in_a_random_order_may_have_a_threshold_for_each_unit_of_y():
    given = {"targets": [[1, -1]], "cue": [1, 1, -1], "states": [[1, 1, -1, 1, -1]], "schedule": "random"}
    report = check_results([[1, 1, -1]], **given, threshold=[1, 2])
    assert (report.faults, report.conventions["threshold"]) == ([], (1, 2))


def test_binary_patterns_with_bipolar_states_need_a_converted_cue():
    right = check_results([[1, 1, 1, 0, 0]], weights=W, cue=[1, 1, 0, 0, 0], states=[[1, 1, 1, -1, -1]] * 2)
    assert (right.faults, right.conventions["coding"]) == ([], "bipolar")
    as_coded = np.outer([1, 1, 1, 0, 0], [1, 1, 1, 0, 0])
    assert check_results([[1, 1, 1, 0, 0]], weights=as_coded).model == "autoassociator"
    assert check_results([[1, 1, 1, 0, 0]], weights=as_coded, model="hopfield").faults[0].mistake == "binary-learning"


@pytest.mark.parametrize("rule", ["storkey", "pseudo-inverse", "covariance"])
def test_other_rules_are_recognised(rule):
    patterns = np.random.default_rng(4).choice([-1, 1], (3, 9))
    assert check_results(patterns, weights=Hopfield(patterns, rule=rule).weights.round(4)).conventions["rule"] == rule


def test_a_heteroassociator():
    inputs, targets = [[1, 0, 0, 0], [1, 1, 0, 0], [0, 0, 0, 1], [0, 0, 1, 1]], [[1, 0], [1, 0], [0, 1], [0, 1]]
    given = {"targets": targets, "weights": [[2, 1, 0, 0], [0, 0, 1, 2]], "cue": [[0, 1, 0, 0], [0, 1, 1, 0]]}
    report = check_results(inputs, **given, states=[[1, 0], [1, 1]])
    assert (report.faults, report.model) == ([], "heteroassociator")
    assert Heteroassociator(inputs, targets, **report.conventions).recall([0, 1, 0, 0]).final.tolist() == [1, 0]
    (fault,) = check_results(inputs, **given, states=[[1, 0], [1, 0]]).faults
    assert (fault.part, fault.cue.tolist()) == ("recall", [0, 1, 1, 0])
    assert check_results(inputs, targets=2 * np.array(targets) - 1, states=2 * np.array(targets) - 1).right


@pytest.mark.parametrize("schedule", ["sync", "random"])
@pytest.mark.parametrize("off", [-1, 0])
def test_a_bam_from_either_side(schedule, off):
    rng = np.random.default_rng(5)
    xs, ys = rng.choice([off, 1], (3, 7)), rng.choice([off, 1], (3, 4))
    net = BAM(xs, ys)
    for cue in ({"x": rng.choice([off, 1], 7)}, {"y": rng.choice([off, 1], 4)}):
        run = net.recall(**cue, schedule=schedule)
        given = {"targets": ys, "weights": net.weights, "cue": next(iter(cue.values())), "states": np.array(run.states)}
        report = check_results(xs, **given, energies=run.energies)
        assert (report.faults, report.model) == ([], "bam")
        assert [fault.part for fault in check_results(xs, **given, energies=run.energies + 1).faults] == ["energy"]


def test_a_large_net():
    given = printout(np.random.default_rng(6), "bipolar", "1/n", "zero", "on", "shuffled", False, n=300, count=5)
    assert check_results(**given).right
    del given["energies"]
    given["states"][-1][7] *= -1
    assert [(fault.step, fault.unit) for fault in check_results(**given).faults] == [(4, 7)]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({}, "no results"),
        ({"weights": [[0, 1], [1]]}, "ragged"),
        ({"cue": [1, 1], "states": PATTERN}, "The cue has 2 values, but this net needs 5"),
        ({"states": [[1, 1, 1, 1, 1], [1, 1]]}, "State 2 has 2 values"),
        ({"states": PATTERN}, "no cue"),
        ({"states": PATTERN * 2, "energies": [1, 2, 3, 4]}, "4 energies for 2 states"),
        ({"states": PATTERN * 3, "schedule": []}, "schedule has no units"),
        ({"weights": W, "model": "bam"}, "needs targets"),
        ({"weights": W, "model": "boltzmann"}, "model must be"),
        ({"weights": W, "targets": [[1], [1]]}, "1 pattern but 2 targets"),
    ],
)
def test_bad_input(given, words):
    with pytest.raises(ValueError, match=words):
        check_results(PATTERN, **given)


def test_a_random_run_that_ends_on_a_quiet_update_is_not_blamed_but_remarked_on():
    states = [[1, -1, -1, 1, 1, 1, 1], [1, -1, 1, 1, 1, 1, 1], [1, -1, 1, 1, 1, 1, 1]]
    report = check_results([[1] * 7], cue=states[0], states=states, schedule="random")
    assert not report.faults
    assert "it stops too soon" in " ".join(report.remarks)
