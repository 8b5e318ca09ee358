"""The census against BoolNet's exhaustive search (Debian's r-cran-boolnet), and its growth up to the limit."""

import resource
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from benchmarks._timing import best_times, compare, duration

from attractorlab.core import Hopfield, census

SEARCH = """
suppressMessages(library(BoolNet))
weights <- as.matrix(read.table(commandArgs(TRUE)[1]))
n <- nrow(weights)
states <- 2 * sapply(n:1, function(bit) (0:(2^n - 1) %/% 2^(bit - 1)) %% 2) - 1
rule <- function(i) list(input = 1:n, func = as.integer(states %*% weights[, i] >= 0), expression = "")
net <- list(interactions = lapply(1:n, rule), genes = paste0("u", 1:n), fixed = rep(-1, n))
class(net) <- "BooleanNetwork"
seconds <- min(replicate(3, system.time(found <<- getAttractors(net, returnTable = FALSE))[["elapsed"]]))
found <- getAttractors(net)
cat(seconds, sapply(found$attractors, function(attractor) attractor$basinSize))
"""


def net_of(size):
    return Hopfield(np.random.default_rng(size).choice([-1, 1], (3, size)), tie="on")


def against_boolnet():
    """Only the search is timed for BoolNet, not its truth tables. Both must find the same basins."""
    if not shutil.which("Rscript"):
        print("BoolNet is not installed, so there is no ratio.")
        return
    net = net_of(16)
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(Path(folder) / "weights", net.weights)
        (Path(folder) / "search.R").write_text(SEARCH)
        seconds, *basins = subprocess.check_output(["Rscript", "search.R", "weights"], cwd=folder).split()
    assert sorted(map(int, basins)) == sorted(attractor.basin_size for attractor in census(net))
    compare("Census, 16 units", best_times({"ours": lambda: census(net)}, 9)["ours"], {"BoolNet": float(seconds)}, 200)


if __name__ == "__main__":
    against_boolnet()
    for name, net in [(f"{size} units", net_of(size)) for size in (20, 24, 26)] + [
        ("26 units, W = 0", Hopfield.from_weights(np.zeros((26, 26))))
    ]:
        seconds = best_times({"ours": lambda net=net: len(census(net))}, 1)["ours"]
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(
            f"Census, {name}: {duration(seconds)}, {seconds / net.size / 2**net.size * 1e9:.2f} ns "
            "for each unit and state, "
            f"peak {peak:,.0f} MB"
        )
