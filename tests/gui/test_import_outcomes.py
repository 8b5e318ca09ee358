"""What the import dialog says will happen is what happens."""

import shlex
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from attractorlab.core import read_workspace
from attractorlab.core.cli import main
from attractorlab.core.edits import model_edits
from attractorlab.core.scene.building import build_net

PAIRS = "a,b,c,target1,target2\n1,-1,1,1,-1\n1,1,-1,-1,-1\n"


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
