"""Pattern sets into a scene, and out of it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import repeat

import numpy as np

from attractorlab.core.arrays import Array, compact, frozen, is_ternary, stacked
from attractorlab.core.edits import grid_edits, model_edits, shelf_edits
from attractorlab.core.limits import MAX_UNITS
from attractorlab.core.patterns.coding import from_bipolar, infer_coding, to_bipolar
from attractorlab.core.patterns.colour import CHANNELS, depth_of, from_bytes, grid_for, size_in_words
from attractorlab.core.patterns.pattern_set import PatternSet
from attractorlab.core.scene.scene import Memory, Scene
from attractorlab.core.settings.kinds import Choice
from attractorlab.core.wording import number

MOST_LISTED_CUES = 1000
ZERO = Choice(
    "zero",
    "A 0 means",
    "For a bipolar net, whose cues are written with 0 and 1 alone.",
    options={"unknown": "Unknown", "off": "Off (−1)"},
)


def zero_is_unclear(scene: Scene, cues: PatternSet) -> bool:
    """Whether the cues could be 0/1, or else bipolar with unknown units: the net is bipolar, and they have no −1."""
    return scene.units.bounded and scene.coding_of(0) == "bipolar" and not cues.coding and bool(cues.values.min() == 0)


def takes_pictures(scene: Scene) -> bool:
    """Whether its model keeps grey patterns as they are, and so needs no matrix however many units they have."""
    return scene.grey and not scene.model_class.takes_weights


def colours_as_units(patterns: PatternSet, colours: Array, *, invert: bool) -> PatternSet:
    """The same pictures with three units to a pixel, for its red, green and blue."""
    shape = grid_for(patterns.shape, colour=True)
    if shape[0] * shape[1] > MAX_UNITS:
        raise ValueError(f"A colour picture may have {MAX_UNITS // CHANNELS:,} pixels. Resize it, or read it as grey.")
    values = from_bytes(255 - colours if invert else colours).reshape(len(patterns), -1)
    return replace(patterns, values=frozen(values), shape=shape)


def as_levels(scene: Scene, patterns: PatternSet, *, invert: bool) -> PatternSet:
    """Colours that were read become units. Signed pictures of any scale become grey levels, if the model takes such."""
    if patterns.colours is not None:
        return colours_as_units(patterns, patterns.colours, invert=invert)
    if not takes_pictures(scene) or (low := float(patterns.values.min())) >= 0:
        return patterns
    if (largest := max(-low, float(patterns.values.max()))) <= 1:
        return patterns
    note = f"Numbers from {number(-largest, 4)} to {number(largest, 4)} are grey levels from off to on."
    return replace(patterns, values=frozen(patterns.values / largest), account=(*patterns.account, note))


def bipolar_values(scene: Scene, patterns: PatternSet, *, as_cue: bool, zero: str = "off", layer: int = 0) -> Array:
    """Beside −1, a 0 is unknown. Without a negative value the patterns are 0/1, unless ``zero`` is "unknown"."""
    values = patterns.values
    if not scene.units.bounded:
        return to_bipolar(values, scene.coding_of(layer))
    low, high = values.min(), values.max()
    if low < -1 or high > 1 or (not scene.grey and not is_ternary(values)):
        raise ValueError(f"The values run from {low:g} to {high:g}, and are not just on and off. Give a threshold.")
    if not as_cue and not scene.grey and low < 0 and not values.all():
        raise ValueError(
            "The patterns mix −1 and 0, and only a cue may have unknown units. Give a threshold, or use one as the cue."
        )
    as_written = as_cue and scene.coding_of(layer) == "bipolar" and (zero == "unknown" or low > 0)
    return values if as_written else to_bipolar(values, _coding(patterns))


def _coding(patterns: PatternSet) -> str:
    return patterns.coding or ("binary" if 0 <= patterns.values.min() < 1 else infer_coding(patterns.values))


def _fitted(scene: Scene, patterns: PatternSet, layer: int) -> Scene:
    if (patterns.shape, depth_of(patterns.shape)) == (scene.shapes[layer], depth_of(scene.shapes[layer])):
        return scene
    if any(len(memory.sides) > layer for memory in scene.shelf) or (
        scene.weights is not None and patterns.values.shape[1] != len(scene.cues[layer])
    ):
        given, grid = size_in_words(patterns.shape), size_in_words(scene.shapes[layer])
        raise ValueError(f"These patterns are {given}, but the grid is {grid}. Resize them, or replace the shelf.")
    return grid_edits.resize(scene, layer, patterns.shape)


def added(scene: Scene, patterns: PatternSet, *, enabled: bool = True) -> Scene:
    """With these patterns after those on the shelf. An empty shelf takes their grid."""
    sets = [patterns] if patterns.targets is None else [patterns, patterns.targets]
    for layer, side in enumerate(sets):
        scene = _fitted(scene, side, layer)
    sides = [bipolar_values(scene, side, as_cue=False, layer=layer) for layer, side in enumerate(sets)]
    stacks = [compact(side, copy=side.flags.writeable) for side in sides]  # each memory is a view of its row
    return shelf_edits.add_compact(
        scene, list(zip(*stacks, strict=True)), patterns.names, patterns.labels, enabled=enabled
    )


def replaced(scene: Scene, patterns: PatternSet) -> Scene:
    """The shelf becomes these patterns, in the coding that they are written in, and the first is the cue."""
    scene = shelf_edits.emptied(model_edits.on_patterns(scene))
    with suppress(ValueError):  # some models have one coding only
        scene = model_edits.set_setting(scene, "coding", _coding(patterns))
    return shelf_edits.use_as_cue(added(scene, patterns), 0)


def with_cue_list(scene: Scene, values: Array, names: Sequence[str], labels: Sequence[str] = ()) -> Scene:
    """With the first of these bipolar rows as the cues that are run together."""
    blank = compact(np.zeros(len(scene.cues[1])))
    rows = zip(map(shelf_edits.tidied, names), compact(values[:MOST_LISTED_CUES]), labels or repeat(""), strict=False)
    cues = (Memory(name, (row, blank), label=shelf_edits.tidied(label)) for name, row, label in rows)
    return replace(scene, cue_list=tuple(cues))


def cued(scene: Scene, patterns: PatternSet, index: int, zero: str) -> Scene:
    """With one of these patterns as the cue. If there are several, they also become the cues that are run together."""
    scene = _fitted(scene, patterns, 0)
    values = bipolar_values(scene, patterns, as_cue=True, zero=zero)
    if len(patterns) > 1:
        names = patterns.names or [str(place) for place in range(1, len(patterns) + 1)]
        scene = with_cue_list(scene, values, names, patterns.labels)
    label = shelf_edits.tidied(patterns.labels[index]) if patterns.labels else ""
    return grid_edits.set_cues(scene, [values[index], np.zeros(len(scene.cues[1]))], label)


def spared(scene: Scene, patterns: PatternSet) -> Scene:
    """On the shelf but switched off, and as the cues that are run together, which labelled ones are anyway."""
    scene = added(scene, patterns, enabled=False)
    if patterns.labels:
        return scene
    new = scene.shelf[-len(patterns) :][:MOST_LISTED_CUES]
    return with_cue_list(scene, stacked([memory.sides[0] for memory in new]), [memory.name for memory in new])


def shelf_patterns(scene: Scene) -> PatternSet:
    """Every memory, switched on or not, in the scene's coding."""
    if not scene.shelf:
        raise ValueError("The shelf is empty, so there are no patterns to export.")
    scene = model_edits.on_patterns(scene)
    names, sets = tuple(memory.name for memory in scene.shelf), []
    own_partners = all(len(memory.sides) == 2 and not memory.stand_in for memory in scene.shelf)
    for layer in range(2 if own_partners else scene.layer_count):
        values = from_bipolar(
            stacked([memory.sides[layer] for memory in scene.shelf]), scene.coding_of(layer), unknown=0.5
        )
        sets.append(PatternSet(values, scene.shapes[layer], names))
    labels = tuple(memory.label for memory in scene.shelf)
    return replace(sets[0], targets=sets[1] if sets[1:] else None, labels=labels if any(labels) else ())
