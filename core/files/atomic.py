"""Saving that never leaves half a file."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_UNFINISHED = ".attractor-lab.tmp"
_ABANDONED_SECONDS = 600
"""An unfinished file that has not been written to for so long was left by a process that died."""


@contextmanager
def open_atomically(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A new file that replaces ``path`` when the block ends. On any failure the earlier file stays whole.

    A symbolic link is followed, and permissions are kept. An ``OSError`` names ``path``, not the temporary file.
    Temporary files that a crash has left in the same folder are removed.
    """
    target = Path(os.path.realpath(path))
    temporary = target.parent / f".{target.name[:40]}.{os.urandom(6).hex()}{_UNFINISHED}"
    try:
        # Replacing needs only the folder's permission, so it would overrule a file that was made read-only.
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with temporary.open("xb") as file:
            # Some USB sticks and network drives have no permissions to set.
            with suppress(OSError):
                shutil.copymode(target, temporary)
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error
    finally:
        with suppress(OSError):
            temporary.unlink()
    _sync_folder(target.parent)
    _remove_abandoned(target)


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace ``path`` with ``data``, as ``open_atomically`` does."""
    with open_atomically(path) as file:
        file.write(data)


def _remove_abandoned(written: Path) -> None:
    """Their age is measured against the file just written, since a network drive has a clock of its own."""
    with suppress(OSError):
        for leftover in written.parent.glob(f".*{_UNFINISHED}"):
            with suppress(OSError):
                if written.stat().st_mtime - leftover.stat().st_mtime > _ABANDONED_SECONDS:
                    leftover.unlink()


def _sync_folder(folder: Path) -> None:
    """Make the rename outlast a power cut, where the system allows it: Windows cannot open a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
