"""What a learning rule is given, and what it must offer."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar

import numpy as np

from attractorlab.core import limits
from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.weights import Matrix, Weights


class Mapping(Enum):
    AUTO = auto()
    """Each pattern to itself."""
    ONE_WAY = auto()
    """Each input to its target."""
    TWO_WAY = auto()
    """That, and back through the transposed weights."""


@dataclass(frozen=True, eq=False)
class Lesson:
    """``inputs`` is (P, n) and ``targets`` (P, m). A setting left as None takes the rule's own default."""

    inputs: Array
    targets: Array
    mapping: Mapping
    zero_diagonal: bool = False
    binary_targets: bool = False
    scale: str = "1"
    rate: float | None = None
    epochs: int | None = None
    margin: float | None = None
    hidden: tuple[int, ...] = ()
    seed: int = 0

    @property
    def divisor(self) -> float:
        return float({"1": 1, "1/n": self.inputs.shape[1], "1/P": len(self.inputs)}[self.scale])

    @property
    def largest_square(self) -> float:
        """The largest ‖x‖², from which a safe learning rate follows."""
        return float(np.square(self.inputs, dtype=np.float64).sum(axis=1).max()) or 1.0

    def gram(self) -> Floats:
        limits.require_matrix_fits(len(self.inputs), len(self.inputs), "Use fewer patterns, or another rule.")
        inputs = self.inputs.astype(np.float64)
        return inputs @ inputs.T


class Rule(ABC):
    """An instance is one lesson being learnt. This base is a one-shot rule: it sees each pattern once."""

    key: ClassVar[str]
    label: ClassVar[str]
    help: ClassVar[str]
    mappings: ClassVar[frozenset[Mapping]] = frozenset({Mapping.AUTO, Mapping.ONE_WAY})
    uses: ClassVar[frozenset[str]] = frozenset({"diagonal"})
    """Which of the settings in ``OPTIONAL_SETTINGS`` have an effect."""
    needs_signs: ClassVar[bool] = False
    """Whether it learns on ±1 alone, whatever the coding."""
    shifts_binary_thresholds: ClassVar[bool] = True
    """Whether a binary net that learnt on ±1 gets ½ Σ w added to θ, so that it behaves as the bipolar net."""
    needs_matrix: ClassVar[bool] = True
    by_pattern: ClassVar[bool] = True
    divisible: ClassVar[bool] = True
    """Whether part of an epoch costs only its share, so that a long epoch can be cut up to allow cancelling."""

    def __init__(self, lesson: Lesson) -> None:
        if self.needs_matrix:
            limits.require_matrix_fits(lesson.inputs.shape[1], lesson.targets.shape[1])
        self.lesson = lesson
        self.seen = 0

    def present(self, start: int, stop: int) -> None:
        """Learn from these patterns, in order."""
        self.seen = stop

    @abstractmethod
    def weights(self) -> Weights:
        """The weights so far. Later learning must not change what this returns."""

    def levels(self, weights: Weights, *, backward: bool = False) -> Floats | float:
        """The thresholds that this rule's weights need, where the user gives none."""
        return 0.0

    def obstacle(self) -> str:
        """Why this rule may fail on this lesson, if that is known."""
        return ""

    def tidy(self, matrix: Floats, noise: float = 0.0) -> Matrix:
        """Clear what is only rounding ``noise``, which would otherwise decide ties, and zero the diagonal if asked."""
        floor = noise * np.abs(matrix).max()
        if self.lesson.mapping is Mapping.AUTO and np.abs(matrix - matrix.T).max() <= floor:
            matrix = (matrix + matrix.T) / 2
        matrix[np.abs(matrix) <= floor] = 0
        if self.lesson.zero_diagonal:
            np.fill_diagonal(matrix, 0)
        return Matrix(matrix)


class TrainedRule(Rule):
    """A rule that goes through the patterns again and again."""

    default_epochs: ClassVar[int] = 20_000
    error_name: ClassVar[str] = "mean squared error"
    parameters: Array
    """All that training changes, so that the last good values can be put back."""

    @property
    def margin(self) -> float:
        return 1.0 if self.lesson.margin is None else self.lesson.margin

    @abstractmethod
    def end_epoch(self) -> tuple[float, bool]:
        """The epoch's error, scaled so that zero weights give at most 1, and whether the goal is reached."""

    def divergence(self) -> str:
        return "Lower it, or leave it empty so that it follows from the patterns."


OPTIONAL_SETTINGS = frozenset({"diagonal", "scale", "rate", "epochs", "margin"})
