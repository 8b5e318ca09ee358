"""One step of a small net as the lecture would write it on the board: the product, and then the equations."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.derivation.energy_working import change_in_terms, energy_in_terms, lower_bound
from attractorlab.core.derivation.notation import (
    bracketed,
    common_denominator,
    equal_to_vector,
    equals,
    exact,
    factored,
    one_over,
    vector,
)
from attractorlab.core.dynamics.layers import Layer
from attractorlab.core.dynamics.weights import links_of
from attractorlab.core.engine.log import Log
from attractorlab.core.models.model import Model
from attractorlab.core.units.unit_rule import Update
from attractorlab.core.wording import formula_text

MOST_UNITS = 12
"""In each layer."""


@dataclass(frozen=True, eq=False)
class Working:
    """The arrays are of the state before the step, and of the layer that it updates."""

    title: str
    made: bool
    """Whether the run has taken this step. If not, it is one that could come next."""
    source: Layer
    target: Layer
    letters: tuple[str, str]
    """Those of the source and the target."""
    inputs: Array
    weights: Floats
    """(source, target): W itself or, on a BAM's way back, its transpose."""
    rows: dict[str, Array]
    """What stands under the weights, by its label. The last is the new state."""
    active: Array
    """The units that the step updates, numbered through the whole net."""
    links: Floats
    """The weights between all the units, of whichever layer."""
    equations: tuple[str, ...]
    """Lines of text, with formulas between dollar signs."""

    @property
    def has_whole_weights(self) -> bool:
        """Whether they are so plain that every sum is short to write."""
        return bool((self.links % 1 == 0).all() and np.abs(self.links).sum() < 200)

    @property
    def backward(self) -> bool:
        return bool(self.source.span.start > self.target.span.start)


def is_small(net: Model) -> bool:
    """Whether its weights join its units directly, and can all be written out."""
    return (
        bool(net.dynamics.projections) and net.stores_patterns and all(each.size <= MOST_UNITS for each in net.layers)
    )


def working_at(net: Model, log: Log, step: int, selected: int | None, clamped: Collection[int]) -> Working:
    """As the stage shows it, where a step stands alone and so also says how low the energy could go."""
    working = step_working(net, log, step, selected, clamped)
    if not net.dynamics.has_energy:
        return working
    *lines, energy = working.equations
    return replace(working, equations=(*lines, f"{energy} {lower_bound(net, log.held)}"))


def step_working(net: Model, log: Log, step: int, selected: int | None, clamped: Collection[int]) -> Working:
    """The step that led to ``step``. At the cue, or for a ``selected`` unit that it left out, one that could follow."""
    if selected is not None and (selected >= net.size or (net.one_way and selected < net.layers[0].size)):
        selected = None
    units, made = _updating(net, log, step, selected)
    dynamics, since = net.dynamics, step - 1 if made else step
    target = net.memories.layer_of(units[0])
    source = next((layer for layer in net.layers if layer is not target), target)
    before, held, temperature = log.state(since), log.held, log.plan.segment_at(since).temperature_at(since)
    nets, wanted, after = dynamics.net_input(before, held), dynamics.respond(before, held), before.copy()
    flowing = dynamics.units.continuous_time
    after[units] = (log.state(step) if made and not flowing else wanted)[units]
    wanted[units] = after[units]
    thresholds = np.broadcast_to(dynamics.units.thresholds(dynamics.thresholds, before), before.shape)
    letters = (_letter(net, source), _letter(net, target))
    rows = {"+ cue": held} if held is not None else {}
    rows |= {"= net": nets} | ({"θ": thresholds} if thresholds[target.span].any() else {})
    rows["heads for" if flowing else f"new {letters[1]}"] = wanted
    links = links_of(dynamics.projections, net.size)
    working = Working(
        _title(units, target, step, made),
        made,
        source,
        target,
        letters,
        before[source.span],
        links[source.span, target.span],
        {label: values[target.span] for label, values in rows.items()},
        units,
        links,
        (),
    )
    if (unit := int(units[0]) if len(units) == 1 else selected) is None:
        lines = _whole_vector(net, working, nets[target.span], after[target.span], temperature)
        lines[0] += ", at temperature 0" if temperature and not made else ""
    else:
        update = replace(dynamics.unit_update(before, held, unit), temperature=temperature)
        lines = [
            _sum(working, unit, update, dynamics.projections[0].weights.divisor),
            _decision(net, update, after[unit] if made else None),
        ]
    if not made and all(each in clamped for each in units.tolist()):
        lines.append("But a clamped unit keeps its value, for the schedule passes it by.")
    elif dynamics.has_energy and not flowing and (made or not temperature):
        lines.append(change_in_terms(net, before, after, held, units, letters[1]))
    if dynamics.has_energy:
        lines.append(("Now " if made else "Before it, ") + energy_in_terms(net, log.state(step), held))
    return replace(working, equations=tuple(lines))


def _updating(net: Model, log: Log, step: int, selected: int | None) -> tuple[Array, bool]:
    """The units whose update is shown, and whether the run has made that update."""
    units = log.updated(step)
    if len(units) and not log.plan.segment_at(step - 1).forced and (selected is None or selected in units):
        return units, True
    units = log.updated(step + 1) if selected is None else np.array([selected])
    return units if len(units) else np.arange(net.size)[net.layers[-1].span], False


def _letter(net: Model, layer: Layer) -> str:
    return "y" if layer is net.layers[-1] else "x"


def _title(units: Array, target: Layer, step: int, made: bool) -> str:
    if len(units) == 1:
        who = f"{target.name or 'unit'} {units[0] - target.span.start + 1} updates"
    else:
        which = "all" if len(units) == target.size else "the free"
        who = " ".join(filter(None, [which, target.name, "units update"]))
    return f"Step {step:,}: {who}" if made else f"If {who}"


def _sum(working: Working, unit: int, update: Update, divisor: float) -> str:
    place, letter = unit - working.target.span.start, working.letters[0]
    weight = f"w_{{{place + 1},i}}" if working.backward else f"w_{{i,{place + 1}}}"
    symbols, column = f"Σ_{{i}} {letter}_{{i}} {weight}", working.weights[:, place]
    common = common_denominator(working.weights.ravel().tolist(), divisor)
    pairs = zip(working.inputs.tolist(), (column if common == 1 else (column * common).round()).tolist(), strict=True)
    terms = " + ".join(f"{bracketed(activity)}·{bracketed(strength)}" for activity, strength in pairs)
    if common > 1:
        terms = f"{one_over(common)} [{terms}]"
    if "+ cue" in working.rows:
        symbols, terms = f"cue_{{{place + 1}}} + {symbols}", f"{exact(working.rows['+ cue'][place])} + {terms}"
    sign = equals(*working.inputs, *column, update.net)
    return f"$net_{{{place + 1}}} = {symbols} {sign} {terms} {sign} {exact(update.net)}$"


def _decision(net: Model, update: Update, drawn: float | None) -> str:
    units = net.dynamics.units
    explanation = units.explain(update)
    reasons = ", and ".join(f"${formula_text(reason, explanation.digits, exact)}$" for reason in explanation.reasons)
    by_chance = update.temperature and drawn is not None
    ending = f" By the draw it {units.change_in_words(update.old, drawn or 0)}." if by_chance else ""
    return f"{reasons}, {explanation.outcome}.{ending}"


def _whole_vector(net: Model, working: Working, nets: Floats, new: Array, temperature: float) -> list[str]:
    (source, target), matrix = working.letters, "Wᵀ" if working.backward else "W"
    product = f"{'cue + ' if '+ cue' in working.rows else ''}{source}{matrix}"
    line = f"${source} {equal_to_vector(working.inputs)}$  →  "
    line += f"$net = {product} {equals(*nets)} {factored(nets, net.dynamics.projections[0].weights.divisor)}$  →  "
    if net.dynamics.units.continuous_time:
        return [f"{line}heads for ${vector(new)}$"]
    rule = "" if temperature or len(working.active) < len(new) else f" = {net.dynamics.units.response}"
    return [f"{line}new ${target}{rule} {equal_to_vector(new)}$"]
