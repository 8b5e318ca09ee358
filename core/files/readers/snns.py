"""Pattern files of the Stuttgart Neural Network Simulator."""

import re

import numpy as np

from attractorlab.core.files.readers.arrays import NumberArray
from attractorlab.core.files.readers.limits import require_set_fits
from attractorlab.core.patterns.typed import parse_number, plain

SIGNATURE = re.compile(r"^[ \t]{0,80}SNNS pattern definition file", re.I | re.M)
_COUNT = re.compile(r"\s*No\. of ([a-z ]{1,40}):\s*([0-9]{1,12})\s*", re.I)


def read_snns(lines: list[str]) -> NumberArray:
    """The inputs, with any outputs as their targets and any classes as their labels."""
    contents = [plain(line).partition("#")[0] for line in lines]
    header = {row: found for row, line in enumerate(contents[:200]) if (found := _COUNT.fullmatch(line))}
    counts = {" ".join(found[1].lower().split()): int(found[2]) for found in header.values()}
    if any(count for name, count in counts.items() if name.startswith("variable")):
        raise ValueError("Its patterns vary in size. Save them from SNNS with a fixed number of units.")
    for name in ("patterns", "input units"):
        if not counts.get(name):
            raise ValueError(f"Its header needs a line 'No. of {name} : N', with N above 0.")
    patterns, inputs, outputs = counts["patterns"], counts["input units"], counts.get("output units", 0)
    require_set_fits(patterns, max(inputs, outputs))
    start = next((row for row in range(max(header), len(lines)) if re.match(r"\s*[-+.0-9]", contents[row])), len(lines))
    words = [(word, line) for line, content in enumerate(contents[start:], start + 1) for word in content.split()]
    period = inputs + outputs + bool(counts.get("classes"))
    if len(words) > patterns * period:
        line = words[patterns * period][1]
        raise ValueError(f"Line {line}: there are more values than the header's {patterns:,} patterns hold.")
    if len(words) < patterns * period:
        cause = f"the file ends in pattern {len(words) // period + 1:,} of {patterns:,}"
        raise ValueError(f"Line {words[-1][1] if words else start}: {cause}. It may be cut short.")
    texts = {"labels": tuple(word for word, _ in words[period - 1 :: period])} if counts.get("classes") else {}
    if texts:
        del words[period - 1 :: period]
    known = {word: parse_number(word, line) for word, line in dict(reversed(words)).items()}
    table = np.array([known[word] for word, _ in words]).reshape(patterns, -1)
    note = f"Lines 1 to {start} are taken as the SNNS header, and whatever follows a # as a comment."
    return NumberArray(table[:, :inputs], texts, (note,), "rows", targets=table[:, inputs:] if outputs else None)
