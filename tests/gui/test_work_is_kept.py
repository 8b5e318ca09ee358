"""Nothing that a user made is dropped or overwritten without a question, and Undo brings it back."""

import pytest

from attractorlab.core import read_workspace
from attractorlab.core.edits import grid_edits, shelf_edits
from attractorlab.gui.controllers import autosave
from support.scenes import plain


def names(scene):
    return [memory.name for memory in scene.shelf]


def draw_two(ui):
    ui.menu("New")
    for unit in (3, 47):
        ui.drag(unit)
        ui.click("Store")
    return ui.scene


def experiment(ui, button="Run", seed=1, trials=2, wait=True):
    ui.tab("Experiments")
    ui.type("Trials", str(trials))
    ui.type("Seed", str(seed))
    ui.click(button, wait)


def seeds(notebook):
    return [result["settings"]["seed"] for result in notebook.get("experiments", {"results": []})["results"]]


def begin_a_long_run(ui, qtbot):
    experiment(ui, seed=9, trials=10**8, wait=False)
    qtbot.waitUntil(lambda: 9 in seeds(ui.session.document.snapshot(0).notebook), timeout=60_000)


def test_an_example_leaves_the_file_and_undo_returns_to_it(ui, tmp_path):
    mine = draw_two(ui)
    experiment(ui)
    ui.save_as(tmp_path / "mine.alab")
    ui.window.open_example("digits")
    assert (ui.dialog, "mine" in ui.window.windowTitle(), seeds(ui.session.document.notebook)) == (None, False, [1])
    ui.menu("Save")
    ui.pick_file(tmp_path / "digits.alab")
    assert names(read_workspace(tmp_path / "mine.alab").scene) == ["A", "B"]
    ui.menu("Undo")
    assert (ui.scene, ui.window.files.filing.path.name, ui.window.isWindowModified()) == (mine, "mine.alab", False)


def test_each_lab_task_has_its_own_scene_apart_from_the_users(launch, tmp_path):
    ui = launch()
    mine = draw_two(ui)
    ui.save_as(tmp_path / "mine.alab")
    ui.begin_lab("Capacity and better rules")
    ui.click("Set up")
    assert "can no longer be held" not in ui.text()
    ui.drag(0)
    first = ui.scene
    ui.click("Next ›")
    ui.click("Set up")
    ui.menu("Save")
    ui.click("‹")
    assert ui.scene is first
    other = launch()
    other.open(tmp_path / "mine.alab")
    assert len(other.scene.shelf) == 16
    other.go_to_task("1. ")
    assert plain(other.scene) == plain(first)
    other.choose("Net on show", "My own net")
    assert plain(other.scene) == plain(mine)


def test_a_failed_trial_stands_beside_the_users_scene(ui):
    mine = draw_two(ui)
    experiment(ui)
    ui.find("Results").selectRow(14)
    ui.click("Open failed trial")
    assert (len(ui.scene.shelf), ui.session.document.desk.own) == (30, mine)


@pytest.mark.parametrize("leave", ["example", "New", "close"])
@pytest.mark.parametrize("work", ["patterns behind a problem", "cities", "a drawn cue", "a typed order"])
def test_leaving_any_work_asks_first(ui, work, leave):
    if work == "patterns behind a problem":
        draw_two(ui)
        ui.choose("Model", "Travelling salesman")
    elif work == "cities":
        ui.example("salesman")
        ui.click("Random cities")
    elif work == "a drawn cue":
        ui.drag(5)
    else:
        ui.choose("Schedule", "Typed order")
    scene = ui.scene
    {"example": lambda: ui.window.open_example("digits"), "New": lambda: ui.menu("New"), "close": ui.window.close}[
        leave
    ]()
    assert ("Save the changes" in ui.text(), ui.scene) == (True, scene)
    if leave != "close":
        ui.discard()
        ui.menu("Undo")
        assert (ui.scene, ui.window.isWindowModified()) == (scene, True)


def test_trying_an_example_out_is_no_work(ui):
    ui.click("Add noise")
    ui.choose("Rule", "Storkey")
    ui.window.open_example("digits")
    assert (ui.dialog, ui.scene.title) == (None, "Digits")


def test_undoing_an_opening_asks_about_the_answers_typed_since(ui, tmp_path):
    ui.save_as(tmp_path / "lab.alab")
    ui.open(tmp_path / "lab.alab")
    ui.begin_lab("Capacity and better rules")
    ui.type("Answer", "12", enter=False)
    ui.menu("Undo")
    assert "Save the changes" in ui.text()


def test_a_save_never_overwrites_what_another_window_saved(launch, tmp_path):
    first, second, path = launch(), launch(), tmp_path / "shared.alab"
    first.save_as(path)
    second.open(path)
    first.click("Store")
    first.menu("Save")
    second.menu("Invert")
    second.menu("Save")
    assert "has changed since" in second.text()
    second.click("Save as…")
    second.dialog.accept()
    second.settle()
    assert [len(read_workspace(each).scene.shelf) for each in (path, tmp_path / "shared (2).alab")] == [6, 5]
    path.write_bytes(b"something else")
    first.menu("Save")
    first.click("Overwrite")
    assert len(read_workspace(path).scene.shelf) == 6


@pytest.mark.parametrize("newer", [False, True])
def test_recovered_work_overwrites_only_the_file_that_it_knew(launch, qtbot, monkeypatch, tmp_path, newer):
    monkeypatch.setattr(autosave, "AUTOSAVE_MILLISECONDS", 1)
    crashed, fresh, path = launch(), launch(), tmp_path / "work.alab"
    crashed.save_as(path)
    crashed.click("Store")
    qtbot.waitUntil(crashed.window.files.filing.autosave._own.path.exists)
    crashed.window.files.filing.autosave._own.lock.unlock()  # as the end of its process would
    if newer:
        fresh.open(path)
        fresh.menu("Invert")
        fresh.menu("Save")
    fresh.window.files.begin(None)
    fresh.click("Recover")
    fresh.menu("Save")
    assert (fresh.dialog is not None, len(read_workspace(path).scene.shelf)) == (newer, 5 if newer else 6)


def test_cancel_replaces_no_run_and_undo_brings_back_those_that_run_replaced(ui, qtbot):
    document = ui.session.document
    for seed in (1, 2, 3, 4):
        experiment(ui, "Overlay" if seed > 1 else "Run", seed)
    begin_a_long_run(ui, qtbot)
    ui.window.pages.part("Experiments").experimenter.cancel()
    assert seeds(document.notebook) == [1, 2, 3, 4, 9]
    experiment(ui, seed=5)
    assert seeds(document.notebook) == [5]
    ui.menu("Undo")
    assert (seeds(document.notebook), len(ui.window.pages.part("Experiments").experimenter.kept.tables)) == (
        [1, 2, 3, 4, 9],
        5,
    )


def test_a_save_in_mid_experiment_has_the_trials_so_far_and_closing_still_asks(ui, qtbot, tmp_path):
    path = tmp_path / "running.alab"
    ui.save_as(path)
    begin_a_long_run(ui, qtbot)
    ui.window.files.safeguard.save()
    qtbot.waitUntil(lambda: seeds(ui.session.document.home.notebook) == [9])
    assert (seeds(read_workspace(path).notebook), ui.window.close()) == ([9], False)
    ui.answer("AcceptRole")
    assert not ui.window.isVisible()


def test_ok_on_an_unchanged_matrix_keeps_a_rules_own_thresholds(ui):
    ui.menu("New")
    ui.session.document.edit(
        "Test", lambda scene: shelf_edits.generate(grid_edits.resize(scene, 0, (6, 6)), "sparse", 3, 0.15, 1)
    )
    ui.choose("Rule", "Covariance")
    ui.tab("Weights")
    ui.click("Type a matrix…")
    ui.click("OK")
    assert (ui.scene.weights is not None, ui.session.solver.current.net.stability.stable.sum()) == (True, 3)
