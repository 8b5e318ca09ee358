import sys
from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from attractorlab.core.edits import grid_edits, run_edits
from attractorlab.core.edits.spec import examples
from attractorlab.core.models.registry import MODELS
from attractorlab.gui.faults import show_fault
from support.driver import LEFT

CONTROL = Qt.KeyboardModifier.ControlModifier


def statuses(ui):
    model = ui.find("Memories").memories
    return [model.status(place)[0] for place in range(model.rowCount())]


def test_a_newcomer_presses_play_and_sees_the_letter_come_back(ui, qtbot):
    letter = ui.scene.shelf[0].sides[0].tolist()
    assert ui.window.windowTitle().replace("[*]", "") == "Attractor Lab"
    assert ui.grid() != letter
    assert statuses(ui) == ["✓ stable"] * 5
    ui.find("Speed").setValue(8)
    ui.click("Play")
    qtbot.waitUntil(lambda: not ui.session.player.playing)
    ui.settle()
    assert ui.grid() == letter
    assert ui.text("Verdict") == "Fixed point: stored pattern A."
    steps, energies = ui.find("Energy").listDataItems()[0].getData()
    np.testing.assert_array_equal(energies, ui.run.energies[steps.astype(int)])
    assert energies[-1] < energies[0]


def test_example_8_by_its_keys(ui):
    ui.example("example-8")
    ui.tab("Unit")
    seen = []
    for _ in range(4):
        ui.key("s")
        seen.append((ui.text("Net input").split("= ")[-1], ui.frame.height, ui.frame.updated))
    assert seen == [("1", -2, 0), ("−2", -2, 3), ("2", -2, 2), ("2", -4, 1)]
    assert "turns on" in ui.text("Decision")
    assert "ΔE = −2" in ui.text()
    assert not ui.find("Step").isEnabled()
    for key, step in (("b", 3), ("r", 0), ("n", 1), ("n", 4), ("r", 0), ("w", 4), ("r", 0), ("g", 4)):
        ui.key(key)
        assert ui.frame.step == step


@pytest.mark.parametrize("key", examples())
def test_every_example_runs_and_fits_a_small_screen(ui, key):
    ui.example(key)
    ui.click("Run")
    assert ui.frame.at_end
    for title in ["Overlaps"] * bool(ui.scene.shelf) + [
        "Raster",
        "Weights",
        "Trace",
        "Breakpoints",
    ]:
        ui.tab(title)
    ui.click("Why?")
    assert ui.text("Explanation")
    assert ui.window.size().toTuple() == (1280, 640)


def test_drawing_is_one_undo_step_and_rewinds(ui):
    ui.menu("New")
    assert "The shelf is empty" in ui.text()
    ui.drag(0, 9)
    assert ui.grid() == [1] * 10 + [-1] * 90
    ui.click("Store")
    ui.drag(3)
    ui.click("Run")
    assert ui.frame.step > 0
    ui.click("Unknown")
    ui.drag(50)
    assert (ui.frame.step, ui.grid()[50], ui.grid()[3]) == (0, 0, -1)
    ui.click("Store")
    assert "unknown" in ui.text()
    assert len(ui.scene.shelf) == 1
    for _ in range(4):
        ui.key("z", CONTROL)
    assert (ui.grid(), ui.scene.shelf) == ([-1] * 100, ())
    ui.key("y", CONTROL)
    assert sum(ui.grid()) == -80


def test_arrow_keys_and_space_draw(ui):
    ui.menu("New")
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_Space):
        QTest.keyClick(ui.find("Grid"), key)
    ui.settle()
    assert np.flatnonzero(np.array(ui.grid()) > 0).tolist() == [11]


def test_whole_grid_edits(ui):
    ui.click("Cue")
    letter = np.array(ui.grid())
    ui.type("Share of noise", "25")
    ui.click("Add noise")
    assert (letter != ui.grid()).sum() == 36
    ui.click("Cue")
    ui.menu("Invert")
    ui.menu("Shift right")
    assert ui.grid() == np.roll(-letter.reshape(12, 12), 1, axis=1).ravel().tolist()
    ui.click("Erase box")
    ui.drag(26, 0)
    assert np.flatnonzero(np.array(ui.grid()) == 0).tolist() == [0, 1, 2, 12, 13, 14, 24, 25, 26]
    ui.menu("Stamp")
    ui.type("Stamp a character", "L")
    ui.click("Run")
    assert "stored pattern L" in ui.text("Verdict")


def test_a_bad_vector_is_explained_and_the_text_stays(ui):
    ui.example("example-4")
    ui.menu("Type a vector")
    for text, cause in (("1 1 1", "3 values"), ("1 2 1 1", "outside bipolar"), ("1 nan 1 1", "finite")):
        ui.type("Type a vector", text)
        assert cause in ui.text()
        assert ui.find("Type a vector").text() == text
    ui.type("Type a vector", "(1, −1, 0, 1)")
    assert (ui.dialog, ui.grid()) == (None, [1, -1, 0, 1])


def test_a_typed_order_and_clicking_the_unit(ui):
    ui.example("example-9")
    ui.type("Update order", "3, 1, 6")
    assert "Unit 6 does not exist" in ui.text()
    ui.type("Update order", "3,1,5,2,4")
    assert ui.run.final.tolist() == [0, 1, 1, 0, 1]
    ui.choose("Schedule", "Unit I click")
    ui.drag(3)
    ui.drag(1)
    assert (ui.frame.step, ui.run.final.tolist()) == (2, [1, 0, 1, 0, 1])
    assert ui.text("Verdict").startswith("Fixed point: stored pattern B")


def test_a_clamped_unit_keeps_its_value(ui):
    ui.example("example-3")
    ui.click("Clamp")
    ui.drag(0)
    ui.click("Run")
    assert ui.grid() == [-1, 1, 1, -1]


def test_a_stable_cue_says_so(ui):
    ui.click("Cue")
    assert "already stable" in ui.text("Verdict")


def test_the_shelf(ui):
    ui.example("example-7")
    ui.click("Store")
    assert statuses(ui) == ["✗ 4 would flip"] * 4
    assert "A, B and C can no longer be held" in ui.text()
    shelf = ui.find("Memories")
    QTest.mouseClick(shelf.viewport(), LEFT, pos=shelf.visualRect(shelf.memories.index(3)).topLeft() + QPoint(10, 20))
    ui.settle()
    assert statuses(ui) == ["✓ stable"] * 3 + ["switched off"]
    shelf.choose(0)
    ui.menu("Rename")
    QTest.keyClicks(QApplication.focusWidget(), "<b>first</b>\r")
    ui.settle()
    ui.click("Edit")
    assert "Editing memory <b>first</b>" in ui.text()
    ui.drag(0)
    ui.click("Done")
    assert (ui.scene.shelf[0].sides[0].tolist(), ui.grid()) == ([-1, 1, -1, -1], [1, 1, 1, 1])
    ui.menu("Move down")
    ui.menu("Delete")
    assert [memory.name for memory in ui.scene.shelf] == ["B", "C", "D"]


def test_a_typed_matrix(ui):
    ui.menu("New")
    ui.tab("Weights")
    ui.click("Type a matrix…")
    ui.type("Type a matrix", "0 1 2\n1 0")
    ui.click("OK")
    assert "Line 2" in ui.text()
    ui.type("Type a matrix", "0 1\n-1 0")
    ui.click("OK")
    assert ui.find("Weights").values.tolist() == [[0, 1], [-1, 0]]
    ui.choose("Schedule", "Synchronous")
    ui.click("Run")
    assert ui.text("Verdict") == "Cycle of period 4."
    ui.click("Step")
    assert ui.frame.step == 1


def test_settings_show_their_errors_beside_them(ui):
    ui.example("example-3")
    ui.click("More settings")
    ui.type("Threshold θ", "1 2 3")
    assert "3 thresholds" in ui.text()
    ui.type("Threshold θ", "0,5")
    assert ui.session.solver.current.net.thresholds.tolist() == [0.5] * 4
    assert "3 thresholds" not in ui.text()


def test_anything_may_happen_during_play(ui, qtbot):
    shelf = ui.scene.shelf

    def resize():
        ui.menu("Resize")
        ui.type("Rows", "9", enter=False)
        ui.click("OK")

    for interruption in (
        lambda: ui.drag(5),
        *(partial(ui.choose, "Model", model.label) for model in MODELS.values()),
        partial(ui.choose, "Model", "Hopfield"),
        resize,
    ):
        ui.session.player.play()
        qtbot.wait(35)
        interruption()
        assert ui.frame.solution.scene is ui.scene
    assert ui.scene.shapes[0] == (9, 12)
    ui.menu("Undo")
    assert all(np.array_equal(now.sides[0], before.sides[0]) for now, before in zip(ui.scene.shelf, shelf, strict=True))


def test_the_largest_grid_zooms_and_paints_where_it_is_clicked(ui):
    ui.menu("Resize")
    ui.type("Rows", "512", enter=False)
    ui.type("Columns", "512", enter=False)
    ui.click("OK")
    grid, unit = ui.find("Grid"), 300 * 512 + 200
    for _ in range(3):
        at = grid.unit_rect(unit).center()
        wheel = QWheelEvent(
            at,
            QPointF(),
            QPoint(),
            QPoint(0, 600),
            Qt.MouseButton.NoButton,
            Qt.KeyboardModifier.NoModifier,
            Qt.ScrollPhase.NoScrollPhase,
            False,
        )
        QApplication.sendEvent(grid, wheel)
    before = ui.scene.cues[0]
    ui.drag(unit)
    assert np.flatnonzero(before != ui.scene.cues[0]).tolist() == [unit]
    ui.choose("Rule", "Pseudo-inverse")
    assert "too large" in ui.text()
    assert len(ui.scene.shelf) == 5


def test_a_bam_recalls_from_a_typed_word(ui):
    ui.example("words")
    ui.click("Step")
    assert "X → Y" in ui.text()
    assert "Y reads “moon”" in ui.text()
    ui.choose("Layer to edit", "X")
    ui.menu("Make all unknown")
    ui.menu("Type a word")
    ui.type("Type a word", "tref")
    ui.click("Step")
    assert "X ← Y" in ui.text()
    ui.click("Run")
    assert "Y reads “tree”" in ui.text()
    assert ui.grid() == ui.scene.shelf[2].sides[0].tolist()


def test_a_heteroassociator_shows_its_product_and_an_output_that_is_no_target(ui):
    ui.example("example-1")
    ui.drag(2)
    ui.tab("Weights")
    ui.choose("View of the weights", "xW, term by term")
    assert ui.find("Weights").values.tolist() == [[0, 0], [1, 0], [0, 1], [0, 0], [1, 1]]
    ui.click("Step")
    assert ui.text("Verdict").startswith("Output: no stored target")


def test_the_diagram_is_never_shown_beside_the_grid_of_another_net(ui):
    ui.example("example-1")
    diagram = ui.find("Diagram")
    ui.session.document.edit("Resize", lambda scene: grid_edits.resize(scene, 0, (3, 3)))
    assert not diagram.isVisible()
    ui.settle()
    assert (diagram.isVisible(), len(diagram.places())) == (True, 11)


def test_hidden_activities_and_twin_runs_are_on_show(ui):
    ui.example("hidden")
    assert [len(each) for each in ui.find("Architecture").shown.activities] == [35, 16, 35]
    assert "no energy" in ui.text()
    ui.example("chaos")
    ui.click("Run")
    assert ui.find("Both runs")
    distances = ui.find("Distance between the twin runs").listDataItems()[0].getData()[1]
    assert distances[0] == pytest.approx(-6)
    assert distances.max() > 0
    assert "chaotic" in ui.text()


def test_a_fault_shows_its_details_and_the_work_stays(ui, monkeypatch):
    scene = ui.scene
    monkeypatch.setattr(sys, "excepthook", partial(show_fault, ui.window))
    monkeypatch.setattr("attractorlab.core.edits.grid_edits.redraw", lambda *_, **__: 1 / 0)
    ui.menu("Invert")
    ui.click("Copy details")
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    assert ui.scene is scene


def test_typed_weights_return_after_a_model_that_cannot_use_them(ui):
    ui.example("example-12")
    for model in ("BAM", "Dense memory", "N queens", "Hopfield"):
        ui.choose("Model", model)
    assert ui.session.solver.current.net.weights.tolist() == [[0, 1], [-1, 0]]


def test_an_axis_never_takes_a_hidden_factor(ui):
    ui.example("example-13")
    ui.find("Energy").setYRange(0, 0.004)
    ui.example("box")
    assert ui.find("Energy").getAxis("left").autoSIPrefixScale == 1


@pytest.mark.parametrize("seed", [123456789, 2**63])
def test_a_long_seed_is_shown_whole(ui, seed):
    ui.session.document.edit("Set the seed", partial(run_edits.set_options, seed=seed))
    ui.settle()
    field = ui.find("Seed").lineEdit()
    assert (field.text(), ui.scene.options.seed) == (str(seed), seed)
    assert field.width() > field.fontMetrics().horizontalAdvance(str(seed)) + 4
    ui.type("Seed", "0")
    assert (field.text(), ui.scene.options.seed) == ("0", 0)


@pytest.mark.parametrize(
    ("key", "narrow", "shown"),
    [("example-5", False, True), ("example-5", True, True), ("salesman", False, True), ("salesman", True, False)],
)
def test_the_energys_legend_never_covers_the_curves(ui, key, narrow, shown):
    ui.example(key)
    if narrow:
        ui.click("Lab sheet")
    ui.click("Run")
    plot = ui.find("Energy")
    plot.grab()  # pyqtgraph lays a plot out when it is painted
    axes = plot.getViewBox().sceneBoundingRect().adjusted(2, 2, -2, -2)
    assert plot.legend.isVisible() == shown
    assert not (shown and plot.legend.sceneBoundingRect().intersects(axes))
    assert min(axes.width(), axes.height()) > 40


def test_the_mean_overlaps_begin_with_the_memory_that_was_cued(ui):
    ui.example("warm")
    ui.session.document.edit("Cue", lambda scene: grid_edits.set_cues(scene, scene.shelf[2].sides))
    ui.settle()
    mean = round(ui.run.mean_overlaps[2], 3)
    assert ui.text("Mean overlaps").startswith(f"Mean overlap: {mean:g} with “O”, ")


def test_the_grids_menu_adds_a_breakpoint_once(ui):
    for _ in range(2):
        ui.find("Grid").menu_wanted.emit(3, QPoint())
        (menu,) = ui.shown(QMenu)
        menu.actions()[0].trigger()
        menu.close()
        ui.settle()
    assert list(map(str, ui.scene.breakpoints)) == ["Unit 4 flips"]


def test_update_and_flip_have_room_for_their_words(ui):
    for name in ("Update", "Flip"):
        button = ui.find(name)
        assert button.width() == button.sizeHint().width() > button.fontMetrics().horizontalAdvance(name) + 16
