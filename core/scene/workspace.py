"""All that is saved of a window's work."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from attractorlab.core.models.model import Model
from attractorlab.core.runs.run import Run
from attractorlab.core.scene.building import build_net, build_run
from attractorlab.core.scene.scene import Scene


@dataclass(frozen=True)
class Desk:
    """The user's own scene, and those that stand beside it, such as a lab task's. One of them is on show."""

    own: Scene
    side: Mapping[str, Scene] = field(default_factory=dict)
    showing: str = ""
    """The key of the side scene on show, or empty for the user's own."""

    @property
    def shown(self) -> Scene:
        return self.side[self.showing] if self.showing else self.own

    def with_shown(self, scene: Scene) -> "Desk":
        """With this scene in place of the one on show."""
        return replace(self, side={**self.side, self.showing: scene}) if self.showing else replace(self, own=scene)


@dataclass(frozen=True)
class Origin:
    """A file that work belongs to."""

    path: str
    digest: str = ""
    """Of the file when the work was last read from it or written to it. Empty if that is not known."""


@dataclass(frozen=True, eq=False)
class Workspace:
    desk: Desk
    step: int = 0
    notebook: Mapping[str, Any] = field(default_factory=dict)
    """JSON data that other pages keep, by section."""
    origin: Origin | None = None
    """In an autosave, the file that the work belongs to."""

    @property
    def scene(self) -> Scene:
        """The scene that the window showed."""
        return self.desk.shown

    def net(self) -> Model:
        """The net that the window showed."""
        return build_net(self.scene)

    def run(self) -> Run:
        """The run that the window showed."""
        return build_run(self.scene, self.net())
