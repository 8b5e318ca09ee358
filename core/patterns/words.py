"""Words as patterns: a row of eight bits for each character."""

import numpy as np

from attractorlab.core.arrays import Array

BITS = 8


def word_pattern(word: str, length: int) -> Array:
    """The bipolar bits of ``word`` in Latin-1, padded with spaces to ``length`` characters."""
    if len(word) > length:
        raise ValueError(f"This grid holds {length} characters, one a row, and the word has {len(word)}.")
    try:
        codes = word.ljust(length).encode("latin-1")
    except UnicodeEncodeError as error:
        raise ValueError(f"“{word[error.start]}” does not fit in eight bits. Use Latin-1 characters.") from None
    return 2 * np.unpackbits(np.frombuffer(codes, np.uint8)).view(np.int8) - 1


def pattern_word(pattern: Array) -> str:
    """The text of a bipolar pattern, with ? for a character that has an unknown bit or cannot be printed."""
    rows = pattern.reshape(-1, BITS)
    characters = np.packbits(rows > 0).tobytes().decode("latin-1")
    return "".join(
        c if c.isprintable() and row.all() else "?" for c, row in zip(characters, rows, strict=True)
    ).rstrip()
