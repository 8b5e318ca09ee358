"""TSPLIB's problems and tours: lines of keywords, and sections of numbers."""

import re
from collections.abc import Callable

import numpy as np

from attractorlab.core.arrays import Floats, frozen
from attractorlab.core.files.distances import angles_between, distance_matrix, fitted_points
from attractorlab.core.patterns.cities import Cities, require_few_cities
from attractorlab.core.patterns.typed import parse_number, plain
from attractorlab.core.wording import listed

SIGNATURE = re.compile(r"\s*(?:NODE_COORD_SECTION|EDGE_WEIGHT_TYPE|TOUR_SECTION)\b")
_KEYWORD = re.compile(r"([A-Z_]{3,}+)\s*+(?::\s*+(.*))?")


def _geographic(points: Floats) -> Floats:
    """Coordinates are degrees.minutes. The constants are TSPLIB's own, on which its published lengths rest."""
    north, east = (3.141592 * (np.trunc(points) + 5 * (points - np.trunc(points)) / 3) / 180).T
    return np.floor(6378.388 * angles_between(east, north) + 1)


_RULES: dict[str, Callable[[Floats], Floats]] = {
    "EUC_2D": lambda points: np.floor(Cities.at(points).distances + 0.5),
    "CEIL_2D": lambda points: np.ceil(Cities.at(points).distances),
    "MAN_2D": lambda points: np.floor(np.abs(points[:, None] - points).sum(axis=2) + 0.5),
    "MAX_2D": lambda points: np.floor(np.abs(points[:, None] - points).max(axis=2) + 0.5),
    "ATT": lambda points: np.ceil(np.sqrt(np.square(points[:, None] - points).sum(axis=2) / 10)),
    "GEO": _geographic,
}


def _sections(lines: list[str]) -> tuple[dict[str, str], dict[str, list[float]]]:
    """The value of each keyword, and the numbers of each section."""
    header: dict[str, str] = {}
    sections: dict[str, list[float]] = {}
    numbers: list[float] | None = None
    for line, content in enumerate(map(plain, lines), 1):
        if keyword := _KEYWORD.fullmatch(content.strip()):
            if keyword[1] == "EOF":
                break
            numbers = sections.setdefault(keyword[1], []) if keyword[1].endswith("_SECTION") else None
            header[keyword[1]] = keyword[2] or ""
            if keyword[1] == "DIMENSION":
                require_few_cities(int(parse_number(header["DIMENSION"], line)))
        elif numbers is not None:
            numbers += [parse_number(word, line) for word in content.split()]
    return header, sections


def parse_tour(lines: list[str]) -> list[int]:
    """The cities of the file's first tour, numbered from 0."""
    numbers = _sections(lines)[1].get("TOUR_SECTION")
    if not numbers:
        raise ValueError("It has no TOUR_SECTION.")
    cities = numbers[: numbers.index(-1) if -1 in numbers else None]
    if strays := [city for city in cities if city < 1 or city % 1]:
        raise ValueError(f"Its tour holds {strays[0]:g}, but TSPLIB numbers the cities 1, 2, 3 and so on.")
    return [int(city) - 1 for city in cities]


def parse_problem(lines: list[str]) -> Cities:
    """The cities of a symmetric problem, with the distances that its own rule gives."""
    header, sections = _sections(lines)
    kind, rule = (header.get("TYPE") or "TSP").split()[0], header.get("EDGE_WEIGHT_TYPE", "")
    if kind != "TSP":
        raise ValueError(f"Its TYPE is {kind:.20}, and only symmetric problems, TSP, can be read as cities.")
    if rule not in (rules := [*_RULES, "EXPLICIT"]):
        raise ValueError(f"Its distance type {rule!r:.30} is unknown. It must be {listed(rules, 'or')}.")
    coordinates = sections.pop("NODE_COORD_SECTION", []) or sections.pop("DISPLAY_DATA_SECTION", [])
    count = int(parse_number(header["DIMENSION"], 1)) if "DIMENSION" in header else len(coordinates) // 3
    require_few_cities(count)
    is_complete = len(coordinates) == 3 * count and sorted(coordinates[::3]) == list(range(1, count + 1))
    if count < 1 or not (is_complete or (rule == "EXPLICIT" and not coordinates)):
        raise ValueError(f"It must list cities 1 to {count}, each with its number, x and y. It may be cut short.")
    rows = np.reshape(coordinates, (-1, 3))
    points = rows[np.argsort(rows[:, 0]), 1:]
    if rule == "EXPLICIT":
        form = header.get("EDGE_WEIGHT_FORMAT", "")
        distances = distance_matrix(count, form, sections.pop("EDGE_WEIGHT_SECTION", []))
    else:
        distances = _RULES[rule](points)
    np.fill_diagonal(distances, 0)
    if not len(points):
        points = fitted_points(distances)
    elif rule == "GEO":  # latitude comes first, and runs up the map
        points = points[:, ::-1].copy()
    account = tuple(f"Its {name} is not read." for name, numbers in sections.items() if numbers)
    return Cities(frozen(points), frozen(distances), rule, account)
