"""A scene with its net, its run and its census, each worked out once and only if it is asked for."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from attractorlab.core.analysis.attractors import AttractorTable
from attractorlab.core.analysis.census import Census, census
from attractorlab.core.analysis.odds import odds_table
from attractorlab.core.arrays import Array
from attractorlab.core.dynamics.layers import Layer
from attractorlab.core.edits import model_edits, run_edits, shelf_edits
from attractorlab.core.edits.spec import RUN_KEYS
from attractorlab.core.labs.faulty_program import FaultyProgram
from attractorlab.core.models.model import Model
from attractorlab.core.runs.run import Run
from attractorlab.core.scene.building import build_net, build_run, first_state
from attractorlab.core.scene.scene import Scene
from attractorlab.core.wording import listed


class SceneEvaluator:
    def __init__(self, scene: Scene, kin: "SceneEvaluator | None" = None, mistake: str = "") -> None:
        """The net of ``kin`` is used if it is the same, so that a new cue needs no new training.

        ``mistake`` is that of the scene's faulty program.
        """
        self.scene, self.mistake = scene, mistake
        self._kin = kin if kin and scene.has_net_of(kin.scene) else None
        self._changed: dict[str, SceneEvaluator] = {}

    @cached_property
    def net(self) -> Model:
        return self._kin.net if self._kin else build_net(self.scene)

    @cached_property
    def run(self) -> Run:
        return build_run(self.scene, self.net)

    @cached_property
    def start(self) -> tuple[Array, Layer | None]:
        return first_state(self.scene, self.net)

    @property
    def held(self) -> Array | None:
        return self.start[0] if self.scene.options.hold_cue else None

    @cached_property
    def census(self) -> Census:
        return census(self.net, self.scene.first_schedule, cue=self.start[0], hold_cue=self.scene.options.hold_cue)

    @cached_property
    def odds(self) -> AttractorTable:
        return odds_table(self.net, *self.start, None, self.scene.options.hold_cue)

    @cached_property
    def program(self) -> FaultyProgram:
        return FaultyProgram(self.scene, self.net, self.start[0], self.mistake)

    def index_of(self, memory: str | None) -> int:
        """The place of the named memory among those that are ticked. Raises a ValueError if there is none."""
        names = list(self.net.memories.names)
        if memory not in names:
            raise ValueError(f"No memory that is ticked is called {memory!r}. There are {listed(names) or 'none'}.")
        return names.index(memory)

    def layer(self, name: str) -> Layer:
        for layer in self.net.layers:
            if layer.name.casefold() == name.casefold():
                return layer
        raise ValueError(f"The model “{self.net.label}” has no layer called {name!r}.")

    def changed(self, changes: Mapping[str, Any]) -> "SceneEvaluator":
        """Under other settings, other options of the run, or with a memory as the cue."""
        if not changes:
            return self
        key = repr(sorted(changes.items()))
        if key not in self._changed:
            settings = {name: value for name, value in changes.items() if name not in (*RUN_KEYS, "cue")}
            scene = model_edits.set_settings(self.scene, settings)
            scene = run_edits.set_typed_options(scene, {name: changes[name] for name in RUN_KEYS if name in changes})
            if "cue" in changes:
                scene = shelf_edits.use_as_cue(scene, scene.stored[self.index_of(changes["cue"])])
            self._changed[key] = SceneEvaluator(scene, self, self.mistake)
        return self._changed[key]
