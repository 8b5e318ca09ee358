"""The front door explains itself."""

import doctest
import inspect
import pydoc
import re
import warnings
from dataclasses import dataclass, fields

import pytest

from attractorlab import core
from attractorlab.core import BAM, Hopfield, Willshaw, experiments
from attractorlab.core.files.workspace import write_workspace
from attractorlab.core.models.registry import MODELS
from attractorlab.core.models.run_options import RunKeywords, RunOptions
from attractorlab.core.scene.workspace import Desk, Workspace
from support.scenes import example

EXPORTED = {name: getattr(module, name) for module in (core, experiments) for name in dir(module)}
PATTERNS = [[1, 1, -1, -1], [1, -1, 1, -1]]


@pytest.mark.parametrize("name", EXPORTED)
def test_a_docstring_has_every_parameter_and_an_example_that_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_workspace(Workspace(Desk(example("letters"))), tmp_path / "letters.alab")
    text = inspect.getdoc(EXPORTED[name])
    described = {each for names in re.findall(r"^([\w, ]+) : ", text, re.M) for each in names.split(", ")}
    assert described == set(inspect.signature(EXPORTED[name]).parameters)
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, dict(EXPORTED), name, None, 0))
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("model", MODELS.values())
def test_help_on_a_model_names_its_source_and_shows_no_machinery(model):
    text = pydoc.render_doc(model, renderer=pydoc.plaintext)
    assert re.search(r"References\s+\|\s+-+\s+\|\s+.+\(\d{4}\)", text)
    assert "numpy._typing" not in text
    assert not {"rewired", "run_from", "unit_rule", "dynamics"} & set(dir(model))
    assert {"schedule", "seed", "temperature"} <= set(inspect.signature(model.recall).parameters)


def test_completion_lists_only_what_works_and_is_explained():
    net = Hopfield(PATTERNS)
    run = net.recall(PATTERNS[0])
    assert {"recall", "weights", "rule"} <= set(dir(net))
    assert all(hasattr(each, name) for each in (net, run) for name in dir(each))
    assert all(getattr(type(run), name).__doc__ for name in dir(run))
    assert "log" not in dir(run)


def test_a_repr_shows_the_settings_that_differ_from_the_defaults():
    assert repr(Hopfield(PATTERNS, tie="keep")) == "<Hopfield: 4 units, 2 patterns>"
    assert repr(Hopfield(PATTERNS, rule="storkey", tie="on")).startswith("<Hopfield(rule='storkey', tie='on'):")
    assert repr(Willshaw([[1, 0]], strictness=0.5)).startswith("<Willshaw(strictness=0.5):")


@pytest.mark.parametrize(
    ("make", "idle"),
    [
        (lambda: Hopfield(PATTERNS, rule="storkey", rate=0.1), "rate"),
        (lambda: Hopfield(PATTERNS, margin=2), "margin"),
        (lambda: Hopfield.from_weights([[0, 1], [1, 0]], rule="delta"), "rule"),
        (lambda: BAM(PATTERNS, PATTERNS, gain=2), "gain"),
    ],
)
def test_a_setting_without_effect_gives_a_warning_at_the_callers_line(make, idle):
    with pytest.warns(UserWarning, match=f"{idle} has no effect") as caught:
        make()
    assert [each.filename for each in caught] == [__file__]


def test_a_setting_with_an_effect_gives_none():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        Hopfield(PATTERNS, rule="delta", rate=0.1, epochs=50)
    assert caught == []


def test_editors_are_offered_exactly_the_options_of_a_run():
    assert list(RunKeywords.__annotations__) == [each.name for each in fields(RunOptions)]


def test_a_keyword_that_is_not_declared_is_refused_and_not_left_out_of_files():
    @dataclass(eq=False, repr=False, kw_only=True)
    class Leaky(Hopfield):
        leak: float = 0.1

    with pytest.raises(TypeError, match=r"Leaky\.leak must be declared"):
        Leaky.settings()
