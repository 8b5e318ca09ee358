"""The figures of the net on show and of its run."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from attractorlab.core.arrays import Floats
from attractorlab.core.derivation.notation import exact
from attractorlab.core.dynamics.weights import Weights
from attractorlab.core.figures.figure import Chart, Histogram, Landmark, MatrixChart, PictureSheet
from attractorlab.core.models.model import Model
from attractorlab.core.patterns.draws import Draws
from attractorlab.core.patterns.edits import flipped
from attractorlab.core.progress import checkpoint, slices
from attractorlab.core.runs.identity import Kind
from attractorlab.core.runs.run import Run
from attractorlab.core.runs.run_figures import energy_chart, over_steps, overlap_chart, state_strip
from attractorlab.core.views.cue_table import all_cues, run_of
from attractorlab.core.views.learning_replay import WeightPicture
from attractorlab.core.views.references import Reference
from attractorlab.core.views.solution import Solution, Twin

MOST_CUES_DRAWN = 48
_MOST_BINS, _MOST_NAMED_BARS = 41, 11
_MOST_WEIGHTS_COUNTED = 2**24


def _with_parting(chart: Chart, solution: Solution) -> Chart:
    if solution.parting is None:
        return chart
    return replace(chart, layers=[*chart.layers, Landmark(solution.parting, f"they part at {solution.parting:,}")])


def energy_of(solution: Solution) -> Chart:
    return _with_parting(energy_chart(solution.series, solution.previous_branch), solution)


def overlaps_of(solution: Solution) -> Chart:
    names = [solution.net.memories.names[each] for each in solution.curves]
    return _with_parting(overlap_chart(solution.series, names, solution.previous_branch), solution)


def twin_charts(twin: Twin) -> tuple[Chart, Chart]:
    """One unit in both runs, and the distance between them."""
    both = [
        over_steps(twin.steps, values, name, style, 1)
        for style, (name, values) in enumerate(zip(("run", "twin"), twin.values, strict=True))
    ]
    gap = replace(over_steps(twin.steps, twin.log_distances), colour="green")
    return Chart("step", f"unit {twin.unit + 1}", both, counts="x"), Chart("step", "log₁₀ gap", [gap], counts="x")


def strip_of(solution: Solution, every: int) -> PictureSheet:
    return state_strip(solution.run.log, solution.net.memories, solution.shapes, every)


def reference_sheet(solution: Solution, references: Sequence[Reference]) -> PictureSheet:
    """The cue and the nearest memory, with the units outlined in which that differs from the state."""
    portraits = []
    for each in references:
        marked = [] if each.marked is None else np.flatnonzero(each.marked).tolist()
        portraits.append(solution.portrait(each.values, each.title, each.caption, marked))
    return PictureSheet(portraits)


def cue_sheet(solution: Solution, noise: float = 0.0) -> PictureSheet:
    """Each cue, with that share flipped, beside what it leads to. Of many, the first ones are taken, and the last."""
    scene, memories, portraits = solution.scene, solution.net.memories, []
    cues = all_cues(scene)
    draws, spoilt = Draws(scene.options.seed), f"{noise:.0%} flipped" if noise else ""
    for clean in cues if len(cues) <= MOST_CUES_DRAWN else [*cues[: MOST_CUES_DRAWN - 1], cues[-1]]:
        checkpoint()
        cue = replace(clean, sides=tuple(flipped(side, noise, draws) for side in clean.sides))
        run = run_of(scene, solution.net, cue)
        given = solution.portrait(np.concatenate(cue.sides[: scene.layer_count]), cue.name, spoilt)
        result = solution.portrait(memories.bipolar(run.log.final), f"→ {_outcome(run, cue.name)}")
        if memories.output_only:
            given = replace(given, grids=given.grids[:1])
            result = replace(result, grids=result.grids[1:], binary=result.binary[1:])
        portraits += [given, result]
    if len(cues) > MOST_CUES_DRAWN:
        portraits[-1] = replace(portraits[-1], caption=f"{MOST_CUES_DRAWN} of {len(cues):,} cues")
    return PictureSheet(portraits, group=2)


def _outcome(run: Run, cue: str) -> str:
    """In a word or two. Of memories that are equal, it names the cue's own."""
    identity = run.verdict.identity
    if identity is None or identity.kind is not Kind.STORED:
        return "no target" if run.memories.output_only and run.verdict.kind is Kind.SPURIOUS else str(run.verdict.kind)
    names = [run.memories.names[index] for index in identity.patterns]
    return f"recalls {cue if cue in names else names[0]}"


def weight_matrix(picture: WeightPicture) -> MatrixChart:
    rows, columns = (
        [str(1 + stride * place) for place in range(side)]
        for side, stride in zip(picture.values.shape, picture.strides, strict=True)
    )
    return MatrixChart(picture.values, rows, columns, picture.sampling, "from unit", "to unit")


def weight_histogram(net: Model) -> Chart:
    """Of the first block, but for a diagonal of zeros. Where the values are few and evenly spaced, each has a bar."""
    weights = next(iter(net.blocks.values()))
    stride = -(-weights.shape[0] * weights.shape[1] // _MOST_WEIGHTS_COUNTED)
    square = len(net.layers) == 1 and bool(net.dynamics.projections)
    without_diagonal = square and weights.shape[0] > 1 and not weights.raw_diagonal().any()
    values = _weights(weights, stride, without_diagonal=without_diagonal)
    counts, edges = np.histogram(values, _edges(values))
    notes = ["without the zero diagonal"] if without_diagonal else []
    notes += [f"from one row in {stride:,}"] if stride > 1 else []
    middles = ((edges[1:] + edges[:-1]) / 2).tolist()
    ticks = [(each, exact(each)) for each in middles] if len(middles) <= _MOST_NAMED_BARS else []
    across = ", ".join(["weight", *notes])
    return Chart(across, "number of weights", [Histogram(edges, counts)], counts="y", x_ticks=ticks)


def _weights(weights: Weights, stride: int, *, without_diagonal: bool) -> Floats:
    rows, parts = range(0, weights.shape[0], stride), []
    for band in slices(len(rows), max(1, 2**20 // weights.shape[1])):
        checkpoint()
        own = rows[band]
        values = weights.block(slice(own.start, own.stop, stride))
        parts.append(
            np.delete(values, np.arange(len(own)) * weights.shape[1] + own) if without_diagonal else values.ravel()
        )
    return np.concatenate(parts)


def _edges(values: Floats) -> Floats:
    """Bins of a width that does not divide the spacing of Hebb's weights would come out full and empty in turn."""
    low, high = float(values.min()), float(values.max())
    gaps = np.diff(np.unique(values[:: -(-len(values) // 2**16)].round(12)))
    spacing = float(gaps.min()) if len(gaps) else max(high - low, 1.0)
    if not np.allclose(gaps / spacing, np.round(gaps / spacing), atol=1e-4) or (high - low) / spacing > 10**5:
        return np.linspace(low, high, _MOST_BINS + 1)
    levels = round((high - low) / spacing) + 1
    together = -(-levels // _MOST_BINS)
    return low - spacing / 2 + spacing * together * np.arange(-(-levels // together) + 1)
