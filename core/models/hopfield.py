"""The discrete Hopfield net (1982)."""

from dataclasses import dataclass

from attractorlab.core.models.single_layer import ThresholdLayerModel


@dataclass(eq=False, repr=False, kw_only=True)
class Hopfield(ThresholdLayerModel):
    """Unit i compares x_i + Σ_j y_j w_ji with θ_i. ``patterns`` is (P, n), in ±1 or 0/1.

    Binary patterns become bipolar for the weights, and the states stay binary.

    >>> Hopfield([[1, 1, 1, 0]]).recall([0, 0, 1, 0], schedule=[0, 3, 2, 1], hold_cue=True).verdict
    fixed point: stored pattern 1
    """

    key, label = "hopfield", "Hopfield"
    summary = "Units update one at a time, and the energy falls until a fixed point."
    schedules = ("random", "shuffled", "sequential", "sync", "manual")
