"""The runs of many cues, each with its verdict. Cues that simply lead to the same memory are judged only once."""

from collections.abc import Iterator, Sequence

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.dynamics.layers import coded_state
from attractorlab.core.edits import grid_edits
from attractorlab.core.edits.run_edits import with_options
from attractorlab.core.models.model import Model
from attractorlab.core.progress import report, slices
from attractorlab.core.runs.run import Run
from attractorlab.core.scene.building import build_run
from attractorlab.core.scene.scene import Scene

_VALUES_AT_ONCE = 2**22


def judged_runs(scene: Scene, net: Model, cues: Sequence[Array]) -> Iterator[tuple[Run, int]]:
    """For each bipolar cue of the first layer, as the next trial: a run with its ending and verdict, and its steps."""
    blank = np.zeros(len(scene.cues[1]), np.int8)
    scene = grid_edits.set_cues(scene, [cues[0], blank])
    judged: dict[int, Run] = {}
    for trial, (cue, (memory, steps)) in enumerate(zip(cues, _plain_recalls(scene, net, cues), strict=True)):
        report("Recalling", trial / len(cues))
        if memory in judged:
            yield judged[memory], steps
            continue
        run = build_run(with_options(grid_edits.set_cues(scene, [cue, blank]), trial=trial), net)
        if memory >= 0:
            judged[memory] = run
        yield run, run.steps


def _plain_recalls(scene: Scene, net: Model, cues: Sequence[Array]) -> Iterator[tuple[int, int]]:
    """For each cue, the memory that it moves to and the steps that this takes.

    The memory is −1 wherever the verdict may say more: the run ends elsewhere or at once, or another was nearer.
    """
    memories, first = net.memories, net.layers[0]
    plan = net.plan(with_options(scene, trial=0).options, net.layers[1] if net.layers[1:] else None)
    if not 0 < len(memories) < len(cues) or net.dynamics.units.grey or plan.warm or plan.hold_cue:
        yield from [(-1, 0)] * len(cues)
        return
    for rows in slices(len(cues), max(1, _VALUES_AT_ONCE // max(len(memories), net.size))):
        evidence, starts = np.zeros((2, rows.stop - rows.start, net.size), np.int8)
        evidence[:, first.span] = np.sign(cues[rows])
        starts[:, first.span] = coded_state(evidence, [first])
        ends = net.engine.settle_many(starts, plan.for_rows(rows))
        reached, distances = memories.matching(ends.final[:, memories.compared]), memories.disagreements(evidence)
        nearest = distances[np.arange(len(reached)), reached] == distances.min(axis=1)
        plain = nearest & (ends.period == 1) & (ends.final != starts).any(axis=1)
        yield from zip(np.where(plain, reached, -1).tolist(), ends.steps.tolist(), strict=True)
