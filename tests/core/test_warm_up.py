"""A kernel that is not in the cache is compiled by another process, while this one stays free."""

import subprocess
import sys

KERNEL = """
from attractorlab.core.compiled import kernel

@kernel
def doubled(x):
    return 2 * x
"""

PROGRAM = """
from concurrent.futures import ThreadPoolExecutor
from attractorlab.core import warm_up
from toy import doubled

def work():
    waits = 0
    while True:
        try:
            return doubled(21), waits, sum(doubled.compiled.stats.cache_hits.values())
        except warm_up.NotCompiled as missing:
            waits += 1
            missing.wait()

warm_up.compile_elsewhere()
print(*ThreadPoolExecutor().submit(work).result())
"""


def test_a_worker_waits_once_for_the_compiler_and_then_loads_from_the_cache(tmp_path, monkeypatch):
    (tmp_path / "toy.py").write_text(KERNEL)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    launches = [subprocess.check_output([sys.executable, "-c", PROGRAM], text=True).split() for _ in range(2)]
    assert launches == [["42", "1", "1"], ["42", "0", "1"]]


WATCHING = """
from numba.core import event
from attractorlab.core.progress import Task, report
from toy import doubled

class Onlooker(event.Listener):
    def on_start(self, _):
        print(task.doing)

    def on_end(self, _):
        pass

doubled.compiled
task = Task()
with task.active(), event.install_listener("numba:compile", Onlooker()):
    report("Doubling")
    doubled(21)
print(task.doing)
"""


def test_work_that_compiles_for_itself_says_so_meanwhile(tmp_path, monkeypatch):
    (tmp_path / "toy.py").write_text(KERNEL)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    said = subprocess.check_output([sys.executable, "-c", WATCHING], text=True).splitlines()
    assert said == ["Compiling, on first use only", "Doubling"]
