"""Units that take any value between off and on."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.patterns.coding import to_bipolar
from attractorlab.core.units.unit_rule import Explanation, UnitRule, Update
from attractorlab.core.wording import Formula, number


class Response(IntEnum):
    SIGMOID = 0
    BOX = 1
    FLOWING_TANH = 2
    FLOWING_ARCTAN = 3


class GreyCode(NamedTuple):
    """Grey units as the kernels take them."""

    response: int
    factor: float
    """The gain, or a box's η."""
    off: float
    tolerance: float


@dataclass(frozen=True)
class GreyUnits(UnitRule):
    """This base takes its net input as it is, within the range."""

    grey = True

    @property
    def values(self) -> tuple[int, ...]:
        raise ValueError("This net's units take grey levels, so its states cannot be counted.")

    @property
    def tolerance(self) -> float:
        return 1e-9

    @property
    def code(self) -> GreyCode | None:
        """None for units that the kernels do not know."""
        return None

    def _coded(self, response: Response, factor: float) -> GreyCode:
        return GreyCode(int(response), float(factor), float(self.off), self.tolerance)

    def update(self, net: Floats, thresholds: Floats, old: Array) -> Array:
        return np.clip(net - thresholds, self.off, 1)

    def formula(self, update: Update) -> Formula:
        """The left side of the update, with its numbers."""
        return "new value", "=", "net"

    def explain(self, update: Update) -> Explanation:
        outcome = f"so it {self.change_in_words(update.old, update.new)}"
        return Explanation(((*self.formula(update), "=", update.new),), outcome, digits=4)

    def change_in_words(self, old: float, new: float) -> str:
        if number(old, 4) == number(new, 4):
            return f"stays at about {number(new, 4)}"
        verb, towards = ("is heading", "towards") if self.continuous_time else ("goes", "to")
        return f"{verb} from {number(old, 4)} {towards} {number(new, 4)}"


@dataclass(frozen=True)
class BoxUnits(GreyUnits):
    """y ← clip(y + η (net − θ))."""

    eta: float

    response = "clip(y + η (net − θ))"

    @property
    def code(self) -> GreyCode:
        return self._coded(Response.BOX, self.eta)

    def update(self, net: Floats, thresholds: Floats, old: Array) -> Array:
        return np.clip(old + self.eta * (net - thresholds), self.off, 1)

    def formula(self, update: Update) -> Formula:
        return "clip(", update.old, "+", self.eta, "×", "(", update.net, "−", update.threshold, "))"


@dataclass(frozen=True)
class SigmoidUnits(GreyUnits):
    """y ← tanh(gain × (net − θ)), or the logistic function of that in binary coding."""

    gain: float

    can_be_chaotic = True

    @property
    def code(self) -> GreyCode:
        return self._coded(Response.SIGMOID, self.gain)

    def update(self, net: Floats, thresholds: Floats, old: Array) -> Array:
        drive = self.gain * (net - thresholds)
        return np.tanh(drive) if self.off else (1 + np.tanh(drive * 0.5)) / 2

    def slope(self, net: Floats, thresholds: Floats) -> Floats:
        decay = np.exp(-np.abs(self.gain * (net - thresholds)) * (1 - self.off))
        return np.asarray((1 - self.off) ** 2 * self.gain * decay / (1 + decay) ** 2)

    def energy(self, states: Array) -> Floats:
        return np.asarray(_sigmoid_integral(to_bipolar(states.astype(np.float64), self.coding)) / self.gain)

    def formula(self, update: Update) -> Formula:
        return "tanh(" if self.off else "logistic(", self.gain, "×", "(", update.net, "−", update.threshold, "))"


@dataclass(frozen=True)
class ContinuousUnits(GreyUnits):
    """Hopfield's (1984): v = g(gain × u), where the potential u is heading for net − θ. Binary units take (1 + g)/2."""

    gain: float
    arctan: bool = False
    precision: float = 1e-6

    continuous_time = True

    @property
    def tolerance(self) -> float:
        return self.precision

    def output(self, drive: Array) -> Array:
        """v from gain × u."""
        signed = np.arctan(np.pi / 2 * drive) * (2 / np.pi) if self.arctan else np.tanh(drive)
        return signed if self.off else (1 + signed) / 2

    def drive(self, states: Array) -> Floats:
        """Its inverse. A cue's ±1 would need an infinite u, so it starts just inside."""
        signed = np.clip(to_bipolar(states, self.coding), -0.999, 0.999)
        return np.asarray(np.tan(np.pi / 2 * signed) * (2 / np.pi) if self.arctan else np.arctanh(signed))

    @property
    def code(self) -> GreyCode:
        return self._coded(Response.FLOWING_ARCTAN if self.arctan else Response.FLOWING_TANH, self.gain)

    def update(self, net: Floats, thresholds: Floats, old: Array) -> Array:
        return self.output(self.gain * (net - thresholds))

    def energy(self, states: Array) -> Floats:
        signed = to_bipolar(states.astype(np.float64), self.coding)
        if self.arctan:
            integral = -np.log(np.maximum(np.cos(np.pi / 2 * signed), 1e-300)).sum(axis=-1) * (4 / np.pi**2)
        else:
            integral = _sigmoid_integral(signed)
        return np.asarray((1 - self.off) / 2 * integral / self.gain)

    def formula(self, update: Update) -> Formula:
        drive = self.gain, "×", "(", update.net, "−", update.threshold, ")"
        signed = ("(2/π) atan(π/2 ×" if self.arctan else "tanh(", *drive, ")")
        return signed if self.off else ("(1 +", *signed, ") / 2")


def _sigmoid_integral(signed: Floats) -> Floats:
    """The integral of tanh's inverse from 0 to each value, summed over the units. Without it an energy could rise."""
    shares = np.maximum(np.stack([1 + signed, 1 - signed]) / 2, 1e-300)
    return np.asarray(((shares * np.log(shares)).sum(axis=0) + np.log(2)).sum(axis=-1))
