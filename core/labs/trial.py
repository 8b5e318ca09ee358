"""Tries a lab on some made-up ids, to find what reading it cannot: a memory that is not there, a goal met at once."""

from pathlib import Path

from attractorlab.core.files.readers.errors import naming
from attractorlab.core.labs.checking import right_choices
from attractorlab.core.labs.conditions import all_hold, breach
from attractorlab.core.labs.construction import put_into, taken_from
from attractorlab.core.labs.evaluator import SceneEvaluator
from attractorlab.core.labs.lab import Condition, Exercise, Lab
from attractorlab.core.labs.lines import Fault, at, naming_lines
from attractorlab.core.labs.prose import FORMULA, formula_svg
from attractorlab.core.labs.reading import read_lab
from attractorlab.core.labs.soundness import queries_of, texts_of
from attractorlab.core.labs.variants import Variant
from attractorlab.core.labs.vocabulary import value_of
from attractorlab.core.progress import report

TRIAL_IDS = 20


def try_out(lab: Lab, ids: int = TRIAL_IDS) -> None:
    """Work out every scene and task for so many ids. Raises a ValueError that names the line of any fault."""
    for number in range(ids):
        report("Trying the lab's variants", number / ids)
        variant = Variant(lab, f"trial {number + 1}")
        for name in lab.scenes:
            variant.evaluator(name)
        for index, task in enumerate(lab.tasks):
            evaluator = variant.evaluator_for(task)
            with naming_lines(lab.source):
                if task.scene is not None and not _awaits_a_net(task):
                    with at("scenes", task.scene):
                        _ = evaluator.run
                with at("tasks", index):
                    _try_task(task, evaluator, variant)


def read_and_try(path: Path) -> Lab:
    """Read a lab, and try it on one id."""
    lab = read_lab(path)
    with naming(path.name):
        try_out(lab, 1)
    return lab


def _awaits_a_net(task: Exercise) -> bool:
    """Whether the scene, and the goal, may need memories or weights that the student has yet to build."""
    return bool({"memories", "more memories", "weights"} & {*task.build})


def _try_task(task: Exercise, evaluator: SceneEvaluator, variant: Variant) -> None:
    student, rich = variant.student, variant.lab.rich
    formulas = [(place, latex) for place, text in texts_of(task) for latex in FORMULA.findall(text) if rich]
    if task.formula:
        formulas.append((("formula",), task.formula))
    for place, latex in formulas:
        with at(*place):
            formula_svg(latex, 12, "black")
    for place, word, query in queries_of(task, rich):
        try:
            if isinstance(query, Condition):
                breach(query, evaluator)
            else:
                value_of(query, evaluator)
        except ValueError as error:
            if not (_awaits_a_net(task) and place[0] == "goal"):
                raise Fault(str(error), place, word) from error
    if task.part_marks and task.answer and not value_of(task.answer, evaluator).ndim:
        raise Fault("part_marks needs a vector or a matrix. For one number, give points to mistakes.", ("part_marks",))
    if task.choices and not right_choices(task, evaluator):
        raise Fault(f"No choice is right for the id {student!r}. Add one, or a requirement.", ("choices",))
    if task.build and _met_untouched(task, evaluator):
        raise Fault(f"The untouched scene meets this goal for the id {student!r}. Add a requirement.", ("goal",))


def _met_untouched(task: Exercise, evaluator: SceneEvaluator) -> bool:
    try:
        scene = put_into(evaluator.scene, taken_from(evaluator.scene, task.build, evaluator.scene), task.build)
        return all_hold(task.goal, SceneEvaluator(scene, evaluator))
    except ValueError:
        return False
