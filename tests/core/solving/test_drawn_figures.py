"""Figures hold the right numbers, and another program than ours can draw their files."""

import io
import re
import subprocess
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from attractorlab.core import BAM, Hopfield, experiments
from attractorlab.core.edits import model_edits, shelf_edits
from attractorlab.core.edits.spec import examples
from attractorlab.core.exercises.exercise import read_exercise
from attractorlab.core.figures.rendering import rendered
from attractorlab.core.runs.run_figures import usual_interval
from attractorlab.core.scene.building import build_net
from attractorlab.core.typesetting.copying import Copied
from attractorlab.core.views.animation import run_gif
from attractorlab.core.views.attractor_search import attractor_sheet, search_attractors
from attractorlab.core.views.frame import frame_at
from attractorlab.core.views.solution import solve
from attractorlab.core.views.solution_figures import cue_sheet, energy_of, overlaps_of, strip_of, weight_histogram
from support import needs, noisy, random_signs
from support.scenes import example, scene_with

PATTERNS = random_signs(1, 3, 36)


def solved(scene):
    return solve(scene, build_net(scene))


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int)


def test_a_run_plots_its_energies_and_overlaps_with_labels_and_a_legend():
    run = Hopfield(PATTERNS, names=["_a", "$b$", "c"]).recall(noisy(PATTERNS[0], 0.2))
    (axes,) = run.plot().axes
    steps, energies = axes.lines[0].get_data()
    np.testing.assert_array_equal(energies, run.energies[steps])
    assert (axes.get_xlabel(), axes.get_ylabel(), steps[-1]) == ("step", "energy E", run.steps)
    figure = run.plot("overlaps", size=(10, 5))
    assert [text.get_text() for text in figure.legends[0].get_texts()] == ["_a", "$b$", "c"]
    assert not any(text.get_parse_math() for text in figure.legends[0].get_texts())
    np.testing.assert_allclose([line.get_ydata()[-1] for line in figure.axes[0].lines], run.overlaps[-1])
    np.testing.assert_allclose(figure.get_size_inches() * 2.54, (10, 5))
    assert figure._repr_png_().startswith(b"\x89PNG")


def test_a_strip_has_the_state_every_k_steps_and_the_last():
    run = Hopfield(PATTERNS).recall(noisy(PATTERNS[0], 0.2), schedule="sequential")
    (axes,) = run.plot("states", every=10, shape=(4, 9)).axes
    steps = [*range(0, run.steps, 10), run.steps]
    assert [image.get_array().tolist() for image in axes.images] == [
        run.states[step].reshape(4, 9).tolist() for step in steps
    ]
    assert f"step {run.steps}" in [text.get_text() for text in axes.texts]
    assert len(BAM(PATTERNS, PATTERNS[:, :4]).recall(PATTERNS[0]).plot("states").axes[0].images) == 4


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"what": "nets"}, "what must be"),
        ({"what": "states", "shape": (5, 5)}, "does not hold"),
        ({"what": "states", "every": 1}, "every 3 steps"),
    ],
)
def test_a_figure_that_cannot_be_drawn_says_why(keywords, cause):
    run = Hopfield(PATTERNS).recall(PATTERNS[0], temperature=9, max_steps=300)
    with pytest.raises(ValueError, match=cause):
        run.plot(**keywords)


def test_a_table_plots_its_column_with_its_limits():
    table = experiments.capacity(units=40, patterns=[2, 6, 12], trials=8)
    (axes,) = table.plot("overlap").axes
    (curve,) = (line for line in axes.lines if line.get_marker() == "o")
    np.testing.assert_array_equal(curve.get_data(), [table["patterns"], table["overlap"]])
    np.testing.assert_allclose(
        np.array(axes.collections[0].get_segments())[:, :, 1].T, [table["overlap_low"], table["overlap_high"]]
    )
    with pytest.raises(ValueError, match="measure must be 'overlap'"):
        table.plot("speed")


@pytest.mark.parametrize("settings", [{}, {"scale": "1/n"}, {"diagonal": "keep"}, {"rule": "pseudo-inverse"}])
def test_the_histogram_counts_every_weight_once(settings):
    net = Hopfield(PATTERNS, **settings)
    chart, weights = (
        weight_histogram(net),
        net.weights if "diagonal" in settings else net.weights[~np.eye(36, dtype=bool)],
    )
    (bars,) = chart.layers
    assert (bars.counts.sum(), "without the zero diagonal" in chart.across) == (
        weights.size,
        "diagonal" not in settings,
    )
    if "rule" not in settings:
        middles = (bars.edges[1:] + bars.edges[:-1]) / 2
        assert dict(zip(middles.round(6), bars.counts, strict=True)) == Counter(weights.ravel().round(6))


def test_the_sheet_has_each_cue_beside_its_result():
    sheet = cue_sheet(solved(read_exercise("1000→10, 1100→10, 0001→01, 0011→01\ncues 0001, 0110").scene))
    shown = [(each.title, ((each.grids[0] + 1) // 2).ravel().tolist()) for each in sheet.portraits]
    assert shown == [("cue 1", [0, 0, 0, 1]), ("→ recalls C", [0, 1]), ("cue 2", [0, 1, 1, 0]), ("→ no target", [1, 1])]


@pytest.mark.parametrize("key", examples())
def test_every_example_has_its_figures(key):
    solution = solved(example(key))
    figures = [energy_of(solution), overlaps_of(solution), weight_histogram(solution.net), cue_sheet(solution)]
    assert len(strip_of(solution, usual_interval(solution.run.log)).portraits) <= 13
    # Drawing is slow, so each example draws one of them.
    picture = pixels(rendered(figures[len(key) % len(figures)], "png", None, 40))
    assert (picture[0, 0].tolist(), picture.min() < 200) == ([255] * 3, True)


@needs("rsvg-convert")
@needs("pdftoppm")
@pytest.mark.parametrize("draw", [overlaps_of, lambda solution: strip_of(solution, 200)])
def test_other_renderers_draw_the_same_figure_at_the_chosen_size(draw, tmp_path):
    figure, size = draw(solved(shelf_edits.rename(example("letters"), 0, "<b>$x$ & y"))), (12.7, 7.62)
    svg, own = rendered(figure, "svg", size), pixels(rendered(figure, "png", size, 100))
    for command, data in (
        ("rsvg-convert -d 100 -p 100", svg),
        ("pdftoppm -r 100 -png -", rendered(figure, "pdf", size)),
    ):
        theirs = pixels(subprocess.run(command.split(), input=data, capture_output=True, check=True).stdout)
        assert np.abs(np.subtract(theirs.shape, (300, 500, 3))).max() <= 1
        assert theirs.mean() == pytest.approx(own.mean(), abs=4)
    assert draw is not overlaps_of or "<b>$x$ & y" in "".join(ElementTree.fromstring(svg).itertext())


def test_the_animation_has_every_step_of_a_small_run_with_the_updated_unit_and_the_energy():
    with Image.open(io.BytesIO(run_gif(solved(example("example-8"))))) as gif:
        assert (gif.size, gif.n_frames) == ((800, 350), 5)
        places = []
        for frame in range(1, 5):
            gif.seek(frame)
            orange = np.abs(np.asarray(gif.convert("RGB"), int) - (0xE6, 0x9F, 0)).sum(axis=2) < 40
            places.append((np.nonzero(orange[:, :370])[1].mean(), np.nonzero(orange[:, 370:])[0].mean()))
    across, energy = np.transpose(places)
    assert (np.argsort(across).tolist(), np.sign(np.diff(energy.round(-1))).tolist()) == ([0, 3, 2, 1], [0, 0, 1])


def test_a_long_run_is_thinned_out():
    with Image.open(io.BytesIO(run_gif(solved(model_edits.set_model(example("digits"), "hopfield"))))) as gif:
        assert 2 < gif.n_frames <= 120


def test_numbers_are_copied_in_forms_that_other_programs_read():
    matrix = Copied([[2 / 3, -0.0], [-1.0, 1 / 3]])
    np.testing.assert_allclose(eval(matrix.text("numpy")), matrix.rows, rtol=1e-14)
    assert matrix.text("spreadsheet", ",") == "0,666666666666667\t0\n-1\t0,333333333333333\n"
    assert matrix.text("matlab") == "[0.666666666666667 0;\n -1 0.333333333333333]"
    assert (
        re.sub(r"\s+", "", matrix.text("latex")) == r"$\frac{1}{3}\left[\begin{array}{rr}2&0\\-3&1\end{array}\right]$"
    )
    table = Copied([["=1+1", 2, None], ["a\tb_1", -0.5, 1]], ["name", "net", "E"])
    assert table.text("spreadsheet") == 'name\tnet\tE\n\'=1+1\t2\t\n"a\tb_1"\t-0.5\t1\n'
    assert table.text("matlab") == "% net, E\n[2 NaN;\n -0.5 1]"
    assert r"a b\_1 & $-0.5$ & $1$ \\" in table.text("latex")


def test_values_that_are_not_finite_are_copied_in_each_language():
    table = Copied([[np.nan, np.inf, -np.inf]], ["a", "b", "c"])
    np.testing.assert_array_equal(eval(table.text("numpy")), table.rows)
    assert r"$\mathrm{NaN}$ & $\infty $ & $-\infty $" in table.text("latex")


def test_a_sheet_of_cues_takes_noise():
    from attractorlab.core.scene.building import build_net
    from attractorlab.core.views.solution import solve
    from attractorlab.core.views.solution_figures import cue_sheet

    solution = solve(example("letters"), build_net(example("letters")))
    clean, noisy = (cue_sheet(solution, noise).portraits for noise in (0, 0.125))
    for before, after in zip(clean[:10:2], noisy[:10:2], strict=True):
        assert np.count_nonzero(before.grids[0] != after.grids[0]) == 18


def test_the_pictures_of_one_cues_endings_give_shares_of_its_runs():
    scene = scene_with(weights=[[0, 1], [1, 0]], cue=[1, -1])
    found = search_attractors(scene, build_net(scene), "odds", "random", 1)
    assert [each.caption for each in attractor_sheet(found, np.arange(2)).portraits] == ["50% of the runs"] * 2


def test_the_unit_that_is_explained_unasked_is_one_that_moves():
    scene = scene_with(model="box", weights=[[0.7, 0.3], [0.3, 0.7]], cue=[0.25, 1])
    assert frame_at(solved(scene), 0, None).account.unit == 0
