"""The import dialog, driven as a person would drive it."""

import shlex

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from attractorlab.core import read_workspace
from attractorlab.core.cli import main
from attractorlab.core.edits import model_edits
from support import shared_file
from support.driver import LEFT

ACROSS, DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
DIGITS = "My digits\n7,0,255,0,255\n2,255,0,200,0\n7,255,255,0,30\n"


def drop(ui, path, text=None):
    if text is not None:
        path.write_text(text, "utf-8")
    ui.open(path)


def headings(ui, orientation):
    model = ui.find("Cells of the file").model()
    count = model.columnCount() if orientation == ACROSS else model.rowCount()
    return [" ".join(model.headerData(section, orientation).split()) for section in range(count)]


def give_role(ui, orientation, first, last, role):
    """Drag over these headings, numbered from 0, and choose from the menu."""
    table = ui.find("Cells of the file")
    header = table.horizontalHeader() if orientation == ACROSS else table.verticalHeader()
    places = [header.sectionViewportPosition(at) + header.sectionSize(at) // 2 for at in (first, last)]
    start, end = (QPoint(place, 5) if orientation == ACROSS else QPoint(5, place) for place in places)
    QTest.mousePress(header.viewport(), LEFT, pos=start)
    QTest.mouseMove(header.viewport(), end)
    QTest.mouseRelease(header.viewport(), LEFT, pos=end)
    (menu,) = [menu for menu in table.findChildren(QMenu) if menu.isVisible()]
    choice = next(action for action in menu.actions() if action.text().startswith(role))
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(choice).center())
    ui.settle()


def shelf(ui):
    return [memory.sides[0].tolist() for memory in ui.scene.shelf]


def test_a_label_column_is_found_shown_and_saved(ui, tmp_path):
    drop(ui, tmp_path / "digits.csv", DIGITS)
    assert not ui.find("OK").isEnabled()
    ui.click("2 × 2")
    ui.click("Column 1: label")
    assert headings(ui, ACROSS) == ["1 label", "2 data", "3 data", "4 data", "5 data"]
    assert headings(ui, DOWN) == ["1 title", "2 data", "3 data", "4 data"]
    assert ui.find("Account").toPlainText().splitlines() == [
        "Line 1 is skipped as a title or a comment: 'My digits'.",
        "Column 1 is taken as labels.",
        "Numbers above 127.5 are on, and the others are off.",
    ]
    ui.click("OK")
    assert shelf(ui) == [[-1, 1, -1, 1], [1, -1, 1, -1], [1, 1, -1, -1]]
    ui.save_as(tmp_path / "work.alab")
    saved = read_workspace(tmp_path / "work.alab").scene.shelf
    assert [(memory.name, memory.label) for memory in saved] == [("7", "7"), ("2", "2"), ("7 (2)", "7")]


def test_a_click_changes_roles_and_the_copies_read_the_same(ui, tmp_path, capsys):
    path = tmp_path / "my pairs.csv"
    drop(ui, path, "Pairs\n1,0,0,1,1,1\n1,1,x,0,0,0\n0,1,1,0,0,1\n")
    assert "Line 3: 'x' is not a number" in ui.text()
    assert headings(ui, DOWN)[2] == "⚠ 3 data"
    give_role(ui, DOWN, 2, 2, "Skip")
    give_role(ui, ACROSS, 4, 5, "Target")
    ui.click("2 × 2")
    assert ui.text("Summary") == "2 pairs of 2 × 2 → 1 × 2"
    ui.click("Copy as Python")
    exec(QApplication.clipboard().text(), names := {})
    assert names["patterns"].values.tolist() == [[1, 0, 0, 1], [0, 1, 1, 0]]
    assert names["patterns"].targets.values.tolist() == [[1, 1], [0, 1]]
    ui.click("Copy as a command")
    words = shlex.split(QApplication.clipboard().text())
    assert words[3:] == ["--model", "heteroassociator", "--shape", "2x2", "--rows", "3=skip", "--columns", "5-6=target"]
    assert main(words[1:]) == 0
    assert len(capsys.readouterr().out.splitlines()) == 3
    ui.click("Guess again")
    assert "Line 3: 'x' is not a number" in ui.text()


def test_the_slider_sets_the_threshold_and_a_grey_model_gets_grey(ui, tmp_path):
    Image.fromarray(np.array([[0, 51], [204, 255]], np.uint8)).save(tmp_path / "greys.png")
    drop(ui, tmp_path / "greys.png")
    slider = ui.find("Threshold slider")
    slider.setValue(round(0.9 * slider.maximum()))
    ui.settle()
    assert ui.text("Threshold") == "0.9"
    ui.click("OK")
    assert shelf(ui) == [[1, 1, 1, -1]]
    ui.session.document.edit("Test", lambda scene: model_edits.set_model(scene, "softmax"))
    for keep, expected in ((True, [1, 0.6, -0.6, -1]), (False, [1, 1, -1, -1])):
        drop(ui, tmp_path / "greys.png")
        if not keep:
            ui.click("Keep grey levels")
        ui.click("OK")
        assert shelf(ui) == [pytest.approx(expected)]


def test_a_table_of_cities_is_previewed_and_asked_about(ui, tmp_path):
    (tmp_path / "cities.csv").write_text("0,1\n0.1,0.3\n0.5,0.9\n0.7,0.2\n")
    ui.menu("Import cities")
    ui.pick_file(tmp_path / "cities.csv")
    ui.click("Line 1: data")
    assert ui.text("Summary") == "4 cities"
    give_role(ui, DOWN, 0, 0, "Header")
    ui.click("OK")
    assert ui.scene.cities.points.tolist() == [[0.1, 0.3], [0.5, 0.9], [0.7, 0.2]]


def test_too_many_patterns_are_cut_to_the_first(ui, tmp_path):
    drop(ui, tmp_path / "many.csv", "# shape: 1x3\n" + "1,-1,1\n" * 100_001)
    assert "There are 100,001 patterns" in ui.text()
    assert "Of 100,002 lines and 3 columns, the middle is not shown" in ui.text()
    ui.type("Only the first", "2", enter=False)
    ui.type("Resize to", "x", enter=False)
    ui.click("Invert")
    assert ("A shape is rows × columns" in ui.text(), ui.find("OK").isEnabled()) == (True, False)
    ui.click("Invert")
    ui.type("Resize to", "", enter=False)
    ui.type("Only the first", "3", enter=False)
    ui.click("OK")
    assert shelf(ui) == [[1, -1, 1]] * 3


def test_a_cue_takes_the_shape_of_the_net(ui, tmp_path):
    ui.example("example-4")
    drop(ui, tmp_path / "cues.txt", "1 -1 0 1\n-1 -1 1 0\n")
    ui.choose("Use as", "The cue")
    pictures = ui.find("Preview")
    QTest.mouseClick(pictures.viewport(), LEFT, pos=pictures.visualRect(pictures.model().index(1)).center())
    ui.settle()
    ui.click("OK")
    assert ui.grid() == [-1, -1, 1, 0]


def test_the_dialog_fits_a_small_screen_and_shows_text_as_text(ui, tmp_path):
    drop(ui, tmp_path / "a.csv", "<b>bold</b> name,1,0,0,1,1,0\nB,0,1,1,0,0,1\n")
    ui.type("Shape", "2x2", enter=False)
    model = ui.find("Cells of the file").model()
    assert "&lt;b&gt;" in model.index(0, 0).data(Qt.ItemDataRole.ToolTipRole)
    least = ui.dialog.minimumSizeHint()
    assert least.width() <= 1280
    assert least.height() <= 640


def test_the_kth_results_in_the_window_alone(ui):
    drop(ui, shared_file("kth_pict.dat"))
    assert "Choose under “Shape”" in ui.text()
    assert not ui.find("OK").isEnabled()
    ui.type("Shape", "32x32", enter=False)
    assert ui.find("Preview").model().rowCount() == 11
    ui.click("OK")
    shelf = ui.find("Memories")
    shelf.selectAll()
    ui.menu("Switch off")
    for place in range(3):
        shelf.choose(place)
        ui.menu("Switch on")
    ui.click("More settings")
    for name, value in (("Scale", "1/n"), ("Energy", "Full"), ("On a tie", "Turn on"), ("Schedule", "Synchronous")):
        ui.choose(name, value)
    shelf.choose(10)
    ui.click("Cue")
    assert "E = −170.5" in ui.text()
    ui.click("Run")
    assert "E = −1593.0" in ui.text()


def test_paste_asks_what_the_text_leaves_open(ui):
    QApplication.clipboard().setText("abb\nbab\n\nbbb\naaa\n")
    ui.menu("Paste")
    ui.choose("On symbol", "'a'")
    ui.click("Transpose")
    ui.choose("Use as", "Memories, added to the shelf")
    assert "3 × 2, but the grid is 12 × 12" in ui.text()
    ui.choose("Use as", "Memories, in place of the shelf")
    ui.click("OK")
    assert (ui.scene.shapes[0], ui.grid()) == ((3, 2), [1, -1, -1, 1, -1, -1])
    image = QImage(20, 30, QImage.Format.Format_RGB32)
    image.fill(0)
    QApplication.clipboard().setImage(image)
    ui.menu("Paste")
    ui.type("Resize to", "3x2", enter=False)
    ui.choose("Use as", "The cue")
    ui.click("OK")
    assert (ui.grid(), len(ui.scene.shelf)) == ([1] * 6, 2)


def test_weights_and_cities_are_imported(ui, tmp_path):
    np.savez(tmp_path / "net.npz", w=[[0, 1], [-1, 0]], other=np.ones((3, 3)))
    ui.menu("New")
    drop(ui, tmp_path / "net.npz")
    ui.choose("Use as", "A weight matrix")
    ui.choose("Array or sheet", "w")
    ui.click("OK")
    assert ui.scene.weights.tolist() == [[0, 1], [-1, 0]]
    (tmp_path / "three.tsp").write_text("EDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 3 0\n3 0 4\n")
    drop(ui, tmp_path / "three.tsp")
    assert "length 12 " in str(ui.run.verdict)
    for name in ("burma14.tsp", "burma14.opt.tour"):
        ui.menu("Import cities")
        ui.pick_file(shared_file(name))
    assert "length 3,323 " in ui.text("Tour")


def test_a_pasted_cue_of_zeros_and_ones_is_read_as_off_and_on_unless_zeros_are_called_unknown(ui):
    ui.example("example-4")
    QApplication.clipboard().setText("# shape: 1x4\n0 0 1 0")
    ui.menu("Paste")
    ui.choose("Use as", "The cue")
    assert "each 0 is read as off (−1). To take the zeros as unknown instead, choose “Unknown”" in ui.text()
    ui.click("OK")
    assert ui.grid() == [-1, -1, 1, -1]
    ui.menu("Paste")
    ui.choose("Use as", "The cue")
    ui.choose("A 0 means", "Unknown")
    assert "read as off" not in ui.text()
    ui.click("OK")
    assert (ui.grid(), ui.run.verdict.pattern) == ([0, 0, 1, 0], 0)
