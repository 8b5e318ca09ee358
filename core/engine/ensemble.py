"""Many nets at once, each with a run of its own: the engine's way in for the trials of an experiment."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.dynamics.dynamics import Dynamics
from attractorlab.core.dynamics.layers import signs
from attractorlab.core.dynamics.threshold import ThresholdDynamics
from attractorlab.core.engine.compiled_engine import engine_for
from attractorlab.core.engine.endings import Batch, periods_of
from attractorlab.core.engine.engine import Engine
from attractorlab.core.engine.grey_engine import has_grey_kernels
from attractorlab.core.engine.plan import Plan
from attractorlab.core.engine.schedules import Schedule, Segment
from attractorlab.core.engine.segments import run_plan
from attractorlab.core.engine.stacks import PackedStack, pack_stack
from attractorlab.core.patterns.coding import to_bipolar


class Ensemble(ABC):
    """Nets with the same units and conventions, and different weights."""

    @abstractmethod
    def settle(self, nets: Array, starts: Array, plan: Plan, seeds: Array) -> Batch:
        """Run the net of each index in ``nets`` from that row of ``starts``, with that row's seed in the plan."""

    @abstractmethod
    def holds(self, nets: Array, states: Array, expected: Array) -> Array:
        """Whether the net of each index in ``nets`` takes its row of ``states`` to the signs ``expected``, for good."""


@dataclass(frozen=True)
class AnyNets(Ensemble):
    """Nets of any kind, one after another."""

    engines: Sequence[Engine]

    def settle(self, nets: Array, starts: Array, plan: Plan, seeds: Array) -> Batch:
        batches = [
            self.engines[net].settle_many(self.engines[net].dynamics.filled_in(start[None]), replace(plan, seed=seed))
            for net, start, seed in zip(nets, starts, seeds.tolist(), strict=True)
        ]
        final, period, steps = zip(*((each.final, each.period, each.steps) for each in batches), strict=True)
        return Batch(np.concatenate(final), np.concatenate(period), np.concatenate(steps))

    def holds(self, nets: Array, states: Array, expected: Array) -> Array:
        chosen = [self.engines[net].dynamics for net in nets]
        responses = np.vstack([net.lasting_response(state[None]) for net, state in zip(chosen, states, strict=True)])
        return _have_signs(responses, chosen[0], expected)


@dataclass(frozen=True)
class SharedNet(Ensemble):
    """One net for all the trials."""

    engine: Engine

    def settle(self, nets: Array, starts: Array, plan: Plan, seeds: Array) -> Batch:
        return self.engine.settle_many(self.engine.dynamics.filled_in(starts), replace(plan, own_seeds=seeds))

    def holds(self, nets: Array, states: Array, expected: Array) -> Array:
        return AnyNets([self.engine]).holds(np.zeros_like(nets), states, expected)


@dataclass(frozen=True)
class StackedNets(Ensemble):
    """Nets that are one stack, so that NumPy and the engine are called once for them all."""

    dynamics: Dynamics

    @cached_property
    def _packed(self) -> PackedStack:
        return pack_stack(cast("ThresholdDynamics", self.dynamics))

    def settle(self, nets: Array, starts: Array, plan: Plan, seeds: Array) -> Batch:
        stack = self.dynamics
        # An order that names a unit twice can cycle within a sweep, and only a single net's log shows that.
        if isinstance(stack, ThresholdDynamics) and len(plan.schedule.units) == len(plan.schedule.rising):
            return _settle_stack(self._packed, nets, starts, plan, seeds)
        if has_grey_kernels(stack) or not stack.projections:
            chosen = stack if len(nets) == len(stack.thresholds) else stack.members(nets)
            return engine_for(chosen).settle_many(starts, replace(plan, own_seeds=seeds))
        engines = [engine_for(stack.members(net)) for net in nets.tolist()]
        return AnyNets(engines).settle(np.arange(len(nets)), starts, plan, seeds)

    def holds(self, nets: Array, states: Array, expected: Array) -> Array:
        for_all = np.zeros(self.dynamics.thresholds.shape, states.dtype)
        for_all[nets] = states
        return _have_signs(self.dynamics.lasting_response(for_all)[nets], self.dynamics, expected)


@dataclass(frozen=True)
class HebbNets(Ensemble):
    """Nets under Hebb's rule, which the engine runs straight from their patterns' bits, ten times as fast."""

    packed: PackedStack

    def settle(self, nets: Array, starts: Array, plan: Plan, seeds: Array) -> Batch:
        return _settle_stack(self.packed, nets, starts, plan, seeds)

    def holds(self, nets: Array, states: Array, expected: Array) -> Array:
        targets = np.flatnonzero(self.packed.places[-1] >= 0)
        no_step = Plan((Segment(Schedule.of_units(targets), 0, 0),))
        held: Array = self.settle(nets, states, no_step, np.zeros(len(states), np.uint64)).period == 1
        return held


def _settle_stack(stack: PackedStack, nets: Array, starts: Array, plan: Plan, seeds: Array) -> Batch:
    states = starts.copy()
    results = run_plan(stack._replace(chosen=nets), states, replace(plan, own_seeds=seeds))
    return Batch(states, periods_of(results), results[:, 1])


def _have_signs(states: Array, net: Dynamics, expected: Array) -> Array:
    return np.asarray((signs(to_bipolar(states, net.units.coding)) == expected).all(axis=1))
