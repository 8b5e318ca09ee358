"""Lets a workspace that has just been read share its patterns with the work that it replaces.

The old work stays in the undo history, so each reopening of a large shelf would otherwise add a whole copy of it.
"""

from dataclasses import replace

from attractorlab.core.arrays import LARGE, frozen
from attractorlab.core.edits.model_edits import set_model
from attractorlab.core.scene.scene import Memory, Scene
from attractorlab.core.scene.workspace import Workspace


def sharing_patterns(workspace: Workspace, known: Scene) -> Workspace:
    """The same workspace. If its own shelf is large and mostly that of ``known``, it uses those very arrays."""
    scene = workspace.desk.own
    if len(scene.shelf) * len(scene.pattern_cues[0]) < LARGE:
        return workspace
    by_name = {memory.name: memory for memory in known.shelf}
    twins = {
        memory.name: twin
        for memory in scene.shelf
        if (twin := by_name.get(memory.name)) and _content(twin) == _content(memory)
    }
    if 2 * len(twins) < len(scene.shelf):
        return workspace
    shelf = (twins[each.name].switched(each.enabled) if each.name in twins else _copied(each) for each in scene.shelf)
    scene = replace(scene, shelf=tuple(shelf))
    if scene.saved_learning:
        trained, learnt = scene.saved_learning
        scene = replace(scene, saved_learning=(set_model(replace(scene, saved_learning=None), trained.model), learnt))
    return replace(workspace, desk=replace(workspace.desk, own=scene))


def _content(memory: Memory) -> object:
    return memory.label, memory.stand_in, [(side.dtype, side.tobytes()) for side in memory.sides]


def _copied(memory: Memory) -> Memory:
    """One view of a row would keep the whole of the file's array alive."""
    return replace(memory, sides=tuple(frozen(side.copy()) for side in memory.sides))
