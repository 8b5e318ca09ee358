"""What a script or a notebook sees of nets and results."""

import ast
import base64
import io
import json
import pickle
import re

import numpy as np
import pytest
from PIL import Image

from attractorlab import core
from attractorlab.core import Hopfield, census, read_workspace, sample_attractors, write_workspace
from attractorlab.core.experiments import capacity, noise
from attractorlab.core.models.registry import MODELS
from attractorlab.core.patterns.colour import as_picture, to_bytes
from attractorlab.core.patterns.pattern_set import PatternSet
from support import ROOT

PICTURES = np.random.default_rng(0).choice([-1, 1], (2, 3, 5))
NAMES = ["<b>one</b>", "$two$"]


def net_and_cue(key):
    model = MODELS[key]
    if not model.stores_patterns:
        net = model([[0, 0], [4, 3], [0, 3], [4, 0]]) if key == "salesman" else model(5)
        return net, None
    pictures = (PICTURES + 1) // 2 if key == "willshaw" else PICTURES
    cue = pictures[0].copy()
    cue[0, 0] = 0
    return model(*[pictures, pictures[:, :2]][: len(model.layer_names)], names=NAMES), cue


def images_in(page):
    found = re.findall(r"base64,([^\"]+)", page)
    return [np.asarray(Image.open(io.BytesIO(base64.b64decode(each)))) for each in found]


@pytest.mark.parametrize("key", MODELS)
def test_every_net_and_run_shows_and_pickles(key):
    net, cue = net_and_cue(key)
    run = net.recall() if cue is None else net.recall(cue)
    results = [net, run] if cue is None else [net, run, net.recall_many([cue, cue])]
    for each in results:
        page = each._repr_html_()
        assert "<b>" not in page
        assert images_in(page) or each is net
        assert pickle.loads(pickle.dumps(each))._repr_html_() == page


@pytest.mark.parametrize("key", MODELS)
def test_a_scripts_net_is_saved_with_its_very_run(key, tmp_path):
    net, cue = net_and_cue(key)
    run = net.recall(seed=4) if cue is None else net.recall(cue, seed=4)
    write_workspace(tmp_path / "it.alab", net, cue, seed=4)
    opened = read_workspace(tmp_path / "it.alab")
    np.testing.assert_allclose(opened.run().final, run.final, atol=1e-9)
    assert (opened.run().steps, str(opened.run().verdict)) == (run.steps, str(run.verdict))


@pytest.mark.parametrize(
    ("net", "cue"),
    [
        (Hopfield.from_weights([[0, -1], [-1, 0]], threshold=[0.5, 0]), [-1, -1]),
        (Hopfield([[1, 1, 1, 0]], rule="storkey", tie="off"), [0, 0, 1, 0]),
        (core.Heteroassociator([[1, 0, 0], [0, 1, 1]], [[1, -1], [-1, 1]]), [0, 1, 0]),
        (core.Heteroassociator([[2.5, 0], [1, -3]], [[4], [0.5]], units="linear", rule="pseudo-inverse"), [1, 7]),
    ],
)
def test_so_are_given_weights_codings_and_real_values(net, cue, tmp_path):
    write_workspace(tmp_path / "it.alab", net, cue=cue, schedule="sync")
    opened = read_workspace(tmp_path / "it.alab")
    np.testing.assert_array_equal(opened.net().weights, net.weights)
    np.testing.assert_array_equal(opened.run().final, net.recall(cue, schedule="sync").final)


def test_photographs_keep_their_colours_in_the_notebook_and_the_window(tmp_path):
    photos = np.random.default_rng(1).integers(0, 256, (3, 4, 5, 3))
    net = core.SoftmaxMemory(photos)
    np.testing.assert_array_equal(images_in(net._repr_html_()), photos)
    write_workspace(tmp_path / "it.alab", net, cue=photos[1] // 2 * 2)
    opened = read_workspace(tmp_path / "it.alab")
    np.testing.assert_array_equal(to_bytes(as_picture(opened.run().final, opened.scene.shapes[0])), photos[1])


def test_pictures_are_the_patterns_with_on_dark():
    for shown in (Hopfield(PICTURES), PatternSet((PICTURES.reshape(2, -1) + 1) // 2, (3, 5), tuple(NAMES))):
        np.testing.assert_array_equal([image[..., 0] < 128 for image in images_in(shown._repr_html_())], PICTURES > 0)
    assert repr(shown) == "<2 patterns of 3 × 5: <b>one</b> and $two$>"


def test_attractors_show_with_their_shares():
    net = Hopfield([[1, 1, -1]])
    for found in (census(net), sample_attractors(net, 50)):
        assert len(images_in(found._repr_html_())) == 2
        assert repr(pickle.loads(pickle.dumps(found))) == repr(found)
    assert "stored pattern 1: 50%" in repr(census(net))


def test_tables_and_batches_go_into_pandas():
    pd = pytest.importorskip("pandas")
    table = capacity(patterns=[2, 40], trials=4)
    assert pd.DataFrame(table)["recalled"].tolist() == [1, 0]
    assert list(pd.DataFrame(table)) == table.header
    assert table._repr_html_().count("<tr>") == 3
    frame = pd.DataFrame(Hopfield(PICTURES).recall_many(PICTURES))
    assert (frame["recalled"].tolist(), frame["final"][1].tolist()) == ([0, 1], PICTURES[1].ravel().tolist())
    for each in (table, noise(memories=PICTURES.reshape(2, -1), trials=2)):
        assert pickle.loads(pickle.dumps(each)).rows == each.rows


def test_one_picture_stored_as_rows_gets_a_hint():
    with pytest.raises(ValueError, match=r"write Hopfield\(\[image\]\)"):
        Hopfield(PICTURES[0]).recall(PICTURES[0])


def test_the_example_notebook_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, shown = {}, []
    for cell in json.loads((ROOT / "docs" / "example.ipynb").read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            *statements, last = ast.parse("".join(cell["source"])).body
            exec(compile(ast.Module(statements, []), "cell", "exec"), names)
            result = eval(ast.unparse(last), names)
            shown.append(result and result._repr_html_())
    assert "stored pattern disc" in shown[1]
    assert "mixture" in shown[3]
    assert read_workspace("disc.alab").run().steps == names["run"].steps
