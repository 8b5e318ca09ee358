"""The weight that a softmax update gives each memory."""

import numpy as np
import pyqtgraph as pg

from attractorlab.gui.controllers.session import Session
from attractorlab.gui.widgets.lazy import View
from attractorlab.gui.widgets.parts import column, label
from attractorlab.gui.widgets.plot import Plot
from attractorlab.gui.widgets.theme import theme

_MOST_NAMED = 10


class SharesPanel(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session.player.frame_changed)
        self._session, self.plot, self._caption = session, Plot("Weight on each memory"), label(wrap=True)
        self.setLayout(column((self.plot, 1), self._caption))

    def redraw(self) -> None:
        frame = self._session.player.frame
        if frame is None or frame.shares is None:
            return
        shares, names = frame.shares, frame.solution.net.memories.names
        self.plot.start("memory", "weight", counts="x")
        self.plot.addItem(
            pg.BarGraphItem(x=np.arange(1, len(shares) + 1), height=shares, width=0.8, brush=theme().blue, pen=None)
        )
        ticks = [[(place, name[:8]) for place, name in enumerate(names, 1)]] if len(names) <= _MOST_NAMED else None
        self.plot.getAxis("bottom").setTicks(ticks)
        self.plot.setYRange(0, 1)
        self._caption.setText(
            f"The next state is the mean of the memories under these weights. "
            f"{names[int(shares.argmax())]} has {shares.max():.3f}."
        )
