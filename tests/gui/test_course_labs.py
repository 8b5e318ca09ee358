"""The tasks that universities set, done in the window alone."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from attractorlab.core import experiments
from attractorlab.core.experiments.running import any_trial
from support import noisy
from support.driver import LEFT


@pytest.fixture
def ui(launch):
    return launch()


def run(ui, experiment, button="Run", **fields):
    ui.tab("Experiments")
    ui.choose("Experiment to run", experiment)
    for name, text in fields.items():
        ui.type(name, text)
    ui.click(button)
    return ui.find("Experiment").chart


def test_random_weights_are_gaussian_and_then_made_symmetric(ui):
    ui.menu("Random weights")
    ui.click("OK")
    weights = ui.scene.weights
    assert (weights.mean(), weights.std()) == pytest.approx((0, 1), abs=0.03)
    assert (np.diff(ui.run.energies) > 0).any()
    ui.tab("Weights")
    ui.click("Random…")
    ui.click("Symmetric")
    ui.click("OK")
    np.testing.assert_array_equal(ui.scene.weights, (weights + weights.T) / 2)
    assert (ui.run.period, np.diff(ui.run.energies).max()) == (1, 0)
    ui.menu("Random weights")
    ui.choose("Values", "Whole numbers from −3 to 3")
    ui.click("Zero diagonal")
    ui.click("OK")
    assert {*ui.scene.weights.ravel()} == {*ui.scene.weights.diagonal()} == {*range(-3, 4)}


def test_a_checkerboard_among_random_patterns_comes_back_from_five_flipped_bits(ui):
    ui.menu("New")
    ui.menu("Draw a checkerboard")
    ui.click("Store")
    board = ui.scene.shelf[0].sides[0].reshape(ui.scene.shapes[0])
    assert (board[0, 0], {*(board[1:] + board[:-1]).ravel(), *(board[:, 1:] + board[:, :-1]).ravel()}) == (1, {0})
    for _ in range(2):
        ui.menu("Store random patterns")
        ui.type("Number of patterns", "2", enter=False)
        ui.click("OK")
    assert len({memory.sides[0].tobytes() for memory in ui.scene.shelf}) == 5
    ui.menu("Count noise in bits")
    ui.type("Share of noise", "5")
    ui.click("Add noise")
    assert (ui.scene.cues[0] != board.ravel()).sum() == 5
    assert ui.run.verdict.pattern == 0


def test_each_memory_of_the_present_net_has_its_curve_of_noise(ui, tmp_path):
    ui.tab("Experiments")
    ui.choose("Experiment to run", "Noise")
    ui.choose("Source", "Present net")
    ui.click("Each memory")
    chart = run(ui, "Noise", Noise="0..1", Trials="5")
    assert [curve.name for curve in chart.curves] == [f"memory {memory.name}" for memory in ui.scene.shelf]
    assert {(curve.y[0], curve.y[-1], len(curve.x)) for curve in chart.curves} == {(1, 0, 11)}
    ui.save_figure("Experiment", tmp_path / "noise.svg")
    assert "memory Z" in (tmp_path / "noise.svg").read_text("utf-8")


def test_sources_are_overlaid_with_and_without_the_diagonal_and_keep_their_measure(ui):
    ui.tab("Experiments")
    ui.choose("Source", "Shelf, in order")
    ui.choose("Diagonal", "Each in turn")
    ui.choose("Show", "Stable share")
    run(ui, "Capacity", Trials="4")
    for source in ("Random", "Biased"):
        ui.choose("Source", source)
        chart = run(ui, "Capacity", "Overlay")
    assert chart.up == "stable share"
    assert [curve.name for curve in chart.curves] == [
        f"{source}, diagonal {diagonal}{size}"
        for source, size in (
            ("your patterns", ""),
            ("random patterns", ", n = 100"),
            ("biased patterns, a = 0.7", ", n = 100"),
        )
        for diagonal in ("zero", "keep")
    ]


def test_theta_takes_the_place_of_the_relative_threshold_and_a_flat_curve_says_why(ui):
    chart = run(
        ui, "Sparse patterns", **{"Relative θ": "0.5", "θ itself": "0..4", "Activity a": "0.1 0.01", "Trials": "2"}
    )
    assert (chart.across, chart.curves[0].x.tolist(), ui.find("Relative θ").text()) == (
        "threshold θ",
        [0, 1, 2, 3, 4],
        "",
    )
    assert "At activity 0.01 not even one pattern is stable" in ui.text()


def test_the_axis_and_the_form_of_the_figure_can_be_chosen(ui):
    chart = run(ui, "Capacity", **{"Units n": "20, 40", "Patterns P": "2:8:2", "Trials": "2"})
    assert ui.find("Patterns P").text() == "2, 4, 6, 8"
    ui.choose("Against", "load P/n")
    assert ui.find("Experiment").chart.curves[-1].x.tolist() == [0.05, 0.1, 0.15, 0.2]
    ui.choose("Against", "units n")
    ui.choose("Drawn as", "as a heat map")
    chart = ui.find("Experiment").chart
    assert (chart.across, chart.up, chart.layers[0].values.shape) == ("units n", "stored patterns P", (4, 2))


def test_a_click_on_the_phase_diagram_opens_that_run_with_the_same_mean(ui):
    settings = {"units": 60, "load": [0.05, 0.1, 0.2], "temperature": [0, 0.4, 0.8], "trials": 1}
    run(ui, "Phase diagram", **{"Units n": "60", "Load P/n": ".05 .1 .2", "Temperature": "0:0.8:0.4", "Trials": "1"})
    plot, table = ui.find("Experiment"), experiments.phase_diagram(**settings)
    QTest.mouseClick(plot.viewport(), LEFT, pos=plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF(1.2, 1.8))))
    ui.settle()
    assert (ui.scene.title, ui.scene.options) == (any_trial(table, 5, 0).title, any_trial(table, 5, 0).options)
    assert ui.scene.title.endswith("load = 0.1, temperature = 0.8")

    def shown():
        return float(ui.text("Mean overlaps").replace("−", "-").split(" with “1”")[0].removeprefix("Mean overlap: "))

    assert shown() == pytest.approx(table["overlap"][5], abs=5e-4)
    ui.type("Average from", "0")
    ui.type("Average to", "100")
    assert ui.frame.at_end
    assert ui.find("Overlaps").chart.title == ui.text("Mean overlaps").replace(":", " from step 0 to 100:", 1)
    assert shown() == pytest.approx(ui.run.overlaps[:101, 0].mean(), abs=5e-4)


def test_the_salesman_takes_its_constants_from_the_sidebar(ui):
    ui.example("salesman")
    ui.type("A, city", "0")
    assert not ui.session.solver.solution.net.tour(ui.run.final).valid


@pytest.mark.parametrize("use", ["The cue", "Added but switched off, to use as cues"])
def test_a_file_of_cues_is_run_together_and_its_end_states_are_copied_as_numbers(ui, tmp_path, use):
    stored = np.array([memory.sides[0] for memory in ui.scene.shelf[1:4]])
    np.savetxt(tmp_path / "cues.csv", noisy(stored, 0.05), "%d", ",")
    ui.open(tmp_path / "cues.csv")
    ui.choose("Use as", use)
    ui.click("OK")
    ui.menu("Run all cues")
    (menu,) = [menu for menu in ui.window.findChildren(QMenu) if menu.title() == "The end states"]
    menu.actions()[0].trigger()
    ui.settle()
    np.testing.assert_array_equal(np.loadtxt(QApplication.clipboard().text().splitlines())[:3], stored)


def test_the_attractors_of_three_typed_patterns_are_saved_as_pictures(ui, tmp_path):
    ui.tab("Solve")
    ui.type("Problem", "--+-+--+, -----+-- and -++--+-+", enter=False)
    ui.click("Solve")
    ui.tab("Basins")
    ui.click("Save figure…")
    ui.click("Save…")
    ui.pick_file(tmp_path / "attractors.svg")
    drawn = (tmp_path / "attractors.svg").read_text("utf-8")
    assert (drawn.count("of the starts"), drawn.count("stored pattern"), drawn.count("18% of")) == (6, 3, 2)
