"""A net of threshold units laid out for the kernels, in the form that suits its kind and its size."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from attractorlab.core import limits
from attractorlab.core.arrays import LANES, Array, Floats, aligned_zeros, bands, padded
from attractorlab.core.dynamics.dense import TIE_SHARE, DenseDynamics
from attractorlab.core.dynamics.feedback import FeedbackDynamics
from attractorlab.core.dynamics.threshold import ThresholdDynamics
from attractorlab.core.dynamics.weights import OuterProducts, Projection
from attractorlab.core.progress import checkpoint
from attractorlab.core.units.threshold import ThresholdCode

VISIT = np.dtype(
    [("step", "i8"), ("total", "f8"), ("pair_change", "f8"), ("unit", "i4"), ("old", "i1"), ("new", "i1")], align=True
)
"""A unit's update on the way to state ``step``: its raw net input, and the change in y·raw·yᵀ."""


class Form(IntEnum):
    BYTES = 0
    """An int8 matrix, which stays in the processor's cache the longest. Each unit's sum is kept in int32."""
    WHOLE = 1
    """The same in int16."""
    REAL = 2
    OVERLAPS = 3
    """No matrix: the state's overlap with each stored pattern is kept instead."""


class PackedNet(NamedTuple):
    form: int
    spans: Array
    """For each unit: where its row starts, the first unit that the row reaches, and the row's padded length."""
    byte_rows: Array
    whole_rows: Array
    real_rows: Floats
    emit: Array
    """(n, P): overlaps = state · emit."""
    gather: Array
    """(n, P): a unit's raw sum = its row · overlaps − its removed diagonal × its value."""
    shortcuts: Array
    """Beside a matrix, (2, P, n): each pattern as a source and as a target, which give all the sums in O(P·n)."""
    shortcut_spans: Array
    """For each of those: where its source starts and its padded length, then the same of its target."""
    removed: Array
    diagonal: Floats
    symmetric: bool
    feeds_back: bool
    low: Floats
    high: Floats
    divisor: float
    rule: ThresholdCode


def _faster_form(projections: Sequence[Projection]) -> Form:
    """A flip costs O(n) with a matrix, and a visit O(P) without one."""
    weights = projections[0].weights
    if isinstance(weights, OuterProducts):
        sources, targets = weights.shape
        few_patterns = 16 * max(len(weights.sources), LANES) < min(sources, targets)
        if few_patterns or sources * targets > limits.MAX_MATRIX_ENTRIES // 4:
            return Form.OVERLAPS
    return Form.WHOLE if all(projection.weights.whole for projection in projections) else Form.REAL


def _row_spans(projections: Sequence[Projection], size: int) -> Array:
    """The ``spans`` of a net whose rows lie one after another."""
    spans = np.zeros((size, 3), np.int64)
    for each in projections:
        spans[each.source, 1:] = each.target.start, padded(each.weights.shape[1])
    spans[:, 0] = np.cumsum(spans[:, 2]) - spans[:, 2]
    return spans


def _pack_rows(projections: Sequence[Projection], size: int, form: Form) -> tuple[int, Array, Array, Array, Floats]:
    """The form, made BYTES where the weights allow it, then the spans and the rows of each type."""
    spans, blocks = _row_spans(projections, size), []
    for projection in projections if form is not Form.OVERLAPS else ():
        weights = projection.weights
        blocks.append(weights.summable if form is Form.REAL else weights.whole_rows())
    if form is Form.WHOLE and all(max(rows.max(), -rows.min()) <= np.iinfo(np.int8).max for rows in blocks):
        form = Form.BYTES
    total = int(spans[:, 2].sum())
    flats = [aligned_zeros(total * (form == each), kind) for each, kind in enumerate((np.int8, np.int16, np.float64))]
    for projection, rows in zip(projections, blocks, strict=False):
        start, _, length = spans[projection.source.start]
        room = flats[form][start : start + len(rows) * length].reshape(-1, length)
        for band in bands(rows):
            checkpoint()
            room[band, : rows.shape[1]] = rows[band]
    return int(form), spans, flats[0], flats[1], flats[2]


def _pack_factors(projections: Sequence[Projection], size: int, form: Form) -> tuple[Array, Array, Array, Array, Array]:
    """emit, gather, shortcuts, their spans, and the removed diagonal."""
    products = [(p, p.weights) for p in projections if isinstance(p.weights, OuterProducts)]
    count = sum(len(weights.sources) for _, weights in products)
    if form is not Form.OVERLAPS and 3 * count > size:  # then the matrix is as quick
        products, count = [], 0
    factors, spans = np.zeros((2, count, size + LANES), np.int8), np.zeros((count, 4), np.int64)
    removed = np.zeros(size, np.int32)
    for index, (projection, weights) in enumerate(products):
        rows = slice(index * len(weights.sources), (index + 1) * len(weights.sources))
        factors[0, rows, projection.source], factors[1, rows, projection.target] = weights.sources, weights.targets
        spans[rows] = (
            projection.source.start,
            padded(weights.shape[0]),
            projection.target.start,
            padded(weights.shape[1]),
        )
        removed[projection.target] = weights.removed_diagonal
    if form is not Form.OVERLAPS:
        return np.zeros((size, 0), np.int8), np.zeros((size, 0), np.int8), factors, spans, removed
    emit = np.zeros((size, padded(count)), np.int8)
    gather = emit if np.array_equal(factors[0], factors[1]) else emit.copy()
    emit[:, :count], gather[:, :count] = factors[0, :, :size].T, factors[1, :, :size].T
    return emit, gather, factors[:, :0].copy(), spans[:0], removed


def pack(net: ThresholdDynamics, form: Form | None = None) -> PackedNet:
    """In the given form, or else the faster one. All forms give the same runs."""
    form = _faster_form(net.projections) if form is None else form
    return PackedNet(
        *_pack_rows(net.projections, net.size, form),
        *_pack_factors(net.projections, net.size, form),
        net.raw_diagonal,
        bool(net.symmetric or not net.has_energy),  # only the energy needs the transposed sums
        net.inputs.stop == 0,
        *net.tie_band,
        net.divisor,
        net.units.code,
    )


MOST_COMPILED_POWER = 15


class PackedDense(NamedTuple):
    """A dense memory."""

    bits: Array
    columns: Array
    """(n, P), and empty for the exponential, which follows only its largest terms."""
    power: int
    """0 for the exponential."""
    floor: float
    """Overlaps under this count as it: 0 where F is rectified."""
    tie_share: float
    rule: ThresholdCode
    divisor: float = 1.0
    feeds_back: bool = True


def pack_dense(net: DenseDynamics) -> PackedDense:
    """Its power must be at most ``MOST_COMPILED_POWER``."""
    columns = net.stored.columns if net.power else np.empty((0, 0), np.int8)
    floor, tie_share = 0.0 if net.rectified else -np.inf, 0.0 if net.exact else TIE_SHARE
    return PackedDense(net.stored.bits, columns, net.power or 0, floor, tie_share, net.units.code)


class PackedFeedback(NamedTuple):
    """A net with one hidden layer on each of its paths."""

    into: Floats
    """(n, H): each unit's weights to the hidden units that it feeds, for its values as they are coded."""
    biases: Floats
    """(layers, H)."""
    out: Floats
    """(n, H): each unit's weights from the hidden units that it hears."""
    thresholds: Floats
    first_layer: int
    rule: ThresholdCode
    divisor: float = 1.0
    feeds_back: bool = True


def pack_feedback(net: FeedbackDynamics) -> PackedFeedback:
    """Each of its paths must have one hidden layer."""
    hidden, last = zip(*(path.stack for path in net.paths), strict=True)
    into, biases = np.vstack([weights for weights, _ in hidden]), np.array([biases for _, biases in hidden])
    if not net.units.off:  # the paths read 2y − 1
        into, biases = 2 * into, biases - [weights.sum(axis=0) for weights, _ in hidden]
    out = np.ascontiguousarray(np.vstack([weights.T for weights, _ in reversed(last)]))
    return PackedFeedback(into, biases, out, net.thresholds, net.paths[0].source.stop, net.units.code)


Packed = PackedNet | PackedDense | PackedFeedback
