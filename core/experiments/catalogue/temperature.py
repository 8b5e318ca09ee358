"""What heat does to a memory, and to a mixture of three."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.analysis.mean_field import largest_solution, memory_overlap, mixture_overlap
from attractorlab.core.arrays import Floats
from attractorlab.core.edits.run_edits import with_options
from attractorlab.core.engine.endings import Ending
from attractorlab.core.experiments.experiment import TRIALS, Experiment, Measure, share
from attractorlab.core.experiments.trials import PATTERNS, UNITS, TrialDraws, Use, cued, require_room, shelved
from attractorlab.core.models.model import Model
from attractorlab.core.scene.building import build_net, build_run
from attractorlab.core.scene.scene import Scene
from attractorlab.core.settings.declaring import declared
from attractorlab.core.settings.kinds import Flag, Number, Numbers

TEMPERATURES = Numbers(
    "temperature", "Temperature", "The temperatures to try, with weights scaled by 1/n.", automatic="automatic", low=0
)
SWEEPS = Number(
    "sweeps",
    "Sweeps",
    "The length of each run. Overlaps are averaged over its second half.",
    low=2,
    high=10**6,
    whole=True,
)
ORTHOGONAL = Flag(
    "orthogonal",
    "Orthogonal",
    "Make the three mixed patterns orthogonal, as they are in the limit of many units. Chance overlaps between random "
    "ones melt their mixture sooner.",
)
_MOST_STEPS = 8_000_000
"""Even if every step flips a unit, a run's log holds them all."""
_MELTED = 0.25
"""Between the overlap of a stable mixture, which is over 0.43, and the 0 that it falls to."""


@dataclass(eq=False, kw_only=True)
class Temperature(Experiment):
    """Each trial warms a Hopfield net twice: from pattern 1, and from the mixture of patterns 1, 2 and 3.

    Columns: ``temperature``, the first run's mean ``overlap``, the least of the second's three as ``mixture_overlap``,
    the share in which the ``mixture_survives``, and the predictions ``mean_field`` and ``mixture_mean_field``,
    which allow for the load P/n. ``failed`` counts the trials in which the mixture melts, whatever the memory does.

    References
    ----------
    Amit, Gutfreund and Sompolinsky (1985), Storing infinite numbers of patterns in a spin-glass model of neural
    networks, Physical Review Letters 55.

    Examples
    --------
    >>> temperature(temperature=[0.1, 2], trials=3)["mixture_survives"].tolist()
    [1.0, 0.0]
    """

    key, label = "temperature", "Temperature"
    summary = "Heat melts mixtures before memories. Each trial starts once at a memory, and once at a mixture of three."
    across, axis = "temperature", "temperature T"
    measures = (
        Measure("overlap", "memory", low=-1, high=1, theory="mean_field"),
        Measure("mixture_overlap", "mixture of three", low=-1, high=1, theory="mixture_mean_field"),
        share("mixture_survives", "the mixture survives"),
    )
    together = (("mean overlap", ("overlap", "mixture_overlap")),)
    theories = (("mean_field", "mean field"), ("mixture_mean_field", "mean field"))
    failure = "the mixture of patterns 1, 2 and 3 melts"
    failed_label = "mixture melted"

    units: int = declared(UNITS, 10_000)
    patterns: int = declared(replace(PATTERNS, low=3), 3)
    orthogonal: bool = declared(ORTHOGONAL, True)
    temperature: float | Sequence[float] | None = declared(TEMPERATURES, None)
    sweeps: int = declared(SWEEPS, 40)
    trials: int = declared(TRIALS, 6)

    def automatic_points(self) -> Sequence[float]:
        return [0, 0.1, 0.2, 0.3, 0.4, 0.43, 0.46, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.2]

    def require_sound(self) -> None:
        require_room(self.units, self.patterns)
        if self.units * self.sweeps > _MOST_STEPS:
            raise ValueError(
                f"{self.units:,} units allow at most {_MOST_STEPS // self.units:,} sweeps, not {self.sweeps:,}."
            )

    def theory(self, x: float) -> Sequence[float]:
        return memory_overlap(x, self.patterns / self.units), self._mixture_overlap(x)

    def _mixture_overlap(self, temperature: float) -> float:
        return mixture_overlap(temperature, (self.patterns - 3) / self.units)

    def marks(self) -> dict[str, float]:
        if not self._mixture_overlap(0):
            return {}
        melting = largest_solution(lambda temperature: temperature + self._mixture_overlap(temperature), digits=3)
        return {f"the mixture melts at T = {melting:.2f}": melting}

    def scene(self, x: float, trial: int) -> Scene:
        draws = TrialDraws(self.seed, self.patterns, Use.PATTERNS, trial)
        patterns = draws.patterns(self.patterns, self.units)
        if self.orthogonal:  # each of the eight ways to sign a unit comes equally often
            patterns[:3] = np.where(draws.permutation(self.units) & np.array([[1], [2], [4]]), 1, -1)
        scene = with_options(
            shelved([patterns], settings={"scale": "1/n"}),
            schedule="shuffled",
            seed=TrialDraws(self.seed, self.patterns, Use.SCHEDULE, trial).seeds()[0],
            temperature=x,
            max_steps=self.sweeps * self.units,
        )
        return cued(scene, np.sign(patterns[:3].sum(axis=0, dtype=np.int8)))

    def measure(self, x: float, trial: int) -> Sequence[ArrayLike]:
        scene = self.scene(x, trial)
        net = build_net(scene)
        least = _lasting_overlaps(scene, net)[:3].min()
        return _lasting_overlaps(cued(scene, scene.shelf[0].sides[0]), net)[0], least, least > _MELTED, least <= _MELTED


def _lasting_overlaps(scene: Scene, net: Model) -> Floats:
    """A cold run stops at a fixed point, where it would stay for ever."""
    run = build_run(scene, net)
    return net.memories.overlaps(run.log.final) if run.log.ending is Ending.FIXED else run.mean_overlaps
