"""The user's work as one immutable value. An edit makes a new scene, which is all that undo and saving need."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from attractorlab.core.analysis.breakpoints import Breakpoint
from attractorlab.core.arrays import Array, Shape, frozen
from attractorlab.core.dynamics.schedules import Detour
from attractorlab.core.learning.training import Learnt
from attractorlab.core.models.model import Model
from attractorlab.core.models.registry import MODELS
from attractorlab.core.patterns.cities import Cities

DEFAULT_Y_SHAPE = (4, 4)


@dataclass(frozen=True, eq=False)
class Memory:
    name: str
    sides: tuple[Array, ...]
    """The pattern and, once it has been part of a pair, its partner."""
    enabled: bool = True


@dataclass(frozen=True, eq=False)
class Scene:
    """Patterns and cues are flat, read-only and bipolar, with 0 for unknown, whatever the model's coding.

    A scene always has two layers, and a model of one layer leaves the second alone, so switching models loses nothing.
    """

    shapes: tuple[Shape, Shape]
    cues: tuple[Array, Array]
    shelf: tuple[Memory, ...] = ()
    model: str = "hopfield"
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Those that the user has set. The rest follow the model's defaults."""
    weights: Array | None = None
    """Typed or imported, in place of learnt ones."""
    spare_weights: Array | None = None
    """Typed weights that the present model cannot use. They return with one that can."""
    cities: Cities | None = None
    aside: "Scene | None" = None
    """While a model solves a problem on a grid of its own, the scene that holds the user's patterns."""
    stop_after: int | None = None
    """Learning stops after this many presented patterns."""
    saved_learning: "tuple[Scene, Learnt] | None" = None
    """Weights from a file, and the scene that they were learnt for. They serve for as long as its net is unchanged."""

    schedule: str | tuple[int, ...] | None = None
    seed: int = 1
    hold_cue: bool = False
    one_pass: bool = False
    max_steps: int | None = None
    temperature: float = 0.0
    cooled_to: float | None = None
    clamped: frozenset[int] = frozenset()
    detours: tuple[Detour, ...] = ()
    ghost: tuple[Detour, ...] | None = None
    """The detours of the run that the present one branched from."""
    breakpoints: tuple[Breakpoint, ...] = ()

    title: str = ""
    note: str = ""
    words: bool = False
    """Whether the last layer is read as text, a character a row."""

    @classmethod
    def blank(cls, shape: Shape, y_shape: Shape = DEFAULT_Y_SHAPE) -> "Scene":
        cues = np.full(shape[0] * shape[1], -1, np.int8), np.zeros(y_shape[0] * y_shape[1], np.int8)
        return cls((shape, y_shape), (frozen(cues[0]), frozen(cues[1])))

    @property
    def model_class(self) -> type[Model]:
        return MODELS[self.model]

    @property
    def layer_count(self) -> int:
        return len(self.model_class.layer_names)

    @property
    def sizes(self) -> list[int]:
        """Of the layers that the model uses."""
        return [len(cue) for cue in self.cues[: self.layer_count]]

    @property
    def values(self) -> dict[str, Any]:
        """Every setting of the model."""
        defaults = self.model_class.defaults()
        defaults["coding"] = defaults["coding"] or "bipolar"
        return {name: self.settings.get(name, default) for name, default in defaults.items()}

    @property
    def grey(self) -> bool:
        return self.model_class.takes_grey(self.values)

    @property
    def has_cities(self) -> bool:
        return "cities" in self.model_class.__dataclass_fields__

    @property
    def stored(self) -> list[int]:
        """The places on the shelf of the memories that are switched on, which are the net's patterns in order."""
        return [place for place, memory in enumerate(self.shelf) if memory.enabled]

    @property
    def first_schedule(self) -> str | tuple[int, ...]:
        return self.schedule or self.model_class.schedules[0]

    def schedule_at(self, step: int) -> str | tuple[int, ...]:
        changes = [detour.schedule for detour in self.detours if detour.action == "schedule" and detour.step <= step]
        return changes[-1] if changes else self.first_schedule

    def temperature_at(self, step: int) -> float:
        """As the user has set it, before any cooling."""
        changes = [
            detour.temperature for detour in self.detours if detour.action == "temperature" and detour.step <= step
        ]
        return changes[-1] if changes else self.temperature

    def canvas(self, editing: int | None) -> tuple[Array, ...]:
        """What the grids edit: the memory at that place on the shelf, or else the cue."""
        return (self.cues if editing is None else self.shelf[editing].sides)[: self.layer_count]

    def has_net_of(self, other: "Scene") -> bool:
        same = (
            self.shelf is other.shelf
            and self.weights is other.weights
            and self.cities is other.cities
            and self.stop_after == other.stop_after
        )
        return same and (self.model, self.values, self.sizes) == (other.model, other.values, other.sizes)

    def has_run_of(self, other: "Scene") -> bool:
        options = (
            "schedule",
            "seed",
            "hold_cue",
            "one_pass",
            "max_steps",
            "temperature",
            "cooled_to",
            "clamped",
            "detours",
            "ghost",
        )
        return (
            self.cues is other.cues
            and self.has_net_of(other)
            and all(getattr(self, n) == getattr(other, n) for n in options)
        )


Edit = Callable[[Scene], Scene]
