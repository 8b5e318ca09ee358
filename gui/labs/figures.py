"""The figures of a report: those of each answered task's run, and those that the student attaches."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QWidget

from attractorlab.core.arrays import Array, Shape
from attractorlab.core.labs.journal import Attachment
from attractorlab.core.views.learning_replay import WeightPicture
from attractorlab.core.views.solution import Solution
from attractorlab.gui.widgets.exporting import figure_image, png_bytes
from attractorlab.gui.widgets.heat_map import HeatMap
from attractorlab.gui.widgets.pictures import draw_thumbnails, layer_images
from attractorlab.gui.widgets.plot import Plot, series_pen
from attractorlab.gui.widgets.theme import theme

_MOST_MEMORIES = 6
_MOST_WEIGHTS = 16 * 16
_SLOT, _CELL, _MARGIN = 120, 14, 6


def figures_on_show(window: QWidget) -> list[QWidget]:
    return [widget for widget in window.findChildren(QWidget) if widget.property("exportable") and widget.isVisible()]


def captured(widget: QWidget, caption: str) -> Attachment:
    return Attachment(caption, png_bytes(figure_image(widget)))


def figures_of(solution: Solution) -> Iterator[Attachment]:
    scene, net, run = solution.scene, solution.net, solution.run
    shapes, memories = scene.shapes[: scene.layer_count], net.memories
    if len(memories):
        more = f" (the first {_MOST_MEMORIES} of {len(memories):,})" * (len(memories) > _MOST_MEMORIES)
        states = memories.bipolar(memories.states[:_MOST_MEMORIES])
        yield _states(f"The memories{more}", states, memories.names[:_MOST_MEMORIES], shapes)
    ends = [memories.bipolar(state) for state in (run.log.start, run.log.final)]
    yield _states(f"The run: {run.verdict.headline}", ends, ["cue", f"step {run.steps:,}"], shapes)
    weights = next(iter(net.blocks.values()))
    if len(net.blocks) == 1 and weights.shape[0] * weights.shape[1] <= _MOST_WEIGHTS:
        heat_map = HeatMap("Weights")
        heat_map.show_matrix(WeightPicture.of(weights).values)
        yield _drawn_aside(heat_map, "The weights")
    if solution.has_energy and len(run.log.changes) and not net.one_way:
        plot = Plot("Energy")
        plot.start("step", "energy", counts="x")
        plot.curve(solution.series.steps, solution.series.heights, series_pen(0))
        yield _drawn_aside(plot, "The energy")


def _drawn_aside(widget: QWidget, caption: str) -> Attachment:
    """A widget lays itself out only once it is shown, which it can be without appearing."""
    widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    widget.resize(340, 220)
    widget.show()
    widget.grab()  # a plot finds its range when it is first painted
    figure = captured(widget, caption)
    widget.hide()
    widget.deleteLater()
    return figure


def _states(caption: str, states: Sequence[Array] | Array, names: Sequence[str], shapes: Sequence[Shape]) -> Attachment:
    width = len(shapes) * min(_SLOT, max(48, _CELL * max(columns for _, columns in shapes))) + 3 * _MARGIN
    height = min(_SLOT, _CELL * max(rows for rows, _ in shapes)) + 2 * _MARGIN
    image = QImage(width * len(names), height + 20, QImage.Format.Format_RGB32)
    image.fill(QColor(theme().paper))
    with QPainter(image) as painter:
        painter.setPen(QColor(theme().ink))
        for place, (state, name) in enumerate(zip(states, names, strict=True)):
            slot = QRectF(place * width, 0, width, height)
            draw_thumbnails(painter, slot.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN), layer_images(state, shapes))
            painter.drawText(QRectF(slot.left(), height, width, 18), Qt.AlignmentFlag.AlignCenter, name)
    return Attachment(caption, png_bytes(image))
