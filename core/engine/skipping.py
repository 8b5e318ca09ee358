"""Single updates of discrete units in a batch. Most change nothing, so each row skips to the next that does."""

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.dynamics.dynamics import Dynamics
from attractorlab.core.progress import checkpoint


def skip_through(net: Dynamics, states: Array, held: Array | None, orders: Array, response: Array) -> Array:
    """Update each row of ``states`` in place, by the units in its row of ``orders``. ``response`` is the net's now.

    Returns the number of steps up to each row's last change.
    """
    rows, taken, places = np.arange(len(states)), np.zeros(len(states), np.int64), np.arange(orders.shape[1])
    while True:
        checkpoint()
        wanting = (response != states[rows]).ravel()
        ahead = wanting.take(orders[rows] + net.size * np.arange(len(rows))[:, None]) & (places >= taken[rows, None])
        going = np.flatnonzero(ahead.any(axis=1))
        if not len(going):
            return taken
        rows, place = rows[going], ahead[going].argmax(axis=1)
        units = orders[rows, place]
        states[rows, units], taken[rows] = response[going, units], place + 1
        response = net.respond(states[rows], None if held is None else held[rows])
