"""The window never holds two large nets, whichever views have shown the first."""

import threading
import weakref

import pytest

from attractorlab.core.edits import model_edits, shelf_edits
from attractorlab.core.patterns.draws import Draws
from attractorlab.core.scene.scene import Scene
from attractorlab.gui.controllers import solver

VIEWS = (
    *(["Recall", tab] for tab in ("Overlaps", "Raster", "Unit", "Trace", "Weights", "Cross-talk", "Reason")),
    ["Learning", "Patterns"],
    ["Basins", "Recall by distance"],
    ["Basins", "Landscape"],
    ["Solve", "All cues"],
    ["Solve", "Worked solution"],
    ["Recall", "Energy"],
)


@pytest.fixture
def large(ui, monkeypatch):
    """The window, on a softmax memory that counts as large."""
    monkeypatch.setattr(solver, "_MOST_SPARE_BYTES", 1000)
    rows = 2 * Draws(1).uniform(20, 100) - 1
    scene = shelf_edits.add(model_edits.set_model(Scene.blank((10, 10)), "softmax"), [[row] for row in rows])
    ui.session.open_on_recall("Import", shelf_edits.use_as_cue(scene, 3))
    ui.settle()
    return ui


def patterns_of(ui):
    states = ui.session.solver.built.net.memories.states
    return weakref.ref(states if states.base is None else states.base)


def test_the_old_net_is_freed_before_the_next_is_built(large, monkeypatch):
    for view in VIEWS:
        large.session.requests.view.emit(view)
        large.settle()
    old, alive, build_net = patterns_of(large), [], solver.build_net
    monkeypatch.setattr(solver, "build_net", lambda scene: alive.append(old() is not None) or build_net(scene))
    large.session.document.edit("Switch off", lambda scene: shelf_edits.switch(scene, 0, False))
    large.settle()
    assert alive == [False]
    assert large.run.memories.names[large.run.verdict.pattern] == "D"


def test_a_view_that_was_left_before_its_answer_came_does_not_keep_the_net(large, qtbot):
    old = patterns_of(large)
    large.session.requests.view.emit(["Basins", "Recall by distance"])
    large.session.requests.view.emit(["Recall", "Energy"])
    large.session.document.edit("Switch off", lambda scene: shelf_edits.switch(scene, 0, False))
    qtbot.waitUntil(lambda: old() is None)
    large.session.requests.view.emit(["Basins", "Recall by distance"])
    large.settle()
    assert len(large.find("Recall against distance").chart.layers) >= 19


def test_the_net_gives_way_to_a_file_and_returns_if_nothing_is_opened(large, qtbot):
    old, reader, may_end = patterns_of(large), large.window.files.filing.reader, threading.Event()
    reader.start(lambda: may_end.wait(30), lambda _: None)
    qtbot.waitUntil(lambda: old() is None)
    may_end.set()
    large.settle()
    assert large.run.memories.names[large.run.verdict.pattern] == "D"


def test_the_undo_history_keeps_no_list_of_the_stored_memories_for_each_cue(large):
    large.session.document.edit("Switch off", lambda scene: shelf_edits.switch(scene, 0, False))
    large.settle()
    large.click("Add noise")
    places = weakref.ref(large.scene.stored)
    large.click("Add noise")
    assert places() is None
