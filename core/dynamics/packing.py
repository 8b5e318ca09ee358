"""A threshold net laid out for the kernels, in the form that suits its size."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from attractorlab.core import limits
from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.units import UnitRule
from attractorlab.core.dynamics.weights import Matrix, OuterProducts, Projection, small_whole_rows

LANES = 32
"""Rows are padded to a multiple of this, so that the compiled loops have no scalar remainder."""

VISIT = np.dtype(
    [("step", "i8"), ("total", "f8"), ("pair_change", "f8"), ("unit", "i4"), ("old", "i1"), ("new", "i1")], align=True
)
"""A unit's update on the way to state ``step``: its raw net input, and the change in y·raw·yᵀ."""


class Form(IntEnum):
    WHOLE = 0
    """An int16 matrix, with each unit's sum kept in int32."""
    REAL = 1
    OVERLAPS = 2
    """No matrix: the state's overlap with each stored pattern is kept instead."""


class PackedNet(NamedTuple):
    form: int
    spans: Array
    """For each unit: where its row starts, the first unit that the row reaches, and the row's padded length."""
    whole_rows: Array
    real_rows: Floats
    emit: Array
    """(n, P): overlaps = state · emit."""
    gather: Array
    """(n, P): a unit's raw sum = its row · overlaps − its removed diagonal × its value."""
    removed: Array
    diagonal: Floats
    symmetric: bool
    low: Floats
    high: Floats
    divisor: float
    rule: UnitRule


def padded(length: int) -> int:
    return -(-length // LANES) * LANES


def choose_form(projections: Sequence[Projection]) -> Form:
    """A flip costs O(n) with a matrix, and a visit O(P) without one."""
    weights = projections[0].weights
    if isinstance(weights, OuterProducts):
        sources, targets = weights.shape
        few_patterns = 16 * max(len(weights.sources), LANES) < min(sources, targets)
        if few_patterns or sources * targets > limits.MAX_MATRIX_ENTRIES // 4:
            return Form.OVERLAPS
    return Form.WHOLE if all(projection.weights.whole for projection in projections) else Form.REAL


def pack_rows(projections: Sequence[Projection], size: int, form: Form) -> tuple[Array, Array, Floats]:
    spans = np.zeros((size, 3), np.int64)
    blocks: list[Array] = []
    for projection in projections if form is not Form.OVERLAPS else ():
        weights = projection.weights
        rows = weights.summable if form is Form.REAL and isinstance(weights, Matrix) else small_whole_rows(weights)
        length = padded(rows.shape[1])
        spans[projection.source, 0] = sum(map(len, blocks)) + length * np.arange(len(rows))
        spans[projection.source, 1:] = projection.target.start, length
        blocks.append(np.pad(rows, ((0, 0), (0, length - rows.shape[1]))).ravel())
    none = np.empty(0)
    flat = np.concatenate(blocks or [none])
    whole, real = (flat, none) if form is Form.WHOLE else (none, flat)
    return spans, whole.astype(np.int16, copy=False), real.astype(np.float64, copy=False)


def pack_factors(projections: Sequence[Projection], size: int, form: Form) -> tuple[Array, Array, Array]:
    """With a matrix these are kept only where they give a cue's first sums faster than the matrix does."""
    products = [(p, p.weights) for p in projections if isinstance(p.weights, OuterProducts)]
    count = sum(len(weights.sources) for _, weights in products)
    if form is not Form.OVERLAPS and 4 * padded(count) > min(projections[0].weights.shape):
        products, count = [], 0
    emit = np.zeros((size, padded(count)), np.int8)
    shared = len(products) == 1 and products[0][1].sources is products[0][1].targets and products[0][1].shape[0] == size
    gather = emit if shared else emit.copy()
    removed = np.zeros(size, np.int32)
    for index, (projection, weights) in enumerate(products):
        columns = slice(index * len(weights.sources), (index + 1) * len(weights.sources))
        emit[projection.source, columns] = weights.sources.T
        gather[projection.target, columns] = weights.targets.T
        removed[projection.target] = weights.removed_diagonal
    return emit, gather, removed
