"""The user's own patterns, for the experiments that take them."""

from dataclasses import replace

from attractorlab.core.experiments.experiment import Experiment
from attractorlab.core.patterns.pattern_set import PatternSet
from attractorlab.core.scene import exchange
from attractorlab.core.scene.scene import Scene


def stored_patterns(scene: Scene) -> PatternSet:
    """The memories that are switched on."""
    if not scene.stored:
        raise ValueError("The shelf has no memory switched on. Store or tick one, or use random patterns.")
    return exchange.shelf_patterns(replace(scene, shelf=tuple(scene.shelf[place] for place in scene.stored)))


def on_shelf(experiment: Experiment, scene: Scene) -> Experiment:
    return experiment.of({**experiment.values, "memories": stored_patterns(scene)})
