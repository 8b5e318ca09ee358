"""The compiled run of a net of threshold units, which serves stepping, batches and analysis alike."""

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.compiled import allocating, inner, kernel, outlined
from attractorlab.core.engine import kept_hidden, kept_overlaps, unit_by_unit  # noqa: F401  # the parts' variants
from attractorlab.core.engine.endings import Ending
from attractorlab.core.engine.kept_sums import (
    RunBuffers,
    copy,
    draw,
    drawn_value,
    fill_sums,
    is_fixed,
    new_buffers,
    next_busy,
    record,
    refills_quicker,
    spread,
    want,
    wanted_value,
)
from attractorlab.core.engine.packing import PackedNet
from attractorlab.core.engine.schedules import Order
from attractorlab.core.engine.stacks import PackedStack
from attractorlab.core.row_loops import i64, u64

_SIGNS_OF_BYTES = (2 * np.unpackbits(np.arange(256, dtype=np.uint8)).view(np.int8) - 1).view(np.uint64)
"""For each byte, its eight bits as ±1."""


@inner
def _below(bits: np.uint64, bound: int) -> np.uint64:
    return np.uint64(((bits >> u64(32)) * u64(bound)) >> u64(32))


@inner
def key_of_row(seeds: Array, first_trial: int, row: int) -> np.uint64:
    """What keys the draws of that row of a batch. See ``Plan.own_seeds``."""
    seed, trial = (seeds[row], first_trial) if len(seeds) > 1 else (seeds[0], first_trial + row)
    return np.uint64(draw(draw(u64(0), seed), u64(trial)))


@outlined
def order_sweep(order: Array, pick: int, free: Array, key: np.uint64, first_step: int) -> None:
    """The units of the sweep that starts at ``first_step``. Each draw is keyed by its step."""
    if pick == Order.RANDOM:
        for place in range(len(free)):
            order[place] = free[_below(draw(key, u64(first_step + place)), len(free))]
    elif pick == Order.SHUFFLED:
        for place in range(len(free)):
            other = _below(draw(key, u64(first_step + place)), place + 1)
            order[place] = order[other]
            order[other] = free[place]
    else:
        copy(free, order)


@inner
def _set(net: PackedNet, walk: RunBuffers, unit: int, new: int, step: int, log: Array, count: int) -> int:
    """Returns the log's length."""
    if len(log):
        record(net, walk, unit, new, step, log, count)
    spread(net, walk, unit, new - walk.state[unit])
    walk.state[unit] = new
    return count + (len(log) > 0)


@outlined
def _take_steps(
    net: PackedNet, walk: RunBuffers, pick: int, block_ends: Array, first_step: int, start: int, stop: int,
    log: Array, count: int, every_visit: bool, temperature: float, key: np.uint64,
) -> tuple[int, int]:  # fmt: skip
    """Steps within one sweep. Returns the log's length, and the step after the last flip or else −1."""
    last_flip, sharpness = -1, (1 - net.rule.off) / (net.divisor * max(temperature, 1e-150))
    if pick != Order.BLOCKS:
        skips, step = pick != Order.FORCED and not temperature and not every_visit, start
        while True:
            if skips:
                step = first_step + next_busy(net, walk, step - first_step, stop - first_step)
            if step >= stop:
                return count, last_flip
            unit = u64(walk.order[u64(step - first_step)])
            old = walk.state[unit]
            if pick == Order.FORCED:
                new = net.rule.off if old == 1 else 1
            else:
                new = (
                    drawn_value(net, walk, unit, sharpness, key, step) if temperature else wanted_value(net, walk, unit)
                )
            if new != old or every_visit:
                count, last_flip = _set(net, walk, unit, new, step, log, count), step + 1
            step += 1
    for step in range(start, stop):
        place = step - first_step
        block = walk.order[block_ends[place - 1] if place else 0 : block_ends[place]]
        changes = 0 if temperature else want(net, walk, block)
        for unit in block[: len(block) * (temperature > 0)]:
            walk.wanted[unit] = drawn_value(net, walk, u64(unit), sharpness, key, step)
            changes += walk.wanted[unit] != walk.state[unit]
        last_flip = step + 1 if changes else last_flip
        if refills_quicker(net, walk, block, changes) and not len(log):
            for unit in block:
                walk.state[u64(unit)] = walk.wanted[u64(unit)]
            fill_sums(net, walk)
        elif changes or every_visit:
            for unit in block:
                if walk.wanted[unit] != walk.state[unit] or every_visit:
                    count = _set(net, walk, u64(unit), walk.wanted[unit], step, log, count)
    return count, last_flip


@inner
def _sweeps_since_seen(walk: RunBuffers, seen: Array, epoch: int, clock: int) -> int:
    """Look the state's hash up, and enter it if it is new. Entries from before ``epoch`` belong to other runs."""
    code = u64(0)
    for unit in range(len(walk.state)):
        code += walk.hash_keys[unit] * u64(walk.state[unit] + 1)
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
    net: PackedNet, walk: RunBuffers, pick: int, block_ends: Array, sweep: int, sweeps: int, log: Array
) -> bool:
    """Prove a repeat that the hashes suggest, by going round once more. The state is left as it was."""
    copy(walk.state, walk.mark)
    for _ in range(sweeps):
        _take_steps(net, walk, pick, block_ends, i64(0), i64(0), sweep, log[:0], i64(0), sweep < 0, 0.0, u64(0))
    same = True
    for unit in range(len(walk.state)):
        if walk.mark[unit] != walk.state[unit]:
            same = False
            spread(net, walk, unit, walk.mark[unit] - walk.state[unit])
            walk.state[unit] = walk.mark[unit]
    return same


@kernel
def run_segment(
    net: PackedNet, states: Array, held: Array, pick: int, free: Array, rising: Array, block_ends: Array,
    origin: int, start: int, stop: int, temperatures: Floats, seeds: Array, first_trial: int, may_end: bool,
    seen: Array, log: Array, every_visit: bool, halt: Array, results: Array,
) -> None:  # fmt: skip
    """Take each row of ``states`` from step ``start`` to ``stop``, or to a proved ending where the segment ``may_end``.

    ``rising`` is the ``free`` units sorted, once each. ``held`` has a row for each state, or one for all. ``seen`` is a
    zeroed hash table, or empty where a repeat proves nothing. A row of ``results`` gets the ending, the steps, the
    period in sweeps, the log's length, and the step after the last flip, which it carries from segment to segment.
    """
    size = states.shape[1]
    sweep = max(1, len(block_ends) if pick == Order.BLOCKS else len(free))
    walk = new_buffers(net, size, len(free), size * (len(seen) > 0))
    state, cue = walk.state, walk.held
    for unit in range(len(walk.hash_keys)):
        walk.hash_keys[unit] = draw(u64(0), u64(unit))
    clock = 1
    for trial in range(len(states)):
        row, external = states[trial], held[min(trial, len(held) - 1)]
        copy(row, state)
        copy(external, cue)
        fill_sums(net, walk)
        key = key_of_row(seeds, first_trial, trial)
        ending, period, count, epoch = Ending.OPEN.value, 0, i64(0), clock
        step, last_flip = start, results[trial, 4]
        while not halt[0]:
            first_step = step - (step - origin) % sweep
            stage = min((step - origin) // sweep, len(temperatures) - 1)
            cold = temperatures[stage] == 0 and stage == len(temperatures) - 1  # nothing ends while it is warm
            if may_end and cold and is_fixed(net, walk, rising):
                ending, step = Ending.FIXED.value, last_flip
                break
            if len(seen) and cold and step == first_step:
                period = _sweeps_since_seen(walk, seen, epoch, clock)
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
            order_sweep(walk.order, pick, free, key, first_step)
            end = min(stop, first_step + sweep)
            count, flip = _take_steps(
                net, walk, pick, block_ends, first_step, step, end, log, count, every_visit, temperatures[stage], key
            )
            step, last_flip = end, max(last_flip, flip)
        copy(state, row)
        results[trial, 0], results[trial, 1], results[trial, 2] = ending, step, period
        results[trial, 3], results[trial, 4] = count, last_flip


_run_one_net = allocating(run_segment.source)


@inner
def _unpack(bits: Array, used: Array, places: Array, factor: Array) -> None:
    rows = factor.view(np.uint64)
    for unit in range(len(rows)):
        for byte in range(len(used) if places[unit] >= 0 else 0):
            rows[unit, u64(places[unit] + byte)] = _SIGNS_OF_BYTES[bits[unit, byte]] & used[byte]


@outlined
def _load(stack: PackedStack, index: int) -> None:
    net, first_layer = stack.net, stack.forward.shape[1]
    for side in range(len(stack.places)):
        _unpack(stack.bits[index], stack.used, stack.places[side], net.gather if side else net.emit)
    for unit in range(first_layer):
        copy(stack.forward[index, unit], net.real_rows[net.spans[unit, 0] :])
    for unit in range(stack.backward.shape[1]):
        copy(stack.backward[index, unit], net.real_rows[net.spans[first_layer + unit, 0] :])
    if first_layer:
        copy(stack.low[index], net.low)
        copy(stack.high[index], net.high)


@kernel
def run_stack(
    stack: PackedStack, states: Array, held: Array, pick: int, free: Array, rising: Array, block_ends: Array,
    origin: int, start: int, stop: int, temperatures: Floats, seeds: Array, first_trial: int, may_end: bool,
    seen: Array, log: Array, every_visit: bool, halt: Array, results: Array,
) -> None:  # fmt: skip
    """``run_segment`` where each row of ``states`` has its own net and its own seed."""
    for row in range(len(states)):
        _load(stack, stack.chosen[row])
        seen[:] = 0
        _run_one_net(
            stack.net, states[row : row + 1], held, pick, free, rising, block_ends, origin, start, stop, temperatures,
            seeds[row : row + 1], first_trial, may_end, seen, log, every_visit, halt, results[row : row + 1],
        )  # fmt: skip


@kernel
def sweep_orders(pick: int, free: Array, seeds: Array, first_trial: int, rows: Array, first_step: int) -> Array:
    orders = np.empty((len(rows), len(free)), np.int32)
    for place in range(len(rows)):
        order_sweep(orders[place], pick, free, key_of_row(seeds, first_trial, rows[place]), first_step)
    return orders
