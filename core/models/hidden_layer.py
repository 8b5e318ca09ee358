"""Memories with hidden layers, trained by backpropagation and recalled by feedback."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.arrays import Array
from attractorlab.core.dynamics.feedback import FeedbackNet, Path
from attractorlab.core.dynamics.layers import Memories
from attractorlab.core.dynamics.weights import Matrix
from attractorlab.core.learning.backpropagation import Backpropagation
from attractorlab.core.learning.rule import Lesson, Mapping
from attractorlab.core.learning.training import Training
from attractorlab.core.models.model import Model
from attractorlab.core.models.two_layers import TwoLayerModel


@dataclass(eq=False, repr=False, kw_only=True)
class _HiddenModel(Model):
    schedules = ("sync", "sequential", "random", "shuffled", "manual")

    hidden: int | Sequence[int] | None = None
    rate: float | None = None
    epochs: int | None = None
    margin: float | None = None
    seed: int = 0

    def _begin_training(self) -> Training:
        inputs, targets = (np.ascontiguousarray(self.memories.signs[:, self.layers[end].span]) for end in (0, -1))
        hidden = max(16, min(len(inputs), 2 * self.layers[-1].span.stop, 256)) if self.hidden is None else self.hidden
        sizes = (hidden,) if isinstance(hidden, int) else tuple(hidden)
        if not sizes:
            raise ValueError("hidden must give the size of at least one hidden layer, such as 16.")
        mapping = Mapping.AUTO if len(self.layers) == 1 else Mapping.TWO_WAY
        lesson = Lesson(
            inputs,
            targets,
            mapping,
            rate=self.rate,
            epochs=self.epochs,
            margin=self.margin,
            hidden=sizes,
            seed=self.seed,
        )
        return Training(Backpropagation(lesson))

    def _wire(self) -> None:
        assert self.training is not None
        rule = self.training.rule
        assert isinstance(rule, Backpropagation)
        self._parameters = self.learnt.array("parameters", rule.parameters.shape) if self.learnt else rule.folded()
        paths = [
            Path(source.name and f"{source.name} → {target.name}, ", stack, source.span, target.span)
            for stack, source, target in zip(rule.stacks(self._parameters), self.layers, self.layers[::-1], strict=True)
        ]
        self.blocks = {
            f"{path.name}{source} → {target}": Matrix(weights)
            for path in paths
            for (source, target), (weights, _) in zip(pairwise(_level_names(len(path.stack))), path.stack, strict=True)
        }
        self.dynamics = FeedbackNet(paths, self.layers[-1].span.stop, self.layers[0].coding)

    def _learnt_arrays(self) -> dict[str, Array]:
        return {"parameters": self._parameters}


def _level_names(depth: int) -> list[str]:
    return ["input", *(f"hidden {level}" for level in range(1, depth)), "output"]


@dataclass(eq=False, repr=False)
class HiddenLayerMemory(_HiddenModel):
    """A feed-forward net trained to reproduce each of ``patterns``, (P, n). Recall feeds its output back.

    ``hidden`` is one layer's size, or a list of sizes. Hidden units are tanh, and outputs are thresholded.
    """

    key, label = "hidden-layer", "Hidden-layer memory"
    summary = "A trained net with hidden layers, whose output is fed back. It has no energy."

    patterns: ArrayLike

    def _read_memories(self) -> Memories:
        return self._read_layer(self.patterns)


@dataclass(eq=False, repr=False)
class HiddenLayerPairs(TwoLayerModel, _HiddenModel):
    """Two such nets, from X to Y and from Y to X, which feed each other. ``xs`` is (P, n) and ``ys`` (P, m)."""

    key, label = "hidden-layer-pairs", "Hidden-layer pairs"
    summary = "Two trained nets with hidden layers, X to Y and Y to X, feed each other. It has no energy."

    xs: ArrayLike
    ys: ArrayLike

    def _read_memories(self) -> Memories:
        return self._read_pairs(self.xs, self.ys)
