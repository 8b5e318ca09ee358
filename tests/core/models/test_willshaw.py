"""The Willshaw net against a plain version of the 1969 paper's rule."""

import itertools
import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from attractorlab.core import Willshaw, census, experiments
from attractorlab.core.cli import main
from attractorlab.core.edits import grid_edits
from attractorlab.core.scene.building import build_net
from attractorlab.core.views.frame import frame_at
from attractorlab.core.views.run_diagnosis import diagnose_run
from attractorlab.core.views.solution import solve
from support.scenes import example

PATTERNS = (np.random.default_rng(5).random((4, 9)).argsort(axis=1) < 3).astype(int)
STATES = list(itertools.product((0, 1), repeat=9))


def next_state(state, strictness):
    active = [unit for unit, value in enumerate(state) if value]
    needed = max(1, math.ceil(Fraction(str(strictness)) * len(active)))
    joined = [sum(any(pattern[i] and pattern[j] for pattern in PATTERNS) for i in active) for j in range(9)]
    return tuple(int(count >= needed) for count in joined)


@pytest.mark.parametrize("strictness", [1, 0.7, 0.5])
def test_every_state_moves_as_the_rule_says_and_the_census_counts_the_basins(strictness):
    net = Willshaw(PATTERNS, strictness=strictness)
    successor = {state: next_state(state, strictness) for state in STATES}
    assert net.recall_many(STATES, one_pass=True).final.tolist() == [list(successor[state]) for state in STATES]
    basins = Counter()
    for state in STATES:
        path = [state]
        while successor[path[-1]] not in path:
            path.append(successor[path[-1]])
        basins[frozenset(path[path.index(successor[path[-1]]) :])] += 1
    assert {frozenset(map(tuple, each.cycle.tolist())): each.basin_size for each in census(net)} == basins


def test_the_inspector_gives_the_threshold_that_follows_the_activity():
    scene = example("willshaw")
    solution = solve(scene, build_net(scene))
    for unit, wanted in enumerate(solution.run.final):
        decision = frame_at(solution, 0, unit).account.decision
        assert "3 active" in decision
        assert ("≥ θ" in decision, decision.endswith(" on (1).")) == (wanted, wanted)


def test_it_holds_more_sparse_patterns_than_it_has_units_until_its_weights_fill_up():
    table = experiments.capacity(model="willshaw", units=1024, patterns=[1100, 16_000], trials=2)
    assert table["stable"].tolist() == [1, 0]


def test_its_setting_is_an_option_of_the_command_line(tmp_path, capsys):
    (tmp_path / "p.csv").write_text("1,1,1,0,0,0\n0,0,0,1,1,0\n")
    arguments = ["recall", str(tmp_path / "p.csv"), "--shape", "1x6", "--model", "willshaw", "--cue", "1 1 0 0 0 1"]
    for strictness, recalled in (("1", False), ("0.6", True)):
        assert main([*arguments, "--strictness", strictness]) == 0
        assert ("stored pattern 1" in capsys.readouterr().out) is recalled


def test_why_shows_the_threshold_that_a_stray_unit_puts_out_of_reach():
    scene = grid_edits.paint(example("willshaw"), None, 0, np.array([0]), 1)
    answer = diagnose_run(solve(scene, build_net(scene))).answer
    assert ("4 active" in answer, "3 < θ" in answer) == (True, True)
