"""What a net is made of: its memories, their training, and the weights and dynamics that this gives."""

import copy
import reprlib
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Self

from numpy.typing import ArrayLike

from attractorlab.core import display
from attractorlab.core.arrays import Array, Floats, compact
from attractorlab.core.dynamics.dynamics import Dynamics
from attractorlab.core.dynamics.layers import Layer
from attractorlab.core.dynamics.weights import Weights
from attractorlab.core.learning.outcome import Outcome, outcome_of
from attractorlab.core.learning.training import StopReason, TrainedState, Training
from attractorlab.core.models.configured import Configured
from attractorlab.core.patterns.cities import Cities
from attractorlab.core.patterns.coding import as_rows, infer_coding, picture_shape
from attractorlab.core.problems.problem import Problem
from attractorlab.core.runs.memories import Memories
from attractorlab.core.runs.stability import Stability, stability_of
from attractorlab.core.settings import catalogue
from attractorlab.core.settings.declaring import declared
from attractorlab.core.settings.kinds import Number
from attractorlab.core.units.unit_rule import UnitRule
from attractorlab.core.wording import counted

STOP_AFTER = Number(
    "stop_after",
    "Stop after",
    "Use the weights as they are after this many patterns have been presented.",
    automatic="the end",
    low=0,
    whole=True,
)


@dataclass(eq=False, repr=False, kw_only=True)
class LearntNet(Configured):
    """It learns as it is made. ``Model`` adds what can then be done with it."""

    key: ClassVar[str]
    label: ClassVar[str]
    summary: ClassVar[str]
    one_way: ClassVar[bool] = False
    """Whether the first layer is an input that never updates."""
    layer_names: ClassVar[tuple[str, ...]] = ("",)
    stores_patterns: ClassVar[bool] = True
    """False for a model that solves a problem instead."""
    takes_weights: ClassVar[bool] = False

    coding: str | None = declared(catalogue.CODING, None)
    names: Sequence[str] | None = None
    stop_after: int | None = None
    learnt: TrainedState | None = None
    """The result of this very training, from ``trained_state``. It is used in place of training again."""

    layers: tuple[Layer, ...] = field(init=False)
    memories: Memories = field(init=False)
    dynamics: Dynamics = field(init=False)
    training: Training | None = field(init=False, default=None)
    blocks: dict[str, Weights] = field(init=False)
    """Each block of weights, by name."""

    def __post_init__(self) -> None:
        self.stop_after = STOP_AFTER.check(self.stop_after)
        self.values = self._checked_values()
        vars(self).update(self.values)
        self._warn_of_idle_settings()
        self._learn()

    def _learn(self) -> None:
        self.memories = self._read_memories()
        self.layers = self.memories.layers
        self.coding = self.coding or (
            self.layers[0].coding if len({layer.coding for layer in self.layers}) == 1 else None
        )
        self.values["coding"] = self.layers[-1].coding
        self.training = self._begin_training()
        if self.training and self.learnt:
            self.training.presented, self.training.halt = self.learnt.presented, self.learnt.halt
        elif self.training:
            self.training.advance(self.stop_after)
        self._wire()
        if self.training and self.training.halt is StopReason.DIVERGED and self.stop_after is None:
            raise ValueError(str(self.outcome))

    @abstractmethod
    def _read_memories(self) -> Memories: ...

    @abstractmethod
    def _begin_training(self) -> Training | None: ...

    @abstractmethod
    def _wire(self) -> None:
        """Set ``blocks`` and ``dynamics`` from the training as it stands."""

    def _learnt_arrays(self) -> dict[str, Array]:
        """What ``_wire`` needs of a training. It is empty where the weights follow exactly from the patterns."""
        return {}

    def trained_state(self) -> TrainedState | None:
        arrays = self._learnt_arrays()
        return TrainedState(self.training.presented, self.training.halt, arrays) if self.training and arrays else None

    def _twin(self) -> Self:
        twin = copy.copy(self)
        for cached in ("stability", "outcome", "engine"):
            vars(twin).pop(cached, None)
        return twin

    def rewired(self) -> Self:
        """A copy on the training as it stands now."""
        twin = self._twin()
        twin._wire()
        return twin

    def storing(self, *sides: Array) -> Self:
        """The same net on other patterns of the same sizes, a set for each layer. No setting is checked again."""
        twin = self._twin()
        del twin.dynamics  # which fixes the settings
        vars(twin).update(zip(self.__match_args__, sides, strict=False), names=None)
        twin._learn()
        return twin

    @property
    def stacks(self) -> bool:
        """Whether it offers ``stack_storing``."""
        return False

    def stack_storing(self, states: Array) -> Dynamics:
        """The same net on each of some other sets of ±1 memories, (nets, P, units), as one stack."""
        raise ValueError(f"The model “{self.label}” with these settings cannot be stacked.")

    @classmethod
    @abstractmethod
    def unit_rule(cls, values: Mapping[str, Any]) -> UnitRule:
        """What its units do under these settings."""

    @classmethod
    def idle_settings(cls, values: Mapping[str, Any], *, typed_weights: bool) -> set[str]:
        return set() if cls.takes_temperature(values) else {"temperature", "cooled_to"}

    @classmethod
    def takes_temperature(cls, values: Mapping[str, Any]) -> bool:
        """Whether it has threshold units, which a temperature makes stochastic."""
        return cls.takes_weights and not cls.unit_rule(values).grey

    @classmethod
    def problem_of(cls, values: Mapping[str, Any], cities: Cities) -> Problem | None:
        """The problem that it solves, given these settings and the user's cities. None if it stores patterns."""
        return None

    @classmethod
    def usual_activity(cls, size: int) -> float | None:
        """The share of units that its random patterns have on, if it is made for sparse ones."""
        return None

    @classmethod
    def capacity_estimate(cls, values: Mapping[str, Any], size: int) -> tuple[str, float] | None:
        """The formula and the number of random patterns that theory lets it hold, if that is far above ``size``."""
        return None

    def _read_layer(self, patterns: ArrayLike, *, in_sequence: bool = False, levels: Array | None = None) -> Memories:
        """The memories of a model with one layer. ``levels`` are the patterns as bipolar rows, if rescaled."""
        given = as_rows(patterns) if levels is None else levels
        coding = self.coding or ("bipolar" if levels is not None else infer_coding(given))
        states = self.unit_rule(self.values).checked(given, coding, "patterns", unknown=False)
        layers = (Layer("", slice(0, states.shape[1]), coding, picture_shape(patterns)),)
        return Memories(compact(states, copy=False), layers, self._named(len(states)), in_sequence=in_sequence)

    def _given_shape(self) -> tuple[int, ...] | None:
        """The shape of weights that were given instead of learnt, from which the layers follow."""
        return None

    def _named(self, count: int) -> Sequence[str]:
        if self.names is not None and len(self.names) != count:
            raise ValueError(f"There are {counted(len(self.names), 'name')} for {counted(count, 'pattern')}.")
        return tuple(map(str, range(1, count + 1) if self.names is None else self.names))

    @property
    def size(self) -> int:
        """The number of units, in all layers."""
        return int(self.layers[-1].span.stop)

    @property
    def shape(self) -> tuple[int, ...]:
        """That of one pattern as it was given, such as (28, 28). For pairs it is that of the first side."""
        return self.layers[0].shape or (self.layers[0].size,)

    @property
    def weights(self) -> Floats:
        """w_ij is the weight from unit i to unit j. It is read-only."""
        return next(iter(self.blocks.values())).matrix

    @property
    def thresholds(self) -> Floats:
        """Each unit's θ, with whatever the rule and the coding add to it."""
        return self.dynamics.thresholds.copy()

    def expected(self) -> Array:
        """The state that should follow each memory."""
        return self._following(self.memories.states)

    def _following(self, states: Array) -> Array:
        return states

    def learnt_inputs(self) -> Array:
        """(P, n): the first layer's patterns, in the form in which the weights are made from them."""
        return self.training.rule.training_set.inputs if self.training else self.memories.states[:, self.layers[0].span]

    @cached_property
    def stability(self) -> Stability:
        """Which memories the net holds: ``stable``, with the ``wrong_bits`` and ``ties`` of each."""
        return stability_of(self.dynamics, self.memories, self.expected())

    @cached_property
    def outcome(self) -> Outcome | None:
        """How learning ended: learnt, stalled, diverged or stopped. None for given weights."""
        return (
            outcome_of(self.training, self.stability.wrong_bits, self.memories.names, self.stability.emptiness)
            if self.training
            else None
        )

    def setting_in_force(self, name: str) -> Any:
        """Its value or, where that is left automatic, the one that the units then take."""
        return self.values.get(name) or getattr(self.dynamics.units, name, None) or getattr(self.dynamics, name, None)

    def _repr_html_(self) -> str:
        memories = self.memories
        items = zip(memories.names, map(memories.pictures, memories.states), strict=True)
        return display.gallery(repr(self)[1:-1], items, len(memories))

    def __repr__(self) -> str:
        defaults = self.defaults()
        defaults["coding"] = defaults["coding"] or "bipolar"
        changed = ", ".join(
            f"{name}={reprlib.repr(value)}" for name, value in self.values.items() if value != defaults[name]
        )
        content = f"{counted(self.size, 'unit')}, {counted(len(self.memories), self.memories.noun)}"
        return f"<{type(self).__name__}{changed and f'({changed})'}: {content}>"
