"""A whole worked solution, and the question that it answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from attractorlab.core.derivation import statement
from attractorlab.core.derivation.blocks import Block, Heading, Paragraph, Tabulation, say
from attractorlab.core.derivation.learning import learning, weights_of
from attractorlab.core.derivation.notation import literal
from attractorlab.core.derivation.passes import stability_check, word_for_stored
from attractorlab.core.derivation.recall import cue_of, drawn_order, recall, result_of
from attractorlab.core.models.model import Model
from attractorlab.core.models.run_options import RunOptions
from attractorlab.core.progress import checkpoint
from attractorlab.core.runs.run import Run
from attractorlab.core.wording import listed

MOST_UNITS_WRITTEN = 24
"""In each layer."""
MOST_PATTERNS = 32
MOST_CUES = 12
"""Those that are worked. Any others have only their row in the table of results."""
_MOST_ROWS = 200


@dataclass(frozen=True)
class Derivation:
    """Some runs of one net, each under the name of its cue."""

    net: Model
    options: RunOptions
    runs: Sequence[tuple[str, Run]]

    @property
    def obstacle(self) -> str:
        """Why the working cannot be written out, if it cannot."""
        net = self.net
        if not (net.stores_patterns and net.dynamics.projections and net.dynamics.units.definition()):
            return "The working is written out for nets of threshold or linear units, with one matrix of weights."
        if max(layer.size for layer in net.layers) > MOST_UNITS_WRITTEN:
            return f"The net is too large to write out: the limit is {MOST_UNITS_WRITTEN} units in a layer."
        if len(net.memories) > MOST_PATTERNS:
            return f"The net is too large to write out: the limit is {MOST_PATTERNS} patterns."
        return ""

    def solution(self) -> Iterator[Block]:
        """With all its working, or else a summary."""
        net = self.net
        yield Heading(f"{net.label}: {'summary' if self.obstacle else 'worked solution'}", is_title=True)
        if self.obstacle:
            yield from self._summary()
            return
        yield from self._given()
        if net.training:
            yield Heading("The weights")
            yield from learning(net, net.training)
        if len(net.memories):
            yield Heading("Is each pattern stored?")
            if self.options.hold_cue:
                yield say("Each is tested by itself, with no cue added to its net inputs.")
            for pattern in range(len(net.memories)):
                checkpoint()
                yield from stability_check(net, pattern)
            if net.stability.emptiness:
                yield say(f"But {net.stability.emptiness}, so the weights know nothing of the patterns.")
        for name, run in self.runs[:MOST_CUES]:
            yield Heading(f"Recall from {literal(name)}")
            yield from recall(net, run, self.options.clamped)
        if len(self.runs) > 1:
            yield from self._results(with_vectors=True)

    def question(self) -> Iterator[Block]:
        """All that is given and what is asked, with nothing of the answer."""
        net = self.net
        if self.obstacle:
            raise ValueError(f"There is no question to write. {self.obstacle}")
        yield Heading(f"{net.label}: question", is_title=True)
        yield from self._given()
        tasks = [["Find the weights $W$."]] if net.training else []
        if len(net.memories):
            holds = "leads on to the next" if net.memories.in_sequence else f"is {word_for_stored(net)}"
            tasks.append([f"Check whether each {'pair' if len(net.layers) == 2 else 'pattern'} {holds}."])
        energy = " and the energy" if net.dynamics.has_energy else ""
        ending = "" if net.one_way or self.options.one_pass else ", and show how the run ends"
        for _, run in self.runs[:_MOST_ROWS]:
            task = f"Recall from {cue_of(net, run)}. Give the net inputs{energy} at each step{ending}."
            tasks.append([task, *filter(None, [drawn_order(net, run)])])
        yield Heading("Tasks")
        yield from (Paragraph([f"{number}. {first}", *rest]) for number, (first, *rest) in enumerate(tasks, 1))

    def _given(self) -> Iterator[Block]:
        net = self.net
        yield say(statement.describe(net))
        if len(net.memories):
            yield statement.patterns(net, net.memories.states)
        if net.training is None:
            yield say("The weights are given.")
            yield weights_of(net)
        yield from statement.conventions(net, self.options)

    def _summary(self) -> Iterator[Block]:
        net, names = self.net, self.net.memories.names
        yield say(statement.describe(net), f"{self.obstacle} This is a summary of the results.")
        if len(names):
            lost = [literal(names[index]) for index in np.flatnonzero(~net.stability.stable).tolist()]
            held = f"The net holds {len(names) - len(lost):,} of {len(names):,}."
            yield Heading("Is each pattern stored?")
            if net.stability.emptiness:
                yield say(f"None is: {net.stability.emptiness}, so the weights know nothing of the patterns.")
            else:
                yield say(held + (f" It does not hold {listed(lost, 'or', most=20)}." if lost else ""))
        if self.runs:
            yield from self._results(with_vectors=False)

    def _results(self, *, with_vectors: bool) -> Iterator[Block]:
        yield Heading("Results")
        if len(self.runs) > (MOST_CUES if with_vectors else _MOST_ROWS):
            worked = f"Only the first {MOST_CUES} cues are worked above. " if with_vectors else ""
            cut = f"The table has the first {_MOST_ROWS} of {len(self.runs):,}." if len(self.runs) > _MOST_ROWS else ""
            yield say(f"{worked}{cut}".strip())
        header = ["cue", *(["from", "to"] if with_vectors else []), "steps", "verdict"]
        rows = []
        for name, run in self.runs[:_MOST_ROWS]:
            ends = [cue_of(self.net, run), result_of(self.net, run)] if with_vectors else []
            rows.append([literal(name), *ends, f"{run.steps:,}", literal(run.verdict.headline)])
        yield Tabulation(header, rows)
