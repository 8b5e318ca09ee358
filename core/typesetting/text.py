"""Blocks as plain text, for a font of fixed width."""

import re
from collections.abc import Iterable, Sequence

from attractorlab.core.derivation.blocks import Block, Equation, Heading, Paragraph, WrittenMatrix
from attractorlab.core.derivation.notation import pieces

_LOWERED = str.maketrans("0123456789ij", "₀₁₂₃₄₅₆₇₈₉ᵢⱼ")


def as_text(blocks: Iterable[Block]) -> str:
    """With an empty line between any two blocks."""
    return "\n\n".join("\n".join(row.rstrip() for row in _rows(block)) for block in blocks) + "\n"


def plain_line(line: str) -> str:
    """Without its marks, and with subscripts in characters of their own."""
    return "".join(
        re.sub(r"_\{(.*?)\}", lambda found: found[1].translate(_LOWERED), text) if is_formula else text
        for is_formula, text in pieces(line)
    )


def _rows(block: Block) -> list[str]:
    if isinstance(block, Heading):
        words = plain_line(block.line)
        return [words, ("=" if block.is_title else "-") * len(words)]
    if isinstance(block, Paragraph):
        lines = [("  " if block.lead or block.indented else "") + plain_line(line) for line in block.lines]
        return [plain_line(block.lead), *lines] if block.lead else lines
    if isinstance(block, Equation):
        return _side_by_side(
            [_matrix(part) if isinstance(part, WrittenMatrix) else [plain_line(part)] for part in block.parts]
        )
    cells = [list(map(plain_line, row)) for row in (block.header, *block.rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  " + "   ".join(map(str.ljust, row, widths)) for row in cells]


def _matrix(matrix: WrittenMatrix) -> list[str]:
    rows = [f"[ {row} ]" for row in matrix.aligned_rows(gap="  ")]
    return _side_by_side([[matrix.factor], rows], "") if matrix.factor else rows


def _side_by_side(parts: Sequence[list[str]], indent: str = "  ") -> list[str]:
    """Each part is centred on the middle row."""
    height, columns = max(map(len, parts)), []
    for part in parts:
        blank, above = " " * len(part[0]), (height - len(part)) // 2
        columns.append([blank] * above + part + [blank] * (height - len(part) - above))
    return [indent + " ".join(row) for row in zip(*columns, strict=True)]
