"""The compiled steps of a net of grey units. A step's arithmetic does not depend on where its run was taken up."""

from typing import NamedTuple

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.compiled import allocating, inner, kernel, outlined, reordering
from attractorlab.core.engine.endings import APART, LONGEST_PERIOD, Ending
from attractorlab.core.engine.kept_sums import copy
from attractorlab.core.engine.kernels import key_of_row, order_sweep
from attractorlab.core.engine.schedules import Order
from attractorlab.core.row_loops import real_dot, tanh_of_all, u64
from attractorlab.core.units.grey import GreyCode, Response

UNDECIDED = -1
"""In place of an ending: the run may be in a cycle, which the stepped engine is to prove."""
FAILED = -2
_RELATIVE_ERROR, _ABSOLUTE_ERROR = 1e-8, 1e-10
# The Runge-Kutta pair of Dormand and Prince (1980). The last row is the step, and then come the weights of its error.
_STAGES = np.array([
    [1 / 5, 0, 0, 0, 0, 0],
    [3 / 40, 9 / 40, 0, 0, 0, 0],
    [44 / 45, -56 / 15, 32 / 9, 0, 0, 0],
    [19372 / 6561, -25360 / 2187, 64448 / 6561, -212 / 729, 0, 0],
    [9017 / 3168, -355 / 33, 46732 / 5247, 49 / 176, -5103 / 18656, 0],
    [35 / 384, 0, 500 / 1113, 125 / 192, -2187 / 6784, 11 / 84],
])  # fmt: skip
_ERROR = np.array([-71 / 57600, 0, 71 / 16695, -71 / 1920, 17253 / 339200, -22 / 525, 1 / 40])


class PackedGrey(NamedTuple):
    """A net. The kernels are given a stack of them, in which the first four arrays have one more axis."""

    incoming: Floats
    """For each unit, its weights from the units of its source, which begin at its entry of ``sources``."""
    factors: Floats
    """(2, P, n): each pattern as a source and as a target, where those give all the sums more quickly. Else P is 0."""
    removed: Floats
    thresholds: Floats
    sources: Array
    """(n, 2): the first unit that each one hears from, and the number of them."""
    units: GreyCode
    time_step: float


@allocating
def members(nets: PackedGrey, which: int | slice) -> PackedGrey:
    """One net of a stack, or some."""
    return PackedGrey(
        nets.incoming[which], nets.factors[which], nets.removed[which], nets.thresholds[which],
        nets.sources, nets.units, nets.time_step,
    )  # fmt: skip


class _Work(NamedTuple):
    sums: Floats
    wanted: Floats
    shown: Floats
    """The units' values. For units that flow, the state that is stepped is their drive instead."""
    free: Floats
    trial: Floats
    rates: Floats


@allocating
def _new_work(size: int) -> _Work:
    return _Work(np.empty(size), np.empty(size), np.empty(size), np.empty(size), np.empty(size), np.empty((7, size)))


@outlined
def _squash(units: GreyCode, drives: Floats) -> None:
    """In place, from gain × u to the value of a sigmoid or a flowing unit."""
    if units.response == Response.FLOWING_ARCTAN:
        for unit in range(len(drives)):
            drives[unit] = np.arctan(np.pi / 2 * drives[unit]) * (2 / np.pi)
    else:
        for unit in range(len(drives) * (units.response == Response.SIGMOID and units.off == 0)):
            drives[unit] *= 0.5
        tanh_of_all(drives)
    for unit in range(len(drives) * (units.off == 0)):
        drives[unit] = (1 + drives[unit]) / 2


@inner
def _drive(net: PackedGrey, values: Floats, held: Floats, unit: int) -> float:
    """The gain × (net − θ) of one unit."""
    first, count = net.sources[unit, 0], net.sources[unit, 1]
    total = real_dot(net.incoming[unit, :count], values[first:])
    return float(net.units.factor * (total + held[unit] - net.thresholds[unit]))


@outlined
def _all_drives(net: PackedGrey, values: Floats, held: Floats, drives: Floats) -> None:
    if not net.factors.shape[1]:
        for unit in range(len(drives)):
            drives[unit] = _drive(net, values, held, unit)
        return
    for unit in range(len(drives)):
        drives[unit] = held[unit] - net.thresholds[unit] - net.removed[unit] * values[unit]
    for pattern in range(net.factors.shape[1]):
        overlap, target = real_dot(net.factors[0, pattern], values), net.factors[1, pattern]
        for unit in range(len(drives)):
            drives[unit] += overlap * target[unit]
    for unit in range(len(drives)):
        drives[unit] *= net.units.factor


@inner
def _value(units: GreyCode, old: float, drive: float) -> float:
    """What one unit becomes, if it does not flow."""
    if units.response == Response.BOX:
        return float(min(max(old + drive, units.off), 1.0))
    return float(units.off + (1 - units.off) / (1 + np.exp((units.off - 1) * drive)))


@outlined
def _respond_all(net: PackedGrey, values: Floats, held: Floats, wanted: Floats) -> None:
    _all_drives(net, values, held, wanted)
    if net.units.response != Response.BOX:
        _squash(net.units, wanted)
        return
    for unit in range(len(wanted)):
        wanted[unit] = min(max(values[unit] + wanted[unit], net.units.off), 1.0)


@reordering
def _update_singly(net: PackedGrey, state: Floats, held: Floats, units: Array, changes: Floats) -> None:
    """A step for each of these units in turn, and the size of its change."""
    incoming, sources, thresholds, code = net.incoming, net.sources, net.thresholds, net.units
    for place in range(len(units)):
        unit, total = u64(units[place]), 0.0
        first = u64(sources[unit, 0])
        for source in range(u64(sources[unit, 1])):
            total += incoming[unit, source] * state[first + source]
        new = _value(code, state[unit], code.factor * (total + held[unit] - thresholds[unit]))
        changes[place], state[unit] = abs(new - state[unit]), new


@outlined
def _rates(net: PackedGrey, work: _Work, held: Floats, drives: Floats, rates: Floats) -> None:
    copy(drives, work.sums)
    _squash(net.units, work.sums)
    _all_drives(net, work.sums, held, rates)
    for unit in range(len(rates)):
        rates[unit] = (rates[unit] - drives[unit]) * work.free[unit]


@reordering
def _step_error(work: _Work, drives: Floats, pace: float) -> float:
    """The root mean square of the errors, each as a share of what is allowed."""
    squares = 0.0
    for unit in range(len(drives)):
        error = 0.0
        for stage in range(len(_ERROR)):
            error += _ERROR[stage] * work.rates[stage, unit]
        squares += (error / (_ABSOLUTE_ERROR + _RELATIVE_ERROR * max(abs(drives[unit]), abs(work.trial[unit])))) ** 2
    return float(pace * np.sqrt(squares / len(drives)))


@outlined
def _flow(net: PackedGrey, work: _Work, held: Floats, drives: Floats, halt: Array) -> bool:
    """Integrate over one step of time, in as many parts as its error needs. False if no part is short enough."""
    left = pace = net.time_step
    _rates(net, work, held, drives, work.rates[0])
    while left > 0 and not halt[0]:
        pace = left / np.ceil(left / pace)
        for stage in range(len(_STAGES)):
            copy(drives, work.trial)
            for earlier in range(stage + 1):
                weight, rates = pace * _STAGES[stage, earlier], work.rates[earlier]
                for unit in range(len(drives)):
                    work.trial[unit] += weight * rates[unit]
            _rates(net, work, held, work.trial, work.rates[stage + 1])
        error = _step_error(work, drives, pace)
        if error < 1:
            left = left - pace if pace < left else 0.0
            copy(work.trial, drives)
            copy(work.rates[-1], work.rates[0])
        elif not pace > 1e-14 * net.time_step:
            return False
        pace *= min(10.0, max(0.2, 0.9 * error**-0.2)) if error == error else 0.2
    return True


@outlined
def _step(
    net: PackedGrey, work: _Work, state: Floats, held: Floats, units: Array, knows_wanted: bool, halt: Array
) -> float:
    """Update these units at once. Returns the largest change of a value, or −1 if the step cannot be integrated."""
    if net.units.response >= Response.FLOWING_TANH:
        for unit in range(len(state)):
            work.free[unit] = 0
        for unit in units:
            work.free[unit] = 1
        if not _flow(net, work, held, state, halt):
            return -1.0
        copy(state, work.wanted)
        _squash(net.units, work.wanted)
    elif not knows_wanted:
        _respond_all(net, state, held, work.wanted)
    largest = 0.0
    for unit in units:
        largest = max(largest, abs(work.wanted[unit] - work.shown[unit]))
        work.shown[unit] = work.wanted[unit]
    for unit in units[: len(units) * (net.units.response < Response.FLOWING_TANH)]:
        state[unit] = work.wanted[unit]
    return largest


@outlined
def _show(net: PackedGrey, work: _Work, state: Floats) -> None:
    copy(state, work.shown)
    if net.units.response >= Response.FLOWING_TANH:
        _squash(net.units, work.shown)


@kernel
def take_step(nets: PackedGrey, states: Floats, held: Floats, units: Array, halt: Array) -> bool:
    """Update these units of each row in place. False if that cannot be integrated."""
    work = _new_work(states.shape[1])
    for row in range(len(states)):
        net = members(nets, min(row, len(nets.thresholds) - 1))
        state, cue = states[row], held[min(row, len(held) - 1)]
        _show(net, work, state)
        if len(units) == 1 and net.units.response < Response.FLOWING_TANH:
            _update_singly(net, state, cue, units, work.sums)
        elif _step(net, work, state, cue, units, False, halt) < 0:
            return False
    return True


@outlined
def _is_fixed(net: PackedGrey, work: _Work, held: Floats, free: Array, in_blocks: bool) -> bool:
    if in_blocks:
        _respond_all(net, work.shown, held, work.wanted)
    for unit in free:
        wanted = (
            work.wanted[unit] if in_blocks else _value(net.units, work.shown[unit], _drive(net, work.shown, held, unit))
        )
        if abs(wanted - work.shown[unit]) > net.units.tolerance:
            return False
    return True


@inner
def _may_repeat(marks: Floats, sweeps: int, mark: float, tolerance: float) -> bool:
    """Whether an earlier sweep ended with this mark, which is then noted."""
    near = 0
    for earlier in range(min(sweeps, len(marks))):
        near += abs(marks[earlier] - mark) <= 2 * tolerance
    marks[sweeps % len(marks)] = mark
    return near > 0


@kernel
def run_rows(
    nets: PackedGrey, states: Floats, held: Floats, pick: int, free: Array, block_ends: Array, stop: int, owed: int,
    seeds: Array, first_trial: int, probe: Floats, frames: Floats, spacing: int, sizes: Floats, halt: Array,
    results: Array,
) -> None:  # fmt: skip
    """Run each row to a fixed point or to ``stop``, and put its ending and its steps into ``results``.

    With a ``probe``, a run that may be in a cycle ends as UNDECIDED. With ``sizes``, each step's largest change is
    noted there, and the state at every multiple of ``spacing`` in ``frames``.
    """
    in_blocks = pick == Order.BLOCKS
    work, order, marks = _new_work(states.shape[1]), np.empty(len(free), np.int32), np.empty(LONGEST_PERIOD)
    sweep = len(block_ends) if in_blocks else len(free)
    changes = np.empty(sweep)
    for row in range(len(states)):
        net = members(nets, min(row, len(nets.thresholds) - 1))
        state, cue = states[row], held[min(row, len(held) - 1)]
        key = key_of_row(seeds, first_trial, row)
        ending, step, last_change, largest = Ending.OPEN.value, 0, owed, 0.0
        _show(net, work, state)
        while ending == Ending.OPEN and not halt[0]:
            if _is_fixed(net, work, cue, free, in_blocks) and step >= owed:
                ending, step = Ending.FIXED.value, last_change
            elif (
                len(probe)
                and step % sweep == 0
                and _may_repeat(marks, step // sweep, real_dot(probe, state), net.units.tolerance)
                and largest > APART * net.units.tolerance / 2
            ):
                ending = UNDECIDED
            elif step >= stop:
                break
            else:
                order_sweep(order, pick, free, key, step)
                largest, place, end = 0.0, 0, min(sweep, stop - step)
                while place < end:
                    count = 1 if in_blocks else min(end - place, spacing - step % spacing if len(sizes) else sweep)
                    if in_blocks:
                        block = order[block_ends[place - 1] if place else 0 : block_ends[place]]
                        changes[0] = _step(net, work, state, cue, block, place == 0, halt)
                    else:
                        _update_singly(net, state, cue, order[place : place + count], changes)
                    for change in changes[:count]:
                        place, step, largest = place + 1, step + 1, max(largest, change)
                        ending, last_change = FAILED if change < 0 else ending, max(last_change, step * (change > 0))
                        if len(sizes):
                            sizes[step] = change
                    if len(sizes) and step % spacing == 0:
                        copy(state, frames[step // spacing])
                if not in_blocks:
                    copy(state, work.shown)
        results[row, 0], results[row, 1] = ending, step
