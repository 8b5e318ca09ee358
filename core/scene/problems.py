"""What the window shows of a model that solves a problem, and the edits of its cities."""

from dataclasses import dataclass

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.identity import identify
from attractorlab.core.models.model import Model
from attractorlab.core.models.problem import ProblemModel
from attractorlab.core.models.salesman import TravellingSalesman
from attractorlab.core.patterns.cities import Cities
from attractorlab.core.scene import grid_edits, model_edits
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
    if not scene.has_cities or scene.cities is None:
        raise ValueError("Import the tour's cities first.")
    scene.cities.length(order)  # refuses what is no tour of them
    return grid_edits.set_cues(scene, [(2 * np.eye(len(order))[order].T - 1).ravel()])


def toggle_city(scene: Scene, point: tuple[float, float], existing: int | None) -> Scene:
    """Remove that city, or else add one at the point."""
    cities = scene.cities or Cities.at(np.empty((0, 2)))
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


def summary_of_runs(scene: Scene, net: Model, runs: int) -> str:
    """How the net does from scratch, under the scene's settings."""
    assert isinstance(net, ProblemModel)
    assert net.memories.read is not None
    schedule = None if scene.first_schedule == "manual" else scene.first_schedule
    finals = net.solve_many(
        runs,
        seed=scene.seed,
        schedule=schedule,
        max_steps=scene.max_steps,
        temperature=scene.temperature,
        cooled_to=scene.cooled_to,
    ).final
    solved = [state for state in finals if net.memories.read(state)[0]]
    text = f"{len(solved):,} of {runs:,} runs end in a solution."
    if solved and isinstance(net, TravellingSalesman):
        lengths = [net.tour(state).length or 0.0 for state in solved]
        text += (
            f" The shortest tour is {number(min(lengths), 5)}, and the median {number(float(np.median(lengths)), 5)}."
        )
    return text
