from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from attractorlab.core import BAM, Detour, Hopfield
from attractorlab.core.analysis.breakpoints import Breakpoint, hits
from attractorlab.core.analysis.cross_talk import instability
from attractorlab.core.analysis.landscape import landscape
from attractorlab.core.analysis.trace import trace_rows
from attractorlab.core.edits import run_edits
from attractorlab.core.edits.spec import examples, scene_of
from attractorlab.core.scene.building import build_net, build_run
from attractorlab.core.views.memory_diagnosis import diagnose_memory
from attractorlab.core.views.run_diagnosis import diagnose_run
from attractorlab.core.views.solution import solve
from support import noisy, random_signs
from support.cases import cases
from support.scenes import scene_with


def solved(scene):
    return solve(scene, build_net(scene))


@settings(max_examples=200)
@given(cases(), st.integers(0, 9))
def test_breakpoints_and_the_trace_agree_with_a_plain_scan(case, seed):
    run = case.net.recall(case.cue, schedule="random", seed=seed, max_steps=30, hold_cue=case.hold_cue)
    states, oracle, memories = (
        [tuple(state) for state in np.asarray(run.states).tolist()],
        case.oracle,
        case.net.memories,
    )
    steps, units = range(1, len(states)), [None, *(int(run.log.updated(step)[0]) for step in range(1, len(states)))]
    energies = [oracle.energy(state) for state in states]
    nets = [None, *(oracle.net(states[step - 1]) for step in steps)]
    overlaps = np.array([memories.signs.astype(int) @ memories.signs_of(np.array(state)) for state in states]) / len(
        case.cue
    )
    expected = {
        Breakpoint("flip", 1): [step for step in steps if states[step][1] != states[step - 1][1]],
        Breakpoint("tie"): [step for step in steps if (nets[step] - oracle.threshold)[units[step]] == 0],
        Breakpoint("energy"): [step for step in steps if energies[step] > energies[step - 1] + 1e-9],
        Breakpoint("repeat"): [
            step for step in steps if states[step - 1] != states[step] and states[step] in states[:step]
        ],
        Breakpoint("overlap", level=0.5): [
            step for step in steps if ((overlaps[step] >= 0.5) != (overlaps[step - 1] >= 0.5)).any()
        ],
        Breakpoint("memory"): [
            step
            for step in (0, *steps)
            if (overlaps[step] == 1).any() and (step == 0 or states[step] != states[step - 1])
        ],
    }
    assert {point: hits(run, point).tolist() for point in expected} == expected
    for row in trace_rows(run, False, 2, 99) + trace_rows(run, True, 1, 99):
        step, unit = row.step, units[row.step]
        wanted = (
            unit + 1,
            float(nets[step][unit]),
            states[step - 1][unit],
            states[step][unit],
            energies[step] - energies[step - 1],
            energies[step],
        )
        assert row[1:] == pytest.approx(wanted, abs=1e-9)


CROWDED = noisy(np.tile(random_signs(0, 40), (20, 1)), 0.25)


@pytest.mark.parametrize(
    "net",
    [
        Hopfield(CROWDED, scale="1/n"),
        Hopfield((CROWDED + 1) // 2, diagonal="keep"),
        Hopfield(CROWDED, rule="covariance"),
        BAM(CROWDED[:, :25], CROWDED[:, 25:]),
    ],
    ids=repr,
)
def test_the_bars_add_up_to_the_net_input(net):
    pattern = int(net.stability.wrong_bits.argmax())
    found = instability(net, pattern)
    assert len(found.units) == net.stability.wrong_bits[pattern] > 0
    for unit in found.units:
        assert unit.parts.sum() == pytest.approx(
            net.dynamics.net_input(net.memories.states[pattern])[unit.unit], abs=1e-12
        )
    assert bool(found.blamed) == (net.rule == "hebb")


def test_the_principal_term_and_the_blame():
    found = instability(Hopfield([[1, -1, -1, 1], [1, 1, -1, 1]], tie="zero"), 0)
    (unit,) = found.units
    assert dict(zip(unit.labels, unit.parts, strict=True)) == {"1 (principal)": -4, "2": 2, "zero diagonal": 2}
    assert found.blamed == (1,)


def test_only_mends_that_work_are_offered():
    scene = scene_of(examples()["example-6"])
    diagnosis = diagnose_memory(scene, build_net(scene), 0)
    assert "Cross-talk from B" in diagnosis.answer
    assert [offer.label for offer in diagnosis.offers] == [
        "Switch off B"
    ]  # no rule can tell one bit with a zero diagonal
    assert build_net(diagnosis.offers[0].edit(diagnosis.scene)).stability.stable.all()


@pytest.mark.parametrize(
    ("weights", "cue", "schedule", "tie", "cause"),
    [
        ([[0, -1], [-1, 0]], [-1, -1], "sync", "keep", "simultaneous updates:"),
        ([[0, 1], [-1, 0]], [1, 1], "sync", "keep", "asymmetric weights:"),
        ([[0, 1], [-1, 0]], [1, 1], "random", "keep", "asymmetric weights:"),
        ([[-2, 1], [1, 0]], [1, 1], "sequential", "keep", "a negative diagonal:"),
        ([[-1, 1], [1, 2]], [1, 1], "sequential", "off", "the tie rule:"),
    ],
)
def test_the_cause_of_a_cycle_is_proved(weights, cue, schedule, tie, cause):
    scene = scene_with(weights=weights, cue=cue, schedule=schedule, settings={"tie": tie})
    diagnosis = diagnose_run(solved(scene))
    assert cause in diagnosis.answer
    changed = [offer.edit(diagnosis.scene) for offer in diagnosis.offers]
    assert {build_run(each, build_net(each)).period for each in changed} == {1}


def test_the_two_state_energy_never_rises_where_the_energy_does():
    rose = False
    for seed in range(20):
        half = np.random.default_rng(seed).integers(-3, 4, (9, 9))
        scene = scene_with(
            weights=(half + half.T).tolist(),
            cue=random_signs(seed, 9).tolist(),
            schedule="sync",
            hold_cue=True,
            settings={"threshold": 0.5},
        )
        series = solved(scene).series
        assert np.diff(series.step_energies).max(initial=0) <= 0
        rose |= np.diff(series.heights).max(initial=0) > 0
    assert rose


def test_a_branch_keeps_its_ghost_and_knows_where_they_part():
    scene = scene_of(examples()["letters"])
    first = solved(scene)
    branched = solved(run_edits.branch(scene, Detour(40, "flip", 3)))
    assert branched.parting == 41
    np.testing.assert_array_equal(branched.previous_branch.heights, first.series.heights)
    np.testing.assert_array_equal(branched.run.states[:41], first.run.states[:41])
    assert solved(replace(scene, previous_branch=())).parting is None


@pytest.mark.parametrize("chosen", [[0, 1], [2, 0, 1]])
def test_the_landscape_passes_through_its_memories(chosen):
    patterns = random_signs(0, 3, 50)
    net = Hopfield(patterns)
    land = landscape(net, chosen)
    for index in chosen:
        across, up = land.marks[str(index + 1)].astype(int)
        assert land.energies[up, across] == net.energy(patterns[index])
    np.testing.assert_array_equal(land.path_of(net.recall(noisy(patterns[1], 0.1)))[-1], land.marks["2"])
