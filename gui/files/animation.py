"""A run as an animated GIF."""

from pathlib import Path

import numpy as np

from attractorlab.core.files.atomic import open_atomically
from attractorlab.core.progress import report
from attractorlab.core.views.solution import Solution
from attractorlab.gui.widgets.theme import Theme, ramp

MOST_FRAMES = 120
_SIDE = 384
_CAPTION = 24
_PAPER, _INK = 254, 255


def write_gif(solution: Solution, colours: Theme, path: Path) -> None:
    """A frame for each change, or for evenly spaced changes where there are more than MOST_FRAMES."""
    from PIL import Image, ImageDraw

    log, net = solution.run.log, solution.net
    steps = np.concatenate([[0], log.changes])
    steps = steps[np.unique(np.linspace(0, len(steps) - 1, MOST_FRAMES).round().astype(int))]
    shapes = solution.scene.shapes[: len(net.layers)]
    cells = [max(1, min(48, _SIDE // max(shape))) for shape in shapes]
    width = max(220, sum(columns * cell + 12 for (_, columns), cell in zip(shapes, cells, strict=True)) + 12)
    height = max(rows * cell for (rows, _), cell in zip(shapes, cells, strict=True)) + 12 + _CAPTION
    palette = np.vstack(
        [ramp(colours.off, colours.unknown, colours.on, count=254), ramp(colours.paper, colours.ink, count=2)]
    )
    energies = log.energies(steps) if solution.has_energy else None
    frames = []
    for index, step in enumerate(steps.tolist()):
        report("Drawing the animation", index / len(steps))
        frame, left = Image.new("P", (width, height), _PAPER), 12
        frame.putpalette(palette.tobytes())
        levels, pen = ((net.memories.bipolar(log.state(step)) + 1.0) * 126.5).astype(np.uint8), ImageDraw.Draw(frame)
        for layer, shape, cell in zip(net.layers, shapes, cells, strict=True):
            picture = Image.fromarray(levels[layer.span].reshape(shape).repeat(cell, 0).repeat(cell, 1))
            frame.paste(picture, (left, 12))
            pen.rectangle((left - 1, 11, left + picture.width, 12 + picture.height), outline=126)
            left += picture.width + 12
        pen.text(
            (12, height - _CAPTION + 4),
            f"step {step:,}" + ("" if energies is None else f"    E = {energies[index]:.6g}"),
            _INK,
            font_size=14,
        )
        frames.append(frame)
    durations = [max(50, min(600, 6000 // len(frames)))] * len(frames)
    durations[0] = durations[-1] = 1000
    with open_atomically(path) as file:
        frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
