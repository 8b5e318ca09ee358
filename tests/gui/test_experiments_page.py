import csv

import numpy as np
import pytest
from pyqtgraph import InfiniteLine
from PySide6.QtCore import QPointF, QSize
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QScrollArea

from attractorlab.core import experiments
from attractorlab.core.files.workspace import read_workspace
from support.driver import LEFT


@pytest.fixture
def ui(launch):
    driver = launch()
    driver.tab("Experiments")
    return driver


def run(ui, button="Run", **fields):
    for name, text in {"Trials": "10", **fields}.items():
        ui.type(name, text)
    ui.click(button)


def choose(ui, name, text):
    """On the page, for the sidebar has controls of the same names."""
    page = ui.window.pages.part("Experiments")
    (box,) = [box for box in ui.shown(QComboBox) if box.accessibleName() == name and page.isAncestorOf(box)]
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def curves(ui):
    return [item for item in ui.find("Experiment").listDataItems() if item.opts.get("symbolBrush")]


def legend(ui):
    return [label.text for _, label in ui.find("Experiment").keys.items]


def select(ui, row):
    table = ui.find("Results")
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.model().index(row, 0)).center())


def saved(ui):
    return ui.session.document.notebook["experiments"]["results"]


def test_run_draws_what_the_function_returns_and_overlay_adds_to_it(ui):
    run(ui, **{"Patterns P": "5, 20, 30"})
    table = experiments.capacity(patterns=[5, 20, 30], trials=10)
    assert legend(ui) == ["final overlap", "exact recall", "stable share", "one-bit errors corrected"]
    np.testing.assert_array_equal(curves(ui)[0].getData(), [table["patterns"], table["overlap"]])
    choose(ui, "Rule", "Pseudo-inverse")
    ui.click("Overlay")
    assert legend(ui)[::4] == ["Hebb, final overlap", "Pseudo-inverse, final overlap"]
    assert curves(ui)[4].getData()[1].tolist() == [1, 1, 1]
    select(ui, 0)
    ui.click("Remove run")
    assert [result["settings"]["rule"] for result in saved(ui)] == ["pseudo-inverse"]
    run(ui, Seed="2")
    assert [result["settings"]["seed"] for result in saved(ui)] == [2]


def test_a_click_on_a_point_leads_to_its_failed_trial(ui):
    run(ui, **{"Patterns P": "2, 14, 30"})
    select(ui, 0)
    assert ui.find("Open failed trial").toolTip() == "No trial failed at this point"
    chart = ui.find("Experiment")
    point = chart.mapFromScene(chart.getViewBox().mapViewToScene(QPointF(30, curves(ui)[0].getData()[1][2])))
    QTest.mouseClick(chart.viewport(), LEFT, pos=point)
    ui.type("Trial to open", "2")
    ui.click("Open failed trial")
    assert ui.window.recall.isVisible()
    expected = experiments.failed_trial(experiments.capacity(patterns=30, trials=10), 0, 1)
    assert (ui.scene.title, len(ui.scene.shelf)) == (expected.title, 30)
    assert ui.run.verdict.pattern != 0


def test_cancel_keeps_the_trials_so_far(ui, qtbot):
    ui.type("Trials", "100000000")
    ui.click("Run", wait=False)
    qtbot.waitUntil(
        lambda: bool(curves(ui)) and "Cancel" in [b.text() for b in ui.shown(QAbstractButton)], timeout=60_000
    )
    assert "of 1,500,000,000" in ui.text()
    ui.click("Cancel")
    assert 0 < max(saved(ui)[0]["columns"]["trials"]) < 10**8
    assert "“Capacity” was stopped" in ui.text()


def test_results_come_back_with_the_workspace_and_export(ui, launch, tmp_path):
    ui.choose("Experiment to run", "One-step error")
    ui.choose("Diagonal", "Each in turn")
    run(ui, Trials="2000")
    drawn = [curve.getData() for curve in curves(ui)]
    ui.menu("Save as")
    ui.pick_file(tmp_path / "work.alab")
    assert len(read_workspace(tmp_path / "work.alab").notebook["experiments"]["results"]) == 1
    ui.quit()

    ui = launch()
    ui.tab("Experiments")
    ui.menu("Open…")
    ui.pick_file(tmp_path / "work.alab")
    ui.tab("Experiments")
    assert ui.find("Trials").text() == "2000"
    assert legend(ui) == ["diagonal zero", "diagonal keep", "exact"]
    np.testing.assert_array_equal([curve.getData() for curve in curves(ui)], drawn)
    ui.save_figure("Experiment", tmp_path / "figure.svg")
    ui.command("Results", "Save table as CSV…")
    ui.pick_file(tmp_path / "table.csv")
    assert "diagonal keep" in (tmp_path / "figure.svg").read_text("utf-8")
    rows = list(csv.DictReader((tmp_path / "table.csv").read_text("utf-8-sig").splitlines()))
    assert [float(row["error_rate"]) for row in rows] == [*drawn[0][1], *drawn[1][1]]


def test_noise_runs_on_the_shelf(ui):
    names = [memory.name for memory in ui.scene.shelf]
    ui.choose("Experiment to run", "Noise")
    ui.choose("Source", "Shelf, in order")
    run(ui, Noise="0.5")
    for _ in range(2):  # the replay's shelf is the same, so it opens again
        ui.tab("Experiments")
        select(ui, 0)
        ui.click("Open failed trial")
        assert ui.window.recall.isVisible()
        assert [memory.name for memory in ui.scene.shelf] == names


def test_an_axis_of_shares_is_never_rescaled(ui):
    ui.choose("Experiment to run", "Noise")
    for _ in range(2):
        run(ui, Noise="0.1 0.3")
        ui.find("Experiment").grab()
    axis = ui.find("Experiment").getAxis("bottom")
    assert axis.tickStrings([0.2], axis.autoSIPrefixScale, 0.1) == ["0.2"]


def test_bad_input_shows_beside_its_control_and_runs_nothing(ui):
    run(ui, Trials="<b>many")
    assert "trials must be a whole number" in ui.text()
    run(ui, **{"Units n": "60000", "Patterns P": "10000"})
    assert "at most 279 patterns" in ui.text()
    assert not ui.session.document.notebook


def test_the_form_follows_the_model(ui):
    choose(ui, "Rule", "Storkey")
    choose(ui, "Model", "BAM")
    run(ui, **{"Second layer": "20"})
    assert [saved(ui)[0]["settings"][name] for name in ("model", "rule", "y_units")] == ["bam", "hebb", 20]


def test_damaged_results_give_a_message(ui):
    ui.session.document.set_section("experiments", {"results": [{"experiment": 3}]})
    assert "Saved result 1 cannot be read" in ui.text()
    ui.click("Discard")
    assert "cannot be read" not in ui.text()
    assert not ui.session.document.notebook


def test_every_experiment_fits_beside_a_lab_sheet(ui):
    page = ui.window.pages.part("Experiments")
    room = QSize(page.width() - 300, page.height())
    page.setMaximumSize(room)
    (area,) = page.findChildren(QScrollArea)
    for kind in experiments.EXPERIMENTS.values():
        ui.choose("Experiment to run", kind.label)
        assert page.minimumSizeHint().expandedTo(room) == room
        assert area.widget().size().expandedTo(area.viewport().size()) == area.viewport().size()
        assert ui.find("Experiment").width() >= 420


def test_a_sample_joins_the_workspace_only_when_it_is_overlaid(ui):
    ui.tab("Experiments")
    experimenter = ui.window.pages.part("Experiments").experimenter
    assert (len(ui.find("Experiment").listDataItems()) > 0, experimenter.kept.tables) == (True, ())
    ui.type("Trials", "3")
    ui.click("Overlay")
    assert [table.experiment.trials for table in experimenter.kept.tables] == [20, 3]


def test_the_labels_of_theory_lie_under_the_points(ui):
    lines = [item for item in ui.find("Experiment").plotItem.items if isinstance(item, InfiniteLine)]
    assert len(lines) == 5
    assert max(line.zValue() for line in lines) < min(curve.zValue() for curve in curves(ui))
