"""The compiled update of one unit of a dense memory, on the state's overlap with each pattern.

Each net input is first found roughly, with a bound on its error: in float32 for a power, and from the largest terms
alone for the exponential. Only one that is within its bound of 0 is worked out in full, so each decision is exact.
"""

from typing import Any, NamedTuple

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.compiled import inner, outlined, reordering, variant
from attractorlab.core.dynamics.dense import NEGLIGIBLE
from attractorlab.core.dynamics.pattern_bits import count_overlaps
from attractorlab.core.engine import kept_sums
from attractorlab.core.engine.kept_sums import decide
from attractorlab.core.engine.packing import PackedDense
from attractorlab.core.row_loops import add_scaled, i64, u64

_SINGLE_ROUNDING = 2.0**-23
_ROUGH_DEPTH = 8
"""At first, the terms that are left out are together under e to the minus this of the largest."""
_FALLING = np.exp(-np.arange(128.0))
# The places in ``tally``: for the exponential, and then for a power.
_NEAR, _TOP, _BOUND, _DEPTH, _DRIFT, _REACH = range(6)


class DenseBuffers(NamedTuple):
    """One run's working memory."""

    state: Array
    held: Array
    order: Array
    wanted: Array
    mark: Array
    hash_keys: Array
    overlaps: Array
    """For the exponential, only those of the ``near`` patterns, in their order."""
    near: Array
    slopes: Array
    """For a power: what each pattern adds to a unit that it has on."""
    tally: Array
    """How many patterns are near, the top overlap, a bound on all the others, how far under the top the near ones
    reach, and the change since they were found. For a power: how far F was probed for the slopes, or 0."""
    rough: Floats
    """For a power: what a unit's own value adds, and the bound on the error."""


@variant(kept_sums.new_buffers, PackedDense)
def _new_buffers(net: PackedDense, size: int, free: int, hashed: int) -> DenseBuffers:
    count = max(net.bits.shape[1], net.columns.shape[1])
    return DenseBuffers(
        np.zeros(size, np.int8), np.empty(size, np.int8), np.empty(free, np.int32), np.empty(size, np.int8),
        np.empty(size, np.int8), np.empty(hashed, np.uint64), np.zeros(count, np.int32),
        np.empty(count * (net.power == 0), np.int32), np.zeros(count * (net.power > 0), np.float32),
        np.zeros(6, np.int64), np.zeros(2),
    )  # fmt: skip


@outlined
def _find_near(net: PackedDense, walk: DenseBuffers, depth: int) -> None:
    count, overlaps = net.bits.shape[1], walk.overlaps
    count_overlaps(net.bits, walk.state, overlaps)
    top = overlaps[0]
    for pattern in range(count):
        top = max(top, overlaps[pattern])
    depth, near = depth + int(np.log(count)) + 1, 0
    for pattern in range(count):
        if overlaps[pattern] >= top - depth:
            walk.near[near], overlaps[near] = pattern, overlaps[pattern]
            near += 1
    tally = walk.tally
    tally[_NEAR], tally[_TOP], tally[_BOUND], tally[_DEPTH], tally[_DRIFT] = near, top, top - depth - 1, depth, 0


@inner
def _bit(net: PackedDense, pattern: int, unit: int) -> int:
    return int(i64(net.bits[u64(unit) >> u64(6), u64(pattern)] >> (u64(unit) & u64(63))) & 1)


@inner
def _move_near(net: PackedDense, walk: DenseBuffers, unit: int, change: int) -> None:
    """Those that fall far behind the top leave the near ones."""
    tally, overlaps, top, kept = walk.tally, walk.overlaps, -(2**30), 0
    for place in range(tally[_NEAR]):
        overlaps[place] += change * (2 * _bit(net, walk.near[place], unit) - 1)
        top = max(top, overlaps[place])
    tally[_TOP], tally[_BOUND], tally[_DRIFT] = top, tally[_BOUND] + abs(change), tally[_DRIFT] + abs(change)
    for place in range(tally[_NEAR]):
        walk.near[kept], overlaps[kept] = walk.near[place], overlaps[place]
        kept += overlaps[place] >= top - tally[_DEPTH]
    if kept < tally[_NEAR]:
        tally[_NEAR], tally[_BOUND] = kept, max(tally[_BOUND], top - tally[_DEPTH] - 1)


@inner
def _near_total(net: PackedDense, walk: DenseBuffers, unit: int) -> tuple[float, float, float]:
    """A multiple of the net input from the near patterns, the width of a tie, and what the rest could add."""
    tally, on, both = walk.tally, 0.0, 0.0
    for place in range(tally[_NEAR]):
        term = _FALLING[u64(tally[_TOP] - walk.overlaps[place])]
        on, both = on + term * _bit(net, walk.near[place], unit), both + term
    own = np.e if walk.state[unit] > 0 else 1 / np.e if walk.state[unit] < 0 else 1.0
    behind = tally[_TOP] - tally[_BOUND]
    rest = (net.bits.shape[1] - tally[_NEAR]) * (_FALLING[min(behind, len(_FALLING) - 1)] if behind >= 0 else 1e100)
    return on / own - (both - on) * own, np.e * net.tie_share * both, np.e * rest


@inner
def _exponential_total(net: PackedDense, walk: DenseBuffers, unit: int) -> float:
    total, slack, rest = _near_total(net, walk, unit)
    if abs(total) <= slack + rest and walk.tally[_DRIFT]:
        _find_near(net, walk, i64(_ROUGH_DEPTH))
        total, slack, rest = _near_total(net, walk, unit)
    if abs(total) <= slack + rest and rest > slack / 100:
        _find_near(net, walk, i64(NEGLIGIBLE))
        total, slack, rest = _near_total(net, walk, unit)
    return total if abs(total) > slack else 0.0


@inner
def _raised(value: Any, power: int, one: Any) -> Any:
    """Up to the power 15, with no loop, so that many are done at a time."""
    square = value * value
    fourth = square * square
    low = (value if power & 1 else one) * (square if power & 2 else one)
    return low * (fourth if power & 4 else one) * (fourth * fourth if power & 8 else one)


@reordering
def _find_slopes(net: PackedDense, walk: DenseBuffers, reach: int) -> None:
    """From F at ``reach`` to either side of each overlap: 2 for a unit that has a value, and 1 for one that is 0."""
    single, count = np.float32, net.bits.shape[1]
    scale, floor, step, one = single(1 / (len(walk.state) + 2)), single(net.floor), single(reach), single(1)
    bend = sizes = slopes = single(0)
    for pattern in range(count):
        overlap = single(walk.overlaps[pattern])
        under = _raised(max(overlap - step, floor) * scale, net.power, one)
        level = _raised(max(overlap, floor) * scale, net.power, one)
        over = _raised(max(overlap + step, floor) * scale, net.power, one)
        walk.slopes[pattern] = over - under
        bend += level + level - under - over
        sizes += abs(under) + abs(over)
        slopes += abs(over - under)
    walk.tally[_REACH], walk.rough[0] = reach, bend
    # Each value of F has a few roundings for each power, and each sum one for each of its terms.
    walk.rough[1] = _SINGLE_ROUNDING * (8 * (net.power + 2) * sizes + 2 * count * (slopes + abs(bend))) + 1e-30


@reordering
def _rough_sum(slopes: Array, column: Array) -> float:
    total = np.float32(0)
    for pattern in range(len(column)):
        total += slopes[pattern] * np.float32(column[pattern])
    return float(total)


@outlined
def _full_total(net: PackedDense, walk: DenseBuffers, unit: int) -> float:
    total = sizes = 0.0
    for pattern in range(net.bits.shape[1]):
        overlap, value = float(walk.overlaps[pattern]), net.columns[unit, pattern]
        others = overlap - value * walk.state[unit]
        gap = _raised(max(others + 1, net.floor), net.power, 1.0) - _raised(max(others - 1, net.floor), net.power, 1.0)
        total += value * gap
        outermost = overlap + (1 if overlap > 0 or net.floor == 0 else -1)
        sizes += abs(
            _raised(max(outermost + 1, net.floor), net.power, 1.0)
            - _raised(max(outermost - 1, net.floor), net.power, 1.0)
        )
    return total if abs(total) > net.tie_share * sizes else 0.0


@inner
def _polynomial_total(net: PackedDense, walk: DenseBuffers, unit: int) -> float:
    own = walk.state[unit]
    if walk.tally[_REACH] != 1 + abs(own):
        _find_slopes(net, walk, i64(1 + abs(own)))
    total = _rough_sum(walk.slopes, net.columns[unit]) + own * walk.rough[0]
    return float(total if abs(total) > walk.rough[1] else _full_total(net, walk, unit))


@outlined
def _wanted(net: PackedDense, walk: DenseBuffers, unit: int) -> int:
    total = _polynomial_total(net, walk, unit) if net.power else _exponential_total(net, walk, unit)
    return int(decide(total, 0.0, 0.0, walk.state[unit], net.rule))


@variant(kept_sums.wanted_value, PackedDense)
def _wanted_value(net: PackedDense, walk: DenseBuffers, unit: int) -> int:
    return _wanted(net, walk, u64(unit))


@variant(kept_sums.spread, PackedDense)
def _spread(net: PackedDense, walk: DenseBuffers, unit: int, change: int) -> None:
    if net.power:
        width = net.columns.shape[1]
        add_scaled(walk.overlaps, 0, net.columns, i64(unit) * width, width, change)
        walk.tally[_REACH] = 0
    else:
        _move_near(net, walk, unit, change)


@variant(kept_sums.fill_sums, PackedDense)
def _fill_sums(net: PackedDense, walk: DenseBuffers) -> None:
    if net.power:
        count_overlaps(net.bits, walk.state, walk.overlaps)
        walk.tally[_REACH] = 0
    else:
        _find_near(net, walk, i64(_ROUGH_DEPTH))


@variant(kept_sums.refills_quicker, PackedDense)
def _refills_quicker(net: PackedDense, walk: DenseBuffers, block: Array, changes: int) -> bool:
    return changes > len(net.bits)
