"""Distances between cities as files give them, and a map to fit them."""

import re

import numpy as np

from attractorlab.core.arrays import Floats
from attractorlab.core.wording import counted


def angles_between(east: Floats, north: Floats) -> Floats:
    """Between each two places on a globe, by the haversine formula. All are in radians."""
    halves = np.sin((north[:, None] - north) / 2) ** 2
    halves += np.outer(np.cos(north), np.cos(north)) * np.sin((east[:, None] - east) / 2) ** 2
    return np.asarray(2 * np.arcsin(np.sqrt(halves.clip(0, 1))))


def are_distances(table: Floats) -> bool:
    """Whether a square table is symmetric, with no negative entry."""
    return bool((table == table.T).all() and table.min() >= 0)


def checked_distances(table: Floats) -> Floats:
    """The table itself, or a ``ValueError`` if it cannot hold distances."""
    if not are_distances(table):
        raise ValueError("Its distances must be the same both ways, and not negative.")
    return table


def distance_matrix(count: int, form: str, numbers: list[float]) -> Floats:
    """From a run of numbers, in an order that ``form`` gives in TSPLIB's words, such as LOWER_DIAG_ROW."""
    if not (found := re.fullmatch(r"FULL_MATRIX|(UPPER|LOWER)(_DIAG)?_(ROW|COL)", form)):
        raise ValueError(f"Its EDGE_WEIGHT_FORMAT {form!r:.30} is unknown.")
    given = np.ones((count, count), np.bool_)
    if found[1]:
        lower = np.tril(given, 0 if found[2] else -1)
        given = lower.T if (found[1], found[3]) in (("UPPER", "ROW"), ("LOWER", "COL")) else lower
    if len(numbers) != given.sum():
        needed = f"{form} for {counted(count, 'city', 'cities')} needs {given.sum():,}"
        raise ValueError(f"It has {counted(len(numbers), 'distance')}, where {needed}.")
    distances = np.zeros((count, count))
    distances[given] = numbers
    return checked_distances(np.where(given, distances, distances.T))


def fitted_points(distances: Floats) -> Floats:
    """Points for the map, by classical scaling, where a file gives distances alone."""
    centring = np.eye(len(distances)) - 1 / len(distances)
    values, vectors = np.linalg.eigh(-centring @ np.square(distances) @ centring / 2)
    largest = [-1, -min(2, len(values))]
    return np.asarray(vectors[:, largest] * np.sqrt(np.maximum(values[largest], 0)))
