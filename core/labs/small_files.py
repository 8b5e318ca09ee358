"""Reads files that others have sent: only up to a size, and for our JSON only in a version that is known."""

from pathlib import Path
from typing import IO, TypeVar

import msgspec

from attractorlab.core.files.readers.errors import decoding


class Versioned(msgspec.Struct, frozen=True):
    format: str = ""
    version: int = 0


_File = TypeVar("_File", bound=Versioned)


def read_small(path: Path, most_bytes: int) -> bytes:
    """Only an ordinary file is opened, since reading a pipe could wait for ever."""
    if path.exists() and not path.is_file():
        raise ValueError("It is not a file.")
    with path.open("rb") as file:
        return read_within(file, most_bytes)


def read_within(file: IO[bytes], most_bytes: int) -> bytes:
    """All of an open file. Raises a ValueError if it is empty, or longer than ``most_bytes``."""
    data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise ValueError(f"It is larger than the limit of {most_bytes:,} bytes. Check that it is the right file.")
    if not data.strip():
        raise ValueError("It is empty.")
    return data


def parse_versioned(text: str, form: type[_File], newest: Versioned, noun: str) -> _File:
    """Read a file of the ``newest`` format and version, or of an earlier version.

    The version is read first, so that a newer file is not called damaged. A ValueError calls the file by ``noun``.
    """
    with decoding(noun):
        header = msgspec.json.decode(text, type=Versioned)
    if header.format != newest.format or header.version < 1:
        raise ValueError(f"It is not an Attractor Lab {noun}.")
    if header.version > newest.version:
        raise ValueError(f"It was made by a newer Attractor Lab (format {header.version}). Update Attractor Lab.")
    with decoding(noun):
        return msgspec.json.decode(text, type=form)
