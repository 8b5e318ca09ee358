"""Compiles kernels in another process, because numba's compiler would hold up every thread of this one.

Run as a program, it reads one kernel's name and argument types, and compiles that into the cache.
"""

import atexit
import pickle
import subprocess
import sys
import threading
from importlib import import_module
from typing import Any

from attractorlab.core.progress import current_task, report

_COMPILING = "Compiling, on first use only"
_wanted = False
_compilers: dict[bytes, subprocess.Popen[bytes]] = {}
_lock = threading.Lock()


class NotCompiled(Exception):
    """A kernel is being compiled elsewhere. Call ``wait``, then do the work again."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self._process = process

    def wait(self) -> None:
        while True:
            report(_COMPILING)
            try:
                self._process.wait(0.02)
                return
            except subprocess.TimeoutExpired:
                continue


def compile_elsewhere(wanted: bool = True) -> None:
    """From now on a kernel that is not in the cache raises NotCompiled, except on the main thread."""
    global _wanted
    _wanted = wanted


def _on_cache_miss(function: Any, arguments: Any) -> None:
    if not _wanted or threading.current_thread() is threading.main_thread() or not function.targetoptions.get("nogil"):
        return
    request = pickle.dumps((function.py_func.__module__, function.py_func.__name__, arguments))
    name = repr((function.py_func.__qualname__, arguments)).encode()
    with _lock:
        if name not in _compilers:
            process = _compilers[name] = subprocess.Popen([sys.executable, "-P", "-m", __name__], stdin=subprocess.PIPE)
            atexit.register(process.kill)
            assert process.stdin is not None
            with process.stdin:
                process.stdin.write(request)
        elif _compilers[name].poll() is not None:
            return  # it has had its turn, so the cache cannot be written: compile here after all
    raise NotCompiled(_compilers[name])


def watch_the_compiler() -> None:
    """From now on a task says when it is compiling, and work that should not wait for that is sent elsewhere."""
    from numba.core import event

    interrupted: list[tuple[str, float | None]] = []  # numba compiles for one thread at a time

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, happening: Any) -> None:
            task = current_task()
            interrupted.append((task.doing, task.share))
            task.doing, task.share = _COMPILING, None
            _on_cache_miss(happening.data["dispatcher"], happening.data["args"])

        def on_end(self, happening: Any) -> None:
            task = current_task()
            task.doing, task.share = interrupted.pop()

    event.register("numba:compile", Listener())


if __name__ == "__main__":
    module, kernel, types = pickle.load(sys.stdin.buffer)
    getattr(import_module(module), kernel).compiled.compile(tuple(types))
