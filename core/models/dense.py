"""Dense, or modern, associative memories."""

import math
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.arrays import LARGE, Array, compact
from attractorlab.core.dynamics.dense import DenseDynamics
from attractorlab.core.dynamics.dynamics import Dynamics
from attractorlab.core.dynamics.layers import Layer
from attractorlab.core.dynamics.softmax import SoftmaxDynamics, SoftmaxStack, usual_beta
from attractorlab.core.dynamics.weights import Matrix
from attractorlab.core.models.model import Model
from attractorlab.core.patterns.coding import GreyScale, as_rows, is_masked, numeric, picture_shape, unmasked
from attractorlab.core.runs.memories import Memories
from attractorlab.core.settings import catalogue
from attractorlab.core.settings.catalogue import TIE
from attractorlab.core.settings.declaring import declared
from attractorlab.core.settings.kinds import Choice, Number
from attractorlab.core.units.grey import GreyUnits
from attractorlab.core.units.threshold import ThresholdUnits
from attractorlab.core.units.unit_rule import UnitRule

INTERACTION = Choice(
    "interaction",
    "Function F",
    "The energy is −Σ F(s·y), over the memories s. A rectified F is 0 where s·y is negative.",
    options={"polynomial": "Polynomial", "rectified": "Rectified polynomial", "exponential": "Exponential"},
)
POWER = Number(
    "power",
    "Power",
    "F(m) = m to this power. 2 gives the Hopfield net, unless F is rectified.",
    automatic="3",
    low=2,
    high=10**6,
    whole=True,
)
BETA = Number(
    "beta",
    "Sharpness β",
    "The larger it is, the more the nearest memory outweighs the rest. "
    "Left empty it is 1 for ±1 memories, and for grey ones keeps the most alike apart.",
    automatic="automatic",
    low=1e-9,
    high=1e9,
)
SIMILARITY = Choice(
    "similarity",
    "Similarity",
    "The dot product s·y, or that less ½‖s‖², which ranks grey memories by distance. For ±1 they are the same.",
    rare=True,
    options={"distance": "Distance", "dot": "Dot product"},
)
_BIPOLAR = replace(catalogue.CODING.only(["bipolar"]), help="Units run from −1 to +1, and 0 in a cue means unknown.")


@dataclass(eq=False, repr=False)
class _PatternModel(Model):
    """The patterns themselves are the weights, so there is nothing to learn. States are bipolar."""

    run_settings = (catalogue.ONE_PASS, catalogue.MAX_STEPS)

    patterns: ArrayLike
    _: KW_ONLY
    coding: str | None = declared(_BIPOLAR, None)

    def _read_memories(self) -> Memories:
        memories = self._read_layer(self.patterns)
        if memories.layers[0].coding != "bipolar":
            raise ValueError("A dense memory needs bipolar patterns. Convert 0/1 with 2 × pattern − 1.")
        return memories

    @classmethod
    def capacity_estimate(cls, values: Mapping[str, Any], size: int) -> tuple[str, float]:
        if values.get("interaction", "exponential") == "exponential":
            return "2^(n/2)", 2.0 ** min(size / 2, 1000)
        power = min(values["power"] or 3, 30)
        divisor = 2 * math.prod(range(2 * power - 3, 0, -2))
        return f"n^{power - 1}/({divisor:,} ln n)", float(size) ** (power - 1) / (divisor * math.log(size))

    def _begin_training(self) -> None:
        return None

    @abstractmethod
    def _dynamics(self) -> Dynamics: ...

    def _wire(self) -> None:
        self.blocks, self.dynamics = {"unit → memory": Matrix(self.memories.states.T)}, self._dynamics()


@dataclass(eq=False, repr=False, kw_only=True)
class DenseMemory(_PatternModel):
    """A dense associative memory, whose sharp energy holds far more patterns than Hopfield's.

    E = −Σ F(s·y), over the memories s. A unit takes whichever value gives the lower energy.

    Parameters
    ----------
    patterns : array_like, shape (P, n)
        The memories, in ±1.

    References
    ----------
    Krotov and Hopfield (2016), Dense associative memory for pattern recognition, NIPS 29.
    Demircigil and others (2017), On a model of associative memory with huge storage capacity, Journal of
    Statistical Physics 168.

    Examples
    --------
    >>> DenseMemory([[1, 1, 1, 1], [1, 1, -1, -1], [1, -1, 1, -1]]).recall([1, 1, 1, 0]).verdict
    fixed point: stored pattern 1
    """

    key, label = "dense", "Dense memory"
    summary = "A sharper energy than Hopfield's holds far more memories, even correlated ones."
    schedules = ("sequential", "sync", "random", "shuffled", "manual")

    interaction: str = declared(INTERACTION, "exponential")
    power: int | None = declared(POWER, None)
    tie: str = declared(TIE, "keep")

    @classmethod
    def unit_rule(cls, values: Mapping[str, Any]) -> ThresholdUnits:
        return ThresholdUnits("bipolar", values["tie"])

    @classmethod
    def idle_settings(cls, values: Mapping[str, Any], *, typed_weights: bool) -> set[str]:
        return {"coding"} | ({"power"} if values["interaction"] == "exponential" else set())

    def _idle(self) -> set[str]:
        return set()  # a power that cannot be used is refused

    def _dynamics(self) -> DenseDynamics:
        if self.interaction == "exponential" and self.power:
            raise ValueError("power is for a polynomial energy. Give interaction='polynomial' with it.")
        power = (self.power or 3) if self.interaction != "exponential" else None
        units = self.unit_rule(self.values)
        return DenseDynamics(self.memories.states, power, units, rectified=self.interaction == "rectified")


@dataclass(eq=False, repr=False, kw_only=True)
class SoftmaxMemory(_PatternModel):
    """The continuous dense memory, whose next state is a weighted mean of the memories.

    y ← Σ softmax(β s·y) s, over the memories s, with all values brought to the scale from −1 to 1.

    Parameters
    ----------
    patterns : array_like, shape (P, n)
        The memories: rows, or a stack of grey or colour pictures, at any scale. Cues and results have that scale too.
        Only on the scale from −1 to 1 does a 0 in a cue mean unknown. On any other, mask the unknown units.

    References
    ----------
    Ramsauer and others (2021), Hopfield networks is all you need, ICLR.

    Examples
    --------
    >>> SoftmaxMemory([[1, 0.5, -1], [-0.5, 1, 1]], beta=20).recall([0.6, 0, 0]).final.round(6).tolist()
    [1.0, 0.5, -1.0]
    """

    key, label = "softmax", "Dense memory, softmax"
    summary = "Each step takes the mean of the memories, weighted by their likeness to the state. They may be grey."
    schedules = ("sync",)

    beta: float | None = declared(BETA, None)
    similarity: str = declared(SIMILARITY, "distance")

    @classmethod
    def unit_rule(cls, values: Mapping[str, Any]) -> UnitRule:
        return GreyUnits("bipolar")

    @classmethod
    def idle_settings(cls, values: Mapping[str, Any], *, typed_weights: bool) -> set[str]:
        return {"coding"}

    def _dynamics(self) -> SoftmaxDynamics:
        beta = self.beta or usual_beta(self.memories.states)
        return SoftmaxDynamics(self.memories.states, beta, self.similarity == "distance", self.unit_rule(self.values))

    @property
    def stacks(self) -> bool:
        return True

    def stack_storing(self, states: Array) -> SoftmaxStack:
        return SoftmaxStack(states.astype(np.float64), self.beta or usual_beta(states), self.dynamics.units)

    def _read_memories(self) -> Memories:
        given = numeric(self.patterns, "patterns")
        if not given.size or (scale := _scale_of(given, self.coding)) is None:
            if not _can_be_shared(given):
                return super()._read_memories()
            layer = Layer("", slice(0, given.shape[1]), "bipolar", picture_shape(self.patterns))
            return Memories(compact(as_rows(given), copy=False), (layer,), self._named(len(given)))
        memories = self._read_layer(self.patterns, levels=scale.inwards(as_rows(given)))
        return replace(memories, scale=scale)

    def read_states(self, values: ArrayLike, what: str, layers: Sequence[Layer] = (), *, many: bool = False) -> Array:
        if scale := self.memories.scale:
            hidden = (
                np.array([np.ma.getmaskarray(part) for part in values])
                if isinstance(values, list | tuple) and is_masked(values)
                else np.ma.getmask(values)
            )
            values = np.where(hidden, 0, scale.inwards(numeric(unmasked(values), what)))
        return super().read_states(values, what, layers, many=many)


def _can_be_shared(patterns: Array) -> bool:
    """Large read-only rows, such as the shelf's, are used as they are."""
    is_narrow = patterns.dtype in (np.int8, np.float32)
    return is_narrow and patterns.ndim == 2 and patterns.size >= LARGE and not patterns.flags.writeable


def _scale_of(patterns: Array, coding: str | None) -> GreyScale | None:
    """None for values that run from −1 to 1 as they are."""
    low, high = float(patterns.min()), float(patterns.max())
    if low >= -1 and high <= 1 and (low < 0 or low == 1 or coding):
        return None
    if low >= 0 and high <= 255:
        return GreyScale(0, 1 if high <= 1 else 255)
    return GreyScale(min(low, 0), max(high, 0))
