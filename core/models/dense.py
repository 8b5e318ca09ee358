"""Dense, or modern, associative memories."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from numpy.typing import ArrayLike

from attractorlab.core.dynamics.dense import DenseNet, SoftmaxNet
from attractorlab.core.dynamics.layers import Memories
from attractorlab.core.dynamics.log import Dynamics
from attractorlab.core.dynamics.weights import Matrix
from attractorlab.core.models.model import Model
from attractorlab.core.settings import catalogue
from attractorlab.core.settings.kinds import Choice, Setting


@dataclass(eq=False, repr=False)
class _PatternModel(Model):
    """The patterns themselves are the weights, so there is nothing to learn. States are bipolar."""

    run_settings = (catalogue.ONE_PASS, catalogue.MAX_STEPS)

    patterns: ArrayLike

    @classmethod
    def settings(cls) -> list[Setting]:
        return [
            s.only(["bipolar"]) if isinstance(s, Choice) and s is catalogue.CODING else s for s in super().settings()
        ]

    def _read_memories(self) -> Memories:
        memories = self._read_layer(self.patterns)
        if memories.layers[0].coding != "bipolar":
            raise ValueError(
                "A dense memory needs bipolar patterns. Convert 0/1 with 2 × pattern − 1, "
                "or give coding='bipolar' for grey levels."
            )
        return memories

    def _begin_training(self) -> None:
        return None

    @abstractmethod
    def _dynamics(self) -> Dynamics: ...

    def _wire(self) -> None:
        self.blocks, self.dynamics = {"unit → memory": Matrix(self.memories.states.T)}, self._dynamics()


@dataclass(eq=False, repr=False)
class DenseMemory(_PatternModel):
    """E = −Σ F(s·y), with F a power (Krotov and Hopfield, 2016) or the exponential (Demircigil and others, 2017).

    >>> DenseMemory([[1, 1, 1, 1], [1, 1, -1, -1], [1, -1, 1, -1]]).recall([1, 1, 1, 0]).verdict
    fixed point: stored pattern 1
    """

    key, label = "dense", "Dense memory"
    summary = "A sharper energy than Hopfield's holds far more memories, even correlated ones."
    schedules = ("sequential", "sync", "random", "shuffled", "manual")

    _: KW_ONLY
    interaction: str = "exponential"
    power: int | None = None
    tie: str = "keep"

    @classmethod
    def idle_settings(cls, values: Mapping[str, Any], *, typed_weights: bool) -> set[str]:
        return {"coding"} | ({"power"} if values["interaction"] == "exponential" else set())

    def _dynamics(self) -> DenseNet:
        if self.interaction == "exponential" and self.power:
            raise ValueError("power is for a polynomial energy. Give interaction='polynomial' with it.")
        return DenseNet(self.memories.states, (self.power or 3) if self.interaction == "polynomial" else None, self.tie)


@dataclass(eq=False, repr=False)
class SoftmaxMemory(_PatternModel):
    """The continuous dense memory: the next state is the mean of the memories, weighted by a softmax.

    >>> SoftmaxMemory([[1, 0.5, -1], [-0.5, 1, 1]], beta=20).recall([0.6, 0, 0]).final.round(6).tolist()
    [1.0, 0.5, -1.0]
    """

    key, label = "softmax", "Dense memory, softmax"
    summary = "Each step takes the mean of the memories, weighted by their likeness to the state. They may be grey."
    schedules = ("sync",)

    _: KW_ONLY
    beta: float = 1.0
    similarity: str = "distance"

    @classmethod
    def takes_grey(cls, values: Mapping[str, Any]) -> bool:
        return True

    @classmethod
    def idle_settings(cls, values: Mapping[str, Any], *, typed_weights: bool) -> set[str]:
        return {"coding"}

    def _dynamics(self) -> SoftmaxNet:
        return SoftmaxNet(self.memories.states, self.beta, self.similarity == "distance")
