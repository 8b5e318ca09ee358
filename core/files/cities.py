"""Cities from a table of coordinates or distances, or from a TSPLIB file, and TSPLIB's tours."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from attractorlab.core.arrays import Floats, frozen
from attractorlab.core.files import tsplib
from attractorlab.core.files.distances import (
    angles_between,
    are_distances,
    checked_distances,
    distance_matrix,
    fitted_points,
)
from attractorlab.core.files.readers import ReadOptions, Source, load
from attractorlab.core.files.readers.arrays import WHOLE
from attractorlab.core.files.readers.cutting import MAY_BE_LINKS, cut_matrix, may_be_links
from attractorlab.core.files.readers.delimited import SPACE, Delimited, split
from attractorlab.core.files.readers.errors import Ambiguous, naming
from attractorlab.core.files.readers.layout import Layout
from attractorlab.core.files.readers.options import Role
from attractorlab.core.files.readers.text import Text
from attractorlab.core.patterns.cities import MAX_CITIES, Cities, require_few_cities
from attractorlab.core.public import exported
from attractorlab.core.wording import counted

_AXIS = re.compile(r"(?:(?P<x>x)|(?P<y>y)|(?P<lat>lat|latitude)|(?P<lon>lon|long|longitude|lng))(?![^\W_])")
_NUMBERED_NAME = re.compile(r"\s*([^\W\d][^\d\"]{0,80} ([0-9]{1,9}))((?:\s+[-+−]?[0-9.,]+){2})\s*")
"""Such as Stop 1 3 0."""
_EARTH_RADIUS_KM = 6371.0


def _tsplib_lines(source: Source) -> list[str]:
    """The file's lines if it is in TSPLIB's form, and otherwise none."""
    text = source.files[0].contents.get(WHOLE) if len(source.files) == 1 else None
    return text.lines if isinstance(text, Text) and any(map(tsplib.SIGNATURE.match, text.lines[:100])) else []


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
            return tsplib.parse_problem(lines)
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
    stated = rows.pop(0) if len(rows) > 3 and len(rows[0]) == 1 and len(rows[1]) != 2 else []  # the number of cities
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
    if stated:
        if stated != [str(count)] or not layout.is_open("rows", top := layout.rows_of(Role.DATA)[0]):
            return None
        layout.guess("rows", top, Role.SIZE)
    layout.notes.append("The numbers are taken as one triangle of the distances. Any words beside them are not kept.")
    return layout, _from_distances(distance_matrix(count, form, numbers.tolist()), layout)


def _from_distances(distances: Floats, layout: Layout) -> Cities:
    layout.notes.append("The numbers are taken as distances, and the map is drawn to fit them.")
    return Cities(frozen(fitted_points(checked_distances(distances))), frozen(distances), "EXPLICIT")


def _on_the_globe(points: Floats, layout: Layout) -> Cities:
    """``points`` are longitudes and latitudes."""
    if (np.abs(points) > (360, 90)).any():
        layout.warnings.append("These are too large to be degrees, so the distances are straight lines on a flat map.")
        return Cities.at(points)
    layout.notes.append("Longitude runs across and latitude up. Distances are in km along great circles.")
    distances = _EARTH_RADIUS_KM * angles_between(*np.radians(points).T)
    return Cities(Cities.at(points).points, frozen(distances), "great circle")


def _from_table(layout: Layout) -> Cities:
    require_few_cities(layout.size[layout.options.transpose])
    matches = [_AXIS.match(heading.strip().lower()) for heading in layout.headings]
    axes = {column: match.lastgroup for column, match in enumerate(matches) if match}
    if len(axes) == 2:
        for column in {*layout.columns_of(Role.DATA).tolist()} - axes.keys():
            layout.guess("columns", column, Role.SKIP)
    table = cut_matrix(layout)
    columns, width = layout.columns_of(Role.DATA).tolist(), table.shape[1]
    # Some programs put −1 or one large number in place of each city's distance from itself.
    is_square = len(table) == width > 2 and {*table.diagonal()} in ({0}, {-1}, {table.max()})
    are_links = may_be_links(layout, table)
    is_numbered = width == 3 and (np.diff(table[:, 0]) == 1).all() and not (layout.options.transpose or are_links)
    if is_numbered and layout.is_open("columns", columns[0]) and not (is_square and are_distances(table)):
        layout.guess("columns", columns[0], Role.SKIP)
        return Cities.at(table[:, 1:])
    if is_square:
        np.fill_diagonal(table, 0)
        return _from_distances(table, layout)
    if width == 2:
        order = [axes.get(column) for column in columns]
        points = table[:, ::-1] if order in (["y", "x"], ["lat", "lon"]) else table
        return _on_the_globe(points, layout) if {*order} == {"lat", "lon"} else Cities.at(points)
    cause = f"Each line must hold a city's x and y, or all its distances, but these have {counted(width, 'number')}"
    if len(table) == width > 4:
        raise ValueError("It is square, but its diagonal is not 0. Each city's distance from itself must be 0.")
    if layout.options.transpose:
        raise ValueError(f"{cause} once the table is transposed. Leave a table with a city in each line as it is.")
    if width not in (3, 4):
        raise ValueError(f"{cause}. Skip any other columns, or transpose a table that has a city in each column.")
    choices = [{**layout.options.columns, **{at + 1: "skip" for at in spare}} for spare in (columns[:-2], columns[2:])]
    raise Ambiguous(MAY_BE_LINKS.format("cities, with a spare column") if are_links else cause, "columns", choices)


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
        return tsplib.parse_tour(lines)
