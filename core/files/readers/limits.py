"""The sizes past which a file is refused."""

from attractorlab.core.limits import MAX_PATTERN_VALUES, MAX_PATTERNS, MAX_UNITS

MAX_FILE_BYTES = 2**28
MAX_LINES = 5_000_000
MAX_LITERAL_BYTES = 2**25
"""Nested lists are parsed in Python, more slowly than tables."""
MAX_UNPACKED_BYTES = 2**30
MAX_ARRAYS = 1000
MAX_PIXELS = 64_000_000
"""In one image: above a phone's photograph, below the size at which Pillow warns."""
MAT_SECONDS = 30


def require_within(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise ValueError(f"There are {amount:,} {what}, and the limit is {limit:,}. Use a smaller part of the data.")


def require_set_fits(patterns: int, units: int) -> None:
    require_within(units, MAX_UNITS, "units in a pattern")
    require_within(patterns, MAX_PATTERNS, "patterns")
    require_within(patterns * units, MAX_PATTERN_VALUES, "values")
