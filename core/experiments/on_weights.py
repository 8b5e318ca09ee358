"""Experiments whose trials learn some patterns, alter the weights, and recall one of the patterns."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from attractorlab.core.arrays import Floats
from attractorlab.core.dynamics.weights import Matrix
from attractorlab.core.edits.model_edits import alter_weights
from attractorlab.core.engine.ensemble import StackedNets
from attractorlab.core.experiments.batches import TrialEnds
from attractorlab.core.experiments.on_models import ModelExperiment
from attractorlab.core.experiments.trials import TrialDraws, Use
from attractorlab.core.models.model import Model
from attractorlab.core.patterns import edits
from attractorlab.core.scene.building import build_net
from attractorlab.core.scene.scene import Scene


@dataclass(eq=False, kw_only=True)
class WeightsExperiment(ModelExperiment):
    """It declares the settings ``patterns`` and ``noise``."""

    alters_weights = True
    needs = "a net with one matrix of weights"

    @classmethod
    def suits(cls, model: type[Model]) -> bool:
        return super().suits(model) and model.takes_weights

    @abstractmethod
    def altered(self, weights: Floats, x: float, draws: TrialDraws) -> Floats:
        """A changed copy of a stack of matrices, one for each trial of the ``draws``, at the point ``x``."""

    def _altered_in(self, weights: Floats, x: float, trials: range) -> Floats:
        stack = np.broadcast_to(weights, (len(trials), *weights.shape[-2:]))
        return self.altered(stack, x, TrialDraws(self.seed, self.stored_at(x), Use.WEIGHTS, trials))

    def scene(self, x: float, trial: int) -> Scene:
        scene = self.spoilt_scene(self.stored_at(x), trial, self.values["noise"])
        net = build_net(scene)
        return alter_weights(scene, net, self._altered_in(net.weights, x, range(trial, trial + 1))[0])

    def batch_size(self, x: float) -> int:
        return self.model_batch_size(self.stored_at(x))

    def ends(self, x: float, trials: range) -> TrialEnds:
        """Those of the runs of these trials' scenes."""
        count = self.stored_at(x)
        signs = self.trial_signs(count, trials)
        learnt = self.trial_stack(signs)
        thresholds = np.broadcast_to(learnt.thresholds, (len(trials), learnt.size))
        altered = learnt.with_weights(Matrix(self._altered_in(learnt.weights.matrix, x, trials)), thresholds)
        nets, draws = (
            self.ready(StackedNets(altered), signs, count, trials),
            TrialDraws(self.seed, count, Use.CUE, trials),
        )
        return nets.recall(edits.flipped(nets.clean_cues, self.values["noise"], draws))


def typical_size(weights: Floats) -> Floats:
    """The root mean square of each matrix in a stack, in a shape that broadcasts against the stack."""
    return np.asarray(np.sqrt(np.einsum("tij,tij->t", weights, weights) / weights[0].size)[:, None, None])
