"""Work that is spread over the cores."""

import threading

import pytest

from attractorlab.core import progress
from attractorlab.core.progress import Cancelled, Task, on_all_cores, shares_of


@pytest.fixture(autouse=True)
def three_cores(monkeypatch):
    monkeypatch.setattr(progress, "CORES", 3)


def test_results_keep_their_order_when_three_threads_work_at_once():
    together = threading.Barrier(3, timeout=30)

    def square(number):
        together.wait()
        return number**2

    assert on_all_cores(square, range(12), 3) == [number**2 for number in range(12)]


@pytest.mark.parametrize("in_the_caller", [True, False])
def test_a_failure_in_any_thread_reaches_the_caller(in_the_caller):
    caller, together = threading.current_thread(), threading.Barrier(2, timeout=30)

    def work(_):
        together.wait()
        if (threading.current_thread() is caller) == in_the_caller:
            raise ValueError("no good")

    with pytest.raises(ValueError, match="no good"):
        on_all_cores(work, range(2), 2)


def test_no_item_is_begun_after_a_cancel():
    task, begun = Task(), []
    with task.active(), pytest.raises(Cancelled):
        on_all_cores(lambda item: (begun.append(item), task.cancel()), range(100), 3)
    assert 1 <= len(begun) <= 3


@pytest.mark.parametrize(
    ("count", "least", "sizes"),
    [(0, 5, []), (9, 5, [9]), (10, 5, [5, 5]), (40, 5, [7] * 5 + [5]), (1200, 0, [100] * 12)],
)
def test_shares_cover_the_work_evenly(count, least, sizes):
    parts = [range(count)[part] for part in shares_of(count, least)]
    assert [len(part) for part in parts] == sizes
    assert [place for part in parts for place in part] == list(range(count))
