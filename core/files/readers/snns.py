"""Pattern files of the Stuttgart Neural Network Simulator."""

import re

import numpy as np

from attractorlab.core.files.readers.limits import require_set_fits
from attractorlab.core.files.readers.numeric import NumberTable
from attractorlab.core.patterns.typed import parse_number, plain

SIGNATURE = re.compile(r"^[ \t]{0,80}SNNS pattern definition file", re.I | re.M)
_COUNT = re.compile(r"\s*No\. of ([a-z ]{1,40}):\s*([0-9]{1,12})\s*", re.I)


def read_snns(lines: list[str]) -> NumberTable:
    contents = [plain(line).partition("#")[0] for line in lines]
    counts, start = _header(contents)
    patterns, inputs, outputs = counts["patterns"], counts["input units"], counts.get("output units", 0)
    require_set_fits(patterns, inputs)
    require_set_fits(patterns, outputs)
    units = inputs + outputs
    period = units + bool(counts.get("classes"))
    values: list[float] = []
    classes: list[str] = []
    known: dict[str, float] = {}
    position, last = 0, start
    for number, content in enumerate(contents[start:], start + 1):
        for word in content.split():
            if position == patterns * period:
                raise ValueError(f"Line {number}: there are more values than the header's {patterns:,} patterns hold.")
            if position % period == units:
                classes.append(word)
            else:
                if word not in known:
                    known[word] = parse_number(word, number)
                values.append(known[word])
            position, last = position + 1, number
    if position < patterns * period:
        raise ValueError(
            f"Line {last}: the file ends in pattern {position // period + 1:,} of {patterns:,}. It may be cut short."
        )
    table = np.array(values).reshape(patterns, units)
    targets = NumberTable(table[:, inputs:], tuple(classes), layout="rows") if outputs else None
    return NumberTable(table[:, :inputs], tuple(classes), layout="rows", targets=targets)


def _header(lines: list[str]) -> tuple[dict[str, int], int]:
    """The counts, and the index of the first line of values."""
    counts: dict[str, int] = {}
    start = len(lines)
    for index, line in enumerate(lines):
        if count := _COUNT.fullmatch(line):
            counts[" ".join(count[1].lower().split())] = int(count[2])
        elif counts and re.match(r"\s*[-+.0-9]", line):
            start = index
            break
    if any(count for name, count in counts.items() if name.startswith("variable")):
        raise ValueError("Its patterns vary in size. Save them from SNNS with a fixed number of units.")
    for name in ("patterns", "input units"):
        if not counts.get(name):
            raise ValueError(f"Its header needs a line 'No. of {name} : N', with N above 0.")
    return counts, start
