"""The stage, the state diagram, the gallery, Present and the lesson, by mouse and by keys."""

import threading
from typing import get_args

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTabBar

from attractorlab.core.edits.spec import ViewName, examples
from attractorlab.core.labs.reading import built_in_lesson
from attractorlab.gui.controllers import solver
from attractorlab.gui.stage.references import References
from attractorlab.gui.stage.run_strip import RunStrip
from attractorlab.gui.widgets.lazy import LazyTabs
from support.driver import LEFT

Key = Qt.Key


def tabs_on_show(ui):
    return [bar.tabText(index) for bar in ui.shown(QTabBar) for index in range(bar.count()) if bar.isTabVisible(index)]


def open_tabs(ui):
    return {tabs.current for tabs in ui.shown(LazyTabs)}


def test_pointing_at_a_unit_a_weight_or_a_link_lights_it_in_all_three(ui):
    ui.example("example-8")
    grid, diagram, product = (ui.find(name) for name in ("Grid", "Diagram", "Product"))
    places = diagram.places()

    def pictures():
        return [each.grab().toImage() for each in (grid, diagram, product)]

    unlit = pictures()
    for widget, point in (
        (grid, grid.unit_rect(2).center()),
        (product, product.weight_rect(0, 3).center()),
        (diagram, (places[1] + places[2]) / 2),
    ):
        QTest.mouseMove(widget, point.toPoint())
        assert [now != before for now, before in zip(pictures(), unlit, strict=True)] == [True] * 3


def test_a_weight_is_edited_in_place(ui):
    ui.example("example-10")
    weights, product = ui.session.solver.current.net.weights.copy(), ui.find("Product")
    QTest.mouseClick(product, LEFT, pos=product.weight_rect(4, 1).center().toPoint())
    ui.type("Weight", "nine")
    assert "nine" in ui.text()
    ui.drag(0)
    ui.click("Step")
    ui.click("Step")  # from Y to X, so that the picture is of Wᵀ
    assert product.working.backward
    product.setFocus()
    for key in (Key.Key_Right, Key.Key_Right, Key.Key_Down, Key.Key_F2):
        ui.key(key)
    ui.type("Weight", "-2,5")
    weights[2, 1] = -2.5
    assert ui.session.solver.current.net.weights.tolist() == weights.tolist()


def test_a_unit_of_the_diagram_is_clicked_like_its_cell(ui):
    ui.example("example-10")
    QTest.mouseClick(diagram := ui.find("Diagram"), LEFT, pos=diagram.places()[7].toPoint())
    ui.settle()
    assert ui.scene.cues[1][1] == 1


def test_the_cue_stays_on_show_and_the_film_strip_goes_to_a_step(ui):
    strip = ui.find("Film strip")
    step, _, box = strip.slots()[-1]
    QTest.mouseClick(strip, LEFT, pos=box.center().toPoint())
    ui.settle()
    cue, nearest = ui.find("Cue and nearest memory").shown
    assert (ui.frame.step, ui.frame.at_end) == (step, True)
    assert (cue.values.tolist(), nearest.title, nearest.caption) == (
        ui.scene.cues[0].tolist(),
        "Nearest: A",
        "no bit differs",
    )


def test_the_run_moves_across_the_state_diagram_and_its_table(ui):
    ui.example("example-9")
    ui.tab("Basins")
    picture = ui.find("State diagram")
    labels = picture.diagram.labels
    ui.click("Next flip")
    assert [labels[place] for place in picture.path] == ["11111", "10111"]
    boxes = [picture.state_rect(state) for state in range(32)]
    assert not any(box.intersects(other) for place, box in enumerate(boxes) for other in boxes[:place])
    by_height = sorted(range(32), key=lambda state: -boxes[state].top())
    assert picture.diagram.energies[by_height].tolist() == sorted(picture.diagram.energies)
    QTest.mouseClick(picture, LEFT, pos=boxes[labels.index("00011")].center().toPoint())
    ui.tab("State table")
    assert labels[ui.find("States").currentIndex().row()] == "00011"


def test_what_does_not_apply_is_not_shown(ui):
    assert ui.text("Shelf") == "5 of 5 stable"
    ui.example("hidden")
    assert {"Changes", "Energy", "Cross-talk"} & {*tabs_on_show(ui)} == {"Changes"}
    ui.example("salesman")
    assert "Learning" not in tabs_on_show(ui)
    ui.tab("Experiments")
    assert len([each for each in ui.shown() if each.accessibleName() == "Model"]) == 1
    assert (ui.find("Results").model().rowCount() > 5, ui.session.document.unsaved) == (True, False)
    assert not any("_" in heading for heading in ui.find("Results").pages.headers)


def test_the_gallery_opens_an_example_on_the_view_of_its_note(ui):
    ui.click("Examples")
    assert all(not ui.find(spec.title).icon().isNull() for spec in examples().values())
    ui.click("Chaos")
    assert (ui.scene.title, "Twin run" in open_tabs(ui)) == ("Chaos", True)


def test_every_view_that_a_lesson_may_name_is_a_tab(ui):
    for page in ui.window.pages.titles:
        ui.tab(page)
    titles = {title for tabs in ui.window.findChildren(LazyTabs) for title in tabs.titles}
    assert titles == set(get_args(ViewName)) - {"Maximised"}


def test_a_panel_is_maximised_and_comes_back(ui):
    stage, plot = ui.window.recall.stage, ui.find("Energy")
    width = stage.width()
    stage.maximise.trigger()
    ui.settle()
    assert (stage.width() > width + 150, plot.isVisible()) == (True, False)
    stage.maximise.trigger()
    ui.settle()
    assert (stage.width(), plot.isVisible()) == (width, True)


def test_present_keeps_the_stage_one_plot_and_the_keys(ui):
    font = QApplication.font()
    ui.key(Key.Key_F11)
    assert (ui.window.isFullScreen(), ui.window.shelf.isVisible(), open_tabs(ui)) == (True, False, {"Recall", "Energy"})
    ui.key("s")
    assert ui.frame.step == 1
    ui.key(Key.Key_Escape)
    assert {each.font().pointSizeF() for each in (ui.find("Play"), *ui.shown(QTabBar))} == {font.pointSizeF()}
    assert (ui.window.isFullScreen(), ui.window.shelf.isVisible(), QApplication.font()) == (False, True, font)


def test_larger_text_never_pushes_the_window_off_its_screen(ui):
    try:
        for _ in range(8):
            ui.menu("Larger text")
        assert (ui.window.size().toTuple(), "largest text" in ui.window.statusBar().currentMessage()) == (
            (1280, 640),
            True,
        )
    finally:
        ui.menu("Usual text size")


def test_the_lesson_is_walked_with_page_down_and_leaves_the_users_net_alone(ui):
    ui.drag(0)
    mine = ui.scene
    ui.click("Lesson")
    for task in built_in_lesson().tasks:
        assert ui.find("Lesson text").source == task.text
        assert {task.page, *task.view} - {"Maximised"} <= open_tabs(ui), task.id
        assert ("<img" in ui.text("Formula"), ui.window.size().toTuple()) == (True, (1280, 640))
        ui.key(Key.Key_PageDown)
    ui.key(Key.Key_PageUp)
    assert ui.scene.model == "salesman"
    ui.click("Close the lesson")
    assert (ui.scene, ui.session.document.desk.side) == (mine, {})


@pytest.mark.parametrize("through_the_sheet", [False, True])
def test_a_lecturers_own_lesson_opens(ui, tmp_path, through_the_sheet):
    (path := tmp_path / "mine.toml").write_text(
        built_in_lesson().source.replace("An **associative", "My **associative"), "utf-8"
    )
    if through_the_sheet:
        ui.click("Lab sheet")
        ui.click("Open")
    else:
        ui.menu("Open a lesson")
    ui.pick_file(path)
    assert "My <b>associative memory</b>" in ui.text("Lesson text")


def test_m_equals_n_replays_the_weights_rising_and_cancelling(ui):
    ui.example("example-7")
    ui.tab("Learning")
    learner, sizes = ui.window.pages.part("Learning").learner, []
    learner.changed.connect(lambda: learner.replaying and sizes.append(learner.progress.weights["W"].largest))
    ui.click("m = n")
    assert (max(sizes), sizes[-1], learner.progress.presented) == (2, 0, 4)


def test_cross_talk_is_of_the_memory_nearest_the_cue_until_another_is_chosen(ui):
    ui.example("digits")
    assert ui.find("Factors of the terms").rows[0] == ("4 (principal)", 120)
    ui.choose("Memory s", "7")
    ui.drag(0)
    assert ui.find("Factors of the terms").rows[0] == ("7 (principal)", 120)


def test_a_step_of_the_lesson_keeps_its_changes_until_it_is_started_again(ui):
    ui.click("Lesson")
    given = ui.grid()
    ui.drag(0)
    for key in (Key.Key_PageDown, Key.Key_PageUp):
        ui.key(key)
    assert ui.grid() != given
    ui.click("Start this step again")
    assert ui.grid() == given


def test_tabs_that_do_not_fit_become_a_list(ui):
    ui.begin_lab("Hebb by hand")
    ui.click("Why?")
    assert ("Reason" in tabs_on_show(ui), ui.find("Inspector: what to show").currentText()) == (False, "Reason")
    ui.choose("Inspector: what to show", "Weights")
    assert ui.find("View of the weights")


def test_steps_of_the_same_title_have_their_own_nets_and_undo_does_not_strand_the_user(ui, tmp_path):
    source = built_in_lesson().source.replace("A net of threshold units", "Association")
    (tmp_path / "twice.toml").write_text(source, "utf-8")
    mine = ui.scene
    ui.menu("Open a lesson")
    ui.pick_file(tmp_path / "twice.toml")
    ui.click("Next")
    assert ui.scene.model == "heteroassociator"
    ui.menu("Undo")
    ui.click("Close the lesson")
    assert ui.scene is mine


def test_escape_closes_the_weights_editor_before_it_ends_present(ui):
    ui.example("example-8")
    ui.key(Key.Key_F11)
    QTest.mouseClick(product := ui.find("Product"), LEFT, pos=product.weight_rect(0, 1).center().toPoint())
    editor = ui.find("Weight")
    ui.key(Key.Key_Escape)
    assert (editor.isVisible(), ui.window.isFullScreen()) == (False, True)


def test_the_product_the_state_diagram_and_the_gallery_work_from_the_keyboard(ui):
    ui.example("example-9")
    ui.find("Product").setFocus()
    for key in (Key.Key_Right, "3", Key.Key_Return):
        ui.key(key)
    assert (ui.session.solver.current.net.weights[0, 1], ui.window.focusWidget()) == (3, ui.find("Product"))
    ui.tab("Basins")
    (picture := ui.find("State diagram")).setFocus()
    start = picture.path[-1]
    for key in (Key.Key_Down, Key.Key_Return):
        ui.key(key)
    assert picture.state_rect(picture.path[0]).top() > picture.state_rect(start).top()
    assert "out of date" not in ui.text()
    ui.menu("New")
    ui.discard()
    ui.tab("Basins")
    assert picture.diagram is None
    ui.click("Examples")
    ui.find("Letters").setFocus()
    for key in (Key.Key_Down, Key.Key_Return):
        QTest.keyClick(ui.dialog.focusWidget(), key)
    ui.settle()
    assert ui.scene.title == "1. A heteroassociator"


def test_a_long_wait_for_a_new_net_shows_nothing_of_the_old_one(ui, qtbot, monkeypatch):
    references, release = ui.window.findChild(References), threading.Event()
    assert references.shown
    solve = solver.solve
    monkeypatch.setattr(solver, "solve", lambda *given: release.wait(30) and solve(*given))
    try:
        ui.window.open_example("dense")
        qtbot.waitUntil(lambda: ui.session.player.blank and not references.shown)
        assert not ui.window.findChild(RunStrip).slots()
        assert "E =" not in ui.text()
    finally:
        release.set()
    ui.settle()
    assert references.shown
    assert "E =" in ui.text()


def test_another_example_starts_with_its_first_memory_selected(ui):
    ui.find("Memories").choose(4)
    ui.example("alphabet")
    assert ui.find("Memories").places == [0]
