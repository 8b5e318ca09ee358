"""A long shelf with labels, and colour pictures, in the real window."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt

from attractorlab.core.edits import exchange, grid_edits, model_edits, shelf_edits
from attractorlab.core.patterns import edits
from attractorlab.core.patterns.draws import Draws
from attractorlab.core.patterns.pattern_set import PatternSet
from attractorlab.core.scene.scene import Memory, Scene
from attractorlab.core.views.shelf_search import ShelfSearch

COLOURS = (200, 30, 40), (20, 160, 220)


def fill(ui, values, labels):
    patterns = PatternSet(values, (8, 8), tuple(f"item {at}" for at in range(len(values))), labels=tuple(labels))
    ui.session.open_on_recall("Import", exchange.replaced(model_edits.set_model(ui.scene, "dense"), patterns))
    ui.settle()


def listed(ui):
    model = ui.find("Memories").model()
    return [model.index(row).data(Qt.ItemDataRole.EditRole) for row in range(model.rowCount())]


def test_a_long_shelf_is_searched_filtered_and_sampled(ui):
    with pytest.raises(LookupError):
        ui.find("Search the shelf")
    values = Draws(1).signs(600, 64)
    values[[590, 591]] = values[3] * np.r_[-1, [1] * 63]  # two equal neighbours outweigh item 3
    fill(ui, values, (str(at % 3) for at in range(600)))
    assert ui.text("Shelf") == "599 of 600 stable"
    ui.choose("Memories to list", "Not stable")
    assert listed(ui) == ["item 3"]
    ui.choose("Memories to list", "All")
    ui.type("Search the shelf", "no such name")
    assert not ui.find("Sample…").isEnabled()
    ui.type("Search the shelf", "ITEM 59")
    ui.choose("Label to list", "Label 2")
    assert listed(ui) == ["item 59", "item 590", "item 593", "item 596", "item 599"]
    ui.find("Memories").choose(593)
    ui.click("Cue")
    assert ui.grid() == values[593].tolist()
    ui.click("Sample…")
    ui.type("Size of the sample", "3")
    assert len(ui.scene.stored) == 3
    assert set(ui.scene.stored) < {59, 590, 593, 596, 599}
    ui.menu("Undo")
    assert len(ui.scene.stored) == 600


@pytest.mark.parametrize("command", ["Run", "Step", "Next flip", "Sweep", "Play"])
def test_a_cue_that_only_needs_filling_in_is_shown_filled_in(ui, command):
    values = 2 * Draws(1).uniform(5, 64) - 1
    scene = exchange.replaced(model_edits.set_model(ui.scene, "softmax"), PatternSet(values, (8, 8), ()))
    cue = scene.cues[0] * (np.arange(64) < 32)
    ui.session.open_on_recall("Import", grid_edits.set_cues(scene, [cue, scene.cues[1]]))
    ui.settle()
    assert (ui.run.steps, ui.grid()) == (0, cue.tolist())
    assert "Press Run to fill them in" in ui.text()
    assert "stable state at once" not in ui.text()
    ui.click(command)
    assert "stable state at once" in ui.text()
    np.testing.assert_allclose(ui.grid(), scene.cues[0], atol=1e-6)
    assert "The cue, with its unknown units filled in" in ui.text()
    assert not ui.find("Run").isEnabled()
    ui.click("Reset")
    assert ui.grid() == cue.tolist()


def test_why_explains_a_memory_far_down_the_shelf(ui):
    fill(ui, Draws(1).signs(600, 64), ())
    ui.find("Memories").choose(555)
    ui.click("Explain")
    assert "Is item 555 stable?" in ui.text()


def test_the_verdict_and_the_table_say_whether_the_class_was_right(ui, tmp_path):
    stored = Draws(2).signs(3, 64)
    fill(ui, stored, "abc")
    unseen = PatternSet(edits.flipped(stored, 0.1, Draws(3)), (8, 8), ("x", "y", "z"), labels=("a", "b", "a"))
    ui.session.open_on_recall("Import", exchange.added(ui.scene, unseen, enabled=False))
    ui.find("Memories").choose(5)
    ui.click("Cue")
    ui.drag(0)
    ui.save_as(tmp_path / "labels.alab")
    ui.open(tmp_path / "labels.alab")
    ui.session.player.run()
    ui.settle()
    assert "the class is wrong (“c”, and the cue's is “a”)" in ui.text()
    ui.menu("Clear")
    assert ui.session.solver.solution.classification is None
    ui.tab("Solve")
    ui.tab("All cues")
    assert "The class is right for 2 of 3." in ui.text()


def shows(widget, colour):
    image = widget.grab().toImage()
    points = ((x, y) for x in range(0, image.width(), 3) for y in range(0, image.height(), 3))
    return any(image.pixelColor(x, y).getRgb()[:3] == colour for x, y in points)


def test_colour_pictures_are_shown_drawn_on_recalled_and_saved(ui, tmp_path):
    for place, colour in enumerate(COLOURS):
        picture = Image.new("RGB", (12, 10), colour)
        picture.putpixel((place, 0), (0, 0, 0))
        picture.save(tmp_path / f"{place}.png")
    ui.choose("Model", "Dense memory, softmax")
    ui.window.files.take_paths(sorted(tmp_path.glob("*.png")))
    ui.settle()
    assert "2 patterns of 10 × 12 in colour" in ui.text()
    ui.click("Keep colours")
    assert "in colour" not in ui.text()
    ui.click("Keep colours")
    ui.dialog.accept()
    ui.settle()
    ui.drag(3 * 17)
    assert np.flatnonzero(ui.scene.cues[0] != ui.scene.shelf[0].sides[0]).tolist() == [51, 52, 53]
    ui.save_as(tmp_path / "colour.alab")
    ui.menu("New")
    ui.open(tmp_path / "colour.alab")
    assert ui.run.verdict.pattern == 0
    assert shows(ui.window.recall.board.grids[0], COLOURS[0])
    assert shows(ui.find("Cue and nearest memory"), COLOURS[0])
    assert shows(ui.find("Memories"), COLOURS[1])
    ui.save_figure("Cue and nearest memory", tmp_path / "figure.png")
    with Image.open(tmp_path / "figure.png") as figure:
        assert (np.asarray(figure)[..., :3] == COLOURS[0]).all(axis=2).any()
    ui.menu("Resize")
    ui.type("Columns", "6")
    assert (ui.scene.shapes[0], shows(ui.window.recall.board.grids[0], COLOURS[0])) == ((10, 18), True)
    ui.tab("Basins")
    assert "2 attractors" in ui.text("Summary")


def test_signed_pictures_of_any_scale_become_grey_levels(ui, tmp_path):
    np.save(tmp_path / "scans.npy", np.array([[[-40, 10], [20, 5]], [[8, -4], [30, 2]]]))
    ui.choose("Model", "Dense memory, softmax")
    ui.open(tmp_path / "scans.npy")
    ui.dialog.accept()
    ui.settle()
    assert (ui.grid(), ui.run.verdict.pattern) == ([-1, 0.25, 0.5, 0.125], 0)


def test_a_model_that_cuts_grey_levels_says_so(ui):
    scene = model_edits.set_model(Scene.blank((1, 4)), "softmax")
    scene = shelf_edits.use_as_cue(shelf_edits.add(scene, [[np.array([0.5, -0.25, 1, -1])]]), 0)
    for model, said in (("softmax", False), ("dense", True)):
        ui.session.document.replace("Test", model_edits.set_model(scene, model))
        ui.settle()
        assert ("each grey level as on or off" in ui.text()) == said


def test_a_whole_label_finds_only_its_class():
    shelf = tuple(Memory(name, (np.ones(2),), label=name[0]) for name in ("7", "1 (7)", "7 (2)"))
    scene = replace(Scene.blank((1, 2)), shelf=shelf)
    assert [ShelfSearch(text).places(scene, None) for text in ("7", "(7")] == [[0, 2], [1]]


def test_the_landscape_offers_only_the_first_memories_of_a_long_shelf(ui):
    fill(ui, Draws(1).signs(230, 64), ())
    ui.session.requests.view.emit(["Basins", "Landscape"])
    ui.settle()
    box = ui.find("First memory")
    assert [box.itemText(place) for place in range(box.count())] == [f"item {at}" for at in range(200)]
