"""A file of cues, read for the net that it is given to."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from attractorlab.core.arrays import frozen
from attractorlab.core.edits.exchange import ZERO, colours_as_units
from attractorlab.core.files.readers import ReadOptions, load
from attractorlab.core.files.readers.loading import FilePath
from attractorlab.core.models.model import Model
from attractorlab.core.patterns.coding import from_bipolar
from attractorlab.core.patterns.colour import CHANNELS
from attractorlab.core.patterns.pattern_set import PatternSet
from attractorlab.core.public import exported, warn_caller


def zero_note(remedy: str) -> str:
    """What is said when cues of 0 and 1 are converted for a bipolar net. ``remedy`` is how to keep the zeros."""
    return f"These cues have no −1, so each 0 is read as off (−1). To take the zeros as unknown instead, {remedy}."


@exported
def read_cues(
    path: FilePath | Iterable[FilePath], net: Model, *, zero: str | None = None, **options: Any
) -> PatternSet:
    """Read cues in the coding of a net, and in its shape if the file has none.

    Pictures and numbers such as 0 to 255 stay grey for a net that takes grey levels, and are otherwise on or off.
    Pictures keep their colours for such a net if it has three units to each of their pixels.

    Parameters
    ----------
    path : str, path or list of paths
        A file, several files or a folder.
    net : a net, such as Hopfield(patterns)
        For a net of pairs, the cues are those of its first layer.
    zero : "off" or "unknown", optional
        What a 0 means where the net is bipolar and the file has no −1. By default it is off, and a warning says so.
        In a file that has a −1, a 0 is always unknown.
    options : optional
        As for ``read_patterns``.

    Returns
    -------
    PatternSet
        Its ``values`` have a row for each cue, as ``net.recall_many`` takes them.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("cue.txt").write_text("1 0 0 0")
    >>> read_cues("cue.txt", Hopfield([[1, 1, -1, -1]]), zero="off").values.tolist()
    [[1, -1, -1, -1]]
    """
    if zero not in (None, *ZERO.options):
        raise ValueError(f"zero must be 'off' or 'unknown', not {zero!r}.")
    layer, units, scale = net.layers[0], net.dynamics.units, net.memories.scale
    shape = layer.shape if layer.shape and len(layer.shape) == 2 else (1, layer.size)
    chosen = ReadOptions(**options)
    source = load(path, chosen.first)
    # Grey memories may have a scale of their own, such as 0 to 255. Numbers are then on it already.
    are_pictures = all(file.pictures for file in source.files)
    if chosen.grey is None and (are_pictures or (units.bounded and not scale)):
        chosen = replace(chosen, grey=units.grey)
    cues = source.patterns_answering(chosen, {"shape": shape})
    if are_pictures and units.grey and CHANNELS * cues.values.shape[1] == layer.size:
        cues = source.patterns(replace(chosen, colour=True))
        # On a scale of the net's own, colours are brightnesses, as they are in the file.
        cues = colours_as_units(cues, np.asarray(cues.colours), invert=chosen.invert != bool(scale))
    values, low = cues.values, cues.values.min()
    if scale:
        values = scale.outwards(values) if cues.coding else values
    elif cues.coding or (low == -1 and np.abs(values).max() == 1):
        values = from_bipolar(values, layer.coding)
    elif units.bounded and layer.coding == "bipolar" and low == 0 and values.max() <= 1:
        values = values if zero == "unknown" else 2 * values - 1
        if zero is None:
            warn_caller(f"{source.files[0].name}: " + zero_note("give zero='unknown'"))
    return replace(cues, values=frozen(values), coding=cues.coding if layer.coding == "bipolar" and not scale else None)
