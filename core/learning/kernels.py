"""The compiled inner loops of the trained rules. Each presents the patterns from ``start`` up to ``stop``."""

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.compiled import kernel
from attractorlab.core.dynamics.lanes import add_scaled, dot

_NEAR_OVERFLOW = 32_000


@kernel
def perceptron(
    inputs: Array, targets: Array, rows: Array, size: int, margin: float, mirrored: bool, two_way: bool,
    zero_diagonal: bool, start: int, stop: int,
) -> float:  # fmt: skip
    """Returns the number of units found inside the margin, or infinity when a weight is about to overflow."""
    outputs, width = rows.shape
    wide, backward, weak = np.empty(width, np.int32), np.empty(width, np.int32), np.empty(outputs, np.int64)
    faults = 0
    for pattern in range(start, stop):
        given, wanted, count = inputs[pattern], targets[pattern], 0
        for source in range(width):
            wide[source], backward[source] = given[source], 0
        for unit in range(outputs):
            weak[count] = unit
            count += wanted[unit] * dot(wide, 0, rows, unit * width, width) <= margin
        if two_way:
            for unit in range(outputs):
                add_scaled(backward, 0, rows, unit * width, width, wanted[unit])
            for source in range(size):
                if given[source] * backward[source] <= margin:
                    faults += 1
                    for unit in range(outputs):
                        rows[unit, source] += given[source] * wanted[unit]
        for place in range(count):
            unit = weak[place]
            add_scaled(rows, unit * width, inputs, pattern * width, width, wanted[unit])
            if mirrored:
                for other in range(outputs):
                    rows[other, unit] += wanted[other] * given[unit]
            if mirrored or zero_diagonal:
                rows[unit, unit] = 0
        faults += count
        if (pattern % 256 == 255 or pattern == stop - 1) and max(rows.max(), -rows.min()) > _NEAR_OVERFLOW:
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
