"""The cities, with the roads that the present state favours."""

from typing import Any

import numpy as np
import pyqtgraph as pg

from attractorlab.core.edits import city_edits
from attractorlab.core.patterns.cities import Cities
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.parts import Notice, column, described, label
from attractorlab.gui.widgets.plot import Plot, pen
from attractorlab.gui.widgets.theme import theme

_STRENGTHS = ((0.3, 1, 60), (0.5, 2, 130), (0.8, 3, 255))
"""A road stronger than this is drawn this wide and this opaque."""


class CityMap(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session.player.frame_changed)
        self._session, self._notice = session, Notice()
        self.plot, self._reading = Plot("Map"), described(label(wrap=True), "Tour")
        self.plot.setAspectLocked(True)
        self.plot.scene().sigMouseClicked.connect(self._click)
        self._reading.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self._drawn: tuple[Cities, object] | None = None
        self._roads: list[Any] = []
        self._dots: Any = None
        self._keep_view = False
        self.setLayout(column((self.plot, 1), self._reading, self._notice))

    def redraw(self) -> None:
        cities, frame = self._session.scene.cities, self._session.player.frame
        points = cities.points
        if self._drawn != (cities, theme()):
            self._drawn, view = (cities, theme()), self.plot.viewRect()
            self.plot.start()
            self._roads = []
            for _, width, opacity in _STRENGTHS:
                colour = pg.mkColor(theme().blue)
                colour.setAlpha(opacity)
                self._roads.append(self.plot.curve([], [], pen(colour, width)))
            self._dots = self.plot.dots(points[:, 0], points[:, 1], theme().red, 11)
            for number, (x, y) in enumerate(points, 1):
                self.plot.text(str(number), x, y, (-0.1, 1.1)).fill = pg.mkBrush(None)
            if self._keep_view:  # the map must not move under the mouse
                self.plot.setRange(view, padding=0)
            else:
                low, high = (points.min(axis=0), points.max(axis=0)) if len(points) > 2 else ((0, 0), (1, 1))
                self.plot.setRange(xRange=(low[0], high[0]), yRange=(low[1], high[1]), padding=0.12)
        route = frame.drawing if frame else None
        for item, (least, _, _) in zip(self._roads, _STRENGTHS, strict=True):
            ends = points[np.argwhere(np.triu(route.links, 1) > least).ravel()] if route else np.empty((0, 2))
            item.setData(ends[:, 0], ends[:, 1], connect="pairs")
        self._reading.setText(
            f"Now {route.reading}." if route and frame and (frame.step or self._session.scene.cues[0].any()) else ""
        )

    def _click(self, event: Any) -> None:
        if (
            event.button() != pg.QtCore.Qt.MouseButton.LeftButton
            or not self.plot.getViewBox().sceneBoundingRect().contains(event.scenePos())
        ):
            return
        point = self.plot.getViewBox().mapSceneToView(event.scenePos())
        hit = self._dots.pointsAt(point)
        self._keep_view = True
        with self._notice.catching():
            self._session.document.edit(
                "Edit the cities",
                lambda scene: city_edits.toggle_city(
                    scene, (point.x(), point.y()), hit[0].index() if len(hit) else None
                ),
            )
        self._keep_view = False
