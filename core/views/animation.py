"""A run as an animated GIF: the state with its values and the updated unit, beside the energy."""

import io
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from attractorlab.core.arrays import Array
from attractorlab.core.engine.log import Log
from attractorlab.core.figures.chart_drawing import draw_chart
from attractorlab.core.figures.figure import PictureSheet
from attractorlab.core.figures.palette import LIGHT
from attractorlab.core.figures.rendering import blank, drawing
from attractorlab.core.figures.sheet_drawing import draw_sheet
from attractorlab.core.progress import report
from attractorlab.core.runs.run_figures import over_steps
from attractorlab.core.views.solution import Solution
from attractorlab.core.views.solution_figures import energy_of
from attractorlab.core.wording import number

MOST_FRAMES = 120
_MOST_STEPS_SHOWN_IN_FULL = 40
_SIZE, _DOTS_AN_INCH = (20.32, 8.89), 100
"""That is 800 × 350 pixels."""


def _steps_shown(log: Log) -> Array:
    """Every step of a short run. Of a longer one those that change the state, evenly thinned out."""
    if log.steps <= _MOST_STEPS_SHOWN_IN_FULL:
        return np.arange(log.steps + 1)
    steps = np.unique([0, *log.changes, log.steps])
    return np.unique(steps[np.linspace(0, len(steps) - 1, MOST_FRAMES).round().astype(int)])


def _state(solution: Solution, step: int, height: float) -> PictureSheet:
    log, memories = solution.run.log, solution.net.memories
    title, outlined = f"step {step:,}", []
    if len(updated := log.updated(step).tolist()) == 1:
        title, outlined = f"{title}: unit {memories.unit_label(updated[0])} updated", updated
    caption = f"{solution.height_symbol} = {number(round(height, 9))}"
    return PictureSheet([solution.portrait(memories.bipolar(log.state(step)), title, caption, outlined)])


def run_gif(solution: Solution) -> bytes:
    """It loops, and rests on its first and last frames."""
    log, series, frames = solution.run.log, solution.series, []
    steps = _steps_shown(log)
    heights = log.energies(steps) if solution.has_energy else log.change_sizes(steps)
    with drawing():
        page = blank(_SIZE)
        page.set_dpi(_DOTS_AN_INCH)
        canvas: Any = FigureCanvasAgg(page)
        state, plot = page.add_axes((0.01, 0.02, 0.44, 0.96)), page.add_axes((0.57, 0.15, 0.41, 0.8))
        whole_run = replace(over_steps(series.steps, series.heights), colour="line")
        draw_chart(plot, replace(energy_of(solution), layers=[whole_run]))
        state.set_axis_off()
        canvas.draw()
        background = canvas.copy_from_bbox(page.bbox)
        so_far, now = plot.plot([], [], color=LIGHT.blue)[0], plot.plot([], [], "o", color=LIGHT.orange)[0]
    for done, (step, height) in enumerate(zip(steps.tolist(), heights.tolist(), strict=True)):
        report("Drawing the animation", done / len(steps))
        with drawing():
            for artist in (*state.images, *state.texts, *state.patches, *state.collections):
                artist.remove()
            draw_sheet(state, _state(solution, step, height))
            past = series.steps <= step
            so_far.set_data([*series.steps[past], step], [*series.heights[past], height])
            now.set_data([step], [height])
            canvas.restore_region(background)
            for artist in (state, so_far, now):
                page.draw_artist(artist)
            frames.append(
                Image.fromarray(np.asarray(canvas.buffer_rgba())[..., :3]).quantize(128, Image.Quantize.FASTOCTREE)
            )
    durations = [max(50, min(900, 6000 // len(frames)))] * len(frames)
    durations[0] = durations[-1] = 1500
    file = io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()
