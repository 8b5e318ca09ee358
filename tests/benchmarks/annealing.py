"""Annealing dense ±1 weights against dwave-samplers, with the same temperatures and sweeps."""

import dimod
import numpy as np
from benchmarks._timing import best_times, compare
from dwave.samplers import SimulatedAnnealingSampler

from attractorlab.core import Hopfield


def measure(size, runs, target, sweeps=1000):
    random = np.random.default_rng(size)
    upper = np.triu(random.choice([-1, 1], (size, size)), 1)
    net, model = Hopfield.from_weights(upper + upper.T), dimod.BQM(np.zeros(size), -upper, 0, "SPIN")
    temperatures, starts = np.geomspace(1.5, 0.05, sweeps) * np.sqrt(size), random.choice([-1, 1], (runs, size))
    energies = {}

    def ours():
        finals = net.recall_many(starts, schedule="sequential", temperature=temperatures).final
        energies["ours"] = -np.einsum("ri,ri->r", finals @ net.weights, finals) / 2

    def theirs(acceptance):
        schedule = {"beta_schedule_type": "custom", "beta_schedule": 1 / temperatures}
        found = SimulatedAnnealingSampler().sample(
            model, num_reads=runs, seed=1, proposal_acceptance_criteria=acceptance, **schedule
        )
        energies[f"dwave-samplers ({acceptance})"] = found.record.energy

    peers = {f"dwave-samplers ({name})": lambda name=name: theirs(name) for name in ("Metropolis", "Gibbs")}
    times = best_times({"ours": ours, **peers}, 3)
    compare(f"Annealing, {size} units, {runs} runs of {sweeps:,} sweeps", times.pop("ours"), times, target)
    print(
        "  mean energy: "
        + ", ".join(f"{name} {found.mean():.1f} ± {found.std() / runs**0.5:.1f}" for name, found in energies.items())
    )


if __name__ == "__main__":
    measure(100, 200, 4)
    measure(500, 40, 8)
