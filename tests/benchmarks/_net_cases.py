"""The cases of ``everything`` that work on one net: recall, learning and analysis."""

from functools import partial

import numpy as np
from benchmarks import _plain_numpy as plain
from benchmarks._plain_numpy import share_of

from attractorlab.core import DenseMemory, Hopfield, census, outcome_odds, sample_attractors
from attractorlab.core.learning.registry import RULES
from attractorlab.core.models.registry import MODELS

SIZES, CUES = (100, 600), 50
ONE_SHOT = {
    "hebb": plain.hebb,
    "pseudo-inverse": plain.pseudo_inverse,
    "covariance": plain.covariance,
    "storkey": plain.storkey,
}
ONLINE = {
    "delta": plain.delta,
    "extended-delta": plain.extended_delta,
    "perceptron": plain.perceptron,
    "oja": plain.oja,
}
_WANDERING_SWEEPS, _COOLING_SWEEPS, _TOURS = 20, 40, 10


def weighted_peer(net, schedule):
    """A function from the cues to the ends, for a net with a matrix."""
    weights, gain, size = np.array(net.weights), net.setting_in_force("gain"), net.layers[0].size
    rows, sweeps = np.ascontiguousarray(weights.T), 1000
    if net.key == "continuous":
        return partial(plain.flow, weights, gain)
    if net.key == "heteroassociator":
        return lambda cues: np.sign(cues @ weights)
    if net.key == "sequence":
        sweeps = 2 * len(net.memories) if schedule == "sync" else _WANDERING_SWEEPS
    if net.key == "bam":
        rows = np.block([[0 * weights, weights], [weights.T, 0 * weights]])
    respond = {
        "sigmoid": lambda y, units: np.tanh(gain * (y @ rows[units].T)),
        "box": lambda y, units: np.clip(y[:, units] + 0.2 * (y @ rows[units].T), -1, 1),
        "willshaw": lambda y, units: (np.maximum(1, y.sum(axis=1)) <= (y @ rows[units].T).T).T * 1.0,
    }.get(net.key, plain.by_rows(rows))

    def recall(cues):
        starts = np.hstack([cues, np.sign(cues @ weights)]) if net.key == "bam" else cues
        return plain.settle(respond, starts, schedule, tolerance=1e-9, sweeps=sweeps)[:, :size]

    return recall


def hidden_peer(net, schedule):
    """The same for a net with hidden layers, once it is trained."""
    size = net.layers[0].size
    stacks = (path.stack for path in net.dynamics.paths)
    forth, *back = (partial(plain.through_hidden, (*first, last[0].T.copy(), last[1])) for first, last in stacks)

    def respond(states, units):
        xs, ys = states[:, :size], states[:, size:]
        if units == slice(None):
            return np.hstack([back[0](ys, units), forth(xs, units)])
        return back[0](ys, units) if units < size else forth(xs, units - size)

    if back:
        return lambda cues: plain.settle(respond, np.hstack([cues, forth(cues, slice(None))]), schedule)[:, :size]
    return lambda cues: plain.settle(forth, cues, schedule)


def recall_peer(net, patterns, schedule):
    if net.key in ("dense", "softmax"):
        return (
            partial(plain.dense, patterns, schedule=schedule)
            if net.key == "dense"
            else partial(plain.softmax, patterns)
        )
    return (hidden_peer if net.dynamics.paths else weighted_peer)(net, schedule)


def memories_and_cues(key, size):
    """The patterns, the one that each cue should give, and the cues."""
    patterns = plain.signs(size if key in ("dense", "softmax", "willshaw") else size // 25, size)
    if key == "willshaw":
        patterns = (plain.flipped(np.ones((size // 4, size)), np.log2(size) / size) < 0) * 1.0
    wanted = patterns[np.arange(CUES) % len(patterns)]
    return patterns, wanted, (plain.flipped(wanted, 0.3) > 0) * 1.0 if key == "willshaw" else plain.flipped(wanted, 0.1)


def memory_cases(model, size):
    patterns, wanted, cues = memories_and_cues(model.key, size)
    net = model(*[patterns] * len(model.layer_names))

    def score(ends):
        """A sequence moves on, so there it is the overlap with the nearest memory."""
        return np.abs(ends @ patterns.T).max(axis=1).mean() / size if net.key == "sequence" else share_of(ends, wanted)

    for schedule in (name for name in model.schedules if name != "manual"):
        wanders = net.key == "sequence" and schedule != "sync"
        ours = partial(
            net.recall_many, cues, schedule=schedule, max_steps=_WANDERING_SWEEPS * size if wanders else None
        )
        peer = recall_peer(net, patterns, schedule)
        yield schedule, lambda ours=ours: score(ours().x), lambda peer=peer: score(peer(cues))


def queens_cases(model, size):
    """The number of queens that a short anneal places."""
    net, temperatures = model(int(size**0.5)), np.linspace(0.2, 0.05, _COOLING_SWEEPS)
    for schedule in (name for name in model.schedules if name != "manual"):
        ours = partial(net.solve_many, CUES, schedule=schedule, temperature=temperatures)
        peer = partial(plain.anneal, np.array(net.weights), net.thresholds[0], CUES, temperatures, schedule)
        yield schedule, lambda ours=ours: ours().final.mean(), lambda peer=peer: peer().mean()


def salesman_cases(model, size):
    """The number of units that end up on."""
    net = model(plain.RANDOM.random((int(size**0.5), 2)))
    peer = partial(plain.tours, net.dynamics.weights.costs, _TOURS)
    yield "sync", lambda: (net.solve_many(_TOURS).final > 0.5).sum(), lambda: (peer() > 0.5).sum()


def recall_cases(size):
    for key, model in MODELS.items():
        cases = {"queens": queens_cases, "salesman": salesman_cases}.get(key, memory_cases)
        yield from ((f"recall {key} {schedule}", ours, peer) for schedule, ours, peer in cases(model, size))


def learning_cases(size):
    patterns = plain.signs(size // 20, size)

    def held(weights):
        return (np.sign(patterns @ weights) == patterns).mean()

    for key in RULES:
        ours, peer = (
            partial(Hopfield, patterns, rule=key),
            partial(ONE_SHOT[key], patterns) if key in ONE_SHOT else None,
        )
        if key in ONLINE:
            epochs = -(-ours().training.presented // len(patterns))
            peer = partial(plain.online, patterns, epochs, ONLINE[key], 0.1 * (key == "oja"))
        yield f"learn {key}", lambda ours=ours: held(ours().weights), peer and (lambda peer=peer: held(peer()))


def analysis_cases(size):
    small, net = Hopfield(plain.signs(3, 12 if size == SIZES[0] else 18)), Hopfield(plain.signs(3, size))
    tiny, respond = Hopfield(plain.signs(3, 10 if size == SIZES[0] else 15)), plain.by_rows(np.array(net.weights))
    cue = plain.signs(tiny.size)

    def sampled():
        ends = plain.settle(respond, plain.signs(1000, size), "sequential")
        return np.unique(ends > 0, axis=0, return_counts=True)[1].max() / 1000

    yield "census", lambda: len(census(small, "sequential")), lambda: plain.census(small.weights)
    yield "sample", lambda: sample_attractors(net, 1000, schedule="sequential")[0].share, sampled
    yield "outcome_odds", lambda: outcome_odds(tiny, cue)[0][1], lambda: plain.likeliest_end(tiny.weights, cue)


def large_dense_cases():
    """The sizes of digits."""
    for name, count, settings, function in (
        ("cubic", 1000, {"interaction": "polynomial"}, {"function": lambda m: m * m * m}),
        ("exponential", 1000, {}, {}),
        ("exponential", 60_000, {}, {}),
    ):
        patterns = plain.signs(count, 784)
        net, cues = DenseMemory(patterns, **settings), plain.flipped(patterns[: 20 if count == 1000 else 2], 0.2)
        wanted = patterns[: len(cues)]
        yield (
            f"dense {name} of {count:,}",
            lambda net=net, cues=cues, wanted=wanted: share_of(net.recall_many(cues).final, wanted),
            lambda p=patterns, cues=cues, f=function, wanted=wanted: share_of(
                plain.dense(p, cues, "sequential", **f), wanted
            ),
        )
