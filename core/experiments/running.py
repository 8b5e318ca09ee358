"""Runs an experiment's trials on all cores, and finds a failed one again."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, zip_longest
from time import monotonic, process_time
from typing import Any

import numpy as np

from attractorlab.core import limits
from attractorlab.core.arrays import Floats
from attractorlab.core.experiments.experiment import Experiment
from attractorlab.core.experiments.sweeps import require_few_points
from attractorlab.core.experiments.table import Table, header_of
from attractorlab.core.experiments.tally import Tally
from attractorlab.core.experiments.trials import MOST_MODELS_A_BATCH
from attractorlab.core.progress import (
    CORES,
    Task,
    checkpoint,
    current_task,
    on_all_cores,
    one_blas_thread,
    publish,
    report,
)
from attractorlab.core.public import exported
from attractorlab.core.scene.scene import Scene
from attractorlab.core.wording import counted, number

_SECONDS_A_WAVE = 0.1
_SECONDS_WORTH_A_THREAD = 0.002
"""A shorter trial is mostly Python, and threads would only fight over its lock."""
_ROWS_A_WAVE = 100
"""A longer table takes longer to draw, so it is shown less often."""
_MOST_BATCHES_A_WAVE = 128 * CORES
_LARGEST_KEPT_BLOCK = 30 * 2**20

_Batch = tuple[Tally, range]


def _batches(tally: Tally, trials: int) -> Iterator[_Batch]:
    size = tally.setup.batch_size(tally.x)
    return ((tally, range(first, min(first + size, trials))) for first in range(0, trials, size))


def _measured(batch: _Batch) -> Floats:
    tally, trials = batch
    values, width = tally.setup.measure_many(tally.x, trials), len(tally.setup.measures) + 1
    if values.shape != (len(trials), width):
        raise ValueError(f"Each trial must give {width} numbers: one for each measure, and last whether it failed.")
    return values


def _room_for(wave: list[_Batch]) -> int:
    """How many of its trials fit in memory at once."""
    return limits.EXPERIMENT_BYTES // max(1, *(tally.setup.trial_bytes(tally.x) for tally, _ in wave))


def _keep_freed_memory() -> None:
    """Once it has freed one large block, glibc keeps such memory. Fresh pages for each batch would double the time."""
    np.empty(_LARGEST_KEPT_BLOCK, np.uint8)


def _waves(batches: Iterator[_Batch]) -> Iterator[list[tuple[Tally, range, Floats]]]:
    """The batches' results in order, as many at a time as take a moment."""
    _keep_freed_memory()
    # A trial's own reports, such as a training's epochs, would make the progress bar jump about.
    quiet, first = Task(), next(batches)
    quiet.halt = current_task().halt
    short = len(first[1]) > 1  # whereas one trial may take any time
    batches, size = chain([first], batches), CORES * (4 if short else 1)
    threaded = not short or len(first[1]) > MOST_MODELS_A_BATCH
    while wave := list(islice(batches, size)):
        started, worked = monotonic(), process_time()
        with quiet.active(), one_blas_thread():
            # Later points usually cost more, and begun last they would keep the other cores waiting.
            results = on_all_cores(_measured, wave[::-1], _room_for(wave) if threaded else 1)[::-1]
        counts = [len(trials) for _, trials in wave]
        threaded = max(counts) > MOST_MODELS_A_BATCH or process_time() - worked > sum(counts) * _SECONDS_WORTH_A_THREAD
        growth = min(_SECONDS_A_WAVE / (monotonic() - started + 1e-6), 2)  # slowly, for later points may cost far more
        size = min(max(round(size * growth), CORES), _MOST_BATCHES_A_WAVE)
        yield [(*batch, values) for batch, values in zip(wave, results, strict=True)]


def run(experiment: Experiment) -> Table:
    """The points take turns, so that the partial tables show whole curves whose error bars shrink."""
    keys, tallies = experiment.key_columns, list[Tally]()
    for setup in experiment.setups():
        checkpoint()
        tallies += [Tally(setup, x) for x in setup.points()]
        require_few_points(len(tallies))
    if not tallies:
        raise ValueError("No point of these settings stores that memory. Give more patterns.")
    wanted = [tally.setup.trials_at(tally.x) for tally in tallies]
    total, fingerprint, shown = sum(wanted), experiment.fingerprint(), monotonic()

    def table() -> Table:
        rows = [tally.row(keys) for tally in tallies if tally.trials]
        return Table(experiment, {name: [row[name] for row in rows] for name in header_of(experiment)}, fingerprint)

    turns = zip_longest(*map(_batches, tallies, wanted))
    report(f"Running {counted(total, 'trial')}", 0.0)
    for wave in _waves(batch for turn in turns for batch in turn if batch):
        for tally, trials, values in wave:
            tally.add(len(trials), Tally.moments(values))
        done = sum(tally.trials for tally in tallies)
        report(f"Trial {done:,} of {total:,}", done / total)
        if monotonic() - shown >= _SECONDS_A_WAVE * max(1, len(tallies) / _ROWS_A_WAVE):
            publish(table())
            shown = monotonic()
    return table()


@exported
def failed_trial(table: Table, row: int, index: int = 0) -> Scene:
    """Find one of the trials that an experiment counted as failed. Tables keep no trials, so they are run again.

    Parameters
    ----------
    table : Table
    row : int
        The point, from 0.
    index : int
        Which of its failures, from 0.

    Returns
    -------
    Scene
        The trial's patterns, cue and settings.

    Examples
    --------
    >>> failed_trial(capacity(units=20, patterns=20, trials=3), 0).title
    'Capacity: trial 1 at patterns = 20'
    """
    setup, x = _point(table, row)
    failed, trials = int(table["failed"][row]), int(table["trials"][row])
    if not 0 <= index < min(failed, trials):
        raise ValueError(f"This point has {counted(failed, 'failed trial')}, so there is no failure {index + 1:,}.")
    left = index
    for wave in _waves(_batches(Tally(setup, x), trials)):
        for _, batch, values in wave:
            report("Finding the failed trial", batch.start / trials)
            failures = np.flatnonzero(values[:, -1])
            if left < len(failures):
                scene = any_trial(table, row, batch[failures[left]])
                return replace(scene, note=f"{scene.title} failed, for {setup.failure}.")
            left -= len(failures)
    raise ValueError("The trials no longer fail as they did when these results were saved. Run the experiment again.")


def any_trial(table: Table, row: int, trial: int) -> Scene:
    """One of the trials at a point, whether or not it failed. Rows and trials count from 0."""
    setup, x = _point(table, row)
    cells = {name: table.columns[name][row] for name in (*table.experiment.dimensions, setup.across)}
    place = ", ".join(
        f"{name} = {cell if isinstance(cell, str) else number(cell or 0)}" for name, cell in cells.items()
    )
    title = f"{setup.label}: trial {trial + 1:,} at {place}"
    return replace(setup.scene(x, trial), title=title, note=f"{title}.")


def _point(table: Table, row: int) -> tuple[Experiment, Any]:
    if not 0 <= row < len(table):
        raise ValueError(f"There is no row {row}: in Python this table's rows are 0 to {len(table) - 1}.")
    if table.experiment.fingerprint() != table.fingerprint:
        raise ValueError("These results are for other patterns than the present ones. Run the experiment again.")
    return table.setup_of(row), table.columns[table.experiment.across][row]
