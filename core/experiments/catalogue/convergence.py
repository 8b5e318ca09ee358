"""How runs end under each schedule, as the weights lose their symmetry."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from attractorlab.core.arrays import Floats
from attractorlab.core.experiments.experiment import TRIALS, Measure, Swept, share
from attractorlab.core.experiments.on_weights import WeightsExperiment, typical_size
from attractorlab.core.experiments.trials import MATRIX_UNITS, NOISE, PATTERNS, TrialDraws, shares
from attractorlab.core.models.model import Model
from attractorlab.core.models.run_options import RunOptions
from attractorlab.core.settings.declaring import declared
from attractorlab.core.settings.kinds import Number

ASYMMETRY = shares("asymmetry", "Asymmetry", "From 0, the learnt weights, to 1, where each w_ij is −w_ji.")
MAX_SWEEPS = Number(
    "max_sweeps", "Most sweeps", "A run that has not settled stops here.", rare=True, low=1, high=10**5, whole=True
)


@dataclass(eq=False, kw_only=True)
class Convergence(WeightsExperiment):
    """Each trial runs on (1 − a) W + a A, with W learnt from some patterns, and A antisymmetric noise of W's size.

    Columns: ``schedule``, ``asymmetry``, the shares that end at a ``fixed_point``, in a ``cycle`` or ``unsettled``,
    and the mean ``steps`` and ``sweeps`` of the runs that reach a fixed point.

    References
    ----------
    Goles, Fogelman-Soulié and Pellegrin (1985), Decreasing energy functions as a tool for studying threshold
    networks, Discrete Applied Mathematics 12.

    Examples
    --------
    >>> convergence(schedule="random", asymmetry=0, trials=5)["fixed_point"].tolist()
    [1.0]
    """

    key, label = "convergence", "Convergence"
    summary = "Do runs settle, and how soon? Each trial mixes antisymmetric noise into the learnt weights."
    across, axis = "asymmetry", "asymmetry of the weights"
    family = "schedule"
    measures = (
        share("fixed_point", "ends at a fixed point"),
        share("cycle", "ends in a cycle"),
        share("unsettled", "does not settle"),
        Measure("steps", "steps to a fixed point"),
        Measure("sweeps", "sweeps to a fixed point"),
    )
    together = (("share of trials", ("fixed_point", "cycle", "unsettled")),)
    failure = "the run does not reach a fixed point"
    failed_label = "no fixed point"
    needs = "a net of one layer, with a matrix of weights"
    usual_patterns = 4

    units: Swept = declared(MATRIX_UNITS, 40)
    patterns: Swept = declared(PATTERNS, None)
    asymmetry: Swept = declared(ASYMMETRY, None)
    noise: Swept = declared(NOISE, 0.5)
    max_sweeps: Swept = declared(MAX_SWEEPS, 200)
    trials: int = declared(TRIALS, 50)

    @classmethod
    def suits(cls, model: type[Model]) -> bool:
        return super().suits(model) and len(model.layer_names) == 1

    @property
    def _sweep(self) -> int:
        return 1 if self.schedule == "sync" else self.size

    @cached_property
    def options(self) -> RunOptions:
        return replace(super().options, max_steps=self.max_sweeps * self._sweep)

    def altered(self, weights: Floats, x: float, draws: TrialDraws) -> Floats:
        upper = draws.normal_above_diagonal(self.size)
        upper *= x * typical_size(weights)
        mixed: Floats = upper - upper.mT
        mixed += (1 - x) * weights
        return mixed

    def measure_many(self, x: float, trials: range) -> Floats:
        ends = self.ends(x, trials)
        period, steps = ends.period, np.where(ends.period == 1, ends.steps, np.nan)
        return np.column_stack([period == 1, period > 1, period == 0, steps, steps / self._sweep, period != 1])
