"""What the log of a stepped run keeps."""

import numpy as np

from attractorlab.core import limits
from attractorlab.core.arrays import Array, Floats

_FRAME_BYTES = limits.LOG_BYTES // 4


class KeyFrames:
    """Every so many of a run's inner states, within a byte budget, and the largest change at each step."""

    def __init__(self, first: Array) -> None:
        self.states, self.spacing, self.sizes = [first], 1, [0.0]

    def keep(self, inner: Array, change: float) -> None:
        """Note the next step. The frames are thinned out as the run grows."""
        if len(self.sizes) % self.spacing == 0:
            self.states.append(inner.copy())
            if len(self.states) * (inner.nbytes + 128) > _FRAME_BYTES:
                self.states, self.spacing = self.states[::2], 2 * self.spacing
        self.sizes.append(change)

    def room_for(self, steps: int) -> tuple[Floats, int, Floats]:
        """Frames, their spacing and sizes, for a kernel to fill. What it does not reach takes no memory."""
        spacing = max(1, -(-steps * self.states[0].nbytes // _FRAME_BYTES))
        return np.empty((steps // spacing + 1, len(self.states[0]))), spacing, np.empty(steps + 1)

    def take(self, states: Floats, spacing: int, sizes: Floats, steps: int) -> None:
        """What a kernel has filled in, for so many steps."""
        self.states += list(states[1 : steps // spacing + 1].copy())
        self.spacing, self.sizes = spacing, [0.0, *sizes[1 : steps + 1].tolist()]
