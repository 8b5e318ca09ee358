"""How fast nearby runs part."""

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.dynamics.dynamics import Dynamics
from attractorlab.core.patterns.draws import Draws
from attractorlab.core.progress import checkpoint


def lyapunov_exponent(
    net: Dynamics, start: Array, held: Array | None, free: Array, transient: int, steps: int
) -> float:
    """The mean logarithmic growth of a tangent vector for each synchronous step of the ``free`` units."""
    state, tangent, growth = start.copy(), Draws(1).normal(net.size) * free, 0.0
    for step in range(transient + steps):
        checkpoint()
        inputs = net.net_input(state, held)
        state = np.where(free, net.units.update(inputs, net.thresholds, state), state)
        tangent = net.net_input(tangent) * net.units.slope(inputs, net.thresholds) * free
        length = np.linalg.norm(tangent)
        if length == 0:
            return -np.inf
        tangent /= length
        growth += np.log(length) if step >= transient else 0
    return float(growth / steps)
