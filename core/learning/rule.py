"""What a learning rule is given, and what it must offer."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, ClassVar

import numpy as np

from attractorlab.core import limits
from attractorlab.core.arrays import Array, Floats, Shape
from attractorlab.core.dynamics.weights import Matrix, Weights, diagonal_of
from attractorlab.core.progress import checkpoint, slices
from attractorlab.core.settings.declaring import Declared
from attractorlab.core.settings.kinds import Number

_ROWS_TIDIED_AT_ONCE = 48
"""They stay in the processor's cache, and a large matrix needs no copy."""

RATE = Number(
    "rate",
    "Learning rate",
    "The size of each weight change. Left empty it follows from the patterns.",
    rare=True,
    automatic="automatic",
    low=1e-12,
)
EPOCHS = Number(
    "epochs",
    "Most epochs",
    "Training gives up after this many passes through the memories.",
    rare=True,
    automatic="automatic",
    low=1,
    high=10**7,
    whole=True,
)
MARGIN = Number(
    "margin",
    "Margin",
    "Training goes on until every net input is this far on the right side.",
    rare=True,
    automatic="automatic",
    low=0,
    high=1000,
)


class Association(Enum):
    AUTO = auto()
    """Each pattern to itself."""
    ONE_WAY = auto()
    """Each input to its target."""
    TWO_WAY = auto()
    """That, and back through the transposed weights."""


@dataclass(frozen=True, eq=False)
class TrainingSet:
    """``inputs`` is (P, n) and ``targets`` (P, m). The ``STACKING_RULES`` also take a stack of each, for many nets."""

    inputs: Array
    targets: Array
    association: Association
    zero_diagonal: bool = False
    binary_targets: bool = False
    scale: str = "1"
    settings: Mapping[str, Any] = field(default_factory=dict)
    """The values of the rule's own settings, by name."""
    linear_outputs: bool = False
    """Whether the outputs are the net inputs themselves, with no threshold."""

    @property
    def count(self) -> int:
        """The number of patterns."""
        return int(self.inputs.shape[-2])

    @property
    def shape(self) -> Shape:
        """That of the weights."""
        return self.inputs.shape[-1], self.targets.shape[-1]

    @property
    def divisor(self) -> float:
        return float({"1": 1, "1/n": self.shape[0], "1/P": self.count}[self.scale])

    @property
    def largest_square(self) -> float:
        """The largest ‖x‖², from which a safe learning rate follows."""
        return float(np.square(self.inputs, dtype=np.float64).sum(axis=1).max()) or 1.0

    def gram(self) -> Floats:
        limits.require_matrix_fits(self.count, self.count, "Use fewer patterns, or another rule.")
        inputs = self.inputs.astype(np.float64)
        return inputs @ inputs.T


@dataclass(frozen=True)
class Margins:
    """The vectors from which one pattern's change to the weights is made: one beside W, and some above it."""

    side: tuple[str, Array]
    top: dict[str, Array]
    factors: tuple[str, ...] = ()
    """Where Δw_ij is ``rate`` × the side's entry i × a product of entries j: the rows of ``top`` in that product."""
    rate: float = 1.0


class Rule(ABC):
    """An instance is one training set being learnt. This base is a one-shot rule: it sees each pattern once."""

    key: ClassVar[str]
    label: ClassVar[str]
    help: ClassVar[str]
    formula: ClassVar[str] = ""
    """As plain text, in which _{ij} is a subscript."""
    associations: ClassVar[frozenset[Association]] = frozenset({Association.AUTO, Association.ONE_WAY})
    conventions: ClassVar[frozenset[str]] = frozenset({"diagonal"})
    """Which of the model's settings ``diagonal`` and ``scale`` it follows."""
    settings: ClassVar[tuple[Declared, ...]] = ()
    """Its own, which each model that offers the rule then offers too."""
    error_name: ClassVar[str] = ""
    """What an epoch's error measures. It is empty for a one-shot rule, which has no epochs."""
    needs_signs: ClassVar[bool] = False
    """Whether it learns on ±1 alone, whatever the coding."""
    shifts_binary_thresholds: ClassVar[bool] = True
    """Whether a binary net that learnt on ±1 gets ½ Σ w added to θ, so that it behaves as the bipolar net."""
    needs_matrix: ClassVar[bool] = True
    by_pattern: ClassVar[bool] = True
    divisible: ClassVar[bool] = True
    """Whether part of an epoch costs only its share, so that a long epoch can be cut up to allow cancelling."""

    def __init__(self, training_set: TrainingSet) -> None:
        if self.needs_matrix:
            limits.require_matrix_fits(*training_set.shape)
        self.training_set = training_set
        self.values = {each.setting.name: each.default for each in self.settings} | dict(training_set.settings)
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

    def margins(self, pattern: int) -> Margins | None:
        """Those of this pattern, if it were presented now. None for a rule that makes no outer product of it."""
        return None

    def obstacle(self) -> str:
        """Why this rule may fail on this training set, if that is known."""
        return ""

    def tidy(self, matrix: Floats, noise: float = 0.0, *, symmetric: bool = False) -> Matrix:
        """In place: clear what is only rounding ``noise``, which would decide ties, and zero the diagonal if asked.

        An autoassociator's matrix is made symmetric if it is so in theory, as ``symmetric`` says, or nearly so.
        """
        faint = noise * np.maximum(matrix.max((-2, -1), keepdims=True), -matrix.min((-2, -1), keepdims=True))
        mirrored = self.training_set.association is Association.AUTO and (
            symmetric or bool((np.abs(matrix - matrix.mT) <= faint).all())
        )
        for rows in slices(matrix.shape[-2], _ROWS_TIDIED_AT_ONCE):
            checkpoint()
            columns = slice(rows.start if mirrored else 0, None)
            band = matrix[..., rows, columns]
            if mirrored:
                band = (band + matrix[..., columns, rows].mT) * 0.5
            band[np.abs(band) <= faint] = 0
            if mirrored:
                matrix[..., rows, columns], matrix[..., columns, rows] = band, band.mT
        if self.training_set.zero_diagonal:
            diagonal_of(matrix)[:] = 0
        return Matrix(matrix)


class TrainedRule(Rule):
    """A rule that goes through the patterns again and again."""

    default_epochs: ClassVar[int] = 20_000
    error_name = "mean squared error"
    parameters: Array
    """All that training changes, so that the last good values can be put back."""

    @property
    def margin(self) -> float:
        return 1.0 if self.values["margin"] is None else self.values["margin"]

    @abstractmethod
    def end_epoch(self) -> tuple[float, bool]:
        """The epoch's error, scaled so that zero weights give at most 1, and whether the goal is reached."""

    def divergence(self) -> str:
        return "Lower it, or leave it empty so that it follows from the patterns."
