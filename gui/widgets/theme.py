"""Light and dark colours, after Okabe and Ito's hues, which colour-blind people can tell apart."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from PySide6.QtGui import QColor, QGuiApplication

from attractorlab.core.arrays import Array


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

    @property
    def series(self) -> list[str]:
        return [self.blue, self.red, self.green, self.purple, self.sky, self.ink, self.orange, self.faint]


_LIGHT = Theme(
    "#ffffff",
    "#20242c",
    "#7a808a",
    "#22304a",
    "#f6f7f9",
    "#b4bac4",
    "#0072b2",
    "#e69f00",
    "#b84a00",
    "#00795a",
    "#b8579a",
    "#56b4e9",
)
_DARK = Theme(
    "#1d2026",
    "#e4e7ec",
    "#969ca8",
    "#e9eef7",
    "#272b34",
    "#6a7180",
    "#56b4e9",
    "#e69f00",
    "#ff8a47",
    "#34c79c",
    "#e08fc0",
    "#2f8fd0",
)


def theme() -> Theme:
    return _DARK if QGuiApplication.palette().window().color().lightness() < 128 else _LIGHT


@cache
def ramp(*colours: str, count: int = 255) -> Array:
    """(count, 3) bytes that run through the colours. An odd count has the middle colour exactly."""
    stops = np.array([QColor(colour).getRgb()[:3] for colour in colours])  # type: ignore[index]
    places = np.linspace(0, len(colours) - 1, count)
    return (
        np.stack([np.interp(places, range(len(colours)), channel) for channel in stops.T], 1).round().astype(np.uint8)
    )
