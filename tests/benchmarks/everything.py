"""Each model, schedule, rule, analysis, experiment and command of the registries, small and large, against plain NumPy.

A case is a name and two functions, ours and NumPy's, which give a number that must agree. An entry of a registry that
has no peer is listed as such. Words on the command line choose the cases that have them in their names.
"""

import sys
from statistics import geometric_mean

import numpy as np
from benchmarks._command_cases import command_cases
from benchmarks._experiment_cases import experiment_cases
from benchmarks._net_cases import SIZES, analysis_cases, large_dense_cases, learning_cases, recall_cases
from benchmarks._timing import best_times, duration


def main(words):
    ratios, without_peer = {}, set()
    kinds = (recall_cases, learning_cases, analysis_cases, experiment_cases, command_cases)
    for size, cases in [*((size, kind(size)) for kind in kinds for size in SIZES), (784, large_dense_cases())]:
        for name, ours, peer in (case for case in cases if all(word in case[0] for word in words)):
            if peer is None:
                without_peer.add(name)
                continue
            answers = float(ours()), float(peer())
            assert np.isclose(*answers, rtol=0.3, atol=0.05), f"{name} at {size} units gives {answers}"
            times = best_times({"ours": ours, "NumPy": peer}, 3, patience=1.0)
            ratio = times["NumPy"] / times["ours"]
            print(
                f"{name}, {size} units: {duration(times['ours'])} against {duration(times['NumPy'])}, {ratio:.2f}×",
                flush=True,
            )
            if max(times.values()) >= 2e-3:
                ratios[name, size] = ratio
    slower = [f"{name} ({size})" for (name, size), ratio in ratios.items() if ratio < 1]
    print(f"{len(ratios)} cases from 2 ms: geometric mean {geometric_mean(ratios.values()):.1f}×")
    print(f"Slower in {len(slower)}:", ", ".join(slower))
    print("No peer:", ", ".join(sorted(without_peer)) or "none")


if __name__ == "__main__":
    main(sys.argv[1:])
