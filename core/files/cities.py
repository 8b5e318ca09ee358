"""Cities from a table of coordinates or distances, or from a TSPLIB file, and TSPLIB's tours."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from attractorlab.core.arrays import Floats, frozen
from attractorlab.core.files.readers import ReadOptions, Source, load
from attractorlab.core.files.readers.arrays import WHOLE
from attractorlab.core.files.readers.cutting import MAY_BE_LINKS, cut_matrix, may_be_links
from attractorlab.core.files.readers.delimited import SPACE, Delimited, split
from attractorlab.core.files.readers.errors import Ambiguous, naming
from attractorlab.core.files.readers.layout import Layout
from attractorlab.core.files.readers.options import Role
from attractorlab.core.files.readers.text import Text
from attractorlab.core.patterns.cities import MAX_CITIES, Cities, require_few_cities
from attractorlab.core.patterns.typed import parse_number, plain
from attractorlab.core.public import exported
from attractorlab.core.wording import counted, listed

_KEYWORD = re.compile(r"([A-Z_]{3,}+)\s*+(?::\s*+(.*))?")
_IS_TSPLIB = re.compile(r"\s*(?:NODE_COORD_SECTION|EDGE_WEIGHT_TYPE|TOUR_SECTION)\b")
_AXIS = re.compile(r"(?:(?P<x>x)|(?P<y>y)|(?P<lat>lat|latitude)|(?P<lon>lon|long|longitude|lng))(?![^\W_])")
_NUMBERED_NAME = re.compile(r"\s*([^\W\d][^\d\"]{0,80} ([0-9]{1,9}))((?:\s+[-+−]?[0-9.,]+){2})\s*")
"""Such as Stop 1 3 0."""
_EARTH_RADIUS = 6371.0


def _angles(east: Floats, north: Floats) -> Floats:
    """Between each two places on a globe, by the haversine formula. All are in radians."""
    halves = np.sin((north[:, None] - north) / 2) ** 2
    halves += np.outer(np.cos(north), np.cos(north)) * np.sin((east[:, None] - east) / 2) ** 2
    return np.asarray(2 * np.arcsin(np.sqrt(halves.clip(0, 1))))


def _geographic(points: Floats) -> Floats:
    """Coordinates are degrees.minutes. The constants are TSPLIB's own, on which its published lengths rest."""
    north, east = (3.141592 * (np.trunc(points) + 5 * (points - np.trunc(points)) / 3) / 180).T
    return np.floor(6378.388 * _angles(east, north) + 1)


_RULES: dict[str, Callable[[Floats], Floats]] = {
    "EUC_2D": lambda points: np.floor(Cities.at(points).distances + 0.5),
    "CEIL_2D": lambda points: np.ceil(Cities.at(points).distances),
    "MAN_2D": lambda points: np.floor(np.abs(points[:, None] - points).sum(axis=2) + 0.5),
    "MAX_2D": lambda points: np.floor(np.abs(points[:, None] - points).max(axis=2) + 0.5),
    "ATT": lambda points: np.ceil(np.sqrt(np.square(points[:, None] - points).sum(axis=2) / 10)),
    "GEO": _geographic,
}


def _tsplib_lines(source: Source) -> list[str]:
    """The file's lines if it is in TSPLIB's form, and otherwise none."""
    text = source.files[0].contents.get(WHOLE)
    return text.lines if isinstance(text, Text) and any(map(_IS_TSPLIB.match, text.lines[:100])) else []


@exported
def read_cities(path: str | os.PathLike[str], **options: Any) -> Cities:
    """Read the cities of a travelling salesman.

    Parameters
    ----------
    path : str or path
        A table with each city's x and y, a square matrix of distances, or a TSPLIB problem.
    options : optional
        ``array``, ``rows``, ``columns``, ``separator``, ``decimal`` and ``transpose``, as for ``read_patterns``.

    Returns
    -------
    Cities
        Their ``account`` tells of each part of the file that was not read as data.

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
    return cities_in(load(path), ReadOptions(**options), [])


def cities_in(source: Source, options: ReadOptions, layouts: list[Layout]) -> Cities:
    """The cities of a loaded file. A table's layout is added to ``layouts``, even if the reading fails."""
    if lines := _tsplib_lines(source):
        with naming(source.files[0].name):
            return _tsplib(*_sections(lines))
    layouts.append(layout := source.layout(options, "cities"))
    with naming(source.files[0].name):
        if isinstance(layout.cells, Delimited):
            if triangle := _triangle(layout.cells, options):
                layouts[-1], cities = triangle
                return replace(cities, account=layouts[-1].account())
            if lines := _with_quoted_names(layout.cells):
                layout = layouts[-1] = Text(lines).layout(options, "cities")
        has_names = np.isin(layout.columns, (Role.LABEL, Role.NAME)).any()
        cities = _from_table(layout)
        layout.notes += ["Names are not kept. The cities are numbered in the file's order."] if has_names else []
        return replace(cities, account=layout.account())


def _with_quoted_names(table: Delimited) -> list[str]:
    """The lines, if names such as Stop 1 and Stop 2 make some rows longer than that of Depot; and otherwise none."""
    lines = table.lines if table.separator == SPACE and len(table.lines) < 10 * MAX_CITIES else []
    found = [_NUMBERED_NAME.fullmatch(line) for line in lines]
    numbers = [int(each[2]) for each in found if each]
    if len(numbers) < 2 or (np.diff(numbers) != 1).any() or "wnn" not in map(table.kinds, range(len(lines))):
        return []
    return [f'"{each[1]}"{each[3]}' if each else line for each, line in zip(found, lines, strict=True)]


def _triangle(table: Delimited, options: ReadOptions) -> tuple[Layout, Cities] | None:
    """Distances that are written one way only: each line has one number more than the last, or each one fewer."""
    if len(table.lines) > 10 * MAX_CITIES or options.columns:
        return None
    kinds = [table.kinds(row) for row in range(len(table.lines))]
    roles = [Role.DATA if "n" in each else Role.TITLE if each else Role.BLANK for each in kinds]
    layout = Layout(table, options, np.array(roles, np.int8), np.full(max(map(len, kinds)), Role.DATA, np.int8))
    rows = [
        [cell for cell, kind in zip(split(table.lines[row], table.separator), kinds[row], strict=False) if kind == "n"]
        for row in layout.rows_of(Role.DATA)
    ]
    rising, lengths = list(range(1, len(rows) + 1)), list(map(len, rows))
    if len(rows) < 3 or lengths not in (rising, rising[::-1]):
        return None
    counts = list(map(str, range(len(rows) + 1)))
    if any(cells in (counts[1:], counts[:-1]) for cells in (rows[0], [row[0] for row in rows])):
        return None  # they may number the cities
    run = replace(table, lines=[table.separator.join(cell for row in rows for cell in row)])
    numbers = run.read(np.array([0]), np.full(sum(lengths), Role.DATA))[0][0]
    ends = np.cumsum(lengths)
    has_diagonal = not numbers[ends - (1 if lengths == rising else lengths)].any()
    form = f"{'LOWER' if lengths == rising else 'UPPER'}{'_DIAG' if has_diagonal else ''}_ROW"
    require_few_cities(count := len(rows) + (not has_diagonal))
    layout.notes.append("The numbers are taken as one triangle of the distances. The words beside them are not kept.")
    return layout, _apart(_explicit(count, form, numbers.tolist()), layout)


def _apart(distances: Floats, layout: Layout) -> Cities:
    layout.notes.append("The numbers are taken as distances, and the map is drawn to fit them.")
    return Cities(frozen(_mapped(_checked(distances))), frozen(distances), "EXPLICIT")


def _on_the_globe(points: Floats, layout: Layout) -> Cities:
    """``points`` are longitudes and latitudes."""
    if (np.abs(points) > (360, 90)).any():
        layout.warnings.append("These are too large to be degrees, so the distances are straight lines on a flat map.")
        return Cities.at(points)
    layout.notes.append("Longitude runs across and latitude up. Distances are in km along great circles.")
    return Cities(Cities.at(points).points, frozen(_EARTH_RADIUS * _angles(*np.radians(points).T)), "great circle")


def _from_table(layout: Layout) -> Cities:
    require_few_cities(layout.size[layout.options.transpose])
    matches = [_AXIS.match(heading.strip().lower()) for heading in layout.headings]
    axes = {column: match.lastgroup for column, match in enumerate(matches) if match}
    if len(axes) == 2:
        for column in {*layout.columns_of(Role.DATA).tolist()} - axes.keys():
            layout.guess("columns", column, Role.SKIP)
    table = cut_matrix(layout)
    columns, width = layout.columns_of(Role.DATA).tolist(), table.shape[1]
    # Some programs put one large number in place of each city's distance from itself.
    is_square = len(table) == width > 2 and (not table.diagonal().any() or (table.diagonal() == table.max()).all())
    are_links = may_be_links(layout, table)
    is_numbered = width == 3 and (np.diff(table[:, 0]) == 1).all() and not (layout.options.transpose or are_links)
    if is_numbered and layout.is_open("columns", columns[0]) and not (is_square and _are_distances(table)):
        layout.guess("columns", columns[0], Role.SKIP)
        return Cities.at(table[:, 1:])
    if is_square:
        np.fill_diagonal(table, 0)
        return _apart(table, layout)
    if width == 2:
        order = [axes.get(column) for column in columns]
        points = table[:, ::-1] if order in (["y", "x"], ["lat", "lon"]) else table
        return _on_the_globe(points, layout) if {*order} == {"lat", "lon"} else Cities.at(points)
    cause = f"Each line must hold a city's x and y, or all its distances, but these have {counted(width, 'number')}"
    if width not in (3, 4) or layout.options.transpose:
        raise ValueError(f"{cause}. Skip any other columns, or transpose a table that has a city in each column.")
    choices = [{**layout.options.columns, **{at + 1: "skip" for at in spare}} for spare in (columns[:-2], columns[2:])]
    raise Ambiguous(MAY_BE_LINKS.format("cities, with a spare column") if are_links else cause, "columns", choices)


def _are_distances(table: Floats) -> bool:
    return bool((table == table.T).all() and table.min() >= 0)


def _checked(distances: Floats) -> Floats:
    if not _are_distances(distances):
        raise ValueError("Its distances must be the same both ways, and not negative.")
    return distances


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
    lines = _tsplib_lines(load(path))
    with naming(Path(path).name):
        numbers = _sections(lines)[1].get("TOUR_SECTION")
        if not numbers:
            raise ValueError("It has no TOUR_SECTION.")
        return [int(city) - 1 for city in numbers[: numbers.index(-1) if -1 in numbers else None]]


def _sections(lines: list[str]) -> tuple[dict[str, str], dict[str, list[float]]]:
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


def _tsplib(header: dict[str, str], sections: dict[str, list[float]]) -> Cities:
    kind, rule = (header.get("TYPE") or "TSP").split()[0], header.get("EDGE_WEIGHT_TYPE", "")
    if kind != "TSP":
        raise ValueError(f"Its TYPE is {kind:.20}, and only symmetric problems, TSP, can be read as cities.")
    if rule not in (rules := [*_RULES, "EXPLICIT"]):
        raise ValueError(f"Its distance type {rule!r:.30} is unknown. It must be {listed(rules, 'or')}.")
    coordinates = sections.get("NODE_COORD_SECTION") or sections.get("DISPLAY_DATA_SECTION") or []
    count = int(parse_number(header["DIMENSION"], 1)) if "DIMENSION" in header else len(coordinates) // 3
    require_few_cities(count)
    is_complete = len(coordinates) == 3 * count and sorted(coordinates[::3]) == list(range(1, count + 1))
    if count < 1 or not (is_complete or (rule == "EXPLICIT" and not coordinates)):
        raise ValueError(f"It must list cities 1 to {count}, each with its number, x and y. It may be cut short.")
    rows = np.reshape(coordinates, (-1, 3))
    points = rows[np.argsort(rows[:, 0]), 1:]
    if rule == "EXPLICIT":
        distances = _explicit(count, header.get("EDGE_WEIGHT_FORMAT", ""), sections.get("EDGE_WEIGHT_SECTION", []))
    else:
        distances = _RULES[rule](points)
    np.fill_diagonal(distances, 0)
    if not len(points):
        points = _mapped(distances)
    return Cities(frozen(points[:, ::-1].copy() if rule == "GEO" else points), frozen(distances), rule)


def _explicit(count: int, form: str, numbers: list[float]) -> Floats:
    if not (found := re.fullmatch(r"FULL_MATRIX|(UPPER|LOWER)(_DIAG)?_(ROW|COL)", form)):
        raise ValueError(f"Its EDGE_WEIGHT_FORMAT {form!r:.30} is unknown.")
    given = np.ones((count, count), np.bool_)
    if found[1]:
        lower = np.tril(given, 0 if found[2] else -1)
        given = lower.T if (found[1], found[3]) in (("UPPER", "ROW"), ("LOWER", "COL")) else lower
    if len(numbers) != given.sum():
        raise ValueError(f"It has {len(numbers):,} distances, where {form} for {count} cities needs {given.sum():,}.")
    distances = np.zeros((count, count))
    distances[given] = numbers
    return _checked(np.where(given, distances, distances.T))


def _mapped(distances: Floats) -> Floats:
    """Points for the map, by classical scaling, where a file gives distances alone."""
    centring = np.eye(len(distances)) - 1 / len(distances)
    values, vectors = np.linalg.eigh(-centring @ np.square(distances) @ centring / 2)
    largest = [-1, -min(2, len(values))]
    return np.asarray(vectors[:, largest] * np.sqrt(np.maximum(values[largest], 0)))
