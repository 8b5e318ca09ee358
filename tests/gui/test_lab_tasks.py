"""Each task's button prepares exactly what the task describes, whatever the window was doing before."""

from dataclasses import replace

import pytest
from PySide6.QtGui import QTextDocumentFragment

from attractorlab.core.edits.run_edits import set_options
from attractorlab.core.labs.checking import Answer, mark
from attractorlab.core.labs.hand_in import parse_hand_in
from attractorlab.core.labs.reading import built_in_labs
from attractorlab.core.labs.variants import Variant
from attractorlab.core.labs.vocabulary import value_of
from attractorlab.core.learning.registry import RULES
from attractorlab.gui.controllers.lab_work import LabWork
from attractorlab.gui.experiments.setup_form import SetupForm
from support.scenes import plain


def disturb(ui):
    """Leave every page with other choices than any task needs."""
    ui.tab("Experiments")
    for name in ("Temperature", "Hidden layers", "Capacity", "One-step error"):
        ui.choose("Experiment to run", name)
        ui.type("Seed", "77")
        ui.type("Trials", "many")
    ui.choose("Diagonal", "Keep")
    ui.choose("Experiment to run", "Damage")
    ui.tab("Basins")
    ui.choose("Method", "From the cue, sampled")
    ui.choose("Kind to list", "Inverse")
    ui.tab("Transition graph")
    ui.tab("Learning")
    ui.tab("Compare rules")
    ui.type("Noise", "45")
    ui.tab("Recall")


def disturb_the_scene(ui):
    ui.session.document.edit("Test", lambda scene: set_options(scene, seed=99, max_steps=1, clamped=[0]))
    ui.session.document.set_editing(0 if ui.scene.stored else None)
    ui.window.recall.board.tools.actions()[3].trigger()


def check_experiment(ui, task, variant):
    page = ui.window.pages.part("Experiments")
    form = ui.shown(SetupForm)[0]
    assert (form.kind.key, form.submitted()) == (task.experiment.name, form.kind.of(task.experiment.options).values)
    if task.answer and task.answer.of == "experiment":
        ui.click("Run")
        (reading,) = page.experimenter.kept.tables[-1]["error_rate"]
        assert mark(variant, task, Answer(str(reading))).right


def check_basins(ui, task, evaluator):
    found = ui.window.pages.part("Basins").finder.search
    wanted = evaluator.odds if task.answer and task.answer.of == "odds" else evaluator.census
    assert found.table.weights.tolist() == wanted.weights.tolist()
    assert ui.find("Attractors").model().rowCount() == len(wanted)


def check_comparison(ui, task, evaluator):
    query = task.answer or task.choices[0].when[0]
    model = ui.find("Rules compared").model()
    rule = RULES[query.changes.get("rule", evaluator.scene.values["rule"])].label
    row = next(row for row in range(model.rowCount()) if model.index(row, 0).data() == rule)
    shown = float(model.index(row, 3 if query.of == "recall-rate" else 1).data())
    assert shown == pytest.approx(float(value_of(query, evaluator)), abs=0.06)


def check_printout(ui, task, variant):
    """What the sheet prints is pasted as it stands, and the report names the mistake that was drawn."""
    sheet = QTextDocumentFragment.fromHtml(ui.text("Question")).toPlainText()
    ui.type("Results", sheet[sheet.index("weights:") :])
    (fault,) = ui.window.pages.part("Check").results.checked.report.faults
    assert fault.mistake == variant.evaluator_for(task).mistake


@pytest.mark.parametrize("lab", built_in_labs().values(), ids=lambda lab: lab.id)
def test_every_task_from_a_disturbed_window(ui, lab):
    variant = Variant(lab, "ab1234")
    ui.example("example-5")
    ui.begin_lab(lab.title)
    for place, task in enumerate(lab.tasks, 1):
        if task.scene is None and task.page == "Recall":
            continue
        ui.go_to_task(f"{place}. {task.title}")
        if task.page != "Recall":
            ui.example("example-5")
            disturb(ui)
        disturb_the_scene(ui)
        if task.kind == "predict":
            ui.window.findChild(LabWork)._record(checks=1)
        ui.click("Go there" if task.scene is None else "Run it" if task.kind == "predict" else "Set up")
        ui.session.player.pause()
        assert ui.window.pages.tabText(ui.window.pages.currentIndex()) == task.page
        evaluator = variant.evaluator_for(task)
        if task.scene:
            assert plain(ui.scene) == plain(replace(evaluator.scene, title=task.title))
            assert (ui.session.document.editing, ui.window.recall.board.tools.actions()[0].isChecked()) == (None, True)
        if task.page == "Experiments":
            check_experiment(ui, task, variant)
        elif task.page == "Basins":
            check_basins(ui, task, evaluator)
        elif task.page == "Learning":
            check_comparison(ui, task, evaluator)
        elif task.page == "Check":
            check_printout(ui, task, variant)


def test_a_hand_in_holds_the_figure_and_says_when_it_is_missing(ui, tmp_path):
    ui.begin_lab("Capacity and better rules")
    ui.go_to_task("10. ")
    ui.click("Go there")
    ui.click("Hand in…")
    ui.pick_file(tmp_path / "without")
    assert "no figure for task 10" in ui.text("Receipt")
    ui.click("Run")
    menu = ui.find("Attach a figure").menu()
    menu.aboutToShow.emit()
    next(each for each in menu.actions() if each.text() == "Experiment").trigger()
    ui.settle()
    ui.click("Hand in…")
    ui.pick_file(tmp_path / "with")
    assert "no figure" not in ui.text("Receipt")
    hand_in = parse_hand_in((tmp_path / "with.handin").read_bytes())
    assert [figure.caption for figure in hand_in.figures_of("which-capacity")] == ["Experiment"]
