"""How kernels are compiled. Their source is plain Python, and numba is loaded only when one first runs compiled."""

import threading
import zlib
from collections.abc import Callable
from functools import cache, singledispatch
from pathlib import Path
from types import UnionType
from typing import Any, Generic, ParamSpec, TypeVar

from attractorlab.core import warm_up

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

# numba's cache notices an edit to a kernel's own file only. These files are compiled into kernels too.
_SHARED_SOURCES = (
    "engine/*.py", "units/*.py", "dynamics/pattern_bits.py", "patterns/draws.py", "arrays.py", "compiled.py",
    "row_loops.py",
)  # fmt: skip

# A part cannot allocate, which spares the reference counting of every array that it is passed.
_PART = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
_INLINED = _PART | {"forceinline": True}
_ALLOCATING = {"error_model": "numpy"}
_parts: list[tuple[Callable[..., Any], Callable[..., Any], dict[str, Any]]] = []
"""Those that numba has yet to hear of: the function, what picks its source by its arguments' types, and its options."""
_loading = threading.Lock()


@cache
def _edition() -> int:
    warm_up.watch_the_compiler()
    paths = (path for name in _SHARED_SOURCES for path in sorted(Path(__file__).parent.glob(name)))
    return zlib.crc32(b"".join(path.read_bytes() for path in paths))


class Kernel(Generic[_Arguments, _Result]):
    """An entry point: cached on disk, and run without the GIL."""

    def __init__(self, function: Callable[_Arguments, _Result]) -> None:
        self.source = function
        self._compiled: Any = None

    @property
    def compiled(self) -> Any:
        """numba's version of it."""
        with _loading:
            if self._compiled is None:
                import numba.extending

                while _parts:
                    function, choose, options = _parts.pop()
                    numba.extending.overload(function, jit_options=options, strict=False)(choose)
                self.source.__qualname__ += f"_{_edition():08x}"
                self._compiled = numba.njit(cache=True, nogil=True, error_model="numpy")(self.source)
        return self._compiled

    @property
    def ready(self) -> bool:
        """Whether it has run compiled in this process."""
        return self._compiled is not None and bool(self._compiled.overloads)

    def __call__(self, *arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> _Result:
        result: _Result = (self._compiled or self.compiled)(*arguments, **keywords)
        return result


kernel = Kernel


def _part(function: _Function, options: dict[str, Any]) -> _Function:
    _parts.append((function, lambda *_: function, options))
    return function


def inner(function: _Function) -> _Function:
    """A part of a kernel, copied into each caller."""
    return _part(function, _INLINED)


def outlined(function: _Function) -> _Function:
    """A part too large for that."""
    return _part(function, _PART)


def allocating(function: _Function) -> _Function:
    """A part that makes arrays."""
    return _part(function, _ALLOCATING)


def reordering(function: _Function) -> _Function:
    """A part whose floating-point sums may be taken in any order, and so many terms at a time."""
    return _part(function, _PART | {"fastmath": {"reassoc", "contract", "nsz"}})


def by_net(function: _Function, options: dict[str, Any] = _INLINED) -> _Function:
    """A part that has a ``variant`` for each other type of net, which is its first argument."""
    dispatcher: Any = singledispatch(function)
    _parts.append((dispatcher, lambda net, *_: dispatcher.dispatch(net.instance_class), options))
    chosen: _Function = dispatcher
    return chosen


def allocating_by_net(function: _Function) -> _Function:
    """The same for a part that makes arrays."""
    return by_net(function, _ALLOCATING)


def variant(part: Any, net: type | UnionType) -> Callable[[_Function], _Function]:
    """Give a ``by_net`` part its source for this type of net."""
    register: Callable[[_Function], _Function] = part.register(net)
    return register
