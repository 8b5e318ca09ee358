"""The compiled inner loops of the trained rules. Each presents the patterns from ``start`` up to ``stop``."""

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.compiled import inner, kernel
from attractorlab.core.row_loops import add_scaled, u64

_NEAR_OVERFLOW = 32_000
_FEW_COLUMNS = 3


@inner
def _agreements(given: Array, wanted: Array, rows: Array, units: Array, found: Array) -> None:
    """Target × net input for these units, two at a time, so that each input is loaded half as often."""
    for place in range((len(units) + 1) // 2):
        first, last = u64(units[place]), u64(units[u64(len(units) - 1 - place)])
        upper, lower, one, other = rows[first], rows[last], np.int32(0), np.int32(0)
        for source in range(len(given)):
            one = np.int32(one + given[source] * upper[source])
            other = np.int32(other + given[source] * lower[source])
        found[first], found[last] = wanted[first] * one, wanted[last] * other


@kernel
def perceptron(
    inputs: Array, targets: Array, rows: Array, size: int, margin: float, mirrored: bool, two_way: bool,
    zero_diagonal: bool, start: int, stop: int, floors: Array, met: Array, changed: Array,
) -> float:  # fmt: skip
    """Returns the number of units found inside the margin, or infinity when a weight is about to overflow.

    A correction to one unit moves any other's net input by 1 at most, so few need working out again. ``floors`` bounds
    target × net input for each pattern and unit. Time is counted in corrections: ``met`` has when each pattern was last
    presented, and ``changed`` when each unit was last corrected, and last the time now.
    """
    outputs, width = rows.shape
    backward, weak, weak_signs = np.empty(width, np.int32), np.empty(outputs, np.int64), np.zeros(width, np.int16)
    doubtful, in_doubt, faults = np.empty(outputs, np.int64), np.empty(outputs, np.uint8), 0
    for pattern in range(start, stop):
        given, wanted, floor, then, now = inputs[pattern], targets[pattern], floors[pattern], met[pattern], changed[-1]
        drift, doubts, count = min(now - then, 2**30) * (mirrored or two_way), 0, 0
        for unit in range(outputs):
            floor[unit] -= drift
            in_doubt[unit] = (floor[unit] <= margin) | (changed[unit] > then)
        for unit in range(outputs):  # apart, so that the loop above is vectorised
            doubtful[u64(doubts)] = unit
            doubts += in_doubt[unit]
        _agreements(given, wanted, rows, doubtful[:doubts], floor)
        for unit in doubtful[:doubts]:
            weak[u64(count)] = unit
            count += floor[u64(unit)] <= margin
        met[pattern], changed[-1] = now, now + count
        if two_way:
            backward[:] = 0
            for unit in range(outputs):
                add_scaled(backward, 0, rows, unit * width, width, wanted[unit])
            for source in range(size):
                if given[source] * backward[source] <= margin:
                    faults, changed[-1] = faults + 1, changed[-1] + 1
                    for unit in range(outputs):
                        rows[unit, source] += given[source] * wanted[unit]
        for unit in weak[:count]:
            add_scaled(rows, unit * width, inputs, pattern * width, width, wanted[unit])
            changed[unit] = changed[-1]
        if mirrored and count > _FEW_COLUMNS:  # a pass along every row beats walking down that many columns
            for unit in weak[:count]:
                weak_signs[unit] = given[unit]
            for other in range(outputs):
                add_scaled(rows, other * width, weak_signs, 0, width, wanted[other])
            weak_signs[:] = 0
        elif mirrored:
            for unit in weak[:count]:
                column, sign = rows[:, unit], given[unit]
                for other in range(outputs):
                    column[other] += wanted[other] * sign
        for unit in weak[: count * (mirrored or zero_diagonal)]:
            rows[unit, unit] = 0
        faults += count
        if pattern % 256 == 255 or pattern == stop - 1:
            largest = np.int16(0)
            for weight in rows.ravel():
                largest = max(largest, np.int16(abs(weight)))
            if largest > _NEAR_OVERFLOW:
                return np.inf
    return faults


@kernel
def extended_delta(
    gram: Floats, own_inputs: Floats, targets: Floats, sums: Floats, rate: float, start: int, stop: int
) -> float:
    """Returns the summed squared error."""
    count, outputs = targets.shape
    nets, squares = np.empty(outputs), 0.0
    for pattern in range(start, stop):
        for unit in range(outputs):
            nets[unit] = -own_inputs[pattern, unit] * sums[count, unit]
        for other in range(count):
            overlap, row = gram[pattern, other], sums[other]
            for unit in range(outputs):
                nets[unit] += overlap * row[unit]
        for unit in range(outputs):
            output = np.tanh(nets[unit])
            error = targets[pattern, unit] - output
            change = rate * error * (1 - output * output)
            sums[pattern, unit] += change
            sums[count, unit] += change * own_inputs[pattern, unit]
            squares += error * error
    return squares


@kernel
def oja(patterns: Floats, weights: Floats, rate: float, start: int, stop: int) -> float:
    """Returns the summed squared error of the reconstruction yWᵀ."""
    squares = 0.0
    for pattern in range(start, stop):
        output = patterns[pattern] @ weights
        errors = patterns[pattern] - weights @ output
        for source in range(len(errors)):
            change, row = rate * errors[source], weights[source]
            squares += errors[source] ** 2
            for unit in range(len(output)):
                row[unit] += change * output[unit]
    return squares


@kernel
def adam(parameters: Array, gradient: Array, mean: Array, square: Array, rate: float, step: int) -> None:
    single = np.float32
    size = single(rate * np.sqrt(1 - 0.999**step) / (1 - 0.9**step))
    for index in range(len(parameters)):
        slope = gradient[index] + single(1e-12)  # keeps the averages clear of denormal numbers, which are slow
        mean[index] += single(0.1) * (slope - mean[index])
        square[index] += single(0.001) * (slope * slope - square[index])
        parameters[index] -= size * mean[index] / (np.sqrt(square[index]) + single(1e-6))
