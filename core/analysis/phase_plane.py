"""The whole state space of a net with two grey units: its energy, flow, nullclines and fixed points."""

from dataclasses import dataclass

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.dynamics.dynamics import Dynamics
from attractorlab.core.models.model import Model

_POINTS = 121
_ARROWS = 13
_CONTOURS = 14


@dataclass(frozen=True)
class FixedPoint:
    state: Floats
    stability: str
    """stable, saddle, unstable or marginal."""


@dataclass(frozen=True)
class PhasePlane:
    """Lines are (segments, 2, 2): the two ends of each short piece."""

    low: float
    contours: Floats
    nullclines: tuple[Floats, Floats]
    arrows: Floats
    fixed_points: tuple[FixedPoint, ...]


def has_phase_plane(net: Model) -> bool:
    """Whether it is two grey units joined by weights."""
    return net.dynamics.units.grey and bool(net.dynamics.projections) and net.size == 2


def _mesh(low: float, count: int, margin: float) -> Floats:
    ticks = np.linspace(low + margin, 1 - margin, count)
    return np.stack(np.meshgrid(ticks, ticks, indexing="ij"), axis=-1)


def phase_plane(net: Model, held: Array | None = None) -> PhasePlane:
    """Under the external input ``held``."""
    dynamics = net.dynamics
    if not has_phase_plane(net):
        raise ValueError("A phase plane is for a net of two units with grey levels.")
    low = float(dynamics.units.off)
    mesh, tails = _mesh(low, _POINTS, 1e-3), _mesh(low, _ARROWS, 0.05 * (1 - low)).reshape(-1, 2)
    pulls = dynamics.respond(mesh, held) - mesh
    contours = [np.empty((0, 2, 2))]
    if dynamics.has_energy:
        energies = dynamics.energy(mesh, held)
        # Closer together low down, where the basins are.
        contours += [
            _level_lines(mesh, energies - level)
            for level in np.quantile(energies, np.linspace(0.1, 0.97, _CONTOURS) ** 1.7)
        ]
    flow = dynamics.velocity(tails, held)
    speed = np.maximum(np.linalg.norm(flow, axis=1, keepdims=True), 1e-12)
    reach = flow / speed * np.sqrt(speed / speed.max()) * 0.06 * (1 - low)
    barbs = [reach @ np.array([[-0.3, side], [-side, -0.3]]) for side in (0.2, -0.2)]
    heads = tails + reach / 2
    arrows = np.concatenate([np.stack([heads + part, heads], axis=1) for part in (-reach, *barbs)])
    nullclines = _level_lines(mesh, pulls[..., 0]), _level_lines(mesh, pulls[..., 1])
    return PhasePlane(low, np.concatenate(contours), nullclines, arrows, _fixed_points(dynamics, held))


def _level_lines(mesh: Floats, heights: Floats) -> Floats:
    """Where the heights cross 0, found in each triangle of the mesh."""
    points = np.concatenate([mesh, heights[..., None]], axis=-1)
    corners = [(points[:-1, :-1], third, points[1:, 1:]) for third in (points[1:, :-1], points[:-1, 1:])]
    triangles = np.concatenate([np.stack(each, axis=2).reshape(-1, 3, 3) for each in corners])
    following = np.roll(triangles, -1, axis=1)
    crossed = (triangles[..., 2] > 0) != (following[..., 2] > 0)
    start, end = triangles[crossed], following[crossed]
    lines: Floats = (start + (end - start) * start[:, 2:] / (start[:, 2:] - end[:, 2:]))[:, :2].reshape(-1, 2, 2)
    return lines


def _fixed_points(net: Dynamics, held: Array | None) -> tuple[FixedPoint, ...]:
    """By Newton's method on response − state, from a mesh of starts."""

    def slopes(states: Floats) -> Floats:
        rises = [net.respond(states + nudge, held) - net.respond(states - nudge, held) for nudge in 1e-7 * np.eye(2)]
        return np.asarray(np.stack(rises, -1) / 2e-7)

    low = float(net.units.off)
    states = _mesh(low, 21, 0).reshape(-1, 2)
    for _ in range(40):
        step = np.linalg.pinv(np.eye(2) - slopes(states), rtol=1e-7) @ (net.respond(states, held) - states)[..., None]
        states = np.clip(states + step[..., 0], low, 1)
    found: list[FixedPoint] = []
    for state in states[np.abs(net.respond(states, held) - states).max(axis=1) < 1e-11]:
        if all(np.abs(state - known.state).max() > 1e-3 for known in found):
            eigenvalues = np.linalg.eigvals(slopes(state))
            growth = (eigenvalues.real if net.units.continuous_time else np.abs(eigenvalues)) - 1
            stability = ("stable", "saddle", "unstable")[np.count_nonzero(growth > 0)]
            found.append(FixedPoint(state, "marginal" if (np.abs(growth) < 1e-5).any() else stability))
    return tuple(found)
