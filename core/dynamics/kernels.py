"""The compiled update of threshold nets, which serves stepping, batches and analysis alike."""

from typing import Any, NamedTuple

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.compiled import inner, kernel, outlined
from attractorlab.core.dynamics import units
from attractorlab.core.dynamics.lanes import add_scaled, dot
from attractorlab.core.dynamics.log import Ending
from attractorlab.core.dynamics.packing import LANES, Form, PackedNet
from attractorlab.core.dynamics.schedules import Pick
from attractorlab.core.patterns import draws

decide = inner(units.decide)
draw = inner(draws.draw)
# An unsigned index spares numba its test for negative ones, and a typed literal spares it a second compilation.
u64: Any = np.uint64
i64: Any = np.int64


class Walk(NamedTuple):
    """One run's working memory."""

    state: Array
    held: Array
    whole_sums: Array
    real_sums: Floats
    overlaps: Array
    order: Array
    pending: Array
    mark: Array


@inner
def _add_overlaps(walk: Walk, side: int, factor: Array, unit: int, change: int) -> None:
    width = factor.shape[1]
    add_scaled(walk.overlaps, side * width, factor, i64(unit) * width, width, change)


@inner
def _through_overlaps(net: PackedNet, walk: Walk, side: int, factor: Array, unit: int) -> int:
    width = factor.shape[1]
    return int(
        dot(walk.overlaps, side * width, factor, i64(unit) * width, width) - net.removed[unit] * walk.state[unit]
    )


@inner
def _spread(net: PackedNet, walk: Walk, unit: int, change: int) -> None:
    """Correct the kept sums, or the overlaps, for a change in one unit."""
    if net.form == Form.WHOLE:
        add_scaled(walk.whole_sums, net.spans[unit, 1], net.whole_rows, net.spans[unit, 0], net.spans[unit, 2], change)
    elif net.form == Form.REAL:
        add_scaled(walk.real_sums, net.spans[unit, 1], net.real_rows, net.spans[unit, 0], net.spans[unit, 2], change)
    else:
        _add_overlaps(walk, 0, net.emit, unit, change)
        if not net.symmetric:
            _add_overlaps(walk, 1, net.gather, unit, change)


@inner
def _raw_sum(net: PackedNet, walk: Walk, unit: int) -> float:
    if net.form == Form.WHOLE:
        return float(walk.whole_sums[unit])
    if net.form == Form.REAL:
        return float(walk.real_sums[unit])
    return float(_through_overlaps(net, walk, 0, net.gather, unit))


@inner
def _wanted(net: PackedNet, walk: Walk, unit: int) -> int:
    total = _raw_sum(net, walk, unit) + walk.held[unit] * net.divisor
    return int(decide(total, net.low[unit], net.high[unit], walk.state[unit], net.rule))


@outlined
def _fill_sums(net: PackedNet, walk: Walk) -> None:
    for unit in range(len(walk.whole_sums)):
        walk.whole_sums[unit] = 0
        walk.real_sums[unit] = 0
    for index in range(walk.overlaps.shape[1]):
        walk.overlaps[0, index] = walk.overlaps[1, index] = 0
    if net.form != Form.OVERLAPS and net.emit.shape[1]:
        for unit in range(len(walk.state)):
            _add_overlaps(walk, 0, net.emit, unit, walk.state[unit])
        for unit in range(len(walk.state)):
            walk.whole_sums[unit] = _through_overlaps(net, walk, 0, net.gather, unit)
    else:
        for unit in range(len(walk.state)):
            _spread(net, walk, unit, walk.state[unit])


@outlined
def _record(net: PackedNet, walk: Walk, unit: int, new: int, step: int, log: Array, count: int) -> None:
    change = new - walk.state[unit]
    incoming = outgoing = _raw_sum(net, walk, unit)
    if change and not net.symmetric:
        if net.form == Form.OVERLAPS:
            outgoing = _through_overlaps(net, walk, 1, net.emit, unit)
        else:
            start, first, length = net.spans[unit, 0], net.spans[unit, 1], net.spans[unit, 2]
            outgoing = 0.0
            for index in range(min(length, len(walk.state) - first)):
                weight = net.whole_rows[start + index] if net.form == Form.WHOLE else net.real_rows[start + index]
                outgoing += weight * walk.state[first + index]
    entry = log[count]
    entry["step"] = step + 1
    entry["total"] = incoming
    entry["pair_change"] = change * (incoming + outgoing + change * net.diagonal[unit])
    entry["unit"] = unit
    entry["old"] = walk.state[unit]
    entry["new"] = new


@inner
def _below(bits: np.uint64, bound: int) -> np.uint64:
    return np.uint64(((bits >> u64(32)) * u64(bound)) >> u64(32))


@outlined
def _order_sweep(order: Array, pick: int, free: Array, key: np.uint64, first_step: int) -> None:
    """The units of the sweep that starts at ``first_step``. Each draw is keyed by its step."""
    if pick == Pick.RANDOM:
        for place in range(len(free)):
            order[place] = free[_below(draw(key, u64(first_step + place)), len(free))]
    elif pick == Pick.SHUFFLED:
        for place in range(len(free)):
            other = _below(draw(key, u64(first_step + place)), place + 1)
            order[place] = order[other]
            order[other] = free[place]
    else:
        for place in range(len(free)):
            order[place] = free[place]


@outlined
def _take_steps(
    net: PackedNet, walk: Walk, pick: int, block_ends: Array, first_step: int, start: int, stop: int,
    log: Array, count: int, every_visit: bool,
) -> tuple[int, int]:  # fmt: skip
    """Steps within one sweep. Returns the log's length, and the step after the last flip or else −1."""
    last_flip = -1
    together = pick == Pick.BLOCKS
    for step in range(start, stop):
        place = step - first_step
        low, high = place, place + 1
        if together:
            low, high = block_ends[place - 1] if place else 0, block_ends[place]
            for index in range(low, high):
                walk.pending[index] = _wanted(net, walk, u64(walk.order[index]))
        for index in range(low, high):
            unit = u64(walk.order[u64(index)])
            old = walk.state[unit]
            if together:
                new = walk.pending[index]
            elif pick == Pick.FORCED:
                new = net.rule.off if old == 1 else 1
            else:
                new = _wanted(net, walk, unit)
            if new != old or every_visit:
                if len(log):
                    _record(net, walk, unit, new, step, log, count)
                    count += 1
                _spread(net, walk, unit, new - old)
                walk.state[unit] = new
                last_flip = step + 1
    return count, last_flip


@outlined
def _is_fixed(net: PackedNet, walk: Walk, free: Array) -> bool:
    for index in range(len(free)):
        unit = u64(free[index])
        if _wanted(net, walk, unit) != walk.state[unit]:
            return False
    return True


@outlined
def _sweeps_since_seen(state: Array, seen: Array, epoch: int, clock: int) -> int:
    """Look the state's hash up, and enter it if it is new. Entries from before ``epoch`` belong to other runs."""
    code = u64(0)
    for unit in range(len(state)):
        code += draw(u64(0), u64(unit)) * u64(state[unit] + 1)
    code = draw(code, u64(0))
    slot = i64(code) & (len(seen) - 1)
    while seen[slot, 1] >= epoch:
        if seen[slot, 0] == i64(code):
            return clock - int(seen[slot, 1])
        slot = (slot + 1) & (len(seen) - 1)
    if 2 * (clock - epoch) < len(seen):
        seen[slot, 0], seen[slot, 1] = i64(code), clock
    return 0


@outlined
def _returns_after(
    net: PackedNet, walk: Walk, pick: int, block_ends: Array, sweep: int, sweeps: int, log: Array
) -> bool:
    """Prove a repeat that the hashes suggest, by going round once more. The state is left as it was."""
    for unit in range(len(walk.state)):
        walk.mark[unit] = walk.state[unit]
    for _ in range(sweeps):
        _take_steps(net, walk, pick, block_ends, i64(0), i64(0), sweep, log[:0], i64(0), sweep < 0)
    same = True
    for unit in range(len(walk.state)):
        if walk.mark[unit] != walk.state[unit]:
            same = False
            _spread(net, walk, unit, walk.mark[unit] - walk.state[unit])
            walk.state[unit] = walk.mark[unit]
    return same


@kernel
def run_leg(
    net: PackedNet, states: Array, held: Array, pick: int, free: Array, block_ends: Array, origin: int, start: int,
    stop: int, seed: np.uint64, first_trial: int, may_end: bool, seen: Array, log: Array, every_visit: bool,
    halt: Array, results: Array,
) -> None:  # fmt: skip
    """Take each row of ``states`` from step ``start`` to ``stop``, or to a proved ending where the leg ``may_end``.

    ``held`` has a row for each state, or one for all. ``seen`` is a zeroed hash table, or empty where a repeat proves
    nothing. A row of ``results`` gets the ending, the steps, the period in sweeps, the log's length, and the step
    after the last flip, which it carries from leg to leg.
    """
    size = states.shape[1]
    sweep = max(1, len(block_ends) if pick == Pick.BLOCKS else len(free))
    state, cue = np.empty(size, np.int8), np.empty(size, np.int8)
    walk = Walk(
        state, cue, np.empty(size + LANES, np.int32), np.empty(size + LANES, np.float64),
        np.empty((2, net.emit.shape[1]), np.int32), np.empty(len(free), np.int32), np.empty(len(free), np.int8),
        np.empty(size, np.int8),
    )  # fmt: skip
    clock = 1
    for trial in range(len(states)):
        for unit in range(size):
            state[unit] = states[trial, unit]
            cue[unit] = held[min(trial, len(held) - 1), unit]
        _fill_sums(net, walk)
        key = draw(draw(u64(0), seed), u64(first_trial + trial))
        ending, period, count, epoch = Ending.OPEN.value, 0, i64(0), clock
        step, last_flip = start, results[trial, 4]
        while not halt[0]:
            if may_end and _is_fixed(net, walk, free):
                ending, step = Ending.FIXED.value, last_flip
                break
            first_step = step - (step - origin) % sweep
            if len(seen) and step == first_step:
                period = _sweeps_since_seen(state, seen, epoch, clock)
                clock += 1
                if period and _returns_after(net, walk, pick, block_ends, sweep, period, log):
                    ending = Ending.CYCLE.value
                    break
            if step >= stop or len(free) == 0:
                step = stop
                break
            if len(log) and count + len(free) > len(log):
                ending = Ending.LOG_FULL.value
                break
            _order_sweep(walk.order, pick, free, key, first_step)
            end = min(stop, first_step + sweep)
            count, flip = _take_steps(net, walk, pick, block_ends, first_step, step, end, log, count, every_visit)
            step, last_flip = end, max(last_flip, flip)
        for unit in range(size):
            states[trial, unit] = state[unit]
        results[trial, 0], results[trial, 1], results[trial, 2] = ending, step, period
        results[trial, 3], results[trial, 4] = count, last_flip


@kernel
def sweep_order(pick: int, free: Array, seed: np.uint64, trial: int, first_step: int) -> Array:
    order = np.empty(len(free), np.int32)
    _order_sweep(order, pick, free, draw(draw(u64(0), seed), u64(trial)), first_step)
    return order
