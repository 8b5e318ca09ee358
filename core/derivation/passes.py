"""One pass over a state that is only tested: to check a memory, or to prove a fixed point."""

from collections.abc import Iterator

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.derivation.blocks import Block, Equation, Paragraph, WrittenMatrix
from attractorlab.core.derivation.notation import equal_to, equal_to_vector, equals, factored, literal, vector
from attractorlab.core.dynamics.weights import Projection
from attractorlab.core.models.model import Model
from attractorlab.core.wording import listed

_MOST_UNITS_BESIDE_W = 6


def one_pass(net: Model, state: Array, held: Array | None, letters: tuple[str, str]) -> Iterator[Block]:
    """The net inputs in this state, and what each unit would make of its own. ``letters`` name the two layers."""
    dynamics = net.dynamics
    nets, wanted = dynamics.net_input(state, held), dynamics.respond(state, held)
    for way, projection in enumerate(dynamics.projections):
        sums, outputs = nets[projection.target], wanted[projection.target]
        product = f"{'' if held is None else 'cue + '}{letters[way]}{'Wᵀ' if way else 'W'}"
        result = f"{equals(*sums)} {factored(sums, projection.weights.divisor)}"
        response = f"${dynamics.units.response} {equal_to_vector(outputs)}$"
        if held is None and max(projection.weights.shape) <= _MOST_UNITS_BESIDE_W:
            yield _multiplied_out(product, state, projection, result)
        else:
            yield Paragraph([f"$net = {product} {result}$"], indented=True)
        yield Paragraph([response], indented=True)


def _multiplied_out(product: str, state: Array, projection: Projection, result: str) -> Equation:
    matrix = WrittenMatrix.of(projection.weights.matrix, projection.weights.divisor)
    factor = vector(state[projection.source]) + (" ·" if matrix.factor else "")
    return Equation((f"$net = {product} {matrix.relation} {factor}$", matrix, f"${result}$"))


def stability_check(net: Model, pattern: int) -> Iterator[Block]:
    """Whether one update gives what it should from this memory."""
    memories, state = net.memories, net.memories.states[pattern]
    name, given = literal(memories.names[pattern]), zip("st", net.layers, strict=False)
    yield Paragraph([",  ".join(f"${letter} = {vector(state[layer.span])}$" for letter, layer in given)], name)
    yield from one_pass(net, state, None, ("s", "t"))
    line = _conclusion(net, pattern, name)
    if net.stability.stable[pattern] and len(tied := np.flatnonzero(net.dynamics.ties(state))):
        line += f" That rests on {'a tie' if len(tied) == 1 else 'ties'} at {_units_named(net, tied)}."
    if net.dynamics.has_energy:
        line += f" Its energy is $E {equal_to(float(net.dynamics.energy(state)))}$."
    yield Paragraph([line], indented=True)


def word_for_stored(net: Model) -> str:
    """What a memory is called if it passes the check."""
    return "recalled" if net.one_way else "stable"


def _conclusion(net: Model, pattern: int, name: str) -> str:
    memories, expected = net.memories, net.expected()[pattern]
    if memories.in_sequence:
        wanted = literal(memories.names[(pattern + 1) % len(memories)])
        good, bad = "leads on to it", "does not lead on to it"
    else:
        wanted = "$t$" if net.one_way else "$s$" if len(net.layers) == 1 else "$t$ and $s$"
        good, bad = f"is {word_for_stored(net)}", f"is not {word_for_stored(net)}"
    if net.stability.stable[pattern]:
        return f"This gives {wanted}, so {name} {good}."
    response = net.dynamics.respond(memories.states[pattern])
    wrong = memories.misses(response, expected) if memories.exact else (response != expected)[memories.compared]
    units = np.flatnonzero(wrong) + (memories.compared.start or 0)
    return f"This differs from {wanted} at {_units_named(net, units)}, so {name} {bad}."


def _units_named(net: Model, units: Array) -> str:
    """Such as "units 2 and 4"."""
    return f"unit{'' if len(units) == 1 else 's'} {listed(map(net.memories.unit_label, units.tolist()), most=99)}"
