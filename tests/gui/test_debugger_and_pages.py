"""The debugger, and the Learning and Basins pages."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QSlider

from attractorlab.core.edits import city_edits, model_edits
from attractorlab.core.views.problem_runs import summary_of_runs
from attractorlab.gui.learning.stepper import Stepper
from attractorlab.gui.widgets.busy import BusyBar
from support.driver import LEFT
from support.scenes import scene_with


def cells(ui, name, row):
    model = ui.find(name).model()
    model.index(row, 0).data()
    ui.settle()
    return [model.index(row, column).data() for column in range(model.columnCount())]


def click_row(ui, name, row, double=False):
    table = ui.find(name)
    table.scrollTo(table.model().index(row, 1))
    point = table.visualRect(table.model().index(row, 1)).center()
    QTest.mouseClick(table.viewport(), LEFT, pos=point)
    if double:
        QTest.mouseDClick(table.viewport(), LEFT, pos=point)
    ui.settle()


def click_plot(ui, name, x, y):
    plot = ui.find(name)
    plot.grab()  # ranges settle as it is painted
    QTest.mouseClick(plot.viewport(), LEFT, pos=plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF(x, y))))
    ui.settle()


def test_the_trace_the_timeline_and_the_grid_show_one_step(ui):
    ui.example("example-8")
    ui.tab("Trace")
    assert cells(ui, "Trace", 2) == ["2", "4", "−2", "0", "0", "0", "−2"]
    click_row(ui, "Trace", 3)
    assert (ui.frame.step, ui.find("Timeline", QSlider).value()) == (3, 3)
    ui.click("Hide the steps without a flip")
    assert (ui.find("Trace").model().rowCount(), ui.find("Trace").currentIndex().row()) == (3, 1)
    QTest.keyClick(ui.find("Timeline"), Qt.Key.Key_End)
    ui.settle()
    assert (ui.grid(), ui.find("Trace").currentIndex().row()) == ([1, 1, 1, -1], 2)


def test_a_trace_of_a_million_steps(ui):
    ui.session.open_on_recall("Test", scene_with(weights=[[0, 1], [-1, 0]], cue=[1, 1], max_steps=10**6))
    ui.click("Run")
    ui.tab("Trace")
    assert ui.find("Trace").rowAt(0) > 999_000
    assert cells(ui, "Trace", 10**6)[0] == "1,000,000"


def test_branching_keeps_the_earlier_run_and_can_be_undone(ui):
    before = ui.run.final
    ui.click("Sweep")
    ui.click("Flip")
    ui.drag(0)
    assert (ui.frame.step, ui.session.solver.solution.parting) == (145, 145)
    assert len(ui.find("Energy").listDataItems()[0].getData()[0]) == len(
        ui.session.solver.solution.previous_branch.steps
    )
    ui.choose("Schedule", "Synchronous")
    assert [detour.action for detour in ui.scene.options.detours] == ["flip", "schedule"]
    ui.click("Undo branches")
    np.testing.assert_array_equal(ui.run.final, before)
    assert ui.frame.step == 145


def test_breakpoints_stop_run_and_play_both_ways(ui, qtbot):
    ui.tab("Breakpoints")
    ui.choose("Condition", "An overlap passes a value")
    ui.choose("Memory", "A")
    ui.click("Add")
    passing = int(np.argmax(ui.run.overlaps[:, 0] >= 0.9))
    ui.click("Run")
    assert (ui.frame.step, ui.text("Verdict").startswith("Breakpoint: the overlap with A passes 0.9")) == (
        passing,
        True,
    )
    ui.click("Run")
    ui.click("◀ Run back")
    assert ui.frame.step == passing
    ui.click("Reset")
    ui.find("Speed").setValue(12)
    ui.click("Play")
    qtbot.waitUntil(lambda: not ui.session.player.playing)
    assert ui.session.player.step == passing


def test_why_offers_a_remedy_and_a_proof(ui):
    ui.example("alphabet")
    ui.choose("Rule", "Hebb")
    ui.click("Explain")
    *parts, total = ui.find("Parts of the net input").rows
    assert sum(value for _, value in parts) == total[1]
    ui.click("Use the pseudo-inverse rule")
    assert ui.text("Explanation").startswith("Yes")
    ui.example("example-5")
    ui.click("Why?")
    assert ui.find("States").count == 2
    ui.click("Update one unit at a time")
    assert ui.text("Verdict").startswith("Fixed point")
    ui.menu("Undo")
    assert ui.run.period == 2


def test_hebb_one_outer_product_at_a_time(ui):
    ui.example("example-7")
    ui.tab("Learning")
    for pattern in (memory.sides[0] for memory in ui.scene.shelf):
        ui.click("One pattern")
        np.testing.assert_array_equal(ui.find("Change to the weights").values, np.outer(pattern, pattern) - np.eye(4))
    assert ui.text("Outcome of learning") == "Learnt after 3 patterns: 3 of 3 stored."


def test_the_theorem_and_the_collapse_in_three_clicks(ui):
    ui.tab("Learning")
    ui.click("Generate")
    assert "sW = 141 s, and n − m = 144 − 3" in ui.text("Rank")
    ui.click("m = n")
    assert "collapsed to W = 0" in ui.text("Rank")
    ui.type("Number of patterns", "145")
    ui.click("Generate")
    assert "at most 144" in ui.text()


def test_training_can_be_stopped_continued_and_used(ui):
    ui.example("alphabet")
    ui.choose("Rule", "Oja")
    ui.tab("Learning")
    ui.click("Restart")
    ui.click("Continue", wait=False)
    ui.click("Stop")
    ui.click("One epoch")
    assert ui.text("Outcome of learning").startswith("Stopped")
    shown = ui.find("Weights so far").values
    ui.click("Recall with these weights")
    np.testing.assert_allclose(ui.session.solver.current.net.weights, shown)
    assert "only partly" in ui.text()
    ui.tab("Learning")
    ui.choose("Rule", "Perceptron")
    ui.click("Continue")
    assert ui.text("Outcome of learning").startswith("Learnt")


def test_a_diverging_rate_keeps_the_last_good_weights(ui):
    ui.choose("Rule", "Delta")
    ui.tab("Weights")
    good = ui.find("Weights").values
    ui.click("More settings")
    ui.type("Learning rate", "5")
    assert "rate 5 is too large" in ui.text()
    assert ui.find("Weights").values is good
    ui.tab("Learning")
    ui.click("Continue")
    assert ui.text("Outcome of learning").startswith("Diverged")
    assert np.isfinite(ui.find("Weights so far").values).all()


def test_rules_side_by_side(ui):
    ui.example("alphabet")
    ui.tab("Learning")
    ui.tab("Compare rules")
    hebb, pseudo_inverse = cells(ui, "Rules compared", 0), cells(ui, "Rules compared", 1)
    assert (int(hebb[1]) < 3, pseudo_inverse[:3], float(pseudo_inverse[3]) > 50) == (
        True,
        ["Pseudo-inverse", "26", "26"],
        True,
    )


def test_the_census_is_filtered_opened_and_outdated(ui):
    ui.example("example-11")
    ui.tab("Basins")
    assert "3 attractors. 2 of 4 starts end in a cycle" in ui.text("Summary")
    ui.tab("Transition graph")
    graph = ui.window.pages.part("Basins").finder.search.graph
    click_plot(ui, "State-transition graph", *graph.rings[1])
    assert ui.scene.cues[0].tolist() == [1, -1]
    assert "out of date" not in ui.text()
    ui.choose("Kind to list", "Cycle")
    assert (ui.find("Attractors").model().rowCount(), cells(ui, "Attractors", 0)[1]) == (1, "cycle of period 2")
    assert ui.find("The attractor's states").count == 2
    ui.choose("Coding", "Binary (0/1)")
    assert "out of date" in ui.text()
    click_row(ui, "Attractors", 0, double=True)
    assert (ui.window.pages.currentIndex(), ui.grid(), ui.scene.values["coding"]) == (0, [-1, -1], "binary")
    ui.example("softmax")
    ui.tab("Basins")
    assert ui.find("Recall against distance")
    assert (ui.find("Method").count(), ui.find("Method").currentText()) == (2, "Sampled starts")
    assert "An estimate from 1,000 runs" in ui.text("Summary")


def test_odds_sampling_and_the_pictures(ui):
    ui.example("example-5")
    ui.tab("Basins")
    ui.choose("Method", "From the cue, exact odds")
    assert [cells(ui, "Attractors", row)[5] for row in (0, 1)] == ["50", "50"]
    ui.example("letters")
    ui.tab("Basins")
    ui.choose("Method", "Every start, exactly")
    assert "limited to 2^26" in ui.text()
    ui.click("Sample instead")
    assert ui.text("Summary").startswith("An estimate")
    ui.tab("Recall by distance")
    assert ui.find("Recall against distance").listDataItems()[0].getData()[1][0] == 1
    ui.tab("Landscape")
    assert "Each point is a real state" in ui.text()


def test_a_table_of_a_million_attractors(ui):
    ui.menu("New")
    ui.session.document.edit("Test", lambda scene: model_edits.set_weights(scene, np.zeros((20, 20))))
    ui.tab("Basins")
    ui.choose("Method", "Every start, exactly")
    assert cells(ui, "Attractors", 2**20 - 1)[1:5] == ["fixed point", "1", "0", "1"]


def test_the_temperature_slider_acts_during_play(ui, qtbot):
    ui.example("warm")
    ui.click("Play")
    qtbot.waitUntil(lambda: ui.session.player.step > 50)
    ui.find("Temperature slider").setValue(60)
    ui.settle()
    assert ui.session.player.playing
    assert ui.scene.options.detours[0].step > 50
    assert abs(ui.run.mean_overlaps).max() < 0.3
    ui.find("Temperature slider").setValue(0)
    ui.settle()
    assert ui.run.period == 1


def test_the_phase_plane(ui):
    ui.example("example-13")
    click_plot(ui, "Phase plane", -0.5, -0.8)
    np.testing.assert_allclose([ui.scene.cues[0], ui.run.final], [[-0.5, -0.8], [-0.5729] * 2], atol=0.02)
    assert "saddle" in ui.text("Fixed points")
    ui.find("Gain slider").setValue(-5)
    ui.settle()
    assert "saddle" not in ui.text("Fixed points")


def test_a_click_on_an_axis_of_the_phase_plane_starts_no_run(ui):
    ui.example("example-13")
    plot, cue = ui.find("Phase plane"), ui.scene.cues[0].tolist()
    QTest.mouseClick(plot.viewport(), LEFT, pos=plot.mapFromScene(plot.getAxis("left").geometry().center()))
    ui.settle()
    assert ui.scene.cues[0].tolist() == cue


def test_cities_are_placed_by_clicking_and_the_memories_return(ui):
    shelf = ui.scene.shelf
    ui.choose("Model", "Travelling salesman")
    ui.click("Remove all")
    assert "at least three cities" in ui.text()
    for point in ((0.1, 0.1), (0.9, 0.9), (0.1, 0.9), (0.5, 0.5), (0.9, 0.1), (0.5, 0.5)):
        click_plot(ui, "Map", *point)
    ui.click("Run")
    assert "a valid tour of length 3." in ui.text("Verdict")
    ui.click("Try 100 runs")
    assert ui.text("Result of many runs").startswith("100 of 100")
    ui.choose("Model", "Hopfield")
    assert ui.scene.shelf == shelf


def test_many_runs_are_tried_again_from_a_new_cue(ui):
    ui.example("salesman")
    ui.click("Try 100 runs")
    ui.session.document.edit("Give a tour", lambda scene: city_edits.with_tour(scene, list(range(10))))
    ui.settle()
    ui.click("Try 100 runs")
    assert ui.text("Result of many runs") == summary_of_runs(ui.scene, ui.session.solver.current.net, 100)


def test_cancel_during_one_step_of_learning_does_not_learn_to_the_end(ui):
    ui.choose("Rule", "Delta")
    ui.tab("Learning")
    stepper = ui.window.findChild(Stepper)
    ui.click("Restart")
    ui.click("One epoch", wait=False)
    stepper.findChild(BusyBar).findChild(QAbstractButton).click()
    ui.settle()
    assert ui.window.pages.part("Learning").learner.progress.presented <= len(ui.scene.shelf)


@pytest.mark.parametrize("key", ["letters", "example-1", "example-12", "hidden", "softmax"])
def test_learning_opens_on_the_nets_own_weights(ui, key):
    ui.example(key)
    ui.tab("Learning")
    weights, shown = ui.session.solver.current.net.weights, ui.find("Weights so far").values
    np.testing.assert_array_equal(shown, weights[:: -(-len(weights) // 384)])
    assert shown.any()


def test_an_empty_plot_forgets_the_last_nets_axes(ui):
    ui.click("Run")
    plot = ui.find("Energy")
    plot.grab()
    assert plot.viewRange()[1][0] < -1000
    ui.menu("New")
    plot.grab()
    assert np.abs(plot.viewRange()).max() < 2
