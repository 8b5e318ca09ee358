"""What the widgets that paint themselves share."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontInfo, QFontMetricsF, QGuiApplication, QPainter, QPainterPath

from attractorlab.core.figures.palette import ramp
from attractorlab.gui.widgets.theme import theme


def unit_colours(value: float) -> tuple[QColor, str]:
    """The fill of a unit with this bipolar value, and the colour of writing on it."""
    colours = theme()
    level = round(127 * (max(-1.0, min(1.0, value)) + 1))
    fill = QColor(*ramp(colours.off, colours.unknown, colours.on)[level].tolist())
    return fill, colours.ink_on(value)


def draw_fitted(
    painter: QPainter,
    box: QRectF,
    text: str,
    colour: str,
    share: float = 0.45,
    *,
    bold: bool = False,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignHCenter,
) -> None:
    """Text at this ``share`` of the box's height, or as much smaller as it must be to fit its width."""
    font, usual = painter.font(), QFontInfo(QGuiApplication.font()).pixelSize()
    font.setBold(bold)
    font.setPixelSize(max(8, round(max(share * box.height(), min(usual, 0.72 * box.height())))))
    if (width := QFontMetricsF(font).horizontalAdvance(text)) > (room := 0.88 * box.width()):
        font.setPixelSize(max(6, int(font.pixelSize() * room / (width or 1))))
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(box, int(align | Qt.AlignmentFlag.AlignVCenter) | int(Qt.TextFlag.TextDontClip), text)


def draw_arrowhead(painter: QPainter, path: QPainterPath, before_end: float, size: float) -> None:
    """In the pen's colour, with its tip so far ``before_end`` of the path."""
    tip, tail = (
        path.pointAtPercent(path.percentAtLength(max(0, path.length() - before_end - gap))) for gap in (0, size)
    )
    side = QPointF((tip - tail).y(), -(tip - tail).x()) * 0.4
    head = QPainterPath(tip)
    head.lineTo(tail + side)
    head.lineTo(tail - side)
    painter.fillPath(head, painter.pen().color())
