"""The linear algebra of a net: how its patterns overlap, their rank, and the spectrum of its weights."""

from dataclasses import dataclass

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.weights import Weights
from attractorlab.core.models.model import Model
from attractorlab.core.wording import number

MOST_FOR_SPECTRUM = 1024
_MOST_PATTERNS = 1024


@dataclass(frozen=True)
class Structure:
    products: Floats
    """(P, P): the dot products of the first layer's patterns, as the net learns them."""
    rank: int
    spectrum: Array
    """The eigenvalues of a square W, or else its singular values. Empty for a net past the limit."""
    spectrum_name: str
    remark: str


def structure(net: Model) -> Structure:
    """Of a net with very many patterns, only the first are compared."""
    patterns: Array = net.learnt_inputs()[:_MOST_PATTERNS].astype(np.float64 if net.memories.grey else np.float32)
    products = (patterns @ patterns.T).astype(np.float64).round(12)
    count, size = patterns.shape
    weights = next(iter(net.blocks.values()))
    square = bool(net.dynamics.projections) and len(net.layers) == 1  # a dense memory's block is its patterns
    rank = int(np.linalg.matrix_rank(products, hermitian=True)) if count else 0
    remark = f"Rank {rank:,} of {count:,}: the patterns are linearly {'in' if rank == count else ''}dependent."
    if not count:
        remark = "There are no stored patterns."
    elif np.count_nonzero(products) == np.count_nonzero(products.diagonal()) == count:
        remark = f"The {count:,} patterns are mutually orthogonal, so their rank is {rank:,}." if count > 1 else remark
        remark += _theorem(net, count, size) if square else ""
    if count and net.layers[0].coding == "binary":
        remark += f" This net learns them as {'±1' if patterns.min() < 0 else '0/1'} vectors."
    if len(net.memories) > count:
        remark = f"Of the first {count:,} patterns: {remark}"
    return Structure(products, rank, _spectrum(weights, square), "eigenvalues" if square else "singular values", remark)


def _theorem(net: Model, count: int, size: int) -> str:
    """What W does to orthogonal patterns, as measured on this net."""
    states = net.memories.states
    factors = net.dynamics.net_input(states) * states
    if net.layers[0].coding != "bipolar" or net.memories.grey or np.ptp(factors) > 1e-9 * max(1, np.abs(factors).max()):
        return ""
    factor = round(float(factors[0, 0]), 9)
    if count == size and factor == 0:
        return f" With m = n = {size:,}, sW = (n − m) s = 0: the weights have collapsed to W = 0."
    return f" For each, sW = {number(factor)} s" + (
        f", and n − m = {size:,} − {count:,}." if factor == size - count else "."
    )


def _spectrum(weights: Weights, square: bool) -> Array:
    if max(weights.shape) > MOST_FOR_SPECTRUM:
        return np.empty(0)
    if not square:
        return np.linalg.svd(weights.matrix, compute_uv=False)
    return np.linalg.eigvalsh(weights.matrix)[::-1] if weights.symmetric else np.linalg.eigvals(weights.matrix)
