"""Finds the line of a TOML file on which a value stands, which the parser does not keep."""

import difflib
import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

Place = tuple[str | int, ...]
"""The keys and indices that lead to a value."""

_CLOSERS = ("", "]", '"""', "'''", "]]", '"""]', "]}", "]}]")


class Fault(ValueError):
    """Something that is wrong at one place of a lab's file."""

    def __init__(self, message: str, place: Place, word: str = "") -> None:
        """``word`` narrows the place down within a long text."""
        super().__init__(message)
        self.place, self.word = place, word


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A question to put at the end of a message, if one of the ``known`` words is like this one."""
    matches = difflib.get_close_matches(word, sorted(known), 1)
    return f" Did you mean {matches[0]!r}?" if matches else ""


@contextmanager
def at(*place: str | int) -> Iterator[None]:
    """Blame this place for any ValueError. Nested uses add up."""
    try:
        yield
    except Fault as fault:
        raise Fault(str(fault), (*place, *fault.place), fault.word) from fault
    except ValueError as error:
        setting = re.match(r"([a-z_]+) must ", str(error))  # how a setting refuses a value
        raise Fault(str(error), place, setting[1] if setting else "") from error


@contextmanager
def naming_lines(source: str) -> Iterator[None]:
    """Turn any Fault into a ValueError that begins with its line in ``source``."""
    try:
        yield
    except Fault as fault:
        raise ValueError(f"Line {_line_of(source, fault.place, fault.word)}: {fault}") from fault


def _line_of(source: str, place: Place, word: str) -> int:
    """The length of the shortest start of the file that holds as much of ``place`` as the whole file does."""
    lines = source.split("\n")

    def depth(count: int) -> int:
        return _depth(_parsed_start(lines, count), place)

    line = max(1, bisect_left(range(len(lines) + 1), depth(len(lines)), key=depth))
    return next((number for number, text in enumerate(lines[line - 1 :], line) if word in text), line)


def _parsed_start(lines: list[str], count: int) -> dict[str, Any]:
    """With any list or text that is cut short closed again, or else with more lines."""
    for end in (*range(count, min(count + 20, len(lines))), len(lines)):
        for closer in _CLOSERS:
            with suppress(tomllib.TOMLDecodeError):
                return tomllib.loads("\n".join([*lines[:end], closer]))
    return {}


def _depth(data: Any, place: Place) -> int:
    for depth, key in enumerate(place):
        try:
            data = data[key]
        except (LookupError, TypeError):
            return depth
    return len(place)
