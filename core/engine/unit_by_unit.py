"""The kernel's parts for nets that keep no sum for each unit, and so must ask ``wanted_value`` of one after another."""

from typing import Any

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.compiled import variant
from attractorlab.core.engine import kept_sums
from attractorlab.core.engine.kept_sums import wanted_value
from attractorlab.core.engine.packing import PackedDense, PackedFeedback
from attractorlab.core.row_loops import u64

_Net = PackedDense | PackedFeedback


@variant(kept_sums.drawn_value, _Net)
def _drawn_value(net: Any, walk: Any, unit: int, sharpness: float, key: np.uint64, step: int) -> int:
    return wanted_value(net, walk, u64(unit))  # they have no temperature


@variant(kept_sums.next_busy, _Net)
def _next_busy(net: Any, walk: Any, place: int, end: int) -> int:
    return place


@variant(kept_sums.want, _Net)
def _want(net: Any, walk: Any, units: Array) -> int:
    changes = 0
    for unit in units:
        walk.wanted[unit] = wanted_value(net, walk, u64(unit))
        changes += walk.wanted[unit] != walk.state[unit]
    return changes


@variant(kept_sums.is_fixed, _Net)
def _is_fixed(net: Any, walk: Any, rising: Array) -> bool:
    for unit in rising:  # noqa: SIM110  # numba compiles no generator
        if wanted_value(net, walk, u64(unit)) != walk.state[unit]:
            return False
    return True


@variant(kept_sums.record, _Net)
def _record(net: Any, walk: Any, unit: int, new: int, step: int, log: Array, count: int) -> None:
    entry = log[count]
    entry["step"], entry["unit"], entry["old"], entry["new"] = step + 1, unit, walk.state[unit], new
