"""Typed characters as patterns."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QImage, QPainter, QPainterPath

from attractorlab.core.arrays import Array, Shape
from attractorlab.core.edits.spec import drawings
from attractorlab.core.patterns.edits import resized

_SMALLEST_FOR_OUTLINES = 8


def stamped(text: str, shape: Shape) -> Array:
    """Bold, and filling the grid: thin strokes on a blank ground overlap too much to be stored together."""
    if not 0 < len(text := text.strip()) <= 20:
        raise ValueError("Type from 1 to 20 characters.")
    if min(shape) < _SMALLEST_FOR_OUTLINES and (drawn := drawings("alphabet").get(text)) is not None:
        return resized(drawn, drawn.shape, shape, stretch=True)
    font, outline = QFont(), QPainterPath()
    font.setBold(True)
    font.setPixelSize(100)
    outline.addText(0, 0, font, text)
    bounds, (rows, columns) = outline.boundingRect(), shape
    if bounds.isEmpty():
        raise ValueError("That text has no shape to draw.")
    image = QImage(columns, rows, QImage.Format.Format_Grayscale8)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(columns / 2, rows / 2)
        painter.scale(columns / max(bounds.width(), 45), rows / max(bounds.height(), 50))  # an I or a dash stays thin
        painter.translate(-bounds.center())
        painter.fillPath(outline, Qt.GlobalColor.white)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(rows, -1)[:, :columns]
    return np.where(pixels > 127, np.int8(1), np.int8(-1)).ravel()
