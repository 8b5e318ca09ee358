"""A recorded run, as scripts see it."""

from collections.abc import Sequence
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, overload

import numpy as np

from attractorlab.core import display, limits
from attractorlab.core.arrays import Array, Floats, Shape
from attractorlab.core.engine.log import Log
from attractorlab.core.figures.figure import Size
from attractorlab.core.public import Tidy
from attractorlab.core.runs.memories import Memories
from attractorlab.core.runs.run_figures import run_figure
from attractorlab.core.runs.series import overlaps_at
from attractorlab.core.runs.verdict import Verdict, judge
from attractorlab.core.wording import counted

if TYPE_CHECKING:
    from matplotlib.figure import Figure as MatplotlibFigure

_STATES_SHOWN = 7


class States(Sequence[Array]):
    """The state at each step, built when it is asked for."""

    def __init__(self, log: Log, memories: Memories) -> None:
        self._log, self._memories = log, memories

    def __len__(self) -> int:
        return self._log.steps + 1

    @overload
    def __getitem__(self, index: int) -> Array: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Array]: ...
    def __getitem__(self, index: int | slice) -> Array | Sequence[Array]:
        if not isinstance(index, int | np.integer | slice):  # such as [:, 0]
            chosen: Array = np.asarray(self)[index]
            return chosen
        steps = range(len(self))[index]
        if isinstance(steps, int):
            return self._memories.as_given(self._log.state(steps))
        limits.require_matrix_fits(
            len(steps), len(self._log.start), "Take the states a few at a time, as in states[::100]."
        )
        return self._memories.as_given(self._log.states(np.array(steps)))

    def __array__(self, dtype: np.dtype[np.generic] | None = None, copy: bool | None = None) -> Array:
        return np.asarray(self[:], dtype)

    def __repr__(self) -> str:
        return f"<{len(self):,} states of {len(self._log.start):,} units>"


class Run(Tidy):
    """What ``recall`` returns. A step is one unit's update, or one synchronous update. Step 0 is the cue."""

    public = (
        "verdict", "final", "image", "x", "y", "steps", "states", "energies", "overlaps", "mean_overlaps", "period",
        "cycle", "plot", "overlaps_over",
    )  # fmt: skip

    def __init__(self, log: Log, memories: Memories, uncued: slice | None = None, cue: Array | None = None) -> None:
        self.log, self.memories, self.uncued = log, memories, uncued
        self.cue = log.start if cue is None else cue
        """It differs from the first state where the net fills in unknown units before it runs."""

    def _as_given(self, states: Array) -> Array:
        return self.memories.as_given(states.copy())

    @property
    def steps(self) -> int:
        """The number of steps that were taken."""
        return self.log.steps

    @property
    def states(self) -> Sequence[Array]:
        """(steps + 1, n): the state after each step."""
        if self.memories.output_only:
            return [self.x, *np.asarray(States(self.log, self.memories))[1:, self.memories.compared]]
        return States(self.log, self.memories)

    @property
    def final(self) -> Array:
        """The last state; for a heteroassociator, the output."""
        return self._as_given(self.log.final[self.memories.compared])

    @property
    def image(self) -> Array:
        """The last state in the shape that the patterns were given in; for a heteroassociator, the output."""
        layer = self.memories.pictured
        return self._as_given(self.log.final[layer.span]).reshape(layer.shape or layer.size)

    @property
    def x(self) -> Array:
        """The first layer's part of the last state."""
        return self._as_given(self.log.final[self.memories.layers[0].span])

    @property
    def y(self) -> Array:
        """The last layer's part of the last state."""
        return self._as_given(self.log.final[self.memories.layers[-1].span])

    @cached_property
    def energies(self) -> Floats:
        """(steps + 1,): the energy after each step."""
        return self.log.energies(np.arange(self.steps + 1))

    @cached_property
    def overlaps(self) -> Floats:
        """(steps + 1, P): the mean of state × memory, both in bipolar form."""
        return overlaps_at(self.log, self.memories, np.arange(self.steps + 1), np.arange(len(self.memories))).T

    @cached_property
    def mean_overlaps(self) -> Floats:
        """For each memory, the overlap averaged over the second half of the run, by when the cue matters less."""
        return self.overlaps_over(self.steps // 2, self.steps)

    def overlaps_over(self, first: int, last: int) -> Floats:
        """For each memory, the overlap averaged over a stretch of the run.

        Parameters
        ----------
        first, last : int
            The steps at which the stretch begins and ends. Both count.
        """
        if not (isinstance(first, Integral) and isinstance(last, Integral) and 0 <= first <= last <= self.steps):
            raise ValueError(f"A stretch runs forwards within steps 0 to {self.steps:,}, not from {first} to {last}.")
        return self.memories.overlaps(self.log.mean_state(int(first), int(last)))

    @property
    def period(self) -> int:
        """1 for a fixed point, k for a cycle, and 0 if the run has not settled."""
        return len(self.log.cycle_steps)

    @property
    def cycle(self) -> Array:
        """(period, n): the attractor's states."""
        return self._as_given(self.log.states(self.log.cycle_steps)[:, self.memories.compared])

    @cached_property
    def verdict(self) -> Verdict:
        """How the run ended: its ``kind``, and the ``pattern`` that it recalled, if any. It prints as a sentence."""
        evidence = self.memories.bipolar(self.cue).copy()
        if self.uncued:
            evidence[self.uncued] = 0
        return judge(self.log, self.memories, evidence)

    def plot(
        self, what: str = "energy", *, every: int | None = None, shape: Shape | None = None, size: Size | None = None
    ) -> "MatplotlibFigure":
        """A figure of the run, as a Matplotlib Figure. Its ``savefig`` writes PDF, SVG or PNG.

        Parameters
        ----------
        what : "energy", "overlaps", "states" or "raster"
            A net without an energy has the size of each step's change instead. "states" is a strip of pictures, and
            "raster" has a row for each unit.
        every : int, optional
            The steps from one picture of the strip to the next. The default gives about a dozen pictures.
        shape : (rows, columns), optional
            Of the first layer's pictures. The default is the patterns' own, or else as square as it can be.
        size : (width, height), optional
            In centimetres.
        """
        from attractorlab.core.figures.rendering import as_matplotlib

        return as_matplotlib(run_figure(self.log, self.memories, what, every, shape), size)

    @property
    def only_fills_in(self) -> bool:
        """Whether it takes no step, because filling in the cue's unknown units already gives a stable state."""
        return not self.steps and not np.array_equal(self.cue, self.log.start)

    def _repr_html_(self) -> str:
        steps = np.unique(np.linspace(0, self.steps, _STATES_SHOWN).round().astype(int)).tolist()
        states = [self.cue, *map(self.log.state, steps[1:])]
        if self.only_fills_in:
            states.append(self.log.final)
        captions = ["cue", *(f"step {step:,}" for step in steps[1:]), "filled in"]
        return display.gallery(repr(self)[1:-1], zip(captions, map(self.memories.pictures, states), strict=False))

    def __repr__(self) -> str:
        return f"<Run of {counted(self.steps, 'step')}: {self.verdict}>"
