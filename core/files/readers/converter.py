"""A script that turns a .mat file into an .npz file, or a spreadsheet into JSON, from standard input to output."""

import io
import json
import math
import sys
import zipfile
from contextlib import suppress
from typing import Any


def _limit_memory(size: int) -> None:
    """A small file can declare a vast array, or put one cell in the far corner of a sheet."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (size, size))
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _from_matlab(data: bytes, most: int) -> bytes:
    """Sparse matrices become dense, and a cell array of equal matrices becomes a stack."""
    import numpy as np
    from scipy.io import loadmat, whosmat

    _limit_memory(2**31 + 3 * 8 * most)
    if sum(math.prod(map(int, shape)) for _, shape, _ in whosmat(io.BytesIO(data))) > most:
        sys.exit("limit exceeded")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, stored in loadmat(io.BytesIO(data)).items():
            value = np.asarray(stored.toarray() if hasattr(stored, "toarray") else stored)
            cells = [np.asarray(cell) for cell in value.ravel(order="F")] if value.dtype.kind == "O" else []
            if cells and all(cell.dtype.kind in "biuf" and cell.shape == cells[0].shape for cell in cells):
                value = np.stack([cell.ravel() for cell in cells]) if 1 in cells[0].shape else np.stack(cells, axis=-1)
            if value.dtype.kind in "biuf" and not name.startswith("__"):
                with archive.open(f"{name}.npy", "w") as member:
                    np.save(member, value)
    return packed.getvalue() if archive.namelist() else b""


def _cell_text(value: Any) -> str:
    """As a spreadsheet puts it on the clipboard, but with every digit."""
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    text = " ".join(str(value).splitlines())
    return '"' + text.replace('"', '""') + '"' if any(mark in text for mark in '"\t') else text


def _from_spreadsheet(data: bytes, most: int) -> bytes:
    from python_calamine import CalamineWorkbook

    _limit_memory(2**30)
    book, sheets = CalamineWorkbook.from_filelike(io.BytesIO(data)), {}
    for name in book.sheet_names:
        sheet = book.get_sheet_by_name(name)
        if (most := most - sheet.height * sheet.width) < 0:
            sys.exit("limit exceeded")
        above = [""] * (sheet.start[0] if sheet.start else 0)  # so that lines have the numbers of their rows
        sheets[name] = above + ["\t".join(map(_cell_text, row)) for row in sheet.to_python()]
    return json.dumps(sheets).encode()


if __name__ == "__main__":
    convert = _from_spreadsheet if sys.argv[1] == "spreadsheet" else _from_matlab
    sys.stdout.buffer.write(convert(sys.stdin.buffer.read(), int(sys.argv[2])))
