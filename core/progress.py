"""Progress and cancelling for long work, and its spread over the processor's cores."""

import contextvars
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from typing import Any, TypeVar

import numpy as np

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Cancelled(Exception):
    """Raised inside work whose task was cancelled."""


class Task:
    """A handle on work that runs under ``with task.active()``. Any thread may read it or cancel it."""

    def __init__(self) -> None:
        self.halt = np.zeros(1, np.bool_)  # an array, so that compiled kernels can watch it
        self.share: float | None = None
        self.doing = ""
        self.partial: object = None

    def cancel(self) -> None:
        self.halt[0] = True

    @contextmanager
    def active(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


_UNWATCHED = Task()
_current: contextvars.ContextVar[Task] = contextvars.ContextVar("task")


def current_task() -> Task:
    return _current.get(_UNWATCHED)


def checkpoint() -> None:
    if current_task().halt[0]:
        raise Cancelled


def report(doing: str, share: float | None = None) -> None:
    """Say what is being done and how much of it, and stop here if the task was cancelled."""
    task = current_task()
    task.doing, task.share = doing, share
    checkpoint()


def publish(partial: object) -> None:
    """Offer a result so far to whoever watches the task."""
    if (task := current_task()) is not _UNWATCHED:
        task.partial = partial


def on_all_cores(work: Callable[[_Item], _Result], items: Sequence[_Item], most: int = CORES) -> list[_Result]:
    """``work`` for each item, in order, and for ``most`` at a time. It gains only where ``work`` releases the GIL."""
    if (threads := min(len(items), CORES, most)) < 2:
        return [work(item) for item in items]
    task, waiting, results = current_task(), iter(range(len(items))), dict[int, _Result]()

    def take_items() -> None:
        try:
            with task.active():
                for place in waiting:
                    checkpoint()
                    results[place] = work(items[place])
        finally:
            list(waiting)  # after a failure, leave the other threads nothing to begin

    # A pool for each call: a lasting one would hang in a forked child. This thread is awake, so it works too.
    with ThreadPoolExecutor(threads - 1) as pool:
        helpers = [pool.submit(take_items) for _ in range(threads - 1)]
        take_items()
    for helper in helpers:
        helper.result()
    return [results[place] for place in range(len(items))]


def abandonable(work: Callable[[], _Result]) -> _Result:
    """For one long library call, which cannot be stopped. A cancelled task stops waiting, and leaves it to run out."""
    if current_task() is _UNWATCHED:
        return work()
    answer: Future[_Result] = Future()

    def attempt() -> None:
        try:
            answer.set_result(work())
        except BaseException as error:
            answer.set_exception(error)

    threading.Thread(target=attempt, daemon=True).start()
    while not wait([answer], timeout=0.02).done:
        checkpoint()
    return answer.result()


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def one_blas_thread() -> AbstractContextManager[object]:
    """For loops of small matrix products: BLAS's threads wait for each other, up to 60× longer when a core is busy."""
    limit: AbstractContextManager[object] = _thread_pools().limit(limits=1, user_api="blas")
    return limit


def slices(count: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def shares_of(count: int, least: int) -> list[slice]:
    """Equal parts for ``on_all_cores``: a few for each core, unless they would then be shorter than ``least``."""
    parts = min(count // max(1, least), 4 * CORES)
    parts -= parts % CORES if parts > CORES else 0
    return slices(count, max(1, -(-count // max(1, parts))))
