"""What a lab file holds. ``docs/lab-format.md`` describes it for lecturers."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, field

from attractorlab.core.edits.spec import ViewName
from attractorlab.core.patterns.cities import MAX_CITIES

VERSION = 3
"""Format 2 brought emphasis and formulas in the text, and format 3 part marks."""
MOST_MEMORIES = 256
"""In a drawn scene, or in a student's construction."""

Part = Literal["cue", "memories", "more memories", "weights", "order", "temperature"]
"""What a build task leaves to the student."""

Name = Annotated[str, Meta(pattern=r"^\w[\w.-]{0,59}\Z")]
_Count = Annotated[int, Meta(ge=0, le=10**6)]
_Amount = Annotated[float, Meta(ge=0, le=1e9)]


class TomlTable(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A misspelt key is an error. Defaults are left out when written, so new keys change no fingerprint."""


class Query(TomlTable, frozen=True, kw_only=True):
    """A quantity of the vocabulary, with its arguments. Units are numbered from 1."""

    of: str
    memory: str | None = None
    other: str | None = None
    unit: _Count | None = None
    step: _Count | None = None
    layer: str | None = None
    kind: str | None = None
    noise: Annotated[float, Meta(ge=0, le=1)] | None = None
    value: float | list[float | list[float]] | None = None
    name: str | None = None
    column: str | None = None
    options: dict[str, Any] | None = None
    changes: dict[str, Any] = field(default={}, name="with")


class Condition(Query, frozen=True, kw_only=True):
    equal: float | bool | str | Query | None = field(default=None, name="is")
    unequal: float | bool | str | Query | None = field(default=None, name="is_not")
    at_least: float | Query | None = None
    at_most: float | Query | None = None
    say: str = ""


class Goal(Condition, frozen=True, kw_only=True):
    """A condition on a construction."""

    points: _Amount = 0.0
    """Part marks, for meeting this condition and all those before it."""


class Mistake(Query, frozen=True, kw_only=True):
    """A wrong answer that the lecturer expects."""

    say: str
    points: _Amount = 0.0


class AnswerChoice(TomlTable, frozen=True, kw_only=True):
    text: str
    right: bool = False
    when: list[Condition] = []
    """It is right in the variants where all of these hold."""
    say: str = ""
    points: _Amount = 0.0
    """Part marks, where it is wrong."""


class Draw(TomlTable, frozen=True, kw_only=True):
    """The parts of a scene that differ from student to student."""

    patterns: Annotated[int, Meta(ge=0, le=MOST_MEMORIES)] = 0
    kind: Literal["random", "orthogonal", "correlated", "sparse"] = "random"
    level: Annotated[float, Meta(gt=0, lt=1)] = 0.5
    cities: Annotated[int, Meta(ge=0, le=MAX_CITIES)] = 0
    weights: Literal["symmetric", "asymmetric"] | None = None
    cue: Literal["random", "mixture"] | None = None
    flips: _Count = 0
    unknown: _Count = 0
    order: bool = False
    seed: bool = False
    mistake: list[str] = []
    """The scene's program makes one of these."""


class Recipe(TomlTable, frozen=True, kw_only=True):
    """A scene of a lab. In the file, the keys of ``sketch`` stand beside the others."""

    like: str | None = None
    draw: Draw = Draw()
    ticked: _Count | None = None
    require: list[Condition] = []
    sketch: dict[str, Any] = {}


class ExperimentSetup(TomlTable, frozen=True, kw_only=True):
    """An experiment, with the settings that are not its defaults."""

    name: str
    options: dict[str, Any] = {}


class Exercise(TomlTable, frozen=True, kw_only=True):
    """One task of a lab."""

    id: Name
    kind: Literal["predict", "build", "measure", "explain", "show"]
    title: str
    text: str
    points: _Amount | None = None
    scene: str | None = None
    page: Literal["Recall", "Learning", "Basins", "Experiments", "Check"] = "Recall"
    view: list[ViewName] = []
    """The tabs to open on that page."""
    step: _Count = 0
    """Of a lesson's run: the one to show, or its last if it has fewer."""
    formula: str = ""
    suggestion: str = field(default="", name="try")
    experiment: ExperimentSetup | None = None
    figure: bool = False
    """Whether the task asks for a figure."""
    answer: Query | None = None
    tolerance: _Amount = 0.0
    part_marks: bool = False
    """Whether each right entry of a vector, or row of a matrix, earns its share of the points."""
    mistakes: list[Mistake] = []
    choices: list[AnswerChoice] = []
    build: list[Part] = []
    goal: list[Goal] = []
    hints: list[str] = []
    lesson: str = ""

    @property
    def marked(self) -> bool:
        """Whether the engine marks it, not the lecturer."""
        return self.kind not in ("explain", "show")

    @property
    def worth(self) -> float:
        """Its points. Unless the lab says otherwise, that is 1, or 0 if the lecturer marks it."""
        if self.points is not None:
            return self.points
        return 1.0 if self.marked else 0.0


class LabFile(TomlTable, frozen=True, kw_only=True):
    format: int
    id: Name
    title: str
    minutes: Annotated[int, Meta(ge=1, le=10_000)] = 30
    about: str = ""
    scenes: dict[str, dict[str, Any]] = {}
    tasks: Annotated[list[Exercise], Meta(min_length=1, max_length=200)]

    @property
    def rich(self) -> bool:
        """Whether its text has emphasis and formulas."""
        return self.format > 1


@dataclass(frozen=True, eq=False)
class Lab:
    id: str
    title: str
    minutes: int
    about: str
    scenes: Mapping[str, Recipe]
    tasks: tuple[Exercise, ...]
    source: str
    """The file's text, which a workspace keeps."""
    rich: bool

    @property
    def is_lesson(self) -> bool:
        """A lesson is a lab without marks, whose tasks all only show something."""
        return self.tasks[0].kind == "show"

    @property
    def worth(self) -> float:
        """The points that the engine can give."""
        return sum(task.worth for task in self.tasks if task.marked)

    @cached_property
    def fingerprint(self) -> str:
        """Of what decides the right answers, so that rewording a hint or changing the points leaves it alone."""
        asked = [
            (
                (task.id, task.scene, task.answer, task.build),
                [msgspec.structs.replace(condition, say="", points=0.0) for condition in task.goal],
                [choice.text for choice in task.choices],
            )
            for task in self.tasks
            if task.marked
        ]
        return hashlib.sha256(msgspec.json.encode([self.scenes, asked], order="sorted")).hexdigest()[:16]
