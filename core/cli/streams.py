"""Standard output and standard error that behave alike on every system."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)
"""Windows gives the second. It has other causes elsewhere, so it must be caught at the very write."""


class _Pipe(io.BufferedIOBase):
    """Passes bytes straight on to a stream, whose reader may go away."""

    def __init__(self, stream: TextIO, *, needs_reader: bool) -> None:
        self._stream, self._needs_reader = stream, needs_reader
        stream.flush()

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return not self._stream.closed and self._stream.isatty()

    def write(self, data: Any) -> int:
        try:
            self._stream.buffer.write(data)
            self._stream.buffer.flush()
        except OSError as error:
            # Or Python would try to write what is left once more as it exits, and complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            if error.errno not in _CLOSED_PIPE:
                raise
            if self._needs_reader:
                raise BrokenPipeError from error
        return len(data)


def _utf8(pipe: Any) -> TextIO:
    return io.TextIOWrapper(pipe, encoding="utf-8", errors="backslashreplace", newline="\n", write_through=True)


@contextmanager
def portable_streams() -> Iterator[None]:
    """Within this, both streams are UTF-8 with LF, although Windows would give a redirected one its code page.

    Printing raises ``BrokenPipeError`` once standard output has no reader. The work goes on if standard error has none.
    """
    with (
        redirect_stdout(_utf8(_Pipe(sys.stdout, needs_reader=True))),
        redirect_stderr(_utf8(_Pipe(sys.stderr, needs_reader=False))),
    ):
        yield
