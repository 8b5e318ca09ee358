"""What a problem gives: the net, its patterns and the conventions."""

from collections.abc import Iterator

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.derivation.blocks import Block, Heading, Paragraph, Tabulation
from attractorlab.core.derivation.notation import equal_to, equal_to_vector, exact, literal, vector
from attractorlab.core.models.model import Model
from attractorlab.core.models.run_options import RunOptions
from attractorlab.core.wording import counted, listed

_SCHEDULES = {
    "sync": "All units update at once.",
    "sequential": "Units update one at a time, in the order of their numbers.",
    "shuffled": "Units update one at a time, in a new random order in each sweep. Another order may end elsewhere.",
    "random": "At each step, one unit is picked at random and updated. Other picks may end elsewhere.",
    "manual": "Units update one at a time, as they are picked by hand.",
}
_SCALES = {"1/n": "the number of inputs, $n = {inputs}$", "1/P": "the number of patterns, $P = {patterns}$"}


def describe(net: Model) -> str:
    """Its size, and what it is to hold."""
    sizes = [
        counted(layer.size, f"{layer.name.lower() if net.one_way else layer.name} unit".strip()) for layer in net.layers
    ]
    stored = counted(len(net.memories), "pair" if len(net.layers) == 2 else "pattern")
    return f"The net has {listed(sizes)}" + (f", and {stored} to store." if len(net.memories) else ".")


def patterns(net: Model, states: Array) -> Tabulation:
    """A row for each memory, with its ``states``, which may be in another coding than the net's."""
    letters = ["$s$", "$t$"][: len(net.layers)]
    rows = [
        [literal(name), *(f"${vector(state[layer.span])}$" for layer in net.layers)]
        for name, state in zip(net.memories.names, states, strict=True)
    ]
    return Tabulation(["name", *letters], rows)


def conventions(net: Model, options: RunOptions) -> Iterator[Block]:
    """All that courses differ on, as far as it bears on this net."""
    yield Heading("Conventions")
    yield Paragraph([*_of_vectors(net), *_of_weights(net), *_of_units(net, options), *_of_runs(net, options)])


def _of_vectors(net: Model) -> Iterator[str]:
    yield "Vectors are rows, and $w_{i,j}$ is the weight from unit $i$ to unit $j$."
    if not net.dynamics.units.bounded:
        return
    words = {"bipolar": "bipolar (1 or −1, with 0 for unknown)", "binary": "binary (1 or 0)"}
    first, last = (words[layer.coding] for layer in (net.layers[0], net.layers[-1]))
    yield f"Units are {first}." if first == last else f"Inputs are {first}, and outputs are {last}."


def _of_weights(net: Model) -> Iterator[str]:
    if net.training is None:
        return
    rule, training_set = net.training.rule, net.training.rule.training_set
    yield f"The learning rule is {rule.label}" + (f": ${rule.formula}$." if rule.formula else ".")
    if net.memories.in_sequence:
        yield "The target $t$ of each pattern is the next one, and that of the last is the first."
    elif len(net.layers) == 1 and set(rule.formula) & set("tT"):
        yield "Each pattern is its own target."
    inputs, targets = net.memories.states[:, net.layers[0].span], net.expected()[:, net.layers[-1].span]
    if not (np.array_equal(training_set.inputs, inputs) and np.array_equal(training_set.targets, targets)):
        yield f"For learning, binary {'targets' if net.one_way else 'patterns'} are written with −1 in place of 0."
    if "scale" in rule.conventions and training_set.scale in _SCALES:
        count, size = training_set.inputs.shape
        yield f"The weights are divided by {_SCALES[training_set.scale].format(inputs=size, patterns=count)}."
    if len(net.layers) == 1 and "diagonal" in rule.conventions:
        yield "The diagonal is set to zero." if training_set.zero_diagonal else "The diagonal is kept."


def _of_units(net: Model, options: RunOptions) -> Iterator[str]:
    yield net.dynamics.units.definition()
    thresholds = net.thresholds[net.memories.compared]
    if np.ptp(thresholds):
        yield f"The thresholds are $θ {equal_to_vector(thresholds)}$."
    else:
        yield f"Every threshold is $θ {equal_to(thresholds[0])}$."
    if not net.one_way:
        held = "The cue is the first state, and is also added to every net input."
        yield held if options.hold_cue else "The cue only sets the first state."


def _of_runs(net: Model, options: RunOptions) -> Iterator[str]:
    schedule, label = options.schedule or net.schedules[0], net.memories.unit_label
    if not isinstance(schedule, str):
        yield f"Units update one at a time, in the repeated order {', '.join(map(label, schedule))}."
    elif schedule == "sync" and net.one_way:
        yield "All outputs update at once."
    elif schedule == "sync" and len(net.layers) == 2:
        yield "The layers update in turn: $y$ from $xW$, $x$ from $yWᵀ$."
    else:
        yield _SCHEDULES[schedule]
    if options.one_pass:
        yield "There is one pass, and the output is not fed back."
    if options.clamped:
        yield f"These units are clamped, and never update: {listed(map(label, options.clamped), most=99)}."
    if np.any(options.temperature):
        yield f"The first temperature is $T = {exact(options.temperature_at(0))}$. Above 0, chance decides an update."
    if net.dynamics.has_energy:
        yield _energy(net, options)


def _energy(net: Model, options: RunOptions) -> str:
    terms = "−x W yᵀ + θ·(x, y)" if len(net.layers) == 2 else "−½ y W yᵀ + θ·y"
    if options.hold_cue:
        terms += " − cue·(x, y)" if len(net.layers) == 2 else " − cue·y"
    if net.values.get("energy_form") == "full":
        return f"The energy is twice the usual one: $E = 2 ({terms})$."
    return f"The energy is $E = {terms}$."
