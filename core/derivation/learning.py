"""How a small net's weights follow from its patterns."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from attractorlab.core.arrays import Floats, without_diagonal
from attractorlab.core.derivation.blocks import Block, Equation, Paragraph, WrittenMatrix, named_matrix, say
from attractorlab.core.derivation.notation import equal_to, equal_to_vector, exact, literal
from attractorlab.core.derivation.statement import patterns
from attractorlab.core.learning.rule import Association
from attractorlab.core.learning.training import Training
from attractorlab.core.models.model import Model
from attractorlab.core.wording import counted

_MOST_OUTER_PRODUCTS = 12
_FEWEST_PRESENTED, _MOST_PRESENTED = 4, 8
_LONGEST_FACTOR_SHOWN = 8


def learning(net: Model, training: Training) -> Iterator[Block]:
    """The working, for the rules that are done by hand, and then W."""
    training_set = training.rule.training_set
    learnt = training_set.inputs if len(net.layers) == 1 else np.hstack([training_set.inputs, training_set.targets])
    if not np.array_equal(learnt, net.memories.states):
        yield say("For the weights, each 0 is written as −1.")
        yield patterns(net, learnt)
    yield from _WORKINGS.get(training.rule.key, _result)(net, training)


def _result(net: Model, training: Training) -> Iterator[Block]:
    yield say(f"{training.rule.help} {literal(str(net.outcome))}")
    yield weights_of(net)


def weights_of(net: Model) -> Equation:
    """W as it is used."""
    return named_matrix("W", net.weights, net.blocks["W"].divisor)


def _presented(training: Training) -> list[Floats]:
    """The inputs and the targets, as far as learning came."""
    training_set = training.rule.training_set
    return [side[: training.presented].astype(np.float64) for side in (training_set.inputs, training_set.targets)]


def _zeroed(training: Training, matrix: Floats) -> Iterator[Block]:
    if training.rule.training_set.zero_diagonal:
        yield say("The diagonal is set to zero.")
        yield named_matrix("W", without_diagonal(matrix))


def _outer_products(net: Model, training: Training) -> Iterator[Block]:
    training_set, names = training.rule.training_set, net.memories.names
    inputs, targets = _presented(training)
    symbols = "sᵀs" if training_set.association is Association.AUTO else "sᵀt"
    if net.memories.in_sequence:
        yield say("The target $t$ of each pattern is the next pattern, and that of the last is the first.")
    if len(inputs) < len(names):
        yield say(f"Learning was stopped after {counted(len(inputs), 'pattern')}.")
    if len(inputs) > _MOST_OUTER_PRODUCTS:
        yield say(f"The {len(inputs):,} outer products ${symbols}$ are too many to write out.")
    else:
        for name, s, t in zip(names, inputs, targets, strict=False):
            product = WrittenMatrix.of(np.outer(s, t))
            factors = WrittenMatrix.of(s[:, None]), WrittenMatrix.of(t[None]), f"${product.relation}$"
            shown = factors if len(t) <= _LONGEST_FACTOR_SHOWN else ()
            yield Equation((f"{literal(name)}:  ${symbols} {'=' if shown else product.relation}$", *shown, product))
    total = inputs.T @ targets
    if len(inputs) != 1:
        yield say("The outer products are added up.")
    yield named_matrix(f"W = Σ {symbols}", total)
    yield from _zeroed(training, total)
    if training_set.divisor != 1:
        yield say(f"Every weight is divided by {exact(training_set.divisor)}.")
        yield weights_of(net)


def _pseudo_inverse(net: Model, training: Training) -> Iterator[Block]:
    inputs, targets = _presented(training)
    if not 0 < len(inputs) <= _MOST_OUTER_PRODUCTS:
        yield from _result(net, training)
        return
    inverse = np.linalg.pinv(inputs, rtol=1e-10)
    yield say("The rows of $S$ are the inputs, and those of $T$ are their targets.")
    yield named_matrix("S", inputs)
    yield named_matrix("T", targets)
    if np.linalg.matrix_rank(inputs, rtol=1e-10) == len(inputs):
        yield say("The inputs are linearly independent, so $SSᵀ$ has an inverse.")
        yield named_matrix("SSᵀ", inputs @ inputs.T)
        yield named_matrix("(SSᵀ)⁻¹", inverse.T @ inverse)
        yield named_matrix("S⁺ = Sᵀ(SSᵀ)⁻¹", inverse)
    else:
        yield say("The inputs are linearly dependent, so $S⁺$ comes from the singular values of $S$.")
        yield named_matrix("S⁺", inverse)
    yield named_matrix("W = S⁺T", inverse @ targets)
    yield from _zeroed(training, inverse @ targets)


def _first_steps(net: Model, training: Training, *, through_tanh: bool = False) -> Iterator[Block]:
    """Those of a delta rule, from zero weights."""
    training_set = training.rule.training_set
    rule, weights = type(training.rule)(training_set), np.zeros(net.weights.shape)
    count = min(training.presented, max(training.count, _FEWEST_PRESENTED), _MOST_PRESENTED)
    held_at_zero = through_tanh and training_set.zero_diagonal
    for presented in range(count):
        pattern = presented % training.count
        margins = rule.margins(pattern)
        assert margins is not None
        if not presented:
            start = f"The weights start at 0, and the rate is $α {equal_to(margins.rate)}$."
            yield say(start + (" The diagonal is held at zero." if held_at_zero else ""))
        rule.present(pattern, pattern + 1)
        change = margins.rate * np.outer(margins.side[1], np.prod([margins.top[name] for name in margins.factors], 0))
        if held_at_zero:
            np.fill_diagonal(change, 0)
        weights += change
        symbols = {"y": "y = tanh(xW)", "f′": "f′ = 1 − y²"}
        rows = {"x": margins.side[1], **margins.top}
        yield Paragraph(
            [f"${symbols.get(name, name)} {equal_to_vector(values)}$" for name, values in rows.items()],
            f"Epoch {presented // training.count + 1}, {literal(net.memories.names[pattern])}",
        )
        yield named_matrix("ΔW = α xᵀ((t − y) f′)" if through_tanh else "ΔW = α xᵀ(t − y)", change)
        yield named_matrix("W", weights)
    goes_on = "Learning goes on in this way. " if count < training.presented else ""
    zeroed = " Last, the diagonal is set to zero." if training_set.zero_diagonal and not through_tanh else ""
    yield say(f"{goes_on}{literal(str(net.outcome))}{zeroed}")
    yield weights_of(net)


_WORKINGS: dict[str, Callable[[Model, Training], Iterator[Block]]] = {
    "hebb": _outer_products,
    "pseudo-inverse": _pseudo_inverse,
    "delta": _first_steps,
    "extended-delta": partial(_first_steps, through_tanh=True),
}
