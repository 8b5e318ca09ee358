"""The cue and the nearest memory, beside the grid."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent

from attractorlab.core.arrays import Shape
from attractorlab.core.figures.figure import PictureSheet
from attractorlab.core.views.references import Reference
from attractorlab.core.views.solution_figures import reference_sheet
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.exportable import make_exportable
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.pictures import draw_thumbnails, layer_images
from attractorlab.gui.widgets.theme import theme


class References(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session.player.frame_changed)
        make_exportable(self, "Cue and nearest memory", self._figure)
        self._session = session
        self.shown: tuple[Reference, ...] = ()
        self._shapes: tuple[Shape, ...] = ()

    def minimumSizeHint(self) -> QSize:
        return QSize(5 * self.fontMetrics().height(), 80)

    def redraw(self) -> None:
        if frame := self._session.player.frame:
            self.shown, self._shapes = frame.references, frame.solution.shapes
        elif self._session.player.blank:
            self.shown = ()
        self.setAccessibleDescription(". ".join(f"{each.title} {each.caption}" for each in self.shown))
        self.update()

    def _figure(self) -> PictureSheet | None:
        if not self.shown or (solution := self._session.solver.solution) is None:
            return None
        return reference_sheet(solution, self.shown)

    def paintEvent(self, event: QPaintEvent) -> None:
        line, slots = self.fontMetrics().height(), max(2, len(self.shown))
        across = 2 if slots > 2 and self.width() > 0.45 * self.height() else 1
        width, height = self.width() / across, self.height() / -(-slots // across)
        with QPainter(self) as painter:
            for place, each in enumerate(self.shown):
                images = layer_images(each.values, self._shapes, each.marked)
                natural = max((width - 8) / len(images) * image.height() / image.width() for image in images)
                tall = min(height - 2 * line - 8, natural)
                left, top = place % across * width, place // across * height + (height - tall) / 2
                draw_thumbnails(painter, QRectF(left + 4, top, width - 8, tall), images, 4 * line)
                for words, colour, y in (
                    (each.title, theme().ink, top - line - 2),
                    (each.caption, theme().faint, top + tall + 2),
                ):
                    painter.setPen(QColor(colour))
                    words = self.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, int(width))
                    painter.drawText(QRectF(left, y, width, line), Qt.AlignmentFlag.AlignCenter, words)
