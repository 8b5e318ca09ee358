"""Where one sweep takes each state of a small net."""

from collections.abc import Callable

import numpy as np

from attractorlab.core.analysis.state_space import StateSpace
from attractorlab.core.arrays import Array
from attractorlab.core.dynamics.log import Dynamics
from attractorlab.core.dynamics.schedules import Pick, Schedule
from attractorlab.core.dynamics.threshold import ThresholdNet
from attractorlab.core.progress import checkpoint, on_all_cores, report, slices

Sweeper = Callable[[Array, Array], None]
"""Replaces int32 codes by their successors, and adds each one's flips to a second array unless that is empty."""

NO_FLIPS = np.empty(0, np.int32)


def sweeper(net: Dynamics, space: StateSpace, schedule: Schedule, held: Array | None) -> Sweeper:
    if isinstance(net, ThresholdNet):
        return _by_tables(net, space, schedule, held)

    def sweep(codes: Array, flips: Array) -> None:
        for band in slices(len(codes), max(1, 2**18 // net.size)):
            checkpoint()
            states = space.decode(codes[band])
            for units in schedule.blocks():
                new = net.respond(states, held)[:, units]
                if len(flips):
                    flips[band] += (new != states[:, units]).any(axis=1)
                states[:, units] = new
            codes[band] = space.encode(states)

    return sweep


def _by_tables(net: ThresholdNet, space: StateSpace, schedule: Schedule, held: Array | None) -> Sweeper:
    from attractorlab.core.analysis.kernels import sweep_codes

    free, base = space.free, len(space.values)
    split = (len(free) + 1) // 2
    half, digit = np.divmod(np.arange(len(free)), max(1, split))
    places = np.stack([half, base**digit], axis=1)
    olds = space.values[np.arange(base**split) // places[:, 1:] % base].astype(np.int32)
    alone = np.zeros((len(free), net.size), np.int8)
    alone[np.arange(len(free)), free] = 1
    weights = net.raw_sums(alone)[:, free]
    totals = np.stack([weights[half == side].T @ olds[half == side] for side in (0, 1)], axis=1)
    others = space.template.copy()
    others[free] = 0
    totals[:, 1] += net.totals(others, held)[free, None]
    low, high = (bound[free] for bound in net.tie_band)
    order = np.searchsorted(free, schedule.units).astype(np.int32)
    ends = schedule.block_ends if schedule.pick is Pick.BLOCKS else np.arange(1, len(order) + 1, dtype=np.int32)
    spacing = int(space.values[1] - space.values[0])
    return lambda codes, flips: sweep_codes(
        codes, flips, totals, olds, places, low, high, net.rule, spacing, order, ends
    )


def successor_table(sweep: Sweeper, count: int) -> Array:
    codes = np.arange(count, dtype=np.int32)

    def advance(band: slice) -> None:
        report("Updating every state", 0.6 * band.start / count)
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
