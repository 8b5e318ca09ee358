"""The state-transition graph of a census, laid out for drawing."""

from dataclasses import dataclass

import numpy as np

from attractorlab.core.analysis.census import Census
from attractorlab.core.arrays import Array, Floats
from attractorlab.core.engine.log import Log
from attractorlab.core.progress import report, slices

MOST_NODES = 1024
_MOST_MERGED_BASINS = 48
_MOST_LEVELS = 24
_LONGEST_TRACE = 500
_Span = tuple[Array, float, float]
"""A basin's nodes, its left edge and its width."""


@dataclass(frozen=True, eq=False)
class Graph:
    """A node is one state or, where trees are merged, all of a basin's states at one depth."""

    census: Census
    codes: Array
    """One state of each node."""
    sizes: Array
    parents: Array
    """The node that each one leads to."""
    basins: Array
    depths: Array
    rings: Floats
    """(nodes, 2): each basin as rings around its attractor."""
    heights: Floats | None
    """(nodes, 2): the basins side by side, with energy as height."""

    @property
    def merged(self) -> bool:
        return self.census.space.count > MOST_NODES

    def trace(self, log: Log) -> Array:
        """The nodes that a run passes through, as far as they are drawn."""
        schedule, space = log.plan.schedule, self.census.space
        steps = (
            np.arange(0, log.steps + schedule.sweep, schedule.sweep) if schedule.deterministic else [0, *log.changes]
        )
        states = log.states(np.minimum(steps[:_LONGEST_TRACE], log.steps))
        if self.census.net.memories.output_only:
            states[:, self.census.net.memories.compared] = 0
        codes = space.encode(states[space.holds(states)])
        if not self.merged:
            return codes
        depths = np.minimum(self.census.depths[codes], _MOST_LEVELS)[:, None]
        alike = (self.census.rows_of(codes)[:, None] == self.basins) & (depths == self.depths)
        nodes: Array = np.nonzero(alike & ((depths > 0) | (codes[:, None] == self.codes)))[1]
        return nodes


def transition_graph(census: Census) -> Graph:
    """With a node for each state or, past ``MOST_NODES``, with the trees merged."""
    if census.space.count <= MOST_NODES:
        codes = np.arange(census.space.count)
        sizes, parents = np.ones(len(codes), np.int64), census.successors
    else:
        codes, sizes, parents = _merged_nodes(census)
    basins = census.rows_of(codes)
    depths = np.minimum(census.depths[codes], _MOST_LEVELS if sizes.max() > 1 else MOST_NODES)
    across, spans = _side_by_side(parents, basins, depths)
    rings = _as_rings(across, spans, depths)
    dynamics = census.net.dynamics
    heights = np.stack([across, dynamics.energy(census.states(codes), census.held)], 1) if dynamics.has_energy else None
    return Graph(census, codes, sizes, parents, basins, depths, rings, heights)


def _merged_nodes(census: Census) -> tuple[Array, Array, Array]:
    drawn = max(1, int(np.searchsorted(np.cumsum(census.sweeps[:_MOST_MERGED_BASINS]), MOST_NODES, side="right")))
    counts, examples = np.zeros((2, (drawn + 1) * (_MOST_LEVELS + 1)), np.int64)
    for band in slices(census.space.count, 2**20):
        report("Merging the trees", band.start / census.space.count)
        basins, depths = np.minimum(census.rows_of(band), drawn), np.minimum(census.depths[band], _MOST_LEVELS)
        keys = basins * (_MOST_LEVELS + 1) + depths
        counts += np.bincount(keys, minlength=len(counts))
        examples[keys] = np.arange(band.start, band.stop)
    nodes: list[tuple[int, int, int]] = []
    for row in range(drawn):
        cycle, root = census.codes_of(row)[: 4 * MOST_NODES], len(nodes)
        nodes += [(code, 1, root + (place + 1) % len(cycle)) for place, code in enumerate(cycle)]
        for depth in range(1, min(census.transients[row], _MOST_LEVELS) + 1):
            key = row * (_MOST_LEVELS + 1) + depth
            nodes.append((examples[key], counts[key], root if depth == 1 else len(nodes) - 1))
    codes, sizes, parents = np.array(nodes).T
    return codes, sizes, parents


def _side_by_side(parents: Array, basins: Array, depths: Array) -> tuple[Floats, list[_Span]]:
    """Each node's place among all the leaves, and each basin's stretch of those places."""
    widths, starts = np.zeros((2, len(parents)))
    outwards = np.argsort(depths, kind="stable")
    for node in outwards[::-1]:
        widths[node] = max(widths[node], 1)
        if depths[node]:
            widths[parents[node]] += widths[node]
    used, edge, spans = np.zeros(len(parents)), 0.0, []
    for basin in range(basins.max() + 1):
        members, first = outwards[basins[outwards] == basin], edge
        node = members[0]
        for _ in range(np.count_nonzero(depths[members] == 0)):  # round the cycle in its own order
            starts[node], edge, node = edge, edge + widths[node], parents[node]
        for node in members[depths[members] > 0]:
            starts[node] = starts[parents[node]] + used[parents[node]]
            used[parents[node]] += widths[node]
        spans.append((members, first, edge - first))
        edge += 2
    return starts + widths / 2, spans


def _as_rings(across: Floats, spans: list[_Span], depths: Array) -> Floats:
    """Each node's place when each basin is bent into a disc, and the discs are set out in rows."""
    radii = [0.6 + np.sqrt(max(width, 4 * depths[members].max())) / 2 for members, _, width in spans]
    row_width = max(2 * sum(sorted(radii)[-2:]), np.sqrt(7 * np.square(radii).sum()))
    rings, left, top, tallest = np.zeros((len(across), 2)), 0.0, 0.0, 0.0
    for (members, first, width), radius in zip(spans, radii, strict=True):
        if left + 2 * radius > row_width + 1e-9:
            left, top, tallest = 0.0, top - tallest, 0.0
        levels = depths[members] + 0.6 * (np.count_nonzero(depths[members] == 0) > 1)
        angles = 2 * np.pi * (across[members] - first) / width
        reach = 0.85 * radius * levels / max(levels.max(), 1)
        rings[members] = np.stack([left + radius + reach * np.cos(angles), top - radius + reach * np.sin(angles)], 1)
        left, tallest = left + 2 * radius, max(tallest, 2 * radius)
    return rings
