"""Writes rows as one array, without making that array."""

from collections.abc import Sequence
from typing import IO

from numpy.lib import format as npy

from attractorlab.core.arrays import Array, stacked_type


class Rows:
    """Stands for ``stacked(rows)``, which for a large shelf would be another copy of it."""

    def __init__(self, rows: Sequence[Array]) -> None:
        self._rows, self._type = rows, stacked_type(rows)
        self.itemsize = self._type.itemsize
        self.nbytes = len(rows) * len(rows[0]) * self.itemsize

    def save(self, file: IO[bytes]) -> None:
        """Write what ``numpy.save`` would."""
        shape = len(self._rows), len(self._rows[0])
        npy.write_array_header_1_0(file, {"descr": self._type.str, "fortran_order": False, "shape": shape})
        for row in self._rows:
            file.write(row.astype(self._type, copy=False).tobytes())
