"""Text that a command reads from a file, or from standard input."""

import sys
from contextlib import nullcontext
from pathlib import Path

from attractorlab.core.files.readers.text import decode


def read_text(path: Path, most_characters: int) -> str:
    """The path "-" is standard input. Of a longer text, only enough is read to show that it is past the limit."""
    with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
        return decode(file.read(4 * most_characters + 8))
