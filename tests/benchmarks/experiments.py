"""The capacity scan against hopfieldkit's, and the one-step error against a NumPy loop. All simulate every trial."""

import numpy as np
from benchmarks._timing import best_times, compare, duration
from hopfieldkit.capacity import empirical_capacity_scan

from attractorlab.core.experiments import capacity, one_step_error

COUNTS = [20, 40, 60, 80, 100]


def against_hopfieldkit():
    """Both store fresh patterns for each trial, and recall one in shuffled sweeps with ties going on."""
    found = {}

    def ours():
        table = capacity(units=500, patterns=COUNTS, trials=30, noise=0.15, schedule="shuffled", tie="on")
        found["ours"] = table["recalled"]

    def theirs():
        found["hopfieldkit"] = empirical_capacity_scan(500, COUNTS, 30, 0.15, seed=1)["success_rates"]

    times = best_times({"ours": ours, "hopfieldkit": theirs})
    compare("capacity, 500 units, 150 trials", times.pop("ours"), times, 200)
    for name, shares in found.items():
        print(f"  exact recall, {name}: {np.round(shares, 2).tolist()}")


def numpy_loop(trials, size=120, count=70):
    random, errors = np.random.default_rng(1), 0
    for _ in range(trials):
        patterns = 2.0 * random.integers(0, 2, (count, size), np.int8) - 1
        weights = patterns[:, 0] @ patterns
        weights[0] = 0
        errors += (weights @ patterns[0] >= 0) != (patterns[0, 0] > 0)
    return errors / trials


def against_numpy(trials=100_000):
    works = {"ours": lambda: one_step_error(units=120, patterns=70, trials=trials), "NumPy": lambda: numpy_loop(trials)}
    times = best_times(works, 3)
    compare(f"one-step-error, 120 units, P = 70, {trials:,} trials", times.pop("ours"), times, 20)


if __name__ == "__main__":
    against_hopfieldkit()
    against_numpy()
    seconds = best_times({"ours": lambda: one_step_error(diagonal="each")})["ours"]
    print(f"one-step-error, six loads and both diagonals, 1.2 million trials: {duration(seconds)}")
