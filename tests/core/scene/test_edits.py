"""Edits of the shelf, the grids and the run, with no window."""

import numpy as np
import pytest

from attractorlab.core import Detour
from attractorlab.core.edits import city_edits, grid_edits, run_edits, shelf_edits
from support.scenes import example, plain, scene_with


@pytest.fixture
def scene():
    made = scene_with(patterns=[[1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1]], names=list("ABC"), shape=[2, 2])
    before = plain(made)
    yield made
    assert plain(made) == before


def names(scene):
    return "".join(memory.name for memory in scene.shelf)


def test_the_shelf(scene):
    assert names(shelf_edits.move(scene, 0, 2)) == "BCA"
    assert names(shelf_edits.delete(scene, [0, 2])) == "B"
    assert names(shelf_edits.rename(scene, 1, "X")) == "AXC"
    assert list(shelf_edits.switch(scene, 1, False).stored) == [0, 2]
    assert shelf_edits.use_as_cue(scene, 2).cues[0].tolist() == [1, -1, -1, 1]
    more = shelf_edits.store(scene, [np.ones(4, np.int8)], "A")
    assert (len({memory.name for memory in more.shelf}), more.shelf[3].sides[0].tolist()) == (4, [1, 1, 1, 1])


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda scene: shelf_edits.rename(scene, 1, "A"), "A"),
        (lambda scene: shelf_edits.store(scene, [np.array([1, 0, 1, 1])]), "unknown"),
        (lambda scene: shelf_edits.generate(scene, "orthogonal", 5, 0, 1), "at most 4"),
        (lambda scene: grid_edits.typed_pattern(scene, 0, "1 1 1"), "4"),
        (lambda scene: run_edits.typed_order(scene, "1 5"), "5"),
    ],
)
def test_a_bad_edit_names_its_cause(scene, edit, cause):
    with pytest.raises(ValueError, match=cause):
        edit(scene)


def test_painting_the_cue_keeps_the_net_and_painting_a_memory_does_not(scene):
    cue, memory = (grid_edits.paint(scene, editing, 0, np.array([3]), 1) for editing in (None, 0))
    assert (cue.cues[0][3], cue.has_net_of(scene)) == (1, True)
    assert (memory.shelf[0].sides[0].tolist(), memory.has_net_of(scene)) == ([1, 1, -1, 1], False)


def test_resizing_stretches_the_memories_and_frees_the_clamps(scene):
    larger = grid_edits.resize(run_edits.clamp(scene, [3], True), 0, (2, 4))
    assert (larger.shelf[1].sides[0].tolist(), larger.options.clamped) == ([1, 1, -1, -1] * 2, ())


def test_a_branch_drops_later_detours_and_keeps_them_as_the_previous_branch(scene):
    late, early = Detour(5, "flip", 0), Detour(2, "flip", 1)
    branched = run_edits.branch(run_edits.branch(scene, late), early)
    assert (branched.options.detours, branched.previous_branch) == ((early,), (late,))
    assert run_edits.set_options(branched, seed=3).options.detours == ()


def test_a_city_comes_and_goes():
    scene = example("salesman")
    more = city_edits.toggle_city(scene, (50, 50), None)
    assert (more.sizes, city_edits.toggle_city(more, (0, 0), 10).sizes) == ([121], [100])


def test_leading_zeros_do_not_hide_a_unit_that_does_not_exist(scene):
    with pytest.raises(ValueError, match="Unit 00000000177 does not exist"):
        run_edits.typed_order(scene, "1 00000000177")
