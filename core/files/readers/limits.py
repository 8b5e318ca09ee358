"""The sizes past which a file is refused."""

from attractorlab.core.files.readers.errors import Ambiguous, Refused
from attractorlab.core.limits import MAX_PATTERN_VALUES, MAX_PATTERNS, MAX_UNITS

MAX_FILE_BYTES = 2**28
MAX_LINES = 5_000_000
MAX_NOTES = 3 * MAX_PATTERNS
"""Lines of labels and comments in a table."""
MAX_LITERAL_BYTES = 2**25
"""Nested lists are parsed in Python, more slowly than tables."""
MAX_UNPACKED_BYTES = 2**30
MAX_ARRAYS = 1000
MAX_PIXELS = 64_000_000
"""In one image: above a phone's photograph, below the size at which Pillow warns."""
MAX_SHEET_BYTES = 2**26
"""A spreadsheet when it is unpacked, which is about two million cells."""
MAX_SHEET_CELLS = 2**22
CONVERTER_SECONDS = 30


def require_within(amount: int, limit: int, what: str) -> None:
    """Refuse more than ``limit`` of ``what``, which is a plural such as "lines"."""
    if amount > limit:
        raise Refused(f"There are {amount:,} {what}, and the limit is {limit:,}. Use a smaller part of the data.")


def require_set_fits(patterns: int, units: int) -> None:
    """Refuse a set with too many patterns, units or values."""
    require_within(units, MAX_UNITS, "units in a pattern")
    require_within(patterns, MAX_PATTERNS, "patterns")
    require_within(patterns * units, MAX_PATTERN_VALUES, "values")


def count_kept(patterns: int, units: int, first: int | None) -> int:
    """How many of a file's patterns are read. Where there are too many, the user is asked how many to take."""
    require_set_fits(1, units)
    kept, most = min(patterns, first or patterns), min(MAX_PATTERNS, MAX_PATTERN_VALUES // units)
    if kept > most:
        raise Ambiguous(f"There are {patterns:,} patterns, and the limit is {most:,}", "first", [min(1000, most), most])
    return kept
