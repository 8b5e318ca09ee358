"""The compiled inner loops of the trained rules. Each presents the patterns from ``start`` up to ``stop``."""

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.compiled import inner, kernel
from attractorlab.core.row_loops import add_scaled

_NEAR_OVERFLOW = 32_000
_FEW_COLUMNS = 3


@inner
def _net_inputs(given: Array, rows: Array, sums: Array) -> None:
    """Two rows at a time, one from each end, so that each input is loaded half as often."""
    for first in range((len(rows) + 1) // 2):
        upper, lower, one, other = rows[first], rows[len(rows) - 1 - first], np.int32(0), np.int32(0)
        for source in range(len(given)):
            one = np.int32(one + given[source] * upper[source])
            other = np.int32(other + given[source] * lower[source])
        sums[first], sums[len(rows) - 1 - first] = one, other


@kernel
def perceptron(
    inputs: Array, targets: Array, rows: Array, size: int, margin: float, mirrored: bool, two_way: bool,
    zero_diagonal: bool, start: int, stop: int,
) -> float:  # fmt: skip
    """Returns the number of units found inside the margin, or infinity when a weight is about to overflow."""
    outputs, width = rows.shape
    backward, weak, weak_signs = np.empty(width, np.int32), np.empty(outputs, np.int64), np.zeros(width, np.int16)
    forward, faults = np.empty(outputs, np.int32), 0
    for pattern in range(start, stop):
        given, wanted, count = inputs[pattern], targets[pattern], 0
        _net_inputs(given, rows, forward)
        for unit in range(outputs):
            weak[count] = unit
            count += wanted[unit] * forward[unit] <= margin
        if two_way:
            backward[:] = 0
            for unit in range(outputs):
                add_scaled(backward, 0, rows, unit * width, width, wanted[unit])
            for source in range(size):
                if given[source] * backward[source] <= margin:
                    faults += 1
                    for unit in range(outputs):
                        rows[unit, source] += given[source] * wanted[unit]
        for unit in weak[:count]:
            add_scaled(rows, unit * width, inputs, pattern * width, width, wanted[unit])
        if mirrored and count > _FEW_COLUMNS:  # a pass along every row beats walking down that many columns
            for unit in weak[:count]:
                weak_signs[unit] = given[unit]
            for other in range(outputs):
                add_scaled(rows, other * width, weak_signs, 0, width, wanted[other])
            weak_signs[:] = 0
        elif mirrored:
            for other in range(outputs):
                for unit in weak[:count]:
                    rows[other, unit] += wanted[other] * given[unit]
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
