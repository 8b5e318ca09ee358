"""The log of faults. It needs no Qt, so that it also works where Qt cannot be loaded."""

import faulthandler
import platform
import sys
import threading
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TextIO

from attractorlab.core import __version__

_MOST_BYTES = 2**20
_file: TextIO | None = None
_last_fault = ""


def log_path() -> Path:
    """The log's file, in the user's folder for logs."""
    from platformdirs import user_log_path  # not at the top, where its absence would end the program in silence

    return user_log_path("attractor-lab", appauthor=False) / "attractor-lab.log"


def start_log() -> None:
    """From now on, log crashes and the faults of any thread. If no log can be written, the program does without."""
    global _file
    path = log_path()
    with suppress(OSError):  # on Windows it cannot be renamed while another window has it open
        if path.stat().st_size > _MOST_BYTES:
            path.replace(path.with_suffix(".old.log"))
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.open("a", buffering=1, encoding="utf-8", errors="backslashreplace")
        file.write(f"{_now()} Attractor Lab {__version__} starts, with {sys.executable}\n")
        faulthandler.enable(file)
        _file, sys.stderr = file, sys.stderr or file  # on Windows, a window's program has no standard error
    threading.excepthook = lambda fault: log_fault(fault.exc_value or fault.exc_type())
    sys.unraisablehook = lambda fault: log_fault(fault.exc_value or fault.exc_type())


def log_fault(error: BaseException) -> str:
    """Write an exception to the log and to standard error, and return what a report of the fault should hold."""
    global _last_fault
    details = "".join(traceback.format_exception(error))
    details += f"\nAttractor Lab {__version__}, Python {platform.python_version()}, {platform.platform()}"
    if details != _last_fault:  # a fault in a timer or a paint would otherwise fill the disk
        _last_fault = details
        for stream in {_file, sys.stderr}:
            with suppress(OSError):
                if stream:
                    stream.write(f"{_now()} {details}\n\n")
    return details


def where_the_log_is() -> str:
    """A paragraph to end a message with, or nothing if no log is being written."""
    return f"\n\nThe details are in {_file.name}" if _file else ""


def _now() -> str:
    return datetime.now().isoformat(" ", "seconds")
