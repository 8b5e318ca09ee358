"""What the import dialog says will happen is what happens."""

import shlex
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from attractorlab.core import read_workspace
from attractorlab.core.cli import main
from attractorlab.core.edits import model_edits
from attractorlab.core.files.import_preview import ImportRequest, preview_import
from attractorlab.core.files.readers import ReadOptions, load_text
from attractorlab.core.models.registry import MODELS
from attractorlab.core.scene.building import build_net
from attractorlab.core.scene.scene import Scene
from attractorlab.gui.sidebar.shelf_list import ShelfList
from attractorlab.gui.widgets.plot import Plot

PAIRS = "a,b,c,target1,target2\n1,-1,1,1,-1\n1,1,-1,-1,-1\n"
EMPTY = Scene.blank((2, 2))


def drop(ui, path, text):
    path.write_text(text, "utf-8")
    ui.open(path)


def copied_command(ui):
    ui.click("Copy as a command")
    return shlex.split(QApplication.clipboard().text())[1:]


def test_pairs_get_a_model_of_pairs_and_the_command_gives_the_same_net(ui, tmp_path):
    ui.session.document.edit("Test", lambda scene: model_edits.set_setting(scene, "threshold", -0.5))
    drop(ui, tmp_path / "pairs.csv", PAIRS)
    ui.click("1 × 3")
    assert "the model changes from “Hopfield” to “Heteroassociator”" in ui.text()
    _, file, *options = copied_command(ui)
    ui.click("OK")
    assert main(["convert", file, str(tmp_path / "net.alab"), *options]) == 0
    for scene in (ui.scene, read_workspace(tmp_path / "net.alab").scene):
        assert build_net(scene).weights.tolist() == [[0, -2], [-2, 0], [2, 0]]
        assert (scene.model, scene.values["threshold"]) == ("heteroassociator", -0.5)
    drop(ui, tmp_path / "art.txt", "#.\n##\n")
    assert "no targets, so the model changes from “Heteroassociator” to “Hopfield”" in ui.text()
    assert main(copied_command(ui)) == 0


def test_pairs_that_join_a_hopfield_net_are_told_of(ui, tmp_path):
    ui.menu("New")
    drop(ui, tmp_path / "pairs.csv", PAIRS)
    ui.click("1 × 3")
    ui.choose("Use as", "Memories, added to the shelf")
    assert "does not use the targets" in ui.text()
    assert copied_command(ui)[2:4] == ["--model", "hopfield"]


def test_the_command_for_a_cue_recalls_from_it(ui, tmp_path, monkeypatch, capsys):
    ui.example("example-4")
    ui.save_as(tmp_path / "net.alab")
    drop(ui, tmp_path / "cue.txt", "0 0 1 0\n")
    ui.choose("Use as", "The cue")
    ui.choose("A 0 means", "Unknown")
    words = copied_command(ui)
    assert "Save your work as net.alab first" in ui.text()
    ui.click("Copy as Python")
    ui.click("OK")
    monkeypatch.chdir(tmp_path)
    exec(QApplication.clipboard().text(), names := {})
    assert names["cues"].values.tolist() == [ui.grid()] == [[0, 0, 1, 0]]
    assert (words[0], main(words)) == ("recall", 0)
    assert str(ui.run.verdict) in capsys.readouterr().out


def test_weights_of_another_size_are_suggested_and_replace_the_net(ui, tmp_path):
    count = len(ui.scene.shelf)
    drop(ui, tmp_path / "w.csv", "0,0.5,-1\n0.5,0,2\n-1,2,0\n")
    assert "may be a matrix of weights" in ui.text()
    ui.click("Use as weights")
    assert f"its {count} memories will be removed" in ui.text()
    ui.click("OK")
    assert (ui.scene.weights[0].tolist(), ui.scene.shelf) == ([0, 0.5, -1], ())
    ui.menu("Undo")
    assert len(ui.scene.shelf) == count


def test_the_menu_imports_patterns_for_the_salesman_too_and_reopens_in_their_folder(ui, tmp_path):
    (folder := tmp_path / "week, 3").mkdir()
    (folder / "art.txt").write_text("#.\n##\n")
    ui.session.document.edit("Test", lambda scene: model_edits.set_model(scene, "salesman"))
    ui.menu("Import patterns or weights")
    ui.pick_file(folder / "art.txt")
    ui.click("OK")
    assert (ui.scene.model, ui.grid()) == ("hopfield", [1, -1, 1, 1])
    ui.menu("Import cities")
    assert Path(ui.dialog.directory().path()) == folder
    ui.dialog.reject()


def test_a_mistyped_cell_is_named(ui, tmp_path):
    drop(ui, tmp_path / "slip.csv", "P,1,1,0,1\nQ,0,10,1,0\n")
    ui.click("2 × 2")
    assert "slip.csv: Line 2: column 3 holds 10" in ui.text()
    assert not ui.find("OK").isEnabled()


def test_a_threshold_that_leaves_a_picture_blank_is_warned_of(ui, tmp_path):
    Image.fromarray(np.array([[120, 240], [240, 120]], np.uint8)).save(tmp_path / "pale.png")
    ui.open(tmp_path / "pale.png")
    assert not ui.dialog.notice.isVisible()
    ui.type("Threshold", "0.2", enter=False)
    assert "all off or all on" in ui.dialog.notice.text()
    assert "Pixels darker than 0.2 are on." in ui.find("Account").toPlainText()


def test_shapes_have_thumbnails_and_the_options_stay_in_place(ui, tmp_path):
    drop(ui, tmp_path / "a.csv", "a;b;c;d;target1\n0,25;1;0;1;1\n1;0;0,75;0;0\n")
    images = [ui.find(shape).icon().pixmap(36).toImage() for shape in ("2 × 2", "1 × 4")]
    assert not images[0].isNull()
    assert images[0] != images[1]

    def heights():
        return [ui.find(name).mapTo(ui.dialog, QPoint()).y() for name in ("Shape", "Separator", "Transpose")]

    before = heights()
    ui.click("2 × 2")
    assert heights() == before
    assert ui.find("Decimal mark").currentText() == "comma: 1.200,5 (guessed)"


@pytest.mark.parametrize(("example", "warned"), [("example-5", True), ("letters", False)])
def test_the_preview_says_when_a_new_coding_takes_the_negative_weights_away(ui, tmp_path, example, warned):
    ui.example(example)
    np.save(tmp_path / "two.npy", [[[1, 0], [0, 1]], [[1, 1], [0, 0]]])
    ui.open(tmp_path / "two.npy")
    assert ("gets no negative weights" in ui.text()) == warned
    ui.click("OK")
    assert (ui.session.solver.solution.net.weights.min() >= 0) == warned


@pytest.mark.parametrize("model", [key for key, model in MODELS.items() if model.stores_patterns] + ["salesman"])
@pytest.mark.parametrize("text", ["1 0\n0 1\n\n1 1\n0 0\n", "#.\n.#\n\n##\n..\n"])
def test_the_preview_tells_of_a_new_model_and_coding_just_when_they_change(model, text):
    before = model_edits.set_model(EMPTY, model)
    preview = preview_import(load_text(text), ImportRequest(), before)
    said, after = " ".join(preview.warnings), preview.scene
    change = f"the model changes from “{before.model_class.label}” to “{after.model_class.label}”"
    assert (change in said) == ("the model changes" in said) == (after.model != model)
    coding = after.values["coding"]
    told = f"to “{coding.capitalize()} (" in said
    assert told == ("The coding changes" in said) == (coding != model_edits.on_patterns(before).values["coding"])
    if "set Coding to bipolar" in said:
        assert model_edits.set_setting(after, "coding", "bipolar").values["coding"] == "bipolar" != coding


@pytest.mark.parametrize(("text", "use"), [(PAIRS, "replace"), ("0,1\n1,0\n", "weights")])
def test_leaving_the_salesman_is_told_of_once(text, use):
    before = model_edits.set_model(EMPTY, "salesman")
    preview = preview_import(load_text(text), ImportRequest(ReadOptions(shape=(1, 3)), use), before)
    (warning,) = preview.warnings
    assert warning.endswith(f"from “Travelling salesman” to “{preview.scene.model_class.label}”.")


@pytest.mark.parametrize("use", ["add", "spare"])
def test_patterns_join_the_memories_that_wait_behind_the_salesman(use):
    before = model_edits.set_model(preview_import(load_text("##\n.#\n"), ImportRequest(), EMPTY).scene, "salesman")
    preview = preview_import(load_text("1 0 0 1\n"), ImportRequest(use=use), before)
    assert [memory.sides[0].tolist() for memory in preview.scene.shelf] == [[1, 1, -1, 1], [1, -1, -1, 1]]
    (warning,) = preview.warnings
    assert warning.endswith("from “Travelling salesman” to “Hopfield”.")


@pytest.mark.parametrize(
    ("text", "slip", "right", "place"),
    [
        ("# shape: 2x2\nO,1,0,0,1\nP,1,1,O,0\n", "O,0", "0,0", (2, 3)),
        ("#####\n#..,.\n#....\n", ",", ".", (1, 3)),
    ],
)
def test_a_mistyped_cell_is_marked_and_the_corrected_file_can_be_read_again(ui, tmp_path, text, slip, right, place):
    drop(ui, tmp_path / "slip.txt", text)
    assert f"Line {place[0] + 1}: '{slip[0]}' is" in ui.text()
    assert f"Correct it in column {place[1] + 1}" in ui.text()
    assert "press “Read again”" in ui.text()
    cells = ui.find("Cells of the file").model()
    colours = [cells.index(place[0], column).data(Qt.ItemDataRole.BackgroundRole) for column in range(5)]
    assert colours[2] == colours[4] != colours[place[1]]
    (tmp_path / "slip.txt").write_text(text.replace(slip, right))
    ui.click("Read again")
    ui.click("OK")
    assert ui.scene.shelf[-1].sides[0].tolist()[-3:] == [1 if "P" in text else -1, -1, -1]


def test_after_an_import_the_selected_memory_is_the_cue(ui, tmp_path):
    for name in "ab":
        drop(ui, tmp_path / f"{name}.txt", "#.\n##\n\n..\n##\n")
        ui.click("OK")
        (shelf,) = ui.shown(ShelfList)
        assert shelf.places == [0]
        shelf.choose(1)


def test_the_map_shows_every_city_whatever_cities_it_showed_before(ui, tmp_path):
    tall, wide, level = "0 0\n1 50\n2 9\n", "0 0\n50 1\n9 2\n", "0 3\n5 3\n9 3\n"
    for text in (tall, wide, wide.replace("50", "70"), level, tall, "-2 -1.5\n2 -1.5\n2 1.5\n-2 1.5\n"):
        (tmp_path / "cities.txt").write_text(text)
        ui.menu("Import cities")
        ui.pick_file(tmp_path / "cities.txt")
        ui.click("OK")
        ui.find("Map").grab()  # pyqtgraph settles its range as it paints
        view, points = ui.find("Map").viewRect(), ui.scene.cities.points
        assert all(view.contains(x, y) for x, y in points.tolist())
        assert max(np.ptp(points, axis=0) / (view.width(), view.height())) > 0.7


def test_a_large_energy_that_does_not_change_has_ticks_that_differ(ui, tmp_path):
    np.save(tmp_path / "one.npy", np.ones((1, 120, 160)))
    ui.open(tmp_path / "one.npy")
    ui.click("OK")
    (plot,) = [each for each in ui.shown(Plot) if "energy" in each.chart.up]
    low, high = plot.viewRange()[1]
    assert len({f"{tick:g}" for tick in np.linspace(low, high, 6)}) == 6


def test_replacing_memories_that_the_salesman_hides_is_warned_of(ui, tmp_path):
    count = len(ui.scene.shelf)
    ui.session.document.edit("Test", lambda scene: model_edits.set_model(scene, "salesman"))
    (tmp_path / "art.txt").write_text("#.\n##\n")
    ui.menu("Import patterns or weights")
    ui.pick_file(tmp_path / "art.txt")
    assert f"This replaces the {count} memories" in ui.text()
    ui.choose("Use as", "Memories, added to the shelf")
    assert "Resize them" in ui.text()
    ui.choose("Resize to", "12 × 12")
    assert "This replaces" not in ui.text()
    ui.click("OK")
    assert len(ui.scene.shelf) == count + 1
