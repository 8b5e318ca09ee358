"""All that is saved of a window's work."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from attractorlab.core.dynamics.run import Run
from attractorlab.core.models.model import Model
from attractorlab.core.scene.building import build_net, build_run
from attractorlab.core.scene.scene import Scene


@dataclass(frozen=True, eq=False)
class Workspace:
    scene: Scene
    step: int = 0
    notebook: Mapping[str, Any] = field(default_factory=dict)
    """JSON data that other pages keep, by section."""
    origin: str = ""
    """In an autosave, the file that the work belongs to."""

    def net(self) -> Model:
        return build_net(self.scene)

    def run(self) -> Run:
        return build_run(self.scene, self.net())
