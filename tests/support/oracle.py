"""The lecture's rules, written plainly in exact fractions, as the answer that the engine must give."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise, product

import numpy as np


def exact(values):
    return np.vectorize(lambda value: Fraction(value).limit_denominator(10**6), otypes=[object])(
        np.array(values, object)
    )


def hebb(patterns, diagonal, scale):
    patterns = np.array(patterns)
    weights = exact(sum(np.outer(pattern, pattern) for pattern in patterns).tolist())
    if diagonal == "zero":
        np.fill_diagonal(weights, Fraction(0))
    return weights / {"1": 1, "1/n": patterns.shape[1], "1/P": len(patterns)}[scale]


@dataclass
class Oracle:
    weights: np.ndarray
    coding: str = "bipolar"
    tie: str = "keep"
    threshold: object = 0
    external: object = 0
    energy_form: str = "half"

    @property
    def off(self):
        return -1 if self.coding == "bipolar" else 0

    def net(self, state):
        return np.array(state, object) @ self.weights + self.external

    def update(self, state, units):
        excess, new = self.net(state) - self.threshold, list(state)
        for unit in units:
            on_tie = {"keep": state[unit], "on": 1, "off": self.off, "zero": 0}[self.tie]
            new[unit] = 1 if excess[unit] > 0 else self.off if excess[unit] < 0 else on_tie
        return tuple(new)

    def energy(self, state):
        y = np.array(state, object)
        half = -(y @ self.weights @ y) / 2 + ((self.threshold - self.external) * y).sum()
        return float(half * (2 if self.energy_form == "full" else 1))

    def run(self, cue, blocks):
        """The states under a repeated list of blocks, and the attractor's states."""
        states, sweep_ends = [tuple(cue)], {}
        free = [unit for block in blocks for unit in block]
        while True:
            if self.update(states[-1], free) == states[-1]:
                return states, [states[-1]]
            place = (len(states) - 1) % len(blocks)
            if place == 0:
                if states[-1] in sweep_ends:
                    lap = states[sweep_ends[states[-1]] :]
                    if len(lap) > len(blocks) + 1:
                        return states, lap[: -1 : len(blocks)]
                    return states, [state for state, after in pairwise(lap) if state != after]
                sweep_ends[states[-1]] = len(states) - 1
            states.append(self.update(states[-1], blocks[place]))

    def all_states(self, cue, free):
        values = (-1, 0, 1) if (self.coding, self.tie) == ("bipolar", "zero") else (self.off, 1)
        return product(*(values if unit in free else [cue[unit]] for unit in range(len(cue))))
