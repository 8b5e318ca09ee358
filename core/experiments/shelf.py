"""The user's own patterns, for the experiments that take them."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from attractorlab.core.edits import exchange
from attractorlab.core.edits.model_edits import on_patterns
from attractorlab.core.experiments.experiment import Experiment
from attractorlab.core.experiments.table import Table
from attractorlab.core.patterns.pattern_set import PatternSet
from attractorlab.core.scene.scene import Scene


def stored_patterns(scene: Scene) -> PatternSet:
    """The memories that are switched on."""
    scene = on_patterns(scene)
    if not scene.stored:
        raise ValueError("The shelf has no memory switched on. Store or tick one, or use random patterns.")
    return exchange.shelf_patterns(replace(scene, shelf=tuple(scene.shelf[place] for place in scene.stored)))


def on_shelf(experiment: Experiment, scene: Scene) -> Experiment:
    return experiment.of({**experiment.values, "memories": stored_patterns(scene)})


def with_its_memories(table: Table, scenes: Iterable[Scene]) -> Table:
    """A table of the user's own patterns, with those patterns from whichever scene still has them."""
    for scene in scenes if table.fingerprint else ():
        with suppress(ValueError):
            if (experiment := on_shelf(table.experiment, scene)).fingerprint() == table.fingerprint:
                return replace(table, experiment=experiment)
    return table
