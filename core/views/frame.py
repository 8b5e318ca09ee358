"""Everything that the window shows of one step."""

from dataclasses import dataclass

import numpy as np

from attractorlab.core.analysis.trace import block_name
from attractorlab.core.arrays import Array, Floats
from attractorlab.core.derivation.working import Working, is_small, working_at
from attractorlab.core.engine.schedules import Order
from attractorlab.core.models.model import Model
from attractorlab.core.problems.problem import Drawing
from attractorlab.core.views.forward_pass import ForwardPass, forward_pass
from attractorlab.core.views.references import Reference, references
from attractorlab.core.views.solution import Solution
from attractorlab.core.views.stage import StageKind
from attractorlab.core.views.unit_account import UnitAccount, account_for

_MOST_PRODUCTS = 64 * 64


@dataclass(frozen=True, eq=False)
class Frame:
    solution: Solution
    step: int
    values: Array
    """The state in bipolar form."""
    would_change: Array
    """Among grey units, only those that would cross the middle."""
    restless: int
    """How many units would change at all."""
    updated: int | None
    """The unit that this step updated, if it was a single one."""
    direction: str
    """In a net of two layers, which way this step went."""
    height: float
    overlaps: Floats
    account: UnitAccount
    products: Floats | None
    """x_i w_ij for a small net, with a last row of sums."""
    temperature: float
    working: Working | None
    references: tuple[Reference, ...]
    forward_pass: ForwardPass | None
    drawing: Drawing | None
    """Of the problem that the net solves."""

    @property
    def title(self) -> str:
        """What the grids show, and which step the working is of."""
        shown = f"State at step {self.step:,}" if self.step else "Cue (step 0)"
        if self.working is None:
            return f"{shown}   {self.direction}".strip()
        return self.working.title if self.working.made else f"{shown if self.step else 'Cue'}. {self.working.title}:"

    @property
    def filled_cue(self) -> Array:
        """The run's first state in bipolar form, which is the cue with whatever the net has filled in."""
        return self.solution.net.memories.bipolar(self.solution.run.log.start)

    @property
    def at_end(self) -> bool:
        return self.step == self.solution.run.steps


def has_products(net: Model) -> bool:
    return bool(net.dynamics.projections) and net.layers[0].size * net.layers[-1].size <= _MOST_PRODUCTS


def _cue(solution: Solution) -> Array:
    """In bipolar form. A binary cue's unknown units, and a layer without a cue, still look unknown."""
    start = solution.net.memories.bipolar(solution.run.log.start)
    return np.asarray(start * (np.concatenate(solution.scene.canvas(None)) != 0))


def _restless_units(solution: Solution, step: int, state: Array, wanted: Array) -> Array:
    """A mask of the free units whose ``wanted`` value is not their present one."""
    net, log = solution.net, solution.run.log
    segment = log.plan.segment_at(step)
    restless = np.zeros(net.size, np.bool_)
    restless[(log.plan if segment.by_hand else segment).schedule.units] = True
    restless &= net.dynamics.units.differ(wanted, state)
    if len(net.layers) == 2 and segment.schedule.pick is Order.BLOCKS:
        upcoming = np.zeros(net.size, np.bool_)
        upcoming[log.updated(step + 1)] = True
        if (restless & upcoming).any():  # what the other layer wants will have changed by its turn
            restless &= upcoming
    return restless


def _direction(solution: Solution, step: int) -> str:
    if len(solution.net.layers) != 2 or not len(solution.run.log.updated(step)):
        return ""
    first, second = (layer.name for layer in solution.net.layers)
    return f"{first} → {second}" if block_name(solution.run, step) == second else f"{first} ← {second}"


def _products(net: Model, state: Array) -> Floats:
    terms = state[net.layers[0].span, None] * net.weights
    return np.vstack([terms, terms.sum(axis=0)]) + 0.0


def frame_at(solution: Solution, step: int, selected: int | None) -> Frame:
    """The run at this step. ``selected`` is the unit that the user inspects, if there is one."""
    net, log, clamped = solution.net, solution.run.log, solution.scene.options.clamped
    state = log.state(step)
    wanted, overlaps = net.dynamics.respond(state, log.held), net.memories.overlaps(state)
    would_change = restless = _restless_units(solution, step, state, wanted)
    if net.dynamics.units.grey and not net.one_way:
        would_change = restless & (net.memories.signs_of(wanted) != net.memories.signs_of(state))

    segment, units = log.plan.segment_at(max(0, step - 1)), log.updated(step)
    updated = int(units[0]) if len(units) and segment.schedule.pick is not Order.BLOCKS else None
    if updated is not None and selected in (None, updated) and not segment.forced:
        account = account_for(net, log, step - 1, updated, clamped, made=True)
    elif selected is not None and selected < net.size:
        account = account_for(net, log, step, selected, clamped, made=False)
    else:
        telling = (int(mask.argmax()) for mask in (would_change, restless, state != log.start) if mask.any())
        account = account_for(net, log, step, next(telling, net.size - 1), clamped, made=False)

    beside: tuple[Reference, ...] = ()
    if solution.stage is StageKind.PICTURES:
        beside = references(net, _cue(solution), state, overlaps, solution.nearest_to_cue if step == 0 else None)
    heights = log.energies if net.dynamics.has_energy else log.change_sizes
    return Frame(
        solution,
        step,
        values=_cue(solution) if step == 0 and net.stores_patterns else net.memories.bipolar(state),
        would_change=would_change,
        restless=int(np.count_nonzero(restless)),
        updated=updated,
        direction=_direction(solution, step),
        height=float(heights(np.array([step]))[0]),
        overlaps=overlaps,
        account=account,
        products=_products(net, state) if has_products(net) else None,
        temperature=log.plan.segment_at(step).temperature_at(step),
        working=working_at(net, log, step, selected, clamped) if is_small(net) else None,
        references=beside,
        forward_pass=forward_pass(net, log, step) if solution.stage is StageKind.HIDDEN else None,
        drawing=net.memories.problem.drawing(state) if net.memories.problem else None,
    )
