"""The compiled update of one unit, on sums that are kept and corrected as units flip."""

from typing import NamedTuple

import numpy as np

from attractorlab.core.arrays import LANES, Array, Floats
from attractorlab.core.compiled import allocating_by_net, by_net, inner
from attractorlab.core.engine.packing import Form, PackedNet
from attractorlab.core.patterns import draws
from attractorlab.core.row_loops import add_scaled, dot, i64, u64
from attractorlab.core.units import threshold

decide = inner(threshold.decide)
draw = inner(draws.draw)
_LOGITS = np.concatenate([[-np.inf], np.log(np.arange(1, 1024) / np.arange(1023, 0, -1)), [np.inf]])
_LARGEST_SHORT = 2**15 - 1


class RunBuffers(NamedTuple):
    """One run's working memory."""

    state: Array
    padded_state: Array
    """The same memory, with zeros after it, since whole blocks are read."""
    held: Array
    whole_sums: Array
    real_sums: Floats
    overlaps: Array
    short_overlaps: Array
    """In int16, which is twice as quick. They are used instead in any net that is too small to overflow them."""
    order: Array
    wanted: Array
    mark: Array
    hash_keys: Array


@allocating_by_net
def new_buffers(net: PackedNet, size: int, free: int, hashed: int) -> RunBuffers:
    state = np.zeros(size + LANES, np.int8)
    sums = np.empty(size + LANES + 16, np.int32)  # cut below to start on a cache line
    return RunBuffers(
        state[:size], state, np.empty(size, np.int8), sums[-i64(sums.ctypes.data) // 4 % 16 :],
        np.empty((size + LANES) * (net.form == Form.REAL)), np.empty((2, net.emit.shape[1]), np.int32),
        np.empty((2, net.emit.shape[1]), np.int16), np.empty(free, np.int32), np.empty(size, np.int8),
        np.empty(size, np.int8), np.empty(hashed, np.uint64),
    )  # fmt: skip


@inner
def copy(source: Array, target: Array) -> None:
    for index in range(len(source)):
        target[index] = source[index]


@inner
def _add_overlaps(walk: RunBuffers, side: int, factor: Array, unit: int, change: int) -> None:
    width = factor.shape[1]
    if len(walk.state) <= _LARGEST_SHORT:
        add_scaled(walk.short_overlaps, side * width, factor, i64(unit) * width, width, change)
    else:
        add_scaled(walk.overlaps, side * width, factor, i64(unit) * width, width, change)


@inner
def _through_overlaps(net: PackedNet, walk: RunBuffers, side: int, factor: Array, unit: int) -> int:
    width = factor.shape[1]
    if len(walk.state) <= _LARGEST_SHORT:
        total = dot(walk.short_overlaps, side * width, factor, i64(unit) * width, width)
    else:
        total = dot(walk.overlaps, side * width, factor, i64(unit) * width, width)
    return int(total - net.removed[unit] * walk.state[unit])


@by_net
def spread(net: PackedNet, walk: RunBuffers, unit: int, change: int) -> None:
    """Correct the kept sums, or the overlaps, for a change in one unit."""
    if net.form == Form.BYTES:
        add_scaled(walk.whole_sums, net.spans[unit, 1], net.byte_rows, net.spans[unit, 0], net.spans[unit, 2], change)
    elif net.form == Form.WHOLE:
        add_scaled(walk.whole_sums, net.spans[unit, 1], net.whole_rows, net.spans[unit, 0], net.spans[unit, 2], change)
    elif net.form == Form.REAL:
        add_scaled(walk.real_sums, net.spans[unit, 1], net.real_rows, net.spans[unit, 0], net.spans[unit, 2], change)
    else:
        _add_overlaps(walk, 0, net.emit, unit, change)
        if not net.symmetric:
            _add_overlaps(walk, 1, net.gather, unit, change)


@inner
def _raw_sum(net: PackedNet, walk: RunBuffers, unit: int) -> float:
    if net.form <= Form.WHOLE:
        return float(walk.whole_sums[unit])
    if net.form == Form.REAL:
        return float(walk.real_sums[unit])
    return float(_through_overlaps(net, walk, 0, net.gather, unit))


@by_net
def wanted_value(net: PackedNet, walk: RunBuffers, unit: int) -> int:
    total = _raw_sum(net, walk, unit) + walk.held[unit] * net.divisor
    return int(decide(total, net.low[unit], net.high[unit], walk.state[unit], net.rule))


@inner
def _next_to_change(net: PackedNet, walk: RunBuffers, sums: Array, place: int, end: int) -> int:
    order, state, held, low, high = walk.order, walk.state, walk.held, net.low, net.high
    for at in range(u64(place), u64(end)):
        unit = u64(order[at])
        total = sums[unit] + held[unit] * net.divisor
        sign = state[unit] * (2 + net.rule.off) - (1 + net.rule.off)
        if min((total - high[unit]) * sign, (total - low[unit]) * sign) <= 0:
            return int(i64(at))
    return end


@by_net
def next_busy(net: PackedNet, walk: RunBuffers, place: int, end: int) -> int:
    """From that place in the order on, the first whose unit may change, or ``end``.

    Most visits change nothing, and a loop that only reads is twice as quick.
    """
    if net.form <= Form.WHOLE:
        return _next_to_change(net, walk, walk.whole_sums, place, end)
    return _next_to_change(net, walk, walk.real_sums, place, end) if net.form == Form.REAL else place


@by_net
def drawn_value(net: PackedNet, walk: RunBuffers, unit: int, sharpness: float, key: np.uint64, step: int) -> int:
    """A stochastic unit: on with probability 1 / (1 + exp(−sharpness × (total − threshold)))."""
    drive = sharpness * (
        _raw_sum(net, walk, unit) + walk.held[unit] * net.divisor - (net.low[unit] + net.high[unit]) / 2
    )
    bits, level = draw(~key, u64(step) * u64(len(walk.state)) + u64(unit)), -abs(drive)
    # It goes against its drive if logit(draw) < level. The draw's first bits bracket that logit, and nearly always do.
    against = _LOGITS[(bits >> u64(54)) + u64(1)] <= level
    if against != (_LOGITS[bits >> u64(54)] < level):
        against = (bits >> u64(11)) * 2.0**-53 * (1 + np.exp(-level)) < 1
    return int(net.rule.off + (1 - net.rule.off) * ((drive > 0) != against))


@inner
def _want_range(net: PackedNet, walk: RunBuffers, sums: Array, first: int, last: int) -> None:
    """What every unit in a range would become, in one loop that the compiler can vectorise."""
    wanted, held, state, low, high = walk.wanted, walk.held, walk.state, net.low, net.high
    for unit in range(u64(first), u64(last + 1)):
        wanted[unit] = decide(sums[unit] + held[unit] * net.divisor, low[unit], high[unit], state[unit], net.rule)


@by_net
def want(net: PackedNet, walk: RunBuffers, units: Array) -> int:
    """Work out ``wanted`` for these units, which are in rising order, and count those that would change."""
    if net.form <= Form.WHOLE:
        _want_range(net, walk, walk.whole_sums, units[0], units[-1])
    elif net.form == Form.REAL:
        _want_range(net, walk, walk.real_sums, units[0], units[-1])
    else:
        for unit in units:
            walk.wanted[unit] = wanted_value(net, walk, u64(unit))
    changes = 0
    if units[-1] - units[0] == len(units) - 1:
        for unit in range(u64(units[0]), u64(units[-1] + 1)):
            changes += walk.wanted[unit] != walk.state[unit]
    else:
        for unit in units:
            changes += walk.wanted[unit] != walk.state[unit]
    return changes


@by_net
def is_fixed(net: PackedNet, walk: RunBuffers, rising: Array) -> bool:
    # The first few units settle the question for most states.
    for unit in rising[: len(rising) if net.form == Form.OVERLAPS else 4]:
        if wanted_value(net, walk, u64(unit)) != walk.state[unit]:
            return False
    return net.form == Form.OVERLAPS or len(rising) <= 4 or want(net, walk, rising) == 0


@by_net
def refills_quicker(net: PackedNet, walk: RunBuffers, block: Array, changes: int) -> bool:
    """Whether starting the sums afresh, with the block at its ``wanted`` values, beats so many corrections."""
    if len(net.shortcut_spans):
        return len(net.shortcut_spans) < changes
    if net.rule.off or len(block) < len(walk.state):
        return False
    on = 0
    for value in walk.wanted:
        on += value
    return on < changes


@by_net
def fill_sums(net: PackedNet, walk: RunBuffers) -> None:
    sums, state = walk.whole_sums, walk.state
    for unit in range(len(state)):
        sums[unit] = -net.removed[unit] * state[unit]
    if len(net.shortcut_spans):
        count, width, spans = net.shortcuts.shape[1], net.shortcuts.shape[2], net.shortcut_spans
        for row in range(count):
            overlap = dot(walk.padded_state, spans[row, 0], net.shortcuts, row * width + spans[row, 0], spans[row, 1])
            add_scaled(
                sums, spans[row, 2], net.shortcuts, (count + row) * width + spans[row, 2], spans[row, 3], overlap
            )
        return
    for unit in range(len(walk.real_sums)):
        walk.real_sums[unit] = 0
    for index in range(walk.overlaps.shape[1]):
        walk.overlaps[0, index] = walk.overlaps[1, index] = 0
        walk.short_overlaps[0, index] = walk.short_overlaps[1, index] = 0
    for unit in range(len(state)):
        if state[unit]:
            spread(net, walk, unit, state[unit])


@by_net
def record(net: PackedNet, walk: RunBuffers, unit: int, new: int, step: int, log: Array, count: int) -> None:
    change = new - walk.state[unit]
    incoming = outgoing = _raw_sum(net, walk, unit)
    if change and not net.symmetric:
        if net.form == Form.OVERLAPS:
            outgoing = _through_overlaps(net, walk, 1, net.emit, unit)
        else:
            start, first, length = net.spans[unit, 0], net.spans[unit, 1], net.spans[unit, 2]
            outgoing = 0.0
            for index in range(min(length, len(walk.state) - first)):
                at = start + index
                weight = (
                    net.byte_rows[at]
                    if net.form == Form.BYTES
                    else net.whole_rows[at]
                    if net.form == Form.WHOLE
                    else net.real_rows[at]
                )
                outgoing += weight * walk.state[first + index]
    entry = log[count]
    entry["step"] = step + 1
    entry["total"] = incoming
    entry["pair_change"] = change * (incoming + outgoing + change * net.diagonal[unit])
    entry["unit"] = unit
    entry["old"] = walk.state[unit]
    entry["new"] = new
