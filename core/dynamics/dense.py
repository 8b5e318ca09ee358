"""Dense memories, which work on the state's overlap with each pattern and have no weights between units."""

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.dynamics import Dynamics, Terms
from attractorlab.core.units.unit_rule import UnitRule

_EXACT_DIGITS = 15


def log_sum_exp(values: Floats) -> Floats:
    top = values.max(axis=-1)
    total: Floats = top + np.log(np.exp(values - top[..., None]).sum(axis=-1))
    return total


def _softmax(scores: Floats) -> Floats:
    shares: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares /= shares.sum(axis=-1, keepdims=True)
    return shares


class DenseDynamics(Dynamics):
    """E = −Σ F(s·y), and a unit takes the value with the lower E. The inner state is y, then each s·y.

    A unit's net input is ½ Σ s_i (F(r + 1) − F(r − 1)), where r is s·y without that unit. Where F is too large for
    exact floating point, it is divided by its value at the state's largest overlap, which changes no decision.
    """

    has_energy = True

    def __init__(self, patterns: Array, power: int | None, units: UnitRule) -> None:
        """A ``power`` of None stands for the exponential."""
        self._patterns, self._power, self.units = patterns.astype(np.float64), power, units
        self._columns = np.ascontiguousarray(self._patterns.T)
        self.size = patterns.shape[1]
        self.thresholds = np.zeros(self.size)
        self._exact = power is not None and power * np.log10(self.size + 2) + np.log10(len(patterns)) < _EXACT_DIGITS
        self.energy_name = "energy E" if self._exact else "−ln Σ exp(s·y)" if power is None else f"energy E / n^{power}"

    def _gaps(self, overlaps: Floats) -> Floats:
        """(3, ..., P): ½ (F(r + 1) − F(r − 1)) for r one under, at, and one over each overlap."""
        around = overlaps + np.arange(-2, 3).reshape(5, *[1] * overlaps.ndim)
        if self._power is None:
            values = np.exp(around - overlaps.max(axis=-1, keepdims=True))
        else:
            values = (
                around if self._exact else around / (np.abs(overlaps).max(axis=-1, keepdims=True) + 2)
            ) ** self._power
        gaps: Floats = (values[2:] - values[:-2]) / 2
        return gaps

    def _totals(self, states: Array, overlaps: Floats, units: Array | slice) -> Floats:
        """The net inputs of ``units``, in which a tie is exactly 0."""
        under, level, over = gaps = self._gaps(overlaps)
        own, patterns = states[..., units], self._columns[units].T
        # A unit that agrees with a pattern has r one under the overlap, and one that does not has it one over.
        totals = ((under + over) / 2) @ patterns + own * ((under - over) / 2).sum(axis=-1, keepdims=True)
        if not own.all():
            totals = np.where(own == 0, level @ patterns, totals)
        slack = 0 if self._exact else 1e-13 * np.abs(gaps).max(axis=0).sum(axis=-1, keepdims=True)
        return np.where(np.abs(totals) <= slack, 0.0, totals)

    def net_input(self, states: Array, held: Array | None = None) -> Floats:
        return self._totals(states, states @ self._columns, slice(None))

    def inner(self, states: Array) -> Array:
        return np.hstack([states, states @ self._columns]).astype(np.float32)  # whole numbers, and so exact

    def observed(self, inner: Array) -> Array:
        return inner[:, : self.size]

    def advance(self, inner: Array, units: Array, held: Array | None, step: int) -> None:
        old = inner[:, units]
        totals = self._totals(inner, inner[:, self.size :].astype(np.float64), units)
        new = self.units.update(totals, self.thresholds[units], old)
        inner[:, self.size :] += (new - old) @ self._columns[units]
        inner[:, units] = new

    def terms(self, state: Array, unit: int) -> Terms:
        column, gaps = self._columns[unit], self._gaps(state @ self._columns)
        return Terms(column, gaps[(1 - column * state[unit]).astype(np.intp), np.arange(len(column))], source="memory")

    def memory_weights(self, state: Array) -> Floats:
        overlaps = state @ self._columns
        if self._power is None:
            return _softmax(overlaps)
        sizes = (np.abs(overlaps) / (np.abs(overlaps).max() or 1)) ** self._power
        return np.asarray(sizes / (sizes.sum() or 1))

    def energy(self, states: Array, held: Array | None = None) -> Floats:
        overlaps = states @ self._columns
        if self._power is None:
            return -log_sum_exp(overlaps)
        energy: Floats = -((overlaps if self._exact else overlaps / self.size) ** self._power).sum(axis=-1)
        return energy


class SoftmaxDynamics(Dynamics):
    """y ← Σ softmax(β s·y) s, which never raises E = ½‖y‖² − (1/β) ln Σ exp(β s·y) (Ramsauer and others, 2020)."""

    has_energy = True

    def __init__(self, patterns: Array, beta: float, by_distance: bool, units: UnitRule) -> None:
        self._patterns, self._beta, self.size = patterns.astype(np.float64), beta, patterns.shape[1]
        self.units, self.thresholds = units, np.zeros(self.size)
        squares = np.square(self._patterns).sum(axis=1)
        self._handicaps = (squares - squares.max()) / 2 * by_distance
        self._unknown_counts = by_distance and bool((np.abs(self._patterns) != 1).any())

    def _scores(self, states: Array) -> Floats:
        scores: Floats = self._beta * (states @ self._patterns.T - self._handicaps)
        return scores

    def memory_shares(self, state: Array) -> Floats:
        return _softmax(self._scores(state))

    def filled_in(self, cues: Array) -> Array:
        """Each unknown unit, a 0, becomes the mean of the memories, weighted by their likeness on the known units.

        Left at 0 it would count as mid-grey, and favour the memories that are mid-grey there. That cannot happen with
        the dot product or with ±1 memories, so their cues stay as they are, as does a cue that is itself a memory.
        """
        unknown = cues == 0
        if not (self._unknown_counts and unknown.any()):
            return cues
        squares, products = np.square(self._patterns), cues @ self._patterns.T
        gaps = np.square(cues).sum(axis=-1, keepdims=True) + squares.sum(axis=1) - 2 * products
        unknown &= gaps.min(axis=-1, keepdims=True) > 1e-12 * self.size
        shares = _softmax(self._beta * (products - ~unknown @ squares.T / 2))
        return np.where(unknown, shares @ self._patterns, cues)

    def net_input(self, states: Array, held: Array | None = None) -> Floats:
        return self.memory_shares(states) @ self._patterns

    def terms(self, state: Array, unit: int) -> Terms:
        return Terms(self._patterns[:, unit], self.memory_shares(state), source="memory")

    def energy(self, states: Array, held: Array | None = None) -> Floats:
        energy: Floats = np.square(states).sum(axis=-1) / 2 - log_sum_exp(self._scores(states)) / self._beta
        return energy
