"""The picture that stands beside the grid for some nets: a map of cities, a chessboard or a phase plane."""

from PySide6.QtWidgets import QWidget

from attractorlab.core.analysis.phase_plane import has_phase_plane
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.recall.chessboard import Chessboard
from attractorlab.gui.recall.city_map import CityMap
from attractorlab.gui.recall.phase_view import PhaseView
from attractorlab.gui.widgets.parts import column

_PICTURES: dict[str, type] = {"map": CityMap, "board": Chessboard}


class Companion(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._column = session, column()
        self._views: dict[type, QWidget] = {}
        self.setLayout(self._column)
        self.hide()
        session.solver.net_changed.connect(self._refresh)

    def _refresh(self) -> None:
        scene, built = self._session.scene, self._session.solver.built
        planar = (
            built is not None
            and has_phase_plane(built.net)
            and (built.scene.model, built.scene.sizes) == (scene.model, scene.sizes)
        )
        wanted = _PICTURES[scene.problem.picture] if scene.problem else PhaseView if planar else None
        if wanted and wanted not in self._views:
            self._views[wanted] = wanted(self._session)
            self._column.addWidget(self._views[wanted])
        for kind, view in self._views.items():
            view.setVisible(kind is wanted)
        self.setVisible(wanted is not None)
