"""Memories with hidden layers, trained by backpropagation and recalled by feedback."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.arrays import Array
from attractorlab.core.dynamics.feed_forward import FeedForwardNet
from attractorlab.core.dynamics.feedback import FeedbackDynamics
from attractorlab.core.dynamics.weights import Matrix
from attractorlab.core.learning.backpropagation import TRAINING_NOISE, Backpropagation
from attractorlab.core.learning.rule import EPOCHS, MARGIN, RATE, Association, TrainingSet
from attractorlab.core.learning.training import Training
from attractorlab.core.models.model import Model
from attractorlab.core.models.two_layers import TwoLayerModel
from attractorlab.core.runs.memories import Memories
from attractorlab.core.settings.catalogue import SEED
from attractorlab.core.settings.declaring import declared
from attractorlab.core.settings.kinds import Numbers
from attractorlab.core.units.threshold import ThresholdUnits

HIDDEN = Numbers(
    "hidden",
    "Hidden units",
    "The size of each hidden layer, such as 16, or 24 12 for two layers.",
    automatic="automatic",
    low=1,
    high=8192,
    whole=True,
)


@dataclass(eq=False, repr=False, kw_only=True)
class _HiddenModel(Model):
    schedules = ("sync", "sequential", "random", "shuffled", "manual")

    hidden: int | Sequence[int] | None = declared(HIDDEN, None)
    rate: float | None = declared(RATE, None)
    epochs: int | None = declared(EPOCHS, None)
    margin: float | None = declared(MARGIN, None)
    training_noise: float = declared(TRAINING_NOISE, 0.0)
    seed: int = declared(SEED, 0)

    @classmethod
    def unit_rule(cls, values: Mapping[str, Any]) -> ThresholdUnits:
        return ThresholdUnits(values["coding"], "off")

    def _begin_training(self) -> Training:
        inputs, targets = (np.ascontiguousarray(self.memories.signs[:, self.layers[end].span]) for end in (0, -1))
        hidden = max(16, min(len(inputs), 2 * self.layers[-1].span.stop, 256)) if self.hidden is None else self.hidden
        sizes = (hidden,) if isinstance(hidden, int) else tuple(hidden)
        if not sizes:
            raise ValueError("hidden must give the size of at least one hidden layer, such as 16.")
        association = Association.AUTO if len(self.layers) == 1 else Association.TWO_WAY
        training_set = TrainingSet(inputs, targets, association, settings=self.values | {"hidden": sizes})
        return Training(Backpropagation(training_set))

    def _wire(self) -> None:
        assert self.training is not None
        rule = self.training.rule
        assert isinstance(rule, Backpropagation)
        self._parameters = self.learnt.array("parameters", rule.parameters.shape) if self.learnt else rule.folded()
        paths = [
            FeedForwardNet(source.name and f"{source.name} → {target.name}, ", stack, source.span, target.span)
            for stack, source, target in zip(rule.stacks(self._parameters), self.layers, self.layers[::-1], strict=True)
        ]
        self.blocks = {
            f"{path.name}{source} → {target}": Matrix(weights)
            for path in paths
            for (source, target), (weights, _) in zip(pairwise(_level_names(len(path.stack))), path.stack, strict=True)
        }
        self.dynamics = FeedbackDynamics(paths, self.layers[-1].span.stop, self.unit_rule(self.values))

    def _learnt_arrays(self) -> dict[str, Array]:
        return {"parameters": self._parameters}


def _level_names(depth: int) -> list[str]:
    return ["input", *(f"hidden {level}" for level in range(1, depth)), "output"]


@dataclass(eq=False, repr=False)
class HiddenLayerMemory(_HiddenModel):
    """A feed-forward net, trained by backpropagation to reproduce each pattern. Recall feeds its output back.

    h = tanh(yV + b), and y ← sign(hW + c). There may be several hidden layers. The net has no energy.

    Parameters
    ----------
    patterns : array_like, shape (P, n)
        The memories, in ±1 or 0/1. A stack of grids is read row by row.

    References
    ----------
    Rumelhart, Hinton and Williams (1986), Learning representations by back-propagating errors, Nature 323.

    Examples
    --------
    >>> HiddenLayerMemory([[1, 1, -1], [-1, 1, 1]], hidden=4).stability.stable.tolist()
    [True, True]
    """

    key, label = "hidden-layer", "Hidden-layer memory"
    summary = "A trained net with hidden layers, whose output is fed back. It has no energy."

    patterns: ArrayLike

    def _read_memories(self) -> Memories:
        return self._read_layer(self.patterns)


@dataclass(eq=False, repr=False)
class HiddenLayerPairs(TwoLayerModel, _HiddenModel):
    """Two feed-forward nets with hidden layers, from X to Y and from Y to X, which feed each other.

    Y ← sign(tanh(XV + b) W + c), and likewise for X. Backpropagation trains both. The net has no energy.

    Parameters
    ----------
    xs : array_like, shape (P, n)
    ys : array_like, shape (P, m)
        The two sides of each pair, in ±1 or 0/1.

    References
    ----------
    Rumelhart, Hinton and Williams (1986), Learning representations by back-propagating errors, Nature 323.

    Examples
    --------
    >>> HiddenLayerPairs([[1, 1], [1, -1], [-1, 1], [-1, -1]], [[-1], [1], [1], [-1]]).recall([1, -1]).y.tolist()
    [1]
    """

    key, label = "hidden-layer-pairs", "Hidden-layer pairs"
    summary = "Two trained nets with hidden layers, X to Y and Y to X, feed each other. It has no energy."

    xs: ArrayLike
    ys: ArrayLike

    def _read_memories(self) -> Memories:
        return self._read_pairs(self.xs, self.ys)
