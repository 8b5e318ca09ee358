"""The compiled parts of experiments: their draws, and trials too short for Python to set up one by one."""

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.compiled import kernel
from attractorlab.core.engine.kept_sums import decide, draw
from attractorlab.core.row_loops import count_bits, i64, u64
from attractorlab.core.units.threshold import ThresholdCode


@kernel
def draws_at(keys: Array, counters: Array) -> Array:
    """(keys, counters): those draws of each stream. It is many times as fast as NumPy."""
    words = np.empty((len(keys), len(counters)), np.uint64)
    for row in range(len(keys)):
        for place in range(len(counters)):
            words[row, place] = draw(keys[row], counters[place])
    return words


@kernel
def one_step_errors(keys: Array, size: int, count: int, keep_diagonal: bool, rule: ThresholdCode) -> Floats:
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


@kernel
def first_unit_errors(patterns: Array, keep_diagonal: bool, rule: ThresholdCode) -> Floats:
    """The same for the (trials, count, size) ±1 patterns that are given."""
    trials, count, size = patterns.shape
    wrong = np.empty(trials)
    for trial in range(trials):
        cue, total = patterns[trial, 0], 0
        for pattern in patterns[trial]:
            overlap = np.int32(0)
            for unit in range(size):
                overlap += np.int32(pattern[unit] * cue[unit])
            total += i64(pattern[0]) * i64(overlap)
        old = i64(cue[0])
        wrong[trial] = decide(total if keep_diagonal else total - count * old, 0, 0, old, rule) != old
    return wrong
