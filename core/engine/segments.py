"""Runs one segment of a plan through the kernel. Until that has been loaded, a small run is quicker uncompiled."""

from collections.abc import Callable

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.engine import kernels
from attractorlab.core.engine.packing import VISIT, Packed, PackedNet
from attractorlab.core.engine.plan import Plan
from attractorlab.core.engine.schedules import Segment
from attractorlab.core.engine.stacks import PackedStack
from attractorlab.core.progress import checkpoint, current_task
from attractorlab.core.warm_up import NotCompiled

NO_LOG = np.empty(0, VISIT)
_NO_TABLE = np.empty((0, 2), np.int64)
_MOST_REMEMBERED_SWEEPS = 2**22
_MOST_UNITS_UNCOMPILED = 256
_VISITS_A_RUN, _VISITS_IN_ALL = 4000, 20_000
"""A visit to a unit takes about 20 µs uncompiled, and loading the kernel as long as 20,000 do."""
USUAL_SWEEPS = 4
_visits_made = 0


class _TooLong(Exception):
    pass


class _Allowance:
    """Stands in for the flag that the kernel reads once a sweep, and ends a run that has had its visits."""

    def __init__(self, size: int) -> None:
        self.size, self.used = size, 0

    def __getitem__(self, _: int) -> bool:
        self.used += self.size
        if self.used > _VISITS_A_RUN:
            raise _TooLong
        return False


def run_plan(net: Packed | PackedStack, states: Array, plan: Plan) -> Array:
    """Run the rows of ``states`` in place through every segment. Returns what the last ``run_segment`` does."""
    held, results = states.copy() if plan.hold_cue else None, np.zeros((1, 5), np.int64)
    for segment in plan.segments:
        results = run_segment(net, states, held, segment, plan, last_flips=results[:, 4])
    return results


def run_segment(
    net: Packed | PackedStack,
    states: Array,
    held: Array | None,
    segment: Segment,
    plan: Plan,
    *,
    last_flips: Array | int = 0,
    log: Array = NO_LOG,
    every_visit: bool = False,
) -> Array:
    """Advance the rows of ``states`` in place. Returns each one's ending, steps, period, log length and last flip."""
    schedule, size, may_end = segment.schedule, states.shape[1], segment is plan.segments[-1]
    slots = 0
    if may_end and schedule.deterministic and net.feeds_back and not plan.one_pass:
        sweeps = min((segment.stop - segment.start) // schedule.sweep, 3 ** min(size, 20), _MOST_REMEMBERED_SWEEPS) + 2
        slots = 2 << sweeps.bit_length()

    def run(kernel: Callable[..., None], rows: Array, halt: object) -> Array:
        results = np.empty((len(rows), 5), np.int64)
        results[:, 4] = plan.owed_steps(segment) or last_flips
        kernel(
            net, rows, np.zeros((1, size), np.int8) if held is None else held, int(schedule.pick), schedule.units,
            schedule.rising, schedule.block_ends, segment.origin, segment.start, segment.stop, segment.temperatures,
            plan.seeds, plan.trial, may_end, np.zeros((slots, 2), np.int64) if slots else _NO_TABLE, log,
            every_visit, halt, results,
        )  # fmt: skip
        checkpoint()
        return results

    small = not kernels.run_segment.ready and states.size <= _MOST_UNITS_UNCOMPILED and isinstance(net, PackedNet)
    if small and _visits_made < _VISITS_IN_ALL and (results := _uncompiled(run, states)) is not None:
        return results
    try:
        return run(
            kernels.run_stack if isinstance(net, PackedStack) else kernels.run_segment, states, current_task().halt
        )
    except NotCompiled:  # another process is at it
        if small and (results := _uncompiled(run, states)) is not None:
            return results
        raise


def _uncompiled(run: Callable[[Callable[..., None], Array, object], Array], states: Array) -> Array | None:
    """None if the run proves too long, and then the states are as they were."""
    global _visits_made
    allowance, rows = _Allowance(max(8, states.shape[1])), states.copy()
    try:
        with np.errstate(over="ignore"):  # the draws are meant to wrap round
            results = run(kernels.run_segment.source, rows, allowance)
    except _TooLong:
        return None
    finally:
        _visits_made += allowance.used
    states[:] = rows
    return results
