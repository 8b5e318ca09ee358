"""Arrays written out as text: JSON, the literals of Python and MATLAB, and a matrix as MATLAB prints it."""

import json
import re
from dataclasses import replace
from typing import Any

import numpy as np

from attractorlab.core.arrays import Array
from attractorlab.core.files.readers.arrays import WHOLE, NumberArray, named_arrays, not_read
from attractorlab.core.files.readers.layout import Content
from attractorlab.core.files.readers.limits import MAX_LITERAL_BYTES, require_within
from attractorlab.core.limits import MAX_PATTERNS, MAX_UNITS
from attractorlab.core.patterns.coding import numeric
from attractorlab.core.patterns.typed import parse_literals, parse_matrix, parse_number, quoted, require_equal_rows

_LITERAL = re.compile(
    r"""^(?:(?:[^\n"#%\[({]{0,80}|[ \t{]{0,40}"[^\n"]{0,80}" ?)[=:])?[ \t]{0,40}(?:[\w.]{1,20}\()?"""
    r"""[\[({][\s\[({.]{0,200}[-+]?(?:[0-9]|true|false|nan|inf|null)(?![0-9]*[)\]] *[^\W\d])""",
    re.M | re.I,
)
_DICTIONARY = re.compile(r"""^[ \t]*+(?:[\w ]{1,80}= *)?\{(?=\s*+(?:["']|\w++ *:))""", re.M)
_ASIDE = re.compile(
    r"""^[ \t]*+(?!true|false)[^\W\d][^][(){}\n]*+$|(?:#|%|//).*|["']?\b[^\W\d]\w*+["']? *+[:=] *+-?[0-9.]+""",
    re.M | re.I,
)
"""Lines of words between the lists, comments, and single values such as n = 4."""
_NOT_JSON = re.compile(r'("(?:[^"\\\n]|\\.)*+")|(?:```|//).*|,(?=\s*+[]}])')
"""Comments and last commas, which people add to JSON. The group takes a string, which may hold anything."""
_PROGRAM = re.compile(r"^[ \t]*+(?:def|class|function|for|while)\b|= *+(?!(?:np\.|numpy\.)?array)[a-z][\w.]*+\(", re.M)
_COLUMNS = re.compile(r"^[ \t]*Columns? [0-9]+(?: (?:through|and) [0-9]+)?:?[ \t]*$", re.M)
_FACTOR = re.compile(r"^[ \t]*(1(?:\.0)?e[-+][0-9]{1,3}) \*[ \t]*$", re.M)


def read_literals(text: str, head: str) -> dict[str, Content] | None:
    """``None`` if the text has none of these forms, of which its ``head`` tells."""
    is_printed = _COLUMNS.search(head) or _FACTOR.search(head)
    is_json = re.match(r"""\s*(?:\[\s*)?\{\s*["}]""", _NOT_JSON.sub(r"\1", head))
    is_bare = re.fullmatch(r"(?=.*;)(?=.*[0-9],? +[-+]?[0-9])[^a-df-z\n]*\n?", head)  # 1 -1; -1 1
    has_lists = is_json or _has_brackets(head) or (_DICTIONARY.search(head) and re.search(r": *[\w.]*[\[(]", head))
    if not (is_printed or is_bare or has_lists):
        return None
    require_within(len(text), MAX_LITERAL_BYTES, "characters of nested lists")
    if is_printed or not has_lists:
        return {WHOLE: _printed(text) if is_printed else NumberArray(parse_matrix(text))}
    try:
        document = _parsed_json(text)
    except (ValueError, RecursionError) as fault:
        try:
            return _in_brackets(text)
        except ValueError as error:
            if _PROGRAM.search(text):
                advice = "This is a program, and programs are not run. Copy only the lines that spell out the arrays."
                raise ValueError(f"{str(error).partition('. ')[0].rstrip('.')}. {advice}") from None
            if is_json and isinstance(fault, json.JSONDecodeError) and not re.search("[#(]", text):  # so not Python
                raise ValueError(f"Line {fault.lineno}: this JSON is mistyped or cut short ({fault.msg}).") from None
            raise
    return _from_json(document)


def _parsed_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError:
        return json.loads(_NOT_JSON.sub(r"\1", text))


def _has_brackets(head: str) -> bool:
    """Brackets in a title above a table, such as ``Size: (7, 5)``, do not count."""
    found = _LITERAL.search(head)
    if found is None:
        return False
    title, _, below = head[found.start() :].partition("\n")
    is_title = ":" in found[0] and title.rstrip().endswith((")", "]")) and re.search("[0-9#*]", below)
    return not is_title or re.search(r"[\[({]", below) is not None


def _printed(text: str) -> NumberArray:
    """MATLAB prints a wide matrix in pieces, and may take a common factor out of it."""
    factor, text = _FACTOR.search(text), re.sub(r"^(?:>>.*|[ \t]*\w+ *=[ \t]*)$", "", _FACTOR.sub("", text), flags=re.M)
    pieces, matrices, line = _COLUMNS.split(text), [], 0
    for piece in pieces:
        matrices += [(line + 1, parse_matrix("\n" * line + piece))] if piece.strip() else []
        line += piece.count("\n")
    if len({len(matrix) for _, matrix in matrices}) != 1:
        raise ValueError("The pieces under its 'Columns' lines differ in height. Copy the whole matrix again.")
    notes = ["The pieces under its 'Columns' lines are put side by side."] if pieces[1:] else []
    notes += [f"Each number is multiplied by the common factor {factor[1]}."] if factor else []
    scale = parse_number(factor[1], 1) if factor else 1
    return NumberArray(np.hstack([matrix for _, matrix in matrices]) * scale, notes=tuple(notes))


def _fields(document: Any, name: str = WHOLE) -> dict[str, Any]:
    """Every list and value by its key. A list of records gives a list for each of their keys."""
    if isinstance(document, list) and document and all(isinstance(record, dict) for record in document):
        later_keys = dict.fromkeys(key for record in document for key in record if key not in document[0])
        document = {key: [record.get(key) for record in document] for key in document[0]}
        document = {{"name": "names", "label": "labels"}.get(key, key): values for key, values in document.items()}
        if {"x", "y"} <= document.keys() and not isinstance(document["x"][0], list):
            document["x and y"] = list(map(list, zip(document.pop("x"), document.pop("y"), strict=True)))
        document = later_keys | document  # so that the account names them
    if not isinstance(document, dict):
        return {name: document}
    found: dict[str, Any] = {}
    for key, value in document.items():
        found |= {f"{key}.{inner}" if inner in found else inner: each for inner, each in _fields(value, key).items()}
    return found


def _from_json(document: Any) -> dict[str, Content]:
    fields = _fields(document)
    require_within(len(fields), MAX_PATTERNS, "entries")
    shape = fields.pop("shape") if _is_shape(fields.get("shape")) else None
    if shape is None and _is_shape([fields.get("height", 1), fields.get("width")]):
        shape = fields.pop("height", 1), fields.pop("width")
    arrays = {name: _array(name, value) for name, value in fields.items()}
    lists = {name: values for name, values in arrays.items() if values is not None and values.dtype.kind != "U"}
    unread = [name for name in fields if name not in lists]
    _refuse_damaged_lists({name: fields[name] for name in unread}, {each.shape for each in lists.values()})
    contents = _together(named_arrays(arrays), list(lists), list(lists.values()), not_read(unread))
    if shape is None:
        return contents
    height, width = map(int, shape)
    for name, content in contents.items():
        if isinstance(content, NumberArray) and content.values.ndim == 2 and content.values.shape[1] > width:
            shape = height if height > 1 else content.values.shape[1] // width, width
            contents[name] = replace(content, shape=shape, notes=(*content.notes, f"Its width is given as {width}."))
    return contents


def _refuse_damaged_lists(unread: dict[str, Any], shapes: set[tuple[int, ...]]) -> None:
    """One of several like lists must not drop out because a word, such as "n/a", stands among its numbers."""
    for name, value in unread.items():
        is_like = isinstance(value, list) and (len(value),) in shapes and name not in ("names", "labels")
        if is_like and any(isinstance(each, int | float) for each in value):
            word = next(each for each in value if isinstance(each, str))
            raise ValueError(
                f"The list {quoted(name)} has the text {quoted(word)} among its numbers. Put a number there."
            )


def _is_shape(value: Any) -> bool:
    is_pair = isinstance(value, list) and len(value) == 2
    return is_pair and all(isinstance(side, int | float) and 1 <= side <= MAX_UNITS for side in value)


def _array(name: str, value: Any) -> Array | None:
    if not (isinstance(value, list) and value):
        return None
    is_text = any(isinstance(each, str) for each in value)
    return np.array([*map(str, value)]) if is_text else numeric(value, f"list {quoted(name)}" if name else "lists")


def _in_brackets(text: str) -> dict[str, Content]:
    # A dictionary's keys name its lists, just as assignments do.
    if opening := _DICTIONARY.search(text[:20_000]):
        inside, closing, after = text[opening.end() :].rpartition("}")
        if not closing:
            raise ValueError("Its '{' is never closed. The text may be cut short.")
        text = text[: opening.start()] + inside + after
    literals = parse_literals(text)
    names, arrays = [each.name for each in literals], [each.values for each in literals]
    asides = _ASIDE.findall(re.sub(r"\[[^][#%/]*+]", "[]", text))  # the search is slow, so the numbers go first
    notes = tuple(f"This is not read as data: {quoted(words)}." for words in asides if re.search("[0-9]", words))
    is_named = all(names) and len(set(names)) == len(names)
    contents: dict[str, Content] = {each.name: NumberArray(each.values, notes=notes) for each in literals if is_named}
    if len(literals) == 1:
        return contents | {WHOLE: NumberArray(arrays[0], notes=notes)}
    if not is_named:
        require_equal_rows([each.line for each in literals], [each.values.size for each in literals])
        if odd := [each.line for each in literals if each.values.shape != arrays[0].shape]:
            raise ValueError(f"Line {odd[0]}: this pattern's shape is not that of the first.")
    return _together(contents, names if any(names[1:]) else [], arrays, notes)


def _together(
    contents: dict[str, Content], names: list[str], arrays: list[Array], notes: tuple[str, ...] = ()
) -> dict[str, Content]:
    """Several arrays of one shape are a pattern each. Any that has a name can still be chosen alone."""
    if len(arrays) < 2 or len({each.shape for each in arrays}) > 1 or (contents and arrays[0].ndim > 2):
        return contents
    values = np.array(arrays)
    if values.ndim == 3 and 1 in values.shape[1:]:  # [1; -1; 1] and [[1, -1, 1]] are vectors, and say nothing of a grid
        values = values.reshape(len(values), -1)
    return contents | {WHOLE: NumberArray(values, {"names": tuple(names)} if names else {}, notes)}
