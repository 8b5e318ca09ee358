import os
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from attractorlab.core import read_patterns, read_weights, read_workspace
from attractorlab.core.edits import model_edits, shelf_edits
from attractorlab.gui.controllers import autosave, user_data
from attractorlab.gui.controllers.worker import Worker
from support.driver import LEFT
from support.scenes import plain


def drop(ui, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    ui.window.files.eventFilter(
        ui.window, QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
    )
    ui.settle()


def test_save_then_open_goes_on_from_the_same_step(launch, tmp_path):
    ui = launch()
    ui.click("Add noise")
    ui.click("Sweep")
    assert ui.window.isWindowModified()
    ui.menu("Save")
    ui.pick_file(tmp_path / "my work")
    assert (ui.window.isWindowModified(), ui.window.windowTitle().startswith("my work.alab")) == (False, True)
    other = launch()
    other.window.files.aboutToShow.emit()
    other.menu(str(tmp_path))
    assert (plain(other.scene), other.frame.step, other.grid()) == (plain(ui.scene), 144, ui.grid())


def test_unsaved_work_is_asked_about_and_a_failed_save_loses_nothing(ui, tmp_path, monkeypatch):
    ui.click("Store")
    scene = ui.scene
    assert not ui.window.close()
    ui.click("Cancel")
    ui.window.open_example("digits")
    ui.click("Save")
    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", lambda _: os.close(-1))
        ui.pick_file(tmp_path / "work.alab")
    assert "your work is still here" in ui.text()
    ui.click("OK")
    assert ui.scene is scene
    ui.window.close()
    ui.click("Save")
    ui.pick_file(tmp_path / "work.alab")
    assert not ui.window.isVisible()
    assert plain(read_workspace(tmp_path / "work.alab").scene) == plain(scene)


def test_a_crashed_windows_work_is_offered_back_but_not_a_live_ones(launch, qtbot, monkeypatch):
    monkeypatch.setattr(autosave, "AUTOSAVE_MILLISECONDS", 1)
    crashed, alive = launch(), launch()
    crashed.click("Store")
    alive.menu("Invert")
    folder = user_data.autosave_folder()
    qtbot.waitUntil(lambda: len(list(folder.glob("*.alab"))) == 2)
    assert not list(autosave.orphans())
    crashed.window.files.filing.autosave._own.lock.unlock()  # as the end of its process would
    fresh = launch()
    fresh.window.files.begin(None)
    fresh.click("Recover")
    assert (plain(fresh.scene), fresh.window.isWindowModified()) == (plain(crashed.scene), True)
    qtbot.waitUntil(lambda: not crashed.window.files.filing.autosave._own.path.exists())
    for ui in (alive, fresh):
        ui.quit()
    assert not list(folder.glob("*.alab"))


@pytest.mark.parametrize("is_saved", [False, True])
def test_work_that_reached_its_file_is_not_offered_back(launch, qtbot, monkeypatch, tmp_path, is_saved):
    monkeypatch.setattr(autosave, "AUTOSAVE_MILLISECONDS", 1)
    crashed = launch()
    crashed.save_as(tmp_path / "work.alab")
    crashed.click("Add noise")
    copy = crashed.window.files.filing.autosave._own.path
    qtbot.waitUntil(copy.exists)
    crashed.settle()
    left = copy.read_bytes()
    if is_saved:
        crashed.click("Step")
        crashed.menu("Save")
    (orphan := copy.with_stem("left by a kill")).write_bytes(left)
    fresh = launch()
    fresh.window.files.begin(None)
    assert (fresh.dialog is None, orphan.exists()) == (is_saved, not is_saved)
    if not is_saved:
        fresh.click("Discard")


def test_a_damaged_file_leaves_the_open_work_alone(ui, tmp_path):
    scene = ui.scene
    for name, content, cause, button in (
        ("cut.alab", b"PK\3\4", "damaged", "OK"),
        ("rows.csv", b"1,1,1\n1,1,1\n1,1\n", "Line 3", "Cancel"),
    ):
        (tmp_path / name).write_bytes(content)
        drop(ui, tmp_path / name)
        assert f"{name}: " in ui.text()
        assert cause in ui.text()
        ui.click(button)
    assert ui.scene is scene


def test_everything_is_exported(ui, tmp_path):
    ui.example("example-8")
    ui.session.document.edit("Test", lambda scene: shelf_edits.rename(scene, 0, "<b>x</b>"))
    ui.tab("Overlaps")
    ui.tab("Trace")
    ui.click("Run")
    ui.window.files.export.aboutToShow.emit()
    for command, name in (
        ("Patterns…", "p.csv"),
        ("W…", "w.npy"),
        ("The run as an animated", "run.gif"),
        ("The worked solution", "run.tex"),
    ):
        ui.menu(command)
        ui.pick_file(tmp_path / name)
    for figure, name in (("Overlaps", "plot.svg"), ("Grid", "grid.png"), ("Grid", "grid.svg")):
        ui.save_figure(figure, tmp_path / name)
    ui.find("Trace").actions()[0].trigger()
    ui.pick_file(tmp_path / "trace.csv")
    assert read_patterns(tmp_path / "p.csv").values.tolist() == [[1, 1, 1, 0]]
    np.testing.assert_array_equal(read_weights(tmp_path / "w.npy"), ui.session.solver.current.net.weights)
    with Image.open(tmp_path / "run.gif") as gif, Image.open(tmp_path / "grid.png") as png:
        assert (gif.n_frames, gif.width) == (5, 800)
        assert png.width > png.height
    assert "<b>x</b>" in "".join(ElementTree.parse(tmp_path / "plot.svg").getroot().itertext())
    assert (tmp_path / "trace.csv").read_text("utf-8-sig").splitlines()[-1] == "4,2,2.0,0.0,1.0,-2.0,-4.0"
    assert "Verdict" in (tmp_path / "run.tex").read_text()
    ui.menu("Copy as Python")
    assert "schedule=(0, 3, 2, 1)" in QApplication.clipboard().text()
    ui.find("Overlaps").actions()[0].trigger()
    ui.settle()
    assert not QApplication.clipboard().image().isNull()


@pytest.mark.parametrize("work", ["census", "training"])
def test_closing_in_the_middle_of_long_work_is_clean(ui, work):
    ui.menu("New")
    ui.session.document.edit("Test", lambda scene: shelf_edits.generate(scene, "random", 99, 0, 1))
    ui.settle()
    if work == "census":
        ui.tab("Basins")
        ui.type("Samples", "1000000")
        ui.click("Find attractors", wait=False)
    else:
        ui.session.document.edit("Test", lambda scene: model_edits.set_setting(scene, "rule", "oja"))
    ui.session.document.home.desk = ui.session.document.desk  # as if it were saved
    assert ui.window.close()
    assert not any(worker.busy for worker in ui.window.findChildren(Worker))


def test_an_export_says_what_its_format_cannot_hold(ui, tmp_path):
    ui.example("example-1")
    ui.menu("Patterns…")
    ui.pick_file(tmp_path / "inputs.npy")
    assert "cannot hold the names or targets" in ui.dialog.text()
    assert not (tmp_path / "inputs.npy").exists()
    ui.answer("AcceptRole")
    assert np.load(tmp_path / "inputs.npy").size == 16
