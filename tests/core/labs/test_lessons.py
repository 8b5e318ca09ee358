"""Lab format 2, and the guided lesson."""

from pathlib import Path

import numpy as np
import pytest

from attractorlab.core.edits import grid_edits, model_edits, run_edits
from attractorlab.core.labs.journal import Journal
from attractorlab.core.labs.pages import page_of
from attractorlab.core.labs.prose import as_html
from attractorlab.core.labs.reading import built_in_lesson, parse_lab, read_lab
from attractorlab.core.labs.report import report_html, sections_of
from attractorlab.core.labs.trial import try_out
from attractorlab.core.labs.variants import Variant
from attractorlab.core.scene.building import build_net, build_run

KEPT = Path(__file__).parent / "version2" / "rich-lab.toml"
"""As the release that brought format 2 read it. It is never written again."""


def test_format_2_has_emphasis_and_formulas_and_no_other_markup():
    lab = read_lab(KEPT)
    page = page_of(Variant(lab, "ab1234"), lab.tasks[0])
    assert as_html(page.text, lambda latex: f"[{latex}]").replace("\u00a0", " ") == (
        "A is (−1, 1, −1, −1). What is <b>each</b> [w_{ij} = \\sum_{cue} s_i s_j]? "
        "It costs $2, and 2 * 3 &lt;b&gt;stays&lt;/b&gt; * so."
    )
    variant = Variant(lab, "ab1234")
    report = report_html(variant, sections_of(variant, Journal().sheet), {"weights": []})
    assert ("<i>two</i>" in report, report.count('class="formula"'), "<b>stays" in report) == (True, 2, False)


def test_format_1_stays_plain():
    source = KEPT.read_text("utf-8").replace("format = 2", "format = 1").replace('view = ["Cross-talk"]', "")
    with pytest.raises(ValueError, match="no quantity called 'ij'"):
        parse_lab(source)
    lab = parse_lab(source.replace("{ij}", "ij"))
    page = page_of(Variant(lab, "ab1234"), lab.tasks[0])
    assert (page.rich, "**each**" in page.text, "{cue}" in page.text) == (False, True, False)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 2", "format = 1", "needs format = 2"),
        ('example = "letters"', 'example = "leters"', "Did you mean 'letters'"),
        ('view = ["Trace"]', 'view = ["Trance"]', "Line .*view"),
        ("y = f(xW)'", "y = x^^'", "Line .*cannot be typeset"),
        ('id = "hebb"\nkind = "show"', 'id = "hebb"\nkind = "explain"', "Line .*takes no formula"),
    ],
)
def test_a_fault_in_a_lesson_is_named(old, new, cause):
    with pytest.raises(ValueError, match=cause):
        try_out(parse_lab(built_in_lesson().source.replace(old, new, 1)), 1)


def test_every_step_is_sound_and_has_its_sentences_its_formula_and_something_to_try():
    try_out(lesson := built_in_lesson(), 1)
    assert all(task.text.count(". ") >= 1 and task.formula and task.suggestion for task in lesson.tasks)


def step(name):
    lesson = built_in_lesson()
    return page_of(Variant(lesson, "lesson"), next(task for task in lesson.tasks if task.id == name)).scene


def run_of(scene, *cue):
    scene = grid_edits.set_cues(scene, [np.array(cue)]) if cue else scene
    return build_run(scene, build_net(scene))


def with_weight(scene, row, column, text):
    return model_edits.alter_weight(scene, build_net(scene), row, column, text, mirrored=False)


def test_what_the_lesson_says_of_its_own_scenes():
    assert run_of(step("cross-talk")).verdict.pattern is None
    assert build_net(step("delta")).training.errors[-1] < 1e-20
    assert not build_net(model_edits.set_setting(step("delta"), "rule", "hebb")).stability.stable.all()
    np.testing.assert_array_equal(build_net(step("identity")).weights, 4 * np.eye(4))
    assert not build_net(step("collapse")).weights.any()
    assert run_of(with_weight(step("zero-diagonal"), 0, 0, "4")).final[0] == -1
    stored = build_net(step("n-1"))
    np.testing.assert_array_equal(stored.patterns @ stored.weights, stored.patterns)
    assert run_of(run_edits.set_options(step("cycles"), schedule="sequential")).period == 1
    assert run_of(step("asymmetry")).period == 4
    assert run_of(with_weight(step("asymmetry"), 1, 0, "1")).period == 1
    bam = run_of(step("bam"))
    assert (bam.steps, bam.x.tolist(), bam.verdict.pattern) == (2, [1, 0, 1, 0, 1, 0], 0)
    assert "orthogonal" in str(build_net(step("collapse")).outcome)
    assert run_of(step("hidden")).verdict.pattern is not None
    assert build_net(model_edits.set_model(step("hidden"), "hopfield")).stability.stable.sum() < 3
    assert [run_of(step(name)).verdict.kind for name in ("optimisation", "annealing")] == ["solution"] * 2
