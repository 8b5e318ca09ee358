"""The figures of the Learning page."""

import numpy as np

from attractorlab.core.analysis.structure import Structure
from attractorlab.core.figures.figure import Chart, Curve, Dots
from attractorlab.core.views.learning_replay import LearningProgress

_FLOOR = 1e-22


def error_chart(progress: LearningProgress) -> Chart:
    """On a logarithmic scale where a trained rule's error never reaches 0."""
    steps, errors = progress.curve
    logarithmic = progress.trained and len(errors) > 1 and bool(errors.min() > 0)
    heights = np.log10(np.maximum(errors, _FLOOR)) if logarithmic else errors
    across = f"{'epoch' if progress.trained else 'patterns presented'} (error = {progress.error_name})"
    curve = Curve(steps, heights, width=2 if len(steps) < 200 else 1, symbol="circle" if len(steps) < 60 else None)
    return Chart(across, "log₁₀ error" if logarithmic else "error", [curve], counts="x")


def spectrum_chart(found: Structure) -> Chart:
    """Real values in falling order, and complex ones in their plane."""
    values = found.spectrum
    size = 12 if len(values) <= 16 else 5
    if np.iscomplexobj(values):
        return Chart("eigenvalues of W: real part", "imaginary part", [Dots(values.real, values.imag, size=size)])
    dots = Dots(np.arange(1, len(values) + 1), values.round(9), size=size)
    return Chart(f"{found.spectrum_name} of W, largest first", "value", [dots], counts="x")
