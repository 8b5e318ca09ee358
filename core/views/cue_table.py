"""All of a scene's cues, each with its run: as one table, and as a worked solution."""

from dataclasses import dataclass

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.derivation.notation import vector
from attractorlab.core.derivation.solution import Derivation
from attractorlab.core.edits import grid_edits
from attractorlab.core.models.model import Model
from attractorlab.core.progress import report
from attractorlab.core.runs.run import Run
from attractorlab.core.scene.building import build_run
from attractorlab.core.scene.scene import Memory, Scene
from attractorlab.core.views.classification import Classification, classify, with_class

HEADER = ("cue", "from", "to", "steps", "energy", "verdict")
_LONGEST_VECTOR = 64
_MOST_FROM_THE_SHELF = 1000
_MOST_VALUES_KEPT = 2**21
_ON_THE_GRID = "the cue"


@dataclass(frozen=True, eq=False)
class CueResult:
    cue: Memory
    row: tuple[str | int | float | None, ...]
    """As ``HEADER`` names them."""
    classification: Classification | None
    end: Array | None
    """The last state, or a heteroassociator's output. Very many large ones are not kept."""


def _is_on_the_grid(scene: Scene, cue: Memory) -> bool:
    read = 1 if scene.model_class.one_way else scene.layer_count
    return all(map(np.array_equal, cue.sides[:read], scene.cues))


def _with_the_grids(scene: Scene, cues: list[Memory]) -> list[Memory]:
    """The cue on the grid comes last, unless it is one of these."""
    if not scene.model_class.stores_patterns:
        return [Memory(_ON_THE_GRID, scene.cues)]
    own = Memory(_ON_THE_GRID, scene.cues, label=scene.cue_label)
    return cues if any(_is_on_the_grid(scene, cue) for cue in cues) else [*cues, own]


def run_of(scene: Scene, net: Model, cue: Memory) -> Run:
    """Each cue has the scene's own draws, so that putting it on the grid shows the very same run."""
    return build_run(scene if _is_on_the_grid(scene, cue) else grid_edits.set_cues(scene, cue.sides), net)


def derivation_of(scene: Scene, net: Model) -> Derivation:
    """Of the cue list and the cue on the grid."""
    cues = _with_the_grids(scene, list(scene.cue_list))
    return Derivation(net, scene.options, [(cue.name, run_of(scene, net, cue)) for cue in cues])


def _cues_on_the_shelf(scene: Scene) -> list[Memory]:
    """Labelled memories that are switched off are a test set, which the net has not seen."""
    unseen = [memory for memory in scene.shelf if memory.label and not memory.enabled]
    return unseen or [scene.shelf[place] for place in scene.stored]


def all_cues(scene: Scene) -> list[Memory]:
    """Those of the cue list or, without one, some from the shelf; and the cue on the grid."""
    blank, memories = np.zeros(len(scene.cues[1]), np.int8), _cues_on_the_shelf(scene)[:_MOST_FROM_THE_SHELF]
    cues = [Memory(each.name, (each.sides[0], blank), label=each.label) for each in memories]
    return _with_the_grids(scene, list(scene.cue_list) or cues)


def run_all_cues(scene: Scene, net: Model) -> list[CueResult]:
    """A row for each of ``all_cues``."""
    cues, results = all_cues(scene), []
    keeps_ends = len(cues) * net.size <= _MOST_VALUES_KEPT
    for place, cue in enumerate(cues):
        report("Running the cues", place / len(cues))
        run = run_of(scene, net, cue)
        log = run.log
        given = [_written(log.start[layer.span]) for layer in net.layers if layer.span != run.uncued]
        ended = [_written(log.final[layer.span]) for layer in net.layers[net.one_way :]]
        energy = net.dynamics.rounded_energy(log.final, log.held)
        found = classify(scene, run, cue.label)
        row = cue.name, " ".join(given), " ".join(ended), run.steps, energy, with_class(run.verdict, found)
        results.append(CueResult(cue, row, found, log.final[net.memories.compared].copy() if keeps_ends else None))
    return results


def summary_of(scene: Scene, results: list[CueResult]) -> str:
    """Where the cues came from, and how many of those with a label ended in their class."""
    sentences = []
    if not scene.cue_list:
        memories = _cues_on_the_shelf(scene)
        kind = "stored pattern" if not memories or memories[0].enabled else "labelled memory that is switched off"
        limit = f", up to the first {_MOST_FROM_THE_SHELF:,}" if len(memories) > _MOST_FROM_THE_SHELF else ""
        sentences.append(f"No cues were typed, so each {kind} is taken as one{limit}.")
    listed_cues = [each for each in results if each.cue.name != _ON_THE_GRID]
    if judged := [each.classification.right for each in listed_cues if each.classification]:
        sentences.append(f"The class is right for {sum(judged):,} of {len(judged):,}.")
    return " ".join(sentences)


def has_written_vectors(cue: Memory) -> bool:
    """Whether it is short enough for its row to give its values."""
    return len(cue.sides[0]) <= _LONGEST_VECTOR


def _written(values: Array) -> str:
    return vector(values.tolist()) if len(values) <= _LONGEST_VECTOR else f"({len(values):,} units)"
