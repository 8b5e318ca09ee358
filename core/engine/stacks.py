"""Many nets laid out for one call of the kernel."""

from typing import NamedTuple

import numpy as np

from attractorlab.core.arrays import Array, Floats, aligned_zeros, padded
from attractorlab.core.dynamics.dynamics import Dynamics
from attractorlab.core.dynamics.threshold import ThresholdDynamics
from attractorlab.core.dynamics.weights import OuterProducts
from attractorlab.core.engine.packing import Form, PackedNet, pack


class PackedStack(NamedTuple):
    """Nets that differ only in their weights and thresholds. Each is loaded into ``net`` for its run."""

    net: PackedNet
    chosen: Array
    """For each row of a batch, the index of its net."""
    bits: Array = np.empty((0, 0, 0), np.uint8)
    """For Hebb nets, (nets, units, bytes): each unit's value in each pattern, as ``numpy.packbits`` gives them."""
    used: Array = np.empty(0, np.uint64)
    """For each of those bytes, a mask with 255 for each of its bits that is a pattern's."""
    places: Array = np.empty((0, 0), np.int64)
    """The word at which each unit's bits go into its row of ``emit``, or −1. Then the same for another ``gather``."""
    forward: Floats = np.empty((0, 0, 0))
    """For other nets: the rows of the first layer's units, then those of a second that leads back, and the ties."""
    backward: Floats = np.empty((0, 0, 0))
    low: Floats = np.empty((0, 0))
    high: Floats = np.empty((0, 0))

    @property
    def feeds_back(self) -> bool:
        return self.net.feeds_back


def pack_stack(nets: ThresholdDynamics) -> PackedStack:
    """From dynamics that are a stack."""
    forward, *back = (np.require(each.weights.summable, requirements=["C", "W"]) for each in nets.projections)
    low, high = nets.tie_band
    sources, targets = (np.zeros((0, units), np.int8) for units in nets.weights.shape)
    no_weights = OuterProducts(sources, targets, divisor=nets.divisor)
    blank = pack(nets.with_weights(no_weights, np.zeros(nets.size)), Form.OVERLAPS)
    room = blank._replace(form=int(Form.REAL), real_rows=aligned_zeros(blank.spans[:, 2].sum(), np.float64))
    stack = PackedStack(room, np.arange(len(forward)), forward=forward, low=low, high=high)
    return stack._replace(backward=back[0]) if back else stack


def hebb_template(net: Dynamics) -> PackedNet | None:
    """From a net with one memory. None unless its weights, at any load, are the sum of its ±1 memories, with θ = 0."""
    if type(net) is not ThresholdDynamics or net.thresholds.any() or not net.units.off:
        return None
    products, first = net.weights.by_pattern(), net.projections[0]
    plain = products and (products.sources is products.targets or first.source != first.target)
    return pack(net, Form.OVERLAPS) if plain else None


def pack_hebb_nets(like: PackedNet, bits: Array, count: int) -> PackedStack:
    """Nets like one from ``hebb_template``, each with ``count`` memories in its ``bits``."""
    words, sides = -(-count // 8), [like.emit] if like.gather is like.emit else [like.emit, like.gather]
    # The template has a column for each direction of its weights, and each now becomes a block of words.
    columns = np.array(sides)[..., :2] != 0
    places = np.where(columns.any(axis=2), words * columns.argmax(axis=2), -1)
    factors = list(np.zeros((*places.shape, padded(8 * (places.max() + words))), np.int8))
    net = like._replace(
        emit=factors[0], gather=factors[-1], removed=count * like.removed, diagonal=count * like.diagonal
    )
    used = (np.uint8(255) * (np.arange(8 * words) < count)).view(np.uint64)
    return PackedStack(net, np.arange(len(bits)), bits, used, places)
