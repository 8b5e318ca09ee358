"""The working that shows a fault: the example, the user's values beside the right ones, and the sums."""

from collections.abc import Mapping

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.checking.circuit import Circuit
from attractorlab.core.checking.stored import StoredSet
from attractorlab.core.derivation.blocks import Block, Equation, Paragraph, Tabulation, WrittenMatrix, say
from attractorlab.core.derivation.notation import bracketed, equal_to, exact, vector

_MOST_WRITTEN = 12
"""Units, patterns or terms. Of more, only those near the fault are written out."""


def example(stored: StoredSet, cue: Array | None = None, cue_name: str = "cue") -> list[Block]:
    """The memories and the cue, unless they are too large to read."""
    if max(*stored.shape, len(stored.patterns)) > 2 * _MOST_WRITTEN:
        return []
    lines = [
        f"$s({number}) = {vector(pattern)}$" + (f", $t({number}) = {vector(target)}$" if stored.pairs else "")
        for number, (pattern, target) in enumerate(zip(stored.patterns, stored.outputs, strict=True), 1)
    ]
    return [Paragraph(lines + ([] if cue is None else [f"{cue_name} $= {vector(cue)}$"]), "The example")]


def matrices(named: Mapping[str, Array]) -> list[Block]:
    """Side by side, unless they are too large to read."""
    if any(max(matrix.shape) > _MOST_WRITTEN for matrix in named.values()):
        return []
    return [Equation([part for name, matrix in named.items() for part in (name, WrittenMatrix.of(matrix))])]


def side_by_side(rows: Mapping[str, Array], unit: int, first: int = 0) -> Tabulation:
    """States under each other, around ``unit``, which is marked. Their first value is that of unit ``first``."""
    size = len(next(iter(rows.values())))
    start = max(0, min(unit - first - _MOST_WRITTEN // 2, size - _MOST_WRITTEN))
    places = range(start, min(size, start + _MOST_WRITTEN))
    header = ["Unit", *(f"[{unit + 1}]" if first + place == unit else str(first + place + 1) for place in places)]
    return Tabulation(header, [[name, *(exact(row[place]) for place in places)] for name, row in rows.items()])


def products(left: Array, right: Array) -> str:
    """Such as 1 × 2 + (−1) × 3. Of a long sum only the first terms are written."""
    terms = [f"{bracketed(a)} × {bracketed(b)}" for a, b in zip(left[:_MOST_WRITTEN], right, strict=False)]
    return " + ".join(terms) + (" + …" if len(left) > _MOST_WRITTEN else "")


def update_sum(circuit: Circuit, state: Array, unit: int) -> Paragraph:
    """One unit's net input in this state, and what the unit must then do."""
    wiring = circuit.wiring
    sources = wiring.outputs if unit < wiring.outputs.start else wiring.inputs
    total = state @ circuit.matrix[:, unit]
    net, threshold = total + circuit.external[unit], circuit.thresholds[unit]
    net = threshold if abs(net - threshold) <= wiring.slack else net
    held = f"{exact(circuit.external[unit])} + " if circuit.firing.hold_cue else ""
    (new,), _ = circuit.respond(np.array([total]), state[[unit]], np.array([unit]))
    relation = "equals" if net == threshold else "is above" if net > threshold else "is below"
    outcome = f"{'stays at' if new == state[unit] else 'becomes'} {exact(new)}"
    terms = products(state[sources], circuit.matrix[sources, unit])
    return say(
        f"$net_{{{unit + 1}}} = {held}{terms} {equal_to(net)}$",
        f"That {relation} $θ = {exact(threshold)}$, so unit {unit + 1} {outcome}.",
    )
