"""Learning, and batch recall of pairs, against their peers."""

import warnings

import hopfieldkit
import numpy as np
from benchmarks._timing import best_times, compare
from hopfieldnetwork import construct_hebb_matrix
from sklearn.neural_network import MLPClassifier

from attractorlab.core import BAM, Heteroassociator, HiddenLayerMemory, Hopfield

random = np.random.default_rng(1)


def race(work, ours, peer_name, peer, target, rounds=3):
    times = best_times({"ours": ours, peer_name: peer}, rounds)
    compare(work, times.pop("ours"), times, target)


def hebb():
    patterns = random.choice([-1, 1], (400, 4096))
    columns = np.ascontiguousarray(patterns.T)
    race(
        "Hebb weights, 4,096 × 400",
        lambda: Hopfield(patterns).weights,
        "hopfieldnetwork",
        lambda: construct_hebb_matrix(columns),
        40,
        2,
    )


def perceptron(margin):
    patterns = random.choice([-1, 1], (200, 256))

    def ours():
        assert Hopfield(patterns, rule="perceptron", margin=margin).stability.stable.all()

    def theirs():
        assert hopfieldkit.PerceptronHopfieldNetwork(256, kappa=margin).fit(patterns, seed=0).converged

    race(f"Perceptron, 256 × 200, both with margin {margin}", ours, "hopfieldkit", theirs, 30)


def hidden(size, width, count, epochs):
    patterns = random.choice([0, 1], (count, size))
    peer = MLPClassifier((width,), "tanh", max_iter=epochs, tol=0, n_iter_no_change=epochs, random_state=0)

    def ours():
        # A margin out of reach makes it run every epoch.
        assert HiddenLayerMemory(patterns, hidden=width, epochs=epochs, margin=1000).training.epochs == epochs

    race(
        f"Hidden layer, {size}-{width}-{size} on {count}, {epochs} epochs",
        ours,
        "scikit-learn",
        lambda: peer.fit(patterns, patterns),
        4,
    )


def pairs(size, outputs, count):
    xs, ys = random.choice([-1, 1], (count, size)), random.choice([-1, 1], (count, outputs))
    cues = xs[random.integers(count, size=5000)] * np.where(random.random((5000, size)) < 0.15, -1, 1)
    bam, hetero = BAM(xs, ys), Heteroassociator(xs, ys)
    weights = np.array(bam.weights)

    def bam_loop():
        for x in cues:
            y = np.zeros(outputs)
            while True:
                net = x @ weights
                y = np.where(net == 0, y, np.sign(net))
                net = weights @ y
                x, before = np.where(net == 0, x, np.sign(net)), x
                if np.array_equal(x, before):
                    break

    name = f"{size} × {outputs}, {count} pairs, 5,000 cues"
    race(f"BAM, {name}", lambda: bam.recall_many(cues), "a NumPy loop", bam_loop, 5, 7)
    race(
        f"Heteroassociator, {name}",
        lambda: hetero.recall_many(cues),
        "a NumPy loop",
        lambda: [np.sign(x @ weights) for x in cues],
        5,
        7,
    )


if __name__ == "__main__":
    warnings.filterwarnings("ignore", module="sklearn")
    hebb()
    perceptron(0)
    perceptron(1)
    hidden(35, 16, 26, 1000)
    hidden(256, 64, 100, 300)
    pairs(35, 26, 4)
    pairs(256, 128, 12)
    pairs(1024, 512, 40)
