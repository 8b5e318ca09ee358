"""What a user would write in NumPy, vectorised over cues or trials. The benchmark ``everything`` races against it."""

import numpy as np

RANDOM = np.random.default_rng(0)


def signs(*shape):
    return RANDOM.integers(0, 2, shape) * 2.0 - 1


def flipped(patterns, share):
    size = patterns.shape[-1]
    return patterns * RANDOM.permuted(
        np.broadcast_to(np.where(np.arange(size) < share * size, -1, 1), patterns.shape), axis=-1
    )


def step(net_inputs, old):
    return np.where(net_inputs == 0, old, np.sign(net_inputs))


def order_of(schedule, size):
    """The units of one sweep."""
    if schedule == "sequential":
        return range(size)
    return RANDOM.permutation(size) if schedule == "shuffled" else RANDOM.integers(size, size=size)


def share_of(ends, wanted):
    return (np.sign(ends) == wanted).all(axis=1).mean()


def by_rows(weights):
    """For ``settle``, with threshold units on a symmetric matrix."""
    return lambda states, units: step(states @ weights[units].T, states[:, units])


def settle(respond, cues, schedule, tolerance=0.0, sweeps=1000):
    """``respond(states, units)`` gives those units' next values in each row. All rows share an order of updates."""
    states, earlier, whole = cues.astype(float), None, slice(None)
    for _ in range(sweeps):
        wanted = respond(states, whole)
        if np.abs(wanted - states[:, whole]).max() <= tolerance or np.array_equal(wanted, earlier):
            break
        if schedule == "sync":
            earlier, states[:, whole] = states[:, whole].copy(), wanted
            continue
        for unit in order_of(schedule, states.shape[1]):
            states[:, unit] = respond(states, unit)
    return states


def sums_of_each(weights, states, units):
    """With a matrix for each row of the states, whose rows are the weights into each unit."""
    rows = weights[:, units]
    return np.einsum("tj,tj->t", rows, states) if rows.ndim == 2 else (rows @ states[..., None])[..., 0]


def settle_each(weights, cues, schedule, sweeps=1000):
    return settle(lambda y, units: step(sums_of_each(weights, y, units), y[:, units]), cues, schedule, sweeps=sweeps)


def warm_means(weights, cues, temperature, sweeps):
    """Each cue's mean state over the second half of a warm run, with a symmetric matrix for each."""
    states, total = cues.copy(), 0
    for sweep in range(sweeps):
        noise = RANDOM.logistic(0, temperature / 2, states.shape)
        for unit in RANDOM.permutation(states.shape[1]):
            states[:, unit] = np.sign(np.einsum("tj,tj->t", weights[:, unit], states) + noise[:, unit])
        total += states * (2 * sweep >= sweeps)
    return total / (sweeps // 2)


def dense(patterns, cues, schedule, function=lambda overlaps: np.exp(overlaps - overlaps.max(axis=1, keepdims=True))):
    """It keeps the overlaps, and takes the energy's difference for each unit."""
    states, columns = cues.astype(float), np.ascontiguousarray(patterns.T, float)
    overlaps, size = states @ columns, len(columns)
    while True:
        before = states.copy()
        for unit in RANDOM.permutation(size) if schedule in ("shuffled", "random") else range(size):
            rest = overlaps - states[:, unit, None] * columns[unit]
            on, off = np.split(function(np.hstack([rest + columns[unit], rest - columns[unit]])), 2, axis=1)
            states[:, unit] = step((on - off).sum(axis=1), states[:, unit])
            if schedule != "sync":
                overlaps = rest + states[:, unit, None] * columns[unit]
        overlaps = states @ columns
        if (states == before).all():
            return states


def softmax(patterns, cues):
    def respond(states, _):
        scores = states @ patterns.T
        shares = np.exp(scores - scores.max(axis=1, keepdims=True))
        return shares / shares.sum(axis=1, keepdims=True) @ patterns

    return settle(respond, cues, "sync", tolerance=1e-9)


def flow(weights, gain, cues, pace=0.1):
    """The classical Runge-Kutta method."""
    drives = np.arctanh(0.99 * cues) / gain

    def rate(drives):
        return np.tanh(gain * drives) @ weights - drives

    while np.abs((first := rate(drives)) * gain / np.cosh(gain * drives) ** 2).max() > 1e-6:
        second = rate(drives + pace / 2 * first)
        third = rate(drives + pace / 2 * second)
        drives = drives + pace / 6 * (first + 2 * second + 2 * third + rate(drives + pace * third))
    return np.tanh(gain * drives)


def through_hidden(layers, states, units):
    """``layers`` is the weights and biases into a hidden layer, and then those out of it, a row for each output."""
    into, hidden_biases, out, biases = layers
    return np.where(np.tanh(states @ into + hidden_biases) @ out[units].T + biases[units] > 0, 1.0, -1.0)


def anneal(weights, threshold, runs, temperatures, schedule):
    """0/1 units, from all off."""
    states = np.zeros((runs, len(weights)))
    for temperature in temperatures:
        levels = threshold + RANDOM.logistic(0, 1, states.shape) * temperature
        if schedule == "sync":
            states = (states @ weights > levels) * 1.0
        for place, unit in enumerate(() if schedule == "sync" else order_of(schedule, len(weights))):
            states[:, unit] = states @ weights[unit] > levels[:, place]
    return states


def tours(costs, runs, penalty=6.4, decisiveness=0.7, steps=1800, pace=21 / 1800):
    """Hopfield and Tank's net by Euler's method, with a rising gain. Returns each run's last grid."""
    side = len(costs)
    potentials = (1.4 * RANDOM.uniform(-1, 1, (runs, side, side)) - np.log(side - 1) / 2) / 1.4
    for gain in np.geomspace(1.4, 12.5, steps):
        grids = (1 + np.tanh(gain * potentials)) / 2
        near, excess = costs @ grids, grids.sum(1, keepdims=True) + grids.sum(2, keepdims=True) - 2
        drive = decisiveness * (grids - 0.5) - np.roll(near, 1, 2) - np.roll(near, -1, 2) - penalty * excess
        potentials += pace * (drive - potentials)
    return grids


def likeliest_end(weights, cue):
    """Its chance under random updates, from the Markov chain on all the states."""
    size = len(weights)
    states = all_states(size)
    successors = np.arange(2**size)[:, None] ^ ((step(states @ weights, states) != states) << np.arange(size))
    chances, moving = np.eye(1, 2**size, (cue > 0) @ (1 << np.arange(size)))[0], np.ptp(successors, axis=1) > 0
    while chances[moving].sum() > 1e-9:
        chances = np.bincount(successors.ravel(), np.repeat(chances / size, size), 2**size)
    return chances.max()


def backpropagation(patterns, hidden=16, rate=0.03):
    """A net for each set of patterns, all trained by Adam until every output has a margin of 1."""
    size = patterns.shape[-1]
    values = [RANDOM.uniform(-1, 1, (len(patterns), *shape)) * np.sqrt(6 / (size + hidden)) * (shape[0] > 1)
              for shape in ((size, hidden), (1, hidden), (hidden, size), (1, size))]  # fmt: skip
    means, squares = ([np.zeros_like(each) for each in values] for _ in range(2))
    for epoch in range(1, 20_000):
        inner = np.tanh(patterns @ values[0] + values[1])
        nets = inner @ values[2] + values[3]
        if (nets * patterns).min() > 1:
            break
        errors = np.tanh(nets) - patterns
        back = errors @ values[2].mT * (1 - inner**2)
        slopes = patterns.mT @ back, back.sum(1, keepdims=True), inner.mT @ errors, errors.sum(1, keepdims=True)
        for value, mean, square, slope in zip(values, means, squares, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            value -= rate * np.sqrt(1 - 0.999**epoch) / (1 - 0.9**epoch) * mean / (np.sqrt(square) + 1e-6)
    return values


def without_diagonal(weights):
    return weights * (1 - np.eye(weights.shape[-1]))


def hebb(patterns):
    return without_diagonal(patterns.swapaxes(-1, -2) @ patterns)


def pseudo_inverse(patterns):
    return without_diagonal(np.linalg.pinv(patterns) @ patterns)


def covariance(patterns):
    return hebb(patterns - patterns.mean())


def storkey(patterns):
    size = patterns.shape[-1]
    weights = np.zeros((*patterns.shape[:-2], size, size))
    for pattern in np.moveaxis(patterns[..., None], -3, 0):
        crossed = (weights @ pattern) * pattern.swapaxes(-1, -2)
        change = pattern * pattern.swapaxes(-1, -2) - crossed - crossed.swapaxes(-1, -2) + 2 * weights
        weights = without_diagonal(weights + change / size)
    return weights


def online(patterns, epochs, change, start=0.0):
    """``change(weights, pattern)`` for each pattern in turn."""
    weights = start * np.eye(patterns.shape[1])
    for pattern in np.tile(patterns, (epochs, 1)):
        weights += change(weights, pattern) / len(pattern)
    return without_diagonal(weights)


def delta(weights, pattern):
    return np.outer(pattern, pattern - pattern @ weights)


def extended_delta(weights, pattern):
    output = np.tanh(pattern @ weights)
    return without_diagonal(np.outer(pattern, (pattern - output) * (1 - output**2)))


def perceptron(weights, pattern):
    change = np.outer(pattern, pattern * (pattern @ weights * pattern <= 1))
    return without_diagonal(change + change.T)


def oja(weights, pattern):
    output = pattern @ weights
    return np.outer(pattern - weights @ output, output) / 2


def all_states(size):
    return 2.0 * (np.arange(2**size)[:, None] >> np.arange(size) & 1) - 1


def ends_of(successors):
    """Where each state is after as many steps as there are states, given the states one step on."""
    ends = (successors > 0) @ (1 << np.arange(successors.shape[1]))
    for _ in range(successors.shape[1]):
        ends, before = ends[ends], ends
        if np.array_equal(ends, before):
            break
    return ends


def census(weights):
    """The number of fixed points that sequential sweeps reach from all the states."""
    states = all_states(len(weights))
    for unit in range(len(weights)):
        states[:, unit] = step(states @ weights[unit], states[:, unit])
    return np.count_nonzero(np.bincount(ends_of(states)))
