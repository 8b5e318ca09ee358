"""Bipolar patterns as images."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QPainter

from attractorlab.core.arrays import Array, Shape
from attractorlab.core.figures.figure import SIGNED_COLOURS, Portrait, grids_of
from attractorlab.core.figures.palette import ramp
from attractorlab.core.patterns.colour import as_picture, depth_of, shape_of, to_bytes
from attractorlab.gui.widgets.theme import is_printing, theme

_LEVELS = 253
_GAP = 4
_PRINTED_SIDE = 480


@cache
def _colour_table(*colours: str, count: int = 255) -> list[int]:
    return [QColor(*rgb).rgb() for rgb in ramp(*colours, count=count).tolist()]


def _indexed_image(levels: Array, shape: Shape, table: list[int]) -> QImage:
    """Each byte of ``levels`` picks a colour of the table."""
    image = QImage(levels.tobytes(), shape[1], shape[0], shape[1], QImage.Format.Format_Indexed8).copy()
    image.setColorTable(table)
    return image


def pattern_image(values: Array, shape: Shape, marked: Array | None = None) -> QImage:
    """A pixel for each unit, or for each three in colour. Those in the mask ``marked`` are tinted."""
    image = _colour_image(values, shape, marked) if depth_of(shape) > 1 else _grey_image(values, shape, marked)
    # A viewer of PDF or SVG would blur the few pixels into one another.
    return image.scaled(image.size() * max(4, _PRINTED_SIDE // max(shape))) if is_printing() else image


def _colour_image(values: Array, shape: Shape, marked: Array | None) -> QImage:
    pixels = to_bytes(as_picture(values, shape))
    if marked is not None:
        tinted, orange = as_picture(marked, shape).any(axis=2), ramp(theme().orange)[0].astype(np.uint16)
        pixels[tinted] = (pixels[tinted] + orange) // 2
    return QImage(pixels.tobytes(), pixels.shape[1], shape[0], shape[1], QImage.Format.Format_RGB888).copy()


def _grey_image(values: Array, shape: Shape, marked: Array | None) -> QImage:
    colours = theme()
    table = _colour_table(colours.off, colours.unknown, colours.on, count=_LEVELS)
    if values.dtype == np.int8:  # a large grid is much quicker without floats
        levels = (values + 1).astype(np.uint8) * np.uint8(126)
    else:
        levels = (values.clip(-1, 1) * 126 + 126.5).astype(np.uint8)
    if marked is not None:  # two more colours, for a marked unit that is off and one that is on
        tints = _colour_table(colours.off, colours.orange, colours.on, count=9)
        table = [*table, tints[3], tints[5]]
        levels = np.where(marked, _LEVELS + (values > 0).view(np.uint8), levels)
    return _indexed_image(levels, shape, table)


def signed_image(values: Array, largest: float = 0.0) -> QImage:
    """A pixel for each entry of a matrix: blue below 0 and orange above, at their fullest for the ``largest`` size."""
    levels = (values * (127 / (max(largest, float(np.abs(values).max())) or 1)) + 127.5).astype(np.uint8)
    return _indexed_image(levels, values.shape, _colour_table(*map(theme().named, SIGNED_COLOURS)))


def mask_image(mask: Array, shape: Shape, colour: str) -> QImage:
    """Of this colour where the mask is set, and transparent elsewhere."""
    return _indexed_image(mask, shape, [0, QColor(colour).rgb()])


def layer_images(state: Array, shapes: Sequence[Shape], marked: Array | None = None) -> list[QImage]:
    """An image for each layer that the state covers. A state as long as the last layer alone is that layer."""
    grids = grids_of(state, shapes)
    masks = [None] * len(grids) if marked is None else [mask.ravel() for mask in grids_of(marked, shapes)]
    return [pattern_image(grid.ravel(), shape_of(grid), mask) for grid, mask in zip(grids, masks, strict=True)]


def portrait_images(portrait: Portrait) -> list[QImage]:
    """An image for each of its grids, with the outlined units tinted."""
    state = np.concatenate([grid.ravel() for grid in portrait.grids])
    marked = np.zeros(len(state), np.bool_)
    marked[list(portrait.outlined)] = True
    return layer_images(state, list(map(shape_of, portrait.grids)), marked)


def draw_thumbnails(painter: QPainter, area: QRectF, images: Sequence[QImage], largest_cell: int = 14) -> None:
    """Side by side in equal slots, each as large as fits, with an outline."""
    slot = (area.width() - _GAP * (len(images) - 1)) / len(images)
    painter.save()
    painter.setPen(QColor(theme().faint))
    for index, image in enumerate(images):
        cell = min(slot / image.width(), area.height() / image.height(), largest_cell)
        cell = int(cell) if cell >= 4 else cell
        target = QRectF(QPointF(), QSizeF(image.size()) * cell)
        target.moveCenter(QPointF(area.left() + index * (slot + _GAP) + slot / 2, area.center().y()))
        if cell < 0.5:  # smoothing a far larger image would slow Play down
            image = image.scaled(target.size().toSize() * 2)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, cell < 1)
        painter.drawImage(target.toRect(), image)
        painter.drawRect(target.toRect().adjusted(-1, -1, 0, 0))
    painter.restore()
