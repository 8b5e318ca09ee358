"""Numbers as text for another program: a spreadsheet, NumPy, MATLAB or LaTeX."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real

import numpy as np

from attractorlab.core.derivation.blocks import Tabulation, WrittenMatrix
from attractorlab.core.derivation.notation import exact, literal
from attractorlab.core.files.writers import table_csv
from attractorlab.core.typesetting.latex import matrix_latex, table_latex

MOST_CELLS = 2**21


def require_copyable(rows: int, columns: int) -> None:
    if rows * columns > MOST_CELLS:
        raise ValueError(
            f"That is {rows * columns:,} numbers, and up to {MOST_CELLS:,} are copied. Export them as a file."
        )


@dataclass(frozen=True)
class Copied:
    """A table under its ``header``, or without one a matrix."""

    rows: Sequence[Sequence[object]]
    header: Sequence[str] = ()

    def text(self, form: str, decimal_mark: str = ".") -> str:
        """``form`` is spreadsheet, numpy, matlab or latex. The first takes the user's ``decimal_mark``."""
        if form == "spreadsheet":
            return self._tab_separated(decimal_mark)
        if form == "latex":
            return self._latex()
        names, rows = self._numbers()
        if form == "numpy":
            remark = f"# {', '.join(names)}\n" if names else ""
            body = ",\n          ".join(f"[{', '.join(row)}]" for row in rows)
            return f"{remark}np.array([{body.replace('nan', 'np.nan').replace('inf', 'np.inf')}])"
        remark = f"% {', '.join(names)}\n" if names else ""
        return remark + "[" + ";\n ".join(" ".join(row) for row in rows).replace("nan", "NaN") + "]"

    def _tab_separated(self, decimal_mark: str) -> str:
        rows = [[_plain(cell) if isinstance(cell, Real) else cell for cell in row] for row in self.rows]
        # By way of CSV, in which no text can become a formula.
        guarded = list(csv.reader(io.StringIO(table_csv(self.header, rows), newline="")))
        for cells, row in zip(guarded[1:], self.rows, strict=True):
            cells[:] = (
                text.replace(".", decimal_mark) if isinstance(cell, Real) else text
                for text, cell in zip(cells, row, strict=False)
            )
        file = io.StringIO()
        csv.writer(file, "excel-tab", lineterminator="\n").writerows(guarded if self.header else guarded[1:])
        return file.getvalue()

    def _numbers(self) -> tuple[list[str], list[list[str]]]:
        """The columns that hold no text, with their names."""
        kept = [
            place
            for place, column in enumerate(zip(*self.rows, strict=True))
            if all(cell is None or isinstance(cell, Real) for cell in column)
            and any(cell is not None for cell in column)
        ]
        if not kept:
            raise ValueError("No column here holds numbers alone. Copy it for a spreadsheet instead.")
        names = [" ".join(self.header[place].split()) for place in kept] if self.header else []
        return names, [[_plain(row[place]) for place in kept] for row in self.rows]

    def _latex(self) -> str:
        if not self.header:
            return matrix_latex(WrittenMatrix.of(np.array(self.rows, np.float64)))
        rows = [
            [f"${exact(float(cell), 4)}$" if isinstance(cell, Real) else literal(str(cell or "")) for cell in row]
            for row in self.rows
        ]
        return table_latex(Tabulation(list(map(literal, self.header)), rows))


def _plain(value: object) -> str:
    """In full, but without the rounding error of a last digit."""
    return f"{float(value) + 0.0:.15g}" if isinstance(value, Real) else "nan"
