"""Keeps the diagram, the product and the equations of a small net in step with the run."""

from functools import partial

from PySide6.QtCore import QObject

from attractorlab.core.edits import model_edits
from attractorlab.gui.controllers.session import Session
from attractorlab.gui.stage.diagram import Diagram
from attractorlab.gui.stage.product import Product
from attractorlab.gui.stage.spotlight import Spotlight
from attractorlab.gui.widgets.equations import Equations
from attractorlab.gui.widgets.parts import Notice


class SmallNet(QObject):
    def __init__(self, session: Session, spotlight: Spotlight, notice: Notice) -> None:
        super().__init__(spotlight)
        self._session, self._notice = session, notice
        self.diagram, self.product, self.equations = Diagram(spotlight), Product(spotlight), Equations("Working", 4)
        self.product.edited.connect(self._set_weight)
        session.player.frame_changed.connect(self._refresh)

    def _refresh(self) -> None:
        frame = self._session.player.frame
        if frame and frame.working:
            self.diagram.show_net(frame.working, frame.values)
            self.product.show_working(frame.working)
            self.equations.make_room(4 if frame.solution.has_energy and frame.solution.plane_path is None else 2.2)
            self.equations.show_lines(frame.working.equations)

    def _set_weight(self, row: int, column: int, text: str, mirrored: bool) -> None:
        if built := self._session.solver.current:
            edit = partial(
                model_edits.alter_weight, net=built.net, row=row, column=column, text=text, mirrored=mirrored
            )
            with self._notice.catching():
                self._session.document.edit("Change a weight", edit)
