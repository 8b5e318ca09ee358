"""Typed answers, their feedback, and constructions that try to get round a task."""

from contextlib import suppress

import numpy as np
import pytest

from attractorlab.core.edits import grid_edits, model_edits
from attractorlab.core.edits.run_edits import with_options
from attractorlab.core.edits.spec import examples, scene_of
from attractorlab.core.labs.checking import Answer, mark
from attractorlab.core.labs.construction import Construction, ignored_changes, taken_from
from attractorlab.core.labs.evaluator import SceneEvaluator
from attractorlab.core.labs.feedback import diagnosis, read_like, slip_in
from attractorlab.core.labs.lab import Query
from attractorlab.core.labs.prose import spelt
from attractorlab.core.labs.reading import built_in_labs
from attractorlab.core.labs.variants import Variant
from attractorlab.core.labs.vocabulary import QUANTITIES, value_of
from attractorlab.core.scene.building import build_net, build_run


def task_of(lab, name, student="ab1234"):
    variant, task = Variant(lab, student), next(task for task in lab.tasks if task.id == name)
    return variant, task, variant.evaluator_for(task).scene


@pytest.mark.parametrize(
    "text", ["1 -1 1", "(1, −1, 1)", "[1; -1; 1]", "+-+", "y = [1,-1,1]", "np.array([1., -1., 1.])"]
)
def test_a_vector_may_be_typed_in_any_usual_way(text):
    assert read_like(text, np.zeros(3)).tolist() == [1, -1, 1]


@pytest.mark.parametrize(
    ("text", "wanted", "value"),
    [("10", 0, 10), ("E = −2,5", 0.0, -2.5), ("37.5 %", 0.0, 37.5), ("1/4", 0.0, 0.25), ("1,024", 0, 1024),
     ("1 024", 0, 1024), ("1,024", 0.0, 1.024), ("−1,250", 0, -1250), ("8e-4", 0.0, 0.0008)],
)  # fmt: skip
def test_so_may_a_number(text, wanted, value):
    assert read_like(text, np.asarray(wanted)) == value


def test_what_the_sheet_prints_can_be_pasted_back():
    matrix = np.array([[0, -1200, 0.5], [3, 0, -1]])
    assert np.array_equal(read_like(spelt(matrix), matrix), matrix)


@pytest.mark.parametrize("text", ["many", "1 2", "nan", "__import__('os')", "9" * 30_000], ids=range(5))
def test_what_is_no_number_is_not_counted_as_a_try(example, text):
    variant, task, _ = task_of(example, "basin")
    result = mark(variant, task, Answer(text))
    assert (result.right, result.understood) == (False, False)


@pytest.mark.parametrize(
    ("given", "wanted", "said"),
    [
        ([[1, 2], [2, 0]], [[0, 2], [2, 0]], "Row 2 is right. You kept the diagonal"),
        ([[0, 2], [2, 0]], [[1, 2], [2, 1]], "but here it is kept"),
        ([[1, 2, 3]], [[1], [2], [3]], "transposed"),
        ([1, -1, 1], [4, -2, 1], "Entry 3 is right. Those are the signs"),
        ([1, 0, 1], [1, -1, 1], "2 entries of 3 are right. You wrote off as 0"),
        ([1, 1], [1, -1, 1], "2 values, and 3 are wanted"),
        (6, -6, "not the sign"),
        (-12, -6, "twice"),
        (0.4, 40, "as a percentage"),
        (40, 0.4, "as a share of 1"),
        (0.0045, 0.00045, "power of ten"),
        (7.5, 7, "whole number"),
        (103, 100, "Close."),
        (9, 7, "That is too high."),
        (-9, -7, "That is too low."),
        (2, 0, "That is too high."),
        (70, 9, "far too high"),
        (3, -7, "The sign is wrong, and so is the size."),
    ],
)
def test_feedback_names_the_slip(given, wanted, said):
    given, wanted = np.array(given), np.array(wanted)
    assert said in diagnosis(given, wanted, 0, slip_in(given, wanted, 0, {}))


def test_a_missing_or_extra_division_is_named_and_no_wrong_number_is_told_the_answer():
    variant, task, scene = task_of(built_in_labs()["energy"], "depth")
    assert mark(variant, task, Answer("-24")).right
    said = mark(variant, task, Answer(str(-24 * scene.sizes[0]))).feedback
    assert said.startswith("That is too large by a factor of the number of units")
    for wrong in set(range(-60, 60)) - {-24}:
        feedback = mark(variant, task, Answer(str(wrong))).feedback
        assert len(feedback) > 10
        assert "24" not in feedback


def test_the_lecturers_remark_answers_the_mistake_that_it_expects(example):
    variant, task, scene = task_of(example, "weights")
    halved = build_net(scene).weights / 2
    assert mark(variant, task, Answer(str(halved.tolist()))).feedback.endswith("Do not divide by P.")
    assert "divide" not in mark(variant, task, Answer(str((halved * 6).tolist()))).feedback


def test_other_weights_cannot_fake_a_cycle(example):
    variant, task, given = task_of(example, "cycle")
    faked = grid_edits.set_cues(model_edits.set_weights(given, -np.eye(6)), [-given.cues[0]])
    assert build_run(faked, build_net(faked)).period == 2
    assert list(ignored_changes(faked, task.build, given)) == ["the weights"]
    assert list(ignored_changes(with_options(given, schedule="random"), task.build, given)) == [
        "the way the net is run"
    ]
    smuggled = Construction(cue=taken_from(faked, task.build, given).cue, weights=faked.weights.tolist())
    assert mark(variant, task, Answer(built=smuggled)).feedback == "The period is 1, and it must be 2."


@pytest.mark.parametrize(
    ("lab", "name", "built", "cause"),
    [
        ("cycles", "two-cycle", Construction(cue=["+" * 10**5]), "does not fit"),
        ("cycles", "two-cycle", Construction(cue=["+-+-+-+x"]), "does not fit"),
        ("cycles", "long-cycle", Construction(cue=["++++"], weights=[[1.0] * 4, [1.0]] * 2), "4 × 4"),
        ("cycles", "long-cycle", Construction(cue=["++++"], weights=[[1e300] * 4] * 4), "overflow"),
        ("cross-talk", "twelve", Construction(memories=[["+" * 12]] * 300), "up to 256"),
        ("cross-talk", "twelve", Construction(memories=[["+" + "0" * 11]] * 5), "unknown units"),
        ("cross-talk", "break", Construction(memories=[["+" * 12]] * 3), "own memories must stay"),
        ("energy", "order", Construction(order=[1, 2, 3]), "every unit"),
        ("energy", "order", Construction(order=[1, 2, 3, 4, 5, 6] * 1000), "at most 24"),
    ],
)
def test_a_construction_must_fit_the_task(lab, name, built, cause):
    variant, task, _ = task_of(built_in_labs()[lab], name)
    result = mark(variant, task, Answer(built=built))
    assert not result.right
    assert cause in result.feedback


@pytest.mark.parametrize("name", ["example-1", "example-8", "example-10", "example-12", "example-13", "queens"])
def test_any_quantity_of_any_model_is_a_value_or_a_message(name):
    evaluator, values = SceneEvaluator(scene_of(examples()[name])), 0
    arguments = {"memory": "A", "other": "A", "unit": 2, "step": 1, "layer": "Y", "kind": "cycle", "noise": 0.2}
    for of, quantity in QUANTITIES.items():
        for extra in ["", *quantity.takes.split()] if quantity.of_scene else []:
            query = Query(of=of, **{key: arguments[key] for key in f"{quantity.needs} {extra}".split()})
            with suppress(ValueError):
                values += bool(spelt(value_of(query, evaluator)))
    assert values > 20


def test_quantities_give_the_lectures_worked_examples():
    def value(name, of, **arguments):
        return value_of(Query(of=of, **arguments), SceneEvaluator(scene_of(examples()[name]))).tolist()

    assert [value("example-8", "energy", step=step) for step in range(5)] == [-1, -2, -2, -2, -4]
    assert (value("example-8", "order"), value("example-8", "distance")) == ([1, 4, 3, 2], 2)
    assert value("example-9", "final", changes={"schedule": [3, 1, 5, 2, 4]}) == [0, 1, 1, 0, 1]
    assert value("example-10", "net-input", layer="Y") == [4, 2, -2, -4]
    assert value("example-5", "odds", memory="s") == pytest.approx(50)
    assert [value("example-11", of) for of in ("symmetric", "energy-rise", "period")] == [True, 0, 2]
    assert [value("example-12", of) for of in ("symmetric", "ending", "attractors")] == [False, "cycle", 1]


def test_an_experiments_share_may_be_given_as_a_percentage():
    lab = built_in_labs()["capacity"]
    (task,) = [task for task in lab.tasks if task.id == "one-step"]
    marks = [mark(Variant(lab, "ab"), task, Answer(text)).right for text in ("0.00045", "0.045 %", "0.045", "0.45%")]
    assert marks == [True, True, False, False]
