"""Trials of Hebb nets that are too short for Python to set up one by one. Each draws its own real patterns."""

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.compiled import inner, kernel
from attractorlab.core.dynamics import kernels
from attractorlab.core.dynamics.kept_sums import decide, draw, i64, u64
from attractorlab.core.dynamics.lanes import count_bits
from attractorlab.core.dynamics.log import Ending
from attractorlab.core.dynamics.packing import PackedNet
from attractorlab.core.dynamics.units import UnitRule

_SIGNS_OF_BYTES = (2 * np.unpackbits(np.arange(256, dtype=np.uint8)).view(np.int8) - 1).view(np.uint64)
"""For each byte, the eight signs that ``Draws.signs`` makes of it."""


@kernel
def one_step_errors(keys: Array, size: int, count: int, keep_diagonal: bool, rule: UnitRule) -> Floats:
    """For each key's patterns, 64 units to a word: 1 if the first unit of the first pattern would change."""
    words = (size + 63) // 64
    wrong = np.empty(len(keys))
    for trial in range(len(keys)):
        key, total = keys[trial], 0
        for word in range(words):
            width = min(64, size - 64 * word)
            cue, used = draw(key, u64(word)), ~u64(0) >> u64(64 - width)
            for pattern in range(count):
                differing = count_bits(i64((draw(key, u64(pattern * words + word)) ^ cue) & used))
                total += (2 * i64(draw(key, u64(pattern * words)) & u64(1)) - 1) * (width - 2 * differing)
        old = 2 * i64(draw(key, u64(0)) & u64(1)) - 1
        wrong[trial] = decide(total if keep_diagonal else total - count * old, 0, 0, old, rule) != old
    return wrong


@inner
def _draw_patterns(key: np.uint64, used: Array, rows: Array) -> None:
    """Fill ``rows``, eight signs to a word, as ``TrialDraws.patterns`` does. ``used`` masks a row's padding."""
    taken, bits = u64(0), u64(0)
    for unit in range(len(rows)):
        for word in range(len(used)):
            bits = bits >> u64(8) if taken & u64(7) else draw(key, taken >> u64(3))
            rows[unit, word] = _SIGNS_OF_BYTES[bits & u64(255)] & used[word]
            taken += u64(1)


@kernel
def hebb_recalls(
    net: PackedNet, used: Array, keys: Array, flips: Array, seeds: Array, pick: int, free: Array, block_ends: Array,
    stop: int, cold: Floats, seen: Array, no_log: Array, halt: Array,
) -> Floats:  # fmt: skip
    """For each key, draw patterns into ``net`` and recall the first with its ``flips``.

    Each row of the result is the final overlap, and whether the pattern is recalled and whether it is stable.
    """
    size, found = flips.shape[1], np.zeros((len(keys), 3))
    state, held, results = np.empty((1, size), np.int8), np.zeros((1, size), np.int8), np.zeros((1, 5), np.int64)
    zero, yes = i64(0), stop > 0  # not literals, for which numba would compile the engine again
    for trial in range(len(keys)):
        _draw_patterns(keys[trial], used, net.emit.view(np.uint64))
        for column in (1, 2):  # the second run starts at the pattern itself, and takes no step
            for unit in range(size):
                state[0, unit] = net.emit[unit, 0] * (flips[trial, unit] if column == 1 else 1)
            seen[:] = 0
            kernels.run_leg(
                net, state, held, pick, free, free, block_ends, zero, zero, stop * (column == 1), cold, seeds[trial],
                zero, yes, seen, no_log, not yes, halt, results,
            )  # fmt: skip
            agreement = 0
            for unit in range(size):
                agreement += state[0, unit] * net.emit[unit, 0]
            found[trial, column] = results[0, 0] == Ending.FIXED.value and agreement == size
            if column == 1:
                found[trial, 0] = agreement / size
                if found[trial, 1]:  # a run can only settle on a stable pattern
                    found[trial, 2] = 1
                    break
        if halt[0]:
            break
    return found
