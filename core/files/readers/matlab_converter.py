"""A script that turns a .mat file on standard input into a .npz file on standard output."""

import io
import math
import sys
import zipfile
from contextlib import suppress
from typing import Any

import numpy as np

TOO_LARGE = 3
"""The exit status when a count of values is written instead of arrays."""
_OWN_MEMORY = 2**31
"""Address space for Python and SciPy themselves."""


def _limit_memory(size: int) -> None:
    """Sizes inside cells and damaged elements are not in the file's list of variables."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (size, size))
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _plain_array(value: Any) -> Any:
    """Sparse matrices become dense, and a cell array of equal matrices becomes a stack."""
    value = np.asarray(value.toarray() if hasattr(value, "toarray") else value)
    if value.dtype.kind == "O" and value.size:
        cells = [np.asarray(cell) for cell in value.ravel(order="F")]
        if all(cell.dtype.kind in "biuf" and cell.shape == cells[0].shape for cell in cells):
            is_vector = 1 in cells[0].shape
            return np.stack([cell.ravel() for cell in cells]) if is_vector else np.stack(cells, axis=-1)
    return value


def main(most_values: int) -> int:
    from scipy.io import loadmat, whosmat

    data = sys.stdin.buffer.read()
    _limit_memory(_OWN_MEMORY + 3 * 8 * most_values)
    variables = whosmat(io.BytesIO(data))
    if (total := sum(math.prod(map(int, shape)) for _, shape, _ in variables)) > most_values:
        print(total)
        return TOO_LARGE
    loaded = loadmat(io.BytesIO(data))
    arrays = {name: _plain_array(value) for name, value in loaded.items() if not name.startswith("__")}
    numeric = {f"{name}.npy": value for name, value in arrays.items() if value.dtype.kind in "biuf"}
    if numeric:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, value in numeric.items():
                with archive.open(name, "w") as member:
                    np.save(member, value)
        sys.stdout.buffer.write(packed.getbuffer())
    return 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
