"""The softmax memory."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from attractorlab.core.arrays import Array, Floats, bands
from attractorlab.core.dynamics.dynamics import Dynamics, Terms
from attractorlab.core.dynamics.softmax_kernels import mean_of_the_best
from attractorlab.core.progress import checkpoint, one_blas_thread, slices
from attractorlab.core.recent import Recent
from attractorlab.core.units.unit_rule import UnitRule

_WORTH_SCREENING = 2**19
"""Patterns × units."""
_NEGLIGIBLE = 37
"""Memories that together have under e to the minus this of the weight change no float64."""
_POOLED = 8
_BOUNDS_AT_ONCE = 2**23
_SCORES_AT_ONCE = 2**21
_VALUES_AT_ONCE = 2**17
_MOST_SCREENED_SINGLY = 64
_SAMPLED = 64
_SHARPNESS = 1000.0
"""The usual β, times the squared distance between the two most alike memories of a sample."""


def log_sum_exp(values: Floats) -> Floats:
    """ln Σ exp along the last axis, without overflow."""
    top = values.max(axis=-1)
    gaps = values - top[..., None]
    total: Floats = top + np.log(np.exp(gaps, out=gaps).sum(axis=-1))
    return total


def softmax(scores: Floats) -> Floats:
    """Along the last axis. Shares that are too small to matter are exactly 0."""
    shares: Floats = scores - scores.max(axis=-1, keepdims=True)
    np.maximum(shares, -700, out=shares)  # lower ones are slow
    np.exp(shares, out=shares)
    shares[shares < 1e-300] = 0
    shares /= shares.sum(axis=-1, keepdims=True)
    return shares


def _depth(count: int) -> float:
    """How far under the best of so many scores one may be, and still count."""
    return _NEGLIGIBLE + math.log(count)


def _winners(scores: Floats) -> tuple[Array, Array]:
    """Each row's best memory, and the rows in which another counts too. In the rest, the mean is that memory."""
    counting = scores >= scores.max(axis=1, keepdims=True) - _depth(scores.shape[1])
    return counting.argmax(axis=1), np.flatnonzero(np.count_nonzero(counting, axis=1) != 1)


def _squares(rows: Array) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", rows, rows, dtype=np.float64))


def usual_beta(patterns: Array) -> float:
    """1 for ±1 memories, which differ by a whole bit at least. For grey ones, what keeps the most alike apart."""
    if patterns.dtype.kind == "i" and patterns.all():
        return 1.0
    sample, nearest = patterns[:: -(-len(patterns) // _SAMPLED)].astype(np.float64), np.inf
    squares = _squares(sample)[:, None]
    with one_blas_thread():
        for band in bands(patterns):
            checkpoint()
            rows = patterns[band].astype(np.float64, copy=False)
            gaps = squares + _squares(rows) - 2 * (sample @ rows.T)
            nearest = gaps.min(where=gaps > 1e-9 * rows.shape[1], initial=nearest)
    return float(f"{np.clip(_SHARPNESS / nearest, 1, 1e9):.2g}")


def _coarse(rows: Array) -> Array:
    """A few numbers for each row, whose product with another's is at least the product of the two rows.

    They are its parts along the means of short stretches of units, and last the length of what that leaves out.
    """
    starts = np.arange(0, rows.shape[1], _POOLED)
    parts = np.add.reduceat(rows, starts, axis=1, dtype=np.float64) / np.sqrt(np.diff(starts, append=rows.shape[1]))
    return np.column_stack([parts, np.sqrt(np.maximum(0, _squares(rows) - _squares(parts)) + 1e-9)])


class SoftmaxDynamics(Dynamics):
    """y ← Σ softmax(β s·y) s, which never raises E = ½‖y‖² − (1/β) ln Σ exp(β s·y) (Ramsauer and others, 2020).

    Among many memories, cheap bounds rule most out: first coarse ones, and then float32. The rest are scored in full.
    """

    has_energy = True

    def __init__(self, patterns: Array, beta: float, by_distance: bool, units: UnitRule) -> None:
        self._screens = patterns.size >= _WORTH_SCREENING
        self._patterns = patterns if self._screens else patterns.astype(np.float64)
        self.beta, self._by_distance, self.size = beta, by_distance, patterns.shape[1]
        self.units, self.thresholds = units, np.zeros(self.size)
        self._lengths = _squares(patterns) / 2 if by_distance else np.zeros(len(patterns))
        self._recent_scores, self._recent_means = Recent(), Recent()
        self._unknown_counts = by_distance and bool((2 * self._lengths != self.size).any())

    def _in_float64(self) -> Iterator[tuple[slice, Floats]]:
        """The patterns, a band at a time unless they are float64 already."""
        for band in [slice(None)] if self._patterns.dtype == np.float64 else bands(self._patterns):
            yield band, self._patterns[band].astype(np.float64, copy=False)

    def _scores(self, states: Array, known: Array | None = None) -> Floats:
        """Among the ``known`` units alone, if those are given."""
        scores = np.empty((*states.shape[:-1], len(self._patterns)))
        for band, patterns in self._in_float64():
            scores[..., band] = states @ patterns.T
            scores[..., band] -= self._lengths[band] if known is None else known @ np.square(patterns).T / 2
        scores *= self.beta
        return scores

    def _scoring_bands(self, count: int) -> Iterator[slice]:
        """Of so many states, as many at a time as can be scored against every memory in little space."""
        for band in slices(count, max(1, _SCORES_AT_ONCE // len(self._patterns))):
            checkpoint()
            yield band

    def _mean_of_all(self, states: Floats, known: Array | None) -> Floats:
        scores = self._scores(states, known)
        best, mixed = _winners(scores)
        means: Floats = self._patterns[best].astype(np.float64, copy=False)
        if len(mixed):
            shares = softmax(scores[mixed])
            means[mixed] = sum(shares[:, band] @ patterns for band, patterns in self._in_float64())
        return means

    @cached_property
    def _coarse_patterns(self) -> Array:
        """Each pattern's coarse numbers, and last what is added to its product to bound its score."""
        coarse = np.empty((len(self._patterns), math.ceil(self.size / _POOLED) + 2), np.float32)
        for band in bands(self._patterns):
            checkpoint()
            coarse[band, :-1] = _coarse(self._patterns[band])
        coarse[:, -1] = self._rounding - self._lengths
        return coarse

    @cached_property
    def _singles(self) -> Array:
        return self._patterns.astype(np.float32, copy=False)

    @property
    def _rounding(self) -> float:
        """The most that float32 can lose of a score, since no value is larger than 1."""
        return 2.0**-23 * self.size * (self.size + 8)

    def _coarse_bounds(self, states: Floats, known: None) -> Array:
        return np.asarray(
            np.column_stack([_coarse(states), np.ones(len(states))]).astype(np.float32) @ self._coarse_patterns.T
        )

    def _close_bounds(self, states: Floats, known: Array | None) -> Array:
        bounds: Array = states.astype(np.float32) @ self._singles.T
        if known is None:
            bounds += (self._rounding - self._lengths).astype(np.float32)
            return bounds
        masks = (known[:1] if (known == known[0]).all() else known).astype(np.float32) / 2
        for band in bands(self._singles):
            bounds[:, band] += 2 * self._rounding - masks @ np.square(self._singles[band]).T
        return bounds

    def _weighted_mean(self, states: Floats, known: Array | None = None) -> Floats:
        """For rows of states. Each sieve leaves to the next the rows for which it rules too few memories out."""
        means, count = np.empty(states.shape), len(self._patterns)
        sieves: list[tuple[Callable[..., Array], int]] = []
        if self._screens and known is None:
            sieves.append((self._coarse_bounds, count // 64))
        if self._screens:
            sieves.append((self._close_bounds, count // 8))
        for band in slices(len(states), max(1, _BOUNDS_AT_ONCE // count)):
            rows = np.arange(band.start, band.stop)
            for bound, most in sieves:
                if len(rows):
                    found, done = self._sieved_mean(states[rows], None if known is None else known[rows], bound, most)
                    means[rows[done]], rows = found[done], rows[~done]
            for part in self._scoring_bands(len(rows)):
                left = rows[part]
                means[left] = self._mean_of_all(states[left], None if known is None else known[left])
        return means

    def _sieved_mean(
        self, states: Floats, known: Array | None, bound: Callable[..., Array], most: int
    ) -> tuple[Floats, Array]:
        """The means, and which of them were found by scoring only about ``most`` memories."""
        checkpoint()
        counted = np.full((1, self.size), float(self._by_distance)) if known is None else known.astype(np.float64)
        means, done = np.empty(states.shape), np.empty(len(states), np.bool_)
        depth = _depth(len(self._patterns))
        mean_of_the_best(self._patterns, states, counted, bound(states, known), self.beta, depth, most + 1, means, done)
        return means, done

    def _telling_scores(self, state: Array) -> Floats:
        """One state's scores, perhaps with −∞ for memories that have no weight."""
        return self._recent_scores.result(self._screened_scores, state) if self._screens else self._scores(state)

    def _screened_scores(self, state: Array) -> Floats:
        count = len(self._patterns)
        scores, depth = np.full(count, -np.inf), _depth(count) / self.beta
        for bound in (self._coarse_bounds, self._close_bounds):
            bounds = bound(state[None], None)[0]
            kept = np.flatnonzero(bounds >= self._unscaled_scores(state, bounds.argmax()) - depth)
            if len(kept) <= count // 16:
                break
        for band in slices(len(kept), max(1, _VALUES_AT_ONCE // self.size)):
            scores[kept[band]] = self.beta * self._unscaled_scores(state, kept[band])
        return scores

    def _unscaled_scores(self, state: Array, rows: Array | np.intp) -> Floats:
        return np.asarray(self._patterns[rows].astype(np.float64, copy=False) @ state - self._lengths[rows])

    def memory_shares(self, state: Array) -> Floats:
        return softmax(self._telling_scores(state))

    @cached_property
    def _with_zeros(self) -> set[bytes]:
        return {(row.astype(np.float64) + 0.0).tobytes() for row in self._patterns[~self._patterns.all(axis=1)]}

    def filled_in(self, cues: Array) -> Array:
        """Each unknown unit, a 0, becomes the mean of the memories, weighted by their likeness on the known units.

        Left at 0 it would count as mid-grey, and favour the memories that are mid-grey there. That cannot happen with
        the dot product or with ±1 memories, so their cues stay as they are, as does a cue that is itself a memory.
        """
        if not self._unknown_counts or cues.all():
            return cues
        rows = np.array(cues, np.float64, ndmin=2) + 0.0
        partial = [place for place, row in enumerate(rows) if not row.all() and row.tobytes() not in self._with_zeros]
        known = rows[partial] != 0
        rows[partial] = np.where(known, rows[partial], self._weighted_mean(rows[partial], known))
        return rows.reshape(cues.shape)

    def net_input(self, states: Array, held: Array | None = None) -> Floats:
        rows = np.asarray(states, np.float64).reshape(-1, self.size)
        if self._screens and len(rows) == 1:
            return self._recent_means.result(self._weighted_mean, rows).reshape(states.shape).copy()
        return self._weighted_mean(rows).reshape(states.shape)

    def terms(self, state: Array, unit: int) -> Terms:
        return Terms(self._patterns[:, unit].astype(np.float64), self.memory_shares(state), source="memory")

    def energy(self, states: Array, held: Array | None = None) -> Floats:
        rows = states.reshape(-1, self.size)
        sums = np.empty(len(rows))
        if self._screens and len(rows) <= _MOST_SCREENED_SINGLY:
            sums[:] = [log_sum_exp(self._telling_scores(row)) for row in rows]
        else:
            for band in self._scoring_bands(len(rows)):
                sums[band] = log_sum_exp(self._scores(rows[band]))
        pull = sums.reshape(states.shape[:-1]) / self.beta + self._lengths.max()
        return np.asarray(np.square(states).sum(axis=-1) / 2 - pull)


@dataclass(eq=False)
class SoftmaxStack(Dynamics):
    """Many softmax memories of ±1 patterns. Those all have one length, so either similarity gives the same shares."""

    patterns: Floats
    """(nets, P, n)."""
    beta: float
    units: UnitRule

    def __post_init__(self) -> None:
        self.size, self.thresholds = self.patterns.shape[2], np.zeros(self.patterns.shape[::2])

    def members(self, rows: Array | slice | int) -> Self:
        return replace(self, patterns=self.patterns[rows])

    def net_input(self, states: Array, held: Array | None = None) -> Floats:
        scores = self.beta * (self.patterns @ states[..., None])[..., 0]
        best, mixed = _winners(scores)
        means: Floats = self.patterns[np.arange(len(best)), best]
        if len(mixed):
            means[mixed] = (softmax(scores[mixed])[:, None] @ self.patterns[mixed])[:, 0]
        return means

    def terms(self, state: Array, unit: int) -> Terms:
        raise ValueError("A stack of nets has no single unit to explain.")
