"""The run as a film strip. A click goes to that step."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent

from attractorlab.core.arrays import Array
from attractorlab.core.figures.figure import PictureSheet
from attractorlab.core.runs.run_figures import usual_interval
from attractorlab.core.views.solution import Solution
from attractorlab.core.views.solution_figures import strip_of
from attractorlab.core.views.stage import film_of
from attractorlab.gui.controllers.analysis import Analysis
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.files.report_figures import save_strip
from attractorlab.gui.widgets.exportable import make_exportable
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.parts import action
from attractorlab.gui.widgets.pictures import draw_thumbnails, layer_images
from attractorlab.gui.widgets.theme import theme

_LARGEST_IMAGE = 128


class RunStrip(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session.solver.solution_changed)
        make_exportable(self, "Film strip", self._figure)
        self.addAction(action(self, "Save the state every k steps…", partial(save_strip, self, session)))
        self.setToolTip("The run from its cue to its end. Click a picture to go there.")
        self._session, self._analysis = session, Analysis(self)
        self._pictures: list[tuple[int, list[QImage]]] = []
        self._reached = 0
        session.player.frame_changed.connect(self._follow_step)

    def sizeHint(self) -> QSize:
        return QSize(100, round(4.1 * self.fontMetrics().height()))

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 3 * self.fontMetrics().height())

    def redraw(self) -> None:
        if solution := self._session.solver.solution:
            self._analysis.ask(
                solution, partial(film_of, solution.net, solution.run.log), partial(self._show, solution)
            )

    def _show(self, solution: Solution, film: list[tuple[int, Array]]) -> None:
        self._pictures = [(step, list(map(_shrunk, layer_images(state, solution.shapes)))) for step, state in film]
        self._follow_step()
        self.update()

    def _figure(self) -> PictureSheet | None:
        solution = self._session.solver.solution
        return None if solution is None else strip_of(solution, usual_interval(solution.run.log))

    def _follow_step(self) -> None:
        if self._session.player.blank and not self._session.solver.solution:
            self._pictures = []
        reached = sum(step <= self._session.player.step for step, _ in self._pictures)
        if reached != self._reached:
            self._reached = reached
            self.update()

    def slots(self) -> list[tuple[int, list[QImage], QRectF]]:
        """The pictures that there is room for, with their steps and places."""
        if not self._pictures:
            return []
        count, height = len(self._pictures), self.height() - self.fontMetrics().height() - 4
        wanted = sum(height * min(2.0, image.width() / image.height()) for image in self._pictures[0][1]) + 10
        wanted = max(wanted, self.fontMetrics().horizontalAdvance(f"{self._pictures[-1][0]:,} "))
        shown = max(1, min(count, int(self.width() / wanted + 0.5)))
        width = min(self.width() / shown, 1.3 * wanted)
        left = (self.width() - shown * width) / 2
        return [
            (
                *self._pictures[round(place * (count - 1) / max(1, shown - 1))],
                QRectF(left + place * width, 2, width, height),
            )
            for place in range(shown)
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QColor(theme().ink))
            for step, images, box in self.slots():
                painter.setOpacity(1 if step <= self._session.player.step else 0.25)
                draw_thumbnails(painter, box.adjusted(4, 0, -4, 0), images)
                caption = QRectF(box.left(), box.bottom() + 1, box.width(), self.fontMetrics().height())
                painter.drawText(caption, Qt.AlignmentFlag.AlignCenter, f"{step:,}")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for step, _, box in self.slots():
            if event.button() == Qt.MouseButton.LeftButton and box.left() <= event.position().x() < box.right():
                self._session.player.go_to(step)


def _shrunk(image: QImage) -> QImage:
    if max(image.width(), image.height()) <= _LARGEST_IMAGE:
        return image
    return image.scaled(_LARGEST_IMAGE, _LARGEST_IMAGE, Qt.AspectRatioMode.KeepAspectRatio)
