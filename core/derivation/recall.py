"""A run, written out: each step, and the proof of how it ends."""

from collections.abc import Collection, Iterator

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.derivation.blocks import Block, Paragraph, say
from attractorlab.core.derivation.energy_working import energy_in_terms
from attractorlab.core.derivation.notation import equal_to, equal_to_vector, literal
from attractorlab.core.derivation.passes import one_pass
from attractorlab.core.derivation.working import step_working
from attractorlab.core.engine.endings import Ending
from attractorlab.core.engine.log import Log
from attractorlab.core.engine.schedules import Order
from attractorlab.core.models.model import Model
from attractorlab.core.progress import checkpoint
from attractorlab.core.runs.run import Run
from attractorlab.core.wording import counted, listed

_MOST_STEPS = 48
_MOST_UPDATES = 400
"""Of single units, however they are grouped into steps."""


def _in_symbols(net: Model, state: Array, skipped: slice | None = None) -> str:
    """Each layer's letter and values, but for the layer that is ``skipped``."""
    layers = zip("xy"[-len(net.layers) :], net.layers, strict=True)
    return ",  ".join(
        f"${letter} {equal_to_vector(state[layer.span])}$" for letter, layer in layers if layer.span != skipped
    )


def cue_of(net: Model, run: Run) -> str:
    """What the run was given."""
    return _in_symbols(net, run.log.start, run.uncued)


def result_of(net: Model, run: Run) -> str:
    """The last state, or only the output of a net that feeds nothing back."""
    return _in_symbols(net, run.log.final, net.layers[0].span if net.one_way else None)


def drawn_order(net: Model, run: Run) -> str:
    """Which units chance or a hand picked, without which nobody could repeat the run. Empty if the schedule says."""
    log = run.log
    if not log.steps or (log.plan.schedule.deterministic and len(log.plan.segments) == 1):
        return ""
    steps = range(1, min(log.steps, _MOST_UPDATES) + 1)
    picks = [log.updated(step) for step in steps]
    words = [net.memories.unit_label(units[0]) if len(units) == 1 else "all" for units in picks if len(units)]
    return f"The units are picked in the order {', '.join(words)}{', …' if log.steps > len(steps) else '.'}"


def recall(net: Model, run: Run, clamped: Collection[int]) -> Iterator[Block]:
    """From the cue to the verdict."""
    log = run.log
    opening = [f"The cue is {cue_of(net, run)}."]
    if run.uncued and not net.one_way:
        opening[0] += " The other layer starts at 0, and goes first."
    if net.dynamics.has_energy:
        opening.append(energy_in_terms(net, log.start, log.held))
    yield Paragraph(opening)
    steps, remark = _steps_to_write(log)
    if remark:
        yield say(remark)
    for step in steps:
        checkpoint()
        yield _step(net, log, step, clamped)
    yield from _ending(net, run)
    yield Paragraph([*_result(net, run), f"{literal(run.verdict[0].upper() + run.verdict[1:])}."], "Verdict")


def _result(net: Model, run: Run) -> list[str]:
    """The verdict names a state, and this gives its values."""
    if run.period != 1 and not run.log.plan.one_pass:
        return []
    last = result_of(net, run)
    if net.one_way and run.verdict.identity and run.verdict.pattern is not None:
        owners = listed(literal(net.memories.names[index]) for index in run.verdict.identity.patterns)
        return [f"The result is {last}, which is the target $t$ of {owners}. A target goes by the name of its input."]
    return [f"The result is {last}."]


def _steps_to_write(log: Log) -> tuple[list[int], str]:
    most = min(_MOST_STEPS, _MOST_UPDATES // max(1, len(log.updated(1))))
    if log.steps <= most:
        return list(range(1, log.steps + 1)), ""
    changes = log.changes.tolist()
    which = "those that change the state" if len(changes) <= most else f"the first {most} that change the state"
    return changes[:most], f"The run takes {counted(log.steps, 'step')}. Only {which} are written out."


def _step(net: Model, log: Log, step: int, clamped: Collection[int]) -> Paragraph:
    state, units, segment = log.state(step), log.updated(step), log.plan.segment_at(step - 1)
    if segment.forced or not len(units):
        what = f"unit {net.memories.unit_label(units[0])} is flipped by hand" if len(units) else "no unit is free"
        return Paragraph([f"Now {_in_symbols(net, state)}."], f"Step {step:,}: {what}")
    working = step_working(net, log, step, None, clamped)
    if len(units) == 1:
        lines, rest = list(working.equations[:2]), working.equations[2:]
    else:
        each_unit = (step_working(net, log, step, unit, clamped).equations[:2] for unit in units.tolist())
        lines, rest = [*(";  ".join(both) for both in each_unit), working.equations[0]], working.equations[1:]
    if np.array_equal(state, log.state(step - 1)) and net.dynamics.has_energy:
        energy = float(net.dynamics.energy(state, log.held))
        return Paragraph([*lines, f"Nothing changes, and still $E {equal_to(energy)}$."], working.title)
    shown = [] if len(units) > 1 else [f"The state is {_in_symbols(net, state)}."]
    return Paragraph([*lines, *shown, *rest], working.title)


def _ending(net: Model, run: Run) -> Iterator[Block]:
    log = run.log
    if net.one_way or log.plan.one_pass or log.last_temperature:
        return
    if log.ending is Ending.FIXED:
        yield Paragraph([f"Every unit is tested in the state {_in_symbols(net, log.final)}."], "The last pass")
        yield from one_pass(net, log.final, log.held, ("y", "y") if len(net.layers) == 1 else ("x", "y"))
        all_free = len(log.plan.schedule.rising) == net.size
        who = "No unit" if all_free else "No unit that is ever updated"
        yield Paragraph([f"{who} would change, so this is a fixed point."], indented=True)
    elif log.ending is Ending.CYCLE:
        lap = log.lap
        first = f"the state after step {log.steps - lap:,}" if log.steps > lap else "the cue"
        one_step = log.plan.schedule.pick is Order.BLOCKS and len(net.layers) == 1
        lines = [
            f"The state after step {log.steps:,} is {_in_symbols(net, log.final)}, the same as {first}.",
            f"{'The same update follows' if one_step else 'A new sweep begins from each'}, "
            f"so these {counted(lap, 'step')} repeat for ever.",
        ]
        yield Paragraph(lines, "The repeat")
