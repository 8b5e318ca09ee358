"""The cases of ``everything`` that are experiments. NumPy stacks all the trials of a point wherever it can."""

from functools import partial

import numpy as np
from benchmarks import _plain_numpy as plain
from benchmarks._net_cases import ONE_SHOT, SIZES
from benchmarks._plain_numpy import share_of

from attractorlab.core.experiments import EXPERIMENTS
from attractorlab.core.experiments.running import run

TRIALS, NOISE, HARM = 20, 0.1, 0.2


def fresh_trials(size, recall):
    """``recall(patterns, cues)`` takes a set of patterns and a cue for each trial."""
    patterns = plain.signs(TRIALS, size // 20, size)
    return share_of(recall(patterns, plain.flipped(patterns[:, 0], NOISE)), patterns[:, 0])


def on_matrices(learn, alter=lambda weights: weights):
    return lambda patterns, cues: plain.settle_each(alter(learn(patterns)), cues, "random", sweeps=200)


def cut(weights):
    kept = np.triu(plain.RANDOM.random(weights.shape) > HARM)
    return weights * (kept | kept.mT)


def skewed(weights):
    upper = np.triu(plain.RANDOM.normal(size=weights.shape), 1)
    return (1 - HARM) * weights + HARM * weights.std() * (upper - upper.mT)


def grey_trials(respond):
    def recall(patterns, cues):
        weights = plain.hebb(patterns) / cues.shape[1]
        return plain.settle(lambda y, units: respond(y, plain.sums_of_each(weights, y, units)), cues, "sync", 1e-9)

    return recall


def pair_trials(patterns, cues, *, feeds_back):
    """Returns the first layer of a BAM, or the signs that a heteroassociator's output would need to be right."""
    partners = plain.signs(*patterns.shape)
    weights, xs, before = patterns.mT @ partners, cues[:, None], None
    if not feeds_back:
        return np.sign(xs @ weights)[:, 0] * partners[:, 0] * patterns[:, 0]
    while not np.array_equal(xs, before):
        xs, before = plain.step(np.sign(xs @ weights) @ weights.mT, xs), xs
    return xs[:, 0]


def one_by_one(recall):
    return lambda patterns, cues: np.vstack([recall(own, cue[None]) for own, cue in zip(patterns, cues, strict=True)])


OTHER_MODELS = {
    "bam": partial(pair_trials, feeds_back=True),
    "heteroassociator": partial(pair_trials, feeds_back=False),
    "sigmoid": grey_trials(lambda _, sums: np.tanh(4 * sums)),
    "box": grey_trials(lambda states, sums: np.clip(states + 0.2 * sums, -1, 1)),
    "dense": one_by_one(partial(plain.dense, schedule="sequential")),
    "softmax": one_by_one(plain.softmax),
}


def recall_peers(size):
    """For each case: the experiment's key, its settings, the column that must agree, and the peer."""
    own, fresh = plain.signs(size // 20, size), partial(partial, fresh_trials, size)
    usual = {"units": size, "patterns": len(own), "noise": NOISE, "trials": TRIALS}
    on_own = {"memories": own, "noise": NOISE, "trials": 100}

    def from_own(recall):
        wanted = own[np.arange(100) % len(own)]
        return share_of(recall(plain.flipped(wanted, NOISE)), wanted)

    def by_matrix(learn, cues):
        return plain.settle(plain.by_rows(learn(own)), cues, "random")

    for rule, learn in ONE_SHOT.items():
        yield "capacity", usual | {"rule": rule}, "recalled", fresh(on_matrices(learn))
        yield "noise", on_own | {"rule": rule}, "recalled", partial(from_own, partial(by_matrix, learn))
    for model, recall in OTHER_MODELS.items():
        yield "capacity", usual | {"model": model}, "recalled", fresh(recall)
    yield "noise", usual, "recalled", fresh(on_matrices(plain.hebb))
    for model, recall in ("dense", partial(plain.dense, schedule="sequential")), ("softmax", plain.softmax):
        yield "noise", on_own | {"model": model}, "recalled", partial(from_own, partial(recall, own))
    yield "damage", usual | {"weights": "cut", "damage": HARM}, "recalled", fresh(on_matrices(plain.hebb, cut))
    skewing = usual | {"schedule": "random", "asymmetry": HARM}
    yield "convergence", skewing, "fixed_point", fresh(on_matrices(plain.hebb, skewed))


def warm_overlap(size):
    patterns = plain.signs(TRIALS, size // 20, size)
    return (plain.warm_means(plain.hebb(patterns) / size, patterns[:, 0], 0.3, 40) * patterns[:, 0]).mean()


def one_step_error(size):
    patterns = plain.RANDOM.integers(0, 2, (2000, size // 5, size), np.int8) * 2 - 1
    overlaps = np.einsum("tpn,tn->tp", patterns[..., 1:], patterns[:, 0, 1:], dtype=np.int32)
    return ((overlaps * patterns[..., 0]).sum(axis=1) * patterns[:, 0, 0] < 0).mean()


def sparse_capacity(size):
    patterns, held, upset = (plain.flipped(np.ones((size, size)), 0.1) < 0) * 1.0, 0, size
    while upset - held > 1:
        some = patterns[: (held + upset) // 2]
        stable = ((some @ plain.hebb(some - 0.1) > 0.5 * 0.09 * size) == some).all()
        held, upset = (len(some), upset) if stable else (held, len(some))
    return held


def hidden_layer_basins(size, count):
    """The share of the patterns that are stored, with a census of each trial's net."""
    patterns, states, stored = plain.signs(TRIALS, count, size), plain.all_states(size), []
    for own, into, hidden_biases, out, biases in zip(patterns, *plain.backpropagation(patterns), strict=True):
        ends = plain.ends_of(plain.through_hidden((into, hidden_biases, out.T, biases[0]), states, slice(None)))
        codes = (own > 0) @ (1 << np.arange(size))
        stored.append(ends[codes] == codes)
    return np.mean(stored)


def other_peers(size):
    warm = {"units": size, "patterns": size // 20, "temperature": 0.3, "trials": TRIALS}
    small = 10 if size == SIZES[0] else 14
    yield "phase-diagram", warm, "overlap", partial(warm_overlap, size)
    yield "temperature", warm, "overlap", lambda: (warm_overlap(size) + warm_overlap(size)) / 2  # a trial has two runs
    one_step = {"units": size, "patterns": size // 5, "trials": 2000}
    yield "one-step-error", one_step, "error_rate", partial(one_step_error, size)
    sparse = {"units": size, "activity": 0.1, "threshold": 0.5}
    yield "sparse", sparse, "capacity", lambda: np.mean([sparse_capacity(size) for _ in range(TRIALS)])
    yield (
        "spurious",
        {"units": small, "patterns": 2, "trials": TRIALS},
        "attractors",
        lambda: np.mean([plain.census(plain.hebb(each)) for each in plain.signs(TRIALS, 2, small)]),
    )
    hidden = {"units": small, "patterns": 8, "trials": TRIALS}
    yield "hidden-layer", hidden, "stored", partial(hidden_layer_basins, small, 8)


def experiment_cases(size):
    peers = [*recall_peers(size), *other_peers(size)]
    for key, values, column, peer in peers:
        words = "experiment", key, values.get("rule") or values.get("model"), "memories" in values and "own"
        yield " ".join(filter(None, words)), lambda k=key, v=values, c=column: run(EXPERIMENTS[k].of(v))[c][0], peer
    yield from ((key, None, None) for key in EXPERIMENTS.keys() - {peer[0] for peer in peers})
