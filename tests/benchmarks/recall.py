"""Asynchronous recall to a fixed point against three peers: P = n/10, 20% of bits flipped, shuffled sweeps."""

import subprocess
import sys

import dimod
import hopfieldkit
import numpy as np
from benchmarks._timing import best_times, compare
from dwave.samplers import SteepestDescentSolver
from hopfieldnetwork import HopfieldNetwork

from attractorlab.core import Hopfield

PICTURE = """
import resource, time, numpy as np
from attractorlab.core import Hopfield
random = np.random.default_rng(0)
patterns = random.choice([-1, 1], (20, 512 * 512))
cue = patterns[0] * np.where(random.random(512 * 512) < 0.3, -1, 1)
net = Hopfield(patterns)
net.recall(patterns[0])
start = time.perf_counter()
run = net.recall(cue, schedule="shuffled")
seconds = time.perf_counter() - start
assert run.verdict.pattern == 0 and run.energies[-1] < run.energies[0]
megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
print(f"512×512, 20 patterns, 30% noise, with its log: {seconds * 1000:.0f} ms, {megabytes:.0f} MB (target 500 MB)")
"""


def measure(size, cue_count, peer_count, target, logged_target=None):
    """Every net is built beforehand, and times are for one cue."""
    random = np.random.default_rng(size)
    patterns = random.choice([-1, 1], (size // 10, size))
    flips = random.permuted(np.tile(np.where(np.arange(size) < size // 5, -1, 1), (cue_count, 1)), axis=1)
    cues = patterns[random.integers(len(patterns), size=cue_count)] * flips
    net, kit, other = Hopfield(patterns, tie="on"), hopfieldkit.HopfieldNetwork(size), HopfieldNetwork(size)
    kit.weights = other.w = net.weights / size
    model = dimod.BQM(np.zeros(size), -np.triu(net.weights), 0, "SPIN")

    def with_hopfieldnetwork():
        for cue in cues[:peer_count]:
            other.set_initial_neurons_state(cue.astype(float))
            other.update_neurons(0, "async", run_max=True)

    works = {
        "batch": lambda: net.recall_many(cues, schedule="shuffled"),
        "logged": lambda: [net.recall(cue, schedule="shuffled", trial=k).final for k, cue in enumerate(cues[:200])],
        "hopfieldkit": lambda: [kit.recall(cue, seed=0) for cue in cues[:peer_count]],
        "hopfieldnetwork": with_hopfieldnetwork,
        # It gets all the cues at once, over which it spreads its set-up.
        "dwave-samplers": lambda: SteepestDescentSolver().sample(
            model, initial_states=(cues.astype(np.int8), range(size))
        ),
    }
    counts = {"batch": cue_count, "logged": min(200, cue_count), "dwave-samplers": cue_count}
    times = {
        name: seconds / counts.get(name, peer_count)
        for name, seconds in best_times(works, 5 if size < 2000 else 1).items()
    }
    batch, logged = times.pop("batch"), times.pop("logged")
    compare(f"recall_many, {size:,} units", batch, times, target)
    if logged_target:
        compare(f"recall with its log, {size:,} units", logged, times, logged_target)


if __name__ == "__main__":
    subprocess.run([sys.executable, "-c", PICTURE], check=True)
    measure(100, 5000, 200, 3)
    measure(1024, 500, 40, 100, 40)
    measure(4096, 100, 10, 50)
