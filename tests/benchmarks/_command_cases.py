"""The cases of ``everything`` that are commands. Each side is a whole process, and they must print as many rows."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from benchmarks import _plain_numpy as plain
from benchmarks._net_cases import SIZES

_OURS = Path(sys.executable).with_name("attractor-lab-cli")
_START = """
import sys, numpy as np
from benchmarks import _plain_numpy as plain
files = [np.loadtxt(path, delimiter=",") for path in sys.argv[1:]]
"""
_RECALL = """
np.savetxt(sys.stdout, plain.settle(plain.by_rows(plain.hebb(files[0])), files[1], "random"), "%d")
"""
_STABILITY = """
np.savetxt(sys.stdout, (plain.step(files[0] @ plain.hebb(files[0]), files[0]) != files[0]).sum(axis=1), "%d")
"""
_CENSUS = """
print("attractor\\n" * plain.census(plain.hebb(files[0])), end="")
"""
_CAPACITY = """
for count in range(SIZE // 50, SIZE * 3 // 10 + 1, SIZE // 50):
    patterns = plain.signs(TRIALS, count, SIZE)
    print(plain.share_of(plain.settle_each(plain.hebb(patterns), patterns[:, 0], "random"), patterns[:, 0]))
"""


def printed_rows(*command, headed=False):
    """Both sides keep their bytecode, as installed programs do."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    return subprocess.run(command, check=True, capture_output=True, env=environment).stdout.count(b"\n") - headed


def command_cases(size):
    ours = partial(partial, printed_rows, _OURS, headed=True)

    def peer(script, *files):
        return partial(printed_rows, sys.executable, "-c", _START + script, *files)

    with tempfile.TemporaryDirectory() as folder:
        patterns, few = plain.signs(size // 20, size), 12 if size == SIZES[0] else 20
        memories, cues, small = (Path(folder, f"{name}.csv") for name in ("memories", "cues", "small"))
        np.savetxt(memories, patterns, "%d", ",")
        np.savetxt(cues, plain.flipped(patterns[np.arange(1000) % len(patterns)], 0.1), "%d", ",")
        np.savetxt(small, plain.signs(3, few), "%d", ",")
        shape, capacity = f"--shape=1x{size}", f"SIZE, TRIALS = {size}, 20{_CAPACITY}"
        yield "command recall", ours("recall", memories, "--cues", cues, shape), peer(_RECALL, memories, cues)
        yield "command stability", ours("stability", memories, shape), peer(_STABILITY, memories)
        yield "command census", ours("census", small, f"--shape=1x{few}", "--schedule=sequential"), peer(_CENSUS, small)
        yield "command experiment", ours("experiment", "capacity", f"--units={size}", "--trials=20"), peer(capacity)
