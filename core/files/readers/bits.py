"""Units that are run together within a table, as in ``A 0110 1001``."""

import re
from collections import Counter

from attractorlab.core.files.readers.limits import MAX_LITERAL_BYTES, require_within

_WORD = r'"?(?<![\w.+-])(%s)(?![\w.])"?'
_BIT = "[01０１]"


def with_bits_apart(lines: list[str]) -> list[str]:
    """Give each unit a cell, if most of the first lines hold such runs. A leading 0 shows that they are no numbers."""
    start = [line[:20_000] for line in lines[:20] if line]
    if not any(re.search(r"(?<![\w.+-])0[01]", line[:200]) for line in start):
        return lines
    lengths = Counter(map(len, re.findall(_WORD % "[01]{2,}", " ".join(start))))
    length = max(lengths, key=lambda length: length * lengths[length], default=2)
    run = re.compile(_WORD % f"{_BIT}{{{length}}}")
    rows = [line for line in start if run.search(line) and len(re.findall(r"[0-9.]+", run.sub("", line))) < 2]
    if 2 * len(rows) <= len(start) or not any(re.match("0+1", bits) for bits in run.findall(" ".join(rows))):
        return lines
    require_within(sum(map(len, lines)), MAX_LITERAL_BYTES, "characters in runs of 0 and 1")
    separator = next((mark for mark in "\t;|," if mark in rows[-1]), " ")
    separators_in_row = rows[-1].count(separator)
    mistyped = re.compile(_WORD % rf"{_BIT}{{2}}\w{{{length // 2 - 1},}}")

    def apart(line: str) -> str:
        """A mistyped run is split too, so that its line stays a row and the slip is reported."""
        is_slip = not run.search(line) and line.count(separator) == separators_in_row
        return (mistyped if is_slip else run).sub(lambda found: separator.join(found[1]), line)

    return list(map(apart, lines))
