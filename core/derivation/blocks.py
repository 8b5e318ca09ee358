"""What a worked solution is made of. Each string is a line, as ``notation`` describes it."""

from collections.abc import Sequence
from dataclasses import dataclass

from attractorlab.core.arrays import Array
from attractorlab.core.derivation.notation import common_denominator, equals, exact, one_over


@dataclass(frozen=True)
class Heading:
    line: str
    is_title: bool = False
    """Whether it heads the whole document, and not one section."""


@dataclass(frozen=True)
class Paragraph:
    lines: Sequence[str]
    """Each begins on a new line."""
    lead: str = ""
    """Stands above them, in bold."""
    indented: bool = False
    """Whether it goes on from the last paragraph that had a lead."""


@dataclass(frozen=True)
class WrittenMatrix:
    cells: tuple[tuple[str, ...], ...]
    factor: str
    """Such as ⅓, in front of whole numbers. It is empty where there is none."""
    relation: str
    """The sign that leads to it: = where it is written in full, and otherwise ≈."""

    @classmethod
    def of(cls, values: Array, divisor: float = 1) -> "WrittenMatrix":
        """``divisor`` is the one that the weights were given, if any."""
        numbers = values.ravel().tolist()
        common = common_denominator(numbers, divisor)
        rows = (values if common == 1 else (values * common).round()).tolist()
        cells = tuple(tuple(map(exact, row)) for row in rows)
        return cls(cells, one_over(common) if common > 1 else "", equals(*numbers))

    def aligned_rows(self, gap: str) -> list[str]:
        """A line for each row, in which the numbers line up in a font of fixed width."""
        width = max(len(cell) for row in self.cells for cell in row)
        return [gap.join(cell.rjust(width) for cell in row) for row in self.cells]


@dataclass(frozen=True)
class Equation:
    """Formulas and matrices side by side, on a line of their own."""

    parts: Sequence[str | WrittenMatrix]


@dataclass(frozen=True)
class Tabulation:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


Block = Heading | Paragraph | Equation | Tabulation


def say(*lines: str) -> Paragraph:
    return Paragraph(lines)


def named_matrix(symbols: str, values: Array, divisor: float = 1) -> Equation:
    """``symbols`` = the matrix."""
    matrix = WrittenMatrix.of(values, divisor)
    return Equation((f"${symbols} {matrix.relation}$", matrix))
