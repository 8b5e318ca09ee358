"""Cities from a table of coordinates or a TSPLIB file, and TSPLIB's tours."""

import os
import re
from collections.abc import Callable
from pathlib import Path

import numpy as np

from attractorlab.core.arrays import Floats, frozen
from attractorlab.core.files.readers import ReadOptions, cells, load_text
from attractorlab.core.files.readers.errors import naming
from attractorlab.core.files.readers.limits import require_within
from attractorlab.core.files.readers.notes import is_comment
from attractorlab.core.files.readers.text import decode
from attractorlab.core.patterns.cities import Cities, require_few_cities
from attractorlab.core.patterns.typed import parse_number, plain, quoted
from attractorlab.core.public import exported
from attractorlab.core.wording import listed

_MOST_BYTES = 2**22
_KEYWORD = re.compile(r"([A-Z_]{3,}+)\s*+(?::\s*+(.*))?")
_COUNT = re.compile(r"\A[0-9]++(?: [^\W\d]++)*+$", re.M)
"""A first line such as "10" or "10 cities"."""
_IS_TSPLIB = re.compile(r"^(?:NODE_COORD_SECTION|EDGE_WEIGHT_TYPE|TOUR_SECTION)\b", re.M)


def _geographic(points: Floats) -> Floats:
    """Coordinates are degrees.minutes. The constants are TSPLIB's own, on which its published lengths rest."""
    latitude, longitude = (3.141592 * (np.trunc(points) + 5 * (points - np.trunc(points)) / 3) / 180).T
    along = np.cos(longitude[:, None] - longitude)
    cosine = (
        (1 + along) * np.cos(latitude[:, None] - latitude) - (1 - along) * np.cos(latitude[:, None] + latitude)
    ) / 2
    distances: Floats = np.floor(6378.388 * np.arccos(np.clip(cosine, -1, 1)) + 1)
    return distances


_RULES: dict[str, Callable[[Floats], Floats]] = {
    "EUC_2D": lambda points: np.floor(Cities.at(points).distances + 0.5),
    "CEIL_2D": lambda points: np.ceil(Cities.at(points).distances),
    "MAN_2D": lambda points: np.floor(np.abs(points[:, None] - points).sum(axis=2) + 0.5),
    "MAX_2D": lambda points: np.floor(np.abs(points[:, None] - points).max(axis=2) + 0.5),
    "ATT": lambda points: np.ceil(np.sqrt(np.square(points[:, None] - points).sum(axis=2) / 10)),
    "GEO": _geographic,
}


def _text(path: Path) -> str:
    require_within(path.stat().st_size, _MOST_BYTES, "bytes to read")
    return "\n".join(line.strip(" ") for line in decode(path.read_bytes()).splitlines())


@exported
def read_cities(path: str | os.PathLike[str]) -> Cities:
    """Read the cities of a travelling salesman.

    Parameters
    ----------
    path : str or path
        Two delimited numbers a line, perhaps after a name or a running number; or a TSPLIB problem.

    Returns
    -------
    Cities

    References
    ----------
    Reinelt (1991), TSPLIB: a traveling salesman problem library, ORSA Journal on Computing 3.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("cities.csv").write_text("0,0\\n3,0\\n3,4")
    >>> read_cities("cities.csv").length([0, 1, 2])
    12.0
    """
    path = Path(path)
    with naming(path.name):
        text = _text(path)
        if _IS_TSPLIB.search(text):
            return _tsplib(*_sections(text))
    text = _COUNT.sub(r"# \g<0>", text)
    source = load_text(text, path.name)
    try:
        table = source.patterns(ReadOptions(shape=(1, 2), layout="rows")).values  # this reading allows names
    except ValueError:
        table = source.weights()
    with naming(path.name):
        if table.shape[1] == 3 and (np.diff(table[:, 0]) == 1).all():
            table = table[:, 1:]
        if table.shape[1] != 2:
            raise ValueError(f"Each line must hold a city's x and y, but these have {table.shape[1]:,} numbers.")
        _require_no_lost_city(text, len(table))
        return Cities.at(table)


def _require_no_lost_city(text: str, count: int) -> None:
    """In so narrow a table, a first city with a slip in it would pass for a heading."""
    lines = text.split("\n")
    delimiter = cells.find_delimiter(lines)
    rows = [
        (number, cells.split(line, delimiter)) for number, line in enumerate(lines, 1) if line and not is_comment(line)
    ]
    alike = [(number, row) for number, row in rows if len(row) == len(rows[-1][1]) and any(map(cells.is_number, row))]
    for number, row in alike[:-count]:
        if slips := [cell for cell in row[-2:] if not cells.is_number(cell)]:
            raise ValueError(f"Line {number}: {quoted(slips[0])} is not a number.")


@exported
def read_tour(path: str | os.PathLike[str]) -> list[int]:
    """Read a tour.

    Parameters
    ----------
    path : str or path
        A TSPLIB tour file.

    Returns
    -------
    list of int
        The cities in order, numbered from 0.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("best.tour").write_text("TYPE: TOUR\\nTOUR_SECTION\\n1\\n3\\n2\\n-1")
    >>> read_tour("best.tour")
    [0, 2, 1]
    """
    with naming(Path(path).name):
        numbers = _sections(_text(Path(path)))[1].get("TOUR_SECTION")
        if not numbers:
            raise ValueError("It has no TOUR_SECTION.")
        return [int(city) - 1 for city in numbers[: numbers.index(-1) if -1 in numbers else None]]


def _sections(text: str) -> tuple[dict[str, str], dict[str, list[float]]]:
    header: dict[str, str] = {}
    sections: dict[str, list[float]] = {}
    numbers: list[float] | None = None
    for line, content in enumerate(plain(text).splitlines(), 1):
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


def _tsplib(header: dict[str, str], sections: dict[str, list[float]]) -> Cities:
    kind, rule = (header.get("TYPE") or "TSP").split()[0], header.get("EDGE_WEIGHT_TYPE", "")
    if kind != "TSP":
        raise ValueError(f"Its TYPE is {kind:.20}, and only symmetric problems, TSP, can be read as cities.")
    if rule not in (*_RULES, "EXPLICIT"):
        raise ValueError(
            f"Its distance type {rule!r:.30} is unknown. It must be {listed([*_RULES, 'EXPLICIT'], 'or')}."
        )
    coordinates = sections.get("NODE_COORD_SECTION") or sections.get("DISPLAY_DATA_SECTION") or []
    count = int(parse_number(header["DIMENSION"], 1)) if "DIMENSION" in header else len(coordinates) // 3
    require_few_cities(count)
    if (
        count < 1
        or ((coordinates or rule != "EXPLICIT") and sorted(coordinates[::3]) != list(range(1, count + 1)))
        or len(coordinates) % 3
    ):
        raise ValueError(f"It must list cities 1 to {count}, each with its number, x and y. It may be cut short.")
    rows = np.reshape(coordinates, (-1, 3))
    points = rows[np.argsort(rows[:, 0]), 1:]
    distances = (
        _RULES[rule](points)
        if rule in _RULES
        else _explicit(count, header.get("EDGE_WEIGHT_FORMAT", ""), sections.get("EDGE_WEIGHT_SECTION", []))
    )
    np.fill_diagonal(distances, 0)
    if not len(points):
        points = _mapped(distances)
    return Cities(frozen(points[:, ::-1].copy() if rule == "GEO" else points), frozen(distances), rule)


def _explicit(count: int, form: str, numbers: list[float]) -> Floats:
    if not (found := re.fullmatch(r"FULL_MATRIX|(UPPER|LOWER)(_DIAG)?_(ROW|COL)", form)):
        raise ValueError(f"Its EDGE_WEIGHT_FORMAT {form!r:.30} is unknown.")
    given = np.ones((count, count), np.bool_)
    if found[1]:  # one triangle by columns is the other by rows
        given = (
            np.triu(given, int(not found[2]))
            if (found[1] == "UPPER") == (found[3] == "ROW")
            else np.tril(given, -int(not found[2]))
        )
    if len(numbers) != given.sum():
        raise ValueError(f"It has {len(numbers):,} distances, where {form} for {count} cities needs {given.sum():,}.")
    distances = np.zeros((count, count))
    distances[given] = numbers
    distances = np.where(given, distances, distances.T)
    if (distances != distances.T).any() or distances.min() < 0:
        raise ValueError("Its distances must be the same both ways, and not negative.")
    return distances


def _mapped(distances: Floats) -> Floats:
    """Points for the map, by classical scaling, where a file gives distances alone."""
    centring = np.eye(len(distances)) - 1 / len(distances)
    values, vectors = np.linalg.eigh(-centring @ np.square(distances) @ centring / 2)
    points: Floats = vectors[:, [-1, -min(2, len(values))]] * np.sqrt(np.maximum(values[[-1, -min(2, len(values))]], 0))
    return points
