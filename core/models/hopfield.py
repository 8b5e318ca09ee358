"""The discrete Hopfield net (1982)."""

from dataclasses import dataclass

from attractorlab.core.models.single_layer import ThresholdLayerModel


@dataclass(eq=False, repr=False, kw_only=True)
class Hopfield(ThresholdLayerModel):
    """The discrete Hopfield net: units update one at a time, and the energy falls until a fixed point.

    Unit i compares x_i + Σ_j y_j w_ji with θ_i. Hebb's rule gives W = Σ sᵀs with a zero diagonal, and the energy is
    E = −½ Σ y_i w_ij y_j − Σ x_i y_i + Σ θ_i y_i.
    Binary patterns become bipolar for the weights, and the states stay binary.

    Parameters
    ----------
    patterns : array_like, shape (P, n)
        The memories, in ±1 or 0/1. A stack of grids is read row by row.

    References
    ----------
    Hopfield (1982), Neural networks and physical systems with emergent collective computational abilities, PNAS 79.

    Examples
    --------
    >>> Hopfield([[1, 1, 1, 0]]).recall([0, 0, 1, 0], schedule=[0, 3, 2, 1], hold_cue=True).verdict
    fixed point: stored pattern 1
    """

    key, label = "hopfield", "Hopfield"
    summary = "Units update one at a time, and the energy falls until a fixed point."
    schedules = ("random", "shuffled", "sequential", "sync", "manual")
