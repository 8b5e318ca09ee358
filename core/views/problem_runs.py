"""How a net does on its problem, over many runs."""

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.models.model import Model
from attractorlab.core.models.problem import solve_from
from attractorlab.core.runs.identity import Kind, identify
from attractorlab.core.scene.building import first_state, trial_options
from attractorlab.core.scene.scene import Scene
from attractorlab.core.wording import number


def ends_of_runs(scene: Scene, net: Model, runs: int) -> Array:
    """The last states of many runs from the scene's cue, under its options, each with its own draws."""
    if scene.problem is None:
        raise ValueError(f"The model “{net.label}” has no problem to solve.")
    return solve_from(net, first_state(scene, net)[0], scene.cues[0] == 0, runs, trial_options(scene)).final


def solutions_of_runs(scene: Scene, net: Model, runs: int) -> list[Array]:
    """Those of the last states that solve the problem."""
    return [state for state in ends_of_runs(scene, net, runs) if identify(state, net.memories).kind is Kind.SOLUTION]


def summary_of_runs(scene: Scene, net: Model, runs: int) -> str:
    """How often, and how well, the net solves its problem."""
    solved = solutions_of_runs(scene, net, runs)
    text = f"{len(solved):,} of {runs:,} runs end in a solution."
    if solved and (problem := scene.problem) and problem.cost_name:
        lengths = [problem.cost(state) or 0.0 for state in solved]
        best, median = number(min(lengths), 5), number(float(np.median(lengths)), 5)
        text += f" The {problem.cost_name} is {best}, and the median {median}."
    return text
