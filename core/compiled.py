"""How kernels are compiled. Importing this module loads numba, so only kernel modules do."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from attractorlab.core import warm_up

_Function = TypeVar("_Function", bound=Callable[..., Any])

# numba's cache notices an edit to a kernel's own file only. These files are compiled into kernels too.
_SHARED_SOURCES = ("engine/*.py", "units/threshold.py", "patterns/draws.py", "arrays.py", "compiled.py", "row_loops.py")
_EDITION = zlib.crc32(
    b"".join(path.read_bytes() for name in _SHARED_SOURCES for path in sorted(Path(__file__).parent.glob(name)))
)

# A part cannot allocate, which spares the reference counting of every array that it is passed.
_PART = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}

warm_up.watch_the_compiler()


def kernel(function: _Function) -> _Function:
    """An entry point: cached on disk, and run without the GIL."""
    function.__qualname__ += f"_{_EDITION:08x}"
    return cast("_Function", numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def inner(function: _Function) -> _Function:
    """A part of a kernel, copied into each caller."""
    return cast("_Function", numba.njit(forceinline=True, **_PART)(function))


def outlined(function: _Function) -> _Function:
    """A part too large for that."""
    return cast("_Function", numba.njit(**_PART)(function))
