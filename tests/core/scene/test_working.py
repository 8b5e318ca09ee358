"""Every number that the stage writes out is checked by doing the arithmetic that it shows."""

import itertools
import re

import numpy as np
import pytest

from attractorlab.core.analysis.state_diagram import state_diagram
from attractorlab.core.edits import model_edits, run_edits
from attractorlab.core.scene.building import build_net
from attractorlab.core.views.cross_talk_table import cross_talk
from attractorlab.core.views.frame import frame_at
from attractorlab.core.views.learning_replay import LearningReplay
from attractorlab.core.views.solution import solve
from attractorlab.core.views.stage import conventions
from attractorlab.core.views.state_view import traced_diagram
from support.arithmetic import evaluated
from support.scenes import example, scene_with

PATTERNS = np.array([[1, 1, -1, -1, 1], [1, -1, 1, -1, 1], [-1, 1, 1, 1, 1]])
TARGETS = np.array([[1, -1, 1], [-1, -1, 1], [1, 1, -1]])
SETUPS = [
    *(("hopfield", {"rule": rule}) for rule in ("hebb", "pseudo-inverse", "storkey", "covariance", "extended-delta")),
    ("hopfield", {"diagonal": "keep", "threshold": 1, "energy_form": "full"}),
    ("hopfield", {"scale": "1/n", "tie": "on"}),
    *(
        (model, {})
        for model in ("autoassociator", "sequence", "sigmoid", "box", "continuous", "bam", "heteroassociator")
    ),
    ("bam", {"units": "sigmoid", "threshold": 0.5}),
]
RUNS = [{}, {"schedule": "sync", "hold_cue": True}, {"schedule": "sequential"}, {"temperature": 2, "max_steps": 9}]


def solved(scene):
    return solve(scene, build_net(scene))


def small_scenes():
    for (model, settings), coding, run in itertools.product(SETUPS, ("bipolar", "binary"), RUNS):
        off = 0 if coding == "binary" else -1
        keys = {"patterns": np.maximum(PATTERNS, off).tolist(), "cue": [off, off, 1, off, 1]}
        keys |= {"targets": np.maximum(TARGETS, off).tolist()} if model in ("bam", "heteroassociator") else {}
        try:
            yield solved(scene_with(model=model, settings=settings | {"coding": coding}, **keys, **run))
        except ValueError:  # such as a temperature for grey units
            continue


def values_of(formula):
    """Of each side of an equation that holds nothing but numbers."""
    return [float(value) for value in map(evaluated, re.split("[=≈]", formula)) if value is not None]


def test_the_equations_hold_and_agree_with_the_run():
    checked = 0
    for solution in small_scenes():
        run, net = solution.run, solution.net
        for step in range(min(run.steps, 7) + 1):
            frame = frame_at(solution, step, None)
            working = frame.working
            nets = working.inputs @ working.weights + working.rows.get("+ cue", 0)
            np.testing.assert_allclose(working.rows["= net"], nets, atol=1e-9)
            if step and not net.dynamics.units.continuous_time:
                new = list(working.rows.values())[-1][working.active - working.target.span.start]
                np.testing.assert_allclose(new, run.log.state(step)[working.active])
            for line in working.equations:
                formula = line.split("$")[1]
                wanted = None
                if formula.startswith("net_"):
                    wanted = nets[working.active[0] - working.target.span.start]
                elif formula.startswith("E "):
                    wanted = run.energies[step]
                    assert run.energies.min() >= values_of(line.split("$")[3])[0]
                elif formula.startswith("ΔE") and step:
                    wanted = run.energies[step] - run.energies[step - 1]
                    assert (
                        wanted < 1e-9 or "may r" in line or frame.temperature or net.dynamics.units.grey or "w_" in line
                    )
                if wanted is not None:
                    shown = values_of(formula)
                    assert shown == pytest.approx(
                        [wanted] * max(1, len(shown)), abs=0.07 if "≈" in formula else 1e-9
                    ), line
                    checked += 1
    assert checked > 500


def test_example_8_reads_as_in_the_lecture():
    assert frame_at(solved(example("example-8")), 4, None).working.equations == (
        "$net_{2} = cue_{2} + Σ_{i} y_{i} w_{i,2} = 0 + 1·1 + 0·0 + 1·1 + 0·(−1) = 2$",
        "$2 > θ = 0$, so it turns on (1).",
        "$ΔE = −(net − θ) Δy = −(2 − 0)·1 = −2$",
        "Now $E = −½ yWyᵀ − cue·y = −3 + (−1) = −4$. A lower bound on it is $−7$.",
    )
    assert conventions(example("example-8")) == "zero diagonal · ties keep · cue held"


@pytest.mark.parametrize("key", ["letters", "alphabet", "words", "sequence", "grey", "dense", "softmax", "warm"])
def test_the_memories_votes_add_up_to_the_net_input(key):
    solution = solved(example(key))
    nets = solution.net.dynamics.net_input(solution.run.log.start)
    for unit in (3, solution.net.size - 1):
        votes = frame_at(solution, 0, unit).account.votes
        assert (len(votes) > 1, sum(vote for _, vote in votes)) == (True, pytest.approx(nets[unit], abs=1e-6))


def test_a_vote_is_the_memorys_bit_times_its_overlap_and_the_nearest_is_marked():
    scene = example("letters")
    frame, cue = frame_at(solved(scene), 0, 20), scene.cues[0].astype(int)
    stored = {memory.name: memory.sides[0] for memory in scene.shelf}
    votes = {name: pattern[20] * (pattern @ cue) for name, pattern in stored.items()}
    assert dict(frame.account.votes) == votes | {"zero diagonal": -5 * cue[20]}
    np.testing.assert_array_equal(frame.references[1].marked, cue != stored["A"])
    assert frame.references[1].caption == f"{np.count_nonzero(cue != stored['A'])} bits differ"


def test_a_softmax_memory_shows_the_pictures_that_carry_the_weight():
    patterns, cue = np.tile(PATTERNS, 3), [1, 1, 1, -1, 1] * 2 + [1, 1, -1, -1, 1]
    scene = scene_with(model="softmax", settings={"beta": 0.3}, patterns=patterns.tolist(), cue=cue)
    shares = np.exp(0.3 * patterns @ cue) / np.exp(0.3 * patterns @ cue).sum()
    carriers = frame_at(solved(scene), 0, None).references[1:]
    shown = {each.title: float(each.caption.removeprefix("weight ").removesuffix("%")) for each in carriers}
    assert shown == pytest.approx(dict(zip("ABC", 100 * shares, strict=True)), abs=0.05)


def test_cross_talk_adds_up_and_vanishes_for_orthogonal_patterns():
    crowded = build_net(model_edits.set_setting(example("alphabet"), "rule", "hebb"))
    for net in (crowded, build_net(example("example-1")), build_net(example("example-10"))):
        found, stored = cross_talk(net, 1), net.memories.states[1, net.layers[0].span]
        np.testing.assert_allclose([found.terms[:-1].sum(axis=0), found.terms[-1]], [stored @ net.weights] * 2)
    found = cross_talk(build_net(example("example-7")), 0)
    assert (found.terms[:, 0].tolist(), "vanishes" in found.remark) == ([4, 0, 0, -3, 1], True)
    assert "vanishes" not in cross_talk(crowded, 0).remark


@pytest.mark.parametrize("rule", ["hebb", "covariance", "delta", "extended-delta", "oja"])
@pytest.mark.parametrize("diagonal", ["zero", "keep"])
def test_the_margins_multiply_out_to_the_change_in_the_weights(rule, diagonal):
    replay = LearningReplay(scene_with(settings={"rule": rule, "diagonal": diagonal}, patterns=PATTERNS.tolist()))
    for _ in PATTERNS:
        progress = replay.advance("pattern")
        margins, change = progress.margins, progress.changes["W"].values
        outer = margins.rate * np.outer(
            margins.side[1], np.prod([margins.top[name] for name in margins.factors], axis=0)
        )
        np.testing.assert_allclose(change, outer * (1 - np.eye(5) * (diagonal == "zero")), atol=1e-9)
        row, column, numbers = re.search(r"Δw_\{(\d),(\d)\} (.*)\$", progress.formula).groups()
        assert values_of(numbers) == pytest.approx([change[int(row) - 1, int(column) - 1]] * 2, abs=0.01)


@pytest.mark.parametrize("synchronous", [False, True])
def test_the_state_diagram_is_the_plain_rule_on_every_state(synchronous):
    weights = PATTERNS.T @ PATTERNS - 3 * np.eye(5)
    net = build_net(scene_with(patterns=PATTERNS.tolist()))
    diagram = state_diagram(net, np.ones(5, np.int8), None, np.arange(5), synchronous)
    assert len(set(diagram.labels)) == 32
    for place, state in enumerate(diagram.states):
        wanted = np.where(state @ weights, np.sign(state @ weights), state)
        flips = [np.where(np.arange(5) == unit, wanted, state) for unit in range(5)]
        successors = {tuple(each) for each in ([wanted] if synchronous else flips)} - {tuple(state)}
        assert {tuple(diagram.states[move.target]) for move in diagram.moves if move.source == place} == successors
        assert diagram.energies[place] == -state @ weights @ state / 2
        listed = diagram.rows()[place][2]
        assert set(re.findall("[−+]{5}", listed)) == {
            "".join("−+"[each > 0] for each in state) for state in np.array([*successors]).tolist()
        }
        assert ("(1/5" in listed) == (bool(successors) and not synchronous)
        assert synchronous or (diagram.attractors[place] >= 0) == (not successors)


def test_the_run_moves_across_the_diagram_through_undecided_states():
    traced = traced_diagram(solved(example("example-4")))
    assert [traced.diagram.labels[place] for place in traced.path_until(2)] == ["+000", "0++−", "+++−"]
    assert len(traced.path_until(1)) == 2


def test_the_working_allows_for_clamps_heat_and_coding():
    keys = {"patterns": [[1, 1, 1, -1]], "cue": [-1, 1, 1, -1], "schedule": "sync"}
    clamped = frame_at(solved(run_edits.clamp(scene_with(**keys), range(4), True)), 0, None).working.equations
    assert ("clamped" in clamped[1], any("ΔE" in line for line in clamped)) == (True, False)
    assert (
        frame_at(solved(scene_with(**keys, temperature=5)), 0, None).working.equations[0].endswith("at temperature 0")
    )
    binary = build_net(scene_with(settings={"coding": "binary"}, patterns=[[1, 1, 0, 0, 0], [1, 0, 0, 0, 0]]))
    assert ("orthogonal" in cross_talk(binary, 0).remark, "vanishes" in cross_talk(binary, 0).remark) == (False, True)


def test_before_its_one_pass_a_net_is_compared_by_its_input():
    scene = model_edits.set_model(example("words"), "heteroassociator")
    nearest = frame_at(solved(scene), 0, None).references[1]
    wrong = np.count_nonzero(scene.cues[0] != scene.shelf[1].sides[0])
    assert (nearest.title, nearest.caption) == ("Nearest: moon", f"{wrong} bits differ")
