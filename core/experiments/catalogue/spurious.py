"""The number and the kinds of a net's attractors, as it fills up."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from attractorlab.core.analysis.attractors import KINDS, AttractorTable
from attractorlab.core.analysis.census import MOST_STATES_POWER, census
from attractorlab.core.analysis.sampling import SAMPLES, sample_attractors
from attractorlab.core.arrays import Array, Floats
from attractorlab.core.experiments.experiment import TRIALS, Measure, Swept
from attractorlab.core.experiments.on_models import ModelExperiment
from attractorlab.core.experiments.trials import PATTERN_COUNTS, UNITS, counts_at, cued
from attractorlab.core.models.model import Model
from attractorlab.core.runs.identity import Kind
from attractorlab.core.scene.building import build_net
from attractorlab.core.scene.scene import Scene
from attractorlab.core.settings.declaring import declared
from attractorlab.core.settings.kinds import Number

STARTS = Number(
    "starts",
    "Starts",
    "For a large net, the number of random starts. The counts are then of the attractors that they find.",
    automatic="every state",
    low=1,
    high=SAMPLES.high,
    whole=True,
)
_MOST_UNITS_IN_BATCHES = 14
_COUNTED = (Kind.STORED, Kind.INVERSE, Kind.MIXTURE, Kind.SPURIOUS, Kind.CYCLE)


@dataclass(eq=False, kw_only=True)
class Spurious(ModelExperiment):
    """Each trial stores some patterns and follows every state, or some random ``starts``, to its attractor.

    Columns: ``patterns``, the mean number of ``attractors``, of which some are ``stored``, ``inverses``, ``mixtures``
    of three, ``others`` or ``cycles``, and the share of the starts that is ``lost`` to the last three kinds.

    References
    ----------
    Hertz, Krogh and Palmer (1991), Introduction to the Theory of Neural Computation, chapter 2.

    Examples
    --------
    >>> spurious(units=9, patterns=1, trials=2)["attractors"].tolist()
    [2.0]
    """

    key, label = "spurious", "Spurious attractors"
    summary = "What else does a net remember? Each trial stores some patterns, and counts the attractors."
    across, axis = "patterns", "stored patterns P"
    schedules = ("sequential", "sync")
    measures = (
        Measure("attractors", "all attractors"),
        Measure("stored", "stored patterns"),
        Measure("inverses", "inverses"),
        Measure("mixtures", "mixtures of three"),
        Measure("others", "other fixed points"),
        Measure("cycles", "cycles"),
        Measure("lost", "share of starts lost", high=1),
    )
    together = (("attractors of each kind", ("stored", "inverses", "mixtures", "others", "cycles")),)
    failure = "the net has attractors that are neither memories nor inverses"
    failed_label = "with spurious"
    needs = "a net of one layer, whose units are on or off"
    cues_a_memory = False

    units: Swept = declared(UNITS, 16)
    patterns: Swept = declared(PATTERN_COUNTS, None)
    starts: Swept = declared(STARTS, None)
    trials: int = declared(TRIALS, 50)

    @classmethod
    def suits(cls, model: type[Model]) -> bool:
        return super().suits(model) and len(model.layer_names) == 1 and not model.unit_rule(model.defaults()).grey

    def automatic_points(self) -> Sequence[int]:
        return counts_at([step / 16 for step in range(1, 9)], min(self.size, 48), self.size)

    def require_sound(self) -> None:
        super().require_sound()
        if self.own and self.own_scene(1).grey:
            raise ValueError(f"This experiment needs {self.needs}, and this net has grey levels.")
        if self.starts is None and self.size > MOST_STATES_POWER:
            raise ValueError(
                f"Every state can be followed for at most {MOST_STATES_POWER} units, not {self.size:,}. "
                "Give a number of random starts, such as 1000."
            )

    def _attractors(self, net: Model, seed: int) -> tuple[AttractorTable, Array]:
        """The attractors, largest basin first, and the rows of those that nobody stored."""
        schedule = self.schedule or net.schedules[0]
        table = (
            census(net, schedule)
            if self.starts is None
            else sample_attractors(net, self.starts, schedule=schedule, seed=seed)
        )
        return table, np.flatnonzero(np.isin(table.kinds, [KINDS.index(kind) for kind in _COUNTED[2:]]))

    def scene(self, x: int, trial: int) -> Scene:
        scene = self.trial_scene(x, trial)
        table, unwanted = self._attractors(build_net(scene), scene.options.seed)
        return cued(scene, table.states_of(int(unwanted[0]))[0].astype(np.int8))

    def trials_at(self, x: int) -> int:
        """Every census of one net is the same."""
        return 1 if self.own and self.starts is None else self.trials

    def batch_size(self, x: int) -> int:
        return self.model_batch_size(x) if self.size <= _MOST_UNITS_IN_BATCHES else 1

    def measure_many(self, x: int, trials: range) -> Floats:
        nets = cycle(self.trial_models(self.trial_signs(x, trials)))  # the user's own is one for all
        return np.array(list(map(self._counted, nets, self.run_seeds(x, trials))), np.float64)

    def _counted(self, net: Model, seed: int) -> Sequence[float]:
        table, unwanted = self._attractors(net, seed)
        counts = [int(np.count_nonzero(table.kinds == KINDS.index(kind))) for kind in _COUNTED]
        return sum(counts), *counts, table.weights[unwanted].sum() / table.total, len(unwanted) > 0
