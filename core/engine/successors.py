"""Where one sweep takes each state of a small net."""

from collections.abc import Callable

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.dynamics.dynamics import Dynamics
from attractorlab.core.engine.state_space import StateSpace
from attractorlab.core.progress import on_all_cores, report, slices

Sweeper = Callable[[Array, Array], None]
"""Replaces int32 codes by their successors, and adds each one's flips to a second array unless that is empty."""

NO_FLIPS = np.empty(0, np.int32)


def successor_table(sweep: Sweeper, count: int) -> Array:
    codes = np.empty(count, np.int32)

    def advance(band: slice) -> None:
        report("Updating every state", 0.6 * band.start / count)
        codes[band] = np.arange(band.start, band.stop, dtype=np.int32)
        sweep(codes[band], NO_FLIPS)

    on_all_cores(advance, slices(count, min(2**19, max(2**17, count // 4))))
    return codes


def output_table(net: Dynamics, space: StateSpace, output: slice) -> Array:
    """For a one-pass net: each input leads to the first input that has the same output."""
    keys = []
    for band in slices(space.count, max(1, 2**20 // net.size)):
        report("Passing every input through", band.start / space.count)
        outputs = net.respond(space.decode(np.arange(band.start, band.stop)))[:, output]
        keys.append(np.hstack([np.packbits(outputs > 0, axis=1), np.packbits(outputs < 0, axis=1)]))
    rows = np.vstack(keys)
    _, first, which = np.unique(rows.view(f"V{rows.shape[1]}").ravel(), return_index=True, return_inverse=True)
    return first[which].astype(np.int32)
