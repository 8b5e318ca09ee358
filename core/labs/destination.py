"""What a task's button shows: its page, with every control there set as the task needs it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from attractorlab.core.experiments.experiment import Experiment
from attractorlab.core.experiments.registry import EXPERIMENTS
from attractorlab.core.labs.lab import Exercise, Query
from attractorlab.core.views.rule_comparison import USUAL_NOISE
from attractorlab.core.wording import listed

_METHODS = {"attractors": "census", "basin": "census", "smallest-basin": "census", "share": "census", "odds": "odds"}


@dataclass(frozen=True)
class Destination:
    page: str
    experiment: Experiment | None
    method: str | None
    """How the Basins page finds the attractors. None leaves that to the size of the net."""
    compared_noise: float | None
    """The noise under Compare rules, where the task is answered there."""
    at_once: bool
    """Whether the experiment is to be shown without waiting for Run."""


def experiment_of(name: str | None, options: Mapping[str, Any]) -> Experiment:
    """The experiment that a lab names."""
    if name not in EXPERIMENTS:
        raise ValueError(f"There is no experiment called {name!r}, only {listed(EXPERIMENTS, most=99)}.")
    return EXPERIMENTS[name].of(options)


def destination_of(task: Exercise) -> Destination:
    """It follows from the quantities that decide the answer, so that the page shows those very quantities."""
    asked: list[Query] = [task.answer] if task.answer else [each for choice in task.choices for each in choice.when]
    noises = [each.noise or USUAL_NOISE for each in asked if each.of == "recall-rate" or "rule" in each.changes]
    method = next((_METHODS[each.of] for each in asked if each.of in _METHODS), None)
    named = [task.experiment] if task.experiment else [each for each in asked if each.of == "experiment"]
    experiment = next((experiment_of(each.name, each.options or {}) for each in named), None)
    return Destination(task.page, experiment, method, next(iter(noises), None), task.kind == "show")
