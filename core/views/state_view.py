"""The state diagram of a scene, and the way of its run across it."""

from dataclasses import dataclass

import numpy as np

from attractorlab.core.analysis.state_diagram import StateDiagram, fits_a_diagram, state_diagram
from attractorlab.core.engine.schedules import Order
from attractorlab.core.views.solution import Solution

_MOST_CHANGES = 2000


@dataclass(frozen=True, eq=False)
class TracedDiagram:
    diagram: StateDiagram
    visits: list[tuple[int, int | None]]
    """The step at which the run enters each state, and that state's number if the diagram has it."""
    key: str

    def path_until(self, step: int) -> list[int]:
        """The states so far. It is empty while the run is somewhere that the diagram does not show."""
        places = [place for since, place in self.visits if since <= step]
        return [] if places[-1] is None else [place for place in places if place is not None]


def has_state_diagram(solution: Solution) -> bool:
    """Whether its net has few enough states."""
    return fits_a_diagram(solution.net, solution.net.size - len(solution.scene.options.clamped))


def traced_diagram(solution: Solution) -> TracedDiagram:
    """All units update at once if the run's do. Otherwise an arrow is the flip of one."""
    net, log = solution.net, solution.run.log
    free = np.setdiff1d(np.arange(net.size), solution.scene.options.clamped)
    at_once = log.plan.schedule.pick is Order.BLOCKS and len(net.layers) == 1
    diagram = state_diagram(net, log.start, log.held, free, at_once)
    visits = [(step, diagram.place_of(log.state(step))) for step in [0, *log.changes[:_MOST_CHANGES].tolist()]]
    visits += [(step, None) for step in log.changes[_MOST_CHANGES : _MOST_CHANGES + 1].tolist()]
    height = "steps from an attractor" if diagram.energies is None else "energy, in order"
    arrow = "a step of all the units" if at_once else f"one flip, with chance {diagram.chance} if a random unit updates"
    cold = " at temperature 0" if log.plan.warm else ""
    return TracedDiagram(
        diagram,
        visits,
        f"Height: {height}. Arrow: {arrow}{cold}. Square: an attractor. Orange: the run. Click a state to start there.",
    )
