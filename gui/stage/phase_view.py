"""The phase plane of a net of two grey units, with the run on it and a slider for the gain."""

from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider

from attractorlab.core.analysis.phase_plane import PhasePlane, phase_plane
from attractorlab.core.arrays import Array
from attractorlab.core.edits import grid_edits, model_edits
from attractorlab.core.models.box import ETA
from attractorlab.core.patterns.coding import to_bipolar
from attractorlab.core.settings.catalogue import GAIN
from attractorlab.core.views.basin_figures import phase_chart
from attractorlab.core.views.solution import Solution
from attractorlab.core.wording import number
from attractorlab.gui.controllers.analysis import Analysis
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.parts import column, described, label, row
from attractorlab.gui.widgets.plot import Plot
from attractorlab.gui.widgets.theme import theme

_SYMBOLS = {"stable": "●", "saddle": "✕", "unstable": "▲", "marginal": "■"}
_NOTCHES_A_DECADE = 50


class PhaseView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session.player.frame_changed)
        self._session, self._analysis, self._gesture = session, Analysis(self), object()
        self.plot = Plot("Phase plane", keyed=False)
        self._key = described(label(wrap=True), "Fixed points")
        self._strength = label()
        self.plot.clicked_at.connect(self._click)
        self._slider = described(
            QSlider(Qt.Orientation.Horizontal), "Gain slider", "Slide, and watch the fixed points split or merge"
        )
        self._slider.setRange(-_NOTCHES_A_DECADE, _NOTCHES_A_DECADE)
        self._slider.valueChanged.connect(self._slide)
        self._strength.setMinimumWidth(self.fontMetrics().horizontalAdvance("Feedback η 0.000"))
        self._solution: tuple[Solution, object] | None = None
        self._marker: Any = None
        self.setLayout(column((self.plot, 1), self._key, row(self._strength, (self._slider, 1))))

    @property
    def _setting(self) -> str:
        return "gain" if "gain" in self._session.scene.values else "eta"

    def redraw(self) -> None:
        frame = self._session.player.frame
        if frame is None or (path := frame.solution.plane_path) is None:
            return
        solution, strength = frame.solution, frame.solution.net.setting_in_force(self._setting)
        self._strength.setText(f"{(GAIN if self._setting == GAIN.name else ETA).label} {number(strength, 3)}")
        with QSignalBlocker(self._slider):
            self._slider.setValue(round(_NOTCHES_A_DECADE * np.log10(strength)))
        if self._solution != (solution, theme()):
            self._solution = solution, theme()
            work = partial(phase_plane, solution.net, solution.held)
            self._analysis.ask(solution.vector_field, work, partial(self._draw, path))
        if self._marker:
            x, y = (frame.values + 1) / 2 if solution.net.coding == "binary" else frame.values
            self._marker.setData([x], [y])

    def _draw(self, path: Array, plane: PhasePlane) -> None:
        self.plot.show_chart(phase_chart(plane, path))
        self._marker = pg.ScatterPlotItem(*path[:1].T, size=11, symbol="d", pen=None, brush=theme().red)
        self.plot.addItem(self._marker)
        kinds = [point.stability for point in plane.fixed_points]
        found = "  ".join(
            f"{mark}\u00a0{kinds.count(kind)}\u00a0{kind}" for kind, mark in _SYMBOLS.items() if kind in kinds
        )
        ending = "It leaves the clamps out." if self._session.scene.options.clamped else "Click to start a run."
        self._key.setText(f"{found}. Thick lines are nullclines, and thin ones energy contours. {ending}")
        self.redraw()

    def _slide(self, notch: int) -> None:
        edit = partial(
            model_edits.set_setting, name=self._setting, value=float(f"{10 ** (notch / _NOTCHES_A_DECADE):.3g}")
        )
        self._session.document.edit(f"Set the {self._setting}", edit, self._gesture, play=True)

    def _click(self, point: QPointF) -> None:
        cue = to_bipolar(np.array([point.x(), point.y()]), self._session.scene.values["coding"]).clip(-1, 1).round(3)
        self._session.document.edit("Start a run", lambda scene: grid_edits.set_cues(scene, [cue]), play=True)
        self._session.player.play()
