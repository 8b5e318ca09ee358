"""The user's work as one immutable value. An edit makes a new scene, which is all that undo and saving need."""

import math
from array import array
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

import numpy as np

from attractorlab.core.analysis.breakpoints import Breakpoint
from attractorlab.core.arrays import Array, Shape, frozen
from attractorlab.core.engine.schedules import Detour
from attractorlab.core.learning.training import TrainedState
from attractorlab.core.models.model import Model
from attractorlab.core.models.registry import MODELS
from attractorlab.core.models.run_options import RunOptions
from attractorlab.core.patterns.cities import Cities
from attractorlab.core.problems.problem import Problem
from attractorlab.core.units.unit_rule import UnitRule

DEFAULT_Y_SHAPE = (4, 4)
DEFAULT_CITIES = Cities.scattered(10, 0)
DEFAULT_OPTIONS = RunOptions(seed=1, temperature=0.0)


@dataclass(frozen=True, eq=False, slots=True)
class Memory:
    name: str
    sides: tuple[Array, ...]
    """The pattern and, if it has one, its partner."""
    enabled: bool = True
    stand_in: bool = False
    """Whether the partner was made up for a model of pairs, and so is none of the user's work."""
    label: str = ""
    """Its class, such as the digit that it shows. Unlike names, labels may repeat."""

    def switched(self, enabled: bool) -> "Memory":
        """The same memory, switched on or off."""
        return self if enabled == self.enabled else Memory(self.name, self.sides, enabled, self.stand_in, self.label)


@dataclass(frozen=True, eq=False)
class TypedWeights:
    """Weights that were typed or imported, in place of learnt ones."""

    matrix: Array
    thresholds: tuple[float, ...] | None = None
    """Those of the learnt net that the matrix was taken from, where its rule had set its own."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Setup:
    """The part of a scene that belongs to one model. Each model that has been used keeps its own."""

    options: RunOptions = DEFAULT_OPTIONS
    previous_branch: tuple[Detour, ...] | None = None
    """The detours of the run that the present one branched from."""
    breakpoints: tuple[Breakpoint, ...] = ()
    stop_after: int | None = None
    """Learning stops after this many presented patterns."""
    problem_cue: Array | None = None
    """The cue on a problem's own grid. None is wholly unknown."""
    title: str = ""
    note: str = ""
    words: bool = False
    """Whether the last layer is read as text, a character a row."""

    def setup_fields(self) -> dict[str, Any]:
        """These fields by name, without those that a scene adds."""
        return {item.name: getattr(self, item.name) for item in fields(Setup)}


@dataclass(frozen=True, eq=False)
class Scene(Setup):
    """Patterns and cues are flat, read-only and bipolar, with 0 for unknown, whatever the model's coding.

    Values that were given to linear units may lie beyond ±1. Other units read them as far as their range goes.

    A scene holds all that the user has given, and the model uses what it can of that. So a change of model loses
    nothing: a second layer, the shelf, a setting or a matrix that one model cannot use waits for one that can.
    """

    pattern_shapes: tuple[Shape, Shape]
    pattern_cues: tuple[Array, Array]
    shelf: tuple[Memory, ...] = ()
    cue_list: tuple[Memory, ...] = ()
    """Cues that are kept to be run together. Each has a side for both layers."""
    model: str = "hopfield"
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Those that the user has set, under any model. ``values`` has the ones in force."""
    typed: TypedWeights | None = None
    spare_weights: tuple[TypedWeights, ...] = ()
    """Typed weights that the present model cannot use."""
    cities: Cities = DEFAULT_CITIES
    saved_learning: "tuple[Scene, TrainedState] | None" = None
    """Weights from a file, and the scene that they were learnt for. They serve for as long as its net is unchanged."""
    own_rule: object = None
    """The user's rule that was loaded last. Loading it again, perhaps changed, makes another net."""
    parked: Mapping[str, Setup] = field(default_factory=dict)
    """The set-ups of the other models that have been used, the latest last."""
    cue_label: str = ""
    """The class of the pattern that the cue was made from, if that had a label."""

    @classmethod
    def blank(cls, shape: Shape, y_shape: Shape = DEFAULT_Y_SHAPE) -> "Scene":
        """An empty shelf, with every unit of the first layer off."""
        cues = np.full(shape[0] * shape[1], -1, np.int8), np.zeros(y_shape[0] * y_shape[1], np.int8)
        return cls((shape, y_shape), (frozen(cues[0]), frozen(cues[1])))

    @property
    def model_class(self) -> type[Model]:
        return MODELS[self.model]

    @property
    def layer_count(self) -> int:
        return len(self.model_class.layer_names)

    @cached_property
    def shapes(self) -> tuple[Shape, Shape]:
        """The grids on show: those of the patterns, or a problem's own."""
        if self.model_class.stores_patterns or self.problem is None:
            return self.pattern_shapes
        return (self.problem.side, self.problem.side), self.pattern_shapes[1]

    @cached_property
    def cues(self) -> tuple[Array, Array]:
        """The cues on those grids."""
        if self.model_class.stores_patterns:
            return self.pattern_cues
        unknown = frozen(np.zeros(math.prod(self.shapes[0]), np.int8))
        return unknown if self.problem_cue is None else self.problem_cue, self.pattern_cues[1]

    @property
    def sizes(self) -> list[int]:
        """Of the layers that the model uses."""
        return [rows * columns for rows, columns in self.shapes[: self.layer_count]]

    @property
    def weights(self) -> Array | None:
        """The typed matrix that is in use, if any."""
        return self.typed.matrix if self.typed else None

    @property
    def threshold_count(self) -> int:
        """The number of units that have a threshold."""
        return self.sizes[-1] if self.model_class.one_way else sum(self.sizes)

    @cached_property
    def values(self) -> Mapping[str, Any]:
        """Every setting of the model: the user's where the model accepts it, and else the default."""
        values, given = self.model_class.defaults(), dict(self.settings)
        values["coding"] = values["coding"] or "bipolar"
        if self.typed and self.typed.thresholds:
            given["threshold"] = self.typed.thresholds
        for setting in self.model_class.settings():
            if given.get(setting.name) is not None:
                with suppress(ValueError):
                    values[setting.name] = setting.check(given[setting.name])
        thresholds = values.get("threshold")
        if isinstance(thresholds, tuple) and len(thresholds) not in (1, self.threshold_count):
            values["threshold"] = None
        return values

    @property
    def units(self) -> UnitRule:
        """What the model's units do."""
        return self.model_class.unit_rule(self.values)

    @property
    def grey(self) -> bool:
        return self.units.grey

    def coding_of(self, layer: int) -> str:
        """A heteroassociator's inputs may have a coding of their own."""
        return str((layer == 0 and self.values.get("input_coding")) or self.values["coding"])

    @cached_property
    def problem(self) -> Problem | None:
        """The problem that the model solves, if it stores no patterns."""
        return self.model_class.problem_of(self.values, self.cities)

    @cached_property
    def stored(self) -> Sequence[int]:
        """The places on the shelf of the net's patterns, in order: the memories that are switched on."""
        shelf = self.shelf if self.model_class.stores_patterns else ()
        places = [place for place, memory in enumerate(shelf) if memory.enabled]
        # A list takes ten times the memory.
        return range(len(shelf)) if len(places) == len(shelf) else array("i", places)

    def shrink(self) -> None:
        """Free what is large and can be worked out again, as the scene goes into the undo history."""
        vars(self).pop("stored", None)

    @property
    def first_schedule(self) -> str | tuple[int, ...]:
        return self.options.schedule or self.model_class.schedules[0]

    def schedule_at(self, step: int) -> str | tuple[int, ...]:
        """The schedule in force after that many steps."""
        changes = [each.schedule for each in self.options.detours if each.action == "schedule" and each.step <= step]
        return changes[-1] if changes else self.first_schedule

    def canvas(self, editing: int | None) -> tuple[Array, ...]:
        """What the grids edit: the memory at that place on the shelf, or else the cue."""
        return (self.cues if editing is None else self.shelf[editing].sides)[: self.layer_count]

    def has_net_of(self, other: "Scene") -> bool:
        """Whether the two describe the same net, so that one serves for both."""
        return (
            (self.model, self.stop_after, self.sizes) == (other.model, other.stop_after, other.sizes)
            and self.typed is other.typed
            and self.own_rule is other.own_rule
            and self.cities is other.cities
            and self.values == other.values
            and (self.shelf is other.shelf or self._uses_shelf_as(other))
        )

    def _uses_shelf_as(self, other: "Scene") -> bool:
        def used(memory: Memory) -> tuple[object, ...]:
            return memory.name, memory.enabled, *map(id, memory.sides[: self.layer_count])

        return len(self.shelf) == len(other.shelf) and all(
            ours is theirs or used(ours) == used(theirs) for ours, theirs in zip(self.shelf, other.shelf, strict=True)
        )

    def has_cue_of(self, other: "Scene") -> bool:
        """Whether the cue has not been touched between the two."""
        return self.pattern_cues is other.pattern_cues and self.problem_cue is other.problem_cue

    def has_run_of(self, other: "Scene") -> bool:
        """Whether the two describe the same run."""
        same_options = (self.options, self.previous_branch) == (other.options, other.previous_branch)
        return same_options and self.has_cue_of(other) and self.has_net_of(other)


Edit = Callable[[Scene], Scene]
