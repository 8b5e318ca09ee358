"""What every engine offers: one run with its log, a batch without, and a sweep of every state."""

from abc import ABC, abstractmethod

from attractorlab.core.arrays import Array, as_span
from attractorlab.core.dynamics.dynamics import Dynamics
from attractorlab.core.engine.endings import Batch
from attractorlab.core.engine.log import Log
from attractorlab.core.engine.plan import Plan
from attractorlab.core.engine.schedules import Schedule
from attractorlab.core.engine.state_space import StateSpace
from attractorlab.core.engine.successors import Sweeper
from attractorlab.core.progress import checkpoint, slices


class Engine(ABC):
    """Runs one net's dynamics. One seed gives one run, whichever of these methods is used."""

    takes_temperature = False

    def __init__(self, dynamics: Dynamics) -> None:
        self.dynamics = dynamics

    @abstractmethod
    def record(self, start: Array, plan: Plan) -> Log:
        """Run from one state, and keep every step."""

    @abstractmethod
    def settle_many(self, starts: Array, plan: Plan, kept: slice = slice(None)) -> Batch:
        """Run from each row of ``starts`` as the plan's next trial, and return the ``kept`` units of each end."""

    def sweeper(self, space: StateSpace, schedule: Schedule, held: Array | None) -> Sweeper:
        """A function that takes numbered states one sweep further."""

        def sweep(codes: Array, flips: Array) -> None:
            for band in slices(len(codes), max(1, 2**15 // self.dynamics.size)):
                checkpoint()
                states = space.decode(codes[band])
                for units in map(as_span, schedule.blocks()):
                    new = self.dynamics.respond(states, held)[:, units]
                    if len(flips):
                        flips[band] += (new != states[:, units]).any(axis=1)
                    states[:, units] = new
                codes[band] = space.encode(states)

        return sweep
