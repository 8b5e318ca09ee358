"""The cities, with the roads that the present state favours."""

from typing import Any

from PySide6.QtCore import QPointF

from attractorlab.core.edits import city_edits
from attractorlab.core.patterns.cities import Cities
from attractorlab.core.views.map_figure import city_chart, roads
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.parts import Notice, column, described, label
from attractorlab.gui.widgets.plot import Plot
from attractorlab.gui.widgets.theme import theme


class CityMap(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session.player.frame_changed)
        self._session, self._notice = session, Notice()
        self.plot, self._reading = Plot("Map"), described(label(wrap=True), "Tour")
        self.plot.clicked_at.connect(self._click)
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
            self._dots, self._roads = self.plot.show_chart(city_chart(points))[0], []
            if self._keep_view:  # the map must not move under the mouse
                self.plot.setRange(view, padding=0)
        if self._roads:
            self.plot.remove_last(self._roads)
        route = frame.drawing if frame else None
        self._roads = self.plot.add_layers(roads(points, route)) if route else []
        begun = frame is not None and (frame.step or self._session.scene.cues[0].any())
        self._reading.setText(f"Now {route.reading}." if route and begun else "")

    def _click(self, point: QPointF) -> None:
        hit = self._dots.pointsAt(point)
        place, city = (point.x(), point.y()), hit[0].index() if len(hit) else None
        self._keep_view = True
        with self._notice.catching():
            self._session.document.edit("Edit the cities", lambda scene: city_edits.toggle_city(scene, place, city))
        self._keep_view = False
