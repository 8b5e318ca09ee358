"""The compiled update of one unit of a net with one hidden layer, on the hidden units' kept sums.

Each layer of units feeds its own hidden units. A single layer also hears from them, and each of two from the other's.
"""

from typing import NamedTuple

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.compiled import inner, variant
from attractorlab.core.engine import kept_sums
from attractorlab.core.engine.kept_sums import copy, decide
from attractorlab.core.engine.packing import PackedFeedback
from attractorlab.core.row_loops import add_scaled, i64, real_dot, tanh_of_all


class HiddenBuffers(NamedTuple):
    """One run's working memory."""

    state: Array
    held: Array
    order: Array
    wanted: Array
    mark: Array
    hash_keys: Array
    sums: Floats
    """(layers, hidden units), as are the ``activities``."""
    activities: Floats
    stale: Array
    """For each layer, whether its sums have changed since its activities were worked out."""


@variant(kept_sums.new_buffers, PackedFeedback)
def _new_buffers(net: PackedFeedback, size: int, free: int, hashed: int) -> HiddenBuffers:
    return HiddenBuffers(
        np.zeros(size, np.int8), np.empty(size, np.int8), np.empty(free, np.int32), np.empty(size, np.int8),
        np.empty(size, np.int8), np.empty(hashed, np.uint64), np.empty_like(net.biases), np.empty_like(net.biases),
        np.ones(len(net.biases), np.bool_),
    )  # fmt: skip


@inner
def _layer_of(net: PackedFeedback, unit: int) -> int:
    return int(i64(unit) >= net.first_layer)


@variant(kept_sums.spread, PackedFeedback)
def _spread(net: PackedFeedback, walk: HiddenBuffers, unit: int, change: int) -> None:
    layer, width = _layer_of(net, unit), net.into.shape[1]
    add_scaled(walk.sums, layer * width, net.into, i64(unit) * width, width, change)
    walk.stale[layer] = True


@variant(kept_sums.fill_sums, PackedFeedback)
def _fill_sums(net: PackedFeedback, walk: HiddenBuffers) -> None:
    for layer in range(len(net.biases)):
        copy(net.biases[layer], walk.sums[layer])
    for unit in range(len(walk.state)):
        kept_sums.spread(net, walk, unit, walk.state[unit])  # type: ignore[arg-type]


@variant(kept_sums.refills_quicker, PackedFeedback)
def _refills_quicker(net: PackedFeedback, walk: HiddenBuffers, block: Array, changes: int) -> bool:
    return False


@variant(kept_sums.wanted_value, PackedFeedback)
def _wanted_value(net: PackedFeedback, walk: HiddenBuffers, unit: int) -> int:
    layer = len(net.biases) - 1 - _layer_of(net, unit)
    if walk.stale[layer]:
        copy(walk.sums[layer], walk.activities[layer])
        tanh_of_all(walk.activities[layer])
        walk.stale[layer] = False
    total, threshold = walk.held[unit] + real_dot(walk.activities[layer], net.out[unit]), net.thresholds[unit]
    return int(decide(total, threshold, threshold, walk.state[unit], net.rule))
