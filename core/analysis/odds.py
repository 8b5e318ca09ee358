"""The exact probability of each ending under the random schedule."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from attractorlab.core.analysis.attractors import Attractor, AttractorTable, ListedAttractors
from attractorlab.core.analysis.starts import state_space
from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.layers import Layer
from attractorlab.core.engine.state_space import TooManyStates
from attractorlab.core.models.model import Model
from attractorlab.core.models.run_options import RunOptions
from attractorlab.core.progress import checkpoint, one_blas_thread
from attractorlab.core.public import exported
from attractorlab.core.runs.reachable import explore

MOST_STATES_POWER = 16
_MOST_REACHED = 2**19
"""Unknown units in a cue add a third value, and so more states than 2ⁿ."""
_LARGEST_DIRECT_SOLVE = 1500


@exported
def outcome_odds(
    net: Model, cue: ArrayLike, *, clamped: ArrayLike | None = None, hold_cue: bool = False
) -> list[tuple[Attractor, float]]:
    """The exact chance of each end of a run in which a random unit updates at each step.

    The states form a Markov chain, in which each of the n free units is picked with chance 1/n.

    Parameters
    ----------
    net : a model
        Its units must be threshold units.
    cue : array_like, shape (n,)
    clamped : list of int, optional
        Units that keep their values in the cue.
    hold_cue : bool
        Add the cue to every net input.

    Returns
    -------
    list of (Attractor, float)
        Each fixed point or closed set of states, with its probability, likeliest first.

    Examples
    --------
    >>> [chance for _, chance in outcome_odds(Hopfield([[1, -1]]), [1, 1])]
    [0.5, 0.5]
    """
    return [(attractor, attractor.share) for attractor in odds_table(net, *net.start_from(cue), clamped, hold_cue)]


def odds_table(
    net: Model, start: Array, uncued: Layer | None, clamped: ArrayLike | None, hold_cue: bool
) -> AttractorTable:
    """As ``outcome_odds``, from a state that has been read already, and as a table."""
    schedule = "sequential" if "sequential" in net.schedules else None
    options = RunOptions.checked({"schedule": schedule, "clamped": clamped, "hold_cue": hold_cue}, net.size)
    plan, held = net.plan(options, uncued), start if hold_cue else None
    free = np.sort(plan.schedule.units)
    space = state_space(net, start, free)
    if uncued:  # it goes first, and its units read the other layer alone, so their order does not matter
        first, start = free[(free >= uncued.span.start) & (free < uncued.span.stop)], start.copy()
        start[first] = net.dynamics.respond(start, held)[first]
    if net.memories.output_only:
        return ListedAttractors(net, held, [(start[None], 1, 1.0)])
    space.require_at_most(MOST_STATES_POWER, "The exact reckoning of odds")
    with one_blas_thread():
        reach = explore(net.dynamics, start, held, free, _MOST_REACHED)
        if reach is None:
            raise TooManyStates(
                f"The cue's unknown units lead to over {_MOST_REACHED:,} states. Estimate from sampled runs."
            )
        endings = reach.closed_sets()
        arrivals = np.ones(len(reach.states)) if len(endings) == 1 else _arrivals(reach.moves, np.concatenate(endings))
    odds = np.array([arrivals[rows].sum() for rows in endings])
    rows = [
        (reach.states[rows], int(len(rows) == 1), share) for rows, share in zip(endings, odds / odds.sum(), strict=True)
    ]
    return ListedAttractors(net, held, rows)


def _arrivals(moves: Any, closed: Array) -> Floats:
    """For each closed state, the probability that the chain from state 0 enters its set there.

    Updates that change nothing only delay the chain, so each possible flip is equally likely to come next.
    """
    from scipy.sparse import diags_array, eye_array
    from scipy.sparse.linalg import gmres, spsolve

    size = moves.shape[0]
    leaving = 1 / np.maximum(moves.sum(axis=1), 1)
    leaving[closed] = 0
    system, source = (eye_array(size) - (diags_array(leaving) @ moves).T).tocsr(), np.eye(1, size)[0]
    if size <= _LARGEST_DIRECT_SOLVE:  # on larger chains the factors fill in
        visits: Floats = spsolve(system.tocsc(), source)
        return visits
    visits = source
    for restart in (40, 160, 400):
        visits, failed = gmres(
            system,
            source,
            visits,
            rtol=1e-12,
            restart=restart,
            maxiter=10,
            callback=lambda _: checkpoint(),
            callback_type="pr_norm",
        )
        # The residual, summed, bounds the error of every probability.
        if not failed or np.abs(system @ visits - source).sum() < 1e-8:
            return np.maximum(visits, 0)
    raise TooManyStates("This net wanders too long for its odds to be solved exactly. Estimate from sampled runs.")
