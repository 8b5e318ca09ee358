"""Experiments on any suitable model, whose trials are run in batches."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, cast

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.dynamics.weighted import WeightedDynamics
from attractorlab.core.dynamics.weights import Matrix
from attractorlab.core.engine.ensemble import AnyNets, Ensemble, HebbNets, SharedNet, StackedNets
from attractorlab.core.engine.packing import PackedNet
from attractorlab.core.engine.schedules import Detour
from attractorlab.core.engine.stacks import hebb_template, pack_hebb_nets
from attractorlab.core.experiments.batches import TrialNets
from attractorlab.core.experiments.model_choice import ModelChoice
from attractorlab.core.experiments.trials import MOST_MODELS_A_BATCH, TrialDraws, Use, cued, drawn_patterns, unpacked
from attractorlab.core.learning.registry import RULES
from attractorlab.core.learning.rule import TrainedRule
from attractorlab.core.models.model import Model
from attractorlab.core.models.run_options import RunOptions
from attractorlab.core.models.weighted import WeightedModel
from attractorlab.core.patterns import edits
from attractorlab.core.patterns.coding import from_bipolar
from attractorlab.core.scene.building import build_net
from attractorlab.core.scene.scene import DEFAULT_OPTIONS, Scene
from attractorlab.core.settings.catalogue import TEMPERATURE

WARM_SWEEPS = 20
WARMTH = replace(
    TEMPERATURE,
    rare=False,
    help=f"Each run takes {WARM_SWEEPS} sweeps at this T = 1/β, and then settles at T = 0. "
    "Where the scale is 1, T is multiplied by n, since the textbooks give it for the scale 1/n.",
)
_VALUES_A_BATCH = 2**21
_MOST_OWN_TRIALS = _MOST_STACKED_TRIALS = 256
_MOST_HEBB_UNITS_STACKED = 256
_COPIES = 4
"""How many float64 arrays the size of its weights, and of its patterns, a trial has at its fullest."""


@dataclass(eq=False, kw_only=True)
class ModelExperiment(ModelChoice):
    """``trial_nets`` gives a batch of trials the very nets and runs that ``spoilt_scene`` gives them one by one."""

    alters_weights: ClassVar[bool] = False

    @cached_property
    def options(self) -> RunOptions:
        """Those of each trial's run, apart from its seed."""
        schedule = self.values.get("schedule") or self.own_scene(1).first_schedule
        options = replace(DEFAULT_OPTIONS, schedule=schedule)
        if not (temperature := self.values.get(WARMTH.name)):
            return options
        temperature *= self.size if self.values.get("scale") == "1" else 1
        sweep = len(self.sizes) if schedule == "sync" else sum(self.sizes)
        return replace(options, temperature=temperature, detours=(Detour(WARM_SWEEPS * sweep, "temperature"),))

    def trial_scene(self, count: int, trial: int) -> Scene:
        scene = super().trial_scene(count, trial)
        return replace(scene, options=replace(self.options, seed=scene.options.seed))

    def spoilt_scene(self, count: int, trial: int, noise: float) -> Scene:
        """The same, with that share of the cue's bits flipped."""
        scene = self.trial_scene(count, trial)
        return cued(scene, edits.flipped(scene.cues[0], noise, TrialDraws(self.seed, count, Use.CUE, trial)))

    def source_for(self, size: int) -> Mapping[str, Any]:
        """A model that is made for sparse patterns has such for its random ones."""
        activity = self.model_class.usual_activity(size) if self.source == "random" else None
        return self.values if activity is None else {"source": "sparse", "activity": activity}

    @cached_property
    def _like(self) -> Model:
        """The chosen net, with one drawn pattern."""
        return build_net(self.trial_scene(1, 0))

    @cached_property
    def _hebb_template(self) -> PackedNet | None:
        """If this is a net that the engine can run from its patterns' bits alone."""
        plain = self.rule == "hebb" and not self.own and not self.options.temperature
        return hebb_template(self._like.dynamics) if plain else None

    @cached_property
    def _learns_stacks(self) -> bool:
        """Whether one call learns a whole batch. A large Hebb net of threshold units is quicker by itself."""
        if self.own or not self._like.stacks:
            return False
        return self._like.dynamics.units.grey or self._needs_matrix or max(self.sizes) <= _MOST_HEBB_UNITS_STACKED

    @property
    def _needs_matrix(self) -> bool:
        return self.alters_weights or (self.rule is not None and RULES[self.rule].needs_matrix)

    @property
    def _runs_on_a_matrix(self) -> bool:
        """Grey units that all update at once are run from the patterns, if the weights are held so."""
        net = self._like.dynamics
        by_patterns = net.units.grey and self.options.schedule == "sync" and not self._needs_matrix
        return bool(net.projections) and not by_patterns

    def _own_net(self, count: int) -> Model:
        assert self.own is not None
        return self.own.net_of(self.own_scene(count))

    def trial_signs(self, count: int, trials: range) -> Array:
        """(trials, count, units): the memories of these trials as ±1. The user's own are one row, which all share."""
        if self.own:
            return self._own_net(count).memories.signs[None]
        return np.concatenate(self.drawn_sides(count, trials), axis=2)

    def trial_models(self, signs: Array) -> list[Model]:
        """The net for each row of ``trial_signs``. It is that of the trial's scene, built without the scene."""
        if self.own:
            return [self._own_net(signs.shape[1])]
        sides = [from_bipolar(signs[..., layer.span], layer.coding) for layer in self._like.layers]
        return [self._like.storing(*patterns) for patterns in zip(*sides, strict=True)]

    def trial_stack(self, signs: Array) -> WeightedDynamics:
        """The same nets as one stack, if they have a matrix of weights."""
        if self._learns_stacks:
            return cast("WeightedModel", self._like).stack_storing(signs)
        nets = self.trial_models(signs)
        weights, thresholds = np.array([net.weights for net in nets]), np.array([net.thresholds for net in nets])
        return cast("WeightedDynamics", nets[0].dynamics).with_weights(Matrix(weights), thresholds)

    def ready(self, ensemble: Ensemble, signs: Array, count: int, trials: range) -> TrialNets:
        """These nets and their memories, with the options, the seeds and the cued memories of those trials."""
        like = self._own_net(count) if self.own else self._like
        seeds = np.array(self.run_seeds(count, trials), np.uint64)
        return TrialNets(like, ensemble, signs, self.options, seeds, self.cued_memories(count, trials))

    def trial_nets(self, count: int, trials: range, *, judged_by: int = 1) -> TrialNets:
        """The nets of these trials, ready to run. Runs can be compared with at least ``judged_by`` drawn memories."""
        if self._hebb_template is not None:
            bits = self._pattern_bits(count, trials)
            nets = HebbNets(pack_hebb_nets(self._hebb_template, bits, count))
            return self.ready(nets, unpacked(bits, judged_by), count, trials)
        signs = self.trial_signs(count, trials)
        if self.own:
            return self.ready(SharedNet(self._own_net(count).engine), signs, count, trials)
        judged = signs if self._like.memories.in_sequence else signs[:, :judged_by]
        if self._learns_stacks:
            return self.ready(StackedNets(self._like.stack_storing(signs)), judged, count, trials)
        return self.ready(AnyNets([net.engine for net in self.trial_models(signs)]), judged, count, trials)

    def _pattern_bits(self, count: int, trials: range) -> Array:
        if self.source == "random":
            uses = zip((Use.PATTERNS, Use.PARTNERS), self.sizes, strict=False)
            sides = [TrialDraws(self.seed, count, use, trials).pattern_bits(count, size) for use, size in uses]
            return np.concatenate(sides, axis=1) if sides[1:] else sides[0]
        return np.packbits(np.ascontiguousarray(self.trial_signs(count, trials).mT) > 0, axis=2)

    def nets_batch_size(self, count: int) -> int:
        """How many trials ``trial_nets`` should be given at a time."""
        if self.own:
            return max(1, min(_MOST_OWN_TRIALS, _VALUES_A_BATCH // max(sum(self.sizes), count)))
        if self._hebb_template is not None:
            bytes_a_value = 1 if self.source == "random" else 8
            return max(1, _VALUES_A_BATCH // (bytes_a_value * sum(self.sizes) * drawn_patterns(count)))
        return self.model_batch_size(count)

    def model_batch_size(self, count: int) -> int:
        """The same for ``trial_models``. A net that trains for many epochs is a batch by itself."""
        if not self.own and self._like.training and isinstance(self._like.training.rule, TrainedRule):
            return 1
        most = _MOST_STACKED_TRIALS if self._learns_stacks else MOST_MODELS_A_BATCH
        matrix_rows = max(self.sizes) if self.own or self._runs_on_a_matrix else 0
        return min(most, max(1, _VALUES_A_BATCH // (8 * max(self.sizes) * (matrix_rows + count))))

    def trial_bytes(self, x: Any) -> int:
        return _COPIES * 8 * max(self.sizes) * (self._needs_matrix * max(self.sizes) + self.stored_at(x))
