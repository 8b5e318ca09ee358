"""The patterns or the matrix that a layout describes."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from attractorlab.core.arrays import Array, Floats
from attractorlab.core.files.readers.arranging import differ_within, find_direction, find_shape, is_running_number
from attractorlab.core.files.readers.art import Art
from attractorlab.core.files.readers.errors import Ambiguous
from attractorlab.core.files.readers.layout import Layout
from attractorlab.core.files.readers.levels import adjusted, pattern_set
from attractorlab.core.files.readers.limits import count_kept
from attractorlab.core.files.readers.notes import block_labels
from attractorlab.core.files.readers.options import ReadOptions, Role, shape_text
from attractorlab.core.limits import require_matrix_fits
from attractorlab.core.patterns.pattern_set import PatternSet
from attractorlab.core.wording import counted

_Texts = dict[str, Sequence[str]]
_RESPELT = re.compile(r"-?[0-9]+\.0+|-?[0-9]\.?[0-9]*[eE]\+0[0-9]")
"""A label such as 7, from a program that writes every number as 7.0 or 7.0e+00."""
_LINKS = re.compile(
    r"(?:i,j|from,to|source,target|row,col(?:umn)?|pre,post),.*|(?![xy]?,|l[aon]).*,(?:w|w_?ij|weight|km|distance)"
)
"""The three headings of a list of links."""
MAY_BE_LINKS = "These lines may be {}, or a list of links (from, to, value), which must first be written as a matrix"


def _require_data(layout: Layout) -> None:
    if layout.obstacle:
        raise layout.obstacle
    if 0 in layout.size:
        raise ValueError("No cell is left as data. Give the role of data to at least one row and one column.")


def cut_patterns(layout: Layout) -> PatternSet:
    """The patterns, with their names, labels and targets. The roles that this settles are written to the layout."""
    _require_data(layout)
    shape = find_shape(layout)
    layout.direction = find_direction(layout, shape)
    units = shape[0] * shape[1]
    count = count_kept(math.prod(layout.size) // units, units, layout.options.first)
    values, targets, texts = _in_columns(layout) if layout.direction == "columns" else _in_rows(layout, count, units)
    texts = _of_blocks(layout, units, texts) | texts | layout.texts
    texts = {kind: list(words[:count]) for kind, words in texts.items() if any(words)}
    labels = tuple(f"{float(text):.15g}" if _RESPELT.fullmatch(text) else text for text in texts.get("labels", ()))
    names = texts.get("names") or labels
    named = layout.columns_of(Role.NAME)[:1]
    if labels and not layout.shape and list(names[:2]) in (["0", "1"], ["1", "2"]) and layout.is_open("columns", named):
        names, layout.columns[named] = labels, Role.SKIP  # they are better names than a running number
    grids, coding = values.reshape(-1, *shape)[:count], "bipolar" if isinstance(layout.cells, Art) else None
    patterns = pattern_set(*adjusted(grids, layout, coding), names)
    if layout.levels and not patterns.coding:
        _name_slip(layout, values.T if layout.direction == "columns" else values)
    paired = _targets(layout, targets[:count], texts.get("target_names") or names)
    return replace(patterns, labels=labels, targets=paired)


def _name_slip(layout: Layout, table: Array) -> None:
    """A few other numbers among on and off are probably mistyped."""
    is_stray = ~np.isin(table, (-1, 0, 1))
    if 0 < 2 * np.count_nonzero(is_stray) < np.count_nonzero(table):
        row, column = np.unravel_index(is_stray.argmax(), table.shape)
        place = f"Line {layout.rows_of(Role.DATA)[row] + 1}: column {layout.columns_of(Role.DATA)[column] + 1}"
        layout.warnings.append(f"{place} holds {table[row, column]:g}, where most values are −1, 0 or 1.")


def _of_blocks(layout: Layout, units: int, found: _Texts) -> _Texts:
    """The lines beside the blocks name the patterns if each block is one. Lines that give no label are titles."""
    are_patterns = (layout.blocks()[1] * layout.size[1] == units).all()
    if not (layout.direction == "columns" if "labels" in found else are_patterns):
        layout.rows[layout.rows == Role.LABEL.value] = Role.TITLE
    if not are_patterns:
        return {}
    return {"names": block_labels(layout, Role.NAME), "labels": block_labels(layout, Role.LABEL)}


def _in_rows(layout: Layout, count: int, units: int) -> tuple[Array, Array, _Texts]:
    """The values, the targets and the texts, from as many rows as ``count`` patterns need."""
    columns = layout.columns_of(Role.DATA)
    rows = layout.rows_of(Role.DATA)[: math.ceil(count * units / len(columns))]
    table, words = layout.cells.read(rows, layout.columns)
    places = dict(zip(("names", "target_names"), layout.columns_of(Role.NAME), strict=False))
    places |= dict(zip(("labels",), layout.columns_of(Role.LABEL), strict=False))
    step = units // len(columns)  # a grid takes the text of its first row
    texts: _Texts = {kind: words[column][::step] for kind, column in places.items() if step}
    layout.columns[[at for at in words if at not in places.values() or not step]] = Role.SKIP
    if step > 1 and any(differ_within(words[column], step) for column in places.values()):
        layout.warnings.append("Each grid keeps only the name or the label of its first row.")
    values = table if len(columns) == len(layout.columns) else table.take(columns, axis=1)
    return values, table[:, layout.columns_of(Role.TARGET)], texts


def _in_columns(layout: Layout) -> tuple[Array, Array, _Texts]:
    values, columns = layout.numbers(), layout.columns_of(Role.DATA)
    if len(columns) > 1 and is_running_number(values[:, 0]) and layout.is_open("columns", columns[0]):
        layout.guess("columns", columns[0], Role.SKIP)
        values, columns = values[:, 1:], columns[1:]
    for column in np.flatnonzero(np.isin(layout.columns, (Role.LABEL, Role.NAME))).tolist():
        layout.guess("columns", column, Role.SKIP)  # they name units, which have no names here
    lines = {"names": layout.headings}
    for kind, role in (("names", Role.NAME), ("labels", Role.LABEL)):
        for row in layout.rows_of(role)[-1:]:
            lines[kind] = layout.cells.cells(row)
    full = {kind: cells for kind, cells in lines.items() if len(cells) == len(layout.columns) > 1}
    texts: _Texts = {kind: [cells[at] for at in columns] for kind, cells in full.items()}
    rows = layout.rows_of(Role.TARGET)
    return values.T, layout.numbers(rows).T if len(rows) else values.T[:, :0], texts


def _targets(layout: Layout, values: Array, names: Sequence[str]) -> PatternSet | None:
    if not values.size:
        return None
    shape = layout.options.target_shape or layout.target_shape or (1, values.shape[1])
    if shape[0] * shape[1] != values.shape[1]:
        units = counted(values.shape[1], "unit")
        raise ValueError(f"Its targets have {units}, which cannot make {shape_text(shape)}.")
    plain = replace(layout, options=ReadOptions(grey=layout.options.grey), _given={})
    return pattern_set(*adjusted(values.reshape(-1, *shape), plain), names)


def cut_matrix(layout: Layout) -> Floats:
    """All the data, as weights or as the cities' numbers."""
    _require_data(layout)
    options, (rows, columns) = layout.options, layout.size
    require_matrix_fits(rows, columns, "Use fewer units.")
    if len(layout.headings) == 3 and _LINKS.fullmatch(",".join(layout.headings).lower()):
        raise ValueError(
            f"Line {layout.rows_of(Role.HEADER)[-1] + 1}: these headings are those of a list of links, one a line. "
            "Write it as a matrix, with a row and a column for each unit or city. If it is one, skip this line."
        )
    layout.rows[layout.rows == Role.LABEL.value] = Role.TITLE
    layout.columns[layout.columns != Role.DATA.value] = Role.SKIP  # a matrix keeps no names
    matrix, first = layout.numbers(), int(layout.columns_of(Role.DATA)[0])
    if columns == rows + 1 and is_running_number(matrix[:, 0]) and layout.is_open("columns", first):
        if not layout.headings:
            choices = [{**options.columns, first + 1: role} for role in ("skip", "data")]
            raise Ambiguous(f"Column {first + 1} may number the rows, or be a part of the data", "columns", choices)
        layout.guess("columns", first, Role.SKIP)
        matrix = matrix[:, 1:]
    return np.array(matrix.T if options.transpose else matrix, dtype=np.float64, order="C")


def may_be_links(layout: Layout, table: Floats) -> bool:
    """Whether each row without headings could be the numbers of two units or cities, and the value between them."""
    is_settled = layout.headings or layout.options.columns or layout.options.transpose or Role.SKIP in layout.rows
    if table.shape[1] != 3 or len(table) < 3 or is_settled:
        return False
    ends, values = table[:, :2], table[:, 2]
    if len(table) == 3 and (not table.diagonal().any() or (table == table.T).all()):
        return False  # that is what a matrix of weights or distances looks like
    if len(table) > 3 and is_running_number(table[:, 0]):
        return False  # and that a numbered list of cities
    are_distinct = (ends[:, 0] != ends[:, 1]).all() and len(np.unique(ends, axis=0)) == len(ends)
    return bool(is_running_number(np.unique(ends)) and are_distinct and values.all())


def cut_weights(layout: Layout) -> Floats:
    """As ``cut_matrix``, but it asks about rows that may be a list of links."""
    if may_be_links(layout, matrix := cut_matrix(layout)):
        column = int(layout.columns_of(Role.DATA)[0]) + 1
        raise Ambiguous(MAY_BE_LINKS.format("the rows of a matrix"), "columns", [{column: "data"}])
    return matrix
