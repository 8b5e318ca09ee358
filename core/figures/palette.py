"""Light and dark colours, after Okabe and Ito's hues, which colour-blind people can tell apart."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from attractorlab.core.arrays import Array

SERIES = ("blue", "red", "green", "purple", "sky", "ink", "orange", "faint")
"""The colours of a figure's curves, in turn."""


@dataclass(frozen=True)
class Theme:
    paper: str
    ink: str
    faint: str
    on: str
    off: str
    unknown: str
    blue: str
    orange: str
    red: str
    green: str
    purple: str
    sky: str
    backdrop: str
    """Behind the cards, which are paper."""
    line: str
    spot: str
    """Behind whatever the present step is about."""

    def tint(self, colour: str, share: float = 0.14) -> str:
        """Paper, with a little of this colour."""
        return "#" + bytes(ramp(self.paper, colour, count=101)[round(100 * share)]).hex()

    def ink_on(self, bipolar: float) -> str:
        """The colour of writing on a unit with this value."""
        return self.off if bipolar > 0.2 else self.on

    def named(self, colour: str) -> str:
        """One of this theme's by its name. A code such as #0b2a5b stands for itself."""
        return colour if colour.startswith("#") else str(getattr(self, colour))


LIGHT = Theme(
    paper="#ffffff", ink="#20242c", faint="#687080", on="#22304a", off="#f6f7f9", unknown="#b4bac4",
    blue="#0072b2", orange="#e69f00", red="#b84a00", green="#00795a", purple="#b8579a", sky="#56b4e9",
    backdrop="#f1f3f7", line="#d9dde5", spot="#ffe9b8",
)  # fmt: skip

DARK = Theme(
    paper="#1d2026", ink="#e4e7ec", faint="#969ca8", on="#e9eef7", off="#272b34", unknown="#6a7180",
    blue="#56b4e9", orange="#e69f00", red="#ff8a47", green="#34c79c", purple="#e08fc0", sky="#2f8fd0",
    backdrop="#131519", line="#3a3f4a", spot="#4d3d17",
)  # fmt: skip


@cache
def ramp(*colours: str, count: int = 255) -> Array:
    """(count, 3) bytes that run through the colours. An odd count has the middle colour exactly."""
    stops = np.array([list(bytes.fromhex(colour[1:])) for colour in colours])
    places = np.linspace(0, len(colours) - 1, count)
    return (
        np.stack([np.interp(places, range(len(colours)), channel) for channel in stops.T], 1).round().astype(np.uint8)
    )
