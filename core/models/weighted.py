"""Models with one block of weights, which any suitable rule may learn or the user may give."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core import limits
from attractorlab.core.arrays import Array, Floats, without_diagonal
from attractorlab.core.dynamics.layers import Layer, signs
from attractorlab.core.dynamics.threshold import ThresholdDynamics
from attractorlab.core.dynamics.weighted import WeightedDynamics
from attractorlab.core.dynamics.weights import Matrix, Projection, Weights
from attractorlab.core.learning.registry import BUILT_IN_RULES, RULES, STACKING_RULES, key_of, rule_settings
from attractorlab.core.learning.rule import EPOCHS, MARGIN, RATE, Association, Rule, TrainingSet
from attractorlab.core.learning.training import TrainedState, Training
from attractorlab.core.models.model import Model
from attractorlab.core.patterns.coding import numeric, to_bipolar
from attractorlab.core.settings.catalogue import SCALE, THRESHOLD
from attractorlab.core.settings.declaring import Declared, declared
from attractorlab.core.settings.kinds import Choice
from attractorlab.core.units.threshold import ThresholdUnits
from attractorlab.core.wording import counted

_LARGEST_WEIGHT = 1e100


RULE = Choice("rule", "Rule", "How the weights are learnt from the memories.", options={})


def read_matrix(matrix: ArrayLike) -> Floats:
    array = numeric(matrix, "weights")
    if array.ndim != 2 or array.size == 0:
        raise ValueError(f"The weights must be a matrix, with a row for each unit, but their shape is {array.shape}.")
    limits.require_matrix_fits(len(array), array.shape[1], "Use fewer units.")
    if float(np.abs(array).max()) > _LARGEST_WEIGHT:
        raise ValueError(f"A weight is larger than {_LARGEST_WEIGHT:g}, so sums could overflow. Scale them down.")
    return array.astype(np.float64, order="C")


@dataclass(eq=False, repr=False, kw_only=True)
class WeightedModel(Model):
    association: ClassVar[Association]
    learns_as_coded: ClassVar[bool] = False
    """Whether binary patterns are learnt as 0/1, not as ±1."""
    takes_weights = True

    rule: str = declared(RULE, "hebb")
    scale: str = declared(SCALE, "1")
    threshold: float | ArrayLike | None = declared(THRESHOLD, None)
    rate: float | None = declared(RATE, None)
    epochs: int | None = declared(EPOCHS, None)
    margin: float | None = declared(MARGIN, None)
    rule_settings: Mapping[str, Any] | None = None
    """Any others that a rule declares, by name."""
    given_weights: ArrayLike | None = None

    @classmethod
    def declared_settings(cls) -> list[Declared]:
        return list(cls._declared_with(tuple(RULES.values())))

    @classmethod
    @lru_cache(maxsize=64)
    def _declared_with(cls, all_rules: tuple[type[Rule], ...]) -> list[Declared]:
        (_, default), *own = super().declared_settings()
        rules = [rule for rule in all_rules if cls.association in rule.associations]
        others = {
            each.setting.name: each for rule in rules for each in rule.settings if not hasattr(cls, each.setting.name)
        }
        return [
            Declared(replace(RULE, options={rule.key: rule.label for rule in rules}), default),
            *others.values(),
            *own,
        ]

    @classmethod
    def keywords(cls, values: Mapping[str, Any]) -> dict[str, Any]:
        others = {name: value for name, value in values.items() if not hasattr(cls, name)}
        return {name: values[name] for name in values if name not in others} | (
            {"rule_settings": others} if others else {}
        )

    def _checked_values(self) -> dict[str, Any]:
        self.rule = key_of(self.rule)
        if (
            self.rule in RULES
            and self.association not in RULES[self.rule].associations
            and self.rule not in BUILT_IN_RULES
        ):
            raise ValueError(f"This net learns pairs, so the rule {self.rule} must take the inputs and the targets.")
        if unknown := sorted({*(self.rule_settings or ())} - rule_settings().keys()):
            raise ValueError(f"No rule has a setting {unknown[0]!r:.40}.")
        vars(self).update(self.rule_settings or {})
        return super()._checked_values()

    def _idle(self) -> set[str]:
        # A script may zero the diagonal of given weights, or of a sequence's.
        zeroes = self.given_weights is not None or self.association is Association.ONE_WAY
        return self.idle_settings(self.values, typed_weights=self.given_weights is not None) - (
            {"diagonal"} if zeroes else set()
        )

    @classmethod
    def idle_settings(cls, values: Mapping[str, Any], *, typed_weights: bool) -> set[str]:
        rule, of_rules = RULES[values["rule"]], {"rule", "diagonal", "scale", *rule_settings()}
        used = set() if typed_weights else {"rule", *rule.conventions, *(each.setting.name for each in rule.settings)}
        return super().idle_settings(values, typed_weights=typed_weights) | (of_rules - used)

    @property
    def zero_diagonal(self) -> bool:
        return self.values.get("diagonal") == "zero"

    @property
    def _energy_factor(self) -> float:
        return 2.0 if self.values.get("energy_form") == "full" else 1.0

    def _dynamics(self, projections: list[Projection], thresholds: Floats) -> WeightedDynamics:
        units = self.unit_rule(self.values)
        if isinstance(units, ThresholdUnits):
            return ThresholdDynamics(projections, thresholds, units, self._energy_factor)
        return WeightedDynamics(projections, thresholds, units, self._energy_factor)

    def _learnt_as_bipolar(self, layer: Layer) -> bool:
        """An input layer that is only read need not suit the rule's taste for ±1."""
        only_read = self.one_way and layer is self.layers[0]
        return not self.learns_as_coded or (RULES[self.rule].needs_signs and not only_read)

    def _as_learnt(self, states: Array, layer: Layer) -> Array:
        values = states[..., layer.span]
        if self._learnt_as_bipolar(layer):
            values = to_bipolar(values, layer.coding)
        return np.ascontiguousarray(signs(values) if RULES[self.rule].needs_signs else values)

    def _begin_training(self) -> Training | None:
        return self._training_on(self.memories.states) if self.given_weights is None else None

    def _training_on(self, states: Array) -> Training:
        inputs = targets = self._as_learnt(states, self.layers[0])
        if self.association is not Association.AUTO:
            targets = self._as_learnt(self._following(states), self.layers[-1])
        binary = self.layers[-1].coding == "binary" and not self._learnt_as_bipolar(self.layers[-1])
        training_set = TrainingSet(
            inputs, targets, self.association, self.zero_diagonal, binary, self.scale, self.values, self.memories.exact
        )
        return Training(RULES[self.rule](training_set))

    def _given_shape(self) -> tuple[int, ...] | None:
        return None if self.given_weights is None else read_matrix(self.given_weights).shape

    def _given(self) -> Matrix:
        assert self.given_weights is not None
        matrix, wanted = read_matrix(self.given_weights), (self.layers[0].size, self.layers[-1].size)
        if matrix.shape != wanted:
            raise ValueError("The weights are {} × {}, but this net needs {} × {}.".format(*matrix.shape, *wanted))
        self.given_weights = matrix  # the model's own copy
        return Matrix(without_diagonal(matrix) if self.zero_diagonal else matrix)

    def _saved(self, learnt: TrainedState) -> Matrix:
        divisor = float(learnt.array("divisor", ()))
        if not divisor >= 1:
            raise ValueError(f"The saved weights are damaged: their divisor is {divisor}.")
        return Matrix(read_matrix(learnt.array("weights", (self.layers[0].size, self.layers[-1].size))), divisor)

    def _projections(self, weights: Weights) -> list[Projection]:
        first, last = self.layers[0].span, self.layers[-1].span
        back = [Projection(weights.transposed(), last, first)] if self.association is Association.TWO_WAY else []
        return [Projection(weights, first, last), *back]

    def _wire(self) -> None:
        weights: Weights
        if self.training is None:
            weights = self._given()
        else:
            weights = self._saved(self.learnt) if self.learnt else self.training.rule.weights()
        self.blocks, projections = {"W": weights}, self._projections(weights)
        if self.learnt:
            self._levels = self.learnt.array("levels", (self.size,))
        else:
            self._levels = (
                self._own_thresholds(self.training.rule, projections) if self.training else np.zeros(self.size)
            )
        self.dynamics = self._dynamics(projections, self._set_thresholds() + self._levels)

    @property
    def stacks(self) -> bool:
        return self.rule in STACKING_RULES and all(layer.coding != "binary" for layer in self.layers)

    def stack_storing(self, states: Array) -> WeightedDynamics:
        training = self._training_on(states)
        training.advance()
        projections = self._projections(training.rule.weights())
        return self._dynamics(projections, self._set_thresholds() + self._own_thresholds(training.rule, projections))

    def _learnt_arrays(self) -> dict[str, Array]:
        weights = self.blocks["W"]
        if not isinstance(weights, Matrix):
            return {}
        return {"weights": weights.raw, "divisor": np.array(weights.divisor), "levels": self._levels}

    def _set_thresholds(self) -> Floats:
        thresholds = np.zeros(self.size)
        wanted = thresholds[self.memories.compared]
        given = np.asarray(0 if self.threshold is None else self.threshold)
        if given.size not in (1, len(wanted)):
            raise ValueError(
                f"threshold has {counted(given.size, 'value')}. Give one, or {len(wanted):,}: one for each unit."
            )
        wanted[:] = given
        return thresholds

    def _own_thresholds(self, rule: Rule, projections: list[Projection]) -> Floats:
        """What the rule and the coding add to each unit's θ."""
        thresholds = np.zeros((*rule.training_set.inputs.shape[:-2], self.size))
        for projection, source in zip(projections, self.layers, strict=False):
            block = projection.weights
            levels = rule.levels(block, backward=source is not self.layers[0]) if self.threshold is None else 0.0
            if source.coding == "binary" and self._learnt_as_bipolar(source) and rule.shifts_binary_thresholds:
                levels = (levels + block.raw_sums(np.ones(source.size, np.int8)) / block.divisor) / 2
            thresholds[..., projection.target] = levels
        return thresholds
