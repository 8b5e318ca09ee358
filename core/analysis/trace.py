"""A run as a table, a few rows at a time."""

from typing import NamedTuple

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.engine.schedules import Order
from attractorlab.core.runs.run import Run

COLUMNS = ("step", "unit", "net", "old", "new", "ΔE", "E")


class TraceRow(NamedTuple):
    step: int
    unit: int | str
    """Numbered from 1, or in words where the step is not one unit's update."""
    net: float | None
    old: float | None
    new: float | None
    energy_change: float | None
    energy: float | None


def in_blocks(run: Run) -> bool:
    """Whether every step updates a whole layer."""
    return all(segment.schedule.pick is Order.BLOCKS and not segment.by_hand for segment in run.log.plan.segments)


def row_count(run: Run, only_flips: bool) -> int:
    """The cue has a row too."""
    return 1 + (len(run.log.changes) if only_flips else run.steps)


def steps_of_rows(run: Run, only_flips: bool, first: int, count: int) -> Array:
    """The step that each of these rows shows, as far as the table goes."""
    rows = np.arange(first, min(first + count, row_count(run, only_flips)))
    if only_flips:
        rows[rows > 0] = run.log.changes[rows[rows > 0] - 1]
    return rows


def row_of_step(run: Run, only_flips: bool, step: int) -> int:
    """Where only flips are listed, the last row that has this step's state."""
    return int(np.searchsorted(run.log.changes, step, side="right")) if only_flips else step


def trace_rows(run: Run, only_flips: bool, first: int, count: int) -> list[TraceRow]:
    """So many rows from the ``first``, as far as the table goes."""
    log, steps = run.log, steps_of_rows(run, only_flips, first, count)
    energies = changes = [None] * len(steps)
    if log.dynamics.has_energy and len(steps):
        after = log.energies(steps)
        energies, changes = after.tolist(), (after - log.energies(np.maximum(steps - 1, 0))).tolist()
    logged = log.known_updates(steps, only_flips) if len(steps) else {}
    rows = []
    for step, change, energy in zip(steps.tolist(), changes, energies, strict=True):
        if step == 0:
            rows.append(TraceRow(0, "cue", None, None, None, None, energy))
            continue
        segment = log.plan.segment_at(step - 1)
        if segment.schedule.pick is Order.BLOCKS or not len(segment.schedule.units):
            changed = np.count_nonzero(log.state(step) != log.state(step - 1))
            rows.append(
                TraceRow(step, f"{block_name(run, step)}: {changed:,} changed", None, None, None, change, energy)
            )
            continue
        if step in logged:
            unit, net, old, new = logged[step]
        else:
            unit, before = int(log.updated(step)[0]), log.state(step - 1)
            net, old, new = log.dynamics.net_input(before, log.held)[unit], before[unit], log.state(step)[unit]
        who, total = (f"{unit + 1}, by hand", None) if segment.forced else (unit + 1, float(net))
        rows.append(TraceRow(step, who, total, float(old), float(new), change, energy))
    return rows


def block_name(run: Run, step: int) -> str:
    """The layer that a step updates, or "all" in a net of one layer."""
    units = run.log.updated(step)
    return next(
        (layer.name or "all" for layer in run.memories.layers if len(units) and units[0] < layer.span.stop), "none"
    )
