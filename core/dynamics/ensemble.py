"""Many nets at once, each with a run of its own: the engine's way in for the trials of an experiment."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeGuard

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.dynamics.layers import Memories
from attractorlab.core.dynamics.log import Batch, Dynamics, periods_of
from attractorlab.core.dynamics.packing import VISIT, padded
from attractorlab.core.dynamics.plan import Plan
from attractorlab.core.dynamics.schedules import DEFAULT_SWEEPS, Leg, Schedule
from attractorlab.core.dynamics.stability import lasting_response
from attractorlab.core.dynamics.threshold import ThresholdNet
from attractorlab.core.dynamics.weights import OuterProducts
from attractorlab.core.progress import checkpoint, current_task

_SLOTS_FOR_STATES = 2 << DEFAULT_SWEEPS.bit_length()


class Ensemble(ABC):
    """Nets with the same units and conventions, and different weights."""

    @abstractmethod
    def settle(self, nets: Array, starts: Array, plan: Plan, seeds: Array) -> Batch:
        """Run the net of each index in ``nets`` from that row of ``starts``, with that row's seed in the plan."""

    @abstractmethod
    def holds(self, states: Array, expected: Array) -> Array:
        """Whether each net takes its row of ``states`` to the signs ``expected``, for good."""


@dataclass(frozen=True)
class AnyNets(Ensemble):
    """Nets of any kind, one after another."""

    dynamics: Sequence[Dynamics]
    memories: Memories
    """Those of any one of them, for their layers."""

    def settle(self, nets: Array, starts: Array, plan: Plan, seeds: Array) -> Batch:
        batches = [
            self.dynamics[net].settle_many(self.dynamics[net].filled_in(start[None]), replace(plan, seed=seed))
            for net, start, seed in zip(nets, starts, seeds.tolist(), strict=True)
        ]
        final, period, steps = zip(*((each.final, each.period, each.steps) for each in batches), strict=True)
        return Batch(np.concatenate(final), np.concatenate(period), np.concatenate(steps))

    def holds(self, states: Array, expected: Array) -> Array:
        responses = [
            lasting_response(net, self.memories, state[None]) for net, state in zip(self.dynamics, states, strict=True)
        ]
        held: Array = (self.memories.signs_of(np.vstack(responses)) == expected).all(axis=1)
        return held


@dataclass(frozen=True)
class HebbNets(Ensemble):
    """Single layers under Hebb's rule, which the engine runs straight from their patterns' bits, ten times as fast."""

    like: ThresholdNet
    """The same net with a single pattern, which must pass ``suits``."""
    bits: Array
    """(nets, units, bytes): each unit's value in each pattern, as ``numpy.packbits`` gives them."""
    count: int

    @staticmethod
    def suits(net: Dynamics) -> TypeGuard[ThresholdNet]:
        """Whether this net's weights, at any load, are the plain sum of ±1 outer products, with θ = 0."""
        if type(net) is not ThresholdNet or len(net.projections) > 1 or net.thresholds.any() or net.rule.off == 0:
            return False
        weights = net.projections[0].weights
        return isinstance(weights, OuterProducts) and weights.sources is weights.targets

    def settle(self, nets: Array, starts: Array, plan: Plan, seeds: Array) -> Batch:
        from attractorlab.core.dynamics.kernels import run_hebb_nets

        (leg,), one = plan.legs, self.like.packed_as_overlaps
        rows, schedule = np.zeros((self.like.size, padded(self.count)), np.int8), leg.schedule
        net = one._replace(emit=rows, gather=rows, removed=self.count * one.removed, diagonal=self.count * one.diagonal)
        used = (np.uint8(255) * (np.arange(-(-self.count // 8) * 8) < self.count)).view(np.uint64)
        states, results = starts.copy(), np.zeros((len(nets), 5), np.int64)
        seen = np.zeros((_SLOTS_FOR_STATES if schedule.deterministic and leg.stop else 0, 2), np.int64)
        run_hebb_nets(
            net, self.bits, nets, used, states, seeds, int(schedule.pick), schedule.units, schedule.block_ends,
            leg.stop, leg.temperatures, seen, np.empty(0, VISIT), current_task().halt, results,
        )  # fmt: skip
        checkpoint()
        return Batch(states, periods_of(results), results[:, 1])

    def holds(self, states: Array, expected: Array) -> Array:
        no_step = Plan((Leg(Schedule.of_units(np.arange(self.like.size)), 0, 0),))
        held: Array = self.settle(np.arange(len(states)), states, no_step, np.zeros(len(states), np.uint64)).period == 1
        return held
