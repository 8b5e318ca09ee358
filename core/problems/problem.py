"""What every problem offers: its grid, what a state means, and how to draw one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from attractorlab.core.arrays import Array, Floats


@dataclass(frozen=True)
class Drawing:
    """A state as places, and links between them."""

    points: Floats
    """(N, 2)."""
    links: Floats
    """(N, N): from 0 to 1, how strongly two places are linked."""
    reading: str


class Problem(ABC):
    """Its units are binary, and form a square grid."""

    picture: ClassVar[str]
    """What it is drawn on: "map" or "board"."""
    grid_caption: ClassVar[str] = ""
    cost_name: ClassVar[str] = ""
    """What ``cost`` measures, if some solutions are better than others."""

    @property
    @abstractmethod
    def side(self) -> int: ...

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    def data(self) -> dict[str, Any]:
        """What its model needs besides its settings, by keyword."""
        return {}

    @abstractmethod
    def judge(self, state: Array) -> tuple[bool, str]:
        """Whether a state is a solution, and what it is in words."""

    def cost(self, state: Array) -> float | None:
        """Of a solution. None for any other state."""
        return None

    @abstractmethod
    def drawing(self, state: Array) -> Drawing: ...

    def state_of(self, order: Sequence[int]) -> Array:
        """The state that stands for a tour."""
        raise ValueError("Import the tour's cities first.")
