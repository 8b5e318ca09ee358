"""A scene's attractors, by whichever method suits it, as rows for a table."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from attractorlab.core.analysis.attractors import Attractor, AttractorTable
from attractorlab.core.analysis.census import Census, census
from attractorlab.core.analysis.graph import Graph, transition_graph
from attractorlab.core.analysis.odds import odds_table
from attractorlab.core.analysis.sampling import sample_attractors, sample_endings
from attractorlab.core.arrays import Array
from attractorlab.core.dynamics.layers import signs
from attractorlab.core.edits import grid_edits
from attractorlab.core.edits.run_edits import set_options
from attractorlab.core.figures.figure import PictureSheet
from attractorlab.core.models.model import Model
from attractorlab.core.runs.run_figures import portrait
from attractorlab.core.scene.building import cold_options, first_state
from attractorlab.core.scene.scene import Scene
from attractorlab.core.wording import counted

_MOST_DRAWN, _LETTERS_A_LINE = 48, 16
METHODS = {
    "census": "Every start, exactly",
    "sampled census": "Sampled starts",
    "odds": "From the cue, exact odds",
    "sampled odds": "From the cue, sampled",
}
COLUMNS = {
    "states": "",
    "kind": "kinds",
    "period": "periods",
    "energy": "energies",
    "basin": "weights",
    "share, %": "weights",
    "transient": "transients",
}
"""Each heading, with the column of an AttractorTable that it sorts by."""


@dataclass(frozen=True, eq=False)
class AttractorSearch:
    scene: Scene
    method: str
    schedule: str | tuple[int, ...]
    table: AttractorTable
    graph: Graph | None
    summary: str

    @property
    def from_the_cue(self) -> bool:
        """Whether it is of many runs from one cue, and not of many starts."""
        return self.method.endswith("odds")

    @property
    def has_energy(self) -> bool:
        return self.table.net.dynamics.has_energy

    def outdated_by(self, scene: Scene) -> bool:
        old = self.scene
        reads_cue = (
            self.from_the_cue
            or old.options.clamped
            or old.options.hold_cue
            or (not isinstance(self.schedule, str) and len({*self.schedule}) < sum(old.sizes))
        )
        same_cue = not reads_cue or all(map(np.array_equal, old.cues, scene.cues))
        return not (
            scene.has_net_of(old)
            and (scene.options.clamped, scene.options.hold_cue) == (old.options.clamped, old.options.hold_cue)
            and same_cue
        )

    def opened(self, scene: Scene, state: Array) -> Scene:
        """The present scene with this state as its cue, and the schedule of the search."""
        if scene.options.hold_cue:
            raise ValueError(
                "The cue is held, so another cue would be another net input. Switch Hold the cue off first."
            )
        if scene.sizes != self.scene.sizes:
            raise ValueError("This table is of a net with other units. Press Find attractors.")
        net = self.table.net
        sides = [net.memories.bipolar(state)[layer.span] for layer in net.layers]
        schedule = self.schedule if scene.model == self.scene.model else scene.options.schedule
        return set_options(grid_edits.set_cues(scene, sides), schedule=schedule, one_pass=False)


def methods_for(scene: Scene) -> dict[str, str]:
    """Grey states cannot be counted, so they can only be sampled."""
    return {key: words for key, words in METHODS.items() if key.startswith("sampled") or not scene.grey}


def search_attractors(
    scene: Scene, net: Model, method: str, schedule: str | tuple[int, ...], samples: int
) -> AttractorSearch:
    start, uncued = first_state(scene, net)
    # An attractor is where a run ends if nothing stops it early.
    options = replace(cold_options(scene), schedule=schedule, one_pass=False, max_steps=None)
    clamped = options.clamped or None
    table: AttractorTable
    if method == "census":
        table = census(net, schedule, cue=start, clamped=clamped, hold_cue=scene.options.hold_cue)
    elif method == "odds":
        table = odds_table(net, start, uncued, clamped, scene.options.hold_cue)
    elif method == "sampled census":
        table = sample_attractors(net, samples, cue=start, **options.keywords())
    else:
        table = sample_endings(net, start, uncued, samples, options)
    cycling = table.weights[table.periods > 1].sum()
    found = counted(len(table), "ending" if method.endswith("odds") else "attractor")
    if method == "odds":
        summary = f"Exact: under the random schedule, this cue has {found}."
    elif table.sampled:
        summary = f"An estimate from {counted(samples, 'run')}, with 95% intervals: {found}, perhaps not all."
    else:
        summary = f"Exact: {found}. {cycling:,} of {int(table.total):,} starts end in a cycle."
    return AttractorSearch(
        scene, method, schedule, table, transition_graph(table) if isinstance(table, Census) else None, summary
    )


@dataclass(frozen=True)
class AttractorPicture:
    """An attractor's states in bipolar form. As text, they are its signs."""

    states: Array

    def __str__(self) -> str:
        return " ".join(np.array(["-", "0", "+"], "S1")[state + 1].tobytes().decode() for state in signs(self.states))


def shown(table: AttractorTable, row: int) -> AttractorPicture:
    memories = table.net.memories
    return AttractorPicture(memories.bipolar(table.states_of(row))[:, memories.compared])


def attractor_rows(table: AttractorTable, order: Array, first: int, count: int) -> list[Sequence[object]]:
    rows = order[first : first + count].tolist()
    return [(shown(table, row), *_cells(table[row])) for row in rows]


def attractor_sheet(found: AttractorSearch, order: Array) -> PictureSheet:
    """The first attractors in that order, each by its first state, with its kind and its share."""
    table, scene, portraits = found.table, found.scene, []
    letters = _LETTERS_A_LINE * (2 if scene.shapes[0][0] == 1 and scene.sizes[0] >= 8 else 1)  # a row is wide
    for row in order[:_MOST_DRAWN].tolist():
        attractor, state = table[row], shown(table, row).states[0]
        title = textwrap.fill(attractor.name, letters)
        share = f"{100 * attractor.share:.3g}% of the {'runs' if found.from_the_cue else 'starts'}"
        portraits.append(portrait(table.net.memories, scene.shapes[: scene.layer_count], state, title, share))
    if len(order) > _MOST_DRAWN:
        portraits[-1] = replace(
            portraits[-1], caption=f"{portraits[-1].caption}\n{_MOST_DRAWN} of {len(order):,} drawn"
        )
    return PictureSheet(portraits)


def _cells(attractor: Attractor) -> Sequence[object]:
    share: object = float(f"{100 * attractor.share:.4g}")
    if attractor.interval:
        low, high = (100 * end for end in attractor.interval)
        share = f"{100 * attractor.share:.1f} ({low:.1f}–{high:.1f})"
    return (
        attractor.name,
        attractor.period or None,
        attractor.energy,
        attractor.basin_size,
        share,
        attractor.longest_transient,
    )
