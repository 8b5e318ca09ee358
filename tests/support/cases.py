"""Random small nets under every convention, each with its oracle."""

from dataclasses import dataclass

import numpy as np
from hypothesis import strategies as st

from attractorlab.core import Autoassociator, Hopfield
from support.oracle import Oracle, exact, hebb


def rows(values, count, size):
    return st.lists(st.lists(st.sampled_from(values), min_size=size, max_size=size), min_size=count, max_size=count)


@dataclass
class Case:
    net: object
    oracle: Oracle
    cue: list
    hold_cue: bool
    clamped: list

    @property
    def options(self):
        return {"hold_cue": self.hold_cue, "clamped": self.clamped}

    def blocks(self, schedule):
        order = range(len(self.cue)) if isinstance(schedule, str) else schedule
        free = [unit for unit in order if unit not in self.clamped]
        return [free] if schedule == "sync" or not free else [[unit] for unit in free]


@st.composite
def cases(draw, largest=7):
    size, coding = draw(st.integers(2, largest)), draw(st.sampled_from(["bipolar", "binary"]))
    levels = st.sampled_from([0, 0, 1, -1, 0.5, 0.1, 0.2, -0.3, 1 / 3])
    settings = {
        "coding": coding,
        "tie": draw(st.sampled_from(["keep", "on", "off", "zero"])),
        "threshold": draw(levels | st.lists(levels, min_size=size, max_size=size)),
        "energy_form": draw(st.sampled_from(["half", "full"])),
    }
    off = -1 if coding == "bipolar" else 0
    model = draw(st.sampled_from([Hopfield, Autoassociator, "whole", "tenths"]))
    if isinstance(model, str):
        matrix = np.array(draw(rows(range(-3, 4), size, size)))
        matrix = (matrix + matrix.T * draw(st.booleans())) / (1 if model == "whole" else 10)
        net, weights = Hopfield.from_weights(matrix, **settings), exact(matrix)
    else:
        patterns = np.array(draw(rows([off, 1], draw(st.integers(1, 5)), size)))
        diagonal, scale = draw(st.sampled_from(["zero", "keep"])), draw(st.sampled_from(["1", "1/n", "1/P"]))
        net = model(patterns, diagonal=diagonal, scale=scale, **settings)
        weights = hebb(2 * patterns - 1 if model is Hopfield and off == 0 else patterns, diagonal, scale)
    cue, hold_cue = draw(rows([off, 1, off, 1, 0], 1, size))[0], draw(st.booleans())
    external = np.array(cue, object) * hold_cue
    oracle = Oracle(weights, coding, settings["tie"], exact(settings["threshold"]), external, settings["energy_form"])
    return Case(net, oracle, cue, hold_cue, draw(st.lists(st.integers(0, size - 1), max_size=2)))


def fixed_schedules(size):
    return st.sampled_from(["sync", "sequential"]) | st.lists(st.integers(0, size - 1), min_size=1, max_size=2 * size)
