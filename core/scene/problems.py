"""What the window shows of a model that solves a problem, and the edits of its cities."""

from dataclasses import dataclass

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.identity import Kind, identify
from attractorlab.core.models.model import Model
from attractorlab.core.models.problem import ProblemModel
from attractorlab.core.models.salesman import TravellingSalesman
from attractorlab.core.patterns.cities import Cities
from attractorlab.core.scene import grid_edits, model_edits
from attractorlab.core.scene.building import first_state, trial_options
from attractorlab.core.scene.scene import Scene
from attractorlab.core.wording import number


@dataclass(frozen=True)
class Route:
    """A state on the map."""

    roads: Floats
    """(N, N): how strongly two cities are neighbours in the tour."""
    reading: str


def route_of(net: Model, state: Array) -> Route | None:
    if not isinstance(net, TravellingSalesman):
        return None
    grid = state.reshape(net.side, net.side)
    onward = grid @ np.roll(grid, -1, axis=1).T
    return Route(onward + onward.T, identify(state, net.memories).text)


def with_tour(scene: Scene, order: list[int]) -> Scene:
    if not scene.has_cities:
        raise ValueError("Import the tour's cities first.")
    scene.cities.length(order)  # refuses what is no tour of them
    return grid_edits.set_cues(scene, [(2 * np.eye(len(order))[order].T - 1).ravel()])


def toggle_city(scene: Scene, point: tuple[float, float], existing: int | None) -> Scene:
    """Remove that city, or else add one at the point."""
    cities = scene.cities
    if existing is not None:
        kept = np.delete(np.arange(len(cities)), existing)
        return model_edits.set_cities(
            scene, Cities(cities.points[kept], cities.distances[np.ix_(kept, kept)], cities.rule)
        )
    if cities.rule != "straight":
        raise ValueError(
            f"These cities have their file's own {cities.rule} distances, so none can be added. Remove them all first."
        )
    return model_edits.set_cities(scene, Cities.at(np.vstack([cities.points, point])))


def ends_of_runs(scene: Scene, net: Model, runs: int) -> Array:
    """The last states of many runs from the scene's cue, under its options, each with its own draws."""
    if not isinstance(net, ProblemModel):
        raise ValueError(f"The model “{net.label}” has no problem to solve.")
    return net.solve_from(first_state(scene, net)[0], scene.cues[0] == 0, runs, trial_options(scene)).final


def solutions_of_runs(scene: Scene, net: Model, runs: int) -> list[Array]:
    """Those of the last states that solve the problem."""
    return [state for state in ends_of_runs(scene, net, runs) if identify(state, net.memories).kind is Kind.SOLUTION]


def summary_of_runs(scene: Scene, net: Model, runs: int) -> str:
    """How often, and how well, the net solves its problem."""
    solved = solutions_of_runs(scene, net, runs)
    text = f"{len(solved):,} of {runs:,} runs end in a solution."
    if solved and isinstance(net, TravellingSalesman):
        lengths = [net.tour(state).length or 0.0 for state in solved]
        text += (
            f" The shortest tour is {number(min(lengths), 5)}, and the median {number(float(np.median(lengths)), 5)}."
        )
    return text
