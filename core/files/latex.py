"""A small net's weights and worked steps as LaTeX, for a report."""

from collections.abc import Iterable

import numpy as np

from attractorlab.core.analysis import trace
from attractorlab.core.arrays import Array
from attractorlab.core.engine.schedules import Order
from attractorlab.core.models.model import Model
from attractorlab.core.runs.run import Run

MOST_UNITS = 24
MOST_STEPS = 40
_ESCAPES = str.maketrans(
    {symbol: "\\" + symbol for symbol in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
    }
    | {"|": r"\textbar{}", "→": r"$\to$", "−": "$-$", "×": r"$\times$", "\n": " ", "\r": " "}
)


def worked_latex(net: Model, run: Run) -> str:
    """A fragment that needs no package."""
    if net.size > MOST_UNITS:
        raise ValueError(
            f"LaTeX is written for nets of up to {MOST_UNITS} units, and this has {net.size:,}. "
            "Export the weights as CSV."
        )
    lines = []
    for name, block in net.blocks.items():
        rows = " \\\\\n".join("  " + " & ".join(map(_number, row)) for row in block.matrix)
        symbol = "W" if name == "W" else rf"W_{{\mbox{{\scriptsize {name.translate(_ESCAPES)}}}}}"
        lines += [
            rf"\[ {symbol} = \left( \begin{{array}}{{{'r' * block.shape[1]}}}",
            rows,
            r"\end{array} \right) \]",
            "",
        ]
    if net.thresholds.any():
        lines += [rf"\[ \theta = {_vector(net.thresholds)} \]", ""]
    log, only_flips = run.log, run.steps > MOST_STEPS
    energy = net.dynamics.has_energy
    lines += [
        rf"\begin{{tabular}}{{rlll{'r' * energy}}}",
        "step & updated & net input & state" + " & $E$" * energy + r" \\ \hline",
    ]
    for row in trace.trace_rows(run, only_flips, 0, MOST_STEPS + 1):
        nets = ""
        if row.step and not log.plan.segment_at(row.step - 1).forced:
            values = net.dynamics.net_input(log.state(row.step - 1), log.held)[log.updated(row.step)]
            together = log.plan.segment_at(row.step - 1).schedule.pick is Order.BLOCKS
            nets = f"${_vector(values) if together or not len(values) else _number(values[0])}$"
        cells = [row.step, row.unit, nets, f"${_vector(log.state(row.step))}$"] + (
            [] if row.energy is None else [f"${_number(row.energy)}$"]
        )
        lines.append(" & ".join(map(str, cells)) + r" \\")
    lines += [r"\end{tabular}", ""]
    if only_flips:
        cut = f", and only the first {MOST_STEPS}" * (len(log.changes) > MOST_STEPS)
        lines += [f"Only the steps that change the state are listed{cut}.", ""]
    return "\n".join([*lines, f"Verdict: {str(run.verdict).translate(_ESCAPES)}.", ""])


def _number(value: float) -> str:
    return np.format_float_positional(
        round(float(value), 10) + 0.0, precision=4, fractional=bool(abs(value) >= 1), trim="-"
    )


def _vector(values: Array | Iterable[float]) -> str:
    return "(" + ", ".join(map(_number, values)) + ")"
