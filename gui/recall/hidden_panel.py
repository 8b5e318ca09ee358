"""The activities of the hidden layers."""

import math

from PySide6.QtWidgets import QLabel, QWidget

from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.exporting import make_exportable
from attractorlab.gui.widgets.grid import Grid, GridState
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.parts import column, label, panel, row


class HiddenPanel(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session.player.frame_changed)
        self._session, self._row = session, row(margin=5)
        self._slots: list[tuple[QWidget, QLabel, Grid]] = []
        self.setLayout(self._row)

    def redraw(self) -> None:
        if (frame := self._session.player.frame) is None:
            return
        while len(self._slots) < len(frame.hidden):
            caption, grid = label(wrap=True), Grid("Hidden layer")
            make_exportable(grid, "Hidden layer")
            self._slots.append((panel(column(caption, (grid, 1))), caption, grid))
            self._row.addWidget(self._slots[-1][0], 1)
        for index, (slot, _, _) in enumerate(self._slots):
            slot.setVisible(index < len(frame.hidden))
        for (name, values), (_, caption, grid) in zip(frame.hidden.items(), self._slots, strict=False):
            rows = max(side for side in range(1, math.isqrt(len(values)) + 1) if len(values) % side == 0)
            caption.setText(name[0].upper() + name[1:])
            grid.show_state(GridState((rows, len(values) // rows), values))
