"""A unit's net input as a vote by each memory."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.dynamics import Terms
from attractorlab.core.dynamics.weights import OuterProducts
from attractorlab.core.models.model import Model

_MOST_VALUES = 2**23
_MOST_VALUES_TO_INVERT = 2**17


@dataclass(frozen=True)
class Votes:
    by_memory: Floats
    rest: float
    """What else the weights give: the zeroed diagonal's share, or their part that lies along no memory."""
    rest_name: str = "other weights"


def votes_for(net: Model, state: Array, unit: int, terms: Terms) -> Votes | None:
    """They add up to the unit's ``terms``. None where the weights cannot be traced to the memories, or not quickly."""
    products = terms.activities * terms.weights
    if terms.source == "memory":
        return Votes(products, 0.0)
    projection = net.dynamics.projection_into(unit)
    is_learnt = net.training is not None and net.takes_weights
    if projection is None or not is_learnt or len(net.memories) * net.size > _MOST_VALUES:
        return None
    source, outer = state[projection.source], projection.weights.by_pattern()
    if outer is not None:
        overlaps = _as_floats(outer) @ source.astype(np.float32 if source.dtype == np.int8 else np.float64)
        votes = np.zeros(len(net.memories))
        votes[: len(overlaps)] = overlaps * outer.targets[:, unit - projection.target.start] / np.float64(outer.divisor)
        return Votes(votes, round(float(products.sum() - votes.sum()), 9), "zero diagonal")
    if len(net.memories) * len(source) > _MOST_VALUES_TO_INVERT or len(net.memories) >= len(source):
        return None
    patterns, duals = _dual_basis(net, projection.source.start, projection.source.stop)
    votes = (patterns @ source) * (terms.weights @ duals)
    return Votes(votes, round(float(products.sum() - votes.sum()), 9))


@lru_cache(2)
def _as_floats(weights: OuterProducts) -> Array:
    return weights.sources.astype(np.float32)


@lru_cache(2)
def _dual_basis(net: Model, first: int, last: int) -> tuple[Floats, Array]:
    """A layer's memories, and the matrix that splits a unit's weights into a multiple of each."""
    patterns = net.memories.vectors[:, first:last].astype(np.float64)
    return patterns, np.linalg.pinv(patterns)
